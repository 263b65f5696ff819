//! Each kind of fault or warning, with its wording: what was found, and then the cure.

use crate::words::{list, list_some, thousands};

/// A message lists no more headings than this.
const LISTED: usize = 50;
const AS_TEXT: &str = "format the column as Text";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    // The file as a whole.
    #[error("it holds more than the limit of {megabytes} MB; keep only the table that is needed")]
    TooLarge { megabytes: u64 },
    #[error("it has more than {} {parts}; keep only the table that is needed", thousands(*limit as u64))]
    TooMany { limit: usize, parts: &'static str },
    #[error("it has far too many rows; the limit is {} {rows}", thousands(*limit as u64))]
    FarTooManyRows { limit: usize, rows: String },
    #[error("it has {} {rows}, and the limit is {}", thousands(*count as u64), thousands(*limit as u64))]
    TooManyRows { count: usize, limit: usize, rows: String },
    #[error("this is not text or a workbook that can be read; save it as CSV, XLSX or ODS")]
    NotText,
    #[error("it is marked as {encoding} but is damaged; save it again as UTF-8")]
    DamagedText { encoding: &'static str },
    #[error("read as {encoding}; if a name looks wrong, save the file as UTF-8")]
    GuessedEncoding { encoding: String },
    #[error("a quotation mark in row {row} is never closed; close it or take it out")]
    OpenQuote { row: usize },
    #[error("line {line} is not valid TOML: {why}")]
    BadToml { line: usize, why: String },
    #[error("this is not valid {syntax}: {why}")]
    BadSyntax { syntax: &'static str, why: String },
    #[error("entry {entry} has no named fields; give it some, such as `{example}`")]
    BareEntry { entry: usize, example: String },
    #[error("ignored `{key}`, since only `{read}` is read")]
    IgnoredList { key: String, read: String },

    // Workbooks.
    #[error("this workbook is an old .xls or has a password; save it as XLSX, without a password")]
    OldWorkbook,
    #[error("it cannot be read as a workbook ({cause}); save it again as XLSX, ODS or CSV")]
    DamagedWorkbook { cause: String },
    #[error("only an XLSX or ODS workbook has sheets")]
    NoSheets,
    #[error("there is no sheet `{wanted}`; {fix}")]
    NoSuchSheet { wanted: String, fix: String },
    #[error("it has no visible sheet")]
    NoVisibleSheet,
    #[error("read the sheet `{read}`, but there are {rows} on {} too", quoted(others, "and"))]
    RivalSheets { read: String, others: Vec<String>, rows: String },
    #[error("several of its sheets hold such a table; save the one that is meant by itself")]
    SeveralTables,

    // The header.
    #[error("it is empty; it should list {rows}")]
    Empty { rows: String },
    #[error("its headings run down the side; transpose it, so that the {rows} are the rows")]
    Sideways { rows: String },
    #[error(
        "no column is headed {}; row {row} has {}. Give each column a heading, above the {rows}",
        quoted(lacking, "or"),
        quoted(found, "and")
    )]
    NoHeading { lacking: Vec<String>, row: usize, found: Vec<String>, rows: String },
    #[error("no entry has {}; the keys are {}", quoted(lacking, "or"), quoted(found, "and"))]
    NoKey { lacking: Vec<String>, found: Vec<String> },
    #[error("read this as `{name}`, since no column has that heading; head it `{name}` to stop this warning")]
    TakenFor { name: String },
    #[error("ignored the {noun} {}; did you mean `{near}`?", quote(heading))]
    MisspeltHeading { noun: &'static str, heading: String, near: String },
    #[error(
        "ignored the {noun} {}; to mark notes of your own, start their heading with `_`",
        quoted(headings, "and")
    )]
    UnknownHeadings { noun: &'static str, headings: Vec<String> },
    #[error("ignored what has no heading, in column {}", list(columns, "and"))]
    Unheaded { columns: Vec<String> },

    // Rows and cells.
    #[error("ignored row {row}, which holds totals")]
    Totals { row: usize },
    #[error("it has more cells than the header; put quotes round a value with a comma")]
    ShiftedRow,
    #[error("the {column} is missing; fill it in, or delete the row")]
    Missing { column: String },
    #[error("{other} gives `{column}` too, and they differ; rename or delete one of them")]
    Clash { other: String, column: String },
    #[error("the text is far too long; shorten it")]
    TooLong,
    #[error("the formula has no saved value; open the workbook in a spreadsheet, recalculate it and save it")]
    UnworkedFormula,
    #[error("its formula gives the error `{code}`; mend the formula")]
    FormulaError { code: String },
    #[error(
        "a spreadsheet turned this into the date `{date}`{}; {AS_TEXT} and type it again",
        if readings.is_empty() { String::new() } else { format!(", which may have been {}", list(readings, "or")) }
    )]
    BecameDate { date: String, readings: Vec<String> },
    #[error("a spreadsheet made a date of {count}, so read {}; to stop it, {AS_TEXT}", list(readings, "and"))]
    RecoveredDates { count: String, readings: Vec<String> },
    /// A value or a heading that its own parser refuses, in that parser's words.
    #[error("{0}")]
    Invalid(String),

    // Results and bets.
    #[error("passed over a match with no winner and no score, as one that is yet to come")]
    MatchToCome,
    #[error(
        "read `{typed}` as a decimal price, which is {price}; write {price} or {typed}/1 to say which is meant"
    )]
    BarePrice { typed: String, price: String },
    #[error("read the comma in `{typed}` as marking thousands; write the sum without one to be sure")]
    ThousandsComma { typed: String },

    // Rosters.
    #[error("there are no knights under the header; add a row for each")]
    NoKnights,
    #[error("the name is a duplicate of {other}; give each knight his own")]
    Namesake { other: String },
    #[error("`{field}` is missing; give {remedy}")]
    BlankField { field: &'static str, remedy: &'static str },
    #[error("`{field}` is missing, which {game} needs; add a column that gives each knight {remedy}")]
    BlankColumn { field: &'static str, game: &'static str, remedy: &'static str },
    #[error("`{event}` is not an event of these rules; {fix}")]
    EventNotHeld { event: String, fix: String },
    #[error(
        "{game} does not use the {noun} {}; to mark notes of your own, start their heading with `_`",
        quoted(headings, "and")
    )]
    OtherGame { game: &'static str, noun: &'static str, headings: Vec<String> },
}

impl From<String> for Problem {
    fn from(fault: String) -> Self {
        Self::Invalid(fault)
    }
}

/// A user's text in backticks, on one line and cut short.
fn quote(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(60)];
    format!("`{shown}{}`", if shown.len() < text.len() { "…" } else { "" }).replace('\n', " ")
}

fn quoted(texts: &[String], conjunction: &str) -> String {
    list_some(texts.iter().map(|text| quote(text)), LISTED, conjunction)
}
