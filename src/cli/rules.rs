//! `tiltyard rules`.

use std::path::PathBuf;

use super::scenario::RulesArgs;
use crate::Result;
use crate::output::file::Target;
use crate::output::terminal;

/// Print a complete, commented rules file, to change and give to --rules
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard rules planchet
  tiltyard rules vionhous --set duel.blows=alternate --out house.toml")]
pub struct Args {
    /// planchet, vionhous, or a rules file to fill out [default: planchet]
    #[arg(value_name = "GAME|FILE", conflicts_with = "rules")]
    game: Option<String>,
    /// Save the rules to this file instead of printing them
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    changes: RulesArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let args = RulesArgs { rules: self.game.or(self.changes.rules), ..self.changes };
        let text = args.read(None, None, &[])?.to_toml();
        let Some(path) = self.out else { return terminal::print(&text) };
        let file = Target::check(&path, &args.inputs())?;
        file.write(text.as_bytes()).map(|()| file.announce())
    }
}
