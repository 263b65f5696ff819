//! How to ride a joust.

use super::{SOLVED, d20, edge_json, name, own_chance, ruler, solved_run, spoken, tell_edge};
use crate::analysis::strategy::{JoustAdvice, Moment, faces};
use crate::contest::Side;
use crate::output::chart::{Body, Chart, Estimate, Panel, Unit};
use crate::output::frame::{Datum, Kind};
use crate::output::number::{exact_chance, whole_percent};
use crate::output::page::Grid;
use crate::output::{Answer, Frame, Page};
use crate::rules::JoustMatrix;
use crate::sim::table::Run;
use crate::vionhous::{Charge, Situation};
use crate::words::list;

/// The page shows the situations that arise at least this often.
const LIKELY: f64 = 0.04;

pub struct View<'a> {
    pub run: &'a Run,
    pub advice: &'a JoustAdvice,
    /// The page gives a table for a d20 in every situation, and not the exact mix in the likely ones.
    pub d20: bool,
}

impl Answer for View<'_> {
    fn page(&self) -> Page {
        let mut page = Page::default();
        page.heading(self.title()).say(self.verdict());
        if self.d20 {
            for side in self.advice.advised() {
                let mut grid = Grid::new(d20::HEADER).words(0..4);
                for d20::Row { mut situation, choices } in d20::rows(self.advice, side) {
                    for (faces, choice) in choices {
                        grid.row(
                            std::mem::take(&mut situation)
                                .into_iter()
                                .chain([format!("{faces:>5}  {choice}")]),
                        );
                    }
                }
                page.heading(format!("How {} should ride", name(self.run, side))).grid(grid);
            }
            page.say(d20::note(self.advice));
            return page;
        }
        for side in self.advice.advised() {
            page.heading(format!("How {} should ride", name(self.run, side))).grid(self.grid(side));
            page.say(self.never(side));
        }
        tell_edge(&mut page, self.run, &self.advice.edge);
        page.say(format!(
            "A knight who has just broken his lance or lost his helm is forced to take {}. Situations that arise less than {} of the time are left out; \
             --d20 and --format csv have all {}. {SOLVED}",
            spoken(&self.advice.lists.rules.forced_defence),
            whole(LIKELY),
            self.advice.moments.len()
        ));
        page
    }

    fn frame(&self) -> Frame<'_> {
        use Kind::{Flag, Real, Text, Whole};
        let situation =
            [("knight", Text), ("tilt", Whole), ("lead", Whole), ("held", Flag), ("opponent_held", Flag)];
        let choice = [
            ("arises", Real),
            ("win", Real),
            ("aim", Text),
            ("defence", Text),
            ("share", Real),
            ("d20_from", Whole),
            ("d20_to", Whole),
        ];
        let (mut frame, matrix) = (Frame::new(situation.into_iter().chain(choice)), self.matrix());
        for (side, moment) in
            self.advice.advised().flat_map(|side| self.advice.moments.iter().map(move |own| (side, own)))
        {
            let Situation { ridden, held, .. } = moment.situation;
            let dealt = faces(&moment.mixes[side]);
            for &(charge @ Charge { aim, defence }, share) in &moment.mixes[side] {
                let roll = dealt.iter().find(|own| own.1 == charge).map(|own| &own.0);
                frame.push([
                    Datum::from(name(self.run, side)),
                    i64::from(ridden + 1).into(),
                    i64::from(lead(moment.situation, side)).into(),
                    held[side].into(),
                    held[side.other()].into(),
                    moment.arises.into(),
                    own_chance(moment.value, side).into(),
                    matrix.aims[aim].as_str().into(),
                    matrix.defences[defence].as_str().into(),
                    share.into(),
                    roll.map(|own| i64::from(*own.start())).into(),
                    roll.map(|own| i64::from(*own.end())).into(),
                ]);
            }
        }
        let written =
            |charge: &Charge| format!("{}/{}", matrix.aims[charge.aim], matrix.defences[charge.defence]);
        let never =
            self.advice.never.iter().map(|own| own.iter().map(written).collect::<serde_json::Value>());
        frame.with_run(solved_run(self.run, [edge_json(&self.advice.edge), ("never", never.collect())]))
    }

    fn chart(&self) -> Chart {
        let matrix = self.matrix();
        let panel = |side: Side, moments: &[Moment]| {
            let mut items = vec![None; matrix.aims.len() * matrix.defences.len()];
            for moment in moments.iter().filter(|moment| moment.arises > 0.0) {
                for &(Charge { aim, defence }, share) in &moment.mixes[side] {
                    *items[aim * matrix.defences.len() + defence].get_or_insert(0.0) += moment.arises * share;
                }
            }
            let title = format!("{}, tilt {}", name(self.run, side), moments[0].situation.ridden + 1);
            Panel {
                title,
                unit: Unit::Chance,
                items: items.into_iter().map(|share| share.map(Estimate::exact)).collect(),
            }
        };
        let tilts = self.advice.moments.chunk_by(|a, b| a.situation.ridden == b.situation.ridden);
        let panels = self
            .advice
            .advised()
            .flat_map(|side| tilts.clone().map(move |moments| panel(side, moments)))
            .collect();
        Chart {
            title: self.title(),
            subtitle: self.verdict(),
            body: Body::Heat { x: ruler("Defence", &matrix.defences), y: ruler("Aim", &matrix.aims), panels },
            notes: vec![format!("How often each choice is made in each tilt, over all scores. {SOLVED}")],
        }
    }
}

