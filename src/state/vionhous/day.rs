//! The turns and results of a day of challenges.

use crate::Result;
use crate::contest::{Ending, NoObserver, Side};
use crate::diagnostic::{Bar, PlayProblem};
use crate::game::KnightId;
use crate::rules::vionhous::Ties;
use crate::state::entry::Entry;
use crate::state::fact::{Dealing, Fact, Fate, Lot};
use crate::state::{Progress, Turn};
use crate::vionhous::{Challenges, Deed, KnownDay, Record};
use crate::words::Worded;

/// A day, followed row by row.
pub struct Day<'a> {
    day: &'a mut Challenges,
    record: &'a mut Record,
    ties: Ties,
    /// By knight: his turn's number, where it was drawn.
    turns: Vec<usize>,
    /// By knight: at some moment he had nobody to challenge, so his turn may have gone by without a row.
    excused: Vec<bool>,
}

impl<'a> Day<'a> {
    pub fn new(day: &'a mut Challenges, record: &'a mut Record, ties: Ties) -> Self {
        day.known = Some(KnownDay { later: day.entrants.clone(), ..KnownDay::default() });
        let knights = record.honour.len();
        Self { day, record, ties, turns: vec![0; knights], excused: vec![false; knights] }
    }

    fn known(&mut self) -> &mut KnownDay {
        self.day.known.get_or_insert_default()
    }

    /// Those who have yet to take their turns.
    fn waiting(&self) -> impl Iterator<Item = KnightId> {
        self.day.known.iter().flat_map(|known| known.next.iter().chain(&known.later)).copied()
    }

    fn can_challenge(&self, knight: KnightId) -> bool {
        !self.record.has_withdrawn(knight) && self.day.betters(knight, self.record).next().is_some()
    }

    fn happen(&mut self, deed: Deed) {
        let idle = self
            .day
            .known
            .iter()
            .flat_map(|known| &known.later)
            .filter(|&&knight| !self.can_challenge(knight));
        for knight in idle.copied().collect::<Vec<_>>() {
            self.excused[usize::from(knight)] = true;
        }
        self.day.recall(deed, self.record, &mut NoObserver);
        self.known().deeds.push(deed);
    }

    pub fn enter(&mut self, entry: &Entry) -> Result<()> {
        match (entry.fact, entry.fact.result()) {
            (Fact::Drawn(Lot::Turn, knight, turn), _) => self.draw(entry, knight, turn)?,
            (Fact::Between(Dealing::Challenges, [challenger, challenged]), _) => {
                self.check_waits(entry, challenger)?;
                self.known().declared.insert(challenger, challenged);
            }
            (Fact::Befalls(Fate::Passes, knight), _) => {
                self.take_turn(entry, knight)?;
                self.happen(Deed::Passes(knight));
            }
            (Fact::Befalls(Fate::Injured, knight), _) => self.happen(Deed::Injured(knight)),
            (Fact::Befalls(Fate::Withdraws, knight), _) => self.happen(Deed::Withdraws(knight)),
            (_, Some((knights, ending))) => self.challenge(entry, knights, ending)?,
            _ => {
                return Err(
                    entry.misfit("a winner's name, forfeit, passes, injured, withdraws, challenges or turn")
                );
            }
        }
        Ok(())
    }

    fn draw(&mut self, entry: &Entry, knight: KnightId, turn: usize) -> Result<()> {
        self.check_waits(entry, knight)?;
        self.turns[usize::from(knight)] = turn;
        let known = self.day.known.get_or_insert_default();
        let Some(at) = known.later.iter().position(|&other| other == knight) else {
            let name = entry.name(knight);
            return Err(entry.fault(PlayProblem::TurnDrawnTwice(name)));
        };
        known.later.remove(at);
        known
            .next
            .insert(known.next.partition_point(|&other| self.turns[usize::from(other)] <= turn), knight);
        Ok(())
    }

    fn check_waits(&self, entry: &Entry, knight: KnightId) -> Result<()> {
        if self.waiting().any(|other| other == knight) {
            return Ok(());
        }
        let (name, event) = (entry.name(knight), self.day.event);
        Err(entry.fault(PlayProblem::TurnTaken { name, event: event.word() }))
    }

