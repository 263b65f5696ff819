//! Reading the draw and the results so far.

use std::collections::HashMap;
use std::path::Path;

use super::fact::{Dealing, Fate};
use super::{Fact, Lot, PlayState, Statement, verdict};
use crate::diagnostic::{Diagnostics, Problem};
use crate::game::{Event, EventKind, Game};
use crate::knight::Roster;
use crate::rules::Rules;
use crate::sheet::{self, Dialect, Editable, Layout, Sheet, SheetRow, number, source};
use crate::words::{Worded, fold};
use crate::{Error, Result};

const NOTES: &[&str] = &["note", "notes", "comment", "comments", "round"];

pub const DRAW: Layout = Layout::new(
    "draw",
    &[
        &["event", "day"],
        &["lot", "place", "slot"],
        &["knight", "name", "a", "challenger"],
        &["opponent", "b", "against", "challenges", "challenged"],
        NOTES,
    ],
)
.requiring(&["event", "knight"])
.in_parts();

pub const SO_FAR: Layout = Layout::new(
    "results",
    &[
        &["event", "day"],
        &["a", "knight", "knight a", "challenger"],
        &["b", "opponent", "knight b", "challenged"],
        &["winner", "result"],
        &["score_a", "a score", "flags_a", "a flags"],
        &["score_b", "b score", "flags_b", "b flags"],
        &["score", "scores"],
        &["injured", "injury"],
        NOTES,
    ],
)
.requiring(&["event", "a", "b", "winner"])
.in_parts();

/// The layout of a file of results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    /// Where each of [`Form::COLUMNS`] is, if it is there.
    pub columns: [Option<usize>; 6],
    pub separator: u8,
    pub has_header: bool,
    /// The last line has no line break.
    pub unended: bool,
    /// None unless the file is CSV or the like, and has a header.
    pub dialect: Option<Dialect>,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            columns: std::array::from_fn(Some),
            separator: b',',
            has_header: false,
            unended: false,
            dialect: None,
        }
    }
}

impl Form {
    pub const COLUMNS: [&str; 6] = ["event", "a", "b", "winner", "score_a", "score_b"];

    /// A row's cells under [`Form::COLUMNS`]. With no columns for the score, it follows the winner where it matters.
    pub fn cells(&self, row: &Statement, rules: &Rules) -> [String; 6] {
        let has_scores = self.columns.iter().all(Option::is_some);
        let scores_matter = rules.format(row.event).is_some_and(|format| format.reads("rank_by"));
        let winner = if scores_matter && !has_scores { row.winner_and_score() } else { row.winner.clone() };
        let [a, b] = row
            .score
            .filter(|_| has_scores)
            .map(|score| score.map(|own| own.to_string()))
            .unwrap_or_default();
        [row.event.to_string(), row.a.clone(), row.b.clone(), winner, a, b]
    }

    /// Whether rows in UTF-8 can simply be put on the end of the file.
    pub fn takes_plain_rows(&self) -> bool {
        !self.has_header || self.dialect.is_some_and(|dialect| dialect.encoding == encoding_rs::UTF_8)
    }

    fn of(sheet: &Sheet) -> Self {
        let dialect = sheet.row_dialect();
        Self {
            columns: Self::COLUMNS.map(|column| sheet.position(column)),
            // Tabs are what a spreadsheet takes when rows are pasted into a workbook.
            separator: dialect.map_or(b'\t', |dialect| dialect.separator),
            has_header: true,
            unended: dialect.is_some_and(|dialect| dialect.unended),
            dialect: sheet.dialect(),
        }
    }
}

/// A file's name and its bytes.
type File<'a> = (&'a str, &'a [u8]);

