//! What a knight stands to lose.

use std::collections::BTreeMap;

use super::figures::{Column, add_bars, chart, has_own_pages, table, times};
use crate::analysis::programme::{Programme, Spread};
use crate::game::{Event, Game, KnightId, Outcome};
use crate::output::chart::{Bin, Body, Panel, Unit, minus};
use crate::output::label;
use crate::output::number::Digits;
use crate::output::report::document::Document;

/// The most knights who have a histogram each.
const MOST_PANELS: usize = 12;
const MOST_BINS: i64 = 30;
/// The share of runs at each end that a histogram leaves off, lest a freak squeeze all the rest.
const TAIL: f64 = 0.001;

pub fn add(document: &mut Document, programme: &Programme) {
    match programme.game() {
        Game::Planchet if programme.favourites(Event::Melee).len() < 2 || programme.is_over(Event::Melee) => {
        }
        Game::Planchet => {
            tolls(document, programme, [Outcome::Felled, Outcome::Slain]);
            if programme.rows(Event::Melee, Outcome::Felled).all(|row| row.estimate == 0.0) {
                return;
            }
            let measures = [(Event::Melee, Outcome::Felled), (Event::Melee, Outcome::Slain)];
            document
                .heading("Who is in danger")
                .lead("Only the melee does harm. The slain count as felled too.");
            add_bars(document, programme, "risks", "Who is in danger in the melee", &measures);
        }
        Game::Vionhous if programme.is_over(Event::All) => {
            fortunes(document.section("The reckoning", false), programme)
        }
        Game::Vionhous => {
            tolls(document, programme, [Outcome::Injured, Outcome::Captured]);
            fortunes(document, programme);
            gains(document, programme, Outcome::Honour, ["Honour won and lost", "Change in honour"]);
            gains(document, programme, Outcome::Silver, ["Ransoms won and lost", "Change in silver (sp)"]);
        }
    }
}

/// How many knights come to harm.
fn tolls(document: &mut Document, programme: &Programme, harms: [Outcome; 2]) {
    let spreads = harms.map(|harm| programme.spreads.get(harm, None));
    let said = spreads.map(|spread| {
        let (harm, usual, bad) = (spread.outcome, spread.quantile(0.5), spread.quantile(0.9));
        let any = spread.chance(|knights| knights > 0);
        match usual {
            0 if any == 0.0 => {
                format!("Nobody was {harm} in {}.", label::runs(programme.scenario.kind, spread.runs()))
            }
            0 => format!("Someone is {harm} {}.", times(any)),
            _ if usual == bad => format!("The number {harm} is typically {usual}."),
            _ => format!("The number {harm} is typically {usual}, and 9 times in 10 no more than {bad}."),
        }
    });
    let panel =
        |spread: &Spread| histograms(&[(format!("Knights {}", spread.outcome), spread)], Unit::Amount);
    let body = Body::Histograms {
        x: "Number of knights in one tournament".into(),
        panels: spreads.into_iter().flat_map(panel).collect(),
    };
    document.section("Risks", has_own_pages(programme)).lead(said.join(" "));
    document.chart("tolls", chart(programme, "How many come to harm", body, played(programme, spreads[0])));
}

/// Each knight's risks over the three days, and his good and bad tournaments.
fn fortunes(document: &mut Document, programme: &Programme) {
    let [injured, captured, honour, silver] = [
        (Event::All, Outcome::Injured),
        (Event::Melee, Outcome::Captured),
        (Event::All, Outcome::Honour),
        (Event::All, Outcome::Silver),
    ]
    .map(|(event, outcome)| Column::new(programme, event, outcome));
    let champion = Column::new(programme, Event::All, Outcome::Win);
    let range = |outcome: Outcome, knight: KnightId| {
        let spread = programme.spreads.get(outcome, Some(knight));
        let [low, high] = [0.1, 0.9].map(|share| minus(&Digits(0).change(spread.quantile(share) as f64)));
        if low == high { low } else { format!("{low} to {high}") }
    };
    let columns: [(&str, &dyn Fn(KnightId) -> String); 7] = [
        (&champion.title, &|knight| champion.figure(knight)),
        (&injured.title, &|knight| injured.figure(knight)),
        (&captured.title, &|knight| captured.figure(knight)),
        (&honour.title, &|knight| honour.figure(knight)),
        ("Usual range", &|knight| range(Outcome::Honour, knight)),
        (&silver.title, &|knight| silver.figure(knight)),
        ("Usual range", &|knight| range(Outcome::Silver, knight)),
    ];
    let columns = columns.map(|(title, figure)| (title.to_owned(), figure));
    document.heading("Over the three days").add(table(
        programme,
        &programme.favourites(Event::All),
        &columns,
    ));
    document.note(
        "Honour and silver are mean changes. A knight ends below his usual range at most 1 time in 10, and above it at most 1 time in 10.",
    );
}

