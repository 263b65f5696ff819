//! Vionhous's numbers and rulings. `data/vionhous.toml` says what each means, and holds its default.

use std::sync::Arc;

use super::key::{Key, keys};
use super::tables::{JoustMatrix, ManToMan, place};
use crate::knight::Terms;
use crate::words::worded;

pub const KEYS: &[Key<Vionhous>] = keys! {
    stake: i32 [0, 100],
    ties: Ties,
    challenge: Whom,
    injury: Injury,
    forfeit_below: f64,
    saddle_target: i32 [0, 40],
    fall_injury: i32 [0, 6],
    knockout_injury: i32 [0, 6],
    joust.tilts: i32 [1, 9],
    joust.forced_defence: String,
    joust.matrix: Arc<JoustMatrix>,
    joust.points.broken_lance: i32 [0, 10],
    joust.points.unhorse: i32 [0, 10],
    duel.bouts: i32 [1, 15],
    duel.one_more_blow: i32 [1, 100],
    duel.two_more_blows: i32 [1, 100],
    duel.knockout_hit: KnockoutHit,
    duel.blows: Blows,
    duel.reach: i32 [1, 100],
    duel.forfeit: GivingUp,
    duel.choices: Choices,
    duel.armour: Option<String>,
    duel.terms: Option<Terms>,
    duel.barred: Vec<String>,
    duel.table: Arc<ManToMan>,
    melee.rounds: i32 [1, 1000],
    melee.hit_target: i32 [1, 7],
    melee.hits: Hits,
    melee.hero_fc: i32 [1, 21],
    melee.superhero_fc: i32 [1, 21],
    melee.surrender_odds: i32 [1, 100],
    melee.rout_frees: bool,
    melee.prisoners_per_guard: i32 [1, 100],
    melee.escape_target: i32 [1, 7],
    melee.strength.knight: i32 [1, 20],
    melee.strength.hero: i32 [1, 20],
    melee.strength.superhero: i32 [1, 20],
    melee.ransom.knight: i32 [0, 1_000_000],
    melee.ransom.general: i32 [0, 1_000_000],
    melee.honour_lost.knight: i32 [0, 100],
    melee.honour_lost.general: i32 [0, 100],
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vionhous {
    pub stake: i32,
    pub ties: Ties,
    pub challenge: Whom,
    pub injury: Injury,
    pub forfeit_below: f64,
    pub saddle_target: i32,
    pub fall_injury: i32,
    pub knockout_injury: i32,
    pub joust: Joust,
    pub duel: Duel,
    pub melee: Melee,
}

impl Vionhous {
    /// Faults in the rules that name a row or a column of a table, each with its key.
    pub(super) fn faults(&self, standard: &Self) -> Vec<(&'static str, String)> {
        let Duel { table, armour, barred, .. } = &self.duel;
        let mut found =
            vec![("joust.forced_defence", place(&self.joust.forced_defence, &self.joust.matrix.defences))];
        found.extend(armour.iter().map(|armour| ("duel.armour", place(armour, &table.armours))));
        // A table of one's own need not have the lance and the pike.
        let own = barred.iter().filter(|weapon| !standard.duel.barred.contains(weapon));
        found.extend(own.map(|weapon| ("duel.barred", place(weapon, &table.weapons))));
        if self.duel.weapons().len() < 2 {
            found.push(("duel.barred", Err("fewer than two weapons are left for a duel; bar fewer".into())));
        }
        found.into_iter().filter_map(|(key, result)| Some((key, result.err()?))).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Joust {
    pub tilts: i32,
    pub forced_defence: String,
    pub matrix: Arc<JoustMatrix>,
    pub points: Points,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Points {
    pub broken_lance: i32,
    pub unhorse: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Duel {
    pub bouts: i32,
    pub one_more_blow: i32,
    pub two_more_blows: i32,
    pub knockout_hit: KnockoutHit,
    pub blows: Blows,
    pub reach: i32,
    pub forfeit: GivingUp,
    pub choices: Choices,
    pub armour: Option<String>,
    pub terms: Option<Terms>,
    pub barred: Vec<String>,
    pub table: Arc<ManToMan>,
}

impl Duel {
    /// The rows of the table that may be used in a duel.
    pub fn weapons(&self) -> Vec<usize> {
        let barred: Vec<usize> =
            self.barred.iter().flat_map(|name| place(name, &self.table.weapons)).collect();
        (0..self.table.weapons.len()).filter(|weapon| !barred.contains(weapon)).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Melee {
    pub rounds: i32,
    pub hit_target: i32,
    pub hits: Hits,
    pub hero_fc: i32,
    pub superhero_fc: i32,
    pub surrender_odds: i32,
    pub rout_frees: bool,
    pub prisoners_per_guard: i32,
    pub escape_target: i32,
    pub strength: Strength,
    pub ransom: ByRank,
    pub honour_lost: ByRank,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Strength {
    pub knight: i32,
    pub hero: i32,
    pub superhero: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ByRank {
    pub knight: i32,
    pub general: i32,
}

impl ByRank {
    pub fn of(self, general: bool) -> i32 {
        if general { self.general } else { self.knight }
    }
}

/// Declares rulings that are a choice of words. The first is only a placeholder until a file is read.
macro_rules! rulings {
    ($($name:ident { $first:ident = $word:literal $(, $other:ident = $words:literal)+ })+) => {$(
        worded! {
            #[derive(Default)]
            pub enum $name { #[default] $first = $word $(, $other = $words)+ }
        }
    )+};
}

rulings! {
    Ties { Challenger = "challenger", Challenged = "challenged", Lots = "lots" }
    Whom { Lots = "lots", Best = "best" }
    Injury { Withdraw = "withdraw", FightOn = "fight_on" }
    KnockoutHit { Fc = "fc", FcPlusOne = "fc_plus_one" }
    Blows { Simultaneous = "simultaneous", Alternate = "alternate" }
    GivingUp { Never = "never", LastHit = "last_hit" }
    Choices { Best = "best", Random = "random" }
    Hits { Cumulative = "cumulative", Simultaneous = "simultaneous" }
}
