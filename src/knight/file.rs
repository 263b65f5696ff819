//! Roster files.

use std::path::Path;
use std::sync::Arc;

use super::Extra;
use super::cell::Reading;
use super::extra::is_for_the_table;
use super::field::Field;
use super::fields::Stated;
use super::roster::{Source, report_namesakes};
use super::{Key, Knight, Roster, cell, doubts, name};
use crate::Result;
use crate::diagnostic::{Diagnostic, Diagnostics, Problem, Severity};
use crate::dice::Expression;
use crate::game::{Event, Game};
use crate::sheet::{self, Date, Layout, Sheet, SheetRow, Unknown, source};
use crate::words::{Worded, fold};

const NAME: &[&str] =
    &["name", "names", "knight", "knight name", "knight's name", "character", "character name"];

/// Columns that give a field in other terms, where it is blank.
const ASCENDING_AC: &str = "aac";
const HIT_DICE: &str = "hd";

const STAND_INS: &[&[&str]] = &[
    &[
        ASCENDING_AC,
        "ascending ac",
        "ac ascending",
        "asc ac",
        "ac asc",
        "ascending armour class",
        "ascending armor class",
        "armour class ascending",
        "armor class ascending",
    ],
    &[HIT_DICE, "hit dice", "hit dice hd", "level/hd", "hd/level", "lvl/hd", "hd/lvl"],
    &["ac", "ac aac", "dac", "descending ac", "ac descending"],
    &["level", "class/level", "class & level", "class and level", "class/lvl", "level/class"],
    &["hp", "hit pts", "htk", "total hp", "hp total"],
    &["attacks", "att/rd", "atk/rd", "atks/rd", "at/rd", "attacks/rnd", "no. att"],
    &[
        "name",
        "npc",
        "npc name",
        "npcs",
        "pc",
        "pc name",
        "knights",
        "characters",
        "entrant",
        "competitor",
        "contestant",
        "combatant",
        "rider",
        "fighter",
        "hero",
        "monster",
        "creature",
        "who",
    ],
    &[
        "damage",
        "damage s-m",
        "dmg s-m",
        "dam s-m",
        "damage vs s-m",
        "dmg vs s-m",
        "s-m",
        "damage s-m/l",
        "dmg s-m/l",
        "weapon damage",
        "damage per attack",
        "dmg/attack",
        "dmg/att",
    ],
];

impl Roster {
    /// Reads CSV, TSV, XLSX, ODS, Markdown, TOML or JSON from a file, or from standard input for `-`. Of a workbook, it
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

    /// Reads a file that is in memory. Only the rules can tell which columns are unused, so those are not named.
    pub(crate) fn from_bytes(
        name: &str,
        bytes: &[u8],
        sheet: Option<&str>,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        Diagnostics::worded(warnings, |found| Self::parse(name, bytes, sheet, found))
    }

    /// The same, with each fault and warning as a value. It gives no roster if there is a fault.
    pub(crate) fn parse(
        name: &str,
        bytes: &[u8],
        sheet: Option<&str>,
        found: &mut Diagnostics,
    ) -> Option<Self> {
        let mut own = Diagnostics::default();
        let table = Self::with_layout(|layout| sheet::open(name, bytes, sheet, layout, &mut own));
        let roster = table.and_then(|table| Self::of_table(&table, &mut own));
        found.append(own);
        roster
    }

    /// Lends the description of a roster's columns.
    pub(crate) fn with_layout<T>(read: impl FnOnce(&Layout) -> T) -> T {
        let fields: Vec<Vec<&str>> = Field::ALL.iter().map(|field| field.words().collect()).collect();
        let columns: Vec<&[&str]> = [NAME].into_iter().chain(fields.iter().map(Vec::as_slice)).collect();
        let layout = Layout::new("knights", &columns)
            .with_stand_ins(STAND_INS)
            .requiring(&["name"])
            .at_most(Self::LIMIT)
            .with_headings(|heading| Key::recognise(heading).map(|key| key.map(|key| key.to_string())));
        read(&layout)
    }

