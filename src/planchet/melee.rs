//! Who fights in the melee, and what is known of it before any run.

use super::Brawler;
use super::draft::Draft;
use crate::Result;
use crate::contest::{enter, entrants};
use crate::dice::Dice;
use crate::game::{Event, KnightId};
use crate::knight::Roster;
use crate::rules::planchet::Planchet;

#[derive(Debug)]
pub struct Melee {
    pub rules: Planchet,
    /// By knight; a blank for one who stays out.
    pub brawlers: Vec<Brawler>,
    pub draft: Draft,
    pub known: KnownMelee,
}

/// What is known of the melee before any run.
#[derive(Debug, Default)]
pub struct KnownMelee {
    /// Each captain first.
    pub teams: Option<[Vec<KnightId>; 2]>,
    pub midway: Option<Midway>,
    pub end: Option<MeleeEnd>,
}

/// The field between two rounds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Midway {
    /// The rounds fought by the teams or, once one has left the field, all against all.
    pub rounds: u32,
    /// By knight.
    pub hp: Vec<i32>,
    pub foes: Vec<Option<KnightId>>,
    /// In order.
    pub put_out: Vec<KnightId>,
    /// The slain included.
    pub felled: Vec<KnightId>,
    pub slain: Vec<KnightId>,
}

/// How a melee that has been fought ended.
#[derive(Debug, Default)]
pub struct MeleeEnd {
    pub winner: KnightId,
    /// The last knights to be put out, in order, as far back as their order is known.
    pub put_out: Vec<KnightId>,
    /// The slain included.
    pub felled: Vec<KnightId>,
    pub slain: Vec<KnightId>,
}

impl Melee {
    pub fn new(roster: &Roster, rules: &Planchet) -> Result<Self> {
        let brawlers = enter(roster.knights(), |knight| {
            knight.enters(Event::Melee).then(|| Brawler::new(knight, rules))
        })?;
        let draft = Draft::new(roster, &entrants(&brawlers), rules)?;
        Ok(Self {
            rules: rules.clone(),
            brawlers: brawlers.into_iter().map(Option::unwrap_or_default).collect(),
            draft,
            known: KnownMelee::default(),
        })
    }

    pub fn withdraw(&mut self, knight: KnightId) {
        self.draft.rated.retain(|&(other, _)| other != knight);
    }

    #[inline]
    pub fn is_felled(&self, hp: i32) -> bool {
        hp <= self.rules.melee.felled_at
    }

    #[inline]
    pub fn is_slain(&self, hp: i32) -> bool {
        self.is_felled(hp) & (hp <= self.rules.melee.slain_at)
    }

    /// Fills `teams` with those that are known, or else as [`Draft::pick`] does.
    pub fn pick(
        &self,
        joust_finalists: [Option<KnightId>; 2],
        teams: &mut [Vec<KnightId>; 2],
        unpicked: &mut Vec<(KnightId, u64)>,
        dice: &mut impl Dice,
    ) {
        match &self.known.teams {
            Some(known) => teams.clone_from(known),
            None => self.draft.pick(joust_finalists, teams, unpicked, dice),
        }
    }
}
