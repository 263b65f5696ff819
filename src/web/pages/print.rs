//! Things to take away: the report, the players' handout and the next tournament's roster.

use serde_json::{Value as Json, json};

use crate::Result;
use crate::analysis::programme::Programme;
use crate::evening::Evening;
use crate::output::export::Format;
use crate::output::report::{self, Fonts, Paper, Style};
use crate::output::roster;
use crate::web::views::file::in_memory;
use crate::web::views::prices::Prices;
use crate::web::visit::Visit;
use crate::words::Worded;

pub fn view(visit: &Visit) -> Result<Json> {
    Ok(json!({
        "players_link": visit.site.players_link(),
        "code": visit.site.code().map(|code| code.svg()),
        "is_over": visit.evening()?.status().current.is_none(),
    }))
}

pub fn report(visit: &Visit) -> Result<Vec<u8>> {
    let evening = visit.evening()?;
    let (board, style) = (Prices::board(visit, &evening)?, style(visit, &evening)?);
    visit.play(|options| {
        let options = options.with_runs(evening.settings().runs);
        let programme = Programme::gather(evening.scenario().clone(), &options, "tiltyard report")?;
        report::game_masters_pdf(&programme, &board, &style)
    })
}

pub fn handout(visit: &Visit) -> Result<Vec<u8>> {
    let evening = visit.evening()?;
    let (board, style) = (Prices::board(visit, &evening)?, style(visit, &evening)?);
    visit.play(|_| report::players_pdf(evening.scenario(), &board, &style))
}

pub fn next_roster(visit: &Visit) -> Result<Vec<u8>> {
    let (next, _) = visit.evening()?.next_roster()?;
    in_memory(|out| roster::frame(&next).write(Format::Csv, out))
}

fn style(visit: &Visit, evening: &Evening) -> Result<Style> {
    Ok(Style {
        title: Some(evening.settings().title.clone()).filter(|title| !title.is_empty()),
        paper: visit.question.read("paper", Paper::from_word)?.unwrap_or(Paper::A4),
        fonts: Fonts::load(&[])?,
    })
}
