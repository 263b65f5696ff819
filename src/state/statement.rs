//! One row, as it is written: `event,a,b,winner`. The last is a name, or a word for another kind of row.

use serde_json::{Value as Json, json};

use super::fact::{Dealing, Fact, Fate, Gauge, Lot};
use super::verdict::{self, DRAW, ENDED, FORFEITS, ROUND, Remark, split_score, word};
use crate::contest::Side;
use crate::diagnostic::{Diagnostic, Place, PlayProblem, Severity};
use crate::game::{Event, KnightId};
use crate::knight::name::identity;
use crate::knight::{Knight, Roster};
use crate::sheet::number;
use crate::words::{Worded, fold, nearest};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// The file and the row.
    pub origin: Place,
    pub event: Event,
    /// Any of these three may be empty.
    pub a: String,
    pub b: String,
    pub winner: String,
    /// A's, and B's.
    pub score: Option<[i16; 2]>,
}

impl Statement {
    pub fn new(event: Event, fact: Fact, roster: &Roster) -> Self {
        let name = |knight: KnightId| roster.name(knight).to_owned();
        let (a, b, winner) = match fact {
            Fact::Match { knights, winner, .. } => {
                (name(knights[0]), name(knights[1]), winner.map_or(DRAW.into(), |side| name(knights[side])))
            }
            Fact::Between(dealing, [a, b]) => (name(a), name(b), dealing.to_string()),
            Fact::Drawn(lot, knight, number) => (name(knight), lot.label(number), lot.to_string()),
            Fact::Befalls(fate, knight) => (name(knight), String::new(), fate.to_string()),
            Fact::Round(round) => (String::new(), round.to_string(), ROUND.into()),
            Fact::Has(gauge, knight, amount) => (name(knight), amount.to_string(), gauge.to_string()),
            Fact::Ended => (String::new(), String::new(), ENDED.into()),
        };
        let mut row =
            Self { origin: Place::of_file("a row just rolled"), event, a, b, winner, score: fact.score() };
        // A knight may be called Draw, or Forfeit.
        while !matches!(fact, Fact::Match { winner: Some(_), .. }) && row.side(&row.winner, roster).is_some()
        {
            row.winner.push('.');
        }
        row
    }

    /// The winner with the score after him, his own first: for a file that has no columns for scores.
    pub fn winner_and_score(&self) -> String {
        match self.score {
            Some([a, b]) if self.winner == self.b => format!("{} {b}-{a}", self.winner),
            Some([a, b]) => format!("{} {a}-{b}", self.winner),
            None => self.winner.clone(),
        }
    }

    pub fn to_json(&self) -> Json {
        let mut row = json!({"event": self.event.word(), "a": self.a, "b": self.b, "winner": self.winner});
        if let Some([a, b]) = self.score {
            (row["score_a"], row["score_b"]) = (a.into(), b.into());
        }
        row
    }

    pub(super) fn fault(&self, problem: PlayProblem) -> Diagnostic {
        Diagnostic::new(Severity::Fault, self.origin.clone(), problem)
    }

    pub(super) fn facts(&self, roster: &Roster) -> Result<Vec<Fact>, PlayProblem> {
        let event = self.event;
        let facts = self.said(roster)?;
        for fact in &facts {
            let stays_out = |&&knight: &&KnightId| !roster.knight(knight).enters(event);
            match (fact.knights(), fact.knights().iter().find(stays_out)) {
                _ if event == Event::All && matches!(fact, Fact::Befalls(Fate::Withdraws, _)) => {}
                _ if event == Event::All => {
                    return Err(PlayProblem::ForAllEvents);
                }
                (&[a, b], _) if a == b => {
                    return Err(PlayProblem::MeetsHimself(self.a.clone()));
                }
                (_, Some(&knight)) => {
                    let name = roster.name(knight);
                    return Err(PlayProblem::NotEntered { name: name.into(), event: event.word() });
                }
                _ => {}
            }
        }
        Ok(facts)
    }

