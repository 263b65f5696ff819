//! A report's folder, which holds the whole of the old report until it holds the whole of the new one.
//!
//! It has a list of the files that the report wrote, so that the next report replaces or removes those and no others.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::file::Batch;
use crate::game::Game;
use crate::output::export::Format;
use crate::output::file::{Keeping, Target};
use crate::output::{Frame, terminal, tidy};
use crate::sim::table::Table;
use crate::words::Worded;
use crate::{Error, Result};

pub const PDF: &str = "report.pdf";
const LIST: &str = ".tiltyard-report";

pub enum File<'a> {
    Bytes(Vec<u8>),
    Table(&'a Table),
    Frame(Frame<'a>),
}

pub struct Folder<'a> {
    path: PathBuf,
    /// These are never replaced or removed.
    inputs: &'a [PathBuf],
    batch: Batch,
    /// A sentence for each of the user's files that the batch moves aside.
    notices: Vec<String>,
    /// The samples' folders that the batch empties.
    emptied: Vec<PathBuf>,
}

impl<'a> Folder<'a> {
    /// Makes the folder if need be, and checks that a report can go there.
    pub fn open(path: &Path, inputs: &'a [PathBuf]) -> Result<Self> {
        make(path, inputs)?;
        Ok(Self {
            path: path.to_owned(),
            inputs,
            batch: Batch::default(),
            notices: Vec::new(),
            emptied: Vec::new(),
        })
    }

    /// Prepares the folder to hold just a folder for each of the `games`, whose reports are added next.
    pub fn divide(&mut self, games: &[Game]) -> Result<()> {
        let (path, names): (_, Vec<&str>) =
            (self.path.clone(), games.iter().map(|game| game.word()).collect());
        names.iter().try_for_each(|name| make(&path.join(name), self.inputs))?;
        self.keep_only(&path, &names)
    }

    /// Drafts a report's `files`, here or in the folder of one `game`, and gives the path of its PDF.
    pub fn add(&mut self, files: &[(String, File)], game: Option<Game>) -> Result<PathBuf> {
        let folder = game.map_or_else(|| self.path.clone(), |game| self.path.join(game.word()));
        let listed = listed(&folder);
        for (name, file) in files {
            let keeping = if listed.contains(name) { Keeping::Never } else { Keeping::UnlessResult };
            let target = Target::check(&folder.join(name), self.inputs)?.keeping(keeping);
            let draft = target.drafted(|out| match file {
                File::Bytes(bytes) => out.bytes(bytes),
                File::Table(table) => tidy::write(table, Format::Parquet, out),
                File::Frame(frame) => frame.write(Format::Parquet, out),
            })?;
            self.notices.extend(target.stage(draft, &mut self.batch)?);
        }
        self.keep_only(&folder, &files.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>())?;
        Ok(folder.join(PDF))
    }

    /// Puts all that was added in its place, or else changes nothing.
    pub fn commit(self) -> Result<()> {
        self.batch.commit()?;
        self.notices.iter().for_each(|notice| terminal::tell(notice));
        for folder in self.emptied {
            // It stays if the user has put something of his own there.
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }

    /// Will list `names` as the report's own, and remove the rest of what an earlier report left in `folder`.
    fn keep_only(&mut self, folder: &Path, names: &[&str]) -> Result<()> {
        self.clear(folder, names);
        self.batch.write(&folder.join(LIST), (names.join("\n") + "\n").as_bytes())
    }

    fn clear(&mut self, folder: &Path, kept: &[&str]) {
        for name in listed(folder).iter().filter(|name| !kept.contains(&name.as_str())) {
            let path = folder.join(name);
            let is_input = |input| same_file::is_same_file(input, &path).unwrap_or(false);
            if Game::ALL.iter().any(|game| game.word() == name) && !path.is_symlink() {
                self.clear(&path, &[]);
                self.batch.remove(&path.join(LIST));
                self.emptied.push(path);
            } else if is_own(name)
                && path.is_file()
                && !self.inputs.iter().filter(|input| input.is_file()).any(is_input)
            {
                self.batch.remove(&path);
            }
        }
    }
}

fn make(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let refuse = |why: String| Error::input(format!("cannot write the report in {}: {why}", path.display()));
    if path.is_file() || (!path.exists() && path.extension().is_some_and(|extension| extension == "pdf")) {
        return Err(refuse("a report is many files; give --out a folder".to_owned()));
    }
    fs::create_dir_all(path).map_err(|error| refuse(error.to_string()))?;
    Target::check(&path.join(PDF), inputs).map(drop)
}

/// What an earlier report wrote in `folder`. A game's name stands for its sample's folder.
fn listed(folder: &Path) -> BTreeSet<String> {
    fs::read_to_string(folder.join(LIST)).unwrap_or_default().lines().map(Into::into).collect()
}

/// Whether a report could have written a file of this name, whatever the list has come to say.
fn is_own(name: &str) -> bool {
    name.split_once('.').is_some_and(|(stem, extension)| {
        stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
            && ["pdf", "png", "parquet"].contains(&extension)
    })
}
