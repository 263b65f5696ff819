//! The arguments that say how the bookmaker prices.

use std::path::PathBuf;

use super::folder;
use super::scenario::{admit, read_roster};
use crate::Result;
use crate::analysis::book::{
    self, Bet, Board, Book, Bookmaker, Card, EachWay, Forecast, Margin, Market, Method, Price,
};
use crate::evening::{File, Settings};
use crate::output::terminal;
use crate::sheet::number;
use crate::sim::{Options, Scenario};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Bookmaker")]
pub struct PricingArgs {
    /// The overround: a market's implied chances add up to 1 + this for each winner [default: 10%]
    #[arg(long, value_parser = parse_margin, allow_hyphen_values = true)]
    margin: Option<f64>,

    /// How the margin is spread: power, proportional, additive, odds-ratio or shin [default: power]
    #[arg(long)]
    method: Option<Method>,

    /// The longest price, which a knight who never won in the runs gets [default: 1000/1]
    #[arg(long, value_name = "PRICE", value_parser = Bookmaker::read_longest)]
    longest: Option<Price>,

    /// The each-way terms, as 1/4 for a part of the odds or 1/4,3 with the places; `all` offers even the bets that
    /// favour the player [default: usual]
    #[arg(long, value_name = "TERMS")]
    each_way: Option<EachWay>,

    /// Price from this roster: the knights as he thinks they are, or only those that he is wrong about
    #[arg(long, value_name = "FILE")]
    pub believes: Option<PathBuf>,

    /// What the flags change.
    #[arg(skip)]
    usual: Bookmaker,
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Bookmaker")]
pub struct BookmakerArgs {
    #[command(flatten)]
    pub pricing: PricingArgs,

    /// Only these markets: win, each_way, place, final, semifinal, second, third, advance, finalists, team_win,
    /// captured, injured; for a match win, result, score, unhorsing
    #[arg(long, value_delimiter = ',', value_parser = Market::named)]
    pub market: Vec<Market>,

    /// The board is only part of the answer, so a market that cannot be priced is never an error.
    #[arg(skip)]
    pub lenient: bool,
}

fn parse_margin(text: &str) -> Result<f64, &'static str> {
    number::chance(text).map_err(|_| "use 0% to 100%, written as 15% or 0.15")
}

impl PricingArgs {
    pub fn bookmaker(&self) -> Bookmaker {
        let Bookmaker { margin, longest, each_way } = self.usual;
        Bookmaker {
            margin: Margin {
                overround: self.margin.unwrap_or(margin.overround),
                method: self.method.unwrap_or(margin.method),
            },
            longest: self.longest.unwrap_or(longest),
            each_way: self.each_way.unwrap_or(each_way),
        }
    }

    /// Takes what the flags leave out from the evening in the current folder.
    pub fn adopt(&mut self, settings: &Settings) {
        self.usual = settings.bookmaker;
        self.believes = self.believes.take().or_else(|| folder::file(File::Beliefs));
    }
}

impl BookmakerArgs {
    /// Plays the `book` of `scenario`, and prices it. The true forecast comes too, with the `bets` counted.
    /// `absent` are the knights who were left out of the roster.
    pub fn board(
        &self,
        scenario: &Scenario,
        book: &Book,
        absent: &[String],
        bets: &[Bet],
        options: &Options,
    ) -> Result<(Board, Forecast)> {
        self.board_from(scenario, book, absent, options, |terms| {
            book.clone().with_terms(terms).forecast(bets, options)
        })
    }

    /// The same, where the true forecast comes from `truth`, which is given the each-way terms.
    pub fn board_from(
        &self,
        scenario: &Scenario,
        book: &Book,
        absent: &[String],
        options: &Options,
        truth: impl FnOnce(EachWay) -> Result<Forecast>,
    ) -> Result<(Board, Forecast)> {
        let believed = |path| {
            let beliefs = admit(read_roster(path, None)?, &scenario.rules)?;
            Book::open(&book::as_believed(scenario, &beliefs, absent)?)
        };
        let believed = self.pricing.believes.as_deref().map(believed).transpose()?;
        book.card.choose(&self.market)?;
        let terms = self.pricing.bookmaker().each_way;
        let truth = truth(terms)?;
        let belief = believed.map(|book| book.with_terms(terms).forecast(&[], options)).transpose()?;
        Ok((self.chalk_up(&book.card, &truth, belief.as_ref())?, truth))
    }

    pub fn chalk_up(&self, card: &Card, truth: &Forecast, belief: Option<&Forecast>) -> Result<Board> {
        let chalk_up = if self.lenient { Bookmaker::chalk_up_what_he_can } else { Bookmaker::chalk_up };
        let board = chalk_up(self.pricing.bookmaker(), card, &self.market, truth, belief)?;
        terminal::warn(board.unpriced.iter().cloned());
        Ok(board)
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        self.pricing.believes.iter().cloned().collect()
    }
}
