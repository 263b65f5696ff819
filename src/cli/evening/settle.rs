//! `tiltyard settle`.

use serde_json::json;

use crate::Result;
use crate::analysis::book::NonRunner;
use crate::cli::destination::OutputArgs;
use crate::cli::folder;
use crate::cli::play::{self, PlayArgs};
use crate::cli::progress;
use crate::evening::MasterView;
use crate::output::board::{self, Reader};
use crate::output::export::{Format, Out};
use crate::output::terminal;

/// Settle the evening's bets as far as the results go, and say who collects what
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  tiltyard start harvest --runs 100k
  tiltyard -C harvest bet Mike 10gp Odo --event joust --price 12/1
  tiltyard -C harvest settle")]
pub struct Args {
    /// What becomes of a bet on a knight who withdraws before he has taken part: refund or lose [default: the
    /// evening's]
    #[arg(long, value_name = "RULE")]
    non_runner: Option<NonRunner>,

    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    output: OutputArgs,

    /// Leave out the true odds, as Markdown always does
    #[arg(long)]
    players: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut evening = folder::open()?;
        if let Some(non_runner) = self.non_runner {
            evening = evening.with_non_runner(non_runner)?;
        }
        let destination = self.output.open_without_chart("a settling", &[])?;
        let options = self.play.options_with(evening.settings().runs)?;
        let MasterView { board, ledger, .. } = progress::showing(&options, || evening.master_view(&options))?;
        if ledger.entries.iter().any(|entry| entry.lacks_places) {
            terminal::warn(["bets on a place in the melee cannot be settled until `tiltyard correct --event melee` names \
                             those who were placed"
                .to_owned()]);
        }
        let reader = if self.players { Reader::Players } else { Reader::GameMaster };
        let run = json!(evening.scenario().run(&options, &play::command(options.seed), Vec::new()));
        let write = |format, out: Out| match format {
            Format::Markdown => out.text(&board::bets_page(&board, &ledger, Reader::Players).markdown()),
            _ => board::frame(&board, Some(&ledger), reader, run.clone()).write(format, out),
        };
        destination.deliver(write, || board::bets_page(&board, &ledger, reader).terminal(), None)
    }
}
