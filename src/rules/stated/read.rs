//! Reads a stated event from the entries of a rules file.

use std::ops::Range;

use super::definition::{Definition, Origin, Row, Written};
use super::formula::{Formula, Operator, Term, Trait};
use super::{parse, unreachable};
use crate::dice::Expression;
use crate::game::Outcome;
use crate::knight::Key;
use crate::name::Name;
use crate::rules::entry::{Entry, Fault};
use crate::rules::key::Rule;
use crate::words::{Worded, fold, suggest};

const MOST_ROLLS: usize = 8;
const MOST_ROWS: usize = 40;
const MOST_MARKS: usize = 8;

const ROW_KEYS: [&str; 6] = ["when", "score", "wins", "loses", "say", "mark"];
const KEYWORDS: [&str; 11] = ["foe", "and", "or", "not", "if", "else", "in", "is", "true", "false", "none"];

/// The names and the rows of one event. `entries` are its own, each with its key less the event's heading. The values
/// of its keys are left to be set as any rule's are. `origin` words a place in the file.
pub fn declare(
    entries: &[(&str, &Entry)],
    heading_at: &Range<usize>,
    origin: &dyn Fn(&Range<usize>) -> String,
    faults: &mut Vec<Fault>,
) -> Definition {
    let mut definition =
        Definition { rounds: 1, origin: Origin(origin(heading_at)), ..Definition::default() };
    let mut names: Vec<_> = Trait::ALL.iter().map(|&own| (own.word().to_owned(), Term::Trait(own))).collect();
    names.extend([("score".to_owned(), Term::Score), ("round".to_owned(), Term::Round)]);
    for (key, entry) in entries {
        let declared = match key.split_once('.').map(|(list, name)| (fold(list), name)) {
            Some((list, name)) if ["rolls", "fields", "numbers"].contains(&&*list) => {
                add_name(&mut definition, &list, name, &mut names)
            }
            None if fold(key) == "rolls" => Err("name each die, as `rolls = { lance = \"d20\" }`".into()),
            _ => Ok(()),
        };
        faults
            .extend(declared.err().map(|fault| (entry.key_at.clone(), format!("`{}`: {fault}", entry.key))));
    }
    let find = |wanted: &str| entries.iter().find(|(key, _)| fold(key) == wanted).map(|&(_, entry)| entry);
    if let (Some(entry), None) = (find("firstto"), find("rounds")) {
        faults.push((
            entry.key_at.clone(),
            "`first_to` needs `rounds` too, the most rounds in a match; add it".into(),
        ));
    }
    let Some(results) = find("results").filter(|entry| (1..=MOST_ROWS).contains(&entry.rows.len())) else {
        let at = find("results").map_or(heading_at, |entry| &entry.key_at).clone();
        let fault = format!(
            "an event needs 1 to {MOST_ROWS} `results`, as `results = [{{ when = \"lance >= need\", score = 1 }}]`"
        );
        faults.push((at, fault));
        return definition;
    };
    let rows = results
        .rows
        .iter()
        .map(|(at, cells)| Row { origin: Origin(origin(at)), ..row(cells, &names, faults) });
    definition.rows = Vec::from_iter(rows).into();
    if definition.marks().len() > MOST_MARKS {
        faults.push((
            results.key_at.clone(),
            format!("an event may have {MOST_MARKS} different marks; use fewer"),
        ));
    }
    definition
}

/// Faults for the rows of `results` that no knight could ever come to.
pub fn check_rows(definition: &Definition, results: &Entry) -> Vec<Fault> {
    let fault = |(number, (at, _)): (usize, &(Range<usize>, _))| {
        let fix = match unreachable::cause(definition, number)? {
            unreachable::Cause::Itself => "its `when` never holds; mend it, or delete the row",
            unreachable::Cause::EarlierRows => {
                "a row above it always applies first; move it up, or delete it"
            }
        };
        Some((at.clone(), format!("this row can never apply, since {fix}")))
    };
    results.rows.iter().enumerate().filter_map(fault).collect()
}

