//! Each way in which a row of a draw or of results is at fault, with its wording: what was found, and then the cure.

use super::place::Place;
use crate::words::{counted, list};

/// The word for an event, a lot or a score, as the user's files have it.
type Word = &'static str;

/// A field called `names` holds a list of knights, in words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayProblem {
    // A row that cannot be read.
    #[error("{game} has no {event}; {fix}")]
    NoSuchEvent { game: Word, event: Word, fix: String },
    #[error("only `withdraws` is for `all`; name the event")]
    ForAllEvents,
    #[error("{0} is both `a` and `b`; name two knights")]
    MeetsHimself(String),
    #[error("{name} does not enter the {event}; see his `events` in the roster")]
    NotEntered { name: String, event: Word },
    #[error("`{0}` is said of one knight; put him in `a`, and leave `b` blank")]
    ForOneKnight(Word),
    #[error("a match needs both its knights; put them in `a` and `b`")]
    NoOpponent,
    #[error("`{0}` is blank; name a knight there")]
    BlankKnight(Word),
    /// The roster's own words for a name that it lacks.
    #[error("{0}")]
    NoSuchKnight(String),
    #[error("{0} (a knight who has left stays on the roster, and gets a `withdraws` row)")]
    KnightLeftOut(String),
    #[error("the winner is missing; give his name or `draw`, or delete the row")]
    NoWinner,
    #[error("the winner, {winner}, is neither {a} nor {b}; name one of the two")]
    OtherWinner { winner: String, a: String, b: String },
    #[error("the winner `{winner}` is not known; did you mean `{near}`?")]
    MisspeltWinner { winner: String, near: String },
    #[error("the winner `{winner}` is not known; name a knight of this row, or use {}", list(words, "or"))]
    UnknownWinner { winner: String, words: Vec<Word> },
    #[error("0-0 with no winner may be a draw or a match to come; write `draw`, or clear the scores")]
    NilAll,
    #[error("the score after the winner is not that of `score_a` and `score_b`; keep one")]
    TwoScores,
    #[error("`{0}` needs the knight who gains by it; name him in `b`, or write `withdraws`")]
    ForfeitToNobody(String),
    #[error(
        "`{said}` may mean that {a} gave up or that {b} did; write `{b} by forfeit` or `{a} by forfeit` to name \
         the winner"
    )]
    UnclearForfeit { said: String, a: String, b: String },
    #[error("there is no {lot} `{typed}`; use {}", if *is_side { "A or B" } else { "a number from 1 up" })]
    BadLot { lot: Word, typed: String, is_side: bool },
    #[error("`{said}` needs a whole number in `b`, and not `{typed}`")]
    BadCount { said: String, typed: String },
    #[error("`{said}` has no place in this game's {event}; it takes {allowed}")]
    Misfit { said: String, event: Word, allowed: Word },

    // The draw.
    #[error("{name} has his {lot} already ({first}); keep one of the two")]
    DrawnTwice { name: String, lot: Word, first: Box<Place> },
    #[error("there is no {lot} {label}; {knights} knights make only {parts}")]
    NoSuchLot { lot: Word, label: String, knights: usize, parts: usize },
    #[error(
        "the {event} has no {lot} for {names}; every knight who enters needs one, so add it or leave him out"
    )]
    NotDrawn { event: Word, lot: Word, names: String },
    #[error("{lot} {label} has nobody in it; move a knight there")]
    EmptySide { lot: Word, label: String },
    #[error(
        "pair {number} has {knights} knights; the {event} needs {pairs} pairs, each of two knights or of one with \
         a bye"
    )]
    PairSize { number: usize, knights: usize, event: Word, pairs: usize },
    #[error(
        "the groups hold {} knights, and the rules make them {}; move a knight, or change the {event}'s \
         `group_size`",
        numbers(given),
        numbers(wanted)
    )]
    GroupSizes { given: Vec<usize>, wanted: Vec<usize>, event: Word },
    #[error(
        "the {0}'s bracket is not known, and its results alone cannot show it; give the draw, or a `pair` row for \
         each knight, or the rule draw = \"seeded\""
    )]
    BracketUnknown(Word),
    #[error(
        "the {0}'s groups are not known; give the draw, or a `group` row for each knight, or the rule draw = \
         \"seeded\""
    )]
    GroupsUnknown(Word),
    #[error("the melee's teams are not known; give the draw, or a `team` row for each knight")]
    TeamsUnknown,
    #[error("the armies are not known; give an `army` row for each knight, each general first")]
    ArmiesUnknown,

    // Matches in a schedule.
    #[error(
        "no bracket of {knights} has {} after the results above; put earlier rounds first, walkovers too, or give \
         the draw",
        foe.as_ref().map_or_else(|| format!("a bye for {name}"), |foe| format!("{name} meet {foe}"))
    )]
    NoBracketFits { knights: usize, name: String, foe: Option<String> },
    #[error("a match in a knockout cannot be drawn; name whoever won the tie-break")]
    DrawnKnockout,
    #[error("{name} has no bye in the draw: {next}; mend the row, or the draw")]
    NoBye { name: String, next: Next },
    #[error("a bye in a group earns {0} nothing, so the row is passed over")]
    ByeInGroup(String),
    #[error("{names} have a result already; keep one row")]
    ResultTwice { names: String },
    #[error("{loser} is out, beaten by {winner}; mend one of the two rows")]
    Beaten { loser: String, winner: String },
    #[error(
        "{names} do not meet in the draw as it stands: {}, and {}; mend the names, or put the earlier results first",
        next[0],
        next[1]
    )]
    NotDue { names: String, next: Box<[Next; 2]> },
    #[error(
        "no {event} match with {} to {} and {} to {} is {}; mend the score or the winner",
        counted(score[0], unit),
        knights[0],
        counted(score[1], unit),
        knights[1],
        winner.as_ref().map_or("a draw".into(), |name| format!("a win for {name}"))
    )]
    ImpossibleScore { event: Word, knights: [String; 2], score: [i16; 2], unit: Word, winner: Option<String> },
    #[error("{0} has withdrawn; put this row before the one that says so")]
    Withdrawn(String),

    // After the groups.
    #[error("{early}: {names} have yet to meet in group {group}; mend this row, or add theirs")]
    GroupUnfinished { early: TooEarly, names: String, group: usize },
    #[error("{name} does not go on from group {group}, so he has no seed; delete the row")]
    NoSeed { name: String, group: usize },
    #[error(
        "{name} cannot have {lot} {label}; the results and the other lots leave him {}",
        list(left, "or")
    )]
    LotTaken { name: String, lot: Word, label: String, left: Vec<String> },
    #[error("{name} did not go on from group {group}; mend this row, or the group's")]
    OutInGroup { name: String, group: usize },
    #[error(
        "no lots have {names} meet next: a runner-up goes to the half without his group's winner; mend the names, \
         or put the earlier results first"
    )]
    NoSeedsFit { names: String },
    #[error("{names} could meet in more than one part of the bracket; add a `seed` row for each of them")]
    SeedsUnknown { names: String },

    // Days of challenges.
    #[error("{0}'s turn has been drawn already; keep one of the two rows")]
    TurnDrawnTwice(String),
    #[error("{name} has had his turn in the {event}s; the challenger goes in `a`, once a day")]
    TurnTaken { name: String, event: Word },
    #[error("the turn is {before}'s, and not yet {name}'s; put his challenge or a `passes` row first")]
    OutOfTurn { name: String, before: String },
    #[error("{0}; the challenger goes in `a`, and the rows in the order of play")]
    Barred(Bar),
    #[error("{0}; if that is still so at his turn, lots choose another")]
    BarredForNow(Bar),
    #[error("{a} declared a challenge to {declared}, not to {b}; mend one of the two")]
    OtherDeclared { a: String, b: String, declared: String },
    #[error("a challenge cannot be drawn; name the knight whom the tie goes to")]
    DrawnChallenge,
    #[error("with this score {0} wins; mend the score or the winner")]
    OtherScoresMore(String),
    #[error(
        "the {event}s are not over, with no turn yet for {names}; add their challenges or `passes` rows, or ask \
         about the {later} alone"
    )]
    DayUnfinished { event: Word, names: String, later: Word },

    // Melees.
    #[error("{0} has withdrawn from the melee; delete one of the two rows")]
    LeftMelee(String),
    #[error("{names} are on one team, and the other still stands; name an enemy")]
    OneTeam { names: String },
    #[error("{name} cannot stand with {hp} hp; add a `felled` row for him")]
    CannotStand { name: String, hp: i32 },
    #[error("{0} has a place already; give each place to one knight")]
    PlacedTwice(String),
    #[error("{0} both wins and is put out; delete one of the two rows")]
    WinnerPutOut(String),
    #[error("the melee has no winner; add a `wins` row, or a `round` row if it is half fought")]
    NoMeleeWinner,
    #[error("the melee has a third and no second; add a `second` row")]
    NoSecond,
    #[error(
        "the armies are led by {given}, but the most honourable are {wanted}; list each general first in his army"
    )]
    OtherGenerals { given: String, wanted: String },
    #[error("{0} is injured or has withdrawn, and is in neither army; mend the name")]
    InNoArmy(String),
    #[error("{names} are in one army; a knight's captor is an enemy")]
    OneArmy { names: String },
    #[error("{0} is a prisoner already, or has left the field; keep one row")]
    OffTheField(String),
    #[error("hits cannot be fewer than 0; give all that he has taken")]
    NegativeHits,
    #[error(
        "all of army {army} is captured, so its prisoners go free; keep rows only for those who are still held"
    )]
    Routed { army: String },
    #[error(
        "army {army} has one heir: its general if he is free, or else its most honourable free knight; mend or \
         delete the row"
    )]
    OtherHeir { army: String },
    #[error(
        "army {army}'s general is a prisoner, and {names} are level in honour; add an `heir` row for the one whom \
         lots chose"
    )]
    HeirUnknown { army: String, names: String },
}

