//! Melees of any size, one at a time, at a cost in proportion to the field.
//!
//! # Layout
//! Each knight is a [`Man`]. Those who stand are also listed by team and by their number of attackers, so that
//! finding the least beset enemy takes no search. A knight's attackers are a linked list.
//!
//! # Invariants
//! - A knight is in [`Fight::lists`] exactly while he stands, at the place that his `Man` gives.
//! - A knight leaves his foe only when that foe is out. So a standing knight's list of attackers never needs a
//!   removal, and those in it who are out are skipped.

use rustc_hash::FxHashMap;

use super::runs::{Runs, winning_team};
use crate::Result;
use crate::contest::Side;
use crate::dice::{Dice, Expression, Stream};
use crate::game::{Event, KnightId};

pub fn fight(mut runs: Runs<'_>) -> Result<()> {
    let (melee, dice) = (runs.melee, &mut runs.job.block.dice(Event::Melee.stream()));
    let mut kinds = FxHashMap::default();
    for own in &melee.brawlers {
        kinds.entry(own.damage).or_insert_with(|| listed(own.damage));
    }
    let damage = melee.brawlers.iter().map(|own| kinds[&own.damage].as_slice()).collect();
    // The last man stands for nobody, and is always out.
    let men = vec![Man::default(); melee.brawlers.len() + 1];
    let mut fight = Fight {
        men,
        damage,
        lists: Default::default(),
        standing: [0; 2],
        order: Vec::new(),
        most_attackers: 0,
        is_free_for_all: false,
    };
    while runs.begin(0, dice) {
        fight.play(&mut runs, dice)?;
    }
    Ok(())
}

/// The total of each way that the dice can fall. It is empty if there are too many ways.
fn listed(damage: Expression) -> Vec<i32> {
    const MOST_WAYS: usize = 2000;
    let one_more = |totals: Vec<i32>, sides: u32| {
        let fits = totals.len() * sides as usize <= MOST_WAYS;
        totals
            .iter()
            .filter(|_| fits)
            .flat_map(|total| (1..=sides as i32).map(move |face| total + face))
            .collect()
    };
    damage.dice().fold(vec![damage.plus], one_more)
}

#[derive(Clone, Copy, Default)]
struct Man {
    /// The damage that would put him out. He stands while it is above 0.
    endurance: i32,
    foe: KnightId,
    /// The faces of the die that hit his foe.
    ways: u16,
    team: u16,
    attackers: u16,
    /// Where he is among those of his team who have as many attackers.
    place: u16,
    last_attacker: KnightId,
    /// The knight who set on his foe before he did.
    earlier_attacker: KnightId,
}

struct Fight<'a> {
    men: Vec<Man>,
    /// By knight: his damage, as [`listed`].
    damage: Vec<&'a [i32]>,
    /// By team and number of attackers. In the free-for-all, everyone is in the first team.
    lists: [Vec<Vec<KnightId>>; 2],
    /// By team.
    standing: [usize; 2],
    /// Those who stood when the round began.
    order: Vec<KnightId>,
    most_attackers: u16,
    is_free_for_all: bool,
}

