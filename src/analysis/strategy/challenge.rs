//! Whom a knight should challenge.

use super::vionhous;
use crate::contest::Side;
use crate::game::{Event, KnightId, Outcome};
use crate::sim::{Scenario, Simulator};
use crate::state::vionhous::now;
use crate::vionhous::{Challenges, Record};
use crate::{Error, Result};

/// What one challenge holds for the challenger. Every figure is exact.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub event: Event,
    pub opponent: KnightId,
    pub opponent_honour: i32,
    /// The opponent has more honour as things stand, so he may be challenged.
    pub allowed: bool,
    pub forfeits: bool,
    pub win: f64,
    /// The mean change.
    pub honour: f64,
    pub injured: f64,
    pub opponent_injured: f64,
}

/// For each day on which he still has a turn: those whom he may challenge and then the rest, each by the honour to gain and then the risk.
pub fn prospects(scenario: &Scenario, knight: KnightId) -> Result<Vec<Prospect>> {
    vionhous(scenario)?;
    let mut prospects = Vec::new();
    let events = match scenario.event {
        None | Some(Event::All) => vec![Event::Joust, Event::Duel],
        Some(event @ (Event::Joust | Event::Duel)) => vec![event],
        Some(event) => {
            return Err(Error::input(format!("nobody is challenged in the {event}; use joust or duel")));
        }
    };
    let mut enters = false;
    for event in events {
        let simulator = Simulator::new(&Scenario {
            event: scenario.state.is_empty().then_some(event),
            ..scenario.clone()
        })?;
        let Some(days) = &simulator.tournament.days else { continue };
        let entered = |day: &&Challenges| day.event == event && day.entrants.contains(&knight);
        let Some(day) = days.jousts.iter().chain(&days.duels).find(entered) else { continue };
        enters = true;
        let record = now(days, event);
        let has_turn = day
            .known
            .as_ref()
            .is_none_or(|known| known.next.contains(&knight) || known.later.contains(&knight));
        if !has_turn
            || record.has_withdrawn(knight)
            || simulator
                .progress
                .iter()
                .any(|own| own.event == event && own.finished && !scenario.state.is_empty())
        {
            continue;
        }
        let others = day.entrants.iter().filter(|&&other| other != knight && !record.has_withdrawn(other));
        let mut own: Vec<_> = others.map(|&other| prospect(day, [knight, other], &record)).collect();
        // Rounded, so that the risk settles what differs only in the last digits.
        let fine = |figure: f64| (figure * 1e9).round() as i64;
        own.sort_by_key(|it| (!it.allowed, -fine(it.honour), fine(it.injured), -it.opponent_honour));
        prospects.extend(own);
    }
    if !enters {
        let origin = scenario.roster.knight(knight).origin();
        return Err(Error::input(format!(
            "{origin}: he meets nobody on a day of challenges; see the `events` of the roster"
        )));
    }
    Ok(prospects)
}

fn prospect(day: &Challenges, knights: [KnightId; 2], record: &Record) -> Prospect {
    let (forfeits, endings) = (day.forfeits(knights), &day.matches.get(knights).solved.endings);
    let [challenger, opponent] = knights;
    let win = if forfeits { 1.0 } else { endings.win() };
    let [injured, opponent_injured] =
        Side::BOTH.map(|side| if forfeits { 0.0 } else { endings.exact(Outcome::Injured, side) });
    Prospect {
        event: day.event,
        opponent,
        opponent_honour: record.honour[usize::from(opponent)],
        allowed: day.betters(challenger, record).any(|better| better == opponent),
        forfeits,
        win,
        honour: f64::from(day.stake) * (2.0 * win - 1.0),
        injured,
        opponent_injured,
    }
}
