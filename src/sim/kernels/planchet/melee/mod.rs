//! A row of melees at once, blow by blow.
//!
//! Played alone, a melee spends most of its time on branches that no processor can foresee. So all the melees
//! take a turn together, and those in which it was more than a wound or a miss are sorted: a knight seeks a foe,
//! a foe is put out, a phase is decided. Each sort is then worked through in a loop that does one thing.

mod field;
mod recorder;
mod swings;
mod turns;

use field::{Aim, Field, HIMSELF_OUT, NO_FOE, Phase};
use recorder::{Counting, Recording};
pub use recorder::{Counts, OUTCOMES};
use swings::{Armed, Swings};
use turns::Turns;

use crate::Result;
use crate::contest::Side;
use crate::dice::{Dice, Stream};
use crate::game::{Event, KnightId};
use crate::planchet::{Melee, MeleeRecord};
use crate::sim::kernels::by_knight::boxed_row;
use crate::sim::kernels::lane_rng::{LaneArray, ROW};
use crate::sim::kernels::lanes::Lanes;
use crate::sim::kernels::set::{ByKnight, Set};
use crate::sim::kernels::{Job, Kernel};

/// Whether the kernel can play it.
pub fn suits(melee: &Melee) -> bool {
    // The kernel cannot tell a hit that does no damage from a miss.
    let yields_unhurt = melee.brawlers.iter().any(|brawler| brawler.yields(brawler.hp));
    melee.draft.rated.len() > 1
        && !melee.brawlers.iter().any(|brawler| brawler.damage.is_mixed())
        && melee.known.end.is_none()
        && melee.brawlers.len() <= Field::<4>::NOBODY.into()
        && (melee.rules.melee.least_damage > 0 || !yields_unhurt)
}

/// The joust's winner and runner-up, who may captain the teams.
pub type Finalists = [Option<KnightId>; 2];

/// Plays a block of a melee that [`suits`], and counts it. `finalists` is by run, or empty if there is no joust.
pub fn count(melee: &Melee, job: Job<'_>, finalists: &[Finalists]) -> Result<Counts> {
    let mut counting = Counting::new(melee, job.block.runs as usize);
    fight(melee, job, finalists, &mut counting)?;
    Ok(counting.counts)
}

/// Plays the same melees as [`count`], and shows each run's number and record to `visit`, in any order.
pub fn each_record(
    melee: &Melee,
    job: Job<'_>,
    finalists: &[Finalists],
    visit: &mut dyn FnMut(usize, &MeleeRecord),
) -> Result<()> {
    fight(melee, job, finalists, &mut Recording::new(melee, visit))
}

fn fight(
    melee: &Melee,
    job: Job<'_>,
    finalists: &[Finalists],
    recorder: &mut dyn recorder::Recorder,
) -> Result<()> {
    if melee.brawlers.len() <= Field::<1>::NOBODY.into() {
        job.width.run(Melees::<1>::new(melee, job, finalists, recorder))
    } else {
        job.width.run(Melees::<4>::new(melee, job, finalists, recorder))
    }
}

struct Melees<'a, const WORDS: usize> {
    melee: &'a Melee,
    job: Job<'a>,
    finalists: &'a [Finalists],
    recorder: &'a mut dyn recorder::Recorder,
    /// The fewest hit points with which a knight neither yields nor falls.
    least_hp: ByKnight<i32, WORDS>,
    /// By striker and foe.
    aims: Vec<ByKnight<Aim, WORDS>>,
    armed: ByKnight<Armed, WORDS>,
    turns: Turns,
    chosen: LaneArray<Aim>,
    /// The lanes in which a melee is being fought.
    busy: Lanes,
    /// By lane, in the free-for-all: the team that has won.
    victors: LaneArray<Side>,
    begun: usize,
    teams: [Vec<KnightId>; 2],
    unpicked: Vec<(KnightId, u64)>,
}

