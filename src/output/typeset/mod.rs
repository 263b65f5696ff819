//! Typesetting with Typst: from templates and plain values to a PDF.

mod fonts;
mod world;

use std::fmt::Display;

use serde_json::Value as Json;
use typst::diag::SourceDiagnostic;
use typst::foundations::{Dict, Smart};
use typst_layout::PagedDocument;
use typst_pdf::PdfOptions;
use typst_render::RenderOptions;

use crate::{Error, Result};
pub use fonts::Fonts;
use world::World;

/// A document laid out in pages.
pub struct Pages(PagedDocument);

impl Pages {
    /// `templates` are each a name and its text, and typesetting starts at the first. They find `inputs` in
    /// `sys.inputs`, so that no user's text is ever read as markup.
    pub fn set(templates: &[(&str, &str)], inputs: Json, fonts: &Fonts) -> Result<Self> {
        let inputs: Dict = serde_json::from_value(inputs).map_err(failed)?;
        typst::compile(&World::new(templates, inputs, fonts)).output.map(Self).map_err(refused)
    }

    /// It holds no date, so the same document is always the same bytes.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        let creator = Smart::Custom(Some(format!("Tiltyard {}", env!("CARGO_PKG_VERSION"))));
        typst_pdf::pdf(&self.0, &PdfOptions { creator, ..PdfOptions::default() }).map_err(refused)
    }

    pub fn count(&self) -> usize {
        self.0.pages().len()
    }

    /// At 144 dots to the inch.
    pub fn png(&self, page: usize) -> Result<Vec<u8>> {
        super::png::encode(&typst_render::render(&self.0.pages()[page], &RenderOptions::default()))
            .map_err(failed)
    }
}

fn failed(why: impl Display) -> Error {
    Error::failure(format!("could not typeset the PDF: {why}"))
}

fn refused(faults: impl IntoIterator<Item = SourceDiagnostic>) -> Error {
    failed(faults.into_iter().map(|fault| fault.message.to_string()).collect::<Vec<_>>().join("; "))
}
