use super::*;
use crate::contest::{Beat, Ending, Side};

/// A and B take turns at a die, and the first to roll a 6 wins. A 1 at the start gives B the first turn, so
/// the loop is entered at both its states.
struct FirstSix;

impl Steps for FirstSix {
    type State = (Option<Side>, bool);
    type Part = Self;

    fn start(&self) -> Self::State {
        (None, false)
    }

    fn next(&self, &(side, won): &Self::State) -> Next<'_, Self> {
        if won { Next::Over(Ending { winner: side, ..Ending::default() }) } else { Next::Roll(Die::Plain(6)) }
    }

    fn after(&self, &(side, _): &Self::State, face: i32) -> Self::State {
        match side {
            None => (Some(if face == 1 { Side::B } else { Side::A }), false),
            Some(side) => (Some(if face == 6 { side } else { side.other() }), face == 6),
        }
    }

    fn tell(&self, _: &Self::State, _: Roll, _: &mut impl FnMut(Beat<'_>)) {}
}

#[test]
fn a_loop_is_summed_to_the_end() {
    // Whoever starts wins 6 times in 11.
    let endings = Chain::of(&FirstSix).solve();
    assert!((endings.win() - (5.0 / 6.0 * 6.0 / 11.0 + 1.0 / 6.0 * 5.0 / 11.0)).abs() < 1e-15);
    assert!((endings.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-15);
}

#[test]
fn equilibria_are_those_of_the_textbooks() {
    let is = |payoff: &[Vec<f64>], expected: [&[f64]; 2]| {
        let mixes = equilibrium(payoff).unwrap();
        let gains = payoff
            .iter()
            .zip(expected[0])
            .flat_map(|(row, a)| row.iter().zip(expected[1]).map(move |(gain, b)| gain * a * b));
        assert!((game_value(payoff).unwrap() - gains.sum::<f64>()).abs() < 1e-12);
        assert!(
            mixes.concat().iter().zip(expected.concat()).all(|(mix, share)| (mix - share).abs() < 1e-12),
            "{mixes:?}"
        );
    };
    is(&[vec![0.0, -1.0, 1.0], vec![1.0, 0.0, -1.0], vec![-1.0, 1.0, 0.0]], [&[1.0 / 3.0; 3]; 2]);
    is(&[vec![2.0, -1.0], vec![-1.0, 1.0]], [&[0.4, 0.6]; 2]);
    is(&[vec![3.0, 1.0], vec![4.0, 2.0]], [&[0.0, 1.0]; 2]);
}

#[test]
fn a_memo_remembers_until_it_is_full() {
    let memo = Memo::new(2, |_| 1);
    assert_eq!([1, 2, 1].map(|key| *memo.get(&key, || key * 10)), [10, 20, 10]);
    assert_eq!(*memo.get(&1, || 0), 10);
    assert_eq!([3, 4, 1].map(|key| *memo.get(&key, || 0)), [0, 0, 0]);
}

#[test]
fn solving_is_abandoned_once_it_is_stopped() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    let flag = std::sync::Arc::new(AtomicBool::new(false));
    let solve = || unless_stopped(&flag, || Ok(Chain::of(&FirstSix).solve()));
    assert!(solve().is_ok());
    flag.store(true, Relaxed);
    assert!(matches!(solve(), Err(crate::Error::Interrupted)));
    assert_eq!(Chain::of(&FirstSix).solve().iter().count(), 2, "other work on this thread goes on");
}

#[test]
#[should_panic = "add up to"]
fn chances_that_do_not_add_up_are_refused() {
    let mut chain = Chain::on(Chain::of(&FirstSix).layout);
    // The last die has lost one of its links.
    for ways in [&[1, 5][..], &[5, 1], &[]] {
        chain.add_die(ways);
    }
    chain.chances();
}
