//! Rules on trial: those of the folder, with the changes that a page's question asks for.
//!
//! `rule.KEY=VALUE` changes one rule, and `events=TEXT` replaces the stated events.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value as Json, json};
use toml_edit::{DocumentMut, Item};

use super::odds::{Column, precision};
use super::who::Who;
use crate::evening::{Action, Evening, File};
use crate::game::Event;
use crate::output::label;
use crate::rules::Rules;
use crate::sheet::source;
use crate::sim::Scenario;
use crate::web::visit::Visit;
use crate::{Error, Result};

pub struct Trial {
    pub saved: Arc<Evening>,
    /// The evening under the rules on trial, unless there is no change or there is a fault.
    tried: Option<Arc<Evening>>,
    /// The rules before any control is moved, and with as many of the controls as are sound.
    pub base: Rules,
    pub rules: Rules,
    pub saved_events: String,
    pub events: String,
    pub event_faults: Vec<TextFault>,
    /// By key.
    pub faults: BTreeMap<String, String>,
    /// Why sound rules do not suit the knights or the results so far.
    refusal: Option<String>,
    changes: Vec<String>,
    /// The rules file that adopting them would write.
    toml: String,
    /// The part of the question that every link among these pages keeps.
    pub query: BTreeMap<String, String>,
}

/// A fault in the text of the stated events. Lines and columns count from 1.
#[derive(Serialize)]
pub struct TextFault {
    pub line: Option<usize>,
    column: usize,
    words: String,
}

impl Trial {
    pub fn of(visit: &Visit) -> Result<Self> {
        let (saved, question) = (visit.evening()?, &visit.question);
        let path = File::Rules.path(saved.folder());
        let (rules, toml) = (saved.scenario().rules.clone(), source::text(&path)?);
        let (rest, saved_events) = split_events(&toml)?;
        let mut trial = Self {
            query: [("token".to_owned(), visit.site.token.clone())].into(),
            events: question.get("events").unwrap_or(&saved_events).to_owned(),
            base: rules.clone(),
            tried: None,
            event_faults: Vec::new(),
            faults: BTreeMap::new(),
            refusal: None,
            changes: Vec::new(),
            saved,
            rules,
            saved_events,
            toml,
        };
        if trial.events != trial.saved_events {
            trial.restate_events(&path, &rest);
        }
        for (key, value) in question.under("rule.") {
            trial.set(key, value)?;
        }
        if !trial.changes.is_empty() && !trial.is_faulty() {
            match visit.preview(&trial.toml, &trial.action()) {
                Ok(tried) => trial.tried = Some(tried),
                Err(fault) => trial.refusal = Some(label::capital(&fault.to_string())),
            }
        }
        Ok(trial)
    }

    fn restate_events(&mut self, path: &std::path::Path, rest: &str) {
        self.query.insert("events".to_owned(), self.events.clone());
        self.changes.push("your own events".to_owned());
        self.toml = format!("{}\n\n{}\n", rest.trim_end(), self.events.trim_end());
        let lines_above = rest.trim_end().lines().count() + 1;
        let Ok(rules) = Rules::read_text(path, &self.toml) else {
            let faults = Rules::from_text(&File::Rules.to_string(), &self.toml).err().unwrap_or_default();
            self.event_faults.extend(faults.into_iter().map(|fault| TextFault {
                line: fault.line.checked_sub(lines_above).filter(|&line| line > 0),
                column: fault.column,
                words: fault.message,
            }));
            return;
        };
        (self.base, self.rules) = (rules.clone(), rules);
    }

    /// A key that these rules lack is passed over: its event may have just been taken out.
    fn set(&mut self, typed: &str, value: &str) -> Result<()> {
        let Ok(key) = self.rules.key(typed).map(|key| key.to_string()) else { return Ok(()) };
        self.query.insert(format!("rule.{key}"), value.to_owned());
        let mut rules = self.rules.clone();
        match rules.set(&key, value).and_then(|()| rules.check().map_err(|fault| fault.to_string())) {
            Ok(()) if rules == self.rules => return Ok(()),
            Ok(()) if self.event_faults.is_empty() => self.toml = rewritten(&self.toml, &rules, &key)?,
            Ok(()) => {}
            Err(fault) => {
                self.faults.insert(key.clone(), label::capital(&fault));
                rules = self.rules.clone();
            }
        }
        self.changes.push(if value.contains('\n') { key } else { format!("{key} = {value}") });
        self.rules = rules;
        Ok(())
    }

    pub fn is_faulty(&self) -> bool {
        !self.faults.is_empty() || !self.event_faults.is_empty() || self.refusal.is_some()
    }

    pub fn action(&self) -> Action {
        Action::AdoptRules { toml: self.toml.clone() }
    }

    /// The knights under the rules on trial, with no draw and no results.
    pub fn afresh(&self) -> Scenario {
        Scenario { state: Arc::default(), ..self.tried.as_ref().unwrap_or(&self.saved).scenario().clone() }
    }

