//! Where the tournament stands, and the matches that come next.

use crate::Result;
use crate::analysis::drawn::{self, Drawn};
use crate::analysis::match_card::MatchCard;
use crate::contest::Stage;
use crate::game::{Event, KnightId};
use crate::sim::{Scenario, Simulator};
use crate::state::Progress;

/// Blank sheets for a larger field would run to many pages.
const MOST_ON_BLANKS: usize = 64;
/// The most cards for one event. Those of the players' knights come first.
const MOST_CARDS: usize = 32;

/// What the lots and the results have settled. It holds no odds, so the players may see it.
pub struct Standings {
    pub drawn: Vec<(Event, Drawn)>,
    /// Each knight's honour, the most first. It is empty before the first result, and in a game without honour.
    pub honour: Vec<(KnightId, i32)>,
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
        let blanks = undrawn.filter(|own| (2..=MOST_ON_BLANKS).contains(&own.entrants.len())).map(|own| {
            let groups = own.schedule.groups.iter().enumerate();
            Blank {
                event: own.event,
                groups: groups
                    .map(|(number, slots)| (own.schedule.group_stage(number), slots.len()))
                    .collect(),
                brackets: drawn::of_schedule(own),
            }
        });
        Self { drawn: drawn::draw(simulator), honour, blanks: blanks.collect() }
    }
}

/// A match whose two knights are known.
pub struct NextMatch {
    pub knights: [KnightId; 2],
    /// A challenge has none.
    pub stage: Option<Stage>,
    pub card: MatchCard,
}

impl NextMatch {
    /// The earliest round of each event that has matches due, and any challenge that has been declared.
    pub(super) fn gather(scenario: &Scenario, progress: &[Progress]) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for own in progress {
            let round = own.due.iter().take_while(|due| due.round == own.due[0].round);
            let mut due: Vec<_> =
                round.map(|due| (due.knights, Some(due.stage), due.must_have_winner)).collect();
            due.extend(
                own.scene
                    .turns
                    .iter()
                    .filter_map(|turn| Some(([turn.challenger, turn.declared?], None, true))),
            );
            due.sort_by_key(|(knights, ..)| {
                knights.iter().all(|&knight| scenario.roster.knight(knight).player().is_none())
            });
            for (knights, stage, must_have_winner) in due.into_iter().take(MOST_CARDS) {
                all.push(Self {
                    knights,
                    stage,
                    card: MatchCard::new(scenario, own.event, knights, must_have_winner)?,
                });
            }
        }
        Ok(all)
    }
}
