//! Whether the rules are fair.

use crate::analysis::balance::Figures;
use crate::analysis::programme::Programme;
use crate::output::balance::audit::View;
use crate::output::balance::findings;
use crate::output::label;
use crate::output::number::{Digits, whole_percent};
use crate::output::report::document::{Cell, Document, Part};
use crate::words::counted;

pub fn add(document: &mut Document, programme: &Programme) {
    let (audit, run) = (&programme.audit, &programme.odds.run);
    if audit.events.is_empty() {
        return;
    }
    let line = |own: &Figures| {
        let figures = [
            whole_percent(own.skill),
            whole_percent(1.0 - own.skill),
            format!("{:.0} of {}", own.contenders(), own.chances.len()),
            own.ties.map_or_else(|| "–".to_owned(), whole_percent),
            Digits(0).mean(own.dice),
        ];
        [label::event(own.event).to_owned()].into_iter().chain(figures).map(Cell::from).collect()
    };
    let header = ["Event", "Skill", "Luck", "Contenders", "Ends level", "Dice rolled"].map(Into::into).into();
    document.section("Are the rules fair?", false);
    if !programme.scenario.state.is_empty() {
        document.lead(
            "This section judges the rules, and not this one tournament. Its figures are over all possible draws, \
             with nothing yet played. The odds as they stand today are on the pages before it.",
        );
    }
    document.lead(match audit.findings.len() {
        0 => "The audit finds none of the flaws that it looks for.".to_owned(),
        count => format!(
            "The audit finds {}. Try a change of rule with --set, or let “tiltyard balance mend” combine several.",
            counted(count as i64, "flaw")
        ),
    });
    document.add(Part::Table { header, words: vec![1.0], rows: audit.events.iter().map(line).collect() });
    let legend = View { run, audit, rulings: &[] }.legend();
    document.note(format!("{legend} From solved matches and {}.", label::runs(run.scenario, audit.runs)));

    if !audit.findings.is_empty() {
        document.heading("Findings, worst first");
    }
    for finding in &audit.findings {
        let is_dated = !programme.scenario.state.is_empty() && finding.reading.flaw.is_about_odds();
        let when = if is_dated { ", before any draw or result" } else { "" };
        document.add(Part::Finding {
            lead: format!("{}{when}.", label::event(finding.reading.event)),
            text: findings::sentence(run, &finding.reading),
            remarks: findings::remarks(run, finding).join(" ").replace('`', ""),
        });
    }
}
