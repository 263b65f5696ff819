//! Writes a stated event out again: as a rules file has it, and for a result's record of its rules.

use serde_json::{Map, Value as Json};

use super::definition::{Definition, Row};

/// What one of a definition's keys means, in a sentence.
pub fn about(key: &str) -> Option<&'static str> {
    Some(match key.split('.').next()? {
        "rounds" => "The most rounds in a match.",
        "first_to" => {
            "A match also ends after a round in which either score reaches this; 0 means that none does."
        }
        "tie_break" => "What parts two knights who must have a winner: \"extra_rounds\" or \"lots\".",
        "rolls" => "Dice that each knight rolls afresh in each round.",
        "fields" => "The value of this column of the roster where it is blank.",
        "numbers" => "A number that the event's results read.",
        _ => return None,
    })
}

fn cells(row: &Row) -> Map<String, Json> {
    let score = |text: &str| text.parse::<i64>().map_or_else(|_| text.into(), Json::from);
    let cells = [
        ("when", row.when.as_ref().map(|when| when.text.as_str().into())),
        ("score", row.score.as_ref().map(|own| score(&own.text))),
        ("wins", row.wins.then_some(true.into())),
        ("loses", row.loses.then_some(true.into())),
        ("mark", row.mark.map(|mark| mark.to_string().into())),
        ("say", row.say.as_deref().map(Json::from)),
    ];
    cells.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

pub fn json_rows(definition: &Definition) -> Json {
    definition.rows.iter().map(cells).collect()
}

/// The `results` key, with its comment.
pub fn toml(definition: &Definition) -> String {
    let row = |row| format!("  {},\n", toml::Value::try_from(cells(row)).expect("no cell is null"));
    let rows: String = definition.rows.iter().map(row).collect();
    format!("# What a knight's round comes to: the first row whose `when` holds.\nresults = [\n{rows}]\n")
}