/// What a knight does next in a bracket.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Next {
    #[error("{name} meets {foe} next")]
    Meets { name: String, foe: String },
    #[error(
        "{name} stands {}–{} with {foe} in the best of {best_of}, which takes a row for each match",
        won[0],
        won[1]
    )]
    InSeries { name: String, foe: String, won: [u8; 2], best_of: u8 },
    #[error("{0} has withdrawn")]
    Withdrawn(String),
    #[error("{0} waits for the result of another match")]
    Waits(String),
}

/// A row that must wait until a group is over.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooEarly {
    #[error("{name} cannot have a {lot} yet")]
    Lot { name: String, lot: Word },
    #[error("{names} have a result already, and the knockout has not begun")]
    Rematch { names: String },
    #[error("{names} are in groups {} and {}, and the knockout has not begun", groups[0], groups[1])]
    AcrossGroups { names: String, groups: [usize; 2] },
}

/// Why one knight may not challenge another.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Bar {
    #[error("{0} is injured or has withdrawn")]
    Gone(String),
    #[error(
        "{} (honour {}) may not challenge {} (honour {}), who has no more honour",
        knights[0],
        honour[0],
        knights[1],
        honour[1]
    )]
    NoMoreHonour { knights: [String; 2], honour: [i32; 2] },
}

fn numbers(numbers: &[usize]) -> String {
    list(&Vec::from_iter(numbers.iter().map(usize::to_string)), "and")
}