impl Fight<'_> {
    fn man(&mut self, knight: KnightId) -> &mut Man {
        &mut self.men[usize::from(knight)]
    }

    fn nobody(&self) -> KnightId {
        (self.men.len() - 1) as KnightId
    }

    fn play(&mut self, runs: &mut Runs<'_>, dice: &mut Stream) -> Result<()> {
        let (melee, [a, b]) = (runs.melee, &runs.teams);
        for &knight in a.iter().chain(b) {
            self.man(knight).endurance =
                melee.brawlers[usize::from(knight)].hp - runs.out_at[usize::from(knight)];
        }
        self.begin_phase([a, b], melee.rules.melee.max_attackers as u16);
        for (&a, &b) in a.iter().zip(b) {
            self.set_on(runs, a, b);
            self.set_on(runs, b, a);
        }
        self.fight_phase(runs, dice)?;
        let left = [0, 1].map(|team| self.lists[team].concat());
        let hp = |men: &[Man], runs: &Runs<'_>, knight| {
            men[usize::from(knight)].endurance + runs.out_at[usize::from(knight)]
        };
        let total = |side: Side| left[side].iter().map(|&knight| hp(&self.men, runs, knight)).sum();
        let team = winning_team(self.standing.map(|count| count > 0), total, dice);
        self.begin_phase([&left[team], &[]], u16::MAX);
        if !self.is_decided() {
            self.fight_phase(runs, dice)?;
        }
        let winner = dice.best(self.lists[0].iter().flatten().copied(), |knight| hp(&self.men, runs, knight));
        runs.recorder.end(0, team, winner.expect("somebody stands"));
        Ok(())
    }

    /// Nobody has a foe yet. With no second team, it is the free-for-all.
    fn begin_phase(&mut self, teams: [&[KnightId]; 2], most_attackers: u16) {
        let nobody = self.nobody();
        for (team, knights) in (0..).zip(teams) {
            let lists = &mut self.lists[usize::from(team)];
            lists.resize(lists.len().max(1), Vec::new());
            lists.iter_mut().for_each(Vec::clear);
            lists[0].extend(knights);
            for (place, &knight) in (0..).zip(knights) {
                let man = self.man(knight);
                *man = Man { foe: nobody, team, attackers: 0, place, last_attacker: nobody, ..*man };
            }
        }
        (self.order, self.standing) = (teams.concat(), teams.map(<[_]>::len));
        (self.most_attackers, self.is_free_for_all) = (most_attackers, teams[1].is_empty());
    }

    fn is_decided(&self) -> bool {
        if self.is_free_for_all { self.standing[0] == 1 } else { self.standing.contains(&0) }
    }

    fn fight_phase(&mut self, runs: &mut Runs<'_>, dice: &mut Stream) -> Result<()> {
        let rules = &runs.melee.rules;
        // The swings have dice of their own, which can stay in registers.
        let mut swings = Stream::new(dice.word(), &[]);
        for round in 0..rules.melee.max_rounds {
            runs.job.monitor.check()?;
            self.order.retain(|&knight| self.men[usize::from(knight)].endurance > 0);
            dice.shuffle(&mut self.order);
            for turn in 0..self.order.len() {
                let knight = self.order[turn];
                let Man { endurance, foe, .. } = *self.man(knight);
                if endurance <= 0 || self.man(foe).endurance <= 0 {
                    let is_odd_man = round == 0 && foe == self.nobody() && !self.is_free_for_all;
                    if endurance <= 0 || is_odd_man {
                        continue;
                    }
                    let Some(foe) = self.choose_foe(knight, dice) else { continue };
                    self.set_on(runs, knight, foe);
                }
                let (Man { foe, ways, .. }, damage) = (*self.man(knight), self.damage[usize::from(knight)]);
                let [face, way] = swings.two_lots([rules.die as u32, damage.len().max(1) as u32]);
                let wound = match damage.get(way) {
                    Some(&wound) => wound,
                    None => dice.total(runs.melee.brawlers[usize::from(knight)].damage),
                };
                let (hits, wound) = (face < ways.into(), wound.max(rules.melee.least_damage));
                self.man(foe).endurance -= std::hint::select_unpredictable(hits, wound, 0);
                if self.man(foe).endurance <= 0 {
                    runs.put_out(0, [knight, foe], -self.man(foe).endurance, dice);
                    self.put_out(foe);
                    if self.is_decided() {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    fn choose_foe(&self, knight: KnightId, dice: &mut Stream) -> Option<KnightId> {
        let man = |knight: KnightId| &self.men[usize::from(knight)];
        let own = man(knight);
        let attackers =
            std::iter::successors(Some(own.last_attacker), |&other| Some(man(other).earlier_attacker));
        let attackers = attackers.take_while(|&other| other != self.nobody());
        let is_open =
            |&other: &KnightId| man(other).endurance > 0 && man(other).attackers < self.most_attackers;
        dice.any(attackers.filter(is_open)).or_else(|| {
            let enemies = &self.lists[usize::from(!self.is_free_for_all && own.team == 0)];
            (0..self.most_attackers).zip(enemies).find_map(|(attackers, list)| {
                let is_listed = self.is_free_for_all && own.attackers == attackers;
                let others = list.len() - usize::from(is_listed);
                // If the lot falls on himself, it stands for the last in the list.
                let lot = (others > 0).then(|| dice.lots(others))?;
                Some(if list[lot] == knight { list[others] } else { list[lot] })
            })
        })
    }

    fn set_on(&mut self, runs: &Runs<'_>, knight: KnightId, foe: KnightId) {
        let [own, other] = [knight, foe].map(|knight| runs.melee.brawlers[usize::from(knight)].fighter);
        let earlier_attacker = std::mem::replace(&mut self.man(foe).last_attacker, knight);
        let man = self.man(knight);
        *man =
            Man { foe, ways: own.against(other, &runs.melee.rules).ways() as u16, earlier_attacker, ..*man };
        self.change_attackers(foe, 1);
    }

    fn put_out(&mut self, knight: KnightId) {
        let Man { foe, team, .. } = *self.man(knight);
        self.unlist(knight);
        self.standing[usize::from(team)] -= 1;
        if self.man(foe).endurance > 0 {
            self.change_attackers(foe, -1);
        }
    }

    fn change_attackers(&mut self, knight: KnightId, change: i16) {
        self.unlist(knight);
        let man = &mut self.men[usize::from(knight)];
        man.attackers = man.attackers.wrapping_add_signed(change);
        let lists = &mut self.lists[usize::from(man.team)];
        if lists.len() == usize::from(man.attackers) {
            lists.push(Vec::new());
        }
        man.place = lists[usize::from(man.attackers)].len() as u16;
        lists[usize::from(man.attackers)].push(knight);
    }

    fn unlist(&mut self, knight: KnightId) {
        let Man { team, attackers, place, .. } = *self.man(knight);
        let list = &mut self.lists[usize::from(team)][usize::from(attackers)];
        self.men[usize::from(list[list.len() - 1])].place = place;
        list.swap_remove(place.into());
    }
}
