//! Seeded rosters and rules for property tests, odd ones included.

use super::Scenario;
use crate::dice::{Dice, Stream};
use crate::game::Game;
use crate::knight::{Knight, Roster};
use crate::rules::{Domain, Rules};

/// Knights `K0`, `K1`, … with these fields.
pub fn roster(fields: &[impl AsRef<str>]) -> Roster {
    let knight =
        |(number, fields): (usize, _)| Knight::parse(AsRef::as_ref(fields), &format!("K{number}")).unwrap();
    Roster::new(fields.iter().enumerate().map(knight).collect()).unwrap()
}

/// The standard rules with `key=value` changes, parted by spaces.
pub fn rules(game: Game, changes: &str) -> Rules {
    changes.split_whitespace().fold(Rules::standard(game), |rules, change| {
        let (key, value) = change.split_once('=').unwrap();
        rules.with(key, value).unwrap()
    })
}

/// A whole tournament in which about a third of the rules are changed.
pub fn tournament(game: Game, knights: usize, seed: u64) -> Scenario {
    let dice = &mut Stream::new(seed, &[]);
    let mut rules = Rules::standard(game);
    if game == Game::Planchet {
        // Melees in which nobody can be hurt would take most of the time.
        rules = rules.with("melee.max_rounds", ["4", "60"][dice.lots(2)]).unwrap();
    }
    for setting in rules.settings().into_iter().filter(|setting| setting.key != "melee.max_rounds") {
        let value = match setting.domain {
            _ if dice.lots(3) > 0 => continue,
            _ if setting.key.ends_with("best_of") => ["1", "3", "5"][dice.lots(3)].into(),
            _ if setting.key.ends_with("rank_by") => {
                let mut criteria = ["difference", "scored", "head_to_head", "wins"];
                dice.shuffle(&mut criteria);
                criteria[..dice.lots(5)].join("+")
            }
            Domain::Whole { least, most } => {
                let standard = setting.standard.as_i64().unwrap() as i32;
                let near = [standard - 2, standard - 1, standard + 1, standard + 2, least.max(0)];
                near[dice.lots(near.len())].clamp(least, most).to_string()
            }
            Domain::Real { least, most } => {
                (least + (most - least).min(8.0) * dice.lots(5) as f64 / 4.0).to_string()
            }
            Domain::Flag => (setting.standard == false).to_string(),
            Domain::Words(words) => words[dice.lots(words.len())].into(),
            Domain::Text | Domain::Table => continue,
        };
        rules = rules.with(setting.key, &value).unwrap();
    }
    let fields: Vec<String> = (0..knights).map(|_| fields(game, dice)).collect();
    Scenario::tournament(roster(&fields), rules, None)
}

fn fields(game: Game, dice: &mut Stream) -> String {
    let [first, second, third] = game.events();
    let (required, optional): (_, &[&[&str]]) = match game {
        Game::Planchet => (
            format!("level={},ac={}", dice.roll(14), dice.roll(12) as i32 - 4),
            &[
                &["birth=king", "birth=noble", "attacks=5/2", "joust.ac=-3", "sword.to_hit=3"],
                &["damage=2d4+1", "damage=1d4-2", "damage=3d10", "hp=3"],
                &["yield_at=0", "yield_at=1", "mercy=0", "mercy=0.5"],
            ],
        ),
        Game::Vionhous => (
            format!("fc={},honour={}", dice.roll(9), dice.roll(9) as i32 - 2),
            &[&["tactics=fess_pale/steady_seat", "forfeit_below=0.4"], &["weapon=dagger", "terms=knockout"]],
        ),
    };
    let absences = [format!("events={first}"), format!("events={second}+{third}")];
    let absences = absences.each_ref().map(String::as_str);
    let chosen = optional
        .iter()
        .copied()
        .chain([&absences[..]])
        .filter_map(|among| among.get(dice.lots(4 * among.len())));
    chosen.fold(required, |fields, field| format!("{fields},{field}"))
}
