use super::*;

/// Pearson's test that `seen` is in proportion to `chances`, at about 4.5 standard errors.
pub fn assert_fits(seen: &[u64], chances: &[f64]) {
    let scale = seen.iter().sum::<u64>() as f64 / chances.iter().sum::<f64>();
    let (mut misfit, mut freedom) = (0.0, -1.0_f64);
    for (&seen, &chance) in seen.iter().zip(chances) {
        if chance == 0.0 {
            assert_eq!(seen, 0, "the impossible happened");
        } else {
            misfit += (seen as f64 - chance * scale).powi(2) / (chance * scale);
            freedom += 1.0;
        }
    }
    // Wilson and Hilferty: the cube root is close to normal.
    let variance = 2.0 / (9.0 * freedom);
    let errors = ((misfit / freedom).cbrt() - 1.0 + variance) / variance.sqrt();
    assert!(errors < 4.5, "chi-squared is {misfit} on {freedom} degrees of freedom");
}

fn counted(faces: usize, mut roll: impl FnMut(&mut Stream) -> usize) -> Vec<u64> {
    let (mut dice, mut seen) = (Stream::new(7, &[]), vec![0; faces]);
    (0..200_000).for_each(|_| seen[roll(&mut dice)] += 1);
    seen
}

#[test]
fn a_d20_is_fair_and_has_no_memory() {
    assert_fits(&counted(400, |dice| (dice.roll(20) * 20 + dice.roll(20) - 21) as usize), &[1.0; 400]);
}

#[test]
fn two_lots_from_one_word_are_fair_and_independent() {
    let both = |dice: &mut Stream| {
        let [first, second] = dice.two_lots([20, 7]);
        7 * first + second
    };
    assert_fits(&counted(140, both), &[1.0; 140]);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn lots_are_fair_where_a_word_does_not_divide_evenly() {
    // Four words fall on every three lots, so without the rejection one lot in three is twice as likely.
    assert_fits(&counted(3, |dice| dice.lots(3 << 62) % 3), &[1.0; 3]);
}

#[test]
fn a_shuffle_puts_any_two_things_anywhere() {
    for count in [3, 18, 23] {
        let ends = counted(count * count, |dice| {
            let mut things: Vec<usize> = (0..count).collect();
            dice.shuffle(&mut things);
            things[0] * count + things[count - 1]
        });
        assert_fits(
            &ends,
            &(0..count * count).map(|both| (both / count != both % count).into()).collect::<Vec<_>>(),
        );
    }
}

#[test]
fn chances_and_loaded_dice_come_up_as_often_as_they_should() {
    assert_fits(&counted(2, |dice| dice.happens(0.95).into()), &[0.05, 0.95]);
    let chances = [0.0, 3.0, 0.01, 0.0, 1.0, 0.0];
    let die = Loaded::new(chances.into_iter());
    assert_fits(&counted(6, |dice| dice.pick(&die)), &chances);
    assert_eq!([die.face(0), die.face(u64::MAX)], [1, 4]);
}

#[test]
fn only_ties_go_by_lots() {
    let merits = [2, 5, 1, 5, 5];
    assert_fits(&counted(5, |dice| dice.best(0..5, |at| merits[at]).unwrap()), &[0.0, 1.0, 0.0, 1.0, 1.0]);
    let second = counted(5, |dice| {
        let mut ranked = [0, 1, 2, 3, 4];
        dice.rank(&mut ranked, |&at| merits[at]);
        assert_eq!(ranked[3..], [0, 2]);
        ranked[1]
    });
    assert_fits(&second, &[0.0, 1.0, 0.0, 1.0, 1.0]);
}

#[test]
fn an_expression_has_the_chances_that_it_rolls() {
    let dice = Expression::parse("2d4+1").unwrap();
    let ways = [1.0, 2.0, 3.0, 4.0, 3.0, 2.0, 1.0];
    assert_eq!(
        dice.chances().collect::<Vec<_>>(),
        (3..).zip(ways.map(|ways| ways / 16.0)).collect::<Vec<_>>()
    );
    assert_fits(&counted(7, |stream| stream.total(dice) as usize - 3), &ways);
    assert_eq!([2, 7, 12, 13].map(|need| two_dice_chance(need) * 36.0), [36.0, 21.0, 1.0, 0.0]);
}

#[test]
fn streams_on_different_paths_differ() {
    let paths = (0..20)
        .flat_map(|seed| (0..20).flat_map(move |cell| (0..20).map(move |block| (seed, [cell, block]))));
    let words: std::collections::HashSet<u64> =
        paths.map(|(seed, path)| Stream::new(seed, &path).word()).collect();
    assert_eq!(words.len(), 8000);
}
