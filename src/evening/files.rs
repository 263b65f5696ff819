//! The files of an evening's folder, as bytes.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::sheet::source;
use crate::words::{Worded, worded};
use crate::{Error, Result};

worded! {
    /// One file of the folder. They are saved in this order, so the one that marks an evening comes last.
    pub enum File {
        Knights = "knights.csv",
        Rules = "rules.toml",
        Beliefs = "believes.csv",
        Draw = "draw.csv",
        Results = "results.csv",
        Bets = "bets.csv",
        Settings = "evening.toml",
    }
}

impl File {
    /// Where it is in `folder`. In the current folder that is its bare name, which messages then show.
    pub fn path(self, folder: &Path) -> PathBuf {
        if folder == Path::new(".") { self.word().into() } else { folder.join(self.word()) }
    }
}

/// What the files hold. One that is not there has no entry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Files(BTreeMap<File, Vec<u8>>);

impl Files {
    pub fn read(folder: &Path) -> Result<Self> {
        let present = File::ALL.iter().filter(|file| file.path(folder).exists());
        present.map(|&file| Ok((file, source::bytes(&file.path(folder))?))).collect::<Result<_>>().map(Self)
    }

    /// The file's bytes, unless it is missing or blank.
    pub fn filled(&self, file: File) -> Option<&[u8]> {
        self.get(file).filter(|bytes| !bytes.trim_ascii().is_empty())
    }

    pub fn get(&self, file: File) -> Option<&[u8]> {
        self.0.get(&file).map(Vec::as_slice)
    }

    pub fn set(&mut self, file: File, bytes: impl Into<Vec<u8>>) {
        self.0.insert(file, bytes.into());
    }

    /// The files in which `other` differs.
    pub fn changed(&self, other: &Self) -> Vec<File> {
        File::ALL.iter().copied().filter(|&file| self.get(file) != other.get(file)).collect()
    }

    pub fn revision(&self) -> Revision {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        Revision(hasher.finish())
    }
}

/// A digest of an evening's files. An action that was chosen under another revision is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl Revision {
    /// The revision of the files as they are now, whether or not they make sense.
    pub fn of(folder: &Path) -> Result<Self> {
        Files::read(folder).map(|files| files.revision())
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for Revision {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        u64::from_str_radix(text, 16).map(Self).map_err(|_| stale())
    }
}

const STALE: &str =
    "the evening has changed meanwhile, so nothing was done; look again, and repeat it if need be";

pub(super) fn stale() -> Error {
    Error::input(STALE)
}

/// Whether an action was refused only because the files had changed since it was chosen.
pub fn is_stale(error: &Error) -> bool {
    *error == stale()
}
