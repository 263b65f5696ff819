//! The roster's file as a table of text, with the edits that a page's question asks for.
//!
//! `cell:COLUMN:ROW=TEXT` writes a cell, `remove:ROW=yes` takes a row out, and `column:KEY=yes` shows an empty
//! column. A row goes by its knight's saved name, so an edit stays with him if a spreadsheet sorts the file.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Serialize;

use crate::diagnostic::{Diagnostics, Severity};
use crate::evening::{Action, File};
use crate::game::{Event, Game};
use crate::knight::{Key, Roster};
use crate::output::label;
use crate::rules::Rules;
use crate::sheet::{Editable, source};
use crate::web::question::Question;
use crate::words::fold;
use crate::{Error, Result};

const NAME: &str = "name";

pub struct RosterTable {
    file: Editable,
    /// The name is the first.
    pub columns: Vec<String>,
    /// The saved rows, the new ones, and a blank one to type in.
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub key: String,
    pub is_removed: bool,
    /// Its place in the file, if it is saved.
    pub saved: Option<usize>,
    pub cells: Vec<Cell>,
}

#[derive(Serialize)]
pub struct Cell {
    pub name: String,
    pub saved: String,
    pub value: String,
    pub fault: Option<String>,
}

/// The name in a question of one cell of a saved knight.
pub fn cell_name(column: &str, knight: &str) -> String {
    format!("cell:{column}:={knight}")
}

/// The fields that these rules read, the most telling first, each with a range that is worth sweeping.
pub fn usual_fields(rules: &Rules) -> Vec<(String, &'static str)> {
    let own: &[(&str, &str)] = match rules.game() {
        Game::Planchet => &[
            ("ac", "-4..6"),
            ("thac0", "5..20"),
            ("level", "1..15"),
            ("to_hit", "-5..5"),
            ("attacks", "1,3/2,2,5/2"),
            ("birth", "common,knight,noble,king"),
            ("hp", "10..100:10"),
            ("damage", "1d6,1d8,1d10,2d6"),
            ("yield_at", "0..0.5:0.05"),
            ("mercy", "0..1:0.1"),
        ],
        Game::Vionhous => &[
            ("fc", "1..12"),
            ("honour", "0..15"),
            ("tactics", "random,optimal"),
            ("weapon", "dagger,mace,sword,flail"),
            ("armour", "none,leather,chain,plate"),
            ("terms", "first_blood,knockout"),
            ("forfeit_below", "0..0.5:0.05"),
        ],
    };
    let custom: BTreeSet<String> =
        rules.custom_fields().iter().map(|(_, name, _)| name.to_string()).collect();
    own.iter()
        .map(|&(key, range)| (key.to_owned(), range))
        .chain(custom.into_iter().map(|key| (key, "-5..5")))
        .collect()
}

impl Row {
    pub fn name(&self) -> &str {
        self.cells[0].value.trim()
    }

    fn counts(&self) -> bool {
        !self.is_removed && self.cells.iter().any(|cell| !cell.value.trim().is_empty())
    }
}

impl RosterTable {
    pub fn read(folder: &Path, question: &Question) -> Result<Self> {
        let path = File::Knights.path(folder);
        let bytes = source::bytes(&path)?;
        let file = Roster::with_layout(|layout| Editable::open(&source::name(&path), &bytes, layout))?;
        let written = question.under("cell:").filter_map(|(name, _)| Some(name.split_once(':')?.0));
        let asked = question.under("column:").map(|(key, _)| key).chain(written);
        let mut columns: Vec<String> = Vec::new();
        for column in [NAME].into_iter().chain(file.columns()).chain(["player"]).chain(asked) {
            if columns.iter().all(|known| fold(known) != fold(column)) {
                columns.push(column.to_owned());
            }
        }
        let row = |key: String, saved: Option<usize>| {
            let cell = |column: &String| {
                let name = format!("cell:{}:{key}", column.replace(':', " "));
                let saved = saved.map_or("", |row| file.cell(row, column)).to_owned();
                Cell { value: question.get(&name).unwrap_or(&saved).to_owned(), name, saved, fault: None }
            };
            Row {
                is_removed: question.filled(&format!("remove:{key}")).is_some(),
                saved,
                cells: columns.iter().map(cell).collect(),
                key,
            }
        };
        let mut names = BTreeSet::new();
        let saved = file.rows().filter(|&at| !file.cells(at).is_empty()).map(|at| {
            let name = file.cell(at, NAME);
            row(if names.insert(name) { format!("={name}") } else { format!("#{at}") }, Some(at))
        });
        let mut rows: Vec<Row> = saved.collect();
        let typed =
            question.under("cell:").filter_map(|(name, _)| name.split_once(":+")?.1.parse::<usize>().ok());
        let new = typed.filter(|&at| at < Roster::LIMIT).max().map_or(0, |last| last + 1);
        rows.extend((0..=new).map(|at| row(format!("+{at}"), None)));
        Ok(Self { file, columns, rows })
    }

