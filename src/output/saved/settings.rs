//! What a saved result says was played, and whether two say the same.

use serde_json::Value as Json;

use super::reading::damaged;
use crate::game::KnightId;
use crate::sim::table::{FORMAT, Run, ScenarioKind};
use crate::value::Values;
use crate::{Error, Result};

/// Reads `run`, and refuses one that the rest of the program could not rely on.
pub fn parse(run: Option<Json>) -> Result<Run> {
    let run = run.ok_or_else(|| damaged("it does not say what was played"))?;
    if let Some(format) = run["format"].as_u64().filter(|&format| format > FORMAT.into()) {
        return Err(Error::input(format!(
            "it is in format {format}, and this Tiltyard reads up to format {FORMAT}; use a newer Tiltyard"
        )));
    }
    let run: Run = serde_json::from_value(run)
        .map_err(|error| damaged(format!("it is not from `match`, `tournament` or `sweep` ({error})")))?;
    let knights = run.knights.len();
    let cells = run.axes.iter().try_fold(1u64, |cells, axis| cells.checked_mul(axis.values.len() as u64));
    let sound = (1..=KnightId::MAX.into()).contains(&knights)
        && (run.scenario == ScenarioKind::Tournament || knights == 2)
        && cells.is_some_and(|cells| cells > 0)
        && run.axes.iter().all(|axis| axis.knight.is_none_or(|knight| usize::from(knight) < knights))
        && run.axes.iter().all(|axis| !matches!(axis.values, Values::RealRange { scale: 0, .. }))
        && run.shard.is_none_or(|shard| (1..=shard.of).contains(&shard.part));
    if sound { Ok(run) } else { Err(damaged("its knights, axes or shard make no sense")) }
}

/// What would make the rows of `saved` differ from those of `wanted`, shards aside.
///
/// The command is not compared: there are many ways to type one sweep.
pub fn difference(saved: &Run, wanted: &Run) -> Option<String> {
    if saved.version != wanted.version {
        return Some(format!("Tiltyard {}, not {}", saved.version, wanted.version));
    }
    if saved.seed != wanted.seed {
        return Some(format!("seed {}, not {}", saved.seed, wanted.seed));
    }
    let settings = [
        (saved.scenario == wanted.scenario, "a match for a tournament, or the reverse"),
        (saved.event == wanted.event, "another event"),
        (saved.effort == wanted.effort, "another --runs or --precision"),
        (saved.axes == wanted.axes, "other axes"),
        (saved.rules == wanted.rules, "other rules"),
        (saved.knights == wanted.knights, "other knights"),
        (saved.held_to == wanted.held_to, "another draw or other results so far"),
    ];
    settings.into_iter().find(|(same, _)| !same).map(|(_, other)| other.to_owned())
}
