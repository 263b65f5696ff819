//! Charts for looking up any knight's chance in a match.

use super::figures::{chart, solved};
use crate::analysis::programme::{Lookup, Programme};
use crate::game::Outcome;
use crate::output::chart::{Body, Panel, Ruler, Series, Unit, minus};
use crate::output::label;
use crate::output::report::document::Document;
use crate::sim::table::Axis;
use crate::value::Value;

pub fn add(document: &mut Document, programme: &Programme) {
    if programme.lookups.iter().any(|lookup| lookup.yardstick.is_some()) {
        document.section("Look-up charts", true);
    }
    for lookup in &programme.lookups {
        let Lookup { event, yardstick, table } = lookup;
        let [births @ .., down, across] = &table.run.axes[..] else { continue };
        let wins = table.rows.iter().filter(|row| (row.knight, row.outcome) == (0, Outcome::Win));
        let cells: Vec<_> = wins.map(|row| Some(row.exact.map_or(row.into(), solved))).collect();
        let grids = || cells.chunks(down.values.len() * across.values.len());
        let birth =
            |index: usize| births.first().map_or_else(String::new, |axis| born(&axis.values.get(index)));

        let (by, lead, [y, x]) = match yardstick.map(|knight| programme.name(knight)) {
            Some(foe) => (
                if births.is_empty() { "THAC0 and AC" } else { "THAC0, AC and birth" },
                format!(
                    "The chance in 100 that a newcomer beats {foe}, a middling knight of this field. Take any bonus for attacks, Strength or magic off his THAC0 first."
                ),
                ["THAC0", "AC"],
            ),
            None => (
                "Fighting Capacity",
                "The chance in 100 that the challenger wins, when neither knight has tactics or a weapon of his own.".into(),
                ["The challenger’s Fighting Capacity", "His opponent’s Fighting Capacity"],
            ),
        };
        let panel = |(index, grid): (usize, &[_])| Panel {
            title: birth(index),
            unit: Unit::Chance,
            items: grid.to_vec(),
        };
        let body = Body::Heat {
            x: ruler(x, across),
            y: ruler(y, down),
            panels: grids().enumerate().map(panel).collect(),
        };
        let title = format!("{}, by {by}", label::event(*event));

        if yardstick.is_none() {
            // The pocket tables have these figures, so the chart is only a file beside the report.
            document.charts.push((format!("lookup-{event}"), chart(programme, &title, body, lead)));
            continue;
        }
        // The lines come first, since they fit on the page that the sword's grid leaves half empty.
        if !births.is_empty() {
            let middle = across.values.len() / 2 - 1;
            let line = |(index, grid): (usize, &[_])| Series {
                label: birth(index),
                points: grid.iter().skip(middle).step_by(across.values.len()).copied().collect(),
            };
            let panels = vec![Panel {
                title: String::new(),
                unit: Unit::Chance,
                items: grids().enumerate().map(line).collect(),
            }];
            let (foe, ac) = (table.run.name(1), minus(&across.values.get(middle).to_string()));
            let lead = format!(
                "The chance that a newcomer with AC {ac} beats {foe}, a middling knight of this field."
            );
            let (title, body) = (
                format!("{}, by birth", label::event(*event)),
                Body::Lines { x: ruler(y, down), target: None, panels },
            );
            document.heading(&title).lead(&lead).chart("lookup-birth", chart(programme, &title, body, lead));
        }
        document
            .heading(&title)
            .lead(&lead)
            .chart(format!("lookup-{event}"), chart(programme, &title, body, lead));
    }
}

fn ruler(title: &str, axis: &Axis) -> Ruler {
    Ruler {
        title: title.to_owned(),
        values: (0..axis.values.len()).map(|index| axis.values.get(index)).collect(),
    }
}

fn born(birth: &Value) -> String {
    match birth.to_string().as_str() {
        "common" => "A commoner".to_owned(),
        father => format!("A {father}’s son"),
    }
}
