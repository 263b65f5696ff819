//! Making up a roster.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::field::Field;
use super::fields::Stated;
use super::{Attacks, Birth, Knight, Roster};
use crate::Result;
use crate::dice::{Dice, Expression, Stream};
use crate::game::Game;
use crate::sheet::number;
use crate::words::{Worded, thousands};

const MEN: &str = include_str!("../../data/names/men.txt");
const WOMEN: &str = include_str!("../../data/names/women.txt");
const PLACES: &str = include_str!("../../data/names/places.txt");
const BYNAMES: &str = include_str!("../../data/names/bynames.txt");
const TRADES: &str = include_str!("../../data/names/trades.txt");

/// The least and the most of a field.
pub type Span = RangeInclusive<i32>;

/// What sort of knights to make. Within a span, the middle is commoner than the ends.
#[derive(Clone, Debug)]
pub struct Spread {
    pub knights: usize,
    pub level: Span,
    pub ac: Span,
    pub birth: Births,
    pub fc: Span,
    /// With none, honour follows from Fighting Capacity and birth.
    pub honour: Option<Span>,
    /// The chance that a knight is a woman.
    pub dames: f64,
}

/// How common each birth is, as weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Births([u32; 4]);

impl Births {
    /// Reads `knight,noble` or `common=1,knight=5`. A birth that is not named never comes up.
    pub fn parse(text: &str) -> Result<Self, String> {
        const MOST: u32 = 1000;
        let mut weights = [0; 4];
        for part in text.split(',') {
            let (birth, weight) = part.split_once(['=', ':']).unwrap_or((part, "1"));
            let weight = u32::try_from(number::whole(weight.trim().trim_end_matches('%'))?).ok();
            weights[Birth::parse(birth)? as usize] = weight
                .filter(|weight| *weight <= MOST)
                .ok_or_else(|| format!("the weight in `{part}` is out of range; use 0 to {MOST}"))?;
        }
        if weights == [0; 4] { Err("give some birth a weight above 0".to_owned()) } else { Ok(Self(weights)) }
    }

    fn draw(self, dice: &mut impl Dice) -> Birth {
        let lots = Birth::ALL.iter().zip(self.0).flat_map(|(birth, weight)| (0..weight).map(|_| *birth));
        dice.any(lots).unwrap_or(Birth::Common)
    }
}

impl Spread {
    /// The spread of the sample rosters, or near it.
    pub fn usual(knights: usize) -> Self {
        let (level, ac, fc, birth) = (4..=14, -2..=4, 1..=9, Births([3, 10, 6, 1]));
        Self { knights, level, ac, birth, fc, honour: None, dames: 0.2 }
    }

    /// Reads `4..13`, or one number, as a span of the field `key`.
    pub fn span(key: &str, text: &str) -> Result<Span, String> {
        let field = Field::from_word(key)?;
        let end = |text: &str| match Stated::parse(field, text)? {
            Stated::Whole(0) if field == Field::Level => {
                Err("no knight is made at level 0; use 1 to 30".to_owned())
            }
            Stated::Whole(end) => Ok(end),
            _ => Err(format!("`{field}` has no range")),
        };
        let (a, b) = text.split_once("..").unwrap_or((text, text));
        let (a, b) = (end(a).map_err(|fault| format!("{fault}; a range is written like 2..8"))?, end(b)?);
        Ok(a.min(b)..=a.max(b))
    }

    /// Reads how many knights to make.
    pub fn size(text: &str) -> Result<usize, String> {
        let size =
            usize::try_from(number::whole(text)?).ok().filter(|size| (1..=Roster::LIMIT).contains(size));
        size.ok_or_else(|| format!("a roster holds 1 to {} knights", thousands(Roster::LIMIT as u64)))
    }

    /// A roster with the fields of `games`. `trained` gives the THAC0 and the attacks of a level.
    ///
    /// Every field is rolled whatever the games, so one seed gives the same people in each.
    pub fn roll(&self, games: &[Game], trained: impl Fn(i32) -> (i32, Attacks), seed: u64) -> Result<Roster> {
        let (mut dice, mut names) = (Stream::new(seed, &[0]), Names::new(seed));
        let knights = (0..self.knights).map(|_| {
            let birth = self.birth.draw(&mut dice);
            let mut knight = Knight::named(&names.draw(birth, self.dames), None);
            for (field, stated) in self.fields(birth, &trained, &mut dice) {
                if field.game().is_some_and(|game| games.contains(&game)) {
                    knight.state(field.into(), stated);
                }
            }
            knight
        });
        Roster::new(knights.collect())
    }

