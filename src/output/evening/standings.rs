//! Brackets, group tables, days of challenges and the melee's field, as text.

use super::next::{knight, names};
use crate::analysis::drawn::{Drawn, DrawnMeeting, DrawnRound, GroupTable, Place};
use crate::contest::Side;
use crate::evening::{EventStatus, Status};
use crate::game::{EventKind, Game, KnightId};
use crate::output::page::Grid;
use crate::output::{Page, label};
use crate::state::{Combatant, Condition, Dealing, Fact, Fate};

/// `endurance` is that of each knight of a melee's field, or empty if the reader may not know it.
pub fn write(page: &mut Page, status: &Status, event: &EventStatus, endurance: &[i32]) {
    page.heading(label::event(event.event));
    if let Some(&winner) = event.places.first() {
        page.say(format!("{} has won.", knight(status, winner)));
    }
    match event.kind {
        EventKind::Scheduled if event.drawn.is_empty() && !event.finished => {
            _ = page.say("The lots have not been drawn.")
        }
        EventKind::Scheduled => event.drawn.iter().for_each(|drawn| match drawn {
            Drawn::Bracket { rounds, .. } => bracket(page, status, rounds),
            Drawn::Groups(tables) => groups(page, status, tables),
            Drawn::Sides(_) | Drawn::Turns(_) => {}
        }),
        EventKind::Challenges => day(page, status, event),
        EventKind::Melee => melee(page, status, event, endurance),
    }
}

/// The meetings in which anyone is known, round by round. A knight with a bye first shows in the next round.
fn bracket(page: &mut Page, status: &Status, rounds: &[DrawnRound]) {
    let place = |place: Place| match place {
        Place::Known(own) => knight(status, own),
        Place::Bye | Place::Open => "…".to_owned(),
    };
    let (mut grid, mut is_empty) = (Grid::new(["Round", "Knight", "Opponent", "Winner"]).words(0..4), true);
    for round in rounds {
        let known = round.meetings.iter().filter(|own| is_worth_listing(own));
        for (number, meeting) in known.enumerate() {
            let stage = if number == 0 { label::stage(round.stage) } else { String::new() };
            grid.row([stage, place(meeting.places[0]), place(meeting.places[1]), outcome(status, meeting)]);
            is_empty = false;
        }
    }
    if !is_empty {
        page.grid(grid);
    }
}

/// Whether a meeting has a knight in it, and is no bye.
pub fn is_worth_listing(meeting: &DrawnMeeting) -> bool {
    !meeting.places.contains(&Place::Bye) && meeting.places != [Place::Open; 2]
}

/// `Sir Odo, 7-3`, or how a series stands.
fn outcome(status: &Status, meeting: &DrawnMeeting) -> String {
    let won = |side: Side| meeting.scores.iter().filter(|(winner, _)| *winner == side).count();
    let (Some(side), Place::Known(winner)) = (meeting.winner, meeting.through()) else {
        return if meeting.scores.is_empty() {
            String::new()
        } else {
            format!("({}-{} in matches)", won(Side::A), won(Side::B))
        };
    };
    let how = match meeting.scores[..] {
        [] => ", by a walkover".to_owned(),
        _ if meeting.best_of > 1 => format!(", {}-{} in matches", won(side), won(side.other())),
        [(_, Some(score))] => format!(", {} to {}", score[side], score[side.other()]),
        _ => String::new(),
    };
    format!("{}{how}", status.name(winner))
}

fn groups(page: &mut Page, status: &Status, tables: &[GroupTable]) {
    let mut grid =
        Grid::new(["Group", "Knight", "Played", "Won", "Drawn", "Lost", "For", "Against", "Points"])
            .words([0, 1]);
    for table in tables {
        for (rank, line) in table.standings.iter().enumerate() {
            let own = table.results.iter().filter(|played| played.knights.contains(&line.knight));
            let winners: Vec<Option<KnightId>> =
                own.map(|played| played.winner.map(|side| played.knights[side])).collect();
            let [won, drawn] =
                [Some(line.knight), None].map(|wanted| winners.iter().filter(|&&own| own == wanted).count());
            let counts =
                [winners.len(), won, drawn, winners.len() - won - drawn].map(|count| count.to_string());
            let title = if rank == 0 { label::stage(table.stage) } else { String::new() };
            let name = knight(status, line.knight) + if line.has_left { " (withdrawn)" } else { "" };
            grid.row(
                [title, name]
                    .into_iter()
                    .chain(counts)
                    .chain([line.scored, line.against, line.points].map(|own| own.to_string())),
            );
        }
    }
    let advance = tables.first().map(|table| table.advance).filter(|&advance| advance > 0);
    page.grid(grid).list(advance.map(|advance| format!("Each group sends {advance} to the bracket.")));
}

