//! One duel: the arms are chosen, and then the best of three bouts is fought.

use rustc_hash::FxHashMap;

use super::bout::Bout;
use super::series::Series;
use super::{Arms, Ring, race};
use crate::contest::{Beat, Ending, Endings};
use crate::knight::Terms;
use crate::solve::{Chain, Choice, Die, Next, Roll, Steps};

#[derive(Debug)]
pub struct Duel {
    ring: Ring,
    /// The arms that may be chosen, each with its place in `bouts`.
    arms: Vec<(Arms, usize)>,
    choice: Choice,
    /// The different bouts that those arms make, each with its chance.
    bouts: Vec<(Bout, f64)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// Known once the arms are chosen.
    bout: Option<usize>,
    tally: Ending,
    fought: u16,
}

impl Duel {
    pub fn new(ring: Ring) -> Self {
        let chosen = ring.chosen();
        let (mut places, mut bouts) = (FxHashMap::default(), Vec::new());
        let place = |&(arms, chance): &(Arms, f64)| {
            let bout = ring.bout(arms);
            let place = *places.entry(bout).or_insert_with(|| {
                bouts.push((bout, 0.0));
                bouts.len() - 1
            });
            bouts[place].1 += chance;
            (arms, place)
        };
        let arms: Vec<_> = chosen.iter().map(place).collect();
        let choice = Choice::new(chosen.iter().map(|&(_, chance)| chance), |face| arms[face].1);
        Self { ring, arms, choice, bouts }
    }

    /// With arms drawn by lots there are hundreds of bouts, which are too many to write out blow by blow.
    pub fn chain(&self) -> Chain {
        if self.bouts.len() == 1 { Chain::of(self) } else { Chain::of_endings(&self.endings()) }
    }

    /// Every way that the duel can end, solved the quick way.
    pub fn endings(&self) -> Endings {
        race::duel(self.ring.series(), &self.bouts)
    }
}

impl Steps for Duel {
    type State = State;
    type Part = Bout;

    fn start(&self) -> State {
        State::default()
    }

    fn next(&self, state: &State) -> Next<'_, Bout> {
        let series = self.ring.series();
        match state.bout {
            None => Next::Roll(Die::Choice(&self.choice)),
            Some(bout) if !series.is_over(state.tally, state.fought) => Next::Play(&self.bouts[bout].0),
            Some(_) => Next::finish(series.ties.settle(state.tally)),
        }
    }

    fn after(&self, state: &State, face: i32) -> State {
        State { bout: Some(self.arms[face as usize].1), ..*state }
    }

    fn after_part(&self, state: &State, bout: Ending) -> State {
        State { tally: Series::add(state.tally, bout), fought: state.fought + 1, ..*state }
    }

    fn tell(&self, state: &State, roll: Roll, call: &mut impl FnMut(Beat<'_>)) {
        call(match state.bout {
            Some(_) => Beat::Count { what: "bout", number: state.fought + 1 },
            None => {
                let ((arms, bout), table) = (self.arms[roll.face as usize], &self.ring.rules.table);
                Beat::Arms {
                    first_blood: arms.terms == Terms::FirstBlood,
                    armour: &table.armours[arms.armour],
                    weapons: arms.weapons.map(|weapon| table.weapons[weapon].as_str()),
                    blows: self.bouts[bout].0.blows,
                }
            }
        });
    }
}
