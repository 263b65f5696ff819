//! A picture as SVG, drawn by plotters, and that same SVG as PNG.

use std::collections::BTreeSet;
use std::fmt::Display;

use plotters::prelude::{Color, DrawingBackend, FontTransform, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use resvg::{tiny_skia, usvg};

use super::picture::{Anchor, Picture, Point, Shape};
use super::text::Face;
use crate::output::ours;
use crate::{Error, Result};

/// plotters takes whole coordinates, so it is given tenths of a pixel.
const FINE: f64 = 10.0;
/// plotters divides a font's size by this.
const PLOTTERS_EM: f64 = 1.24;
/// From the middle of a line of text down to its baseline, in em.
const DROP: f64 = 0.35;
/// How plotters lowers a line of text. That moves only the letters from the first one rightwards, which breaks a
/// right-to-left name, so it is taken out and the text is placed by its baseline.
const PLOTTERS_SHIFT: &str = r#" dy="0.76em""#;
/// A PNG has two dots to the pixel, unless it would then have more dots than this.
const MOST_DOTS: f64 = 40e6;

fn fine((x, y): Point) -> (i32, i32) {
    ((x * FINE).round() as i32, (y * FINE).round() as i32)
}

fn failed(error: impl Display) -> Error {
    Error::failure(format!("could not draw the chart: {error}"))
}

impl Picture {
    pub fn svg(&self) -> Result<String> {
        let (width, height) = fine((self.width, self.height));
        let mut svg = String::new();
        let mut backend = SVGBackend::with_string(&mut svg, (width as u32, height as u32));
        for mark in &self.marks {
            let points = mark.points.iter().copied().map(fine);
            match &mark.shape {
                Shape::Block(fill) => {
                    backend.draw_rect(fine(mark.points[0]), fine(mark.points[1]), fill, true)
                }
                Shape::Area { fill, opacity } => backend.fill_polygon(points, &fill.mix(*opacity)),
                Shape::Line { colour, width } => {
                    backend.draw_path(points, &colour.stroke_width((width * FINE) as u32))
                }
                Shape::Words(words) => {
                    let (x, y) = mark.points[0];
                    let fall = DROP * words.pen.size;
                    let (at, turn) = match words.upright {
                        true => ((x + fall, y), FontTransform::Rotate270),
                        false => ((x, y + fall), FontTransform::None),
                    };
                    let along = match words.anchor {
                        Anchor::Start => HPos::Left,
                        Anchor::Middle => HPos::Center,
                        Anchor::End => HPos::Right,
                    };
                    let font = words.pen.face.font(words.pen.size * FINE * PLOTTERS_EM).transform(turn);
                    let style = font.color(&words.pen.colour).pos(Pos::new(along, VPos::Top));
                    backend.draw_text(&words.text, &style, fine(at))
                }
            }
            .map_err(failed)?;
        }
        backend.present().map_err(failed)?;
        drop(backend);
        let shown = format!(r#"width="{}" height="{}" stroke-linejoin="round""#, self.width, self.height);
        let svg = svg.replacen(&format!(r#"width="{width}" height="{height}""#), &shown, 1);
        Ok(svg.replacen("<svg", ours::SVG_OPENING, 1).replace(PLOTTERS_SHIFT, ""))
    }

    /// The letters that the built-in faces lack.
    pub fn lacking(&self) -> Result<BTreeSet<char>> {
        let mut foreign = self.clone();
        foreign.marks.retain(|mark| matches!(&mark.shape, Shape::Words(words) if !words.text.is_ascii()));
        let mut letters = BTreeSet::new();
        gather_lacking(parse(&foreign.svg()?, &[])?.root(), &mut letters);
        Ok(letters)
    }

    /// `fonts` stand in where the built-in faces lack a letter.
    pub fn png(&self, fonts: &[Vec<u8>]) -> Result<Vec<u8>> {
        let tree = parse(&self.svg()?, fonts)?;
        let zoom = (MOST_DOTS / (self.width * self.height)).sqrt().min(2.0);
        let mut dots = tiny_skia::Pixmap::new((self.width * zoom) as u32, (self.height * zoom) as u32)
            .ok_or_else(|| failed("it has no area"))?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(zoom as f32, zoom as f32), &mut dots.as_mut());
        let mut png = crate::output::png::encode(&dots).map_err(failed)?;
        png.splice(ours::PNG_HEADER..ours::PNG_HEADER, ours::PNG_CHUNK.iter().copied());
        Ok(png)
    }
}

fn gather_lacking(group: &usvg::Group, letters: &mut BTreeSet<char>) {
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => gather_lacking(inner, letters),
            usvg::Node::Text(text) => {
                let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                // A font's first glyph is the box.
                letters.extend(glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars()));
            }
            _ => {}
        }
    }
}

pub(super) fn parse(svg: &str, fonts: &[Vec<u8>]) -> Result<usvg::Tree> {
    let mut options = usvg::Options::default();
    let known = options.fontdb_mut();
    for face in Face::ALL {
        known.load_font_source(usvg::fontdb::Source::Binary(std::sync::Arc::new(face.data())));
    }
    known.set_sans_serif_family("DejaVu Sans");
    known.set_serif_family("DejaVu Serif");
    let mut added = usvg::fontdb::Database::new();
    fonts.iter().for_each(|font| added.load_font_data(font.clone()));
    for mut face in added.faces().cloned() {
        // Nameless, so that none takes the place of a face that the text was measured in.
        face.families.iter_mut().for_each(|(name, _)| name.clear());
        known.push_face_info(face);
    }
    usvg::Tree::from_str(svg, &options).map_err(failed)
}
