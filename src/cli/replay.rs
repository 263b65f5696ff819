//! `tiltyard replay`.

use super::destination::{OutputArgs, Printed};
use super::play::{self, Seed};
use super::scenario::{MatchArgs, TournamentArgs, knights_named};
use super::state::StateArgs;
use crate::contest::SilentObserver;
use crate::knight::Knight;
use crate::output::export::{Format, Out};
use crate::output::telling::Telling;
use crate::output::{state, terminal};
use crate::sim::Scenario;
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
    pub fn run(self) -> Result<()> {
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
            return self.print_next_round(&scenario, seed);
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

    fn print_next_round(&self, scenario: &Scenario, seed: u64) -> Result<()> {
        if matches!(self.telling.output.format, Printed::Json | Printed::Markdown) {
            return Err(Error::input("--next-round prints rows for the --so-far file; leave out --format"));
        }
        let round = scenario.next_round(
            seed,
            &knights_named(&scenario.roster, &self.skip, "--skip")?,
            &mut SilentObserver,
        )?;
        terminal::print(&state::appended(&round.rows, &scenario.state.form, &scenario.rules))?;
        terminal::tell(&state::account(&round, seed));
        Ok(())
    }
}
