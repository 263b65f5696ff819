//! The armour, terms and weapons of a duel: what may be chosen, and what is best.

use rustc_hash::FxHashMap;

use super::bout::Bout;
use super::series::Series;
use super::{fault, fc, race};
use crate::Result;
use crate::contest::Side;
use crate::game::Event;
use crate::knight::{Knight, Terms};
use crate::rules::place;
use crate::rules::vionhous::{Blows, Choices, Duel, GivingUp, KnockoutHit, Ties, Vionhous};
use crate::solve::first_best;
use crate::words::Worded;

/// Choices whose chances are this close are equally good, and the first is taken.
pub const EQUALLY_GOOD: f64 = 1e-10;

/// All that matters about a knight in a duel, with the choices that are pinned for him.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Duellist {
    pub fc: u16,
    pub weapon: Option<usize>,
    pub armour: Option<usize>,
    pub terms: Option<Terms>,
}

impl Duellist {
    pub fn new(knight: &Knight, rules: &Vionhous) -> Result<Self> {
        let (fields, duel) = (knight.fields(Event::Duel), &rules.duel);
        let weapon = |name: &String| match place(name, &duel.table.weapons)? {
            weapon if duel.weapons().contains(&weapon) => Ok(weapon),
            _ => Err(format!("`{name}` is not for duels; choose another, or change the rule `duel.barred`")),
        };
        let armour =
            fields.armour.as_ref().or(duel.armour.as_ref()).map(|name| place(name, &duel.table.armours));
        Ok(Self {
            fc: fc(knight, Event::Duel)? as u16,
            weapon: fields
                .weapon
                .as_ref()
                .map(weapon)
                .transpose()
                .map_err(|why| fault(knight, "weapon", why))?,
            armour: armour.transpose().map_err(|why| fault(knight, "armour", why))?,
            terms: fields.terms.or(duel.terms),
        })
    }
}

/// What a duel is fought with: a column and two rows of the man-to-man table, and the terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arms {
    pub terms: Terms,
    pub armour: usize,
    pub weapons: [usize; 2],
}

/// Two duellists and the rules that they fight under. A is the challenger.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ring {
    pub duellists: [Duellist; 2],
    pub rules: Duel,
    pub ties: Ties,
    pub knockout_injury: i32,
}

impl Ring {
    pub fn new(duellists: [Duellist; 2], rules: &Vionhous) -> Self {
        Self {
            duellists,
            rules: rules.duel.clone(),
            ties: rules.ties,
            knockout_injury: rules.knockout_injury,
        }
    }

    pub fn series(&self) -> Series {
        Series { bouts: self.rules.bouts as u16, ties: self.ties }
    }

    pub fn bout(&self, arms: Arms) -> Bout {
        let rules = &self.rules;
        let classes = arms.weapons.map(|weapon| rules.table.classes[weapon]);
        let blows = |side: Side| match classes[side.other()] - classes[side] {
            lighter if lighter >= rules.two_more_blows => self.duellists[side].fc + 2,
            lighter if lighter >= rules.one_more_blow => self.duellists[side].fc + 1,
            _ => self.duellists[side].fc,
        };
        let longer = Side::ahead(classes).filter(|_| (classes[0] - classes[1]).abs() >= rules.reach);
        let knockout = arms.terms == Terms::Knockout;
        let spare_hit = u16::from(rules.knockout_hit == KnockoutHit::FcPlusOne);
        Bout {
            needs: arms.weapons.map(|weapon| rules.table.needs[weapon][arms.armour]),
            blows: Side::BOTH.map(blows),
            takes: self.duellists.map(|duellist| if knockout { duellist.fc + spare_hit } else { 1 }),
            leaders: (rules.blows == Blows::Alternate)
                .then(|| longer.map_or([Side::A; 2], |side| [side, side.other()])),
            gives_up: rules.forfeit == GivingUp::LastHit,
            knockout_injury: knockout.then_some(self.knockout_injury),
        }
    }

    /// Each thing that the challenger may name, in order of preference, with each reply to it.
    pub fn options(&self) -> Vec<Vec<Arms>> {
        let [challenger, challenged] = self.duellists;
        let weapons = self.rules.weapons();
        let open = |pinned: Option<usize>, taken: Option<usize>| match pinned {
            Some(weapon) => vec![weapon],
            None => weapons.iter().copied().filter(|&weapon| Some(weapon) != taken).collect(),
        };
        let mut options = Vec::new();
        for &terms in Terms::ALL.iter().filter(|&&terms| challenger.terms.is_none_or(|own| own == terms)) {
            for armour in (0..self.rules.table.armours.len())
                .filter(|&at| challenger.armour.is_none_or(|own| own == at))
            {
                for first in open(challenger.weapon, challenged.weapon) {
                    let replies = open(challenged.weapon, Some(first)).into_iter();
                    options.push(
                        replies.map(|second| Arms { terms, armour, weapons: [first, second] }).collect(),
                    );
                }
            }
        }
        options
    }

    /// The challenger's chance with any arms. It remembers, as many arms make the same bout.
    pub fn odds(&self) -> impl FnMut(Arms) -> f64 {
        let mut known = FxHashMap::default();
        move |arms| {
            let harmless = Bout { knockout_injury: None, ..self.bout(arms) };
            *known.entry(harmless).or_insert_with(|| race::win_chance(self.series(), &harmless))
        }
    }

    /// The arms that each knight's best choice leads to.
    pub fn best(&self) -> Arms {
        let (options, mut odds) = (self.options(), self.odds());
        let mut to_beat = f64::NEG_INFINITY;
        let worst_case = |replies: &Vec<Arms>| {
            let mut worst = f64::INFINITY;
            // One reply that shows a choice to be no good spares weighing the rest.
            for &arms in replies {
                worst = worst.min(odds(arms));
                if worst < to_beat - EQUALLY_GOOD {
                    break;
                }
            }
            to_beat = to_beat.max(worst);
            worst
        };
        let worst_cases: Vec<f64> = options.iter().map(worst_case).collect();
        let replies = &options[first_best(&worst_cases, EQUALLY_GOOD)];
        replies[first_best(&replies.iter().map(|&arms| -odds(arms)).collect::<Vec<_>>(), EQUALLY_GOOD)]
    }

    /// The arms that the duel may be fought with, each with its chance.
    pub fn chosen(&self) -> Vec<(Arms, f64)> {
        if self.rules.choices == Choices::Best {
            return vec![(self.best(), 1.0)];
        }
        let options = self.options();
        let by_lots = |replies: &Vec<Arms>| {
            let chance = 1.0 / (options.len() * replies.len()) as f64;
            replies.iter().map(|&arms| (arms, chance)).collect::<Vec<_>>()
        };
        options.iter().flat_map(by_lots).collect()
    }
}
