//! The events of one tournament, and the order in which they are played.

use super::matches::MatchRules;
use super::record::Record;
use super::rewards::Rewards;
use super::scheduled::ScheduledEvent;
use crate::contest::{Happening, Observer};
use crate::dice::Dice;
use crate::game::{Event, Outcome};
use crate::knight::Roster;
use crate::rules::planchet::Captains;
use crate::rules::{Rulebook, Rules};
use crate::{Error, Result, planchet, vionhous};

/// The events that are to be played.
#[derive(Debug)]
pub struct Tournament {
    /// In the order that they are held.
    pub scheduled: Vec<ScheduledEvent>,
    /// Planchet's melee.
    pub melee: Option<planchet::Melee>,
    /// The days of Vionhous, each of which builds on those before it.
    pub days: Option<vionhous::Tournament>,
    pub rewards: Rewards,
}

impl Tournament {
    /// All that must be played for `event`.
    pub fn new(roster: &Roster, rules: &Rules, event: Event) -> Result<Self> {
        let (mut melee, mut days, mut for_captains) = (Ok(None), Ok(None), None);
        match &rules.0 {
            Rulebook::Planchet(own) if event.includes(Event::Melee) => {
                for_captains = (own.melee.captains == Captains::JoustFinalists).then_some(Event::Joust);
                melee = planchet::Melee::new(roster, own).map(Some);
            }
            Rulebook::Vionhous(own) if rules.format(event).is_none() => {
                days = vionhous::Tournament::new(roster, own, event).map(Some);
            }
            _ => {}
        }
        let played =
            rules.events().into_iter().filter(|&own| event.includes(own) || Some(own) == for_captains);
        let scheduled = played.filter_map(|own| {
            let (matches, mut format) = (MatchRules::of(rules, own)?, rules.format(own)?.clone());
            format.settings.rewarded = rules.prizes(own).len().max(rules.champion_points().len());
            Some(ScheduledEvent::new(own, matches, &format, roster.knights(), rules.draws_lots()))
        });
        Ok(Self {
            scheduled: scheduled.collect::<Result<_, Error>>()?,
            melee: melee?,
            days: days?,
            rewards: Rewards::new(roster, rules, event),
        })
    }

    /// None for an event that is not a scheduled one, or is not played.
    pub fn scheduled(&self, event: Event) -> Option<&ScheduledEvent> {
        self.scheduled.iter().find(|own| own.event == event)
    }

    /// What the result table measures in `event`.
    pub fn outcomes(&self, event: Event) -> Vec<Outcome> {
        use Outcome::*;
        let mut outcomes: Vec<_> = match (self.scheduled(event), &self.days, event) {
            (Some(own), ..) => own.schedule.outcomes.iter().map(|&(outcome, _)| outcome).collect(),
            (None, Some(_), _) => vionhous::Tournament::outcomes(event).into(),
            (.., Event::All) if self.rewards.has_champion() => vec![Win, WinAny, WinAll],
            (.., Event::All) => vec![WinAny, WinAll],
            _ => vec![Win, TeamWin, Felled, Slain],
        };
        outcomes.extend(self.rewards.has_purse(event).then_some(Purse));
        outcomes
    }

    /// A blank record to play into.
    pub fn record(&self) -> Record {
        let placings = self.scheduled.iter().map(|own| (own.event, own.schedule.placings(own.knights())));
        Record {
            placings: placings.collect(),
            days: self.days.as_ref().map(|_| vionhous::Record::default()),
            ..Record::default()
        }
    }

    /// Plays it once by the plain rules, into a record from [`Tournament::record`].
    pub fn play(&self, record: &mut Record, dice: &mut impl Dice, observer: &mut impl Observer) {
        if let (Some(days), Some(record)) = (&self.days, &mut record.days) {
            days.play_challenges(record, dice, observer);
        }
        for (event, (_, placings)) in self.scheduled.iter().zip(&mut record.placings) {
            event.play(&mut record.played, dice, observer);
            placings.fill(record.played.order(&event.schedule));
        }
        if let Some(melee) = &self.melee {
            let finalists = record.joust_finalists();
            melee.play(&mut record.melee, finalists, dice, observer);
        }
        if let (Some(days), Some(record)) = (&self.days, &mut record.days) {
            days.play_melee(record, dice, observer);
        }
        self.reward(record);
        for (event, purses) in record.purses.iter().filter(|(_, purses)| purses.iter().any(|&own| own > 0)) {
            observer.observe(Happening::Prizes { event: *event, purses });
        }
        if self.rewards.has_champion() {
            observer.observe(Happening::Points(&record.points));
        }
    }

    /// Adds the prizes and the points to a record whose events are over.
    #[inline]
    pub fn reward(&self, record: &mut Record) {
        self.rewards.settle(&self.scheduled, record);
    }
}
