//! The book on a match or a tournament that is still to be played.

use std::ops::Range;
use std::sync::Arc;

use super::bet::LegState;
use super::forecast::Tally;
use super::match_log::MatchLog;
use super::{Bet, Card, EachWay, Fixture, Forecast, Leg, Market, Selection, Terms};
use crate::Result;
use crate::analysis::match_card::MatchCard;
use crate::game::{Event, Game, Outcome};
use crate::sim::blocks::Count;
use crate::sim::table::ScenarioKind;
use crate::sim::{BlockResults, Options, Scenario, Simulator, Solution, blocks};
use crate::state::Progress;

/// A match or a tournament that is ready for bets.
#[derive(Clone)]
pub struct Book {
    pub card: Card,
    scenario: Scenario,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Solved(Arc<Solution>),
    Played(Arc<Simulator>),
}

impl Book {
    pub fn open(scenario: &Scenario) -> Result<Self> {
        Ok(match scenario.kind {
            ScenarioKind::Match => {
                Self::of(scenario, vec![one_match(scenario)], Source::Solved(scenario.pairing()?.solve()?))
            }
            ScenarioKind::Tournament => Self::of_tournament(scenario, Simulator::new(scenario)?.into()),
        })
    }

    /// The book on a tournament whose `simulator` has been made already.
    pub fn of_tournament(scenario: &Scenario, simulator: Arc<Simulator>) -> Self {
        let mut fixtures = tournament(scenario, &simulator);
        fixtures.iter_mut().for_each(|fixture| fixture.follow(&simulator.progress));
        Self::of(scenario, fixtures, Source::Played(simulator))
    }

    fn of(scenario: &Scenario, mut fixtures: Vec<Fixture>, source: Source) -> Self {
        let (game, roster) = (scenario.rules.game(), scenario.roster.clone());
        let history = scenario.state.history(&roster);
        for Fixture { event, leaders, .. } in &mut fixtures {
            let runs = |&knight: &_| !history.is_non_runner(game, *event, knight);
            *leaders = history.sides(*event).map(|side| side.into_iter().find(runs));
        }
        Self {
            card: Card {
                game: Some(game),
                contests: scenario.rules.contests(),
                scenario: scenario.kind,
                roster,
                fixtures,
                history,
            },
            scenario: scenario.clone(),
            source,
        }
    }

    /// The same book, on the bookmaker's own each-way terms.
    pub fn with_terms(mut self, each_way: EachWay) -> Self {
        self.card.set_terms(each_way);
        self
    }

    /// Plays whole tournaments and settles the `bets` on each. A match is solved instead.
    pub fn forecast(&self, bets: &[Bet], options: &Options) -> Result<Forecast> {
        /// A chance of 1, with room left for every ending's weight to be rounded up.
        const CERTAIN: f64 = (1_u64 << 62) as f64;
        match &self.source {
            Source::Solved(solution) => {
                let mut tally = Tally::new(&self.card, bets);
                for (ending, chance) in solution.endings() {
                    tally.add(&ending, None, (chance * CERTAIN).ceil() as u64);
                }
                Ok(tally.forecast())
            }
            Source::Played(simulator) if bets.iter().any(Bet::awaits_a_match) => {
                let Forecast { mut returns, profits, .. } = self.with_matches(simulator, bets, options)?;
                for (bet, own) in bets.iter().zip(&mut returns).filter(|(_, own)| own.least < own.most) {
                    if let Some(chance) = self.exact_chance(simulator, bet)? {
                        (own.chance, own.mean) = (chance, chance * bet.pays().0 as f64);
                    }
                }
                Ok(Forecast { returns, profits, ..self.forecast(&[], options)? })
            }
            Source::Played(simulator) => {
                let options = if self.is_over() { &options.with_runs(1) } else { options };
                let blank = Tally::new(&self.card, bets);
                let (tally, runs) = simulator
                    .fold_blocks(&[], options, &blank, |tally, results, _| tally.add_block(results))?;
                Ok(self.played(tally, runs))
            }
        }
    }

    /// The forecast with no bets, and another `count` of the same runs of its tournament's `simulator`. Gives the
    /// runs too.
    #[cfg_attr(not(feature = "pdf"), allow(dead_code, reason = "only the report uses it"))]
    pub fn forecast_beside<C: Count>(
        &self,
        simulator: &Simulator,
        options: &Options,
        blank: C,
        count: impl Fn(&mut C, &BlockResults) + Sync,
    ) -> Result<(Forecast, C, u64)> {
        let blank = (Tally::new(&self.card, &[]), blank);
        let ((tally, other), runs) =
            simulator.fold_blocks(&[], options, &blank, |(tally, other), results, _| {
                tally.add_block(results);
                count(other, results);
            })?;
        Ok((self.played(tally, runs), other, runs))
    }

    fn is_over(&self) -> bool {
        self.card.fixtures.iter().all(|fixture| fixture.finished)
    }

    fn played(&self, tally: Tally<'_>, runs: u64) -> Forecast {
        Forecast { runs: (!self.is_over()).then_some(runs), ..tally.forecast() }
    }

    /// The chance of a bet on one match alone, if that match is the next that its knights play.
    fn exact_chance(&self, simulator: &Simulator, bet: &Bet) -> Result<Option<f64>> {
        let [
            Leg {
                event,
                state: LegState::OnMatch(0),
                selection: Selection::Match { knights, drawn, .. },
                ..
            },
        ] = bet.legs[..]
        else {
            return Ok(None);
        };
        let progress = simulator.progress.iter().filter(|own| own.event == event);
        let mut coming = progress.flat_map(Progress::coming);
        let Some((order, must_have_winner)) =
            coming.find(|(own, _)| own.iter().all(|knight| knights.contains(knight)))
        else {
            return Ok(None);
        };
        let card = MatchCard::new(&self.scenario, event, order, must_have_winner)?;
        Ok(Some(if drawn { card.draw } else { card.win[usize::from(order != knights)] }))
    }

    /// Settles `bets` by the plain rules, which tell of each match as the kernels do not.
    fn with_matches(&self, simulator: &Simulator, bets: &[Bet], options: &Options) -> Result<Forecast> {
        /// The plain rules are slower, so they get fewer runs.
        const MOST_RUNS: u64 = 200_000;
        let options = options.with_runs(options.effort.most_runs().min(MOST_RUNS));
        options.monitor.expect(options.effort.most_runs());
        let (tally, _) =
            blocks::play(&options, 0, simulator.block(), &Tally::new(&self.card, bets), |tally, block| {
                let (mut record, mut dice, mut log) =
                    (simulator.record(), block.dice(0), MatchLog::new(bets));
                for _ in 0..block.runs {
                    options.monitor.check()?;
                    log.clear();
                    simulator.play(&mut record, &mut dice, &mut log);
                    tally.add(&record, Some(&log), 1);
                }
                Ok(())
            })?;
        Ok(tally.forecast())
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
            (Game::Planchet, Event::All) => (&[Win], field),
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
