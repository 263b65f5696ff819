//! A day of challenges: jousts on the first, duels on the second.

use super::tournament::Record;
use super::{Duel, Duellist, Joust, Lists, Rider, Ring};
use crate::Result;
use crate::contest::{Detail, Ending, Endings, Happening, Herald, Side, enter, entrants};
use crate::dice::Dice;
use crate::game::{Event, KnightId, Outcome};
use crate::knight::Knight;
use crate::rules::vionhous::{Injury, Vionhous};
use crate::solve::{Chain, Memo, Pairs, Solved, Steps};

#[derive(Debug)]
pub struct Challenges {
    pub event: Event,
    pub entrants: Vec<KnightId>,
    /// By challenger and challenged.
    pub matches: Pairs<Match>,
    /// By knight.
    forfeit_below: Vec<f64>,
    pub stake: i32,
    pub injury: Injury,
}

/// One challenge's match, solved.
#[derive(Debug)]
pub struct Match {
    contest: Contest,
    pub solved: Solved,
    /// The challenged knight's chance of winning.
    pub hope: f64,
}

#[derive(Debug)]
enum Contest {
    Joust(Lists),
    Duel(Ring),
}

impl Match {
    fn new(contest: Contest, endings: Endings) -> Self {
        Self { contest, hope: endings.exact(Outcome::Win, Side::B), solved: Solved::new(endings) }
    }

    fn weight(&self) -> usize {
        self.solved.weight() + 16
    }

    /// Rolls it die by die.
    fn fight(&self, dice: &mut impl Dice, herald: &mut impl Herald) -> Ending {
        static JOUSTS: Memo<Lists, Joust> = Memo::new(256, |_| 1);
        static DUELS: Memo<Ring, Duel> = Memo::new(1024, |_| 1);
        match &self.contest {
            Contest::Joust(lists) => {
                let joust = || Joust::new(lists.clone(), Detail::Score).expect("it has been solved before");
                JOUSTS.get(lists, joust).play(dice, herald)
            }
            Contest::Duel(ring) => DUELS.get(ring, || Duel::new(ring.clone())).play(dice, herald),
        }
    }
}

impl Challenges {
    pub fn jousts(knights: &[Knight], rules: &Vionhous) -> Result<Self> {
        static SOLVED: Memo<Lists, Match> = Memo::new(1 << 19, Match::weight);
        let riders = enter(knights, |knight| knight.enters(Event::Joust).then(|| Rider::new(knight, rules)))?;
        let matches = Pairs::new(&riders, |[a, b]| {
            let lists = Lists::new([*a, *b], rules);
            SOLVED.try_get(&lists, || {
                let endings = Chain::of(&Joust::new(lists.clone(), Detail::Lead)?).solve();
                Ok(Match::new(Contest::Joust(lists.clone()), endings))
            })
        })?;
        Ok(Self::new(Event::Joust, entrants(&riders), matches, knights, rules))
    }

    pub fn duels(knights: &[Knight], rules: &Vionhous) -> Result<Self> {
        static SOLVED: Memo<Ring, Match> = Memo::new(1 << 19, Match::weight);
        let duellists =
            enter(knights, |knight| knight.enters(Event::Duel).then(|| Duellist::new(knight, rules)))?;
        let matches = Pairs::new(&duellists, |[a, b]| {
            // What the challenged knight would have named does not matter.
            let ring = Ring::new([*a, Duellist { armour: None, terms: None, ..*b }], rules);
            Ok(SOLVED
                .get(&ring, || Match::new(Contest::Duel(ring.clone()), Duel::new(ring.clone()).endings())))
        })?;
        Ok(Self::new(Event::Duel, entrants(&duellists), matches, knights, rules))
    }

    fn new(
        event: Event,
        entrants: Vec<KnightId>,
        matches: Pairs<Match>,
        knights: &[Knight],
        rules: &Vionhous,
    ) -> Self {
        let caution = |knight: &Knight| knight.fields(event).forfeit_below.unwrap_or(rules.forfeit_below);
        let forfeit_below = knights.iter().map(caution).collect();
        Self { event, entrants, matches, forfeit_below, stake: rules.stake, injury: rules.injury }
    }

    pub fn forfeits(&self, knights: [KnightId; 2]) -> bool {
        // An even chance that rounding has shaved is not below a half.
        self.matches.get(knights).hope + 1e-12 < self.forfeit_below[usize::from(knights[Side::B])]
    }

    pub fn play(&self, record: &mut Record, dice: &mut impl Dice, herald: &mut impl Herald) {
        herald.hear(Happening::Opens(self.event));
        let mut turns = std::mem::take(&mut record.turns);
        turns.clone_from(&self.entrants);
        dice.shuffle(&mut turns);
        for &challenger in &turns {
            if record.has_withdrawn(challenger) {
                continue;
            }
            let honour = |knight: KnightId| record.honour[usize::from(knight)];
            let betters = self.entrants.iter().filter(|&&other| honour(other) > honour(challenger));
            match dice.any(betters.copied().filter(|&other| !record.has_withdrawn(other))) {
                Some(challenged) => self.challenge([challenger, challenged], record, dice, herald),
                None => herald.hear(Happening::NobodyToChallenge(challenger)),
            }
        }
        record.turns = turns;
    }

    fn challenge<H: Herald>(
        &self,
        knights: [KnightId; 2],
        record: &mut Record,
        dice: &mut impl Dice,
        herald: &mut H,
    ) {
        herald.hear(Happening::Challenge {
            knights,
            honour: knights.map(|knight| record.honour[usize::from(knight)]),
        });
        let ending = if self.forfeits(knights) {
            herald.hear(Happening::Forfeit(knights[Side::B]));
            Ending { winner: Some(Side::A), ..Ending::default() }
        } else {
            let contest = self.matches.get(knights);
            let ending = if H::LISTENS { contest.fight(dice, herald) } else { contest.solved.draw(dice) };
            herald.hear(Happening::Ends(ending));
            record.day_mut(self.event).matches += 1;
            record.day_mut(self.event).ties += u32::from(ending.level);
            ending
        };
        let side = ending.winner.expect("a challenge has a winner");
        let (winner, loser) = (knights[side], knights[side.other()]);
        record.gain(self.event, winner, self.stake);
        record.gain(self.event, loser, -self.stake);
        herald.hear(Happening::HonourWon { winner, loser, honour: self.stake });
        for side in Side::BOTH.into_iter().filter(|&side| ending.injured[side]) {
            record.day_mut(self.event).injured[usize::from(knights[side])] = true;
            if self.injury == Injury::Withdraw {
                record.withdrawn[usize::from(knights[side])] = true;
                herald.hear(Happening::Withdraws(knights[side]));
            }
        }
    }
}
