//! Matching the words that users type, and putting words together for them.

use unicode_normalization::UnicodeNormalization;

/// `text` with case, spaces and punctuation dropped, so that `Two-handed sword` and `two_handed_sword` are alike.
pub fn fold(text: &str) -> String {
    if !text.is_ascii() {
        return text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    }
    let mut folded = String::with_capacity(text.len());
    folded.extend(ascii_letters(text).map(char::from));
    folded
}

fn ascii_letters(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}

/// Whether [`fold`] makes `folded` of `word`. Every cell of a file is set against many words, so it stops early.
pub fn folds_to(word: &str, folded: &str) -> bool {
    if word.is_ascii() { ascii_letters(word).eq(folded.bytes()) } else { fold(word) == folded }
}

/// `Two-handed sword` as `two_handed_sword`.
pub fn snake_case(text: &str) -> String {
    let lower = text.nfkc().collect::<String>().to_lowercase();
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    words.join("_")
}

/// The known word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Nothing longer is a slip for a name, and the edit distance is quadratic.
    let typed: String = fold(typed).chars().take(200).collect();
    known
        .into_iter()
        .map(|word| (strsim::normalized_damerau_levenshtein(&typed, &fold(word)), word))
        .filter(|(likeness, _)| *likeness >= 0.6)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, word)| word)
}

/// Whether `typed` is one keystroke away from `word`, which is too long for that to be chance.
pub fn is_slip_for(typed: &str, word: &str) -> bool {
    word.len() > 3 && typed.len() < 100 && strsim::damerau_levenshtein(&fold(typed), &fold(word)) == 1
}

/// The fix for an unknown word: the near miss if there is one, or else the choices.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 20;
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(typed, known.iter().copied()) {
        Some(word) => format!("did you mean `{word}`?"),
        None if known.len() > LISTED => format!("use one of {}, …", known[..LISTED].join(", ")),
        None => format!("use {}", list(&known, "or")),
    }
}

/// `a, b and c`.
pub fn list(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// `a, b and 7 more`, where there are more than `most`.
pub fn list_some(items: impl ExactSizeIterator<Item = String>, most: usize, conjunction: &str) -> String {
    let more = (items.len() > most).then(|| format!("{} more", items.len() - most));
    list(&items.take(most).chain(more).collect::<Vec<_>>(), conjunction)
}

/// `1,000,000`.
pub fn thousands(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 flag`, `2 flags`.
pub fn counted(count: impl Into<i64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count.abs() == 1 { "" } else { "s" })
}

/// Declares an enum whose variants users type and read as fixed words. The variant after a semicolon, if any,
/// holds a name that the user chose, and is not among [`Worded::ALL`].
macro_rules! worded {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$doc:meta])* $variant:ident = $word:literal),+ $(,)?
        $(; $(#[$open_doc:meta])* $open:ident($held:ty) $(, $(#[$late_doc:meta])* $late:ident = $late_word:literal)* $(,)?)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name { $($(#[$doc])* $variant,)+ $($(#[$open_doc])* $open($held), $($(#[$late_doc])* $late),*)? }

        impl $crate::words::Worded for $name {
            const ALL: &'static [Self] = &[$(Self::$variant,)+ $($(Self::$late),*)?];

            fn word(self) -> &'static str {
                match self { $(Self::$variant => $word,)+ $(Self::$open(name) => name.as_str(), $(Self::$late => $late_word),*)? }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::words::Worded::word(*self))
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                $crate::words::Worded::from_word(text).map_err($crate::Error::Input)
            }
        }
    };
}
pub(crate) use worded;

/// A choice among fixed words. See [`worded`].
pub trait Worded: Copy + 'static {
    const ALL: &'static [Self];

    fn word(self) -> &'static str;

    fn from_word(text: &str) -> Result<Self, String> {
        let folded = fold(text);
        Self::ALL.iter().copied().find(|choice| folds_to(choice.word(), &folded)).ok_or_else(|| {
            let fix = suggest(text, Self::ALL.iter().map(|choice| choice.word()));
            format!("`{}` is not known; {fix}", text.trim())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_and_punctuation_do_not_count_in_any_script() {
        for (text, folded) in [("Two-handed Sword 2", "twohandedsword2"), ("Mêlée, É", "mêléeé"), (" - ", "")]
        {
            assert_eq!(fold(text), folded);
            assert!(folds_to(text, folded) && !folds_to(text, &format!("{folded}s")), "{text}");
        }
    }
}
