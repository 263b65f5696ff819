//! Single elimination.

use super::builder::{Builder, Source};
use crate::contest::Stage;
use crate::game::Outcome;

pub const KEYS: &[&str] = &["best_of", "final_best_of", "third_place"];

pub fn build(builder: &mut Builder<'_>) {
    rounds(builder, builder.bracket());
}

/// Adds a knockout with this first round, and its outcomes.
pub fn rounds(builder: &mut Builder<'_>, mut standing: Vec<Source>) {
    let knights = standing.iter().flatten().count();
    while standing.len() > 1 {
        let places = standing.len();
        let series = if places == 2 { builder.final_series() } else { builder.series() };
        let [winners, losers] = builder.round(Stage::Knockout { places }, &standing, series);
        if places == 4 && builder.settings.third_place {
            let [third, fourth] = builder.round(Stage::ThirdPlace, &losers, series);
            builder.place(fourth);
            builder.place(third);
        } else {
            builder.place(losers);
        }
        standing = winners;
    }
    builder.place(standing);
    for (outcome, best) in [(Outcome::Win, 1), (Outcome::Final, 2), (Outcome::Semifinal, 4)] {
        builder.outcome(outcome, 0..best.min(knights));
    }
    if builder.settings.third_place {
        builder.outcome(Outcome::Third, 2..knights.clamp(2, 3));
    }
}
