//! Chainmail's weapons, armours, aims and defences, in the words that its players use.

use super::Tactics;
use crate::words::{fold, snake_case, suggest};

/// The names of the rows and columns of Vionhous's two tables. They are empty in Planchet.
#[derive(Clone, Debug, Default)]
pub struct TableNames {
    pub weapons: Vec<String>,
    pub armours: Vec<String>,
    pub aims: Vec<String>,
    pub defences: Vec<String>,
}

/// Words that add nothing to a name.
const FILLERS: [&str; 7] = ["and", "with", "only", "armour", "armor", "mail", "full"];

/// A name in the standard tables, and what else it is called once the fillers are gone.
const SYNONYMS: [(&str, &[&str]); 11] = [
    ("halberd", &["halbard", "halbert"]),
    (
        "two_handed_sword",
        &["2handedsword", "2handsword", "2hsword", "twohandsword", "twohander", "greatsword", "2hndsword"],
    ),
    ("sword", &["longsword", "broadsword"]),
    ("mounted_lance", &["lance", "mtdlance"]),
    ("morning_star", &["mornstar"]),
    ("battle_axe", &["battleax"]),
    ("hand_axe", &["handax"]),
    ("none", &["no", "nil", "unarmoured", "unarmored"]),
    ("leather", &["padded"]),
    ("chain", &["", "chainmail", "banded", "splint"]),
    ("plate", &["platemail"]),
];

impl TableNames {
    /// The tactics with the matrix's own names. An aim may be given by its initials, and a defence by its number.
    pub(super) fn tactics(&self, aim: &str, defence: &str) -> Result<Tactics, String> {
        let numbered =
            defence.parse::<usize>().ok().and_then(|number| self.defences.get(number.checked_sub(1)?));
        let named =
            |typed: &str, names| find(typed, names).or_else(|fault| by_initials(typed, names).ok_or(fault));
        let defence = named(defence, &self.defences).or_else(|fault| numbered.cloned().ok_or(fault));
        Ok(Tactics::Fixed { aim: named(aim, &self.aims)?, defence: defence? })
    }
}

/// The one of `names` that `typed` means.
pub(super) fn find(typed: &str, names: &[String]) -> Result<String, String> {
    let exactly = |text: &str| names.iter().find(|name| fold(name) == fold(text));
    let snake = snake_case(typed);
    let words: Vec<&str> = snake.split('_').filter(|word| !FILLERS.contains(word)).collect();
    let usual = |words: &[&str]| {
        let text = words.concat();
        let known = SYNONYMS.iter().find(|(_, others)| others.contains(&text.as_str()));
        known
            .filter(|_| !text.is_empty() || snake.contains("mail"))
            .map_or(text, |(name, _)| (*name).to_owned())
    };
    let with_shield = || {
        let armour: Vec<&str> = words.iter().copied().filter(|word| *word != "shield").collect();
        exactly(&(usual(&armour).replace("none", "") + "shield")).filter(|_| armour.len() < words.len())
    };
    let singular = || exactly(&usual(&[words.concat().strip_suffix('s')?]));
    let found = exactly(typed).or_else(with_shield).or_else(|| exactly(&usual(&words))).or_else(singular);
    found.cloned().ok_or_else(|| {
        format!("`{typed}` is not in the table; {}", suggest(typed, names.iter().map(String::as_str)))
    })
}

fn by_initials(typed: &str, names: &[String]) -> Option<String> {
    let initials = |name: &str| name.split('_').filter_map(|word| word.chars().next()).collect::<String>();
    match names.iter().filter(|name| initials(name) == fold(typed)).collect::<Vec<_>>()[..] {
        [only] => Some(only.clone()),
        _ => None,
    }
}
