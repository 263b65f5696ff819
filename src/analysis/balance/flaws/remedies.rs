//! The changes to the rules that are worth trying against each flaw.

use super::reading::Flaw;
use crate::analysis::balance::change::{Change, written};
use crate::game::{Event, EventKind};
use crate::rules::{Domain, Rulebook, Rules};

/// Changes to one rule, from the mildest to the strongest. A search goes no further than it has to.
pub type Ladder = Vec<Change>;

/// What the events call the rule that says how long a match is.
const LENGTHS: [&str; 4] = ["swings", "passes", "tilts", "rounds"];

/// The ladders to try against `flaw` in `event`, the likeliest first. A rule that these rules lack has none.
pub fn against(flaw: Flaw, event: Event, rules: &Rules) -> Vec<Ladder> {
    let own = EventRules { rules, event };
    let is_scheduled = rules.game().kind(event) == Some(EventKind::Scheduled);
    let lots = || own.words("ties", &["lots"]);
    let length =
        |values: fn(i64) -> Vec<i64>| LENGTHS.iter().flat_map(|name| own.numbers(name, values)).collect();
    let mut ladders = match flaw {
        Flaw::WeakChallenger | Flaw::UnevenDuel => own.duel(),
        Flaw::ForegoneJoust | Flaw::UnevenTies => vec![
            lots(),
            length(|now| vec![now + 2, now + 4]),
            own.numbers("saddle_target", |now| vec![now + 2, now + 4, now + 6]),
        ],
        Flaw::NoUnhorsing => {
            // At the margin for a strike to the head, or under it, there would be no such strikes.
            let head = own.word("head_margin").and_then(|head| head.parse().ok()).unwrap_or(0_i64);
            vec![own.numbers("unhorse_margin", |now| (head + 1..now).rev().collect())]
        }
        Flaw::Birth => vec![own.birth_bonuses()],
        Flaw::AllLuck if is_scheduled => {
            vec![
                length(|now| vec![now + (now + 1) / 2, 2 * now, 4 * now]),
                own.numbers("best_of", |now| vec![now + 2]),
            ]
        }
        Flaw::AllLuck if event == Event::Duel => own.duel(),
        Flaw::AllLuck => {
            vec![
                own.numbers("saddle_target", |now| vec![now + 2, now + 4]),
                length(|now| vec![now + 2]),
                lots(),
            ]
        }
        // Shorter matches would level the field too, but only by making a lottery of the event. So only the
        // rules that move honour are tried, and what they cannot cure is left to a handicap.
        Flaw::Runaway | Flaw::NoHope => vec![
            own.numbers("melee.honour_lost.general", |now| vec![now / 2, 1]),
            own.numbers("stake", |now| vec![now + 1, now + 2, now + 4]),
        ],
        Flaw::Bye | Flaw::SmallGroup => own.draws(),
        Flaw::Command => vec![own.words("captains", &["best_rated"])],
        Flaw::Injuries => ["knockout_injury", "fall_injury"]
            .map(|key| own.numbers(key, |now| (0..now).rev().collect()))
            .into(),
        Flaw::Deaths => vec![own.words("mercy", &["1"]), own.words("yield_at", &["0.25", "0.5"])],
        Flaw::Slow => vec![
            length(|now| vec![now * 3 / 4, now / 2, now / 4]),
            own.numbers("bouts", |now| vec![now - 2, 1]),
            own.numbers("best_of", |_| vec![1]),
            own.words("format", own.shorter_formats()),
            own.words("armour", &own.armours()[..own.armours().len().min(3)]),
            own.words("terms", &["first_blood"]),
            own.words("yield_at", &["0.5"]),
        ],
    };
    for ladder in &mut ladders {
        ladder.dedup();
    }
    ladders.retain(|ladder| !ladder.is_empty());
    ladders
}

