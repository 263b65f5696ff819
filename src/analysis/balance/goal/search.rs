//! Finding the place along a row of values where a miss is least, with few tries.

use std::collections::BTreeMap;

use crate::Result;

/// Misses that differ by no more than this differ only by rounding.
pub const ALIKE: f64 = 1e-12;

/// Tries places from 0 to `count`: `all` of them, or else outwards from `start` in doubling strides until the
/// miss changes sign, and then by halves. Gives what was found at each in order, and which of those is nearest.
/// Of places that are equally near, it is the one closest to `start`. Both its neighbours have been tried.
pub fn nearest<T>(
    count: usize,
    start: usize,
    all: bool,
    mut attempt: impl FnMut(usize) -> Result<(f64, T)>,
) -> Result<(Vec<T>, usize)> {
    let mut search = Search { misses: BTreeMap::new(), count, start };
    let mut found = BTreeMap::new();
    while let Some(at) = if all { Some(found.len()).filter(|&at| at < count) } else { search.next() } {
        let (miss, thing) = attempt(at)?;
        search.misses.insert(at, miss);
        found.insert(at, thing);
    }
    let nearest = found.range(..search.best()).count();
    Ok((found.into_values().collect(), nearest))
}

struct Search {
    misses: BTreeMap<usize, f64>,
    count: usize,
    start: usize,
}

impl Search {
    fn next(&self) -> Option<usize> {
        let tried = || self.misses.iter().map(|(&at, &miss)| (at, miss));
        let crossings = tried().zip(tried().skip(1)).filter(|((_, a), (_, b))| a * b <= 0.0);
        match crossings.map(|((a, _), (b, _))| (a, b)).min_by_key(|&(a, b)| (a + b).abs_diff(2 * self.start))
        {
            Some((a, b)) if b - a > 1 => Some(a.midpoint(b)),
            Some(_) => self.beside_best(),
            None => self.outwards().or_else(|| self.beside_best()),
        }
    }

    fn outwards(&self) -> Option<usize> {
        let strides = [0].into_iter().chain((0..=self.count.ilog2() + 1).map(|power| 1 << power));
        let mut places =
            strides.flat_map(|by| [self.start.saturating_sub(by), (self.start + by).min(self.count - 1)]);
        places.find(|at| !self.misses.contains_key(at))
    }

    /// Halfway into an untried stretch next to the best place, or else just past it.
    fn beside_best(&self) -> Option<usize> {
        let best = self.best();
        let below = self
            .misses
            .range(..best)
            .next_back()
            .map_or(best.saturating_sub(1), |(&at, _)| at.midpoint(best));
        let above = self.misses.range(best + 1..).next().map_or(best + 1, |(&at, _)| at.midpoint(best));
        [below, above].into_iter().find(|at| *at < self.count && !self.misses.contains_key(at))
    }

    fn best(&self) -> usize {
        let least = self.misses.values().fold(f64::INFINITY, |least, miss| miss.abs().min(least));
        let nearest = self.misses.iter().filter(|(_, miss)| miss.abs() <= least + ALIKE);
        nearest.map(|(&at, _)| at).min_by_key(|at| at.abs_diff(self.start)).unwrap_or(self.start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The places tried, and the nearest.
    fn search(count: usize, start: usize, miss: impl Fn(f64) -> f64) -> (Vec<usize>, usize) {
        let (tried, best) = nearest(count, start, false, |at| Ok((miss(at as f64), at))).unwrap();
        let best = tried[best];
        (tried, best)
    }

    #[test]
    fn a_slope_gives_its_nearest_place_and_both_neighbours_from_any_start() {
        for (start, crossing) in (0..40).flat_map(|start| (-3..43).map(move |crossing| (start, crossing))) {
            let (tried, best) = search(40, start, |at| f64::from(crossing) + 0.3 - at);
            assert_eq!(best, crossing.clamp(0, 39) as usize);
            assert!([best.saturating_sub(1), (best + 1).min(39)].iter().all(|at| tried.contains(at)));
        }
    }

    #[test]
    fn a_million_places_take_few_tries() {
        let (tried, best) = search(1_000_000, 10, |at| at - 777_777.0);
        assert_eq!(best, 777_777);
        assert!(tried.len() < 50, "{}", tried.len());
    }

    #[test]
    fn out_of_reach_is_the_top_of_a_hill_or_the_near_edge_of_a_plateau() {
        assert_eq!(search(100, 5, |at| -1.0 - (at - 57.0).abs()).1, 57);
        assert_eq!(search(100, 5, |at| at.min(57.0) - 60.0).1, 57);
    }
}
