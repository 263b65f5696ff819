//! Drawing the lots, and keeping the draw in step with the knights and the rules.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::{Draft, result_facts};
use super::files::File;
use super::{Evening, Refit};
use crate::Result;
use crate::contest::NoObserver;
use crate::game::{Event, EventKind, KnightId};
use crate::knight::Roster;
use crate::sim::{Scenario, Simulator};
use crate::state::{Fact, Lot, draw_rows};
use crate::words::Worded;

/// The roster's column of notes that says what a late knight would have entered, for the next tournament.
pub const USUAL_EVENTS: &str = "_usual events";

pub fn draw_all(draft: &mut Draft, seed: u64) -> Result<()> {
    let field = draft.field(&mut Vec::new())?;
    field.draw(seed)?.iter().try_for_each(|(event, facts)| add(draft, *event, facts, &field.roster))
}

fn add(draft: &mut Draft, event: Event, facts: &[Fact], roster: &Roster) -> Result<()> {
    // Armies hang on the days of challenges, so their rows must come after those days' results.
    if facts.iter().any(|fact| matches!(fact, Fact::Drawn(Lot::Army, ..))) {
        return draft.add_facts(event, facts.iter().copied(), roster);
    }
    draft.edit(File::Draw, |table| {
        for (lot, knight, opponent) in draw_rows(facts, roster) {
            let opponent = opponent.unwrap_or_default();
            table.push(&[("event", event.word()), ("lot", &lot), ("knight", knight), ("opponent", opponent)]);
        }
    })
}

/// Draws the lots that a result has made due, such as those for a bracket when the last group ends, so that the
/// next matches are known.
pub fn draw_due(draft: &mut Draft, evening: &Evening, event: Event) -> Result<()> {
    let scenario = draft.with_state(&evening.scenario, &mut Vec::new())?;
    let waits = |simulator: Simulator| {
        simulator.progress.iter().any(|own| own.event == event && !own.finished && own.due.is_empty())
    };
    if evening.kind(event) != Some(EventKind::Scheduled) || !waits(Simulator::new(&scenario)?) {
        return Ok(());
    }
    let everyone: Vec<KnightId> = scenario.roster.ids().collect();
    let round = Scenario { event: Some(event), ..scenario }.next_round(
        evening.settings.seed,
        &everyone,
        &mut NoObserver,
    )?;
    draft.add_results(&round.rows)
}

/// Mends the draw after a change to the knights or the rules, as lightly as it can. A newcomer takes a free place
/// if there is one. Otherwise an event that has not begun is drawn again, and one that has goes on without him.
pub fn refit(draft: &mut Draft, old: Option<&Evening>) -> Result<Refit> {
    let (field, mut refit) = (draft.field(&mut Vec::new())?, Refit::default());
    let (events, seed) = (field.rules.events(), draft.settings()?.seed);
    Simulator::new(&field)?;
    forget_strangers(draft, &field)?;
    for (place, &event) in events.iter().enumerate() {
        let field = draft.field(&mut Vec::new())?;
        // The events before it have been mended, and those after it are left out for now.
        let so_far = |draft: &Draft| {
            let scenario = draft.with_state(&field, &mut Vec::new())?;
            let state = scenario.state.of_events(|own| !events[place + 1..].contains(&own));
            Ok(Scenario { state: state.into(), ..scenario })
        };
        let fits = |draft: &Draft| so_far(draft).and_then(|scenario| Simulator::new(&scenario)).is_ok();
        let history = so_far(draft)?.state.history(&field.roster);
        let is_new =
            |&knight: &KnightId| old.is_some_and(|old| old.roster().find(field.roster.name(knight)).is_err());
        let newcomers: Vec<KnightId> = field.roster.entrants(event).into_iter().filter(is_new).collect();
        let is_over = old.is_some_and(|old| old.progress(event).is_ok_and(|own| own.finished));
        let is_shut = history.has_begun(event) && (is_over || event == Event::Melee);

        let mut placed = draft.clone();
        find_places(&mut placed, event, history.of(event), &newcomers, &field.roster)?;
        let has_lots = history.of(event).any(|fact| matches!(fact, Fact::Drawn(..)));
        if (has_lots || history.has_begun(event)) && (newcomers.is_empty() || !is_shut) && fits(&placed) {
            *draft = placed;
        } else if !history.has_begun(event) {
            forget_lots(draft, event, &field.roster)?;
            let drawn = so_far(draft)?
                .draw(seed)?
                .into_iter()
                .find(|(own, _)| *own == event)
                .unwrap_or((event, Vec::new()));
            add(draft, event, &drawn.1, &field.roster)?;
            refit.redrawn.extend((has_lots || !drawn.1.is_empty()).then(|| event.to_string()));
        } else if !newcomers.is_empty() {
            keep_out(draft, &field, event, &newcomers)?;
            refit.closed.push(event.to_string());
        }
    }
    Ok(refit)
}

