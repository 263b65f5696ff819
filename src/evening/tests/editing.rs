//! Edits by hand, corrections, late knights and stale actions.

use super::*;
use crate::knight::Knight;

fn pairs(table: &Table) -> Vec<[String; 2]> {
    let status = table.open().status();
    status.next.iter().map(|own| own.knights.map(|knight| status.name(knight).to_owned())).collect()
}

fn late(name: &str) -> Action {
    Action::Enter(Knight::parse("thac0=12,ac=0,hp=20,fc=3", name).unwrap())
}

#[test]
fn an_edit_in_a_spreadsheet_is_honoured_and_survives_actions_and_undos() {
    let table = Table::seeded(FOUR);
    table.apply(sword("Ann", "Dinas"));
    let edited = "The lists\r\nWinner;Event;A;B;Seen by\r\nAnn;sword;Ann;Dinas;\"Mike; Sue\"\r\nCai;sword;Bors;Cai;\r\n";
    table.write(File::Results, edited);
    assert_eq!(pairs(&table), [["Ann", "Cai"]]);
    table.apply(sword("Cai", "Ann"));
    assert_eq!(table.read(File::Results), format!("{edited}Cai;sword;Ann;Cai;\r\n"));

    assert_eq!(table.folder().undo(None).unwrap().1.edited, [""; 0]);
    assert_eq!(table.read(File::Results), edited);
    assert_eq!(table.folder().undo(None).unwrap().1.edited, [""; 0]);
    assert_eq!(table.read(File::Results), "The lists\r\nWinner;Event;A;B;Seen by\r\nCai;sword;Bors;Cai;\r\n");
    assert!(table.folder().undo(None).is_err());
}

#[test]
fn an_undo_leaves_a_row_that_has_been_changed_by_hand() {
    let table = Table::seeded(FOUR);
    table.apply(sword("Ann", "Dinas"));
    let edited = table.read(File::Results).replace("Dinas,Ann", "Dinas,Dinas");
    table.write(File::Results, &edited);
    assert_eq!(table.folder().undo(None).unwrap().1.edited, ["results.csv"]);
    assert_eq!(table.read(File::Results), edited);
}

#[test]
fn an_action_chosen_before_a_change_is_refused() {
    let table = Table::seeded(FOUR);
    let seen = Some(table.open().revision());
    table.folder().apply(&sword("Ann", "Dinas"), seen, &mut NoObserver).unwrap();
    assert!(
        table
            .folder()
            .apply(&sword("Bors", "Cai"), seen, &mut NoObserver)
            .is_err_and(|fault| is_stale(&fault))
    );
    assert!(table.folder().undo(seen).is_err_and(|fault| is_stale(&fault)));
}

#[test]
fn a_correction_drops_only_the_results_that_hung_on_it() {
    let table = Table::seeded(FOUR);
    for action in [sword("Ann", "Dinas"), sword("Bors", "Cai"), sword("Ann", "Bors")] {
        table.apply(action);
    }
    let before = table.read(File::Results).replace("Ann,Dinas,Ann,,,", "Ann,Dinas,Ann,,,close");
    table.write(File::Results, &before);
    let correct = |drop_later| Action::Correct { result: won(Event::Sword, "Dinas", "Ann"), drop_later };
    assert!(table.refusal(correct(false)).ends_with("1 later result: Ann v Bors in the sword"));
    table.apply(correct(true));
    assert!(
        table.read(File::Results).ends_with("note\nsword,Ann,Dinas,Dinas,,,close\nsword,Bors,Cai,Bors,,,\n")
    );
    table.folder().undo(None).unwrap();
    assert_eq!(table.read(File::Results), before);
}

#[test]
fn a_late_knight_takes_a_bye_or_forces_a_new_draw_or_stays_out() {
    let table = Table::seeded(FOUR.rsplit_once("Dinas").unwrap().0);
    table.apply(sword("Bors", "Cai"));
    assert_eq!(table.apply(late("Elin")), Change::Entry { knight: "Elin".into(), refit: Refit::default() });
    assert_eq!(pairs(&table), [["Ann", "Elin"]]);

    // Five knights need a larger bracket, and six need two groups.
    let Change::Entry { refit, .. } = table.apply(late("Fulk")) else { panic!() };
    assert_eq!((refit.closed, refit.redrawn), (vec!["sword".to_owned()], vec![]));
    let Change::Entry { refit, .. } = table.apply(late("Gwen")) else { panic!() };
    assert_eq!((refit.closed, refit.redrawn), (vec!["sword".to_owned()], vec!["joust".to_owned()]));
    assert_eq!(pairs(&table), [["Ann", "Elin"]]);
    assert_eq!(table.open().status().events[2].field.len(), 6);
}