/// A histogram for each of the favourites.
fn gains(document: &mut Document, programme: &Programme, gain: Outcome, [title, axis]: [&str; 2]) {
    let favourites = programme.favourites(Event::All);
    let own = |knight| (programme.name(knight).to_owned(), programme.spreads.get(gain, Some(knight)));
    let spreads: Vec<_> = favourites.iter().take(MOST_PANELS).map(|row| own(row.knight)).collect();
    let whose = if favourites.len() > MOST_PANELS {
        format!("the {MOST_PANELS} favourites")
    } else {
        "each knight".into()
    };
    let body = Body::Histograms { x: axis.into(), panels: histograms(&spreads, Unit::Change) };
    document.heading(title).lead(format!("How often the three days end in each gain or loss, for {whose}."));
    document.chart(gain.to_string(), chart(programme, title, body, played(programme, spreads[0].1)));
}

fn played(programme: &Programme, spread: &Spread) -> String {
    format!("From {}, seed {}.", label::runs(programme.scenario.kind, spread.runs()), programme.odds.run.seed)
}

/// A panel for each spread, all with the same bins, of which one is centred on zero.
fn histograms(spreads: &[(String, &Spread)], unit: Unit) -> Vec<Panel<Bin>> {
    let all = || spreads.iter().map(|(_, spread)| spread);
    let least = all().map(|spread| spread.quantile(TAIL)).fold(0, i64::min);
    let most = all().map(|spread| spread.quantile(1.0 - TAIL)).fold(0, i64::max);
    let coin =
        all().flat_map(|spread| spread.counts.keys()).fold(0, |coin, amount| gcd(coin, amount.abs())).max(1);
    // An odd number of coins, so that no amount falls on an edge.
    let width = coin * (((most - least) / coin / MOST_BINS + 1) | 1);
    let place = |amount: i64| (amount + width / 2).div_euclid(width);
    let panel = |(title, spread): &(String, &Spread)| {
        let mut counts: BTreeMap<i64, u64> =
            (place(least)..=place(most).max(2)).map(|bin| (bin, 0)).collect();
        for (&amount, times) in &spread.counts {
            counts.entry(place(amount)).and_modify(|count| *count += times);
        }
        let bin = |(place, count): (i64, u64)| {
            let edge = |side: f64| (place as f64 + side) * width as f64;
            Bin { from: edge(-0.5), to: edge(0.5), chance: count as f64 / spread.runs() as f64 }
        };
        Panel { title: title.clone(), unit, items: counts.into_iter().map(bin).collect() }
    };
    spreads.iter().map(panel).collect()
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bins(counts: &[(i64, u64)]) -> Vec<(f64, f64)> {
        let counts = counts.iter().copied().collect();
        let spread = Spread { event: Event::All, outcome: Outcome::Silver, knight: None, counts };
        let bins = histograms(&[(String::new(), &spread)], Unit::Change).remove(0).items;
        bins.iter().filter(|bin| bin.chance > 0.0).map(|bin| (bin.to, bin.chance)).collect()
    }

    #[test]
    fn each_ransom_has_its_own_bin_unless_there_are_too_many() {
        assert_eq!(bins(&[(-5000, 1), (0, 2), (1000, 1)]), [(-4500.0, 0.25), (500.0, 0.5), (1500.0, 0.25)]);
        assert_eq!(bins(&[(-2, 1), (-1, 1), (1, 1), (40, 1)]), [(-1.5, 0.25), (1.5, 0.5), (40.5, 0.25)]);
    }
}
