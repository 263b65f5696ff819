//! The knights: an editable table, with each knight's odds as they would be with the edits.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::roster_table::{RosterTable, Row, heading, usual_fields};
use crate::evening::File;
use crate::game::KnightId;
use crate::output::label;
use crate::rules::Rules;
use crate::web::views::odds::{Column, precision};
use crate::web::visit::Visit;
use crate::words::fold;
use crate::{Error, Result};

/// It works from the file's own text, so that a fault which was typed in a spreadsheet can be mended here.
pub fn view(visit: &Visit) -> Result<Json> {
    let (saved, folder) = (visit.evening(), &visit.site.folder);
    let rules = Rules::read(File::Rules.path(folder))?;
    let mut table = RosterTable::read(folder, &visit.question)?;
    let mut faults = table.check(&rules)?;
    let is_marked = table.rows.iter().flat_map(|row| &row.cells).any(|cell| cell.fault.is_some());
    let mut is_faulty = is_marked || !faults.is_empty();
    let tried = match table.is_changed() && !is_faulty {
        true => {
            let (csv, action) = table.saving();
            visit.preview(&csv, &action)
        }
        false => saved.clone(),
    };
    if let (Err(fault), false) = (&tried, is_faulty) {
        faults.push(fault.to_string());
        is_faulty = true;
    }
    // While an edit is at fault, the odds are those of the saved knights.
    let (saved, shown) = (saved.ok(), tried.ok());
    let shown = shown.or_else(|| saved.clone());
    let id = |row: &Row| {
        let name = if is_faulty { &row.cells[0].saved } else { row.name() };
        shown.as_ref().filter(|_| !row.is_removed && !name.is_empty())?.roster().find(name).ok()
    };
    let (mut odds, mut doubt) = (Vec::new(), None);
    if let Some(shown) = &shown {
        let (scenario, now) = (shown.scenario(), visit.odds(shown.scenario())?);
        odds.extend(rules.contests().into_iter().map(|event| Column::headline(scenario, &now, event)));
        if let Some(saved) = &saved {
            let was = |row: &Row| Some((id(row)?, saved.roster().find(&row.cells[0].saved).ok()?));
            let was: BTreeMap<KnightId, KnightId> = table.rows.iter().filter_map(was).collect();
            let before = visit.odds(saved.scenario())?;
            odds = odds
                .into_iter()
                .map(|column| column.compared(&before, |knight| was.get(&knight).copied()))
                .collect();
        }
        doubt = Some(precision(&now));
    }

    let column = |(at, name): (usize, &String)| {
        let is_wordy = fold(name) == "player" || table.rows.iter().any(|row| row.cells[at].saved.len() > 4);
        let (title, kind) = heading(name, is_wordy);
        json!({ "title": title, "kind": kind })
    };
    let row = |row: &Row| json!({ "key": row.key, "name": row.name(), "id": id(row), "is_saved": row.saved.is_some(), "is_removed": row.is_removed, "cells": row.cells });
    let fields = usual_fields(&rules).into_iter().map(|(key, _)| key).chain(["events".to_owned()]);
    let spare = fields.filter(|key| table.columns.iter().all(|column| fold(column) != fold(key)));
    Ok(json!({
        "columns": table.columns.iter().enumerate().map(column).collect::<Vec<_>>(),
        "rows": table.rows.iter().map(row).collect::<Vec<_>>(),
        "spare": spare.map(|key| (key.clone(), label::capital(&label::field(&key)))).collect::<Vec<_>>(),
        "odds": odds,
        "precision": doubt,
        "faults": faults,
        "is_changed": table.is_changed(),
        "is_faulty": is_faulty,
    }))
}

pub fn save(visit: &Visit) -> Result<String> {
    let table = RosterTable::read(&visit.site.folder, &visit.question)?;
    if !table.is_changed() {
        return Err(Error::input("nothing has been changed"));
    }
    visit.apply(&table.saving().1)
}
