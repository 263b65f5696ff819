//! The library's public face.

mod evening;

use std::sync::Arc;

pub use evening::Evening;

use crate::analysis::book::{Book, Bookmaker, Margin};
use crate::game::{Event, Outcome};
use crate::knight::{Knight, Roster};
use crate::rules::Rules;
use crate::sim::table::{Effort, Table, axis_values};
use crate::sim::{Monitor, Options, Scenario, Sweep};
use crate::value::Value;
use crate::words::Worded;
use crate::{Error, Result};

/// A match or a tournament, to be played many times.
///
/// It runs on rayon's current thread pool, and the result is the same on any number of threads.
///
/// ```
/// use tiltyard::{Event, Game, Outcome, Roster, Rules, Simulation};
///
/// let (roster, rules) = (Roster::sample(Game::Planchet), Rules::standard(Game::Planchet));
/// let results = Simulation::tournament(roster, rules).event(Event::Joust).runs(50_000).play()?;
///
/// let wins = results.rows().filter(|row| row.outcome == Outcome::Win);
/// let favourite = wins.max_by(|a, b| a.estimate.total_cmp(&b.estimate)).unwrap();
/// assert_eq!(favourite.knight, "Sir Darwin");
/// # Ok::<(), tiltyard::Error>(())
/// ```
///
/// # Precision
/// The dice are unbiased, so an estimate differs from the truth only by chance: by at most about
/// 1/√runs, 19 times in 20. Exact values are right to about 1e-14, and to 1e-9 where both knights joust
/// optimally. A seed gives the same rows on any machine, within one version of Tiltyard.
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulation {
    scenario: Scenario,
    axes: Vec<String>,
    options: Options,
    progress: Option<Progress>,
}

impl Simulation {
    /// One match, between knights of different names. In Vionhous, `a` is the challenger.
    ///
    /// ```
    /// use tiltyard::{Event, Game, Knight, Outcome, Rules, Simulation};
    ///
    /// let (a, b) = (Knight::parse("thac0=11,ac=0", "Odo")?, Knight::parse("thac0=13,ac=0", "Piers")?);
    /// let results = Simulation::one_match(Event::Sword, a, b, Rules::standard(Game::Planchet))?.play()?;
    ///
    /// let win = results.rows().find(|row| (row.knight, row.outcome) == ("Odo", Outcome::Win)).unwrap();
    /// assert!((win.exact.unwrap() - 0.687816).abs() < 1e-6);
    /// assert!((win.estimate - 0.687816).abs() < 0.002);
    /// # Ok::<(), tiltyard::Error>(())
    /// ```
    pub fn one_match(event: Event, a: Knight, b: Knight, rules: Rules) -> Result<Self> {
        Scenario::one_match(event, [a, b], rules).map(Self::of)
    }

    /// All the events of a tournament, which needs at least two knights.
    pub fn tournament(roster: Roster, rules: Rules) -> Self {
        Self::of(Scenario::tournament(roster, rules, None))
    }

    fn of(scenario: Scenario) -> Self {
        Self { scenario, axes: Vec::new(), options: Options::default(), progress: None }
    }

    /// Plays this event alone. [`Event::All`] plays a whole tournament and keeps only its own rows.
    pub fn event(mut self, event: Event) -> Self {
        self.scenario.event = Some(event);
        self
    }

    /// Adds an axis to sweep, written `AXIS=VALUES`. The axis is `a.FIELD` or `b.FIELD` in a match, `NAME.FIELD`
    /// or `rules.KEY`, and its values are `1..20` (both ends included), `0..1:0.25` or a list.
    ///
    /// ```
    /// use tiltyard::{Event, Game, Knight, Outcome, Rules, Simulation, Value};
    ///
    /// let (a, b) = (Knight::parse("fc=4", "A")?, Knight::parse("fc=4", "B")?);
    /// let joust = Simulation::one_match(Event::Joust, a, b, Rules::standard(Game::Vionhous))?;
    /// let results = joust.vary("a.fc=1..8").runs(10_000).play()?;
    ///
    /// let wins: Vec<_> = results.rows().filter(|row| row.knight == "A" && row.outcome == Outcome::Win).collect();
    /// assert_eq!(wins[7].axes, [Value::Whole(8)]);
    /// assert!(wins[7].exact > wins[0].exact);
    /// # Ok::<(), tiltyard::Error>(())
    /// ```
    pub fn vary(mut self, axis: impl Into<String>) -> Self {
        self.axes.push(axis.into());
        self
    }

    /// How many to play in each cell. The default is a million.
    pub fn runs(mut self, runs: u64) -> Self {
        self.options.effort = Effort::Runs(runs);
        self
    }

    /// Instead of a number of runs: play until every probability's interval is at most this wide on each side,
    /// which may be from 0.000001 to 0.5. Of this and [`runs`](Self::runs), the later counts.
    pub fn precision(mut self, width: f64) -> Self {
        self.options.effort = Effort::Precision(width);
        self
    }

    /// The seed of the dice. The default is fixed.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Reports to `progress`, through which another thread may also cancel the work.
    pub fn progress(mut self, progress: &Progress) -> Self {
        self.progress = Some(progress.clone());
        self
    }

    /// Plays it, and keeps every row in memory.
    ///
    /// # Errors
    /// [`Error::Input`] for a bad axis, event, number of runs or precision, or for a knight who lacks a field that
    /// is needed. [`Error::Interrupted`] if it is cancelled.
    pub fn play(&self) -> Result<Results> {
        let (scenario, options) = self.prepare()?;
        Sweep::new(scenario, &self.axes)?.table(&options, "").map(Results)
    }

