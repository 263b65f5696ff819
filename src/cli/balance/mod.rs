//! `tiltyard balance`.

mod common;
mod handicap;
mod mend;

use super::progress;
use super::scenario::{MatchArgs, RulesArgs, TournamentArgs, knights_named};
use super::state::StateArgs;
use crate::Result;
use crate::analysis::balance::no_effect;
use crate::analysis::balance::{self, Goal};
use crate::game::{Game, KnightId, Outcome};
use crate::output::balance as view;
use crate::output::terminal;
use crate::rules::Rules;
use crate::sim::Target;
use common::Common;

/// Find what is unfair in the rules, by how much, and what would fix it
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard balance audit --rules vionhous
  tiltyard balance mend --event joust --runs 20k --out mended.toml
  tiltyard balance compare --with joust.passes=5")]
pub struct Args {
    #[command(subcommand)]
    question: Question,
}

#[derive(Debug, clap::Subcommand)]
enum Question {
    Audit(AuditArgs),
    Mend(mend::Args),
    Handicap(handicap::Args),
    Compare(CompareArgs),
    Worth(WorthArgs),
    /// Find the value of a field or a rule that brings an outcome nearest a target
    #[command(subcommand, after_help = SOLVE_EXAMPLES)]
    Solve(SolveArgs),
}

impl Args {
    pub fn run(self) -> Result<()> {
        match self.question {
            Question::Audit(args) => args.run(),
            Question::Mend(args) => args.run(),
            Question::Handicap(args) => args.run(),
            Question::Compare(args) => args.run(),
            Question::Worth(args) => args.run(),
            Question::Solve(args) => args.run(),
        }
    }
}

/// Weigh skill against luck, find flaws and their cures, and rank the rulings
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard balance audit
  tiltyard balance audit --rules vionhous --set ties=lots")]
struct AuditArgs {
    #[command(flatten)]
    scenario: TournamentArgs,
    #[command(flatten)]
    common: Common,
}

impl AuditArgs {
    fn run(self) -> Result<()> {
        let scenario = self.scenario.scenario(&[])?;
        let destination = self.common.output.open(&self.scenario.inputs())?;
        let (options, run) = self.common.start(&scenario, 100_000)?;
        let (audit, rulings) = progress::showing(&options, || {
            Ok((balance::audit(&scenario, &options)?, balance::rank_rulings(&scenario, &options)?))
        })?;
        let view = view::audit::View { run: &run, audit: &audit, rulings: &rulings };
        destination.answer(&view)
    }
}

/// Give each knight's odds under the rules in force and under others
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard balance compare --with joust.birth_bonus.king=1 --event joust
  tiltyard balance compare --with duel.terms=knockout --with ties=lots")]
struct CompareArgs {
    /// The other rules: a rules file, or a game's name for its standard rules
    #[arg(long, value_name = "FILE", required_unless_present = "with")]
    against: Option<String>,
    /// Change one rule on the other side, as joust.passes=5
    #[arg(long, value_name = "KEY=VALUE")]
    with: Vec<String>,
    #[command(flatten)]
    scenario: TournamentArgs,
    #[command(flatten)]
    common: Common,
}

impl CompareArgs {
    fn run(self) -> Result<()> {
        let other = RulesArgs { rules: self.against, set: Vec::new() };
        let against = other.named()?;
        let hints: Vec<Game> = against.iter().map(Rules::game).chain(Rules::games_of(&self.with)).collect();
        let scenario = self.scenario.scenario(&hints)?;
        let against = against.unwrap_or_else(|| scenario.rules.clone()).changed(&self.with, "--with")?;
        let destination = self.common.output.open(&[self.scenario.inputs(), other.inputs()].concat())?;
        let (options, run) = self.common.start(&scenario, 500_000)?;
        let comparison = progress::showing(&options, || balance::compare(&scenario, against, &options))?;
        let view = view::compare::View { run: &run, comparison: &comparison };
        destination.answer(&view)
    }
}

