//! The tables behind the report's charts.

use super::folder::File;
use crate::analysis::book::Board;
use crate::analysis::pocket::PriceTable;
use crate::analysis::programme::Programme;
use crate::output::balance::audit;
use crate::output::board::{self, Reader};
use crate::output::frame::Kind;
use crate::output::{Frame, pocket};
use crate::sim::tally::wilson;
use crate::words::Worded;

pub fn files<'a>(
    programme: &'a Programme,
    board: &'a Board,
    tables: &[PriceTable],
) -> Vec<(String, File<'a>)> {
    let run = serde_json::json!(programme.odds.run);
    let frames = [("head-to-head", meetings(programme)), ("distributions", spreads(programme))];
    let frames = frames.map(|(name, frame)| (name.to_owned(), File::Frame(frame.with_run(run.clone()))));
    let pocket = (!tables.is_empty()).then(|| {
        let mut sides = programme.odds.run.clone();
        sides.knights =
            ["A", "B"].map(|name| [("name".to_owned(), name.into())].into_iter().collect()).into();
        let view =
            pocket::View { run: &sides, tables, bookmaker: board.bookmaker, reader: Reader::GameMaster };
        ("pocket".to_owned(), File::Frame(view.rows()))
    });
    let board = ("board".to_owned(), File::Frame(board::frame(board, None, Reader::GameMaster, run)));
    let audit = audit::View { run: &programme.odds.run, audit: &programme.audit, rulings: &[] };
    let audit = ("audit".to_owned(), File::Frame(audit.rows()));
    let lookups =
        programme.lookups.iter().map(|each| (format!("lookup-{}", each.event), File::Table(&each.table)));
    let files = [("tournament".to_owned(), File::Table(&programme.odds))]
        .into_iter()
        .chain(frames)
        .chain(lookups)
        .chain([board, audit])
        .chain(pocket);
    files.map(|(name, file)| (format!("{name}.parquet"), file)).collect()
}

fn meetings(programme: &Programme) -> Frame<'_> {
    let texts = ["event", "knight", "opponent"].map(|name| (name, Kind::Text));
    let mut frame = Frame::new(texts.into_iter().chain([("exact", Kind::Real)]));
    for meetings in &programme.meetings {
        let names = || meetings.knights.iter().map(|&knight| programme.name(knight));
        let pairs = names().flat_map(|knight| names().map(move |opponent| (knight, opponent)));
        for ((knight, opponent), &chance) in
            pairs.zip(&meetings.chances).filter(|(_, chance)| chance.is_some())
        {
            frame.push([meetings.event.word().into(), knight.into(), opponent.into(), chance.into()]);
        }
    }
    frame
}

fn spreads(programme: &Programme) -> Frame<'_> {
    let texts = ["event", "knight", "outcome"].map(|name| (name, Kind::Text));
    let reals = ["estimate", "low", "high"].map(|name| (name, Kind::Real));
    let mut frame =
        Frame::new([&texts[..], &[("amount", Kind::Whole)], &reals, &[("runs", Kind::Whole)]].concat());
    for spread in &programme.spreads.0 {
        let (knight, runs) = (spread.knight.map(|knight| programme.name(knight)), spread.runs());
        for (&amount, &times) in &spread.counts {
            let chance = times as f64 / runs as f64;
            let [low, high] = wilson(chance, runs);
            let what =
                [spread.event.word().into(), knight.into(), spread.outcome.word().into(), amount.into()];
            frame.push(what.into_iter().chain([chance.into(), low.into(), high.into(), runs.into()]));
        }
    }
    frame
}
