//! Plays any schedule once, from any position. This is the plain statement that the kernel is tested against.

use std::ops::Range;

use super::lots::Slot;
use super::position::Position;
use super::schedule::{Meeting, Schedule};
use super::table::Table;
use crate::contest::{Ending, Happening, Observer, Side, Standing};
use crate::dice::Dice;
use crate::game::KnightId;

/// What two knights do when they meet.
pub trait Matches {
    fn play_match<O: Observer>(
        &self,
        knights: [KnightId; 2],
        must_have_winner: bool,
        dice: &mut impl Dice,
        observer: &mut O,
    ) -> Ending;
}

/// One event, as it went. Playing another into it seldom allocates.
#[derive(Clone, Debug, Default)]
pub struct Played {
    /// By slot, at the end.
    pub slots: Vec<KnightId>,
    /// By slot, as the first round of the bracket began.
    pub seeded: Vec<KnightId>,
    /// By slot, as the groups ended.
    pub standings: Vec<Standing>,
    /// The matches that had to have a winner, and those of them that needed a tie-break.
    pub matches: u32,
    pub tie_breaks: u32,
    table: Table,
}

impl Played {
    /// The entrants, the winner first.
    pub fn order<'a>(&'a self, schedule: &'a Schedule) -> impl Iterator<Item = KnightId> + 'a {
        schedule.finish.iter().map(|&slot| self.slots[slot])
    }
}

pub fn play(
    schedule: &Schedule,
    position: &Position,
    matches: &impl Matches,
    played: &mut Played,
    dice: &mut impl Dice,
    observer: &mut impl Observer,
) {
    played.slots.clone_from(&position.start);
    played.standings.clear();
    (played.matches, played.tie_breaks) = (0, 0);
    position.opening.draw(&mut played.slots, dice);
    let mut player = Player { schedule, position, matches, played, dice, observer };
    for (number, group) in schedule.groups.iter().enumerate() {
        player.group(number, group.clone());
    }
    for (number, round) in schedule.rounds.iter().enumerate() {
        position.lots[number].draw(&mut player.played.slots, player.dice);
        if number == 0 {
            player.played.seeded.clone_from(&player.played.slots);
        }
        if round.meetings.iter().any(|meeting| meeting.slots != [None; 2]) {
            player.observer.observe(Happening::Stage(round.stage));
        }
        for (nth, meeting) in round.meetings.iter().enumerate() {
            player.meeting([number, nth], meeting);
        }
    }
    observer.observe(played.order(schedule).next().map_or(Happening::NotHeld, Happening::Wins));
}

struct Player<'a, M, D, O> {
    schedule: &'a Schedule,
    position: &'a Position,
    matches: &'a M,
    played: &'a mut Played,
    dice: &'a mut D,
    observer: &'a mut O,
}

impl<M: Matches, D: Dice, O: Observer> Player<'_, M, D, O> {
    fn group(&mut self, number: usize, group: Range<Slot>) {
        let Self { schedule, position, matches, played, dice, observer } = self;
        let (knights, table) = (&mut played.slots[group], &mut played.table);
        table.begin(knights, &position.left_group);
        if knights.len() < 2 {
            return played.standings.extend(&table.standings);
        }
        observer.observe(Happening::Group { stage: schedule.group_stage(number), knights });
        for lines in (0..knights.len()).flat_map(|a| (a + 1..knights.len()).map(move |b| [a, b])) {
            let pair = lines.map(|line| knights[line]);
            let ending = match position.has_group_results().then(|| position.group_result(pair, schedule)) {
                Some(Some(known)) if known.annulled => continue,
                Some(Some(known)) => {
                    let (winner, walkover) = (known.ending.winner, known.walkover);
                    observer.observe(Happening::Recalled { knights: pair, winner, walkover });
                    known.unscored.map_or(known.ending, |fitting| fitting.draw(*dice))
                }
                _ => matches.play_match(pair, false, *dice, *observer),
            };
            table.enter(lines, ending, &schedule.settings);
        }
        if !position.ranked[number] {
            table.rank(&schedule.settings, &[]);
            table.ties.iter().for_each(|tie| dice.shuffle(&mut table.standings[tie.ranks.clone()]));
            knights.iter_mut().zip(&table.standings).for_each(|(knight, line)| *knight = line.knight);
        }
        observer.observe(Happening::GroupTable { standings: &table.standings, advance: schedule.advance() });
        played.standings.extend(&table.standings);
    }

    fn meeting(&mut self, key: [usize; 2], meeting: &Meeting) {
        let slots = match meeting.slots {
            [Some(a), Some(b)] => [a, b],
            [Some(slot), None] | [None, Some(slot)] => {
                return self.observer.observe(Happening::Bye(self.played.slots[slot]));
            }
            [None, None] => return,
        };
        let (knights, mut series) = (slots.map(|slot| self.played.slots[slot]), meeting.series);
        if let Some(begun) = self.position.meetings.get(&key) {
            for &(winner, _) in &begun.matches {
                self.observer.observe(Happening::Recalled { knights, winner: Some(winner), walkover: false });
            }
            series = begun.series;
        }
        if let (None, winner @ Some(_)) = (series.winner, self.position.walkover(knights)) {
            self.observer.observe(Happening::Recalled { knights, winner, walkover: true });
            series.winner = winner;
        }
        while series.winner.is_none() {
            let ending = self.matches.play_match(knights, true, self.dice, self.observer);
            let side = ending.winner.expect("the match had to have a winner");
            self.played.matches += 1;
            self.played.tie_breaks += u32::from(ending.level);
            let (before, mut won) = (series, series.won);
            (series, won[side]) = (series.after(side), won[side] + 1);
            let is_reset = before.resets && !series.resets;
            if series.best_of > 1 && (is_reset || series.winner.is_some()) {
                let won = [won[side], won[side.other()]];
                self.observer.observe(Happening::TakesSeries { knight: knights[side], won });
            }
            if is_reset {
                self.observer.observe(Happening::FinalReset);
            }
        }
        if series.winner == Some(Side::B) {
            self.played.slots.swap(slots[0], slots[1]);
        }
    }
}
