//! Findings and their cures, in words.

use crate::analysis::balance::{
    Change, Cure, Evidence, Finding, Flaw, Handicap, Perk, Reading, Remedy, Verdict,
};
use crate::game::Event;
use crate::knight::Birth;
use crate::output::{label, rule_name};
use crate::sim::table::Run;
use crate::words::{list, thousands};

/// What is wrong, in a sentence or two. `run` gives the knights' names.
pub fn sentence(run: &Run, reading: &Reading) -> String {
    let (figure, event) = (percent(reading.figure), label::the(reading.event));
    match &reading.evidence {
        Evidence::Upsets { duels: [first, .., last], chooses_arms } if first.1 > 0.35 => {
            let who = if *chooses_arms { " who chooses well" } else { "" };
            let still = if last.1 > 0.35 { "still " } else { "" };
            format!(
                "A challenger of Fighting Capacity {}{who} wins {figure} of duels, even against {}; one of Fighting \
                 Capacity {} {still}wins {}.",
                first.0[0],
                first.0[1],
                last.0[0],
                percent(last.1)
            )
        }
        Evidence::Upsets { .. } => {
            format!("Strength counts for too little in duels: {}.", clause(run, reading))
        }
        Evidence::Equals { fc } => match reading.flaw {
            Flaw::ForegoneJoust => {
                format!(
                    "Between two knights of Fighting Capacity {fc} who both joust optimally, {}.",
                    side(reading)
                )
            }
            Flaw::UnevenTies => {
                let (who, chance) = favoured(reading.figure);
                let chance = percent(chance);
                format!(
                    "Ties go to the {who}, so he wins {chance} of jousts between two knights of Fighting Capacity {fc} \
                     who aim and defend at random."
                )
            }
            _ => format!("In duels between two knights of Fighting Capacity {fc}, {}.", side(reading)),
        },
        Evidence::Unhorsing { need, die, never } => {
            let names: Vec<&str> = never.iter().map(|&knight| run.name(knight)).collect();
            let never = match names.len() {
                1..=3 => format!(" {} can unhorse nobody in the field.", list(&names, "and")),
                _ => String::new(),
            };
            format!(
                "A knight who needs {need} or more cannot unhorse his opponent, even on a natural {die}. That is so \
                 in {figure} of pairings.{never}"
            )
        }
        Evidence::Births { high, low } => {
            format!(
                "Birth alone lets {} beat {} of equal skill {figure} of the time in {event}.",
                born(*high),
                born(*low)
            )
        }
        Evidence::Skill => format!("Skill hardly counts in {event}: {}.", clause(run, reading)),
        Evidence::Favourite { knight, field, .. } => {
            format!(
                "{} wins {} {} of the time, in a field of {field}.",
                run.name(*knight),
                prize(reading.event),
                estimate(reading.figure)
            )
        }
        Evidence::Hopeless { field } => format!(
            "Of the {field} knights, {} {} next to no hope of winning {}: a chance of under 1 in {}.",
            reading.figure,
            if reading.figure == 1.0 { "has" } else { "have" },
            prize(reading.event),
            thousands(10 * *field as u64)
        ),
        Evidence::Perk { perk, with, without } => format!(
            "The luck of the draw matters: {} takes a knight's chance of winning {event} from {} to {}.",
            perk_name(*perk),
            tenths(*without),
            tenths(*with)
        ),
        Evidence::Injured => format!("The tournament injures {figure} of the knights."),
        Evidence::Slain => format!("The melee is deadly: {}.", clause(run, reading)),
        Evidence::Dice => {
            format!("{} is slow at the table: {}.", label::capital(&event), clause(run, reading))
        }
    }
}

/// A reading in brief, to follow "Then".
pub fn clause(run: &Run, reading: &Reading) -> String {
    let figure = percent(reading.figure);
    match &reading.evidence {
        Evidence::Upsets { duels, .. } => {
            let ([weak, strong], chance) =
                duels.iter().fold(duels[0], |most, own| if own.1 > most.1 + 1e-9 { *own } else { most });
            format!(
                "a challenger of Fighting Capacity {weak} wins {} against {strong}",
                percent(chance.max(f64::MIN_POSITIVE))
            )
        }
        Evidence::Equals { .. } => side(reading),
        Evidence::Unhorsing { .. } => format!("the rider cannot unhorse in {figure} of pairings"),
        Evidence::Births { high, .. } => format!("{} wins {figure}", born(*high)),
        Evidence::Skill => {
            format!(
                "the better of two knights wins {} of their matches",
                percent((1.0 + reading.figure) / 2.0)
            )
        }
        Evidence::Favourite { knight, .. } => {
            format!("{} is the favourite at {}", run.name(*knight), estimate(reading.figure))
        }
        Evidence::Hopeless { field } => {
            format!("the number with no hope is {} of {field}", reading.figure)
        }
        Evidence::Perk { with, without, .. } => {
            format!("it takes him from {} to {}", tenths(*without), tenths(*with))
        }
        Evidence::Injured => format!("{figure} are injured"),
        Evidence::Slain => match reading.figure {
            0.0 => "nobody was slain".into(),
            ..0.5 => format!(
                "a knight is slain for every {} melees",
                thousands((1.0 / reading.figure).round() as u64)
            ),
            slain => format!("{slain:.1} knights are slain in the average melee"),
        },
        Evidence::Dice => format!("it takes about {} dice", dice(reading.figure)),
    }
}

