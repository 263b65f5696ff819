use super::lists;
use crate::vionhous::{Situation, Strategy};

/// The challenger's chance before the first tilt.
fn value(knights: [&str; 2], changes: &str) -> f64 {
    Strategy::solve(&lists(knights, changes)).unwrap().0[&Situation::default()].value
}

#[test]
fn the_best_reply_is_as_good_for_the_challenged_knight() {
    // The reference joust of an optimal challenger, with the sides and the ties turned round.
    let chance = 1.0 - value(["fc=7", "fc=2,tactics=optimal"], "ties=challenged");
    assert!((chance - 0.803282809077).abs() < 1e-9, "{chance}");
}

#[test]
fn equals_whose_ties_go_by_lots_have_even_chances() {
    assert!((value(["fc=3,tactics=optimal"; 2], "ties=lots joust.tilts=1") - 0.5).abs() < 1e-9);
}

#[test]
fn a_fixed_charge_is_met_by_the_reply_that_beats_it() {
    // A lance at the helm misses a low shield, while one at the fess pale breaks on a steady seat.
    assert_eq!(value(["fc=8,tactics=helm/steady_seat", "fc=8,tactics=optimal"], "joust.tilts=1"), 0.0);
}

#[test]
fn a_strategy_has_no_play_for_a_lead_that_cannot_arise() {
    // Neither can fall, so a tilt is worth a broken lance at most.
    let strategy = Strategy::solve(&lists(["fc=8,tactics=optimal", "fc=8"], "joust.tilts=2")).unwrap();
    assert_eq!(strategy.0.keys().map(|situation| situation.lead.abs()).max(), Some(1));
}
