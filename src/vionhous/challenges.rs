//! A day of challenges: jousts on the first, duels on the second.

use rustc_hash::FxHashMap;

use super::record::Record;
use super::{Duel, Duellist, Joust, Lists, Rider, Ring};
use crate::Result;
use crate::contest::{Detail, Ending, Endings, Happening, Observer, Side, enter, entrants};
use crate::dice::Dice;
use crate::game::{Event, KnightId, Outcome};
use crate::knight::Knight;
use crate::rules::vionhous::{Injury, Vionhous, Whom};
use crate::solve::{Memo, Pairs, Solved, Steps};

#[derive(Debug)]
pub struct Challenges {
    pub event: Event,
    pub entrants: Vec<KnightId>,
    /// By challenger and challenged.
    pub matches: Pairs<Match>,
    /// By knight.
    forfeit_below: Vec<f64>,
    pub stake: i32,
    pub whom: Whom,
    pub injury: Injury,
    pub known: Option<KnownDay>,
}

/// What is known of a day before any run.
#[derive(Debug, Default)]
pub struct KnownDay {
    pub deeds: Vec<Deed>,
    /// Those whose turns come next, in order.
    pub next: Vec<KnightId>,
    /// Those who follow them, by lots.
    pub later: Vec<KnightId>,
    /// Whom a knight will challenge, if he may when his turn comes.
    pub declared: FxHashMap<KnightId, KnightId>,
}

/// Something that has already happened.
#[derive(Clone, Copy, Debug)]
pub enum Deed {
    Challenge { knights: [KnightId; 2], winner: Side, forfeited: bool },
    Passes(KnightId),
    Injured(KnightId),
    Withdraws(KnightId),
}

/// One challenge's match, solved.
#[derive(Debug)]
pub struct Match {
    combat: Combat,
    pub solved: Solved,
    /// The challenged knight's chance of winning.
    pub hope: f64,
    /// The challenger's chance of an injury.
    risk: f64,
}

#[derive(Debug)]
enum Combat {
    Joust(Lists),
    Duel(Ring),
}

impl Match {
    fn new(combat: Combat, endings: Endings) -> Self {
        let (hope, risk) = (endings.exact(Outcome::Win, Side::B), endings.exact(Outcome::Injured, Side::A));
        Self { combat, hope, risk, solved: Solved::new(endings) }
    }

    fn weight(&self) -> usize {
        self.solved.weight() + 16
    }

    /// Rolls it die by die.
    fn fight(&self, dice: &mut impl Dice, observer: &mut impl Observer) -> Ending {
        static JOUSTS: Memo<Lists, Joust> = Memo::new(256, |_| 1);
        static DUELS: Memo<Ring, Duel> = Memo::new(1024, |_| 1);
        match &self.combat {
            Combat::Joust(lists) => {
                let joust = || Joust::new(lists.clone(), Detail::Score).expect("it has been solved before");
                JOUSTS.get(lists, joust).play(dice, observer)
            }
            Combat::Duel(ring) => DUELS.get(ring, || Duel::new(ring.clone())).play(dice, observer),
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
                let endings = Joust::new(lists.clone(), Detail::Lead)?.chain().solve();
                Ok(Match::new(Combat::Joust(lists.clone()), endings))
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
                .get(&ring, || Match::new(Combat::Duel(ring.clone()), Duel::new(ring.clone()).endings())))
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
        Self {
            event,
            entrants,
            matches,
            forfeit_below,
            stake: rules.stake,
            whom: rules.challenge,
            injury: rules.injury,
            known: None,
        }
    }

    pub fn forfeits(&self, knights: [KnightId; 2]) -> bool {
        // An even chance must not count as below a half because of rounding.
        self.matches.get(knights).hope + 1e-12 < self.forfeit_below[usize::from(knights[Side::B])]
    }

    pub fn play(&self, record: &mut Record, dice: &mut impl Dice, observer: &mut impl Observer) {
        observer.observe(Happening::Opens(self.event));
        self.recall_all(record, observer);
        let mut turns = std::mem::take(&mut record.turns);
        self.draw(&mut turns, dice);
        // Since the last challenge, a knight with this much honour has found that he has no betters.
        let mut top = i32::MAX;
        for &challenger in &turns {
            if record.has_withdrawn(challenger) {
                continue;
            }
            let honour = record.honour[usize::from(challenger)];
            if let Some(challenged) = (honour < top).then(|| self.choose(challenger, record, dice)).flatten()
            {
                self.challenge([challenger, challenged], record, dice, observer);
                top = i32::MAX;
            } else {
                observer.observe(Happening::NobodyToChallenge(challenger));
                top = top.min(honour);
            }
        }
        record.turns = turns;
    }

    /// Enters all that has happened today already.
    #[inline]
    pub fn recall_all(&self, record: &mut Record, observer: &mut impl Observer) {
        for &deed in self.known.iter().flat_map(|known| &known.deeds) {
            self.recall(deed, record, observer);
        }
    }

    /// Those who have yet to take their turns: first those whose order is known, and then the rest.
    #[inline]
    pub fn turns(&self) -> (&[KnightId], &[KnightId]) {
        self.known.as_ref().map_or((&[], &self.entrants), |known| (&known.next, &known.later))
    }