impl PlayState {
    pub fn read(
        draw: Option<&Path>,
        so_far: Option<&Path>,
        game: Game,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let load =
            |path: Option<&Path>| path.map(|path| Ok((source::name(path), source::bytes(path)?))).transpose();
        let files = both(load(draw), load(so_far))?;
        let [draw, so_far] =
            [&files.0, &files.1].map(|file| file.as_ref().map(|(name, bytes)| (&**name, &**bytes)));
        Self::parse(draw, so_far, game, warnings)
    }

    /// The same for files that are in memory.
    pub fn parse(
        draw: Option<File>,
        so_far: Option<File>,
        game: Game,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let draw = draw.map_or(Ok(Vec::new()), |(name, bytes)| parse_draw(name, bytes, game, warnings));
        let so_far =
            so_far.map_or(Ok(Default::default()), |(name, bytes)| Self::parse_results(name, bytes, warnings));
        both(draw, so_far).map(|(draw, (so_far, form))| Self { draw, so_far, form })
    }

    /// The rows of a file of results. A file with nothing in it says that nothing has been played.
    pub fn parse_results(
        name: &str,
        bytes: &[u8],
        warnings: &mut Vec<String>,
    ) -> Result<(Vec<Statement>, Form)> {
        let mut opening = Diagnostics::default();
        let sheet = sheet::open(name, bytes, None, &SO_FAR, &mut opening);
        if opening.iter().any(|found| matches!(found.problem, Problem::Empty { .. })) {
            return Ok(Default::default());
        }
        Diagnostics::worded(warnings, |found| {
            found.append(opening);
            let sheet = sheet?;
            sheet::warn_of_unknown(sheet.place(), sheet.unknown(), true, found);
            Some((sheet.gather(found, result).concat(), Form::of(&sheet)))
        })
    }

    /// The bytes of a file of results with `rows` added. It is refused unless it would read back as its old rows and
    /// then the new.
    pub fn append(name: &str, bytes: &[u8], rows: &[Statement], rules: &Rules) -> Result<Vec<u8>> {
        let read = |bytes| Self::parse_results(name, bytes, &mut Vec::new());
        let ((old, form), header) = (read(bytes)?, Form::COLUMNS.join(",") + "\n");
        let mut table =
            Editable::open(name, if form.has_header { bytes } else { header.as_bytes() }, &SO_FAR)?;
        for row in rows {
            table.push(&Form::COLUMNS.into_iter().zip(form.cells(row, rules)).collect::<Vec<_>>());
        }
        let (longer, cells) = (table.bytes(), |row| form.cells(row, rules));
        let new = read(&longer).map(|(new, _)| new).unwrap_or_default();
        if new.starts_with(&old) && new[old.len()..].iter().map(cells).eq(rows.iter().map(cells)) {
            Ok(longer)
        } else {
            Err(Error::input(format!(
                "{name}: it would not read back with more rows; save it again as CSV in UTF-8"
            )))
        }
    }
}

/// Both values, or the faults of both.
fn both<A, B>(first: Result<A>, second: Result<B>) -> Result<(A, B)> {
    match (first, second) {
        (Err(first), Err(second)) => Err(Error::input(format!("{first}\n{second}"))),
        (first, second) => Ok((first?, second?)),
    }
}

