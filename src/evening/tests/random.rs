//! Random actions and undos, with the folder read afresh at each step.

use super::*;
use crate::analysis::book::{Book, read_bets};
use crate::dice::{Dice, Stream};
use crate::evening::folder::act;
use crate::game::KnightId;
use crate::knight::Knight;
use crate::sim::{Options, Scenario};
use crate::state::{Fact, PlayState};

fn one<T: Clone>(dice: &mut Stream, things: &[T]) -> Option<T> {
    dice.any(things.iter().cloned())
}

/// An action that is often allowed as things stand, and often not.
fn action(evening: &Evening, dice: &mut Stream) -> Option<Action> {
    let status = evening.status();
    let name = |knight: KnightId| status.name(knight).to_owned();
    let anyone = |dice: &mut Stream| name(dice.lots(status.knights.len()) as KnightId);
    let result = |dice: &mut Stream, event, mut knights: [KnightId; 2]| {
        dice.shuffle(&mut knights);
        let score = [[3, 1], [2, 2], [2, 0]][dice.lots(3)];
        MatchResult { score: Some(score), ..won(event, &name(knights[0]), &name(knights[1])) }
    };
    let event = one(dice, &status.events)?;
    Some(match dice.lots(16) {
        0..=2 => {
            let coming = one(dice, &evening.coming())?;
            Action::Result(result(dice, coming.event, coming.knights))
        }
        3..=6 => Action::Roll(Roll {
            players_too: dice.happens(0.7),
            one_round: dice.happens(0.7),
            ..Roll::default()
        }),
        7 => Action::Roll(Roll {
            pair: Some(one(dice, &status.next)?.knights.map(name)),
            event: status.current,
            ..Roll::default()
        }),
        8..=11 => {
            let pick = |dice: &mut Stream| {
                let fixture = one(dice, &evening.book.card.fixtures)?;
                let market = one(dice, &[&fixture.markets[..], &[Market::Match]].concat());
                Some(Pick { event: Some(fixture.event), market, selection: anyone(dice) })
            };
            let legs = (0..=usize::from(dice.happens(0.25))).map(|_| pick(dice)).collect::<Option<_>>()?;
            let (who, stake) = (one(dice, &["Mike", "Sue"])?.into(), Money(dice.roll(999).into()));
            Action::Bet(Wager {
                who,
                stake,
                legs,
                price: dice.happens(0.7).then(|| "100/30".parse().unwrap()),
            })
        }
        12 => match one(dice, &event.results)? {
            Fact::Match { knights, .. } => {
                Action::Correct { result: result(dice, event.event, knights), drop_later: true }
            }
            _ => return None,
        },
        13 => {
            let turn =
                one(dice, &status.events.iter().flat_map(|own| own.turns.clone()).collect::<Vec<_>>())?;
            Action::Challenge {
                challenger: name(turn.challenger),
                challenged: one(dice, &turn.may_challenge).map(name).filter(|_| dice.happens(0.8)),
            }
        }
        14 if dice.happens(0.4) => {
            Action::Withdraw { knight: anyone(dice), event: dice.happens(0.5).then_some(event.event) }
        }
        15 if dice.happens(0.4) => Action::Enter(
            Knight::parse("thac0=12,ac=0,hp=9,fc=3", &format!("Late {}", status.knights.len())).ok()?,
        ),
        _ => return None,
    })
}

