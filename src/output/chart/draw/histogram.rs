//! Distributions: how likely each gain or loss is.

use super::palette::{GAIN, LOSS, MUTED, PAPER, blend};
use super::picture::{Anchor, Picture};
use super::scale::{Scale, Span, peers, rule_up, write_across};
use super::text::LABEL;
use super::tile;
use crate::output::chart::{Bin, Panel, Unit};

pub fn histograms(x: &str, panels: &[Panel<Bin>]) -> Picture {
    let mut picture = tile(panels, if panels.len() == 4 { 2 } else { 3 }, 200.0, |panel, width| {
        let chances = Span::of(peers(panels, panel).map(|bin| (bin.chance * 1.05).min(1.0)).chain([0.0]));
        let mut picture = Picture::new(width, 0.0);
        let (up, left) = rule_up(&mut picture, chances, Unit::Chance, (width * 0.3).max(62.0));
        let span = Span::of(peers(panels, panel).flat_map(|bin| [bin.from, bin.to]));
        let across = Scale { span, from: left + 2.0, to: width - 2.0 };
        for bin in panel.items.iter().filter(|bin| bin.chance > 0.0) {
            let (from, to) = (across.at(bin.from), across.at(bin.to));
            let gap = ((to - from) * 0.08).min(2.0);
            let fill = match (bin.from, bin.to) {
                (_, ..=0.0) => LOSS,
                (0.0.., _) => GAIN,
                _ => blend(MUTED, PAPER, 0.35),
            };
            // However thin or unlikely, what can happen is seen.
            let corner = ((to - gap).max(from + gap + 0.8), up.at(bin.chance).min(up.from - 0.8));
            picture.block((from + gap, up.from), corner, fill);
        }
        let finest = peers(panels, panel).map(|bin| bin.to - bin.from).fold(f64::MAX, f64::min);
        let ticks = across.ticks_across(panel.unit, finest);
        for (x, _) in &ticks {
            picture.line([(*x, up.from), (*x, up.from + 3.0)], MUTED, 0.8);
        }
        write_across(&mut picture, &ticks, up.from + 12.0);
        picture.height += 19.0;
        picture
    });
    picture.paragraph(x, LABEL, Anchor::Middle, 6.0);
    picture
}
