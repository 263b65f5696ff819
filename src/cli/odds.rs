//! `tiltyard odds`.

mod table;

use std::path::{Path, PathBuf};

use serde_json::json;

use super::bookmaker::BookmakerArgs;
use super::destination::OutputArgs;
use super::play::{self, PlayArgs};
use super::progress;
use super::scenario::{MatchArgs, TournamentArgs};
use super::state::StateArgs;
use crate::Result;
use crate::analysis::book::{Board, Book, Ledger, Money, NonRunner, read_bets};
use crate::evening::Settings;
use crate::game::Event;
use crate::output::board::{self, Reader};
use crate::output::export::{Format, Out};
use crate::output::saved;
use crate::output::{Destination, label, terminal};
use crate::sim::Scenario;
use crate::sim::table::FORMAT;

/// The arguments that mean nothing unless tournaments are played.
const PLAYING: [&str; 12] = [
    "roster",
    "sheet",
    "without",
    "rules",
    "set",
    "believes",
    "bets",
    "runs",
    "precision",
    "seed",
    "draw",
    "so_far",
];

const UNPLACED: &str = "bets on a place in the melee cannot be settled yet; add the rows `melee,NAME,,second` and \
                        `melee,NAME,,third` to the results";

/// Chalk up a bookmaker's prices, take the players' bets, and settle them
#[derive(Debug, clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    after_help = "Examples:
  tiltyard odds --event joust --margin 15%
  tiltyard odds --rules vionhous --market win,each_way --chart board.png
  tiltyard odds match joust \"Sir Odo\" \"Sir Piers\"
  tiltyard odds table joust"
)]
pub struct Args {
    #[command(subcommand)]
    question: Option<Question>,
    #[command(flatten)]
    scenario: TournamentArgs,
    /// Price a saved result, a saved sweep of a match, or any table with `knight` and `estimate`, without playing again
    #[arg(long, value_name = "FILE", help_heading = "Bookmaker", conflicts_with_all = PLAYING)]
    from: Option<PathBuf>,
    #[command(flatten)]
    state: StateArgs,
    #[command(flatten)]
    stall: StallArgs,
}

#[derive(Debug, clap::Subcommand)]
enum Question {
    /// Price one match, from its exact chances
    #[command(
        after_help = "Example:\n  tiltyard odds match joust thac0=11,birth=king thac0=8 --market win,unhorsing"
    )]
    Match {
        #[command(flatten)]
        scenario: MatchArgs,
        #[command(flatten)]
        stall: Box<StallArgs>,
    },
    /// Print the pocket tables: the chance and the price of a match between any two knights
    Table(Box<table::Args>),
}

#[derive(Debug, clap::Args)]
struct StallArgs {
    #[command(flatten)]
    bookmaker: BookmakerArgs,
    /// The players' bets: who, event, market, selection, stake and price
    #[arg(long, value_name = "FILE", help_heading = "Bets")]
    bets: Option<PathBuf>,
    /// What the bookmaker has before he takes a bet, as 100gp or 500sp [default: 100gp]
    #[arg(long, value_name = "SUM", requires = "bets", help_heading = "Bets")]
    bank: Option<Money>,

    /// What becomes of a bet on a knight who withdraws before he has taken part: refund or lose [default: lose]
    #[arg(long, value_name = "RULE", requires = "bets", help_heading = "Bets")]
    non_runner: Option<NonRunner>,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Leave out the true odds, as Markdown and the chart always do
    #[arg(long, help_heading = "Output")]
    players: bool,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        if let Some(path) = &self.from {
            return self.stall.price_saved(path, self.scenario.event);
        }
        if let Some(settings) = self.scenario.field.evening()? {
            self.stall.adopt(&settings);
        }
        match self.question {
            Some(Question::Table(args)) => args.run(),
            Some(Question::Match { scenario, stall }) => {
                stall.price(&scenario.scenario(&[])?, &[], scenario.inputs())
            }
            None => {
                let scenario = self.state.apply(&self.scenario.field, self.scenario.scenario(&[])?)?;
                let inputs = [self.scenario.inputs(), self.state.inputs()].concat();
                self.stall.price(&scenario, &self.scenario.field.without, inputs)
            }
        }
    }
}

