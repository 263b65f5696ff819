//! A sweep's file: written as cells finish, kept if the sweep is stopped, and taken up again.
//!
//! A stopped sweep replaces no file but the one that it resumed. It takes the first free name of
//! `x.parquet`, `x.partial.parquet`, `x.partial-2.parquet`, …; CSV and Markdown, which have no
//! metadata to say that they are partial, never take the first.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::export::{Export, Format};
use super::file::{Keeping, Target};
use super::saved::{self, Saved};
use super::tidy;
use crate::file::{self, Draft};
use crate::sim::table::{ResultRow, Run, Sink};
use crate::{Error, Result};

/// Rows between flushes to the disk, so that Ctrl-C never waits for gigabytes to get there.
const FLUSH_EVERY: usize = 1 << 18;

/// The file that has got furthest with `run`. It is an error if there are only files of other sweeps.
pub fn earlier(run: &Run, format: Format, target: &Target) -> Result<Option<Saved>> {
    if !format.is_read_back() {
        return Err(Error::input("--resume cannot read Markdown; use an --out of .parquet, .json or .csv"));
    }
    let (mut ours, mut refusal) = (Vec::new(), None);
    for path in names(target.path()).filter(|path| path.exists()) {
        match Saved::open(&path).and_then(|saved| recognise(saved, run)) {
            Ok(saved) => ours.push(saved),
            Err(error) => refusal = Some(error),
        }
    }
    let furthest = ours.into_iter().max_by_key(|saved| (!saved.run.partial, length(&saved.path)));
    match (furthest, refusal) {
        (None, Some(why)) => {
            Err(Error::input(format!("cannot resume {why}; leave out --resume to start again")))
        }
        (furthest, _) => Ok(furthest),
    }
}

fn recognise(saved: Saved, run: &Run) -> Result<Saved> {
    let other_part = (saved.run.part() != run.part()).then(|| "another --shard".to_owned());
    match saved::difference(&saved.run, run).or(other_part) {
        Some(other) => Err(Error::input(format!("{}: it was made with {other}", saved.path.display()))),
        None => Ok(saved),
    }
}

fn names(path: &Path) -> impl Iterator<Item = PathBuf> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let aside = (1..100).map(move |count| match count {
        1 => path.with_extension(format!("partial.{extension}")),
        _ => path.with_extension(format!("partial-{count}.{extension}")),
    });
    [path.to_owned()].into_iter().chain(aside)
}

pub struct SweepFile<'a> {
    run: &'a Run,
    format: Format,
    target: Target,
    draft: Draft,
    export: Box<dyn Export>,
    unflushed: usize,
}

impl<'a> SweepFile<'a> {
    pub fn start(run: &'a Run, format: Format, target: Target) -> Result<Self> {
        let (draft, out) = target.draft()?;
        let export = format.start(out, &tidy::columns(run), None);
        let export = export.map_err(|error| target.failure(error))?;
        Ok(Self { run, format, target, draft, export, unflushed: 0 })
    }

    /// Puts the whole sweep in its place, and clears away the partial file that it grew from.
    pub fn finish(self, resumed: Option<&Path>) -> Result<Target> {
        self.export.finish(Some(&json!(self.run))).map_err(|error| self.target.failure(error))?;
        self.target.replace_with(self.draft)?;
        if let Some(resumed) = resumed {
            // The result is safe, so a file that will not go is no fault.
            if !self.target.is(resumed) {
                let _ = fs::remove_file(resumed);
            }
            if self.format == Format::Csv {
                let _ = fs::remove_file(saved::note(resumed));
            }
        }
        Ok(self.target)
    }

    /// Keeps the cells so far in a file marked as partial.
    pub fn stop(self, resumed: Option<&Path>) -> Result<Target> {
        let noted = self.format == Format::Csv;
        let free = |path: &PathBuf| !path.exists() && (!noted || !saved::note(path).exists());
        let name = resumed
            .map(Path::to_owned)
            .or_else(|| names(self.target.path()).skip(usize::from(!self.format.holds_run())).find(free));
        let name = name.ok_or_else(|| Error::failure("no name is free for one more partial file"))?;
        let target = Target::check(&name, &[])?.keeping(Keeping::Never);
        let mut run = json!(Run { partial: true, ..self.run.clone() });
        self.export.finish(Some(&run)).map_err(|error| target.failure(error))?;
        target.replace_with(self.draft)?;
        if noted {
            run[saved::LENGTH] = length(&name).into();
            file::replace(&saved::note(&name), format!("{}\n", json!({ "run": run })).as_bytes())?;
        }
        Ok(target)
    }
}

impl Sink for SweepFile<'_> {
    fn take(&mut self, rows: &[ResultRow]) -> Result<()> {
        tidy::write_rows(self.export.as_mut(), self.run, rows).map_err(|error| self.target.failure(error))?;
        self.unflushed += rows.len();
        if self.unflushed >= FLUSH_EVERY {
            self.unflushed = 0;
            self.draft.flush().map_err(|error| self.target.failure(error))?;
        }
        Ok(())
    }
}

fn length(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}
