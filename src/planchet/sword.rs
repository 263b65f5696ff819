//! One match with swords: each hit raises a flag, and more flags wins.

use super::{Fighter, Need};
use crate::contest::{Beat, Detail, Ending, Happening, Observer, Side};
use crate::dice::Dice;
use crate::rules::planchet::Planchet;
use crate::solve::{Chain, Die, Next, Patterned, Patterns, Roll, Steps};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sword {
    needs: [Need; 2],
    swings: u16,
    first: Side,
    detail: Detail,
    /// A level match stays level, as in a group.
    may_draw: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    so_far: Ending,
    /// By both knights, tie-breaks aside.
    swung: u16,
    /// In a tie-break, whether the knight who swings first has just hit.
    first_hit: Option<bool>,
}

impl Sword {
    pub fn new([a, b]: [Fighter; 2], rules: &Planchet, detail: Detail) -> Self {
        let needs = [a.against(b, rules), b.against(a, rules)];
        Self { needs, swings: rules.sword.swings as u16, first: Side::A, detail, may_draw: false }
    }

    /// The same match with no tie-break.
    pub fn drawable(self) -> Self {
        Self { may_draw: true, ..self }
    }

    /// Whether any two knights could end with this `winner` and `score`, before a tie-break.
    pub fn can_end(&self, winner: Option<Side>, score: [i16; 2]) -> bool {
        Side::ahead(score) == winner && score.iter().all(|flags| (0..=self.swings as i16).contains(flags))
    }

    /// A match with the same odds, which all that differ only in numbers beyond the die have in common.
    pub fn plainest(self) -> Self {
        Self { needs: self.needs.map(|need| need.plainest(0)), ..self }
    }

    pub fn chain(&self) -> Chain {
        static PATTERNS: Patterns<Sword> = Patterns::new();
        PATTERNS.chain(self)
    }

    /// Draws lots for the first swing, which changes the telling and not the odds, and plays.
    pub fn fight(self, dice: &mut impl Dice, observer: &mut impl Observer) -> Ending {
        let first = Side::BOTH[dice.lots(2)];
        observer.observe(Happening::Beat(Beat::SwingsFirst(first)));
        Self { first, ..self }.play(dice, observer)
    }

    fn swinger(&self, state: &State) -> Side {
        if state.swung % 2 == 1 || state.first_hit.is_some() { self.first.other() } else { self.first }
    }

    /// Both always hit, or both always miss.
    fn cannot_be_parted(&self) -> bool {
        let [a, b] = self.needs;
        a.ways() == b.ways() && (a.ways() == 0 || a.ways() == a.die)
    }
}

impl Steps for Sword {
    type State = State;
    type Part = Self;

    fn start(&self) -> State {
        State::default()
    }

    fn next(&self, state: &State) -> Next<'_, Self> {
        if state.so_far.level && self.may_draw {
            Next::Over(state.so_far)
        } else if state.so_far.winner.is_some() || (state.so_far.level && self.cannot_be_parted()) {
            Next::finish(state.so_far)
        } else {
            Next::Roll(Die::Plain(self.needs[0].die))
        }
    }

    fn after(&self, state: &State, face: i32) -> State {
        let mut next = *state;
        let side = self.swinger(state);
        let hits = self.needs[side].hits(face);
        if !state.so_far.level {
            next.so_far.score[side] += i16::from(hits);
            next.so_far.score = self.detail.keep(next.so_far.score);
            next.swung += 1;
            if next.swung == 2 * self.swings {
                next.so_far = next.so_far.on_score();
            }
        } else if let Some(first_hit) = next.first_hit.take() {
            next.so_far.winner = (hits != first_hit).then_some(if hits { side } else { self.first });
        } else {
            next.first_hit = Some(hits);
        }
        next
    }

    fn tell(&self, state: &State, roll: Roll, call: &mut impl FnMut(Beat<'_>)) {
        let side = self.swinger(state);
        if side == self.first {
            let swing = Beat::Count { what: "swing", number: state.swung / 2 + 1 };
            call(if state.so_far.level { Beat::TieBreak } else { swing });
        }
        let need = self.needs[side];
        call(Beat::Swing { side, roll: roll.face, need: need.number, hits: need.hits(roll.face) });
    }
}

impl Patterned for Sword {
    /// With whether each knight can hit, and whether he can miss.
    type Pattern = (u16, Side, Detail, bool, [[bool; 2]; 2]);

    fn pattern(&self) -> Self::Pattern {
        let can = self.needs.map(|need| [need.hits(need.die), !need.hits(1)]);
        (self.swings, self.first, self.detail, self.may_draw, can)
    }

    fn which_die(&self, state: &State) -> usize {
        self.swinger(state) as usize
    }

    fn meaning(&self, state: &State, face: i32) -> i32 {
        self.needs[self.swinger(state)].hits(face).into()
    }
}
