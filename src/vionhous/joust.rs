//! One joust on Chainmail's matrix.

use rustc_hash::FxHashMap;

use super::lists::Clash;
use super::{Lists, Plan, Situation, Strategy, harm};
use crate::Result;
use crate::contest::{Beat, Detail, Ending, Side};
use crate::solve::{Chain, Choice, Die, Next, Patterned, Patterns, Roll, Steps};

#[derive(Debug)]
pub struct Joust {
    lists: Lists,
    detail: Detail,
    /// An optimal rider minds the tilt and the score. Others mind only whether they are held.
    minds_score: bool,
    /// Both riders' charges as one choice, numbered by A's and then B's.
    choices: FxHashMap<Situation, Choice>,
    clashes: FxHashMap<[bool; 2], Vec<Clash>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    so_far: Ending,
    ridden: u16,
    held: [bool; 2],
    shaken: [bool; 2],
    /// He has just fallen, and may be injured.
    fallen: Option<Side>,
}

enum Step {
    Charge,
    Saddle(Side),
    Injury(Side),
    Over,
}

impl Joust {
    pub fn new(lists: Lists, detail: Detail) -> Result<Self> {
        let holds = [[false, false], [false, true], [true, false], [true, true]];
        let clashes: FxHashMap<_, _> =
            holds.into_iter().map(|held| (held, lists.clashes(held).concat())).collect();
        let minds_score = lists.riders.iter().any(|rider| rider.plan == Plan::Optimal);
        let mixes: Vec<(Situation, [Vec<f64>; 2])> = if minds_score {
            Strategy::solve(&lists)?.0.into_iter().map(|(situation, play)| (situation, play.mixes)).collect()
        } else {
            let habits =
                |held: [bool; 2]| Side::BOTH.map(|side| lists.habit(side, held[side]).unwrap_or_default());
            holds.map(|held| (Situation { held, ..Situation::default() }, habits(held))).into()
        };
        let choice = |(situation, [a, b]): (Situation, [Vec<f64>; 2])| {
            let both = a.iter().flat_map(|a| b.iter().map(move |b| a * b));
            let clashes = &clashes[&situation.held];
            (situation, Choice::new(both, |face| clashes[face].kind()))
        };
        Ok(Self { choices: mixes.into_iter().map(choice).collect(), lists, detail, minds_score, clashes })
    }

    pub fn chain(&self) -> Chain {
        static PATTERNS: Patterns<Joust> = Patterns::new();
        // An optimal rider has a die of his own for each situation.
        if self.minds_score { Chain::of(self) } else { PATTERNS.chain(self) }
    }

    fn step(&self, state: &State) -> Step {
        if let Some(side) = state.fallen {
            Step::Injury(side)
        } else if let Some(side) = Side::BOTH.into_iter().find(|&side| state.shaken[side]) {
            Step::Saddle(side)
        } else if i32::from(state.ridden) < self.lists.rules.tilts {
            Step::Charge
        } else {
            Step::Over
        }
    }

    pub fn situation(&self, state: &State) -> Situation {
        let [a, b] = state.so_far.score.map(i32::from);
        let (ridden, lead) = if self.minds_score { (state.ridden, a - b) } else { (0, 0) };
        Situation { ridden, lead, held: state.held }
    }

    fn falls(&self, side: Side, roll: i32) -> bool {
        harm::falls(roll, self.lists.riders[side].saddle_need)
    }

    fn injures(&self, roll: i32) -> bool {
        harm::injures(roll, self.lists.fall_injury)
    }

    fn score(&self, so_far: &mut Ending, broke: [bool; 2], fell: [bool; 2]) {
        let points = self.lists.points(broke, fell);
        so_far.score = self.detail.keep(Side::BOTH.map(|side| so_far.score[side] + points[side]));
    }

