//! `tiltyard report`.

use std::path::PathBuf;

use super::bookmaker::BookmakerArgs;
use super::play::{self, PlayArgs};
use super::progress;
use super::scenario::RosterArgs;
use super::state::StateArgs;
use crate::Result;
use crate::analysis::book::Book;
use crate::analysis::programme::Programme;
use crate::game::Game;
use crate::output::report::{self, Folder, Fonts, Paper, Report, Style};
use crate::output::terminal::warn;
use crate::output::{Page, terminal};
use crate::sim::{Options, Scenario};
use crate::words::{Worded, counted};

/// Turn a roster into a printed programme: odds, risks, prices and look-up charts
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard report
  tiltyard report --rules vionhous --title \"The Spring Lists\" --paper letter --out spring
  tiltyard report --rules planchet --players --margin 15% --out handout")]
pub struct Args {
    /// The folder to write in [default: reports/latest, or reports/latest/players]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Make the players' handout: names, prices and the draw, and no true odds
    #[arg(long)]
    players: bool,
    /// The title on the first page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// a4 or letter
    #[arg(long, default_value = "a4")]
    paper: Paper,
    /// A .ttf or .otf file for letters that the built-in fonts lack
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
    #[command(flatten)]
    field: RosterArgs,
    #[command(flatten)]
    state: StateArgs,
    #[command(flatten)]
    bookmaker: BookmakerArgs,
    #[command(flatten)]
    play: PlayArgs,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        self.bookmaker.lenient = true;
        if let Some(settings) = self.field.evening()? {
            self.bookmaker.pricing.adopt(&settings);
            self.play.adopt(&settings);
            self.title = self.title.or(Some(settings.title).filter(|title| !title.is_empty()));
        }
        let scenarios = self.scenarios()?;
        let style = Style { title: self.title.clone(), paper: self.paper, fonts: Fonts::load(&self.font)? };
        let names =
            scenarios.iter().flat_map(|scenario| scenario.roster.knights()).map(|knight| knight.name());
        warn(style.fonts.lacking(names.chain(self.title.as_deref())));

        let inputs =
            [self.field.inputs(), self.state.inputs(), self.bookmaker.inputs(), self.font.clone()].concat();
        let options = self.play.options_for(&scenarios[0])?;
        let usual = if self.players { "reports/latest/players" } else { "reports/latest" };
        let mut folder = Folder::open(self.out.as_deref().unwrap_or(usual.as_ref()), &inputs)?;
        let games: Vec<Game> = scenarios.iter().map(|scenario| scenario.rules.game()).collect();
        if games.len() > 1 {
            folder.divide(&games)?;
        }
        let mut page = Page::default();
        for (scenario, &game) in scenarios.iter().zip(&games) {
            let mut save = |report: &Report| folder.add(&report.files, (games.len() > 1).then_some(game));
            self.make(scenario, &style, &options, &mut save, &mut page)?;
        }
        folder.commit()?;
        terminal::print(&page.terminal())
    }

    /// Both samples, unless anything says which tournament is meant.
    fn scenarios(&self) -> Result<Vec<Scenario>> {
        let RosterArgs { roster, without, rules, .. } = &self.field;
        let is_plain = without.is_empty() && rules.rules.is_none() && rules.set.is_empty();
        if roster.is_none()
            && self.field.evening()?.is_none()
            && is_plain
            && self.state.inputs().is_empty()
            && self.bookmaker.pricing.believes.is_none()
            && self.bookmaker.market.is_empty()
        {
            return Game::ALL.iter().map(|&game| self.field.scenario(None, &[game])).collect();
        }
        Ok(vec![self.state.apply(&self.field, self.field.scenario(None, &[])?)?])
    }

    fn make(
        &self,
        scenario: &Scenario,
        style: &Style,
        options: &Options,
        save: &mut dyn FnMut(&Report) -> Result<PathBuf>,
        page: &mut Page,
    ) -> Result<()> {
        let command = play::command(options.seed);
        options.monitor.expect_more();
        let (board, programme) = progress::showing(options, || {
            let (book, absent, mut programme) = (Book::open(scenario)?, &self.field.without, None);
            let (board, _) = self.bookmaker.board_from(scenario, &book, absent, options, |terms| {
                if self.players {
                    return book.clone().with_terms(terms).forecast(&[], options);
                }
                let (gathered, truth) = Programme::with_forecast(scenario.clone(), terms, options, &command)?;
                programme = Some(gathered);
                Ok(truth)
            })?;
            Ok((board, programme))
        })?;
        let report = progress::waiting("Setting the pages", || match &programme {
            Some(programme) => {
                page.heading(scenario.rules.game().title()).grid(report::favourites(programme));
                Report::for_game_master(programme, &board, style)
            }
            None => Report::for_players(scenario, &board, style),
        })?;

        let (pdf, pages) = (save(&report)?, counted(report.pages as i64, "page"));
        let beside = if self.players { "pictures" } else { "pictures and tables" };
        page.say(format!("Wrote {} ({pages}), with its {beside} beside it.", pdf.display()));
        Ok(())
    }
}
