//! An evening's play, kept in a folder: the knights, the rules, the draw, the results and the bets.
//!
//! The files are the whole truth. An [`Evening`] is what they said when it was opened. An [`Action`] is worked out
//! on a copy of them in memory, the copy is checked by opening it, and only then is it saved.

// Some actions and views serve only the web pages.
#![cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]

mod action;
mod bets;
mod carry;
mod change;
mod correction;
mod draft;
mod files;
mod folder;
mod journal;
mod knights;
mod lots;
mod melee;
mod names;
mod results;
mod roll;
mod settings;
mod snapshot;
mod status;
#[cfg(test)]
mod tests;
mod undo;
mod views;

pub use action::{Action, MatchResult, MeleeResult, Pick, Roll, Verdict, Wager};
pub use change::{Backed, Change, Refit, Undone};
pub use correction::needs_dropping;
pub use files::{File, Revision, is_stale};
pub use folder::Folder;
pub use names::find as find_knight;
pub use settings::Settings;
pub use snapshot::{Evening, needs_event};
pub use status::{Coming, EventStatus, Status};
pub use views::{MasterView, MatchPrices, PlayersView, PriceList, PublicBet};
