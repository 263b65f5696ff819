//! The words for one match.

use super::{Grain, Telling, injury, saddle, spoken};
use crate::contest::{Beat, Ending, Lance, Side};
use crate::game::{Event, Game};
use crate::output::label::{self, capital};
use crate::words::{counted, list};

impl Telling {
    pub(super) fn beat(&mut self, beat: Beat<'_>) {
        if matches!(beat, Beat::Acts { .. }) {
            self.stated = Some(self.event);
        }
        let names = self.pair.map(|knight| self.name(knight));
        let hit = |hits: bool| if hits { "a hit" } else { "a miss" };
        let (grain, line) = match beat {
            Beat::SwingsFirst(side) => (Grain::Round, format!("By lots, {} swings first.", names[side])),
            Beat::Count { what, number } => {
                self.rounds = 0;
                (Grain::Round, format!("{} {number}", capital(what)))
            }
            Beat::Round => {
                self.rounds += 1;
                (Grain::Blow, format!("Round {}:", self.rounds))
            }
            Beat::TieBreak => (Grain::Round, "Level, so once more".into()),
            Beat::Lots(side) => (Grain::Round, format!("The lot falls on {}.", names[side])),
            Beat::Acts { side, rolls, say, score, wins, loses } => {
                let rolls = Vec::from_iter(
                    rolls.iter().map(|(name, total)| format!("{total} for {}", name.replace('_', " "))),
                );
                let rolled = (!rolls.is_empty()).then(|| format!("rolls {}", list(&rolls, "and")));
                let done = Vec::from_iter(rolled.into_iter().chain(say.map(str::to_owned)));
                let done = if done.is_empty() {
                    "waits".into()
                } else {
                    done.join(if rolls.len() > 1 { ", and " } else { " and " })
                };
                let results = [
                    (score != 0).then(|| counted(score, "point")),
                    wins.then(|| "he claims the match".into()),
                    loses.then(|| "he gives the match away".into()),
                ];
                let results = list(&Vec::from_iter(results.into_iter().flatten()), "and");
                let results = match (results.is_empty(), say) {
                    (true, Some(_)) => results,
                    (true, None) => ": no score".into(),
                    (false, _) => format!(": {results}"),
                };
                (Grain::Blow, format!("{} {done}{results}.", names[side]))
            }
            Beat::Swing { side, roll, need, hits } => {
                (Grain::Blow, format!("{} rolls {roll}, needing {need}: {}.", names[side], hit(hits)))
            }
            Beat::Pass { side, roll, need, lance, flags } => {
                let flags = counted(flags, "flag");
                let result = match lance {
                    Lance::Miss => "a miss".into(),
                    Lance::Strike => format!("a strike, {flags}"),
                    Lance::Head => format!("a strike to the head, {flags}"),
                    Lance::Unhorse => format!("{} is unhorsed, {flags}", names[side.other()]),
                };
                (Grain::Blow, format!("{} rolls {roll}, needing {need}: {result}.", names[side]))
            }
            Beat::Charge { side, aim, defence, held } => {
                let takes = if held { "is held to" } else { "takes" };
                let (aim, defence) = (aim.replace('_', " "), defence.replace('_', " "));
                (Grain::Blow, format!("{} aims at the {aim} and {takes} {defence}.", names[side]))
            }
            Beat::Lands { side, letters, breaks, unseats, unhelms } => {
                let foe = names[side.other()];
                let effects = [
                    (breaks, "breaks".into()),
                    (unseats, format!("rocks {foe}")),
                    (unhelms, format!("unhelms {foe}")),
                ];
                let effects: Vec<String> =
                    effects.into_iter().filter_map(|(does, words)| does.then_some(words)).collect();
                let nothing = if letters.contains('M') { "misses" } else { "glances off" };
                let effects = if effects.is_empty() { nothing.into() } else { list(&effects, "and") };
                (Grain::Blow, format!("{}'s lance {effects} ({letters}).", names[side]))
            }
            Beat::Saddle { side, dice, need, falls } => (Grain::Blow, saddle(names[side], dice, need, falls)),
            Beat::Injury { side, roll, up_to, injured } => {
                (Grain::Blow, injury(names[side], roll, up_to, injured))
            }
            Beat::Arms { first_blood, armour, weapons, blows } => {
                let terms = if first_blood { "first blood" } else { "a knockout" };
                let armour = label::armour(armour);
                let [a, b] = Side::BOTH.map(|side| {
                    format!(
                        "{} takes the {} ({} a round)",
                        names[side],
                        spoken(weapons[side]),
                        counted(blows[side], "blow")
                    )
                });
                (Grain::Round, format!("They fight to {terms}, with {armour}. {a}; {b}."))
            }
            Beat::Blow { side, dice: [first, second], need, hits } => (
                Grain::Blow,
                format!("  {} rolls {first} + {second}, needing {need}: {}.", names[side], hit(hits)),
            ),
            Beat::KnockedOut(side) => (Grain::Blow, format!("{} is knocked out.", names[side])),
            Beat::GivesUp(side) => {
                (Grain::Blow, format!("{} gives up, one hit from a knockout.", names[side]))
            }
            Beat::Bout(Some(side)) => (Grain::Blow, format!("The bout goes to {}.", names[side])),
            Beat::Bout(None) => (Grain::Blow, "The bout is drawn.".into()),
        };
        self.say(grain, line);
    }

    pub(super) fn ending(&self, ending: Ending) -> String {
        let first = ending.winner.unwrap_or(Side::A);
        let [a, b] = [first, first.other()].map(|side| self.name(self.pair[side]));
        let unit = match (self.game, self.event) {
            _ if self.is_stated() => "point",
            (Game::Planchet, _) => "flag",
            (Game::Vionhous, Event::Duel) => "bout",
            (Game::Vionhous, _) => "point",
        };
        let score = format!("{} to {}", counted(ending.score[first], unit), ending.score[first.other()]);
        let fall = match ending.unhorsed {
            _ if self.is_stated() && !ending.level && Side::ahead(ending.score) != ending.winner => {
                " outright"
            }
            _ if self.game == Game::Vionhous => "",
            [true, true] => ", both unhorsed",
            [false, false] => "",
            _ => ", by an unhorsing",
        };
        let result = match ending.winner {
            None => format!("{a} and {b} draw{fall}: {score}."),
            Some(_) if ending.level => format!("{a} beats {b} on the tie-break{fall}: {score}."),
            Some(_) => format!("{a} beats {b}{fall}: {score}."),
        };
        let injured = Side::BOTH.into_iter().filter(|&side| ending.injured[side]);
        injured.fold(result, |told, side| format!("{told} {} is injured.", self.name(self.pair[side])))
    }
}
