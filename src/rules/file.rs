//! Reading a rules file.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use indexmap::IndexMap;
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, NamedSource, Report};

use super::entry::{Entry, Fault, entries};
use super::{Domain, Rules, stated, template};
use crate::game::{Event, Game};
use crate::sheet::{self, Layout, source};
use crate::words::{Worded, fold};
use crate::{Error, Result};

/// A fault in the text of a rules file. Lines and columns count from 1, and columns in characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextFault {
    pub line: usize,
    pub column: usize,
    /// The bytes at fault.
    pub at: Range<usize>,
    pub message: String,
}

impl Rules {
    /// The game's rules with nothing changed.
    pub fn standard(game: Game) -> Self {
        static PLANCHET: LazyLock<Rules> = LazyLock::new(|| built_in(Rules::unfilled(Game::Planchet)));
        static VIONHOUS: LazyLock<Rules> = LazyLock::new(|| built_in(Rules::unfilled(Game::Vionhous)));
        match game {
            Game::Planchet => PLANCHET.clone(),
            Game::Vionhous => VIONHOUS.clone(),
        }
    }

    /// Reads a rules file: `base = "planchet"` or `"vionhous"`, and the rules that it changes. A table that it
    /// names is looked for beside it. The path `-` is standard input.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::read_text(path, &source::text(path)?)
    }

    /// The same, where the file's `text` has been read already.
    pub(crate) fn read_text(path: &Path, text: &str) -> Result<Self> {
        let beside = |name: &str| {
            let table = path.with_file_name("").join(name);
            match template::table(name) {
                Some(built_in) if !table.exists() => Ok(built_in.to_owned()),
                _ => Self::table_at(&table),
            }
        };
        let name = path.display().to_string();
        parse(&name, text, beside).map_err(|faults| pointed(&name, text, faults))
    }

    /// Reads the text of a rules file, which may state events of its own.
    ///
    /// ```
    /// use tiltyard::{Event, Game, Outcome, Roster, Rules, Simulation};
    ///
    /// let rules = Rules::from_toml(
    ///     r#"
    ///     base = "planchet"
    ///     [events.quintain]
    ///     rounds = 3
    ///     rolls = { lance = "d20" }
    ///     results = [{ when = "lance + level >= 20", score = 1 }]
    ///     "#,
    /// )?;
    /// let quintain = Simulation::tournament(Roster::sample(Game::Planchet), rules).event(Event::named("quintain")?);
    /// assert_eq!(quintain.runs(1000).play()?.rows().filter(|row| row.outcome == Outcome::Win).count(), 16);
    /// # Ok::<(), tiltyard::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self> {
        parse("the rules", text, built_in_table).map_err(|faults| pointed("the rules", text, faults))
    }

    /// The same, with each fault apart. `name` is what later faults call the file.
    pub(crate) fn from_text(name: &str, text: &str) -> Result<Self, Vec<TextFault>> {
        let placed = |(at, message): Fault| {
            let column = text[..at.start].rsplit('\n').next().unwrap_or_default().chars().count() + 1;
            TextFault { line: line_of(text, &at), column, at, message }
        };
        parse(name, text, built_in_table).map_err(|faults| faults.into_iter().map(placed).collect())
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

fn built_in(mut rules: Rules) -> Rules {
    let entries = entries(template::text(rules.game())).expect("the built-in rules are TOML");
    let faults = apply(&mut rules, entries.iter(), &built_in_table);
    assert_eq!(faults, [], "the built-in rules are sound");
    rules
}

fn built_in_table(name: &str) -> Result<String, String> {
    let missing =
        || format!("there is no file to look for `{name}` beside; give the table's rows here instead");
    template::table(name).map(str::to_owned).ok_or_else(missing)
}

fn line_of(text: &str, at: &Range<usize>) -> usize {
    text[..at.start].matches('\n').count() + 1
}

fn parse(
    name: &str,
    text: &str,
    table: impl Fn(&str) -> Result<String, String>,
) -> Result<Rules, Vec<Fault>> {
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
    let mut faults = apply(&mut rules, entries.iter().filter(|entry| of_event(entry).is_none()), &table);
    let mut events = IndexMap::<&str, Vec<_>>::new();
    for (entry, (event, key)) in entries.iter().filter_map(|entry| Some((entry, of_event(entry)?))) {
        events.entry(event).or_default().push((key, entry));
    }
    for (event, entries) in events {
        faults
            .extend(state(&mut rules, event, &entries, &|at| format!("{name}, line {}", line_of(text, at))));
    }
    for (key, fault) in rules.faults() {
        let entry = entries.iter().find(|entry| rules.key(&entry.key) == Ok(key));
        faults.push((entry.map_or(0..0, |entry| entry.text_at.clone()), format!("`{key}`: {fault}")));
    }
    faults.sort_by_key(|(at, _)| at.start);
    if faults.is_empty() { Ok(rules) } else { Err(faults) }
}

/// The name of the stated event that `entry` belongs to, and its key there.
fn of_event(entry: &Entry) -> Option<(&str, &str)> {
    let (_, rest) =
        entry.key.split_once('.').filter(|(first, _)| ["events", "event"].contains(&&*fold(first)))?;
    rest.split_once('.')
}

/// Adds one stated event. `entries` are its own, each with its key there.
fn state(
    rules: &mut Rules,
    name: &str,
    entries: &[(&str, &Entry)],
    origin: &dyn Fn(&Range<usize>) -> String,
) -> Vec<Fault> {
    const MOST_EVENTS: usize = 20;
    let (mut faults, at) = (Vec::new(), &entries[0].1.key_at);
    let definition = stated::declare(entries, at, origin, &mut faults);
    let event = Event::read(name).and_then(|event| {
        if rules.events().len() >= MOST_EVENTS {
            return Err(format!("a tournament may have {MOST_EVENTS} events; state fewer"));
        }
        rules.state(event, definition).map(|()| event)
    });
    let event = match event {
        Ok(event) => event,
        Err(fault) => return vec![(at.clone(), format!("`events.{name}`: {fault}"))],
    };
    let is_results = |key: &str| fold(key) == "results";
    let (results, keys): (Vec<_>, Vec<_>) = entries.iter().copied().partition(|(key, _)| is_results(key));
    // A name that was refused has no key to set.
    let keys = keys.into_iter().filter(|(_, entry)| faults.iter().all(|(at, _)| *at != entry.key_at));
    let keys = Vec::from_iter(keys.map(|(key, entry)| Entry {
        key: format!("events.{event}.{key}"),
        key_at: entry.key_at.clone(),
        text: entry.text.clone(),
        text_at: entry.text_at.clone(),
        rows: Vec::new(),
    }));
    faults.extend(apply(rules, keys.iter(), &built_in_table));
    match (results.first(), rules.stated(event)) {
        (Some((_, results)), Some(definition)) if faults.is_empty() => {
            stated::check_rows(definition, results)
        }
        _ => faults,
    }
}

fn is_base(entry: &Entry) -> bool {
    fold(&entry.key) == "base"
}

fn apply<'a>(
    rules: &mut Rules,
    entries: impl Iterator<Item = &'a Entry>,
    table: &impl Fn(&str) -> Result<String, String>,
) -> Vec<Fault> {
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
    entries.filter(|entry| !is_base(entry)).filter_map(|entry| set(entry).err()).collect()
}

/// The faults, each with its line of the file.
fn pointed(file: &str, text: &str, faults: Vec<Fault>) -> Error {
    /// More would bury the first.
    const POINTED: usize = 20;
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::none())
        .with_context_lines(1)
        .with_wrap_lines(false);
    let lines = faults.iter().take(POINTED).map(|(span, fault)| {
        let line = line_of(text, span);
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
