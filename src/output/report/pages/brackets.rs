//! Brackets of any format, laid out from left to right.
//!
//! A bracket is a tree. Each column has the places of one round, and the last has its winner. A place that no
//! earlier meeting feeds takes the next free row, and any other lies halfway between the two places that feed it.

use crate::analysis::drawn::{self, DrawnMeeting, DrawnRound, Place};
use crate::analysis::origins::Origin;
use crate::contest::Side;
use crate::knight::Roster;
use crate::output::chart::minus;
use crate::output::label;
use crate::output::report::document::{Document, Line, Part};
use crate::words::list;

/// The most rows of a bracket that a page holds.
const MOST_ROWS: usize = 32;

pub fn add(
    document: &mut Document,
    roster: &Roster,
    event: &str,
    follows_groups: bool,
    part: drawn::Part,
    rounds: &[DrawnRound],
) {
    let title = match part {
        drawn::Part::Knockout if !follows_groups => event.to_owned(),
        drawn::Part::Knockout => format!("{event}: the knockout"),
        drawn::Part::ThirdPlace => format!("{event}: third place"),
        drawn::Part::Upper => format!("{event}: the upper bracket"),
        drawn::Part::Lower => format!("{event}: the lower bracket"),
        drawn::Part::GrandFinal => format!("{event}: the final"),
    };
    in_pages(document, roster, &title, rounds);
}

/// A bracket too large for a page comes in parts, and then the rounds that the parts lead to.
fn in_pages(document: &mut Document, roster: &Roster, title: &str, rounds: &[DrawnRound]) {
    let rows = |rounds: &[DrawnRound]| {
        // Each meeting has two places, and fills one place of the next round.
        let meetings: usize = rounds.iter().map(|round| round.meetings.len()).sum();
        meetings / rounds[rounds.len() - 1].meetings.len() + 1
    };
    let Some(shown) = (1..=rounds.len()).rfind(|&count| rows(&rounds[..count]) <= MOST_ROWS) else { return };
    let parts = rounds[shown - 1].meetings.len();
    for part in 0..parts {
        let own = |round: &DrawnRound| {
            let meetings = round.meetings.chunks(round.meetings.len() / parts).nth(part).unwrap_or_default();
            DrawnRound { stage: round.stage, meetings: meetings.into() }
        };
        document.heading(if parts > 1 {
            format!("{title}, part {} of {parts}", part + 1)
        } else {
            title.to_owned()
        });
        document.add(bracket(roster, &rounds[..shown].iter().map(own).collect::<Vec<_>>()));
    }
    if shown < rounds.len() {
        in_pages(
            document,
            roster,
            &format!("{}, later rounds", title.trim_end_matches(", later rounds")),
            &rounds[shown..],
        );
    }
}

/// The last of `rounds` has one meeting.
fn bracket(roster: &Roster, rounds: &[DrawnRound]) -> Part {
    let line = |place: Place| match place {
        Place::Bye => Line::default(),
        Place::Open => Line { name: Some(String::new()), ..Line::default() },
        Place::Known(knight) => Line {
            name: Some(roster.name(knight).to_owned()),
            marked: roster.knight(knight).player().is_some(),
            ..Line::default()
        },
    };
    let lines = |meeting: &DrawnMeeting| {
        Side::BOTH.map(|side| {
            let origin = meeting.origins[side].as_ref().filter(|_| meeting.places[side] == Place::Open);
            let number = meeting.number.filter(|_| side == Side::B && meeting.winner.is_none());
            Line {
                score: score(meeting, side),
                hint: origin.map(hint).unwrap_or_default(),
                number: number.map(|number| number.to_string()).unwrap_or_default(),
                ..line(meeting.places[side])
            }
        })
    };
    let mut columns: Vec<Vec<Line>> =
        rounds.iter().map(|round| round.meetings.iter().flat_map(lines).collect()).collect();
    columns.push(vec![line(rounds[rounds.len() - 1].meetings[0].through())]);
    let mut rows = 0;
    place(&mut columns, rounds.len(), 0, &mut rows);
    let title = |round: &DrawnRound| match round.meetings[0].best_of {
        1 => [label::stage(round.stage), String::new()],
        best_of => [label::stage(round.stage), format!("best of {best_of}")],
    };
    let titles = rounds.iter().map(title).chain([["Winner".to_owned(), String::new()]]).collect();
    Part::Bracket { titles, columns, rows }
}

/// `loser of match 3`, or `1st in group 2`.
fn hint(origin: &Origin) -> String {
    /// A line has room to name this many groups.
    const MOST_GROUPS: usize = 3;
    let ordinal = |&rank: &usize| match rank {
        1 => "1st".to_owned(),
        2 => "2nd".to_owned(),
        3 => "3rd".to_owned(),
        _ => format!("{rank}th"),
    };
    match origin {
        Origin::Loser(number) => format!("loser of match {number}"),
        Origin::Groups { ranks, groups } => {
            let ranks = list(&ranks.iter().map(ordinal).collect::<Vec<_>>(), "or");
            let named = list(&groups.iter().map(usize::to_string).collect::<Vec<_>>(), "or");
            match groups.len() {
                1 => format!("{ranks} in group {named}"),
                ..=MOST_GROUPS => format!("{ranks} in group {named}, by lots"),
                _ => format!("{ranks} in a group, by lots"),
            }
        }
    }
}

/// Gives a row to one place and to all that lead to it. `rows` counts the rows that are taken.
fn place(columns: &mut [Vec<Line>], column: usize, at: usize, rows: &mut usize) -> f64 {
    let feeder = match column.checked_sub(1).map(|earlier| columns[earlier].len()) {
        None => None,
        // In a round of the same size, each winner meets a knight who has come from elsewhere.
        Some(earlier) if earlier == columns[column].len() => at.is_multiple_of(2).then_some(at),
        Some(_) => Some(2 * at),
    };
    let row = if let Some(first) = feeder {
        let [upper, lower] = [first, first + 1].map(|feeding| place(columns, column - 1, feeding, rows));
        let row = upper.midpoint(lower);
        columns[column - 1][first..first + 2].iter_mut().for_each(|line| line.joins = row);
        row
    } else {
        *rows += 1;
        (*rows - 1) as f64
    };
    (columns[column][at].row, columns[column][at].joins) = (row, row);
    row
}

/// His score in a single match, or the matches that he has won of a series.
fn score(meeting: &DrawnMeeting, side: Side) -> String {
    match &meeting.scores[..] {
        [] => String::new(),
        [(_, score)] if meeting.best_of == 1 => {
            score.map(|score| minus(&score[side].to_string())).unwrap_or_default()
        }
        series => series.iter().filter(|(winner, _)| *winner == side).count().to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_knight_who_drops_into_a_lower_bracket_has_a_row_of_his_own() {
        let mut columns = [4, 4, 2, 1].map(|places| (0..places).map(|_| Line::default()).collect::<Vec<_>>());
        let mut rows = 0;
        place(&mut columns, 3, 0, &mut rows);
        let placed = columns.map(|column| column.iter().map(|line| line.row).collect::<Vec<_>>());
        assert_eq!(
            placed,
            [vec![0.0, 1.0, 3.0, 4.0], vec![0.5, 2.0, 3.5, 5.0], vec![1.25, 4.25], vec![2.75]]
        );
        assert_eq!(rows, 6);
    }
}
