//! A report as plain values: all that the templates are told.

use serde::Serialize;

use crate::knight::Knight;
use crate::output::chart::Chart;
use crate::output::strategy::d20;

/// The parts of a report in order, and the charts among them.
#[derive(Debug, Default)]
pub struct Document {
    pub title: String,
    pub subtitle: String,
    pub parts: Vec<Part>,
    /// Each chart, and what its own file is called.
    pub charts: Vec<(String, Chart)>,
}

/// Each kind has a setter of the same name in `main.typ`.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Part {
    Masthead,
    Summary {
        title: String,
        /// Over the cards.
        heading: String,
        /// A table of the players' knights, if there are any.
        players: Option<Box<Part>>,
        events: Vec<Card>,
        points: Vec<Point>,
    },
    /// A `fresh` section starts a page.
    Section {
        title: String,
        fresh: bool,
    },
    Heading {
        text: String,
    },
    Text {
        text: String,
    },
    Lead {
        text: String,
    },
    Note {
        text: String,
    },
    /// The first columns hold words, and share the spare room as `words` says. The rest hold figures.
    Table {
        header: Vec<String>,
        words: Vec<f64>,
        rows: Vec<Vec<Cell>>,
    },
    /// Figures to look up by a row and a column.
    Grid {
        down_title: String,
        across_title: String,
        down: Vec<String>,
        across: Vec<String>,
        rows: Vec<Vec<String>>,
    },
    /// One of the document's `charts`.
    Chart {
        index: usize,
    },
    Market {
        title: String,
        terms: String,
        prices: Vec<(String, String)>,
    },
    PageBreak,
    Roll {
        names: Vec<Cell>,
    },
    Lists {
        lists: Vec<List>,
    },
    /// A column of places for each round, and one for the winner.
    Bracket {
        /// Each column's round, and the length of its meetings if they are series.
        titles: Vec<[String; 2]>,
        columns: Vec<Vec<Line>>,
        rows: usize,
    },
    Rolls {
        header: Vec<String>,
        rows: Vec<d20::Row>,
    },
    Groups {
        groups: Vec<Group>,
    },
    Cards {
        cards: Vec<MatchCard>,
    },
    Finding {
        lead: String,
        text: String,
        remarks: String,
    },
    Command {
        text: String,
    },
}

/// The favourites in one event.
#[derive(Debug, Serialize)]
pub struct Card {
    pub title: String,
    pub measure: String,
    pub leaders: Vec<Leader>,
}

#[derive(Debug, Serialize)]
pub struct Leader {
    pub name: String,
    pub figure: String,
    /// His figure as a share of the favourite's.
    pub share: f64,
}

/// A thing worth knowing.
#[derive(Debug, Serialize)]
pub struct Point {
    pub lead: String,
    pub text: String,
}

#[derive(Debug, Default, Serialize)]
pub struct Cell {
    pub text: String,
    /// Follows in small print.
    pub aside: String,
    pub marked: bool,
}

impl Cell {
    /// A knight's name. If a player rides him, it is marked and the player is named.
    pub fn knight(knight: &Knight) -> Self {
        let aside = knight.player().unwrap_or_default().to_owned();
        Self { text: knight.name().to_owned(), marked: !aside.is_empty(), aside }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

#[derive(Debug, Serialize)]
pub struct List {
    pub title: String,
    pub names: Vec<Cell>,
}

/// One place in a bracket.
#[derive(Debug, Default, Serialize)]
pub struct Line {
    /// A bye has no name, and a place that is not yet filled has an empty one.
    pub name: Option<String>,
    /// A player rides him.
    pub marked: bool,
    pub score: String,
    /// Who is to be written here, where the bracket's lines do not show it.
    pub hint: String,
    /// On the second place of a meeting that is yet to be won: its number, if it has one.
    pub number: String,
    /// How many rows down it lies, and where it joins the place that its winner takes.
    pub row: f64,
    pub joins: f64,
}

#[derive(Debug, Serialize)]
pub struct Group {
    pub title: String,
    pub rows: Vec<GroupRow>,
}

#[derive(Debug, Default, Serialize)]
pub struct GroupRow {
    pub name: Cell,
    /// His result against each knight of the group. There is none against himself.
    pub squares: Vec<Option<String>>,
    pub points: String,
}

#[derive(Debug, Serialize)]
pub struct MatchCard {
    pub title: String,
    pub sides: [CardSide; 2],
    /// How many matches each side has a box for.
    pub boxes: u8,
    pub note: String,
}

#[derive(Debug, Serialize)]
pub struct CardSide {
    pub name: Cell,
    pub needs: String,
    pub chance: String,
}

impl Document {
    pub fn add(&mut self, part: Part) -> &mut Self {
        self.parts.push(part);
        self
    }

    pub fn section(&mut self, title: impl Into<String>, fresh: bool) -> &mut Self {
        self.add(Part::Section { title: title.into(), fresh })
    }

    pub fn heading(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Part::Heading { text: text.into() })
    }

    pub fn lead(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Part::Lead { text: text.into() })
    }

    pub fn note(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Part::Note { text: text.into() })
    }

    /// Adds the chart's plots. Its title and notes are for its own file, where it stands alone.
    pub fn chart(&mut self, name: impl Into<String>, chart: Chart) -> &mut Self {
        self.charts.push((name.into(), chart));
        self.add(Part::Chart { index: self.charts.len() - 1 })
    }
}
