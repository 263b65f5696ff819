//! The one result table that every simulation gives.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::game::{Event, Game, KnightId, Outcome};
use crate::value::{Value, Values};

/// The version of the stored result formats: JSON and Parquet.
pub const FORMAT: u32 = 1;

/// What was played: enough to repeat the result. It is JSON's `run` and Parquet's metadata.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub format: u32,
    pub version: String,
    /// As typed, less the flags that cannot change a row.
    pub command: String,
    pub seed: u64,
    #[serde(rename = "contest")]
    pub scenario: ScenarioKind,
    /// The event, unless the whole tournament was played.
    pub event: Option<String>,
    /// Every rule, nested as in a rules file; `base` names the game.
    pub rules: serde_json::Value,
    /// Each knight's `name` and the fields that he states.
    pub knights: Vec<serde_json::Map<String, serde_json::Value>>,
    /// The draw and the results so far that every run started from, if any.
    #[serde(default, skip_serializing_if = "serde_json::Value::is_null")]
    pub held_to: serde_json::Value,
    pub effort: Effort,
    pub axes: Vec<Axis>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// The work was stopped: the rows are those of the first cells only.
    #[serde(default)]
    pub partial: bool,
}

impl Run {
    pub fn name(&self, knight: KnightId) -> &str {
        self.knights[usize::from(knight)].get("name").and_then(|name| name.as_str()).unwrap_or_default()
    }

    pub fn game(&self) -> Option<Game> {
        self.rules.get("base")?.as_str()?.parse().ok()
    }

    /// The cells of the whole sweep, whatever the shard. With no axis there is one.
    pub fn cells(&self) -> u64 {
        self.axes.iter().map(|axis| axis.values.len() as u64).product()
    }

    pub fn part(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// How many cells fall to this shard.
    pub fn own_cells(&self) -> u64 {
        let shard = self.part();
        self.cells().saturating_sub(shard.part - 1).div_ceil(shard.of)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScenarioKind {
    Match,
    Tournament,
}

/// How long each cell is played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    Runs(u64),
    /// Until every probability's 95% interval is at most this wide on each side.
    Precision(f64),
}

/// The `part`-th of `of` parts of a sweep, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub part: u64,
    pub of: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { part: 1, of: 1 };

    /// The shard's cells, in order. They are dealt out in turn, so slow corners are shared.
    pub fn cells(self, all: u64) -> impl Iterator<Item = u64> + Clone {
        (self.part - 1..all).step_by(self.of as usize)
    }
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(part, of)| Some((part.trim().parse().ok()?, of.trim().parse().ok()?)));
        match numbers {
            Some((part, of)) if (1..=of).contains(&part) => Ok(Self { part, of }),
            _ => Err("write it as K/N with K from 1 to N, such as 2/8"),
        }
    }
}

/// One thing that a sweep varies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// As typed: `a.thac0`, `Sir Odo.ac`, `rules.sword.swings`.
    pub name: String,
    /// The knight whose field it is, or none for a rule.
    pub knight: Option<KnightId>,
    /// The field or the rule: `thac0`, `joust.ac`, `sword.swings`.
    pub key: String,
    pub values: Values,
}

/// Where `cell` lies along each axis. Cells are counted with the last axis turning fastest.
pub fn coordinates(axes: &[Axis], mut cell: u64) -> Vec<usize> {
    let mut along = vec![0; axes.len()];
    for (index, axis) in along.iter_mut().zip(axes).rev() {
        let len = axis.values.len() as u64;
        *index = (cell % len) as usize;
        cell /= len;
    }
    along
}

/// The value of each axis in `cell`.
pub fn axis_values(axes: &[Axis], cell: u64) -> Vec<Value> {
    axes.iter().zip(coordinates(axes, cell)).map(|(axis, index)| axis.values.get(index)).collect()
}

/// One outcome for one knight. Rows are ordered by cell, then event, then knight, then outcome.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ResultRow {
    pub cell: u64,
    pub event: Event,
    pub knight: KnightId,
    pub outcome: Outcome,
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
    pub exact: Option<f64>,
    pub runs: u64,
}

/// A whole result, in memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub run: Run,
    pub rows: Vec<ResultRow>,
}

/// Takes rows as they are finished: always whole cells, and in order.
pub trait Sink {
    fn take(&mut self, rows: &[ResultRow]) -> Result<()>;
}

impl Sink for Vec<ResultRow> {
    fn take(&mut self, rows: &[ResultRow]) -> Result<()> {
        self.extend_from_slice(rows);
        Ok(())
    }
}
