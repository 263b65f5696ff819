//! Brings a tournament to the state of play.

use super::entry::Entry;
use super::{PlayState, Progress, planchet, schedule, vionhous};
use crate::game::{Event, KnightId};
use crate::knight::Roster;
use crate::rules::{Rulebook, Rules};
use crate::tournament::Tournament;
use crate::{Error, Result};

impl PlayState {
    /// Checks the draw and the results of each event that is played, and leaves it ready to play on. Tells where
    /// each stands, in the order that they are held, and then the whole tournament if all are played.
    pub fn apply(
        &self,
        tournament: &mut Tournament,
        roster: &Roster,
        rules: &Rules,
    ) -> Result<Vec<Progress>> {
        let entries = self.entries(roster, rules)?;
        let of = |event: Event| {
            let enters = |&knight: &KnightId| roster.knight(knight).enters(event);
            let is_own =
                |entry: &&Entry| entry.row.event.includes(event) && entry.fact.knights().iter().all(enters);
            entries.iter().filter(is_own).copied().collect::<Vec<_>>()
        };
        let mut applied = Vec::new();
        for event in &mut tournament.scheduled {
            applied.push(schedule::apply(event, &of(event.event)).map(|own| vec![own]));
        }
        if let Some(melee) = &mut tournament.melee {
            applied.push(planchet::melee::apply(melee, &of(Event::Melee)).map(|own| vec![own]));
        }
        if let (Some(days), Rulebook::Vionhous(own)) = (&mut tournament.days, &rules.0) {
            applied.push(vionhous::apply(days, &entries, roster, own.ties));
        }
        Error::unless_empty(
            applied.iter().filter_map(|own| Some(own.as_ref().err()?.to_string())).collect(),
        )?;
        let (mut progress, events) =
            (Vec::from_iter(applied.into_iter().flatten().flatten()), rules.events());
        if tournament.days.is_none() && progress.len() == events.len() {
            let mut all = Progress::new(Event::All, &roster.ids().collect::<Vec<_>>());
            // Points for places may make a champion of one who wins no event.
            let entrants = all.entrants.iter().filter(|_| rules.championship().is_none());
            all.out.extend(entrants.filter(|&&knight| !progress.iter().any(|own| own.can_win(knight))));
            all.finished = progress.iter().all(|event| event.finished);
            progress.push(all);
        }
        progress
            .sort_by_key(|own| events.iter().position(|&event| event == own.event).unwrap_or(events.len()));
        Ok(progress)
    }
}
