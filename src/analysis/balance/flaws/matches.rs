//! The flaws that show in a few solved matches.

use super::reading::{Evidence, Flaw, Grade, Reading};
use crate::Result;
use crate::analysis::balance::audit::pairs;
use crate::analysis::balance::whole_field;
use crate::contest::{Detail, Endings, Lance, Side};
use crate::game::{Event, EventKind, KnightId, Outcome};
use crate::knight::{Birth, Knight};
use crate::planchet::{self, Fighter};
use crate::rules::Rulebook;
use crate::rules::planchet::Planchet;
use crate::rules::vionhous::{Choices, Vionhous};
use crate::sim::{Pairing, Scenario};
use crate::vionhous::{Duel, Duellist, Lists, Rider, Ring, Strategy};

// Vionhous's rules are tried on fixed Fighting Capacities, whoever is in the roster.
const HERO: u32 = 4;
const SUPERHERO: u32 = 8;
const STRONGEST: u32 = 20;
const EQUALS: [u32; 6] = [HERO, 1, 2, 3, SUPERHERO, 12];
const MISMATCHES: [[u32; 2]; 3] = [[HERO, STRONGEST], [3, SUPERHERO], [1, STRONGEST]];

/// The reading of `flaw` in `event`, or none where the rules of that event cannot have it.
pub fn read(flaw: Flaw, scenario: &Scenario, event: Event) -> Result<Option<Reading>> {
    let is_scheduled = scenario.rules.game().kind(event) == Some(EventKind::Scheduled);
    Ok(match (flaw, &scenario.rules.0, event) {
        (Flaw::WeakChallenger, Rulebook::Vionhous(rules), Event::Duel) => Some(weak_challenger(rules)?),
        (Flaw::UnevenDuel, Rulebook::Vionhous(rules), Event::Duel) => Some(uneven_duel(rules)?),
        (Flaw::ForegoneJoust, Rulebook::Vionhous(rules), Event::Joust) => Some(foregone(scenario, rules)?),
        (Flaw::UnevenTies, Rulebook::Vionhous(rules), Event::Joust) => {
            Some(uneven(flaw, event, HERO, joust(HERO, "random", rules)?, [0.54, 0.55]))
        }
        (Flaw::NoUnhorsing, Rulebook::Planchet(rules), Event::Joust) if !scenario.rules.is_stated(event) => {
            Some(no_unhorsing(scenario, rules)?)
        }
        (Flaw::Birth, ..) if is_scheduled => birth(scenario, event)?,
        _ => None,
    })
}

/// The challenger's chance in a duel.
fn duel(fcs: [u32; 2], rules: &Vionhous) -> Result<f64> {
    let [a, b] = fcs.map(|fc| Duellist::new(&Knight::parse(&format!("fc={fc}"), "A")?, rules));
    Ok(Duel::new(Ring::new([a?, b?], rules)).endings().win())
}

/// The challenger's chance in a joust between equals.
fn joust(fc: u32, tactics: &str, rules: &Vionhous) -> Result<f64> {
    let rider = Rider::new(&Knight::parse(&format!("fc={fc},tactics={tactics}"), "A")?, rules)?;
    Strategy::value(&Lists::new([rider; 2], rules))
}

/// A coin toss between such knights is a flaw too, so the line is well under a half.
fn weak_challenger(rules: &Vionhous) -> Result<Reading> {
    let mut duels = MISMATCHES.map(|fcs| (fcs, 0.0));
    for (fcs, chance) in &mut duels {
        *chance = duel(*fcs, rules)?;
    }
    let worst = duels.iter().map(|&(_, chance)| chance).fold(0.0, f64::max);
    // No cure is complete while the strongest knight of all still loses often.
    let is_hopeless = duels.iter().all(|&([_, strong], chance)| strong < STRONGEST || chance <= 0.1);
    Ok(Reading {
        flaw: Flaw::WeakChallenger,
        event: Event::Duel,
        figure: duels[0].1,
        grade: Grade::of(worst, if is_hopeless { 0.3 } else { 0.0 }, 0.35),
        severity: worst,
        evidence: Evidence::Upsets { duels, chooses_arms: rules.duel.choices == Choices::Best },
    })
}

/// The chance of whichever side has the better of it.
fn favoured(challenger: f64) -> f64 {
    challenger.max(1.0 - challenger)
}