#[test]
fn a_new_name_is_carried_into_the_draw_the_results_and_the_bets() {
    let table = Table::seeded(FOUR);
    table.apply(bet(&[(Event::Sword, Market::Match, "Ann")], Some("evens")));
    table.apply(sword("Ann", "Dinas"));
    let csv = table.read(File::Knights).replace("Ann", "Dame Anne");
    let change =
        table.apply(Action::ReplaceRoster { csv, renames: vec![("Ann".into(), "Dame Anne".into())] });
    assert_eq!(change, Change::Roster { refit: Refit::default() });
    assert_eq!(table.returned(), [Some(200)]);
    assert!(table.read(File::Bets).contains("Dame Anne beats Dinas"));
}

#[test]
fn challenges_go_by_turn_and_by_honour_as_it_stands() {
    let table = Table::new(FOUR, &Rules::standard(Game::Vionhous), 1);
    table.write(File::Draw, "event,lot,knight\njoust,1,Cai\njoust,2,Bors\njoust,3,Dinas\njoust,4,Ann\n");
    assert!(
        table
            .refusal(Action::Result(won(Event::Joust, "Dinas", "Ann")))
            .contains("it is Cai's turn, and he may challenge Ann or Bors")
    );
    table.apply(Action::Result(won(Event::Joust, "Cai", "Bors")));
    assert_eq!(table.open().status().honour, [9, 6, 6, 3]);
    let challenge =
        |other: &str| Action::Challenge { challenger: "Bors".into(), challenged: Some(other.into()) };
    assert_eq!(table.refusal(challenge("Cai")), "Bors may not challenge Cai; he may challenge Ann");
    table.apply(challenge("Ann"));
    assert_eq!(pairs(&table), [["Bors", "Ann"]]);
}

#[test]
fn the_next_roster_has_the_honour_and_the_purses() {
    let csv = "name,fc,honour,purse\nAnn,8,9,200\nBors,5,7,\nCai,4,5,50 gp\nDinas,1,3,\n";
    let table = Table::new(csv, &Rules::standard(Game::Vionhous), 1);
    let passes = ["joust", "duel"].map(|day| {
        ["Ann", "Bors", "Cai", "Dinas"].map(|knight| format!("{day},{knight},,passes\n")).concat()
    });
    table.write(File::Draw, "");
    table.write(File::Results, &format!("event,a,b,winner\n{}", passes.concat()));
    assert!(table.open().next_roster().is_err());
    table.apply(Action::Roll(Roll::default()));
    // Ann leads Cai, and Bors leads Dinas. A general pays 5,000 sp and 5 honour, and a knight 1,000 sp and 1.
    let captured = [["Ann", "Bors"], ["Dinas", "Cai"]].map(|pair| pair.map(String::from)).into();
    table.apply(Action::MeleeResult(MeleeResult { captured, ..MeleeResult::default() }));
    let (next, _) = table.open().next_roster().unwrap();
    let carried: Vec<_> = next
        .knights()
        .iter()
        .map(|own| format!("{} {}", own.get("honour").unwrap(), own.purse().unwrap()))
        .collect();
    assert_eq!(carried, ["4 -4800 sp", "12 5000 sp", "6 1500 sp", "2 -1000 sp"]);
    assert_eq!(table.open().status().champions, [1]);
}

#[test]
fn a_late_knight_may_lead_an_army_and_enters_everything_next_time() {
    let table = Table::new(FOUR, &Rules::standard(Game::Vionhous).with("injury", "fight_on").unwrap(), 1);
    table.apply(withdraw("Dinas"));
    (0..3).for_each(|_| _ = table.apply(Action::Roll(Roll::default())));
    let change = table.apply(Action::Enter(Knight::parse("fc=9,honour=30", "Kay").unwrap()));
    let refit = Refit { redrawn: vec!["melee".into()], closed: vec!["joust".into(), "duel".into()] };
    assert_eq!(change, Change::Entry { knight: "Kay".into(), refit });
    assert_eq!(table.open().status().events[2].field[0].knight, 4);
    table.apply(to_the_end(None));
    assert!(table.open().next_roster().unwrap().0.knight(4).enters(Event::Joust));
}
