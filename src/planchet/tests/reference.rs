use super::rules;
use crate::contest::{Detail, assert_solves};
use crate::game::{Event, Game};
use crate::knight::Knight;
use crate::planchet::{Fighter, Joust, Sword};
use crate::solve::Chain;

fn fighters(knights: [&str; 2], event: Event, changes: &str) -> [Fighter; 2] {
    knights.map(|fields| Fighter::new(&Knight::parse(fields, "K").unwrap(), event, &rules(changes)).unwrap())
}

#[test]
fn sword_matches_have_the_reference_values() {
    assert_solves(Game::Planchet, Event::Sword, |knights, changes| {
        Chain::of(&Sword::new(fighters(knights, Event::Sword, changes), &rules(changes), Detail::Score))
            .solve()
    });
}

#[test]
fn jousts_have_the_reference_values() {
    assert_solves(Game::Planchet, Event::Joust, |knights, changes| {
        let joust = Joust::new(fighters(knights, Event::Joust, changes), &rules(changes), Detail::Score);
        Chain::of(&joust.to_the_finish()).solve()
    });
}
