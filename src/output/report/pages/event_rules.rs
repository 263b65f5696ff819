//! How a scheduled event is played, in words: its format, its prizes and, if a rules file states it, its matches.

use crate::game::Event;
use crate::output::label;
use crate::rules::Rules;
use crate::rules::stated::{Definition, Row, Term, TieBreak};
use crate::words::{Worded, counted, list, thousands};

/// Who meets whom. It is empty for an event that is not a scheduled one.
pub fn format(rules: &Rules, event: Event) -> String {
    let Some(format) = rules.format(event) else { return String::new() };
    let settings = &format.settings;
    let mut sentences = vec![match format.kind.word() {
        "knockout" => "The event is a knockout.".to_owned(),
        "groups" => format!(
            "The event opens with groups of about {}, and the best {} of each go on to a knockout.",
            settings.group_size, settings.advance
        ),
        "round_robin" => "Each knight meets every other, and the one with the most points wins.".to_owned(),
        "double_elimination" => "A knight is out only after his second defeat.".to_owned(),
        other => format!("Its format is {}.", other.replace('_', " ")),
    }];
    let mut add = |key: &str, applies: bool, sentence: String| {
        sentences.extend((format.reads(key) && applies).then_some(sentence))
    };
    let points = settings.points;
    add(
        "points.win",
        true,
        format!(
            "A win is worth {}, a draw {} and a loss {}.",
            counted(points.win, "point"),
            points.draw,
            points.loss
        ),
    );
    add(
        "best_of",
        settings.best_of > 1,
        format!("Each meeting in a bracket is the best of {} matches.", settings.best_of),
    );
    add(
        "final_best_of",
        settings.final_best_of > 0,
        format!("The final is the best of {}.", settings.final_best_of),
    );
    add("final_reset", !settings.final_reset, "The final is not replayed, whoever loses it.".to_owned());
    add("third_place", settings.third_place, "The beaten semifinalists meet for third place.".to_owned());
    sentences.join(" ")
}

/// The prize money for each place, if there is any.
pub fn prizes(rules: &Rules, event: Event) -> Option<String> {
    let amounts: Vec<String> =
        rules.prizes(event).iter().map(|&gold| thousands(gold.unsigned_abs().into())).collect();
    match amounts.len() {
        0 => None,
        1 => Some(format!("The winner takes {} gp.", amounts[0])),
        _ => Some(format!("The prizes, from first place down, are {} gp.", list(&amounts, "and"))),
    }
}

/// How a stated event's match goes, up to the table of its results.
pub fn opening(definition: &Definition) -> String {
    let rolls = definition.rolls.iter().map(|(name, dice)| format!("{dice} for “{}”", spoken(name.as_str())));
    let rolls = list(&rolls.collect::<Vec<_>>(), "and");
    let length = match (definition.first_to, counted(definition.rounds, "round")) {
        (0, rounds) if definition.rows.iter().all(|row| !row.wins && !row.loses) => {
            format!("A match has {rounds}.")
        }
        (0, rounds) => format!("A match has up to {rounds}."),
        (score, rounds) => format!("A match has up to {rounds}, and ends once either score reaches {score}."),
    };
    let rolling =
        if rolls.is_empty() { String::new() } else { format!(" In each round, each knight rolls {rolls}.") };
    format!(
        "{length}{rolling} Both act at once. Each reads down this table, and takes the first line that is true of him."
    )
}

/// When a row applies, what it does, and what is said of it.
pub fn row(row: &Row, is_first: bool) -> [String; 3] {
    let always = if is_first { "always" } else { "otherwise" };
    let effects = [
        row.score.as_ref().map(|score| format!("scores {}", expression(&score.text))),
        row.wins.then(|| "wins the match".to_owned()),
        row.loses.then(|| "loses the match".to_owned()),
    ];
    let effects: Vec<String> = effects.into_iter().flatten().collect();
    [
        row.when.as_ref().map_or_else(|| always.to_owned(), |when| expression(&when.text)),
        if effects.is_empty() { "scores nothing".to_owned() } else { list(&effects, "and") },
        row.say.clone().unwrap_or_default(),
    ]
}

