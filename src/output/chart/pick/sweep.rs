//! Charts of sweeps.

use std::collections::BTreeMap;

use super::fixed;
use super::view::{View, deed, distinct};
use crate::game::{Event, KnightId, Outcome};
use crate::output::chart::{Body, Chart, Estimate, Panel, Ruler, Series};
use crate::output::{billing, label, number};
use crate::sim::table::{Axis, Run, coordinates};
use crate::words::{list, thousands};

const MOST_LINES: usize = 6;
const MOST_POINTS: usize = 500;
/// Along each side of a heat map.
const MOST_CELLS: usize = 41;
const MOST_MAPS: usize = 12;

/// An axis, and those of its values that are drawn.
#[derive(Clone)]
struct Side<'a> {
    axis: &'a Axis,
    title: String,
    /// How far apart in the order of cells two neighbouring values are.
    stride: u64,
    shown: Vec<usize>,
}

impl Side<'_> {
    fn ruler(&self) -> Ruler {
        let values = self.shown.iter().map(|&index| self.axis.values.get(index)).collect();
        Ruler { title: self.title.clone(), values }
    }

    fn offsets(&self) -> impl Iterator<Item = u64> {
        self.shown.iter().map(|&index| index as u64 * self.stride)
    }

    fn setting(&self, index: usize) -> String {
        format!("{}: {}", self.title, self.axis.values.get(index))
    }

    fn thin(&mut self, most: usize, notes: &mut Vec<String>) {
        let step = self.shown.len().div_ceil(most);
        if step > 1 {
            notes.push(format!("{}: one value in {} is shown.", self.title, thousands(step as u64)));
            self.shown = self.shown.iter().copied().step_by(step).collect();
        }
    }
}

/// A chart in the making.
struct Plan<'a> {
    view: &'a View<'a>,
    measures: Vec<(Event, Outcome)>,
    /// The cell given by the axes that are fixed at one value.
    origin: u64,
    settings: Vec<String>,
    notes: Vec<String>,
}

pub(super) fn chart(view: &View) -> Chart {
    let run = view.run;
    let cells = distinct(view.rows.iter().map(|row| row.cell));
    let mut plan = Plan {
        view,
        measures: view.measures(),
        origin: 0,
        settings: [vec![view.cast()], fixed::settings(run)].concat(),
        notes: vec![],
    };
    if (cells.len() as u64) < run.cells() {
        let why = match run.shard {
            Some(shard) if !run.partial => format!("This is part {} of {}", shard.part, shard.of),
            _ => "The sweep is not finished".to_owned(),
        };
        let (some, all) = (thousands(cells.len() as u64), thousands(run.cells()));
        plan.notes.push(format!("{why}: {some} of its {all} cells have been played."));
    }

    let (mut sides, mut still): (Vec<Side>, Vec<Side>) =
        sides(run, &cells).partition(|side| side.shown.len() > 1);
    if sides.is_empty() {
        sides.extend(still.pop());
    }
    still.iter().for_each(|side| plan.apply(side));
    // The two longest axes make the map, in the order typed, and the others make more maps.
    sides.sort_by_key(|side| std::cmp::Reverse(side.shown.len()));
    let mut others = sides.split_off(sides.len().min(2));
    sides.sort_by_key(|side| std::cmp::Reverse(side.stride));
    others.sort_by_key(|side| std::cmp::Reverse(side.stride));
    let by = list(&sides.iter().map(|side| side.title.as_str()).collect::<Vec<_>>(), "and");

    let (subject, body) = match &mut sides[..] {
        [x] => plan.lines(x),
        [y, x] => plan.heat(x, y, others),
        _ => unreachable!("a sweep has an axis"),
    };
    Chart {
        title: format!("{subject}, by {by}"),
        subtitle: plan.settings.join(". "),
        body,
        notes: plan.notes,
    }
}

/// Each axis with the values that it takes in `cells`.
fn sides<'a>(run: &'a Run, cells: &[u64]) -> impl Iterator<Item = Side<'a>> {
    run.axes.iter().enumerate().map(move |(index, axis)| Side {
        axis,
        title: label::axis(run, axis),
        stride: run.axes[index + 1..].iter().map(|later| later.values.len() as u64).product(),
        shown: distinct(cells.iter().map(|&cell| coordinates(&run.axes, cell)[index])),
    })
}

