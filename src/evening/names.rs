//! Finding a knight by a part of his name.

use unicode_normalization::UnicodeNormalization;

use crate::game::KnightId;
use crate::knight::Roster;
use crate::words::{fold, list_some, nearest};

/// The words of a name, without case, accents or punctuation.
type Words = Vec<String>;

fn words(name: &str) -> Words {
    let is_gap = |letter: char| letter.is_whitespace() || letter == '-';
    name.split(is_gap)
        .map(|word| fold(&word.nfkd().collect::<String>()))
        .filter(|word| !word.is_empty())
        .collect()
}

/// The knight whom `typed` means. A whole name goes before whole words, and those before any other part, so
/// `Odo` is Sir Odo even beside Sir Odovacar.
pub fn find(roster: &Roster, typed: &str) -> Result<KnightId, String> {
    const LISTED: usize = 8;
    let unknown = match roster.find(typed) {
        Ok(knight) => return Ok(knight),
        Err(fault) => fault,
    };
    let wanted = words(typed);
    if wanted.is_empty() {
        return Err("a knight's name is blank; give one, or a part of one".to_owned());
    }
    let names: Vec<Words> = roster.ids().map(|knight| words(roster.name(knight))).collect();
    let tests: [fn(&Words, &Words) -> bool; 3] = [
        |name, wanted| name == wanted,
        |name, wanted| wanted.iter().all(|word| name.contains(word)),
        |name, wanted| name.concat().contains(&wanted.concat()),
    ];
    for test in tests {
        let found: Vec<KnightId> =
            roster.ids().filter(|&knight| test(&names[usize::from(knight)], &wanted)).collect();
        match found[..] {
            [] => {}
            [knight] => return Ok(knight),
            _ => {
                let names =
                    list_some(found.iter().map(|&knight| roster.name(knight).to_owned()), LISTED, "or");
                return Err(format!("`{}` could be {names}; type more of the name", typed.trim()));
            }
        }
    }
    let slip = nearest(typed, names.iter().flatten().map(String::as_str));
    let meant = slip.and_then(|word| names.iter().position(|name| name.iter().any(|own| own == word)));
    Err(meant.map_or(unknown, |knight| {
        format!(
            "there is no `{}` in the roster; did you mean {}?",
            typed.trim(),
            roster.name(knight as KnightId)
        )
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::knight::Knight;

    #[test]
    fn any_part_of_a_name_will_do_if_it_is_his_alone() {
        let names = ["Sir Odovacar", "Sir Odo", "Sir Léon", "Dame Maud of Orle", "Dame Maud"];
        let roster = Roster::new(names.map(|name| Knight::parse("", name).unwrap()).into()).unwrap();
        for (typed, knight) in
            [("odo", 1), ("vac", 0), ("LEON", 2), ("orle", 3), ("dame maud", 4), ("maud orle", 3)]
        {
            assert_eq!(find(&roster, typed), Ok(knight), "{typed}");
        }
        assert_eq!(
            find(&roster, "maud").unwrap_err(),
            "`maud` could be Dame Maud of Orle or Dame Maud; type more of the name"
        );
        assert!(find(&roster, "Loen").unwrap_err().contains("did you mean Sir Léon?"));
        assert!(find(&roster, " ").is_err());
    }
}
