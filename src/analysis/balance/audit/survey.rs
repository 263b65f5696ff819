//! Watching many tournaments for the audit's figures.

use super::perks::{Perk, PerkTally};
use super::{Figures, Meetings, pairs};
use crate::analysis::balance::dice_count;
use crate::contest::{NoObserver, SHARE};
use crate::formats::Played;
use crate::game::{Event, EventKind, Game, KnightId, Outcome};
use crate::sim::blocks::{self, Count};
use crate::sim::{Options, Record, Scenario, Simulator};
use crate::tournament::ScheduledEvent;
use crate::{Result, planchet, vionhous};

pub fn survey(scenario: &Scenario, options: &Options) -> Result<Vec<Figures>> {
    let simulator = Simulator::new(scenario)?;
    let events = scenario.rules.contests().into_iter().filter(|&event| scenario.shows(event));
    let tallies = events.map(|event| Tally::new(scenario, event, simulator.tournament.scheduled(event)));
    let blank = Tallies(tallies.filter(|tally| tally.entrants.len() >= 2).collect());
    // A record says only how a scheduled event ended. Byes and ties need the plain rules.
    options.monitor.expect(options.effort.most_runs());
    let (mut tallies, runs) = blocks::play(options, 2, simulator.block(), &blank, |tallies, block| {
        for tally in &mut tallies.0 {
            let Some(event) = simulator.tournament.scheduled(tally.event) else { continue };
            let (mut played, dice) = (Played::default(), &mut block.dice(event.event.stream()));
            for _ in 0..block.runs {
                event.play(&mut played, dice, &mut NoObserver);
                tally.see_schedule(event, &played);
            }
        }
        Ok(())
    })?;
    let is_scheduled = |tally: &Tally| simulator.tournament.scheduled(tally.event).is_some();
    if !blank.0.iter().all(is_scheduled) {
        let (others, _) = simulator.fold(&options.with_runs(runs), &blank, |tallies, record| {
            tallies.0.iter_mut().filter(|tally| !is_scheduled(tally)).for_each(|tally| tally.see(record));
        })?;
        tallies.merge(others);
    }
    let dice = dice(&simulator, &tallies.0, options)?;
    tallies.0.into_iter().zip(dice).map(|(tally, dice)| tally.figures(scenario, runs, dice)).collect()
}

/// The mean dice in each event. Rolling every die is slow, and a mean needs few runs.
fn dice(simulator: &Simulator, tallies: &[Tally], options: &Options) -> Result<Vec<f64>> {
    let options = options.with_runs(options.effort.most_runs().div_ceil(50).min(10_000));
    options.monitor.expect(options.effort.most_runs());
    let (sums, runs) =
        blocks::play(&options, 1, 256, &vec![0; tallies.len()], |sums: &mut Vec<u64>, block| {
            let (mut record, mut keys) = (simulator.record(), block.dice(0));
            for _ in 0..block.runs {
                let rolled = dice_count::dice_rolled(simulator, &mut record, keys.word());
                sums.iter_mut().zip(tallies).for_each(|(sum, tally)| *sum += rolled(tally.event));
            }
            Ok(())
        })?;
    Ok(sums.into_iter().map(|sum| sum as f64 / runs as f64).collect())
}

/// So many out of so many.
#[derive(Clone, Copy, Default)]
struct Rate([u64; 2]);

impl Rate {
    fn add(&mut self, some: usize, all: usize) {
        self.0 = [self.0[0] + some as u64, self.0[1] + all as u64];
    }

    fn share(self) -> Option<f64> {
        (self.0[1] > 0).then(|| self.0[0] as f64 / self.0[1] as f64)
    }
}

#[derive(Clone)]
struct Tally {
    event: Event,
    entrants: Vec<KnightId>,
    /// By knight, in parts of [`SHARE`].
    wins: Vec<i128>,
    /// Those whose finishing order is followed, where there are no matches to solve.
    pairs: Vec<[KnightId; 2]>,
    /// By pair: the times that the first finished ahead, less the times that the second did.
    leads: Vec<i64>,
    ties: Rate,
    group_ties: Rate,
    hurt: Rate,
    slain: Rate,
    perks: Vec<PerkTally>,
    /// By knight, for the run in hand: the higher, the better he finished.
    finish: Vec<[i64; 2]>,
}

