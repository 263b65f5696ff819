//! What to name for a duel, and how to answer.

use super::{SOLVED, edge_json, name, own_chance, ruler, solved_run, spoken, tell_edge};
use crate::analysis::strategy::{DuelAdvice, Opening, Reply};
use crate::contest::Side;
use crate::game::Outcome;
use crate::knight::Terms;
use crate::output::chart::{Body, Chart, Estimate, Panel, Unit};
use crate::output::frame::{Datum, Kind};
use crate::output::number::exact_chance;
use crate::output::page::Grid;
use crate::output::{Answer, Frame, Page, label};
use crate::rules::ManToMan;
use crate::sim::table::Run;
use crate::solve::first_best;
use crate::vionhous::{Arms, EQUALLY_GOOD};
use crate::words::{Worded, list};

pub struct View<'a> {
    pub run: &'a Run,
    pub advice: &'a DuelAdvice,
}

impl Answer for View<'_> {
    fn page(&self) -> Page {
        let [a, b] = Side::BOTH.map(|side| name(self.run, side));
        let mut page = Page::default();
        page.heading(self.title()).say(self.verdict());
        let [own, other] = Side::BOTH.map(|side| self.advice.endings.exact(Outcome::Injured, side));
        if own + other > 0.0 {
            page.say(format!(
                "{a} is then injured {} of the time, and {b} {}.",
                exact_chance(own),
                exact_chance(other)
            ));
        }
        let best_of = |openings: &[Opening]| {
            let chances: Vec<f64> = openings.iter().map(|opening| opening.answer().chance).collect();
            openings[first_best(&chances, EQUALLY_GOOD)].answer()
        };
        page.heading("The best weapon for each terms and armour")
            .grid(self.grid(self.advice.settings().map(best_of)));
        let setting = |arms: Arms| (arms.terms, arms.armour);
        let answers = self.advice.openings.iter().map(Opening::answer);
        let rivals = answers.filter(|answer| setting(answer.arms) == setting(self.best().arms));
        page.heading("The best reply to each weapon").grid(self.grid(rivals));
        let never = self.never();
        if !never.is_empty() {
            page.heading("Never worth choosing").list(never);
        }
        tell_edge(&mut page, self.run, &self.advice.edge);
        page.say(format!("--format csv has every reply to every choice. {SOLVED}"));
        page
    }

    fn frame(&self) -> Frame<'_> {
        let words = ["terms", "armour", "weapon", "reply"].map(|name| (name, Kind::Text));
        let rest = [("win", Kind::Real), ("best_reply", Kind::Flag), ("best", Kind::Flag)];
        let mut frame = Frame::new(words.into_iter().chain(rest));
        for opening in &self.advice.openings {
            for &Reply { arms, chance } in &opening.replies {
                let rest = [
                    chance.into(),
                    (arms == opening.answer().arms).into(),
                    (arms == self.best().arms).into(),
                ];
                frame.push(self.words(arms).map(Datum::from).into_iter().chain(rest));
            }
        }
        let names = |own: &Vec<usize>| {
            own.iter().map(|&at| self.table().weapons[at].as_str()).collect::<serde_json::Value>()
        };
        let never = ("never", self.advice.never.iter().map(names).collect());
        frame.with_run(solved_run(self.run, [edge_json(&self.advice.edge), never]))
    }

    fn chart(&self) -> Chart {
        let settings: Vec<&[Opening]> = self.advice.settings().collect();
        let arms = |openings: &[Opening]| openings[0].answer().arms;
        let by_terms = || settings.chunk_by(|a, b| arms(a).terms == arms(b).terms);
        let panel = |armours: &[&[Opening]]| {
            let row = |weapon: usize| {
                armours.iter().map(move |own| Some(Estimate::exact(own[weapon].answer().chance)))
            };
            let title = label::capital(&spoken(arms(armours[0]).terms.word()));
            Panel { title, unit: Unit::Chance, items: (0..armours[0].len()).flat_map(row).collect() }
        };
        let armours = by_terms().take(1).flatten().map(|own| &self.table().armours[arms(own).armour]);
        let weapons = settings[0].iter().map(|own| &self.table().weapons[own.answer().arms.weapons[Side::A]]);
        let (x, y) = (ruler("Armour", armours), ruler("The challenger's weapon", weapons));
        Chart {
            title: self.title(),
            subtitle: self.verdict(),
            body: Body::Heat { x, y, panels: by_terms().map(panel).collect() },
            notes: vec![format!("The challenger's chance against the best reply. {SOLVED}")],
        }
    }
}

impl View<'_> {
    fn table(&self) -> &ManToMan {
        &self.advice.ring.rules.table
    }

    /// The terms, the armour and both weapons.
    fn words(&self, arms: Arms) -> [&str; 4] {
        let [first, second] = arms.weapons.map(|weapon| self.table().weapons[weapon].as_str());
        [arms.terms.word(), &self.table().armours[arms.armour], first, second]
    }

    fn best(&self) -> Reply {
        self.advice.openings[self.advice.best].answer()
    }

    fn title(&self) -> String {
        format!("{} challenges {} to a duel", name(self.run, Side::A), name(self.run, Side::B))
    }

    fn verdict(&self) -> String {
        let [a, b] = Side::BOTH.map(|side| name(self.run, side));
        let [terms, armour, weapon, reply] = self.words(self.best().arms);
        let ([terms, weapon, reply], armour) = ([terms, weapon, reply].map(spoken), label::armour(armour));
        format!(
            "{a} should name {terms} in {armour}, and take the {weapon}. {b}'s best reply is the {reply}, and {a} wins {}.",
            exact_chance(self.best().chance)
        )
    }

    fn grid(&self, answers: impl Iterator<Item = Reply>) -> Grid {
        let wins = format!("{} wins", name(self.run, Side::A));
        let mut grid = Grid::new(["Terms", "Armour", "Weapon", "Best reply", &wins]).words(0..4);
        let mut answers: Vec<Reply> = answers.collect();
        answers.sort_by_key(|answer| {
            (answer.arms != self.best().arms, -(answer.chance / EQUALLY_GOOD).round() as i64)
        });
        for answer in answers {
            grid.row(
                self.words(answer.arms)
                    .map(spoken)
                    .into_iter()
                    .chain([exact_chance(own_chance(answer.chance, Side::A))]),
            );
        }
        grid
    }

    fn never(&self) -> Vec<String> {
        let challenger = name(self.run, Side::A);
        let worse_terms = Terms::ALL.iter().filter_map(|&terms| {
            let best =
                self.advice.best_under(terms).filter(|best| best + EQUALLY_GOOD < self.best().chance)?;
            Some(format!(
                "For {challenger}: {}, which gives him {} at best.",
                spoken(terms.word()),
                exact_chance(best)
            ))
        });
        let when = [
            "Another weapon is better under all terms and armours",
            "Another is the better reply to everything",
        ];
        let weapons =
            Side::BOTH.into_iter().filter(|&side| !self.advice.never[side].is_empty()).map(|side| {
                let names: Vec<_> =
                    self.advice.never[side].iter().map(|&at| spoken(&self.table().weapons[at])).collect();
                format!("For {}: the {}. {}.", name(self.run, side), list(&names, "or"), when[side])
            });
        worse_terms.chain(weapons).collect()
    }
}