    fn said(&self, roster: &Roster) -> Result<Vec<Fact>, PlayProblem> {
        let is_nobody = |name: &str| name.is_empty() || is_bye(name, roster);
        if Lot::from_word(&self.winner) == Ok(Lot::Pair) && is_bye(&self.a, roster) {
            // The bye's place in the bracket is told by his opponent's.
            return Ok(Vec::new());
        } else if self.event != Event::Melee && is_nobody(&self.a) && roster.find(&self.b).is_ok() {
            let turned = Self { a: self.b.clone(), b: self.a.clone(), ..self.clone() };
            if let Ok(bye @ [Fact::Befalls(Fate::Bye, _)]) = turned.said(roster).as_deref() {
                return Ok(bye.into());
            }
        }
        if self.side(&self.winner, roster).is_some() {
            return self.result(&self.winner, None, roster);
        }
        let (word, a) = (word(&self.winner), || self.knight(Side::A, roster));
        let fact = if let Ok(fate) = Fate::from_word(&word) {
            if !is_nobody(&self.b)
                && matches!(fate, Fate::Withdraws | Fate::Injured | Fate::Passes | Fate::Wins | Fate::Bye)
            {
                return Err(PlayProblem::ForOneKnight(fate.word()));
            }
            Fact::Befalls(fate, a()?)
        } else if let Ok(lot) = Lot::from_word(&word) {
            Fact::Drawn(lot, a()?, self.number(lot)?)
        } else if let Ok(dealing) = Dealing::from_word(&word) {
            Fact::Between(dealing, [a()?, self.knight(Side::B, roster)?])
        } else if let Ok(gauge) = Gauge::from_word(&word) {
            Fact::Has(gauge, a()?, self.count(&word)?)
        } else if word == ROUND {
            Fact::Round(self.count(&word)?.unsigned_abs())
        } else if word == ENDED {
            Fact::Ended
        } else if word == FORFEITS {
            return Err(self.unclear_forfeit());
        } else {
            let scored = split_score(&self.winner).filter(|_| self.event != Event::Melee);
            return match scored {
                Some((winner, score)) => self.result(winner, Some(score), roster),
                None => self.result(&self.winner, None, roster),
            };
        };
        Ok(vec![fact])
    }

    /// A row that names a winner, with any score that followed his name.
    fn result(
        &self,
        said: &str,
        own_first: Option<[i16; 2]>,
        roster: &Roster,
    ) -> Result<Vec<Fact>, PlayProblem> {
        let remarked =
            || Remark::cuts(said).find_map(|(name, remark)| Some((self.side(name, roster)?, remark)));
        let (side, remark) =
            self.side(said, roster).map(|side| (side, Remark::Wins)).or_else(remarked).unzip();
        let alone = self.b.is_empty() || is_bye(&self.b, roster);
        let has_bye = remark == Some(Remark::Wins) || (said.is_empty() && !self.b.is_empty());
        if alone && remark == Some(Remark::Withdraws) {
            return Ok(vec![Fact::Befalls(Fate::Withdraws, self.knight(Side::A, roster)?)]);
        } else if alone && has_bye && !self.a.is_empty() {
            let fate = if self.event == Event::Melee { Fate::Wins } else { Fate::Bye };
            return Ok(vec![Fact::Befalls(fate, self.knight(Side::A, roster)?)]);
        } else if said.is_empty() && (alone || self.score.is_none()) {
            return Err(PlayProblem::NoWinner);
        } else if alone && self.event == Event::Melee && self.a.is_empty() {
            return Ok(vec![Fact::Befalls(Fate::Wins, roster.find(said).map_err(|_| self.unknown(roster))?)]);
        } else if alone {
            return Err(self.unknown(roster));
        }
        let knights = [self.knight(Side::A, roster)?, self.knight(Side::B, roster)?];
        let forfeit =
            |winner: Side| Fact::Between(Dealing::Forfeit, [knights[winner], knights[winner.other()]]);
        let bare_score = verdict::score(said).or(self.score.filter(|_| said.is_empty()));
        let (winner, own_first) = match (side.zip(remark), word(said).as_str(), bare_score) {
            (Some((side, Remark::Wins)), ..) => (Some(side), own_first),
            (Some((side, Remark::WinsByForfeit)), ..) => return Ok(vec![forfeit(side)]),
            (Some((side, Remark::Forfeits)), ..) => return Ok(vec![forfeit(side.other())]),
            (Some((side, Remark::Withdraws)), ..) => {
                return Ok(vec![forfeit(side.other()), Fact::Befalls(Fate::Withdraws, knights[side])]);
            }
            (Some((_, Remark::Unclear)), ..) => return Err(self.unclear_forfeit()),
            (_, DRAW, _) => (None, own_first),
            (_, "a", _) => (Some(Side::A), own_first),
            (_, "b", _) => (Some(Side::B), own_first),
            (_, _, Some([0, 0])) => {
                return Err(PlayProblem::NilAll);
            }
            (_, _, Some([a, b])) => (Side::ahead([a, b]), Some([a.max(b), a.min(b)])),
            _ => return Err(self.unknown(roster)),
        };
        let inline =
            own_first.map(|[own, other]| if winner == Some(Side::B) { [other, own] } else { [own, other] });
        if inline.zip(self.score).is_some_and(|(inline, columns)| inline != columns) {
            return Err(PlayProblem::TwoScores);
        }
        Ok(match winner.filter(|_| self.event == Event::Melee) {
            // The last two on the field.
            Some(side) => vec![
                Fact::Befalls(Fate::Wins, knights[side]),
                Fact::Befalls(Fate::Second, knights[side.other()]),
            ],
            None => vec![Fact::Match { knights, winner, score: inline.or(self.score) }],
        })
    }

