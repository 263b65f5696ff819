//! The page for a folder that has no evening yet.

use serde_json::{Value as Json, json};

use crate::evening::{File, Settings};
use crate::game::Game;
use crate::knight::Roster;
use crate::knight::generate::Spread;
use crate::rules::Rules;
use crate::sheet::{number, source};
use crate::sim::default_runs;
use crate::web::site::random;
use crate::web::visit::Visit;
use crate::words::{Worded, counted, list};
use crate::{Error, Result};

pub const MOST_MEGABYTES: usize = 16;

/// A file that came with the form. It is only read, and its name is only shown.
pub struct Upload {
    pub field: String,
    pub file: String,
    pub bytes: Vec<u8>,
}

pub fn view(visit: &Visit) -> Result<Json> {
    let folder = std::path::absolute(&visit.site.folder).unwrap_or_default();
    let folder: std::path::PathBuf = folder.components().collect();
    let taken = File::ALL.iter().filter(|file| file.path(&folder).exists()).map(|file| file.word());
    Ok(
        json!({ "folder": folder.to_string_lossy(), "taken": list(&taken.collect::<Vec<_>>(), "and"), "most": MOST_MEGABYTES }),
    )
}

pub fn begin(visit: &Visit, uploads: &[Upload]) -> Result<String> {
    let (question, mut warnings) = (&visit.question, Vec::new());
    let upload = |field: &str| uploads.iter().find(|upload| upload.field == field && !upload.file.is_empty());
    let seed = question.read("seed", number::whole)?.map_or(random()? % 1_000_000_000, i64::unsigned_abs);
    let own_rules = upload("rules").map(rules_in).transpose()?;
    let standard = question.read("game", Game::from_word)?.map(Rules::standard);
    if let (Some(own), Some(chosen)) = (&own_rules, &standard)
        && own.game() != chosen.game()
    {
        return Err(Error::input(format!("your rules file is for {}; choose that game", own.game().title())));
    }
    let rules = own_rules.or(standard);
    let game = rules.as_ref().map_or(Game::Planchet, Rules::game);
    let roster = match (
        question.text("from"),
        upload("roster"),
        question.get("pasted").filter(|text| !text.trim().is_empty()),
    ) {
        ("sample", ..) => Roster::sample(game),
        ("generated", ..) => {
            let blank = rules.clone().unwrap_or_else(|| Rules::standard(game)).blank();
            let spread = Spread::usual(question.read("knights", Spread::size)?.unwrap_or(16));
            spread.roll(&[game], |level| (blank.thac0_at(level), blank.attacks_at(level)), seed)?
        }
        (_, Some(upload), None) => {
            Roster::from_bytes(&upload.file, &upload.bytes, question.filled("sheet"), &mut warnings)?
        }
        (_, None, Some(pasted)) => {
            Roster::from_bytes("the pasted roster", pasted.as_bytes(), None, &mut warnings)?
        }
        (_, Some(_), Some(_)) => return Err(Error::input("there is both a file and pasted text; keep one")),
        (_, None, None) => return Err(Error::input("choose a file of knights, or paste them in")),
    };
    let rules = match rules {
        Some(rules) => rules,
        None if Game::ALL.iter().all(|&game| roster.fits(game)) => {
            return Err(Error::input("these knights have fields of both games; choose the game"));
        }
        None => Rules::implied(None, Some(&roster), &[])?,
    };
    let title = question
        .filled("title")
        .map_or_else(|| format!("The {} Tournament", rules.game().title()), str::to_owned);
    let roster = rules.admit(roster, &mut warnings)?;
    let runs = default_runs(roster.knights().len());
    visit.folder().start(&roster, &rules, None, &Settings { runs, ..Settings::new(title, seed) })?;
    warnings
        .insert(0, format!("The lots are drawn for {}.", counted(roster.knights().len() as i64, "knight")));
    Ok(warnings.join("\n"))
}

fn rules_in(Upload { file, bytes, .. }: &Upload) -> Result<Rules> {
    let text =
        source::decode(bytes, &mut Vec::new()).map_err(|fault| Error::input(format!("{file}: {fault}")))?;
    Rules::from_text(file, &text.text).map_err(|faults| {
        let lines = faults.iter().map(|fault| format!("{file}, line {}: {}", fault.line, fault.message));
        Error::input(lines.collect::<Vec<_>>().join("\n"))
    })
}
