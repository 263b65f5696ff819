use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::diagnostic::Column;

const BETS: Layout = Layout::new("bets", &[&["bettor", "who"], &["stake", "amount"]]).requiring(&["bettor"]);

fn bets(name: &str, bytes: &[u8]) -> Result<Vec<(String, Option<i64>)>> {
    let warnings = &mut Vec::new();
    parse(name, bytes, None, &BETS, warnings)?.each(warnings, |row| {
        let (bettor, stake) =
            (row.required("bettor", |who| Ok(who.to_owned())), row.optional("stake", number::whole));
        Some((bettor?, stake))
    })
}

#[test]
fn any_layout_reads_from_any_syntax() {
    let expected = vec![("Wat".to_owned(), Some(5)), ("=Odo".to_owned(), None)];
    for (name, text) in [
        ("a.csv", "Spring bets\n\nAmount;Who\n5;Wat\n-;'=Odo\n"),
        ("a.toml", "[[bet]]\nwho = 'Wat'\nstake = 5\n[[bet]]\nbettor = '=Odo'"),
        (
            "a.json",
            r#"{"run": {"seed": 1}, "rows": [{"who": "Wat", "stake": 5}, {"who": "=Odo", "stake": null}]}"#,
        ),
    ] {
        assert_eq!(bets(name, text.as_bytes()).as_ref(), Ok(&expected), "{name}");
    }
}

#[test]
fn rows_are_counted_as_a_spreadsheet_shows_them() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "sep=,\nTitle\n\nwho,stake\n\"two\nlines\",1\n\n\nWat,x\n".replace('\n', end);
        let fault = bets("a.csv", text.as_bytes()).unwrap_err().to_string();
        assert_eq!(fault, "a.csv, row 7, column B (stake): `x` is not a number; write it like 7 or -2");
    }
    assert_eq!([0, 25, 26, 701, 702, 16_383].map(Column::letters), ["A", "Z", "AA", "ZZ", "AAA", "XFD"]);
}

#[test]
fn numbers_are_read_as_people_write_them() {
    for text in ["-2", "−2", "–2", "—2", " - 2 ", "-2.0", "-2,0", "-2.00E+00", "－２"] {
        assert_eq!(number::whole(text), Ok(-2), "{text}");
    }
    assert_eq!(number::whole("+2"), Ok(2));
    for text in ["", "2.5", "1,000", "NaN", "inf", "1e999", "1e30", "--2", "+-2", "2-", "1 2", "1,2,3"] {
        assert!(number::whole(text).is_err(), "{text}");
    }
    for text in ["0.25", "0,250", ".25", "25%", "25 %", "1/4", "¼"] {
        assert_eq!(number::chance(text), Ok(0.25), "{text}");
    }
    assert_eq!(number::chance("1.1%"), Ok(0.011));
    for text in ["25", "-1%", "101%", "1/0", "5/4", "%"] {
        assert!(number::chance(text).is_err(), "{text}");
    }
}

#[test]
fn values_are_not_taken_for_dates() {
    for text in ["3/2", "1-8", "1-8-1", "1 1/2", "1d8 + 10", "1 d 10", "2d4 - 10", "1.5", "13-13-2026", "mar"]
    {
        assert_eq!(Date::parse(text), None, "{text}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_text_upsets_a_number(text in "\\PC{0,12}|[-+−0-9,./%e½ :a-z]{0,12}") {
        let _ = (number::whole(&text), number::fraction(&text), Date::parse(&text));
        prop_assert!(number::real(&text).ok().is_none_or(f64::is_finite));
        prop_assert!(number::chance(&text).ok().is_none_or(|chance| (0.0..=1.0).contains(&chance)));
    }

    #[test]
    fn printed_numbers_parse_back(whole: i64, real in -1e12..1e12, chance in 0.0..=1.0) {
        prop_assert_eq!(number::whole(&whole.to_string()), Ok(whole));
        prop_assert_eq!(number::real(&f64::to_string(&real)), Ok(real));
        prop_assert_eq!(number::chance(&f64::to_string(&chance)), Ok(chance));
    }

    #[test]
    fn any_file_is_read_or_refused_by_name(
        name in "a\\.(csv|toml|json|txt)",
        text in "(who|stake|sep=|```|PK\x03\x04|[-,;\t\"'\r\n\\[\\]{}:=é1 \x03]){0,30}",
        tail in proptest::collection::vec(any::<u8>(), 0..4),
    ) {
        if let Err(error) = bets(&name, &[text.as_bytes(), &tail].concat()) {
            prop_assert!(matches!(error, Error::Input(fault) if fault.starts_with(&name)));
        }
    }

    #[test]
    fn written_csv_reads_back(names in proptest::collection::vec("[=@'\"a-z][a-z,;\"' \t|]{0,6}x", 1..5), separator in "[,;\t]") {
        let mut writer = csv::WriterBuilder::new().delimiter(separator.as_bytes()[0]).from_writer(Vec::new());
        writer.write_record(["who", "stake"]).unwrap();
        for name in &names {
            writer.write_record([&guard::escape(name), "1"]).unwrap();
        }
        let read = bets("a.csv", &writer.into_inner().unwrap()).unwrap();
        prop_assert_eq!(read.into_iter().map(|(name, _)| name).collect::<Vec<_>>(), names);
    }
}
