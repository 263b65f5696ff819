//! `tiltyard generate`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::destination::{OutputArgs, Printed};
use super::play::{self, Seed};
use super::scenario::RulesArgs;
use crate::game::Game;
use crate::knight::generate::{Births, Span, Spread};
use crate::output::{roster, terminal};
use crate::sheet::number;
use crate::sim::table::FORMAT;
use crate::words::{Worded, counted};
use crate::{Error, Result};

/// Make up a roster, with period names
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard generate --knights 16 --rules vionhous --out company.csv
  tiltyard generate --knights 32 --level 1..5 --ac 2..7 --birth common=3,knight=1 --seed 7")]
pub struct Args {
    /// How many knights, up to 4096
    #[arg(long, value_name = "N", default_value = "16", value_parser = Spread::size)]
    knights: usize,
    /// Whose fields they have: planchet, vionhous, both, or a rules file [default: planchet]
    #[arg(long, value_name = "GAME|both|FILE")]
    rules: Option<String>,
    /// Change one rule, as blank.thac0=20
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// A whole number; the same seed makes the same knights [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,
    /// What to print [default: a table on a terminal, and otherwise CSV]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Printed>,
    /// Also save the roster, as .csv, .json or .md
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    spread: SpreadArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Spread")]
struct SpreadArgs {
    /// Planchet: their levels, mostly near the middle of the range [default: 4..14]
    #[arg(long, value_name = "RANGE", value_parser = |text: &str| Spread::span("level", text))]
    level: Option<Span>,
    /// Planchet: their Armour Classes; the high-born have the better armour [default: -2..4]
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| Spread::span("ac", text))]
    ac: Option<Span>,
    /// Vionhous: their Fighting Capacities [default: 1..9]
    #[arg(long, value_name = "RANGE", value_parser = |text: &str| Spread::span("fc", text))]
    fc: Option<Span>,
    /// Vionhous: their honour [default: near their Fighting Capacity, and more for the high-born]
    #[arg(long, alias = "honor", value_name = "RANGE", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| Spread::span("honour", text))]
    honour: Option<Span>,
    /// The births that come up, each with its weight
    #[arg(long, value_name = "LIST", default_value = "common=3,knight=10,noble=6,king=1")]
    #[arg(value_parser = Births::parse)]
    birth: Births,
    /// The share of them who are women
    #[arg(long, value_name = "SHARE", default_value = "20%", value_parser = number::chance)]
    dames: f64,
}

impl SpreadArgs {
    /// The games that the given flags belong to.
    fn games(&self) -> Vec<Game> {
        let planchet = self.level.as_ref().or(self.ac.as_ref()).map(|_| Game::Planchet);
        planchet
            .into_iter()
            .chain(self.fc.as_ref().or(self.honour.as_ref()).map(|_| Game::Vionhous))
            .collect()
    }

    fn spread(self, knights: usize) -> Spread {
        let Self { level, ac, fc, honour, birth, dames } = self;
        let usual = Spread::usual(knights);
        let (level, ac, fc) = (level.unwrap_or(usual.level), ac.unwrap_or(usual.ac), fc.unwrap_or(usual.fc));
        Spread { knights, level, ac, birth, fc, honour, dames }
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        let steered = self.spread.games();
        let both = self.rules.as_ref().map_or(steered.len() > 1, |rules| rules.eq_ignore_ascii_case("both"));
        let named = RulesArgs { rules: self.rules.filter(|_| !both), set: self.set };
        let rules = named.read(None, None, &steered)?;
        let games = if both { Game::ALL.to_vec() } else { vec![rules.game()] };
        if let Some(game) = steered.iter().find(|game| !games.contains(game)) {
            let flags = if *game == Game::Planchet { "--level and --ac" } else { "--fc and --honour" };
            return Err(Error::input(format!(
                "{flags} are for {}; use --rules {game} or both",
                game.title()
            )));
        }
        // What is piped or redirected must be a roster that the other commands read.
        let format =
            self.format.unwrap_or(if io::stdout().is_terminal() { Printed::Table } else { Printed::Csv });
        if self
            .out
            .as_ref()
            .and_then(|out| out.extension())
            .is_some_and(|end| end.eq_ignore_ascii_case("parquet"))
        {
            terminal::warn(["no command reads a roster from Parquet; use .csv or .json for that".to_owned()]);
        }
        let destination = OutputArgs { format, out: self.out, chart: None }.open(&named.inputs())?;

        let Seed(seed) = self.seed.unwrap_or_else(Seed::random);
        let blank = rules.blank();
        let trained = |level| (blank.thac0_at(level), blank.attacks_at(level));
        let knights = self.spread.spread(self.knights).roll(&games, trained, seed)?;
        let (version, command) = (env!("CARGO_PKG_VERSION"), play::command(seed));
        let run =
            serde_json::json!({ "format": FORMAT, "version": version, "command": command, "seed": seed });
        // On standard error, so that the roster stands alone in every format.
        terminal::tell(&format!("{}, seed {seed}.", counted(self.knights as u32, "knight")));
        let (frame, page) = (roster::frame(&knights).with_run(run), roster::page(&knights));
        destination.keeping_old().show(&frame, &page, None)
    }
}
