//! What a row of melees costs the prisoners, and brings their captors.

use super::Field;
use super::army::FREE;
use crate::contest::Side;
use crate::dice::Dice;
use crate::game::{Event, Outcome};
use crate::sim::kernels::cup::{Cup, ROW};
use crate::sim::kernels::vionhous::Company;
use crate::sim::kernels::vionhous::fortunes::Fortunes;

impl Field<'_> {
    /// After [`Field::fight`].
    #[inline(always)]
    pub fn ransom(&mut self, company: &mut Company, fortunes: &mut Fortunes, cup: &mut Cup) {
        let (rules, on_field, mut gained) = (&self.melee.rules.melee, self.on_field(), [[0; ROW]; 2]);
        let captured = fortunes.counts(Event::Melee, Outcome::Captured);
        for side in Side::BOTH {
            for (nth, pick) in self.armies[side].picks.iter_mut().enumerate() {
                let (silver, honour) = (rules.ransom.of(nth == 0), rules.honour_lost.of(nth == 0) as i16);
                for (lane, captors) in on_field[side.other()].iter().enumerate() {
                    // The prisoners of a routed army go free.
                    pick.taken[lane] |= FREE & -i16::from(*captors == 0);
                }
                for lane in cup.width.lanes_where(|lane| pick.taken[lane] != FREE) {
                    let knight = pick.knight[lane];
                    company.silver[knight][lane] -= silver;
                    company.silver[pick.captor[lane]][lane] += silver;
                    company.honour[knight][lane] -= honour;
                    gained[side.other()][lane] += honour;
                    captured[usize::from(knight)] += 2;
                }
                for lane in cup.width.lanes_where(|lane| pick.injured[lane]) {
                    company.injured[pick.knight[lane]][lane] = true;
                }
            }
        }
        for side in Side::BOTH {
            let (picks, generals) =
                (&self.armies[side].picks, fortunes.counts(Event::Melee, Outcome::General));
            for (lane, gain) in gained[side].iter().enumerate() {
                let mut heir = picks[0].knight[lane];
                generals[usize::from(heir)] += 2 * u32::from(picks[0].enlisted[lane]);
                if (picks[0].taken[lane] != FREE) & (*gain > 0) {
                    let free = picks.iter().filter(|pick| pick.enlisted[lane] & (pick.taken[lane] == FREE));
                    let best = cup
                        .spare
                        .best(free.map(|pick| pick.knight[lane]), |knight| company.honour[knight][lane]);
                    heir = best.expect("somebody holds them");
                }
                company.honour[heir][lane] += *gain;
            }
            let (team_wins, mut halves) = (fortunes.counts(Event::Melee, Outcome::TeamWin), [0; ROW]);
            for lane in 0..ROW {
                halves[lane] = (1 + (gained[side][lane] - gained[side.other()][lane]).signum()) as u8;
            }
            for pick in picks {
                for lane in 0..ROW {
                    team_wins[usize::from(pick.knight[lane])] +=
                        u32::from(halves[lane] * u8::from(pick.enlisted[lane]));
                }
            }
        }
    }
}
