//! The book on a match or a tournament that is still to be played.

use std::ops::Range;
use std::sync::Arc;

use super::forecast::Tally;
use super::{Bet, Card, Fixture, Forecast, Market, Terms};
use crate::Result;
use crate::game::{Event, Game, Outcome};
use crate::sim::table::ScenarioKind;
use crate::sim::{Options, Scenario, Simulator, Solution};

/// A contest that is ready for bets.
pub struct Book {
    pub card: Card,
    source: Source,
}

enum Source {
    Solved(Arc<Solution>),
    Played(Box<Simulator>),
}

impl Book {
    pub fn open(scenario: &Scenario) -> Result<Self> {
        let (source, fixtures) = match scenario.kind {
            ScenarioKind::Match => (Source::Solved(scenario.pairing()?.solve()?), vec![one_match(scenario)]),
            ScenarioKind::Tournament => {
                let simulator = Simulator::new(scenario)?;
                let mut fixtures = tournament(scenario, &simulator);
                fixtures.iter_mut().for_each(|fixture| fixture.follow(&simulator.progress));
                (Source::Played(simulator.into()), fixtures)
            }
        };
        let (game, roster) = (Some(scenario.rules.game()), scenario.roster.clone());
        Ok(Self { card: Card { game, scenario: scenario.kind, roster, fixtures }, source })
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
            Source::Played(simulator) => {
                let options = if is_over { &options.with_runs(1) } else { options };
                let (counted, played) =
                    simulator.fold(options, &tally, |tally, record| tally.add(record, 1))?;
                (tally, runs) = (counted, (!is_over).then_some(played));
            }
        }
        Ok(Forecast { runs, ..tally.forecast() })
    }
}

fn one_match(scenario: &Scenario) -> Fixture {
    let event = scenario.event.unwrap_or(Event::All);
    let mut markets = vec![Market::Win, Market::Result, Market::Score];
    markets.extend((event == Event::Joust).then_some(Market::Unhorsing));
    Fixture::new(event, &markets, Terms::WIN_ONLY, vec![0, 1])
}

fn tournament(scenario: &Scenario, simulator: &Simulator) -> Vec<Fixture> {
    use Market::*;
    let game = scenario.rules.game();
    let only = scenario.event.filter(|&event| scenario.rules.contests().contains(&event));
    let is_shown = |&event: &Event| only.is_none_or(|only| only == event);
    let fixture = |event: Event| {
        let entrants = if event == Event::All {
            scenario.roster.ids().collect()
        } else {
            scenario.roster.entrants(event)
        };
        let field = Terms::for_field(entrants.len());
        if let Some(own) = simulator.tournament.scheduled(event) {
            // In a field of four, everyone is a semifinalist.
            let is_open = |(outcome, positions): &&(Outcome, Range<usize>)| {
                !positions.is_empty() && (*outcome != Outcome::Semifinal || positions.len() < entrants.len())
            };
            let outcomes = own.schedule.outcomes.iter().filter(is_open);
            let mut markets = Vec::from_iter(outcomes.filter_map(|&(outcome, _)| Market::of(outcome)));
            let has_final = !own.schedule.rounds.is_empty();
            markets.extend(has_final.then_some(Finalists));
            let terms = if has_final { Terms::for_knockout(entrants.len()) } else { field };
            return Fixture::new(event, &markets, terms, entrants);
        }
        let (markets, terms): (&[Market], _) = match (game, event) {
            (Game::Planchet, _) => (&[Win, TeamWin], field),
            (Game::Vionhous, Event::All) => (&[Win, Injured], field),
            (Game::Vionhous, Event::Melee) => (&[TeamWin, Captured, Injured], Terms::WIN_ONLY),
            (Game::Vionhous, _) => (&[Injured], Terms::WIN_ONLY),
        };
        Fixture::new(event, markets, terms, entrants)
    };
    let fixtures = scenario.rules.contests().into_iter().filter(is_shown).map(fixture);
    fixtures.filter(|fixture| fixture.entrants.len() > 1).collect()
}
