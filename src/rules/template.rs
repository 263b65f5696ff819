//! The built-in rules files, which also explain each key and lay out a printed one.

use std::sync::LazyLock;

use super::stated;
use crate::game::Game;

/// The keys of a format, which follow each `format = …` line.
const FORMAT: &str = include_str!("../../data/format.toml");

pub fn text(game: Game) -> &'static str {
    static PLANCHET: LazyLock<String> = LazyLock::new(|| {
        let lines = include_str!("../../data/planchet.toml").split_inclusive('\n');
        lines.flat_map(|line| [line, if line.starts_with("format = ") { FORMAT } else { "" }]).collect()
    });
    match game {
        Game::Planchet => &PLANCHET,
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
pub fn lines(game: Game) -> impl Iterator<Item = (&'static str, Option<String>)> {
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
pub fn keys(game: Game) -> &'static [(String, &'static str)] {
    static KEYS: LazyLock<[Vec<(String, &str)>; 2]> = LazyLock::new(|| {
        [Game::Planchet, Game::Vionhous].map(|game| {
            let above = text(game).lines().map(|line| line.trim_start_matches("# "));
            let keys = lines(game).skip(1).zip(above).filter_map(|((_, key), above)| Some((key?, above)));
            keys.filter(|(key, _)| key != "base").collect()
        })
    });
    &KEYS[usize::from(game == Game::Vionhous)]
}

/// The comment for a stated event's `key`, which is without its heading.
pub fn about(key: &str) -> &'static str {
    let shared = keys(Game::Planchet).iter().find(|(own, _)| own.strip_prefix("sword.") == Some(key));
    stated::about(key).or(shared.map(|&(_, comment)| comment)).unwrap_or_default()
}
