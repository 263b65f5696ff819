//! Watching many tournaments for the audit's figures.

use super::perks::{Perk, PerkTally};
use super::{Figures, Meetings, pairs};
use crate::analysis::balance::in_step;
use crate::contest::SHARE;
use crate::game::{Event, Game, KnightId, Outcome};
use crate::planchet::{self, Bracket, JoustEvent};
use crate::sim::blocks::{self, Count};
use crate::sim::{Options, Record, Scenario, Simulator, Tournament};
use crate::{Result, vionhous};

/// The most places in a group that can lead to the knockout: the bound on `joust.advance`.
const PLACES: usize = 4;

pub fn survey(scenario: &Scenario, options: &Options) -> Result<Vec<Figures>> {
    let (simulator, game) = (Simulator::new(scenario)?, scenario.rules.game());
    let tallies =
        game.contests().filter(|&event| scenario.shows(event)).map(|event| Tally::new(scenario, event));
    let blank = Tallies(tallies.filter(|tally| tally.entrants.len() >= 2).collect());
    let (Tallies(tallies), runs) = simulator.fold(options, &blank, |tallies, record| {
        tallies.0.iter_mut().for_each(|tally| tally.see(&simulator.tournament, record));
    })?;
    let dice = dice(&simulator, &tallies, options)?;
    tallies.into_iter().zip(dice).map(|(tally, dice)| tally.figures(scenario, runs, dice)).collect()
}

/// The mean dice in each event. Rolling every die is slow, and a mean needs few runs.
fn dice(simulator: &Simulator, tallies: &[Tally], options: &Options) -> Result<Vec<f64>> {
    let options = options.with_runs(options.effort.most_runs().div_ceil(50).min(10_000));
    options.monitor.expect(options.effort.most_runs());
    let (sums, runs) =
        blocks::play(&options, 1, 256, &vec![0; tallies.len()], |sums: &mut Vec<u64>, block| {
            let (mut record, mut keys) = (simulator.record(), block.dice(0));
            for _ in 0..block.runs {
                let rolled = in_step::dice_rolled(simulator, &mut record, keys.word());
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
    fn new(scenario: &Scenario, event: Event) -> Self {
        let knights = scenario.roster.knights().len();
        let pairs =
            if matches!(event, Event::Melee | Event::All) { pairs(scenario, event) } else { Vec::new() };
        let perks = match (scenario.rules.game(), event) {
            (_, Event::Sword) => vec![PerkTally::new(Perk::Bye, knights)],
            (Game::Planchet, Event::Joust) => {
                vec![PerkTally::new(Perk::Bye, knights * PLACES), PerkTally::new(Perk::SmallGroup, knights)]
            }
            (Game::Planchet, Event::Melee) => vec![PerkTally::new(Perk::Captaincy, knights)],
            (Game::Vionhous, Event::Melee) => vec![PerkTally::new(Perk::Generalship, knights)],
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

    fn see(&mut self, tournament: &Tournament, record: &Record) {
        match (record, tournament, self.event) {
            (Record::Vionhous(record), ..) => self.see_days(record),
            (Record::Planchet(record), _, Event::Sword) => {
                self.see_bracket(&record.sword, |knight| knight.into());
            }
            (Record::Planchet(record), Tournament::Planchet(tournament), Event::Joust) => {
                tournament.joust.iter().for_each(|joust| self.see_joust(joust, &record.joust));
            }
            (Record::Planchet(record), ..) => self.see_melee(&record.melee),
        }
        for (lead, pair) in self.leads.iter_mut().zip(&self.pairs) {
            let [a, b] = pair.map(|knight| self.finish[usize::from(knight)]);
            *lead += a.cmp(&b) as i64;
        }
    }

    fn see_bracket(&mut self, bracket: &Bracket, kind: impl Fn(KnightId) -> usize) {
        let winner = bracket.finalists[0];
        winner.iter().for_each(|&knight| self.wins[usize::from(knight)] += i128::from(SHARE));
        self.ties.add(bracket.tie_breaks as usize, bracket.places.iter().flatten().count() - 1);
        for pair in bracket.places.chunks(2) {
            for &knight in pair.iter().flatten() {
                self.perks[0].see(kind(knight), pair.contains(&None), won(winner, knight));
            }
        }
    }

    fn see_joust(&mut self, joust: &JoustEvent, record: &planchet::JoustRecord) {
        let advance = joust.rules.joust.advance as usize;
        for group in &joust.groups {
            let (table, small) = (&record.standings[group.clone()], group.len() < joust.groups[0].len());
            if let Some(first_out) = table.get(advance) {
                self.group_ties.add((first_out.points == table[advance - 1].points).into(), 1);
            }
            for (place, standing) in (0..).zip(table) {
                self.finish[usize::from(standing.knight)][0] = -place;
                self.perks[1].see(
                    standing.knight.into(),
                    small,
                    won(record.bracket.finalists[0], standing.knight),
                );
            }
        }
        // A group's winner is set against the same knight as the winner of a group that earns no bye.
        let finish = std::mem::take(&mut self.finish);
        self.see_bracket(&record.bracket, |knight| {
            usize::from(knight) * PLACES + finish[usize::from(knight)][0].unsigned_abs() as usize
        });
        self.finish = finish;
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
        let held = record.melee.generals.is_some();
        match event {
            Event::All => self.ties.add((sharing > 1).into(), 1),
            Event::Melee => self.ties.add((held && record.melee.winner.is_none()).into(), held.into()),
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
                .filter(|_| scenario.rules.game() == Game::Vionhous)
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
