//! One joust: flags for strikes, and the victory for an unhorsing.

use super::{Fighter, Need};
use crate::contest::{Beat, Detail, Ending, Lance, Side};
use crate::rules::planchet::{DoubleFall, Flags, Planchet};
use crate::solve::{Chain, Die, Next, Patterned, Patterns, Roll, Steps};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Joust {
    needs: [Need; 2],
    passes: u16,
    head_margin: i32,
    unhorse_margin: i32,
    flags: Flags,
    double_fall: DoubleFall,
    tie_break: TieBreak,
    detail: Detail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TieBreak {
    /// The draw stands, as in a group.
    None,
    ExtraPasses,
    /// No pass could ever part them.
    Lots,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    so_far: Ending,
    ridden: u16,
    /// Both roll at once, so A's result waits here until B has rolled.
    first_lance: Option<Lance>,
}

impl State {
    fn roller(&self) -> Side {
        if self.first_lance.is_none() { Side::A } else { Side::B }
    }
}

impl Joust {
    /// A joust that may be drawn.
    pub fn new([a, b]: [Fighter; 2], rules: &Planchet, detail: Detail) -> Self {
        let joust = &rules.joust;
        Self {
            needs: [a.against(b, rules), b.against(a, rules)],
            passes: joust.passes as u16,
            head_margin: joust.head_margin,
            unhorse_margin: joust.unhorse_margin,
            flags: joust.flags,
            double_fall: joust.double_fall,
            tie_break: TieBreak::None,
            detail,
        }
    }

    /// A joust with the same odds, which all that differ only in numbers beyond the die have in common.
    pub fn plainest(self) -> Self {
        Self {
            needs: self.needs.map(|need| need.plainest(self.head_margin.max(self.unhorse_margin))),
            ..self
        }
    }

    /// The same joust where there must be a winner.
    pub fn to_the_finish(self) -> Self {
        let [a, b] = Side::BOTH.map(|side| self.lances(side));
        let can_part =
            a.iter().flatten().any(|&a| b.iter().flatten().any(|&b| self.better_pass([a, b]).is_some()));
        Self { tie_break: if can_part { TieBreak::ExtraPasses } else { TieBreak::Lots }, ..self }
    }

    pub fn chain(&self) -> Chain {
        static PATTERNS: Patterns<Joust> = Patterns::new();
        PATTERNS.chain(self)
    }

    pub fn lance(&self, side: Side, roll: i32) -> Lance {
        let need = self.needs[side];
        match roll - need.number {
            _ if !need.hits(roll) => Lance::Miss,
            over if over >= self.unhorse_margin => Lance::Unhorse,
            over if over >= self.head_margin => Lance::Head,
            _ => Lance::Strike,
        }
    }

    /// Each thing that his lance can do.
    fn lances(&self, side: Side) -> [Option<Lance>; 4] {
        let mut lances = [None; 4];
        for lance in (1..=self.needs[side].die).map(|roll| self.lance(side, roll)) {
            lances[lance as usize] = Some(lance);
        }
        lances
    }

    fn flags(&self, lance: Lance) -> i16 {
        match lance {
            Lance::Miss => 0,
            Lance::Strike => self.flags.strike as i16,
            Lance::Head => self.flags.head as i16,
            Lance::Unhorse => self.flags.unhorse as i16,
        }
    }

    /// Who takes an extra pass.
    fn better_pass(&self, lances: [Lance; 2]) -> Option<Side> {
        Side::ahead(lances.map(|lance| (lance == Lance::Unhorse, self.flags(lance))))
    }

    fn after_pass(&self, state: &State, lances: [Lance; 2]) -> State {
        let State { mut so_far, mut ridden, .. } = *state;
        if so_far.level {
            so_far.winner = self.better_pass(lances);
        } else {
            ridden += 1;
            so_far.score =
                self.detail.keep(Side::BOTH.map(|side| so_far.score[side] + self.flags(lances[side])));
            let unhorses = lances.map(|lance| lance == Lance::Unhorse);
            so_far.unhorsed = Side::BOTH.map(|side| so_far.unhorsed[side] || unhorses[side.other()]);
            match (unhorses, self.double_fall) {
                ([true, false] | [false, true], _) => so_far.winner = Side::ahead(unhorses),
                ([true, true], DoubleFall::Draw) => so_far.level = true,
                ([true, true], DoubleFall::Flags) => so_far = so_far.on_score(),
                _ if ridden == self.passes => so_far = so_far.on_score(),
                _ => {}
            }
        }
        State { so_far, ridden, first_lance: None }
    }
}

impl Steps for Joust {
    type State = State;
    type Part = Self;

    fn start(&self) -> State {
        State::default()
    }

    fn next(&self, state: &State) -> Next<'_, Self> {
        match (state.so_far, self.tie_break) {
            (Ending { winner: Some(_), .. }, _) | (Ending { level: true, .. }, TieBreak::None) => {
                Next::Over(state.so_far)
            }
            (Ending { level: true, .. }, TieBreak::Lots) => Next::Lots(state.so_far),
            _ => Next::Roll(Die::Plain(self.needs[0].die)),
        }
    }

    fn after(&self, state: &State, face: i32) -> State {
        match state.first_lance {
            None => State { first_lance: Some(self.lance(Side::A, face)), ..*state },
            Some(first) => self.after_pass(state, [first, self.lance(Side::B, face)]),
        }
    }

    fn tell(&self, state: &State, roll: Roll, call: &mut impl FnMut(Beat<'_>)) {
        let side = state.roller();
        if side == Side::A {
            let pass = Beat::Count { what: "pass", number: state.ridden + 1 };
            call(if state.so_far.level { Beat::TieBreak } else { pass });
        }
        let lance = self.lance(side, roll.face);
        call(Beat::Pass {
            side,
            roll: roll.face,
            need: self.needs[side].number,
            lance,
            flags: self.flags(lance),
        });
    }
}

impl Patterned for Joust {
    type Pattern = (u16, Flags, DoubleFall, TieBreak, Detail, [[Option<Lance>; 4]; 2]);

    fn pattern(&self) -> Self::Pattern {
        (
            self.passes,
            self.flags,
            self.double_fall,
            self.tie_break,
            self.detail,
            Side::BOTH.map(|side| self.lances(side)),
        )
    }

    fn which_die(&self, state: &State) -> usize {
        state.roller() as usize
    }

    fn meaning(&self, state: &State, face: i32) -> i32 {
        self.lance(state.roller(), face) as i32
    }
}
