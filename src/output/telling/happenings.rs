//! The words for a tournament.

use super::{Grain, Telling, injury, saddle};
use crate::contest::{Capture, Happening, Side, Standing, Wound};
use crate::game::{Event, Game, KnightId, Outcome};
use crate::output::label;
use crate::words::{counted, thousands};

impl Telling {
    pub(super) fn happening(&mut self, happening: Happening<'_>) {
        let name = |knight: KnightId| self.name(knight);
        let team = if self.game == Game::Planchet { "Team" } else { "Army" };
        let (grain, line) = match happening {
            Happening::Opens(event) => {
                self.event = event;
                (Grain::Event, label::event(event).into())
            }
            Happening::Stage(stage) => (Grain::Stage, label::stage(stage)),
            Happening::Bye(knight) => (Grain::Result, format!("{} has a bye.", name(knight))),
            Happening::Group { stage, knights } => {
                (Grain::Stage, format!("{}: {}", label::stage(stage), self.names(knights.iter().copied())))
            }
            Happening::GroupTable { standings, advance } => return self.group_table(standings, advance),
            Happening::Meet([a, b]) => return self.meet([a, b], format!("{} meets {}.", name(a), name(b))),
            Happening::Challenge { knights: [a, b], honour } => {
                return self.meet(
                    [a, b],
                    format!("{} (honour {}) challenges {} ({}).", name(a), honour[0], name(b), honour[1]),
                );
            }
            Happening::NobodyToChallenge(knight) => {
                (Grain::Result, format!("{} has nobody to challenge.", name(knight)))
            }
            Happening::Passed(knight) => (Grain::Result, format!("{} has passed.", name(knight))),
            Happening::Hurt(knight) => (Grain::Result, format!("{} has been injured.", name(knight))),
            Happening::Recalled { knights, winner, walkover } => {
                let first = winner.unwrap_or(Side::A);
                let [a, b] = [first, first.other()].map(|side| name(knights[side]));
                let line = match winner {
                    None => format!("{a} and {b} have drawn."),
                    Some(_) if walkover => format!("{a} has a walkover against {b}."),
                    Some(_) => format!("{a} has beaten {b}."),
                };
                (Grain::Result, line)
            }
            Happening::Forfeit(knight) => {
                (Grain::Result, format!("{} forfeits to {}.", name(knight), name(self.pair[0])))
            }
            Happening::Beat(beat) => return self.beat(beat),
            Happening::Ends(ending) => (Grain::Result, self.ending(ending)),
            Happening::TakesSeries { knight, won: [own, other] } => {
                (Grain::Result, format!("{} takes the series, {own} to {other}.", name(knight)))
            }
            Happening::FinalReset => (Grain::Result, "Each has now lost once, so they meet again.".into()),
            Happening::HonourWon { winner, loser, honour } => {
                (Grain::Round, format!("{} takes {honour} honour from {}.", name(winner), name(loser)))
            }
            Happening::Withdraws(knight) => {
                (Grain::Round, format!("{} withdraws from the tournament.", name(knight)))
            }
            Happening::Team { side, knights } => {
                let led = if knights.len() > 1 {
                    self.names(knights[1..].iter().copied())
                } else {
                    "nobody".into()
                };
                (Grain::Result, format!("{team} {side:?}: {} leads {led}.", name(knights[0])))
            }
            Happening::MeleeRound(round) => (Grain::Round, format!("Round {round}")),
            Happening::Faces([a, b]) => (Grain::Round, format!("{} faces {}.", name(a), name(b))),
            Happening::SetsOn { knight, foe } => {
                (Grain::Blow, format!("{} sets on {}.", name(knight), name(foe)))
            }
            Happening::Waits(knight) => (Grain::Blow, format!("{} has no foe, and waits.", name(knight))),
            Happening::Misses { knight, foe, roll, need } => (
                Grain::Blow,
                format!("{} rolls {roll} at {}, needing {need}: a miss.", name(knight), name(foe)),
            ),
            Happening::Hits { knight, foe, roll, need, wound } => (
                Grain::Blow,
                format!("{} rolls {roll} at {}, needing {need}: {}.", name(knight), name(foe), told(wound)),
            ),
            Happening::Yields { knight, foe, unspared } => {
                let fate =
                    unspared.map_or("is spared".into(), |wound| format!("is not spared: {}", told(wound)));
                (self.fate(), format!("{} yields to {} and {fate}.", name(knight), name(foe)))
            }
            Happening::Felled { knight, slain } => {
                (self.fate(), format!("{} is {}.", name(knight), if slain { "slain" } else { "felled" }))
            }
            Happening::OutOfRounds => {
                (Grain::Result, "The rounds have run out: the most hit points left wins.".into())
            }
            Happening::TeamWins(Some(side)) => (Grain::Result, format!("{team} {side:?} has won.")),
            Happening::TeamWins(None) => (Grain::Result, "The armies are level.".into()),
            Happening::FreeForAll(knights) => {
                (Grain::Stage, format!("All against all: {}", self.names(knights.iter().copied())))
            }
            Happening::Strikes { knight, foe, dice, hits } => {
                let dice = dice.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
                (
                    Grain::Blow,
                    format!("{} rolls {dice} at {}: {}.", name(knight), name(foe), counted(hits, "hit")),
                )
            }
            Happening::Saddle { knight, dice, need, falls } => {
                (Grain::Blow, saddle(name(knight), dice, need, falls))
            }
            Happening::Injury { knight, roll, up_to, injured } => {
                (Grain::Blow, injury(name(knight), roll, up_to, injured))
            }
            Happening::Taken { knight, captor, how } => {
                let how = match how {
                    Capture::KnockedOut => "is knocked out and taken by",
                    Capture::Hurt => "is injured by the fall and surrenders to",
                    Capture::Outnumbered => "is on foot and outnumbered, and surrenders to",
                };
                (self.fate(), format!("{} {how} {}.", name(knight), name(captor)))
            }
            Happening::Routed { side, freed } => (Grain::Result, self.rout(side, freed)),
            Happening::Guards { guard, prisoners } => {
                (Grain::Blow, format!("{} guards {}.", name(guard), self.names(prisoners.iter().copied())))
            }
            Happening::Escape { knight, roll, need, escapes } => {
                let (grain, fate) =
                    if escapes { (self.fate(), "gets away") } else { (Grain::Blow, "is still held") };
                (grain, format!("{} rolls {roll} to escape, needing {need}, and {fate}.", name(knight)))
            }
            Happening::Ransom { knight, captor, silver, honour } => {
                let silver = thousands(silver.unsigned_abs().into());
                (
                    Grain::Result,
                    format!("{} pays {} {silver} sp and loses {honour} honour.", name(knight), name(captor)),
                )
            }
            Happening::Honoured { knight, honour } => {
                (Grain::Result, format!("{} gains {honour} honour.", name(knight)))
            }
            Happening::NotHeld => (Grain::Result, "There are too few knights, and it is not held.".into()),
            Happening::Wins(knight) => (
                Grain::Stage,
                format!("{} wins the {}.", name(knight), label::event(self.event).to_lowercase()),
            ),
            Happening::Prizes { event, purses } => {
                self.event = Event::All;
                self.say(Grain::Stage, format!("{}: the prizes", label::event(event)));
                self.amounts(purses, "gp");
                return;
            }
            Happening::Points(points) => {
                self.event = Event::All;
                self.say(Grain::Event, "The championship");
                let champions = self.amounts(points, "points");
                return self.crown(&champions);
            }
            Happening::Reckoning { honour, silver, champions } => {
                return self.reckoning(honour, silver, champions);
            }
        };
        self.say(grain, line);
    }

