//! A match card: what each knight needs to roll, and the exact odds.

use std::ops::RangeInclusive;

use crate::Result;
use crate::contest::{Detail, Endings, Lance, Side};
use crate::game::{Event, KnightId, Outcome};
use crate::knight::{Knight, Terms};
use crate::planchet::{self, Fighter};
use crate::rules::{Rulebook, Rules};
use crate::sim::{Pairing, Scenario};
use crate::tournament::{Match, StatedMatch};
use crate::vionhous::Ring;

#[derive(Clone, Debug, PartialEq)]
pub struct MatchCard {
    pub event: Event,
    /// The challenger first, if there is one.
    pub names: [String; 2],
    pub needs: [Vec<Need>; 2],
    /// The chances add up to 1. A match that must have a winner has its tie-breaks counted, and no draw.
    pub win: [f64; 2],
    pub draw: f64,
    /// The chance that each is injured, where the match can injure.
    pub injured: Option<[f64; 2]>,
    /// In a duel: the terms and the armour that the challenger does best to name.
    pub arms: Option<(Terms, String)>,
}

/// One thing that a knight must roll for.
#[derive(Clone, Debug, PartialEq)]
pub enum Need {
    /// The lowest face that hits, unless none does.
    Hit(Option<i32>),
    Head(i32),
    Unhorse(i32),
    /// The 2d6 that keeps him in the saddle.
    Saddle(i32),
    /// With this weapon he hits on `roll` with 2d6, strikes so many blows a round, and loses a bout at so many hits.
    Blows {
        weapon: String,
        roll: i32,
        blows: i32,
        takes: i32,
    },
    /// In a stated event: what these totals of his die come to.
    Faces {
        totals: RangeInclusive<i32>,
        say: Option<String>,
        score: i16,
        wins: bool,
        loses: bool,
    },
    /// In a stated event: one of his numbers that its rows read.
    Number(&'static str, i32),
}

impl MatchCard {
    pub fn new(
        scenario: &Scenario,
        event: Event,
        knights: [KnightId; 2],
        must_have_winner: bool,
    ) -> Result<Self> {
        let knights = knights.map(|knight| scenario.roster.knight(knight));
        let pairing = Pairing::new(event, knights, &scenario.rules)?;
        let endings: Endings = pairing.solve()?.endings().collect();
        let each = |outcome| Side::BOTH.map(|side| endings.exact(outcome, side));
        let (needs, arms) = match &pairing {
            Pairing::VionhousJoust(lists) => {
                (lists.riders.map(|rider| vec![Need::Saddle(rider.saddle_need)]), None)
            }
            Pairing::Duel(ring) => duel(ring),
            Pairing::Scheduled(_, Match::Stated(own)) => (stated(own), None),
            Pairing::Scheduled(..) => (striking(event, knights, &scenario.rules)?, None),
        };
        Ok(Self {
            event,
            names: knights.map(|knight| knight.name().to_owned()),
            needs,
            win: each(if must_have_winner { Outcome::Win } else { Outcome::WinOutright }),
            draw: if must_have_winner { 0.0 } else { endings.exact(Outcome::Draw, Side::A) },
            injured: Some(each(Outcome::Injured)).filter(|injured| *injured != [0.0; 2]),
            arms,
        })
    }
}

fn striking(event: Event, [a, b]: [&Knight; 2], rules: &Rules) -> Result<[Vec<Need>; 2]> {
    let Rulebook::Planchet(rules) = &rules.0 else { return Ok(Default::default()) };
    let joust = planchet::Joust::new(
        [Fighter::new(a, event, rules)?, Fighter::new(b, event, rules)?],
        rules,
        Detail::Lead,
    );
    Ok(Side::BOTH.map(|side| {
        let lowest =
            |wanted: &dyn Fn(Lance) -> bool| (1..=rules.die).find(|&roll| wanted(joust.lance(side, roll)));
        let mut needs = vec![Need::Hit(lowest(&|lance| lance != Lance::Miss))];
        if event == Event::Joust {
            needs.extend(lowest(&|lance| lance == Lance::Head).map(Need::Head));
            needs.extend(lowest(&|lance| lance == Lance::Unhorse).map(Need::Unhorse));
        }
        needs
    }))
}

/// What each total does, if that is a short list. Otherwise the numbers to put into the event's rows.
fn stated(own: &StatedMatch) -> [Vec<Need>; 2] {
    const MOST_LISTED: usize = 5;
    let faces = |side| {
        let need = |(totals, row, score): (_, usize, i16)| {
            let row = &own.definition().rows[row];
            let (say, wins, loses) = (row.say.clone(), row.wins, row.loses);
            (score != 0 || wins || loses).then_some(Need::Faces { totals, say, score, wins, loses })
        };
        let needs = Vec::from_iter(own.faces(side)?.into_iter().filter_map(need));
        (1..=MOST_LISTED).contains(&needs.len()).then_some(needs)
    };
    let numbers =
        |side| own.numbers(side).into_iter().map(|(name, value)| Need::Number(name, value)).collect();
    Side::BOTH.map(|side| faces(side).unwrap_or_else(|| numbers(side)))
}

/// The needs with the arms that are chosen. Where lots choose them, there is nothing to list.
fn duel(ring: &Ring) -> ([Vec<Need>; 2], Option<(Terms, String)>) {
    let [(arms, _)] = ring.chosen()[..] else { return Default::default() };
    let (bout, table) = (ring.bout(arms), &ring.rules.table);
    let need = |side: Side| Need::Blows {
        weapon: table.weapons[arms.weapons[side]].clone(),
        roll: bout.needs[side],
        blows: bout.blows[side].into(),
        takes: bout.takes[side].into(),
    };
    (Side::BOTH.map(|side| vec![need(side)]), Some((arms.terms, table.armours[arms.armour].clone())))
}
