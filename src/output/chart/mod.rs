//! Charts. A [`Chart`] says what to show; how large it is and where things go follows from its text.

#[cfg(feature = "charts")]
mod draw;
mod pick;

use std::path::Path;

use super::file::Target;
use super::terminal;
use crate::game::Outcome;
use crate::sim::table::ResultRow;
use crate::value::Value;
use crate::words::worded;
use crate::{Error, Result};
#[cfg(feature = "pdf")]
pub use draw::minus;
pub use pick::{Focus, pick};

worded! {
    /// A kind of picture file, by its extension.
    pub enum ImageKind {
        Png = "png",
        Svg = "svg",
 Pdf = "pdf",
    }
}

impl ImageKind {
    /// The kind that `path` asks for. It also fails in a build that cannot draw, so ask before the work.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let kind = extension.parse().map_err(|_| {
            Error::input(format!("{}: a chart's name must end in .png or .svg, or in .pdf", path.display()))
        })?;
        let can_draw = cfg!(feature = "pdf") || cfg!(feature = "charts") && kind != Self::Pdf;
        if can_draw { Ok(kind) } else { Err(cannot_draw(kind)) }
    }
}

fn cannot_draw(kind: ImageKind) -> Error {
    let feature = if kind == ImageKind::Pdf { "pdf" } else { "charts" };
    Error::input(format!("this build cannot draw charts as .{kind}; build it with the `{feature}` feature"))
}

/// A chart. Any text may be empty, or as long as it likes.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: String,
    pub subtitle: String,
    pub body: Body,
    /// Small print at the foot, a paragraph each.
    pub notes: Vec<String>,
}

impl Chart {
    pub fn save(&self, kind: ImageKind, file: &Target) -> Result<()> {
        terminal::warn(self.lacking(kind));
        file.write(&self.render(kind)?).map(|()| file.announce())
    }

    /// The bytes of the picture file.
    #[cfg(feature = "charts")]
    pub fn render(&self, kind: ImageKind) -> Result<Vec<u8>> {
        match kind {
            ImageKind::Png => self.picture().png(&[]),
            ImageKind::Svg => self.picture().svg().map(String::into_bytes),
            #[cfg(feature = "pdf")]
            ImageKind::Pdf => self.pdf(),
            #[cfg(not(feature = "pdf"))]
            ImageKind::Pdf => Err(cannot_draw(kind)),
        }
    }

    /// A warning, if that file has boxes in place of some letters.
    #[cfg(feature = "charts")]
    fn lacking(&self, kind: ImageKind) -> Option<String> {
        let letters =
            super::label::letters(&(kind != ImageKind::Svg).then(|| self.picture().lacking())?.ok()?)?;
        Some(format!(
            "a {}'s font lacks {letters}, which show as boxes; save the chart as .svg to keep them",
            kind.to_string().to_uppercase()
        ))
    }

    #[cfg(not(feature = "charts"))]
    fn lacking(&self, _: ImageKind) -> Option<String> {
        None
    }

    #[cfg(not(feature = "charts"))]
    pub fn render(&self, kind: ImageKind) -> Result<Vec<u8>> {
        Err(cannot_draw(kind))
    }
}

/// What a chart shows. Several panels make small multiples, and those of one unit share a scale.
#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    /// Bars with their intervals, in the order given. They may be negative, as differences are.
    Bars(Vec<Panel<Bar>>),
    /// Lines with their bands, and perhaps a level to aim for.
    Lines { x: Ruler, target: Option<f64>, panels: Vec<Panel<Series>> },
    /// A labelled heat map. A panel's items are its cells, row by row from the top.
    Heat { x: Ruler, y: Ruler, panels: Vec<Panel<Option<Estimate>>> },
    /// What a step each way does. `down` and `up` name the two steps in the legend.
    Tornado { down: String, up: String, panels: Vec<Panel<Swing>> },
    /// The chance of each amount. A panel's unit is that of the amounts, which `x` names.
    /// Only panels with the same bins share their scales.
    #[cfg(feature = "pdf")]
    Histograms { x: String, panels: Vec<Panel<Bin>> },
    /// A bookmaker's board.
    Board(Vec<Section>),
    /// Tables of figures to look things up in.
    Tables(Vec<Figures>),
}

/// One plot of a chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Panel<T> {
    pub title: String,
    pub unit: Unit,
    pub items: Vec<T>,
}

/// How numbers read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A probability from 0 to 1: `12%`.
    Chance,
    /// A difference of probabilities from −1 to 1, in percentage points: `+1.5`.
    Points,
    /// An amount: `3.2`.
    Amount,
    /// A gain or a loss: `+3.2`.
    Change,
}

impl From<Outcome> for Unit {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            outcome if outcome.is_change() => Self::Change,
            outcome if outcome.is_mean() => Self::Amount,
            _ => Self::Chance,
        }
    }
}

/// A value and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }
}

impl From<&ResultRow> for Estimate {
    fn from(row: &ResultRow) -> Self {
        Self { value: row.estimate, low: row.low, high: row.high }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub label: String,
    pub estimate: Estimate,
    /// Drawn pale, as a difference within noise is.
    pub faint: bool,
}

/// An axis and its values. Lines place numbers by their size, and anything else evenly.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruler {
    pub title: String,
    pub values: Vec<Value>,
}

/// One line: a point, or a gap, for each value of the ruler.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub label: String,
    pub points: Vec<Option<Estimate>>,
}

/// One row of a tornado. A step that cannot be taken has no bar.
#[derive(Clone, Debug, PartialEq)]
pub struct Swing {
    pub label: String,
    pub down: Option<Estimate>,
    pub up: Option<Estimate>,
}

/// The chance of an amount between `from` and `to`. A whole number `n` is the bin `n ± 0.5`.
#[cfg(feature = "pdf")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bin {
    pub from: f64,
    pub to: f64,
    pub chance: f64,
}

/// One market on a board.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub title: String,
    /// Small print under the title: each-way terms, for one.
    pub terms: String,
    /// Each selection and its price.
    pub prices: Vec<(String, String)>,
}

/// A table of text, with a head for each row and each column.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    pub title: String,
    pub down_title: String,
    pub across_title: String,
    pub down: Vec<String>,
    pub across: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Figures {
    /// The letters in its widest cell or column head.
    pub fn widest(&self) -> usize {
        self.rows.iter().flatten().chain(&self.across).map(|text| text.chars().count()).max().unwrap_or(0)
    }

    /// The table cut into blocks of about equal width, with at most so many columns in each.
    pub fn blocks(&self, most: usize) -> Vec<Self> {
        let columns = self.across.len().max(1);
        let width = columns.div_ceil(columns.div_ceil(most.max(1)));
        let block = |first: usize| {
            let cut = |row: &Vec<String>| row.iter().skip(first).take(width).cloned().collect();
            Self { across: cut(&self.across), rows: self.rows.iter().map(cut).collect(), ..self.clone() }
        };
        (0..columns).step_by(width).map(block).collect()
    }
}
