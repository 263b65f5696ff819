//! The forms of the lists: results and their correction, rolls, challenges, the melee and withdrawals.

use std::sync::PoisonError;

use crate::evening::{Action, Change, MatchResult, MeleeResult, Roll, Verdict, needs_dropping};
use crate::game::Event;
use crate::knight::Knight;
use crate::output::evening::{confirmation, next_up};
use crate::output::telling::{Passages, Telling};
use crate::sheet::number;
use crate::web::question::Question;
use crate::web::visit::Visit;
use crate::{Error, Result};

pub fn result(visit: &Visit) -> Result<String> {
    visit.apply(&Action::Result(match_result(&visit.question)?))
}

pub fn correct(visit: &Visit) -> Result<String> {
    let drop_later = visit.question.filled("drop_later").is_some();
    let action = Action::Correct { result: match_result(&visit.question)?, drop_later };
    visit.apply(&action).map_err(|fault| match needs_dropping(&fault) {
        true => Error::input(format!("{fault}. Tick the box to go ahead.")),
        false => fault,
    })
}

fn match_result(question: &Question) -> Result<MatchResult> {
    let score = |name| {
        question.read(name, |text| {
            i16::try_from(number::whole(text)?).map_err(|_| format!("{text} is too large for a score"))
        })
    };
    let score = match (score("score_a")?, score("score_b")?) {
        (Some(a), Some(b)) => Some([a, b]),
        (None, None) => None,
        _ => return Err(Error::input("give both knights' scores, or neither")),
    };
    let (is_a_first, verdict) = match (question.text("verdict"), score) {
        ("a", _) => (true, Verdict::Won),
        ("b", _) => (false, Verdict::Won),
        ("draw", _) => (true, Verdict::Drawn),
        ("forfeit_b", _) => (true, Verdict::Forfeit),
        ("forfeit_a", _) => (false, Verdict::Forfeit),
        (_, Some([a, b])) if a != b => (a > b, Verdict::Won),
        _ => return Err(Error::input("the score does not say who won; click the winner")),
    };
    let [winner, loser] =
        if is_a_first { ["a", "b"] } else { ["b", "a"] }.map(|side| question.text(side).to_owned());
    let injured = ["a", "b"].into_iter().filter(|side| question.filled(&format!("injured_{side}")).is_some());
    Ok(MatchResult {
        event: question.read("event", Event::read)?,
        winner,
        loser,
        verdict,
        score: score.map(|[a, b]| if is_a_first { [a, b] } else { [b, a] }),
        injured: injured.map(|side| question.text(side).to_owned()).collect(),
    })
}

pub fn roll(visit: &Visit) -> Result<String> {
    let question = &visit.question;
    let dice = |(knight, text): (&str, &str)| {
        let rolls =
            text.split([',', ' ']).filter(|roll| !roll.is_empty()).map(str::parse).collect::<Result<_, _>>();
        Ok((
            knight.to_owned(),
            rolls.map_err(|_| Error::input(format!("write {knight}'s rolls as numbers, such as 15, 6")))?,
        ))
    };
    let everyone = question.filled("everyone").is_some();
    let dice = question
        .under("dice:")
        .filter(|(_, text)| !text.trim().is_empty())
        .map(dice)
        .collect::<Result<Vec<_>>>()?;
    if everyone && !dice.is_empty() {
        return Err(Error::input("the players' dice are for one round; fight one round, or clear them"));
    }
    let one_round = question.filled("one_round").is_some();
    let roll = Action::Roll(Roll {
        event: question.read("event", Event::read)?,
        pair: question.filled("a").map(|a| [a, question.text("b")].map(str::to_owned)),
        players_too: everyone || (one_round && dice.is_empty()),
        one_round,
        dice,
        ..Roll::default()
    });
    let before = visit.evening()?;
    let names = before.roster().knights().iter().map(Knight::name);
    let mut telling = Passages::new(Telling::new(before.scenario().rules.game(), names, false));
    let (after, change) = visit.apply_observed(&roll, &mut telling)?;
    if matches!(change, Change::Roll { rows: 0, .. }) {
        return Err(Error::input(format!(
            "there is nothing to roll but for the players. {}",
            next_up(&after)
        )));
    }
    let told = (after.scenario().state.to_json(&after.scenario().roster), telling.told);
    *visit.site.told.lock().unwrap_or_else(PoisonError::into_inner) = Some(told);
    Ok(confirmation(&change))
}

pub fn challenge(visit: &Visit) -> Result<String> {
    let challenged = visit.question.filled("challenged").map(str::to_owned);
    visit.apply(&Action::Challenge { challenger: visit.question.text("challenger").to_owned(), challenged })
}

pub fn melee(visit: &Visit) -> Result<String> {
    let question = &visit.question;
    let filled = |prefix| question.under(prefix).filter(|(_, text)| !text.trim().is_empty());
    if question.filled("place:3").is_some() && question.filled("place:2").is_none() {
        return Err(Error::input("name the second as well as the third"));
    }
    visit.apply(&Action::MeleeResult(MeleeResult {
        places: filled("place:").map(|(_, knight)| knight.to_owned()).collect(),
        captured: filled("captor:").map(|(knight, captor)| [knight, captor].map(str::to_owned)).collect(),
        injured: filled("injured:").map(|(knight, _)| knight.to_owned()).collect(),
        correct: false,
    }))
}

pub fn withdraw(visit: &Visit) -> Result<String> {
    let event = visit.question.read("from", Event::read)?;
    visit.apply(&Action::Withdraw { knight: visit.question.text("knight").to_owned(), event })
}
