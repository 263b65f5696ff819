//! Changing the rows of a user's CSV in memory. Its encoding, separator, title, notes and untouched rows stay as
//! they are.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::{Dialect, Layout, guard, source};
use crate::diagnostic::Diagnostics;
use crate::words::fold;
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Editable {
    dialect: Dialect,
    has_bom: bool,
    /// All the text above the header.
    title: String,
    header: Record,
    /// The name of each headed column, which is the layout's if it has one, and its place.
    columns: Vec<(String, usize)>,
    rows: Vec<Record>,
    is_changed: bool,
}

#[derive(Clone, Debug, Default)]
struct Record {
    cells: Vec<String>,
    /// The blank lines before it.
    gap: usize,
    /// Its line as it was read, until it is changed.
    text: Option<String>,
}

impl Editable {
    pub fn open(name: &str, bytes: &[u8], layout: &Layout) -> Result<Self> {
        let sheet =
            Diagnostics::worded(&mut Vec::new(), |found| super::open(name, bytes, None, layout, found))?;
        let refuse = || Error::input(format!("{name}: rows can be added only to CSV or TSV; save it as CSV"));
        let dialect = sheet.dialect().ok_or_else(refuse)?;
        let text = source::decode(bytes, &mut Vec::new()).map_err(|_| refuse())?.text;
        let mut rows = records(&text, dialect.separator);
        let is_header = |record: &Record| {
            sheet.columns.iter().all(|known| {
                record.cells.get(known.index).is_some_and(|cell| fold(cell) == fold(&known.heading))
            })
        };
        let above = rows.iter().position(is_header).ok_or_else(refuse)?;
        let title = rows.drain(..above).map(|record| record.line(dialect.separator)).collect();
        let header = rows.remove(0);
        let named = |(place, heading): (usize, &String)| {
            let known = sheet.columns.iter().find(|known| known.index == place);
            (known.map_or(heading.trim(), |known| &known.name).to_owned(), place)
        };
        let columns =
            header.cells.iter().enumerate().map(named).filter(|(name, _)| !name.is_empty()).collect();
        Ok(Self {
            dialect,
            has_bom: Encoding::for_bom(bytes).is_some(),
            title,
            header,
            columns,
            rows,
            is_changed: false,
        })
    }

    pub fn is_changed(&self) -> bool {
        self.is_changed
    }

    /// The names of the columns, from the left.
    #[cfg(feature = "web")]
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(name, _)| name.as_str())
    }

    /// The rows under the header, counting from 0.
    pub fn rows(&self) -> Range<usize> {
        0..self.rows.len()
    }

    fn place(&self, column: &str) -> Option<usize> {
        let exact = self.columns.iter().find(|(name, _)| name == column);
        exact
            .or_else(|| self.columns.iter().find(|(name, _)| fold(name) == fold(column)))
            .map(|&(_, place)| place)
    }

    /// The text of a cell, which is empty if the table has no such column.
    pub fn cell(&self, row: usize, column: &str) -> &str {
        self.place(column)
            .and_then(|place| self.rows[row].cells.get(place))
            .map_or("", |cell| guard::unescape(cell.trim()))
    }

    /// The filled cells of a row, each with the name of its column.
    pub fn cells(&self, row: usize) -> Vec<(String, String)> {
        let cells = self.columns.iter().map(|(name, _)| (name.clone(), self.cell(row, name).to_owned()));
        cells.filter(|(_, text)| !text.is_empty()).collect()
    }

    /// Writes a cell. A column that the table lacks is added, to the right of all that it holds.
    pub fn set(&mut self, row: usize, column: &str, text: &str) {
        if self.cell(row, column) == text {
            return;
        }
        let place = self.place(column).unwrap_or_else(|| {
            let width = self.rows.iter().map(|row| row.cells.len()).fold(self.header.cells.len(), usize::max);
            self.header.put(width, column);
            self.columns.push((column.to_owned(), width));
            self.rows.iter_mut().for_each(|row| row.put(width, ""));
            width
        });
        self.rows[row].put(place, text);
        self.is_changed = true;
    }

    pub fn insert(&mut self, row: usize, cells: &[(impl AsRef<str>, impl AsRef<str>)]) {
        self.rows
            .insert(row, Record { cells: vec![String::new(); self.header.cells.len()], ..Record::default() });
        cells.iter().for_each(|(column, text)| self.set(row, column.as_ref(), text.as_ref()));
        self.is_changed = true;
    }

    pub fn push(&mut self, cells: &[(impl AsRef<str>, impl AsRef<str>)]) {
        self.insert(self.rows.len(), cells);
    }

    pub fn remove(&mut self, row: usize) {
        self.retain(|other| other != row);
    }

    /// Keeps the rows that pass, each asked for by the number that it has now.
    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        let (mut numbers, before) = (0.., self.rows.len());
        self.rows.retain(|_| numbers.next().is_some_and(&keep));
        self.is_changed |= self.rows.len() < before;
    }

    /// The file as it now is. If its encoding cannot hold the text, it becomes UTF-8, marked as such.
    pub fn bytes(&self) -> Vec<u8> {
        let Dialect { separator, encoding, line_end, .. } = self.dialect;
        let lines = std::iter::once(&self.header).chain(&self.rows).map(|record| record.line(separator));
        let text = self.title.clone() + &lines.collect::<String>();
        let saved = format!("{}{}", if self.has_bom { "\u{feff}" } else { "" }, text.replace('\n', line_end));
        let bytes = match encoding {
            _ if encoding == UTF_16LE => saved.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if encoding == UTF_16BE => saved.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => encoding.encode(&saved).0.into_owned(),
        };
        if source::decode(&bytes, &mut Vec::new()).is_ok_and(|read| read.text == text) {
            return bytes;
        }
        format!("\u{feff}{}", saved.trim_start_matches('\u{feff}')).into_bytes()
    }
}