impl StallArgs {
    /// Takes what the flags leave out from the evening in the current folder.
    fn adopt(&mut self, settings: &Settings) {
        self.bookmaker.pricing.adopt(settings);
        self.play.adopt(settings);
        self.bank = self.bank.or(Some(settings.bank));
        self.non_runner = self.non_runner.or(Some(settings.non_runner));
    }

    fn price(&self, scenario: &Scenario, absent: &[String], inputs: Vec<PathBuf>) -> Result<()> {
        let inputs = [inputs, self.bookmaker.inputs(), self.bets.iter().cloned().collect()].concat();
        let (destination, options) = (self.output.open(&inputs)?, self.play.options_for(scenario)?);
        let book = Book::open(scenario)?.with_terms(self.bookmaker.pricing.bookmaker().each_way);
        let non_runner = self.non_runner.unwrap_or(NonRunner::Lose);
        let bets = self
            .bets
            .as_deref()
            .map(|path| terminal::warned(|warnings| read_bets(path, &book.card, non_runner, warnings)))
            .transpose()?;
        let (board, truth) = progress::showing(&options, || {
            self.bookmaker.board(scenario, &book, absent, bets.as_deref().unwrap_or_default(), &options)
        })?;
        let ledger =
            bets.map(|bets| Ledger::new(&book.card, bets, &truth, self.bank.unwrap_or(Ledger::USUAL_BANK)));
        if ledger.iter().flat_map(|ledger| &ledger.entries).any(|entry| entry.lacks_places) {
            terminal::warn([UNPLACED.to_owned()]);
        }
        let source = match board.runs {
            Some(runs) => format!("From {}, seed {}.", label::runs(scenario.kind, runs), options.seed),
            None => "Nothing here was simulated: the figures are exact.".to_owned(),
        };
        let run = scenario.run(&options, &play::command(options.seed), Vec::new());
        self.show(destination, &board, ledger.as_ref(), json!(run), &source)
    }

    fn price_saved(&self, path: &Path, event: Option<Event>) -> Result<()> {
        let destination = self.output.open(&[path.to_owned()])?;
        if let Some(sweep) = saved::read(&[path.to_owned()]).ok().filter(|saved| saved.run.cells() > 1) {
            let (bookmaker, markets) = (self.bookmaker.pricing.bookmaker(), &self.bookmaker.market);
            return table::price_sweep(path, &sweep, bookmaker, markets, self.reader(), destination);
        }
        let (card, forecast) =
            terminal::warned(|warnings| saved::estimates(path, warnings)?.book(event, warnings))?;
        let board = self.bookmaker.chalk_up(&card, &forecast, None)?;
        let run =
            json!({ "format": FORMAT, "version": env!("CARGO_PKG_VERSION"), "from": path.to_string_lossy() });
        self.show(destination, &board, None, run, &format!("From {}.", path.display()))
    }

    fn reader(&self) -> Reader {
        if self.players { Reader::Players } else { Reader::GameMaster }
    }

    fn show(
        &self,
        destination: Destination,
        board: &Board,
        ledger: Option<&Ledger>,
        run: serde_json::Value,
        source: &str,
    ) -> Result<()> {
        let reader = self.reader();
        if matches!(destination.printed, Some(Format::Csv | Format::Markdown)) || self.players {
            terminal::tell(source);
        }
        let write = |format, out: Out| match format {
            Format::Markdown => out.text(&board::page(board, ledger, Reader::Players).markdown()),
            _ => board::frame(board, ledger, reader, run.clone()).write(format, out),
        };
        let for_people = || {
            let mut page = board::page(board, ledger, reader);
            if !self.players {
                page.say(source);
            }
            page.terminal()
        };
        destination.deliver(write, for_people, Some(&|| Ok(board::handout(board))))
    }
}