fn day(page: &mut Page, status: &Status, event: &EventStatus) {
    let told = |fact: &Fact| {
        Some(match *fact {
            Fact::Match { knights, winner: Some(side), score } => {
                let score = score
                    .map(|score| format!(", {} to {}", score[side], score[side.other()]))
                    .unwrap_or_default();
                let [a, b] = knights.map(|own| status.name(own));
                format!("{a} challenged {b} and {}{score}.", if side == Side::A { "won" } else { "lost" })
            }
            Fact::Between(Dealing::Forfeit, [a, b]) => {
                format!("{} forfeited to {}.", status.name(b), status.name(a))
            }
            Fact::Befalls(Fate::Injured, own) => format!("{} was injured.", status.name(own)),
            Fact::Befalls(Fate::Withdraws, own) => format!("{} withdrew.", status.name(own)),
            _ => return None,
        })
    };
    page.list(event.results.iter().filter_map(told));
    if event.turns.is_empty() {
        page.say(if event.finished { "The day is over." } else { "The day has not come." });
        return;
    }
    let mut grid = Grid::new(["Turn", "Knight", "Honour", "May challenge"]).words([0, 1, 3]);
    for (number, turn) in (1..).zip(&event.turns) {
        let whom = match turn.declared {
            Some(declared) => format!("has challenged {}", status.name(declared)),
            None if turn.may_challenge.is_empty() => "nobody".to_owned(),
            None => names(status, &turn.may_challenge, "or"),
        };
        let number = if turn.is_drawn { format!("{number}") } else { "by lots".to_owned() };
        grid.row([
            number,
            knight(status, turn.challenger),
            status.honour[usize::from(turn.challenger)].to_string(),
            whom,
        ]);
    }
    page.grid(grid);
}

/// How a knight stands in the melee.
pub fn condition(status: &Status, man: &Combatant) -> String {
    match (man.condition, man.foe) {
        (Condition::Fighting, Some(foe)) => format!("fights {}", status.name(foe)),
        (Condition::Fighting, None) => "on the field".to_owned(),
        (Condition::OnFoot, _) => "on foot".to_owned(),
        (Condition::Left, _) => "has left the field".to_owned(),
        (Condition::Felled, _) => "felled".to_owned(),
        (Condition::Slain, _) => "slain".to_owned(),
        (Condition::Prisoner(captor), _) => format!("prisoner of {}", status.name(captor)),
    }
}

fn melee(page: &mut Page, status: &Status, event: &EventStatus, endurance: &[i32]) {
    if event.field.is_empty() {
        page.say(if event.finished {
            "There are too few knights for it."
        } else {
            "The sides have not been picked."
        });
        return;
    }
    let (side, left) =
        if status.game == Game::Planchet { ("Team", "Hit points") } else { ("Army", "Hits left") };
    if !event.begun {
        let line = |own: Side| {
            let knights: Vec<KnightId> =
                event.field.iter().filter(|man| man.side == own).map(|man| man.knight).collect();
            let led =
                if knights.len() > 1 { names(status, &knights[1..], "and") } else { "nobody".to_owned() };
            format!("{side} {own:?}: {} leads {led}.", status.name(knights[0]))
        };
        page.list(Side::BOTH.map(line));
        return;
    }
    let endurance = if event.finished { &[] } else { endurance };
    let mut grid =
        Grid::new([side, "Knight", "State"].into_iter().chain(endurance.first().map(|_| left))).words(0..3);
    for (place, man) in event.field.iter().enumerate() {
        let left = endurance
            .get(place)
            .map(|left| if man.condition.is_on_the_field() { left.to_string() } else { String::new() });
        grid.row(
            [format!("{:?}", man.side), knight(status, man.knight), condition(status, man)]
                .into_iter()
                .chain(left),
        );
    }
    page.grid(grid)
        .list((!event.finished).then(|| format!("This is the field after round {}.", event.rounds)));
}

/// Everyone's honour as it stands, if the game has any.
pub fn honour(page: &mut Page, status: &Status) {
    let mut knights: Vec<(KnightId, i32)> = (0..).zip(status.honour.iter().copied()).collect();
    if knights.is_empty() {
        return;
    }
    knights.sort_by_key(|&(own, honour)| (-honour, !status.has_player(own)));
    let mut grid = Grid::new(["Knight", "Honour"]);
    for (own, honour) in knights {
        let mark = if status.knights[usize::from(own)].has_left { " (out)" } else { "" };
        grid.row([knight(status, own) + mark, honour.to_string()]);
    }
    page.heading("Honour").grid(grid);
}

pub fn earnings(page: &mut Page, status: &Status) {
    let Some(first) = status.earnings.first() else { return };
    let has_prizes = status.earnings.iter().any(|own| own.prizes.0 > 0);
    let columns = first.points.map(|_| "Points").into_iter().chain(has_prizes.then_some("Prizes"));
    let mut grid = Grid::new(["Knight"].into_iter().chain(columns));
    for own in &status.earnings {
        let points = own.points.map(|points| ((100.0 * points).round() / 100.0).to_string());
        grid.row(
            [knight(status, own.knight)]
                .into_iter()
                .chain(points)
                .chain(has_prizes.then(|| own.prizes.to_string())),
        );
    }
    page.heading(if status.current.is_some() { "Earned so far" } else { "Earned" }).grid(grid);
}
