//! `tiltyard odds table`, and `odds --from` on a sweep of a match.

use std::path::Path;

use crate::analysis::book::{Bookmaker, Market};
use crate::analysis::pocket::PriceTable;
use crate::cli::bookmaker::PricingArgs;
use crate::cli::destination::OutputArgs;
use crate::cli::scenario::RulesArgs;
use crate::cli::{folder, play};
use crate::evening::File;
use crate::game::Event;
use crate::knight::Knight;
use crate::output::board::Reader;
use crate::output::export::{Format, Out};
use crate::output::{Answer, Destination, pocket};
use crate::sim::table::{ScenarioKind, Table};
use crate::sim::{Options, Scenario};
use crate::{Error, Result};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard odds table joust --margin 15% --chart pocket.pdf
  tiltyard odds table --rules vionhous --out pocket.csv")]
pub struct Args {
    /// Only this event: sword, joust or duel
    #[arg(value_name = "EVENT", value_parser = Event::named)]
    only: Option<Event>,
    /// The same as EVENT
    #[arg(long, conflicts_with = "only", value_parser = Event::named)]
    event: Option<Event>,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    pricing: PricingArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Leave out the true odds
    #[arg(long, help_heading = "Output")]
    players: bool,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        if self.pricing.believes.is_some() {
            return Err(Error::input(
                "a pocket table is for any two knights, so there is nothing to believe; leave out --believes",
            ));
        }
        if let Some(settings) = folder::settings()?.filter(|_| self.rules.rules.is_none()) {
            self.pricing.adopt(&settings);
            self.rules.rules = folder::file(File::Rules).map(|path| path.display().to_string());
        }
        let only = self.only.or(self.event);
        let (rules, bookmaker) = (self.rules.read(only, None, &[])?, self.pricing.bookmaker());
        let destination = self.output.open(&self.rules.inputs())?;
        let tables = PriceTable::pocket(&rules, only, bookmaker)?;
        let Some(first) = tables.first() else {
            return Err(Error::input(
                "no event of these rules has a pocket table; price a sweep with `odds --from`",
            ));
        };
        let knights = [Knight::parse("", "A")?, Knight::parse("", "B")?];
        let scenario = Scenario { event: only, ..Scenario::one_match(first.event, knights, rules)? };
        let run = scenario.run(&Options::default(), &play::typed(), Vec::new());
        let reader = if self.players { Reader::Players } else { Reader::GameMaster };
        destination.answer(&pocket::View { run: &run, tables: &tables, bookmaker, reader })
    }
}

/// Prices each cell of a saved sweep. As for any board, Markdown and the chart are for the players.
pub fn price_sweep(
    path: &Path,
    sweep: &Table,
    bookmaker: Bookmaker,
    markets: &[Market],
    reader: Reader,
    destination: Destination,
) -> Result<()> {
    let refuse = |why: &str| Error::input(format!("{}: {why}", path.display()));
    let run = &sweep.run;
    if run.scenario != ScenarioKind::Match {
        return Err(refuse(
            "a sweep of tournaments cannot be priced; price one result at a time, or sweep a match",
        ));
    } else if markets.iter().any(|&market| market != Market::Win) {
        return Err(refuse("a sweep is priced only to win; leave out --market"));
    }
    let tables =
        [PriceTable::of_sweep(sweep, bookmaker).ok_or_else(|| refuse("it has no chances of a win"))?];
    let view = |reader| pocket::View { run, tables: &tables, bookmaker, reader };
    let write = |format, out: Out| match format {
        Format::Markdown => out.text(&view(Reader::Players).page().markdown()),
        _ => view(reader).frame().write(format, out),
    };
    destination.deliver(write, || view(reader).page().terminal(), Some(&|| Ok(view(Reader::Players).chart())))
}
