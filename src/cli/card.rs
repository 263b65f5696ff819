//! `tiltyard card`.

use super::destination::OutputArgs;
use super::folder;
use super::scenario::PairArgs;
use crate::analysis::match_card::MatchCard;
use crate::game::Event;
use crate::output::match_card;
use crate::{Error, Result};

/// Show what two knights need to roll against each other, and the exact odds
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard card \"Sir Odo\" \"Sir Piers\" --event joust
  tiltyard card fc=4 fc=6 --event duel")]
pub struct Args {
    /// The event [default in an evening's folder: each that is made of matches]
    #[arg(long, value_parser = Event::named)]
    event: Option<Event>,

    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let cards = match (&self.pair.a, &self.pair.b) {
            (Some(a), Some(b)) if self.pair.is_the_evenings() && folder::settings()?.is_some() => {
                let now = folder::open()?;
                let knights = now.find_pair([a, b])?;
                let events = self.event.map_or_else(|| now.match_events(knights), |event| vec![event]);
                events.into_iter().map(|event| now.match_card(event, knights)).collect::<Result<_>>()?
            }
            _ => {
                let event = self
                    .event
                    .ok_or_else(|| Error::input("name two knights and the event, as in --event joust"))?;
                vec![MatchCard::new(&self.pair.scenario(event, &[])?, event, [0, 1], true)?]
            }
        };
        let destination = self.output.open_without_chart("a match card", &self.pair.inputs())?;
        destination.show(&match_card::frame(&cards), &match_card::page(&cards), None)
    }
}
