//! The tables of a Markdown note.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::grid::{Dialect, Grid, Shape};
use super::{Layout, guard, header};
use crate::diagnostic::Problem;

pub fn has_extension(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| ["md", "markdown"].contains(&end.to_lowercase().as_str()))
}

/// One table, and what is doubtful in it or just after it.
struct Table {
    grid: Grid,
    faults: Vec<Problem>,
    struck_rows: Vec<usize>,
}

/// The first table that has the layout's columns. A row's number is that of its line. It gives none if the text
/// holds no such table, or for a file that `is_note`, no table at all.
pub fn grid(
    text: &str,
    dialect: Dialect,
    is_note: bool,
    layout: &Layout,
    doubts: &mut Vec<Problem>,
) -> Result<Option<Grid>, Problem> {
    let is_too_long = layout.allow(text.lines().count());
    if !text.contains('|') || (!is_note && is_too_long.is_err()) {
        return Ok(None);
    }
    is_too_long?;
    let tables = tables(&with_links_escaped(text), dialect)?;
    let score =
        |table: &Table| header::find(&table.grid, layout).map(|found| (found.complete, found.known.min(2)));
    let best = tables.iter().map(score).max().flatten();
    if !is_note && best != Some((true, 2)) {
        return Ok(None);
    }
    let mut fitting = tables.into_iter().filter(|table| score(table) == best && !table.grid.lines.is_empty());
    let Some(mut first) = fitting.next() else { return Ok(None) };
    for mut other in fitting {
        let [read, left] = [&first, &other].map(|table| &table.grid.lines[0]);
        if layout.is_in_parts && read.cells == left.cells {
            first.grid.lines.append(&mut other.grid.lines);
            first.faults.append(&mut other.faults);
            first.struck_rows.append(&mut other.struck_rows);
        } else {
            doubts.push(Problem::RivalTable {
                read: read.number,
                left: left.number,
                rows: layout.rows.into(),
            });
        }
    }
    doubts.extend(first.struck_rows.into_iter().map(|row| Problem::StruckThrough { row }));
    first.faults.into_iter().next().map_or(Ok(Some(first.grid)), Err)
}

fn tables(text: &str, dialect: Dialect) -> Result<Vec<Table>, Problem> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_WIKILINKS
        | Options::ENABLE_OLD_FOOTNOTES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_of = |span: &Range<usize>| ends.partition_point(|&end| end < span.start) + 1;
    let (mut tables, mut cell): (Vec<Table>, String) = (Vec::new(), String::new());
    // `hidden` is the depth within pictures and struck-through text.
    let (mut column, mut hidden, mut in_cell) = (0, 0, false);
    for (event, span) in Parser::new_ext(text, options).into_offset_iter() {
        if let Event::Start(Tag::Table(_)) = event {
            tables.push(Table {
                grid: Grid::new(Shape::Markdown(dialect)),
                faults: Vec::new(),
                struck_rows: Vec::new(),
            });
        }
        let (Some(table), row) = (tables.last_mut(), line_of(&span)) else { continue };
        match event {
            Event::Start(Tag::Paragraph) if text[span.clone()].starts_with('|') => {
                table.faults.push(Problem::StrayRow { row });
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => column = 0,
            // The parser drops the cells for which the header has no room.
            Event::End(TagEnd::TableRow) if width(&text[span]) > column => {
                table.faults.push(Problem::StrayBar { row })
            }
            Event::Start(Tag::TableCell) => (cell, in_cell) = (String::new(), true),
            Event::End(TagEnd::TableCell) => {
                table.grid.put(row, column, guard::unescape(&cell))?;
                (column, in_cell) = (column + 1, false);
            }
            _ if !in_cell => {}
            Event::Start(Tag::Strikethrough) => {
                hidden += 1;
                table.struck_rows.extend(Some(row).filter(|row| table.struck_rows.last() != Some(row)));
            }
            Event::Start(Tag::Image { .. }) => hidden += 1,
            Event::End(TagEnd::Strikethrough | TagEnd::Image) => hidden -= 1,
            Event::Text(part) | Event::Code(part) if hidden == 0 => cell.push_str(&part),
            Event::InlineHtml(tag) if tag.starts_with("<br") => cell.push(' '),
            _ => {}
        }
    }
    Ok(tables)
}

/// How many cells a row's source has, up to its last filled one.
fn width(row: &str) -> usize {
    let row = row.replace("\\|", "_");
    row.trim()
        .strip_prefix('|')
        .unwrap_or(&row)
        .trim_end_matches(|c: char| c == '|' || c.is_whitespace())
        .split('|')
        .count()
}

/// Escapes the bar in each `[[page|alias]]`, which would otherwise end its cell.
fn with_links_escaped(text: &str) -> String {
    let escaped = |part: &str| match part.split_once("]]") {
        Some((link, rest)) if link.matches('|').count() == 1 && !link.contains(['\\', '\n']) => {
            format!("{}]]{rest}", link.replace('|', "\\|"))
        }
        _ => part.to_owned(),
    };
    let mut parts = text.split("[[");
    parts.next().map(str::to_owned).into_iter().chain(parts.map(escaped)).collect::<Vec<_>>().join("[[")
}