fn add_name(
    definition: &mut Definition,
    list: &str,
    typed: &str,
    names: &mut Vec<(String, Term)>,
) -> Result<(), String> {
    let is_plain = typed.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    let name = Name::new(typed).ok().filter(|name| is_plain && name.as_str() == typed.to_lowercase());
    let name = name.ok_or("a name starts with a letter, and has only letters a to z, digits and `_`")?;
    if KEYWORDS.contains(&name.as_str()) || names.iter().any(|(known, _)| known == name.as_str()) {
        return Err(format!("`{name}` means something else in an expression already; choose another name"));
    }
    let term = match list {
        "rolls" if definition.rolls.len() == MOST_ROLLS => {
            return Err(format!("an event may have {MOST_ROLLS} rolls; use fewer"));
        }
        "rolls" => {
            definition.rolls.push((name, Expression::default()));
            Term::Roll(definition.rolls.len() - 1)
        }
        "fields" if Key::parse(name.as_str()).is_ok() => {
            return Err(format!("`{name}` names a field of every knight already; choose another name"));
        }
        "fields" => {
            definition.fields.push((name, 0));
            Term::Field(definition.fields.len() - 1)
        }
        _ => {
            definition.numbers.push((name, 0));
            Term::Number(definition.numbers.len() - 1)
        }
    };
    names.push((name.to_string(), term));
    Ok(())
}

fn row(cells: &[Entry], names: &parse::Names, faults: &mut Vec<Fault>) -> Row {
    let mut row = Row::default();
    for cell in cells {
        let written =
            |text: &str| Ok(Written { text: text.trim().into(), formula: parse::formula(text, names)? });
        let key = fold(&cell.key);
        if !ROW_KEYS.contains(&&*key) {
            let fix = suggest(&cell.key, ROW_KEYS);
            faults.push((cell.key_at.clone(), format!("a row has no `{}`; {fix}", cell.key)));
            continue;
        }
        let done = cell.text.clone().and_then(|text| match &*key {
            "when" => written(&text).and_then(condition).map(|when| row.when = Some(when)),
            "score" => written(&text).map(|score| row.score = Some(score)),
            "wins" => bool::read(&text, [0; 2]).map(|wins| row.wins = wins),
            "loses" => bool::read(&text, [0; 2]).map(|loses| row.loses = loses),
            "say" => String::read(&text, [0; 2]).map(|say| row.say = Some(say)),
            _ => mark(&text).map(|mark| row.mark = Some(mark)),
        });
        let done = done.and_then(|()| match row {
            Row { wins: true, loses: true, .. } if ["wins", "loses"].contains(&&*key) => {
                Err("a row cannot both win and lose; keep one".into())
            }
            _ => Ok(()),
        });
        faults.extend(done.err().map(|fault| (cell.text_at.clone(), format!("`{}`: {fault}", cell.key))));
    }
    row
}

/// Refuses a number or a roll's total that is compared with nothing. Any number but 0 holds, so it always would.
fn condition(when: Written) -> Result<Written, String> {
    let mut reads_a_roll = false;
    when.formula
        .each_part(&mut |part| reads_a_roll |= matches!(part, Formula::Read { term: Term::Roll(_), .. }));
    let example = match when.formula {
        Formula::Constant(number @ 2..) => format!("roll == {number}"),
        Formula::Binary(Operator::Add, _) if reads_a_roll => format!("{} >= 15", when.text),
        _ => return Ok(when),
    };
    Err(format!("`{}` is a number, not a condition; compare two numbers, as `{example}`", when.text))
}

fn mark(text: &str) -> Result<Outcome, String> {
    match Name::new(text).and_then(|name| Outcome::read(name.as_str()))? {
        taken if taken.is_mean() || matches!(taken, Outcome::Win | Outcome::WinOutright | Outcome::Draw) => {
            Err(format!("`{taken}` is an outcome of its own; give the mark another name"))
        }
        mark => Ok(mark),
    }
}
