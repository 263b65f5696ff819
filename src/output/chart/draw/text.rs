//! Type: the built-in faces, how wide words are in them, and how words are made to fit.

use std::sync::Once;

use plotters::style::{FontDesc, FontFamily, FontStyle, RGBColor, register_font};
use unicode_width::UnicodeWidthChar;

use super::palette::{INK, MUTED};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Plain,
    Bold,
    Display,
}

impl Face {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Bold, Self::Display];

    pub fn data(self) -> &'static [u8] {
        match self {
            Self::Plain => dejavu::sans_condensed::regular(),
            Self::Bold => dejavu::sans_condensed::bold(),
            Self::Display => dejavu::serif_condensed::bold(),
        }
    }

    /// The face as SVG names it. A viewer without DejaVu is sent to faces that are about as narrow.
    pub fn font(self, size: f64) -> FontDesc<'static> {
        let family = match self {
            Self::Plain | Self::Bold => "DejaVu Sans Condensed, Arial, Helvetica, sans-serif",
            Self::Display => "DejaVu Serif Condensed, Times New Roman, serif",
        };
        let style = if self == Self::Plain { FontStyle::Normal } else { FontStyle::Bold };
        FontDesc::new(FontFamily::Name(family), size, style)
    }
}

/// How a piece of text is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub face: Face,
    pub size: f64,
    pub colour: RGBColor,
}

pub const TITLE: Pen = Pen { face: Face::Display, size: 20.0, colour: INK };
pub const SUBTITLE: Pen = Pen { face: Face::Plain, size: 13.0, colour: MUTED };
pub const HEADING: Pen = Pen { face: Face::Bold, size: 13.0, colour: INK };
pub const LABEL: Pen = Pen { face: Face::Plain, size: 12.0, colour: INK };
pub const SMALL: Pen = Pen { face: Face::Plain, size: 11.0, colour: MUTED };

impl Pen {
    pub const fn coloured(self, colour: RGBColor) -> Self {
        Self { colour, ..self }
    }

    /// From one line to the next.
    pub fn leading(self) -> f64 {
        self.size * 1.35
    }

    pub fn width(self, text: &str) -> f64 {
        // plotters measures in whole pixels, by the height of a line, which in DejaVu is 2384/2048 em.
        const EM: f64 = 1000.0;
        const LINE: f64 = EM * 2384.0 / 2048.0;
        static REGISTER: Once = Once::new();
        REGISTER.call_once(|| {
            for face in Face::ALL {
                let font = face.font(EM);
                assert!(register_font(font.get_name(), font.get_style(), face.data()).is_ok());
            }
        });
        // DejaVu has no ideographs: whichever font stands in makes them a whole em wide.
        let (wide, narrow): (String, String) = text.chars().partition(|c| c.width() == Some(2));
        let (width, _) = self.face.font(LINE).box_size(&narrow).expect("the faces are registered");
        (f64::from(width) / EM + wide.chars().count() as f64) * self.size
    }

    pub fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// `text`, less its middle if it is wider than `room`. Both ends stay, since either may be what
    /// tells two names apart.
    pub fn shorten(self, text: &str, room: f64) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        // Whole words go if that leaves a title, a name and the last word.
        let words: Vec<&str> = text.split(' ').collect();
        let last = words.len() - 1;
        let mut cuts = (2..last).rev().map(|kept| format!("{}… {}", words[..kept].join(" "), words[last]));
        if let Some(cut) = cuts.find(|cut| self.width(cut) <= room) {
            return cut;
        }
        let chars: Vec<char> = text.chars().collect();
        let keeping = |kept: usize| {
            let tail = kept / 3;
            let part = |chars: &[char]| chars.iter().collect::<String>().trim().to_owned();
            format!("{}…{}", part(&chars[..kept - tail]), part(&chars[chars.len() - tail..]))
        };
        let counts: Vec<usize> = (1..chars.len()).collect();
        keeping(counts.partition_point(|&kept| self.width(&keeping(kept)) <= room))
    }

    /// `text` in lines no wider than `room`.
    pub fn wrap(self, text: &str, room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= room => *line += &format!(" {word}"),
                _ => lines.push(self.shorten(word, room)),
            }
        }
        lines
    }
}
