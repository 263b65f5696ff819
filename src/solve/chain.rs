//! Every state that a match can reach, linked by the chances between them.

use std::ops::Range;

use super::{Next, Numbering, Steps, loops};
use crate::contest::{Ending, Endings, Side};

/// The steps of a match, written out.
///
/// # Precision
/// [`Chain::solve`] only adds and multiplies chances, and divides once for each loop, so nothing is cut
/// short and nothing cancels. Results are right to about 1e-14.
#[derive(Debug, Default)]
pub struct Chain {
    /// The match starts at the first.
    nodes: Vec<Node>,
    links: Vec<Link>,
    /// Each node before all that it leads to, but for the links back to the first node of a loop.
    order: Vec<u32>,
    /// `order` cut into loops and lone nodes.
    stages: Vec<Range<u32>>,
    endings: Vec<Ending>,
    parts: Vec<Chain>,
}

#[derive(Clone, Debug)]
pub enum Node {
    /// A die with this many ways in all. Its links come likeliest first.
    Roll {
        links: Range<u32>,
        ways: u64,
    },
    /// A lesser contest, with a link for each of its endings.
    Play {
        links: Range<u32>,
        part: u32,
    },
    Over {
        ending: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub to: u32,
    pub ways: u64,
}

impl Chain {
    pub fn of<S: Steps>(steps: &S) -> Self {
        let mut chain = Self::default();
        let (mut states, mut endings, mut parts) = (Numbering::new(), Numbering::new(), Numbering::new());
        let mut lots = Vec::new();
        states.number(steps.start());
        while let Some(&state) = states.things.get(chain.nodes.len()) {
            let first = chain.links.len();
            let node = match steps.next(&state) {
                Next::Over(ending) => Node::Over { ending: endings.number(ending) },
                Next::Lots(level) => {
                    for side in Side::BOTH {
                        lots.push((chain.links.len(), level.by_lots(side)));
                        chain.links.push(Link { to: 0, ways: 1 });
                    }
                    Node::Roll { links: first as u32..chain.links.len() as u32, ways: 2 }
                }
                Next::Roll(die) => {
                    let (mut meant, mut last) = (None, None);
                    die.each_face(|face, ways| {
                        // Neighbouring faces mostly do the same, and comparing is cheaper than hashing.
                        let meaning = steps.meaning(&state, face);
                        if meant.replace(meaning) != Some(meaning) {
                            let next = steps.after(&state, face);
                            if last.replace(next) != Some(next) {
                                chain.links.push(Link { to: states.number(next), ways: 0 });
                            }
                        }
                        chain.links.last_mut().expect("just pushed").ways += ways;
                    });
                    let links = &mut chain.links[first..];
                    links.sort_by_key(|link| std::cmp::Reverse(link.ways));
                    let ways = links.iter().map(|link| link.ways).sum();
                    Node::Roll { links: first as u32..chain.links.len() as u32, ways }
                }
                Next::Play(lesser) => {
                    let part = parts.number(std::ptr::from_ref(lesser));
                    if part as usize == chain.parts.len() {
                        chain.parts.push(Self::of(lesser));
                    }
                    for &ending in &chain.parts[part as usize].endings {
                        chain
                            .links
                            .push(Link { to: states.number(steps.after_part(&state, ending)), ways: 0 });
                    }
                    Node::Play { links: first as u32..chain.links.len() as u32, part }
                }
            };
            chain.nodes.push(node);
        }
        // What lots lead to is no state of the steps, so its nodes follow theirs.
        for (link, ending) in lots {
            chain.links[link].to = chain.nodes.len() as u32;
            chain.nodes.push(Node::Over { ending: endings.number(ending) });
        }
        chain.endings = endings.things;
        (chain.order, chain.stages) =
            loops::order(chain.nodes.len(), |node, nth| chain.links_of(node).get(nth).map(|link| link.to));
        chain
    }

    pub fn node(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }

    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// The nodes of the chain and of its parts: a measure of its memory.
    pub fn weight(&self) -> usize {
        self.nodes() + self.parts.iter().map(Self::weight).sum::<usize>()
    }

    pub fn links_of(&self, node: u32) -> &[Link] {
        match self.node(node) {
            Node::Roll { links, .. } | Node::Play { links, .. } => {
                &self.links[links.start as usize..links.end as usize]
            }
            Node::Over { .. } => &[],
        }
    }

    pub fn part(&self, part: u32) -> &Self {
        &self.parts[part as usize]
    }

    pub fn endings(&self) -> &[Ending] {
        &self.endings
    }

    /// Lone nodes and loops, each before all that it leads to. Only a loop's first node is come back to.
    pub fn stages(&self) -> impl Iterator<Item = &[u32]> {
        self.stages.iter().map(|stage| &self.order[stage.start as usize..stage.end as usize])
    }

    /// The chance of every ending.
    pub fn solve(&self) -> Endings {
        self.endings.iter().copied().zip(self.chances()).collect()
    }

    fn chances(&self) -> Vec<f64> {
        let parts: Vec<Vec<f64>> = self.parts.iter().map(Self::chances).collect();
        let mut ended = vec![0.0; self.endings.len()];
        // Passes on the chance of being at each of `nodes`.
        let mut flow = |nodes: &[u32], at: &mut [f64]| {
            for &node in nodes {
                let here = std::mem::take(&mut at[node as usize]);
                for (nth, link) in self.links_of(node).iter().enumerate() {
                    at[link.to as usize] += here
                        * match *self.node(node) {
                            Node::Roll { ways, .. } => link.ways as f64 / ways as f64,
                            Node::Play { part, .. } => parts[part as usize][nth],
                            Node::Over { .. } => 0.0,
                        };
                }
                if let Node::Over { ending } = *self.node(node) {
                    ended[ending as usize] += here;
                }
            }
        };
        let (mut at, mut trial) = (vec![0.0; self.nodes()], vec![0.0; self.nodes()]);
        at[0] = 1.0;
        for stage in self.stages() {
            let head = stage[0] as usize;
            if stage.len() > 1 || self.links_of(stage[0]).iter().any(|link| link.to == stage[0]) {
                // If a share `leaves` gets out each time round, the head is passed 1 / leaves times.
                flow(&stage[1..], &mut at);
                trial[head] = 1.0;
                flow(stage, &mut trial);
                trial[head] = 0.0;
                let exits = stage.iter().flat_map(|&node| self.links_of(node));
                let leaves: f64 = exits.map(|link| std::mem::take(&mut trial[link.to as usize])).sum();
                at[head] /= leaves;
            }
            flow(stage, &mut at);
        }
        ended
    }
}
