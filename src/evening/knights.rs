//! Knights who come late, withdraw or change.

use super::draft::Draft;
use super::files::File;
use super::{Change, Evening, lots};
use crate::analysis::book::Card;
use crate::game::Event;
use crate::knight::name::identity;
use crate::knight::{Knight, Roster};
use crate::sheet::Editable;
use crate::state::{Fact, Fate};
use crate::words::Worded;
use crate::{Error, Result};

/// Adds a knight's row to a roster's table.
pub fn add(table: &mut Editable, knight: &Knight) {
    let fields = knight.written().map(|(key, value)| (key.to_string(), value.to_string()));
    let extras = knight.extras().map(|extra| (extra.column.heading.to_string(), extra.text.to_string()));
    table.push(
        &[("name".to_owned(), knight.name().to_owned())]
            .into_iter()
            .chain(fields)
            .chain(extras)
            .collect::<Vec<_>>(),
    );
}

impl Evening {
    pub(super) fn enter_knight(&self, draft: &mut Draft, knight: &Knight) -> Result<Change> {
        let name = knight.name().to_owned();
        if self.roster().find(&name).is_ok() {
            return Err(Error::input(format!(
                "{name} is in the roster already; give the newcomer another name"
            )));
        }
        // He would be alone in an event that nobody else enters.
        let (mut knight, held) = (knight.clone(), self.events().filter(|own| !own.entrants.is_empty()));
        if knight.get("events").is_none() && held.clone().count() < self.events().count() {
            knight
                .set("events", &held.map(|own| own.event.word()).collect::<Vec<_>>().join("+"))
                .map_err(Error::Input)?;
        }
        // A fault in his fields is told of him, and not of a row that was never saved.
        Roster::new(vec![knight.clone()])?.check_for(self.scenario.rules.game(), Event::All)?;
        draft.edit(File::Knights, |table| add(table, &knight))?;
        let refit = lots::refit(draft, Some(self))?;
        let roster = draft.field(&mut Vec::new())?.roster;
        let entered =
            roster.knights().last().filter(|own| self.events().any(|event| own.enters(event.event)));
        entered.ok_or_else(|| Error::input(format!("every event is too far on for {name} to enter")))?;
        Ok(Change::Entry { knight: name, refit })
    }

    pub(super) fn withdraw(&self, draft: &mut Draft, name: &str, event: Option<Event>) -> Result<Change> {
        let (knight, event) = (self.find(name)?, event.unwrap_or(Event::All));
        self.check_held(event)?;
        let game = self.scenario.rules.game();
        let left = self
            .events()
            .filter(|own| event.includes(own.event) && !own.finished && own.entrants.contains(&knight));
        let left: Vec<Event> = left
            .map(|own| own.event)
            .filter(|&own| !self.history().has_withdrawn(game, own, knight))
            .collect();
        if left.is_empty() {
            let scope = if event == Event::All { String::new() } else { format!(" in the {event}") };
            return Err(Error::input(format!(
                "{} has nothing left to withdraw from{scope}",
                self.name(knight)
            )));
        }
        draft.add_facts(event, [Fact::Befalls(Fate::Withdraws, knight)], self.roster())?;
        // A side may have lost its general, or its only man.
        let refit = if draft.check(&self.scenario).is_ok() {
            Default::default()
        } else {
            lots::refit(draft, Some(self))?
        };
        left.into_iter().try_for_each(|event| lots::draw_due(draft, self, event))?;
        Ok(Change::Withdrawal { knight: self.name(knight), event: event.to_string(), refit })
    }
}

/// Replaces the roster's file. `old` is the evening before, unless its files were at fault.
pub fn replace(
    draft: &mut Draft,
    old: Option<&Evening>,
    csv: &str,
    renames: &[(String, String)],
) -> Result<Change> {
    let mut renamed = old.cloned();
    if !renames.is_empty() {
        rename(draft, old, renames)?;
        renamed = Evening::of(draft.clone()).ok();
    }
    draft.files.set(File::Knights, csv);
    Ok(Change::Roster { refit: lots::refit(draft, renamed.as_ref())? })
}

fn rename(draft: &mut Draft, old: Option<&Evening>, renames: &[(String, String)]) -> Result<()> {
    let new_name = |name: &str| {
        renames.iter().find(|(old, _)| identity(old) == identity(name)).map(|(_, new)| new.as_str())
    };
    let named: [(File, &[&str]); 4] = [
        (File::Knights, &["name"]),
        (File::Beliefs, &["name"]),
        (File::Draw, &["knight", "opponent"]),
        (File::Results, &["a", "b", "winner", "injured"]),
    ];
    for (file, columns) in named {
        // A roster that cannot be read is about to be replaced anyway.
        let done = draft.edit(file, |table| {
            for (row, column) in table.rows().flat_map(|row| columns.iter().map(move |column| (row, *column)))
            {
                new_name(table.cell(row, column)).into_iter().for_each(|new| table.set(row, column, new));
            }
        });
        if file != File::Knights {
            done?;
        }
    }
    let Some(old) = old else { return Ok(()) };
    let blank = |knight: &Knight| Knight::parse("", new_name(knight.name()).unwrap_or(knight.name()));
    let roster = Roster::new(old.roster().knights().iter().map(blank).collect::<Result<_>>()?)?;
    let card = Card { roster, ..old.book.card.clone() };
    draft.edit(File::Bets, |table| {
        let rows: Vec<usize> = table.rows().filter(|&row| !table.cell(row, "selection").is_empty()).collect();
        // With a row left out of the book, the rest could not be matched to their bets.
        for (&row, bet) in rows.iter().zip(&old.bets).filter(|_| rows.len() == old.bets.len()) {
            let ([.., was], [.., now]) = (old.book.card.cells(&bet.legs), card.cells(&bet.legs));
            if was != now {
                table.set(row, "selection", &now);
            }
        }
    })
}
