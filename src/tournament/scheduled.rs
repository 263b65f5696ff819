//! An event that is a match and a format.

use std::sync::Arc;

use super::matches::{Contestant, MatchRules};
use crate::contest::{Detail, Ending, Happening, Observer, Side, enter, entrants};
use crate::dice::Dice;
use crate::formats::{self, Course, Criterion, Format, Matches, Played, Position, Schedule};
use crate::game::{Event, KnightId};
use crate::knight::Knight;
use crate::solve::{Pairs, Solved};
use crate::{Error, Result};

/// The most knights in one group. They play 32,640 matches.
const LARGEST_GROUP: usize = 256;

#[derive(Debug)]
pub struct ScheduledEvent {
    pub event: Event,
    /// In the roster's order.
    pub entrants: Vec<KnightId>,
    pub format: Format,
    pub schedule: Schedule,
    pub position: Position,
    pub rules: MatchRules,
    /// By knight.
    contestants: Vec<Option<Contestant>>,
    /// Each pair's match where it must have a winner.
    pub decisive: Pairs<Solved>,
    /// Each pair's match in a group, if the format has groups. Matches with too many scores are rolled instead.
    pub drawable: Option<Pairs<Solved>>,
}

impl ScheduledEvent {
    /// The event before any lots are drawn. Unless `by_lots`, the roster's order is the seeding.
    pub fn new(
        event: Event,
        rules: MatchRules,
        format: &Format,
        knights: &[Knight],
        by_lots: bool,
    ) -> Result<Self> {
        let contestants = enter(knights, |knight| knight.enters(event).then(|| rules.contestant(knight)))?;
        let entrants = entrants(&contestants);
        let schedule = format.schedule(entrants.len(), None);
        if let Some(group) = schedule.groups.iter().find(|group| group.len() > LARGEST_GROUP) {
            return Err(Error::input(format!(
                "the {event} has {} knights in one group, and the most is {LARGEST_GROUP}; use the format `groups`",
                group.len()
            )));
        }
        let solve = |must_have_winner, detail| {
            Pairs::new(&contestants, |pair| rules.between(pair, must_have_winner, detail).solved())
        };
        let in_groups = group_detail(format);
        let solves_groups =
            !schedule.groups.is_empty() && (in_groups == Detail::Lead || !rules.has_many_scores());
        Ok(Self {
            event,
            position: Position::new(&schedule, &entrants, by_lots),
            decisive: solve(true, Detail::Lead)?,
            drawable: solves_groups.then(|| solve(false, in_groups)).transpose()?,
            format: format.clone(),
            entrants,
            schedule,
            rules,
            contestants,
        })
    }

    /// The knights in the roster, whether or not they enter.
    pub fn knights(&self) -> usize {
        self.contestants.len()
    }

    pub fn course(&self) -> Course<'_> {
        Course::of(&self.schedule, &self.position)
    }

    pub fn play(&self, played: &mut Played, dice: &mut impl Dice, observer: &mut impl Observer) {
        observer.observe(Happening::Opens(self.event));
        formats::play(&self.schedule, &self.position, self, played, dice, observer);
    }

    /// By outcome of the schedule and then by knight: the exact chance, where little enough is left open.
    pub fn exact(&self) -> Option<Vec<Vec<f64>>> {
        let each = |knights| self.decisive.get(knights).endings.win();
        formats::exact(&self.schedule, &self.position, &self.course().steps, self.knights(), each)
    }

    /// The match of these two in a group, solved with as much of the score as ranks them.
    pub fn group_match(&self, knights: [KnightId; 2]) -> Result<Arc<Solved>> {
        self.rules.between(self.pair(knights), false, group_detail(&self.format)).solved()
    }

    /// Whether a match of these two could end so, before any tie-break.
    pub fn can_end(&self, knights: [KnightId; 2], winner: Option<Side>, score: [i16; 2]) -> bool {
        self.rules.can_end(self.pair(knights), winner, score)
    }

    fn pair(&self, knights: [KnightId; 2]) -> [&Contestant; 2] {
        knights.map(|knight| self.contestants[usize::from(knight)].as_ref().expect("he enters the event"))
    }
}

fn group_detail(format: &Format) -> Detail {
    if format.settings.rank_by.contains(&Criterion::Scored) { Detail::Score } else { Detail::Lead }
}

impl Matches for ScheduledEvent {
    #[inline]
    fn play_match<O: Observer>(
        &self,
        knights: [KnightId; 2],
        must_have_winner: bool,
        dice: &mut impl Dice,
        observer: &mut O,
    ) -> Ending {
        observer.observe(Happening::Meet(knights));
        let solved = if must_have_winner { Some(&self.decisive) } else { self.drawable.as_ref() };
        let ending = match solved.filter(|_| !O::ROLLS_EVERY_DIE) {
            Some(solved) => solved.get(knights).draw(dice),
            None => {
                self.rules.between(self.pair(knights), must_have_winner, Detail::Score).play(dice, observer)
            }
        };
        observer.observe(Happening::Ends(ending));
        ending
    }
}
