//! `tiltyard sweep`.

use super::destination::OutputArgs;
use super::play::{self, PlayArgs};
use super::progress;
use super::scenario::{MatchArgs, TournamentArgs};
use crate::analysis::balance::no_effect;
use crate::output::chart::{self, Focus};
use crate::output::no_effect::why;
use crate::output::saved::Saved;
use crate::output::stream::{Ending, Stream};
use crate::output::{Destination, summary, sweep_file, terminal};
use crate::sim::table::{Run, Shard};
use crate::sim::{Sweep, Target};
use crate::words::thousands;
use crate::{Error, Result};

/// Play a match or a tournament for every value of some fields or rules
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tiltyard sweep match joust --vary a.thac0=1..20 --vary b.ac=-10..10")]
pub struct Args {
    #[command(subcommand)]
    scenario: Swept,
}

#[derive(Debug, clap::Subcommand)]
enum Swept {
    /// Sweep one match
    #[command(after_help = "Example:\n  tiltyard sweep match joust --vary a.fc=1..10 --vary b.fc=1..10")]
    Match {
        #[command(flatten)]
        scenario: MatchArgs,
        #[command(flatten)]
        grid: GridArgs,
    },
    /// Sweep a whole tournament
    #[command(after_help = "Example:\n  tiltyard sweep tournament --event sword --vary \"Sir Odo.ac=-2..4\"")]
    Tournament {
        #[command(flatten)]
        scenario: TournamentArgs,
        #[command(flatten)]
        grid: GridArgs,
    },
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Sweep")]
struct GridArgs {
    /// An axis (a.FIELD, b.FIELD, NAME.FIELD or rules.KEY) and its values (1..20, 0..1:0.25 or a list)
    #[arg(long, value_name = "AXIS=VALUES", required = true)]
    vary: Vec<String>,
    /// Play only the K-th of N parts, counting from 1; `tiltyard chart` takes the parts together
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Finish the sweep that Ctrl-C stopped; give the same command again, with the same --out
    #[arg(long, requires = "out")]
    resume: bool,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (Swept::Match { grid, .. } | Swept::Tournament { grid, .. }) = &self.scenario;
        let hints: Vec<_> = grid.vary.iter().filter_map(|axis| Target::game(axis)).collect();
        let (scenario, inputs) = match &self.scenario {
            Swept::Match { scenario, .. } => (scenario.scenario(&hints)?, scenario.inputs()),
            Swept::Tournament { scenario, .. } => (scenario.scenario(&hints)?, scenario.inputs()),
        };
        let sweep = Sweep::new(scenario.clone(), &grid.vary)?;
        let (destination, options) = (grid.output.open(&inputs)?, grid.play.options_for(&scenario)?);
        let run = Run { shard: grid.shard, ..sweep.run(&options, &play::command(options.seed)) };
        terminal::warn(no_effect::find(&scenario, &run.axes).iter().map(|idle| why(&run, idle)));
        let earlier =
            if grid.resume { progress::showing(&options, || earlier(&run, &destination))? } else { None };
        let ending = progress::stoppable(&options, || {
            let (file, charted) = (destination.file.clone(), destination.chart.is_some());
            Stream::new(&run, destination.printed, file, charted)?.play(&sweep, &options, earlier.as_ref())
        })?;
        conclude(&destination, &ending)
    }
}

fn earlier(run: &Run, destination: &Destination) -> Result<Option<Saved>> {
    let Some((format, file)) = &destination.file else { return Ok(None) };
    let earlier = sweep_file::earlier(run, *format, file)?;
    terminal::tell(&match &earlier {
        Some(saved) if saved.run.partial => format!("Resuming {}", saved.path.display()),
        Some(saved) => format!("{} is already finished.", saved.path.display()),
        None => format!("There is no {} to resume, so the sweep starts afresh.", file.path().display()),
    });
    Ok(earlier)
}

fn conclude(destination: &Destination, Ending { table, cells, file, unprinted }: &Ending) -> Result<()> {
    if table.run.partial {
        let (cells, all) = (thousands(*cells), thousands(table.run.own_cells()));
        let kept = match (file, &destination.file) {
            (Some(file), Some((format, _))) => {
                let advice = if format.is_read_back() { "; add --resume to finish it" } else { "" };
                format!("They are in {}, which is marked as partial{advice}.", file.path().display())
            }
            _ => "With --out FILE, a stopped sweep can be resumed.".to_owned(),
        };
        terminal::tell(&format!("Stopped after {cells} of {all} cells, seed {}. {kept}", table.run.seed));
        return Err(Error::Interrupted);
    }
    destination.tell_seed(table);
    let printed = if destination.printed.is_none() {
        terminal::print(&summary::page(table).terminal())
    } else {
        unprinted.clone().map_or(Ok(()), Err)
    };
    if let Some(file) = file {
        file.announce();
    }
    destination.draw(|| chart::pick(table, &Focus::default())).and(printed)
}
