//! A deal as a table, with a row for each player and a column for each round.

use crate::deal::{Deal, Problem};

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
