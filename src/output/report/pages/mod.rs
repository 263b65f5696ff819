//! What each page says.

mod events;
mod field;
mod figures;
mod lookups;
mod prices;
mod risks;
mod rules;
mod summary;

use super::Style;
use super::document::{Document, Part};
use crate::analysis::book::Board;
use crate::analysis::programme::Programme;
use crate::output::label;
use crate::sim::Contest;
use crate::words::counted;
pub use summary::favourites;

/// The game master's report.
pub fn programme(programme: &Programme, board: &Board, style: &Style) -> Document {
    let mut document = titled(&programme.contest, style);
    let runs = programme.odds.rows.first().map_or(0, |row| row.runs);
    document.subtitle += &format!(", from {}", label::runs(programme.contest.kind, runs));
    summary::add(&mut document, programme);
    field::add(&mut document, programme);
    events::add(&mut document, programme);
    risks::add(&mut document, programme);
    prices::add(&mut document, board, true);
    prices::add_secrets(&mut document, board);
    lookups::add(&mut document, programme);
    rules::add(&mut document, programme);
    document
}

/// The players' handout. It is given no odds, so it can give none away.
pub fn handout(contest: &Contest, board: &Board, style: &Style) -> Document {
    let mut document = titled(contest, style);
    let names = contest.roster.knights().iter().map(|knight| knight.name().to_owned()).collect();
    document.add(Part::Masthead).section("The knights", false).add(Part::Roll { names });
    prices::add(&mut document, board, false);
    document
}

fn titled(contest: &Contest, style: &Style) -> Document {
    let usual = || format!("The {} Tournament", contest.rules.game().title());
    let knights = counted(contest.roster.knights().len() as i64, "knight");
    let title = style.title.clone().filter(|title| !title.trim().is_empty()).unwrap_or_else(usual);
    Document { title, subtitle: format!("The odds on {knights}"), ..Document::default() }
}