/// A ladder back to the standard value for each rule that has been changed and can bear on `event`.
pub fn restoring(event: Event, rules: &Rules) -> Vec<Ladder> {
    let standard = Rules::standard(rules.game());
    let bears = |key: &str| event_of(key, rules).is_none_or(|own| event.includes(own));
    let ladder = |key: &str| {
        let (now, usual) = rules.get(key).zip(standard.get(key)).filter(|(now, usual)| now != usual)?;
        let halfway = now.as_i64().zip(usual.as_i64()).filter(|(now, usual)| now.abs_diff(*usual) > 1);
        let halfway = halfway.map(|(now, usual)| Change::of(key, now.midpoint(usual)));
        Some(halfway.into_iter().chain([Change::of(key, written(usual))]).collect())
    };
    let keys = rules.keys().into_iter().filter(|key| bears(key) && rules.domain(key) != Some(Domain::Table));
    keys.filter_map(ladder).collect()
}

/// The event that a rule belongs to, unless it is a rule of the whole game.
pub fn event_of(key: &str, rules: &Rules) -> Option<Event> {
    let (heading, _) = key.strip_prefix("events.").unwrap_or(key).split_once('.')?;
    rules.events().into_iter().find(|event| event.to_string() == heading)
}

/// The rules as one event sees them.
struct EventRules<'a> {
    rules: &'a Rules,
    event: Event,
}

impl EventRules<'_> {
    /// The full key of the event's own rule of this name, or else of the game's.
    fn key(&self, name: &str) -> Option<String> {
        let keys =
            [format!("events.{}.{name}", self.event), format!("{}.{name}", self.event), name.to_owned()];
        keys.into_iter().find(|key| self.rules.get(key).is_some() && self.rules.is_in_use(key))
    }

    fn word(&self, name: &str) -> Option<String> {
        self.rules.get(&self.key(name)?).map(written)
    }

    fn words(&self, name: &str, words: &[impl ToString]) -> Ladder {
        let Some(key) = self.key(name) else { return Ladder::new() };
        words.iter().map(|word| Change::of(&key, word.to_string())).collect()
    }

    /// `values` is given the value in force.
    fn numbers(&self, name: &str, values: impl Fn(i64) -> Vec<i64>) -> Ladder {
        let now = self.word(name).and_then(|now| now.parse().ok());
        self.words(name, &now.map(values).unwrap_or_default())
    }

    /// The columns of the man-to-man table, which run from the lightest armour to the heaviest.
    fn armours(&self) -> &[String] {
        match &self.rules.0 {
            Rulebook::Vionhous(rules) => &rules.duel.table.armours,
            Rulebook::Planchet(_) => &[],
        }
    }

    fn duel(&self) -> Vec<Ladder> {
        vec![
            self.words("terms", &["knockout"]),
            self.words("ties", &["lots"]),
            self.words("armour", self.armours()),
            self.words("blows", &["alternate"]),
            self.words("choices", &["random"]),
        ]
    }

    /// Each step caps every bonus one lower, so that the ranks keep their order.
    fn birth_bonuses(&self) -> Ladder {
        let bonus = |rank: &str| {
            let key = self.key(&format!("birth_bonus.{rank}"))?;
            Some((self.rules.get(&key)?.as_i64()?, key))
        };
        let bonuses: Vec<(i64, String)> = ["king", "noble", "knight"].into_iter().filter_map(bonus).collect();
        let capped = |most: i64| {
            let over = bonuses.iter().filter(|(bonus, _)| *bonus > most);
            Change(over.map(|(_, key)| (key.clone(), most.to_string())).collect())
        };
        (0..bonuses.iter().map(|(bonus, _)| *bonus).max().unwrap_or(0)).rev().map(capped).collect()
    }

    /// The formats that take fewer matches than the one in force, the nearest first.
    fn shorter_formats(&self) -> &'static [&'static str] {
        match self.word("format").as_deref() {
            Some("round_robin") => &["groups", "double_elimination", "knockout"],
            Some("groups" | "double_elimination") => &["knockout"],
            _ => &[],
        }
    }

    /// Ways to have no byes and even groups, or to make knights earn them.
    fn draws(&self) -> Vec<Ladder> {
        if self.key("group_size").is_none() {
            return vec![self.words("draw", &["seeded"]), self.words("format", &["round_robin"])];
        }
        vec![
            self.numbers("group_size", |now| vec![now + 1, now - 1, now + 2, 2 * now]),
            self.words("smallest_group", self.word("group_size").as_slice()),
            self.words("format", &["round_robin"]),
        ]
    }
}
