//! Dice that keep two tellings of one tournament in step, and count what is rolled.
//!
//! With one stream, a single extra roll under one set of rules would shift every die after it. So each scene
//! (a group, a round, a challenge) has a stream of its own, which depends only on the run and on its place.

use std::cell::Cell;

use crate::contest::{Happening, Observer};
use crate::dice::{Dice, Loaded, Stream};
use crate::game::Event;
use crate::sim::{Record, Simulator};

/// Plays the tournament that `key` stands for, drawing whole matches from their tables.
pub fn play(simulator: &Simulator, record: &mut Record, key: u64) {
    play_with::<false>(simulator, record, key);
}

/// Plays it die by die, and gives the dice that were rolled in each event. Lots are not dice.
pub fn dice_rolled(simulator: &Simulator, record: &mut Record, key: u64) -> impl Fn(Event) -> u64 + use<> {
    let rolled = play_with::<true>(simulator, record, key);
    move |event| rolled.iter().filter(|(own, _)| event.includes(*own)).map(|(_, dice)| dice).sum()
}

fn play_with<const DIE_BY_DIE: bool>(simulator: &Simulator, record: &mut Record, key: u64) -> ByEvent {
    let now = Cell::new(Scene(Event::All, 0));
    let mut dice =
        SceneDice { key, now: &now, scene: now.get(), stream: Stream::new(key, &[]), rolled: Vec::new() };
    simulator.play(record, &mut dice, &mut SceneTracker::<DIE_BY_DIE>(&now));
    dice.rolled
}

/// The dice that were rolled in each event, in the order of play.
type ByEvent = Vec<(Event, u64)>;

/// The event, and then the phase within it and a count within that as one number. The number only ever goes up
/// within an event, so no two scenes of a run share their dice.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Scene(Event, u64);

impl Scene {
    const PHASE: u64 = 1 << 32;

    fn next(self, unit: u64) -> Self {
        Self(self.0, (self.1 / unit + 1) * unit)
    }
}

/// Calls the changes of scene.
struct SceneTracker<'a, const DIE_BY_DIE: bool>(&'a Cell<Scene>);

impl<const DIE_BY_DIE: bool> Observer for SceneTracker<'_, DIE_BY_DIE> {
    const ROLLS_EVERY_DIE: bool = DIE_BY_DIE;

    #[inline(always)]
    fn observe(&mut self, happening: Happening<'_>) {
        use Happening::*;
        match happening {
            Opens(event) => self.0.set(Scene(event, 1)),
            Stage(_) | FreeForAll(_) => self.0.set(self.0.get().next(Scene::PHASE)),
            GroupTable { .. } | HonourWon { .. } | NobodyToChallenge(_) | MeleeRound(_) => {
                self.0.set(self.0.get().next(1));
            }
            _ => {}
        }
    }
}

struct SceneDice<'a> {
    key: u64,
    now: &'a Cell<Scene>,
    /// The scene that `stream` is for.
    scene: Scene,
    stream: Stream,
    rolled: ByEvent,
}

impl SceneDice<'_> {
    #[inline(always)]
    fn stream(&mut self) -> &mut Stream {
        if self.scene != self.now.get() {
            self.scene = self.now.get();
            self.stream = Stream::new(self.key, &[self.scene.0.stream(), self.scene.1]);
        }
        &mut self.stream
    }

    #[inline(always)]
    fn count(&mut self) -> &mut Stream {
        match (self.rolled.last_mut(), self.now.get().0) {
            (Some((last, dice)), event) if *last == event => *dice += 1,
            (_, event) => self.rolled.push((event, 1)),
        }
        self.stream()
    }
}

impl Dice for SceneDice<'_> {
    #[inline(always)]
    fn roll(&mut self, sides: u32) -> u32 {
        self.count().roll(sides)
    }

    #[inline]
    fn lots(&mut self, count: usize) -> usize {
        self.stream().lots(count)
    }

    fn shuffle<T>(&mut self, things: &mut [T]) {
        self.stream().shuffle(things);
    }

    fn happens(&mut self, chance: f64) -> bool {
        self.count().happens(chance)
    }

    #[inline(always)]
    fn pick(&mut self, die: &Loaded) -> usize {
        self.stream().pick(die)
    }
}
