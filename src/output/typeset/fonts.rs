//! The fonts of a PDF: those built in, and the user's own for letters that they lack.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use typst::foundations::Bytes;
use typst::text::{Font, FontBook, FontInfo};
use unicode_width::UnicodeWidthChar;

use crate::output::label;
use crate::{Error, Result};

const TEXT: &str = "Libertinus Serif";
const FALLBACK: &str = "DejaVu Sans";

/// The styles of the text face, which `build.rs` has picked out.
macro_rules! text_styles {
    ($($number:literal)+) => { [$(include_bytes!(concat!(env!("OUT_DIR"), "/text-", $number, ".otf"))),+] };
}
static TEXT_STYLES: [&[u8]; 6] = text_styles!(0 1 2 3 4 5);

pub struct Fonts {
    pub(super) faces: Vec<Font>,
    pub(super) book: FontBook,
    /// In the order that they are tried.
    pub families: Vec<String>,
    /// The user's own files.
    pub added: Vec<Vec<u8>>,
}

impl Fonts {
    pub fn load(paths: &[PathBuf]) -> Result<Self> {
        let others =
            [dejavu::sans_mono::regular(), dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()];
        let built_in = TEXT_STYLES.into_iter().chain(others);
        let faces: Vec<Font> = built_in.filter_map(|data| Font::new(Bytes::new(data), 0)).collect();
        let mut fonts = Self {
            book: FontBook::from_fonts(&faces),
            faces,
            families: vec![TEXT.to_owned(), FALLBACK.to_owned()],
            added: Vec::new(),
        };
        for path in paths {
            let refuse = |why: String| Error::input(format!("--font {}: {why}", path.display()));
            let data = fs::read(path).map_err(|error| refuse(format!("cannot be read: {error}")))?;
            let faces: Vec<Font> = Font::iter(Bytes::new(data.clone())).collect();
            if faces.is_empty() {
                return Err(refuse("is not a font; give a .ttf, .otf or .ttc file".to_owned()));
            }
            // Under its own name it might take the place of a face that the charts were measured in.
            let family = format!("Added {}", fonts.added.len());
            for face in &faces {
                fonts.book.push(FontInfo { family: family.clone(), ..face.info().clone() });
            }
            fonts.families.push(family);
            fonts.faces.extend(faces);
            fonts.added.push(data);
        }
        Ok(fonts)
    }

    /// The file of one style of the text face.
    #[cfg(feature = "web")]
    pub fn text_file(weight: u16, is_italic: bool) -> Option<&'static [u8]> {
        TEXT_STYLES.into_iter().find(|file| {
            FontInfo::new(file, 0).is_some_and(|FontInfo { variant, .. }| {
                variant.weight.to_number() == weight
                    && (variant.style == typst::text::FontStyle::Italic) == is_italic
            })
        })
    }

    /// A warning, if `texts` have letters that no font has.
    pub fn lacking<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Option<String> {
        let is_known =
            |letter: char| self.faces.iter().any(|face| face.info().coverage.contains(letter.into()));
        // Joiners and the like take no room, and need no glyph.
        let is_seen =
            |letter: &char| letter.width().is_some_and(|width| width > 0) && !letter.is_whitespace();
        let letters: BTreeSet<char> = texts.into_iter().flat_map(str::chars).filter(is_seen).collect();
        let lacking = label::letters(&letters.into_iter().filter(|&letter| !is_known(letter)).collect())?;
        Some(format!(
            "the report's fonts lack {lacking}, which will print as boxes; add a font with --font FILE"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_faces_are_those_that_the_templates_name() {
        let fonts = Fonts::load(&[]).unwrap();
        let families: Vec<&str> = fonts.faces.iter().map(|face| face.info().family.as_str()).collect();
        assert_eq!(families, [&[TEXT; 6][..], &["DejaVu Sans Mono", FALLBACK, FALLBACK]].concat());
    }
}
