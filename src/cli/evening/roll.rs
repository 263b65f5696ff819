//! `tiltyard roll`.

use crate::Result;
use crate::cli::folder;
use crate::cli::play::Seed;
use crate::evening::{Action, Change, Evening, Roll, is_stale};
use crate::game::Event;
use crate::knight::Knight;
use crate::output::evening::confirmation;
use crate::output::telling::Telling;
use crate::output::terminal;

/// Roll the rest of the round, but for the players' knights, and tell how it went
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  tiltyard start lammas
  tiltyard -C lammas roll --blows")]
pub struct Args {
    /// Roll only these two knights' match, whoever plays them
    #[arg(value_name = "NAME", num_args = 2, conflicts_with_all = ["dice", "round"])]
    pair: Vec<String>,

    /// Roll in this event [default: the one that is under way]
    #[arg(long, value_parser = Event::named)]
    event: Option<Event>,

    /// Roll for the players' knights too
    #[arg(long)]
    all: bool,

    /// Go on, round after round, until all is played or a player is waited for
    #[arg(long, conflicts_with_all = ["pair", "round"])]
    to_the_end: bool,

    /// What a player rolled for this round of the melee, as Isaut=15,6 for a d20 and the damage
    #[arg(long, value_name = "NAME=ROLLS", value_parser = dice)]
    dice: Vec<(String, Vec<i32>)>,

    /// Fight only one round of the melee, even with no player's knight in it
    #[arg(long)]
    round: bool,

    /// Tell it blow by blow with the dice shown, as one round of a melee is anyway
    #[arg(long, alias = "long")]
    blows: bool,

    /// Tell only the results
    #[arg(long, conflicts_with = "blows")]
    short: bool,

    /// Roll with other dice than the evening's own, by which a roll that is undone comes out the same again
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,
}

fn dice(text: &str) -> Result<(String, Vec<i32>), &'static str> {
    const FORM: &str = "write the knight and then his rolls, as Isaut=15,6";
    let (knight, rolls) = text.rsplit_once('=').ok_or(FORM)?;
    let rolls = rolls.split([',', ' ']).filter(|roll| !roll.is_empty()).map(str::parse);
    Ok((knight.to_owned(), rolls.collect::<Result<_, _>>().map_err(|_| FORM)?))
}

impl Args {
    pub fn run(self) -> Result<()> {
        let is_one_round = self.round || !self.dice.is_empty();
        let roll = Action::Roll(Roll {
            event: self.event,
            pair: self.pair.try_into().ok(),
            players_too: self.all,
            to_the_end: self.to_the_end,
            one_round: self.round,
            dice: self.dice,
            seed: self.seed.map(|seed| seed.0),
        });
        let short = self.short || !(self.blows || is_one_round);
        // The telling needs the names of the very roster that is rolled for.
        let ((evening, change), telling) = loop {
            let now = folder::here().open()?;
            let mut telling = Telling::new(
                now.scenario().rules.game(),
                now.roster().knights().iter().map(Knight::name),
                short,
            );
            match folder::save(&roll, Some(now.revision()), &mut telling) {
                Err(fault) if is_stale(&fault) => {}
                done => break (done?, telling),
            }
        };
        let told = telling.terminal();
        if matches!(change, Change::Roll { rows: 1.., .. }) && !told.is_empty() {
            terminal::print(&format!("{told}\n"))?;
        }
        folder::tell(&evening, confirmation(&change))?;
        match advice(&evening, self.event, &change) {
            Some(advice) => {
                terminal::print(&format!("\n{advice}, or let `roll --all` roll for the players too.\n"))
            }
            None => Ok(()),
        }
    }
}

/// How to go on when the players are waited for.
fn advice(evening: &Evening, asked: Option<Event>, change: &Change) -> Option<&'static str> {
    let event = asked.filter(|&event| event != Event::All).or(evening.status().current)?;
    match change {
        Change::Roll { melee_round: None, .. } if event == Event::Melee => {
            (!evening.rolls_wanted().is_empty())
                .then_some("Give each player's dice as `roll --dice NAME=15,6`")
        }
        Change::Roll { rows: 0, .. } if evening.waits_for_players(event) => {
            Some(match evening.next_in(Some(event)).is_empty() {
                true => "Declare it with `challenge NAME OTHER`",
                false => "Enter a match with `result WINNER LOSER`",
            })
        }
        _ => None,
    }
}
