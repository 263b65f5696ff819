//! Sending a sweep's cells on as they finish, so that its length costs no memory.

use super::export::{Export, Format};
use super::file::Target;
use super::saved::Saved;
use super::sweep_file::SweepFile;
use super::{summary, terminal, tidy};
use crate::game::Outcome;
use crate::sim::table::{ResultRow, Run, Sink, Table};
use crate::sim::{Monitor, Options, Sweep};
use crate::words::thousands;
use crate::{Error, Result};

/// The most rows kept back for a chart: about 250 MB.
const MOST_HELD: u64 = 4_000_000;

pub struct Stream<'a> {
    run: &'a Run,
    file: Option<SweepFile<'a>>,
    printer: Printer,
    charted: bool,
    held: Vec<ResultRow>,
    cells: u64,
}

/// How a sweep ended, whole or stopped.
pub struct Ending {
    /// Only the rows that the terminal view and the chart need.
    pub table: Table,
    pub cells: u64,
    pub file: Option<Target>,
    /// Why standard output was given up, while the rest went on.
    pub unprinted: Option<Error>,
}

impl<'a> Stream<'a> {
    pub fn new(
        run: &'a Run,
        printed: Option<Format>,
        file: Option<(Format, Target)>,
        charted: bool,
    ) -> Result<Self> {
        let file = file.map(|(format, target)| SweepFile::start(run, format, target)).transpose()?;
        let printer = Printer { format: printed, export: None, fault: None };
        Ok(Self { run, file, printer, charted, held: Vec::new(), cells: 0 })
    }

    /// Copies the cells of an `earlier` file and plays the rest.
    pub fn play(mut self, sweep: &Sweep, options: &Options, earlier: Option<&Saved>) -> Result<Ending> {
        // Stopped here, it has nothing that the earlier file lacks.
        let done = earlier.map_or(Ok(0), |saved| saved.pour(&mut Heeding(&options.monitor, &mut self)))?;
        let cells = self.run.part().cells(self.run.cells()).skip(done as usize);
        let partial = match sweep.play(options, cells, &mut self) {
            Err(Error::Interrupted) => true,
            played => played.map(|()| false)?,
        };
        let resumed = earlier.map(|saved| saved.path.as_path());
        let file = self
            .file
            .map(|file| if partial { file.stop(resumed) } else { file.finish(resumed) })
            .transpose()?;
        let run = Run { partial, ..self.run.clone() };
        let unprinted = self.printer.finish(&run);
        Ok(Ending { table: Table { run, rows: self.held }, cells: self.cells, file, unprinted })
    }

    fn apply(&mut self, cell: &[ResultRow]) -> Result<()> {
        if self.charted || self.cells < summary::CELLS_NEEDED as u64 {
            self.held.extend(cell.iter().filter(|row| Outcome::HEADLINES.contains(&row.outcome)));
        }
        self.cells += 1;
        if self.cells > 1 || !self.charted {
            return Ok(());
        }
        let most = MOST_HELD / self.held.len().max(1) as u64;
        if self.run.own_cells() > most {
            let (all, most) = (thousands(self.run.own_cells()), thousands(most));
            return Err(Error::input(format!(
                "--chart can take {most} cells of this sweep, not {all}; use fewer values, or leave --chart out"
            )));
        }
        Ok(())
    }
}

impl Sink for Stream<'_> {
    fn take(&mut self, rows: &[ResultRow]) -> Result<()> {
        rows.chunk_by(|one, next| one.cell == next.cell).try_for_each(|cell| self.apply(cell))?;
        self.printer.print(self.run, rows);
        match (&mut self.file, &self.printer.fault) {
            (Some(file), _) => file.take(rows),
            (None, Some(fault)) if !self.charted => Err(fault.clone()),
            (None, _) => Ok(()),
        }
    }
}

/// A sink that takes no more once the work is asked to stop.
struct Heeding<'a>(&'a Monitor, &'a mut dyn Sink);

impl Sink for Heeding<'_> {
    fn take(&mut self, rows: &[ResultRow]) -> Result<()> {
        self.0.check().and_then(|()| self.1.take(rows))
    }
}

/// Rows on standard output. It starts with the first, so a sweep that is refused prints nothing.
struct Printer {
    format: Option<Format>,
    export: Option<Box<dyn Export>>,
    fault: Option<Error>,
}

impl Printer {
    fn print(&mut self, run: &Run, rows: &[ResultRow]) {
        let Some(format) = self.format.filter(|_| self.fault.is_none()) else { return };
        let export = self
            .export
            .take()
            .map_or_else(|| format.start(terminal::stdout(), &tidy::columns(run), None), Ok);
        let printed =
            export.and_then(|export| tidy::write_rows(self.export.insert(export).as_mut(), run, rows));
        self.fault = printed.err().map(terminal::failure);
    }

    fn finish(mut self, run: &Run) -> Option<Error> {
        // A shard with no cell still has its header.
        self.print(run, &[]);
        self.fault.or_else(|| self.export?.finish(Some(&serde_json::json!(run))).err().map(terminal::failure))
    }
}
