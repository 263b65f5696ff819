//! The joust event: groups, all against all, and then a knockout.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Bracket, Fighter, Joust, Results, Seeding, groups};
use crate::Result;
use crate::contest::{Detail, Ending, Happening, Observer, Side, Standing, enter, entrants};
use crate::dice::Dice;
use crate::game::{Event, KnightId};
use crate::knight::Knight;
use crate::rules::planchet::{Drawing, Planchet};
use crate::solve::{Memo, Pairs, Solved, Steps};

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
    pub held: Held,
}

/// What every run of the joust is held to.
#[derive(Debug, Default)]
pub struct Held {
    /// The groups have been drawn, and `entrants` is in their order.
    pub grouped: bool,
    /// Whoever has withdrawn from these comes last in his group.
    pub groups: Results,
    /// The places in finished groups, and the seeds, that lots have given. Both count from 0.
    pub ranks: FxHashMap<KnightId, usize>,
    pub seeds: FxHashMap<KnightId, usize>,
    pub knockout: Results,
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
        let fighters = enter(knights, |knight| {
            knight.enters(Event::Joust).then(|| Fighter::new(knight, Event::Joust, rules))
        })?;
        let entrants = entrants(&fighters);
        let groups = groups::spans(entrants.len(), &rules.joust);
        Ok(Self {
            group_matches: Pairs::new(&fighters, |[a, b]| {
                Ok(solved(Joust::new([*a, *b], rules, Detail::Score)))
            })?,
            knockout_matches: Pairs::new(&fighters, |[a, b]| {
                Ok(solved(Joust::new([*a, *b], rules, Detail::Lead).to_the_finish()))
            })?,
            entrants: if rules.draw == Drawing::Seeded {
                groups::snake(&entrants, &groups)
            } else {
                entrants
            },
            seeding: Seeding::new(groups::going_on(&groups, &rules.joust)),
            rules: rules.clone(),
            fighters,
            groups,
            held: Held::default(),
        })
    }

    /// Whether a draw, a result or a withdrawal touches it.
    pub fn is_held(&self) -> bool {
        let Held { grouped, groups, ranks, seeds, knockout } = &self.held;
        *grouped || !(groups.is_empty() && ranks.is_empty() && seeds.is_empty() && knockout.is_empty())
    }

    /// The knights in its knockout.
    pub fn going_on(&self) -> usize {
        groups::going_on(&self.groups, &self.rules.joust)
    }

    pub fn by_lots(&self) -> bool {
        self.rules.draw == Drawing::Lots && !self.held.grouped
    }

    pub fn play(&self, record: &mut JoustRecord, dice: &mut impl Dice, observer: &mut impl Observer) {
        observer.observe(Happening::Opens(Event::Joust));
        self.draw(&mut record.standings, dice);
        record.drawn_in_groups = 0;
        for (number, group) in (1..).zip(&self.groups).filter(|(_, group)| group.len() > 1) {
            let standings = &mut record.standings[group.clone()];
            observer.observe(Happening::Group { number, standings });
            record.drawn_in_groups += self.play_group(standings, dice, observer);
            observer.observe(Happening::GroupTable { standings, advance: self.rules.joust.advance as usize });
        }
        self.seed(record, dice);
        record.bracket.draw(&self.seeding, &record.seeded, self.fighters.len());
        record.bracket.play(observer, |knights, observer| self.meet(knights, true, dice, observer));
    }

    /// Deals the knights to their groups.
    #[inline]
    pub fn draw(&self, standings: &mut Vec<Standing>, dice: &mut impl Dice) {
        standings.clear();
        standings.extend(self.entrants.iter().map(|&knight| Standing { knight, ..Standing::default() }));
        if self.by_lots() {
            dice.shuffle(standings);
        }
    }

    /// Rides all against all and ranks them. Gives the number of draws.
    fn play_group(
        &self,
        standings: &mut [Standing],
        dice: &mut impl Dice,
        observer: &mut impl Observer,
    ) -> u32 {
        let mut draws = 0;
        for a in 0..standings.len() {
            for b in a + 1..standings.len() {
                let ending = self.meet([standings[a].knight, standings[b].knight], false, dice, observer);
                standings[a].enter(ending, Side::A, self.rules.joust.points);
                standings[b].enter(ending, Side::B, self.rules.joust.points);
                draws += u32::from(ending.level);
            }
        }
        dice.rank(standings, Standing::merit);
        if !self.held.groups.withdrawn.is_empty() {
            standings.sort_by_key(|line| self.held.groups.withdrawn.contains(&line.knight));
        }
        seat(standings, &self.held.ranks, |line| line.knight);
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
        seat(seeded, &self.held.seeds, |&knight| knight);
    }

    /// The seeds that [`Self::seed`] can give to the knight of this `rank` in a group. All count from 0.
    pub fn seeds_for(&self, group: usize, rank: usize) -> impl Iterator<Item = usize> {
        let placed = |rank: usize| self.groups.partition_point(|group| group.len() > rank);
        let up_to = |rank: usize| (0..rank.min(self.rules.joust.advance as usize)).map(placed).sum();
        (up_to(rank)..up_to(rank + 1)).filter(move |&seed| match rank {
            0 => seed == group,
            1 => Seeding::half(seed) != Seeding::half(group),
            _ => true,
        })
    }

    /// Whether a group match between these two could end so, if need be with help from outside the roster.
    pub fn can_end(&self, knights: [KnightId; 2], winner: Option<Side>, score: [i16; 2]) -> bool {
        let fits = |(ending, _): (Ending, f64)| (ending.winner, ending.score) == (winner, score);
        let able_of_anything = || Joust::new([Fighter { thac0: 2, ac: 0 }; 2], &self.rules, Detail::Score);
        self.group_matches.get(knights).endings.iter().any(fits)
            || solved(able_of_anything()).endings.iter().any(fits)
    }

    #[inline]
    pub fn meet<H: Observer>(
        &self,
        knights: [KnightId; 2],
        knockout: bool,
        dice: &mut impl Dice,
        observer: &mut H,
    ) -> Ending {
        let results = if knockout { &self.held.knockout } else { &self.held.groups };
        if !results.is_empty()
            && let Some(ending) = results.recall(knights, dice, observer)
        {
            return ending;
        }
        if !H::ROLLS_EVERY_DIE {
            return if knockout { &self.knockout_matches } else { &self.group_matches }
                .get(knights)
                .draw(dice);
        }
        observer.observe(Happening::Meet(knights));
        let fighters = knights.map(|knight| self.fighters[usize::from(knight)].unwrap_or_default());
        let joust = Joust::new(fighters, &self.rules, Detail::Score);
        let ending = if knockout { joust.to_the_finish() } else { joust }.play(dice, observer);
        observer.observe(Happening::Ends(ending));
        ending
    }
}

fn solved(joust: Joust) -> Arc<Solved> {
    static SOLVED: Memo<Joust, Solved> = Memo::new(1 << 20, Solved::weight);
    SOLVED.get(&joust.plainest(), || Solved::new(joust.chain().solve()))
}

/// Moves each knight whose lot is known to his seat. Those whom he displaces stay in an order drawn by lots.
#[inline]
fn seat<T>(list: &mut [T], seats: &FxHashMap<KnightId, usize>, knight: impl Fn(&T) -> KnightId) {
    if seats.is_empty() {
        return;
    }
    for at in 0..list.len() {
        while let Some(&seat) = seats.get(&knight(&list[at])).filter(|&&seat| seat != at) {
            list.swap(at, seat);
        }
    }
}