#[derive(Clone)]
struct Tallies(Vec<Tally>);

impl Count for Tallies {
    fn merge(&mut self, other: Self) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            own.wins.merge(other.wins);
            own.leads.merge(other.leads);
            let rates = [&mut own.ties, &mut own.group_ties, &mut own.hurt, &mut own.slain];
            for (own, other) in rates.into_iter().zip([other.ties, other.group_ties, other.hurt, other.slain])
            {
                own.0 = [0, 1].map(|at| own.0[at] + other.0[at]);
            }
            own.perks.iter_mut().zip(other.perks).for_each(|(own, other)| own.merge(other));
        }
    }
}

impl Tally {
    fn new(scenario: &Scenario, event: Event, scheduled: Option<&ScheduledEvent>) -> Self {
        let knights = scenario.roster.knights().len();
        let pairs =
            if matches!(event, Event::Melee | Event::All) { pairs(scenario, event) } else { Vec::new() };
        let game = scenario.rules.game();
        let perks = match (scheduled, game.kind(event), game) {
            (Some(own), ..) => {
                let ranks = own.schedule.advance().max(1);
                vec![PerkTally::new(Perk::Bye, knights * ranks), PerkTally::new(Perk::SmallGroup, knights)]
            }
            (_, Some(EventKind::Melee), Game::Planchet) => vec![PerkTally::new(Perk::Captaincy, knights)],
            (_, Some(EventKind::Melee), Game::Vionhous) => vec![PerkTally::new(Perk::Generalship, knights)],
            _ => Vec::new(),
        };
        Self {
            event,
            entrants: scenario.roster.entrants(event),
            wins: vec![0; knights],
            leads: vec![0; pairs.len()],
            pairs,
            ties: Rate::default(),
            group_ties: Rate::default(),
            hurt: Rate::default(),
            slain: Rate::default(),
            perks,
            finish: vec![[0; 2]; knights],
        }
    }

    /// For an event that is not a scheduled one.
    fn see(&mut self, record: &Record) {
        match &record.days {
            Some(days) => self.see_days(days),
            None if self.event == Event::All => self.see_points(record),
            None => self.see_melee(&record.melee),
        }
        for (lead, pair) in self.leads.iter_mut().zip(&self.pairs) {
            let [a, b] = pair.map(|knight| {
                // As one number, the two compare without a branch.
                let [first, then] = self.finish[usize::from(knight)].map(i128::from);
                (first << 64) + then
            });
            *lead += a.cmp(&b) as i64;
        }
    }

    fn see_schedule(&mut self, event: &ScheduledEvent, played: &Played) {
        let schedule = &event.schedule;
        let (winner, cut) = (played.order(schedule).next(), schedule.advance().max(1));
        winner.iter().for_each(|&knight| self.wins[usize::from(knight)] += i128::from(SHARE));
        self.ties.add(played.tie_breaks as usize, played.matches as usize);
        for group in &schedule.groups {
            let (table, small) = (&played.standings[group.clone()], group.len() < schedule.groups[0].len());
            if let Some(first_out) = table.get(cut) {
                self.group_ties.add((first_out.points == table[cut - 1].points).into(), 1);
            }
            for (rank, line) in (0..).zip(table) {
                self.finish[usize::from(line.knight)][0] = rank;
                self.perks[1].see(line.knight.into(), small, won(winner, line.knight));
            }
        }
        for meeting in schedule.rounds.iter().take(1).flat_map(|round| &round.meetings) {
            for knight in meeting.slots.iter().flatten().map(|&slot| played.seeded[slot]) {
                // A group's winner is set against the same knight as the winner of a group that earns no bye.
                let kind =
                    usize::from(knight) * cut + (self.finish[usize::from(knight)][0] as usize).min(cut - 1);
                self.perks[0].see(kind, meeting.slots.contains(&None), won(winner, knight));
            }
        }
    }

