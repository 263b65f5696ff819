//! A match's states, linked by the chances between them.

use std::ops::Range;
use std::sync::Arc;

use super::layout::{ChainBuilder, Layout, Step};
use super::{Choice, Die, Next, Numbering, Roll, Steps};
use crate::contest::{Beat, Ending, Endings};

/// The steps of a match, written out.
///
/// # Precision
/// [`Chain::solve`] only adds and multiplies chances, and divides once for each loop, so nothing is cut
/// short and nothing cancels. Results are right to about 1e-14.
#[derive(Debug, Default)]
pub struct Chain {
    pub layout: Arc<Layout>,
    /// By die: its stretch of `results`.
    dice: Vec<Range<usize>>,
    results: Vec<DieResult>,
    /// The chances of the same results, but with each die's in the order of its links.
    chances: Vec<f64>,
    pub parts: Vec<Chain>,
}

/// The faces of a die that go along one link.
#[derive(Clone, Copy, Debug)]
pub struct DieResult {
    /// Which of its node's links.
    pub link: usize,
    pub ways: u64,
}

impl Chain {
    pub fn of<S: Steps>(steps: &S) -> Self {
        let mut builder =
            OwnDice { steps, chain: Self::default(), parts: Numbering::default(), ways: Vec::new() };
        let layout = Layout::of(steps, &mut builder).into();
        Self { layout, ..builder.chain }
    }

    /// A match that has been solved some quicker way, as one die with a face for each ending.
    pub fn of_endings(endings: &Endings) -> Self {
        let die = Choice::new(endings.iter().map(|(_, chance)| chance), |face| face);
        Self::of(&OneDie { endings, die })
    }

    /// A chain whose dice have yet to be added.
    pub(super) fn on(layout: Arc<Layout>) -> Self {
        Self { layout, dice: Vec::new(), results: Vec::new(), chances: Vec::new(), parts: Vec::new() }
    }

    /// Adds a die with so many ways along each link, and gives its number.
    pub(super) fn add_die(&mut self, ways: &[u64]) -> u32 {
        let (first, all) = (self.results.len(), ways.iter().sum::<u64>() as f64);
        self.results.extend(ways.iter().enumerate().map(|(link, &ways)| DieResult { link, ways }));
        self.chances.extend(ways.iter().map(|&ways| ways as f64 / all));
        self.results[first..].sort_by_key(|result| std::cmp::Reverse(result.ways));
        self.dice.push(first..self.results.len());
        self.dice.len() as u32 - 1
    }

    /// A die's results, the likeliest first.
    #[inline]
    pub fn die(&self, die: u32) -> &[DieResult] {
        &self.results[self.dice[die as usize].clone()]
    }

    /// The nodes of the chain and of its parts: a measure of its memory.
    pub fn weight(&self) -> usize {
        self.layout.nodes.len() + self.parts.iter().map(Self::weight).sum::<usize>()
    }

    /// The chance of every ending.
    pub fn solve(&self) -> Endings {
        self.layout.endings.iter().copied().zip(self.chances()).collect()
    }

    /// The chance of each of the layout's endings.
    pub fn chances(&self) -> Vec<f64> {
        let (layout, parts) = (&*self.layout, Vec::from_iter(self.parts.iter().map(Self::chances)));
        let mut ended = vec![0.0; layout.endings.len()];
        // Passes on the chance of being at each of `nodes`.
        let mut flow = |nodes: Range<usize>, at: &mut [f64]| {
            for (place, node) in nodes.clone().zip(&layout.nodes[nodes]) {
                let (here, links) = (std::mem::take(&mut at[place]), layout.links(node));
                let chances: &[f64] = match node.step {
                    Step::Roll { die } => &self.chances[self.dice[die as usize].clone()],
                    Step::Play { part } => &parts[part as usize],
                    Step::Lots => &[0.5; 2],
                    Step::Over { ending } => {
                        ended[ending as usize] += here;
                        continue;
                    }
                };
                if let (&[one, other], &[first, second]) = (links, chances) {
                    // Most dice only hit or miss, and these are quicker without a loop.
                    at[one as usize] += here * first;
                    at[other as usize] += here * second;
                } else {
                    links.iter().zip(chances).for_each(|(&to, chance)| at[to as usize] += here * chance);
                }
            }
        };
        let (mut at, mut trial) = (vec![0.0; layout.nodes.len()], vec![0.0; layout.nodes.len()]);
        at[0] = 1.0;
        for stage in &layout.stages {
            let Range { start: head, end } = stage.nodes;
            if stage.is_loop {
                // If a share `leaves` gets out each time round, the head is passed 1 / leaves times.
                flow(head + 1..end, &mut at);
                trial[head] = 1.0;
                flow(head..end, &mut trial);
                trial[head] = 0.0;
                let exits = layout.nodes[head..end].iter().flat_map(|node| layout.links(node));
                let leaves: f64 = exits.map(|&to| std::mem::take(&mut trial[to as usize])).sum();
                at[head] /= leaves;
            }
            flow(head..end, &mut at);
        }
        let total: f64 = ended.iter().sum();
        assert!((total - 1.0).abs() < 1e-9, "the chances of a match add up to {total}");
        ended
    }
}

struct OneDie<'a> {
    endings: &'a Endings,
    die: Choice,
}

impl Steps for OneDie<'_> {
    type State = Option<Ending>;
    type Part = Self;

    fn start(&self) -> Self::State {
        None
    }

    fn next(&self, state: &Self::State) -> Next<'_, Self> {
        state.map_or(Next::Roll(Die::Choice(&self.die)), Next::Over)
    }

    fn after(&self, _: &Self::State, face: i32) -> Self::State {
        Some(self.endings.nth(face as usize))
    }

    fn tell(&self, _: &Self::State, _: Roll, _: &mut impl FnMut(Beat<'_>)) {}
}

/// Gives every state a die of its own.
struct OwnDice<'a, S: Steps> {
    steps: &'a S,
    chain: Chain,
    parts: Numbering<*const S::Part>,
    ways: Vec<u64>,
}

impl<S: Steps> ChainBuilder<S> for OwnDice<'_, S> {
    fn roll(&mut self, state: &S::State, die: Die<'_>, mut link: impl FnMut(S::State)) -> u32 {
        die.sort_faces(&mut self.ways, |face| self.steps.after(state, face), |_, next| link(next));
        self.chain.add_die(&self.ways)
    }

    fn play(&mut self, lesser: &S::Part) -> (u32, &[Ending]) {
        let part = self.parts.insert_full(std::ptr::from_ref(lesser)).0 as u32;
        if part as usize == self.chain.parts.len() {
            self.chain.parts.push(Chain::of(lesser));
        }
        (part, &self.chain.parts[part as usize].layout.endings)
    }
}
