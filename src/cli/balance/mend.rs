//! `tiltyard balance mend`.

use std::path::PathBuf;

use crate::analysis::balance;
use crate::cli::destination::{OutputArgs, Printed};
use crate::cli::play::PlayArgs;
use crate::cli::progress;
use crate::cli::scenario::TournamentArgs;
use crate::output::balance::mend::View;
use crate::output::export::Format;
use crate::output::file::Target;
use crate::rules::Rules;
use crate::{Error, Result};

/// Find the fewest and smallest changes that clear the audit's findings, and write them as a rules file
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard balance mend --event joust --runs 20k --out mended.toml
  tiltyard balance mend --rules vionhous --event duel --keep duel.choices --runs 5k --out duels.toml")]
pub struct Args {
    /// A rule that must not change, as ties, or all the rules under a heading, as joust.birth_bonus
    #[arg(long, value_name = "KEY", value_delimiter = ',')]
    keep: Vec<String>,
    #[command(flatten)]
    scenario: TournamentArgs,
    #[command(flatten)]
    play: PlayArgs,
    /// The rules file to write; give it to any command with --rules
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    out: Option<PathBuf>,
    /// What to print on standard output
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Output")]
    format: Printed,
    /// Also draw a chart, as .png, .svg or .pdf
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    chart: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let hints: Vec<_> = self.keep.iter().filter_map(|key| Rules::game_of(key)).collect();
        let scenario = self.scenario.scenario(&hints)?;
        let kept =
            self.keep.iter().map(|typed| keys(&scenario.rules, typed)).collect::<Result<Vec<_>>>()?.concat();
        let inputs = self.scenario.inputs();
        let file = self.out.as_deref().map(|path| Target::check(path, &inputs)).transpose()?;
        if let Some(path) = self.out.as_deref().filter(|path| Format::of(path).is_ok()) {
            let path = path.display();
            return Err(Error::input(format!(
                "--out {path}: the mended rules are a rules file; end its name in .toml"
            )));
        }
        let output = OutputArgs { format: self.format, chart: self.chart, ..OutputArgs::default() };
        let destination = output.open(&inputs.into_iter().chain(self.out).collect::<Vec<_>>())?;
        let (options, run) = super::common::start(&self.play, &scenario, 100_000)?;
        let mended = progress::showing(&options, || balance::mend(&scenario, &kept, &options))?;
        let view = View { run: &run, mended: &mended };
        let shown = destination.answer(&view);
        file.map_or(Ok(()), |file| file.write(view.rules_file().as_bytes()).map(|()| file.announce()))
            .and(shown)
    }
}

/// The rule that `typed` names, or all those under that heading.
fn keys(rules: &Rules, typed: &str) -> Result<Vec<String>> {
    let heading = format!("{}.", typed.trim().to_lowercase());
    let is_under = |key: &String| key.starts_with(&heading) || key.starts_with(&format!("events.{heading}"));
    let under: Vec<String> = rules.keys().iter().map(ToString::to_string).filter(is_under).collect();
    if !under.is_empty() {
        return Ok(under);
    }
    let key = rules.key(typed).map_err(|fault| Error::input(format!("--keep {typed}: {fault}")))?;
    Ok(vec![key.to_string()])
}
