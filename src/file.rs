//! Replacing files so that none is ever left half written, whatever stops the program.
//!
//! New contents go to a [`Draft`] beside their place, and a rename puts them there. A [`Batch`] does that for
//! several files together.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use crate::{Error, Result};

/// The path of every draft. The lock is also held while files are renamed.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for any renaming to finish, removes every draft, and then calls `exit`. No file is made or moved meanwhile.
pub fn abandon_drafts<T>(exit: impl FnOnce() -> T) -> T {
    let drafts = drafts();
    for draft in drafts.iter() {
        let _ = fs::remove_file(draft);
    }
    exit()
}

/// Gives `path` these contents, or leaves it as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut batch = Batch::default();
    batch.write(path, bytes)?;
    batch.commit()
}

/// The error for a file that could not be written.
pub fn failure(path: &Path, error: io::Error) -> Error {
    let old = if path.exists() { "; the old file is unchanged" } else { "" };
    Error::failure(format!("cannot write {}: {error}{old}", path.display()))
}

/// The file that `path` names once links are followed, though it may not exist yet.
pub fn follow(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        match fs::read_link(&path) {
            Ok(link) => path = folder.join(link),
            Err(_) => return Ok(folder.canonicalize()?.join(name)),
        }
    }
    path.canonicalize()
}

/// A temporary file. It is removed when it is dropped, unless a [`Batch`] has put it in place.
#[derive(Debug)]
pub struct Draft(TempPath);

impl Draft {
    /// An empty draft in the folder of `place`, since a rename is only atomic within one file system.
    pub fn beside(place: &Path) -> io::Result<Self> {
        let (mut drafts, mut builder) = (drafts(), tempfile::Builder::new());
        // It is opened as any new file is, since the crate's own would be private to its owner.
        let file = builder
            .prefix(".tiltyard-")
            .suffix(".tmp")
            .make_in(place.parent().unwrap_or(Path::new(".")), |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(place) {
            // Not every file system has permissions to set.
            let _ = file.as_file().set_permissions(old.permissions());
        }
        drafts.push(file.path().to_owned());
        Ok(Self(file.into_temp_path()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Opens it, to add to what it holds.
    pub fn open(&self) -> io::Result<File> {
        File::options().append(true).open(&self.0)
    }

    /// Waits until its contents are on the disk. Some file systems only report that they are full here.
    pub fn flush(&self) -> io::Result<()> {
        File::options().write(true).open(&self.0)?.sync_all()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let mut drafts = drafts();
        let _ = fs::remove_file(&self.0);
        drafts.retain(|draft| draft != self.path());
    }
}

/// Changes to files, of which [`Batch::commit`] makes all or none. Until then, no file is touched.
#[derive(Debug, Default)]
pub struct Batch {
    changes: Vec<Change>,
}

#[derive(Debug)]
struct Change {
    /// The path that messages give.
    shown: PathBuf,
    place: PathBuf,
    /// None if the file is to be removed.
    new: Option<Draft>,
    /// Where the old file stays, if it is to be kept.
    copy: Option<PathBuf>,
}

impl Batch {
    /// Will give `path` these contents. A link stays a link, and a read-only file is refused.
    pub fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let drafted = follow(path).and_then(|place| {
            if place.exists() {
                // A rename would get round the file's own permissions.
                File::options().append(true).open(&place)?;
            }
            let draft = Draft::beside(&place)?;
            draft.open()?.write_all(bytes).map(|()| draft)
        });
        self.put(drafted.map_err(|error| failure(path, error))?, path, None)
    }

    /// Will put `draft` at `path`, and move the file that is there to `copy` if that is given.
    pub fn put(&mut self, draft: Draft, path: &Path, copy: Option<PathBuf>) -> Result<()> {
        let place = draft.flush().and_then(|()| follow(path)).map_err(|error| failure(path, error))?;
        self.changes.push(Change { shown: path.to_owned(), place, new: Some(draft), copy });
        Ok(())
    }

    /// Will remove `path`, if there is such a file.
    #[cfg_attr(not(feature = "pdf"), allow(dead_code, reason = "only the report uses it"))]
    pub fn remove(&mut self, path: &Path) {
        self.changes.push(Change { shown: path.to_owned(), place: path.to_owned(), new: None, copy: None });
    }

    /// Makes the changes. Old files are only moved aside until all is done, so a failure can be undone.
    pub fn commit(self) -> Result<()> {
        let (mut renames, mut discarded) = (Vec::new(), Vec::new());
        for (index, Change { shown, place, new, copy }) in self.changes.iter().enumerate() {
            // Nothing can fail after the last rename, so that one may simply replace the old file.
            let is_last = index + 1 == self.changes.len() && new.is_some();
            if let Some(copy) = copy {
                renames.push((place.clone(), copy.clone(), shown));
            } else if !is_last && place.symlink_metadata().is_ok() {
                let aside = Draft::beside(place).map_err(|error| failure(shown, error))?;
                renames.push((place.clone(), aside.path().to_owned(), shown));
                discarded.push(aside);
            }
            renames.extend(new.iter().map(|draft| (draft.path().to_owned(), place.clone(), shown)));
        }
        let _renaming = drafts();
        for (done, (from, to, shown)) in renames.iter().enumerate() {
            if let Err(error) = fs::rename(from, to) {
                for (from, to, _) in renames[..done].iter().rev() {
                    let _ = fs::rename(to, from);
                }
                return Err(failure(shown, error));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contents(folder: &Path) -> Vec<String> {
        let entry = |entry: io::Result<fs::DirEntry>| {
            let entry = entry.unwrap();
            format!("{}={}", entry.file_name().display(), fs::read_to_string(entry.path()).unwrap())
        };
        let mut entries: Vec<String> = fs::read_dir(folder).unwrap().map(entry).collect();
        entries.sort();
        entries
    }

    /// A batch that replaces `a`, removes `b` and adds `c` and `d`.
    fn batch(folder: &Path) -> Batch {
        let mut batch = Batch::default();
        for name in ["a", "b"] {
            fs::write(folder.join(name), "old").unwrap();
        }
        batch.remove(&folder.join("b"));
        for name in ["a", "c", "d"] {
            batch.write(&folder.join(name), b"new").unwrap();
        }
        batch
    }

    #[test]
    fn a_batch_makes_all_its_changes_or_none() {
        let folder = tempfile::tempdir().unwrap();
        let here = folder.path();
        drop(batch(here));
        assert_eq!(contents(here), ["a=old", "b=old"]);

        let failing = batch(here);
        fs::remove_file(failing.changes[3].new.as_ref().unwrap().path()).unwrap();
        assert!(failing.commit().is_err());
        assert_eq!(contents(here), ["a=old", "b=old"]);

        batch(here).commit().unwrap();
        assert_eq!(contents(here), ["a=new", "c=new", "d=new"]);
    }
}
