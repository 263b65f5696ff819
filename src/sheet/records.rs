//! TOML and JSON: a list of records, each a row.

use std::collections::HashMap;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Layout;
use super::grid::{Grid, MOST_CELLS, Shape, too_many_cells};
use crate::diagnostic::Problem;
use crate::words::fold;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Json,
    Toml,
}

impl Syntax {
    /// By the extension, or by the look of the text where that says nothing.
    pub fn of(name: &str, text: &str) -> Option<Self> {
        let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
        let opening: String = text.chars().filter(|c| !c.is_whitespace()).take(2).collect();
        let is_table = |line: &str| line.starts_with('[') && line.ends_with(']');
        let is_list = |line: &str| line.split_once('=').is_some_and(|(_, rest)| rest.trim().starts_with('['));
        let mut lines = text.lines().map(str::trim);
        match extension.as_deref() {
            Some("toml") => Some(Self::Toml),
            Some("json" | "jsonl") => Some(Self::Json),
            _ if ["{\"", "[{"].contains(&opening.as_str()) => Some(Self::Json),
            Some("csv" | "tsv") => None,
            _ => lines.any(|line| is_table(line) || is_list(line)).then_some(Self::Toml),
        }
    }
}

pub fn grid(text: &str, syntax: Syntax, layout: &Layout, doubts: &mut Vec<Problem>) -> Result<Grid, Problem> {
    // A parsed tree is many times the size of its text, so the text is sized up first.
    layout.allow(
        text.matches("[[").count().max(text.matches(&format!("\"{}\"", layout.first_column())).count()),
    )?;
    if text.matches([',', '=', '{']).count() > MOST_CELLS {
        return Err(too_many_cells());
    }
    let root = match syntax {
        Syntax::Toml => toml::from_str(text).map_err(|fault: toml::de::Error| {
            let before = text.get(..fault.span().map_or(0, |span| span.start)).unwrap_or_default();
            let (line, why) = (before.matches('\n').count() + 1, fault.message());
            Problem::BadToml { line, why: why.into() }
        })?,
        Syntax::Json => {
            let values = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<_>, _>>();
            let mut values =
                values.map_err(|why| Problem::BadSyntax { syntax: "JSON", why: why.to_string() })?;
            if values.len() == 1 { values.remove(0) } else { Node::List(values) }
        }
    };
    let mut columns = HashMap::new();
    let (mut keys, mut grid) = (Grid::new(Shape::Records), Grid::new(Shape::Records));
    for (number, record) in (1..).zip(records(root, layout, doubts)?) {
        if !matches!(record, Node::Table(_)) {
            return Err(Problem::BareEntry { entry: number, example: layout.first_column().into() });
        }
        let mut seen = HashMap::new();
        record.flatten("", &mut |key, text| {
            // A key that one record repeats makes a second column, and is reported as such.
            let repeat = *seen.entry(key.to_owned()).and_modify(|count| *count += 1).or_insert(0);
            let next = columns.len();
            let column = *columns.entry((key.to_owned(), repeat)).or_insert(next);
            if column == next {
                keys.put(0, column, key)?;
            }
            grid.put(number, column, text)
        })?;
    }
    grid.lines.splice(..0, keys.lines);
    Ok(grid)
}

