//! XLSX, whose cells hold a value and the code of a format.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Data, ExcelDateTime, Reader, SheetType, SheetVisible};

use super::book::{Book, damaged};
use super::shown;
use crate::diagnostic::Problem;
use crate::sheet::grid::{Grid, Look, Merge, Shape, UNWORKED};

pub struct Xlsx<'a> {
    book: calamine::Xlsx<Cursor<&'a [u8]>>,
    /// It asks to have its formulas worked out when it is opened, as one that a script wrote does.
    is_stale: bool,
}

impl<'a> Xlsx<'a> {
    /// `workbook` is the text of the part that holds its settings.
    pub fn new(bytes: &'a [u8], workbook: &str) -> Result<Self, Problem> {
        let is_stale =
            ["1", "true"].iter().any(|yes| workbook.contains(&format!("fullCalcOnLoad=\"{yes}\"")));
        Ok(Self { book: calamine::Xlsx::new(Cursor::new(bytes)).map_err(damaged)?, is_stale })
    }

    /// For each cell with a formula, whether a spreadsheet has worked it out.
    fn formulas(&mut self, name: &str) -> Result<HashMap<(u32, u32), bool>, Problem> {
        let mut reader = self.book.worksheet_cells_reader(name).map_err(damaged)?;
        let (mut formulas, mut are_all_zero) = (HashMap::new(), true);
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
            if cell.formula.is_some() {
                let value = Data::from(cell.value);
                are_all_zero &= matches!(value, Data::Empty | Data::Float(0.0) | Data::Int(0));
                formulas.insert(cell.pos, value != Data::Empty);
            }
        }
        // A script saves 0 as the value of every formula.
        if self.is_stale && are_all_zero {
            formulas.values_mut().for_each(|is_worked| *is_worked = false);
        }
        Ok(formulas)
    }
}

impl Book for Xlsx<'_> {
    fn sheets(&self) -> Vec<(String, bool)> {
        let sheets = self.book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets.map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible)).collect()
    }

    fn cells(&mut self, sheet: usize, most_lines: usize) -> Result<Grid, Problem> {
        let (name, _) = self.sheets().swap_remove(sheet);
        let formulas = self.formulas(&name)?;
        let mut grid =
            Grid::new(Shape::Sheet { name: name.clone(), counts_from_1904: self.book.has_1904_epoch() });
        let merges = self.book.merge_cells_by_sheet_name(&name).map_err(damaged)?;
        grid.merges.extend(merges.into_iter().map(|area| Merge {
            rows: area.start.0 as usize + 1..=area.end.0 as usize + 1,
            columns: area.start.1 as usize..=area.end.1 as usize,
        }));
        // Cell by cell, so that a stray note in a far corner costs nothing.
        let mut reader = self.book.worksheet_cells_reader(&name).map_err(damaged)?;
        while grid.lines.len() < most_lines
            && let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)?
        {
            let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
            let code = format.map_or("General", |format| &format.format_code);
            let (row, column) = cell.get_position();
            let (text, look) = match Data::from(cell.get_value().clone()) {
                _ if formulas.get(&(row, column)) == Some(&false) => (UNWORKED.to_owned(), Look::Plain),
                Data::Float(value) => number(value, code),
                Data::Int(value) => number(value as f64, code),
                Data::DateTime(moment) => (date_or_time(moment, code), Look::Plain),
                other => (other.to_string(), Look::Plain),
            };
            grid.put_with_look(row as usize + 1, column as usize, &text, look)?;
        }
        Ok(grid)
    }
}

fn number(value: f64, code: &str) -> (String, Look) {
    let shows = if code == "General" { None } else { ssfmt::format_default(value, code).ok() };
    shown::number(value, &shows.unwrap_or_default(), symbols(code).contains('/'))
}

fn date_or_time(moment: ExcelDateTime, code: &str) -> String {
    let (symbols, days) = (symbols(code), moment.as_f64());
    let is_time = moment.is_duration() || (symbols.contains(['h', 's']) && !symbols.contains(['d', 'y']));
    if !(0.0..3e6).contains(&days) {
        days.to_string()
    } else if is_time || days < 1.0 {
        shown::time(days * 86_400.0)
    } else {
        let (year, month, day, ..) = moment.to_ymd_hms_milli();
        shown::date([year.into(), month.into(), day.into()], symbols.contains('d') || !symbols.contains('y'))
    }
}

/// A format's code in lower case, without the text that it quotes, escapes or has in brackets.
fn symbols(code: &str) -> String {
    let (mut symbols, mut letters) = (String::new(), code.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '"' => _ = letters.find(|&c| c == '"'),
            '[' => _ = letters.find(|&c| c == ']'),
            '\\' => _ = letters.next(),
            _ => symbols.push(letter.to_ascii_lowercase()),
        }
    }
    symbols
}