    fn fields(
        &self,
        birth: Birth,
        trained: impl Fn(i32) -> (i32, Attacks),
        dice: &mut impl Dice,
    ) -> [(Field, Stated); 9] {
        // Each is a share of the way from the worst to the best.
        let mut luck = || (f64::from(dice.roll(1000)) - 0.5) / 1000.0;
        let prowess = f64::midpoint(luck(), luck());
        let standing = (f64::from(birth as u8) + luck()) / 4.0;
        let wealth = f64::midpoint(standing, luck());
        let fame = (2.0 * prowess + standing + luck()) / 4.0;

        let (level, fc) = (along(&self.level, prowess), along(&self.fc, prowess));
        let (thac0, attacks) = trained(level);
        let by_repute = (fc + birth as i32 + dice.roll(6) as i32 - 3).max(1);
        let honour = self.honour.as_ref().map_or(by_repute, |span| along(span, fame));
        [
            (Field::Level, Stated::Whole(level)),
            (Field::Thac0, Stated::Whole(thac0)),
            (Field::Ac, Stated::Whole(along(&self.ac, 1.0 - wealth))),
            (Field::Attacks, Stated::Attacks(attacks)),
            (Field::Birth, Stated::Birth(birth)),
            (Field::Hp, Stated::Whole(hit_points(level, dice))),
            (Field::Damage, Stated::Damage(damage(dice))),
            (Field::Fc, Stated::Whole(fc)),
            (Field::Honour, Stated::Whole(honour)),
        ]
    }
}

/// The value that lies `share` of the way along a span. The share is below 1.
fn along(span: &Span, share: f64) -> i32 {
    span.start() + (share * f64::from(span.end() - span.start() + 1)) as i32
}

/// A fighter's: nine d10 at most, the first at its best, and 3 for each later level.
fn hit_points(level: i32, dice: &mut impl Dice) -> i32 {
    // All are rolled, so that changing the levels leaves the other fields as they were.
    let rolls = [(); 8].map(|()| dice.roll(10) as i32);
    let gains = [10].into_iter().chain(rolls).chain(std::iter::repeat(3));
    gains.take(level as usize).sum()
}

/// Mostly a long sword; or a mace, a broad sword or a great one; and often some strength behind it.
fn damage(dice: &mut impl Dice) -> Expression {
    let (count, sides) = [(1, 8), (1, 8), (1, 8), (1, 6), (2, 4), (1, 10)][dice.lots(6)];
    Expression::new(count, sides, [0, 0, 0, 1, 1, 2][dice.lots(6)])
}

/// Deals out names, no two alike. The lists make well over a full roster of any one sort.
struct Names {
    dice: Stream,
    taken: HashSet<String>,
}

impl Names {
    fn new(seed: u64) -> Self {
        Self { dice: Stream::new(seed, &[1]), taken: HashSet::new() }
    }

    fn draw(&mut self, birth: Birth, dames: f64) -> String {
        let is_woman = self.dice.happens(dames);
        let title = match (birth, is_woman) {
            (Birth::Common, _) => "",
            (Birth::King, true) => "Princess ",
            (Birth::King, false) => "Prince ",
            (_, true) => "Dame ",
            (_, false) => "Sir ",
        };
        loop {
            let given = self.word(if is_woman { WOMEN } else { MEN });
            let is_first = self.taken.insert(given.to_owned());
            let name = match (birth, self.dice.roll(4)) {
                (Birth::Common, 1..=3) => format!("{given} {}", self.word(TRADES)),
                (Birth::Knight | Birth::Noble | Birth::King, 1..=2) if is_first => {
                    return format!("{title}{given}");
                }
                (Birth::Knight | Birth::Noble | Birth::King, 3) => format!("{given} {}", self.word(BYNAMES)),
                _ => format!("{given} of {}", self.word(PLACES)),
            };
            // A small roster reads better with no given name twice.
            if (is_first || self.taken.len() >= WOMEN.lines().count()) && self.taken.insert(name.clone()) {
                return format!("{title}{name}");
            }
        }
    }

    fn word(&mut self, list: &'static str) -> &'static str {
        self.dice.any(list.lines()).unwrap_or_default()
    }
}
