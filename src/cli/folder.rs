//! The evening in the current folder, which any command may use.

use std::path::{Path, PathBuf};

use crate::contest::{NoObserver, Observer};
use crate::evening::{
    Action, Change, Evening, File, Folder, Revision, Settings, needs_dropping, needs_event,
};
use crate::output::evening::{confirmation, next_up};
use crate::output::{Page, terminal};
use crate::sheet::source;
use crate::words::Worded;
use crate::{Error, Result};

/// The current folder, which `-C` may have changed.
pub fn here() -> Folder<'static> {
    Folder(Path::new("."))
}

pub fn open() -> Result<Evening> {
    here().open().inspect(|evening| terminal::warn(evening.warnings().iter().cloned()))
}

/// The settings of the evening in the current folder, if there is one.
pub fn settings() -> Result<Option<Settings>> {
    here().holds_an_evening().then(|| here().settings()).transpose()
}

/// One of the evening's files, unless it is missing or blank.
pub fn file(file: File) -> Option<PathBuf> {
    Some(file.path(here().0))
        .filter(|path| source::bytes(path).map_or(path.exists(), |bytes| !bytes.trim_ascii().is_empty()))
}

/// The files of the evening in the current folder, which no output may replace.
pub fn files() -> Vec<PathBuf> {
    File::ALL.iter().filter(|_| here().holds_an_evening()).map(|file| file.path(here().0)).collect()
}

/// Saves an action, confirms it, and says what comes next.
pub fn apply(action: &Action) -> Result<()> {
    save(action, None, &mut NoObserver).and_then(|(evening, change)| tell(&evening, confirmation(&change)))
}

/// Saves an action. A refusal names the flag that would mend it, if there is one.
pub fn save(
    action: &Action,
    seen: Option<Revision>,
    observer: &mut impl Observer,
) -> Result<(Evening, Change)> {
    here().apply(action, seen, observer).map_err(|fault| match fault {
        _ if needs_event(&fault) => Error::input(format!("{fault} with --event")),
        _ if needs_dropping(&fault) => Error::input(format!("{fault}; add --drop-later to go ahead")),
        _ => fault,
    })
}

pub fn tell(evening: &Evening, done: String) -> Result<()> {
    terminal::warn(evening.warnings().iter().cloned());
    terminal::print(&Page::default().say(done).say(next_up(evening)).terminal())
}
