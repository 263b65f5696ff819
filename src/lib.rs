//! Who will win a knightly tournament, and why.
//!
//! Take a [`Roster`] or two [`Knight`]s and a game's [`Rules`], make a [`Simulation`] of them, and play it.
//!
//! ```
//! use tiltyard::{Event, Game, Outcome, Roster, Rules, Simulation};
//!
//! let rules = Rules::standard(Game::Vionhous).with("duel.blows", "alternate")?;
//! let results = Simulation::tournament(Roster::sample(Game::Vionhous), rules).runs(10_000).play()?;
//!
//! for row in results.rows().filter(|row| (row.event, row.outcome) == (Event::All, Outcome::Win)) {
//!     println!("{}: {:.0}%", row.knight, 100.0 * row.estimate);
//! }
//! # Ok::<(), tiltyard::Error>(())
//! ```
//!
//! [`Simulation::one_match`] shows a match, [`Simulation::vary`] a sweep, [`Simulation::odds`] a bookmaker's prices,
//! [`Evening`] an evening's folder, and [`Progress`] how to watch and cancel the work. Fields, rules and axes are
//! written as they are on the command line. Bad input is always an [`Error`], and never a panic.

#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations, unnameable_types)]

mod analysis;
#[doc(hidden)]
pub mod cli;
mod contest;
mod diagnostic;
mod dice;
mod error;
mod evening;
mod file;
mod formats;
mod game;
mod knight;
mod name;
mod output;
mod planchet;
mod rules;
mod sheet;
mod sim;
mod simulation;
mod solve;
mod state;
mod tournament;
mod value;
mod vionhous;
#[cfg(feature = "web")]
mod web;
mod words;

pub use error::{Error, Result};
pub use game::{Event, Game, Outcome};
pub use knight::{Knight, Roster};
pub use name::Name;
pub use rules::Rules;
pub use simulation::{Evening, Offer, Progress, Results, Row, Simulation};
pub use value::Value;
