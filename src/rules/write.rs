//! Writing rules as a file.

use serde_json::Value as Json;

use super::event::EventRules;
use super::template::{about, lines};
use super::{Rules, stated};

impl Rules {
    /// A complete, commented rules file that reads back as these rules.
    pub fn to_toml(&self) -> String {
        filled(self)
    }
}

/// The game's file with the values of `rules` in it, and then the stated events.
fn filled(rules: &Rules) -> String {
    let (mut text, mut is_replaced) = (String::new(), false);
    for (line, key) in lines(rules.game()) {
        if let Some(heading) = line.strip_prefix('[') {
            is_replaced = rules.replacement(heading.trim_end_matches(']')).is_some();
        }
        match (key.and_then(|key| rules.get(&key)), line.split_once(" = ")) {
            _ if is_replaced => {}
            (Some(value), Some((name, _))) => text += &format!("{name} = {}\n", written(&value)),
            _ => text += &format!("{line}\n"),
        }
    }
    rules.1.iter().fold(text, |text, own| text + &stated_event(rules, own).unwrap_or_default())
}

fn stated_event(rules: &Rules, own: &EventRules) -> Option<String> {
    let name = toml_edit::Key::new(own.event.to_string());
    let mut text = format!("\n[events.{name}]\n");
    for key in own.stated_keys() {
        let value = rules.get(&format!("{}{key}", own.heading))?;
        text += &format!("# {}\n{key} = {}\n", about(&key), written(&value));
    }
    Some(text + &stated::toml(own.stated.as_ref()?))
}

fn written(value: &Json) -> String {
    toml::Value::try_from(value).expect("no rule is null").to_string()
}
