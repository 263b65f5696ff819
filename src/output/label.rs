//! Events, outcomes and axes in the game's words.

use crate::contest::Stage;
use crate::game::{Event, Game, Outcome};
use crate::sim::table::{Axis, ResultRow, Run, ScenarioKind};
use crate::words::{fold, thousands};

/// `Joust`, as a heading.
pub fn event(event: Event) -> &'static str {
    match event {
        Event::Sword => "Sword",
        Event::Joust => "Joust",
        Event::Duel => "Duel",
        Event::Melee => "Melee",
        Event::All => "Whole tournament",
        Event::Stated(name) => name.title(),
    }
}

/// `the joust`, `the long bow` or `the whole tournament`, within a sentence.
pub fn the(own: Event) -> String {
    format!("the {}", event(own).to_lowercase())
}

/// `Semifinals` or `Group 2`, as a heading.
pub fn stage(stage: Stage) -> String {
    match stage {
        Stage::Group(number) => format!("Group {number}"),
        Stage::RoundRobin => "All against all".into(),
        Stage::Knockout { places: 2 } | Stage::GrandFinal => "The final".into(),
        Stage::Knockout { places: 4 } => "Semifinals".into(),
        Stage::Knockout { places: 8 } => "Quarter-finals".into(),
        Stage::Knockout { places } => format!("Round of {places}"),
        Stage::ThirdPlace => "Third place".into(),
        Stage::Upper { places: 2 } => "Upper final".into(),
        Stage::Upper { places: 4 } => "Upper semifinals".into(),
        Stage::Upper { places } => format!("Upper round of {places}"),
        Stage::Lower { round, of } if round == of => "Lower final".into(),
        Stage::Lower { round, .. } => format!("Lower round {round}"),
    }
}

/// `Reaches the final`: what is said of a knight in one of `run`'s events.
pub fn outcome(run: &Run, event: Event, outcome: Outcome) -> &'static str {
    let vionhous = run.game() == Some(Game::Vionhous);
    match outcome {
        Outcome::Win if event == Event::All => "Is champion",
        Outcome::Win => "Wins",
        Outcome::WinOutright => "Wins outright",
        Outcome::Draw => "Level before tie-breaks",
        Outcome::Score if vionhous && event == Event::Duel => "Mean bouts won",
        Outcome::Score if vionhous || run.rules["events"].get(event.to_string()).is_some() => "Mean points",
        Outcome::Score => "Mean flags",
        Outcome::Unhorsed => "Is unhorsed",
        Outcome::Final => "Reaches the final",
        Outcome::Semifinal => "Reaches the semifinal",
        Outcome::Advance => "Gets out of the group",
        Outcome::General => "Is a general",
        Outcome::TeamWin if vionhous => "Is in the winning army",
        Outcome::TeamWin => "Is on the winning team",
        Outcome::Felled => "Is felled",
        Outcome::Slain => "Is slain",
        Outcome::Captured => "Is captured",
        Outcome::WinAny => "Wins any event",
        Outcome::WinAll => "Wins every event",
        Outcome::Honour => "Mean change in honour",
        Outcome::Silver => "Mean change in silver (sp)",
        Outcome::Injured => "Is injured",
        Outcome::Second => "Comes second",
        Outcome::Third => "Comes third",
        Outcome::Purse => "Mean prize money (gp)",
        Outcome::Mark(name) => name.title(),
    }
}

/// `Joust: reaches the final`.
pub fn measure(run: &Run, played: Event, measured: Outcome) -> String {
    format!("{}: {}", event(played), outcome(run, played, measured).to_lowercase())
}

/// `Final`: an outcome, short enough to head a column.
pub fn column(run: &Run, event: Event, measured: Outcome) -> &'static str {
    match measured {
        Outcome::Win if event == Event::All => "Champion",
        Outcome::Draw => "Level",
        Outcome::Unhorsed => "Unhorsed",
        Outcome::Final => "Final",
        Outcome::Semifinal => "Semifinal",
        Outcome::Advance => "Out of group",
        Outcome::General => "General",
        Outcome::TeamWin => "Side wins",
        Outcome::Felled => "Felled",
        Outcome::Slain => "Slain",
        Outcome::Captured => "Captured",
        Outcome::WinAny => "Wins any",
        Outcome::WinAll => "Wins all",
        Outcome::Honour => "Honour",
        Outcome::Silver => "Silver (sp)",
        Outcome::Injured => "Injured",
        Outcome::Second => "Second",
        Outcome::Third => "Third",
        Outcome::Purse => "Purse (gp)",
        Outcome::Win | Outcome::WinOutright | Outcome::Score | Outcome::Mark(_) => {
            outcome(run, event, measured)
        }
    }
}

