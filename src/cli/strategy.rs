//! `tiltyard strategy`.

use super::destination::OutputArgs;
use super::play;
use super::scenario::{PairArgs, RosterArgs};
use super::state::StateArgs;
use crate::analysis::strategy::{DuelAdvice, JoustAdvice, prospects};
use crate::evening::find_knight;
use crate::game::{Event, Game};
use crate::output::strategy::{challenge, duel, joust};
use crate::sim::table::Run;
use crate::sim::{Options, Scenario};
use crate::{Error, Result};

/// Work out a Vionhous knight's best choices
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard strategy joust fc=4 fc=6
  tiltyard strategy challenge \"Sir Ivo\"")]
pub struct Args {
    #[command(subcommand)]
    question: Question,
}

#[derive(Debug, clap::Subcommand)]
enum Question {
    /// The best mix of aims and defences, by tilt and score
    #[command(after_help = "Examples:
  tiltyard strategy joust fc=4 fc=6
  tiltyard strategy joust fc=4 fc=6,tactics=random")]
    Joust {
        /// Print one table for a d20 for each situation
        #[arg(long)]
        d20: bool,
        #[command(flatten)]
        pair: PairArgs,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// The best terms, armour and weapon, and the best reply to each
    #[command(after_help = "Examples:
  tiltyard strategy duel fc=4 fc=6
  tiltyard strategy duel \"Sir Ivo\" \"Sir Cadoc\" --set duel.terms=knockout")]
    Duel {
        #[command(flatten)]
        pair: PairArgs,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Whom a knight should challenge, by honour to gain and risk of injury
    #[command(after_help = "Example:\n  tiltyard strategy challenge \"Sir Ivo\" --event joust")]
    Challenge {
        /// The challenger
        name: String,
        /// Only this day: joust or duel
        #[arg(long)]
        event: Option<Event>,
        /// The roster, as `strategy joust` and `strategy duel` take it
        #[arg(long = "roster", value_name = "FILE", conflicts_with = "roster")]
        file: Option<std::path::PathBuf>,
        #[command(flatten)]
        field: RosterArgs,
        #[command(flatten)]
        state: StateArgs,
        #[command(flatten)]
        output: OutputArgs,
    },
}

const VIONHOUS: &[Game] = &[Game::Vionhous];

impl Args {
    pub fn run(self) -> Result<()> {
        match self.question {
            Question::Joust { d20, pair, output } => {
                let (scenario, destination) =
                    (pair.scenario(Event::Joust, VIONHOUS)?, output.open(&pair.inputs())?);
                let view = joust::View { d20, advice: &JoustAdvice::new(&scenario)?, run: &run(&scenario) };
                destination.answer(&view)
            }
            Question::Duel { pair, output } => {
                let (scenario, destination) =
                    (pair.scenario(Event::Duel, VIONHOUS)?, output.open(&pair.inputs())?);
                let view = duel::View { advice: &DuelAdvice::new(&scenario)?, run: &run(&scenario) };
                destination.answer(&view)
            }
            Question::Challenge { name, event, file, field, state, output } => {
                let field = RosterArgs { roster: file.or(field.roster), ..field };
                let (scenario, destination) = (
                    state.apply(&field, field.scenario(event, VIONHOUS)?)?,
                    output.open(&[field.inputs(), state.inputs()].concat())?,
                );
                let knight = find_knight(&scenario.roster, &name).map_err(Error::Input)?;
                let view = challenge::View {
                    prospects: &prospects(&scenario, knight)?,
                    run: &run(&scenario),
                    knight,
                };
                destination.answer(&view)
            }
        }
    }
}

fn run(scenario: &Scenario) -> Run {
    scenario.run(&Options::default(), &play::typed(), Vec::new())
}
