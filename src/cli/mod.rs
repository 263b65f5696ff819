//! The command line: arguments and progress, a file for each command.

mod balance;
mod bookmaker;
mod card;
mod chart;
mod destination;
mod draw;
mod evening;
mod folder;
mod generate;
mod odds;
mod one_match;
mod play;
mod progress;
mod replay;
#[cfg_attr(not(feature = "pdf"), path = "no_report.rs")]
mod report;
mod roster;
mod rules;
mod scenario;
#[cfg_attr(not(feature = "web"), path = "no_serve.rs")]
mod serve;
mod signals;
mod state;
mod strategy;
mod sweep;
mod tournament;
mod usage;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::output::terminal;
use crate::{Error, Result};

/// Who will win a knightly tournament, and why.
#[derive(Debug, Parser)]
#[command(name = "tiltyard", version, max_term_width = 110, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Work as if started in this folder, such as an evening's
    #[arg(short = 'C', value_name = "FOLDER", global = true, help_heading = "Folder")]
    working_folder: Option<PathBuf>,
}

impl Cli {
    fn run(self) -> Result<()> {
        if let Some(folder) = &self.working_folder {
            let refuse =
                |error| Error::input(format!("-C: cannot go to the folder {}: {error}", folder.display()));
            std::env::set_current_dir(folder).map_err(refuse)?;
        }
        self.command.run()
    }
}

const EXAMPLES: &str = "Examples:
  tiltyard report
  tiltyard match joust thac0=11,birth=king thac0=8,ac=-2
  tiltyard tournament --event sword";

#[derive(Debug, Subcommand)]
enum Command {
    Serve(serve::Args),
    Report(report::Args),
    Match(one_match::Args),
    Tournament(tournament::Args),
    Sweep(sweep::Args),
    Odds(Box<odds::Args>),
    Card(card::Args),
    #[command(flatten)]
    Evening(evening::Command),
    Draw(draw::Args),
    Replay(replay::Args),
    Balance(balance::Args),
    Strategy(strategy::Args),
    Roster(roster::Args),
    Generate(generate::Args),
    Rules(rules::Args),
    Chart(chart::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  tiltyard completions bash")]
    Completions {
        #[arg(value_enum)]
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Self::Serve(args) => args.run(),
            Self::Report(args) => args.run(),
            Self::Match(args) => args.run(),
            Self::Tournament(args) => args.run(),
            Self::Sweep(args) => args.run(),
            Self::Odds(args) => args.run(),
            Self::Card(args) => args.run(),
            Self::Evening(command) => command.run(),
            Self::Draw(args) => args.run(),
            Self::Replay(args) => args.run(),
            Self::Balance(args) => args.run(),
            Self::Strategy(args) => args.run(),
            Self::Roster(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Rules(args) => args.run(),
            Self::Chart(args) => args.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "tiltyard", &mut script);
                terminal::print(&String::from_utf8_lossy(&script))
            }
        }
    }
}

/// Runs the `tiltyard` command. It is public only for the binary's sake.
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|fault| usage::with_tip(fault, &Cli::command()).exit());
    #[cfg(feature = "parquet")]
    hide_decoding_panics();
    let (status, message) = match signals::watching(|| cli.run()) {
        Ok(()) | Err(Error::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Error::Interrupted) => return ExitCode::from(130),
        Err(Error::Input(message)) => (2, message),
        Err(Error::Failure(message)) => (1, message),
    };
    // Each fault has a line, and lines that quote a file are indented.
    for line in message.lines() {
        terminal::tell(&if line.starts_with(' ') { line.to_owned() } else { format!("error: {line}") });
    }
    ExitCode::from(status)
}

/// Polars panics at some damaged files. That is reported as bad input, so the panic's own message is not wanted.
#[cfg(feature = "parquet")]
fn hide_decoding_panics() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !crate::output::saved::is_decoding() {
            report(panic);
        }
    }));
}
