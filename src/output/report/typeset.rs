//! Handing a document to the report's templates.

use serde_json::{Value as Json, json};

use super::document::{Document, Part};
use crate::Result;
use crate::output::direction;
use crate::output::typeset::{Fonts, Pages};
use crate::words::worded;

const TEMPLATES: [(&str, &str); 5] = [
    ("main.typ", include_str!("templates/main.typ")),
    ("style.typ", include_str!("templates/style.typ")),
    ("cover.typ", include_str!("templates/cover.typ")),
    ("sheets.typ", include_str!("templates/sheets.typ")),
    ("tables.typ", include_str!("templates/tables.typ")),
];

worded! {
    pub enum Paper {
        A4 = "a4",
        Letter = "letter",
    }
}

pub fn set(document: &Document, paper: Paper, fonts: &Fonts) -> Result<Pages> {
    let part = |part: &Part| {
        let Part::Chart { index } = part else { return Ok(json!(part)) };
        let chart = &document.charts[*index].1;
        let plots = chart.plots();
        let aspect = plots.width / plots.height;
        Ok(json!({ "kind": "chart", "svg": plots.svg()?, "aspect": aspect, "alt": chart.title }))
    };
    let mut inputs = json!({ "report": {
        "title": document.title,
        "subtitle": document.subtitle,
        "paper": match paper { Paper::A4 => "a4", Paper::Letter => "us-letter" },
        "fonts": fonts.families,
        "parts": document.parts.iter().map(part).collect::<Result<Vec<Json>>>()?,
    }});
    contain_directions(&mut inputs);
    Pages::set(&TEMPLATES, inputs, fonts)
}

/// Any text may have a name in it.
fn contain_directions(value: &mut Json) {
    match value {
        Json::String(text) if !text.is_ascii() => *text = direction::contain(text),
        Json::Array(items) => items.iter_mut().for_each(contain_directions),
        Json::Object(fields) => fields.values_mut().for_each(contain_directions),
        _ => {}
    }
}
