//! The book on a match or a tournament that is still to be played.

use std::sync::Arc;

use super::forecast::Tally;
use super::{Bet, Card, Fixture, Forecast, Market, Terms};
use crate::game::{Event, Game, KnightId};
use crate::knight::{Knight, Roster};
use crate::sim::table::ContestKind;
use crate::sim::{Contest, Options, Solution, Tourney};
use crate::{Error, Result};

/// A contest that is ready for bets.
pub struct Book {
    pub card: Card,
    source: Source,
}

enum Source {
    Solved(Arc<Solution>),
    Played(Tourney),
}

impl Book {
    pub fn open(contest: &Contest) -> Result<Self> {
        let (source, fixtures) = match contest.kind {
            ContestKind::Match => (Source::Solved(contest.pairing()?.solve()?), vec![one_match(contest)]),
            ContestKind::Tournament => {
                let (tourney, mut fixtures) = (Tourney::new(contest)?, tournament(contest));
                fixtures.iter_mut().for_each(|fixture| fixture.follow(&tourney.progress));
                (Source::Played(tourney), fixtures)
            }
        };
        let (game, roster) = (Some(contest.rules.game()), contest.roster.clone());
        Ok(Self { card: Card { game, contest: contest.kind, roster, fixtures }, source })
    }

    /// Plays whole tournaments and settles the `bets` on each. A match is solved instead.
    pub fn forecast(&self, bets: &[Bet], options: &Options) -> Result<Forecast> {
        /// A chance of 1, with room left for every ending's weight to be rounded up.
        const CERTAIN: f64 = (1_u64 << 62) as f64;
        let (mut tally, mut runs) = (Tally::new(&self.card, bets), None);
        let is_over = self.card.fixtures.iter().all(|fixture| fixture.finished);
        match &self.source {
            Source::Solved(solution) => {
                for (ending, chance) in solution.endings() {
                    tally.add(&ending, (chance * CERTAIN).ceil() as u64);
                }
            }
            Source::Played(tourney) => {
                let options = if is_over { &options.with_runs(1) } else { options };
                let (counted, played) =
                    tourney.fold(options, &tally, |tally, record| tally.add(record, 1))?;
                (tally, runs) = (counted, (!is_over).then_some(played));
            }
        }
        Ok(Forecast { runs, ..tally.forecast() })
    }
}

fn one_match(contest: &Contest) -> Fixture {
    let event = contest.event.unwrap_or(Event::All);
    let mut markets = vec![Market::Win, Market::Result, Market::Score];
    markets.extend((event == Event::Joust).then_some(Market::Unhorsing));
    Fixture::new(event, &markets, Terms::WIN_ONLY, vec![0, 1])
}

/// The events that take bets. Only Vionhous has a champion of the whole.
pub(super) fn events(game: Game) -> Vec<Event> {
    game.events().into_iter().chain((game == Game::Vionhous).then_some(Event::All)).collect()
}

fn tournament(contest: &Contest) -> Vec<Fixture> {
    use Market::*;
    let game = contest.rules.game();
    let only = contest.event.filter(|event| events(game).contains(event));
    let is_shown = |&event: &Event| only.is_none_or(|only| only == event);
    let fixture = |event: Event| {
        let knights = (0..).zip(contest.roster.knights());
        let entrants: Vec<KnightId> = knights
            .filter(|(_, knight)| event == Event::All || knight.enters(event))
            .map(|(id, _)| id)
            .collect();
        let (knockout, field) = (Terms::for_knockout(entrants.len()), Terms::for_field(entrants.len()));
        let (markets, terms): (&[Market], _) = match (game, event) {
            (Game::Planchet, Event::Sword) => (&[Win, Final, Finalists], knockout),
            (Game::Planchet, Event::Joust) => (&[Win, Final, Advance, Finalists], knockout),
            (Game::Planchet, _) => (&[Win, TeamWin], field),
            (Game::Vionhous, Event::All) => (&[Win, Injured], field),
            (Game::Vionhous, Event::Melee) => (&[TeamWin, Captured, Injured], Terms::WIN_ONLY),
            (Game::Vionhous, _) => (&[Injured], Terms::WIN_ONLY),
        };
        Fixture::new(event, markets, terms, entrants)
    };
    let fixtures = events(game).into_iter().filter(is_shown).map(fixture);
    fixtures.filter(|fixture| fixture.entrants.len() > 1).collect()
}

/// The contest as the bookmaker thinks it is: the knights that `beliefs` lists take the place of their
/// namesakes. It may also list those who are `absent`, and for a match anyone else.
pub fn as_believed(contest: &Contest, beliefs: &Roster, absent: &[String]) -> Result<Contest> {
    let (mut knights, mut faults, mut is_known) = (contest.roster.knights().to_vec(), Vec::new(), false);
    let absent: Vec<KnightId> = absent.iter().filter_map(|name| beliefs.find(name).ok()).collect();
    for (_, belief) in (0..).zip(beliefs.knights()).filter(|(id, _)| !absent.contains(id)) {
        match contest.roster.find(belief.name()) {
            Ok(id) => {
                let knight = &mut knights[usize::from(id)];
                (*knight, is_known) = (with_common_knowledge(belief, knight)?, true);
            }
            Err(fault) => faults.push(format!("{}: {fault}", belief.origin())),
        }
    }
    if contest.kind == ContestKind::Tournament {
        Error::unless_empty(faults)?;
    } else if !is_known {
        let [a, b] = [0, 1].map(|id| knights[id].name());
        return Err(Error::input(format!(
            "`--believes` lists neither {a} nor {b}; add a row for one of them"
        )));
    }
    Ok(Contest { roster: Roster::new(knights)?, ..contest.clone() })
}

/// Everyone knows a knight's honour, and which events he enters, so a belief need not state them.
fn with_common_knowledge(belief: &Knight, truth: &Knight) -> Result<Knight> {
    let mut knight = belief.clone();
    for (key, value) in [("honour", truth.get("honour").or(truth.get("fc"))), ("events", truth.get("events"))]
    {
        if let Some(value) = value.filter(|_| belief.get(key).is_none()) {
            knight.set(key, &value.to_string()).map_err(Error::Input)?;
        }
    }
    Ok(knight)
}
