//! House rules: the audit's findings, each with a link that tries its cure.

use serde_json::{Value as Json, json};

use super::roster_table::cell_name;
use crate::Result;
use crate::analysis::balance::{self, Finding, Remedy, Verdict};
use crate::output::balance::findings;
use crate::output::label;
use crate::sim::Options;
use crate::web::views::trial::Trial;
use crate::web::visit::{Visit, identity, runs};

pub fn view(visit: &Visit) -> Result<Json> {
    let trial = Trial::of(visit)?;
    let (scenario, comparison) = (trial.afresh(), trial.comparison(visit)?);
    let audit = match trial.is_faulty() {
        true => None,
        false => visit.finally(identity(&scenario), |options| {
            balance::audit(&scenario, &options.with_runs(runs(1, &scenario)))
        })?,
    };
    let run = scenario.run(&Options::default(), "", Vec::new());
    let finding = |finding: &Finding| {
        let cure = finding.cure.as_ref().filter(|cure| cure.verdict != Verdict::NoHelp).map(|cure| match &cure.remedy {
            Remedy::Rules(change) => {
                let moved = change.0.iter().map(|(key, value)| (format!("rule.{key}"), value.clone()));
                json!({ "path": "/findings", "query": trial.query_with(moved) })
            }
            Remedy::Handicap(own) => {
                let cell = cell_name(&own.key, scenario.roster.name(own.knight));
                json!({ "path": "/knights", "query": { "token": visit.site.token, cell: own.value.to_string() } })
            }
        });
        json!({
            "lead": label::capital(&findings::name(&finding.reading)),
            "words": findings::sentence(&run, &finding.reading),
            "remarks": findings::remarks(&run, finding).join(" "),
            "cure": cure,
        })
    };
    Ok(json!({
        "findings": audit.map(|audit| audit.findings.iter().map(finding).collect::<Vec<_>>()),
        "comparison": comparison,
        "trial": trial.summary(),
    }))
}