impl Record {
    fn put(&mut self, place: usize, text: &str) {
        self.cells.resize(self.cells.len().max(place + 1), String::new());
        (self.cells[place], self.text) = (guard::escape(text).into_owned(), None);
    }

    /// Its text, with the blank lines before it and the line break after it.
    fn line(&self, separator: u8) -> String {
        let written = || {
            let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
            writer.write_record(&self.cells).expect("memory takes every row");
            String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
        };
        "\n".repeat(self.gap) + &self.text.as_ref().map_or_else(written, |text| format!("{text}\n"))
    }
}

fn records(text: &str, separator: u8) -> Vec<Record> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut records, mut cells, mut start) = (Vec::new(), csv::StringRecord::new(), 0);
    while matches!(reader.read_record(&mut cells), Ok(true)) {
        let end = reader.position().byte() as usize;
        let line = text[start..end].trim_start_matches('\n');
        let (gap, text) = (end - start - line.len(), Some(line.trim_end_matches('\n').to_owned()));
        records.push(Record { cells: cells.iter().map(str::to_owned).collect(), gap, text });
        start = end;
    }
    records
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAIRS: Layout = Layout::new("pairs", &[&["a", "first"], &["b"], &["score"]]);

    fn edited(bytes: &[u8], edit: impl Fn(&mut Editable)) -> Vec<u8> {
        let mut table = Editable::open("pairs.csv", bytes, &PAIRS).unwrap();
        edit(&mut table);
        table.bytes()
    }

    #[test]
    fn a_new_row_follows_the_files_own_columns_separator_and_line_ends() {
        let old = "Spring, 1278\r\n\r\nB;Mine;First\r\n\"Odo\";\"two\r\nlines\";Hob";
        let new = edited(old.as_bytes(), |table| table.push(&[("a", "=Wat; of Orle"), ("b", "Piers")]));
        assert_eq!(String::from_utf8(new).unwrap(), format!("{old}\r\nPiers;;\"'=Wat; of Orle\"\r\n"));
    }

    #[test]
    fn a_new_column_goes_past_a_note_that_has_no_heading() {
        let new = edited(b"a,b\nOdo,Hob,close one\nWat,Piers\n", |table| table.set(1, "score", "3"));
        assert_eq!(String::from_utf8(new).unwrap(), "a,b,,score\nOdo,Hob,close one,\nWat,Piers,,3\n");
    }

    #[test]
    fn the_encoding_is_kept_while_it_can_hold_the_names() {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
        let add = |name: &'static str| move |table: &mut Editable| table.push(&[("a", name)]);
        assert_eq!(edited(&utf16("\u{feff}a\tb\n"), add("Léon")), utf16("\u{feff}a\tb\nLéon\t\n"));
        assert_eq!(edited(b"a,b\nL\xe9on,Odo\n", add("René")), b"a,b\nL\xe9on,Odo\nRen\xe9,\n");
        assert_eq!(edited(b"a,b\nL\xe9on,Odo\n", add("武田")), "\u{feff}a,b\nLéon,Odo\n武田,\n".as_bytes());
    }
}
