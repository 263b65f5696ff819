//! Entering a match that was played at the table, and declaring a challenge.

use super::draft::Draft;
use super::files::File;
use super::{Change, Evening, MatchResult, Verdict, lots};
use crate::contest::Side;
use crate::game::{Event, EventKind, KnightId};
use crate::state::{Dealing, Fact, Fate, Progress, Turn};
use crate::words::{list, list_some};
use crate::{Error, Result};

/// The most knights that a message lists.
const LISTED: usize = 12;

impl Evening {
    pub(super) fn enter_result(&self, draft: &mut Draft, result: &MatchResult) -> Result<Change> {
        let pair = self.find_pair([&result.winner, &result.loser])?;
        let (event, knights) = self.meeting(result.event, pair)?;
        if result.may_be_a_draw() && !self.must_have_winner(event, knights) {
            return self.enter_result(draft, &result.drawn());
        } else if result.verdict == Verdict::Drawn && self.must_have_winner(event, knights) {
            return Err(Error::input(format!(
                "this match in the {event} must have a winner; play its tie-break, and name him"
            )));
        }
        // A fault in the new row is not told by its place, since that row will never be saved.
        let place =
            format!("{}, row {}: ", draft.name(File::Results), draft.table(File::Results)?.rows().len() + 2);
        draft.add_facts(event, self.facts_of(result, event, knights)?, self.roster())?;
        draft
            .check(&self.scenario)
            .map_err(|fault| Error::input(fault.to_string().trim_start_matches(&place)))?;
        lots::draw_due(draft, self, event)?;
        self.result_change(result, event, None)
    }

    /// The rows for a result between `knights`, who are in the order of their match.
    pub(super) fn facts_of(
        &self,
        result: &MatchResult,
        event: Event,
        knights: [KnightId; 2],
    ) -> Result<Vec<Fact>> {
        let [winner, loser] = self.find_pair([&result.winner, &result.loser])?;
        let side = if knights[Side::A] == winner { Side::A } else { Side::B };
        let score =
            result.score.map(|[own, other]| if side == Side::A { [own, other] } else { [other, own] });
        let is_challenge = self.kind(event) == Some(EventKind::Challenges);
        let mut facts = vec![match result.verdict {
            Verdict::Won | Verdict::AsScored => Fact::Match { knights, winner: Some(side), score },
            Verdict::Drawn => Fact::Match { knights, winner: None, score },
            Verdict::Forfeit if score.is_some() => {
                return Err(Error::input("a forfeit has no score; leave it out"));
            }
            Verdict::Forfeit if is_challenge && side == Side::B => {
                let name = self.name(loser);
                return Err(Error::input(format!(
                    "{name} is the challenger, and cannot forfeit; he may pass his turn"
                )));
            }
            Verdict::Forfeit => Fact::Between(Dealing::Forfeit, [winner, loser]),
        }];
        for name in &result.injured {
            let knight = self.find(name)?;
            if !is_challenge {
                return Err(Error::input(format!(
                    "the rules injure nobody in the {event}; withdraw him if he cannot go on"
                )));
            } else if !knights.contains(&knight) {
                return Err(Error::input(format!(
                    "{} is not in this match, so it cannot injure him",
                    self.name(knight)
                )));
            }
            facts.push(Fact::Befalls(Fate::Injured, knight));
        }
        Ok(facts)
    }

    pub(super) fn result_change(
        &self,
        result: &MatchResult,
        event: Event,
        corrected: Option<usize>,
    ) -> Result<Change> {
        let full = |name: &String| self.find(name).map(|knight| self.name(knight));
        Ok(Change::Result {
            event: event.to_string(),
            winner: full(&result.winner)?,
            loser: full(&result.loser)?,
            verdict: result.verdict,
            score: result.score,
            injured: result.injured.iter().map(full).collect::<Result<_>>()?,
            corrected,
        })
    }

    /// Whether the match that these two play next in `event` cannot be drawn.
    pub(super) fn must_have_winner(&self, event: Event, [a, b]: [KnightId; 2]) -> bool {
        let due = self.events().filter(|own| own.event == event).flat_map(|own| &own.due);
        !due.filter(|due| !due.must_have_winner).any(|due| due.knights == [a, b] || due.knights == [b, a])
    }