/// Say what a step of THAC0, AC, attacks, birth, hit points, Fighting Capacity or honour is worth
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard balance worth --event joust
  tiltyard balance worth --rules vionhous --knight \"Sir Cadoc\"")]
struct WorthArgs {
    /// Weigh only this knight's steps, with more runs for each [default: every knight's]
    #[arg(long, value_name = "NAME")]
    knight: Vec<String>,
    #[command(flatten)]
    scenario: TournamentArgs,
    #[command(flatten)]
    common: Common,
}

impl WorthArgs {
    fn run(self) -> Result<()> {
        let scenario = self.scenario.scenario(&[])?;
        let named = knights_named(&scenario.roster, &self.knight, "--knight")?;
        let knights: Vec<KnightId> =
            scenario.roster.ids().filter(|knight| named.is_empty() || named.contains(knight)).collect();
        let destination = self.common.output.open(&self.scenario.inputs())?;
        let (options, run) =
            self.common.start(&scenario, 800_000 / knights.len().max(4).next_power_of_two() as u64)?;
        let worth = progress::showing(&options, || balance::worth(&scenario, &knights, &options))?;
        let view = view::worth::View { run: &run, worth: &worth };
        destination.answer(&view)
    }
}

const SOLVE_EXAMPLES: &str = "Examples:
  tiltyard balance solve match sword thac0=15 thac0=9 --vary a.to_hit --target 50%
  tiltyard balance solve tournament --vary rules.sword.swings --target 40%";

#[derive(Debug, clap::Subcommand)]
enum SolveArgs {
    /// In one match, which is solved exactly
    #[command(after_help = SOLVE_EXAMPLES)]
    Match {
        #[command(flatten)]
        scenario: MatchArgs,
        #[command(flatten)]
        goal: GoalArgs,
    },
    /// In a whole event or tournament
    #[command(after_help = SOLVE_EXAMPLES)]
    Tournament {
        #[command(flatten)]
        scenario: TournamentArgs,
        #[command(flatten)]
        state: StateArgs,
        #[command(flatten)]
        goal: GoalArgs,
    },
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Goal")]
struct GoalArgs {
    /// What may change (a.FIELD, b.FIELD, NAME.FIELD or rules.KEY), and perhaps over what values: a.thac0=1..20
    #[arg(long, value_name = "AXIS[=VALUES]")]
    vary: String,
    /// The chance to aim for, as 40%, or the mean
    #[arg(long, default_value = "50%", allow_hyphen_values = true)]
    target: String,
    /// Whose outcome: a name, a, b or favourite [default: A; in a tournament the knight varied, or else the
    /// favourite]
    #[arg(long, value_name = "NAME")]
    knight: Option<String>,
    /// Which outcome, as in the result table [default: win; honour for a day of Vionhous]
    #[arg(long)]
    outcome: Option<Outcome>,
    #[command(flatten)]
    common: Common,
}

impl SolveArgs {
    fn run(self) -> Result<()> {
        let (Self::Match { goal: args, .. } | Self::Tournament { goal: args, .. }) = &self;
        let hints: Vec<Game> = Target::game(&args.vary).into_iter().collect();
        let (scenario, inputs) = match &self {
            Self::Match { scenario, .. } => (scenario.scenario(&hints)?, scenario.inputs()),
            Self::Tournament { scenario, state, .. } => (
                state.apply(&scenario.field, scenario.scenario(&hints)?)?,
                [scenario.inputs(), state.inputs()].concat(),
            ),
        };
        let goal = Goal::new(scenario, &args.vary, args.knight.as_deref(), args.outcome, &args.target)?;
        let destination = args.common.output.open(&inputs)?;
        let (options, run) = args.common.start(&goal.scenario, 200_000)?;
        let solution = progress::showing(&options, || goal.solve(&options))?;
        let idle = no_effect::find(&goal.scenario, std::slice::from_ref(&goal.axis));
        if destination.printed.is_some() {
            terminal::warn(idle.iter().map(|idle| crate::output::no_effect::why(&run, idle)));
        }
        let view = view::solve::View { run: &run, goal: &goal, solution: &solution, no_effect: idle.first() };
        destination.answer(&view)
    }
}
