//! The bookmaker's pocket tables.

use crate::analysis::book::Bookmaker;
use crate::analysis::pocket::PriceTable;
use crate::output::board::Reader;
use crate::output::chart::minus;
use crate::output::report::document::{Document, Part};
use crate::output::{label, pocket};
use crate::sim::table::Run;

/// The letters that fit across a page in a grid's small type, gaps included.
const ROOM: usize = 140;

pub fn add(document: &mut Document, run: &Run, tables: &[PriceTable], bookmaker: Bookmaker) {
    let Some(first) = tables.first() else { return };
    document.section("Pocket tables", true).lead(format!(
        "These are good for any two knights, whether or not they are in the roster. {} {}",
        pocket::how_to_read(run, first).replace('\'', "’"),
        pocket::terms(bookmaker, Reader::GameMaster)
    ));
    for (number, table) in tables.iter().enumerate() {
        if number > 0 {
            document.add(Part::PageBreak);
        }
        for figures in pocket::grids(run, table, Reader::GameMaster) {
            let (title, blocks) = (
                format!("{}: t{}", label::event(table.event), &figures.title[1..]),
                figures.blocks(ROOM / (figures.widest() + 1)),
            );
            for (block, part) in blocks.iter().zip(1..) {
                document.heading(match blocks.len() {
                    1 => title.clone(),
                    parts => format!("{title}, part {part} of {parts}"),
                });
                let line = |texts: &Vec<String>| texts.iter().map(|text| minus(text)).collect();
                document.add(Part::Grid {
                    down_title: block.down_title.clone(),
                    across_title: block.across_title.clone(),
                    down: line(&block.down),
                    across: line(&block.across),
                    rows: block.rows.iter().map(line).collect(),
                });
            }
        }
    }
}
