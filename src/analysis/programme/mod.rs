//! All that a game master's report has to say, worked out and not yet put into words.

mod lookup;
mod meetings;
mod spread;
mod standings;
mod tactics;

use std::sync::Arc;

use super::balance::{self, Audit};
use super::book::{Book, EachWay, Forecast};
use crate::Result;
use crate::game::{Event, EventKind, Game, KnightId, Outcome};
use crate::knight::Knight;
use crate::sim::table::{ResultRow, Table};
use crate::sim::tally::Tally;
use crate::sim::{Options, Scenario, Simulator};
use crate::state::Progress;
pub use lookup::Lookup;
pub use meetings::Meetings;
pub use spread::{Spread, Spreads};
pub use standings::{Blank, NextMatch, NextMatches, Standings};
pub use tactics::Tactics;

/// The most that the audit's runs times the field may be, since it plays again for each change that it tries.
const AUDITED_KNIGHTS: u64 = 320_000;

pub struct Programme {
    pub scenario: Scenario,
    /// Every outcome of every event, as `tournament` gives them.
    pub odds: Table,
    pub meetings: Vec<Meetings>,
    pub spreads: Spreads,
    pub lookups: Vec<Lookup>,
    pub tactics: Vec<Tactics>,
    pub audit: Audit,
    pub standings: Standings,
    pub next: Vec<NextMatches>,
    progress: Vec<Progress>,
}

impl Programme {
    pub fn gather(scenario: Scenario, options: &Options, command: &str) -> Result<Self> {
        Self::with_forecast(scenario, EachWay::default(), options, command).map(|(programme, _)| programme)
    }

    /// The programme, and the true forecast for a board on these `each_way` terms. The tournaments are played once.
    pub fn with_forecast(
        scenario: Scenario,
        each_way: EachWay,
        options: &Options,
        command: &str,
    ) -> Result<(Self, Forecast)> {
        let simulator = Arc::new(Simulator::new(&scenario)?);
        let book = Book::of_tournament(&scenario, Arc::clone(&simulator)).with_terms(each_way);
        let audit_runs = (AUDITED_KNIGHTS / scenario.roster.knights().len() as u64).clamp(2_000, 20_000);
        let audit_runs = audit_runs.min(options.effort.most_runs());
        let (blank, knights) =
            ((Tally::new(&simulator.measures), Spreads::blank(&scenario)), scenario.roster.knights().len());
        let (forecast, (tally, spreads), runs) =
            book.forecast_beside(&simulator, options, blank, |(tally, spreads), results| {
                tally.add_block(results);
                spreads.add_block(results, knights);
            })?;
        let odds =
            Table { rows: simulator.rows(&tally, 0, runs), run: scenario.run(options, command, Vec::new()) };
        // The audit is of the rules, so it leaves out the draw and the results. With neither, it shares the odds.
        let afresh = Scenario::tournament(scenario.roster.clone(), scenario.rules.clone(), None);
        let shared = if scenario.state.is_empty() { &odds.rows[..] } else { &[] };
        let audit = balance::audit_agreeing(&afresh, shared, &options.with_runs(audit_runs))?;
        let mut programme = Self {
            odds,
            meetings: Vec::new(),
            spreads,
            lookups: Vec::new(),
            tactics: Vec::new(),
            audit,
            standings: Standings::of(&scenario, &simulator),
            next: NextMatches::gather(&scenario, &simulator.progress)?,
            progress: simulator.progress.clone(),
            scenario,
        };
        programme.meetings = Meetings::gather(&programme, &simulator);
        programme.lookups = Lookup::gather(&programme, options, command)?;
        programme.tactics = Tactics::gather(&programme)?;
        Ok((programme, forecast))
    }

    pub fn game(&self) -> Game {
        self.scenario.rules.game()
    }

    pub fn knight(&self, knight: KnightId) -> &Knight {
        self.scenario.roster.knight(knight)
    }

    pub fn name(&self, knight: KnightId) -> &str {
        self.knight(knight).name()
    }

    pub fn headline(&self, event: Event) -> Outcome {
        self.scenario.rules.headline(event)
    }

    /// What is measured in `event`, in the order of the result table.
    pub fn outcomes(&self, event: Event) -> Vec<Outcome> {
        self.odds
            .rows
            .iter()
            .filter(|row| (row.event, row.knight) == (event, 0))
            .map(|row| row.outcome)
            .collect()
    }

    pub fn kind(&self, event: Event) -> Option<EventKind> {
        self.game().kind(event)
    }

    /// Whether a player rides this knight.
    pub fn is_played(&self, knight: KnightId) -> bool {
        self.knight(knight).player().is_some()
    }

    pub fn is_over(&self, event: Event) -> bool {
        self.progress.iter().any(|own| own.event == event && own.finished)
    }

    /// Whether a row is a fact and no estimate: the results so far have settled it, or it is solved as certain.
    pub fn is_settled(&self, row: &ResultRow) -> bool {
        let progress = self.progress.iter().find(|own| own.event == row.event);
        let is_out = progress.is_some_and(|own| match self.kind(row.event) {
            Some(EventKind::Scheduled) => own.settled.contains(&(row.outcome, row.knight)),
            _ => own.out.contains(&row.knight) && row.outcome == self.headline(row.event),
        });
        // Nothing more can injure a knight who has withdrawn.
        let is_out =
            is_out || (row.outcome == Outcome::Injured && self.standings.withdrawn.contains(&row.knight));
        let is_whole = row.estimate == 0.0 || row.estimate == 1.0;
        self.is_over(row.event)
            || (is_whole && (row.exact == Some(row.estimate) || (is_out && !row.outcome.is_mean())))
    }

    /// The rows of those who enter `event`, in the roster's order.
    pub fn rows(&self, event: Event, outcome: Outcome) -> impl Iterator<Item = &ResultRow> {
        let wanted = move |row: &&ResultRow| (row.event, row.outcome) == (event, outcome);
        let enters = move |row: &&ResultRow| event == Event::All || self.knight(row.knight).enters(event);
        self.odds.rows.iter().filter(wanted).filter(enters)
    }

    /// The same, from the highest down.
    pub fn ranking(&self, event: Event, outcome: Outcome) -> Vec<&ResultRow> {
        let mut rows: Vec<&ResultRow> = self.rows(event, outcome).collect();
        rows.sort_by(|a, b| b.estimate.total_cmp(&a.estimate));
        rows
    }

    pub fn favourites(&self, event: Event) -> Vec<&ResultRow> {
        self.ranking(event, self.headline(event))
    }
}