/// Finds the records: a bare list, the list under a fitting key, or tables keyed by name.
fn records(root: Node, layout: &Layout, doubts: &mut Vec<Problem>) -> Result<Vec<Node>, Problem> {
    let Node::Table(mut entries) = root else { return Ok(root.into_list(layout)) };
    let fits = |key: &str| [layout.rows, layout.rows.trim_end_matches('s')].map(fold).contains(&fold(key));
    let holds_rows = |(key, node): &(String, Node)| fits(key) && node.holds_tables();
    // A saved result lists what it was played with under `run`.
    if let Some(place) = entries.iter().position(|(key, _)| key == "run")
        && let (_, Node::Table(run)) = entries.remove(place)
        && let Some((_, node)) = run.into_iter().find(holds_rows)
    {
        return Ok(node.into_list(layout));
    }
    let any_list =
        || entries.iter().position(|(_, node)| matches!(node, Node::List(_)) && node.holds_tables());
    let Some(place) = entries.iter().position(holds_rows).or_else(any_list) else {
        return Ok(Node::Table(entries).into_list(layout));
    };
    // One character with a list of his belongings looks much like a list with a title.
    let (own, listed) = (known_keys(&entries, layout), entries[place].1.most_known_keys(layout));
    if !fits(&entries[place].0) && own >= listed.max(1) {
        if own > 1 {
            return Ok(vec![Node::Table(entries)]);
        }
        let (key, example) = (entries.swap_remove(place).0, layout.first_column().into());
        return Err(Problem::NotAList { key, rows: layout.rows.into(), example });
    }
    let (used, node) = entries.remove(place);
    doubts.extend(entries.into_iter().map(|(key, _)| Problem::IgnoredList { key, read: used.clone() }));
    Ok(node.into_list(layout))
}

/// How many of a table's keys name columns of the layout.
fn known_keys(entries: &[(String, Node)], layout: &Layout) -> usize {
    entries.iter().take(1000).filter(|(key, _)| layout.column(key).is_some()).count()
}

/// A value of either syntax. Unlike theirs, its tables keep a key that is repeated.
enum Node {
    Text(String),
    List(Vec<Node>),
    Table(Vec<(String, Node)>),
}

impl Node {
    fn holds_tables(&self) -> bool {
        let is_table = |node: &Self| matches!(node, Self::Table(_));
        match self {
            Self::Text(_) => false,
            Self::List(items) => items.iter().any(is_table),
            Self::Table(entries) => entries.iter().all(|(_, node)| is_table(node)),
        }
    }

    /// The most keys that the layout knows in any of a list's first records.
    fn most_known_keys(&self, layout: &Layout) -> usize {
        let Self::List(items) = self else { return 0 };
        let known =
            |item: &Self| if let Self::Table(entries) = item { known_keys(entries, layout) } else { 0 };
        items.iter().take(50).map(known).max().unwrap_or(0)
    }

    fn into_list(self, layout: &Layout) -> Vec<Self> {
        let keyed = self.holds_tables();
        match self {
            Self::List(items) => items,
            Self::Table(entries) if keyed => {
                let first = layout.first_column();
                let named = entries.into_iter().map(|(name, mut record)| {
                    if let Self::Table(fields) = &mut record
                        && !fields.iter().any(|(key, _)| fold(key) == fold(first))
                    {
                        fields.insert(0, (first.to_owned(), Self::Text(name)));
                    }
                    record
                });
                named.collect()
            }
            single => vec![single],
        }
    }

    /// Gives each value with its dotted key: `sword = { to_hit = 1 }` is `sword.to_hit`.
    fn flatten(
        &self,
        key: &str,
        take: &mut impl FnMut(&str, &str) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        match self {
            Self::Table(entries) => entries.iter().try_for_each(|(inner, node)| {
                // No column has so long a name, and each level would copy it.
                let outer = &key[..key.floor_char_boundary(200)];
                node.flatten(format!("{outer}.{inner}").trim_start_matches('.'), take)
            }),
            Self::List(items) if items.is_empty() => take(key, "none"),
            _ => take(key, &self.text()),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::List(items) => items.iter().map(Self::text).collect::<Vec<_>>().join(", "),
            Self::Table(_) => "{…}".to_owned(),
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

macro_rules! visit_as_text {
    ($($visit:ident: $type:ty),+) => {
        $(fn $visit<E>(self, value: $type) -> Result<Node, E> {
            Ok(Node::Text(value.to_string()))
        })+
    };
}

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a number, a list or a table")
    }

    visit_as_text!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Text(String::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let mut entries: Vec<(String, Node)> =
            std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>()?;
        // The toml crate hands a date over as a table with one private key.
        let is_date = matches!(&entries[..], [(key, _)] if key.starts_with("$__toml"));
        Ok(if is_date { entries.remove(0).1 } else { Node::Table(entries) })
    }
}
