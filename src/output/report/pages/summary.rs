//! The first page.

use super::figures::{Column, figure, the, times};
use crate::analysis::programme::Programme;
use crate::game::{Event, Outcome};
use crate::output::balance::findings;
use crate::output::label;
use crate::output::number::Digits;
use crate::output::page::Grid;
use crate::output::report::document::{Card, Cell, Document, Leader, Part, Point};
use crate::words::counted;

const LEADERS: usize = 5;

pub fn add(document: &mut Document, programme: &Programme) {
    let points = [race(programme), danger(programme), flaw(programme), all_round(programme)];
    let points = points.into_iter().flatten().take(3).collect();
    let heading = if programme.is_over(Event::All) { "How it ended" } else { "The favourites" };
    document.add(Part::Summary {
        title: "Summary".to_owned(),
        heading: heading.to_owned(),
        players: players(programme).map(Box::new),
        events: cards(programme),
        points,
    });
}

/// How each player's knight stands in each event.
fn players(programme: &Programme) -> Option<Part> {
    /// The cover has room for this many. All of them head the tables that follow.
    const MOST: usize = 10;
    let rules = &programme.scenario.rules;
    let events: Vec<Event> = rules.championship().into_iter().chain(rules.events()).collect();
    let columns: Vec<Column> =
        events.iter().map(|&event| Column::new(programme, event, rules.headline(event))).collect();
    let line = |knight| {
        let figures = columns.iter().map(|column| column.figure(knight).into());
        [Cell::knight(programme.knight(knight))].into_iter().chain(figures).collect()
    };
    let title = |&event: &Event| match event {
        Event::All => "Champion".to_owned(),
        _ if rules.headline(event).is_mean() => format!("{} honour", label::event(event)),
        _ => label::event(event).to_owned(),
    };
    let rows: Vec<_> = programme
        .scenario
        .roster
        .ids()
        .filter(|&own| programme.is_played(own))
        .take(MOST)
        .map(line)
        .collect();
    let header = ["Knight".to_owned()].into_iter().chain(events.iter().map(title)).collect();
    (!rows.is_empty()).then_some(Part::Table { header, words: vec![1.0], rows })
}

/// Each event's favourite and his nearest rival, for the terminal.
pub fn favourites(programme: &Programme) -> Grid {
    let mut grid = Grid::new(["Event", "Favourite", "", "Next", "", ""]).words([0, 1, 3, 5]);
    for Card { title, measure, leaders } in cards(programme) {
        let leader = |place: usize| {
            leaders.get(place).map(|leader| [leader.name.clone(), leader.figure.clone()]).unwrap_or_default()
        };
        grid.row([title].into_iter().chain(leader(0)).chain(leader(1)).chain([measure]));
    }
    grid
}

fn cards(programme: &Programme) -> Vec<Card> {
    let rules = &programme.scenario.rules;
    let card = |event: Event| {
        let (prize, favourites) = (rules.headline(event), programme.favourites(event));
        let (column, best) = (
            Column::new(programme, event, prize),
            favourites.iter().find(|row| row.estimate != 0.0)?.estimate,
        );
        let in_it = favourites
            .iter()
            .filter(|row| row.estimate != 0.0 || prize.is_mean() || !programme.is_settled(row));
        let leaders = in_it.take(LEADERS).map(|row| Leader {
            name: programme.name(row.knight).to_owned(),
            figure: column.figure(row.knight),
            share: if best > 0.0 { (row.estimate / best).max(0.0) } else { 0.0 },
        });
        let title = match event {
            Event::All => "Champion".to_owned(),
            _ => label::capital(the(rules, event).trim_start_matches("the ")),
        };
        let measure = match (prize.is_mean(), programme.is_over(event)) {
            (true, true) => "honour gained",
            (true, false) => "mean gain in honour",
            (false, true) => "has won",
            (false, false) => "chance to win",
        };
        Some(Card { title, measure: measure.to_owned(), leaders: leaders.collect() })
    };
    rules.championship().into_iter().chain(rules.events()).filter_map(card).collect()
}

