//! The joust event: groups, all against all, and then a knockout.

use std::ops::Range;

use super::{Bracket, Fighter, Joust, Seeding, groups};
use crate::Result;
use crate::contest::{Detail, Ending, Happening, Herald, Side, Standing, enter, entrants};
use crate::dice::Dice;
use crate::game::{Event, KnightId};
use crate::knight::Knight;
use crate::rules::planchet::{Drawing, Planchet};
use crate::solve::{Chain, Memo, Pairs, Solved, Steps};

#[derive(Debug)]
pub struct JoustEvent {
    pub rules: Planchet,
    fighters: Vec<Option<Fighter>>,
    /// Group by group if the draw is seeded, and otherwise waiting for the lots.
    pub entrants: Vec<KnightId>,
    /// Each group's part of `entrants`.
    pub groups: Vec<Range<usize>>,
    pub seeding: Seeding,
    pub group_matches: Pairs<Solved>,
    pub knockout_matches: Pairs<Solved>,
}

/// One joust event, as it went.
#[derive(Clone, Debug, Default)]
pub struct JoustRecord {
    /// Group by group, each from first to last.
    pub standings: Vec<Standing>,
    pub drawn_in_groups: u32,
    pub bracket: Bracket,
    seeded: Vec<KnightId>,
    open_seeds: [Vec<usize>; 2],
}

impl JoustEvent {
    pub fn new(knights: &[Knight], rules: &Planchet) -> Result<Self> {
        static SOLVED: Memo<Joust, Solved> = Memo::new(1 << 20, Solved::weight);
        let solved = |joust: Joust| Ok(SOLVED.get(&joust, || Solved::new(Chain::of(&joust).solve())));
        let fighters = enter(knights, |knight| {
            knight.enters(Event::Joust).then(|| Fighter::new(knight, Event::Joust, rules))
        })?;
        let entrants = entrants(&fighters);
        let groups = groups::spans(entrants.len(), &rules.joust);
        let going_on = groups.iter().map(|group| group.len().min(rules.joust.advance as usize)).sum();
        Ok(Self {
            group_matches: Pairs::new(&fighters, |[a, b]| {
                solved(Joust::new([*a, *b], rules, Detail::Score))
            })?,
            knockout_matches: Pairs::new(&fighters, |[a, b]| {
                solved(Joust::new([*a, *b], rules, Detail::Lead).to_the_finish())
            })?,
            entrants: if rules.draw == Drawing::Seeded {
                groups::snake(&entrants, &groups)
            } else {
                entrants
            },
            seeding: Seeding::new(going_on),
            rules: rules.clone(),
            fighters,
            groups,
        })
    }

    pub fn by_lots(&self) -> bool {
        self.rules.draw == Drawing::Lots
    }

    pub fn play(&self, record: &mut JoustRecord, dice: &mut impl Dice, herald: &mut impl Herald) {
        herald.hear(Happening::Opens(Event::Joust));
        record.standings.clear();
        record
            .standings
            .extend(self.entrants.iter().map(|&knight| Standing { knight, ..Standing::default() }));
        if self.by_lots() {
            dice.shuffle(&mut record.standings);
        }
        record.drawn_in_groups = 0;
        for (number, group) in (1..).zip(&self.groups).filter(|(_, group)| group.len() > 1) {
            let standings = &mut record.standings[group.clone()];
            herald.hear(Happening::Group { number, standings });
            record.drawn_in_groups += self.play_group(standings, dice, herald);
            herald.hear(Happening::GroupTable { standings, advance: self.rules.joust.advance as usize });
        }
        self.seed(record, dice);
        record.bracket.draw(&self.seeding, &record.seeded, self.fighters.len());
        record.bracket.play(herald, |knights, herald| self.meet(knights, true, dice, herald));
    }

    /// Rides all against all and ranks them. Gives the number of draws.
    fn play_group(&self, standings: &mut [Standing], dice: &mut impl Dice, herald: &mut impl Herald) -> u32 {
        let mut draws = 0;
        for a in 0..standings.len() {
            for b in a + 1..standings.len() {
                let ending = self.meet([standings[a].knight, standings[b].knight], false, dice, herald);
                standings[a].enter(ending, Side::A, self.rules.joust.points);
                standings[b].enter(ending, Side::B, self.rules.joust.points);
                draws += u32::from(ending.level);
            }
        }
        dice.rank(standings, Standing::merit);
        draws
    }

    /// The winners in group order, then the runners-up, then any others who go on.
    fn seed(&self, record: &mut JoustRecord, dice: &mut impl Dice) {
        let JoustRecord { standings, seeded, open_seeds, .. } = record;
        let placed = |rank: usize| self.groups.iter().filter_map(move |group| group.clone().nth(rank));
        seeded.clear();
        for rank in 0..self.rules.joust.advance as usize {
            let first = seeded.len();
            seeded.extend(placed(rank).map(|seat| standings[seat].knight));
            if rank == 1 {
                // Each runner-up goes by lots into the half that does not hold his group's winner.
                for half in Side::BOTH {
                    open_seeds[half].clear();
                    open_seeds[half]
                        .extend((first..seeded.len()).filter(|&seed| Seeding::half(seed) == half));
                    dice.shuffle(&mut open_seeds[half]);
                }
                for (winner, seat) in placed(rank).enumerate() {
                    let seed = open_seeds[Seeding::half(winner).other()].pop().expect("the halves are even");
                    seeded[seed] = standings[seat].knight;
                }
            } else if rank > 1 {
                dice.shuffle(&mut seeded[first..]);
            }
        }
    }

    #[inline]
    fn meet<H: Herald>(
        &self,
        knights: [KnightId; 2],
        knockout: bool,
        dice: &mut impl Dice,
        herald: &mut H,
    ) -> Ending {
        if !H::LISTENS {
            return if knockout { &self.knockout_matches } else { &self.group_matches }
                .get(knights)
                .draw(dice);
        }
        herald.hear(Happening::Meet(knights));
        let fighters = knights.map(|knight| self.fighters[usize::from(knight)].unwrap_or_default());
        let joust = Joust::new(fighters, &self.rules, Detail::Score);
        let ending = if knockout { joust.to_the_finish() } else { joust }.play(dice, herald);
        herald.hear(Happening::Ends(ending));
        ending
    }
}
