//! Chainmail's two tables, or a game master's own in the same shape.

use std::fmt;

use crate::sheet::number;
use crate::words::{fold, snake_case, suggest};

/// Enough for any table that people read, and few enough to solve at once.
const MOST_ROWS: usize = 24;
const MOST_COLUMNS: usize = 12;

/// What a lance does, by its rider's aim and the opponent's defence.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct JoustMatrix {
    pub aims: Vec<String>,
    pub defences: Vec<String>,
    /// By aim, then defence.
    pub letters: Vec<Vec<String>>,
    /// The defences that each aim leaves open to its rider.
    pub permitted: Vec<Vec<usize>>,
}

/// The 2d6 that hits, by weapon and armour.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ManToMan {
    pub weapons: Vec<String>,
    pub classes: Vec<i32>,
    pub armours: Vec<String>,
    /// By weapon, then armour.
    pub needs: Vec<Vec<i32>>,
}

/// Where `name` stands among a table's rows or columns.
pub fn place(name: &str, names: &[String]) -> Result<usize, String> {
    let found = names.iter().position(|known| known == name);
    found.or_else(|| names.iter().position(|known| fold(known) == fold(name))).ok_or_else(|| {
        format!("`{name}` is not in the table; {}", suggest(name, names.iter().map(String::as_str)))
    })
}

impl JoustMatrix {
    pub fn parse(text: &str) -> Result<Self, String> {
        let grid = Grid::parse(text, "aim, a column for each defence, and permitted_defences")?;
        let last = grid.columns.len() - 1;
        let letters = grid.read(0..last, |cell| {
            let known = !cell.is_empty() && cell.chars().all(|c| "BUHGMI/ ".contains(c.to_ascii_uppercase()));
            let letters = cell.to_ascii_uppercase().replace(['/', ' '], "");
            known.then_some(letters).ok_or_else(|| format!("`{cell}` is no result; use B, U, H, G, M or I"))
        })?;
        let permitted = grid.read(last..last + 1, |cell| {
            let column =
                |word: &str| word.parse::<usize>().ok().filter(|n| (1..=last).contains(n)).map(|n| n - 1);
            let columns: Option<std::collections::BTreeSet<_>> =
                cell.split_whitespace().map(column).collect();
            let columns = columns.filter(|columns| !columns.is_empty()).map(Vec::from_iter);
            columns.ok_or_else(|| {
                format!("`{cell}` is no list of defences; use numbers from 1 to {last}, as `1 {last}`")
            })
        })?;
        let permitted = permitted.into_iter().flatten().collect();
        Ok(Self { defences: grid.columns[..last].to_vec(), aims: grid.rows, letters, permitted })
    }
}

impl fmt::Display for JoustMatrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "aim,{},permitted_defences", self.defences.join(","))?;
        for ((aim, letters), permitted) in self.aims.iter().zip(&self.letters).zip(&self.permitted) {
            let permitted: Vec<String> = permitted.iter().map(|defence| (defence + 1).to_string()).collect();
            writeln!(f, "{aim},{},{}", letters.join(","), permitted.join(" "))?;
        }
        Ok(())
    }
}

impl ManToMan {
    pub fn parse(text: &str) -> Result<Self, String> {
        let grid = Grid::parse(text, "weapon, class, and a column for each armour")?;
        let within = |least: i64, most: i64| {
            move |cell: &str| match number::whole(cell)? {
                whole if (least..=most).contains(&whole) => Ok(whole as i32),
                whole => Err(format!("{whole} is out of range; use {least} to {most}")),
            }
        };
        let classes = grid.read(0..1, within(0, 100))?.concat();
        // 13 is a weapon that cannot pierce that armour.
        let needs = grid.read(1..grid.columns.len(), within(2, 13))?;
        Ok(Self { armours: grid.columns[1..].to_vec(), weapons: grid.rows, classes, needs })
    }
}

impl fmt::Display for ManToMan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "weapon,class,{}", self.armours.join(","))?;
        for ((weapon, class), needs) in self.weapons.iter().zip(&self.classes).zip(&self.needs) {
            let needs: Vec<String> = needs.iter().map(i32::to_string).collect();
            writeln!(f, "{weapon},{class},{}", needs.join(","))?;
        }
        Ok(())
    }
}

/// Cells with named rows and columns.
struct Grid {
    rows: Vec<String>,
    columns: Vec<String>,
    cells: Vec<Vec<String>>,
}

impl Grid {
    fn parse(text: &str, shape: &str) -> Result<Self, String> {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes());
        let records = reader.records().flatten().filter(|record| record.iter().any(|cell| !cell.is_empty()));
        let lines: Vec<Vec<String>> =
            records.take(MOST_ROWS + 2).map(|record| record.iter().map(str::to_owned).collect()).collect();
        let Some((header, body)) =
            lines.split_first().filter(|(header, body)| header.len() >= 3 && !body.is_empty())
        else {
            return Err(format!("the table needs a header ({shape}) and at least one row"));
        };
        if body.len() > MOST_ROWS || header.len() > MOST_COLUMNS + 2 {
            return Err(format!(
                "the table is too large; keep to {MOST_ROWS} rows by {MOST_COLUMNS} columns"
            ));
        }
        if let Some(line) = body.iter().find(|line| line.len() != header.len()) {
            return Err(format!(
                "row `{}` has {} cells; give it {}, as the header",
                line[0],
                line.len(),
                header.len()
            ));
        }
        Ok(Self {
            rows: names(body.iter().map(|line| &line[0]))?,
            columns: names(header[1..].iter())?,
            cells: body.iter().map(|line| line[1..].to_vec()).collect(),
        })
    }

    fn read<T>(
        &self,
        columns: std::ops::Range<usize>,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Vec<Vec<T>>, String> {
        let cell = |row: usize, column: usize| {
            read(&self.cells[row][column]).map_err(|fault| {
                format!("row `{}`, column `{}`: {fault}", self.rows[row], self.columns[column])
            })
        };
        (0..self.rows.len()).map(|row| columns.clone().map(|column| cell(row, column)).collect()).collect()
    }
}

/// Names in snake case, none blank and no two alike.
fn names<'a>(typed: impl Iterator<Item = &'a String>) -> Result<Vec<String>, String> {
    let mut names: Vec<String> = Vec::new();
    for name in typed {
        let snake = snake_case(name);
        if snake.is_empty() || names.iter().any(|earlier| fold(earlier) == fold(&snake)) {
            return Err(format!("`{name}` is blank or stands twice; give each row and column its own name"));
        }
        names.push(snake);
    }
    Ok(names)
}
