//! Sweeps for looking up a knight who is not in the roster.

use super::Programme;
use crate::Result;
use crate::analysis::pocket;
use crate::game::{Event, KnightId};
use crate::knight::Knight;
use crate::knight::name::identity;
use crate::planchet::Fighter;
use crate::rules::Rulebook;
use crate::sim::table::Table;
use crate::sim::{Options, Scenario, Sweep};

/// The charts show the solved values, so the matches played beside them are only a check.
const MOST_RUNS: u64 = 100_000;

pub struct Lookup {
    pub event: Event,
    /// In Planchet, the middling knight whom the newcomer meets.
    pub yardstick: Option<KnightId>,
    /// The first knight's odds. The last two axes make a grid.
    pub table: Table,
}

impl Lookup {
    pub(super) fn gather(programme: &Programme, options: &Options, command: &str) -> Result<Vec<Self>> {
        let options = options.with_runs(options.effort.most_runs().min(MOST_RUNS));
        let (rules, mut lookups) = (&programme.scenario.rules, Vec::new());
        for event in rules.events().into_iter().filter(|&event| pocket::index(rules, event).is_some()) {
            let favourites = programme.favourites(event);
            let Some(middling) = favourites.get(favourites.len() / 2).map(|row| row.knight) else { continue };
            let (knights, axes, yardstick) = match &rules.0 {
                Rulebook::Planchet(rules) => {
                    let foe = programme.knight(middling);
                    let newcomer = newcomer(foe)?;
                    ([newcomer, foe.clone()], around(Fighter::new(foe, event, rules)?, event), Some(middling))
                }
                Rulebook::Vionhous(_) => {
                    let capacities =
                        favourites.iter().filter_map(|row| programme.knight(row.knight).fields(event).fc);
                    let most = capacities.fold(10, u32::max);
                    let knights =
                        [Knight::parse("fc=1", "Challenger")?, Knight::parse("fc=1", "Challenged")?];
                    (knights, vec![format!("a.fc=1..{most}"), format!("b.fc=1..{most}")], None)
                }
            };
            let sweep = Sweep::new(Scenario::one_match(event, knights, rules.clone())?, &axes)?;
            lookups.push(Self { event, yardstick, table: sweep.table(&options, command)? });
        }
        Ok(lookups)
    }
}

/// The two knights of a match cannot share a name.
fn newcomer(foe: &Knight) -> Result<Knight> {
    let name = if identity(foe.name()) == identity("Newcomer") { "Stranger" } else { "Newcomer" };
    Knight::parse("level=1,ac=2,attacks=1", name)
}

/// Sixteen THAC0s by thirteen ACs about `foe`'s own, which is as much as four grids on a page can hold.
fn around(foe: Fighter, event: Event) -> Vec<String> {
    let (thac0, ac) = ((foe.thac0 - 6).clamp(-50, 35), (foe.ac - 5).clamp(-50, 38));
    let birth = (event == Event::Joust).then(|| "a.birth=common,knight,noble,king".to_owned());
    let grid = [format!("a.thac0={thac0}..{}", thac0 + 15), format!("a.ac={ac}..{}", ac + 12)];
    birth.into_iter().chain(grid).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::knight::Roster;
    use crate::rules::Rules;

    #[test]
    fn the_yardstick_may_have_any_name() {
        for names in [["Newcomer", "Stranger"], ["Stranger", "newcomer"]] {
            let knights = ["level=20,ac=-5", "level=1,ac=9"].into_iter().zip(names);
            let knights = knights.map(|(fields, name)| Knight::parse(fields, name).unwrap()).collect();
            let scenario =
                Scenario::tournament(Roster::new(knights).unwrap(), Rules::standard(Game::Planchet), None);
            let programme = Programme::gather(scenario, &Options::default().with_runs(20), "").unwrap();
            assert_eq!(programme.lookups[0].yardstick, Some(1));
        }
    }
}
