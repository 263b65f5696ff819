//! Saving an action whole, one at a time, and keeping what is needed to undo it.
//!
//! All of this lives in the hidden folder `.tiltyard`. A step is a folder that holds a description, and each file
//! that it changes as `NAME.before` and `NAME.after`. It is saved in three moves:
//!
//! 1. It is written as `draft`, with a `NAME.new` for each file too, and renamed `pending`.
//! 2. Each `NAME.new` is renamed over its file. The first of these is the moment at which the action happens.
//! 3. `pending` becomes the latest of `steps`. An undo takes the latest step away instead.
//!
//! Whoever next takes the lock and finds `pending` discards it if no file had been moved, and otherwise finishes it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::change::Change;
use super::files::{File, Files, stale};
use crate::words::Worded;
use crate::{Error, Result};

const HIDDEN: &str = ".tiltyard";
/// The file of a step that says what was done. A step without one is not kept.
const CHANGE: &str = "change.json";
/// The file of a pending undo that gives the number of the step that it takes back.
const UNDOES: &str = "undoes";

/// The sole right to read and write a folder, until it is dropped.
pub struct Journal {
    folder: PathBuf,
    hidden: PathBuf,
    _lock: Option<fs::File>,
}

/// An action that can be undone.
pub struct Step {
    number: u64,
    pub change: Change,
    /// Only the files that it changed.
    pub before: Files,
    pub after: Files,
}

