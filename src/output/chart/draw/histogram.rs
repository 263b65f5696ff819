//! Distributions: how likely each gain or loss is.

use super::palette::{GAIN, INK, LOSS, MUTED, PAPER, blend};
use super::panels::tile;
use super::picture::{Anchor, Picture};
use super::scale::{Scale, Span, rule_up, write_across};
use super::text::{LABEL, SMALL};
use crate::output::chart::{Bin, Panel, Unit};
use crate::output::number::Digits;

pub fn histograms(x: &str, panels: &[Panel<Bin>]) -> Picture {
    let mut picture = tile(panels, if panels.len() == 4 { 2 } else { 3 }, 200.0, |panel, width| {
        let alike = |other: &&Panel<Bin>| {
            other.items.iter().map(|bin| bin.to).eq(panel.items.iter().map(|bin| bin.to))
        };
        let peers = || panels.iter().filter(alike).flat_map(|peer| &peer.items);
        let chances = Span::of(peers().map(|bin| bin.chance * 1.09).chain([0.0]));
        let mut picture = Picture::new(width, 0.0);
        let (up, left) = rule_up(&mut picture, chances, Unit::Chance, (width * 0.5).min(240.0));
        let span = Span::of(peers().flat_map(|bin| [bin.from, bin.to]));
        let across = Scale { span, from: left + 2.0, to: width - 2.0 };
        let finest = peers().map(|bin| bin.to - bin.from).fold(f64::MAX, f64::min);
        let has_room = across.at(span.low + finest) - across.from >= SMALL.width(">99%") + 1.0;
        for bin in panel.items.iter().filter(|bin| bin.chance > 0.0) {
            let (from, to) = (across.at(bin.from), across.at(bin.to));
            let gap = ((to - from) * 0.08).min(2.0);
            let fill = match (bin.from, bin.to) {
                _ if panel.unit == Unit::Amount => GAIN,
                (_, ..=0.0) => LOSS,
                (0.0.., _) => GAIN,
                _ => blend(MUTED, PAPER, 0.35),
            };
            // However thin or unlikely, what can happen is seen.
            let corner = ((to - gap).max(from + gap + 0.8), up.at(bin.chance).min(up.from - 0.8));
            picture.block((from + gap, up.from), corner, fill);
            if has_room {
                let figure = Digits(0).chance(bin.chance, bin.chance.min(0.999), bin.chance);
                picture.text(
                    &figure,
                    ((from + to) / 2.0, corner.1 - 7.0),
                    SMALL.coloured(INK),
                    Anchor::Middle,
                );
            }
        }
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
