//! Mending a set of rules: the fewest and smallest changes that clear the audit's findings.
//!
//! Flaws are taken worst first. Each cure is searched for under the rules as mended so far, and may not undo an
//! earlier one. At the end, every change that later cures have made needless is taken out again.

use super::change::{Change, written};
use super::checkup::{Checkup, WORSE};
use super::cure::{Aim, Cure, Trial, Verdict, confined_to, playable};
use super::findings::{for_trials, handicap};
use super::flaws::remedies::{self, Ladder};
use super::flaws::{Grade, Reading, matches};
use crate::Result;
use crate::game::Event;
use crate::rules::Rules;
use crate::sim::{Options, Scenario, Simulator};

#[derive(Clone, Debug)]
pub struct Mended {
    pub rules: Rules,
    pub amendments: Vec<Amendment>,
    /// Each flaw that was found before or after, the worst first.
    pub flaws: Vec<Course>,
    pub runs: u64,
}

/// One rule that was changed.
#[derive(Clone, Debug)]
pub struct Amendment {
    pub key: String,
    pub was: String,
    pub now: String,
    /// The flaws that it was changed to clear.
    pub against: Vec<Reading>,
    /// It clears none of them, and only keeps the other changes from making them worse.
    pub only_offsets: bool,
}

/// How one flaw fared. A reading is missing where the flaw does not arise under those rules.
#[derive(Clone, Debug)]
pub struct Course {
    pub before: Option<Reading>,
    pub after: Option<Reading>,
    pub fate: Fate,
    /// False for a side effect outside the one event that was to be mended.
    pub was_treated: bool,
    /// The audit of the rules as they were reports it. It does not report a flaw that follows from another.
    pub was_reported: bool,
    /// For a flaw that is left: the kept rules that would otherwise have been tried against it.
    pub kept: Vec<String>,
    /// For a flaw that is left: a handicap, or else the change to the rules that came nearest.
    pub advice: Option<Cure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It has reached its goal.
    Cleared,
    /// It is under the line, but short of its goal.
    Eased,
    /// It is still a flaw.
    Left,
    /// It is still a flaw, and the cures for worse ones have added to it.
    Worse,
    /// It came with the changes, though they cleared worse.
    Brought,
}

impl Course {
    /// The latest reading that there is.
    pub fn reading(&self) -> &Reading {
        self.after.as_ref().or(self.before.as_ref()).expect("a flaw was read at least once")
    }
}

/// Mends the flaws of the scenario's event, or of all its events. No rule in `kept` is changed.
pub fn mend(scenario: &Scenario, kept: &[String], options: &Options) -> Result<Mended> {
    let (options, trials) = (&options.with_runs(options.effort.most_runs()), &for_trials(options));
    let only = scenario.event.unwrap_or(Event::All);
    // A change for one event can harm another, so the whole is watched if the roster can play it.
    let whole = Scenario { event: None, ..scenario.clone() };
    let watched = if Simulator::new(&whole).is_ok() { whole } else { scenario.clone() };
    let first = Checkup::new(watched, options)?;
    let mut mender = Mender {
        now: first.clone(),
        first: &first,
        only,
        kept,
        trials,
        cures: Vec::new(),
        failures: Vec::new(),
    };
    mender.treat_all()?;
    mender.reopen();
    mender.treat_all()?;
    mender.prune()?;
    let is_changed = mender.now.scenario.rules != scenario.rules;
    let last = if is_changed { Checkup::new(mender.now.scenario.clone(), options)? } else { first.clone() };
    Ok(Mended {
        amendments: mender.amendments(),
        flaws: mender.courses(&last)?,
        rules: last.scenario.rules,
        runs: options.effort.most_runs(),
    })
}

struct Mender<'a> {
    first: &'a Checkup,
    now: Checkup,
    only: Event,
    kept: &'a [String],
    trials: &'a Options,
    /// Each change that was made, with the flaws that it was made for.
    cures: Vec<(Change, Vec<Reading>)>,
    /// Each flaw that nothing cleared, with what came nearest.
    failures: Vec<(Reading, Option<Cure>)>,
}