    pub fn is_changed(&self) -> bool {
        self.rows.iter().any(|row| row.is_removed || row.cells.iter().any(|cell| cell.value != cell.saved))
    }

    /// Puts each fault at its cell, and gives those that have none.
    pub fn check(&mut self, rules: &Rules) -> Result<Vec<String>> {
        let mut counted: Vec<&mut Row> = self.rows.iter_mut().filter(|row| row.counts()).collect();
        let mut writer = csv::Writer::from_writer(Vec::new());
        let lines =
            counted.iter().map(|row| row.cells.iter().map(|cell| cell.value.replace('\n', " ")).collect());
        let written = [self.columns.clone()]
            .into_iter()
            .chain(lines)
            .try_for_each(|line: Vec<String>| writer.write_record(line));
        let csv = written
            .ok()
            .and_then(|()| writer.into_inner().ok())
            .ok_or_else(|| Error::failure("cannot lay out the roster"))?;

        let mut found = Diagnostics::default();
        if let Some(roster) = Roster::parse(&File::Knights.to_string(), &csv, None, &mut found) {
            roster.under(&rules.vocabulary(), &mut found).report_blanks(
                rules.game(),
                Event::All,
                |_, _| true,
                &mut found,
            );
        }
        let mut elsewhere = Vec::new();
        for fault in found.iter().filter(|found| found.severity == Severity::Fault) {
            let row = fault.place.row.and_then(|row| counted.get_mut(row.checked_sub(2)?));
            let column = fault.place.column.as_ref().and_then(|column| column.index).unwrap_or(0);
            match row.and_then(|row| row.cells.get_mut(column)) {
                Some(cell) => cell.fault = Some(label::capital(&fault.problem.to_string())),
                None => elsewhere.push(fault.to_string()),
            }
        }
        Ok(elsewhere)
    }

    /// The file's new text, and the action that saves it. Rows that are not edited keep their very lines.
    pub fn saving(&self) -> (String, Action) {
        let (mut file, mut renames) = (self.file.clone(), Vec::new());
        for row in self.rows.iter().filter(|row| row.counts()) {
            let cells = self.columns.iter().zip(&row.cells).filter(|(_, cell)| cell.value != cell.saved);
            let cells: Vec<(&String, &str)> =
                cells.map(|(column, cell)| (column, cell.value.trim())).collect();
            match row.saved {
                Some(at) => cells.iter().for_each(|(column, text)| file.set(at, column, text)),
                None => file.push(&cells),
            }
            if row.key.starts_with('=') && row.key.len() > 1 && row.name() != row.cells[0].saved {
                renames.push((row.cells[0].saved.clone(), row.name().to_owned()));
            }
        }
        let gone: BTreeSet<usize> =
            self.rows.iter().filter(|row| !row.counts()).filter_map(|row| row.saved).collect();
        file.retain(|at| !gone.contains(&at));
        // A file in another encoding becomes UTF-8, with the mark by which a spreadsheet knows that.
        let csv = String::from_utf8(file.bytes()).unwrap_or_else(|other| {
            let text = source::decode(other.as_bytes(), &mut Vec::new()).map(|read| read.text);
            format!("\u{feff}{}", text.unwrap_or_default())
        });
        (csv.clone(), Action::ReplaceRoster { csv, renames })
    }
}

/// The heading of a column, and the class that sets its width.
pub fn heading(column: &str, is_wordy: bool) -> (String, &'static str) {
    let title = if Key::parse(column).is_ok() { label::field(column) } else { column.replace('_', " ") };
    (
        label::capital(&title),
        if column == NAME {
            NAME
        } else if is_wordy {
            "text"
        } else {
            "figures"
        },
    )
}