    /// Gives him his turn. Those before him pass, if they have nobody to challenge.
    fn take_turn(&mut self, entry: &Entry, knight: KnightId) -> Result<()> {
        self.check_waits(entry, knight)?;
        for before in self.known().next.clone().into_iter().take_while(|&other| other != knight) {
            if self.can_challenge(before) {
                let [name, before] = [knight, before].map(|knight| entry.name(knight));
                return Err(entry.fault(PlayProblem::OutOfTurn { name, before }));
            }
            self.known().next.remove(0);
            if !self.record.has_withdrawn(before) {
                self.happen(Deed::Passes(before));
            }
        }
        self.known().next.retain(|&other| other != knight);
        self.known().later.retain(|&other| other != knight);
        Ok(())
    }

    fn challenge(&mut self, entry: &Entry, knights: [KnightId; 2], ending: Ending) -> Result<()> {
        let [challenger, challenged] = knights;
        if let Some(bar) = self.bar(entry, knights) {
            return Err(entry.fault(PlayProblem::Barred(bar)));
        }
        self.take_turn(entry, challenger)?;
        if let Some(declared) =
            self.day.declared(challenger, self.record).filter(|&other| other != challenged)
        {
            let [a, b, declared] = [challenger, challenged, declared].map(|knight| entry.name(knight));
            return Err(entry.fault(PlayProblem::OtherDeclared { a, b, declared }));
        }
        let winner = ending.winner.ok_or_else(|| entry.fault(PlayProblem::DrawnChallenge))?;
        let on_score = entry
            .fact
            .score()
            .and_then(|score| self.ties.settle(Ending { score, ..Ending::default() }).winner);
        if let Some(side) = on_score.filter(|&side| side != winner) {
            let name = entry.name(knights[side]);
            return Err(entry.fault(PlayProblem::OtherScoresMore(name)));
        }
        let forfeited = matches!(entry.fact, Fact::Between(..));
        self.happen(Deed::Challenge { knights, winner, forfeited });
        Ok(())
    }

    /// Why the one may not challenge the other now.
    fn bar(&self, entry: &Entry, knights: [KnightId; 2]) -> Option<Bar> {
        if let Some(gone) = knights.into_iter().find(|&knight| self.record.has_withdrawn(knight)) {
            return Some(Bar::Gone(entry.name(gone)));
        }
        let may = self.day.betters(knights[Side::A], self.record).any(|other| other == knights[Side::B]);
        let honour = knights.map(|own| self.record.honour[usize::from(own)]);
        (!may).then(|| Bar::NoMoreHonour { knights: knights.map(|own| entry.name(own)), honour })
    }

    /// Ends the day, since `entry` belongs to a later one.
    pub fn close(&mut self, entry: &Entry) -> Result<()> {
        let owed = |&knight: &KnightId| self.can_challenge(knight) && !self.excused[usize::from(knight)];
        let owed: Vec<_> = self.waiting().filter(owed).collect();
        if !owed.is_empty() {
            return Err(entry.fault(PlayProblem::DayUnfinished {
                event: self.day.event.word(),
                names: entry.names(&owed),
                later: entry.row.event.word(),
            }));
        }
        self.known().next.clear();
        self.known().later.clear();
        Ok(())
    }

    /// `begun` is whether the days before it are over.
    pub fn progress(&self, begun: bool, entries: &[Entry]) -> Progress {
        let mut progress = Progress::new(self.day.event, &self.day.entrants);
        progress.out.extend(self.day.entrants.iter().filter(|&&knight| self.record.has_withdrawn(knight)));
        progress.finished = begun && !self.waiting().any(|knight| self.can_challenge(knight));
        progress.scene.honour.clone_from(&self.record.honour);
        let drawn = self.day.known.as_ref().map_or(0, |known| known.next.len());
        for (place, challenger) in self.waiting().enumerate().filter(|_| begun && !progress.finished) {
            progress.scene.turns.extend((!self.record.has_withdrawn(challenger)).then(|| Turn {
                challenger,
                is_drawn: place < drawn,
                declared: self.day.declared(challenger, self.record),
                may_challenge: self.day.betters(challenger, self.record).collect(),
            }));
        }
        for entry in entries.iter().filter(|_| begun && !progress.finished) {
            let Fact::Between(Dealing::Challenges, knights @ [challenger, _]) = entry.fact else { continue };
            let stands =
                self.waiting().any(|other| other == challenger) && !self.record.has_withdrawn(challenger);
            if let Some(bar) = self.bar(entry, knights).filter(|_| stands) {
                progress.doubts.push(entry.warning(PlayProblem::BarredForNow(bar)));
            }
        }
        progress
    }
}
