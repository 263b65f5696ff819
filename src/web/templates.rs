//! The pages' templates. Whatever is put into one is escaped.

use std::sync::LazyLock;

use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;

use crate::{Error, Result};

macro_rules! templates {
    ($($name:literal),+ $(,)?) => {
        [$((concat!($name, ".html"), include_str!(concat!("templates/", $name, ".html")))),+]
    };
}

static TEMPLATES: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.add_filter("arms", arms);
    environment.add_filter("quoted", quoted);
    let templates = templates![
        "base",
        "bets",
        "book",
        "broken",
        "draw",
        "events",
        "findings",
        "game_master",
        "knights",
        "lists",
        "parts",
        "play",
        "players",
        "print",
        "rules",
        "start",
        "sweep",
        "trial",
        "waiting",
    ];
    for (name, source) in templates {
        environment.add_template(name, source).expect("the templates are tested");
    }
    environment
});

pub fn render(name: &str, values: &impl Serialize) -> Result<String> {
    let html =
        TEMPLATES.get_template(&format!("{name}.html")).and_then(|template| template.render(Serde(values)));
    html.map_err(|error| Error::failure(format!("could not make the page: {error}")))
}

/// A message with the backticks of a terminal turned into quotation marks.
pub fn quoted(message: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    message.chars().filter_map(|letter| if letter == '`' { marks.next() } else { Some(letter) }).collect()
}

/// The classes in `arms.css` that draw a knight's shield. They depend on his name alone, so he keeps them from one
/// evening to the next.
fn arms(name: &str) -> String {
    // FNV-1a, whose low bits are poorly mixed.
    let hash =
        name.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
            >> 8;
    format!("arms division-{} colour-{} metal-{}", hash % 12, hash / 12 % 7, hash / 84 % 2)
}
