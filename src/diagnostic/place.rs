//! Where in a user's file something is.

use std::fmt;
use std::sync::Arc;

/// A file, and as much of the way to one cell as is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// None for a knight who was typed.
    pub file: Option<Arc<str>>,
    /// The sheet of a workbook.
    pub sheet: Option<Arc<str>>,
    /// As a spreadsheet numbers it, from 1.
    pub row: Option<usize>,
    /// The knight whose row it is.
    pub knight: Option<Arc<str>>,
    pub column: Option<Column>,
    /// The file is TOML or JSON, whose rows are called entries and whose columns are called keys.
    pub in_records: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// It counts from 0. None for a column that the table lacks.
    pub index: Option<usize>,
    pub heading: Arc<str>,
}

impl Place {
    pub fn of_file(name: &str) -> Self {
        Self { file: Some(name.into()), ..Self::default() }
    }

    pub fn at_row(&self, row: usize) -> Self {
        Self { row: Some(row), ..self.clone() }
    }

    pub fn at_column(&self, column: Column) -> Self {
        Self { column: Some(column), ..self.clone() }
    }

    pub fn row_noun(&self, count: usize) -> &'static str {
        [["row", "rows"], ["entry", "entries"]][usize::from(self.in_records)][usize::from(count != 1)]
    }

    pub fn column_noun(&self, count: usize) -> &'static str {
        [["column", "columns"], ["key", "keys"]][usize::from(self.in_records)][usize::from(count != 1)]
    }

    /// `column C (AC)`, or ``key `ac` ``.
    pub fn name_column(&self, column: &Column) -> String {
        let heading = column.heading.replace('\n', " ");
        match column.index {
            None => format!("`{heading}`"),
            Some(_) if self.in_records => format!("key `{heading}`"),
            Some(index) if heading.is_empty() => format!("column {}", Column::letters(index)),
            Some(index) => format!("column {} ({heading})", Column::letters(index)),
        }
    }
}

impl Column {
    pub fn absent(heading: &str) -> Self {
        Self { index: None, heading: heading.into() }
    }

    /// A column as a spreadsheet names it: `A`, `Z`, `AA`.
    pub fn letters(index: usize) -> String {
        let last = char::from(b'A' + (index % 26) as u8);
        if index < 26 { last.to_string() } else { format!("{}{last}", Self::letters(index / 26 - 1)) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = match (self.row, &self.knight) {
            (Some(row), Some(knight)) => Some(format!("{} {row} ({knight})", self.row_noun(1))),
            (Some(row), None) => Some(format!("{} {row}", self.row_noun(1))),
            (None, knight) => knight.as_ref().map(|knight| format!("knight {knight}")),
        };
        let parts = [
            self.file.as_deref().map(str::to_owned),
            self.sheet.as_ref().map(|sheet| format!("sheet `{sheet}`")),
            row,
            self.column.as_ref().map(|column| self.name_column(column)),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
