//! Saying why a field or a rule that was varied has no effect.

use super::{label, rule_name};
use crate::analysis::balance::no_effect::{NoEffect, PROBE_RUNS, Reason};
use crate::sim::table::{Run, ScenarioKind};
use crate::words::list;

/// The cause, and what to vary instead where that is known.
pub fn why(run: &Run, NoEffect { axis, reason, is_total }: &NoEffect) -> String {
    let subject = match axis.knight {
        Some(_) => format!("{} ({})", label::axis(run, axis), axis.name),
        None => rule_name::named(&axis.key),
    };
    let name = axis.knight.map_or("", |knight| run.name(knight));
    let owner = axis.name.len().checked_sub(axis.key.len()).filter(|_| axis.name.ends_with(&axis.key));
    let owner = owner.map_or_else(|| format!("{name}."), |end| axis.name[..end].to_owned());
    let quoted =
        |keys: &[String]| list(&keys.iter().map(|key| format!("`{key}`")).collect::<Vec<_>>(), "and");
    let effect = match (is_total, reason) {
        (true, _) => "has no effect",
        (false, Reason::FilledIn(_)) => "does less than you may expect",
        (false, _) => "does not reach every event",
    };
    let lead = format!("Varying {subject} {effect}");
    match reason {
        Reason::Overridden(keys) => {
            let verb = if keys.len() > 1 { "take" } else { "takes" };
            format!(
                "{lead}: he also has {}, which {verb} its place. Vary {owner}{} instead.",
                quoted(keys),
                keys[0]
            )
        }
        Reason::FilledIn(keys) => format!(
            "{lead}: level only fills in a blank THAC0, attacks or hit points, and he has his own {}. Vary {owner}{} \
             instead, or leave it blank.",
            quoted(keys),
            keys[0]
        ),
        Reason::Absent => {
            format!("{lead}: he does not enter what is played. See the `events` of the roster.")
        }
        Reason::OtherEvents(events) => {
            let events: Vec<String> = events.iter().map(|&event| label::the(event)).collect();
            format!("{lead}: it counts only in {}.", list(&events, "and"))
        }
        Reason::Unread(events) => {
            let events: Vec<String> = events.iter().map(|&event| label::the(event)).collect();
            format!("{lead}: the rules of {} never read it.", list(&events, "and"))
        }
        Reason::EveryoneStates(field) => {
            format!(
                "{lead}: it is only for knights who leave `{field}` blank, and none does. Vary a knight's `{field}` instead."
            )
        }
        Reason::SameResults => {
            let how = match run.scenario {
                ScenarioKind::Match => "has the same exact odds".to_owned(),
                ScenarioKind::Tournament => {
                    format!("gave the same results in {}", label::runs(run.scenario, PROBE_RUNS))
                }
            };
            format!(
                "{lead}: each value tried {how}. These rules do not use it here, or its effect is already at its limit."
            )
        }
    }
}
