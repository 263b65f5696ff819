//! The three days of Vionhous, with sets of knights as bits and few branches.

mod challenges;
mod melee;

use challenges::{Day, Ladder};
use melee::Field;

use super::cup::{Cup, Orders};
use super::set::Set;
use super::{Job, Kernel};
use crate::Result;
use crate::contest::{SHARE, Side};
use crate::dice::Dice;
use crate::game::{Event, KnightId, Outcome};
use crate::sim::tally::{Measure, Sum, Tally};
use crate::vionhous::{Melee, Tournament};

const MOST_KNIGHTS: usize = 255;
/// With honours further apart, putting the ladder back would cost more than it saves.
const MOST_RUNGS: i32 = 1 << 14;

pub struct Vionhous<'a> {
    tournament: &'a Tournament,
    days: [Option<Day<'a>>; 2],
    /// The most that challenges can move a knight's honour.
    reach: i32,
}

impl<'a> Vionhous<'a> {
    /// None if it is not a tournament that the kernel can play.
    pub fn new(tournament: &'a Tournament) -> Option<Self> {
        let honour = &tournament.honour;
        let spread = honour.iter().max()? - honour.iter().min()?;
        let mut kernel = (honour.len() <= MOST_KNIGHTS && spread <= MOST_RUNGS).then_some(Self {
            tournament,
            days: [None, None],
            reach: 0,
        })?;
        for (day, challenges) in kernel.days.iter_mut().zip([&tournament.jousts, &tournament.duels]) {
            if let Some(challenges) = challenges {
                *day = Some(Day::new(challenges)?);
                kernel.reach += challenges.stake * challenges.entrants.len() as i32;
            }
        }
        Some(kernel)
    }

    pub fn play(&self, job: Job<'_>, tally: &mut Tally<'_>) -> Result<()> {
        let fortunes = if self.tournament.honour.len() <= 64 {
            job.width.run(Tournaments::<1> { kernel: self, job })
        } else {
            job.width.run(Tournaments::<4> { kernel: self, job })
        }?;
        for (&measure, sum) in tally.measures.iter().zip(&mut tally.sums) {
            *sum += fortunes.sum(measure);
        }
        Ok(())
    }
}

/// A small whole number for each knight, and its square, summed over a block.
#[derive(Clone)]
struct Sums {
    totals: Vec<i64>,
    squares: Vec<i64>,
}

impl Sums {
    #[inline(always)]
    fn add(&mut self, value: impl Fn(u8) -> i32) {
        for (knight, (total, squares)) in self.totals.iter_mut().zip(&mut self.squares).enumerate() {
            let value = i64::from(value(knight as u8));
            *total += value;
            *squares += value * value;
        }
    }
}

/// How often each knight has been in a set, counted eight knights to a word and a byte to a knight.
#[derive(Clone)]
struct Counts {
    bytes: Vec<u64>,
    counts: Vec<u64>,
}

impl Counts {
    /// The bytes must be emptied before they can overflow.
    const MOST_SETS: usize = 255;

    #[inline(always)]
    fn add<const WORDS: usize>(&mut self, set: Set<WORDS>) {
        for (eighth, bytes) in self.bytes.iter_mut().enumerate() {
            *bytes += set.spread(eighth);
        }
    }

    fn empty(&mut self) {
        for (counts, bytes) in self.counts.chunks_mut(8).zip(&mut self.bytes) {
            counts
                .iter_mut()
                .zip(std::mem::take(bytes).to_le_bytes())
                .for_each(|(count, byte)| *count += u64::from(byte));
        }
    }
}

/// What has befallen the knights in a block's tournaments.
struct Fortunes {
    /// By day, and then for all three.
    honour: [Sums; 4],
    /// Injuries likewise, and then the melee's sets.
    counts: [Counts; 8],
    silver: Vec<Sum>,
    wins: Vec<i64>,
}

const GENERAL: usize = 4;
const CAPTURED: usize = 5;
const ARMY_WON: usize = 6;
const ARMY_LEVEL: usize = 7;

impl Fortunes {
    fn new(knights: usize) -> Self {
        let sums = Sums { totals: vec![0; knights], squares: vec![0; knights] };
        let counts = Counts { bytes: vec![0; knights.div_ceil(8)], counts: vec![0; knights] };
        Self {
            honour: std::array::repeat(sums),
            counts: std::array::repeat(counts),
            silver: vec![Sum::default(); knights],
            wins: vec![0; knights],
        }
    }

    fn sum(&self, Measure { event, knight, outcome }: Measure) -> Sum {
        let day = [Event::Joust, Event::Duel, Event::Melee].iter().position(|&day| day == event).unwrap_or(3);
        let knight = usize::from(knight);
        let shares = |set: usize| i128::from(self.counts[set].counts[knight]) * i128::from(SHARE);
        let total = match outcome {
            Outcome::Honour => {
                return Sum {
                    total: self.honour[day].totals[knight].into(),
                    squares: self.honour[day].squares[knight].into(),
                };
            }
            Outcome::Silver => return self.silver[knight],
            Outcome::Win => self.wins[knight].into(),
            Outcome::General => shares(GENERAL),
            Outcome::Captured => shares(CAPTURED),
            Outcome::TeamWin => shares(ARMY_WON) + shares(ARMY_LEVEL) / 2,
            _ => shares(day),
        };
        Sum { total, squares: 0 }
    }
}

