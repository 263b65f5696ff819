//! Rules in words, each with its key after it.

/// What each built-in rule decides, to follow "set" or "depends on".
const NAMES: &[(&str, &str)] = &[
    ("die", "the sides of the die"),
    ("natural_rolls", "whether natural rolls always hit or miss"),
    ("draw", "the way of making the draw"),
    ("attack_bonus.three_halves", "the bonus for 3/2 attacks"),
    ("attack_bonus.two", "the bonus for two attacks"),
    ("attack_bonus.further_half", "the bonus for each half attack beyond two"),
    ("sword.swings", "the swings in a sword match"),
    ("joust.passes", "the passes in a joust"),
    ("joust.head_margin", "the margin that strikes the head"),
    ("joust.unhorse_margin", "the margin that unhorses"),
    ("joust.double_fall", "what a double fall means"),
    ("joust.birth_bonus.knight", "the bonus for a knight's son"),
    ("joust.birth_bonus.noble", "the bonus for a noble's son"),
    ("joust.birth_bonus.king", "the bonus for a king's son"),
    ("joust.flags.strike", "the flags for a strike"),
    ("joust.flags.head", "the flags for a strike to the head"),
    ("joust.flags.unhorse", "the flags for an unhorsing"),
    ("melee.captains", "the choice of captains"),
    ("melee.first_pick", "the first captain's first pick"),
    ("melee.picks", "the knights taken with each pick"),
    ("melee.max_attackers", "the most men who may set on one"),
    ("melee.least_damage", "the least damage of a hit"),
    ("melee.felled_at", "the hit points at which a knight is felled"),
    ("melee.slain_at", "the hit points at which a knight is slain"),
    ("melee.yield_at", "the share of his hit points at which a knight yields"),
    ("melee.mercy", "the chance of mercy"),
    ("melee.max_rounds", "the most rounds in the melee"),
    ("blank.thac0", "the number behind a blank THAC0"),
    ("blank.three_halves_level", "the level that brings 3/2 attacks"),
    ("blank.two_attacks_level", "the level that brings two attacks"),
    ("blank.hp_per_level", "the hit points for each level"),
    ("blank.hit_dice_levels", "the last level with full hit points"),
    ("blank.hp_per_later_level", "the hit points for each later level"),
    ("blank.damage", "the damage of a knight who states none"),
    ("champion.points", "the champion's points for each place"),
    ("champion.prizes", "the prizes of the championship"),
    ("stake", "the honour staked on a challenge"),
    ("ties", "the rule for ties"),
    ("challenge", "whom a knight challenges"),
    ("injury", "what an injured knight does"),
    ("forfeit_below", "the chance below which a knight forfeits"),
    ("saddle_target", "the roll to stay in the saddle"),
    ("fall_injury", "the highest d6 on which a fall injures"),
    ("knockout_injury", "the highest d6 on which a knockout injures"),
    ("joust.tilts", "the tilts in a joust"),
    ("joust.forced_defence", "the defence after a broken lance or a lost helm"),
    ("joust.matrix", "the jousting matrix"),
    ("joust.points.broken_lance", "the points for a broken lance"),
    ("joust.points.unhorse", "the points for an unhorsing"),
    ("duel.bouts", "the bouts in a duel"),
    ("duel.one_more_blow", "how much lighter a weapon strikes one more blow"),
    ("duel.two_more_blows", "how much lighter a weapon strikes two more blows"),
    ("duel.knockout_hit", "the hit that knocks a knight out"),
    ("duel.blows", "the order of blows in a duel"),
    ("duel.reach", "the reach that decides who strikes first"),
    ("duel.forfeit", "when a knight gives up a bout"),
    ("duel.choices", "the choice of arms for a duel"),
    ("duel.armour", "the armour for duels"),
    ("duel.terms", "the terms of a duel"),
    ("duel.barred", "the weapons barred from duels"),
    ("duel.table", "the man-to-man table"),
    ("melee.rounds", "the rounds in the melee"),
    ("melee.hit_target", "the roll that hits in the melee"),
    ("melee.hits", "how hits add up in the melee"),
    ("melee.hero_fc", "the Fighting Capacity of a Hero"),
    ("melee.superhero_fc", "the Fighting Capacity of a Superhero"),
    ("melee.surrender_odds", "the men against whom a knight surrenders"),
    ("melee.rout_frees", "whether a rout frees prisoners"),
    ("melee.prisoners_per_guard", "the prisoners to a guard"),
    ("melee.escape_target", "the roll to escape"),
    ("melee.strength.knight", "a plain knight's strength in the melee"),
    ("melee.strength.hero", "a Hero's strength in the melee"),
    ("melee.strength.superhero", "a Superhero's strength in the melee"),
    ("melee.ransom.knight", "a knight's ransom"),
    ("melee.ransom.general", "a general's ransom"),
    ("melee.honour_lost.knight", "the honour that a captured knight loses"),
    ("melee.honour_lost.general", "the honour that a captured general loses"),
];