    fn see_melee(&mut self, melee: &planchet::MeleeRecord) {
        for &knight in &self.entrants {
            let (at, won) = (usize::from(knight), won(melee.winner, knight));
            self.wins[at] += i128::from(won);
            self.finish[at] = [i64::MAX, won];
            self.perks[0].see(at, melee.captains.contains(&Some(knight)), won);
        }
        (0..).zip(&melee.put_out).for_each(|(turn, &knight)| self.finish[usize::from(knight)] = [turn, 0]);
        self.hurt.add(melee.men.iter().filter(|man| man.felled).count(), 1);
        self.slain.add(melee.men.iter().filter(|man| man.slain).count(), 1);
    }

    /// For a championship that goes by points for places.
    fn see_points(&mut self, record: &Record) {
        let mut sharing = 0;
        for &knight in &self.entrants {
            let (at, won) = (usize::from(knight), record.amount(Event::All, Outcome::Win, knight));
            self.finish[at] = [record.points[at], 0];
            self.wins[at] += i128::from(won);
            sharing += usize::from(won > 0);
        }
        self.ties.add((sharing > 1).into(), 1);
    }

    fn see_days(&mut self, record: &vionhous::Record) {
        let event = self.event;
        for &knight in &self.entrants {
            let at = usize::from(knight);
            self.finish[at] = match event {
                Event::All => [record.honour[at].into(), 0],
                _ => [record.measure(event, Outcome::Honour, knight), record.silver[at]],
            };
        }
        let honours = self.entrants.iter().map(|&knight| self.finish[usize::from(knight)][0]);
        let most = honours.clone().max();
        let sharing = honours.filter(|&honour| Some(honour) == most).count();
        for &knight in &self.entrants {
            let at = usize::from(knight);
            let won = if Some(self.finish[at][0]) == most { SHARE / sharing as i64 } else { 0 };
            self.wins[at] += i128::from(won);
            if event == Event::Melee && record.melee.men[at].army.is_some() {
                self.perks[0].see(at, record.measure(event, Outcome::General, knight) > 0, won);
            }
        }
        let injured = |&&knight: &&KnightId| record.measure(event, Outcome::Injured, knight) > 0;
        self.hurt.add(self.entrants.iter().filter(injured).count(), 1);
        let was_fought = record.melee.generals.is_some();
        match event {
            Event::All => self.ties.add((sharing > 1).into(), 1),
            Event::Melee => {
                self.ties.add((was_fought && record.melee.winner.is_none()).into(), was_fought.into())
            }
            _ => {
                let day = &record.days[usize::from(event == Event::Duel)];
                self.ties.add(day.ties as usize, day.matches as usize);
            }
        }
    }

    fn figures(self, scenario: &Scenario, runs: u64, dice: f64) -> Result<Figures> {
        let chance = |knight: KnightId| self.wins[usize::from(knight)] as f64 / SHARE as f64 / runs as f64;
        let mut chances: Vec<_> = self.entrants.iter().map(|&knight| (knight, chance(knight))).collect();
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        let meetings = Meetings::of(scenario, self.event)?;
        let leads = self.leads.iter().map(|lead| lead.abs() as f64 / runs as f64);
        Ok(Figures {
            event: self.event,
            chances,
            skill: meetings
                .as_ref()
                .map_or_else(|| leads.sum::<f64>() / self.pairs.len() as f64, Meetings::skill),
            challenger: meetings
                .filter(|_| {
                    scenario.rules.game().kind(self.event) == Some(EventKind::Challenges)
                        && !scenario.rules.is_stated(self.event)
                })
                .map(|all| all.challenger()),
            ties: self.ties.share(),
            group_ties: self.group_ties.share(),
            perks: self.perks.iter().filter_map(PerkTally::worth).collect(),
            hurt: self.hurt.share(),
            slain: self.slain.share(),
            dice,
        })
    }
}

fn won(winner: Option<KnightId>, knight: KnightId) -> i64 {
    SHARE * i64::from(winner == Some(knight))
}
