//! Starting an evening, opening it, and saving what is done to it.

use std::fs;
use std::path::Path;

use super::draft::{Draft, header};
use super::files::{File, Files, Revision, stale};
use super::journal::{Entry, Journal};
use super::{Action, Change, Evening, Settings, Undone, knights, lots, undo};
use crate::contest::{NoObserver, Observer};
use crate::knight::Roster;
use crate::rules::Rules;
use crate::words::{Worded, list};
use crate::{Error, Result};

/// Where an evening is kept. Every method reads the files afresh, under a lock, so that no action is lost to
/// another. An action given an `expected` revision is refused if the files no longer have it.
#[derive(Clone, Copy, Debug)]
pub struct Folder<'a>(pub &'a Path);

impl<'a> Folder<'a> {
    pub fn holds_an_evening(self) -> bool {
        File::Settings.path(self.0).exists() || Journal::is_pending(self.0)
    }

    /// Makes the folder if need be, writes the files and draws the lots. It replaces no file.
    pub fn start(
        self,
        roster: &Roster,
        rules: &Rules,
        beliefs: Option<&Roster>,
        settings: &Settings,
    ) -> Result<Evening> {
        let mut draft = Draft { folder: self.0, files: Files::default() };
        draft.files.set(File::Settings, settings.to_toml(None));
        draft.files.set(File::Rules, rules.to_toml());
        for file in [File::Draw, File::Results, File::Bets] {
            draft.files.set(file, header(file));
        }
        for (file, roster) in [(File::Knights, Some(roster)), (File::Beliefs, beliefs)] {
            let knights = roster.map_or(&[][..], Roster::knights);
            draft.edit(file, |table| knights.iter().for_each(|knight| knights::add(table, knight)))?;
        }
        lots::draw_all(&mut draft, settings.seed)?;
        let evening = Evening::of(draft)?;

        self.check_free()?;
        fs::create_dir_all(self.0)
            .map_err(|error| Error::input(format!("cannot make the folder {}: {error}", self.0.display())))?;
        let journal = Journal::for_writing(self.0)?;
        self.check_free()?;
        journal.save(&Files::default(), &evening.files, Entry::Start)?;
        Ok(evening)
    }

    fn check_free(self) -> Result<()> {
        let taken: Vec<&str> =
            File::ALL.iter().filter(|file| file.path(self.0).exists()).map(|file| file.word()).collect();
        let held = match taken[..] {
            [] => return Ok(()),
            _ if File::Settings.path(self.0).exists() => "an evening".to_owned(),
            _ => list(&taken, "and"),
        };
        Err(Error::input(format!("{} holds {held} already; name another folder", self.shown())))
    }

    fn shown(self) -> String {
        if self.0 == Path::new(".") { "this folder".to_owned() } else { self.0.display().to_string() }
    }

    /// Takes the lock, and reads the files.
    fn read(
        self,
        lock: fn(&Path) -> Result<Journal>,
        expected: Option<Revision>,
    ) -> Result<(Journal, Draft<'a>)> {
        let missing = || {
            let fix = "go to an evening's folder, or make one with `tiltyard start`";
            Error::input(format!(
                "{} holds no evening, since it has no {}; {fix}",
                self.shown(),
                File::Settings
            ))
        };
        let journal = self.holds_an_evening().then(|| lock(self.0)).ok_or_else(missing)??;
        let files = Some(Files::read(self.0)?)
            .filter(|files| files.get(File::Settings).is_some())
            .ok_or_else(missing)?;
        if expected.is_some_and(|expected| expected != files.revision()) {
            return Err(stale());
        }
        Ok((journal, Draft { folder: self.0, files }))
    }

    /// Reads the settings alone.
    pub fn settings(self) -> Result<Settings> {
        self.read(Journal::for_reading, None)?.1.settings()
    }

    pub fn open(self) -> Result<Evening> {
        let (journal, draft) = self.read(Journal::for_reading, None)?;
        let last_change = journal.last_step().map(|step| step.change);
        drop(journal);
        let mut evening = Evening::of(draft)?;
        evening.last_change = last_change;
        Ok(evening)
    }

    /// Checks an action and saves it. `observer` is told what is rolled. Gives the evening after it.
    pub fn apply(
        self,
        action: &Action,
        expected: Option<Revision>,
        observer: &mut impl Observer,
    ) -> Result<(Evening, Change)> {
        let (journal, draft) = self.read(Journal::for_writing, expected)?;
        let before = draft.files.clone();
        let (mut evening, change) = act(draft, action, observer)?;
        if evening.files != before {
            journal.save(&before, &evening.files, Entry::Action(&change))?;
        }
        evening.last_change = journal.last_step().map(|step| step.change);
        Ok((evening, change))
    }

    /// The evening as it would be after an action. Nothing is saved.
    pub fn preview(self, action: &Action) -> Result<Evening> {
        let (_, draft) = self.read(Journal::for_reading, None)?;
        act(draft, action, &mut NoObserver).map(|(evening, _)| evening)
    }

    /// Takes back the latest action. Edits that have been made to the files since then stand.
    pub fn undo(self, expected: Option<Revision>) -> Result<(Evening, Undone)> {
        let (journal, mut draft) = self.read(Journal::for_writing, expected)?;
        let step = journal.last_step().ok_or_else(|| Error::input("there is nothing to undo"))?;
        let before = draft.files.clone();
        let edited = undo::take_back(&mut draft, &step)?;
        let mut evening = Evening::of(draft).map_err(|fault| {
            Error::input(format!("nothing was undone, since the files would then be at fault:\n{fault}"))
        })?;
        journal.save(&before, &evening.files, Entry::Undo(&step))?;
        evening.last_change = journal.last_step().map(|step| step.change);
        Ok((evening, Undone { change: step.change, edited }))
    }
}

/// Works an action out, and checks the files that it leaves.
pub(super) fn act(
    mut draft: Draft,
    action: &Action,
    observer: &mut impl Observer,
) -> Result<(Evening, Change)> {
    // The actions that replace a whole file may be what mends a fault.
    let now = Evening::of(draft.clone());
    let change = match action {
        Action::ReplaceRoster { csv, renames } => {
            knights::replace(&mut draft, now.ok().as_ref(), csv, renames)?
        }
        Action::AdoptRules { toml } => {
            draft.files.set(File::Rules, toml.as_str());
            Change::Rules { refit: lots::refit(&mut draft, now.ok().as_ref())? }
        }
        Action::Configure(settings) => {
            draft.files.set(File::Settings, settings.to_toml(draft.text(File::Settings).ok().as_deref()));
            Change::Settings
        }
        Action::Result(result) => now?.enter_result(&mut draft, result)?,
        Action::Correct { result, drop_later } => now?.correct(&mut draft, result, *drop_later)?,
        Action::MeleeResult(result) => now?.enter_melee(&mut draft, result)?,
        Action::Roll(roll) => now?.roll(&mut draft, roll, observer)?,
        Action::Bet(wager) => now?.take_bet(&mut draft, wager)?,
        Action::Enter(knight) => now?.enter_knight(&mut draft, knight)?,
        Action::Withdraw { knight, event } => now?.withdraw(&mut draft, knight, *event)?,
        Action::Challenge { challenger, challenged } => {
            now?.challenge(&mut draft, challenger, challenged.as_deref())?
        }
    };
    Ok((Evening::of(draft)?, change))
}
