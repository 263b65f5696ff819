//! What is asked of a workbook of either format.

use std::fmt::Display;

use crate::diagnostic::Problem;
use crate::sheet::grid::Grid;

pub trait Book {
    /// Each worksheet's name, and whether it is visible.
    fn sheets(&self) -> Vec<(String, bool)>;

    /// The first filled rows of the sheet at this position in [`Book::sheets`].
    fn cells(&mut self, sheet: usize, most_lines: usize) -> Result<Grid, Problem>;
}

pub fn damaged(cause: impl Display) -> Problem {
    Problem::DamagedWorkbook { cause: cause.to_string() }
}
