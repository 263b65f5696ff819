//! The commands of an evening's folder. Each is a thin face on [`crate::evening`].

mod bet;
mod carry;
mod knights;
mod result;
mod roll;
mod settle;
mod start;
mod status;

use super::folder::{here, tell};
use crate::Result;
use crate::output::evening::undone;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Start(Box<start::Args>),
    Status(status::Args),
    /// Enter a match that was played at the table, the winner first, or how the melee ended
    #[command(after_help = result::EXAMPLES)]
    Result(result::Args),
    Correct(result::CorrectArgs),
    Roll(roll::Args),
    Challenge(knights::ChallengeArgs),
    Enter(knights::EnterArgs),
    Withdraw(knights::WithdrawArgs),
    Bet(bet::Args),
    /// Take back the evening's last result, roll, bet or other action
    #[command(after_help = "Example:
  tiltyard start second_thoughts
  tiltyard -C second_thoughts roll
  tiltyard -C second_thoughts undo")]
    Undo,
    Settle(settle::Args),
    Carry(carry::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Start(args) => args.run(),
            Self::Status(args) => args.run(),
            Self::Result(args) => args.run(),
            Self::Correct(args) => args.run(),
            Self::Roll(args) => args.run(),
            Self::Challenge(args) => args.run(),
            Self::Enter(args) => args.run(),
            Self::Withdraw(args) => args.run(),
            Self::Bet(args) => args.run(),
            Self::Undo => here().undo(None).and_then(|(evening, done)| tell(&evening, undone(&done))),
            Self::Settle(args) => args.run(),
            Self::Carry(args) => args.run(),
        }
    }
}
