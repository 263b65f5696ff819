//! Where the tournament stands, and the matches that come next.

use crate::Result;
use crate::analysis::drawn::{self, Drawn};
use crate::analysis::match_card::MatchCard;
use crate::contest::Stage;
use crate::game::{Event, EventKind, KnightId};
use crate::sim::{Scenario, Simulator};
use crate::state::{Due, Progress};

/// Blank sheets for a larger field would run to many pages.
const MOST_ON_BLANKS: usize = 64;
/// The most cards for one event. Those of the players' knights come first.
const MOST_CARDS: usize = 32;

/// What the lots and the results have settled. It holds no odds, so the players may see it.
pub struct Standings {
    pub drawn: Vec<(Event, Drawn)>,
    /// Each knight's honour, the most first. It is empty before the first result, and in a game without honour.
    pub honour: Vec<(KnightId, i32)>,
    /// Those who have left a day of challenges.
    pub withdrawn: Vec<KnightId>,
    pub blanks: Vec<Blank>,
}

/// The shape of a scheduled event whose lots have not been drawn.
pub struct Blank {
    pub event: Event,
    /// Each with its number of knights.
    pub groups: Vec<(Stage, usize)>,
    pub brackets: Vec<Drawn>,
}

impl Standings {
    pub fn of(scenario: &Scenario, simulator: &Simulator) -> Self {
        let latest =
            simulator.progress.iter().map(|own| &own.scene.honour).rfind(|honour| !honour.is_empty());
        let latest = latest.filter(|_| scenario.state.results() > 0);
        let mut honour: Vec<(KnightId, i32)> = (0..).zip(latest.into_iter().flatten().copied()).collect();
        honour.sort_by_key(|&(_, honour)| std::cmp::Reverse(honour));
        let undrawn = simulator.tournament.scheduled.iter().filter(|own| !own.position.is_drawn);
        let blanks = undrawn.filter(|own| (3..=MOST_ON_BLANKS).contains(&own.entrants.len())).map(|own| {
            let groups = own.schedule.groups.iter().enumerate();
            Blank {
                event: own.event,
                groups: groups
                    .map(|(number, slots)| (own.schedule.group_stage(number), slots.len()))
                    .collect(),
                brackets: drawn::of_schedule(own),
            }
        });
        let days = simulator
            .progress
            .iter()
            .filter(|own| scenario.rules.game().kind(own.event) == Some(EventKind::Challenges));
        let withdrawn = days.flat_map(|day| day.out.clone()).collect();
        Self { drawn: drawn::draw(simulator), honour, withdrawn, blanks: blanks.collect() }
    }
}

/// The matches that come next in one event.
pub struct NextMatches {
    pub event: Event,
    pub matches: Vec<NextMatch>,
    /// How many more are due than there are cards for.
    pub left_out: usize,
}

/// A match whose two knights are known.
pub struct NextMatch {
    pub knights: [KnightId; 2],
    /// A challenge has none.
    pub due: Option<Due>,
    pub card: MatchCard,
}

impl NextMatches {
    /// For each event: the earliest round that is due, the next match of any player's knight who is not in that round,
    /// and any challenge that has been declared.
    pub(super) fn gather(scenario: &Scenario, progress: &[Progress]) -> Result<Vec<Self>> {
        let is_played = |knight: &KnightId| scenario.roster.knight(*knight).player().is_some();
        let mut all = Vec::new();
        for own in progress {
            let mut next: Vec<([KnightId; 2], Option<Due>)> = Vec::new();
            for due in &own.due {
                let waits = |knight| is_played(knight) && next.iter().all(|(pair, _)| !pair.contains(knight));
                if due.round == own.due[0].round || due.knights.iter().any(waits) {
                    next.push((due.knights, Some(*due)));
                }
            }
            let declared = own.scene.turns.iter().filter_map(|turn| Some([turn.challenger, turn.declared?]));
            next.extend(declared.map(|knights| (knights, None)));
            next.sort_by_key(|(knights, _)| !knights.iter().any(is_played));
            let left_out = next.len().saturating_sub(MOST_CARDS);
            let with_card = |(knights, due): (_, Option<Due>)| {
                let must_have_winner = due.is_none_or(|due| due.must_have_winner);
                Ok(NextMatch {
                    knights,
                    due,
                    card: MatchCard::new(scenario, own.event, knights, must_have_winner)?,
                })
            };
            let matches: Vec<_> = next.into_iter().take(MOST_CARDS).map(with_card).collect::<Result<_>>()?;
            all.extend((!matches.is_empty()).then_some(Self { event: own.event, matches, left_out }));
        }
        Ok(all)
    }
}
