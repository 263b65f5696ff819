//! The best jousting mix for the knights whom the players ride.

use super::Programme;
use crate::Result;
use crate::analysis::strategy::JoustAdvice;
use crate::contest::Side;
use crate::game::{Event, EventKind, KnightId};
use crate::sim::Scenario;

/// Each knight's tables fill most of a page.
const MOST_KNIGHTS: usize = 6;

/// One knight's best mix against a middling opponent.
pub struct Tactics {
    /// The challenger, and then his opponent.
    pub knights: [KnightId; 2],
    /// Which of them is advised.
    pub side: Side,
    pub advice: JoustAdvice,
}

impl Tactics {
    /// For each player's knight who jousts, or for the favourite if there is none. Only a joust of challenges leaves
    /// a rider any choice.
    pub(super) fn gather(programme: &Programme) -> Result<Vec<Self>> {
        let (event, scenario) = (Event::Joust, &programme.scenario);
        if programme.kind(event) != Some(EventKind::Challenges) || programme.is_over(event) {
            return Ok(Vec::new());
        }
        let mut field: Vec<KnightId> = programme.favourites(event).iter().map(|row| row.knight).collect();
        let players: Vec<KnightId> = field.iter().copied().filter(|&own| programme.is_played(own)).collect();
        let advised = if players.is_empty() { field.iter().copied().take(1).collect() } else { players };
        let fields = |knight: KnightId| programme.knight(knight).fields(event);
        let honour = |knight: KnightId| fields(knight).honour.or(fields(knight).fc.map(|fc| fc as i32));
        field.sort_by_key(|&knight| fields(knight).fc);
        let tactics = |knight: KnightId| {
            // He may challenge only a knight with more honour. With the most, he can only be challenged.
            let (above, others): (Vec<KnightId>, Vec<KnightId>) = field
                .iter()
                .filter(|&&other| other != knight)
                .partition(|&&other| honour(other) > honour(knight));
            let (side, foes) = if above.is_empty() { (Side::B, others) } else { (Side::A, above) };
            let foe = *foes.get(foes.len() / 2)?;
            let knights = if side == Side::A { [knight, foe] } else { [foe, knight] };
            let mut pair = knights.map(|own| programme.knight(own).clone());
            pair[side].set("joust.tactics", "optimal").expect("these are tactics");
            let advice = Scenario::one_match(event, pair, scenario.rules.clone())
                .and_then(|own| JoustAdvice::new(&own));
            Some(advice.map(|advice| Self { knights, side, advice }))
        };
        advised.into_iter().take(MOST_KNIGHTS).filter_map(tactics).collect()
    }
}
