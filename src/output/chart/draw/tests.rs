use resvg::usvg;

use super::export::parse;
use super::palette;
use crate::output::chart::*;
use crate::value::Value;

const NAMES: [&str; 5] = [
    "Sir Odo",
    "Dame Berengère de Châteauneuf-sur-Loire, Warden of the Western Marches and the Isles",
    "<b>&\"#pagebreak()\u{7}",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
    "Ælfric",
];

/// Every kind of chart, with `count` of everything in `panels` panels, and values of about `size`.
fn gallery(count: usize, panels: usize, unit: Unit, size: f64) -> Vec<Chart> {
    let name = |index: usize| NAMES[index % NAMES.len()].to_owned();
    let estimate = |index: usize| {
        let wave = (index as f64 * 0.7 + 1.0).sin();
        let value = size * if unit == Unit::Chance { wave.abs() } else { wave };
        Estimate { value, low: value - value.abs() * 0.05, high: value + value.abs() * 0.05 }
    };
    fn tiled<T>(panels: usize, unit: Unit, count: usize, item: impl Fn(usize) -> T) -> Vec<Panel<T>> {
        let panel =
            |index: usize| Panel { title: NAMES[index].into(), unit, items: (0..count).map(&item).collect() };
        (0..panels).map(panel).collect()
    }
    let words = Ruler { title: name(1), values: (0..count).map(|index| Value::Text(name(index))).collect() };
    let numbers =
        Ruler { title: name(0), values: (0..count as i64).map(|n| Value::Whole(n * n - 4)).collect() };
    let lines = |x: &Ruler| Body::Lines {
        x: x.clone(),
        target: Some(size / 2.0),
        panels: tiled(panels, unit, count.min(5), |line| Series {
            label: name(line),
            points: (0..count).map(|index| (index != 3).then(|| estimate(index + line))).collect(),
        }),
    };
    let swing = |i| Swing { label: name(i), down: Some(estimate(i + 3)), up: Some(estimate(i)) };
    #[cfg(feature = "pdf")]
    let bin = |i: usize| Bin { from: i as f64 - 2.5, to: i as f64 - 1.5, chance: 0.5 / (i + 1) as f64 };
    let prices = (0..count).map(|index| (name(index), format!("{}/1", index * index))).collect();
    let bodies = [
        Body::Bars(tiled(panels, unit, count, |i| Bar {
            label: name(i),
            estimate: estimate(i),
            faint: i == 2,
        })),
        lines(&words),
        lines(&numbers),
        Body::Heat {
            x: words.clone(),
            y: numbers.clone(),
            panels: tiled(1, unit, count * count, |i| Some(estimate(i))),
        },
        Body::Tornado { down: name(1), up: name(3), panels: tiled(panels, unit, count, swing) },
        #[cfg(feature = "pdf")]
        Body::Histograms { x: name(1), panels: tiled(panels, Unit::Change, count, bin) },
        Body::Board(vec![Section { title: name(1), terms: name(3), prices }; panels]),
    ];
    bodies.map(|body| Chart { title: name(1), subtitle: name(3), body, notes: vec![name(2)] }).into()
}

/// Each text of the SVG file, and the box that its letters take up when resvg sets them.
fn inked(group: &usvg::Group, found: &mut Vec<(String, usvg::Rect)>) {
    for node in group.children() {
        match node {
            usvg::Node::Group(group) => inked(group, found),
            usvg::Node::Text(text) => {
                let ink = text.flattened().bounding_box().transform(text.abs_transform()).unwrap();
                found.push((text.chunks()[0].text().to_owned(), ink));
            }
            _ => {}
        }
    }
}

#[test]
fn no_text_is_clipped_or_overlaps() {
    let sizes = [(1, 1, Unit::Chance, 0.0), (5, 3, Unit::Change, 12345.0), (18, 2, Unit::Points, 0.001)];
    for chart in sizes.into_iter().flat_map(|(count, panels, unit, size)| gallery(count, panels, unit, size))
    {
        let tree = parse(&chart.picture().svg().unwrap(), &[]).unwrap();
        let mut texts = Vec::new();
        inked(tree.root(), &mut texts);
        assert!(texts.len() > 4);
        let page = tree.size().to_rect(0.0, 0.0).unwrap();
        for (index, (text, ink)) in texts.iter().enumerate() {
            assert_eq!(page.join(ink), Some(page), "`{text}` is clipped");
            for (other, near) in &texts[..index] {
                assert!(ink.intersect(near).is_none(), "`{text}` at {ink:?} overlaps `{other}`");
            }
        }
    }
}

#[test]
fn names_stay_text_and_the_png_is_the_svg_at_twice_the_size() {
    let chart = &gallery(5, 1, Unit::Chance, 0.9)[0];
    let svg = String::from_utf8(chart.render(ImageKind::Svg).unwrap()).unwrap();
    assert!(svg.contains("Ælfric") && svg.contains("&lt;b&gt;&amp;&quot;#pagebreak()"));
    let png = resvg::tiny_skia::Pixmap::decode_png(&chart.render(ImageKind::Png).unwrap()).unwrap();
    let size = parse(&svg, &[]).unwrap().size();
    assert_eq!((png.width() as f32, png.height() as f32), (2.0 * size.width(), 2.0 * size.height()));
}

#[test]
fn a_heat_map_darkens_steadily_in_grey() {
    let grey = |step: u8| {
        let (fill, _) = palette::heat(f64::from(step) / 20.0);
        0.299 * f64::from(fill.0) + 0.587 * f64::from(fill.1) + 0.114 * f64::from(fill.2)
    };
    assert!((0..20).all(|step| grey(step) > grey(step + 1) + 5.0));
}