/// Checks an evening that was carried along in memory against its folder.
fn check(table: &Table, remembered: &Evening) {
    let (read, options) = (table.open(), Options::default().with_runs(40));
    let view = read.master_view(&options).unwrap();
    assert_eq!((&read.files, &view), (&remembered.files, &remembered.master_view(&options).unwrap()));

    // The same files, as the flags of `odds` read them.
    let (path, warnings) = (|file: File| file.path(table.0.path()), &mut Vec::new());
    let rules = Rules::read(path(File::Rules)).unwrap();
    let state =
        PlayState::read(Some(&path(File::Draw)), Some(&path(File::Results)), rules.game(), warnings).unwrap();
    let roster = rules.admit(Roster::read(path(File::Knights)).unwrap(), warnings).unwrap();
    let book =
        Book::open(&Scenario { state: state.into(), ..Scenario::tournament(roster, rules, None) }).unwrap();
    let bets = read_bets(&path(File::Bets), &book.card, read.settings.non_runner, warnings).unwrap();
    let truth = book.forecast(&bets, &options).unwrap();
    let board = read.settings.bookmaker.chalk_up_what_he_can(&book.card, &[], &truth, None).unwrap();
    assert_eq!(
        (&board, &Ledger::new(&board.card, bets, &truth, read.settings.bank)),
        (&view.board, &view.ledger)
    );

    if view.status.current.is_none() && view.ledger.entries.iter().all(|entry| !entry.lacks_places) {
        // The bookmaker's profit is counted in the run, and the players' from their own bets.
        let players: Money =
            view.ledger.accounts().iter().map(|account| account.returned - account.staked).sum();
        assert_eq!((view.ledger.settled(), view.ledger.quantile(0.5)), (Some(-players), -players));
    }
    let honour =
        |knight: &Knight| knight.get("honour").or(knight.get("fc")).unwrap().number().unwrap() as i32;
    if !view.status.honour.is_empty() {
        assert_eq!(
            view.status.honour.iter().sum::<i32>(),
            read.roster().knights().iter().map(honour).sum::<i32>()
        );
    }
}

#[test]
fn any_run_of_actions_and_undos_keeps_the_folder_true() {
    let csv = "name,thac0,ac,hp,fc,honour,player\nAnn,8,0,9,8,9,Sue\nBors,10,0,9,5,7,\nCai,11,0,9,4,5,\nDinas,13,0,9,1,3,\nElin,9,0,9,4,4,\nFulk,9,0,9,2,8,\n";
    let mut kinds = std::collections::HashSet::new();
    for (seed, rules) in (0..).zip(varied_rules()) {
        let (table, dice) = (Table::new(csv, &rules, seed), &mut Stream::new(seed, &[]));
        let mut past = vec![table.open()];
        past[0].settings.runs = 200;
        table.write(File::Settings, &past[0].settings.to_toml(None));
        past[0] = table.open();
        for _ in 0..70 {
            let now = past[past.len() - 1].clone();
            if past.len() > 1 && dice.happens(0.12) {
                table.folder().undo(Some(now.revision())).unwrap();
                past.pop();
            } else {
                let Some(action) = action(&now, dice) else { continue };
                let in_memory = act(now.draft(), &action, &mut NoObserver);
                assert_eq!(
                    table.attempt(action),
                    in_memory.as_ref().map(|(_, change)| change.clone()).map_err(Clone::clone)
                );
                if let Some((next, change)) = in_memory.ok().filter(|(next, _)| next.files != now.files) {
                    kinds.insert(std::mem::discriminant(&change));
                    past.push(next);
                }
            }
            check(&table, &past[past.len() - 1]);
        }
        let (end, _) = act(past[past.len() - 1].draft(), &to_the_end(None), &mut NoObserver).unwrap();
        table.apply(to_the_end(None));
        assert_eq!(end.current(), None, "{}", table.read(File::Results));
        check(&table, &end);
        while table.folder().undo(None).is_ok() {}
        check(&table, &past[0]);
    }
    assert_eq!(
        kinds.len(),
        6,
        "results, rolls, bets, entries, withdrawals and challenges must all have been tried"
    );
}

fn varied_rules() -> [Rules; 4] {
    let formats = [
        ("sword.format", "double_elimination"),
        ("sword.final_best_of", "3"),
        ("joust.format", "round_robin"),
    ];
    let varied = formats
        .into_iter()
        .fold(Rules::standard(Game::Planchet), |rules, (key, value)| rules.with(key, value).unwrap());
    let stubborn = Rules::standard(Game::Vionhous).with("injury", "fight_on").unwrap();
    [Rules::standard(Game::Planchet), varied, Rules::standard(Game::Vionhous), stubborn]
}
