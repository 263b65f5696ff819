//! Where things stand. It holds no odds and no knight's statistics, so the players may see it.

use super::Evening;
use super::carry::Earnings;
use crate::analysis::drawn::{Drawn, draw};
use crate::contest::Stage;
use crate::game::{Event, EventKind, Game, KnightId, Outcome};
use crate::state::{Combatant, Fact, Progress, Turn};

#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    pub title: String,
    pub game: Game,
    /// In the roster's order, which every knight's number refers to.
    pub knights: Vec<Entrant>,
    pub events: Vec<EventStatus>,
    /// The event that goes on next, unless all is over.
    pub current: Option<Event>,
    /// The matches that can be played now in that event, those of the players' knights first.
    pub next: Vec<Coming>,
    /// By knight. It is empty in a game without honour.
    pub honour: Vec<i32>,
    pub earnings: Vec<Earnings>,
    /// Once all is over, if the rules have a championship.
    pub champions: Vec<KnightId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub name: String,
    pub player: Option<String>,
    /// He has left the tournament, injured or by his own choice.
    pub has_left: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EventStatus {
    pub event: Event,
    pub kind: EventKind,
    pub begun: bool,
    pub finished: bool,
    /// Once it is finished: the winner, the second and so on, as far as they are known.
    pub places: Vec<KnightId>,
    /// Those who can no longer win it.
    pub out: Vec<KnightId>,
    pub drawn: Vec<Drawn>,
    /// The matches, forfeits, injuries, passes and withdrawals so far, in order. A melee has its `field` instead.
    pub results: Vec<Fact>,
    /// On a day of challenges that has come: the turns that are left.
    pub turns: Vec<Turn>,
    /// Both sides of a melee, once they are picked, and the rounds that have been fought one at a time.
    pub field: Vec<Combatant>,
    pub rounds: u32,
}

/// A match that can be played now. The first knight is the challenger, if there is one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coming {
    pub event: Event,
    pub knights: [KnightId; 2],
    /// None for a challenge.
    pub stage: Option<Stage>,
    /// Of one event's matches, those with a lower number are played first.
    pub round: usize,
    pub must_have_winner: bool,
    /// Where the meeting is the best of several matches: how many, and those that each has won.
    pub series: Option<(u8, [u8; 2])>,
}

impl Status {
    pub fn name(&self, knight: KnightId) -> &str {
        &self.knights[usize::from(knight)].name
    }

    pub fn has_player(&self, knight: KnightId) -> bool {
        self.knights[usize::from(knight)].player.is_some()
    }
}

impl EventStatus {
    /// The turn that comes next, on a day of challenges.
    pub fn turn(&self) -> Option<&Turn> {
        Turn::next(&self.turns)
    }
}

impl Evening {
    /// It rolls nothing, and draws no lots.
    pub fn status(&self) -> Status {
        let (current, next, drawn) = (self.current(), self.next_in(None), draw(&self.simulator));
        let event = |own: &Progress| EventStatus {
            event: own.event,
            kind: self.kind(own.event).expect("only the whole tournament has no kind"),
            begun: self.history().has_begun(own.event),
            finished: own.finished,
            places: own.places.clone(),
            out: own.out.clone(),
            drawn: drawn
                .iter()
                .filter(|(event, _)| *event == own.event)
                .map(|(_, drawn)| drawn.clone())
                .collect(),
            results: (self.history().of(own.event))
                .filter(|fact| own.event != Event::Melee && !matches!(fact, Fact::Drawn(..)))
                .collect(),
            turns: own.scene.turns.clone(),
            field: own.scene.field.clone(),
            rounds: own.scene.rounds,
        };
        let game = self.scenario.rules.game();
        let entrant = |knight: KnightId| {
            let is_out = |own: &Progress| {
                self.kind(own.event) == Some(EventKind::Challenges) && own.out.contains(&knight)
            };
            Entrant {
                name: self.name(knight),
                player: self.roster().knight(knight).player().map(str::to_owned),
                has_left: self.history().has_withdrawn(game, Event::All, knight) || self.events().any(is_out),
            }
        };
        let won = self
            .final_amounts(Event::All, Outcome::Win)
            .filter(|_| self.scenario.rules.championship().is_some());
        Status {
            title: self.settings.title.clone(),
            game,
            knights: self.roster().ids().map(entrant).collect(),
            events: self.events().map(event).collect(),
            current,
            next,
            honour: self.honour().to_vec(),
            earnings: self.earnings(),
            champions: (0..)
                .zip(won.unwrap_or_default())
                .filter(|&(_, share)| share > 0)
                .map(|(knight, _)| knight)
                .collect(),
        }
    }

    /// By knight: his honour now. It is empty in a game without honour.
    pub(super) fn honour(&self) -> &[i32] {
        self.events()
            .map(|own| &own.scene.honour[..])
            .filter(|honour| !honour.is_empty())
            .last()
            .unwrap_or_default()
    }

    /// What is left of the earliest round of `event`, or else of the current one. The players' knights come first.
    pub fn next_in(&self, event: Option<Event>) -> Vec<Coming> {
        let (event, players) =
            (event.filter(|&event| event != Event::All).or(self.current()), self.players());
        let mut next = self.coming();
        next.retain(|own| Some(own.event) == event);
        let earliest = next.iter().map(|own| own.round).min();
        next.retain(|own| Some(own.round) == earliest);
        next.sort_by_key(|own| !own.knights.iter().any(|knight| players.contains(knight)));
        next
    }

    /// Whether nothing can be rolled in `event` until a player has played or chosen.
    pub fn waits_for_players(&self, event: Event) -> bool {
        let (players, next) = (self.players(), self.next_in(Some(event)));
        let turn = self.progress(event).ok().and_then(|own| own.scene.turn());
        match next.is_empty() {
            true => turn.is_some_and(|turn| players.contains(&turn.challenger)),
            false => next.iter().all(|own| own.knights.iter().any(|knight| players.contains(knight))),
        }
    }

    /// Every match that can be played now, in any event.
    pub fn coming(&self) -> Vec<Coming> {
        let mut coming = Vec::new();
        for own in self.events() {
            let event = own.event;
            coming.extend(own.due.iter().map(|due| Coming {
                event,
                knights: due.knights,
                stage: Some(due.stage),
                round: due.round,
                must_have_winner: due.must_have_winner,
                series: (due.best_of > 1).then_some((due.best_of, due.won)),
            }));

            coming.extend(own.scene.challenge().map(|knights| Coming {
                event,
                knights,
                stage: None,
                round: 0,
                must_have_winner: true,
                series: None,
            }));
        }
        coming
    }
}
