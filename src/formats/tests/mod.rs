//! Each format in small cases worked out by hand, and what must hold in any field.

mod exact;
mod groups;
mod properties;
mod shapes;

use super::*;
use crate::contest::{Ending, Happening, Observer, Side, Stage};
use crate::dice::Dice;
use crate::game::{Event, Game, KnightId};
use crate::sim::arbitrary;

/// The sword's format with these changes, which are written without `sword.`.
fn format(changes: &str) -> Format {
    let changes: Vec<_> = changes.split_whitespace().map(|change| format!("sword.{change}")).collect();
    arbitrary::rules(Game::Planchet, &changes.join(" ")).format(Event::Sword).unwrap().clone()
}

fn start(changes: &str, knights: usize, by_lots: bool) -> (Schedule, Position) {
    let schedule = format(changes).schedule(knights, None);
    let position = Position::new(&schedule, &Vec::from_iter(0..knights as KnightId), by_lots);
    (schedule, position)
}

fn won(side: Side, score: [i16; 2]) -> Ending {
    Ending { winner: Some(side), score, ..Ending::default() }
}

/// Matches in which the first knight wins with the chance that the function gives.
struct Odds<F>(F);

impl<F: Fn([KnightId; 2]) -> f64> Matches for Odds<F> {
    fn play_match<O: Observer>(
        &self,
        knights: [KnightId; 2],
        _: bool,
        dice: &mut impl Dice,
        observer: &mut O,
    ) -> Ending {
        let ending = won(if dice.happens(self.0(knights)) { Side::A } else { Side::B }, [0; 2]);
        observer.observe(Happening::Meet(knights));
        observer.observe(Happening::Ends(ending));
        ending
    }
}

/// Every match, with its stage and its winner first, and every bye.
#[derive(Default)]
struct Log {
    stage: Option<Stage>,
    pair: [KnightId; 2],
    groups: Vec<Vec<KnightId>>,
    matches: Vec<(Stage, [KnightId; 2])>,
    byes: Vec<(Stage, KnightId)>,
}

impl Observer for Log {
    fn observe(&mut self, happening: Happening<'_>) {
        match happening {
            Happening::Stage(stage) => self.stage = Some(stage),
            Happening::Group { stage, knights } => {
                self.stage = Some(stage);
                self.groups.push(knights.to_vec());
            }
            Happening::Meet(pair) => self.pair = pair,
            Happening::Ends(Ending { winner: Some(side), .. }) => {
                self.matches.push((self.stage.unwrap(), [self.pair[side], self.pair[side.other()]]));
            }
            Happening::Bye(knight) => self.byes.push((self.stage.unwrap(), knight)),
            _ => {}
        }
    }
}

/// Plays once, and gives the finishing order and the log.
fn run(
    (schedule, position): &(Schedule, Position),
    odds: impl Fn([KnightId; 2]) -> f64,
    dice: &mut impl Dice,
) -> (Vec<KnightId>, Log) {
    let (mut played, mut log) = (Played::default(), Log::default());
    play(schedule, position, &Odds(odds), &mut played, dice, &mut log);
    (played.order(schedule).collect(), log)
}

/// The better seed always wins.
fn by_seed([a, b]: [KnightId; 2]) -> f64 {
    f64::from(a < b)
}