/// What a reading measures and its figure, for a row of a table.
pub fn measure(reading: &Reading) -> (String, String) {
    let figure = percent(reading.figure);
    match &reading.evidence {
        Evidence::Upsets { duels: [([weak, strong], _), ..], .. } => (
            format!("Fighting Capacity {weak} beats {strong}"),
            percent(reading.figure.max(f64::MIN_POSITIVE)),
        ),
        Evidence::Equals { .. } if reading.flaw == Flaw::ForegoneJoust => {
            ("Challenger wins, equals at their best".into(), figure)
        }
        Evidence::Equals { .. } => ("Challenger wins between equals".into(), figure),
        Evidence::Unhorsing { .. } => ("Riders who cannot unhorse".into(), figure),
        Evidence::Births { .. } => ("Highest birth beats lowest".into(), figure),
        Evidence::Skill => ("Better knight wins".into(), percent((1.0 + reading.figure) / 2.0)),
        Evidence::Favourite { .. } => ("Favourite wins".into(), estimate(reading.figure)),
        Evidence::Hopeless { field } => {
            ("Knights with no hope".into(), format!("{} of {field}", reading.figure))
        }
        Evidence::Perk { perk, .. } => {
            (format!("Chance gained by {}", perk_name(*perk)), format!("{:+.1}%", 100.0 * reading.figure))
        }
        Evidence::Injured => ("Knights injured".into(), figure),
        Evidence::Slain => ("Knights slain".into(), format!("{:.3}", reading.figure)),
        Evidence::Dice => ("Dice rolled".into(), dice(reading.figure)),
    }
}

/// `too many injuries`: a flaw with no figures.
pub fn name(reading: &Reading) -> String {
    let event = label::the(reading.event);
    match reading.flaw {
        Flaw::WeakChallenger => "weak challengers winning duels".into(),
        Flaw::ForegoneJoust => "foregone jousts between good riders".into(),
        Flaw::UnevenTies => "uneven jousts between equals".into(),
        Flaw::UnevenDuel => "uneven duels between equals".into(),
        Flaw::NoUnhorsing => "riders who cannot unhorse".into(),
        Flaw::Birth => format!("the weight of birth in {event}"),
        Flaw::AllLuck => format!("too much luck in {event}"),
        Flaw::Runaway => format!("a runaway favourite for {}", prize(reading.event)),
        Flaw::NoHope => format!("knights with no hope of {}", prize(reading.event)),
        Flaw::Bye => format!("lucky byes in {event}"),
        Flaw::SmallGroup => format!("uneven groups in {event}"),
        Flaw::Command => "the advantage of a captain".into(),
        Flaw::Injuries => "too many injuries".into(),
        Flaw::Deaths => "too many deaths".into(),
        Flaw::Slow => format!("too many dice in {event}"),
    }
}

/// The sentences that follow a finding: the rules that it depends on, and what was tried.
pub fn remarks(run: &Run, finding: &Finding) -> Vec<String> {
    let cure = finding.cure.as_ref();
    let is_in_cure = |key: &str| {
        cure.is_some_and(
            |cure| matches!(&cure.remedy, Remedy::Rules(change) if change.keys().any(|own| own == key)),
        )
    };
    let others = finding.house_rules.iter().chain(&finding.rulings).filter(|key| !is_in_cure(key));
    let others: Vec<String> = others.map(|key| rule_name::named(key)).collect();
    let mut remarks: Vec<String> = cure.map(|cure| tried(run, &finding.reading, cure)).into_iter().collect();
    remarks.extend((!others.is_empty()).then(|| format!("It also depends on {}.", list(&others, "and"))));
    if cure.is_none_or(|cure| cure.verdict != Verdict::Clears) {
        remarks.extend(last_resort(&finding.reading));
    }
    remarks
}

/// What is left to do about a flaw that no rule cures.
pub fn last_resort(reading: &Reading) -> Option<String> {
    matches!(reading.flaw, Flaw::Runaway | Flaw::NoHope)
        .then(|| "The knights are too unequal: `tiltyard balance handicap` evens the whole field.".to_owned())
}

/// A finding and its remarks together.
pub fn told(run: &Run, finding: &Finding) -> String {
    [vec![sentence(run, &finding.reading)], remarks(run, finding)].concat().join(" ")
}

