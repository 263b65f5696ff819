//! What each lane's melee costs the prisoners, and brings their captors.

use super::Melees;
use super::army::FREE;
use crate::contest::Side;
use crate::dice::Dice;
use crate::game::Event;
use crate::sim::kernels::lane_rng::{LANES, LaneRng};
use crate::sim::kernels::vionhous::batch::Batch;
use crate::vionhous::Record;

impl Melees<'_> {
    /// After [`Melees::fight`].
    #[inline(always)]
    pub fn ransom(&mut self, batch: &mut Batch, rng: &mut LaneRng) {
        let (rules, day) = (&self.melee.rules.melee, Record::span(Event::Melee).start);
        let (on_field, mut gained) = (self.on_field(), [[0; LANES]; 2]);
        batch.begin_day(day);
        for side in Side::BOTH {
            let [army, enemy] =
                self.armies.get_disjoint_mut([side as usize, side.other() as usize]).expect("they differ");
            for (nth, pick) in army.picks.iter_mut().enumerate() {
                let (silver, honour) = (rules.ransom.of(nth == 0), rules.honour_lost.of(nth == 0) as i16);
                for (lane, &captors) in on_field[side.other()].iter().enumerate() {
                    pick.taken[lane] |= FREE & -i16::from(rules.rout_frees & (captors == 0));
                }
                batch.armies[side].scatter(&pick.knight, |own, lane| *own |= pick.enlisted[lane]);
                for lane in rng.width.lanes_where(|lane| pick.taken[lane] != FREE) {
                    let knight = pick.knight[lane];
                    batch.silver[knight][lane] -= silver;
                    batch.silver[enemy.picks[usize::from(pick.captor[lane])].knight[lane]][lane] += silver;
                    batch.honour[knight][lane] -= honour;
                    gained[side.other()][lane] += honour;
                    batch.captured[knight][lane] = true;
                }
                for lane in rng.width.lanes_where(|lane| pick.injured[lane]) {
                    batch.days[day].injured[pick.knight[lane]][lane] = true;
                }
            }
        }
        for side in Side::BOTH {
            let picks = &self.armies[side].picks;
            let mut heirs = picks[0].knight;
            for lane in
                rng.width.lanes_where(|lane| (picks[0].taken[lane] != FREE) & (gained[side][lane] > 0))
            {
                let free = picks.iter().filter(|pick| pick.enlisted[lane] & (pick.taken[lane] == FREE));
                let honour = |knight: u16| batch.honour[knight][lane];
                heirs[lane] =
                    rng.spare.best(free.map(|pick| pick.knight[lane]), honour).unwrap_or(heirs[lane]);
            }
            batch.honour.scatter(&heirs, |own, lane| *own += gained[side][lane]);
            batch.generals[side] = picks[0].knight;
        }
        batch.gained = gained;
        batch.end_day(day);
    }
}
