//! The joust's groups, as far as the results go.

use std::cmp::Reverse;

use crate::contest::{Ending, Side, Standing};
use crate::game::KnightId;
use crate::planchet::JoustEvent;

#[derive(Clone, Copy)]
pub struct Group<'a> {
    joust: &'a JoustEvent,
    pub number: usize,
    pub knights: &'a [KnightId],
}

/// Where a knight of a finished group may rank.
pub struct Claim {
    pub knight: KnightId,
    pub points: i32,
    /// More than one if he is level with others.
    pub ranks: Vec<usize>,
    /// Flags that nobody wrote down would part them.
    pub unscored: bool,
}

impl<'a> Group<'a> {
    pub fn all(joust: &'a JoustEvent) -> impl Iterator<Item = Self> + Clone {
        let spans = joust.groups.iter().enumerate();
        spans.map(move |(number, span)| Self { joust, number, knights: &joust.entrants[span.clone()] })
    }

    pub fn of(joust: &'a JoustEvent, knight: KnightId) -> Self {
        Self::all(joust).find(|group| group.knights.contains(&knight)).expect("every entrant has a group")
    }

    pub fn pairs(self) -> impl Iterator<Item = [KnightId; 2]> + Clone {
        let knights = self.knights;
        (0..knights.len())
            .flat_map(move |at| knights[at + 1..].iter().map(move |&other| [knights[at], other]))
    }

    /// The matches that are yet to be ridden.
    pub fn due(self) -> impl Iterator<Item = [KnightId; 2]> + Clone {
        self.pairs().filter(move |&pair| self.joust.held.groups.ending(pair).is_none())
    }

    pub fn is_finished(self) -> bool {
        self.due().next().is_none()
    }

    fn advance(self) -> usize {
        self.joust.rules.joust.advance as usize
    }

    fn enter(self, table: &mut [Standing], pair: [KnightId; 2], ending: Ending) {
        for line in table {
            if let Some(side) = Side::BOTH.into_iter().find(|&side| pair[side] == line.knight) {
                line.enter(ending, side, self.joust.rules.joust.points);
            }
        }
    }

    fn table(self) -> Vec<Standing> {
        let mut table: Vec<_> =
            self.knights.iter().map(|&knight| Standing { knight, ..Standing::default() }).collect();
        for (pair, ending) in
            self.pairs().filter_map(|pair| Some((pair, self.joust.held.groups.ending(pair)?)))
        {
            self.enter(&mut table, pair, ending);
        }
        table
    }

    /// What ranks a knight before flags do.
    fn footing(self, line: &Standing) -> (bool, i32) {
        (!self.joust.held.groups.withdrawn.contains(&line.knight), line.points)
    }

    /// Each knight's claim, given the lots that are known. The group must be finished.
    pub fn claims(self) -> Vec<Claim> {
        let (held, mut table, mut claims) = (&self.joust.held, self.table(), Vec::new());
        table.sort_by_key(|line| Reverse((self.footing(line), line.merit())));
        let lacks_score =
            |line: &Standing| self.knights.iter().any(|&other| held.groups.lacks_score([line.knight, other]));
        for on_points in table.chunk_by(|a, b| self.footing(a) == self.footing(b)) {
            let unscored = on_points.iter().any(lacks_score);
            for level in on_points.chunk_by(|a, b| unscored || a.merit() == b.merit()) {
                let own = |line: &Standing| held.ranks.get(&line.knight).copied();
                let ranks = claims.len()..claims.len() + level.len();
                let open: Vec<_> =
                    ranks.filter(|&rank| level.iter().all(|line| own(line) != Some(rank))).collect();
                claims.extend(level.iter().map(|line| {
                    let ranks = own(line).map_or_else(|| open.clone(), |rank| vec![rank]);
                    Claim { knight: line.knight, points: line.points, ranks, unscored }
                }));
            }
        }
        claims
    }

    pub fn claim(self, knight: KnightId) -> Claim {
        self.claims().into_iter().find(|claim| claim.knight == knight).expect("he is in this group")
    }

    /// Whether the knockout hangs on which of his ranks he takes.
    pub fn is_open(self, claim: &Claim) -> bool {
        claim.ranks.len() > 1 && claim.ranks[0] < self.advance()
    }

    /// Each rank and seed with which he may go on.
    pub fn seeds(self, claim: &Claim) -> Vec<(usize, usize)> {
        let known = &self.joust.held.seeds;
        if let Some(&seed) = known.get(&claim.knight) {
            return vec![(claim.ranks[0], seed)];
        }
        let seeds = |&rank: &usize| self.joust.seeds_for(self.number, rank).map(move |seed| (rank, seed));
        claim
            .ranks
            .iter()
            .flat_map(seeds)
            .filter(|(_, seed)| !known.values().any(|taken| taken == seed))
            .collect()
    }

    /// Those who go on, whatever the lots. Nobody does before the group is over, since he might yet withdraw.
    pub fn advanced(self) -> Vec<KnightId> {
        let claims = if self.is_finished() { self.claims() } else { Vec::new() };
        let is_sure = |claim: &&Claim| claim.ranks.iter().all(|&rank| rank < self.advance());
        claims.iter().filter(is_sure).map(|claim| claim.knight).collect()
    }

    /// Those who cannot go on, however the rest is ridden.
    pub fn out(self) -> Vec<KnightId> {
        /// With more matches left than this there are too many ways to try, and hardly anyone is out.
        const MOST_TRIED: usize = 8;
        let due: Vec<_> = self.due().take(MOST_TRIED + 1).collect();
        if due.is_empty() {
            let out = self.claims().into_iter().filter(|claim| claim.ranks[0] >= self.advance());
            return out.map(|claim| claim.knight).collect();
        } else if due.len() > MOST_TRIED {
            return Vec::new();
        }
        let table = self.table();
        (0..table.len()).filter(|&at| !self.has_hope(at, &table, &due)).map(|at| table[at].knight).collect()
    }

    fn has_hope(self, at: usize, table: &[Standing], due: &[[KnightId; 2]]) -> bool {
        let Some((&pair, later)) = due.split_first() else {
            let own = self.footing(&table[at]);
            return table.iter().filter(|line| self.footing(line) > own).count() < self.advance();
        };
        [Some(Side::A), Some(Side::B), None].into_iter().any(|winner| {
            let mut table = table.to_vec();
            self.enter(&mut table, pair, Ending { winner, ..Ending::default() });
            self.has_hope(at, &table, later)
        })
    }
}
