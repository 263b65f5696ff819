//! `tiltyard rules`.

use std::path::PathBuf;

use super::scenario::RulesArgs;
use crate::output::file::Target;
use crate::output::terminal;
use crate::rules::Rules;
use crate::rules::stated::{READY_MADE, ReadyMade};
use crate::words::Worded;
use crate::{Error, Result};

/// Print a complete, commented rules file, to change and give to --rules
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard rules planchet
  tiltyard rules vionhous --set duel.blows=alternate --out house.toml
  tiltyard rules --add
  tiltyard rules --add archery --out archery.toml")]
pub struct Args {
    /// planchet, vionhous, or a rules file to fill out [default: planchet]
    #[arg(value_name = "GAME|FILE", conflicts_with = "rules")]
    game: Option<String>,
    /// Print a ready-made event to edit, after the rules if any are given; with no name, list them
    #[arg(long, value_name = "NAME", num_args = 0..=1)]
    add: Option<Vec<String>>,
    /// Save the rules to this file instead of printing them
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    changes: RulesArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let args = RulesArgs { rules: self.game.or(self.changes.rules), ..self.changes };
        let text = match self.add.as_deref() {
            None => args.read(None, None, &[])?.to_toml(),
            Some([]) => return terminal::print(&listed()),
            Some(names) => with_events(&args, names)?,
        };
        let Some(path) = self.out else { return terminal::print(&text) };
        let file = Target::check(&path, &args.inputs())?;
        file.write(text.as_bytes()).map(|()| file.announce())
    }
}

fn listed() -> String {
    let line = |event: &ReadyMade| format!("{:15}{}\n", event.name, event.summary());
    READY_MADE.iter().map(line).collect::<String>()
        + "\nPrint one to edit with `tiltyard rules --add NAME`.\n"
}

/// A rules file with these ready-made events. Standard rules are left out of it.
fn with_events(args: &RulesArgs, names: &[String]) -> Result<String> {
    let rules = args.read(None, None, &[])?;
    let is_standard = rules == Rules::standard(rules.game());
    let mut text = if is_standard { format!("base = \"{}\"\n", rules.game()) } else { rules.to_toml() };
    for name in names {
        let event = ReadyMade::from_word(name).map_err(|fault| Error::input(format!("--add: {fault}")))?;
        text = format!("{text}\n{}", event.text);
        if let Err(faults) = Rules::from_text(name, &text) {
            let is_there = faults[0].message.starts_with("duplicate");
            let fault = if is_there {
                "the rules state that event already; delete it first"
            } else {
                &faults[0].message
            };
            return Err(Error::input(format!("--add {name}: {fault}")));
        }
    }
    Ok(text)
}