/// `Sir Odo's AC`, or `Sword swings` for a rule.
pub fn axis(run: &Run, axis: &Axis) -> String {
    match axis.knight {
        Some(knight) => format!("{}'s {}", run.name(knight), field(&axis.key)),
        None => rule(&axis.key),
    }
}

/// `THAC0`, or `AC in the joust` for `joust.ac`.
pub fn field(key: &str) -> String {
    if let Some((event, key)) = key.split_once('.') {
        return format!("{} in the {event}", field(key));
    }
    match fold(key).as_str() {
        "thac0" => "THAC0".to_owned(),
        "ac" => "AC".to_owned(),
        "hp" => "hit points".to_owned(),
        "fc" => "Fighting Capacity".to_owned(),
        "tohit" => "bonus to hit".to_owned(),
        "yieldat" => "yielding point".to_owned(),
        _ => key.replace('_', " "),
    }
}

/// `Joust birth bonus (king)` for `joust.birth_bonus.king`, and `Archery butt` for `events.archery.numbers.butt`.
pub fn rule(key: &str) -> String {
    let key = key.strip_prefix("events.").unwrap_or(key).replace(".numbers.", ".").replace('_', " ");
    capital(&match key.splitn(3, '.').collect::<Vec<_>>()[..] {
        [event, rule, case] => format!("{event} {rule} ({case})"),
        _ => key.replace('.', " "),
    })
}

/// `chain and shield`, or `no armour`, for a column of the man-to-man table.
pub fn armour(name: &str) -> String {
    if name == "none" { "no armour".into() } else { name.replace("_shield", " and shield").replace('_', " ") }
}

/// Some of the letters that a font lacks, unless it lacks none.
#[cfg(feature = "charts")]
pub fn letters(letters: &std::collections::BTreeSet<char>) -> Option<String> {
    const LISTED: usize = 12;
    let more = (letters.len() > LISTED).then_some('…');
    let listed: Vec<String> = letters.iter().copied().take(LISTED).chain(more).map(String::from).collect();
    (!listed.is_empty()).then(|| listed.join(" "))
}

/// `text` with its first letter in capitals.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1,000,000 matches`.
pub fn runs(scenario: ScenarioKind, count: u64) -> String {
    let noun = match (scenario, count) {
        (ScenarioKind::Match, 1) => "match",
        (ScenarioKind::Match, _) => "matches",
        (ScenarioKind::Tournament, 1) => "tournament",
        (ScenarioKind::Tournament, _) => "tournaments",
    };
    format!("{} {noun}", thousands(count))
}

/// `1,000,000 matches in each cell, seed 7`. A result read from CSV has no version, and no seed to tell.
pub fn played<'a>(run: &Run, rows: impl IntoIterator<Item = &'a ResultRow>) -> String {
    let range = rows.into_iter().map(|row| (row.runs, row.runs)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (least, most) = range.unwrap_or_default();
    let from = if least < most { format!("{} to ", thousands(least)) } else { String::new() };
    let each = if run.axes.is_empty() || most == 0 { "" } else { " in each cell" };
    let seed = if run.version.is_empty() { String::new() } else { format!(", seed {}", run.seed) };
    format!("{from}{}{each}{seed}", runs(run.scenario, most))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_become_words() {
        assert_eq!(field("thac0"), "THAC0");
        assert_eq!(field("joust.ac"), "AC in the joust");
        assert_eq!(rule("sword.swings"), "Sword swings");
        assert_eq!(rule("joust.birth_bonus.king"), "Joust birth bonus (king)");
        assert_eq!(rule("events.tug_of_war.numbers.edge"), "Tug of war edge");
    }
}