fn parse_draw(name: &str, bytes: &[u8], game: Game, warnings: &mut Vec<String>) -> Result<Vec<Statement>> {
    let mut pairs: HashMap<Event, usize> = HashMap::new();
    let rows = sheet::parse(name, bytes, None, &DRAW, warnings)?.each(warnings, |line| {
        let (event, origin) = (line.required("event", Event::read), line.at());
        let [lot, knight, opponent] = ["lot", "knight", "opponent"].map(|column| line.optional(column, text));
        let event = event?;
        let (kind, number) = match lot.as_deref().map(|lot| lot.rsplit_once(' ').unwrap_or(("", lot))) {
            Some((word, number)) => (Lot::from_word(word).ok(), Some(number.to_owned())),
            None => {
                let is_match = opponent.is_some() && game.kind(event) == Some(EventKind::Scheduled);
                (is_match.then_some(Lot::Pair), None)
            }
        };
        let kind = kind.unwrap_or(Lot::of(game, event));
        let count = pairs.entry(event).or_default();
        *count += usize::from(kind == Lot::Pair);
        let number = number.or_else(|| (kind == Lot::Pair).then(|| count.to_string()));
        let row = |a: &str, b: &str, word: &str| Statement {
            origin: origin.clone(),
            event,
            a: a.into(),
            b: b.into(),
            winner: word.into(),
            score: None,
        };
        let drawn = |knight: &str| Some(row(knight, number.as_deref()?, kind.word()));
        let (column, fault) = match (kind, knight, opponent) {
            (Lot::Pair, knight, opponent) => {
                return Some(
                    [knight, opponent].iter().flatten().filter_map(|name| drawn(name)).collect::<Vec<_>>(),
                );
            }
            (_, None, _) => ("knight", "the knight is missing; fill it in, or delete the row".to_owned()),
            (Lot::Turn, Some(knight), opponent) => {
                let declared = opponent.map(|other| row(&knight, &other, Dealing::Challenges.word()));
                return Some(drawn(&knight).into_iter().chain(declared).collect());
            }
            (_, _, Some(_)) => ("opponent", format!("a {kind} has a row for each knight; leave this blank")),
            (_, Some(knight), None) if lot.is_some() => return drawn(&knight).map(|row| vec![row]),
            _ => ("lot", format!("the lot is missing; write it as `{kind} {}`", kind.label(0))),
        };
        line.fault(column, fault);
        None
    })?;
    Ok(rows.concat())
}

/// What one row of results states: its result, and then any injuries.
fn result(line: &mut SheetRow) -> Option<Vec<Statement>> {
    let event = line.required("event", Event::read);
    let [a, b, winner, injured] =
        ["a", "b", "winner", "injured"].map(|column| line.optional(column, text).unwrap_or_default());
    let scores = ["score_a", "score_b"];
    if let [blank] = scores.iter().filter(|column| line.text(column).is_none()).collect::<Vec<_>>()[..] {
        line.fault(blank, "only one score is given; give both, or neither");
    }
    let [first, second] = scores.map(|column| line.optional(column, score));
    let mut score = first.zip(second).map(Into::into);
    if winner.is_empty() && score.is_none() {
        score = line.optional("score", |cell| {
            verdict::score(cell).ok_or(format!("`{cell}` is no score; write it like 7-3"))
        });
        let is_match = [&a, &b].iter().all(|name| !["", Fate::Bye.word()].contains(&fold(name).as_str()));
        let is_blank =
            ["score", "score_a", "score_b", "injured"].iter().all(|column| line.text(column).is_none());
        if is_match && is_blank {
            line.warn("winner", Problem::MatchToCome);
            return None;
        }
    }
    let row = Statement { origin: line.at(), event: event?, a, b, winner, score };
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
}

fn text(cell: &str) -> Result<String, String> {
    Ok(cell.to_owned())
}

fn score(cell: &str) -> Result<i16, String> {
    number::whole(cell)?.try_into().map_err(|_| format!("`{cell}` is no score; use a whole number"))
}

/// The cells under `lot`, `knight` and `opponent` in the rows of a draw that say these `facts`.
pub fn draw_rows<'a>(facts: &[Fact], roster: &'a Roster) -> Vec<(String, &'a str, Option<&'a str>)> {
    let mut rows: Vec<(String, &str, Option<&str>)> = Vec::new();
    for &fact in facts {
        let Fact::Drawn(kind, knight, number) = fact else { continue };
        let (lot, name) = (format!("{kind} {}", kind.label(number)), roster.name(knight));
        match rows.last_mut() {
            Some((last, _, opponent @ None)) if kind == Lot::Pair && *last == lot => *opponent = Some(name),
            _ => rows.push((lot, name, None)),
        }
    }
    rows
}
