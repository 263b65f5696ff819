//! Each kind of fault or warning, with its wording: what was found, and then the cure.

use super::play::PlayProblem;
use crate::words::{list, list_some, thousands};

/// A message lists no more headings than this.
const LISTED: usize = 50;
const AS_NOTES: &str = "; to mark notes of your own, start their heading with `_`";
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
    #[error(
        "expected a list of {rows}, each with `{example}` and its other fields side by side, but this is \
         one record, whose `{key}` are not {rows}"
    )]
    NotAList { key: String, rows: String, example: String },

    // Markdown.
    #[error(
        "read the table at row {read}, and left out the {rows} of the one at row {left}; if those count \
         too, make the two one table"
    )]
    RivalTable { read: usize, left: usize, rows: String },
    #[error("row {row} is cut off from its table; take out the blank line above it, or give it a header")]
    StrayRow { row: usize },
    #[error("row {row} has more cells than the header; write a bar inside a cell as `\\|`")]
    StrayBar { row: usize },
    #[error("left out the struck-through text in row {row}")]
    StruckThrough { row: usize },

    // Workbooks.
    #[error(
        "read `{shows}`, as the cell shows it, though it holds {holds}; if that is wrong, {AS_TEXT} and \
         type it again"
    )]
    Rounded { shows: String, holds: String },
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
    #[error("ignored the {noun} {}{}", quoted(headings, "and"), if *is_sure { AS_NOTES } else { "" })]
    UnknownHeadings { noun: &'static str, headings: Vec<String>, is_sure: bool },
    #[error("ignored what has no heading, in column {}", list(columns, "and"))]
    Unheaded { columns: Vec<String> },

    // Rows and cells.
    #[error(
        "read the table under row {header}, and left out what is above it, such as row {above}; keep one \
         header, at the top"
    )]
    AboveHeader { above: usize, header: usize },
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
    #[error(transparent)]
    Play(Box<PlayProblem>),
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
    #[error("{game} does not use the {noun} {}{AS_NOTES}", quoted(headings, "and"))]
    OtherGame { game: &'static str, noun: &'static str, headings: Vec<String> },

    // Values of a roster that are legal, but were probably meant otherwise.
    #[error(
        "read {} as {value}, and ignored the rest, which may be a modifier or a rival value; keep only the \
         value that counts, and put a bonus to hit in `to_hit` or `weapon_bonus`",
        quote(typed)
    )]
    IgnoredRemark { typed: String, value: String },
    #[error("AC {ac} is worse than no armour, so this looks like ascending AC; head the column `AAC` to \
         have it read as {}", 20 - ac)]
    AscendingAc { ac: i32 },
    #[error(
        "read {} as a number of attacks, but it looks like a bonus; if it is one, head the column `to_hit`, \
         and if not, `attacks`, with no plus",
        quote(typed)
    )]
    BonusAsAttacks { typed: String },
    #[error(
        "read {} as a THAC0, but it looks like a bonus; write the roll that he needs to hit AC 0",
        quote(typed)
    )]
    BonusAsThac0 { typed: String },
    #[error(
        "read {} as a flat {plus} damage, but it looks like a bonus; write the dice too, as 1d8{plus:+}",
        quote(typed)
    )]
    BonusAsDamage { typed: String, plus: i32 },
    #[error(
        "read {bonus} as a bonus of +{bonus} to hit, but it looks like a THAC0; if it is one, head the \
         column `thac0`"
    )]
    Thac0AsBonus { bonus: i32 },
    #[error(
        "read this as a bonus on top of THAC0, but it looks like the same skill counted twice; if it is, \
         delete the column, and if not, head it `weapon_bonus`"
    )]
    BonusTwice,
    #[error(
        "his {own:+} replaces his usual {usual:+} in the {event}; for a bonus that adds to it, head the \
         column `{event}.weapon_bonus`"
    )]
    BonusReplaced { own: i32, usual: i32, event: String },
    #[error(
        "read this for the melee event alone; head it `{field}` if it is for all close fighting, or \
         `melee.{field}` if not"
    )]
    MeleeAlone { field: String },
    #[error("read 1 as all of his hit points, so he yields at once; write a share such as 25%, or 100%")]
    YieldsUnhurt,
    #[error("the weapon's {dice} is not used; Planchet takes its dice from a `damage` column")]
    DiceInWeapon { dice: String },
    #[error("{} fights as a fighter of his level here; give him his own `thac0` and `attacks`", quote(class))]
    NoFighter { class: String },
    #[error(
        "Strength is not used; put its bonuses in `to_hit` and `damage`, and start this heading with `_`"
    )]
    Strength,
    #[error("a bonus to damage has no column of its own; write it with the dice in `damage`, as 1d8+2")]
    DamageBonus,
    #[error(
        "read {} as a kind of armour, but it looks like an Armour Class; if it is one, head the column `ac`",
        quote(typed)
    )]
    AcAsArmour { typed: String },
}

impl From<PlayProblem> for Problem {
    fn from(problem: PlayProblem) -> Self {
        Self::Play(Box::new(problem))
    }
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
