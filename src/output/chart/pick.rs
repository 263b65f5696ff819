//! Choosing the chart that fits a result.

use super::Chart;
use crate::Result;
use crate::game::{Event, Outcome};
use crate::sim::table::Table;

/// The part of a result to draw. Whatever is left open is chosen to fit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Focus {
    pub event: Option<Event>,
    pub knight: Option<String>,
    pub outcome: Option<Outcome>,
}

/// The chart that fits `table`.
pub fn pick(_table: &Table, _focus: &Focus) -> Result<Chart> {
    Err(super::cannot_draw())
}
