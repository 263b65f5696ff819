//! What an action did, in a sentence or two.

use crate::evening::{Backed, Change, Refit, Undone, Verdict};
use crate::words::{counted, list};

pub fn confirmation(change: &Change) -> String {
    match change {
        Change::Result { event, winner, loser, verdict, score, injured, corrected } => {
            let score = score.map(|[own, other]| format!(", {own} to {other}")).unwrap_or_default();
            let result = match verdict {
                Verdict::Drawn => format!("{winner} and {loser} draw in the {event}{score}."),
                Verdict::Forfeit => format!("{loser} forfeits to {winner} in the {event}."),
                Verdict::Won | Verdict::AsScored => format!("{winner} beats {loser} in the {event}{score}."),
            };
            let told = injured.iter().fold(result, |told, knight| format!("{told} {knight} is injured."));
            match corrected {
                None => told,
                Some(0) => format!("Corrected: {told}"),
                Some(dropped) => {
                    format!("Corrected: {told} That drops {}.", counted(*dropped as u32, "later result"))
                }
            }
        }
        Change::MeleeResult { places, prisoners } => match &places[..] {
            [] => format!("The melee ends with {} held.", counted(*prisoners as u32, "prisoner")),
            [winner] => format!("{winner} wins the melee."),
            [winner, rest @ ..] => {
                format!("{winner} wins the melee, from {}.", list(&rest[..rest.len().min(2)], "and"))
            }
        },
        Change::Roll { rows: 0, .. } | Change::Roll { event: None, .. } => "Nothing was rolled.".to_owned(),
        Change::Roll { melee_round: Some(round), .. } => format!("Rolled round {round} of the melee."),
        Change::Roll { event: Some(event), matches: 0, .. } => format!("Rolled for the {}.", spoken(event)),
        Change::Roll { event: Some(event), matches: 1, .. } => {
            format!("Rolled 1 match in the {}.", spoken(event))
        }
        Change::Roll { event: Some(event), matches, .. } => {
            format!("Rolled {matches} matches in the {}.", spoken(event))
        }
        Change::Bet { who, stake, legs, price, pays } => {
            let legs = list(&legs.iter().map(backed).collect::<Vec<_>>(), "and");
            format!("{who} bets {stake} at {price} on {legs}. It pays {pays}, stake included.")
        }
        Change::Entry { knight, refit } => format!("{knight} enters.{}", refitted(refit)),
        Change::Withdrawal { knight, event, refit } => {
            format!("{knight} withdraws from the {}.{}", spoken(event), refitted(refit))
        }
        Change::Challenge { event, challenger, challenged: Some(other) } => {
            format!("{challenger} challenges {other} to a {event}.")
        }
        Change::Challenge { challenger, .. } => format!("{challenger} passes."),
        Change::Roster { refit } => format!("The roster is changed.{}", refitted(refit)),
        Change::Rules { refit } => format!("The rules are changed.{}", refitted(refit)),
        Change::Settings => "The evening's settings are changed.".to_owned(),
    }
}

fn spoken(event: &str) -> &str {
    if event == "all" { "tournament" } else { event }
}

/// `Sir Odo to win the joust`.
fn backed(Backed { event, market, selection, terms }: &Backed) -> String {
    let event = spoken(event);
    let terms = terms.as_ref().map(|terms| format!(" ({terms})")).unwrap_or_default();
    match market.as_str() {
        "win" => format!("{selection} to win the {event}"),
        "each_way" => format!("{selection} each way in the {event}{terms}"),
        "place" => format!("{selection} to be placed in the {event}"),
        "final" | "semifinal" => format!("{selection} to reach the {market} of the {event}"),
        "second" | "third" => format!("{selection} to come {market} in the {event}"),
        "advance" => format!("{selection} to leave the group in the {event}"),
        "team_win" if selection.starts_with("team ") || selection.starts_with("army ") => {
            format!("{selection} to win the {event}")
        }
        "team_win" => format!("{selection}'s side to win the {event}"),
        "captured" | "injured" => format!("{selection} to be {market} in the {event}"),
        "finalists" => format!("{selection} to meet in the final of the {event}"),
        "match" => format!("\"{selection}\" in the {event}"),
        _ => format!("{selection} for `{market}` in the {event}"),
    }
}

fn refitted(Refit { redrawn, closed }: &Refit) -> String {
    let mut told = String::new();
    if !redrawn.is_empty() {
        told += &format!(" The lots are drawn again for the {}.", list(redrawn, "and the"));
    }
    if !closed.is_empty() {
        told += &format!(" It is too late to enter the {}.", list(closed, "or the"));
    }
    told
}

pub fn undone(Undone { change, edited }: &Undone) -> String {
    let told = format!("Undone: {}", confirmation(change));
    if edited.is_empty() {
        return told;
    }
    format!("{told} What it wrote in {} has been edited since, and the edit stands.", list(edited, "and"))
}