/// The rules that any event may have. The event's name follows.
const EVENT_NAMES: &[(&str, &str)] = &[
    ("format", "the format of"),
    ("best_of", "the matches in each meeting of"),
    ("final_best_of", "the matches in the final of"),
    ("final_reset", "whether a lost final is replayed in"),
    ("third_place", "the match for third place in"),
    ("rank_by", "what parts knights level on points in"),
    ("withdrawn_results", "whether a withdrawn knight's results stand in"),
    ("group_size", "the size of a group in"),
    ("smallest_group", "the smallest group in"),
    ("advance", "the knights who go on from a group in"),
    ("points.win", "the points for a win in"),
    ("points.draw", "the points for a draw in"),
    ("points.loss", "the points for a loss in"),
    ("rounds", "the rounds in a match of"),
    ("first_to", "the score that ends a match of"),
    ("tie_break", "the tie-break in"),
    ("prizes", "the prizes in"),
];

/// `the passes in a joust`. A rule that is not listed here is named from its key.
pub fn words(key: &str) -> String {
    let find =
        |names: &[(&str, &'static str)], key: &str| names.iter().find(|own| own.0 == key).map(|own| own.1);
    let spoken = |text: &str| text.replace(['_', '.'], " ");
    match (find(NAMES, key), key.strip_prefix("events.").unwrap_or(key).split_once('.')) {
        (Some(name), _) => name.to_owned(),
        (None, None) => format!("the rule on {}", spoken(key)),
        (None, Some((event, rest))) => match (find(EVENT_NAMES, rest), rest.strip_prefix("numbers.")) {
            (Some(name), _) => format!("{name} the {}", spoken(event)),
            (None, Some(number)) => format!("the {}'s {}", spoken(event), spoken(number)),
            (None, None) => format!("the {}'s rule on {}", spoken(event), spoken(rest)),
        },
    }
}

/// `the passes in a joust (joust.passes)`.
pub fn named(key: &str) -> String {
    format!("{} ({key})", words(key))
}

/// A rule's value in a sentence: `5`, `“first blood”`, `none`.
pub fn value(value: &str) -> String {
    match value {
        "" => "none".to_owned(),
        _ if value.starts_with(char::is_alphabetic) => {
            format!("“{}”", value.replace('_', " ").replace(',', ", "))
        }
        _ => value.to_owned(),
    }
}

/// `the passes in a joust to 5 (joust.passes=5)`, to follow "set".
pub fn setting(key: &str, to: &str) -> String {
    format!("{} to {} ({key}={to})", words(key), value(to))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::rules::Rules;
    use crate::words::Worded;

    #[test]
    fn every_built_in_rule_has_words_of_its_own() {
        for &game in Game::ALL {
            for key in Rules::standard(game).keys() {
                assert!(!words(key).contains("rule on"), "{key}");
            }
        }
    }

    #[test]
    fn a_rule_is_named_in_words_and_then_by_its_key() {
        assert_eq!(named("duel.choices"), "the choice of arms for a duel (duel.choices)");
        assert_eq!(
            named("events.long_bow.rounds"),
            "the rounds in a match of the long bow (events.long_bow.rounds)"
        );
        assert_eq!(words("events.archery.numbers.butt"), "the archery's butt");
        assert_eq!(
            setting("duel.terms", "first_blood"),
            "the terms of a duel to “first blood” (duel.terms=first_blood)"
        );
    }
}
