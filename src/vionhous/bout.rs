//! One bout of a duel, blow by blow.

use super::harm;
use crate::contest::{Beat, Ending, Side};
use crate::solve::{Die, Next, Roll, Steps};

/// All that a bout hangs on, once the arms are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bout {
    /// The 2d6 that each needs to hit.
    pub needs: [i32; 2],
    /// Each one's blows in a round.
    pub blows: [u16; 2],
    /// The hit that puts each out.
    pub takes: [u16; 2],
    /// Who leads the first round and who the later ones, unless blows land together.
    pub leaders: Option<[Side; 2]>,
    /// A knight gives up one hit from a knockout.
    pub gives_up: bool,
    /// The d6 that injures a knight who is put out, unless the bout is to first blood.
    pub knockout_injury: Option<i32>,
}

/// How a knight stands when a round ends. The one who stands worse loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Footing {
    Out,
    GivesUp,
    Up,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    taken: [u16; 2],
    /// The blows already struck in this round.
    struck: u16,
    later_round: bool,
    ending: Option<Ending>,
    /// Knocked out, and still to roll for an injury.
    dazed: [bool; 2],
}

impl Bout {
    /// Who strikes the blow that follows `struck` others.
    pub fn striker(&self, later_round: bool, struck: u16) -> Side {
        let [a, b] = self.blows;
        match self.leaders.map(|leaders| leaders[usize::from(later_round)]) {
            None if struck < a => Side::A,
            None => Side::B,
            Some(_) if struck >= 2 * a.min(b) => Side::ahead(self.blows).unwrap_or(Side::A),
            Some(leader) if struck.is_multiple_of(2) => leader,
            Some(leader) => leader.other(),
        }
    }

    pub fn footing(&self, side: Side, taken: u16) -> Footing {
        match self.takes[side] - taken {
            0 => Footing::Out,
            1 if self.gives_up && taken > 0 => Footing::GivesUp,
            _ => Footing::Up,
        }
    }

    /// The ending, before any injury, unless both fight on.
    pub fn verdict(footings: [Footing; 2]) -> Option<Ending> {
        let winner = Side::ahead(footings);
        (footings != [Footing::Up; 2]).then_some(Ending {
            winner,
            level: winner.is_none(),
            ..Ending::default()
        })
    }

    /// A bout in which neither can hit is drawn before it starts.
    pub fn stalemate(&self) -> Option<Ending> {
        self.needs.iter().all(|&need| need > 12).then(|| Ending::default().on_score())
    }

    fn to_roll_for_injury(state: &State) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| state.dazed[side])
    }

    fn injures(&self, roll: i32) -> bool {
        self.knockout_injury.is_some_and(|up_to| harm::injures(roll, up_to))
    }

    /// The state after a blow, and how both stand if it ends the round or the bout.
    fn strike(&self, state: &State, roll: i32) -> (State, [Footing; 2]) {
        let side = self.striker(state.later_round, state.struck);
        let (mut next, foe) = (*state, side.other());
        next.taken[foe] = (next.taken[foe] + u16::from(roll >= self.needs[side])).min(self.takes[foe]);
        next.struck += 1;
        let falls_at_once = self.leaders.is_some() && next.taken[foe] == self.takes[foe];
        if next.struck < self.blows[0] + self.blows[1] && !falls_at_once {
            return (next, [Footing::Up; 2]);
        }
        let footings = Side::BOTH.map(|side| self.footing(side, next.taken[side]));
        let ending = Self::verdict(footings);
        let dazed = footings.map(|footing| footing == Footing::Out && self.knockout_injury.is_some());
        let taken = if ending.is_some() { [0; 2] } else { next.taken };
        (State { taken, struck: 0, later_round: true, ending, dazed }, footings)
    }
}

impl Steps for Bout {
    type State = State;
    type Part = Self;

    fn start(&self) -> State {
        // The first round is set apart only where it differs, which halves the states.
        let later_round = self.leaders.is_none_or(|[first, later]| first == later);
        State { ending: self.stalemate(), later_round, ..State::default() }
    }

    fn next(&self, state: &State) -> Next<'_, Self> {
        match (state.ending, Self::to_roll_for_injury(state)) {
            (None, _) => Next::Roll(Die::Pair),
            (Some(_), Some(_)) => Next::Roll(Die::Plain(6)),
            (Some(ending), None) => Next::Over(ending),
        }
    }

    fn after(&self, state: &State, face: i32) -> State {
        let mut next = *state;
        let (Some(ending), Some(side)) = (&mut next.ending, Self::to_roll_for_injury(state)) else {
            return self.strike(state, face).0;
        };
        ending.injured[side] = self.injures(face);
        next.dazed[side] = false;
        next
    }

    fn tell(&self, state: &State, Roll { face, pips }: Roll, call: &mut impl FnMut(Beat<'_>)) {
        if let (Some(side), Some(up_to)) = (Self::to_roll_for_injury(state), self.knockout_injury) {
            return call(Beat::Injury { side, roll: face as u32, up_to, injured: self.injures(face) });
        }
        if state.struck == 0 {
            call(Beat::Round);
        }
        let side = self.striker(state.later_round, state.struck);
        call(Beat::Blow { side, dice: pips, need: self.needs[side], hits: face >= self.needs[side] });
        let (next, footings) = self.strike(state, face);
        for side in Side::BOTH {
            if next.dazed[side] {
                call(Beat::KnockedOut(side));
            } else if footings[side] == Footing::GivesUp && !footings.contains(&Footing::Out) {
                call(Beat::GivesUp(side));
            }
        }
    }
}
