//! Two riders in the lists: what each may choose in a tilt, and what comes of it.

use super::harm::saddle_need;
use super::{fault, fc};
use crate::Result;
use crate::contest::Side;
use crate::game::Event;
use crate::knight::{Knight, Tactics};
use crate::rules::place;
use crate::rules::vionhous::{Joust, Ties, Vionhous};
use crate::words::list;

/// All that matters about a knight in the joust.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rider {
    pub saddle_need: i32,
    pub plan: Plan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Plan {
    Random,
    Optimal,
    Fixed(Charge),
}

/// A row and a column of the matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Charge {
    pub aim: usize,
    pub defence: usize,
}

impl Rider {
    pub fn new(knight: &Knight, rules: &Vionhous) -> Result<Self> {
        let matrix = &rules.joust.matrix;
        let fixed = |aim: &str, defence: &str| {
            let charge =
                Charge { aim: place(aim, &matrix.aims)?, defence: place(defence, &matrix.defences)? };
            let permitted = &matrix.permitted[charge.aim];
            permitted.contains(&charge.defence).then_some(Plan::Fixed(charge)).ok_or_else(|| {
                let names: Vec<_> = permitted.iter().map(|&defence| &matrix.defences[defence]).collect();
                format!("aiming at `{aim}` does not permit `{defence}`; use {}", list(&names, "or"))
            })
        };
        let plan = match knight.fields(Event::Joust).tactics {
            None | Some(Tactics::Random) => Plan::Random,
            Some(Tactics::Optimal) => Plan::Optimal,
            Some(Tactics::Fixed { aim, defence }) => {
                fixed(&aim, &defence).map_err(|why| fault(knight, "tactics", why))?
            }
        };
        Ok(Self { saddle_need: saddle_need(fc(knight, Event::Joust)?, rules), plan })
    }
}

/// What one lance does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blow {
    pub breaks: bool,
    pub unseats: bool,
    pub unhelms: bool,
}

impl Blow {
    fn of(letters: &str) -> Self {
        Self { breaks: letters.contains('B'), unseats: letters.contains('U'), unhelms: letters.contains('H') }
    }
}

/// What a tilt leaves behind. Tilts that are alike in this are alike in all that follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    pub broke: [bool; 2],
    /// He must roll to stay in the saddle.
    pub shaken: [bool; 2],
    /// He is held to the forced defence in the next tilt.
    pub held: [bool; 2],
}

impl Clash {
    pub const KINDS: usize = 64;

    /// A number below [`Clash::KINDS`].
    pub fn kind(self) -> usize {
        [self.broke, self.shaken, self.held]
            .as_flattened()
            .iter()
            .fold(0, |kind, &bit| 2 * kind + usize::from(bit))
    }
}

/// Where a joust stands before a tilt: all that an optimal knight goes by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Situation {
    pub ridden: u16,
    /// The challenger's points less the other's.
    pub lead: i32,
    pub held: [bool; 2],
}

/// Two riders and the rules that they ride under. A is the challenger.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lists {
    pub riders: [Rider; 2],
    pub rules: Joust,
    pub ties: Ties,
    pub fall_injury: i32,
}

impl Lists {
    pub fn new(riders: [Rider; 2], rules: &Vionhous) -> Self {
        Self { riders, rules: rules.joust.clone(), ties: rules.ties, fall_injury: rules.fall_injury }
    }

    /// What a rider may choose, in the matrix's order.
    pub fn charges(&self, held: bool) -> Vec<Charge> {
        let matrix = &self.rules.matrix;
        let forced = [place(&self.rules.forced_defence, &matrix.defences).expect("the rules were checked")];
        let open = |aim: usize| if held { &forced[..] } else { &matrix.permitted[aim] };
        (0..matrix.aims.len())
            .flat_map(|aim| open(aim).iter().map(move |&defence| Charge { aim, defence }))
            .collect()
    }

    /// The chance of each of [`Lists::charges`] for a rider who does not play optimally.
    pub fn habit(&self, side: Side, held: bool) -> Option<Vec<f64>> {
        let matrix = &self.rules.matrix;
        let chance = |charge: Charge| match self.riders[side].plan {
            Plan::Optimal => None,
            Plan::Fixed(fixed) => Some(f64::from(charge.aim == fixed.aim && (held || charge == fixed))),
            Plan::Random => {
                let defences = if held { 1 } else { matrix.permitted[charge.aim].len() };
                Some(1.0 / (matrix.aims.len() * defences) as f64)
            }
        };
        self.charges(held).into_iter().map(chance).collect()
    }

    pub fn letters(&self, charges: [Charge; 2], side: Side) -> &str {
        &self.rules.matrix.letters[charges[side].aim][charges[side.other()].defence]
    }

    pub fn blow(&self, charges: [Charge; 2], side: Side) -> Blow {
        Blow::of(self.letters(charges, side))
    }

    /// What comes of every pair of charges, by A's and then B's.
    pub fn clashes(&self, held: [bool; 2]) -> Vec<Vec<Clash>> {
        let clash = |charges: [Charge; 2]| {
            let blows = Side::BOTH.map(|side| self.blow(charges, side));
            Clash {
                broke: blows.map(|blow| blow.breaks),
                shaken: Side::BOTH.map(|side| blows[side.other()].unseats),
                held: Side::BOTH.map(|side| blows[side].breaks || blows[side.other()].unhelms),
            }
        };
        let [for_a, for_b] = held.map(|held| self.charges(held));
        for_a.iter().map(|&a| for_b.iter().map(|&b| clash([a, b])).collect()).collect()
    }

    /// Each rider's points for the lances that broke and the riders who fell.
    pub fn points(&self, broke: [bool; 2], fell: [bool; 2]) -> [i16; 2] {
        let points = self.rules.points;
        let own = |side: Side| {
            i32::from(broke[side]) * points.broken_lance + i32::from(fell[side.other()]) * points.unhorse
        };
        Side::BOTH.map(|side| own(side) as i16)
    }
}