/// What the names in the results stand for, and how a match ends.
pub fn closing(definition: &Definition) -> String {
    let numbers: Vec<String> = definition
        .numbers
        .iter()
        .map(|(name, value)| format!("“{}” is {value}", spoken(name.as_str())))
        .collect();
    let mut sentences =
        Vec::from_iter((!numbers.is_empty()).then(|| format!("Here {}.", list(&numbers, "and"))));
    for (name, blank) in &definition.fields {
        sentences.push(format!(
            "A knight’s “{}” is in the roster, or is {blank} if it is blank.",
            spoken(name.as_str())
        ));
    }
    let mut expressions = definition.rows.iter().flat_map(|row| [&row.when, &row.score]).flatten();
    if expressions.any(|expression| expression.text.contains("//")) {
        sentences.push("Division rounds down.".to_owned());
    }
    let reads = |wanted: &str| {
        definition.reads().iter().any(|(term, _)| matches!(term, Term::Trait(own) if own.word() == wanted))
    };
    for (name, meaning) in [
        ("need", "His “need” is the roll that he needs to hit his foe."),
        (
            "birth",
            "His “birth” is 0 for a commoner, 1 for a knight’s son, 2 for a noble’s and 3 for a king’s.",
        ),
    ] {
        sentences.extend(reads(name).then(|| meaning.to_owned()));
    }
    let can_claim = definition.rows.iter().any(|row| row.wins || row.loses);
    sentences.push(match can_claim {
        true => {
            "If both knights win, or both lose, in the same round, the match is drawn. If nobody wins outright, the \
             higher score wins."
                .to_owned()
        }
        false => "The higher score wins.".to_owned(),
    });
    sentences.push(match definition.tie_break {
        TieBreak::ExtraRounds => {
            "Where there must be a winner, single extra rounds settle a draw.".to_owned()
        }
        TieBreak::Lots => "Where there must be a winner, lots settle a draw.".to_owned(),
    });
    sentences.join(" ")
}

fn spoken(name: &str) -> String {
    label::field(name)
}

/// An expression as it is read aloud: `arrow + his foe's AC is at least 2 × ring`.
fn expression(text: &str) -> String {
    const SIGNS: [(&str, &str); 10] = [
        (">=", "is at least"),
        ("<=", "is at most"),
        ("==", "is"),
        ("!=", "is not"),
        (">", "is over"),
        ("<", "is under"),
        ("//", "÷"),
        ("*", "×"),
        ("-", "−"),
        ("+", "+"),
    ];
    let is_in_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.');
    let (mut words, mut rest) = (Vec::<String>::new(), text.trim());
    while let Some(first) = rest.chars().next() {
        let length = match SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
            Some((sign, word)) => {
                words.push((*word).to_owned());
                sign.len()
            }
            None => {
                let length =
                    rest.find(|letter| !is_in_name(letter)).unwrap_or(rest.len()).max(first.len_utf8());
                let name = &rest[..length];
                words.push(
                    name.strip_prefix("foe.")
                        .map_or_else(|| spoken(name), |own| format!("his foe's {}", spoken(own))),
                );
                length
            }
        };
        rest = rest[length..].trim_start();
    }
    let spoken = words.join(" ").replace("( ", "(").replace(" )", ")").replace("(− ", "(−");
    spoken.strip_prefix("− ").map_or_else(|| spoken.clone(), |rest| format!("−{rest}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_expression_is_read_aloud() {
        let spoken = super::expression("(lance+to_hit)//2>=foe.ac*2 and not luck == 1");
        assert_eq!(spoken, "(lance + bonus to hit) ÷ 2 is at least his foe's AC × 2 and not luck is 1");
        assert_eq!(super::expression("-1"), "−1");
    }
}