    fn of_table(table: &Sheet, found: &mut Diagnostics) -> Option<Self> {
        let keys: Vec<(&str, Key)> = table
            .columns()
            .into_iter()
            .filter_map(|column| Some((column, Key::parse(column).ok()?)))
            .collect();
        let (knights, spoilt): (Vec<Knight>, Vec<Vec<Field>>) =
            table.gather(found, |row| knight(row, &keys)).into_iter().unzip();
        report_namesakes(&knights, found);
        if knights.is_empty() && !found.has_faults() {
            found.fault(table.place().clone(), Problem::NoKnights);
        }
        let columns = keys.iter().map(|&(column, key)| (key, table.column(column))).collect();
        let mut source = Source {
            place: table.place().clone(),
            columns,
            unknown: Vec::new(),
            warned: Vec::new(),
            warnings: Vec::new(),
        };
        let roster = Self { knights, source: Some(Arc::new(source.clone())) };
        doubts::of_roster(&roster, found);
        let is_explained = |one: &&Diagnostic| {
            matches!(one.problem, Problem::DiceInWeapon { .. } | Problem::NoFighter { .. })
        };
        source.warned =
            found.iter().filter(is_explained).filter_map(|one| one.place.column.clone()).collect();
        let is_unknown =
            |one: &&Unknown| !is_for_the_table(&one.column.heading) && !source.warned.contains(&one.column);
        source.unknown = table.unknown().iter().filter(is_unknown).cloned().collect();
        let mut unused = Diagnostics::default();
        sheet::warn_of_unknown(&source.place, &source.unknown, false, &mut unused);
        source.warnings = unused.lines(Severity::Warning).chain(found.lines(Severity::Warning)).collect();
        let roster = Self { source: Some(Arc::new(source)), ..roster };
        if !found.has_faults() {
            return Some(roster);
        }
        // An unknown heading may be the cause of a fault.
        found.append(unused);
        // Blanks alone are no fault yet: those knights may be left out, or those events not played.
        if let Some(game) = Game::only(|game| roster.fits(game)) {
            let counts = |position: usize, field| {
                let spoilt = &spoilt[position];
                // Whether hit points are needed depends on what is played.
                field != Field::Hp
                    && !spoilt.contains(&field)
                    && !(field == Field::Thac0 && spoilt.contains(&Field::Level))
            };
            roster.report_blanks(game, Event::All, counts, found);
        }
        None
    }
}

/// The knight of one row, and those of his fields that are filled in but at fault.
fn knight(row: &mut SheetRow, keys: &[(&str, Key)]) -> Option<(Knight, Vec<Field>)> {
    let name = row.required("name", name::tidy);
    let mut knight = Knight::named(name.as_deref().unwrap_or_default(), Some(row.at()));
    knight.extras =
        row.unknown().map(|(column, text)| Extra { column: column.clone(), text: text.into() }).collect();
    let mut spoilt = Vec::new();
    for &(column, key) in keys {
        match value(row, column, key.field) {
            Some(stated) => knight.state(key, stated),
            None => spoilt.extend(
                row.text(column).filter(|text| !is_left_to_rules(key.field, text)).map(|_| key.field),
            ),
        }
    }
    doubts::of_row(&knight, keys, row);
    if row.text("ac").is_none() && row.text(ASCENDING_AC).is_some() {
        match value(row, ASCENDING_AC, Field::Ac).map(|ascending| cell::descending(&ascending)) {
            Some(Ok(ac)) => knight.state(Field::Ac.into(), ac),
            Some(Err(fault)) => row.fault(ASCENDING_AC, fault),
            None => spoilt.push(Field::Ac),
        }
    }
    if row.text("level").is_none() && row.text(HIT_DICE).is_some() {
        // With a THAC0 he can do without a level, so odd Hit Dice are no fault.
        match row.text(HIT_DICE).map(cell::hit_dice) {
            Some(Err(fault)) if row.text("thac0").is_some() => row.warn(HIT_DICE, fault.into()),
            _ => match row.optional(HIT_DICE, cell::hit_dice) {
                Some(level) => knight.state(Field::Level.into(), accepted(level, row, HIT_DICE)),
                None => spoilt.push(Field::Level),
            },
        }
    }
    name.map(|_| (knight, spoilt))
}

/// A monster's damage `by weapon` is that of the rules' own weapon.
fn is_left_to_rules(field: Field, text: &str) -> bool {
    field == Field::Damage
        && ["byweapon", "weapon", "asweapon", "byweapontype"].contains(&fold(text).as_str())
}

/// The value of one cell, unless it is blank or at fault.
fn value(row: &mut SheetRow, column: &str, field: Field) -> Option<Stated> {
    let typed = row.text(column).filter(|text| !is_left_to_rules(field, text))?;
    // What a date may have been is never a value with a remark.
    let read = |text: &str| match text == typed {
        true => cell::read(field, text),
        false => Stated::parse(field, text).map(|value| Reading { value, is_doubtful: false }),
    };
    let reading = match field {
        // Where dates have points, `1.5` becomes the first of May.
        Field::Attacks => row.recovered(column, read, |date| ['/', '.'].map(|c| date.either_way(c)).concat()),
        Field::Damage => row.recovered(column, read, damage_readings),
        Field::YieldAt | Field::Mercy | Field::ForfeitBelow => row.recovered(column, read, Date::fractions),
        _ => row.optional(column, read),
    }?;
    Some(accepted(reading, row, column))
}

/// The value that was read in a cell, with a warning if it is doubtful.
fn accepted(Reading { value, is_doubtful }: Reading, row: &mut SheetRow, column: &str) -> Stated {
    if let Some(typed) = row.text(column).filter(|_| is_doubtful) {
        row.warn(column, Problem::IgnoredRemark { typed: typed.into(), value: value.to_string() });
    }
    value
}

/// A full date may have been a month and a year only if they are bare dice, such as `3-18`, or if the year is too
/// long ago to be that in which it was typed. Almost any date would do otherwise.
fn damage_readings(date: Date) -> Vec<String> {
    let is_likely = |&(least, most): &(u32, u32)| {
        most > 12 && (most <= 20 || Expression::is_bare(least.into(), most.into()))
    };
    let range = date.month_and_year().filter(is_likely).map(|(least, most)| format!("{least}-{most}"));
    date.either_way('-').into_iter().chain(range).collect()
}
