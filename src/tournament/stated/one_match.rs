//! One match of a stated event: solved, or played die by die.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::numbers::Numbers;
use super::round::{Effect, Round, Stop};
use super::rounds::Rounds;
use super::rule::{MatchRule, State};
use crate::Result;
use crate::contest::{Beat, Detail, Ending, Endings, Happening, Observer, Side};
use crate::dice::Dice;
use crate::game::Outcome;
use crate::rules::stated::{Definition, Term};
use crate::solve::{Chain, Memo};
use crate::words::Worded;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StatedMatch(MatchRule);

impl StatedMatch {
    pub fn new(
        definition: &Arc<Definition>,
        [a, b]: [&Numbers; 2],
        must_have_winner: bool,
        detail: Detail,
    ) -> Self {
        let reads_scores =
            definition.first_to > 0 || definition.reads().iter().any(|&(term, _)| term == Term::Score);
        Self(MatchRule {
            definition: Arc::clone(definition),
            knights: [a.against(b), b.against(a)],
            must_have_winner,
            detail: if reads_scores { Detail::Score } else { detail },
            keeps_marks: true,
        })
    }

    /// The same match with no marks, which change nobody's chance of winning.
    pub fn plainest(&self) -> Self {
        Self(MatchRule { keeps_marks: false, ..self.0.clone() })
    }

    /// The same match from the other side, if that is the side from which it is solved.
    pub fn mirror(&self) -> Option<Self> {
        let [a, b] = &self.0.knights;
        (a > b).then(|| Self(MatchRule { knights: [b.clone(), a.clone()], ..self.0.clone() }))
    }

    /// In the order of their bits in an ending.
    pub fn marks(&self) -> Vec<Outcome> {
        self.0.definition.marks()
    }

    pub fn endings(&self) -> Result<Endings> {
        Ok(Rounds::new(&self.0)?.endings)
    }

    pub fn chain(&self) -> Result<Chain> {
        Ok(Chain::of(&Rounds::new(&self.0)?))
    }

    /// Whether some knights could end with this `winner` and `score`, before any tie-break.
    pub fn can_end(&self, winner: Option<Side>, score: [i16; 2]) -> bool {
        let Definition { rows, rounds, .. } = &*self.0.definition;
        let fixed = rows
            .iter()
            .map(|row| row.score.as_ref().map_or(Ok(0), |own| own.formula.value(&mut |_, _| None)));
        let is_within = fixed.collect::<Result<Vec<_>, _>>().map_or(true, |each| {
            let [least, most] =
                [i64::min, i64::max].map(|end| each.iter().copied().fold(0, end) * i64::from(*rounds));
            score.iter().all(|&own| (least..=most).contains(&own.into()))
        });
        is_within && (Side::ahead(score) == winner || rows.iter().any(|row| row.wins || row.loses))
    }

    /// The totals of his die that lead to each row, with the row's number and its score. None unless that one die
    /// alone decides each of his rounds.
    pub fn faces(&self, side: Side) -> Option<Vec<(RangeInclusive<i32>, usize, i16)>> {
        let MatchRule { definition, knights, .. } = &self.0;
        let mut changing = definition.reads();
        changing.retain(|(term, _)| matches!(term, Term::Roll(_) | Term::Score | Term::Round));
        let [(Term::Roll(at), false)] = changing[..] else { return None };
        let (mut round, mut faces) = (Round::new(definition, knights, 1, [0; 2]), Vec::new());
        for (total, _) in definition.rolls[at].1.chances() {
            round.dice[side][at] = Some(total);
            faces.push((total, round.result(side).ok()?));
        }
        let alike = faces.chunk_by(|one, next| one.1 == next.1);
        Some(
            alike
                .filter_map(|own| own[0].1.map(|(row, score)| (own[0].0..=own[own.len() - 1].0, row, score)))
                .collect(),
        )
    }

    /// Each of his own numbers that a row reads, by its name there.
    pub fn numbers(&self, side: Side) -> Vec<(&'static str, i32)> {
        let MatchRule { definition, knights, .. } = &self.0;
        let named = |(term, _)| match term {
            Term::Trait(own) => Some((own.word(), knights[side].of_trait(own))),
            Term::Field(at) => Some((definition.fields[at].0.as_str(), knights[side].field(at))),
            _ => None,
        };
        let mut numbers = Vec::from_iter(definition.reads().into_iter().filter_map(named));
        numbers.dedup();
        numbers
    }

    pub fn definition(&self) -> &Definition {
        &self.0.definition
    }

    /// Plays it die by die. A die is rolled when a row first reads it. The match must have been solved before,
    /// which finds any fault in it.
    pub fn play(&self, dice: &mut impl Dice, observer: &mut impl Observer) -> Ending {
        let (rule, marks, mut state) = (&self.0, self.0.marks(), State::default());
        let mut call = |beat: Beat<'_>| observer.observe(Happening::Beat(beat));
        while !state.is_decided() || rule.needs_tie_break(&state) {
            if state.is_decided() && !self.has_extra_rounds() {
                let side = Side::BOTH[dice.lots(2)];
                call(Beat::Lots(side));
                return state.so_far.by_lots(side);
            }
            let (number, score) = rule.next_round(&state);
            call(if state.is_decided() {
                Beat::TieBreak
            } else {
                Beat::Count { what: "round", number: number.into() }
            });
            let mut round = Round::new(&rule.definition, &rule.knights, number, score);
            let results = Side::BOTH.map(|side| {
                loop {
                    match round.result(side) {
                        Err(Stop::Unrolled(owner, at)) => {
                            round.dice[owner][at] = Some(dice.total(rule.definition.rolls[at].1))
                        }
                        result => break result.unwrap_or_default(),
                    }
                }
            });
            let effects = results.map(|result| round.effect(result, &marks));
            for side in Side::BOTH {
                let rolled = rule.definition.rolls.iter().zip(&round.dice[side]);
                let rolls =
                    Vec::from_iter(rolled.filter_map(|((name, _), total)| Some((name.as_str(), (*total)?))));
                let say = results[side].and_then(|(row, _)| rule.definition.rows[row].say.as_deref());
                let Effect { score, wins, loses, .. } = effects[side];
                call(Beat::Acts { side, rolls: &rolls, say, score, wins, loses });
            }
            state = rule.after(state, effects);
        }
        state.so_far
    }

    /// Whether extra rounds are the tie-break, and can part these two.
    fn has_extra_rounds(&self) -> bool {
        static KNOWN: Memo<StatedMatch, bool> = Memo::new(1 << 14, |_| 1);
        let plainest = self.plainest();
        *KNOWN.get(&plainest, || Rounds::new(&plainest.0).is_ok_and(|rounds| rounds.extra != [0.0; 2]))
    }
}
