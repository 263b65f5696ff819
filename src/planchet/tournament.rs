//! The three events of one Planchet tournament.

use super::{Bracket, JoustEvent, JoustRecord, Melee, MeleeRecord, SwordEvent};
use crate::Result;
use crate::contest::{Observer, SHARE};
use crate::dice::Dice;
use crate::game::{Event, KnightId, Outcome};
use crate::knight::Roster;
use crate::rules::planchet::{Captains, Planchet};

/// The events that are to be played.
#[derive(Debug)]
pub struct Tournament {
    pub sword: Option<SwordEvent>,
    pub joust: Option<JoustEvent>,
    pub melee: Option<Melee>,
}

/// One tournament, as it went. Playing another into it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub sword: Bracket,
    pub joust: JoustRecord,
    pub melee: MeleeRecord,
    seeded: Vec<KnightId>,
}

impl Tournament {
    pub fn new(roster: &Roster, rules: &Planchet, event: Event) -> Result<Self> {
        let is_played = |own: Event| event.includes(own);
        let for_captains = is_played(Event::Melee) && rules.melee.captains == Captains::JoustFinalists;
        Ok(Self {
            sword: is_played(Event::Sword).then(|| SwordEvent::new(roster.knights(), rules)).transpose()?,
            joust: (is_played(Event::Joust) || for_captains)
                .then(|| JoustEvent::new(roster.knights(), rules))
                .transpose()?,
            melee: is_played(Event::Melee).then(|| Melee::new(roster, rules)).transpose()?,
        })
    }

    pub fn outcomes(event: Event) -> &'static [Outcome] {
        use Outcome::*;
        match event {
            Event::Sword => &[Win, Final, Semifinal],
            Event::Joust => &[Win, Final, Semifinal, Advance],
            Event::Melee => &[Win, TeamWin, Felled, Slain],
            Event::All => &[WinAny, WinAll],
            Event::Duel | Event::Stated(_) => &[],
        }
    }

    pub fn play(&self, record: &mut Record, dice: &mut impl Dice, observer: &mut impl Observer) {
        self.play_matches(record, dice, observer);
        if let Some(melee) = &self.melee {
            melee.play(&mut record.melee, record.joust.bracket.finalists, dice, observer);
        }
    }

    /// Plays all but the melee.
    pub fn play_matches(&self, record: &mut Record, dice: &mut impl Dice, observer: &mut impl Observer) {
        if let Some(sword) = &self.sword {
            sword.play(&mut record.sword, &mut record.seeded, dice, observer);
        }
        if let Some(joust) = &self.joust {
            joust.play(&mut record.joust, dice, observer);
        }
    }
}

impl Record {
    /// The winners of the sword, the joust and the melee.
    pub fn winners(&self) -> [Option<KnightId>; 3] {
        [self.sword.finalists[0], self.joust.bracket.finalists[0], self.melee.winner]
    }

    /// [`SHARE`] if the outcome befell the knight, and otherwise 0.
    #[inline]
    pub fn measure(&self, event: Event, outcome: Outcome, knight: KnightId) -> i64 {
        let man = || &self.melee.men[usize::from(knight)];
        let befell = match (event, outcome) {
            (Event::Sword, _) => self.sword.achieved(outcome, knight.into()),
            (Event::Joust, _) => self.joust.bracket.achieved(outcome, knight.into()),
            (Event::Melee, Outcome::Win) => self.melee.winner == Some(knight),
            (Event::Melee, Outcome::TeamWin) => man().team.is_some() && man().team == self.melee.winning_team,
            (Event::Melee, Outcome::Felled) => man().felled,
            (Event::Melee, Outcome::Slain) => man().slain,
            (Event::All, Outcome::WinAny) => self.winners().contains(&Some(knight)),
            (Event::All, Outcome::WinAll) => self.winners() == [Some(knight); 3],
            _ => false,
        };
        SHARE * i64::from(befell)
    }
}
