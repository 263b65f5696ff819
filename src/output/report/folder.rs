//! A report's folder. It keeps a list of what it wrote, so that the next report there can clear away
//! what is stale and nothing else.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{PDF, Report};
use crate::game::Game;
use crate::output::export::Format;
use crate::output::file::Target;
use crate::output::{Frame, tidy};
use crate::sim::table::Table;
use crate::words::Worded;
use crate::{Error, Result};

const LIST: &str = ".tiltyard-report";

pub enum File<'a> {
    Bytes(Vec<u8>),
    Table(&'a Table),
    Frame(Frame<'a>),
}

pub struct Folder<'a> {
    path: PathBuf,
    /// Never replaced or removed.
    inputs: &'a [PathBuf],
}

impl<'a> Folder<'a> {
    /// Makes the folder if need be, and checks that a report can go there.
    pub fn open(path: &Path, inputs: &'a [PathBuf]) -> Result<Self> {
        let refuse =
            |why: String| Error::input(format!("cannot write the report in {}: {why}", path.display()));
        if path.is_file() || (!path.exists() && path.extension().is_some_and(|extension| extension == "pdf"))
        {
            return Err(refuse("a report is many files; give --out a folder".to_owned()));
        }
        fs::create_dir_all(path).map_err(|error| refuse(error.to_string()))?;
        let folder = Self { path: path.to_owned(), inputs };
        folder.target(PDF).map(|_| folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&self, report: &Report) -> Result<()> {
        let names: Vec<&str> = report.files.iter().map(|(name, _)| name.as_str()).collect();
        let targets = names.iter().map(|name| self.target(name)).collect::<Result<Vec<_>>>()?;
        self.keep_only(&names)?;
        for (target, (_, file)) in targets.iter().zip(&report.files) {
            match file {
                File::Bytes(bytes) => target.write(bytes),
                File::Table(table) => target.write_with(|out| tidy::write(table, Format::Parquet, out)),
                File::Frame(frame) => target.write_with(|out| frame.write(Format::Parquet, out)),
            }?;
        }
        Ok(())
    }

    /// Removes what an earlier report left here, apart from `names`, and lists those as its own. A game's
    /// name stands for its sample's folder.
    pub fn keep_only(&self, names: &[&str]) -> Result<()> {
        self.clear(names)?;
        self.target(LIST)?.write((names.join("\n") + "\n").as_bytes())
    }

    fn clear(&self, kept: &[&str]) -> Result<()> {
        let listed = fs::read_to_string(self.path.join(LIST)).unwrap_or_default();
        for name in listed.lines().filter(|name| !kept.contains(name)) {
            let path = self.path.join(name);
            if Game::ALL.iter().any(|game| game.word() == name) && !path.is_symlink() {
                let sample = Self { path, inputs: self.inputs };
                sample.clear(&[])?;
                sample.remove(LIST)?;
                // It stays if the user has put something of his own there.
                let _ = fs::remove_dir(&sample.path);
            } else if is_own(name) {
                self.remove(name)?;
            }
        }
        Ok(())
    }

    fn remove(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        let real = path.canonicalize().ok();
        if real.is_some() && self.inputs.iter().any(|input| input.canonicalize().ok() == real) {
            return Ok(());
        }
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::failure(format!(
                "cannot remove {}, left by an earlier report: {error}",
                path.display()
            ))),
            _ => Ok(()),
        }
    }

    fn target(&self, name: &str) -> Result<Target> {
        Target::check(&self.path.join(name), self.inputs)
    }
}

/// Whether a report could have written a file of this name, whatever the list has come to say.
fn is_own(name: &str) -> bool {
    name.split_once('.').is_some_and(|(stem, extension)| {
        stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
            && ["pdf", "png", "parquet"].contains(&extension)
    })
}
