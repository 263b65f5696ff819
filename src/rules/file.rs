//! Reading a rules file.

use std::ops::Range;
use std::path::{Path, PathBuf};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, NamedSource, Report};
use toml::de::{DeTable, DeValue};

use super::{Domain, Rules, template};
use crate::game::Game;
use crate::sheet::{self, Layout, source};
use crate::words::{Worded, fold};
use crate::{Error, Result};

/// One `key = value` of a file, under its full name.
struct Entry {
    key: String,
    key_at: Range<usize>,
    /// As it would be typed after `--set`.
    text: Result<String, String>,
    text_at: Range<usize>,
}

/// What is wrong, and where.
type Fault = (Range<usize>, String);

impl Rules {
    /// Reads a rules file: `base = "planchet"` or `"vionhous"`, and the rules that it changes. A table that it
    /// names is looked for beside it. The path `-` is standard input.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = source::text(path)?;
        let beside = |name: &str| {
            let table = path.with_file_name("").join(name);
            match template::table(name) {
                Some(built_in) if !table.exists() => Ok(built_in.to_owned()),
                _ => Self::table_at(&table),
            }
        };
        parse(&text, beside).map_err(|faults| pointed(&path.display().to_string(), &text, faults))
    }

    /// The files that a rules file may name as tables. Reading it says what is wrong with it, if anything.
    pub(crate) fn files_named_in(path: &Path) -> Vec<PathBuf> {
        // A pipe can be read only once.
        let text = path.is_file().then(|| source::text(path).ok()).flatten().unwrap_or_default();
        let names = entries(&text).unwrap_or_default().into_iter().filter_map(|entry| entry.text.ok());
        names.map(|name| path.with_file_name("").join(name)).filter(|file| file.is_file()).collect()
    }

    /// The table in a file, as the CSV that a rule takes.
    pub(crate) fn table_at(path: &Path) -> Result<String, String> {
        const TABLES: Layout =
            Layout::new("results", &[&["aim"], &["permitted_defences"], &["weapon"], &["class"]]);
        sheet::as_csv(path, &TABLES).map_err(|error| error.to_string())
    }
}

pub(super) fn built_in(mut rules: Rules) -> Rules {
    let entries = entries(template::text(rules.game())).expect("the built-in rules are TOML");
    let faults = apply(&mut rules, &entries, |name| Ok(template::table(name).unwrap_or_default().to_owned()));
    assert_eq!(faults, [], "the built-in rules are sound");
    rules
}

pub(super) fn parse(text: &str, table: impl Fn(&str) -> Result<String, String>) -> Result<Rules, Vec<Fault>> {
    let entries = entries(text)?;
    let Some(base) = entries.iter().find(|entry| is_base(entry)) else {
        return Err(vec![(
            0..0,
            "no game is named; start with `base = \"planchet\"` or `base = \"vionhous\"`".into(),
        )]);
    };
    let game = base.text.clone().and_then(|text| Game::from_word(&text));
    let mut rules =
        Rules::standard(game.map_err(|fault| vec![(base.text_at.clone(), format!("`base`: {fault}"))])?);
    let mut faults = apply(&mut rules, &entries, table);
    for (key, fault) in rules.faults() {
        let entry = entries.iter().find(|entry| rules.key(&entry.key) == Ok(key));
        faults.push((entry.map_or(0..0, |entry| entry.text_at.clone()), format!("`{key}`: {fault}")));
    }
    if faults.is_empty() { Ok(rules) } else { Err(faults) }
}

fn is_base(entry: &Entry) -> bool {
    fold(&entry.key) == "base"
}

fn apply(rules: &mut Rules, entries: &[Entry], table: impl Fn(&str) -> Result<String, String>) -> Vec<Fault> {
    let mut seen = Vec::new();
    let mut set = |entry: &Entry| {
        let at = |span: &Range<usize>, fault: String| (span.clone(), format!("`{}`: {fault}", entry.key));
        let key = rules.key(&entry.key).map_err(|fault| at(&entry.key_at, fault))?;
        if seen.contains(&key) {
            return Err(at(&entry.key_at, format!("`{key}` is set twice; keep one")));
        }
        seen.push(key);
        let names_a_file = |text: &str| rules.domain(key) == Some(Domain::Table) && !text.contains('\n');
        let text =
            entry.text.clone().and_then(|text| if names_a_file(&text) { table(&text) } else { Ok(text) });
        text.and_then(|text| rules.set(key, &text)).map_err(|fault| at(&entry.text_at, fault))
    };
    entries.iter().filter(|entry| !is_base(entry)).filter_map(|entry| set(entry).err()).collect()
}

fn entries(text: &str) -> Result<Vec<Entry>, Vec<Fault>> {
    fn walk(table: &DeTable<'_>, heading: &str, entries: &mut Vec<Entry>) {
        for (name, value) in table {
            let key = format!("{heading}{}", name.get_ref());
            match value.get_ref() {
                DeValue::Table(table) => walk(table, &format!("{key}."), entries),
                plain => entries.push(Entry {
                    key,
                    key_at: name.span(),
                    text: typed(plain),
                    text_at: value.span(),
                }),
            }
        }
    }
    let table = DeTable::parse(text).map_err(|error| {
        let fault = format!("{}; a line is `key = value`, with words in straight quotes", error.message());
        vec![(error.span().unwrap_or(0..0), fault)]
    })?;
    let mut entries = Vec::new();
    walk(table.get_ref(), "", &mut entries);
    entries.sort_by_key(|entry| entry.key_at.start);
    Ok(entries)
}

fn typed(value: &DeValue<'_>) -> Result<String, String> {
    match value {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
            .map(|whole| whole.to_string())
            .map_err(|_| "the number is too large; use a smaller one".into()),
        DeValue::Float(real) => Ok(real.as_str().to_owned()),
        DeValue::Boolean(flag) => Ok(flag.to_string()),
        DeValue::Array(items) => items.iter().map(|item| Ok(typed(item.get_ref())? + "\n")).collect(),
        DeValue::Datetime(_) | DeValue::Table(_) => {
            Err("use a number, a word in quotes or a list of names".into())
        }
    }
}

/// The faults, each with its line of the file.
fn pointed(file: &str, text: &str, faults: Vec<Fault>) -> Error {
    /// More would bury the first.
    const POINTED: usize = 20;
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::none())
        .with_context_lines(1)
        .with_wrap_lines(false);
    let lines = faults.iter().take(POINTED).map(|(span, fault)| {
        let line = text[..span.start].matches('\n').count() + 1;
        let mut quoted = String::new();
        if !span.is_empty() && span.len() < 200 {
            let diagnostic = MietteDiagnostic::new("").with_label(LabeledSpan::underline(span.clone()));
            let report = Report::from(diagnostic).with_source_code(NamedSource::new(file, text.to_owned()));
            // Writing to a string cannot fail, and the fault is told either way.
            let _ = handler.render_report(&mut quoted, report.as_ref());
        }
        let quoted = quoted.lines().filter(|line| line.contains(" | ") || line.contains(" : "));
        quoted.fold(format!("{file}, line {line}: {fault}"), |told, line| {
            format!("{told}\n  {}", line.trim_end())
        })
    });
    let more =
        (faults.len() > POINTED).then(|| format!("{file}: and {} more faults", faults.len() - POINTED));
    Error::input(lines.chain(more).collect::<Vec<_>>().join("\n"))
}
