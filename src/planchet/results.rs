//! The matches that have already been played, and the knights who have withdrawn.

use rustc_hash::FxHashMap;

use crate::contest::{Ending, Endings, Happening, Observer, Side};
use crate::dice::Dice;
use crate::game::KnightId;
use crate::solve::{Pairs, Solved};

/// Those of one stage, in which no pair meets twice.
#[derive(Debug, Default)]
pub struct Results {
    /// Each match is here both ways round.
    played: FxHashMap<[KnightId; 2], Played>,
    /// The first first. Each gives a walkover to whoever he meets.
    pub withdrawn: Vec<KnightId>,
}

#[derive(Debug)]
struct Played {
    ending: Ending,
    /// Where the flags matter and nobody wrote them down: the endings that fit the result.
    unscored: Option<Solved>,
}

impl Results {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.played.is_empty() && self.withdrawn.is_empty()
    }

    /// Enters a match. With `unscored`, its flags are drawn in each run from the endings with its winner.
    pub fn enter(&mut self, [a, b]: [KnightId; 2], ending: Ending, unscored: Option<&Pairs<Solved>>) {
        let Ending { winner, score: [first, second], .. } = ending;
        let reversed = Ending { winner: winner.map(Side::other), score: [second, first], ..ending };
        for (knights, ending) in [([a, b], ending), ([b, a], reversed)] {
            let unscored = unscored.map(|matches| {
                let all = matches.get(knights).endings.iter();
                let fitting: Endings = all.filter(|(other, _)| other.winner == ending.winner).collect();
                // The players may have had help that the roster knows nothing of.
                let impossible = fitting.iter().next().is_none();
                Solved::new(if impossible { [(ending, 1.0)].into_iter().collect() } else { fitting })
            });
            self.played.insert(knights, Played { ending, unscored });
        }
    }

    pub fn have_met(&self, knights: [KnightId; 2]) -> bool {
        self.played.contains_key(&knights)
    }

    pub fn lacks_score(&self, knights: [KnightId; 2]) -> bool {
        self.played.get(&knights).is_some_and(|played| played.unscored.is_some())
    }

    /// Each winner, and the knight whom he beat.
    pub fn wins(&self) -> impl Iterator<Item = [KnightId; 2]> {
        let won = self.played.iter().filter(|(_, played)| played.ending.winner == Some(Side::A));
        won.map(|(&knights, _)| knights)
    }

    /// How their match ends, if that needs no dice.
    pub fn ending(&self, knights: [KnightId; 2]) -> Option<Ending> {
        self.played.get(&knights).map(|played| played.ending).or_else(|| {
            let gone = self.withdrawn.iter().find(|knight| knights.contains(knight))?;
            let winner = if *gone == knights[Side::A] { Side::B } else { Side::A };
            Some(Ending { winner: Some(winner), ..Ending::default() })
        })
    }

    /// The same, in the course of a run.
    pub fn recall(
        &self,
        knights: [KnightId; 2],
        dice: &mut impl Dice,
        observer: &mut impl Observer,
    ) -> Option<Ending> {
        let (ending, played) = (self.ending(knights)?, self.played.get(&knights));
        observer.observe(Happening::Recalled { knights, winner: ending.winner, walkover: played.is_none() });
        Some(played.and_then(|played| played.unscored.as_ref()).map_or(ending, |fitting| fitting.draw(dice)))
    }
}