/// Takes out of the draw the events that are not held, and the knights who do not enter.
fn forget_strangers(draft: &mut Draft, field: &Scenario) -> Result<()> {
    let (events, roster) = (field.rules.events(), &field.roster);
    draft.edit(File::Draw, |table| {
        for row in table.rows().rev() {
            let Ok(event) = Event::read(table.cell(row, "event")) else { continue };
            let enters = |name: &str| {
                events.contains(&event) && roster.find(name).is_ok_and(|own| roster.knight(own).enters(event))
            };
            let [knight, opponent] = ["knight", "opponent"].map(|column| table.cell(row, column).to_owned());
            let is_pair = table.cell(row, "lot").starts_with(Lot::Pair.word());
            match (enters(&knight), enters(&opponent)) {
                (true, true) => {}
                (true, false) => table.set(row, "opponent", ""),
                (false, true) if is_pair => {
                    table.set(row, "knight", &opponent);
                    table.set(row, "opponent", "");
                }
                (false, _) => table.remove(row),
            }
        }
    })
}

fn forget_lots(draft: &mut Draft, event: Event, roster: &Roster) -> Result<()> {
    draft.edit(File::Draw, |table| {
        let others: BTreeSet<usize> =
            table.rows().filter(|&row| Event::read(table.cell(row, "event")) != Ok(event)).collect();
        table.retain(|row| others.contains(&row));
    })?;
    draft.edit(File::Results, |table| {
        let facts = result_facts(table, roster);
        table.retain(|row| !matches!(facts[row], Some((own, Fact::Drawn(..))) if own == event));
    })
}

/// Puts each newcomer with the fewest: beside a knight who has a bye, in the smallest group, or on the smaller side.
fn find_places(
    draft: &mut Draft,
    event: Event,
    facts: impl Iterator<Item = Fact>,
    newcomers: &[KnightId],
    roster: &Roster,
) -> Result<()> {
    let mut sizes = BTreeMap::new();
    for fact in facts {
        if let Fact::Drawn(lot @ (Lot::Pair | Lot::Group | Lot::Team | Lot::Army), _, number) = fact {
            *sizes.entry((lot, number)).or_insert(0) += 1;
        }
    }
    let rolled = result_facts(&draft.table(File::Results)?, roster);
    for &knight in newcomers {
        let Some((&(lot, number), size)) = sizes.iter_mut().min_by_key(|(_, size)| **size) else { break };
        *size += 1;
        // He must come after his side's leader, in whichever file that is.
        let fact = Fact::Drawn(lot, knight, number);
        if rolled
            .iter()
            .any(|row| matches!(row, Some((own, Fact::Drawn(drawn, ..))) if (*own, *drawn) == (event, lot)))
        {
            draft.add_facts(event, [fact], roster)?;
        } else {
            add(draft, event, &[fact], roster)?;
        }
    }
    Ok(())
}

/// Strikes `event` from what the roster says that these knights enter.
fn keep_out(draft: &mut Draft, field: &Scenario, event: Event, knights: &[KnightId]) -> Result<()> {
    draft.edit(File::Knights, |table| {
        for row in table.rows() {
            let Some(knight) =
                field.roster.find(table.cell(row, "name")).ok().filter(|own| knights.contains(own))
            else {
                continue;
            };
            let others = field
                .rules
                .events()
                .into_iter()
                .filter(|&own| own != event && field.roster.knight(knight).enters(own));
            let others: Vec<&str> = others.map(Event::word).collect();
            if table.cell(row, USUAL_EVENTS).is_empty() {
                let usual = Some(table.cell(row, "events"))
                    .filter(|usual| !usual.is_empty())
                    .unwrap_or("all")
                    .to_owned();
                table.set(row, USUAL_EVENTS, &usual);
            }
            table.set(row, "events", &if others.is_empty() { "none".to_owned() } else { others.join("+") });
        }
    })
}
