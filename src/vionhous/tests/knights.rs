use super::{lists, rules, tournament};
use crate::game::Event;
use crate::sim::arbitrary::roster;
use crate::vionhous::Tournament;

#[test]
fn he_stays_up_when_two_dice_and_his_fighting_capacity_reach_ten() {
    assert_eq!(lists(["fc=1", "fc=7"], "").riders.map(|rider| rider.saddle_need), [9, 3]);
}

#[test]
fn blank_honour_is_his_fighting_capacity() {
    assert_eq!(tournament(Event::Melee, &["fc=7", "fc=7,honour=-2"], "").honour, [7, -2]);
}

#[test]
fn heroes_are_from_four_and_superheroes_from_eight() {
    let melee = tournament(Event::Melee, &["fc=3", "fc=4", "fc=7", "fc=8"], "").melee.unwrap();
    assert_eq!(melee.horsemen.iter().map(|horseman| horseman.strength).collect::<Vec<_>>(), [1, 4, 4, 8]);
}

#[test]
fn what_the_rules_forbid_is_refused_with_its_field() {
    for (event, knight, fault) in [
        (Event::Melee, "honour=3", "`fc`: Vionhous needs his Fighting Capacity"),
        (Event::Duel, "fc=1,weapon=pike", "`weapon`: `pike` is not for duels"),
        (Event::Duel, "fc=1,armour=silk", "`armour`: `silk` is not in the table"),
        (
            Event::Joust,
            "fc=1,tactics=helm/lean_left",
            "`tactics`: aiming at `helm` does not permit `lean_left`",
        ),
    ] {
        let refusal = Tournament::new(&roster(&[knight]), &rules(""), event).unwrap_err().to_string();
        assert!(refusal.contains(fault), "{refusal}");
    }
}
