//! Bars with intervals, and tornadoes, which have two bars to a row.

use plotters::style::RGBColor;

use super::figures::Figures;
use super::palette::{GAIN, GRID, INK, LOSS, MUTED, PAPER, blend};
use super::panels::{LONGEST_LABEL, legend, tile};
use super::picture::{Anchor, Picture};
use super::scale::{Scale, Span, write_across};
use super::text::{LABEL, SMALL};
use crate::output::chart::{Bar, Estimate, Panel, Swing};

const ROW: f64 = 21.0;
const THICKNESS: f64 = 13.0;
/// Between a label or a figure and what it belongs to.
const GAP: f64 = 6.0;

struct BarGroup<'a> {
    label: &'a str,
    bars: Vec<(Estimate, RGBColor)>,
}

impl Panel<BarGroup<'_>> {
    fn estimates(&self) -> impl Iterator<Item = Estimate> {
        self.items.iter().flat_map(|row| &row.bars).map(|(estimate, _)| *estimate)
    }

    fn longest(&self) -> f64 {
        self.estimates().map(|bar| bar.value.abs()).fold(0.0, f64::max)
    }
}

/// `side_by_side` is the longest label where there are several panels.
pub fn bars(panels: &[Panel<Bar>], side_by_side: f64) -> Picture {
    rows(panels, side_by_side, |bar| {
        let fill = if bar.estimate.value < 0.0 { LOSS } else { GAIN };
        let fill = if bar.faint { blend(fill, PAPER, 0.7) } else { fill };
        BarGroup { label: &bar.label, bars: vec![(bar.estimate, fill)] }
    })
}

pub fn tornado(down: &str, up: &str, panels: &[Panel<Swing>]) -> Picture {
    let plots = rows(panels, LONGEST_LABEL, |swing| {
        let sides = [swing.down.map(|down| (down, LOSS)), swing.up.map(|up| (up, GAIN))];
        BarGroup { label: &swing.label, bars: sides.into_iter().flatten().collect() }
    });
    let mut picture = legend(&[down, up], plots.width, |key, side, (x, y)| {
        key.block((x - 9.0, y - 5.0), (x + 9.0, y + 5.0), [LOSS, GAIN][side]);
    });
    picture.append(plots, 12.0);
    picture
}

fn rows<'a, T>(panels: &'a [Panel<T>], side_by_side: f64, row: impl Fn(&'a T) -> BarGroup<'a>) -> Picture {
    let panels: Vec<Panel<BarGroup>> = panels
        .iter()
        .map(|p| Panel { title: p.title.clone(), unit: p.unit, items: p.items.iter().map(&row).collect() })
        .collect();
    let all = || panels.iter().flat_map(|panel| &panel.items);
    let longest = if panels.len() > 1 { side_by_side } else { LONGEST_LABEL };
    let labels = LABEL.widest(all().map(|row| row.label)).min(longest);
    let signed = panels.iter().flat_map(Panel::estimates).any(|bar| bar.low < 0.0);
    let least = labels + 220.0;
    let columns = if panels.len() == 3 && !signed { 3 } else { 2 };
    tile(&panels, columns, least, |panel, width| plot(panel, &panels, labels, width))
}

fn plot(panel: &Panel<BarGroup>, panels: &[Panel<BarGroup>], labels: f64, width: f64) -> Picture {
    // Panels share a scale, unless one is so slight that its bars would vanish.
    let alike = || panels.iter().filter(|other| other.unit == panel.unit);
    let slight = alike().map(Panel::longest).fold(0.0, f64::max) / 20.0;
    let peers: Vec<_> =
        alike().filter(|other| (other.longest() < slight) == (panel.longest() < slight)).collect();
    let shared = || peers.iter().flat_map(|peer| peer.estimates());
    let figures = Figures::new(panel.unit, shared(), 3);
    let room = |negative: bool| {
        let side = shared().filter(|bar| (bar.value < 0.0) == negative);
        side.map(|bar| LABEL.width(&figures.text(bar)) + GAP).fold(0.0, f64::max)
    };
    let (from, to) = (labels + GAP + 2.0 + room(true), width - room(false));
    let scale = Scale { span: Span::from_zero(shared()), from, to };

    let mut front = Picture::new(width, 0.0);
    for row in &panel.items {
        // Two bars share a line unless they point the same way.
        let clash = matches!(row.bars[..], [(a, _), (b, _)] if (a.value < 0.0) == (b.value < 0.0));
        let height = if clash { 2.0 * ROW - 5.0 } else { ROW };
        let middle = front.height + height / 2.0;
        front.text(&LABEL.shorten(row.label, labels), (labels, middle), LABEL, Anchor::End);
        for (index, &(estimate, fill)) in row.bars.iter().enumerate() {
            let y = middle + if clash { (index as f64 - 0.5) * (ROW - 5.0) } else { 0.0 };
            bar(&mut front, scale, y, estimate, fill, &figures.text(estimate));
        }
        front.height += height;
    }

    let foot = front.height + 2.0;
    let mut picture = Picture::new(width, foot + SMALL.leading() + 2.0);
    let ticks = scale.ticks_across(panel.unit, 0.0);
    for (x, _) in &ticks {
        picture.line([(*x, 0.0), (*x, foot)], GRID, 0.8);
    }
    write_across(&mut picture, &ticks, foot + SMALL.leading() / 2.0 + 2.0);
    picture.place(front, (0.0, 0.0));
    picture.line([(scale.at(0.0), 0.0), (scale.at(0.0), foot)], MUTED, 0.8);
    picture
}

fn bar(picture: &mut Picture, scale: Scale, y: f64, estimate: Estimate, fill: RGBColor, figure: &str) {
    let (zero, low, high) = (scale.at(0.0), scale.at(estimate.low), scale.at(estimate.high));
    let reach = LABEL.width(figure);
    let start = if estimate.value < 0.0 { low.min(zero) - GAP - reach } else { high.max(zero) + GAP };
    // Clears the grid from behind the figure.
    picture.block((start - 1.0, y - 6.0), (start + reach, y + 6.0), PAPER);
    picture.text(figure, (start, y), LABEL, Anchor::Start);
    picture.block((zero, y - THICKNESS / 2.0), (scale.at(estimate.value), y + THICKNESS / 2.0), fill);
    if estimate.high > estimate.low {
        picture.line([(low, y), (high, y)], INK, 1.0);
        for end in [low, high] {
            picture.line([(end, y - 3.5), (end, y + 3.5)], INK, 1.0);
        }
    }
}
