//! `tiltyard bet`.

use crate::analysis::book::{Coin, Market, Money, Price};
use crate::cli::folder;
use crate::contest::NoObserver;
use crate::evening::{Action, Pick, Wager};
use crate::game::Event;
use crate::output::evening::confirmation;
use crate::output::{Page, terminal};
use crate::words::Worded;
use crate::{Error, Result};

/// Take a player's bet, at the board's price unless another is given
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard start fair --runs 100k
  tiltyard -C fair bet Mike 10gp Odo --event joust
  tiltyard -C fair bet Ann 5gp Isaut --event sword --market match
  tiltyard -C fair bet Ann 2gp \"team A\" --price evens
  tiltyard -C fair bet Mike 1gp Darwin Bertram --event sword,melee")]
pub struct Args {
    /// Who bets
    who: String,

    /// The sum, as 10gp or 25sp
    stake: Money,

    /// A knight, "team A", "Odo beats Piers" or "Odo & Piers"; two or more make a double or an accumulator
    #[arg(required = true, value_name = "SELECTION")]
    selections: Vec<String>,

    /// The event, or one for each selection
    #[arg(long, value_delimiter = ',', value_parser = Event::named)]
    event: Vec<Event>,

    /// The market, or one for each selection: any of the board's, or `match` for his next match [default: win]
    #[arg(long, value_delimiter = ',', value_parser = Market::named)]
    market: Vec<Market>,

    /// The price, as 9/2 [default: the board's]
    #[arg(long, allow_hyphen_values = true)]
    price: Option<Price>,
}

/// The value of `flag` for the leg at this `place` among `legs`.
fn for_leg<T: Copy>(values: &[T], flag: &str, place: usize, legs: usize) -> Result<Option<T>> {
    match values.len() {
        0 | 1 => Ok(values.first().copied()),
        count if count == legs => Ok(Some(values[place])),
        _ => Err(Error::input(format!("give {flag} one value, or one for each selection"))),
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        if let [coin, _, ..] = &self.selections[..]
            && Coin::ALL.iter().any(|own| own.word() == coin)
        {
            return Err(Error::input(format!("write the stake with no space before its coin, as 5{coin}")));
        }
        let count = self.selections.len();
        let pick = |(place, selection): (usize, &String)| {
            let event = for_leg(&self.event, "--event", place, count)?;
            Ok(Pick {
                event,
                market: for_leg(&self.market, "--market", place, count)?,
                selection: selection.clone(),
            })
        };
        let legs = self.selections.iter().enumerate().map(pick).collect::<Result<_>>()?;
        let wager = Wager { who: self.who, stake: self.stake, legs, price: self.price };
        let (evening, change) = folder::save(&Action::Bet(wager), None, &mut NoObserver)?;
        terminal::warn(evening.warnings().iter().cloned());
        terminal::print(&Page::default().say(confirmation(&change)).terminal())
    }
}
