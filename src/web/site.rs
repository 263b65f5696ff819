//! What every request shares.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rand::TryRng;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, watch};

use super::address::{Code, Reach};
use super::cache::Cache;
use crate::evening::Revision;
use crate::output::telling::Passage;
use crate::{Error, Result};

/// How many players' pages may be kept up to date at once.
const MOST_PLAYERS: usize = 100;

pub struct Site {
    pub folder: PathBuf,
    pub reach: Reach,
    pub port: u16,
    pub token: String,
    /// How often the folder's files have been seen to change, and their revision unless they cannot be read.
    pub changes: watch::Sender<(u64, Option<Revision>)>,
    pub players: Arc<Semaphore>,
    pub cache: Cache,
    /// First answers have threads of their own, so that they never queue behind longer work.
    pub quick: ThreadPool,
    pub thorough: ThreadPool,
    /// What the last roll told, and the state of play that it left.
    pub told: Mutex<Option<(serde_json::Value, Vec<Passage>)>>,
}

impl Site {
    pub fn new(folder: &Path, reach: Reach, port: u16) -> Result<Self> {
        let threads = || {
            let pool = ThreadPoolBuilder::new().build();
            pool.map_err(|error| Error::failure(format!("cannot start the threads: {error}")))
        };
        Ok(Self {
            folder: folder.to_owned(),
            reach,
            port,
            token: format!("{:016x}{:016x}", random()?, random()?),
            changes: watch::Sender::new((0, Revision::of(folder).ok())),
            players: Arc::new(Semaphore::new(MOST_PLAYERS)),
            cache: Cache::default(),
            quick: threads()?,
            thorough: threads()?,
            told: Mutex::default(),
        })
    }

    /// Looks at the folder, and wakes every open page if it has changed.
    pub fn look(&self) -> Result<Revision> {
        let revision = Revision::of(&self.folder);
        let now = revision.as_ref().ok().copied();
        self.changes.send_if_modified(|(count, seen)| {
            let is_new = std::mem::replace(seen, now) != now;
            *count += u64::from(is_new);
            is_new
        });
        revision
    }

    pub fn players_link(&self) -> String {
        self.reach.players_link(self.port)
    }

    pub fn code(&self) -> Option<Code> {
        (self.reach != Reach::ThisMachine).then(|| Code::of(&self.players_link()))
    }
}

/// A number from the operating system, which nobody can foretell.
pub fn random() -> Result<u64> {
    rand::rngs::SysRng
        .try_next_u64()
        .map_err(|error| Error::failure(format!("cannot get a random number: {error}")))
}
