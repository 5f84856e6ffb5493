//! A deal as a table.

use crate::collections::Map;
use crate::deal::{Deal, Job, Problem};
use crate::report::table::{Align, lined_up};

/// With more rounds than this they go down the page, if there are then no more columns than the second.
const MOST_ROUNDS_ACROSS: usize = 10;
const MOST_COLUMNS: usize = 24;

/// The deal for reading. A long rota has a row for each round, and then each player's totals.
pub(super) fn table(deal: &Deal) -> String {
    let (problem, rules) = (deal.problem(), deal.problem().constraints());
    let (players, items) = (problem.players().len(), problem.items().len());
    let is_rota = problem.job() == Job::Items && !rules.each_other;
    let has_items_across = is_rota && items < players && (rules.sit_out || players > MOST_COLUMNS);
    let columns = if has_items_across { items } else { players };
    let is_long =
        problem.rounds() > MOST_ROUNDS_ACROSS && columns <= MOST_COLUMNS.min(problem.rounds());
    if !is_long {
        let first = if matches!(problem.job(), Job::League { .. }) { "Team" } else { "Player" };
        let rows = [headings(first, problem, str::to_owned)]
            .into_iter()
            .chain(player_rows(deal, str::to_owned));
        return lined_up(&Vec::from_iter(rows), &[]);
    }
    let across = if has_items_across { problem.items() } else { problem.players() };
    let row = |(round, heading): (usize, &str)| {
        let cells = match has_items_across {
            true => holders_by_item(deal, round),
            false => (0..players).map(|player| deal.text(round, player).to_owned()).collect(),
        };
        [vec![heading.to_owned()], cells].concat()
    };
    let rows = [[&["Round".to_owned()], across].concat()]
        .into_iter()
        .chain(problem.headings().enumerate().map(row));
    let by_round = lined_up(&Vec::from_iter(rows), &[]);
    if is_rota && (rules.repeat || rules.sit_out) {
        format!("{by_round}\n{}", totals(deal))
    } else {
        by_round
    }
}

fn holders_by_item(deal: &Deal, round: usize) -> Vec<String> {
    let (problem, holders) = (deal.problem(), Map::from_iter(deal.holders(round)));
    let names = |item: &String| {
        Vec::from_iter(
            holders.get(&**item).into_iter().flatten().map(|&it| &*problem.players()[it]),
        )
    };
    problem.items().iter().map(|item| names(item).join(", ")).collect()
}

/// How often each player has each item, history included.
fn totals(deal: &Deal) -> String {
    let problem = deal.problem();
    let items = if problem.items().len() > MOST_COLUMNS { &[] } else { problem.items() };
    let has_duties = problem.constraints().sit_out && items.len() != 1;
    let mut rows = vec![[&["Totals".to_owned()], items].concat()];
    rows[0].extend(has_duties.then(|| "Duties".to_owned()));
    for (player, name) in problem.players().iter().enumerate() {
        let had =
            Vec::from_iter((0..problem.rounds()).filter_map(|round| deal.item(round, player)));
        let counts = items.iter().map(|item| had.iter().filter(|&it| it == item).count());
        let counts = counts.chain(has_duties.then_some(had.len())).map(|count| count.to_string());
        rows.push([name.clone()].into_iter().chain(counts).collect());
    }
    let aligns = [vec![Align::Left], vec![Align::Right; rows[0].len()]].concat();
    if rows[0].len() > 1 { lined_up(&rows, &aligns) } else { String::new() }
}

/// `first` heads the players' names. `cell` makes each text fit for the table.
pub(super) fn headings(first: &str, problem: &Problem, cell: fn(&str) -> String) -> Vec<String> {
    [first].into_iter().chain(problem.headings()).map(cell).collect()
}

pub(super) fn player_rows(
    deal: &Deal,
    cell: fn(&str) -> String,
) -> impl Iterator<Item = Vec<String>> {
    deal.by_player()
        .map(move |(player, items)| [player].into_iter().chain(items).map(cell).collect())
}
