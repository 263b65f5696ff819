//! The flaws that show only when the whole field plays.

use super::{Flaw, Reading, percent};
use crate::analysis::balance::{Figures, Perk};
use crate::game::{Event, Game};
use crate::sim::Scenario;
use crate::words::thousands;

pub fn read(flaw: Flaw, scenario: &Scenario, figures: &Figures) -> Option<Reading> {
    let planchet = scenario.rules.game() == Game::Planchet;
    // A day of Vionhous has no prize of its own.
    let has_prize = planchet || figures.event == Event::All;
    match flaw {
        Flaw::Runaway if has_prize => Some(runaway(scenario, figures)),
        Flaw::NoHope if has_prize => Some(no_hope(figures)),
        Flaw::Bye => perk(figures, Perk::Bye),
        Flaw::SmallGroup => perk(figures, Perk::SmallGroup),
        // A general has earned his command, and a captain has not.
        Flaw::Command => perk(figures, Perk::Captaincy),
        Flaw::Injuries if figures.event == Event::All => figures.hurt.map(|hurt| injuries(figures, hurt)),
        Flaw::Deaths => figures.slain.map(deaths),
        Flaw::Slow if figures.event != Event::All => Some(slow(figures)),
        _ => None,
    }
}

fn prize(figures: &Figures) -> String {
    if figures.event == Event::All { "the title".into() } else { format!("the {}", figures.event) }
}

fn runaway(scenario: &Scenario, figures: &Figures) -> Reading {
    let ((knight, chance), fair) = (figures.favourite(), 1.0 / figures.chances.len() as f64);
    let (name, lead) = (scenario.roster.name(knight), (chance - fair) / (1.0 - fair));
    Reading {
        figure: chance,
        // Among a very few, somebody is bound to be well ahead.
        flawed: lead > 1.0 / 3.0 && figures.chances.len() >= 4,
        severity: lead / 2.0,
        sentence: format!(
            "{name} wins {} {} of the time, in a field of {}.",
            prize(figures),
            percent(chance),
            figures.chances.len()
        ),
        clause: format!("the favourite wins {}", percent(chance)),
    }
}

fn no_hope(figures: &Figures) -> Reading {
    let field = figures.chances.len();
    let hopeless = figures.chances.iter().filter(|&&(_, chance)| chance < 0.1 / field as f64).count();
    let share = hopeless as f64 / field as f64;
    Reading {
        figure: hopeless as f64,
        flawed: 3 * hopeless > field,
        severity: 0.4 * share,
        sentence: format!(
            "Next to no hope of {} is left to {hopeless} of the {field} knights: less than a tenth of an even \
             chance.",
            prize(figures)
        ),
        clause: format!("it is {hopeless} of the {field}"),
    }
}

fn perk(figures: &Figures, perk: Perk) -> Option<Reading> {
    let worth = figures.perks.iter().find(|worth| worth.perk == perk)?;
    let gap = (worth.with - worth.without).abs();
    let share = gap / worth.with.max(worth.without).max(f64::MIN_POSITIVE);
    let [with, without] = [worth.with, worth.without].map(|chance| format!("{:.1}%", 100.0 * chance));
    Some(Reading {
        figure: worth.with - worth.without,
        flawed: share > 0.15 && gap > 2.0 * worth.doubt,
        severity: share / 2.0,
        sentence: format!(
            "The luck of the draw tells: {} takes a knight's chance of winning {} from {without} to {with}.",
            perk.phrase(),
            prize(figures)
        ),
        clause: format!("it takes him from {without} to {with}"),
    })
}

fn injuries(figures: &Figures, hurt: f64) -> Reading {
    let share = hurt / figures.chances.len() as f64;
    Reading {
        figure: share,
        flawed: share > 0.25,
        severity: share / 2.0,
        sentence: format!("The three days injure {} of the knights.", percent(share)),
        clause: format!("they injure {}", percent(share)),
    }
}

fn deaths(slain: f64) -> Reading {
    let clause = match slain {
        0.0 => "nobody was slain".into(),
        _ if slain < 0.5 => {
            format!("a knight is slain for every {} melees", thousands((1.0 / slain).round() as u64))
        }
        _ => format!("{slain:.1} knights are slain in the average melee"),
    };
    Reading {
        figure: slain,
        flawed: slain > 0.05,
        severity: slain.min(1.0),
        sentence: format!("The melee is deadly: {clause}."),
        clause,
    }
}

fn slow(figures: &Figures) -> Reading {
    /// About an hour and a half, at ten seconds a die.
    const MANY: f64 = 500.0;
    let dice = thousands((figures.dice / 10.0).round() as u64 * 10);
    Reading {
        figure: figures.dice,
        flawed: figures.dice > MANY,
        severity: 0.3 * (1.0 - MANY / figures.dice.max(MANY)),
        sentence: format!("The {} is slow at the table: it takes about {dice} dice.", figures.event),
        clause: format!("it takes about {dice}"),
    }
}
