//! Taking an action back out of files that may have been edited since.

use std::collections::BTreeMap;

use super::draft::{Draft, header};
use super::files::{File, Files};
use super::journal::Step;
use crate::Result;
use crate::sheet::Editable;
use crate::words::Worded;

/// Gives the files in which an edit has changed what the step wrote, so that some of it stays.
pub fn take_back(draft: &mut Draft, step: &Step) -> Result<Vec<&'static str>> {
    let mut edited = Vec::new();
    for file in step.before.changed(&step.after) {
        let is_undone = if draft.files.get(file) == step.after.get(file) {
            draft.files.set(file, step.before.get(file).unwrap_or(header(file).as_bytes()));
            true
        } else if matches!(file, File::Rules | File::Settings) {
            false
        } else {
            let table = |files: &Files| Draft { folder: draft.folder, files: files.clone() }.table(file);
            let (before, after) = (table(&step.before)?, table(&step.after)?);
            draft.edit(file, |now| by_rows(now, &before, &after))?
        };
        edited.extend((!is_undone).then_some(file.word()));
    }
    Ok(edited)
}

/// What a row says, its note aside.
fn said(table: &Editable, row: usize) -> BTreeMap<String, String> {
    let cells = table.cells(row).into_iter().filter(|(column, _)| column != "note");
    cells.map(|(column, text)| (column, text.to_lowercase())).collect()
}

/// The last row of `table` that says what a `row` of `other` does. It may have gained notes in any column.
fn find(table: &Editable, other: &Editable, row: usize) -> Option<usize> {
    let wanted = Some(said(other, row)).filter(|wanted| !wanted.is_empty())?;
    table
        .rows()
        .rfind(|&own| wanted.iter().all(|(column, text)| table.cell(own, column).to_lowercase() == *text))
}

/// The rows of `table` that `other` lacks. Of rows that are alike, they are the last.
fn lacking(table: &Editable, other: &Editable) -> Vec<usize> {
    let mut counts = BTreeMap::new();
    other.rows().for_each(|row| *counts.entry(said(other, row)).or_insert(0) += 1);
    let is_new = |&row: &usize| {
        let count = counts.entry(said(table, row)).or_insert(0);
        *count -= 1;
        *count < 0
    };
    table.rows().filter(is_new).collect()
}

/// Undoes in `now` what turned `before` into `after`. Whether every row that was written was still there.
fn by_rows(now: &mut Editable, before: &Editable, after: &Editable) -> bool {
    let (mut removed, mut is_whole) = (lacking(before, after), true);
    for added in lacking(after, before).into_iter().rev() {
        let replaced = removed.iter().position(|&row| row == added).map(|at| removed.remove(at));
        match (find(now, after, added), replaced) {
            (None, _) => is_whole = false,
            (Some(row), None) => now.remove(row),
            (Some(row), Some(old)) => {
                said(after, added).keys().for_each(|column| now.set(row, column, ""));
                let cells = before.cells(old).into_iter().filter(|(column, _)| column != "note");
                cells.for_each(|(column, text)| now.set(row, &column, &text));
            }
        }
    }
    for old in removed {
        // It goes back after the nearest earlier row that is still there.
        let place = (0..old).rev().find_map(|earlier| find(now, before, earlier)).map_or(0, |row| row + 1);
        now.insert(place, &before.cells(old));
    }
    is_whole
}