fn uneven(flaw: Flaw, event: Event, fc: u32, challenger: f64, [goal, line]: [f64; 2]) -> Reading {
    Reading {
        flaw,
        event,
        figure: challenger,
        grade: Grade::of(favoured(challenger), goal, line),
        severity: 2.0 * favoured(challenger) - 1.0,
        evidence: Evidence::Equals { fc },
    }
}

/// The reading is of the Fighting Capacity at which equals are least even.
fn uneven_duel(rules: &Vionhous) -> Result<Reading> {
    let mut worst = (HERO, 0.5);
    for fc in EQUALS {
        let chance = duel([fc; 2], rules)?;
        if favoured(chance) > favoured(worst.1) + 1e-9 {
            worst = (fc, chance);
        }
    }
    Ok(uneven(Flaw::UnevenDuel, Event::Duel, worst.0, worst.1, [0.56, 0.6]))
}

/// The reading is of the least Fighting Capacity at which the result is certain, or else of the field's highest.
fn foregone(scenario: &Scenario, rules: &Vionhous) -> Result<Reading> {
    let is_certain = |challenger: f64| favoured(challenger) > 1.0 - 1e-12;
    let fcs = scenario.roster.knights().iter().filter_map(|knight| knight.fields(Event::Joust).fc);
    let mut fc = fcs.fold(SUPERHERO, u32::max);
    let chance = joust(fc, "optimal", rules)?;
    while is_certain(chance) && fc > 1 && is_certain(joust(fc - 1, "optimal", rules)?) {
        fc -= 1;
    }
    let chance = if is_certain(chance) { chance.round() } else { chance };
    let reading = uneven(Flaw::ForegoneJoust, Event::Joust, fc, chance, [0.75, 0.9]);
    // It takes two strong knights who know the matrix, so it is felt less than a flaw in every joust.
    Ok(Reading { severity: 0.8 * reading.severity, ..reading })
}

fn no_unhorsing(scenario: &Scenario, rules: &Planchet) -> Result<Reading> {
    let fighter = |knight: KnightId| Fighter::new(scenario.roster.knight(knight), Event::Joust, rules);
    // By knight, once he has ridden: whether there is anyone whom he can unhorse.
    let mut able = vec![None; scenario.roster.knights().len()];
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
    let never = scenario.roster.ids().filter(|&knight| able[usize::from(knight)] == Some(false)).collect();
    let need = rules.die + 1 - rules.joust.unhorse_margin;
    Ok(Reading {
        flaw: Flaw::NoUnhorsing,
        event: Event::Joust,
        figure: share,
        grade: Grade::of(share, 0.09, 0.1),
        severity: share,
        evidence: Evidence::Unhorsing { need, die: rules.die, never },
    })
}

/// Sets a middling knight at the field's highest birth against himself at its lowest.
fn birth(scenario: &Scenario, event: Event) -> Result<Option<Reading>> {
    let mut field: Vec<_> = scenario.roster.knights().iter().filter(|knight| knight.enters(event)).collect();
    let births = || field.iter().map(|knight| knight.fields(event).birth.unwrap_or(Birth::Common));
    let Some((high, low)) = births().max().zip(births().min()).filter(|(high, low)| high != low) else {
        return Ok(None);
    };
    let born = |knight: &Knight, birth: Birth| {
        whole_field::with(knight, event, "birth", birth).expect("a birth's own word is read").0
    };
    if let Rulebook::Planchet(rules) = &scenario.rules.0 {
        let weakness = |own: Fighter| own.thac0 + own.ac;
        field.sort_by_cached_key(|knight| Fighter::new(&born(knight, low), event, rules).map(weakness).ok());
    }
    let twins = [high, low].map(|birth| born(field[field.len() / 2], birth));
    let solution = Pairing::new(event, twins.each_ref(), &scenario.rules)?.solve()?;
    let chance = Endings::mean(solution.endings(), Outcome::Win, Side::A);
    Ok(Some(Reading {
        flaw: Flaw::Birth,
        event,
        figure: chance,
        grade: Grade::of(chance, 0.63, 2.0 / 3.0),
        // The house rules mean birth to count, so only half of it is held against them.
        severity: chance - 0.5,
        evidence: Evidence::Births { high, low },
    }))
}
