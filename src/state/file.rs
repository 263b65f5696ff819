//! Reading the draw and the results so far.

use std::path::Path;

use super::fact::{Dealing, Fate};
use super::{Lot, PlayState, Statement};
use crate::game::{Event, Game};
use crate::sheet::{self, Layout, Sheet, number, source};
use crate::words::{Worded, fold};
use crate::{Error, Result};

const NOTES: &[&str] = &["note", "notes", "comment", "comments", "round"];

const DRAW: Layout = Layout::new(
    "draw",
    &[
        &["event", "day"],
        &["lot", "place", "slot"],
        &["knight", "name", "a", "challenger"],
        &["opponent", "b", "against", "challenges", "challenged"],
        NOTES,
    ],
)
.requiring(&["event", "knight"]);

const SO_FAR: Layout = Layout::new(
    "results",
    &[
        &["event", "day"],
        &["a", "knight", "knight a", "challenger"],
        &["b", "opponent", "knight b", "challenged"],
        &["winner", "result"],
        &["score_a", "a score", "flags_a", "a flags"],
        &["score_b", "b score", "flags_b", "b flags"],
        &["injured", "injury"],
        NOTES,
    ],
)
.requiring(&["event", "a", "b", "winner"]);

/// The layout of a file of results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    /// Where each of [`Form::COLUMNS`] is, if it is there.
    pub columns: [Option<usize>; 6],
    pub separator: u8,
    pub has_header: bool,
    /// The last line has no line break.
    pub unended: bool,
}

impl Default for Form {
    fn default() -> Self {
        Self { columns: std::array::from_fn(Some), separator: b',', has_header: false, unended: false }
    }
}

impl Form {
    pub const COLUMNS: [&str; 6] = ["event", "a", "b", "winner", "score_a", "score_b"];

    fn of(sheet: &Sheet, bytes: &[u8]) -> Self {
        // A workbook has none, and tabs are what a spreadsheet takes when rows are pasted in.
        let text = source::decode(bytes, &mut Vec::new()).ok().filter(|_| !bytes.starts_with(b"PK"));
        let parts = |line: &str| {
            let count = |separator: &u8| line.bytes().filter(|byte| byte == separator).count();
            b"|\t;,".iter().copied().max_by_key(count).filter(|separator| count(separator) >= 3)
        };
        Self {
            columns: Self::COLUMNS.map(|column| sheet.position(column)),
            separator: text.as_ref().and_then(|text| text.lines().find_map(parts)).unwrap_or(b'\t'),
            has_header: true,
            unended: text.is_some() && !bytes.ends_with(b"\n"),
        }
    }
}

impl PlayState {
    pub fn read(
        draw: Option<&Path>,
        so_far: Option<&Path>,
        game: Game,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let draw = draw.map_or(Ok(Vec::new()), |path| read_draw(path, game, warnings));
        let so_far = so_far.map_or(Ok(Default::default()), |path| read_so_far(path, warnings));
        match (draw, so_far) {
            (Ok(draw), Ok((so_far, form))) => Ok(Self { draw, so_far, form }),
            (Err(first), Err(second)) => Err(Error::input(format!("{first}\n{second}"))),
            (Err(fault), _) | (_, Err(fault)) => Err(fault),
        }
    }
}

fn read_draw(path: &Path, game: Game, warnings: &mut Vec<String>) -> Result<Vec<Statement>> {
    let mut pairs = 0;
    let rows = sheet::read(path, &DRAW, warnings)?.each(warnings, |line| {
        let (event, origin) = (line.required("event", Event::from_word), line.place());
        let [lot, knight, opponent] = ["lot", "knight", "opponent"].map(|column| line.optional(column, text));
        let (event, usual) = event.map(|event| (event, Lot::of(game, event)))?;
        let row = |a: &str, b: &str, word: &str| Statement {
            origin: origin.clone(),
            event,
            a: a.into(),
            b: b.into(),
            winner: word.into(),
            score: None,
        };
        pairs += usize::from(usual == Lot::Pair);
        let lot = lot.or_else(|| (usual == Lot::Pair).then(|| pairs.to_string()));
        let drawn = |knight: &str| {
            let lot = lot.as_deref()?;
            let (word, number) = lot.rsplit_once(' ').unwrap_or((usual.word(), lot));
            Some(row(knight, number, Lot::from_word(word).unwrap_or(usual).word()))
        };
        let (column, fault) = match (usual, knight, opponent) {
            (Lot::Pair, knight, opponent) => {
                let pair = [knight, opponent].into_iter().flatten().filter(|name| fold(name) != "bye");
                return Some(pair.filter_map(|name| drawn(&name)).collect::<Vec<_>>());
            }
            (_, None, _) => ("knight", "the knight is missing; fill it in, or delete the row".to_owned()),
            (Lot::Turn, Some(knight), opponent) => {
                let declared = opponent.map(|other| row(&knight, &other, Dealing::Challenges.word()));
                return Some(drawn(&knight).into_iter().chain(declared).collect());
            }
            (_, _, Some(_)) => ("opponent", format!("a {usual} has a row for each knight; leave this blank")),
            (_, Some(knight), None) if lot.is_some() => return drawn(&knight).map(|row| vec![row]),
            _ => ("lot", format!("the lot is missing; write it as `{usual} {}`", usual.label(0))),
        };
        line.fault(column, fault);
        None
    })?;
    Ok(rows.concat())
}

fn read_so_far(path: &Path, warnings: &mut Vec<String>) -> Result<(Vec<Statement>, Form)> {
    let bytes = source::bytes(path)?;
    if bytes.trim_ascii().is_empty() {
        return Ok(Default::default());
    }
    let sheet = sheet::parse(&source::name(path), &bytes, None, &SO_FAR, warnings)?;
    let rows = sheet.each(warnings, |line| {
        let event = line.required("event", Event::from_word);
        let [a, b, winner, injured] =
            ["a", "b", "winner", "injured"].map(|column| line.optional(column, text).unwrap_or_default());
        let scores = ["score_a", "score_b"];
        if let [blank] = scores.iter().filter(|column| line.text(column).is_none()).collect::<Vec<_>>()[..] {
            line.fault(blank, "only one score is given; give both, or neither");
        }
        let [first, second] = scores.map(|column| line.optional(column, score));
        let score = first.zip(second).map(Into::into);
        let row = Statement { origin: line.place(), event: event?, a, b, winner, score };
        let injured = match fold(&injured).as_str() {
            "" | "no" | "none" | "neither" => vec![],
            "both" => vec![&row.a, &row.b],
            "a" => vec![&row.a],
            "b" => vec![&row.b],
            _ => vec![&injured],
        };
        let injuries = injured.into_iter().map(|knight| {
            let (a, b, winner) = (knight.clone(), String::new(), Fate::Injured.to_string());
            Statement { a, b, winner, score: None, ..row.clone() }
        });
        Some(std::iter::once(row.clone()).chain(injuries).collect::<Vec<_>>())
    })?;
    Ok((rows.concat(), Form::of(&sheet, &bytes)))
}

fn text(cell: &str) -> Result<String, String> {
    Ok(cell.to_owned())
}

fn score(cell: &str) -> Result<i16, String> {
    number::whole(cell)?.try_into().map_err(|_| format!("`{cell}` is no score; use a whole number"))
}
