//! A picture: marks in their places, measured in pixels from the top left.

use plotters::style::RGBColor;

use super::text::Pen;
use crate::output::direction;

pub type Point = (f64, f64);

/// Which part of a text lies at its point. Across the line, it is always the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Words {
    pub text: String,
    pub pen: Pen,
    pub anchor: Anchor,
    /// Read from the bottom up.
    pub upright: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Between two corners.
    Block(RGBColor),
    Area {
        fill: RGBColor,
        opacity: f64,
    },
    Line {
        colour: RGBColor,
        width: f64,
    },
    Words(Words),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub shape: Shape,
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub width: f64,
    pub height: f64,
    pub(super) marks: Vec<Mark>,
}

impl Picture {
    pub(super) fn new(width: f64, height: f64) -> Self {
        Self { width, height, marks: Vec::new() }
    }

    pub(super) fn block(&mut self, from: Point, to: Point, fill: RGBColor) {
        let points = vec![(from.0.min(to.0), from.1.min(to.1)), (from.0.max(to.0), from.1.max(to.1))];
        self.marks.push(Mark { shape: Shape::Block(fill), points });
    }

    pub(super) fn area(&mut self, points: Vec<Point>, fill: RGBColor, opacity: f64) {
        self.marks.push(Mark { shape: Shape::Area { fill, opacity }, points });
    }

    pub(super) fn line(&mut self, points: impl Into<Vec<Point>>, colour: RGBColor, width: f64) {
        self.marks.push(Mark { shape: Shape::Line { colour, width }, points: points.into() });
    }

    pub(super) fn text(&mut self, text: &str, at: Point, pen: Pen, anchor: Anchor) {
        self.words(Words { text: text.to_owned(), pen, anchor, upright: false }, at);
    }

    pub(super) fn upright(&mut self, text: &str, at: Point, pen: Pen, anchor: Anchor) {
        self.words(Words { text: text.to_owned(), pen, anchor, upright: true }, at);
    }

    fn words(&mut self, mut words: Words, at: Point) {
        // XML has no way to write these.
        words.text =
            words.text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ");
        words.text = direction::contain(&words.text);
        if !words.text.trim().is_empty() {
            self.marks.push(Mark { shape: Shape::Words(words), points: vec![at] });
        }
    }

    /// Lays `other` on this picture, which grows to hold it.
    pub(super) fn place(&mut self, other: Self, (left, top): Point) {
        self.width = self.width.max(left + other.width);
        self.height = self.height.max(top + other.height);
        self.marks.extend(other.marks.into_iter().map(|mut mark| {
            mark.points.iter_mut().for_each(|point| *point = (point.0 + left, point.1 + top));
            mark
        }));
    }

    /// Adds `other` at the foot, `gap` lower, unless there is nothing in it.
    pub(super) fn append(&mut self, other: Self, gap: f64) {
        if !other.marks.is_empty() {
            let top = if self.marks.is_empty() { 0.0 } else { self.height + gap };
            self.place(other, (0.0, top));
        }
    }

    /// Adds `text` at the foot, in as many lines as it needs.
    pub(super) fn paragraph(&mut self, text: &str, pen: Pen, anchor: Anchor, gap: f64) {
        let mut lines = Self::new(self.width, 0.0);
        let x = if anchor == Anchor::Middle { self.width / 2.0 } else { 0.0 };
        for line in pen.wrap(text, self.width) {
            lines.text(&line, (x, lines.height + pen.leading() / 2.0), pen, anchor);
            lines.height += pen.leading();
        }
        self.append(lines, gap);
    }

    /// The picture on a ground of one colour, with a margin all round.
    pub(super) fn mounted(self, margin: f64, ground: RGBColor) -> Self {
        let mut mount = Self::new((self.width + 2.0 * margin).ceil(), (self.height + 2.0 * margin).ceil());
        mount.block((0.0, 0.0), (mount.width, mount.height), ground);
        mount.place(self, (margin, margin));
        mount
    }
}
