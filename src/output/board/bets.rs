//! The ledger as text: each bet, the settling, and the bookmaker's prospects.

use super::{Reader, words};
use crate::analysis::book::{Board, Entry, Ledger, Money};
use crate::output::Page;
use crate::output::page::Grid;

pub fn write(page: &mut Page, board: &Board, ledger: &Ledger, reader: Reader) {
    page.heading("Bets");
    if ledger.entries.is_empty() {
        page.say("No bet has been taken.");
        return;
    }
    let any_settled = ledger.entries.iter().any(|entry| entry.returned.is_some());
    let shows_odds = reader == Reader::GameMaster && ledger.settled().is_none();
    let mut header = vec!["Who", "Event", "Market", "Selection", "Stake", "Price", "Pays"];
    header.extend(["Chance", "Edge"].iter().filter(|_| shows_odds));
    header.extend(any_settled.then_some("Result"));
    let mut grid = Grid::new(header).words(0..4);
    let mut notes = vec!["What a bet pays includes its stake.".to_owned()];
    for entry @ Entry { bet, .. } in &ledger.entries {
        let [event, market, selection] = board.card.cells(&bet.legs);
        if let Some(placed) = entry.pays_placed.filter(|_| entry.returned.is_none()) {
            notes.push(format!("{}'s each-way bet on {selection} pays {placed} for a place alone.", bet.who));
        }
        let mut row = vec![bet.who.clone(), event, market, selection];
        row.extend([bet.stake.to_string(), bet.price.to_string(), entry.pays.to_string()]);
        let odds = [words::chance(board, entry.probability), words::edge(entry.edge)];
        row.extend(
            odds.map(|text| if entry.returned.is_some() { String::new() } else { text })
                .into_iter()
                .filter(|_| shows_odds),
        );
        row.extend(any_settled.then(|| match entry.profit() {
            Some(_) if entry.refunded => "refunded".to_owned(),
            Some(profit) => profit.signed(),
            None => "open".to_owned(),
        }));
        grid.row(row);
    }
    page.grid(grid).list(notes);
    match ledger.settled() {
        Some(profit) => settle(page, ledger, profit, reader),
        None if reader == Reader::GameMaster => prospects(page, board, ledger),
        None => {}
    }
}

fn settle(page: &mut Page, ledger: &Ledger, profit: Money, reader: Reader) {
    let mut grid = Grid::new(["Who", "Staked", "Collects", "Up or down"]);
    for account in ledger.accounts() {
        grid.row([
            account.who.to_owned(),
            account.staked.to_string(),
            account.returned.to_string(),
            account.profit.signed(),
        ]);
    }
    grid.row(["The bookmaker", "", "", &profit.signed()]);
    page.heading("Settling up").grid(grid);
    if reader == Reader::GameMaster && profit < -ledger.bank {
        let (bank, short) = (ledger.bank, -profit - ledger.bank);
        page.say(format!(
            "The bookmaker is broke: with a bank of {bank} and all the stakes, he is {short} short."
        ));
    }
}

fn prospects(page: &mut Page, board: &Board, ledger: &Ledger) {
    let mut grid = Grid::new(["His evening", "Profit"]);
    let marks = [
        ("The worst", 0.0),
        ("Bad (1 in 20)", 0.05),
        ("Middling", 0.5),
        ("Good (1 in 20)", 0.95),
        ("The best", 1.0),
    ];
    for (state, chance) in marks {
        grid.row([state.to_owned(), ledger.quantile(chance).signed()]);
    }
    grid.row(["On average".to_owned(), ledger.expected().signed()]);
    page.heading("The bookmaker's prospects").grid(grid).say(format!(
        "He holds {} in stakes. His chance of a loss is {}, and of going broke with a bank of {} is {}.",
        ledger.staked(),
        words::chance(board, ledger.chance_of_loss()),
        ledger.bank,
        words::chance(board, ledger.chance_of_going_broke()),
    ));
}
