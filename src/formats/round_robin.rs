//! All against all, in one group.

use super::builder::Builder;
use crate::game::Outcome;

pub const KEYS: &[&str] = &["points", "rank_by", "withdrawn_results"];

pub fn build(builder: &mut Builder<'_>) {
    let outcomes = [Outcome::Win, Outcome::Second, Outcome::Third];
    let (everyone, placed) = (0..builder.knights, builder.settings.rewarded.max(outcomes.len()));
    builder.groups(std::slice::from_ref(&everyone), placed);
    builder.place(everyone.clone().skip(placed).map(Some));
    everyone.take(placed).rev().for_each(|slot| builder.place([Some(slot)]));
    (0..).zip(outcomes).for_each(|(position, outcome)| builder.outcome(outcome, position..position + 1));
}
