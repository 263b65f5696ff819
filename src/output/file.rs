//! Writing files so that nothing is lost: checked before the work, and replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::export::Out;
use super::terminal;
use crate::{Error, Result};

/// A file that may be written.
#[derive(Clone, Debug)]
pub struct Target {
    /// As the user gave it.
    path: PathBuf,
    /// With links followed, so that a link stays one.
    real: PathBuf,
}

impl Target {
    /// Refuses `path` if it cannot be written, or if it is one of `inputs` by any name.
    pub fn check(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let refuse = |why: &str| Error::input(format!("cannot write {}: {why}", path.display()));
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(refuse("it is a folder; name a file"));
        }
        let real = follow(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => refuse("its folder does not exist; make the folder first"),
            _ => refuse(&error.to_string()),
        })?;
        let target = Self { path: path.to_owned(), real };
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
            // Renaming would get round the file's own permissions.
            Ok(old) if old.permissions().readonly() || File::options().append(true).open(path).is_err() => {
                return Err(refuse("it is read-only or in use; choose another name"));
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(refuse(&error.to_string())),
            _ => {}
        }
        target
            .temporary()
            .map_err(|error| refuse(&format!("no file can be made in its folder ({})", error.kind())))?;
        Ok(target)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether `other` is this same file, through whatever links. `-` is standard input.
    pub fn is(&self, other: &Path) -> bool {
        let other = if other == Path::new("-") { Path::new("/dev/stdin") } else { other };
        follow(other).is_ok_and(|real| real == self.real) || same_file(&self.real, other)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let mut draft = self.draft()?;
        draft.0.as_file_mut().write_all(bytes).map_err(|error| self.failure(error))?;
        draft.keep(self)
    }

    pub fn write_with(&self, write: impl FnOnce(Out) -> io::Result<()>) -> Result<()> {
        let draft = self.draft()?;
        draft.out().and_then(write).map_err(|error| self.failure(error))?;
        draft.keep(self)
    }

    pub fn announce(&self) {
        terminal::tell(&format!("Wrote {}", self.path.display()));
    }

    pub fn draft(&self) -> Result<Draft> {
        self.temporary().map(Draft).map_err(|error| self.failure(error))
    }

    pub fn failure(&self, error: io::Error) -> Error {
        let old = if self.real.exists() { "; the old file is unchanged" } else { "" };
        Error::failure(format!("cannot write {}: {error}{old}", self.path.display()))
    }

    /// Beside the target, since a rename is only atomic within one file system.
    fn temporary(&self) -> io::Result<NamedTempFile> {
        let folder = self.real.parent().unwrap_or(Path::new("."));
        // Opened as any new file is: a temporary one would be private to its owner.
        let file = tempfile::Builder::new()
            .prefix(".tiltyard-")
            .suffix(".tmp")
            .make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&self.real) {
            // Not every file system has permissions to set.
            let _ = file.as_file().set_permissions(old.permissions());
        }
        Ok(file)
    }
}

/// A file on its way to a [`Target`]. Dropped, it leaves nothing behind.
pub struct Draft(NamedTempFile);

impl Draft {
    pub fn out(&self) -> io::Result<Out> {
        Ok(Out::new(self.0.as_file().try_clone()?, false))
    }

    pub fn flush(&self) -> io::Result<()> {
        self.0.as_file().sync_all()
    }

    pub fn keep(self, target: &Target) -> Result<()> {
        // Some file systems only own up to being full here.
        self.flush().map_err(|error| target.failure(error))?;
        self.0.persist(&target.real).map(drop).map_err(|failed| target.failure(failed.error))
    }
}

/// Where `path` leads, though the file may not exist yet.
fn follow(path: &Path) -> io::Result<PathBuf> {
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

/// Catches hard links, and names that differ only in case where case does not count.
#[cfg(unix)]
fn same_file(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    identity(one).is_some() && identity(one) == identity(other)
}

#[cfg(not(unix))]
fn same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}
