use super::*;
use crate::contest::Side;
use crate::game::Outcome;

/// The rows begin on line 6.
fn with_rows(rows: &[&str]) -> crate::Result<Rules> {
    let rows: String = rows.iter().map(|row| format!("{{ {row} }},\n")).collect();
    stating(&format!(
        "rolls = {{ lance = 'd20', seat = '2d6' }}\nnumbers = {{ ring = 4, off = 0 }}\nresults = [\n{rows}]"
    ))
}

#[test]
fn a_faulty_row_is_refused_with_its_line_and_its_cure() {
    for (row, expected) in [
        ("when = 'lanse > 3'", "`lanse` is not known; did you mean `lance`?"),
        ("when = 'lance > foe.levl'", "did you mean `level`?"),
        ("when = 'lance = 20'", "write `==`"),
        ("when = 'lance / 2 > 3'", "write `//`"),
        ("when = 'lance == 19 or 20'", "always holds"),
        ("when = 'd20 > 3'", "give the dice a name"),
        ("when = '2d6 > 3'", "give the dice a name"),
        ("score = 'lance // (2 - 2)'", "divides by zero"),
        ("score = 1.5", "not a whole number"),
        ("score = 'range(9)'", "no functions"),
        ("score = 'lance | abs'", "more than compute"),
        ("score = '\"a\" * 9'", "not a whole number"),
        ("score = 'foe.ring'", "the same for both"),
        ("when = 20", "not a condition"),
        ("when = 'lance + level'", "as `lance + level >= 15`"),
        ("when = 'birth == king'", "write 3 for king"),
        ("when = 'birth == \"noble\"'", "write 2 for noble"),
        ("when = 'lance in [19, 20]'", "no lists"),
        ("scroe = 1", "did you mean `score`?"),
        ("wins = true, loses = true", "both win and lose"),
        ("mark = 'win'", "another name"),
    ] {
        let fault = with_rows(&["when = 'lance == 1'", row]).unwrap_err().to_string();
        assert!(fault.starts_with("the rules, line 7: ") && fault.contains(expected), "{row}: {fault}");
    }
}

#[test]
fn a_row_that_can_never_apply_is_refused_and_one_that_can_is_not() {
    for (first, second, can_apply) in [
        ("lance == 1", "lance > 20", false),
        ("lance == 1", "seat == 1", false),
        ("lance == 1", "lance == 1 and level > 3", false),
        ("lance == 1", "round == 2", false),
        ("true", "lance == 2", false),
        ("lance + level >= need", "lance + level >= need + 2 * ring", false),
        ("lance != foe.lance", "lance > foe.lance", false),
        ("lance < 11 or lance > 10", "seat == 2", false),
        ("lance >= need", "lance + birth >= need + 5", false),
        ("lance + level >= need + ring", "lance + level >= need", true),
        ("lance >= need", "lance >= need + off", true),
        ("lance == 1", "lance == 20 and foe.lance == 20 and level == 29 and seat == 12", true),
        ("lance * seat > 5", "lance * seat > 4", true),
        ("lance > 3", "(1 if level > 3 else 0) and lance // 2 == 1", true),
    ] {
        match with_rows(&[&format!("when = '{first}'"), &format!("when = '{second}'")]) {
            Ok(_) => assert!(can_apply, "{second}"),
            Err(fault) => assert!(
                !can_apply && fault.to_string().contains("line 7: this row can never apply"),
                "{fault}"
            ),
        }
    }
}