impl<const WORDS: usize> Kernel for Melees<'_, WORDS> {
    type Output = Result<()>;

    #[inline(always)]
    fn run(mut self) -> Result<()> {
        let (fields, rng) = (&mut *boxed_row(Field::<WORDS>::new()), &mut self.job.rng(Event::Melee));
        let (mut swings, last_round) = (Swings::new(self.melee), self.melee.rules.melee.max_rounds as u16);
        for (lane, field) in fields.iter_mut().enumerate() {
            self.line_up(lane, field, &mut rng.spare);
        }
        while !self.busy.is_empty() {
            self.job.monitor.check()?;
            let (mut spare_hp, mut is_decided) = (self.turns.take(fields, &mut swings, rng), [false; ROW]);
            let gone = rng.width.lanes_where(|lane| spare_hp[lane] == HIMSELF_OUT) & self.busy;
            for lane in gone {
                self.turns.leave_line(lane, &mut fields[lane]);
            }
            let seeking = rng.width.lanes_where(|lane| spare_hp[lane] <= NO_FOE) & self.busy & !gone;
            for lane in self.seek(seeking, fields, &mut rng.spare) {
                let (field, aim) = (&mut fields[lane], self.chosen[lane]);
                field.set_on(self.turns.acting(lane), aim);
                field.men[aim.foe()].spare_hp -= swings.wound(lane, aim.ways());
                spare_hp[lane] = field.men[aim.foe()].spare_hp;
            }
            let felling =
                rng.width.lanes_where(|lane| (NO_FOE < spare_hp[lane]) & (spare_hp[lane] < 0)) & self.busy;
            for lane in felling {
                self.fell(lane, &mut fields[lane], &mut rng.spare);
                is_decided[lane] = fields[lane].phase.is_decided();
            }
            for lane in
                self.turns.end_rounds(last_round, rng) | rng.width.lanes_where(|lane| is_decided[lane])
            {
                self.end_phase(lane, &mut fields[lane], &mut rng.spare);
            }
        }
        Ok(())
    }
}

impl<'a, const WORDS: usize> Melees<'a, WORDS> {
    fn new(
        melee: &'a Melee,
        job: Job<'a>,
        finalists: &'a [Finalists],
        recorder: &'a mut dyn recorder::Recorder,
    ) -> Self {
        let (rules, brawlers) = (&melee.rules, &melee.brawlers);
        let (mut least_hp, mut armed, mut aims) = (ByKnight::default(), ByKnight::default(), Vec::new());
        for (knight, own) in (0..).zip(brawlers) {
            let out_at = own.yields_at.map_or(i32::MIN, |hp| hp.min(own.hp - 1)).max(rules.melee.felled_at);
            (least_hp[knight], armed[knight]) = (out_at + 1, Armed::new(knight, own.damage));
            let mut at = ByKnight::default();
            for (foe, other) in (0..).zip(brawlers) {
                at[foe] = Aim::new(foe, own.fighter.against(other.fighter, rules).ways() as u8);
            }
            aims.push(at);
        }
        Self {
            melee,
            job,
            finalists,
            recorder,
            least_hp,
            aims,
            armed,
            turns: Turns::new(),
            chosen: [Aim::default(); ROW],
            busy: Lanes::default(),
            victors: [Side::A; ROW],
            begun: 0,
            teams: Default::default(),
            unpicked: Vec::new(),
        }
    }

