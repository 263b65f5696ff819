//! A match stated as steps: a state, and the chances of what comes next.

use std::hash::Hash;

use crate::contest::{Beat, Ending, Happening, Observer, Side};
use crate::dice::{Dice, Loaded, two_dice_ways};

/// The rules of one match. Rolling dice through them plays it, listening to them tells it, and a
/// [`Chain`](super::Chain) of them solves it.
///
/// Steps may go round in a loop, as a tie-break does, if every way round passes the state where the loop
/// was first entered.
pub trait Steps {
    type State: Copy + Eq + Hash;
    /// What this match is made of, as a duel is made of bouts. `Self` if there is none.
    type Part: Steps;

    fn start(&self) -> Self::State;

    fn next(&self, state: &Self::State) -> Next<'_, Self::Part>;

    /// The state after the die of [`Next::Roll`] shows `face`.
    fn after(&self, state: &Self::State, face: i32) -> Self::State;

    /// The state after the part of [`Next::Play`] has ended.
    fn after_part(&self, _state: &Self::State, _ending: Ending) -> Self::State {
        unreachable!("these steps have no parts")
    }

    /// Calls out what `roll` does in `state`. Before a part there is no roll.
    fn tell(&self, state: &Self::State, roll: Roll, call: &mut impl FnMut(Beat<'_>));

    /// Plays the match die by die.
    fn play(&self, dice: &mut impl Dice, observer: &mut impl Observer) -> Ending {
        let mut state = self.start();
        loop {
            let mut call = |beat: Beat<'_>| observer.observe(Happening::Beat(beat));
            state = match self.next(&state) {
                Next::Over(ending) => return ending,
                Next::Lots(level) => {
                    let side = Side::BOTH[dice.lots(2)];
                    call(Beat::Lots(side));
                    return level.by_lots(side);
                }
                Next::Roll(die) => {
                    let roll = die.roll(dice);
                    self.tell(&state, roll, &mut call);
                    self.after(&state, roll.face)
                }
                Next::Play(part) => {
                    self.tell(&state, Roll::default(), &mut call);
                    let ending = part.play(dice, observer);
                    observer.observe(Happening::Beat(Beat::Bout(ending.winner)));
                    self.after_part(&state, ending)
                }
            }
        }
    }
}

pub enum Next<'a, Part> {
    Roll(Die<'a>),
    Play(&'a Part),
    /// It has ended level, and lots pick the winner.
    Lots(Ending),
    Over(Ending),
}

impl<Part> Next<'_, Part> {
    /// The end of a match that must have a winner.
    pub fn finish(ending: Ending) -> Self {
        if ending.winner.is_some() { Self::Over(ending) } else { Self::Lots(ending) }
    }
}

#[derive(Clone, Copy)]
pub enum Die<'a> {
    /// Faces 1 to this many.
    Plain(i32),
    /// 2d6: faces 2 to 12.
    Pair,
    /// Faces from 0.
    Choice(&'a Choice),
}

/// A die as it fell.
#[derive(Clone, Copy, Default)]
pub struct Roll {
    pub face: i32,
    /// Each die of a pair.
    pub pips: [u32; 2],
}

impl Die<'_> {
    pub fn roll(self, dice: &mut impl Dice) -> Roll {
        let face = match self {
            Self::Plain(sides) => dice.roll(sides as u32) as i32,
            Self::Choice(choice) => dice.pick(&choice.die) as i32,
            Self::Pair => {
                let pips = [dice.roll(6), dice.roll(6)];
                return Roll { face: (pips[0] + pips[1]) as i32, pips };
            }
        };
        Roll { face, ..Roll::default() }
    }

    /// Counts the `ways` of each run of faces with one `effect`, and shows the first face of each to `visit`.
    pub(super) fn sort_faces<T: Copy + Eq>(
        self,
        ways: &mut Vec<u64>,
        effect: impl Fn(i32) -> T,
        mut visit: impl FnMut(i32, T),
    ) {
        ways.clear();
        let mut last = None;
        self.each_face(|face, own| {
            let effect = effect(face);
            if last.replace(effect) != Some(effect) {
                visit(face, effect);
                ways.push(0);
            }
            *ways.last_mut().expect("just pushed") += own;
        });
    }

    /// Visits each face with the ways that it can come up.
    pub fn each_face(self, mut visit: impl FnMut(i32, u64)) {
        match self {
            Self::Plain(sides) => (1..=sides).for_each(|face| visit(face, 1)),
            Self::Pair => (2..=12).for_each(|face| visit(face, two_dice_ways(face).into())),
            Self::Choice(choice) => choice.distinct.iter().for_each(|&(face, ways)| visit(face, ways)),
        }
    }
}

/// A choice made at random among many options, few of which differ in what they lead to.
#[derive(Clone, Debug)]
pub struct Choice {
    die: Loaded,
    /// One option for each effect, with the ways of all that share it.
    distinct: Vec<(i32, u64)>,
}

impl Choice {
    /// Options with the same `effect`, a small number, must lead to the same state.
    pub fn new(chances: impl Iterator<Item = f64> + Clone, effect: impl Fn(usize) -> usize) -> Self {
        let die = Loaded::new(chances);
        let mut by_effect: Vec<Option<(i32, u64)>> = Vec::new();
        for (face, ways) in die.faces() {
            let effect = effect(face);
            by_effect.resize(by_effect.len().max(effect + 1), None);
            by_effect[effect].get_or_insert((face as i32, 0)).1 += ways;
        }
        Self { die, distinct: by_effect.into_iter().flatten().collect() }
    }
}
