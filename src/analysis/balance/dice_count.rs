//! Counts the dice that a tournament takes at the table.

use std::cell::RefCell;

use crate::contest::{Happening, Observer};
use crate::dice::{Dice, Loaded, Stream};
use crate::game::Event;
use crate::sim::{Record, Simulator};

/// Plays the tournament that `seed` stands for, die by die. Gives the dice of each event. Lots are not dice.
pub fn dice_rolled(simulator: &Simulator, record: &mut Record, seed: u64) -> impl Fn(Event) -> u64 + use<> {
    let rolled = RefCell::new(Vec::new());
    simulator.play(record, &mut CountedDice(Stream::new(seed, &[]), &rolled), &mut EventObserver(&rolled));
    let rolled = rolled.into_inner();
    move |event| rolled.iter().filter(|(own, _)| event.includes(*own)).map(|(_, dice)| dice).sum()
}

/// The dice that were rolled in each event so far.
type Rolled = RefCell<Vec<(Event, u64)>>;

struct EventObserver<'a>(&'a Rolled);

impl Observer for EventObserver<'_> {
    const ROLLS_EVERY_DIE: bool = true;

    #[inline(always)]
    fn observe(&mut self, happening: Happening<'_>) {
        if let Happening::Opens(event) = happening {
            self.0.borrow_mut().push((event, 0));
        }
    }
}

struct CountedDice<'a>(Stream, &'a Rolled);

impl CountedDice<'_> {
    fn counted(&mut self) -> &mut Stream {
        self.1.borrow_mut().last_mut().into_iter().for_each(|(_, dice)| *dice += 1);
        &mut self.0
    }
}

impl Dice for CountedDice<'_> {
    fn roll(&mut self, sides: u32) -> u32 {
        self.counted().roll(sides)
    }

    fn lots(&mut self, count: usize) -> usize {
        self.0.lots(count)
    }

    fn shuffle<T>(&mut self, things: &mut [T]) {
        self.0.shuffle(things);
    }

    fn happens(&mut self, chance: f64) -> bool {
        self.counted().happens(chance)
    }

    fn pick(&mut self, die: &Loaded) -> usize {
        self.0.pick(die)
    }
}
