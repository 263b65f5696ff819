//! ODS, whose cells hold both a value and the text that they show.
//!
//! It is read from its XML, since calamine gives neither that text nor the merged cells.

use std::collections::HashSet;
use std::ops::Range;

use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesStart, Event};
use quick_xml::reader::Reader;

use super::book::{Book, damaged};
use super::shown;
use crate::diagnostic::Problem;
use crate::sheet::grid::{Grid, Look, Merge, Shape, UNWORKED};

pub struct Ods {
    content: String,
    tables: Vec<Table>,
    /// The names of the styles that show a fraction.
    fractions: HashSet<String>,
    counts_from_1904: bool,
}

struct Table {
    name: String,
    is_visible: bool,
    /// Where its rows are in the content.
    span: Range<usize>,
}

/// A filled cell of the row that is being read.
struct Cell {
    columns: Range<usize>,
    text: String,
    look: Look,
    /// How many rows and columns it covers.
    spans: [usize; 2],
}

impl Ods {
    pub fn new(content: String, styles: &str) -> Result<Self, Problem> {
        let mut book = Self {
            content: String::new(),
            tables: Vec::new(),
            fractions: HashSet::new(),
            counts_from_1904: false,
        };
        book.survey(styles)?;
        book.tables.clear();
        book.survey(&content)?;
        Ok(Self { content, ..book })
    }

