//! The arguments that say what is played: the rules, the roster, or two knights.

use std::path::{Path, PathBuf};

use crate::game::{Event, Game};
use crate::knight::{Knight, Roster};
use crate::rules::{Domain, Rules};
use crate::sim::Contest;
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
    /// The rules that `--rules` names, before any `--set`.
    pub fn named(&self) -> Result<Option<Rules>> {
        self.rules.as_deref().map(named_rules).transpose()
    }

    /// The rules in force. Unless they are named, the game is the one that the event, the knights, the
    /// `hints` or the changed rules belong to.
    pub fn read(&self, event: Option<Event>, knights: Option<&Roster>, hints: &[Game]) -> Result<Rules> {
        let rules = match self.named()? {
            Some(rules) => rules,
            None => Rules::standard(self.game(event, knights, hints)?),
        };
        changed(rules, &self.set, "--set")
    }

    fn game(&self, event: Option<Event>, knights: Option<&Roster>, hints: &[Game]) -> Result<Game> {
        let fits = |game: Game| knights.is_some_and(|roster| roster.fits(game));
        let keys = self.set.iter().filter_map(|change| Rules::game_of(change.split('=').next()?));
        let hints: Vec<Game> = keys.chain(hints.iter().copied()).collect();
        let game = Game::only(|game| event.is_some_and(|event| game.events().contains(&event)))
            .or_else(|| Game::only(fits))
            .or_else(|| Game::only(|game| hints.contains(&game)));
        match game {
            None if fits(Game::Vionhous) => Err(Error::input(
                "these knights have fields of both games; choose with --rules planchet or --rules vionhous",
            )),
            _ => Ok(game.unwrap_or(Game::Planchet)),
        }
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        let file = self.rules.iter().filter(|rules| Game::from_word(rules).is_err()).map(PathBuf::from);
        let tables = file.clone().flat_map(|file| Rules::files_named_in(&file));
        let set = self.set.iter().filter_map(|change| Some(PathBuf::from(change.split_once('=')?.1)));
        file.chain(tables).chain(set.filter(|table| table.is_file())).collect()
    }
}

/// A game's standard rules, or a rules file.
pub fn named_rules(name: &str) -> Result<Rules> {
    match Game::from_word(name) {
        Ok(game) => Ok(Rules::standard(game)),
        Err(fault) if !name.contains(['.', '/', '\\']) && name != "-" && !Path::new(name).exists() => {
            Err(Error::input(format!("rules: {fault} (or give a rules file)")))
        }
        Err(_) => Rules::read(name),
    }
}

/// The rules with each `KEY=VALUE` of `changes`, which were given after `flag`.
pub fn changed(mut rules: Rules, changes: &[String], flag: &str) -> Result<Rules> {
    let mut change = |change: &str| {
        let (key, value) = change.split_once('=').ok_or("write it as KEY=VALUE, such as `sword.swings=5`")?;
        let key = rules.key(key.trim().trim_start_matches("rules."))?;
        if rules.domain(key) == Some(Domain::Table) {
            return rules.set(key, &Rules::table_at(Path::new(value))?);
        }
        rules.set(key, value.trim().trim_matches('"'))
    };
    let faults = changes.iter().filter_map(|text| Some(format!("{flag} {text}: {}", change(text).err()?)));
    Error::unless_empty(faults.collect())?;
    rules.check().map(|()| rules)
}

/// A roster and the rules that it plays under.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct RosterArgs {
    /// The knights: CSV, TSV, XLSX, ODS, TOML, JSON, or - for standard input [default: a built-in sample]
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
    /// The whole tournament, or only `event`. `hints` are the games that other arguments belong to.
    pub fn contest(&self, event: Option<Event>, hints: &[Game]) -> Result<Contest> {
        let own = self.roster.as_deref().map(|path| read_roster(path, self.sheet.as_deref())).transpose()?;
        let rules = self.rules.read(event, own.as_ref(), hints)?;
        let roster = own.unwrap_or_else(|| Roster::sample(rules.game()));
        Ok(Contest::tournament(roster.without(&self.without)?, rules, event))
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        self.roster.iter().cloned().chain(self.rules.inputs()).collect()
    }
}

pub fn read_roster(path: &Path, sheet: Option<&str>) -> Result<Roster> {
    super::warned(|warnings| Roster::load(path, sheet, warnings))
}

/// A roster, and the event if only one is to be played.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct TournamentArgs {
    /// Play only this event: sword, joust, duel or melee
    #[arg(long)]
    pub event: Option<Event>,
    #[command(flatten)]
    pub field: RosterArgs,
}

impl TournamentArgs {
    pub fn contest(&self, hints: &[Game]) -> Result<Contest> {
        self.field.contest(self.event, hints)
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        self.field.inputs()
    }
}

/// One match.
#[derive(Clone, Debug, clap::Args)]
pub struct MatchArgs {
    /// sword, joust or duel
    pub event: Event,
    #[command(flatten)]
    pub pair: PairArgs,
}

impl MatchArgs {
    pub fn contest(&self, hints: &[Game]) -> Result<Contest> {
        self.pair.contest(self.event, hints)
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
    pub fn contest(&self, event: Event, hints: &[Game]) -> Result<Contest> {
        let own = self.roster.as_deref().map(|path| read_roster(path, self.sheet.as_deref())).transpose()?;
        let (a, a_typed) = knight(self.a.as_deref(), "A", own.as_ref())?;
        let (b, b_typed) = knight(self.b.as_deref(), "B", own.as_ref())?;
        if a.name() == b.name() {
            return Err(Error::input(format!("both knights are {}; name two different knights", a.name())));
        }
        let mut knights = [a, b];
        let rules = self.rules.read(Some(event), Some(&Roster::new(knights.to_vec())?), hints)?;
        for (knight, _) in knights.iter_mut().zip([a_typed, b_typed]).filter(|&(_, typed)| typed) {
            knight.fill_typed(rules.game());
        }
        Contest::one_match(event, knights, rules)
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        self.roster.iter().cloned().chain(self.rules.inputs()).collect()
    }
}

/// The knight that an argument names or describes, and whether it describes him.
fn knight(text: Option<&str>, letter: &str, own: Option<&Roster>) -> Result<(Knight, bool)> {
    let text = text.unwrap_or_default();
    let named = |roster: &Roster| roster.find(text).map(|found| roster.knights()[usize::from(found)].clone());
    let typed = text.contains('=') || text.trim().is_empty();
    let found = match own {
        Some(roster) => named(roster),
        None if typed => Err(String::new()),
        None => named(&Roster::sample(Game::Planchet)).or_else(|_| named(&Roster::sample(Game::Vionhous))).map_err(|_| {
            format!("no sample knight is called `{text}`; give --roster FILE, or fields such as thac0=11,ac=1 or fc=4")
        }),
    };
    match found {
        Ok(knight) => Ok((knight, false)),
        Err(_) if typed => Ok((Knight::parse(text, letter)?, true)),
        Err(fault) => Err(Error::input(fault)),
    }
}
