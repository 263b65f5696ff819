//! Plays many matches through their steps together.
//!
//! # Layout
//! Matches in the same state are alike, so all that is kept is how many are at each node of the chain.
//!
//! # Invariants
//! Every match rolls its own die at every step. A die is rolled one binary digit at a time, only until it is plain
//! which way it sends its match. That takes two random bits on average, with no rounding and so no bias.

use super::streams::Streams;
use super::{Kernel, Width};
use crate::dice::Stream;
use crate::solve::{Chain, DieResult, Step};

/// Plays `matches` matches, and counts each of the layout's endings.
pub fn play(chain: &Chain, matches: u64, mut dice: Stream, width: Width) -> Vec<u64> {
    let mut coins = Coins { lanes: Streams::new(&mut dice), few: dice };
    width.run(MatchBatch { chain, matches, coins: &mut coins, width })
}

struct MatchBatch<'a> {
    chain: &'a Chain,
    matches: u64,
    coins: &'a mut Coins,
    width: Width,
}

impl Kernel for MatchBatch<'_> {
    type Output = Vec<u64>;

    #[inline(always)]
    fn run(self) -> Vec<u64> {
        let Self { chain, matches, coins, width } = self;
        let layout = &*chain.layout;
        let (mut at, mut ended) = (vec![0; layout.nodes.len()], vec![0; layout.endings.len()]);
        at[0] = matches;
        for stage in &layout.stages {
            loop {
                let mut place = stage.nodes.start;
                while let Some(empty) = at[place..stage.nodes.end].iter().position(|&matches| matches > 0) {
                    place += empty;
                    let (node, matches) = (&layout.nodes[place], std::mem::take(&mut at[place]));
                    let links = layout.links(node);
                    match node.step {
                        Step::Over { ending } => ended[ending as usize] += matches,
                        Step::Roll { die } => coins.roll(matches, chain.die(die), links, &mut at),
                        Step::Lots => {
                            let heads = coins.heads(matches);
                            at[links[0] as usize] += heads;
                            at[links[1] as usize] += matches - heads;
                        }
                        Step::Play { part } => {
                            let chain = &chain.parts[part as usize];
                            let endings = play_part(MatchBatch { chain, matches, coins, width });
                            links.iter().zip(endings).for_each(|(&to, count)| at[to as usize] += count);
                        }
                    }
                    place += 1;
                }
                // Any that are back at the head of a loop go round again.
                if at[stage.nodes.start] == 0 {
                    break;
                }
            }
        }
        ended
    }
}

#[inline(never)]
fn play_part(match_batch: MatchBatch<'_>) -> Vec<u64> {
    match_batch.width.run(match_batch)
}

struct Coins {
    lanes: Streams,
    few: Stream,
}

impl Coins {
    /// Rolls `die` for each of `matches`, and moves them along the links.
    #[inline(always)]
    fn roll(&mut self, mut matches: u64, die: &[DieResult], links: &[u32], at: &mut [u64]) {
        let mut ways = die.iter().map(|result| result.ways).sum();
        for result in die {
            let taken = if result.ways == ways { matches } else { self.below(matches, result.ways, ways) };
            at[links[result.link] as usize] += taken;
            matches -= taken;
            ways -= result.ways;
            if matches == 0 {
                break;
            }
        }
    }

    /// How many of `undecided` uniform fractions are below `part / whole`, comparing digit by digit.
    #[inline(always)]
    fn below(&mut self, mut undecided: u64, mut part: u64, whole: u64) -> u64 {
        let mut below = 0;
        while undecided > 0 && part > 0 {
            let differ = self.heads(undecided);
            undecided -= differ;
            part *= 2;
            // Where the bound's digit is 1, a fraction that differs has a 0 there.
            let digit = part >= whole;
            below += if digit { differ } else { 0 };
            part -= if digit { whole } else { 0 };
        }
        below
    }

    #[inline(always)]
    fn heads(&mut self, coins: u64) -> u64 {
        // A step of the lanes tosses 2,048, which is a waste on a few.
        if coins > 512 {
            return self.lanes.heads(coins);
        }
        let mut heads = (self.few.word() >> (coins.wrapping_neg() % 64)).count_ones();
        for _ in 1..coins.div_ceil(64) {
            heads += self.few.word().count_ones();
        }
        heads.into()
    }
}