    /// The address's query with one more change.
    pub fn query_with(&self, more: impl IntoIterator<Item = (String, String)>) -> BTreeMap<String, String> {
        self.query.clone().into_iter().chain(more).collect()
    }

    /// What `trial.html` needs.
    pub fn summary(&self) -> Json {
        json!({ "query": self.query, "changes": self.changes, "is_faulty": self.is_faulty(), "refusal": self.refusal })
    }

    /// Each knight's odds before and after. Unless one is asked for, the event is that of the latest change.
    pub fn comparison(&self, visit: &Visit) -> Result<Json> {
        let (before, after) = (self.saved.scenario(), self.tried.as_ref().unwrap_or(&self.saved).scenario());
        let (contests, status) = (after.rules.contests(), self.saved.status());
        let named = |word: &str| contests.iter().copied().find(|event| event.to_string() == word);
        let moved =
            visit.question.under("rule.").filter_map(|(key, _)| key.split('.').find_map(named)).last();
        let added = contests.iter().copied().rfind(|event| !before.rules.contests().contains(event));
        let usual = after.rules.championship().or(status.current).filter(|event| contests.contains(event));
        let event = named(visit.question.text("show")).or(moved).or(added).or(usual).unwrap_or(contests[0]);
        let (old, new) = (visit.odds(before)?, visit.odds(after)?);
        let column = Column::headline(after, &new, event).compared(&old, Some);
        // The rows keep their order while a control moves.
        let order = Some(Column::headline(before, &old, event).ranking)
            .filter(|order| order.len() == column.ranking.len());
        let title = |event: Event| if event == Event::All { "Champion" } else { label::event(event) };
        Ok(json!({
            "events": contests.iter().map(|&event| (event.to_string(), title(event))).collect::<Vec<_>>(),
            "knights": after.roster.ids().map(|knight| Who::new(&status, knight)).collect::<Vec<_>>(),
            "order": order.as_ref().unwrap_or(&column.ranking),
            "is_tried": self.tried.is_some(),
            "precision": precision(&new),
            "column": column,
        }))
    }
}

fn document(toml: &str) -> Result<DocumentMut> {
    toml.parse().map_err(|fault| Error::input(format!("{}: {fault}", File::Rules)))
}

/// A rules file without its stated events, and those events alone.
fn split_events(toml: &str) -> Result<(String, String)> {
    let (mut rest, mut events) = (document(toml)?, DocumentMut::new());
    if let Some(mut table) = rest.remove("events").and_then(|item| item.into_table().ok()) {
        table.set_dotted(false);
        table.set_implicit(true);
        events.insert("events", Item::Table(table));
    }
    Ok((rest.to_string(), events.to_string().trim_start().to_owned()))
}

/// A rules file with the value that `key` has in `rules`. Its comments and its own spelling of the key are kept.
fn rewritten(toml: &str, rules: &Rules, key: &str) -> Result<String> {
    fn find(item: &Item, path: Vec<String>, is_it: &dyn Fn(&str) -> bool) -> Option<Vec<String>> {
        let Some(table) = item.as_table_like() else { return is_it(&path.join(".")).then_some(path) };
        table.iter().find_map(|(name, item)| find(item, [&path[..], &[name.to_owned()]].concat(), is_it))
    }
    let mut document = document(toml)?;
    let path = find(document.as_item(), Vec::new(), &|own| rules.key(own).is_ok_and(|own| own == key));
    let path = path.unwrap_or_else(|| key.split('.').map(str::to_owned).collect());
    let written = toml::Value::try_from(rules.get(key)).ok().and_then(|value| value.to_string().parse().ok());
    let mut value: toml_edit::Value =
        written.ok_or_else(|| Error::failure(format!("cannot write `{key}`")))?;
    let item = path.iter().fold(document.as_item_mut(), |table, name| &mut table[name.as_str()]);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
    Ok(document.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    #[test]
    fn a_changed_rule_keeps_the_files_comments_and_spelling() {
        let rules = Rules::standard(Game::Vionhous)
            .with("duel.armour", "plate")
            .unwrap()
            .with("joust.tilts", "5")
            .unwrap();
        let old = "base = \"vionhous\"\n[duel]\n# Mike's idea\narmor = \"chain\" # for now\n";
        let new = rewritten(old, &rules, "duel.armour").unwrap();
        assert_eq!(new, old.replace("chain", "plate"));
        let both = rewritten(&new, &rules, "joust.tilts").unwrap();
        assert_eq!(Rules::from_toml(&both), Ok(rules));
    }

    #[test]
    fn stated_events_are_split_off_however_they_are_written() {
        for events in
            ["[events.bow]\nrounds = 3\n", "events.bow.rounds = 3\n", "events = { bow = { rounds = 3 } }\n"]
        {
            let toml = format!("base = \"planchet\"\n{events}[sword]\nswings = 5\n");
            let (rest, events) = split_events(&toml).unwrap();
            assert!(!rest.contains("bow"), "{rest}");
            assert_eq!(format!("{rest}\n{events}").parse::<toml::Table>(), toml.parse());
        }
    }
}
