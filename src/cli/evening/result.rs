//! `tiltyard result` and `tiltyard correct`.

use crate::cli::folder;
use crate::evening::{Action, MatchResult, MeleeResult, Verdict};
use crate::game::Event;
use crate::state::read_score;
use crate::{Error, Result};

pub const EXAMPLES: &str = "Example:
  tiltyard start whitsun --set draw=seeded
  tiltyard -C whitsun result Aldous Colm 7-3 --event sword";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The winner, the loser, and perhaps the score as 7-3 or `draw`. For a melee: the winner, second and third
    #[arg(value_name = "NAME")]
    words: Vec<String>,

    /// The event, where that is not plain
    #[arg(long, value_parser = Event::named)]
    event: Option<Event>,

    /// The score, the winner's first; use this for one that starts with a minus sign
    #[arg(long, allow_hyphen_values = true, value_parser = score)]
    score: Option<[i16; 2]>,

    /// The match was drawn, as a level score in a group means anyway
    #[arg(long, group = "verdict")]
    draw: bool,

    /// The first knight won although the score is level, as by an unhorsing
    #[arg(long, group = "verdict")]
    won: bool,

    /// The second knight gave the match up unplayed
    #[arg(long, group = "verdict")]
    forfeit: bool,

    /// A knight who was injured
    #[arg(long, value_name = "NAME")]
    injured: Vec<String>,

    /// In a melee for ransom: a prisoner who is held at the end, and his captor
    #[arg(long, value_name = "NAME=CAPTOR", value_parser = capture)]
    captured: Vec<[String; 2]>,
}

/// Change an earlier result, given as for `result`
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  tiltyard start easter --set draw=seeded
  tiltyard -C easter result Aldous Colm 7-3 --event sword
  tiltyard -C easter correct Colm Aldous 7-3")]
pub struct CorrectArgs {
    #[command(flatten)]
    result: Args,

    /// Drop the later results that no longer fit
    #[arg(long)]
    drop_later: bool,
}

fn score(text: &str) -> Result<[i16; 2], String> {
    read_score(text).ok_or_else(|| format!("`{text}` is not a score; write it as 7-3, the winner's first"))
}

fn capture(text: &str) -> Result<[String; 2], &'static str> {
    text.split_once('=')
        .map(|(knight, captor)| [knight.into(), captor.into()])
        .ok_or("write it as Ivo=Cadoc, the prisoner first")
}

impl Args {
    pub fn run(self) -> Result<()> {
        folder::apply(&if self.is_melee() { self.melee(false)? } else { Action::Result(self.one_match()?) })
    }

    fn is_melee(&self) -> bool {
        self.event == Some(Event::Melee) || !self.captured.is_empty()
    }

    fn melee(self, correct: bool) -> Result<Action> {
        if self.score.is_some()
            || self.draw
            || self.won
            || self.forfeit
            || self.event.is_some_and(|own| own != Event::Melee)
        {
            return Err(Error::input("a melee's result takes only names, --captured and --injured"));
        }
        Ok(Action::MeleeResult(MeleeResult {
            places: self.words,
            captured: self.captured,
            injured: self.injured,
            correct,
        }))
    }

    fn one_match(self) -> Result<MatchResult> {
        let is_draw = |word: &str| word.eq_ignore_ascii_case("draw");
        let (winner, loser, score, draw) = match &self.words[..] {
            [winner, loser] => (winner, loser, self.score, self.draw),
            [winner, loser, word] if is_draw(word) && !self.won && !self.forfeit => {
                (winner, loser, self.score, true)
            }
            [winner, loser, word]
                if self.score.is_none() && word.contains(|letter: char| letter.is_ascii_digit()) =>
            {
                (winner, loser, Some(score(word).map_err(Error::Input)?), self.draw)
            }
            _ => {
                return Err(Error::input(
                    "give the winner, the loser and perhaps the score, as in `result Odo Piers 7-3`, with quotes round a \
                     name that has a space in it; for the melee, add --event melee",
                ));
            }
        };
        let stated = [(draw, Verdict::Drawn), (self.won, Verdict::Won), (self.forfeit, Verdict::Forfeit)];
        let verdict =
            stated.into_iter().find(|&(is_so, _)| is_so).map_or(Verdict::AsScored, |(_, verdict)| verdict);
        Ok(MatchResult {
            event: self.event,
            winner: winner.clone(),
            loser: loser.clone(),
            verdict,
            score,
            injured: self.injured,
        })
    }
}

impl CorrectArgs {
    pub fn run(self) -> Result<()> {
        let Self { result, drop_later } = self;
        let action = if result.is_melee() {
            result.melee(true)?
        } else {
            Action::Correct { result: result.one_match()?, drop_later }
        };
        folder::apply(&action)
    }
}