/// A remedy, what it did, and what else came of it.
pub fn tried(run: &Run, reading: &Reading, cure: &Cure) -> String {
    let action = remedy(run, &cure.remedy);
    let then = match (&cure.after, &reading.evidence) {
        (Some(after), _) => clause(run, after),
        (None, Evidence::Perk { perk, .. }) => format!("nobody gets {} by luck", perk_name(*perk)),
        (None, _) => "it no longer arises".to_owned(),
    };
    let effects = cure.side_effects.iter().map(|effect| format!("{} ({})", name(effect), brief(effect)));
    let effects = list(&effects.collect::<Vec<_>>(), "and");
    match cure.verdict {
        Verdict::Clears if effects.is_empty() => format!("To cure it, {action}. Then {then}."),
        Verdict::Clears => format!("To cure it, {action}. Then {then}. But watch for {effects}."),
        Verdict::Eases => format!("It helps to {action}, but not enough: {then}."),
        Verdict::Backfires if effects.is_empty() => {
            format!("You could {action}, but that undoes another cure.")
        }
        Verdict::Backfires => format!("You could {action}, but the price is too high: {effects}."),
        Verdict::NoHelp if cure.after.as_ref().is_some_and(|after| after.figure == reading.figure) => {
            "None of the changes that were tried moves it.".to_owned()
        }
        Verdict::NoHelp => format!("It is no real help to {action}: {then}."),
    }
}

/// A reading's figure, to follow its name.
fn brief(reading: &Reading) -> String {
    let figure = measure(reading).1;
    match reading.evidence {
        Evidence::Equals { .. } => side(reading),
        Evidence::Skill => format!("the better knight wins {figure}"),
        Evidence::Injured => format!("{figure} of the knights"),
        Evidence::Perk { with, without, .. } => format!("{} against {}", tenths(with), tenths(without)),
        _ => figure,
    }
}

/// What to do, as an order: `set the passes in a joust to 5 (joust.passes=5)`.
pub fn remedy(run: &Run, remedy: &Remedy) -> String {
    match remedy {
        Remedy::Rules(change) => format!("set {}", settings(change)),
        Remedy::Handicap(Handicap { knight, key, by, value, .. }) => {
            let (name, field) = (run.name(*knight), label::field(key.rsplit('.').next().unwrap_or(key)));
            format!("give {name} a handicap of {by:+} on his {field} ({key}={value} in the roster)")
        }
    }
}

/// A remedy as `--set` takes it, or for a handicap as `--vary` names a knight's field.
pub fn keys(run: &Run, remedy: &Remedy) -> String {
    match remedy {
        Remedy::Rules(change) => change.to_string(),
        Remedy::Handicap(Handicap { knight, key, value, .. }) => {
            format!("{}.{key}={value}", run.name(*knight))
        }
    }
}

/// `the passes in a joust to 5 (joust.passes=5) and who wins a tie to “lots” (ties=lots)`.
pub fn settings(change: &Change) -> String {
    list(&change.0.iter().map(|(key, value)| rule_name::setting(key, value)).collect::<Vec<_>>(), "and")
}

pub fn perk_name(perk: Perk) -> &'static str {
    match perk {
        Perk::Bye => "a bye",
        Perk::SmallGroup => "a small group",
        Perk::Captaincy => "a captaincy",
        Perk::Generalship => "a command",
    }
}

fn prize(event: Event) -> String {
    if event == Event::All { "the title".into() } else { label::the(event) }
}

/// Whoever has the better of a match between equals, and his chance.
fn favoured(challenger: f64) -> (&'static str, f64) {
    if challenger > 0.5 - 1e-9 { ("challenger", challenger) } else { ("challenged knight", 1.0 - challenger) }
}

fn side(reading: &Reading) -> String {
    match favoured(reading.figure) {
        (who, 1.0) => format!("the {who} always wins"),
        (who, chance) => format!("the {who} wins {}", percent(chance)),
    }
}

fn born(birth: Birth) -> String {
    if birth == Birth::Common { "a commoner".to_owned() } else { format!("a {birth}'s son") }
}

fn dice(mean: f64) -> String {
    thousands((mean / 10.0).round() as u64 * 10)
}

fn tenths(chance: f64) -> String {
    format!("{:.1}%", 100.0 * chance)
}

/// A chance that was found by playing, which cannot show a certainty.
fn estimate(chance: f64) -> String {
    percent(chance.min(1.0 - f64::EPSILON))
}

/// A chance as it is spoken: `62%`, `over 99%`.
fn percent(chance: f64) -> String {
    match chance {
        _ if chance > 0.99 && chance < 1.0 => "over 99%".into(),
        _ if chance < 0.01 && chance > 0.0 => "under 1%".into(),
        _ => format!("{:.0}%", 100.0 * chance.abs()),
    }
}
