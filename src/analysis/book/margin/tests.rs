use proptest::prelude::*;

use super::*;
use crate::analysis::book::seeded;

const FLOOR: f64 = 1.0 / 1001.0;

fn spread(method: Method, overround: f64, chances: &[f64]) -> Result<Vec<f64>, String> {
    Margin { overround, method }.spread(chances, FLOOR)
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-10), "{found:?}, not {expected:?}");
}

#[test]
fn shin_gives_back_the_odds_published_with_the_shin_package() {
    let implied = [2.6, 2.4, 4.3].map(f64::recip);
    let chances = [0.37299406033208965, 0.4047794109200184, 0.2222265287474275];
    assert_near(&spread(Method::Shin, implied.iter().sum::<f64>() - 1.0, &chances).unwrap(), &implied);
}

#[test]
fn each_method_agrees_with_a_worked_case() {
    // Square roots; times 1.1; plus 0.05; odds of 4 and 1/4 doubled.
    assert_near(&spread(Method::Power, 0.4, &[0.64, 0.36]).unwrap(), &[0.8, 0.6]);
    assert_near(&spread(Method::Proportional, 0.1, &[0.8, 0.2]).unwrap(), &[0.88, 0.22]);
    assert_near(&spread(Method::Additive, 0.1, &[0.8, 0.2]).unwrap(), &[0.85, 0.25]);
    assert_near(&spread(Method::OddsRatio, 2.0 / 9.0, &[0.8, 0.2]).unwrap(), &[8.0 / 9.0, 1.0 / 3.0]);
    // Between two, Shin's method is known to be the additive one.
    assert_near(&spread(Method::Shin, 0.1, &[0.8, 0.2]).unwrap(), &[0.85, 0.25]);
}

#[test]
fn a_method_that_fails_a_heavy_favourite_names_those_that_do_not() {
    for method in [Method::Proportional, Method::Additive, Method::Shin] {
        let refusal = spread(method, 0.1, &[0.96, 0.04]).unwrap_err();
        assert!(refusal.ends_with("use `--method power` or `--method odds-ratio`"), "{refusal}");
    }
    assert!(spread(Method::Proportional, 0.25, &[0.8, 0.2]).is_err());
}

#[test]
fn a_margin_that_no_method_can_reach_is_refused() {
    for &method in Method::ALL {
        assert!(spread(method, 1.0, &[0.5, 0.5]).unwrap_err().contains("lower `--margin`"));
        assert!(spread(method, 0.6, &[0.7, 0.7, 0.6]).unwrap_err().contains("lower `--margin`"));
    }
}

#[test]
fn no_margin_leaves_fair_prices_and_no_wins_gets_the_floor() {
    for &method in Method::ALL {
        assert_eq!(spread(method, 0.0, &[0.75, 0.25, 0.0]).unwrap(), [0.75, 0.25, FLOOR]);
        assert_eq!(spread(method, 0.1, &[0.75, 0.25, 0.0]).unwrap()[2], FLOOR);
        assert_eq!(spread(method, 0.1, &[0.0, 0.0]).unwrap(), [FLOOR, FLOOR]);
    }
}

#[test]
fn no_hopers_do_not_use_up_the_favourites_margin() {
    let mut chances = vec![0.0; 500];
    chances[..2].fill(0.5);
    assert_near(&spread(Method::Power, 0.1, &chances).unwrap()[..2], &[0.525, 0.525]);
}

#[test]
fn the_hold_is_less_than_the_overround() {
    // He takes 125 and pays out 100.
    assert_eq!(apply(0.25), 25.0 / 125.0);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_method_hits_its_margin_and_keeps_the_order(
        weights in prop::collection::vec(prop_oneof![1 => Just(0.0), 9 => 0.01..1.0_f64], 2..20),
        winners in prop::sample::select(vec![0.4, 1.0, 2.0, 3.0]),
        overround in 0.1..0.5_f64,
        method in prop::sample::select(Method::ALL),
    ) {
        let total: f64 = weights.iter().map(|weight| weight * weight).sum();
        let chances: Vec<f64> = weights.iter().map(|weight| weight * weight * winners / total).collect();
        prop_assume!(chances.iter().all(|&chance| chance < 0.999));
        match spread(method, overround, &chances) {
            Ok(implied) => {
                prop_assert!((implied.iter().sum::<f64>() - (1.0 + overround) * winners).abs() < 1e-9);
                for (&chance, &own) in chances.iter().zip(&implied) {
                    prop_assert!(chance <= own && (FLOOR..1.0).contains(&own));
                    prop_assert!(chances.iter().zip(&implied).all(|(&p, &q)| p <= chance || q >= own));
                }
            }
            Err(refusal) => {
                let room: f64 = chances.iter().map(|&chance| if chance > 0.0 { 1.0 } else { FLOOR }).sum();
                prop_assert_eq!(refusal.contains("`--method power`"), room > (1.0 + overround) * winners);
            }
        }
    }
}

#[test]
fn a_near_certainty_is_not_taken_for_one_that_the_margin_pushed_over() {
    // Tenth roots.
    assert_near(&spread(Method::Power, 0.1, &[1.0 - 1e-10, 1e-10]).unwrap(), &[1.0 - 1e-11, 0.1]);
}
