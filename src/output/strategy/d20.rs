//! A jouster's best mix as tables for a d20.

use std::ops::RangeInclusive;

use super::spoken;
use crate::analysis::strategy::{D20Table, JoustAdvice};
use crate::contest::Side;
use crate::vionhous::Charge;

pub const HEADER: [&str; 4] = ["Tilt", "Forced", "Score", "Roll a d20 for his aim and defence"];

/// One table, under [`HEADER`].
#[derive(Debug, serde::Serialize)]
pub struct Row {
    pub situation: [String; 3],
    /// The faces of the die, each range with its aim and defence.
    pub choices: Vec<(String, String)>,
}

pub fn rows(advice: &JoustAdvice, side: Side) -> Vec<Row> {
    let matrix = &advice.lists.rules.matrix;
    let choice = |(faces, Charge { aim, defence }): &(RangeInclusive<u32>, Charge)| {
        (roll(faces), format!("{}, {}", spoken(&matrix.aims[*aim]), spoken(&matrix.defences[*defence])))
    };
    let row = |table: &D20Table| Row {
        situation: [table.tilt.to_string(), forced(table.forced).into(), score(&table.leads)],
        choices: table.choices.iter().map(choice).collect(),
    };
    advice.d20_tables(side).iter().map(row).collect()
}

/// How to read the tables.
pub fn note(advice: &JoustAdvice) -> String {
    format!(
        "Roll in secret before each tilt. A knight who has just broken his lance or lost his helm is forced: his \
         defence must be {}. The best mix is rounded to twentieths. A score that is not listed cannot arise, or is lost \
         against best play.",
        spoken(&advice.lists.rules.forced_defence)
    )
}

/// `1–7`, or `20`.
fn roll(faces: &RangeInclusive<u32>) -> String {
    if faces.start() == faces.end() {
        faces.start().to_string()
    } else {
        format!("{}–{}", faces.start(), faces.end())
    }
}

/// Who is forced to one defence: he himself first, and then his opponent.
pub fn forced(forced: [bool; 2]) -> &'static str {
    match forced {
        [false, false] => "neither",
        [true, false] => "he",
        [false, true] => "his foe",
        [true, true] => "both",
    }
}

/// `level`, `2 up`, `3 down to 1 up`.
pub fn score(leads: &RangeInclusive<i32>) -> String {
    let one = |lead: i32| match lead {
        0 => "level".to_owned(),
        _ => format!("{} {}", lead.abs(), if lead > 0 { "up" } else { "down" }),
    };
    let [least, most] = [*leads.start(), *leads.end()];
    match (least, most) {
        _ if least == most => one(least),
        (1.., _) => format!("{least} to {}", one(most)),
        (_, ..0) => format!("{} to {}", -most, one(least)),
        _ => format!("{} to {}", one(least), one(most)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_range_of_scores_is_said_once() {
        assert_eq!(
            [4..=7, -3..=-2, -3..=1].map(|leads| super::score(&leads)),
            ["4 to 7 up", "2 to 3 down", "3 down to 1 up"]
        );
    }
}
