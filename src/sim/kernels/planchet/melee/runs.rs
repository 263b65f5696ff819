//! What both melee kernels do one lane at a time: picking teams, mercy, and judging a phase that is over.

use super::recorder::Recorder;
use crate::contest::Side;
use crate::dice::{Dice, Stream};
use crate::game::KnightId;
use crate::planchet::{Brawler, Melee};
use crate::sim::kernels::Job;

/// The joust's winner and runner-up, who may captain the teams.
pub type Finalists = [Option<KnightId>; 2];

/// The runs of a block, which are handed to lanes as those fall free.
pub struct Runs<'a> {
    pub melee: &'a Melee,
    pub job: Job<'a>,
    pub recorder: &'a mut dyn Recorder,
    /// By knight: he yields or falls at this many hit points.
    pub out_at: Vec<i32>,
    /// The teams of the run that began last. Those at the same place in each face one another.
    pub teams: [Vec<KnightId>; 2],
    finalists: &'a [Finalists],
    begun: usize,
    unpicked: Vec<(KnightId, u64)>,
    /// Every way to pick the teams, where listing them is less work than picking for each run.
    drafts: Option<Vec<[Vec<KnightId>; 2]>>,
}

impl<'a> Runs<'a> {
    pub fn new(
        melee: &'a Melee,
        job: Job<'a>,
        finalists: &'a [Finalists],
        recorder: &'a mut dyn Recorder,
    ) -> Self {
        let out_at = melee.brawlers.iter().map(|own| out_at(melee, own)).collect();
        let is_worth_listing =
            melee.known.teams.is_none() && 4 * melee.draft.rated.len().pow(2) <= job.block.runs as usize;
        let drafts = is_worth_listing.then(|| melee.draft.all_by_lots()).flatten();
        Self {
            drafts,
            melee,
            job,
            recorder,
            out_at,
            teams: Default::default(),
            finalists,
            begun: 0,
            unpicked: Vec::new(),
        }
    }

    /// Picks and lines up the teams of the next run, if there is one.
    #[inline(always)]
    pub fn begin(&mut self, lane: usize, dice: &mut Stream) -> bool {
        if self.begun == self.job.block.runs as usize {
            return false;
        }
        let finalists = self.finalists.get(self.begun).copied().unwrap_or_default();
        match &self.drafts {
            Some(drafts) => self.teams.clone_from(&drafts[dice.lots(drafts.len())]),
            None => self.melee.pick(finalists, &mut self.teams, &mut self.unpicked, dice),
        }
        self.recorder.begin(lane, self.begun, &self.teams);
        self.begun += 1;
        // Shuffling the longer line alone gives every line-up the same chance.
        let longer = usize::from(self.teams[1].len() > self.teams[0].len());
        dice.shuffle(&mut self.teams[longer]);
        true
    }

    /// The victim yields or falls, by a blow that did `overkill` more damage than that took.
    #[inline(always)]
    pub fn put_out(
        &mut self,
        lane: usize,
        [victor, victim]: [KnightId; 2],
        overkill: i32,
        dice: &mut Stream,
    ) {
        let (victor, mut hp) =
            (&self.melee.brawlers[usize::from(victor)], self.out_at[usize::from(victim)] - overkill);
        if !dice.happens(victor.mercy) && !self.melee.is_felled(hp) {
            std::hint::cold_path();
            hp -= dice.total(victor.damage).max(self.melee.rules.melee.least_damage);
        }
        self.recorder.put_out(lane, victim, hp);
    }
}

/// The team that has won, given whether each has anyone standing, and its hit points.
#[inline(always)]
pub fn winning_team(stands: [bool; 2], hp: impl FnMut(Side) -> i32, dice: &mut Stream) -> Side {
    Side::ahead(stands)
        .or_else(|| Side::ahead(Side::BOTH.map(hp)))
        .unwrap_or_else(|| Side::BOTH[dice.lots(2)])
}

/// The hit points at which a hit makes him yield or fall.
pub fn out_at(melee: &Melee, own: &Brawler) -> i32 {
    own.yields_at.map_or(i32::MIN, |hp| hp.min(own.hp - 1)).max(melee.rules.melee.felled_at)
}
