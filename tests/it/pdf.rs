//! Reading a PDF's text back, as a reader's search would find it.

use std::path::Path;

use hayro_interpret::hayro_cmap::{BfString, CMap};
use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::content::ops::TypedInstruction;
use hayro_interpret::hayro_syntax::object::{self, Object, Stream};
use hayro_interpret::hayro_syntax::page::Page;

/// The text of each page, with a space after each run of letters.
pub fn pages(path: &Path) -> Vec<String> {
    let pdf = Pdf::new(std::fs::read(path).unwrap()).unwrap();
    pdf.pages().iter().map(text).collect()
}

/// The width and height of the first page, in points.
pub fn size(path: &Path) -> (f32, f32) {
    Pdf::new(std::fs::read(path).unwrap()).unwrap().pages()[0].base_dimensions()
}

fn text(page: &Page) -> String {
    let (mut text, mut letters, mut instructions) = (String::new(), None, page.typed_operations());
    while let Some(instruction) = instructions.next() {
        match instruction {
            TypedInstruction::TextFont(font) => {
                let map: Stream = page.resources().get_font(font.0).unwrap().get(&b"ToUnicode"[..]).unwrap();
                letters = CMap::parse(&map.decoded().unwrap(), |_| None);
            }
            TypedInstruction::ShowText(shown) => spell(shown.0, letters.as_ref().unwrap(), &mut text),
            TypedInstruction::ShowTexts(shown) => {
                for piece in shown.0.iter::<Object>() {
                    if let Object::String(piece) = piece {
                        spell(&piece, letters.as_ref().unwrap(), &mut text);
                    }
                }
            }
            TypedInstruction::EndText(_) => text.push(' '),
            _ => {}
        }
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn spell(glyphs: &object::String, letters: &CMap, text: &mut String) {
    for glyph in glyphs.as_bytes().chunks(2) {
        match letters.lookup_bf_string(u32::from(glyph[0]) << 8 | u32::from(glyph[1])) {
            Some(BfString::Char(letter)) => text.push(letter),
            Some(BfString::String(several)) => text.push_str(&several),
            None => text.push(char::REPLACEMENT_CHARACTER),
        }
    }
}