    /// Starts the next run in `lane`, if there is one.
    #[inline(always)]
    fn line_up(&mut self, lane: usize, field: &mut Field<WORDS>, dice: &mut Stream) {
        let run = self.begun;
        self.busy.put(lane, run < self.job.block.runs as usize);
        if run == self.job.block.runs as usize {
            return self.turns.begin(lane, 0);
        }
        self.begun += 1;
        self.melee.pick(
            self.finalists.get(run).copied().unwrap_or_default(),
            &mut self.teams,
            &mut self.unpicked,
            dice,
        );
        self.recorder.begin(lane, run, &self.teams);
        let mut teams = [Set::EMPTY; 2];
        for side in Side::BOTH {
            for knight in self.teams[side].iter().map(|&knight| knight as u8) {
                field.men[knight].spare_hp =
                    (self.melee.brawlers[usize::from(knight)].hp - self.least_hp[knight]) as i16;
                teams[side].flip(knight);
            }
        }
        self.begin(lane, field, Phase::team_fight(teams, self.melee.rules.melee.max_attackers as u8));
        // Shuffling the longer line alone gives every line-up the same chance.
        let longer = usize::from(self.teams[1].len() > self.teams[0].len());
        dice.shuffle(&mut self.teams[longer]);
        for (&a, &b) in self.teams[0].iter().zip(&self.teams[1]) {
            field.set_on(a as u8, self.aims[usize::from(a)][b as u8]);
            field.set_on(b as u8, self.aims[usize::from(b)][a as u8]);
        }
    }

    #[inline(always)]
    fn begin(&mut self, lane: usize, field: &mut Field<WORDS>, phase: Phase<WORDS>) {
        self.turns.begin(lane, phase.standing.len() as u16);
        field.begin(phase, &self.armed);
    }

    /// Gives those of `lanes` in which he has `chosen` a foe.
    #[inline(always)]
    fn seek(&mut self, lanes: Lanes, fields: &mut LaneArray<Field<WORDS>>, dice: &mut Stream) -> Lanes {
        let mut finding = lanes;
        for lane in lanes {
            let (field, knight) = (&mut fields[lane], self.turns.acting(lane));
            let (had_none, choice) =
                (field.leave_foe(knight) == Field::<WORDS>::NOBODY, field.choice(knight));
            let is_odd_man = had_none & (self.turns.round[lane] == 1) & !field.phase.is_free_for_all;
            if choice.is_empty() | is_odd_man {
                finding.put(lane, false);
            } else {
                let foe = choice.nth(dice.lots(choice.len() as usize) as u32);
                self.chosen[lane] = self.aims[usize::from(knight)][foe];
            }
        }
        finding
    }

    /// His foe yields or falls.
    #[inline(always)]
    fn fell(&mut self, lane: usize, field: &mut Field<WORDS>, dice: &mut Stream) {
        let (knight, rules) = (self.turns.acting(lane), &self.melee.rules.melee);
        let (foe, victor) = (field.men[knight].aim.foe(), &self.melee.brawlers[usize::from(knight)]);
        let mut hp = i32::from(field.men[foe].spare_hp) + self.least_hp[foe];
        if !dice.happens(victor.mercy) && !self.melee.is_felled(hp) {
            std::hint::cold_path();
            hp -= dice.total(victor.damage).max(rules.least_damage);
        }
        self.recorder.put_out(lane, foe.into(), hp);
        field.put_out(foe);
    }

    /// Of a phase that is decided, or out of rounds.
    #[inline(always)]
    fn end_phase(&mut self, lane: usize, field: &mut Field<WORDS>, dice: &mut Stream) {
        let mut phase = field.phase;
        let hp = |knight: u8| i32::from(field.men[knight].spare_hp) + self.least_hp[knight];
        if !phase.is_free_for_all {
            let standing = phase.teams.map(|team| phase.standing & team);
            let team = Side::ahead(standing.map(|team| !team.is_empty()))
                .or_else(|| Side::ahead(standing.map(|team| team.iter().map(hp).sum::<i32>())))
                .unwrap_or_else(|| Side::BOTH[dice.lots(2)]);
            (phase, self.victors[lane]) = (phase.free_for_all(team), team);
            if !phase.is_decided() {
                return self.begin(lane, field, phase);
            }
        }
        let winner = dice.best(phase.standing.iter(), hp).expect("somebody stands");
        self.recorder.end(lane, self.victors[lane], winner.into());
        self.line_up(lane, field, dice);
    }
}