/// What a saving means for the list of steps.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Start,
    Action(&'a Change),
    Undo(&'a Step),
}

impl Journal {
    /// Whether a saving was begun in `folder` and not finished.
    pub fn is_pending(folder: &Path) -> bool {
        folder.join(HIDDEN).join("pending").exists()
    }

    /// Waits for any action to be saved. It makes no file, so a folder that is read-only can be read.
    pub fn for_reading(folder: &Path) -> Result<Self> {
        Self::locked(folder, fs::File::open(folder.join(HIDDEN).join("lock")).ok())
    }

    pub fn for_writing(folder: &Path) -> Result<Self> {
        let hidden = folder.join(HIDDEN);
        let open = || fs::File::options().append(true).create(true).open(hidden.join("lock"));
        let lock = fs::create_dir_all(hidden.join("steps")).and_then(|()| open());
        Self::locked(folder, Some(lock.map_err(|error| failure(folder, &error))?))
    }

    fn locked(folder: &Path, lock: Option<fs::File>) -> Result<Self> {
        lock.iter().try_for_each(fs::File::lock).map_err(|error| failure(folder, &error))?;
        let journal = Self { folder: folder.to_owned(), hidden: folder.join(HIDDEN), _lock: lock };
        journal.recover().map_err(|error| failure(folder, &error))?;
        Ok(journal)
    }

    fn recover(&self) -> io::Result<()> {
        let pending = self.hidden.join("pending");
        if !pending.exists() {
            return Ok(());
        }
        let part = |file: File, kind: &str| pending.join(format!("{file}.{kind}"));
        let changed = File::ALL.iter().copied().filter(|&file| part(file, "after").exists());
        let (waiting, moved): (Vec<File>, Vec<File>) = changed.partition(|&file| part(file, "new").exists());
        if moved.is_empty() && !waiting.is_empty() {
            return self.discard(&pending);
        }
        for file in waiting {
            // A file that has been edited since is left as the user has it.
            if fs::read(file.path(&self.folder)).ok() == fs::read(part(file, "before")).ok() {
                fs::rename(part(file, "new"), self.target(file))?;
            }
        }
        self.conclude()
    }

    /// Where a file really is, so that a link stays a link.
    fn target(&self, file: File) -> PathBuf {
        let path = file.path(&self.folder);
        path.canonicalize().unwrap_or(path)
    }

    /// Turns the files, which hold `before`, into `after`.
    pub fn save(&self, before: &Files, after: &Files, entry: Entry) -> Result<()> {
        let changed = before.changed(after);
        let is_read_only =
            |file: &&File| fs::metadata(self.target(**file)).is_ok_and(|old| old.permissions().readonly());
        if let Some(file) = changed.iter().find(is_read_only) {
            return Err(Error::input(format!(
                "{} is read-only, so nothing was done",
                file.path(&self.folder).display()
            )));
        }
        let pending = self.hidden.join("pending");
        self.draft(&changed, [before, after], entry).map_err(|error| failure(&self.folder, &error))?;
        // A spreadsheet takes no lock, and may have saved meanwhile.
        if Files::read(&self.folder)? != *before {
            return Err(stale());
        }
        fs::rename(self.hidden.join("draft"), &pending).map_err(|error| failure(&self.folder, &error))?;
        for (done, &file) in changed.iter().enumerate() {
            if let Err(error) = fs::rename(pending.join(format!("{file}.new")), self.target(file)) {
                let outcome =
                    if done == 0 { "nothing was done" } else { "the next command will finish this one" };
                let path = file.path(&self.folder);
                return Err(Error::failure(format!(
                    "cannot write {}: {error}; if it is open in a spreadsheet, close it; {outcome}",
                    path.display()
                )));
            }
        }
        self.conclude().map_err(|error| failure(&self.folder, &error))
    }

    fn draft(&self, changed: &[File], [before, after]: [&Files; 2], entry: Entry) -> io::Result<()> {
        let draft = self.clear_draft()?;
        fs::create_dir(&draft)?;
        let write = |name: &str, bytes: &[u8]| {
            let mut file = fs::File::create_new(draft.join(name))?;
            file.write_all(bytes).and_then(|()| file.sync_all())
        };
        for &file in changed {
            for (kind, files) in [("before", before), ("after", after), ("new", after)] {
                files.get(file).map_or(Ok(()), |bytes| write(&format!("{file}.{kind}"), bytes))?;
            }
            if let Ok(old) = fs::metadata(self.target(file)) {
                // Not every file system has permissions to set.
                let _ = fs::set_permissions(draft.join(format!("{file}.new")), old.permissions());
            }
        }
        match entry {
            Entry::Start => Ok(()),
            Entry::Action(change) => write(CHANGE, &serde_json::to_vec(change)?),
            Entry::Undo(step) => write(UNDOES, step.number.to_string().as_bytes()),
        }
    }

    /// Files the pending step, whose files are all in place.
    fn conclude(&self) -> io::Result<()> {
        let pending = self.hidden.join("pending");
        if pending.join(CHANGE).exists() {
            return fs::rename(pending, self.step_path(self.latest().map_or(1, |latest| latest + 1)));
        }
        let undone = fs::read_to_string(pending.join(UNDOES)).ok().and_then(|number| number.parse().ok());
        if let Some(step) = undone.map(|number| self.step_path(number)).filter(|step| step.exists()) {
            self.discard(&step)?;
        }
        self.discard(&pending)
    }

    /// Takes a folder away in one move, and then deletes it.
    fn discard(&self, folder: &Path) -> io::Result<()> {
        fs::rename(folder, self.clear_draft()?)?;
        self.clear_draft().map(drop)
    }

    fn clear_draft(&self) -> io::Result<PathBuf> {
        let draft = self.hidden.join("draft");
        if draft.exists() {
            fs::remove_dir_all(&draft)?;
        }
        Ok(draft)
    }

    fn step_path(&self, number: u64) -> PathBuf {
        self.hidden.join("steps").join(number.to_string())
    }

    fn latest(&self) -> Option<u64> {
        let steps = fs::read_dir(self.hidden.join("steps")).ok()?;
        steps.filter_map(|step| step.ok()?.file_name().to_str()?.parse().ok()).max()
    }

    /// The latest action that has not been undone.
    pub fn last_step(&self) -> Option<Step> {
        let number = self.latest()?;
        let read = |name: &str| fs::read(self.step_path(number).join(name)).ok();
        let [before, after] = ["before", "after"].map(|kind| {
            let mut files = Files::default();
            for &file in File::ALL {
                read(&format!("{file}.{kind}")).into_iter().for_each(|bytes| files.set(file, bytes));
            }
            files
        });
        Some(Step { number, change: serde_json::from_slice(&read(CHANGE)?).ok()?, before, after })
    }
}

fn failure(folder: &Path, error: &io::Error) -> Error {
    Error::failure(format!("cannot keep the evening's record in {}: {error}", folder.join(HIDDEN).display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(text: &str) -> Files {
        let mut files = Files::default();
        [File::Knights, File::Draw].into_iter().for_each(|file| files.set(file, text));
        files
    }

    /// Saves as far as so many `moves`, as a process that is killed would, and then takes the lock again.
    fn killed(folder: &Path, [before, after]: [&Files; 2], entry: Entry, moves: usize) -> Journal {
        let journal = Journal::for_writing(folder).unwrap();
        let (changed, pending) = (before.changed(after), journal.hidden.join("pending"));
        journal.draft(&changed, [before, after], entry).unwrap();
        let placings = changed.iter().map(|&file| (pending.join(format!("{file}.new")), file.path(folder)));
        for (from, to) in
            [(journal.hidden.join("draft"), pending.clone())].into_iter().chain(placings).take(moves)
        {
            fs::rename(from, to).unwrap();
        }
        drop(journal);
        Journal::for_reading(folder).unwrap()
    }

    #[test]
    fn a_kill_between_any_two_moves_leaves_the_files_and_the_steps_as_before_or_as_after() {
        let (old, new) = (files("old"), files("new"));
        for (moves, has_happened) in [(0, false), (1, false), (2, true), (3, true)] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path();
            Journal::for_writing(path).unwrap().save(&Files::default(), &old, Entry::Start).unwrap();
            let step = killed(path, [&old, &new], Entry::Action(&Change::Settings), moves).last_step();
            assert_eq!(&Files::read(path).unwrap(), if has_happened { &new } else { &old }, "{moves}");
            assert_eq!(step.is_some(), has_happened, "{moves}");

            if !has_happened {
                Journal::for_writing(path)
                    .unwrap()
                    .save(&old, &new, Entry::Action(&Change::Settings))
                    .unwrap();
            }
            let step = Journal::for_reading(path).unwrap().last_step().unwrap();
            let left = killed(path, [&new, &old], Entry::Undo(&step), moves).last_step();
            assert_eq!(&Files::read(path).unwrap(), if has_happened { &old } else { &new }, "{moves}");
            assert_eq!(left.is_none(), has_happened, "{moves}");
        }
    }

    #[test]
    fn a_file_that_a_spreadsheet_saves_meanwhile_is_not_written_over() {
        let folder = tempfile::tempdir().unwrap();
        let journal = Journal::for_writing(folder.path()).unwrap();
        journal.save(&Files::default(), &files("edited"), Entry::Start).unwrap();
        assert_eq!(
            journal.save(&files("old"), &files("new"), Entry::Action(&Change::Settings)),
            Err(stale())
        );
        assert_eq!(Files::read(folder.path()).unwrap(), files("edited"));
    }
}