    /// Puts those who have yet to take their turns in order.
    #[inline]
    pub fn draw(&self, turns: &mut Vec<KnightId>, dice: &mut impl Dice) {
        let (next, later) = self.turns();
        turns.clear();
        turns.extend(next);
        turns.extend(later);
        dice.shuffle(&mut turns[next.len()..]);
    }

    /// Those whom a knight may challenge now.
    #[inline]
    pub fn betters(&self, challenger: KnightId, record: &Record) -> impl Iterator<Item = KnightId> + Clone {
        let honour = |knight: KnightId| record.honour[usize::from(knight)];
        let entrants = self.entrants.iter().copied();
        entrants.filter(move |&other| honour(other) > honour(challenger) && !record.has_withdrawn(other))
    }

    /// The challenge that he has declared, if he may make it now.
    #[inline]
    pub fn declared(&self, challenger: KnightId, record: &Record) -> Option<KnightId> {
        let declared = *self.known.as_ref()?.declared.get(&challenger)?;
        self.betters(challenger, record).find(|&other| other == declared)
    }

    #[inline]
    pub fn choose(&self, challenger: KnightId, record: &Record, dice: &mut impl Dice) -> Option<KnightId> {
        let betters = self.betters(challenger, record);
        self.declared(challenger, record).or_else(|| match self.whom {
            Whom::Lots => self.stumble_on_better(challenger, record, dice).or_else(|| dice.any(betters)),
            Whom::Best => dice.best(betters, |other| self.appeal([challenger, other])),
        })
    }

    /// In a large field, draws lots among all the entrants for a while, in the hope of one of his betters. Each is as
    /// likely as any other, and it is far quicker than listing them.
    #[inline]
    fn stumble_on_better(
        &self,
        challenger: KnightId,
        record: &Record,
        dice: &mut impl Dice,
    ) -> Option<KnightId> {
        const SMALL_FIELD: usize = 32;
        let (count, own) = (self.entrants.len(), record.honour[usize::from(challenger)]);
        let mut tried = (SMALL_FIELD..count).map(|_| self.entrants[dice.lots(count)]);
        tried.find(|&other| (record.honour[usize::from(other)] > own) & !record.has_withdrawn(other))
    }

    /// The challenger's chance of winning, and then his chance of staying unhurt. They are rounded, so that chances
    /// that differ only in their last digits count as equal.
    fn appeal(&self, knights: [KnightId; 2]) -> [i64; 2] {
        let Match { hope, risk, .. } = *self.matches.get(knights);
        let dangers = if self.forfeits(knights) { [0.0; 2] } else { [hope, risk] };
        dangers.map(|danger| ((1.0 - danger) * 1e9).round() as i64)
    }

    /// Gives the match's ending, or None if it is forfeited.
    pub fn challenge<H: Observer>(
        &self,
        knights: [KnightId; 2],
        record: &mut Record,
        dice: &mut impl Dice,
        observer: &mut H,
    ) -> Option<Ending> {
        announce(knights, record, observer);
        if self.forfeits(knights) {
            observer.observe(Happening::Forfeit(knights[Side::B]));
            self.award(knights, Side::A, record, observer);
            return None;
        }
        let combat = self.matches.get(knights);
        let ending = if H::ROLLS_EVERY_DIE { combat.fight(dice, observer) } else { combat.solved.draw(dice) };
        observer.observe(Happening::Ends(ending));
        record.day_mut(self.event).matches += 1;
        record.day_mut(self.event).ties += u32::from(ending.level);
        self.award(knights, ending.winner.expect("a challenge has a winner"), record, observer);
        for side in Side::BOTH.into_iter().filter(|&side| ending.injured[side]) {
            self.injure(knights[side], record, observer);
        }
        Some(ending)
    }

    pub fn recall(&self, deed: Deed, record: &mut Record, observer: &mut impl Observer) {
        match deed {
            Deed::Challenge { knights, winner, forfeited } => {
                announce(knights, record, observer);
                observer.observe(Happening::Recalled { knights, winner: Some(winner), walkover: forfeited });
                record.day_mut(self.event).matches += u32::from(!forfeited);
                self.award(knights, winner, record, observer);
            }
            Deed::Passes(knight) => observer.observe(Happening::Passed(knight)),
            Deed::Injured(knight) => {
                observer.observe(Happening::Hurt(knight));
                self.injure(knight, record, observer);
            }
            Deed::Withdraws(knight) => record.withdraw(knight, observer),
        }
    }

    #[inline]
    fn award(&self, knights: [KnightId; 2], side: Side, record: &mut Record, observer: &mut impl Observer) {
        let (winner, loser) = (knights[side], knights[side.other()]);
        record.gain(self.event, winner, self.stake);
        record.gain(self.event, loser, -self.stake);
        observer.observe(Happening::HonourWon { winner, loser, honour: self.stake });
    }

    fn injure(&self, knight: KnightId, record: &mut Record, observer: &mut impl Observer) {
        record.day_mut(self.event).injured[usize::from(knight)] = true;
        if self.injury == Injury::Withdraw {
            record.withdraw(knight, observer);
        }
    }
}

#[inline]
fn announce(knights: [KnightId; 2], record: &Record, observer: &mut impl Observer) {
    let honour = knights.map(|knight| record.honour[usize::from(knight)]);
    observer.observe(Happening::Challenge { knights, honour });
}
