//! Every state that a match can reach, and which leads to which.

use std::ops::Range;

use super::{Die, Next, Numbering, Steps, loops, poll};
use crate::contest::{Ending, Side};

/// A match written out, but for its chances.
#[derive(Debug, Default)]
pub struct Layout {
    /// The match starts at the first. Each comes before all that it leads to, but for the head of a loop.
    pub nodes: Vec<Node>,
    links: Vec<u32>,
    /// `nodes`, cut into loops and the stretches between them.
    pub stages: Vec<Stage>,
    pub endings: Vec<Ending>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub step: Step,
    links: Range<u32>,
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// A die, with a link for each of its results.
    Roll {
        die: u32,
    },
    /// A part of the match, with a link for each of its endings.
    Play {
        part: u32,
    },
    /// A link for each side.
    Lots,
    Over {
        ending: u32,
    },
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub nodes: Range<usize>,
    /// Some of the nodes lead back to the first.
    pub is_loop: bool,
}

/// What the one who has a match written out does with its dice and parts.
pub trait ChainBuilder<S: Steps> {
    /// Gives the die's number, and calls `link` with the state after each of its results.
    fn roll(&mut self, state: &S::State, die: Die<'_>, link: impl FnMut(S::State)) -> u32;

    /// Gives the part's number and its endings.
    fn play(&mut self, part: &S::Part) -> (u32, &[Ending]);
}

/// What lots lead to is no state of the steps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Point<State> {
    During(State),
    After(Ending),
}

impl Layout {
    pub fn of<S: Steps>(steps: &S, builder: &mut impl ChainBuilder<S>) -> Self {
        let mut layout = Self::default();
        let (mut points, mut endings) = (Numbering::default(), Numbering::default());
        points.insert(Point::During(steps.start()));
        while let Some(&point) = points.get_index(layout.nodes.len()) {
            if layout.nodes.len() % 4096 == 0 {
                poll();
            }
            let first = layout.links.len() as u32;
            let mut link = |next| layout.links.push(points.insert_full(next).0 as u32);
            let step = match point {
                Point::After(ending) => Step::Over { ending: endings.insert_full(ending).0 as u32 },
                Point::During(state) => match steps.next(&state) {
                    Next::Over(ending) => Step::Over { ending: endings.insert_full(ending).0 as u32 },
                    Next::Lots(level) => {
                        Side::BOTH.into_iter().for_each(|side| link(Point::After(level.by_lots(side))));
                        Step::Lots
                    }
                    Next::Roll(die) => {
                        Step::Roll { die: builder.roll(&state, die, |next| link(Point::During(next))) }
                    }
                    Next::Play(lesser) => {
                        let (part, endings) = builder.play(lesser);
                        endings
                            .iter()
                            .for_each(|&ending| link(Point::During(steps.after_part(&state, ending))));
                        Step::Play { part }
                    }
                },
            };
            layout.nodes.push(Node { step, links: first..layout.links.len() as u32 });
        }
        layout.endings = endings.into_iter().collect();
        layout.in_order()
    }

    /// The nodes that `node` leads to.
    #[inline]
    pub fn links(&self, node: &Node) -> &[u32] {
        &self.links[node.links.start as usize..node.links.end as usize]
    }

    fn in_order(mut self) -> Self {
        let links = |node: u32| self.links(&self.nodes[node as usize]);
        let (order, components) = loops::order(self.nodes.len(), |node, nth| links(node).get(nth).copied());
        let (order, components) = loops::by_depth(&order, components, links);
        let mut stages: Vec<Stage> = Vec::new();
        for nodes in components {
            let head = order[nodes.start];
            let is_loop = nodes.len() > 1 || links(head).contains(&head);
            match stages.last_mut() {
                Some(last) if !last.is_loop && !is_loop => last.nodes.end = nodes.end,
                _ => stages.push(Stage { nodes, is_loop }),
            }
        }
        let mut places = vec![0; order.len()];
        (0..).zip(&order).for_each(|(place, &node)| places[node as usize] = place);
        self.links.iter_mut().for_each(|to| *to = places[*to as usize]);
        let nodes = order.iter().map(|&node| self.nodes[node as usize].clone()).collect();
        Self { nodes, stages, ..self }
    }
}
