//! What comes first in a view of a result: which outcome, and which knights.

use std::collections::BTreeMap;

use crate::game::{KnightId, Outcome};
use crate::sim::table::{ResultRow, Run, ScenarioKind};

/// The outcome, among one event's rows, that says best who does well in it.
pub fn headline<'a>(rows: impl Iterator<Item = &'a ResultRow>) -> Option<Outcome> {
    let place = |outcome| Outcome::HEADLINES.iter().position(|&own| own == outcome).unwrap_or(usize::MAX);
    rows.map(|row| row.outcome).min_by_key(|&outcome| (place(outcome), outcome))
}

/// The knights of `rows`: those whose fields are swept, and then the best by the rows that `count`. The two of a
/// match keep their order.
pub fn knights(run: &Run, rows: &[&ResultRow], count: impl Fn(&ResultRow) -> bool) -> Vec<KnightId> {
    let mut totals: BTreeMap<KnightId, f64> = BTreeMap::new();
    for row in rows {
        *totals.entry(row.knight).or_default() += if count(row) { row.estimate } else { 0.0 };
    }
    let mut knights: Vec<KnightId> = totals.keys().copied().collect();
    if run.scenario == ScenarioKind::Tournament {
        knights.sort_by(|one, other| totals[other].total_cmp(&totals[one]));
        let swept = |knight| run.axes.iter().position(|axis| axis.knight == Some(knight));
        knights.sort_by_key(|&knight| swept(knight).unwrap_or(usize::MAX));
    }
    knights
}
