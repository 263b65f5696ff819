//! An evening's folder, for a Rust caller.

use std::path::Path;

use super::Simulation;
use crate::Result;
use crate::contest::NoObserver;
use crate::evening::{self, Action, Folder, MatchResult, Pick, Roll, Settings, Wager};
use crate::game::Event;
use crate::knight::Roster;
use crate::output::evening::{confirmation, undone};
use crate::rules::Rules;

/// An evening's folder, the same that `tiltyard start` makes.
///
/// Each action reads the files afresh, is checked, is saved whole, and gives a sentence that says what it did. A
/// knight is given by any part of his name that is his alone.
///
/// ```
/// use tiltyard::{Evening, Event, Game, Outcome, Roster, Rules};
///
/// let folder = tempfile::tempdir().unwrap();
/// let mut evening = Evening::start(&folder, &Roster::sample(Game::Planchet), &Rules::standard(Game::Planchet), 3)?;
/// let (event, [winner, loser]) = evening.next_matches().remove(0);
/// evening.result(event, &winner, &loser, Some([7, 3]))?;
///
/// let results = evening.simulation().event(Event::Sword).runs(1000).play()?;
/// let his_win = results.rows().find(|row| (row.knight, row.outcome) == (&*loser, Outcome::Win)).unwrap();
/// assert_eq!(his_win.estimate, 0.0);
/// evening.undo()?;
/// # Ok::<(), tiltyard::Error>(())
/// ```
#[derive(Clone)]
pub struct Evening(evening::Evening);

impl Evening {
    /// Makes the folder if need be, writes the files and draws the lots. It replaces no file.
    pub fn start(folder: impl AsRef<Path>, roster: &Roster, rules: &Rules, seed: u64) -> Result<Self> {
        Folder(folder.as_ref()).start(roster, rules, None, &Settings::new("", seed)).map(Self)
    }

    /// Reads and checks the folder's files.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        Folder(folder.as_ref()).open().map(Self)
    }

    /// The matches that are left in this round, each with its event and the names of its knights.
    pub fn next_matches(&self) -> Vec<(Event, [String; 2])> {
        let name = |knight| self.0.roster().name(knight).to_owned();
        self.0.next_in(None).iter().map(|coming| (coming.event, coming.knights.map(name))).collect()
    }

    /// The tournament from where it stands, to be played many times or priced.
    pub fn simulation(&self) -> Simulation {
        Simulation::of(self.0.scenario().clone())
    }

    /// Enters a match, with the winner's score first. A level score is a draw, where a match may be drawn.
    pub fn result(
        &mut self,
        event: Event,
        winner: &str,
        loser: &str,
        score: Option<[i16; 2]>,
    ) -> Result<String> {
        let (event, winner, loser) = (Some(event), winner.to_owned(), loser.to_owned());
        self.apply(&Action::Result(MatchResult { event, winner, loser, score, ..MatchResult::default() }))
    }

    /// Rolls the rest of the round, but for the players' knights.
    pub fn roll(&mut self) -> Result<String> {
        self.apply(&Action::Roll(Roll::default()))
    }

    /// Takes a bet such as `10 gp` on a knight to win an event, at the board's price.
    pub fn bet(&mut self, who: &str, stake: &str, event: Event, knight: &str) -> Result<String> {
        let legs = vec![Pick { event: Some(event), market: None, selection: knight.to_owned() }];
        self.apply(&Action::Bet(Wager { who: who.to_owned(), stake: stake.parse()?, legs, price: None }))
    }

    /// Takes back the latest action, whoever did it.
    pub fn undo(&mut self) -> Result<String> {
        let (now, done) = Folder(self.0.folder()).undo(None)?;
        self.0 = now;
        Ok(undone(&done))
    }

    fn apply(&mut self, action: &Action) -> Result<String> {
        let (now, change) = Folder(self.0.folder()).apply(action, None, &mut NoObserver)?;
        self.0 = now;
        Ok(confirmation(&change))
    }
}

impl std::fmt::Debug for Evening {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Evening").field(&self.0.folder()).finish()
    }
}
