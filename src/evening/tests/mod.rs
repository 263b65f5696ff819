//! Evenings in temporary folders.

mod bets;
mod editing;
mod melee;
mod random;

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::Result;
use crate::analysis::book::{Ledger, Market, Money};
use crate::contest::NoObserver;
use crate::game::{Event, Game};
use crate::knight::Roster;
use crate::rules::Rules;

/// With seeded brackets, Ann meets Dinas and Bors meets Cai. Against AC 0 they need 8, 10, 11 and 13.
const FOUR: &str =
    "name,thac0,ac,hp,fc,honour\nAnn,8,0,20,8,9\nBors,10,0,20,5,7\nCai,11,0,20,4,5\nDinas,13,0,20,1,3\n";

struct Table(TempDir);

impl Table {
    fn new(csv: &str, rules: &Rules, seed: u64) -> Self {
        let (folder, settings) =
            (tempfile::tempdir().unwrap(), Settings { runs: 20_000, ..Settings::new("Test", seed) });
        let roster = Roster::from_bytes("roster.csv", csv.as_bytes(), None, &mut Vec::new()).unwrap();
        Folder(folder.path()).start(&roster, rules, None, &settings).unwrap();
        Self(folder)
    }

    fn seeded(csv: &str) -> Self {
        Self::new(csv, &Rules::standard(Game::Planchet).with("draw", "seeded").unwrap(), 1)
    }

    fn folder(&self) -> Folder<'_> {
        Folder(self.0.path())
    }

    fn open(&self) -> Evening {
        self.folder().open().unwrap()
    }

    fn attempt(&self, action: Action) -> Result<Change> {
        self.folder().apply(&action, None, &mut NoObserver).map(|(_, change)| change)
    }

    #[track_caller]
    fn apply(&self, action: Action) -> Change {
        self.attempt(action).unwrap()
    }

    #[track_caller]
    fn refusal(&self, action: Action) -> String {
        let before = self.open().revision();
        let fault = self.attempt(action).unwrap_err().to_string();
        assert_eq!(self.open().revision(), before, "a refused action changed the files");
        fault
    }

    fn read(&self, file: File) -> String {
        fs::read_to_string(file.path(self.0.path())).unwrap()
    }

    fn write(&self, file: File, text: &str) {
        fs::write(file.path(self.0.path()), text).unwrap();
    }

    fn ledger(&self) -> Ledger {
        let evening = self.open();
        evening.master_view(&evening.options()).unwrap().ledger
    }

    /// What each bet has brought back, in copper pieces.
    fn returned(&self) -> Vec<Option<i64>> {
        self.ledger().entries.iter().map(|entry| entry.returned.map(|money| money.0)).collect()
    }
}

fn won(event: Event, winner: &str, loser: &str) -> MatchResult {
    MatchResult { event: Some(event), winner: winner.into(), loser: loser.into(), ..MatchResult::default() }
}

fn sword(winner: &str, loser: &str) -> Action {
    Action::Result(won(Event::Sword, winner, loser))
}

fn to_the_end(event: Option<Event>) -> Action {
    Action::Roll(Roll { event, players_too: true, to_the_end: true, ..Roll::default() })
}

/// A bet of 1 gp.
fn bet(legs: &[(Event, Market, &str)], price: Option<&str>) -> Action {
    let pick = |&(event, market, selection): &(Event, Market, &str)| Pick {
        event: Some(event),
        market: Some(market),
        selection: selection.into(),
    };
    let (legs, price) = (legs.iter().map(pick).collect(), price.map(|price| price.parse().unwrap()));
    Action::Bet(Wager { who: "Mike".into(), stake: Money(100), legs, price })
}

fn withdraw(knight: &str) -> Action {
    Action::Withdraw { knight: knight.into(), event: None }
}
