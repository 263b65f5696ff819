//! The built-in rules files, which also explain each key and lay out a printed one.

use serde_json::Value as Json;

use super::Rules;
use crate::game::Game;

pub fn text(game: Game) -> &'static str {
    match game {
        Game::Planchet => include_str!("../../data/planchet.toml"),
        Game::Vionhous => include_str!("../../data/vionhous.toml"),
    }
}

/// A table that the built-in rules name.
pub fn table(name: &str) -> Option<&'static str> {
    match name {
        "joust_matrix.csv" => Some(include_str!("../../data/joust_matrix.csv")),
        "man_to_man.csv" => Some(include_str!("../../data/man_to_man.csv")),
        _ => None,
    }
}

/// Each line, with the full key that it sets, if any.
fn lines(game: Game) -> impl Iterator<Item = (&'static str, Option<String>)> {
    let mut heading = String::new();
    text(game).lines().map(move |line| {
        if let Some(name) = line.strip_prefix('[') {
            heading = name.replace(']', ".");
        }
        let key = line.split_once(" = ").filter(|_| !line.starts_with('#'));
        (line, key.map(|(name, _)| format!("{heading}{name}")))
    })
}

/// Each key, with the comment above it.
pub fn comments(game: Game) -> Vec<(String, &'static str)> {
    let above = text(game).lines().map(|line| line.trim_start_matches("# "));
    lines(game).skip(1).zip(above).filter_map(|((_, key), above)| Some((key?, above))).collect()
}

/// The game's file with the values of `rules` in it.
pub fn filled(rules: &Rules) -> String {
    let fill = |(line, key): (&str, Option<String>)| match (
        key.and_then(|key| rules.get(&key)),
        line.split_once(" = "),
    ) {
        (Some(value), Some((name, _))) => format!("{name} = {}\n", written(&value)),
        _ => format!("{line}\n"),
    };
    lines(rules.game()).map(fill).collect()
}

fn written(value: &Json) -> String {
    toml::Value::try_from(value).expect("no rule is null").to_string()
}
