//! The keys of an event's format.

use serde_json::Value as Json;

use super::key::{Domain, Key, Keyed, Rule, keys};
use crate::formats::{Criterion, Format, FormatKind, Settings, WithdrawnResults};
use crate::words::Worded;

pub const KEYS: &[Key<Settings>] = keys! {
    best_of: i32 [1, 99],
    final_best_of: i32 [0, 99],
    third_place: bool,
    final_reset: bool,
    group_size: i32 [2, 16],
    smallest_group: i32 [2, 16],
    advance: i32 [1, 4],
    points.win: i32 [-100, 100],
    points.draw: i32 [-100, 100],
    points.loss: i32 [-100, 100],
    rank_by: Vec<Criterion>,
    withdrawn_results: WithdrawnResults,
};

/// The key that names the format itself.
pub const KIND: &str = "format";

impl Keyed for Format {
    fn domain(&self, key: &str) -> Option<Domain> {
        if key == KIND {
            Some(FormatKind::domain([0; 2]))
        } else {
            Key::find(KEYS, key).map(|key| (key.domain)())
        }
    }

    fn get(&self, key: &str) -> Option<Json> {
        if key == KIND {
            Some(self.kind.write())
        } else {
            Key::find(KEYS, key).map(|key| (key.get)(&self.settings))
        }
    }

    fn set(&mut self, key: &str, text: &str) -> Option<Result<(), String>> {
        if key == KIND {
            return Some(FormatKind::from_word(text).map(|kind| self.kind = kind));
        }
        let mut settings = self.settings.clone();
        Some((Key::find(KEYS, key)?.set)(&mut settings, text).and_then(|()| {
            match [settings.best_of, settings.final_best_of].into_iter().find(|&own| own > 0 && own % 2 == 0)
            {
                Some(even) => {
                    Err(format!("the best of {even} could end level; use {} or {}", even - 1, even + 1))
                }
                None => {
                    self.settings = settings;
                    Ok(())
                }
            }
        }))
    }
}

impl Rule for Vec<Criterion> {
    fn domain(_: [i32; 2]) -> Domain {
        Domain::Text
    }

    fn read(text: &str, bounds: [i32; 2]) -> Result<Self, String> {
        let mut criteria = Self::new();
        for word in Vec::<String>::read(text, bounds)? {
            match Criterion::from_word(&word)? {
                twice if criteria.contains(&twice) => {
                    return Err(format!("`{twice}` is listed twice; keep one"));
                }
                criterion => criteria.push(criterion),
            }
        }
        Ok(criteria)
    }

    fn write(&self) -> Json {
        self.iter().map(|criterion| criterion.word()).collect()
    }
}