struct Tournaments<'a, const WORDS: usize> {
    kernel: &'a Vionhous<'a>,
    job: Job<'a>,
}

impl<const WORDS: usize> Kernel for Tournaments<'_, WORDS> {
    type Output = Result<Fortunes>;

    #[inline(always)]
    fn run(self) -> Result<Fortunes> {
        let Vionhous { tournament, days, reach } = self.kernel;
        let (knights, cup) = (tournament.honour.len(), &mut self.job.cup(Event::All));
        let set = |entrants: &[KnightId]| entrants.iter().map(|&knight| knight as u8).collect::<Set<WORDS>>();
        let days = days.each_ref().map(|day| day.as_ref().map(|day| (day, set(&day.challenges.entrants))));
        let mut melee =
            tournament.melee.as_ref().map(|melee| (melee, Field::new(melee), set(&melee.entrants)));
        let (mut ladder, mut orders) = (Ladder::new(&tournament.honour, *reach), Orders::new(knights));
        let (start, mut honour, mut fortunes) = (ladder.rungs, ladder.rungs, Fortunes::new(knights));
        for run in 1..=self.job.block.runs as usize {
            self.job.watch.go_on()?;
            let (mut fit, mut injured) = (!Set::EMPTY, Set::EMPTY);
            honour[..knights].copy_from_slice(&start[..knights]);
            for (number, day) in days.iter().enumerate() {
                let Some((day, entrants)) = day else { continue };
                let hurt = day.play(*entrants, &mut fit, &mut ladder, &mut orders, cup);
                fortunes.counts[number].add(hurt);
                fortunes.honour[number]
                    .add(|knight| ladder.rungs[usize::from(knight)] - honour[usize::from(knight)]);
                honour[..knights].copy_from_slice(&ladder.rungs[..knights]);
                injured = injured | hurt;
            }
            if let Some((melee, field, entrants)) = &mut melee
                && (*entrants & fit).len() > 1
            {
                field.play(*entrants & fit, &honour, &mut orders, cup);
                ransom(melee, field, &mut honour, &mut fortunes, cup);
                fortunes.counts[2].add(field.injured);
                fortunes.honour[2]
                    .add(|knight| honour[usize::from(knight)] - ladder.rungs[usize::from(knight)]);
                injured = injured | field.injured;
            }
            fortunes.counts[3].add(injured);
            fortunes.honour[3].add(|knight| honour[usize::from(knight)] - start[usize::from(knight)]);
            let most = honour[..knights].iter().copied().max().unwrap_or(0);
            let share = SHARE / honour[..knights].iter().filter(|&&own| own == most).count() as i64;
            fortunes
                .wins
                .iter_mut()
                .zip(&honour)
                .for_each(|(wins, &own)| *wins += if own == most { share } else { 0 });
            ladder.reset();
            if run % Counts::MOST_SETS == 0 {
                fortunes.counts.iter_mut().for_each(Counts::empty);
            }
        }
        fortunes.counts.iter_mut().for_each(Counts::empty);
        Ok(fortunes)
    }
}

#[inline(always)]
fn ransom<const WORDS: usize>(
    melee: &Melee,
    field: &Field<'_, WORDS>,
    honour: &mut [i32; 256],
    fortunes: &mut Fortunes,
    cup: &mut Cup,
) {
    let rules = &melee.rules.melee;
    let (mut gained, mut captured, mut silver) = ([0; 2], Set::EMPTY, [0; 256]);
    for side in Side::BOTH {
        for prisoner in field.prisoners[side].as_slice() {
            let (knight, general) =
                (usize::from(prisoner.knight), prisoner.knight == field.generals[side.other()]);
            silver[knight] -= rules.ransom.of(general);
            silver[usize::from(prisoner.captor)] += rules.ransom.of(general);
            honour[knight] -= rules.honour_lost.of(general);
            gained[side] += rules.honour_lost.of(general);
            captured.put(prisoner.knight, true);
        }
    }
    for side in Side::BOTH {
        let mut heir = field.generals[side];
        if captured.has(heir) & (gained[side] > 0) {
            let free = field.armies[side] & !captured;
            heir = cup
                .spare
                .best(free.iter(), |knight| honour[usize::from(knight)])
                .expect("somebody holds them");
        }
        honour[usize::from(heir)] += gained[side];
    }
    fortunes.silver.iter_mut().zip(silver).for_each(|(sum, silver)| sum.add(silver.into(), 1));
    fortunes.counts[GENERAL].add(Set::<WORDS>::from_iter(field.generals));
    fortunes.counts[CAPTURED].add(captured);
    match Side::ahead(gained) {
        Some(side) => fortunes.counts[ARMY_WON].add(field.armies[side]),
        None => fortunes.counts[ARMY_LEVEL].add(field.armies[0] | field.armies[1]),
    }
}
