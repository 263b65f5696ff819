use super::*;
use crate::sim::arbitrary;

fn read(text: &str) -> Result<Rules> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("house.toml"), text).unwrap();
    std::fs::write(folder.path().join("own.csv"), "Weapon;Class;Bare;Mail\nStaff;6;7;9\nLong knife;2;6;13\n")
        .unwrap();
    Rules::read(folder.path().join("house.toml"))
}

#[test]
fn every_key_is_in_the_built_in_file_with_a_comment() {
    for rules in [Game::Planchet, Game::Vionhous].map(Rules::standard) {
        let settings = rules.settings();
        assert_eq!(settings.iter().map(|setting| setting.key).collect::<Vec<_>>(), rules.keys());
        let own = if rules.game() == Game::Planchet { planchet::KEYS.len() } else { vionhous::KEYS.len() };
        let of_event = |own: &EventRules| {
            1 + own.points.iter().count() + own.format.iter().count() * (1 + format::KEYS.len())
        };
        assert_eq!(settings.len(), own + rules.1.iter().map(of_event).sum::<usize>());
        assert!(settings.iter().all(|setting| setting.about.ends_with('.')));
    }
}

#[test]
fn printed_rules_read_back() {
    for (game, seed) in
        [Game::Planchet, Game::Vionhous].into_iter().flat_map(|game| (0..20).map(move |seed| (game, seed)))
    {
        let rules = arbitrary::tournament(game, 2, seed).rules;
        assert_eq!(read(&rules.to_toml()), Ok(rules));
    }
    let named = read("base = 'planchet'\nmelee.captains = ['Odo, the \"Bold\"', 'Piers']").unwrap();
    assert_eq!(named.get("melee.captains").unwrap(), serde_json::json!(["Odo, the \"Bold\"", "Piers"]));
    assert_eq!(read(&named.to_toml()), Ok(named));
}

#[test]
fn a_file_may_name_a_table_of_its_own() {
    let Rulebook::Vionhous(rules) =
        read("base = 'vionhous'\n[duel]\ntable = 'own.csv'\narmour = 'mail'").unwrap().0
    else {
        panic!("not Vionhous")
    };
    assert_eq!(rules.duel.table.to_string(), "weapon,class,bare,mail\nstaff,6,7,9\nlong_knife,2,6,13\n");
}

#[test]
fn a_table_spells_its_names_as_a_roster_does() {
    let table = ManToMan::parse("weapon,class,none\nE\u{301}pe\u{301}e,4,7\nClub,2,8").unwrap();
    let weapon = crate::Knight::parse("weapon=E\u{301}pe\u{301}e", "A").unwrap().get("weapon").unwrap();
    assert_eq!(place(&weapon.to_string(), &table.weapons), Ok(0));
}

#[test]
fn all_of_a_files_faults_are_told_with_their_lines() {
    let text = "base = 'vionhous'\nrounds = 3\n[duel]\nblows = 'alternat'\nbouts = 99\narmour = 'plait'\ntable = '''\nweapon,class,none\nclub,1,x\n'''";
    let faults = read(text).unwrap_err().to_string();
    for expected in [
        "line 2: `rounds`: Vionhous has no such rule; did you mean `melee.rounds`?",
        "line 4: `duel.blows`: `alternat` is not known; did you mean `alternate`?",
        "line 5: `duel.bouts`: 99 is out of range; use a whole number from 1 to 15",
        "line 6: `duel.armour`: `plait` is not in the table; did you mean `plate`?",
        "line 7: `duel.table`: row `club`, column `none`",
    ] {
        assert!(faults.contains(expected), "{expected}\n{faults}");
    }
    assert!(read("[sword]\nswings = 3").unwrap_err().to_string().contains("base = \"planchet\""));
}

#[test]
fn the_frozen_rules_files_still_load() {
    let frozen =
        |name: &str| Rules::read(format!("{}/tests/frozen/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    assert_eq!(frozen("rules-planchet.toml").get("sword.swings").unwrap(), 7);
    assert_eq!(frozen("rules-vionhous.toml").get("duel.blows").unwrap(), "alternate");
}
