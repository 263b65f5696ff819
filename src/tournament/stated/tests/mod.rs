//! Stated events against arithmetic, against the built-in events, and against their own dice.

mod faults;
mod matches;
mod rewards;

use crate::contest::{Detail, Endings};
use crate::game::Event;
use crate::rules::Rules;
use crate::rules::stated::ReadyMade;
use crate::sim::arbitrary::roster;
use crate::tournament::{Match, MatchRules};
use crate::words::Worded;

/// Planchet with one more event, `test`, whose keys are `body`.
fn stating(body: &str) -> crate::Result<Rules> {
    Rules::from_toml(&format!("base = 'planchet'\n[events.test]\n{body}"))
}

fn ready_made(name: &str) -> Rules {
    Rules::from_toml(&format!("base = 'planchet'\n{}", ReadyMade::from_word(name).unwrap().text)).unwrap()
}

fn test() -> Event {
    Event::named("test").unwrap()
}

fn between(rules: &Rules, event: Event, knights: [&str; 2], must_have_winner: bool) -> crate::Result<Match> {
    let (rules, knights) = (MatchRules::of(rules, event).unwrap(), roster(&knights));
    let [a, b] = [0, 1].map(|knight| rules.contestant(knights.knight(knight)));
    Ok(rules.between([&a?, &b?], must_have_winner, Detail::Score))
}

/// The endings of a match of `test` that must have a winner.
fn endings(body: &str, knights: [&str; 2]) -> Endings {
    between(&stating(body).unwrap(), test(), knights, true).unwrap().chain().unwrap().solve()
}
