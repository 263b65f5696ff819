//! What a caller expects of a table.

use crate::diagnostic::Problem;
use crate::words::{fold, folds_to, is_slip_for, nearest};

/// Names the column of a heading that no list could hold, such as `AC (joust)`, or refuses it.
type Headings = fn(&str) -> Option<Result<String, String>>;

/// The columns of one kind of table.
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    pub(super) rows: &'a str,
    columns: &'a [&'a [&'a str]],
    stand_ins: &'a [&'a [&'a str]],
    pub(super) required: &'a [&'a str],
    pub(super) most_rows: usize,
    pub(super) is_in_parts: bool,
    more: Headings,
}

impl<'a> Layout<'a> {
    /// `rows` says what the rows are (`knights`, `bets`), and is their key in TOML and JSON. Each of
    /// `columns` is a name followed by its other spellings; case and punctuation never count.
    pub const fn new(rows: &'a str, columns: &'a [&'a [&'a str]]) -> Self {
        Self {
            rows,
            columns,
            stand_ins: &[],
            required: &[],
            most_rows: 200_000,
            is_in_parts: false,
            more: |_| None,
        }
    }

    /// The columns without which a table is refused.
    pub const fn requiring(self, required: &'a [&'a str]) -> Self {
        Self { required, ..self }
    }

    /// Headings that name a column only where nothing else does, as `NPC` may head the names. Each list is a
    /// column's name followed by such headings, the likeliest first.
    pub const fn with_stand_ins(self, stand_ins: &'a [&'a [&'a str]]) -> Self {
        Self { stand_ins, ..self }
    }

    /// A note's tables that have the same header are one table, as results may have one for each round.
    pub const fn in_parts(self) -> Self {
        Self { is_in_parts: true, ..self }
    }

    pub const fn at_most(self, most_rows: usize) -> Self {
        Self { most_rows, ..self }
    }

    pub const fn with_headings(self, more: Headings) -> Self {
        Self { more, ..self }
    }

    /// Reading stops at this many filled rows. It leaves room for titles and notes.
    pub(super) fn most_lines(&self) -> usize {
        self.most_rows.saturating_add(10_000)
    }

    /// Refuses a file that is far too long, without waiting to count its rows exactly.
    pub(super) fn allow(&self, lines: usize) -> Result<(), Problem> {
        if lines < self.most_lines() {
            return Ok(());
        }
        Err(Problem::FarTooManyRows { limit: self.most_rows, rows: self.rows.into() })
    }

    /// The column that the keys of a TOML or JSON table stand for.
    pub(super) fn first_column(&self) -> &'a str {
        self.columns[0][0]
    }

    /// The column that `heading` names, if any.
    pub(super) fn column(&self, heading: &str) -> Option<Result<String, String>> {
        const LONGEST: usize = 100;
        if heading.len() > LONGEST || is_own_note(heading) {
            return None;
        }
        let folded = fold(heading);
        let listed =
            self.columns.iter().find(|spellings| spellings.iter().any(|word| folds_to(word, &folded)));
        listed.map(|spellings| Ok(spellings[0].to_owned())).or_else(|| (self.more)(heading)).or_else(|| {
            // `Hit Points (HP)` says one thing twice, but `AC (rear)` is not the AC.
            let (long, short) = heading.split_once('(')?;
            self.column(long).filter(|column| Some(column) == self.column(short).as_ref())
        })
    }

    /// The column that `heading` may stand in for, and its rank among those that may.
    pub(super) fn stand_in(&self, heading: &str) -> Option<(&'a str, usize)> {
        let folded = fold(heading);
        let rank = |words: &[&str]| words.iter().position(|word| folds_to(word, &folded));
        self.stand_ins
            .iter()
            .find_map(|words| Some((words[0], rank(words)?)))
            .filter(|_| !is_own_note(heading))
    }

    /// The column that an unknown heading may have been meant for.
    pub(super) fn near_miss(&self, heading: &str) -> Option<&'a str> {
        // The required ones have been found already, and `Notes` is no slip for `Names`.
        let optional = self.columns.iter().filter(|spellings| !self.required.contains(&spellings[0]));
        // `Shield` is much like `yields`, but few slips change the first letter and another too.
        let initial = |word: &str| fold(word).chars().next();
        let is_close = |word: &&str| initial(word) == initial(heading) || is_slip_for(heading, word);
        let spellings = optional.clone().flat_map(|spellings| spellings.iter().copied()).filter(is_close);
        let as_a_word = || {
            let mut words = heading.split(|c: char| !c.is_alphanumeric()).map(fold);
            words.find_map(|word| optional.clone().map(|spellings| spellings[0]).find(|name| *name == word))
        };
        let word = nearest(heading, spellings).or_else(as_a_word)?;
        self.columns.iter().find(|spellings| spellings.contains(&word)).map(|spellings| spellings[0])
    }
}

/// Whether a heading marks its column as the user's own notes: `_Horse`, or `Horse (note)`.
pub fn is_own_note(heading: &str) -> bool {
    let label = heading.rsplit_once('(').map(|(_, label)| fold(label));
    (heading.starts_with('_') && !heading.ends_with('_'))
        || matches!(label.as_deref(), Some("note" | "notes"))
}
