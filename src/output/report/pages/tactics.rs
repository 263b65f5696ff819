//! How a knight should ride a joust, as tables for a d20.

use crate::analysis::programme::{Programme, Tactics};
use crate::contest::Side;
use crate::output::report::document::{Document, Part};
use crate::output::strategy::d20;

pub fn add(document: &mut Document, programme: &Programme) {
    let Some(first) = programme.tactics.first() else { return };
    document.section("How to joust", true).lead(format!(
        "{} For any other pair, use “tiltyard strategy joust A B --d20”.",
        d20::note(&first.advice)
    ));
    for Tactics { knights, side, advice } in &programme.tactics {
        let [own, foe] = [*side, side.other()].map(|side| programme.name(knights[side]));
        document.heading(match side {
            Side::A => format!("{own}, when he challenges {foe}"),
            Side::B => format!("{own}, when {foe} challenges him"),
        });
        document
            .add(Part::Rolls { header: d20::HEADER.map(Into::into).into(), rows: d20::rows(advice, *side) });
    }
}
