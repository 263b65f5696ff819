//! The arguments that say what is played: the rules, the roster, or two knights.

use std::path::{Path, PathBuf};

use super::folder;
use crate::diagnostic::{Diagnostic, Diagnostics, Problem, Severity};
use crate::evening::{File, Settings, find_knight};
use crate::game::{Event, Game, KnightId};
use crate::knight::{Knight, Roster};
use crate::output::terminal;
use crate::rules::Rules;
use crate::sheet::source;
use crate::sim::Scenario;
use crate::words::Worded;
use crate::{Error, Result};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RulesArgs {
    /// planchet, vionhous or a rules file [default: whichever the event and the knights fit]
    #[arg(long, value_name = "GAME|FILE")]
    pub rules: Option<String>,
    /// Change one rule, as sword.swings=5; `tiltyard rules` lists them
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl RulesArgs {
    fn or_the_evenings(&self) -> Self {
        Self { rules: self.rules.clone().or_else(|| Some(File::Rules.to_string())), set: self.set.clone() }
    }

    /// The rules that `--rules` names, before any `--set`.
    pub fn named(&self) -> Result<Option<Rules>> {
        self.rules.as_deref().map(Rules::named).transpose()
    }

    /// The rules in force. Unless they are named, the game is the one that the event, the knights, the
    /// `hints` or the changed rules belong to.
    pub fn read(&self, event: Option<Event>, knights: Option<&Roster>, hints: &[Game]) -> Result<Rules> {
        let hints: Vec<Game> = Rules::games_of(&self.set).chain(hints.iter().copied()).collect();
        self.named()?.map_or_else(|| Rules::implied(event, knights, &hints), Ok)?.changed(&self.set, "--set")
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        let file = self.rules.iter().filter(|rules| Game::from_word(rules).is_err()).map(PathBuf::from);
        let tables = file.clone().flat_map(|file| Rules::files_named_in(&file));
        let set = self.set.iter().filter_map(|change| Some(PathBuf::from(change.split_once('=')?.1)));
        file.chain(tables).chain(set.filter(|table| table.is_file())).collect()
    }
}

/// A roster and the rules that it plays under.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct RosterArgs {
    /// The knights: CSV, TSV, XLSX, ODS, Markdown, TOML, JSON, or - for standard input [default: a built-in sample]
    #[arg(value_name = "ROSTER")]
    pub roster: Option<PathBuf>,
    /// The workbook's sheet that holds the knights
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// Leave a knight out
    #[arg(long, value_name = "NAME")]
    pub without: Vec<String>,
    #[command(flatten)]
    pub rules: RulesArgs,
}

impl RosterArgs {
    /// The settings of the evening in the current folder, if there is one and no other roster is named.
    pub fn evening(&self) -> Result<Option<Settings>> {
        if self.roster.is_none() { folder::settings() } else { Ok(None) }
    }

    /// The whole tournament, or only `event`. `hints` are the games that other arguments belong to.
    pub fn scenario(&self, event: Option<Event>, hints: &[Game]) -> Result<Scenario> {
        let (roster, rules) = self.read(event, hints)?;
        let mut scenario = Scenario::tournament(roster, rules, event);
        terminal::warn(scenario.leave_out_unplayable());
        Ok(scenario)
    }

    /// The knights as the rules understand them, and those rules.
    pub fn read(&self, event: Option<Event>, hints: &[Game]) -> Result<(Roster, Rules)> {
        if self.evening()?.is_some() {
            let roster = Some(File::Knights.to_string().into());
            return Self { roster, rules: self.rules.or_the_evenings(), ..self.clone() }.read(event, hints);
        }
        let own = self.roster.as_deref().map(|path| read_roster(path, self.sheet.as_deref())).transpose()?;
        let rules = self.rules.read(event, own.as_ref(), hints)?;
        let roster = own.unwrap_or_else(|| Roster::sample(rules.game()));
        let roster = roster.without(&self.without)?;
        Ok((terminal::warned(|warnings| rules.admit_to(event, roster, warnings))?, rules))
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        self.roster.iter().cloned().chain(self.rules.inputs()).collect()
    }
}

pub fn read_roster(path: &Path, sheet: Option<&str>) -> Result<Roster> {
    let mut found = Diagnostics::default();
    let roster = Roster::parse(&source::name(path), &source::bytes(path)?, sheet, &mut found);
    let lines = |severity| found.iter().filter(move |one| one.severity == severity).map(with_flag);
    terminal::warn(lines(Severity::Warning));
    roster.ok_or_else(|| Error::input(lines(Severity::Fault).collect::<Vec<_>>().join("\n")))
}

/// A diagnostic about a roster, and the flag that cures it if there is one.
fn with_flag(diagnostic: &Diagnostic) -> String {
    let cure = match diagnostic.problem {
        Problem::NoSheets => "; leave out --sheet",
        Problem::NoVisibleSheet => "; pick a hidden one with --sheet",
        Problem::RivalSheets { .. } => "; --sheet picks one",
        _ => "",
    };
    format!("{diagnostic}{cure}")
}

/// The roster as the rules understand it. Columns that they do not use are named in warnings.
pub fn admit(roster: Roster, rules: &Rules) -> Result<Roster> {
    terminal::warned(|warnings| rules.admit(roster, warnings))
}

