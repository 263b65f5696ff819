//! An evening's files in memory, while an action changes them.

use std::path::Path;

use super::Settings;
use super::files::{File, Files};
use crate::analysis::book::BETS;
use crate::game::Event;
use crate::knight::Roster;
use crate::rules::Rules;
use crate::sheet::{Editable, source};
use crate::sim::{Scenario, Simulator};
use crate::state::{DRAW, Fact, PlayState, SO_FAR, Statement};
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Draft<'a> {
    pub folder: &'a Path,
    pub files: Files,
}

/// What a table starts as.
pub fn header(file: File) -> &'static str {
    match file {
        File::Draw => "event,lot,knight,opponent\n",
        File::Results => "event,a,b,winner,score_a,score_b,note\n",
        File::Bets => "who,event,market,selection,stake,price,terms,note\n",
        _ => "name\n",
    }
}

impl Draft<'_> {
    /// What messages call the file.
    pub fn name(&self, file: File) -> String {
        source::name(&file.path(self.folder))
    }

    fn needed(&self, file: File) -> Result<&[u8]> {
        let missing =
            || Error::input(format!("{}: the file is missing; an evening needs it", self.name(file)));
        self.files.get(file).ok_or_else(missing)
    }

    pub fn text(&self, file: File) -> Result<String> {
        source::decode(self.needed(file)?, &mut Vec::new())
            .map(|read| read.text)
            .map_err(|fault| Error::input(format!("{}: {fault}", self.name(file))))
    }

    pub fn settings(&self) -> Result<Settings> {
        Settings::parse(&self.name(File::Settings), &self.text(File::Settings)?)
    }

    pub fn roster(&self, file: File, warnings: &mut Vec<String>) -> Result<Roster> {
        Roster::from_bytes(&self.name(file), self.needed(file)?, None, warnings)
    }

    /// The knights and the rules, with no draw and no results.
    pub fn field(&self, warnings: &mut Vec<String>) -> Result<Scenario> {
        let rules = Rules::read_text(&File::Rules.path(self.folder), &self.text(File::Rules)?)?;
        let roster = rules.admit_to(None, self.roster(File::Knights, warnings)?, warnings)?;
        let mut field = Scenario::tournament(roster, rules, None);
        warnings.extend(field.leave_out_unplayable());
        Ok(field)
    }

    /// The `field` with the draw and the results. They are read, but not yet checked against one another.
    pub fn with_state(&self, field: &Scenario, warnings: &mut Vec<String>) -> Result<Scenario> {
        let [draw, results] = [File::Draw, File::Results].map(|file| self.name(file));
        let state = PlayState::parse(
            self.files.filled(File::Draw).map(|bytes| (&*draw, bytes)),
            self.files.filled(File::Results).map(|bytes| (&*results, bytes)),
            field.rules.game(),
            warnings,
        )?;
        Ok(Scenario { state: state.into(), ..field.clone() })
    }

    /// Checks the draw and the results against the `field`.
    pub fn check(&self, field: &Scenario) -> Result<Simulator> {
        Simulator::new(&self.with_state(field, &mut Vec::new())?)
    }

    pub fn table(&self, file: File) -> Result<Editable> {
        let (name, bytes) = (self.name(file), self.files.filled(file).unwrap_or(header(file).as_bytes()));
        match file {
            File::Draw => Editable::open(&name, bytes, &DRAW),
            File::Results => Editable::open(&name, bytes, &SO_FAR),
            File::Bets => Editable::open(&name, bytes, &BETS),
            _ => Roster::with_layout(|layout| Editable::open(&name, bytes, layout)),
        }
    }

    /// Changes one table. If `change` does nothing, the file keeps its very bytes.
    pub fn edit<T>(&mut self, file: File, change: impl FnOnce(&mut Editable) -> T) -> Result<T> {
        let mut table = self.table(file)?;
        let done = change(&mut table);
        if table.is_changed() {
            self.files.set(file, table.bytes());
        }
        Ok(done)
    }

    pub fn add_results(&mut self, rows: &[Statement]) -> Result<()> {
        self.edit(File::Results, |table| rows.iter().for_each(|row| table.push(&result_cells(row))))
    }

    pub fn add_facts(
        &mut self,
        event: Event,
        facts: impl IntoIterator<Item = Fact>,
        roster: &Roster,
    ) -> Result<()> {
        self.add_results(
            &facts.into_iter().map(|fact| Statement::new(event, fact, roster)).collect::<Vec<_>>(),
        )
    }
}

/// A row of results, by its columns.
pub fn result_cells(row: &Statement) -> [(&'static str, String); 6] {
    let [score_a, score_b] = row.score.map(|score| score.map(|own| own.to_string())).unwrap_or_default();
    [
        ("event", row.event.to_string()),
        ("a", row.a.clone()),
        ("b", row.b.clone()),
        ("winner", row.winner.clone()),
        ("score_a", score_a),
        ("score_b", score_b),
    ]
}

/// What each row of a table of results says. A blank row, or one at fault, says nothing.
pub fn result_facts(table: &Editable, roster: &Roster) -> Vec<Option<(Event, Fact)>> {
    let fact = |row: usize| {
        let event = Event::read(table.cell(row, "event")).ok()?;
        Some((event, Fact::read(event, ["a", "b", "winner"].map(|column| table.cell(row, column)), roster)?))
    };
    table.rows().map(fact).collect()
}
