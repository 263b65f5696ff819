//! What each page says.

mod brackets;
mod cards;
mod draw;
mod event_rules;
mod events;
mod field;
mod figures;
mod findings;
mod groups;
mod lookups;
mod pocket;
mod prices;
mod risks;
mod rules;
mod summary;
mod tactics;

use super::document::{Cell, Document, Part};
use super::style::Style;
use crate::analysis::book::Board;
use crate::analysis::drawn::Drawn;
use crate::analysis::pocket::PriceTable;
use crate::analysis::programme::{Programme, Standings};
use crate::output::label;
use crate::sim::Scenario;
use crate::words::counted;
use figures::has_own_pages;
pub use summary::favourites;

/// The game master's report.
pub fn programme(programme: &Programme, board: &Board, tables: &[PriceTable], style: &Style) -> Document {
    let mut document = titled(&programme.scenario, style);
    let runs = programme.odds.rows.first().map_or(0, |row| row.runs);
    document.subtitle += &format!(", from {}", label::runs(programme.scenario.kind, runs));
    summary::add(&mut document, programme);
    field::add(&mut document, programme);
    let has_sheets =
        programme.standings.drawn.iter().any(|own| matches!(own.1, Drawn::Bracket { .. } | Drawn::Groups(_)));
    draw::add(
        &mut document,
        &programme.scenario,
        &programme.standings,
        has_sheets && has_own_pages(programme),
    );
    cards::add(&mut document, programme);
    events::add(&mut document, programme);
    risks::add(&mut document, programme);
    prices::add(&mut document, board, has_own_pages(programme));
    prices::add_secrets(&mut document, board);
    findings::add(&mut document, programme);
    pocket::add(&mut document, &programme.odds.run, tables, board.bookmaker);
    lookups::add(&mut document, programme);
    tactics::add(&mut document, programme);
    draw::add_blanks(&mut document, &programme.scenario, &programme.standings.blanks);
    rules::add(&mut document, programme);
    document
}

/// The players' handout. It is given no odds, so it can give none away.
pub fn handout(scenario: &Scenario, standings: &Standings, board: &Board, style: &Style) -> Document {
    let mut document = titled(scenario, style);
    let mut names: Vec<Cell> = scenario.roster.knights().iter().map(Cell::knight).collect();
    names.sort_by_key(|name| !name.marked);
    document.add(Part::Masthead).section("The knights", false).add(Part::Roll { names });
    draw::add(&mut document, scenario, standings, false);
    prices::add(&mut document, board, false);
    document
}

fn titled(scenario: &Scenario, style: &Style) -> Document {
    let usual = || format!("The {} Tournament", scenario.rules.game().title());
    let knights = counted(scenario.roster.knights().len() as i64, "knight");
    let title = style.title.clone().filter(|title| !title.trim().is_empty()).unwrap_or_else(usual);
    let so_far = if scenario.state.results() > 0 { ", after the results so far" } else { "" };
    Document { title, subtitle: format!("The odds on {knights}{so_far}"), ..Document::default() }
}
