//! A rules file as a flat list of its keys and values, each with its place.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

/// One `key = value` of a file, under its full name.
pub struct Entry {
    pub key: String,
    pub key_at: Range<usize>,
    /// As it would be typed after `--set`.
    pub text: Result<String, String>,
    pub text_at: Range<usize>,
    /// If the value is a list of tables: each one's place and entries.
    pub rows: Vec<(Range<usize>, Vec<Entry>)>,
}

/// What is wrong, and at which bytes of the file.
pub type Fault = (Range<usize>, String);

/// In the order of the file.
pub fn entries(text: &str) -> Result<Vec<Entry>, Vec<Fault>> {
    let table = DeTable::parse(text).map_err(|error| {
        let fault = format!("{}; a line is `key = value`, with words in straight quotes", error.message());
        vec![(error.span().unwrap_or(0..0), fault)]
    })?;
    Ok(flattened(table.get_ref(), ""))
}

fn flattened(table: &DeTable<'_>, heading: &str) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (name, value) in table {
        let key = format!("{heading}{}", name.get_ref());
        let entry =
            |text, rows| Entry { key: key.clone(), key_at: name.span(), text, text_at: value.span(), rows };
        match value.get_ref() {
            // An event with nothing in it must still be noticed.
            DeValue::Table(table) if table.is_empty() && heading == "events." => {
                entries.push(Entry { key: format!("{key}.results"), ..entry(Ok(String::new()), Vec::new()) });
            }
            DeValue::Table(table) => entries.extend(flattened(table, &format!("{key}."))),
            DeValue::Array(items) => {
                let rows =
                    items.iter().map(|item| Some((item.span(), flattened(item.get_ref().as_table()?, ""))));
                entries.push(entry(typed(value.get_ref()), rows.collect::<Option<_>>().unwrap_or_default()));
            }
            plain => entries.push(entry(typed(plain), Vec::new())),
        }
    }
    entries.sort_by_key(|entry| entry.key_at.start);
    entries
}

fn typed(value: &DeValue<'_>) -> Result<String, String> {
    match value {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
            .map(|whole| whole.to_string())
            .map_err(|_| "the number is too large; use a smaller one".into()),
        DeValue::Float(real) => Ok(real.as_str().to_owned()),
        DeValue::Boolean(flag) => Ok(flag.to_string()),
        DeValue::Array(items) => items.iter().map(|item| Ok(typed(item.get_ref())? + "\n")).collect(),
        DeValue::Datetime(_) | DeValue::Table(_) => {
            Err("use a number, a word in quotes or a list of names".into())
        }
    }
}
