//! Changes to single cells of a problem's sheet, as the page makes them.

use super::problem::Problem;
use super::sheet::Sheet;
use crate::collections::Map;

/// A player's name, a round from 0, and the cell's new text.
pub type Edit<'a> = (&'a str, usize, &'a str);

/// The sheet with a column for every round, and with the edits that name one of its cells.
pub fn with_edits(problem: &Problem, edits: &[Edit<'_>]) -> Sheet {
    let roster = &problem.0.roster;
    let rows: Map<&str, usize> = problem.players().iter().map(String::as_str).zip(0..).collect();
    let mut sheet = roster.sheet.clone();
    // An edit does not make a round any less of one.
    if roster.question.is_none() {
        sheet.known_rounds.clone_from(&roster.columns.rounds);
        sheet.known_rounds.sort_unstable();
    }
    for &(player, round, text) in edits {
        if let Some((&row, &column)) = rows.get(player).zip(roster.columns.rounds.get(round)) {
            sheet.rows[row].set(column, text);
        }
    }
    sheet
}

/// Player by player, what such a sheet has in each round.
pub fn given_cells<'a>(problem: &Problem, sheet: &'a Sheet) -> Vec<Vec<&'a str>> {
    let rounds = &problem.0.roster.columns.rounds;
    sheet
        .rows
        .iter()
        .map(|row| rounds.iter().map(|&column| row.cell(column).trim()).collect())
        .collect()
}
