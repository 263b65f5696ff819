//! Reading and setting any whole-numbered field of a knight, for one event.

use crate::game::Event;
use crate::knight::Knight;
use crate::planchet::Brawler;
use crate::rules::{Rulebook, Rules};

/// The field as he states it, or as the rules fill it in.
pub fn get(knight: &Knight, event: Event, field: &str, rules: &Rules) -> Option<i32> {
    let fields = knight.fields(event);
    let (level, fc) = (fields.level.map(|level| level as i32), fields.fc.map(|fc| fc as i32));
    match (field, &rules.0) {
        ("level", _) => level,
        ("thac0", _) => fields.thac0.or(level.map(|level| rules.blank().thac0_at(level))),
        ("ac", _) => fields.ac,
        ("to_hit", _) => fields.to_hit.or(Some(0)),
        ("hp", Rulebook::Planchet(rules)) => fields.hp.or(Brawler::new(knight, rules).ok().map(|own| own.hp)),
        ("hp", _) => fields.hp,
        ("fc", _) => fc,
        ("honour", _) => fields.honour.or(knight.fields(Event::All).fc.map(|fc| fc as i32)),
        _ => {
            let (_, name, blank) =
                rules.custom_fields().into_iter().find(|own| (own.0, own.1.as_str()) == (event, field))?;
            Some(knight.custom(name, event).ok()?.unwrap_or(blank))
        }
    }
}

/// The knight with the field set for `event` alone if it can be, and the key that it was set under. There is none
/// if the value is out of range.
pub fn with(knight: &Knight, event: Event, field: &str, value: impl ToString) -> Option<(Knight, String)> {
    let (mut knight, value) = (knight.clone(), value.to_string());
    let mut keys =
        [format!("{event}.{field}"), field.to_owned()].into_iter().skip(usize::from(event == Event::All));
    let key = keys.find(|key| knight.set(key, &value).is_ok())?;
    Some((knight, key))
}