impl Plan<'_> {
    fn apply(&mut self, side: &Side) {
        self.origin += side.shown[0] as u64 * side.stride;
        self.settings.push(side.setting(side.shown[0]));
    }

    /// The knights from the most telling down.
    fn cast(&self) -> Vec<KnightId> {
        billing::knights(self.view.run, &self.view.rows, |row| {
            self.measures.contains(&(row.event, row.outcome))
        })
    }

    fn estimates(&self, measure: (Event, Outcome), knight: KnightId) -> BTreeMap<u64, Estimate> {
        self.view
            .measuring(measure)
            .filter(|row| row.knight == knight)
            .map(|row| (row.cell, row.exact.map_or(row.into(), Estimate::exact)))
            .collect()
    }

    /// Notes which of the values drawn are solved and not estimated. Gives whether all are.
    fn note_exact(&mut self) -> bool {
        let rows = || self.measures.iter().flat_map(|&measure| self.view.measuring(measure));
        let (any, all) = (rows().any(|row| row.exact.is_some()), rows().all(|row| row.exact.is_some()));
        let note = match self.measures[0].1.is_mean() {
            _ if !all => "Values that could be solved are drawn exactly.",
            true => "Every value is exact.",
            false => "Every chance is exact, in per cent.",
        };
        self.notes.extend(any.then(|| note.to_owned()));
        all
    }

    /// What the chart is of, to begin its title.
    fn subject(&self, knight: Option<KnightId>) -> String {
        let view = self.view;
        match (knight.map(|knight| view.run.name(knight)), &self.measures[..]) {
            (None, measures) => view.field_title(measures),
            (Some(name), &[(event, outcome)]) if outcome.is_mean() => {
                format!("{name}'s {}", deed(view.run, event, outcome))
            }
            (Some(name), &[(event, outcome)]) => {
                format!("How often {name} {}", deed(view.run, event, outcome))
            }
            (Some(name), _) => format!("How {name} fares"),
        }
    }

    fn panel<T>(&self, measure: (Event, Outcome), items: Vec<T>) -> Panel<T> {
        let title = if self.measures.len() > 1 { self.view.heading(measure) } else { String::new() };
        Panel { title, unit: measure.1.into(), items }
    }

    fn lines(&mut self, x: &mut Side) -> (String, Body) {
        x.thin(MOST_POINTS, &mut self.notes);
        let mut knights = self.cast();
        if knights.len() > MOST_LINES {
            self.notes.push(format!("{MOST_LINES} of the {} knights are shown.", knights.len()));
            knights.truncate(MOST_LINES);
        }
        if !self.note_exact() {
            self.notes.push("The band about each line is its 95% interval.".to_owned());
        }
        let series = |measure, knight| {
            let estimates = self.estimates(measure, knight);
            let points = x.offsets().map(|offset| estimates.get(&(self.origin + offset)).copied()).collect();
            Series { label: self.view.run.name(knight).to_owned(), points }
        };
        let panel = |&measure| self.panel(measure, knights.iter().map(|&k| series(measure, k)).collect());
        let panels = self.measures.iter().map(panel).collect();
        (self.subject(self.view.knight), Body::Lines { x: x.ruler(), target: None, panels })
    }

    fn heat(&mut self, x: &mut Side, y: &mut Side, others: Vec<Side>) -> (String, Body) {
        let knight = self.cast()[0];
        x.thin(MOST_CELLS, &mut self.notes);
        y.thin(MOST_CELLS, &mut self.notes);
        if !others.is_empty() && self.measures.len() > 1 {
            let whole = self.measures.iter().find(|(event, _)| *event == Event::All);
            self.measures = vec![*whole.unwrap_or(&self.measures[0])];
            self.notes.push("`tiltyard chart --event` draws the other events.".to_owned());
        }
        let maps = self.maps(others);
        self.note_exact();
        let (mut panels, mut doubt) = (Vec::new(), 0.0_f64);
        for &measure in &self.measures {
            let estimates = self.estimates(measure, knight);
            for (settings, offset) in &maps {
                let cells = y.offsets().flat_map(|down| x.offsets().map(move |across| down + across));
                let items =
                    cells.map(|cell| estimates.get(&(self.origin + offset + cell)).copied()).collect();
                let mut panel = self.panel(measure, items);
                panel.title += &settings.join(", ");
                panels.push(panel);
            }
            if !measure.1.is_mean() {
                doubt = estimates.values().map(|cell| (cell.high - cell.low) / 2.0).fold(doubt, f64::max);
            }
        }
        if doubt > 0.0 {
            let doubt = number::doubt(100.0 * doubt);
            self.notes.push(format!("Chances are per cent, each good to ±{doubt} (95% interval)."));
        }
        (self.subject(Some(knight)), Body::Heat { x: x.ruler(), y: y.ruler(), panels })
    }

    /// The settings and the first cell of each map. An axis that would make too many is fixed at its first value.
    fn maps(&mut self, others: Vec<Side>) -> Vec<(Vec<String>, u64)> {
        let mut maps = vec![(Vec::new(), 0)];
        for mut side in others {
            if maps.len() == 1 {
                side.thin(MOST_MAPS, &mut self.notes);
            }
            if maps.len() * side.shown.len() > MOST_MAPS {
                self.notes.push(format!("{}: only the first value is shown.", side.title));
                self.apply(&side);
                continue;
            }
            let split = |(settings, offset): &(Vec<String>, u64)| -> Vec<_> {
                let settings =
                    side.shown.iter().map(|&index| [&settings[..], &[side.setting(index)]].concat());
                settings.zip(side.offsets().map(|further| offset + further)).collect()
            };
            maps = maps.iter().flat_map(split).collect();
        }
        maps
    }
}
