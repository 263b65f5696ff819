//! Lines with bands.

use std::f64::consts::TAU;

use super::palette::{CRIMSON, LINES, MUTED, PAPER};
use super::panels::{LONGEST_LABEL, legend, tile};
use super::picture::{Anchor, Picture, Point};
use super::scale::{Scale, Span, Tick, peers, rule_up, write_across};
use super::text::{LABEL, SMALL};
use crate::output::chart::{Estimate, Panel, Ruler, Series, Unit};
use crate::value::Value;

/// The least distance from one marker to the next along a line.
const MARKER_SPACING: f64 = 14.0;

pub fn lines(x: &Ruler, target: Option<f64>, panels: &[Panel<Series>]) -> Picture {
    // A line keeps its colour and marker from panel to panel.
    let mut names: Vec<&str> = Vec::new();
    for series in panels.iter().flat_map(|panel| &panel.items) {
        if !names.contains(&series.label.as_str()) {
            names.push(&series.label);
        }
    }
    let plots = tile(panels, 2, 320.0, |panel, width| {
        let points = peers(panels, panel).flat_map(|series| series.points.iter().flatten().copied());
        let mut span = Span::from_zero(points.chain(target.map(Estimate::exact)));
        span.high += (span.high - span.low) * 0.06;
        if panel.unit == Unit::Chance && span.high > 0.9 {
            span.high = 1.0;
        }
        let mut picture = Picture::new(width, 0.0);
        let (up, left) = rule_up(&mut picture, span, panel.unit, (width * 0.45).clamp(200.0, 280.0));
        let places = rule_across(&mut picture, x, left);
        if let Some(target) = target {
            dashes(&mut picture, (left, up.at(target)), width);
        }
        for series in panel.items.iter().rev() {
            let style = names.iter().position(|name| *name == series.label).unwrap_or_default();
            line(&mut picture, series, style, &places, up);
        }
        picture
    });

    let lines = names.len();
    let aim = target.zip(panels.first()).map(|(level, panel)| format!("Target: {}", panel.unit.round(level)));
    names.extend(aim.as_deref());
    let mut picture = legend(&names, plots.width, |key, style, (x, y)| {
        if style == lines {
            return dashes(key, (x - 9.0, y), x + 9.0);
        }
        key.line([(x - 9.0, y), (x + 9.0, y)], LINES[style % LINES.len()], 1.8);
        marker(key, style, (x, y));
    });
    picture.append(plots, 10.0);
    picture
}

/// Writes the ruler under the plot, and gives the place of each of its values.
fn rule_across(picture: &mut Picture, ruler: &Ruler, left: f64) -> Vec<f64> {
    let foot = picture.height;
    let room = picture.width - left;
    let numbers: Option<Vec<f64>> = ruler.values.iter().map(Value::number).collect();
    let (places, ticks): (Vec<f64>, Vec<Tick>) = if let Some(numbers) = numbers {
        let scale =
            Scale { span: Span::of(numbers.iter().copied()), from: left + 12.0, to: picture.width - 12.0 };
        let places: Vec<f64> = numbers.iter().map(|&number| scale.at(number)).collect();
        let mut own: Vec<Tick> = places.iter().copied().zip(ruler.texts()).collect();
        own.sort_by(|a, b| a.0.total_cmp(&b.0));
        let widest = SMALL.widest(own.iter().map(|tick| &tick.1));
        let fits = widest <= 24.0 && own.windows(2).all(|pair| pair[1].0 - pair[0].0 >= widest + 8.0);
        let whole = numbers.iter().all(|number| number.fract() == 0.0);
        (places, if fits { own } else { scale.ticks_across(Unit::Amount, f64::from(whole)) })
    } else {
        let step = room / ruler.values.len() as f64;
        let places: Vec<f64> =
            (0..ruler.values.len()).map(|index| left + step * (index as f64 + 0.5)).collect();
        let every = (SMALL.leading() / step).ceil() as usize;
        let texts = ruler.texts().map(|text| SMALL.shorten(&text, LONGEST_LABEL / 2.0));
        let ticks = places.iter().copied().zip(texts).step_by(every.max(1)).collect();
        (places, ticks)
    };
    for (x, _) in &ticks {
        picture.line([(*x, foot), (*x, foot + 4.0)], MUTED, 0.8);
    }
    let widest = SMALL.widest(ticks.iter().map(|tick| &tick.1));
    if ticks.windows(2).all(|pair| pair[1].0 - pair[0].0 >= widest + 6.0) {
        write_across(picture, &ticks, foot + 13.0);
        picture.height += 20.0;
    } else {
        ticks.iter().for_each(|(x, text)| picture.upright(text, (*x, foot + 7.0), SMALL, Anchor::End));
        picture.height += widest + 8.0;
    }
    picture.paragraph(&ruler.title, LABEL, Anchor::Middle, 2.0);
    places
}

fn line(picture: &mut Picture, series: &Series, style: usize, places: &[f64], up: Scale) {
    let colour = LINES[style % LINES.len()];
    let mut points: Vec<(f64, Option<Estimate>)> =
        places.iter().copied().zip(series.points.clone()).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    for stretch in points.split(|(_, point)| point.is_none()).filter(|stretch| !stretch.is_empty()) {
        let along = |part: fn(Estimate) -> f64| {
            stretch.iter().filter_map(move |&(x, point)| Some((x, up.at(part(point?)))))
        };
        let band: Vec<Point> = along(|point| point.low).chain(along(|point| point.high).rev()).collect();
        if stretch.len() == 1 {
            picture.line(band, colour, 1.0);
        } else {
            picture.area(band, colour, 0.2);
            picture.line(along(|point| point.value).collect::<Vec<_>>(), colour, 1.8);
        }
        let mut last = f64::MIN;
        for point in along(|point| point.value) {
            if point.0 - last >= MARKER_SPACING {
                marker(picture, style, point);
                last = point.0;
            }
        }
    }
}

/// A disc, a square, a triangle or a diamond; then the same again, hollow.
fn marker(picture: &mut Picture, style: usize, (x, y): Point) {
    let (corners, turn, radius) = [(16, 0.0, 3.4), (4, 0.125, 4.3), (3, 0.0, 4.8), (4, 0.0, 4.4)][style % 4];
    let outline = |radius: f64| {
        let angles = (0..corners).map(|corner| TAU * (turn + f64::from(corner) / f64::from(corners)));
        angles.map(|angle| (x + radius * libm::sin(angle), y - radius * libm::cos(angle))).collect()
    };
    picture.area(outline(radius), LINES[style % LINES.len()], 1.0);
    if style % 8 >= 4 {
        picture.area(outline(radius * 0.55), PAPER, 1.0);
    }
}

fn dashes(picture: &mut Picture, (mut x, y): Point, end: f64) {
    while x < end {
        picture.line([(x, y), ((x + 7.0).min(end), y)], CRIMSON, 1.2);
        x += 11.0;
    }
}
