//! The bookmaker's board and ledger, refined pass by pass.

use std::fs;
use std::sync::Arc;

use crate::Result;
use crate::analysis::book::{Board, Market, Terms};
use crate::evening::{Evening, File, MasterView};
use crate::output::label;
use crate::web::visit::{LAST_PASS, Visit, identity, runs};

pub struct Prices {
    pub view: MasterView,
    /// The prices are those that `tiltyard bet` gives. Until then they come from fewer runs, and are only a guide.
    pub are_firm: bool,
}

impl Prices {
    pub fn of(visit: &Visit, evening: &Evening) -> Result<Self> {
        let board = Self::board(visit, evening)?;
        let view = visit.refined(evening.revision(), |pass, options| {
            evening.master_view(&options.with_runs(runs(pass, evening.scenario())))
        })?;
        let are_firm = board.runs.is_none_or(|runs| runs == evening.settings().runs);
        Ok(Self { view: MasterView { board: (*board).clone(), ..(*view).clone() }, are_firm })
    }

    /// A bet moves no price, so the board is remembered apart from the ledger.
    pub fn board(visit: &Visit, evening: &Evening) -> Result<Arc<Board>> {
        let (scenario, settings) = (evening.scenario(), evening.settings());
        let beliefs = fs::read(File::Beliefs.path(evening.folder())).ok();
        let key = (identity(scenario), format!("{:?}", settings.bookmaker), settings.runs, beliefs);
        visit.refined(key, |pass, options| {
            let runs =
                if pass == LAST_PASS { settings.runs } else { runs(pass, scenario).min(settings.runs) };
            evening.master_view(&options.with_runs(runs)).map(|view| view.board)
        })
    }
}

/// The line under the heading of a market that pays places.
pub fn terms(market: Market, terms: Terms) -> String {
    match market {
        Market::Place => format!("The first {} are placed.", terms.places),
        _ => format!("{}.", label::capital(&terms.to_string())),
    }
}
