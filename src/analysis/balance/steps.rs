//! A knight made one step better or worse in one of his fields.

use crate::game::{Event, Game};
use crate::knight::{Attacks, Birth, Knight};
use crate::planchet::{Brawler, Fighter};
use crate::rules::planchet::Planchet;
use crate::rules::{Rulebook, Rules};
use crate::words::{Worded, worded};

/// About a level's worth. One hit point does too little to measure.
const HP_STEP: i32 = 5;

worded! {
    /// A field whose worth is weighed.
    pub enum Quality {
        Thac0 = "thac0",
        Ac = "ac",
        Attacks = "attacks",
        Birth = "birth",
        Hp = "hp",
        Fc = "fc",
        Honour = "honour",
    }
}

worded! {
    /// Which way a field is moved. A better THAC0 or AC is a lower one.
    pub enum Step {
        Worse = "worse",
        Better = "better",
    }
}

impl Quality {
    /// Those that can count in an event.
    pub fn all_in(game: Game, event: Event) -> &'static [Self] {
        use Quality::*;
        match (game, event) {
            (Game::Vionhous, _) => &[Fc, Honour],
            (_, Event::Joust) => &[Thac0, Ac, Attacks, Birth],
            (_, Event::Melee) => &[Thac0, Ac, Attacks, Hp],
            _ => &[Thac0, Ac, Attacks],
        }
    }

    /// One step, in words.
    pub fn step(self) -> String {
        match self {
            Self::Thac0 => "a point of THAC0".into(),
            Self::Ac => "a point of AC".into(),
            Self::Attacks => "half an attack".into(),
            Self::Birth => "a rank of birth".into(),
            Self::Hp => format!("a step of {HP_STEP} hit points"),
            Self::Fc => "a point of Fighting Capacity".into(),
            Self::Honour => "a point of honour".into(),
        }
    }

    /// The knight with nothing else changed, unless he is at the end of the scale.
    pub(super) fn stepped(self, step: Step, knight: &Knight, event: Event, rules: &Rules) -> Option<Knight> {
        let (by, fields) = (if step == Step::Better { 1 } else { -1 }, knight.fields(event));
        let along = |now: u32| now.checked_add_signed(by);
        match (self, &rules.0) {
            // A bonus does the same as THAC0, and needs no blank filled.
            (Self::Thac0, _) => with(knight, event, "to_hit", fields.to_hit.unwrap_or(0) + by),
            (Self::Ac, _) => with(knight, event, "ac", fields.ac? - by),
            (Self::Attacks, Rulebook::Planchet(rules)) => {
                let now = rules.blank.attacks(&fields);
                with(knight, event, "attacks", Attacks::from_halves(along(now.halves())?))
            }
            (Self::Birth, _) => {
                let rank = along(fields.birth.unwrap_or(Birth::Common) as u32)?;
                with(knight, event, "birth", Birth::ALL.get(rank as usize)?)
            }
            (Self::Hp, Rulebook::Planchet(rules)) => {
                with(knight, event, "hp", Brawler::new(knight, rules).ok()?.hp + by * HP_STEP)
            }
            // Day by day, so that a blank honour stays what it was.
            (Self::Fc, _) => Game::Vionhous.events().into_iter().try_fold(knight.clone(), |so_far, day| {
                match knight.fields(day).fc {
                    Some(fc) => with(&so_far, day, "fc", along(fc)?),
                    None => Some(so_far),
                }
            }),
            (Self::Honour, _) => {
                let now = fields.honour.or(knight.fields(Event::All).fc.map(|fc| fc as i32))?;
                with(knight, Event::All, "honour", now + by)
            }
            (Self::Attacks | Self::Hp, Rulebook::Vionhous(_)) => None,
        }
    }
}

fn with(knight: &Knight, event: Event, field: &str, value: impl ToString) -> Option<Knight> {
    let mut knight = knight.clone();
    knight.set(&format!("{event}.{field}"), &value.to_string()).ok().map(|()| knight)
}

/// The points of THAC0 that `field` is worth at `high` over `low`. It is exact: birth and attacks count only as
/// a bonus to hit.
pub(super) fn in_thac0(
    field: Quality,
    [low, high]: [&str; 2],
    event: Event,
    rules: &Planchet,
) -> Option<i32> {
    let thac0 = |value| {
        Fighter::new(&Knight::parse(&format!("thac0=0,ac=0,{field}={value}"), "A").ok()?, event, rules).ok()
    };
    Some(thac0(low)?.thac0 - thac0(high)?.thac0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Value;

    #[test]
    fn a_step_of_attacks_starts_from_his_level_whatever_the_bonuses() {
        let rules = Rules::standard(Game::Planchet).with("attack_bonus.three_halves", "0").unwrap();
        let knight = Knight::parse("level=7,ac=2", "A").unwrap();
        let stepped =
            |step| Quality::Attacks.stepped(step, &knight, Event::Sword, &rules)?.get("sword.attacks");
        assert_eq!(
            [Step::Worse, Step::Better].map(stepped),
            [1.0, 2.0].map(|attacks| Some(Value::Real(attacks)))
        );
    }
}
