//! The arguments that give a tournament its draw and its results so far.

use std::path::{Path, PathBuf};

use super::folder;
use super::scenario::RosterArgs;
use crate::evening::File;
use crate::output::terminal;
use crate::sim::{Scenario, Simulator};
use crate::state::PlayState;
use crate::{Error, Result};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "An evening's play")]
pub struct StateArgs {
    /// Hold every run to these brackets, groups, teams and challenges; `tiltyard draw` writes the file
    #[arg(long, value_name = "FILE")]
    pub draw: Option<PathBuf>,
    /// Play on from these results: a row for each finished match, under event,a,b,winner
    #[arg(long, value_name = "FILE")]
    pub so_far: Option<PathBuf>,
}

impl StateArgs {
    /// Reads the files, and checks them against the `scenario` that was made from `field`. If its knights are
    /// those of the evening in the current folder, so is any file that is not named.
    pub fn apply(&self, field: &RosterArgs, scenario: Scenario) -> Result<Scenario> {
        let is_the_evenings = field.evening()?.is_some();
        let or_its = |named: &Option<PathBuf>, file| {
            named.clone().or_else(|| folder::file(file).filter(|_| is_the_evenings))
        };
        Self { draw: or_its(&self.draw, File::Draw), so_far: or_its(&self.so_far, File::Results) }
            .read(scenario)
    }

    fn read(&self, scenario: Scenario) -> Result<Scenario> {
        if self.inputs().is_empty() {
            return Ok(scenario);
        } else if self.inputs() == [Path::new("-"); 2] {
            return Err(Error::input(
                "--draw and --so-far cannot both be standard input; name a file for one",
            ));
        }
        if let Some(path) =
            self.so_far.as_deref().filter(|&path| path != "-" && matches!(path.try_exists(), Ok(false)))
        {
            return Err(Error::input(format!(
                "{}: there is no such file; before the first result, make an empty one or leave out --so-far",
                path.display()
            )));
        }
        let (draw, so_far) = (self.draw.as_deref(), self.so_far.as_deref());
        let state =
            terminal::warned(|warnings| PlayState::read(draw, so_far, scenario.rules.game(), warnings));
        let scenario = Scenario { state: state?.into(), ..scenario };
        let progress = Simulator::new(&scenario)?.progress;
        terminal::warn(progress.iter().flat_map(|event| &event.doubts).map(ToString::to_string));
        Ok(scenario)
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        self.draw.iter().chain(&self.so_far).cloned().collect()
    }
}