#[test]
fn a_fault_that_shows_when_knights_meet_names_its_line_and_the_values() {
    let fault = |rules: Rules| {
        between(&rules, test(), ["level=3"; 2], true).and_then(|own| own.solved()).unwrap_err().to_string()
    };
    let dividing = fault(with_rows(&["when = 'lance < 3'", "score = '6 // (lance - level)'"]).unwrap());
    assert!(
        dividing.starts_with("the rules, line 7: this row divides by zero when lance is 3 and level is 3"),
        "{dividing}"
    );
    assert!(
        fault(with_rows(&["score = 'lance * 1000'"]).unwrap())
            .contains("line 6: this row comes to too large")
    );
    assert!(fault(with_rows(&["score = 'fc'"]).unwrap()).contains("the test needs `fc`"));
    let many_dice =
        "rolls = { a = 'd100', b = 'd100' }\nresults = [{ when = 'a + b > foe.a + foe.b', score = 1 }]";
    let many_rounds = "rounds = 100\nrolls.a = 'd20'\nresults = [{ score = 'a' }]";
    for body in [many_dice, many_rounds] {
        assert!(
            fault(stating(body).unwrap()).starts_with("the rules, line 3: this event is too big to solve")
        );
    }
}

#[test]
fn an_event_is_refused_if_its_names_clash_or_it_lacks_a_key() {
    let row = "results = [{ score = 1 }]";
    for (text, expected) in [
        (format!("[events.melee]\n{row}"), "cannot be restated"),
        (format!("[events.a]\nrolls.level = 'd6'\n{row}"), "means something else"),
        (format!("[events.a]\nrolls.x = 'd6'\nnumbers.x = 1\n{row}"), "means something else"),
        (format!("[events.a]\nfields.damage = 1\n{row}"), "names a field of every knight"),
        (format!("[events.a]\nrolls.x = 'twenty'\n{row}"), "is not dice"),
        (format!("[events.a]\nround = 3\n{row}"), "did you mean `events.a.rounds`?"),
        (format!("[events.a]\nrolls.x = 20\n{row}"), "write \"d20\""),
        (format!("[events.a]\ndice.x = 'd6'\n{row}"), "use rounds, first_to, rolls"),
        (format!("[events.a]\nprizes = '1,500, 750'\n{row}"), "write 1500 with no comma"),
        ("[events.a]\nrounds = 2\nresult = [{ score = 1 }]".into(), "did you mean `events.a.results`?"),
        (format!("[events.a]\nfirst_to = 3\n{row}"), "needs `rounds`"),
        (format!("[events.a]\nbest_of = 2\n{row}"), "could end level"),
        (format!("joust.advance = 1\n[events.joust]\n{row}"), "the changes there would be lost"),
        (format!("joust.passes = 5\n[events.joust]\n{row}"), "the changes there would be lost"),
        ("[events.a]\nrounds = 2".into(), "needs 1 to 40 `results`"),
        ("[events.a]".into(), "needs 1 to 40 `results`"),
    ] {
        let fault = Rules::from_toml(&format!("base = 'planchet'\n{text}")).unwrap_err().to_string();
        assert!(fault.contains(expected), "{text}: {fault}");
    }
    let replaced = ready_made("saddle_joust").with("joust.advance", "1").unwrap_err().to_string();
    assert!(replaced.contains("use `events.joust.advance`"), "{replaced}");
}

#[test]
fn a_number_may_have_a_plus_sign() {
    let body = "rolls.a = 'd4'\nresults = [{ when = 'a + 1 >= +5', score = '+2' }]";
    let mean = endings(body, ["level=1"; 2]).exact(Outcome::Score, Side::A);
    assert!((mean - 2.0 / 4.0).abs() < 1e-12, "{mean}");
}

/// The examples in the manual's table of limits.
#[test]
fn the_limits_fall_where_the_manual_says() {
    let is_solved = |body: String| {
        between(&stating(&body).unwrap(), test(), ["level=1"; 2], true).unwrap().solved().is_ok()
    };
    let opposed = |dice| {
        format!(
            "rolls = {{ a = '{dice}', b = '{dice}' }}\nresults = [{{ when = 'a + b > foe.a + foe.b', score = 1 }}]"
        )
    };
    let summed = |rounds| format!("rounds = {rounds}\nrolls.a = 'd20'\nresults = [{{ score = 'a' }}]");
    assert_eq!(
        [opposed("d20"), opposed("d100"), summed(5), summed(6)].map(is_solved),
        [true, false, true, false]
    );
}
