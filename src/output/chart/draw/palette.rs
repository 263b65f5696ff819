//! Colours. No two that must be told apart differ in hue alone, so a chart survives a grey printer.

use plotters::style::RGBColor;

pub const PAPER: RGBColor = RGBColor(255, 255, 255);
pub const PARCHMENT: RGBColor = RGBColor(251, 246, 233);
pub const INK: RGBColor = RGBColor(33, 33, 38);
pub const MUTED: RGBColor = RGBColor(95, 97, 105);
pub const GRID: RGBColor = RGBColor(226, 226, 229);
pub const CRIMSON: RGBColor = RGBColor(139, 30, 38);
pub const GAIN: RGBColor = RGBColor(56, 112, 166);
pub const LOSS: RGBColor = RGBColor(233, 163, 66);

/// After Okabe and Ito's set for colour-blind readers. Each line has its own marker as well.
pub const LINES: [RGBColor; 8] = [
    RGBColor(0, 92, 160),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(33, 33, 38),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(130, 130, 130),
];

/// `share` of the way from one colour to another.
pub fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let mix = |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

/// The fill of a heat map's cell, which darkens steadily from 0 to 1, and the ink that reads on it.
pub fn heat(share: f64) -> (RGBColor, RGBColor) {
    const RAMP: [RGBColor; 5] = [
        RGBColor(253, 249, 232),
        RGBColor(205, 227, 208),
        RGBColor(133, 186, 200),
        RGBColor(56, 112, 166),
        RGBColor(24, 48, 96),
    ];
    let along = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let stop = (along as usize).min(RAMP.len() - 2);
    (blend(RAMP[stop], RAMP[stop + 1], along - stop as f64), if share > 0.63 { PAPER } else { INK })
}
