use super::{lists, ring};
use crate::contest::{Detail, assert_solves};
use crate::game::{Event, Game};
use crate::solve::Chain;
use crate::vionhous::{Duel, Joust};

#[test]
fn duels_have_the_reference_values() {
    assert_solves(Game::Vionhous, Event::Duel, |knights, changes| {
        Duel::new(ring(knights, changes)).endings()
    });
}

#[test]
fn jousts_have_the_reference_values() {
    assert_solves(Game::Vionhous, Event::Joust, |knights, changes| {
        Chain::of(&Joust::new(lists(knights, changes), Detail::Score).unwrap()).solve()
    });
}
