//! The commands of an evening's folder. Each is a thin face on [`crate::evening`].

mod bet;
mod carry;
mod knights;
mod result;
mod roll;
mod settle;
mod start;
mod status;

use std::path::{Path, PathBuf};

use crate::Result;
use crate::contest::NoObserver;
use crate::evening::{Action, Evening, File, Folder, Settings};
use crate::output::evening::{confirmation, next_up, undone};
use crate::output::{Page, terminal};
use crate::sheet::source;
use crate::words::Worded;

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

/// The current folder, which `-C` may have changed.
fn here() -> Folder<'static> {
    Folder(Path::new("."))
}

pub fn open() -> Result<Evening> {
    here().open().inspect(|evening| super::warn(evening.warnings().iter().cloned()))
}

/// The settings of the evening in the current folder, if there is one.
pub fn settings() -> Result<Option<Settings>> {
    here().holds_an_evening().then(|| here().settings()).transpose()
}

/// One of the evening's files, unless it is missing or blank.
pub fn file(file: File) -> Option<PathBuf> {
    Some(file.path(here().0))
        .filter(|path| source::bytes(path).map_or(path.exists(), |bytes| !bytes.trim_ascii().is_empty()))
}

/// The files of the evening in the current folder, which no output may replace.
pub fn files() -> Vec<PathBuf> {
    File::ALL.iter().filter(|_| here().holds_an_evening()).map(|file| file.path(here().0)).collect()
}

/// Saves an action, confirms it, and says what comes next.
fn apply(action: &Action) -> Result<()> {
    here()
        .apply(action, None, &mut NoObserver)
        .and_then(|(evening, change)| tell(&evening, confirmation(&change)))
}

fn tell(evening: &Evening, done: String) -> Result<()> {
    super::warn(evening.warnings().iter().cloned());
    terminal::print(&Page::default().say(done).say(next_up(evening)).terminal())
}
