//! The sword event: a knockout.

use super::bracket::exact_rounds;
use super::{Bracket, Fighter, Results, Seeding, Sword};
use crate::Result;
use crate::contest::{Detail, Ending, Happening, Observer, Side, enter, entrants};
use crate::dice::Dice;
use crate::game::{Event, KnightId, Outcome};
use crate::knight::Knight;
use crate::rules::planchet::{Drawing, Planchet};
use crate::solve::{Memo, Pairs, Solved};

#[derive(Debug)]
pub struct SwordEvent {
    rules: Planchet,
    fighters: Vec<Option<Fighter>>,
    pub entrants: Vec<KnightId>,
    pub seeding: Seeding,
    pub matches: Pairs<Solved>,
    /// The stretches of the bracket that are known, the widest first. After a draw there is one, the whole.
    pub parts: Vec<Vec<Option<KnightId>>>,
    pub results: Results,
}

impl SwordEvent {
    pub fn new(knights: &[Knight], rules: &Planchet) -> Result<Self> {
        static SOLVED: Memo<Sword, Solved> = Memo::new(1 << 19, Solved::weight);
        let fighters = enter(knights, |knight| {
            knight.enters(Event::Sword).then(|| Fighter::new(knight, Event::Sword, rules))
        })?;
        let matches = Pairs::new(&fighters, |[a, b]| {
            let sword = Sword::new([*a, *b], rules, Detail::Lead).plainest();
            Ok(SOLVED.get(&sword, || Solved::new(sword.chain().solve())))
        })?;
        let entrants = entrants(&fighters);
        let (seeding, parts, results) = (Seeding::new(entrants.len()), Vec::new(), Results::default());
        Ok(Self { rules: rules.clone(), seeding, fighters, entrants, matches, parts, results })
    }

    /// Whether a draw, a result or a withdrawal touches it.
    pub fn is_held(&self) -> bool {
        !self.parts.is_empty() || !self.results.is_empty()
    }

    /// The first round, if no lots are left to draw.
    pub fn places(&self) -> Option<Vec<Option<KnightId>>> {
        match self.parts.first() {
            Some(whole) => (whole.len() == self.seeding.seeds.len()).then(|| whole.clone()),
            None => (!self.by_lots()).then(|| self.seeding.places(&self.entrants).collect()),
        }
    }

    pub fn by_lots(&self) -> bool {
        self.rules.draw == Drawing::Lots
    }

    /// `seeded` is only room to work in.
    pub fn play(
        &self,
        bracket: &mut Bracket,
        seeded: &mut Vec<KnightId>,
        dice: &mut impl Dice,
        observer: &mut impl Observer,
    ) {
        observer.observe(Happening::Opens(Event::Sword));
        self.draw(bracket, seeded, dice);
        bracket.play(observer, |knights, observer| self.meet(knights, dice, observer));
    }

    /// Draws whatever lots are left.
    #[inline]
    pub fn draw(&self, bracket: &mut Bracket, seeded: &mut Vec<KnightId>, dice: &mut impl Dice) {
        let knights = self.fighters.len();
        match &self.parts[..] {
            [] => {
                seeded.clone_from(&self.entrants);
                if self.by_lots() {
                    dice.shuffle(seeded);
                }
                bracket.draw(&self.seeding, seeded, knights);
            }
            [whole] if whole.len() == self.seeding.seeds.len() => {
                bracket.fill(whole.iter().copied(), knights)
            }
            parts => {
                let places = self.seeding.around(parts, &self.entrants, dice);
                bracket.fill(places.expect("the parts were checked"), knights);
            }
        }
    }

    #[inline]
    pub fn meet<H: Observer>(
        &self,
        knights: [KnightId; 2],
        dice: &mut impl Dice,
        observer: &mut H,
    ) -> Ending {
        if !self.results.is_empty()
            && let Some(ending) = self.results.recall(knights, dice, observer)
        {
            return ending;
        }
        if !H::ROLLS_EVERY_DIE {
            return self.matches.get(knights).draw(dice);
        }
        observer.observe(Happening::Meet(knights));
        let fighters = knights.map(|knight| self.fighters[usize::from(knight)].unwrap_or_default());
        let ending = Sword::new(fighters, &self.rules, Detail::Score).fight(dice, observer);
        observer.observe(Happening::Ends(ending));
        ending
    }

    /// Each knight's exact chance of `outcome`, where the bracket is known beforehand.
    pub fn exact(&self, outcome: Outcome) -> Option<Vec<f64>> {
        let places = self.places()?;
        let rounds = exact_rounds(&places, |knights| match self.results.ending(knights) {
            Some(ending) => f64::from(ending.winner == Some(Side::A)),
            None => self.matches.get(knights).endings.win(),
        });
        let round = (rounds.len() - 1).saturating_sub(Bracket::places_for(outcome).ilog2() as usize);
        let mut exact = vec![0.0; self.fighters.len()];
        for (knight, chance) in
            places.iter().zip(&rounds[round]).filter_map(|(place, chance)| place.zip(Some(chance)))
        {
            exact[usize::from(knight)] = *chance;
        }
        Some(exact)
    }
}
