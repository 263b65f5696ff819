//! The arguments that say how the bookmaker prices.

use std::path::PathBuf;

use super::scenario::read_roster;
use crate::Result;
use crate::analysis::book::{
    self, Bet, Board, Book, Bookmaker, Card, Forecast, Margin, Market, Method, Price,
};
use crate::sheet::number;
use crate::sim::{Options, Scenario};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Bookmaker")]
pub struct BookmakerArgs {
    /// The overround: a market's implied chances add up to 1 + this for each winner
    #[arg(long, default_value = "10%", value_parser = parse_margin, allow_hyphen_values = true)]
    pub margin: f64,
    /// How the margin is spread: power, proportional, additive, odds-ratio or shin
    #[arg(long, default_value = "power")]
    pub method: Method,
    /// The longest price, which a knight who never won in the runs gets
    #[arg(long, value_name = "PRICE", default_value = "1000/1", value_parser = parse_longest)]
    pub longest: Price,
    /// Only these markets: win, each_way, place, final, advance, finalists, team_win, captured, injured; for a
    /// match win, result, score, unhorsing
    #[arg(long, value_delimiter = ',', value_parser = Market::named)]
    pub market: Vec<Market>,
    /// Price from this roster: the knights as he thinks they are, or only those that he is wrong about
    #[arg(long, value_name = "FILE")]
    pub believes: Option<PathBuf>,
    /// The board is only part of the answer, so a market that cannot be priced is never an error.
    #[arg(skip)]
    pub lenient: bool,
}

fn parse_margin(text: &str) -> Result<f64, &'static str> {
    number::chance(text).map_err(|_| "use 0% to 100%, written as 15% or 0.15")
}

fn parse_longest(text: &str) -> Result<Price, String> {
    let price = text.parse::<Price>().map_err(|fault| fault.to_string())?;
    if price.decimal() > 2.0 { Ok(price) } else { Err("use a price longer than evens, as 100/1".to_owned()) }
}

impl BookmakerArgs {
    /// Plays the `book` of `contest`, and prices it. The true forecast comes too, with the `bets` counted.
    /// `absent` are the knights who were left out of the roster.
    pub fn board(
        &self,
        scenario: &Scenario,
        book: &Book,
        absent: &[String],
        bets: &[Bet],
        options: &Options,
    ) -> Result<(Board, Forecast)> {
        book.card.choose(&self.market)?;
        let believed = |path| Book::open(&book::as_believed(scenario, &read_roster(path, None)?, absent)?);
        let believed = self.believes.as_deref().map(believed).transpose()?;
        let truth = book.forecast(bets, options)?;
        let belief = believed.map(|book| book.forecast(&[], options)).transpose()?;
        Ok((self.chalk_up(&book.card, &truth, belief.as_ref())?, truth))
    }

    pub fn chalk_up(&self, card: &Card, truth: &Forecast, belief: Option<&Forecast>) -> Result<Board> {
        let margin = Margin { overround: self.margin, method: self.method };
        let chalk_up = if self.lenient { Bookmaker::chalk_up_what_he_can } else { Bookmaker::chalk_up };
        let board = chalk_up(Bookmaker { margin, longest: self.longest }, card, &self.market, truth, belief)?;
        super::warn(board.unpriced.iter().cloned());
        Ok(board)
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        self.believes.iter().cloned().collect()
    }
}
