//! The knights as the bookmaker thinks they are.

use crate::game::KnightId;
use crate::knight::{Knight, Roster};
use crate::sim::Scenario;
use crate::sim::table::ScenarioKind;
use crate::{Error, Result};

/// The scenario as the bookmaker thinks it is: the knights that `beliefs` lists take the place of their
/// namesakes. It may also list those who are `absent`, and for a match anyone else.
pub fn as_believed(scenario: &Scenario, beliefs: &Roster, absent: &[String]) -> Result<Scenario> {
    let (mut knights, mut faults, mut is_known) = (scenario.roster.knights().to_vec(), Vec::new(), false);
    let absent: Vec<KnightId> = absent.iter().filter_map(|name| beliefs.find(name).ok()).collect();
    for (_, belief) in (0..).zip(beliefs.knights()).filter(|(id, _)| !absent.contains(id)) {
        match scenario.roster.find(belief.name()) {
            Ok(id) => {
                let knight = &mut knights[usize::from(id)];
                (*knight, is_known) = (with_common_knowledge(belief, knight)?, true);
            }
            Err(fault) => faults.push(format!("{}: {fault}", belief.origin())),
        }
    }
    if scenario.kind == ScenarioKind::Tournament {
        Error::unless_empty(faults)?;
    } else if !is_known {
        let [a, b] = [0, 1].map(|id| knights[id].name());
        return Err(Error::input(format!(
            "`--believes` lists neither {a} nor {b}; add a row for one of them"
        )));
    }
    Ok(Scenario { roster: Roster::new(knights)?, ..scenario.clone() })
}

/// Everyone knows a knight's honour, and which events he enters, so a belief need not state them.
fn with_common_knowledge(belief: &Knight, truth: &Knight) -> Result<Knight> {
    let mut knight = belief.clone();
    for (key, value) in [("honour", truth.get("honour").or(truth.get("fc"))), ("events", truth.get("events"))]
    {
        if let Some(value) = value.filter(|_| belief.get(key).is_none()) {
            knight.set(key, &value.to_string()).map_err(Error::Input)?;
        }
    }
    Ok(knight)
}