    /// Finds the styles and the tables in one part of the file. A style comes before whatever uses it.
    fn survey(&mut self, xml: &str) -> Result<(), Problem> {
        let (mut reader, mut style, mut hiding) = (reader(xml), String::new(), HashSet::new());
        while let Some(tag) = next_tag(&mut reader)? {
            let get = |key| attribute(&tag, key).unwrap_or_default();
            match tag.name().0 {
                "number:number-style" | "style:style" => {
                    style = get("style:name");
                    if self.fractions.contains(&get("style:data-style-name")) {
                        self.fractions.insert(style.clone());
                    }
                }
                "number:fraction" => _ = self.fractions.insert(style.clone()),
                "style:table-properties" if get("table:display") == "false" => {
                    _ = hiding.insert(style.clone())
                }
                "table:null-date" => self.counts_from_1904 = get("table:date-value").starts_with("1904"),
                "table:dde-links" => _ = reader.read_to_end(tag.name()).map_err(damaged)?,
                "table:table" => {
                    let span = reader.read_to_end(tag.name()).map_err(damaged)?;
                    self.tables.push(Table {
                        name: get("table:name"),
                        is_visible: !hiding.contains(&get("table:style-name")),
                        span: span.start as usize..span.end as usize,
                    });
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The filled cells of the row that `reader` has just entered. Each of `defaults` is the column at which a run
    /// of columns ends, and their style.
    fn row(&self, reader: &mut Reader<&[u8]>, defaults: &[(usize, String)]) -> Result<Vec<Cell>, Problem> {
        let (mut cells, mut column) = (Vec::new(), 0_usize);
        loop {
            let tag = match reader.read_event().map_err(damaged)? {
                Event::Start(tag) => tag,
                Event::End(_) | Event::Eof => return Ok(cells),
                _ => continue,
            };
            let (shows, start) = (paragraphs(reader)?, column);
            column = column.saturating_add(count(&tag, "table:number-columns-repeated"));
            let default = defaults.get(defaults.partition_point(|(end, _)| *end <= start));
            let style =
                attribute(&tag, "table:style-name").or_else(|| default.map(|(_, style)| style.clone()));
            let (text, look) = text(&tag, shows, style.is_some_and(|style| self.fractions.contains(&style)));
            // What lies under a merged cell is not shown.
            if tag.name().0 == "table:table-cell" && !text.trim().is_empty() {
                let spans =
                    ["table:number-rows-spanned", "table:number-columns-spanned"].map(|key| count(&tag, key));
                cells.push(Cell { columns: start..column, text, look, spans });
            }
        }
    }
}

impl Book for Ods {
    fn sheets(&self) -> Vec<(String, bool)> {
        self.tables.iter().map(|table| (table.name.clone(), table.is_visible)).collect()
    }

    fn cells(&mut self, sheet: usize, most_lines: usize) -> Result<Grid, Problem> {
        let Table { name, span, .. } = &self.tables[sheet];
        let mut grid =
            Grid::new(Shape::Sheet { name: name.clone(), counts_from_1904: self.counts_from_1904 });
        let mut reader = reader(self.content.get(span.clone()).unwrap_or_default());
        let (mut defaults, mut next_row): (Vec<(usize, String)>, usize) = (Vec::new(), 1);
        while grid.lines.len() < most_lines
            && let Some(tag) = next_tag(&mut reader)?
        {
            match tag.name().0 {
                "table:shapes" => _ = reader.read_to_end(tag.name()).map_err(damaged)?,
                "table:table-column" => {
                    let end = defaults.last().map_or(0, |(end, _)| *end)
                        + count(&tag, "table:number-columns-repeated");
                    defaults
                        .push((end, attribute(&tag, "table:default-cell-style-name").unwrap_or_default()));
                }
                "table:table-row" => {
                    let (cells, first) = (self.row(&mut reader, &defaults)?, next_row);
                    next_row += count(&tag, "table:number-rows-repeated");
                    for row in (first..next_row).take(if cells.is_empty() { 0 } else { most_lines }) {
                        cells.iter().try_for_each(|cell| cell.put(row, &mut grid))?;
                    }
                }
                _ => {}
            }
        }
        Ok(grid)
    }
}

impl Cell {
    fn put(&self, row: usize, grid: &mut Grid) -> Result<(), Problem> {
        let (column, [down, across]) = (self.columns.start, self.spans);
        if self.spans != [1, 1] {
            grid.merges.push(Merge { rows: row..=row + down - 1, columns: column..=column + across - 1 });
        }
        self.columns.clone().try_for_each(|column| grid.put_with_look(row, column, &self.text, self.look))
    }
}

/// What stands for a cell, given the text that it `shows`.
fn text(cell: &BytesStart, shows: String, is_fraction: bool) -> (String, Look) {
    let get = |key| attribute(cell, key);
    let numbers = |text: &str| -> Vec<f64> {
        text.split(|c: char| !c.is_ascii_digit() && c != '.').filter_map(|part| part.parse().ok()).collect()
    };
    let is_error = get("calcext:value-type").as_deref() == Some("error");
    if let Some(value) = get("office:value").and_then(|value| value.parse().ok()).filter(|_| !is_error) {
        return shown::number(value, &shows, is_fraction);
    }
    let [date, time] =
        ["office:date-value", "office:time-value"].map(|key| numbers(&get(key).unwrap_or_default()));
    let text = match (&date[..], &time[..]) {
        (&[year, month, day, ..], _) => {
            let parts: Vec<&str> =
                shows.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).collect();
            let shows_day =
                !matches!(parts[..], [_, last] if last.ends_with(&format!("{:02}", year % 100.0)));
            shown::date([year, month, day].map(|part| part as u32), shows_day)
        }
        (_, &[hours, minutes, seconds]) => shown::time(hours * 3600.0 + minutes * 60.0 + seconds),
        _ if shows.is_empty() && get("table:formula").is_some() && get("office:value-type").is_none() => {
            UNWORKED.to_owned()
        }
        _ if is_error => shows,
        _ => get("office:boolean-value").or_else(|| get("office:string-value")).unwrap_or(shows),
    };
    (text, Look::Plain)
}

/// The text of the element that `reader` has just entered, without that of any picture or comment in it.
fn paragraphs(reader: &mut Reader<&[u8]>) -> Result<String, Problem> {
    let (mut text, mut depth) = (String::new(), 0);
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) if tag.name().0.starts_with("text:") => {
                depth += 1;
                match tag.name().0 {
                    "text:p" | "text:line-break" if !text.is_empty() => text.push('\n'),
                    "text:s" | "text:tab" => text.push(' '),
                    _ => {}
                }
            }
            Event::Start(tag) => _ = reader.read_to_end(tag.name()).map_err(damaged)?,
            Event::Text(part) if depth > 0 => text.push_str(&part),
            Event::CData(part) => text.push_str(&part),
            Event::GeneralRef(entity) => match entity.resolve_char_ref().map_err(damaged)? {
                Some(letter) => text.push(letter),
                None => text.push_str(resolve_predefined_entity(&entity).unwrap_or_default()),
            },
            Event::End(_) if depth > 0 => depth -= 1,
            Event::End(_) | Event::Eof => return Ok(text),
            _ => {}
        }
    }
}

fn reader(xml: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    reader
}

fn next_tag<'a>(reader: &mut Reader<&'a [u8]>) -> Result<Option<BytesStart<'a>>, Problem> {
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => return Ok(Some(tag)),
            Event::Eof => return Ok(None),
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart, key: &str) -> Option<String> {
    Some(unescape(&tag.try_get_attribute(key).ok()??.value).ok()?.into_owned())
}

/// A number of repeats or of covered cells, which is 1 unless it is given.
fn count(tag: &BytesStart, key: &str) -> usize {
    attribute(tag, key).and_then(|digits| digits.parse::<u32>().ok()).map_or(1, |count| count.max(1) as usize)
}