    fn tell_charge(&self, state: &State, face: usize, call: &mut impl FnMut(Beat<'_>)) {
        call(Beat::Count { what: "tilt", number: state.ridden + 1 });
        let [for_a, for_b] = state.held.map(|held| self.lists.charges(held));
        let charges = [for_a[face / for_b.len()], for_b[face % for_b.len()]];
        let matrix = &self.lists.rules.matrix;
        for side in Side::BOTH {
            let (aim, defence) = (&matrix.aims[charges[side].aim], &matrix.defences[charges[side].defence]);
            call(Beat::Charge { side, aim, defence, held: state.held[side] });
        }
        for side in Side::BOTH {
            let (letters, blow) = (self.lists.letters(charges, side), self.lists.blow(charges, side));
            call(Beat::Lands {
                side,
                letters,
                breaks: blow.breaks,
                unseats: blow.unseats,
                unhelms: blow.unhelms,
            });
        }
    }
}

impl Steps for Joust {
    type State = State;
    type Part = Self;

    fn start(&self) -> State {
        State::default()
    }

    fn next(&self, state: &State) -> Next<'_, Self> {
        match self.step(state) {
            Step::Charge => Next::Roll(Die::Choice(&self.choices[&self.situation(state)])),
            Step::Saddle(_) => Next::Roll(Die::Pair),
            Step::Injury(_) => Next::Roll(Die::Plain(6)),
            Step::Over => Next::finish(self.lists.ties.settle(state.so_far)),
        }
    }

    fn after(&self, state: &State, face: i32) -> State {
        let mut next = *state;
        match self.step(state) {
            Step::Charge => {
                let clash = self.clashes[&state.held][face as usize];
                self.score(&mut next.so_far, clash.broke, [false; 2]);
                next.ridden += 1;
                next.shaken = clash.shaken;
                // Being held means nothing once there is no tilt to come.
                next.held = clash.held.map(|held| held && i32::from(next.ridden) < self.lists.rules.tilts);
            }
            Step::Saddle(side) => {
                next.shaken[side] = false;
                if self.falls(side, face) {
                    self.score(&mut next.so_far, [false; 2], Side::BOTH.map(|own| own == side));
                    next.so_far.unhorsed[side] = self.detail == Detail::Score;
                    next.fallen = Some(side);
                }
            }
            Step::Injury(side) => {
                next.so_far.injured[side] |= self.injures(face);
                next.fallen = None;
            }
            Step::Over => {}
        }
        next
    }

    fn tell(&self, state: &State, Roll { face, pips }: Roll, call: &mut impl FnMut(Beat<'_>)) {
        match self.step(state) {
            Step::Charge => self.tell_charge(state, face as usize, call),
            Step::Saddle(side) => {
                let need = self.lists.riders[side].saddle_need;
                call(Beat::Saddle { side, dice: pips, need, falls: self.falls(side, face) });
            }
            Step::Injury(side) => {
                let up_to = self.lists.fall_injury;
                call(Beat::Injury { side, roll: face as u32, up_to, injured: self.injures(face) });
            }
            Step::Over => {}
        }
    }
}

impl Patterned for Joust {
    type Pattern = (Lists, Detail);

    /// Riders who can both fall and stay up are alike, whatever they need.
    fn pattern(&self) -> Self::Pattern {
        let mut lists = self.lists.clone();
        for need in lists.riders.iter_mut().map(|rider| &mut rider.saddle_need) {
            *need = if harm::falls(2, *need) && !harm::falls(12, *need) { 7 } else { *need };
        }
        (lists, self.detail)
    }

    fn which_die(&self, state: &State) -> usize {
        match self.step(state) {
            Step::Charge => 2 * usize::from(state.held[0]) + usize::from(state.held[1]),
            Step::Saddle(side) => 4 + side as usize,
            Step::Injury(_) | Step::Over => 6,
        }
    }

    fn meaning(&self, state: &State, face: i32) -> i32 {
        match self.step(state) {
            Step::Charge => self.clashes[&state.held][face as usize].kind() as i32,
            Step::Saddle(side) => self.falls(side, face).into(),
            Step::Injury(_) | Step::Over => self.injures(face).into(),
        }
    }
}
