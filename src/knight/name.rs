//! Knights' names: how they are tidied, and when two are the same.

use unicode_normalization::UnicodeNormalization;

const LONGEST: usize = 200;

/// The name in one Unicode form, with single spaces.
pub fn tidy(text: &str) -> Result<String, String> {
    let name: String = text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    match name.chars().count() {
        0 => Err("the name is blank; give every knight one".to_owned()),
        1..=LONGEST => Ok(name),
        _ => Err(format!("the name is too long; use at most {LONGEST} characters")),
    }
}

/// What is compared: case, spacing, the Unicode form and the style of an apostrophe do not count.
pub fn identity(name: &str) -> String {
    let letters = name.nfkc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase);
    letters.map(|c| if matches!(c, '‘' | '’') { '\'' } else { c }).collect()
}
