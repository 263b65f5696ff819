//! The flaws that show only when the whole field plays.

use super::reading::{Evidence, Flaw, Grade, Reading};
use crate::analysis::balance::audit::{Figures, Perk};
use crate::game::{Event, EventKind, Outcome};
use crate::rules::Rules;

/// A favourite's lead is how far he is from an even share towards certainty. A cure must bring it down to this.
const FAIR_LEAD: f64 = 0.25;

/// Every reading that one event's figures allow.
pub fn read(rules: &Rules, figures: &Figures) -> Vec<Reading> {
    let kind = rules.game().kind(figures.event);
    let has_prize = rules.headline(figures.event) == Outcome::Win;
    let readings = [
        all_luck(figures).filter(|_| kind.is_some_and(|kind| kind != EventKind::Melee)),
        // Among a very few, somebody is bound to be well ahead.
        (has_prize && figures.chances.len() >= 4).then(|| runaway(figures)),
        has_prize.then(|| no_hope(figures)),
        perk(figures, Flaw::Bye, Perk::Bye),
        perk(figures, Flaw::SmallGroup, Perk::SmallGroup),
        // A general has earned his command, and a captain has not.
        perk(figures, Flaw::Command, Perk::Captaincy),
        figures.hurt.filter(|_| figures.event == Event::All).map(|hurt| injuries(figures, hurt)),
        figures.slain.map(|slain| deaths(figures, slain)),
        kind.map(|_| slow(figures)),
    ];
    readings.into_iter().flatten().collect()
}

/// The highest chance that a favourite may have, in a field of this size, once a cure has been made.
pub fn fair_chance(field: usize) -> f64 {
    let even = 1.0 / field as f64;
    even + FAIR_LEAD * (1.0 - even)
}

fn all_luck(figures: &Figures) -> Option<Reading> {
    const ENOUGH: f64 = 0.15;
    // Among equals there is no skill to reward.
    (figures.skill > 1e-9).then_some(Reading {
        flaw: Flaw::AllLuck,
        event: figures.event,
        figure: figures.skill,
        grade: Grade::of(-figures.skill, -ENOUGH, -0.1),
        severity: 1.5 * (ENOUGH - figures.skill),
        evidence: Evidence::Skill,
    })
}

fn runaway(figures: &Figures) -> Reading {
    let ((knight, chance), field) = (figures.favourite(), figures.chances.len());
    let even = 1.0 / field as f64;
    let lead = (chance - even) / (1.0 - even);
    Reading {
        flaw: Flaw::Runaway,
        event: figures.event,
        figure: chance,
        grade: Grade::of(lead, FAIR_LEAD, 1.0 / 3.0),
        severity: lead / 2.0,
        evidence: Evidence::Favourite { knight, next: figures.chances[1].1, field },
    }
}

fn no_hope(figures: &Figures) -> Reading {
    let field = figures.chances.len();
    let hopeless = figures.chances.iter().filter(|&&(_, chance)| chance < 0.1 / field as f64).count();
    let share = hopeless as f64 / field as f64;
    Reading {
        flaw: Flaw::NoHope,
        event: figures.event,
        figure: hopeless as f64,
        grade: Grade::of(share, 0.25, 1.0 / 3.0),
        severity: 0.4 * share,
        evidence: Evidence::Hopeless { field },
    }
}

fn perk(figures: &Figures, flaw: Flaw, perk: Perk) -> Option<Reading> {
    let worth = figures.perks.iter().find(|worth| worth.perk == perk)?;
    let gap = (worth.with - worth.without).abs();
    let share = gap / worth.with.max(worth.without).max(f64::MIN_POSITIVE);
    let grade = match Grade::of(share, 0.1, 0.15) {
        Grade::Flawed if gap <= 2.0 * worth.doubt => Grade::Borderline,
        grade => grade,
    };
    Some(Reading {
        flaw,
        event: figures.event,
        figure: worth.with - worth.without,
        grade,
        severity: share / 2.0,
        evidence: Evidence::Perk { perk, with: worth.with, without: worth.without },
    })
}

fn injuries(figures: &Figures, hurt: f64) -> Reading {
    let share = hurt / figures.chances.len() as f64;
    Reading {
        flaw: Flaw::Injuries,
        event: figures.event,
        figure: share,
        grade: Grade::of(share, 0.22, 0.25),
        severity: share / 2.0,
        evidence: Evidence::Injured,
    }
}

fn deaths(figures: &Figures, slain: f64) -> Reading {
    Reading {
        flaw: Flaw::Deaths,
        event: figures.event,
        figure: slain,
        grade: Grade::of(slain, 0.03, 0.05),
        severity: slain.min(1.0),
        evidence: Evidence::Slain,
    }
}

fn slow(figures: &Figures) -> Reading {
    /// About an hour and a quarter, at ten seconds a die.
    const FEW: f64 = 450.0;
    Reading {
        flaw: Flaw::Slow,
        event: figures.event,
        figure: figures.dice,
        grade: Grade::of(figures.dice, FEW, 500.0),
        severity: 0.3 * (1.0 - FEW / figures.dice.max(FEW)),
        evidence: Evidence::Dice,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_favourite_who_falls_from_41_to_38_per_cent_is_not_cured() {
        let grade = |chance: f64| {
            let rest = (1..12).map(|knight| (knight, (1.0 - chance) / 11.0));
            let figures = Figures {
                event: Event::Melee,
                chances: [(0, chance)].into_iter().chain(rest).collect(),
                skill: 0.5,
                challenger: None,
                ties: None,
                group_ties: None,
                perks: Vec::new(),
                hurt: None,
                slain: None,
                dice: 0.0,
            };
            runaway(&figures).grade
        };
        assert_eq!([0.41, 0.38, 0.31].map(grade), [Grade::Flawed, Grade::Borderline, Grade::Sound]);
    }
}
