//! Changing an earlier result, and finding the later ones that no longer fit.

use std::ops::Range;

use indexmap::IndexSet;

use super::draft::{Draft, result_cells, result_facts};
use super::files::File;
use super::snapshot::which_event;
use super::{Change, Evening, MatchResult, lots};
use crate::game::{Event, KnightId};
use crate::state::{Dealing, Fact, Fate, Statement};
use crate::words::{counted, list, list_some};
use crate::{Error, Result};

const WOULD_DROP: &str = "this correction would drop";

/// Whether a correction was refused only because later results would have to be dropped.
pub fn needs_dropping(error: &Error) -> bool {
    error.to_string().starts_with(WOULD_DROP)
}

/// The knights of a match or a forfeit.
fn pair_of(fact: Fact) -> Option<[KnightId; 2]> {
    match fact {
        Fact::Match { knights, .. } | Fact::Between(Dealing::Forfeit, knights) => Some(knights),
        _ => None,
    }
}

impl Evening {
    pub(super) fn correct(
        &self,
        draft: &mut Draft,
        result: &MatchResult,
        drop_later: bool,
    ) -> Result<Change> {
        // Only the checker knows whether a match that is past could be drawn.
        if result.may_be_a_draw() && self.correct(&mut draft.clone(), &result.drawn(), true).is_ok() {
            return self.correct(draft, &result.drawn(), drop_later);
        }
        let facts = result_facts(&draft.table(File::Results)?, self.roster());
        let (row, event, knights) = self.earlier_result(result, &facts)?;
        let rows = self
            .facts_of(result, event, knights)?
            .into_iter()
            .map(|fact| Statement::new(event, fact, self.roster()));
        let rows: Vec<_> = rows.map(|row| result_cells(&row)).collect();
        let is_injury = |own: &&Option<(Event, Fact)>| matches!(own, Some((_, Fact::Befalls(Fate::Injured, knight))) if knights.contains(knight));
        let injuries = facts[row + 1..].iter().take_while(is_injury).count();
        draft.edit(File::Results, |table| {
            rows[0].iter().for_each(|(column, text)| table.set(row, column, text));
            ["score", "injured"].into_iter().for_each(|column| table.set(row, column, ""));
            (0..injuries).for_each(|_| table.remove(row + 1));
            rows[1..].iter().rev().for_each(|injury| table.insert(row + 1, injury));
        })?;

        let dropped = self.drop_misfits(draft, row + rows.len())?;
        if !dropped.is_empty() && !drop_later {
            const LISTED: usize = 6;
            let count = counted(dropped.len() as u32, "later result");
            return Err(Error::input(format!(
                "{WOULD_DROP} {count}: {}",
                list_some(dropped.into_iter(), LISTED, "and")
            )));
        }
        lots::draw_due(draft, self, event)?;
        self.result_change(result, event, Some(dropped.len()))
    }

    /// The row of the latest result between the two knights, with its event and their order in it.
    fn earlier_result(
        &self,
        result: &MatchResult,
        facts: &[Option<(Event, Fact)>],
    ) -> Result<(usize, Event, [KnightId; 2])> {
        let [a, b] = self.find_pair([&result.winner, &result.loser])?;
        result.event.map(|event| self.progress(event)).transpose()?;
        let theirs = |(row, own): (usize, &Option<(Event, Fact)>)| {
            let (event, fact) = own.filter(|(event, _)| result.event.is_none_or(|asked| asked == *event))?;
            Some((row, event, pair_of(fact).filter(|&pair| pair == [a, b] || pair == [b, a])?))
        };
        let met: Vec<_> = facts.iter().enumerate().filter_map(theirs).collect();
        let both = list(&[a, b].map(|knight| self.name(knight)), "and");
        let events: IndexSet<Event> = met.iter().map(|own| own.1).collect();
        match met.last() {
            None => Err(Error::input(format!("there is no result between {both} to correct"))),
            Some(last) if events.len() == 1 => Ok(*last),
            Some(_) => Err(which_event(&format!("{both} have met in"), &Vec::from_iter(events), "and")),
        }
    }

    /// Removes the rows from `first` on that no longer fit. Gives the results among them, in words.
    fn drop_misfits(&self, draft: &mut Draft, first: usize) -> Result<Vec<String>> {
        let facts = result_facts(&draft.table(File::Results)?, self.roster());
        let (mut parts, mut dropped) = (parts(&facts, first), Vec::new());
        let keeping = |parts: &[Range<usize>]| {
            let (mut trial, is_kept) =
                (draft.clone(), |row: usize| row < first || parts.iter().any(|part| part.contains(&row)));
            trial.edit(File::Results, |table| table.retain(is_kept))?;
            trial.check(&self.scenario).map(|_| trial)
        };
        keeping(&[])?;
        let fitting = loop {
            if let Ok(trial) = keeping(&parts) {
                break trial;
            }
            let counts: Vec<usize> = (1..parts.len()).collect();
            let misfit = parts.remove(counts.partition_point(|&count| keeping(&parts[..count]).is_ok()));
            dropped.extend(match facts[misfit.start] {
                Some((_, Fact::Drawn(..))) | None => None,
                Some((Event::Melee, _)) => Some("the melee".to_owned()),
                Some((event, fact)) => {
                    pair_of(fact).map(|[a, b]| format!("{} v {} in the {event}", self.name(a), self.name(b)))
                }
            });
        };
        *draft = fitting;
        Ok(dropped)
    }
}

/// Cuts the rows from `first` on into the parts that stand or fall together: a match with its injuries, one
/// drawing of lots, or the fighting of a melee.
fn parts(facts: &[Option<(Event, Fact)>], first: usize) -> Vec<Range<usize>> {
    let goes_with = |earlier: &Option<(Event, Fact)>, later: &Option<(Event, Fact)>| match (*earlier, *later)
    {
        (Some((one, earlier)), Some((other, later))) if one == other => match (earlier, later) {
            (Fact::Drawn(..), Fact::Drawn(..)) | (_, Fact::Befalls(Fate::Injured, _))
                if one != Event::Melee =>
            {
                true
            }
            _ => {
                one == Event::Melee && matches!(earlier, Fact::Drawn(..)) == matches!(later, Fact::Drawn(..))
            }
        },
        _ => false,
    };
    let mut end = first;
    let span = |part: &[_]| {
        end += part.len();
        end - part.len()..end
    };
    facts[first..].chunk_by(goes_with).map(span).collect()
}
