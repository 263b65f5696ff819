//! One layout for all the matches that differ only in their chances.

use std::hash::Hash;
use std::sync::Arc;

use super::layout::{ChainBuilder, Layout};
use super::{Chain, Die, Memo, Next, Numbering, Steps};
use crate::contest::Ending;

/// A match without parts, in which a few dice are rolled again and again. Writing it out is a hundred times the
/// work of solving it, and need not be done for each pair of knights.
pub(crate) trait Patterned: Steps {
    /// Matches with equal patterns have the same states, and dice with the same meanings in the same order.
    type Pattern: Clone + Eq + Hash;

    fn pattern(&self) -> Self::Pattern;

    /// A small number for the die that is rolled. A face of that die has the same meaning in every state.
    fn which_die(&self, state: &Self::State) -> usize;

    /// What matters of a face, such as whether it hits. Faces with one meaning lead to one state.
    fn meaning(&self, state: &Self::State, face: i32) -> i32;
}

/// The layouts that have been written out, by pattern.
pub(crate) struct Patterns<S: Patterned>(Memo<S::Pattern, Written<S::State>>);

struct Written<State> {
    layout: Arc<Layout>,
    /// By die: a state in which it is rolled.
    states: Vec<State>,
}

impl<S: Patterned> Patterns<S> {
    pub const fn new() -> Self {
        Self(Memo::new(1 << 21, |written| written.layout.nodes.len()))
    }

    /// A chain with the chances of [`Chain::of`].
    pub fn chain(&self, steps: &S) -> Chain {
        let written = self.0.get(&steps.pattern(), || {
            let mut builder = SharedDice { steps, numbers: Numbering::default(), dice: Vec::new() };
            let layout = Layout::of(steps, &mut builder).into();
            Written { layout, states: builder.dice.into_iter().map(|(state, _)| state).collect() }
        });
        let (mut chain, mut ways) = (Chain::on(Arc::clone(&written.layout)), Vec::new());
        for state in &written.states {
            let Next::Roll(die) = steps.next(state) else { unreachable!("the patterns differ") };
            die.sort_faces(&mut ways, |face| steps.meaning(state, face), |_, _| {});
            chain.add_die(&ways);
        }
        chain
    }
}

struct SharedDice<'a, S: Steps> {
    steps: &'a S,
    numbers: Numbering<usize>,
    /// By die: a state in which it is rolled, and a face for each meaning.
    dice: Vec<(S::State, Vec<i32>)>,
}

impl<S: Patterned> ChainBuilder<S> for SharedDice<'_, S> {
    fn roll(&mut self, state: &S::State, die: Die<'_>, mut link: impl FnMut(S::State)) -> u32 {
        let number = self.numbers.insert_full(self.steps.which_die(state)).0 as u32;
        if number as usize == self.dice.len() {
            let mut faces = Vec::new();
            let meaning = |face| self.steps.meaning(state, face);
            die.sort_faces(&mut Vec::new(), meaning, |face, _| faces.push(face));
            self.dice.push((*state, faces));
        }
        self.dice[number as usize].1.iter().for_each(|&face| link(self.steps.after(state, face)));
        number
    }

    fn play(&mut self, _: &S::Part) -> (u32, &[Ending]) {
        unreachable!("a patterned match has no parts")
    }
}
