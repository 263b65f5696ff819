//! A knight made one step better or worse in one of his fields.

use super::whole_field;
use crate::contest::{Endings, Side};
use crate::game::{Event, EventKind, Outcome};
use crate::knight::{Attacks, Birth, Knight};
use crate::name::Name;
use crate::planchet::Fighter;
use crate::rules::Rules;
use crate::rules::planchet::Planchet;
use crate::sim::{Pairing, Scenario};
use crate::words::{Worded, worded};

/// About a level's worth. One hit point does too little to measure.
pub const HP_STEP: i32 = 5;

worded! {
    /// A field whose worth is weighed.
    pub enum Quality {
        Thac0 = "thac0",
        Ac = "ac",
        Attacks = "attacks",
        Birth = "birth",
        Hp = "hp",
        Fc = "fc",
        Honour = "honour";
 /// Any other whole-numbered field that a stated event reads.
 Other(Name) }
}

worded! {
    /// Which way a field is moved. A better THAC0 or AC is a lower one.
    pub enum Step {
        Worse = "worse",
        Better = "better",
    }
}

impl Quality {
    /// Those that count in an event.
    pub(super) fn all_in(scenario: &Scenario, event: Event) -> Vec<Self> {
        use Quality::*;
        let rules = &scenario.rules;
        if rules.is_stated(event) {
            let custom = rules.custom_fields().into_iter().filter(|own| own.0 == event).map(|own| own.1);
            let others = custom.chain(["level", "to_hit"].into_iter().flat_map(Name::new)).map(Other);
            let all = Self::ALL.iter().copied().chain(others);
            return all.filter(|quality| quality.counts_in(scenario, event)).collect();
        }
        match event {
            // What is played for honour is fought with Fighting Capacity.
            _ if rules.headline(Event::Melee).is_mean() => vec![Fc, Honour],
            Event::Sword => vec![Thac0, Ac, Attacks],
            Event::Joust => vec![Thac0, Ac, Attacks, Birth],
            Event::Melee => vec![Thac0, Ac, Attacks, Hp],
            _ => vec![Thac0, Ac, Attacks, Birth, Hp],
        }
    }

    /// Whether a step of it changes the exact odds of a match between any two neighbours in the roster.
    fn counts_in(self, scenario: &Scenario, event: Event) -> bool {
        const MOST_PAIRS: usize = 8;
        let chance = |knights: [&Knight; 2]| {
            let solution =
                Pairing::new(event, knights, &scenario.rules).and_then(|pairing| pairing.solve()).ok()?;
            Some(Endings::mean(solution.endings(), Outcome::Win, Side::A))
        };
        let entrants = scenario.roster.entrants(event);
        let mut pairs = entrants.iter().zip(entrants.iter().cycle().skip(1)).take(MOST_PAIRS);
        pairs.any(|(&own, &foe)| {
            let [own, foe] = [own, foe].map(|knight| scenario.roster.knight(knight));
            let mut stepped =
                Step::ALL.iter().filter_map(|&step| self.stepped(step, own, event, &scenario.rules));
            stepped.any(|stepped| {
                chance([&stepped, foe]).zip(chance([own, foe])).is_some_and(|(a, b)| (a - b).abs() > 1e-12)
            })
        })
    }

    /// The knight with nothing else changed, unless he is at the end of the scale.
    pub(super) fn stepped(self, step: Step, knight: &Knight, event: Event, rules: &Rules) -> Option<Knight> {
        let (by, fields) = (if step == Step::Better { 1 } else { -1 }, knight.fields(event));
        let moved = |knight: &Knight, event: Event, field: &str, by: i32| {
            let value = whole_field::get(knight, event, field, rules)? + by;
            whole_field::with(knight, event, field, value).map(|(knight, _)| knight)
        };
        match self {
            Self::Thac0 | Self::Ac => moved(knight, event, self.word(), -by),
            Self::Hp => moved(knight, event, "hp", by * HP_STEP),
            Self::Attacks => {
                let halves = rules.blank().attacks(&fields).halves().checked_add_signed(by)?;
                whole_field::with(knight, event, "attacks", Attacks::from_halves(halves)).map(|own| own.0)
            }
            Self::Birth => {
                let rank =
                    (fields.birth.unwrap_or(Birth::Common) as usize).checked_add_signed(by as isize)?;
                whole_field::with(knight, event, "birth", Birth::ALL.get(rank)?).map(|own| own.0)
            }
            // It is moved day by day, so that a blank honour stays what it was.
            Self::Fc if !rules.is_stated(event) => {
                let days = rules
                    .events()
                    .into_iter()
                    .filter(|&day| rules.game().kind(day) != Some(EventKind::Scheduled));
                let mut days = days.filter(|&day| knight.fields(day).fc.is_some());
                days.try_fold(knight.clone(), |so_far, day| moved(&so_far, day, "fc", by))
            }
            Self::Fc | Self::Honour | Self::Other(_) => moved(knight, event, self.word(), by),
        }
    }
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
        let rules =
            Rules::standard(crate::game::Game::Planchet).with("attack_bonus.three_halves", "0").unwrap();
        let knight = Knight::parse("level=7,ac=2", "A").unwrap();
        let stepped =
            |step| Quality::Attacks.stepped(step, &knight, Event::Sword, &rules)?.get("sword.attacks");
        assert_eq!(
            [Step::Worse, Step::Better].map(stepped),
            [1.0, 2.0].map(|attacks| Some(Value::Real(attacks)))
        );
    }
}