    /// A bookmaker's prices in the usual markets, as `tiltyard odds` gives them. His `margin` is from 0 to 1: with
    /// 0.1, the chances that a market's prices imply add up to 110% before rounding. A market that cannot bear the
    /// margin is left out.
    ///
    /// ```
    /// use tiltyard::{Event, Game, Knight, Rules, Simulation};
    ///
    /// let (a, b) = (Knight::parse("thac0=11,ac=0", "Odo")?, Knight::parse("thac0=11,ac=0", "Piers")?);
    /// let offers = Simulation::one_match(Event::Sword, a, b, Rules::standard(Game::Planchet))?.odds(0.0)?;
    ///
    /// let odo = offers.iter().find(|offer| offer.market == "win" && offer.selection == "Odo").unwrap();
    /// assert_eq!(odo.decimal, 2.0);
    /// # Ok::<(), tiltyard::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`play`](Self::play), and [`Error::Input`] for a sweep, or for a margin that no market can bear.
    pub fn odds(&self, margin: f64) -> Result<Vec<Offer>> {
        if !self.axes.is_empty() {
            return Err(Error::input("a sweep has no prices; leave out the axes"));
        } else if !(0.0..=1.0).contains(&margin) {
            return Err(Error::input(format!("the margin is {margin}; use 0 to 1")));
        }
        let ((scenario, options), usual) = (self.prepare()?, Bookmaker::default());
        let bookmaker = Bookmaker { margin: Margin { overround: margin, ..usual.margin }, ..usual };
        let book = options.monitor.solving(|| Book::open(&scenario))?;
        let board = bookmaker.chalk_up(&book.card, &[], &book.forecast(&[], &options)?, None)?;
        let offers = board.listings.iter().flat_map(|listing| {
            listing.offered().map(|offer| Offer {
                event: listing.event,
                market: listing.market.word(),
                selection: board.card.name(offer.selection),
                probability: offer.probability,
                fractional: offer.chalked.to_string(),
                decimal: offer.chalked.decimal(),
            })
        });
        Ok(offers.collect())
    }

    fn prepare(&self) -> Result<(Scenario, Options)> {
        self.options.effort.check().map_err(Error::Input)?;
        let Scenario { rules, roster, event, .. } = &self.scenario;
        let roster = rules.admit_to(*event, roster.clone(), &mut Vec::new())?;
        let Progress(monitor) = self.progress.clone().unwrap_or_default();
        monitor.check()?;
        Ok((Scenario { roster, ..self.scenario.clone() }, Options { monitor, ..self.options.clone() }))
    }
}

/// How far a [`Simulation`] has got, and the way to cancel it. Its clones are all one.
///
/// ```
/// use tiltyard::{Error, Game, Progress, Roster, Rules, Simulation};
///
/// let (roster, rules) = (Roster::sample(Game::Planchet), Rules::standard(Game::Planchet));
/// let progress = Progress::default();
/// let endless = Simulation::tournament(roster, rules).runs(1_000_000_000_000).progress(&progress);
///
/// let work = std::thread::spawn(move || endless.play());
/// println!("{:.0}% done", 100.0 * progress.fraction());
/// progress.cancel();
/// assert_eq!(work.join().unwrap(), Err(Error::Interrupted));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Monitor>);

impl Progress {
    /// The share that has been played of all the runs begun with it, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        let (played, expected) = self.0.progress();
        played as f64 / expected.max(1) as f64
    }

    /// Ends the work in hand, and any that is begun with it later, with [`Error::Interrupted`].
    pub fn cancel(&self) {
        self.0.stop();
    }
}

/// One price on a bookmaker's board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Offer {
    /// The event, or [`Event::All`] for the tournament as a whole.
    pub event: Event,
    /// What the bet is on, such as `win`, `each_way` or `final`.
    pub market: &'static str,
    /// Who or what is backed: a knight, a pair of finalists or a score.
    pub selection: String,
    /// The true chance. Each way, it is that of the win.
    pub probability: f64,
    /// The price as it is chalked up, such as `9/2`.
    pub fractional: String,
    /// What a winning stake of 1 returns at that price, the stake included.
    pub decimal: f64,
}

/// The result table of a [`Simulation`].
#[derive(Clone, Debug, PartialEq)]
pub struct Results(Table);

impl Results {
    /// The rows, by cell (the last axis turning fastest), then event, then knight, then outcome.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let Table { run, rows } = &self.0;
        rows.iter().map(|row| Row {
            axes: axis_values(&run.axes, row.cell),
            event: row.event,
            knight: run.name(row.knight),
            outcome: row.outcome,
            estimate: row.estimate,
            low: row.low,
            high: row.high,
            exact: row.exact,
            runs: row.runs,
        })
    }
}

/// One outcome for one knight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The value of each axis, in the order that they were added.
    pub axes: Vec<Value>,
    /// The event, or [`Event::All`] for the tournament as a whole.
    pub event: Event,
    /// His name.
    pub knight: &'a str,
    /// What is measured.
    pub outcome: Outcome,
    /// A probability from 0 to 1, or a mean; always from the simulation.
    pub estimate: f64,
    /// The low end of the 95% interval: Wilson's for a probability, the normal one for a mean.
    pub low: f64,
    /// The high end of the 95% interval.
    pub high: f64,
    /// The solved value, where there is one.
    pub exact: Option<f64>,
    /// How many were played.
    pub runs: u64,
}