impl View<'_> {
    fn matrix(&self) -> &JoustMatrix {
        &self.advice.lists.rules.matrix
    }

    fn title(&self) -> String {
        format!("{} challenges {} to joust", name(self.run, Side::A), name(self.run, Side::B))
    }

    fn verdict(&self) -> String {
        let (advised, opening): (Vec<Side>, _) = (self.advice.advised().collect(), &self.advice.moments[0]);
        let side = advised[0];
        let play = match advised.len() {
            1 => format!("With the best reply to {}'s tactics", name(self.run, side.other())),
            _ => "With best play on both sides".into(),
        };
        let (charge, share) = opening.mixes[side][0];
        let (aim, defence) =
            (spoken(&self.matrix().aims[charge.aim]), spoken(&self.matrix().defences[charge.defence]));
        let often = match opening.mixes[side].len() {
            1 => String::new(),
            choices => format!(" {} of the time, in a mix of {choices} choices", whole(share)),
        };
        let (who, chance) = (name(self.run, side), exact_chance(own_chance(opening.value, side)));
        if opening.is_lost(side) {
            return format!("{play}, {who} cannot win.");
        }
        format!("{play}, {who} wins {chance}. He should open with {aim} and {defence}{often}.")
    }

    fn grid(&self, side: Side) -> Grid {
        let header = ["Tilt", "Score", "Forced", "Arises", "He wins", "Aim", "Defence", "How often"];
        let mut grid = Grid::new(header).words([0, 1, 2, 5, 6]);
        let mut likely: Vec<&Moment> =
            self.advice.moments.iter().filter(|own| own.arises >= LIKELY).collect();
        likely.sort_by_key(|own| (own.situation.ridden, -lead(own.situation, side)));
        for moment in likely {
            let Situation { ridden, held, .. } = moment.situation;
            let lead = lead(moment.situation, side);
            let (score, forced) = (d20::score(&(lead..=lead)), d20::forced([held[side], held[side.other()]]));
            let chance = exact_chance(own_chance(moment.value, side));
            let mut first = [(ridden + 1).to_string(), score, forced.into(), whole(moment.arises), chance];
            for &(Charge { aim, defence }, share) in &moment.mixes[side] {
                let choice = [
                    spoken(&self.matrix().aims[aim]),
                    spoken(&self.matrix().defences[defence]),
                    whole(share),
                ];
                grid.row(std::mem::take(&mut first).into_iter().chain(choice));
            }
        }
        grid
    }

    fn never(&self, side: Side) -> String {
        let (matrix, never) = (self.matrix(), &self.advice.never[side]);
        let of_aim = |charges: &[Charge]| {
            let aim = charges[0].aim;
            let defences: Vec<_> =
                charges.iter().map(|charge| spoken(&matrix.defences[charge.defence])).collect();
            let defences = if charges.len() == matrix.permitted[aim].len() {
                "any defence".into()
            } else {
                list(&defences, "or")
            };
            format!("{} with {defences}", spoken(&matrix.aims[aim]))
        };
        let aims: Vec<String> = never.chunk_by(|a, b| a.aim == b.aim).map(of_aim).collect();
        match aims.is_empty() {
            _ if self.advice.moments[0].is_lost(side) => {
                "Against best play, nothing that he chooses can win.".into()
            }
            true => "Every choice has its use.".into(),
            false => format!("Never worth choosing freely, at any score: {}.", aims.join("; ")),
        }
    }
}

fn lead(situation: Situation, side: Side) -> i32 {
    if side == Side::A { situation.lead } else { -situation.lead }
}

fn whole(share: f64) -> String {
    whole_percent(own_chance(share, Side::A))
}
