//! Keeping names in right-to-left scripts in their place in a left-to-right line.
//!
//! Left alone, such a name draws the figures and brackets after it into its own direction, and a direction mark in
//! a name can turn the whole line round.

use unicode_bidi::{BidiClass, bidi_class};

const LEFT_TO_RIGHT_MARK: char = '\u{200e}';

/// `text` without its direction marks, and with a left-to-right mark after each run of right-to-left words.
pub fn contain(text: &str) -> String {
    use BidiClass::*;
    let is_mark = |&letter: &char| {
        matches!(letter, LEFT_TO_RIGHT_MARK | '\u{200f}' | '\u{61c}')
            || matches!(bidi_class(letter), LRE | RLE | LRO | RLO | PDF | LRI | RLI | FSI | PDI)
    };
    let mut contained = String::with_capacity(text.len());
    // Where the run in hand ends, as far as is known.
    let mut end = None;
    for letter in text.chars().filter(|letter| !is_mark(letter)) {
        let class = bidi_class(letter);
        if matches!(class, R | AL | AN) || (matches!(class, NSM | BN) && end == Some(contained.len())) {
            end = Some(contained.len() + letter.len_utf8());
        } else if !" -'’\"…".contains(letter)
            && let Some(end) = end.take()
        {
            contained.insert(end, LEFT_TO_RIGHT_MARK);
        }
        contained.push(letter);
    }
    if let Some(end) = end {
        contained.insert(end, LEFT_TO_RIGHT_MARK);
    }
    contained
}

#[cfg(test)]
mod tests {
    use unicode_bidi::{BidiInfo, Level};

    use super::*;

    /// The letters from left to right, as Unicode's own algorithm sets them.
    fn shown(text: &str) -> String {
        let line = BidiInfo::new(text, Some(Level::ltr()));
        line.reorder_line(&line.paragraphs[0], 0..text.len()).replace(LEFT_TO_RIGHT_MARK, "")
    }

    #[test]
    fn only_the_name_runs_from_right_to_left() {
        assert_eq!(shown("אב גד 45%"), "45% דג בא");
        for (text, expected) in [
            ("אב גד 45%", "דג בא 45%"),
            ("אב (12%), عل (3/1)", "בא (12%), لع (3/1)"),
            ("1. אב, גד and Odo", "1. בא, דג and Odo"),
            ("ג'ון בן-דוד’s AC", "דוד-ןב ןו'ג’s AC"),
            ("Sir \u{202e}Odo 9/2", "Sir Odo 9/2"),
            ("Odo\u{200f} 12 to 15", "Odo 12 to 15"),
        ] {
            assert_eq!(shown(&contain(text)), expected);
        }
    }
}
