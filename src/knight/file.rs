//! Roster files.

use std::path::Path;

use super::fields::Stated;
use super::key::Field;
use super::roster::namesakes;
use super::{Key, Knight, Roster, name};
use crate::dice::Expression;
use crate::game::{Event, Game};
use crate::sheet::{self, Date, Layout, SheetRow, source};
use crate::words::Worded;
use crate::{Error, Result};

const NAME: &[&str] =
    &["name", "names", "knight", "knight name", "knight's name", "character", "character name"];

impl Roster {
    /// Reads CSV, TSV, XLSX, ODS, TOML or JSON from a file, or from standard input for `-`. Of a workbook, it
    /// reads the sheet that looks most like a roster.
    ///
    /// An error lists all the file's faults. What was only ignored or mended is in [`Roster::warnings`].
    ///
    /// ```
    /// let roster = tiltyard::Roster::read("data/planchet_knights.csv")?;
    /// assert_eq!((roster.knights().len(), roster.warnings().count()), (16, 0));
    /// # Ok::<(), tiltyard::Error>(())
    /// ```
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::load(path.as_ref(), None, &mut Vec::new())
    }

    /// Reads one sheet of an XLSX or ODS workbook, given its name or its number from 1.
    pub fn read_sheet(path: impl AsRef<Path>, sheet: &str) -> Result<Self> {
        Self::load(path.as_ref(), Some(sheet), &mut Vec::new())
    }

    /// Gives the `warnings` even if the file is refused, since an ignored column may be why.
    pub(crate) fn load(path: &Path, sheet: Option<&str>, warnings: &mut Vec<String>) -> Result<Self> {
        Self::from_bytes(&source::name(path), &source::bytes(path)?, sheet, warnings)
    }

    /// The built-in sample roster of a game.
    pub fn sample(game: Game) -> Self {
        let bytes: &[u8] = match game {
            Game::Planchet => include_bytes!("../../data/planchet_knights.csv"),
            Game::Vionhous => include_bytes!("../../data/vionhous_knights.csv"),
        };
        Self::from_bytes(&super::roster::sample_name(game), bytes, None, &mut Vec::new())
            .expect("the sample rosters are tested")
    }

    pub(super) fn from_bytes(
        name: &str,
        bytes: &[u8],
        sheet: Option<&str>,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let fields: Vec<Vec<&str>> = Field::ALL.iter().map(|field| field.words().collect()).collect();
        let columns: Vec<&[&str]> = [NAME].into_iter().chain(fields.iter().map(Vec::as_slice)).collect();
        let layout = Layout::new("knights", &columns)
            .requiring(&["name"])
            .at_most(Self::LIMIT)
            .with_headings(|heading| Key::recognise(heading).map(|key| key.map(|key| key.to_string())));
        let earlier = warnings.len();
        let table = sheet::parse(name, bytes, sheet, &layout, warnings)?;
        let keys: Vec<(&str, Key)> = table
            .columns()
            .into_iter()
            .filter_map(|column| Some((column, Key::parse(column).ok()?)))
            .collect();

        let (read, mut faults) = table.gather(warnings, |row| knight(row, &keys));
        let (knights, spoilt): (Vec<Knight>, Vec<Vec<Field>>) = read.into_iter().unzip();
        faults.extend(namesakes(&knights));
        if knights.is_empty() && faults.is_empty() {
            faults.push(format!(
                "{}: there are no knights under the header; add a row for each",
                table.place()
            ));
        }
        let roster =
            Self { knights, source: Some(table.place().to_owned()), warnings: warnings[earlier..].into() };
        // Blanks alone are no fault yet: those knights may be left out, or those events not played.
        if !faults.is_empty()
            && let [game] = Game::ALL.iter().filter(|game| roster.fits(**game)).collect::<Vec<_>>()[..]
        {
            faults.extend(roster.missing(*game, Event::All, |place, field| {
                let spoilt = &spoilt[place];
                // Whether hit points are needed depends on what is played.
                field != Field::Hp
                    && !spoilt.contains(&field)
                    && !(field == Field::Thac0 && spoilt.contains(&Field::Level))
            }));
        }
        Error::unless_empty(faults).map(|()| roster)
    }
}

/// The knight of one row, and those of his fields that are filled in but at fault.
fn knight(row: &mut SheetRow, keys: &[(&str, Key)]) -> Option<(Knight, Vec<Field>)> {
    let name = row.required("name", name::tidy);
    let mut knight = Knight::named(name.as_deref().unwrap_or_default(), Some(&row.place()));
    let mut spoilt = Vec::new();
    for &(column, key) in keys {
        let parse = |text: &str| Stated::parse(key.field, text);
        let stated = match key.field {
            // Where dates have points, `1.5` becomes the first of May.
            Field::Attacks => {
                row.recovered(column, parse, |date| ['/', '.'].map(|c| date.either_way(c)).concat())
            }
            Field::Damage => row.recovered(column, parse, damage_readings),
            Field::YieldAt | Field::Mercy | Field::ForfeitBelow => {
                row.recovered(column, parse, |date| date.either_way('/'))
            }
            _ => row.optional(column, parse),
        };
        match stated {
            Some(stated) => knight.state(key, stated),
            None => spoilt.extend(row.text(column).map(|_| key.field)),
        }
    }
    name.map(|_| (knight, spoilt))
}

/// A month and a year count only as bare dice, such as `3-18`: almost any date would do otherwise.
fn damage_readings(date: Date) -> Vec<String> {
    let bare = date
        .month_and_year()
        .filter(|&(least, most)| most > 12 && Expression::is_bare(least.into(), most.into()));
    date.either_way('-').into_iter().chain(bare.map(|(least, most)| format!("{least}-{most}"))).collect()
}