impl Mender<'_> {
    /// Whether a reading is of a flaw to be mended: one that is past its line, or was and is still short of its goal.
    fn is_wanted(&self, reading: &Reading) -> bool {
        let was_flawed = self.first.like(reading).is_some_and(Reading::is_flawed);
        self.only.includes(reading.event)
            && (reading.is_flawed() || was_flawed && reading.grade != Grade::Sound)
    }

    /// Flaws in single matches come first and those in the knights' odds last, since every cure moves the odds.
    fn next_flaw(&self) -> Option<Reading> {
        let open = self.now.readings.iter().filter(|own| self.is_wanted(own) && !self.has_failed(own));
        open.min_by_key(|own| (!own.flaw.is_quick(), own.flaw.is_about_odds())).cloned()
    }

    fn treat_all(&mut self) -> Result<()> {
        while let Some(flaw) = self.next_flaw() {
            self.treat(flaw)?;
        }
        Ok(())
    }

    /// Gives a second try to each flaw that was left alone, and that later cures have moved.
    fn reopen(&mut self) {
        let Self { failures, cures, now, .. } = self;
        failures.retain(|(flaw, _)| {
            let was_treated = cures.iter().flat_map(|(_, treated)| treated).any(|own| own.is_like(flaw));
            was_treated || now.like(flaw).is_none_or(|own| (own.severity - flaw.severity).abs() <= WORSE)
        });
    }

    /// The flaws that cures were made for, and that they cleared.
    fn guards(&self) -> Vec<Reading> {
        let treated = self.cures.iter().flat_map(|(_, treated)| treated);
        treated.filter(|own| !self.has_failed(own)).cloned().collect()
    }

    fn has_failed(&self, flaw: &Reading) -> bool {
        self.failures.iter().any(|(failed, _)| failed.is_like(flaw))
    }

    /// Looks for one cure for all the flaws in the event's matches, and failing that for a cure for `flaw` alone. If
    /// there is none, and earlier cures have made it worse, it is at least brought back to what it was.
    fn treat(&mut self, flaw: Reading) -> Result<()> {
        let is_fellow =
            |own: &&Reading| own.event == flaw.event && own.flaw.is_quick() && self.is_wanted(own);
        let fellows: Vec<Reading> = self.now.readings.iter().filter(is_fellow).cloned().collect();
        if flaw.flaw.is_quick() && fellows.len() > 1 && self.cure(fellows, None)?.is_ok() {
            return Ok(());
        }
        let Err(nearest) = self.cure(vec![flaw.clone()], None)? else { return Ok(()) };
        let was = self.first.like(&flaw).filter(|was| was.is_flawed() && self.first.harm(&flaw) > WORSE);
        let enough = was.map(|was| was.severity + WORSE / 2.0);
        let is_restored = enough.is_some() && self.cure(vec![flaw.clone()], enough)?.is_ok();
        self.failures.push((flaw, nearest.filter(|_| !is_restored)));
        Ok(())
    }

    /// Makes the change that cures `targets`. If there is none, it gives what came nearest as the inner error.
    fn cure(&mut self, targets: Vec<Reading>, enough: Option<f64>) -> Result<Result<(), Option<Cure>>> {
        let guards = self.guards();
        let aim = Aim { base: &self.now, targets: &targets, guards: &guards, enough, options: self.trials };
        Ok(match aim.search(&self.ladders(&targets))?.best {
            Some(Trial { verdict: Verdict::Clears, change, checkup: Some(checkup), .. }) => {
                self.now = checkup;
                self.cures.push((change, targets));
                Ok(())
            }
            nearest => Err(nearest.map(|trial| trial.cure(&aim))),
        })
    }

    /// Every ladder that might help, whether or not its rule is kept. Our own changes are never taken back here.
    fn all_ladders(&self, targets: &[Reading]) -> Vec<Ladder> {
        let [first, now] = [self.first, &self.now].map(|checkup| &checkup.scenario.rules);
        let is_untouched = |ladder: &Ladder| ladder[0].keys().all(|key| first.get(key) == now.get(key));
        let restoring = remedies::restoring(targets[0].event, now).into_iter().filter(is_untouched);
        let usual = targets.iter().flat_map(|target| remedies::against(target.flaw, target.event, now));
        usual.chain(restoring).collect()
    }

    fn ladders(&self, targets: &[Reading]) -> Vec<Ladder> {
        let mut ladders = self.all_ladders(targets);
        for ladder in &mut ladders {
            ladder.retain(|change| !change.keys().any(|key| self.is_kept(key)));
        }
        ladders
    }

    fn is_kept(&self, key: &str) -> bool {
        self.kept.iter().any(|kept| kept == key)
    }

    fn change(&self) -> Change {
        Change::between(&self.first.scenario.rules, &self.now.scenario.rules)
    }

    /// Takes back each change, or half of it, if every cleared flaw then stays cleared and no other grows.
    fn prune(&mut self) -> Result<()> {
        // A flaw may also have been cleared by the cure for another.
        let mut guards = self.guards();
        guards.extend(self.first.flaws().filter(|flaw| is_sound(self.now.like(flaw))).cloned());
        for (key, now) in self.change().0 {
            let was = written(self.first.scenario.rules.get(&key).unwrap_or_default());
            let wholes = was.parse::<i64>().ok().zip(now.parse::<i64>().ok());
            let halfway = wholes
                .filter(|(was, now)| was.abs_diff(*now) > 1)
                .map(|(was, now)| was.midpoint(now).to_string());
            for value in [was].into_iter().chain(halfway) {
                if let Some(milder) = self.if_harmless(&Change::of(&key, value), &guards)? {
                    self.now = milder;
                    break;
                }
            }
        }
        Ok(())
    }

    /// The checkup after a change that undoes none of the `guards` and has no side effect.
    fn if_harmless(&self, change: &Change, guards: &[Reading]) -> Result<Option<Checkup>> {
        let Some(scenario) = change.applied(&self.now.scenario) else { return Ok(None) };
        for guard in guards.iter().filter(|guard| guard.flaw.is_quick()) {
            if !is_sound(matches::read(guard.flaw, &scenario, guard.event)?.as_ref()) {
                return Ok(None);
            }
        }
        let only = confined_to(change, &scenario);
        let later = playable(self.now.after(scenario, only, self.trials))?;
        Ok(later.filter(|later| {
            guards.iter().all(|guard| is_sound(later.like(guard))) && self.now.side_effects(later).is_empty()
        }))
    }

    fn amendments(&self) -> Vec<Amendment> {
        let amendment = |(key, now): (String, String)| {
            let cures = self.cures.iter().filter(|(change, _)| change.keys().any(|own| own == key));
            // One cure may clear several flaws, and a rule is put down only to those that it is a remedy for.
            let is_remedy = |flaw: &&Reading| {
                let ladders = remedies::against(flaw.flaw, flaw.event, &self.first.scenario.rules);
                ladders.iter().flatten().any(|change| change.keys().any(|own| own == key))
            };
            let cleared: Vec<Reading> = cures.flat_map(|(_, cleared)| cleared.clone()).collect();
            let own: Vec<Reading> = cleared.iter().filter(is_remedy).cloned().collect();
            let was = written(self.first.scenario.rules.get(&key).unwrap_or_default());
            let against = if own.is_empty() { cleared } else { own };
            Amendment {
                only_offsets: against.iter().all(|flaw| self.has_failed(flaw)),
                against,
                key,
                was,
                now,
            }
        };
        self.change().0.into_iter().map(amendment).collect()
    }

    fn courses(&self, last: &Checkup) -> Result<Vec<Course>> {
        let found = self.first.readings.iter().filter(|own| own.is_flawed() && self.only.includes(own.event));
        let mut flaws: Vec<Reading> = found.cloned().collect();
        for effect in self.first.side_effects(last) {
            if !flaws.iter().any(|own| own.is_like(&effect)) {
                flaws.push(effect);
            }
        }
        flaws.iter().map(|flaw| self.course(flaw, last)).collect()
    }

    fn course(&self, flaw: &Reading, last: &Checkup) -> Result<Course> {
        let (before, after) = (self.first.like(flaw).cloned(), last.like(flaw).cloned());
        let fate = match after.as_ref().map_or(Grade::Sound, |own| own.grade) {
            Grade::Sound => Fate::Cleared,
            Grade::Borderline => Fate::Eased,
            Grade::Flawed if !before.as_ref().is_some_and(Reading::is_flawed) => Fate::Brought,
            Grade::Flawed if after.as_ref().is_some_and(|own| self.first.harm(own) > WORSE) => Fate::Worse,
            Grade::Flawed => Fate::Left,
        };
        let mut course = Course {
            before,
            after,
            fate,
            was_treated: self.only.includes(flaw.event),
            was_reported: self.first.flaws().any(|own| own.is_like(flaw)),
            kept: Vec::new(),
            advice: None,
        };
        if course.reading().is_flawed() && course.was_treated && fate != Fate::Cleared {
            let targets = [course.reading().clone()];
            let ladders = self.all_ladders(&targets).concat();
            let is_tried = |key: &&String| ladders.iter().any(|change| change.keys().any(|own| own == *key));
            course.kept = self.kept.iter().filter(is_tried).cloned().collect();
            let nearest = self.failures.iter().find(|(failed, _)| failed.is_like(flaw));
            let aim = Aim { base: last, targets: &targets, guards: &[], enough: None, options: self.trials };
            course.advice = handicap(&aim)?.or_else(|| nearest.and_then(|(_, cure)| cure.clone()));
        }
        Ok(course)
    }
}

/// A flaw that no longer arises is as good as cleared.
fn is_sound(reading: Option<&Reading>) -> bool {
    reading.is_none_or(|own| own.grade == Grade::Sound)
}
