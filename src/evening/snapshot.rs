//! An evening as its files had it at one moment.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::draft::Draft;
use super::files::{File, Files, Revision};
use super::{Change, Settings, names};
use crate::analysis::book::{Bet, Book, NonRunner, as_believed, parse_bets};
use crate::game::{Event, EventKind, KnightId};
use crate::knight::Roster;
use crate::sim::{Options, Scenario, Simulator};
use crate::state::{History, Progress};
use crate::words::{Worded, list};
use crate::{Error, Result};

/// The knights, the rules, the state of play and the bets, checked against one another.
#[derive(Clone)]
pub struct Evening {
    pub(super) folder: PathBuf,
    pub(super) files: Files,
    pub(super) settings: Settings,
    pub(super) scenario: Scenario,
    /// The tournament as the bookmaker thinks it is, if he is wrong about anyone.
    pub(super) believed: Option<Scenario>,
    pub(super) simulator: Arc<Simulator>,
    pub(super) book: Book,
    pub(super) bets: Vec<Bet>,
    pub(super) last_change: Option<Change>,
    warnings: Vec<String>,
}

impl Evening {
    /// Reads and checks the files of a draft.
    pub(super) fn of(draft: Draft) -> Result<Self> {
        let mut warnings = Vec::new();
        let settings = draft.settings()?;
        let scenario = draft.with_state(&draft.field(&mut warnings)?, &mut warnings)?;
        let simulator = Arc::new(Simulator::new(&scenario)?);
        warnings
            .extend(simulator.progress.iter().flat_map(|event| event.doubts.iter().map(ToString::to_string)));
        let book =
            Book::of_tournament(&scenario, Arc::clone(&simulator)).with_terms(settings.bookmaker.each_way);
        let beliefs = draft.files.filled(File::Beliefs).map(|_| draft.roster(File::Beliefs, &mut warnings));
        let believed = beliefs
            .map(|beliefs| as_believed(&scenario, &scenario.rules.admit(beliefs?, &mut warnings)?, &[]))
            .transpose()?;
        let bets = match draft.files.filled(File::Bets) {
            Some(bytes) => {
                parse_bets(&draft.name(File::Bets), bytes, &book.card, settings.non_runner, &mut warnings)?
            }
            None => Vec::new(),
        };
        let (folder, files) = (draft.folder.to_owned(), draft.files);
        Ok(Self {
            folder,
            files,
            settings,
            scenario,
            believed,
            simulator,
            book,
            bets,
            last_change: None,
            warnings,
        })
    }

    pub(super) fn draft(&self) -> Draft<'_> {
        Draft { folder: &self.folder, files: self.files.clone() }
    }

    /// The same evening, with its bets settled by another rule for non-runners. Nothing is saved.
    pub fn with_non_runner(&self, non_runner: NonRunner) -> Result<Self> {
        let mut draft = self.draft();
        draft.files.set(File::Settings, Settings { non_runner, ..self.settings.clone() }.to_toml(None));
        Self::of(draft)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn revision(&self) -> Revision {
        self.files.revision()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn roster(&self) -> &Roster {
        &self.scenario.roster
    }

    /// What was ignored, mended or doubted in the files.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What an undo would take back.
    pub fn last_change(&self) -> Option<&Change> {
        self.last_change.as_ref()
    }

    /// The seed and the runs of the board's prices.
    pub fn options(&self) -> Options {
        Options::default().with_runs(self.settings.runs)
    }

    pub fn find(&self, name: &str) -> Result<KnightId> {
        names::find(self.roster(), name).map_err(Error::Input)
    }

    /// Two different knights.
    pub fn find_pair(&self, [one, other]: [&str; 2]) -> Result<[KnightId; 2]> {
        match [self.find(one)?, self.find(other)?] {
            [a, b] if a == b => Err(Error::input(format!("both knights are {}; name two", self.name(a)))),
            pair => Ok(pair),
        }
    }

    pub(super) fn name(&self, knight: KnightId) -> String {
        self.roster().name(knight).to_owned()
    }

    /// The knights whom the roster gives to players.
    pub(super) fn players(&self) -> Vec<KnightId> {
        self.roster().ids().filter(|&knight| self.roster().knight(knight).player().is_some()).collect()
    }

    pub(super) fn history(&self) -> &History {
        &self.book.card.history
    }

    /// Where each event stands, in the order in which they are held.
    pub(super) fn events(&self) -> impl Iterator<Item = &Progress> + Clone {
        self.simulator.progress.iter().filter(|own| own.event != Event::All)
    }

    pub(super) fn progress(&self, event: Event) -> Result<&Progress> {
        self.events().find(|own| own.event == event).ok_or_else(|| {
            let held: Vec<&str> = self.events().map(|own| own.event.word()).collect();
            Error::input(format!("this evening has no `{event}`; use {}", list(&held, "or")))
        })
    }

    /// Refuses an event that the rules do not hold.
    pub fn check_held(&self, event: Event) -> Result<()> {
        if event == Event::All { Ok(()) } else { self.progress(event).map(drop) }
    }

    pub(super) fn kind(&self, event: Event) -> Option<EventKind> {
        self.scenario.rules.game().kind(event)
    }

    /// The event that goes on next, unless all is over.
    pub(super) fn current(&self) -> Option<Event> {
        self.scenario.due(&self.simulator)
    }

    /// The one of `events` that is meant, where `doing` could be in any of them: the only one, or else the one
    /// that is under way.
    pub(super) fn plainly(&self, events: &[Event], doing: &str) -> Result<Event> {
        let under_way =
            self.current().filter(|&event| events.contains(&event) && self.history().has_begun(event));
        match events {
            [only] => Ok(*only),
            _ => under_way.ok_or_else(|| which_event(&format!("{doing} in"), events, "and")),
        }
    }
}

const SAY_WHICH: &str = "; say which event";

/// The refusal of an action that fits all these `events`. `lead` are the words before their list.
pub(super) fn which_event(lead: &str, events: &[Event], conjunction: &str) -> Error {
    let events: Vec<String> = events.iter().map(|event| format!("the {event}")).collect();
    Error::input(format!("{lead} {}{SAY_WHICH}", list(&events, conjunction)))
}

/// Whether an action was refused only because it fits more than one event.
pub fn needs_event(error: &Error) -> bool {
    error.to_string().ends_with(SAY_WHICH)
}
