//! The report's fonts: those built in, and the user's own for letters that they lack.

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
const COMMANDS: &str = "DejaVu Sans Mono";

pub struct Fonts {
    pub(super) faces: Vec<Font>,
    pub(super) book: FontBook,
    /// In the order that they are tried.
    pub(super) families: Vec<String>,
    /// The user's own files.
    pub(super) added: Vec<Vec<u8>>,
}

impl Fonts {
    pub fn load(paths: &[PathBuf]) -> Result<Self> {
        let charts = [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()];
        let built_in = typst_assets::fonts().chain(charts).filter_map(|data| Font::new(Bytes::new(data), 0));
        let faces: Vec<Font> =
            built_in.filter(|face| [TEXT, FALLBACK, COMMANDS].contains(&&*face.info().family)).collect();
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
