//! Following a knockout as far as the results go.

use crate::Result;
use crate::contest::{Ending, Happening, Observer, Side};
use crate::game::KnightId;
use crate::planchet::{Bracket, Results};
use crate::state::Progress;
use crate::state::fact::Entry;

/// Stands in a place that lots have yet to fill. No roster is this long.
pub const SOMEBODY: KnightId = crate::knight::Roster::LIMIT as KnightId;

/// A knockout, as far as it is certain.
pub struct Course {
    /// Every match whose two knights are known, played or not, with the places in its round.
    pub meetings: Vec<([KnightId; 2], usize)>,
    /// Those who are known to be in the final.
    finalists: Vec<KnightId>,
    /// The winner and the other finalist, once it is over.
    pub places: Option<Vec<KnightId>>,
}

struct Rounds(usize);

impl Observer for Rounds {
    fn observe(&mut self, happening: Happening<'_>) {
        if let Happening::KnockoutRound { places } = happening {
            self.0 = places;
        }
    }
}

impl Course {
    pub fn of(places: &[Option<KnightId>], results: &Results) -> Self {
        let (mut bracket, mut meetings, mut finalists) = (Bracket::default(), Vec::new(), Vec::new());
        // One knight of an open match goes on, to stand for whichever wins it.
        let mut stands_in = vec![false; usize::from(SOMEBODY) + 1];
        stands_in[usize::from(SOMEBODY)] = true;
        bracket.fill(places.iter().copied(), stands_in.len());
        bracket.play(&mut Rounds(0), |knights, round| {
            let certain = knights.iter().all(|&knight| !stands_in[usize::from(knight)]);
            meetings.extend(certain.then_some((knights, round.0)));
            if round.0 == 2 {
                finalists.extend(knights.into_iter().filter(|&knight| !stands_in[usize::from(knight)]));
            }
            results.ending(knights).filter(|_| certain).unwrap_or_else(|| {
                stands_in[usize::from(knights[Side::A])] = true;
                Ending { winner: Some(Side::A), ..Ending::default() }
            })
        });
        let is_over = bracket.finalists[0].is_none_or(|winner| !stands_in[usize::from(winner)]);
        Self {
            meetings,
            finalists,
            places: is_over.then(|| bracket.finalists.into_iter().flatten().collect()),
        }
    }

    pub fn meet(&self, [a, b]: [KnightId; 2]) -> bool {
        self.meetings.iter().any(|&(knights, _)| knights == [a, b] || knights == [b, a])
    }

    /// The matches that are left in the earliest unfinished round.
    pub fn due(&self, results: &Results) -> Vec<[KnightId; 2]> {
        let open = self.meetings.iter().filter(|&&(knights, _)| results.ending(knights).is_none());
        let earliest = open.clone().map(|&(_, places)| places).max();
        open.filter(|&&(_, places)| Some(places) == earliest).map(|&(knights, _)| knights).collect()
    }

    /// Refuses a match that the bracket does not lead to.
    pub fn check(&self, entry: &Entry, knights: [KnightId; 2], results: &Results) -> Result<()> {
        if self.meet(knights) {
            return Ok(());
        }
        let next = |knight: KnightId| {
            let own = self.meetings.iter().rfind(|(pair, _)| pair.contains(&knight)).map(|&(pair, _)| pair);
            let name = entry.name(knight);
            match own.filter(|&pair| results.ending(pair).is_none()) {
                Some([a, b]) => format!("{name} meets {} next", entry.name(if a == knight { b } else { a })),
                None if results.withdrawn.contains(&knight) => format!("{name} has withdrawn"),
                None => format!("{name} waits for the winner of another match"),
            }
        };
        let ([a, b], [first, second]) = (knights.map(|knight| entry.name(knight)), knights.map(next));
        Err(entry.fault(format!(
            "{a} and {b} do not meet in the draw as it stands: {first}, and {second}; mend the names, or put the earlier results first"
        )))
    }

    pub fn tell(&self, results: &Results, progress: &mut Progress) {
        progress.finished = self.places.is_some();
        progress.places = self.places.clone().unwrap_or_default();
        progress.finalists.clone_from(&self.finalists);
        let beaten = results.wins().map(|[_, loser]| loser).chain(results.withdrawn.iter().copied());
        progress.out.extend(beaten.filter(|knight| progress.places.first() != Some(knight)));
        progress.out.sort_unstable();
        progress.out.dedup();
    }
}

/// Refuses a result that no knockout could have, whatever the draw.
pub fn check_result(entry: &Entry, knights: [KnightId; 2], ending: Ending, results: &Results) -> Result<()> {
    let [a, b] = knights.map(|knight| entry.name(knight));
    let fault = match (ending.winner, results.wins().filter(|[_, loser]| knights.contains(loser)).min()) {
        _ if results.have_met(knights) => format!("{a} and {b} have a result already; keep one row"),
        (_, Some([winner, loser])) => {
            format!(
                "{} is out, beaten by {}; mend one of the two rows",
                entry.name(loser),
                entry.name(winner)
            )
        }
        (None, _) => "a match in a knockout cannot be drawn; name whoever won the tie-break".to_owned(),
        (Some(side), _) => return check_present(entry, knights[side], results),
    };
    Err(entry.fault(fault))
}

pub fn check_present(entry: &Entry, knight: KnightId, results: &Results) -> Result<()> {
    if results.withdrawn.contains(&knight) {
        let name = entry.name(knight);
        return Err(entry.fault(format!("{name} has withdrawn; put this row before the one that says so")));
    }
    Ok(())
}