    fn unclear_forfeit(&self) -> PlayProblem {
        let [a, b, said] = [&self.a, &self.b, &self.winner].map(String::clone);
        if b.is_empty() {
            PlayProblem::ForfeitToNobody(said)
        } else {
            PlayProblem::UnclearForfeit { said, a, b }
        }
    }

    /// Which of the row's knights `text` names. In a row for one knight, a word goes before his name.
    fn side(&self, text: &str, roster: &Roster) -> Option<Side> {
        let named = Side::BOTH.into_iter().find(|&side| identity([&self.a, &self.b][side]) == identity(text));
        let is_word = || Fate::from_word(text).is_ok() || Lot::from_word(text).is_ok();
        named.filter(|_| !text.is_empty() && (!is_word() || roster.find(&self.b).is_ok()))
    }

    fn knight(&self, side: Side, roster: &Roster) -> Result<KnightId, PlayProblem> {
        match [&self.a, &self.b][side] {
            blank if blank.is_empty() => Err(PlayProblem::BlankKnight(["a", "b"][side])),
            name => roster.find(name).map_err(|fault| {
                let is_slip = nearest(name, roster.knights().iter().map(Knight::name)).is_some();
                if is_slip { PlayProblem::NoSuchKnight(fault) } else { PlayProblem::KnightLeftOut(fault) }
            }),
        }
    }

    fn number(&self, lot: Lot) -> Result<usize, PlayProblem> {
        const MOST: i64 = 1_000_000;
        let sides = matches!(lot, Lot::Team | Lot::Army);
        match (fold(&self.b).as_str(), number::whole(&self.b)) {
            ("a" | "1", _) if sides => Ok(0),
            ("b" | "2", _) if sides => Ok(1),
            (_, Ok(number @ 1..=MOST)) if !sides => Ok(number as usize - 1),
            _ => Err(PlayProblem::BadLot { lot: lot.word(), typed: self.b.clone(), is_side: sides }),
        }
    }

    /// The number in `b` of a row that says `word`.
    fn count(&self, word: &str) -> Result<i32, PlayProblem> {
        const MOST: i64 = 1_000_000;
        let count = number::whole(&self.b).ok().filter(|count| count.abs() <= MOST);
        count
            .map(|count| count as i32)
            .ok_or_else(|| PlayProblem::BadCount { said: word.into(), typed: self.b.clone() })
    }

    fn unknown(&self, roster: &Roster) -> PlayProblem {
        let Self { a, b, winner, .. } = self;
        let words = Fate::ALL.iter().map(|fate| fate.word());
        let words = words.chain(Dealing::ALL.iter().map(|dealing| dealing.word()));
        let words = Vec::from_iter(words.chain(Lot::ALL.iter().map(|lot| lot.word())).chain([DRAW, ENDED]));
        let knights = [a.as_str(), b].into_iter().filter(|name| !name.is_empty());
        let fuller = || knights.clone().find(|name| fold(name).contains(&fold(winner)));
        match (roster.find(winner), nearest(winner, knights.clone().chain(words.clone())).or_else(fuller)) {
            (Ok(_), _) if !a.is_empty() && !b.is_empty() => {
                PlayProblem::OtherWinner { winner: winner.clone(), a: a.clone(), b: b.clone() }
            }
            (Ok(_), _) => PlayProblem::NoOpponent,
            (Err(_), Some(near)) => PlayProblem::MisspeltWinner { winner: winner.clone(), near: near.into() },
            (Err(fault), None) if a.is_empty() => PlayProblem::NoSuchKnight(fault),
            (Err(_), None) => PlayProblem::UnknownWinner { winner: winner.clone(), words },
        }
    }
}

/// Whether `name` stands for no opponent. A knight may be called Bye.
fn is_bye(name: &str, roster: &Roster) -> bool {
    fold(name) == Fate::Bye.word() && roster.find(name).is_err()
}
