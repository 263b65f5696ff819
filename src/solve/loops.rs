//! Finds the loops among a match's states.
//!
//! `petgraph` would need a copy of the links and three walks over it, which makes a large match slower to solve.

use std::ops::Range;

/// Orders the nodes that can be reached from node 0, and cuts the order into strongly connected stages,
/// by Tarjan's method. `link(node, n)` is where the node's n-th link leads.
///
/// Every link leads later in the order, except one that closes a loop.
pub fn order(nodes: usize, link: impl Fn(u32, usize) -> Option<u32>) -> (Vec<u32>, Vec<Range<usize>>) {
    const UNSEEN: u32 = 0;
    const STAGED: u32 = u32::MAX;
    let mut seen_at = vec![UNSEEN; nodes];
    let mut clock = 1;
    seen_at[0] = clock;
    // Not by recursion: a long duel is tens of thousands of steps deep.
    let mut path = vec![Visit { node: 0, next_link: 0, earliest: clock, finished_before: 0 }];
    let (mut finished, mut order, mut stages) = (Vec::new(), Vec::with_capacity(nodes), Vec::new());
    while let Some(visit) = path.last_mut() {
        if let Some(to) = link(visit.node, visit.next_link) {
            visit.next_link += 1;
            if seen_at[to as usize] == UNSEEN {
                clock += 1;
                seen_at[to as usize] = clock;
                path.push(Visit { node: to, next_link: 0, earliest: clock, finished_before: finished.len() });
            } else {
                visit.earliest = visit.earliest.min(seen_at[to as usize]);
            }
            continue;
        }
        let Visit { node, earliest, finished_before, .. } = path.pop().expect("just looked at");
        finished.push(node);
        if earliest == seen_at[node as usize] {
            // The order is made backwards.
            let end = nodes - order.len();
            for member in finished.drain(finished_before..) {
                seen_at[member as usize] = STAGED;
                order.push(member);
            }
            stages.push(nodes - order.len()..end);
        } else if let Some(parent) = path.last_mut() {
            parent.earliest = parent.earliest.min(earliest);
        }
    }
    order.reverse();
    stages.reverse();
    (order, stages)
}

/// The same order and stages, with those that are nearest the start first. Neighbours then seldom lead to one
/// another, so a processor can work on several at once.
pub fn by_depth<'a>(
    order: &[u32],
    stages: Vec<Range<usize>>,
    links: impl Fn(u32) -> &'a [u32],
) -> (Vec<u32>, Vec<Range<usize>>) {
    let mut depths = vec![0_u32; order.len()];
    let mut stages = Vec::from_iter(stages.into_iter().map(|stage| {
        let nodes = &order[stage];
        let depth = nodes.iter().map(|&node| depths[node as usize]).max().unwrap_or(0);
        for &to in nodes.iter().flat_map(|&node| links(node)) {
            depths[to as usize] = depths[to as usize].max(depth + 1);
        }
        (depth, nodes)
    }));
    stages.sort_by_key(|&(depth, _)| depth);
    let mut sorted = Vec::with_capacity(order.len());
    let stages = Vec::from_iter(stages.into_iter().map(|(_, nodes)| {
        sorted.extend(nodes);
        sorted.len() - nodes.len()..sorted.len()
    }));
    (sorted, stages)
}

struct Visit {
    node: u32,
    next_link: usize,
    /// When the earliest node on the path that this one leads back to was seen.
    earliest: u32,
    finished_before: usize,
}
