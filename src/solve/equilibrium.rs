//! Best play where two choose at once, and what one gains the other loses.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::Memo;
use crate::{Error, Result};

/// The index of the first value that is within `slack` of the highest.
pub fn first_best(values: &[f64], slack: f64) -> usize {
    let best = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    values.iter().position(|&value| value >= best - slack).unwrap_or(0)
}

/// The mixes that neither side can improve on, where A picks the row and gains `payoff[row][column]`.
pub fn equilibrium(payoff: &[Vec<f64>]) -> Result<[Vec<f64>; 2]> {
    let for_b = for_other_side(payoff);
    let floors = |payoff: &[Vec<f64>]| -> Vec<f64> {
        payoff.iter().map(|row| row.iter().copied().fold(f64::INFINITY, f64::min)).collect()
    };
    let floors = [floors(payoff), floors(&for_b)];
    let safest = [0, 1].map(|side| first_best(&floors[side], 0.0));
    // Where A's sure gain meets B's sure loss, there is no need to mix.
    if floors[0][safest[0]] + floors[1][safest[1]] > -1e-14 {
        return Ok(
            [0, 1].map(|side| (0..floors[side].len()).map(|at| f64::from(at == safest[side])).collect())
        );
    }
    Ok([maximin(payoff)?, maximin(&for_b)?])
}

/// What A gains when both play an [`equilibrium`]. It is far quicker to find than the mixes.
pub fn game_value(payoff: &[Vec<f64>]) -> Result<f64> {
    static VALUES: Memo<Vec<Vec<u64>>, f64> = Memo::new(1 << 14, |_| 1);
    // A choice that is never better than another can go, and that may show up one of the other side's.
    let (mut game, mut size) = (payoff.to_vec(), 0);
    while size != game.len() + game[0].len() {
        size = game.len() + game[0].len();
        game = for_other_side(&undominated(for_other_side(&undominated(game))));
    }
    if let [row] = &game[..] {
        return Ok(row[0]);
    }
    let bits = game.iter().map(|row| row.iter().map(|gain| gain.to_bits()).collect()).collect();
    let value = VALUES.try_get(&bits, || {
        let mix = maximin(&game)?;
        let against = |column: usize| game.iter().zip(&mix).map(|(row, share)| row[column] * share).sum();
        Ok((0..game[0].len()).map(against).fold(f64::INFINITY, f64::min))
    });
    value.map(|value| *value)
}

fn for_other_side(payoff: &[Vec<f64>]) -> Vec<Vec<f64>> {
    (0..payoff[0].len()).map(|column| payoff.iter().map(|row| -row[column]).collect()).collect()
}

/// The rows that are somewhere better than each other one that is kept.
fn undominated(rows: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    let covers = |one: &[f64], other: &[f64]| one.iter().zip(other).all(|(one, other)| one >= other);
    rows.into_iter().fold(Vec::new(), |mut kept, row| {
        if !kept.iter().any(|other| covers(other, &row)) {
            kept.retain(|other| !covers(&row, other));
            kept.push(row);
        }
        kept
    })
}

/// The mix of rows whose worst column is best.
fn maximin(payoff: &[Vec<f64>]) -> Result<Vec<f64>> {
    // The solver's tolerances are absolute, near 1e-7. Payoffs stretched over this span make them small
    // beside any difference that matters.
    const SPAN: f64 = 1e4;
    let all = || payoff.iter().flatten().copied();
    let (least, most) = (all().fold(f64::INFINITY, f64::min), all().fold(f64::NEG_INFINITY, f64::max));
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let shares: Vec<_> = payoff.iter().map(|_| problem.add_var(0.0, (0.0, SPAN))).collect();
    let worst = problem.add_var(SPAN, (0.0, SPAN));
    problem.add_constraint(shares.iter().map(|&share| (share, 1.0)), ComparisonOp::Eq, SPAN);
    for column in 0..payoff[0].len() {
        let gains =
            shares.iter().zip(payoff).map(|(&share, row)| (share, (row[column] - least) / (most - least)));
        problem.add_constraint(gains.chain([(worst, -1.0)]), ComparisonOp::Ge, 0.0);
    }
    let solution = problem.solve().ok().and_then(|outcome| outcome.into_solution().ok());
    let solution =
        solution.ok_or_else(|| Error::failure("optimal tactics could not be solved for these rules"))?;
    let mix: Vec<f64> = shares.iter().map(|&share| solution.var_value(share) / SPAN).collect();
    let mix: Vec<f64> = mix.into_iter().map(|share| if share < 1e-13 { 0.0 } else { share }).collect();
    let total: f64 = mix.iter().sum();
    Ok(mix.into_iter().map(|share| share / total).collect())
}
