//! `tiltyard replay`.

use std::path::Path;

use same_file::Handle;

use super::destination::{OutputArgs, Printed};
use super::play::{self, Seed};
use super::scenario::{MatchArgs, TournamentArgs, knights_named};
use super::state::StateArgs;
use crate::contest::SilentObserver;
use crate::knight::Knight;
use crate::output::export::{Format, Out};
use crate::output::file::{Keeping, Target};
use crate::output::telling::Telling;
use crate::output::{state, terminal};
use crate::sheet::source;
use crate::sim::Scenario;
use crate::state::{PlayState, Statement};
use crate::{Error, Result};

/// Play one tournament or one match, and tell it blow by blow with the dice shown
#[derive(Debug, clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  tiltyard replay --seed 7 --short
  tiltyard replay --rules vionhous --event melee
  tiltyard replay --next-round --skip \"Sir Odo\"
  tiltyard replay match duel fc=3 fc=5"
)]
pub struct Args {
    #[command(subcommand)]
    one_match: Option<OneMatch>,
    #[command(flatten)]
    scenario: TournamentArgs,
    #[command(flatten)]
    state: StateArgs,
    /// Roll only the rest of the round, and print the rows to add to the --so-far file
    #[arg(long, conflicts_with_all = ["short", "out", "chart"], help_heading = "An evening's play")]
    next_round: bool,
    /// With --next-round, leave this knight's matches for his player to roll
    #[arg(long, value_name = "NAME", requires = "next_round", help_heading = "An evening's play")]
    skip: Vec<String>,
    /// With --next-round, add the rows to the --so-far file, in its own encoding and columns
    #[arg(long, requires_all = ["next_round", "so_far"], help_heading = "An evening's play")]
    append: bool,
    #[command(flatten)]
    telling: TellingArgs,
}

#[derive(Debug, clap::Subcommand)]
enum OneMatch {
    /// Tell one match
    #[command(after_help = "Example:\n  tiltyard replay match joust \"Sir Odo\" \"Sir Piers\" --seed 3")]
    Match {
        #[command(flatten)]
        scenario: MatchArgs,
        #[command(flatten)]
        telling: TellingArgs,
    },
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Telling")]
struct TellingArgs {
    /// Tell the results only
    #[arg(long)]
    short: bool,
    /// A whole number; the same seed tells the same story [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let results = self.state.so_far.clone();
        // The first round starts the file.
        self.state.so_far.take_if(|path| self.append && matches!(path.try_exists(), Ok(false)));
        let (scenario, inputs, args) = match &self.one_match {
            Some(OneMatch::Match { scenario, telling }) => {
                (scenario.scenario(&[])?, scenario.inputs(), telling)
            }
            None => {
                let inputs = [self.scenario.inputs(), self.state.inputs()].concat();
                (self.state.apply(&self.scenario.field, self.scenario.scenario(&[])?)?, inputs, &self.telling)
            }
        };
        let Seed(seed) = args.seed.unwrap_or_else(Seed::random);
        if self.next_round {
            return self.roll_next_round(&scenario, seed, results.as_deref());
        }
        let destination = args.output.open_without_chart("a replay", &inputs)?;
        let mut telling = Telling::new(
            scenario.rules.game(),
            scenario.roster.knights().iter().map(Knight::name),
            args.short,
        );
        scenario.replay(seed, &mut telling)?;
        let (frame, footing) =
            (telling.frame().with_run(play::once(&scenario, seed)), format!("\nSeed {seed}.\n"));
        if destination.printed == Some(Format::Csv) {
            terminal::tell(footing.trim());
        }
        let write = |format, out: Out| match format {
            Format::Markdown => out.text(&(telling.markdown() + &footing)),
            _ => frame.write(format, out),
        };
        destination.deliver(write, || telling.terminal() + &footing, None)
    }

    fn roll_next_round(&self, scenario: &Scenario, seed: u64, results: Option<&Path>) -> Result<()> {
        if matches!(self.telling.output.format, Printed::Json | Printed::Markdown) {
            return Err(Error::input("--next-round prints rows for the --so-far file; leave out --format"));
        }
        if results.is_some_and(is_standard_output) && (self.append || !scenario.state.form.takes_plain_rows())
        {
            return Err(Error::input("`>>` would spoil the --so-far file; leave it out, and use --append"));
        }
        let round = scenario.next_round(
            seed,
            &knights_named(&scenario.roster, &self.skip, "--skip")?,
            &mut SilentObserver,
        )?;
        let added = match results.filter(|_| self.append && !round.rows.is_empty()) {
            Some(path) => self
                .add_to(path, &round.rows, scenario)
                .map(|()| format!("\nAdded to {}.", path.display()))?,
            None => String::new(),
        };
        terminal::print(&state::appended(&round.rows, &scenario.state.form, &scenario.rules))?;
        terminal::tell(&(state::account(&round, seed) + &added));
        Ok(())
    }

    fn add_to(&self, path: &Path, rows: &[Statement], scenario: &Scenario) -> Result<()> {
        if path == "-" {
            return Err(Error::input("--append needs a file; give its name to --so-far"));
        }
        let others = [self.scenario.inputs(), Vec::from_iter(self.state.draw.clone())].concat();
        let target = Target::check(path, &others)?.keeping(Keeping::Never);
        let old = if path.exists() { source::bytes(path)? } else { Vec::new() };
        target.write(&PlayState::append(&source::name(path), &old, rows, &scenario.rules)?)
    }
}

fn is_standard_output(path: &Path) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|out| out == file))
}
