//! `tiltyard enter`, `tiltyard withdraw` and `tiltyard challenge`.

use crate::Result;
use crate::cli::folder;
use crate::contest::NoObserver;
use crate::evening::Action;
use crate::game::Event;
use crate::knight::Knight;
use crate::output::evening::confirmation;

/// Enter a late knight in every event that can still take him
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  tiltyard start candlemas
  tiltyard -C candlemas enter \"Sir Bors\" level=7,ac=2 --player Mike")]
pub struct EnterArgs {
    /// His name
    name: String,

    /// His fields, as level=7,ac=2 or fc=4
    #[arg(required = true)]
    fields: Vec<String>,

    /// Who plays him
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

impl EnterArgs {
    pub fn run(self) -> Result<()> {
        let mut knight = Knight::parse(&self.fields.join(","), &self.name)?;
        self.player.iter().for_each(|player| knight.set_extra("player", player));
        let (evening, change) = folder::save(&Action::Enter(knight), None, &mut NoObserver)?;
        let bets = if evening.has_bets() { " Bets that are already taken keep their prices." } else { "" };
        folder::tell(&evening, confirmation(&change) + bets)
    }
}

/// Withdraw a knight, who then gives a walkover to whoever he would have met
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  tiltyard start martinmas
  tiltyard -C martinmas withdraw Odo --event joust")]
pub struct WithdrawArgs {
    /// His name, or a part of it
    name: String,

    /// Only from this event [default: all that are left]
    #[arg(long, value_parser = Event::named)]
    event: Option<Event>,
}

impl WithdrawArgs {
    pub fn run(self) -> Result<()> {
        folder::apply(&Action::Withdraw { knight: self.name, event: self.event })
    }
}

/// Declare whom a knight challenges at his turn, or let him pass
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  tiltyard start michaelmas --rules vionhous
  tiltyard -C michaelmas challenge Ivo Cadoc")]
pub struct ChallengeArgs {
    /// The challenger's name, or a part of it
    challenger: String,

    /// The knight whom he challenges
    #[arg(required_unless_present = "pass")]
    challenged: Option<String>,

    /// He lets his turn go by
    #[arg(long, conflicts_with = "challenged")]
    pass: bool,
}

impl ChallengeArgs {
    pub fn run(self) -> Result<()> {
        folder::apply(&Action::Challenge { challenger: self.challenger, challenged: self.challenged })
    }
}
