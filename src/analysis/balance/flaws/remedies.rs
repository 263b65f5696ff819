//! The changes that are worth trying against each flaw.

use super::Flaw;
use crate::analysis::balance::Change;
use crate::game::Event;
use crate::rules::planchet::Planchet;
use crate::rules::vionhous::Vionhous;
use crate::rules::{Rulebook, Rules};

/// The likeliest first, and of one rule the mildest first. Each is put down to its first key.
pub fn against(flaw: Flaw, event: Event, rules: &Rules) -> Vec<Change> {
    match &rules.0 {
        Rulebook::Planchet(rules) => planchet(flaw, event, rules),
        Rulebook::Vionhous(rules) => vionhous(flaw, event, rules),
    }
}

fn each<T: ToString>(key: &'static str, values: impl IntoIterator<Item = T>) -> Vec<Change> {
    values.into_iter().map(|value| Change::of(key, value)).collect()
}

fn planchet(flaw: Flaw, event: Event, rules: &Planchet) -> Vec<Change> {
    let (swings, joust) = (rules.sword.swings, rules.joust);
    match (flaw, event) {
        (Flaw::NoUnhorsing, _) => each("joust.unhorse_margin", (0..joust.unhorse_margin).rev()),
        (Flaw::Birth, _) => {
            let bonus = joust.birth_bonus;
            let bonuses = [
                ("joust.birth_bonus.king", bonus.king),
                ("joust.birth_bonus.noble", bonus.noble),
                ("joust.birth_bonus.knight", bonus.knight),
            ];
            let capped = |most: i32| {
                let over = bonuses.iter().filter(|&&(_, bonus)| bonus > most);
                Change(over.map(|&(key, _)| (key, most.to_string())).collect())
            };
            (0..bonus.king.max(bonus.noble).max(bonus.knight)).rev().map(capped).collect()
        }
        (Flaw::AllLuck, Event::Sword) => each("sword.swings", [2 * swings, 4 * swings]),
        (Flaw::AllLuck, _) => each("joust.passes", [joust.passes + 2, joust.passes + 4]),
        (Flaw::Bye, Event::Sword) => each("draw", ["seeded"]),
        (Flaw::Bye | Flaw::SmallGroup, _) => {
            let sizes = [joust.group_size + 1, joust.group_size - 1, 2 * joust.group_size];
            [each("joust.group_size", sizes), each("joust.smallest_group", [joust.group_size])].concat()
        }
        (Flaw::Command, _) => each("melee.captains", ["best_rated"]),
        (Flaw::Deaths, _) => [each("melee.mercy", [1]), each("melee.yield_at", [0.25, 0.5])].concat(),
        // Fewer dice leave more to luck, so one kind of change serves a lopsided event and a slow one.
        (_, Event::Sword) => each("sword.swings", [swings / 2, swings / 4, 1]),
        (_, Event::Joust) => each("joust.passes", [joust.passes / 2, 1]),
        _ => each("melee.yield_at", [0.5, 0.75].into_iter().filter(|&share| share > rules.melee.yield_at)),
    }
}

fn vionhous(flaw: Flaw, event: Event, rules: &Vionhous) -> Vec<Change> {
    let (lots, knockout) = (each("ties", ["lots"]), each("duel.terms", ["knockout"]));
    match (flaw, event) {
        (Flaw::Slow, Event::Joust) => each("joust.tilts", [1]),
        (Flaw::Slow, Event::Duel) => [each("duel.bouts", [1]), each("duel.terms", ["first_blood"])].concat(),
        (Flaw::Slow, _) => each("melee.rounds", [rules.melee.rounds / 2, rules.melee.rounds / 4]),
        (Flaw::Injuries, _) => {
            let (knockout, fall) = (rules.knockout_injury, rules.fall_injury);
            [each("knockout_injury", [knockout / 2, 0]), each("fall_injury", [fall / 2])].concat()
        }
        (Flaw::Runaway | Flaw::NoHope, _) => {
            let general = rules.melee.honour_lost.general;
            [
                each("stake", [rules.stake + 1, rules.stake + 3]),
                each("melee.honour_lost.general", [general / 2]),
            ]
            .concat()
        }
        (Flaw::AllLuck, Event::Joust) => [
            each("saddle_target", [rules.saddle_target + 2, 10]),
            each("joust.tilts", [rules.joust.tilts + 2]),
        ]
        .concat(),
        (_, Event::Joust) => [lots, each("joust.tilts", [rules.joust.tilts + 2])].concat(),
        _ => {
            let rulings = [each("duel.blows", ["alternate"]), each("duel.choices", ["random"])].concat();
            match flaw {
                Flaw::UnevenDuel => [lots, each("duel.armour", &rules.duel.table.armours), rulings].concat(),
                Flaw::AllLuck => [knockout, lots, rulings].concat(),
                _ => [lots, knockout, rulings].concat(),
            }
        }
    }
}