/// How safe the safest favourite is, and how many could really win.
fn race(programme: &Programme) -> Option<Point> {
    let rules = &programme.scenario.rules;
    let events = rules.championship().map_or_else(|| rules.events(), |whole| vec![whole]);
    let open = events.into_iter().filter(|&event| !programme.is_over(event));
    let races = open.map(|event| programme.favourites(event)).filter(|race| race.len() > 1);
    let race = races.max_by(|a, b| a[0].estimate.total_cmp(&b[0].estimate))?;
    let (first, second, event) = (race[0], race[1], the(rules, race[0].event));
    let (name, rival) = (programme.name(first.knight), programme.name(second.knight));
    let (own, next) = (figure(programme, first), figure(programme, second));
    if first.low <= second.high {
        let lead = format!("{} is too close to call.", label::capital(&event));
        return Some(Point {
            lead,
            text: format!("The chance is {own} for {name}, and {next} for {rival}."),
        });
    }
    let standing = if first.estimate >= 0.5 { "is likely to win" } else { "is the one to beat in" };
    let mut text = format!("The chance is {own}, against {next} for {rival}.");
    if first.high < 0.5 {
        text += " Even so, it is likelier that someone else wins.";
    }
    Some(Point { lead: format!("{name} {standing} {event}."), text })
}

fn danger(programme: &Programme) -> Option<Point> {
    let dangers = [(Event::Melee, Outcome::Slain), (Event::All, Outcome::Injured)];
    let (event, outcome) =
        dangers.into_iter().find(|(event, outcome)| programme.outcomes(*event).contains(outcome))?;
    let at_risk: Vec<_> =
        programme.ranking(event, outcome).into_iter().filter(|row| !programme.is_settled(row)).collect();
    let worst = *at_risk.first()?;
    let toll = programme.spreads.get(outcome, None);
    let any = toll.chance(|knights| knights > 0);
    let risk = if worst.estimate > 0.0 && worst.estimate < 0.01 {
        times(worst.estimate)
    } else {
        figure(programme, worst)
    };
    // A few rare mishaps cannot show who is most at risk.
    let most = match worst.low > at_risk[at_risk.len() / 2].estimate.max(worst.estimate / 2.0) {
        true => format!("{} runs the greatest risk: {risk}.", programme.name(worst.knight)),
        false => "No one knight is clearly most at risk.".to_owned(),
    };
    let typical = toll.quantile(0.5);
    let (lead, text) = match outcome {
        _ if worst.estimate == 0.0 => (
            format!("Nobody is likely to be {outcome}."),
            format!("It did not happen in {}.", label::runs(programme.scenario.kind, worst.runs)),
        ),
        Outcome::Slain if any == 0.0 => ("The melee can kill, though seldom.".to_owned(), most),
        Outcome::Slain => {
            ("The melee can kill.".to_owned(), format!("Someone is slain {}. {most}", times(any)))
        }
        _ if typical == 0 => ("Injuries are few.".to_owned(), most),
        _ => (format!("Expect {} to be injured.", counted(typical, "knight")), most),
    };
    Some(Point { lead, text })
}

/// The worst flaw. The audit ignores the draw and the results, so once there are any, only a flaw that is read from
/// single matches can stand beside the day's odds.
fn flaw(programme: &Programme) -> Option<Point> {
    let mut flaws = programme.audit.findings.iter().map(|finding| &finding.reading);
    let worst = flaws.find(|own| programme.scenario.state.is_empty() || own.flaw.is_quick())?;
    Some(Point {
        lead: "The rules have a flaw.".to_owned(),
        text: findings::sentence(&programme.odds.run, worst),
    })
}

fn all_round(programme: &Programme) -> Option<Point> {
    let outcome = [Outcome::Silver, Outcome::WinAny]
        .into_iter()
        .find(|own| programme.outcomes(Event::All).contains(own))?;
    let ranking = programme.ranking(Event::All, outcome);
    let (best, worst) =
        (*ranking.first().filter(|best| best.low < best.high && best.estimate != 1.0)?, *ranking.last()?);
    let (name, last) = (programme.name(best.knight), programme.name(worst.knight));
    Some(if outcome == Outcome::WinAny {
        let text = format!(
            "The chance is {}, while for {last} it is {}.",
            figure(programme, best),
            figure(programme, worst)
        );
        Point { lead: format!("{name} is the likeliest to win something."), text }
    } else {
        let [gain, loss] =
            [best, worst].map(|row| Digits::for_mean(row.low, row.high).mean(row.estimate.abs()));
        let text = format!("Ransoms bring in {gain} sp on average, and cost {last} {loss} sp.");
        Point { lead: format!("{name} stands to gain most silver."), text }
    })
}
