use proptest::prelude::*;

use super::*;
use crate::analysis::book::seeded;

fn price(text: &str) -> Price {
    text.parse().unwrap()
}

fn chalked(decimal: f64, longest: &str) -> String {
    Price::chalk(decimal, price(longest)).map(|price| price.to_string()).unwrap_or_default()
}

#[test]
fn prices_are_rounded_down_to_the_ladder() {
    let cases = [
        (2.0, "evens"),
        (1.999_999_999_999_999_8, "evens"),
        (1.999, "10/11"),
        (2.19, "11/10"),
        (2.6, "6/4"),
        (4.4, "100/30"),
        (40.9, "33/1"),
        (1.7, "4/6"),
        (1.0004, "1/5000"),
        (1e9, "1000/1"),
        (1.0, ""),
    ];
    for (decimal, called) in cases {
        assert_eq!(chalked(decimal, "1000/1"), called);
    }
}

#[test]
fn the_longest_price_may_be_any_price() {
    assert_eq!(chalked(500.0, "99/1"), "99/1");
    assert_eq!(chalked(99.0, "99/1"), "80/1");
    assert_eq!(chalked(3000.0, "10000/1"), "2000/1");
}

#[test]
fn the_three_forms_are_one_price() {
    let cases = [
        ("evens", "2.00", "+100"),
        ("11/8", "2.37", "+137"),
        ("100/30", "4.33", "+333"),
        ("9/1", "10.00", "+900"),
        ("8/11", "1.72", "-138"),
        ("2/7", "1.28", "-350"),
        ("2/9", "1.222", "-450"),
        ("1/33", "1.0303", "-3300"),
        ("1/1000", "1.001", "-100000"),
    ];
    for (fractional, decimal, american) in cases {
        let price = price(fractional);
        assert_eq!((price.decimal_text().as_str(), price.american_text().as_str()), (decimal, american));
    }
    assert_eq!((price("11/8").decimal(), price("11/8").american()), (2.375, 137.5));
}

#[test]
fn the_ladder_climbs_and_every_rung_reads_back() {
    for pair in LADDER.windows(2) {
        assert!(pair[0].decimal() < pair[1].decimal());
        assert_ne!(pair[0].decimal_text(), pair[1].decimal_text());
    }
    for &rung in LADDER.iter().filter(|rung| rung.won <= Price::MOST_TO_ONE) {
        assert_eq!(price(&rung.to_string()), rung);
        assert_eq!(price(&rung.decimal().to_string()), rung);
    }
}

#[test]
fn prices_are_read_as_people_write_them() {
    for text in [
        "6/4",
        " 6 / 4 ",
        "6-4",
        "6 to 4",
        "6-to-4 against",
        "6:4",
        "2.5",
        "2,50",
        "+150",
        "1,5/1",
        "1.5 to 1",
        "06:04",
        "6:04:00 AM",
    ] {
        assert_eq!(price(text).to_string(), "6/4", "{text}");
    }
    for text in ["1/2", "2/1 on", "1/2 on", "2 to 1 ON", "1.5", "−200"] {
        assert_eq!(price(text).to_string(), "1/2", "{text}");
    }
    assert_eq!(price("4 1/2").to_string(), "9/2");
    assert_eq!(price("EVS").to_string(), "evens");
    assert_eq!(price("2.6").to_string(), "8/5");
    assert_eq!(price("1,000/1").to_string(), "1000/1");
}

#[test]
fn an_american_price_is_a_hundred_or_more_and_may_have_a_fraction() {
    assert_eq!(
        ["+100", "+137.5", "-137.5", "+1,600"].map(|text| price(text).to_string()),
        ["evens", "11/8", "8/11", "16/1"]
    );
    assert!("+99.5".parse::<Price>().is_err());
}

#[test]
fn a_number_may_have_twelve_whole_digits() {
    assert_eq!(["999999999999.5", "1000000000000"].map(exactly), [Some((9_999_999_999_995, 10)), None]);
}

#[test]
fn what_is_no_price_is_refused() {
    for text in [
        "",
        "soon",
        "1",
        "0.5",
        "0/1",
        "3/0",
        "+50",
        "150",
        "inf",
        "NaN",
        "2000000/1",
        "1/2/3",
        "1,375/1",
        "1,500",
        "1.000/1",
        "1 5/2",
        "6:04:30",
    ] {
        assert!(text.parse::<Price>().is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn chalking_favours_the_bookmaker_by_one_rung_at_most(power in -8.0..2.99_f64) {
        let decimal = 1.0 + 10_f64.powf(power);
        let chalked = Price::chalk(decimal, price("1000/1")).unwrap().decimal();
        prop_assert!(chalked <= decimal);
        prop_assert!(LADDER.iter().all(|rung| rung.decimal() <= chalked || rung.decimal() > decimal));
    }

    #[test]
    fn any_text_is_a_price_above_one_or_an_error(text in "[-+]?[0-9]{0,22}[/.,:-]?[0-9]{0,22}( on)?") {
        if let Ok(price) = text.parse::<Price>() {
            prop_assert!(price.decimal() > 1.0 && price.decimal() <= 1_000_001.0);
        }
    }
}
