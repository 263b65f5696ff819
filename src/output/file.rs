//! The files that a command writes: checked before the work, and never at the cost of one that a user made.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::export::Out;
use super::{ours, terminal};
use crate::file::{self, Batch, Draft};
use crate::{Error, Result};

/// A file that may be written.
#[derive(Clone, Debug)]
pub struct Target {
    /// As the user gave it.
    path: PathBuf,
    /// With links followed, so that a link stays one.
    real: PathBuf,
    keeping: Keeping,
}

/// Whether the file that is replaced stays beside the new one, as `x.old.csv`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    Always,
    /// Unless it is a result that Tiltyard wrote, which can be made again.
    UnlessResult,
    Never,
}

impl Target {
    /// Refuses `path` if it cannot be written, or if it is one of `inputs` by any name.
    pub fn check(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let refuse = |why: &str| Error::input(format!("cannot write {}: {why}", path.display()));
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(refuse("it is a folder; name a file"));
        }
        let real = file::follow(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => refuse("its folder does not exist; make the folder first"),
            _ => refuse(&error.to_string()),
        })?;
        let target = Self { path: path.to_owned(), real, keeping: Keeping::UnlessResult };
        if let Some(input) = inputs.iter().find(|input| target.is(input)) {
            return Err(refuse(&format!(
                "that would replace the input {}; choose another name",
                input.display()
            )));
        }
        match fs::metadata(&target.real) {
            Ok(old) if !old.is_file() => {
                return Err(refuse("it is not an ordinary file; choose another name"));
            }
            // A rename would get round the file's own permissions.
            Ok(old) if old.permissions().readonly() || File::options().append(true).open(path).is_err() => {
                return Err(refuse("it is read-only or in use; choose another name"));
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(refuse(&error.to_string())),
            _ => {}
        }
        Draft::beside(&target.real)
            .map_err(|error| refuse(&format!("no file can be made in its folder ({})", error.kind())))?;
        Ok(target)
    }

    pub fn keeping(self, keeping: Keeping) -> Self {
        Self { keeping, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether `other` is this same file, through whatever links. `-` is standard input.
    pub fn is(&self, other: &Path) -> bool {
        let other = if other == Path::new("-") { Path::new("/dev/stdin") } else { other };
        // The crate opens both files, and opening a pipe would wait for its writer.
        let are_files = self.real.is_file() && other.is_file();
        file::follow(other).is_ok_and(|real| real == self.real)
            || (are_files && same_file::is_same_file(&self.real, other).unwrap_or(false))
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|out| out.bytes(bytes))
    }

    pub fn write_with(&self, write: impl FnOnce(Out) -> io::Result<()>) -> Result<()> {
        self.replace_with(self.drafted(write)?)
    }

    pub fn announce(&self) {
        terminal::tell(&format!("Wrote {}", self.path.display()));
    }

    pub fn failure(&self, error: io::Error) -> Error {
        file::failure(&self.path, error)
    }

    /// An empty draft of this file, and the way to write to it.
    pub fn draft(&self) -> Result<(Draft, Out)> {
        let draft = Draft::beside(&self.real).map_err(|error| self.failure(error))?;
        let out = Out::new(draft.open().map_err(|error| self.failure(error))?, false);
        Ok((draft, out))
    }

    /// A draft of this file, with what `write` has put in it.
    pub fn drafted(&self, write: impl FnOnce(Out) -> io::Result<()>) -> Result<Draft> {
        let (draft, out) = self.draft()?;
        write(out).map(|()| draft).map_err(|error| self.failure(error))
    }

    pub fn replace_with(&self, draft: Draft) -> Result<()> {
        let mut batch = Batch::default();
        let notice = self.stage(draft, &mut batch)?;
        batch.commit()?;
        notice.iter().for_each(|notice| terminal::tell(notice));
        Ok(())
    }

    /// Has `batch` put `draft` here. If the old file will be kept, it gives the sentence that says so.
    pub fn stage(&self, draft: Draft, batch: &mut Batch) -> Result<Option<String>> {
        let linked = self.path.is_symlink();
        let copy = self
            .would_lose_something(draft.path())
            .then(|| spare_name(if linked { &self.real } else { &self.path }));
        let notice =
            |copy: &PathBuf| format!("The old {} is kept as {}", self.path.display(), copy.display());
        let notice = copy.as_ref().map(notice);
        batch.put(draft, &self.path, copy).map(|()| notice)
    }

    fn would_lose_something(&self, new: &Path) -> bool {
        let length = |path| fs::metadata(path).map_or(0, |file| file.len());
        let old = self.real.as_path();
        let is_same = || length(old) == length(new) && fs::read(old).ok() == fs::read(new).ok();
        let matters = || match self.keeping {
            Keeping::Always => true,
            Keeping::UnlessResult => !ours::is_result(&self.path, new),
            Keeping::Never => false,
        };
        length(old) > 0 && matters() && !is_same()
    }
}

/// `draw.old.csv`, or if that is taken `draw.old-2.csv`, and so on.
fn spare_name(path: &Path) -> PathBuf {
    let extension = path.extension().unwrap_or_default();
    let marks = std::iter::once("old".to_owned()).chain((2_u64..).map(|number| format!("old-{number}")));
    let mut names = marks.map(|mark| path.with_extension(mark).with_added_extension(extension));
    names.find(|name| name.symlink_metadata().is_err()).expect("the names never run out")
}
