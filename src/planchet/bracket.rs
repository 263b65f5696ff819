//! Single elimination.

use crate::contest::{Ending, Happening, Observer, Side};
use crate::dice::Dice;
use crate::game::{KnightId, Outcome};

/// Where the seeds stand in a bracket, so that the best meet last: 1 v 8, 4 v 5, 2 v 7, 3 v 6.
#[derive(Clone, Debug)]
pub struct Seeding {
    /// By place, counting seeds from 0. Seeds beyond the field are byes.
    pub seeds: Vec<usize>,
}

impl Seeding {
    pub fn new(knights: usize) -> Self {
        let mut seeds = vec![0];
        while seeds.len() < knights {
            let last = 2 * seeds.len() - 1;
            seeds = seeds.iter().flat_map(|&seed| [seed, last - seed]).collect();
        }
        Self { seeds }
    }

    /// The half of the bracket that a seed stands in. It is the same in a bracket of any size.
    pub fn half(seed: usize) -> Side {
        if matches!(seed % 4, 0 | 3) { Side::A } else { Side::B }
    }

    pub fn places(&self, seeded: &[KnightId]) -> impl Iterator<Item = Option<KnightId>> {
        self.seeds.iter().map(|&seed| seeded.get(seed).copied())
    }

    /// Draws lots for a bracket of `entrants` in which `parts`, the widest first, are already known.
    /// None if they do not fit.
    pub fn around(
        &self,
        parts: &[Vec<Option<KnightId>>],
        entrants: &[KnightId],
        dice: &mut impl Dice,
    ) -> Option<Vec<Option<KnightId>>> {
        let mut open: Vec<bool> = self.seeds.iter().map(|&seed| seed < entrants.len()).collect();
        let mut places = vec![None; open.len()];
        let mut placed = vec![false; entrants.last().map_or(0, |&last| usize::from(last) + 1)];
        for part in parts {
            // Byes are spread evenly, so stretches of one width with as many knights have one shape.
            let knights = part.iter().flatten().count();
            let fits = |stretch: &[bool]| stretch.iter().filter(|&&open| open).count() == knights;
            let stretches = open.chunks_exact(part.len()).enumerate().filter(|(_, stretch)| fits(stretch));
            let start = dice.any(stretches)?.0 * part.len();
            places[start..][..part.len()].copy_from_slice(part);
            open[start..][..part.len()].fill(false);
            part.iter().flatten().for_each(|&knight| placed[usize::from(knight)] = true);
        }
        let mut rest: Vec<_> =
            entrants.iter().copied().filter(|&knight| !placed[usize::from(knight)]).collect();
        dice.shuffle(&mut rest);
        for (place, _) in places.iter_mut().zip(open).filter(|&(_, open)| open) {
            *place = rest.pop();
        }
        Some(places)
    }
}

/// One knockout, as it went.
#[derive(Clone, Debug, Default)]
pub struct Bracket {
    /// The first round, from the top. A bye is `None`.
    pub places: Vec<Option<KnightId>>,
    /// By knight: the places in the last round that he reached. 1 is the winner, 2 the other finalist, and
    /// 0 a knight who was never in it.
    pub reached: Vec<u16>,
    /// The winner, and the knight whom he beat in the final.
    pub finalists: [Option<KnightId>; 2],
    /// The matches that were level before a tie-break.
    pub tie_breaks: u32,
    round: Vec<Option<KnightId>>,
}

impl Bracket {
    /// Empties the bracket and enters the `seeded` knights, out of a roster of `knights`.
    pub fn draw(&mut self, seeding: &Seeding, seeded: &[KnightId], knights: usize) {
        self.fill(seeding.places(seeded), knights);
    }

    /// The same, place by place.
    #[inline]
    pub fn fill(&mut self, places: impl IntoIterator<Item = Option<KnightId>>, knights: usize) {
        self.places.clear();
        self.places.extend(places);
        self.reached.clear();
        self.reached.resize(knights, 0);
        (self.finalists, self.tie_breaks) = ([None; 2], 0);
    }

    pub fn play<H: Observer>(
        &mut self,
        observer: &mut H,
        mut meet: impl FnMut([KnightId; 2], &mut H) -> Ending,
    ) {
        self.round.clone_from(&self.places);
        loop {
            let places = self.round.len();
            for &knight in self.round.iter().flatten() {
                self.reached[usize::from(knight)] = places as u16;
            }
            if places == 1 {
                break;
            }
            observer.observe(Happening::KnockoutRound { places });
            for pair in 0..places / 2 {
                self.round[pair] = match [self.round[2 * pair], self.round[2 * pair + 1]] {
                    [Some(a), Some(b)] => {
                        let ending = meet([a, b], observer);
                        let side = ending.winner.expect("a knockout match has a winner");
                        self.tie_breaks += u32::from(ending.level);
                        self.finalists[1] = Some([a, b][side.other()]);
                        Some([a, b][side])
                    }
                    [a, b] => a.or(b).inspect(|&knight| observer.observe(Happening::Bye(knight))),
                };
            }
            self.round.truncate(places / 2);
        }
        self.finalists[0] = self.round[0];
        observer.observe(self.round[0].map_or(Happening::NotHeld, Happening::Wins));
    }

    /// The most places that a round may have for reaching it to count as `outcome`.
    pub fn places_for(outcome: Outcome) -> u16 {
        match outcome {
            Outcome::Win => 1,
            Outcome::Final => 2,
            Outcome::Semifinal => 4,
            _ => u16::MAX,
        }
    }

    pub fn achieved(&self, outcome: Outcome, knight: usize) -> bool {
        (1..=Self::places_for(outcome)).contains(&self.reached[knight])
    }
}

/// The exact chance that each of `places` is in each round, from the first round to the winner's.
pub fn exact_rounds(places: &[Option<KnightId>], beats: impl Fn([KnightId; 2]) -> f64) -> Vec<Vec<f64>> {
    let mut rounds = vec![places.iter().map(|place| f64::from(place.is_some())).collect::<Vec<_>>()];
    for width in (0..places.len().ilog2()).map(|round| 1 << round) {
        let here = &rounds[rounds.len() - 1];
        let through = |place: usize| {
            let Some(knight) = places[place] else { return 0.0 };
            let first_rival = ((place / width) ^ 1) * width;
            let rivals = (first_rival..first_rival + width).filter_map(|at| Some((places[at]?, here[at])));
            let chance = rivals.map(|(rival, there)| there * beats([knight, rival])).reduce(|a, b| a + b);
            here[place] * chance.unwrap_or(1.0)
        };
        rounds.push((0..places.len()).map(through).collect());
    }
    rounds
}
