//! What a stated event reads of one knight.

use crate::game::Event;
use crate::knight::{Birth, Knight};
use crate::planchet::{Brawler, Fighter};
use crate::rules::planchet::Planchet;
use crate::rules::stated::{Definition, Term, Trait};
use crate::words::Worded;
use crate::{Error, Result};

/// Whatever the event does not read is 0, so that knights who differ only in that share their matches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Numbers {
    /// By trait. Until he has a foe, `need` is what he needs against AC 0.
    traits: [i32; Trait::ALL.len()],
    fields: Vec<i32>,
    /// His armour class, where his foe's `need` depends on it.
    armour: i32,
}

impl Numbers {
    /// `rules` fill his blank THAC0 and hit points, and give his bonus for attacks.
    pub fn new(knight: &Knight, event: Event, definition: &Definition, rules: &Planchet) -> Result<Self> {
        let (fields, mut numbers) = (knight.fields(event), Self::default());
        let level = fields.level.map(|level| level as i32);
        let fc = fields.fc.map(|fc| fc as i32);
        numbers.fields.resize(definition.fields.len(), 0);
        for (term, _) in definition.reads() {
            match term {
                Term::Field(at) => {
                    let (name, blank) = definition.fields[at];
                    numbers.fields[at] = knight.custom(name, event)?.unwrap_or(blank);
                }
                Term::Trait(own) => {
                    let (value, wanted) = match own {
                        Trait::Level => (level, "`level`"),
                        Trait::Thac0 => (
                            fields.thac0.or(level.map(|own| rules.blank.thac0_at(own))),
                            "`thac0` or `level`",
                        ),
                        Trait::Ac => (fields.ac, "`ac`"),
                        Trait::Hp => (Brawler::hit_points(&fields, rules), "`hp` or `level`"),
                        Trait::ToHit => {
                            (Some(fields.to_hit.unwrap_or(0) + fields.weapon_bonus.unwrap_or(0)), "")
                        }
                        Trait::Fc => (fc, "`fc`"),
                        Trait::Honour => (fields.honour.or(fc), "`honour` or `fc`"),
                        Trait::Birth => (Some(rank(fields.birth)), ""),
                        Trait::Need => {
                            let fighter = Fighter::without_birth(knight, event, rules)?;
                            numbers.armour = fighter.ac;
                            (Some(fighter.thac0), "")
                        }
                    };
                    let blank = || {
                        Error::input(format!("{}: the {event} needs {wanted}; fill it in", knight.origin()))
                    };
                    numbers.traits[own as usize] = value.ok_or_else(blank)?;
                }
                Term::Roll(_) | Term::Score | Term::Round | Term::Number(_) => {}
            }
        }
        Ok(numbers)
    }

    /// His numbers in a match with `foe`.
    pub(super) fn against(&self, foe: &Self) -> Self {
        let mut numbers = Self { armour: 0, ..self.clone() };
        numbers.traits[Trait::Need as usize] -= foe.armour;
        numbers
    }

    pub(super) fn of_trait(&self, own: Trait) -> i32 {
        self.traits[own as usize]
    }

    pub(super) fn field(&self, at: usize) -> i32 {
        self.fields[at]
    }
}

fn rank(birth: Option<Birth>) -> i32 {
    match birth {
        None | Some(Birth::Common) => 0,
        Some(Birth::Knight) => 1,
        Some(Birth::Noble) => 2,
        Some(Birth::King) => 3,
    }
}
