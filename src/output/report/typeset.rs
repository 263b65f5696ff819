//! From a document to a PDF and a picture of each page.

use std::fmt::Display;

use serde_json::{Value as Json, json};
use typst::diag::SourceDiagnostic;
use typst::foundations::{Dict, Smart};
use typst_layout::PagedDocument;
use typst_pdf::PdfOptions;
use typst_render::RenderOptions;

use super::document::{Document, Part};
use super::fonts::Fonts;
use super::world::World;
use crate::output::direction;
use crate::words::worded;
use crate::{Error, Result};

worded! {
    pub enum Paper {
        A4 = "a4",
        Letter = "letter",
    }
}

/// A document laid out in pages.
pub struct Pages(PagedDocument);

impl Pages {
    pub fn set(document: &Document, paper: Paper, fonts: &Fonts) -> Result<Self> {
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
        let inputs: Dict = serde_json::from_value(inputs).map_err(failed)?;
        typst::compile(&World::new(inputs, fonts)).output.map(Self).map_err(refused)
    }

    /// It holds no date, so the same report is always the same bytes.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        let creator = Smart::Custom(Some(format!("Tiltyard {}", env!("CARGO_PKG_VERSION"))));
        typst_pdf::pdf(&self.0, &PdfOptions { creator, ..PdfOptions::default() }).map_err(refused)
    }

    pub fn count(&self) -> usize {
        self.0.pages().len()
    }

    /// At 144 dots to the inch.
    pub fn png(&self, page: usize) -> Result<Vec<u8>> {
        typst_render::render(&self.0.pages()[page], &RenderOptions::default()).encode_png().map_err(failed)
    }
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

fn failed(why: impl Display) -> Error {
    Error::failure(format!("could not typeset the report: {why}"))
}

fn refused(faults: impl IntoIterator<Item = SourceDiagnostic>) -> Error {
    failed(faults.into_iter().map(|fault| fault.message.to_string()).collect::<Vec<_>>().join("; "))
}