/// The knights whose `names` were given after `flag`.
pub fn knights_named(roster: &Roster, names: &[String], flag: &str) -> Result<Vec<KnightId>> {
    names
        .iter()
        .map(|name| roster.find(name).map_err(|fault| Error::input(format!("{flag}: {fault}"))))
        .collect()
}

/// A roster, and the event if only one is to be played.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct TournamentArgs {
    /// Play only this event: sword, joust, duel, melee, or one that the rules state
    #[arg(long, value_parser = Event::named)]
    pub event: Option<Event>,
    #[command(flatten)]
    pub field: RosterArgs,
}

impl TournamentArgs {
    pub fn scenario(&self, hints: &[Game]) -> Result<Scenario> {
        self.field.scenario(self.event, hints)
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        self.field.inputs()
    }
}

/// One match.
#[derive(Clone, Debug, clap::Args)]
pub struct MatchArgs {
    /// sword, joust, duel, or an event that the rules state
    #[arg(value_parser = Event::named)]
    pub event: Event,
    #[command(flatten)]
    pub pair: PairArgs,
}

impl MatchArgs {
    pub fn scenario(&self, hints: &[Game]) -> Result<Scenario> {
        self.pair.scenario(self.event, hints)
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        self.pair.inputs()
    }
}

/// Two knights and the rules that they meet under.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct PairArgs {
    /// A name from the roster, or fields such as thac0=11,ac=1 or fc=4. In Vionhous he is the challenger
    #[arg(value_name = "A")]
    pub a: Option<String>,
    /// His opponent, likewise
    #[arg(value_name = "B")]
    pub b: Option<String>,
    /// The roster that names are looked up in [default: the built-in samples]
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// The workbook's sheet that holds the knights
    #[arg(long, value_name = "NAME", requires = "roster")]
    pub sheet: Option<String>,
    #[command(flatten)]
    pub rules: RulesArgs,
}

impl PairArgs {
    /// Whether nothing is given but the two knights.
    pub fn is_the_evenings(&self) -> bool {
        self.roster.is_none()
            && self.rules.rules.is_none()
            && self.rules.set.is_empty()
            && self.names().count() == 2
    }

    /// The knights who are named, and not typed as fields.
    fn names(&self) -> impl Iterator<Item = &String> {
        self.a.iter().chain(&self.b).filter(|text| !text.contains('='))
    }

    /// In an evening's folder, the roster and the rules are its own.
    fn in_the_evening(&self) -> Self {
        let (a, b, roster) = (self.a.clone(), self.b.clone(), Some(File::Knights.to_string().into()));
        Self { a, b, roster, sheet: None, rules: self.rules.or_the_evenings() }
    }

    pub fn scenario(&self, event: Event, hints: &[Game]) -> Result<Scenario> {
        if self.roster.is_none() && self.names().next().is_some() && folder::settings()?.is_some() {
            return self.in_the_evening().scenario(event, hints);
        }
        let own = self.roster.as_deref().map(|path| read_roster(path, self.sheet.as_deref())).transpose()?;
        let (a, a_typed) = knight_meant(self.a.as_deref(), "A", own.as_ref())?;
        let (b, b_typed) = knight_meant(self.b.as_deref(), "B", own.as_ref())?;
        if a.name() == b.name() {
            return Err(Error::input(format!("both knights are {}; name two different knights", a.name())));
        }
        let mut knights = [a, b];
        let rules = self.rules.read(Some(event), Some(&Roster::new(knights.to_vec())?), hints)?;
        for (knight, _) in knights.iter_mut().zip([a_typed, b_typed]).filter(|&(_, typed)| typed) {
            knight.fill_typed(rules.game());
        }
        let pair =
            own.map_or_else(|| Roster::new(knights.to_vec()), |own| own.with_knights(knights.to_vec()))?;
        let pair = terminal::warned(|warnings| rules.admit_to(Some(event), pair, warnings))?;
        Scenario::one_match(event, [0, 1].map(|knight| pair.knight(knight).clone()), rules)
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        self.roster.iter().cloned().chain(self.rules.inputs()).collect()
    }
}

/// The knight that an argument names or describes, and whether it describes him. A name is any part of one in the `roster`,
/// or with no roster, that of a sample knight.
fn knight_meant(text: Option<&str>, letter: &str, roster: Option<&Roster>) -> Result<(Knight, bool)> {
    let text = text.unwrap_or_default();
    let named = |roster: &Roster| roster.find(text).map(|found| (roster.knight(found).clone(), false));
    let partly_named = |roster: &Roster| match text.contains('=') {
        true => named(roster),
        false => find_knight(roster, text).map(|found| (roster.knight(found).clone(), false)),
    };
    match roster.map(partly_named) {
        Some(Ok(found)) => Ok(found),
        _ if text.contains('=') || text.trim().is_empty() => Ok((Knight::parse(text, letter)?, true)),
        Some(Err(fault)) => Err(Error::Input(fault)),
        None => Game::ALL.iter().find_map(|&game| named(&Roster::sample(game)).ok()).ok_or_else(|| {
            let fix = "give --roster FILE, or fields such as thac0=11,ac=1 or fc=4";
            Error::input(format!("no sample knight is called `{text}`; {fix}"))
        }),
    }
}
