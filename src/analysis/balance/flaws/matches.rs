//! The flaws that show in solved matches.

use super::{Flaw, Reading, percent};
use crate::Result;
use crate::analysis::balance::audit::{Meetings, pairs};
use crate::contest::{Detail, Lance, Side};
use crate::game::{Event, KnightId};
use crate::knight::{Birth, Knight};
use crate::planchet::{self, Fighter};
use crate::rules::Rulebook;
use crate::rules::planchet::Planchet;
use crate::rules::vionhous::{Choices, Vionhous};
use crate::sim::Scenario;
use crate::solve::Chain;
use crate::vionhous::{Duel, Duellist, Lists, Rider, Ring, Situation, Strategy};
use crate::words::list;

/// The Fighting Capacities that Vionhous's rules are tried on, whoever is in the roster: the least, a Hero's,
/// a Superhero's and the most.
const WEAKEST: u32 = 1;
const HERO: u32 = 4;
const SUPERHERO: u32 = 8;
const STRONGEST: u32 = 20;

pub fn read(flaw: Flaw, scenario: &Scenario, event: Event) -> Result<Option<Reading>> {
    match (flaw, &scenario.rules.0, event) {
        (Flaw::WeakChallenger, Rulebook::Vionhous(rules), Event::Duel) => weak_challenger(rules).map(Some),
        (Flaw::ForegoneJoust, Rulebook::Vionhous(rules), Event::Joust) => foregone(scenario, rules).map(Some),
        (Flaw::UnevenTies, Rulebook::Vionhous(rules), Event::Joust) => {
            Ok(Some(uneven(joust(HERO, "random", rules)?, "jousts between random knights")))
        }
        (Flaw::UnevenDuel, Rulebook::Vionhous(rules), Event::Duel) => {
            Ok(Some(uneven_duel(duel([HERO; 2], rules)?)))
        }
        (Flaw::NoUnhorsing, Rulebook::Planchet(rules), Event::Joust) => {
            no_unhorsing(scenario, rules).map(Some)
        }
        (Flaw::Birth, Rulebook::Planchet(rules), Event::Joust) => birth(scenario, rules),
        (Flaw::AllLuck, ..) => Ok(Meetings::of(scenario, event)?.and_then(|all| all_luck(&all, event))),
        _ => Ok(None),
    }
}

fn duel(fcs: [u32; 2], rules: &Vionhous) -> Result<f64> {
    let [a, b] = fcs.map(|fc| Duellist::new(&Knight::parse(&format!("fc={fc}"), "A")?, rules));
    Ok(Duel::new(Ring::new([a?, b?], rules)).endings().win())
}

/// The challenger's chance between equals.
fn joust(fc: u32, tactics: &str, rules: &Vionhous) -> Result<f64> {
    let rider = Rider::new(&Knight::parse(&format!("fc={fc},tactics={tactics}"), "A")?, rules)?;
    Ok(Strategy::solve(&Lists::new([rider; 2], rules))?.0[&Situation::default()].value)
}

fn weak_challenger(rules: &Vionhous) -> Result<Reading> {
    let (hero, weakest) = (duel([HERO, STRONGEST], rules)?, duel([WEAKEST, STRONGEST], rules)?);
    let who = if rules.duel.choices == Choices::Best { " who chooses well" } else { "" };
    let still = if weakest > 0.5 { "still " } else { "" };
    Ok(Reading {
        figure: hero,
        flawed: hero > 0.55,
        severity: hero,
        sentence: format!(
            "A challenger of Fighting Capacity {HERO}{who} wins {} of duels, even against {STRONGEST}; one of \
             Fighting Capacity {WEAKEST} {still}wins {}.",
            percent(hero),
            percent(weakest)
        ),
        clause: format!("Fighting Capacity {HERO} wins {} against {STRONGEST}", percent(hero)),
    })
}

/// Whether a solved chance is 1 but for rounding.
fn is_certain(chance: f64) -> bool {
    chance > 1.0 - 1e-12
}

/// Whoever has the better of it, and his chance.
fn favoured(challenger: f64) -> (&'static str, f64) {
    if challenger > 0.5 - 1e-9 { ("challenger", challenger) } else { ("challenged knight", 1.0 - challenger) }
}

/// Told of the least Fighting Capacity at which the result is certain, or else of the field's highest.
fn foregone(scenario: &Scenario, rules: &Vionhous) -> Result<Reading> {
    let fcs = scenario.roster.knights().iter().filter_map(|knight| knight.fields(Event::Joust).fc);
    let mut fc = fcs.fold(SUPERHERO, u32::max);
    let figure = joust(fc, "optimal", rules)?;
    let (who, chance) = favoured(figure);
    while is_certain(chance) && fc > WEAKEST && is_certain(favoured(joust(fc - 1, "optimal", rules)?).1) {
        fc -= 1;
    }
    let clause = match is_certain(chance) {
        true => format!("the {who} always wins"),
        false => format!("the {who} wins {}", percent(chance)),
    };
    Ok(Reading {
        figure,
        flawed: chance > 0.9,
        // It takes two strong knights who know the matrix, so it is felt less than a flaw in every duel.
        severity: 0.8 * (2.0 * chance - 1.0),
        sentence: format!(
            "Between two knights of Fighting Capacity {fc} who both joust optimally, {clause}."
        ),
        clause,
    })
}

