//! `tiltyard start`.

use std::path::{Path, PathBuf};

use crate::Result;
use crate::analysis::book::{Money, NonRunner};
use crate::cli::bookmaker::PricingArgs;
use crate::cli::play::Seed;
use crate::cli::scenario::{RosterArgs, read_roster};
use crate::evening::{Folder, Settings};
use crate::output::evening::next_up;
use crate::output::{Page, label, terminal};
use crate::sim::{default_runs, parse_runs};
use crate::words::counted;

/// Start an evening in a folder: copy in the knights and the rules, and draw the lots
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard start spring --seed 3
  tiltyard start autumn --rules vionhous --title \"The Autumn Lists\" --margin 15%")]
pub struct Args {
    /// The folder, which is made if need be
    folder: PathBuf,

    /// The evening's title [default: the folder's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// A whole number; the same seed draws the same lots and rolls the same dice [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,

    #[command(flatten)]
    field: RosterArgs,
    #[command(flatten)]
    pricing: PricingArgs,

    /// What becomes of a bet on a knight who withdraws before he has taken part: refund or lose
    #[arg(long, value_name = "RULE", default_value = "refund")]
    non_runner: NonRunner,

    /// What the bookmaker has before he takes a bet
    #[arg(long, value_name = "SUM", default_value = "100gp")]
    bank: Money,

    /// How many tournaments his prices are taken from [default: 1M, and fewer for a huge field]
    #[arg(long, value_name = "N", value_parser = parse_runs)]
    runs: Option<u64>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let scenario = self.field.scenario(None, &[])?;
        let beliefs = self.pricing.believes.as_deref().map(|path| read_roster(path, None)).transpose()?;
        let named =
            || Some(label::capital(&std::path::absolute(&self.folder).ok()?.file_name()?.to_string_lossy()));
        let Seed(seed) = self.seed.unwrap_or_else(Seed::random);
        let settings = Settings {
            title: self.title.clone().or_else(named).unwrap_or_default(),
            seed,
            bookmaker: self.pricing.bookmaker(),
            non_runner: self.non_runner,
            bank: self.bank,
            runs: self.runs.unwrap_or_else(|| default_runs(scenario.roster.knights().len())),
        };
        let evening =
            Folder(&self.folder).start(&scenario.roster, &scenario.rules, beliefs.as_ref(), &settings)?;
        let (is_here, game) = (self.folder == Path::new("."), scenario.rules.game().title());
        let folder = if is_here { "this folder".to_owned() } else { self.folder.display().to_string() };
        let knights = counted(scenario.roster.knights().len() as u32, "knight");
        let mut page = Page::default();
        page.say(format!("Started an evening of {game} for {knights} in {folder}, with seed {seed}."));
        let go = if is_here { "Now" } else { "Go to that folder, and" };
        page.say(next_up(&evening)).say(format!("{go} `tiltyard status` shows the draw."));
        terminal::print(&page.terminal())
    }
}
