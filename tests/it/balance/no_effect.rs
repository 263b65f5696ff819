//! What is said of a field or a rule that changes nothing.

use super::folder;
use crate::common::tiltyard;

const KNIGHTS: &str =
    "name,level,thac0,ac,attacks,joust.to_hit,events\nAda,5,12,2,1,1,\nBran,5,,2,,,\nCai,5,,2,,,melee\n";

/// All that a command writes, on one line.
fn said(arguments: &str) -> String {
    let output = tiltyard(folder(KNIGHTS).path(), &format!("{arguments} --runs 200"));
    assert!(output.status.success(), "{output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap().replace('\n', " ")
}

#[test]
fn a_sweep_and_a_search_say_why_nothing_changes() {
    for (played, axis, why) in [
        ("match sword Ada Bran --roster knights.csv", "a.level=1..20", "he has his own `thac0`"),
        ("match joust Ada Bran --roster knights.csv", "a.to_hit=0..5", "Vary a.joust.to_hit instead"),
        ("match sword Ada Bran --roster knights.csv", "b.birth=common,king", "it counts only in the joust"),
        (
            "match sword Ada Bran --roster knights.csv",
            "rules.joust.passes=1..5",
            "it counts only in the joust",
        ),
        ("match sword thac0=40 thac0=9", "a.to_hit=0..5", "already at its limit"),
        ("match sword thac0=10 thac0=9", "rules.blank.thac0=18..22", "who leave `thac0` blank"),
        ("tournament knights.csv --event joust", "Ada.to_hit=0..5", "Vary Ada.joust.to_hit instead"),
        ("tournament knights.csv --event sword", "Cai.ac=0..5", "he does not enter"),
    ] {
        for command in ["sweep", "balance solve"] {
            let text = said(&format!("{command} {played} --vary {axis}"));
            assert!(
                text.contains("has no effect") && text.contains(why) && !text.contains("out of reach"),
                "{text}"
            );
        }
    }
}

#[test]
fn a_level_that_only_brings_attacks_is_said_to_do_little() {
    let text = said("balance solve match sword thac0=18 thac0=5 --vary a.level");
    assert!(text.contains("does less than you may expect") && text.contains("Vary a.thac0"), "{text}");
}

#[test]
fn nothing_is_said_of_an_axis_that_matters_at_some_values_of_another() {
    let axes = "--vary rules.duel.reach=1,9 --vary rules.duel.blows=simultaneous,alternate";
    for command in [
        format!("sweep match duel fc=2,weapon=dagger fc=2,weapon=flail {axes}"),
        "sweep tournament knights.csv --vary Bran.level=1..9".to_owned(),
    ] {
        assert!(!said(&command).contains("Varying"), "{command}");
    }
}
