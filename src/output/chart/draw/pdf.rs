//! A chart as a PDF, with vector marks and searchable text.

use serde_json::json;

use crate::Result;
use crate::output::chart::{Body, Chart};
use crate::output::typeset::{Fonts, Pages};

/// Each picture has a page of its own size.
const TEMPLATE: &str = r#"
#set document(title: sys.inputs.title, date: none)
#set page(width: auto, height: auto, margin: 0pt)
#set text(font: "DejaVu Sans")
#for picture in sys.inputs.pictures {
  page(image(bytes(picture.svg), format: "svg", width: picture.width * 0.75pt, alt: sys.inputs.title))
}
"#;

impl Chart {
    /// Tables are for printing, so each has a page. Any other chart is one page.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        let pages = match &self.body {
            Body::Tables(tables) => tables
                .iter()
                .map(|own| Self { body: Body::Tables(vec![own.clone()]), ..self.clone() })
                .collect(),
            _ => vec![self.clone()],
        };
        let picture = |chart: &Self| {
            let picture = chart.picture();
            Ok(json!({ "svg": picture.svg()?, "width": picture.width }))
        };
        let inputs = json!({ "title": self.title, "pictures": pages.iter().map(picture).collect::<Result<Vec<_>>>()? });
        Pages::set(&[("main.typ", TEMPLATE)], inputs, &Fonts::load(&[])?)?.pdf()
    }
}