    /// The event in which two knights can meet now, and their order in that match.
    pub(super) fn meeting(
        &self,
        event: Option<Event>,
        pair: [KnightId; 2],
    ) -> Result<(Event, [KnightId; 2])> {
        event.map(|event| self.progress(event)).transpose()?;
        let asked = self.events().filter(|own| event.is_none_or(|event| event == own.event));
        let met: Vec<_> = asked.clone().filter_map(|own| Some((own.event, can_meet(own, pair)?))).collect();
        let both = list(&pair.map(|knight| self.name(knight)), "and");
        if met.is_empty() {
            let focus = event.or(self.current()).and_then(|event| self.progress(event).ok());
            let why =
                focus.map_or_else(|| "everything has been played".to_owned(), |own| self.why_not(own, pair));
            let has_met = |own: &Progress| !self.history().meetings(own.event, pair).is_empty();
            let again =
                if asked.clone().any(has_met) { "; to change their earlier result, correct it" } else { "" };
            return Err(Error::input(format!("{both} do not meet now: {why}{again}")));
        }
        let event =
            self.plainly(&met.iter().map(|&(event, _)| event).collect::<Vec<_>>(), &format!("{both} meet"))?;
        Ok(met.into_iter().find(|&(own, _)| own == event).expect("it is one of them"))
    }

    fn why_not(&self, progress: &Progress, pair: [KnightId; 2]) -> String {
        let event = progress.event;
        if progress.finished {
            return format!("the {event} is over");
        }
        match self.kind(event) {
            Some(EventKind::Scheduled) => {
                let next = |knight: KnightId| {
                    let due = progress.due.iter().filter(|due| due.knights.contains(&knight));
                    let foes: Vec<_> =
                        due.flat_map(|due| due.knights).filter(|&other| other != knight).collect();
                    match foes[..] {
                        [] => format!("{} has no match due", self.name(knight)),
                        _ => format!("{} meets {}", self.name(knight), self.names(&foes, "and")),
                    }
                };
                format!("in the {event}, {}, and {}", next(pair[0]), next(pair[1]))
            }
            Some(EventKind::Challenges) => match progress.scene.turn() {
                Some(turn) => self.describe(turn),
                None if progress.scene.turns.is_empty() => format!("the day of the {event}s has not come"),
                None => "neither may challenge the other".to_owned(),
            },
            _ => "the melee has no matches".to_owned(),
        }
    }

    fn describe(&self, turn: &Turn) -> String {
        let name = self.name(turn.challenger);
        match turn.declared {
            Some(declared) => format!("it is {name}'s turn, and he has challenged {}", self.name(declared)),
            None => {
                format!("it is {name}'s turn, and he may challenge {}", self.names(&turn.may_challenge, "or"))
            }
        }
    }

    pub(super) fn names(&self, knights: &[KnightId], conjunction: &str) -> String {
        list_some(knights.iter().map(|&knight| self.name(knight)), LISTED, conjunction)
    }

    pub(super) fn challenge(
        &self,
        draft: &mut Draft,
        challenger: &str,
        challenged: Option<&str>,
    ) -> Result<Change> {
        let knight = self.find(challenger)?;
        let (name, refuse) = (self.name(knight), |fault: String| Err(Error::input(fault)));
        let Some(day) = self.events().find(|own| !own.scene.turns.is_empty()) else {
            return refuse("no day of challenges is under way".to_owned());
        };
        let Some(turn) = day.scene.turns.iter().find(|turn| turn.challenger == knight) else {
            return refuse(format!("{name} has no turn left in the {}s", day.event));
        };
        let challenged =
            challenged.map(|other| self.find_pair([challenger, other])).transpose()?.map(|pair| pair[1]);
        let fact = match (challenged, day.scene.turn()) {
            (Some(other), _) if turn.may_challenge.contains(&other) => {
                Fact::Between(Dealing::Challenges, [knight, other])
            }
            _ if turn.may_challenge.is_empty() => {
                return refuse(format!("{name} has nobody to challenge as things stand"));
            }
            (Some(other), _) => {
                let allowed = self.names(&turn.may_challenge, "or");
                return refuse(format!(
                    "{name} may not challenge {}; he may challenge {allowed}",
                    self.name(other)
                ));
            }
            (None, Some(now)) if now.challenger != knight => {
                return refuse(format!("{name} cannot pass yet: {}", self.describe(now)));
            }
            (None, _) => Fact::Befalls(Fate::Passes, knight),
        };
        draft.add_facts(day.event, [fact], self.roster())?;
        let challenged = challenged.map(|other| self.name(other));
        Ok(Change::Challenge { event: day.event.to_string(), challenger: name, challenged })
    }
}

/// The two in the order of their match, if they can play it now.
fn can_meet(progress: &Progress, [a, b]: [KnightId; 2]) -> Option<[KnightId; 2]> {
    let scene = &progress.scene;
    let may = |[challenger, challenged]: [KnightId; 2]| {
        let is_open = |turn: &Turn| {
            turn.declared.map_or(turn.may_challenge.contains(&challenged), |own| own == challenged)
        };
        scene.turn().is_none_or(|turn| turn.challenger == challenger)
            && scene.turns.iter().any(|turn| turn.challenger == challenger && is_open(turn))
    };
    [[a, b], [b, a]].into_iter().find(|&pair| progress.due.iter().any(|due| due.knights == pair) || may(pair))
}
