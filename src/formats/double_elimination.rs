//! Double elimination: a knight who loses in the upper bracket goes on in the lower one.

use super::builder::Builder;
use super::series::Series;
use crate::contest::Stage;
use crate::game::Outcome;

pub const KEYS: &[&str] = &["best_of", "final_best_of", "final_reset"];

pub fn build(builder: &mut Builder<'_>) {
    let (mut upper, series) = (builder.bracket(), builder.series());
    if upper.len() > 1 {
        let (rounds, mut lower) = (upper.len().ilog2() as usize, Vec::new());
        let lower_stage = |round| Stage::Lower { round, of: 2 * (rounds - 1) };
        for round in 1..=rounds {
            if round > 1 {
                let [survivors, beaten] = builder.round(lower_stage(2 * round - 3), &lower, series);
                builder.place(beaten);
                lower = survivors;
            }
            let [winners, mut dropping] = builder.round(Stage::Upper { places: upper.len() }, &upper, series);
            upper = winners;
            if round == 1 {
                lower = dropping;
                continue;
            }
            if round % 2 == 0 {
                dropping.reverse();
            }
            let pairs: Vec<_> =
                lower.iter().zip(dropping).flat_map(|(&own, dropped)| [own, dropped]).collect();
            let [survivors, beaten] = builder.round(lower_stage(2 * round - 2), &pairs, series);
            builder.place(beaten);
            lower = survivors;
        }
        let series = Series { resets: builder.settings.final_reset, ..builder.final_series() };
        let [champion, second] = builder.round(Stage::GrandFinal, &[upper[0], lower[0]], series);
        builder.place(second);
        upper = champion;
    }
    builder.place(upper);
    builder.outcome(Outcome::Win, 0..1);
    builder.outcome(Outcome::Final, 0..2);
    builder.outcome(Outcome::Third, 2..3);
}