    /// A knight's fate is a result in the short form, and otherwise part of its round.
    fn fate(&self) -> Grain {
        if self.short { Grain::Result } else { Grain::Blow }
    }

    fn meet(&mut self, knights: [KnightId; 2], line: String) {
        self.pair = knights;
        if !self.short {
            self.say(Grain::Result, line);
        }
    }

    fn group_table(&mut self, standings: &[Standing], advance: usize) {
        let unit = if self.is_stated() { "score" } else { "flags" };
        for (rank, line) in standings.iter().enumerate() {
            let (name, points) = (self.name(line.knight), counted(line.points, "point"));
            let goes_on = if rank < advance { ", goes on" } else { "" };
            let place = rank + 1;
            self.say(
                Grain::Result,
                format!("{place}. {name}: {points}, {unit} {} to {}{goes_on}.", line.scored, line.against),
            );
        }
    }

    fn rout(&self, side: Side, freed: &[KnightId]) -> String {
        let routed = format!("Army {side:?} has nobody left on the field");
        if freed.is_empty() {
            format!("{routed}.")
        } else {
            format!("{routed}, which frees {}.", self.names(freed.iter().copied()))
        }
    }

    fn reckoning(&mut self, honour: &[i32], silver: &[i64], champions: &[KnightId]) {
        self.event = Event::All;
        self.say(Grain::Event, "The reckoning");
        let mut knights: Vec<usize> = (0..honour.len()).collect();
        knights.sort_by_key(|&knight| -honour[knight]);
        for knight in knights {
            let purse = match (silver[knight].signum(), thousands(silver[knight].unsigned_abs())) {
                (0, _) => String::new(),
                (1, silver) => format!(", {silver} sp richer"),
                (_, silver) => format!(", {silver} sp poorer"),
            };
            self.say(Grain::Result, format!("{}: honour {}{purse}.", self.names[knight], honour[knight]));
        }
        self.crown(champions);
    }

    /// Tells who has anything, the most first. Gives those who have the most.
    fn amounts(&mut self, amounts: &[i64], unit: &str) -> Vec<KnightId> {
        let mut knights =
            Vec::from_iter((0..).zip(amounts.iter().copied()).filter(|&(_, amount)| amount > 0));
        knights.sort_by_key(|&(_, amount)| -amount);
        for &(knight, amount) in &knights {
            let amount = (100.0 * amount as f64 / Outcome::Purse.parts() as f64).round() / 100.0;
            let unit = if amount == 1.0 { unit.trim_end_matches('s') } else { unit };
            self.say(Grain::Result, format!("{}: {amount} {unit}.", self.name(knight)));
        }
        knights.iter().take_while(|own| own.1 == knights[0].1).map(|&(knight, _)| knight).collect()
    }

    fn crown(&mut self, champions: &[KnightId]) {
        let are = if champions.len() == 1 { "is the champion" } else { "share the championship" };
        self.say(Grain::Stage, format!("{} {are}.", self.names(champions.iter().copied())));
    }
}

fn told(wound: Wound) -> String {
    format!("{} damage, {} hp left", wound.damage, wound.hp_left)
}