fn uneven(challenger: f64, matches: &str) -> Reading {
    let (who, chance) = favoured(challenger);
    let share = percent(chance);
    Reading {
        figure: challenger,
        flawed: chance > 0.55,
        severity: 2.0 * chance - 1.0,
        sentence: format!(
            "Ties going to the {who} give him {share} of {matches} of Fighting Capacity {HERO}."
        ),
        clause: format!("the {who} wins {share}"),
    }
}

/// In a duel the choice of arms may tell as well as the ties, so neither is blamed.
fn uneven_duel(challenger: f64) -> Reading {
    let reading = uneven(challenger, "duels");
    let sentence = format!("In duels between two knights of Fighting Capacity {HERO}, {}.", reading.clause);
    Reading { sentence, ..reading }
}

fn no_unhorsing(scenario: &Scenario, rules: &Planchet) -> Result<Reading> {
    let knights = scenario.roster.knights();
    let fighter = |knight: KnightId| Fighter::new(&knights[usize::from(knight)], Event::Joust, rules);
    // By knight, once he has ridden: whether there is anyone whom he can unhorse.
    let mut able = vec![None; knights.len()];
    let (pairs, mut unable) = (pairs(scenario, Event::Joust), 0);
    for &[a, b] in &pairs {
        let joust = planchet::Joust::new([fighter(a)?, fighter(b)?], rules, Detail::Lead);
        for (side, knight) in Side::BOTH.into_iter().zip([a, b]) {
            let can = joust.lance(side, rules.die) == Lance::Unhorse;
            unable += u32::from(!can);
            *able[usize::from(knight)].get_or_insert(false) |= can;
        }
    }
    let share = f64::from(unable) / (2 * pairs.len()) as f64;
    let never: Vec<_> = knights.iter().zip(able).filter(|(_, able)| *able == Some(false)).collect();
    let names: Vec<&str> = never.iter().map(|(knight, _)| knight.name()).collect();
    let never = match names.len() {
        1..=3 => format!(", and for {} in all", list(&names, "and")),
        _ => String::new(),
    };
    let need = rules.die + 1 - rules.joust.unhorse_margin;
    Ok(Reading {
        figure: share,
        flawed: share > 0.1,
        severity: share,
        sentence: format!(
            "A knight who needs {need} or more can never unhorse anyone, even on a natural {}. That holds for \
             the rider in {} of pairings{never}.",
            rules.die,
            percent(share)
        ),
        clause: format!("the rider cannot unhorse in {} of pairings", percent(share)),
    })
}

/// The field's middling knight at its highest birth, against himself at its lowest.
fn birth(scenario: &Scenario, rules: &Planchet) -> Result<Option<Reading>> {
    let mut field: Vec<_> =
        scenario.roster.knights().iter().filter(|knight| knight.enters(Event::Joust)).collect();
    let births = || field.iter().map(|knight| knight.fields(Event::Joust).birth.unwrap_or(Birth::Common));
    let (Some(high), Some(low)) = (births().max(), births().min()) else { return Ok(None) };
    let born = |knight: &Knight, birth: Birth| {
        let mut knight = knight.clone();
        knight.set("joust.birth", &birth.to_string()).expect("a birth's own word is read");
        Fighter::new(&knight, Event::Joust, rules)
    };
    field.sort_by_cached_key(|knight| born(knight, low).map(|own| own.thac0 + own.ac).ok());
    let twins = [born(field[field.len() / 2], high)?, born(field[field.len() / 2], low)?];
    let chance = Chain::of(&planchet::Joust::new(twins, rules, Detail::Lead).to_the_finish()).solve().win();
    let [high, low] = [high, low].map(|birth| match birth {
        Birth::Common => "a commoner".to_owned(),
        _ => format!("a {birth}'s son"),
    });
    Ok(Some(Reading {
        figure: chance,
        flawed: chance > 2.0 / 3.0,
        // The house rules mean birth to count, so only half of it is held against them.
        severity: chance - 0.5,
        sentence: format!(
            "Birth alone lets {high} beat {low} of equal skill in {} of jousts.",
            percent(chance)
        ),
        clause: format!("{high} wins {}", percent(chance)),
    }))
}

fn all_luck(meetings: &Meetings, event: Event) -> Option<Reading> {
    const ENOUGH: f64 = 0.1;
    let skill = meetings.skill();
    let clause = format!("the better of two knights wins {} of their matches", percent((1.0 + skill) / 2.0));
    // Among equals there is no skill to reward.
    (skill > 1e-9).then(|| Reading {
        figure: skill,
        flawed: skill < ENOUGH,
        severity: 2.0 * (ENOUGH - skill),
        sentence: format!("Skill hardly counts in the {event}: {clause}."),
        clause,
    })
}
