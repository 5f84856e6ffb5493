//! The table of rounds, and the cells that are changed in it.

use super::text::box_text;
use crate::collections::Map;
use crate::deal::input::options::{Options, Start};
use crate::deal::input::roster::Entry;
use crate::deal::input::sheet::Sheet;
use crate::deal::input::sheet::headings::looks_like_a_round;
use crate::deal::problem::Problem;

/// A player's name, a round from 0, and the cell's new text.
pub type Edit = (String, usize, String);

/// The problem's sheet with a column for every round, and with the edits that name one of its cells.
fn with_edits(problem: &Problem, edits: &[Edit]) -> Sheet {
    let roster = problem.roster();
    let rows: Map<&String, usize> = problem.players().iter().zip(0..).collect();
    let mut sheet = roster.sheet.clone();
    // What was read as a round stays one, whatever is now typed into it.
    if roster.question.is_none() {
        sheet.known_rounds.clone_from(&roster.columns.rounds);
        sheet.known_rounds.sort_unstable();
    }
    for (player, round, text) in edits {
        if let Some((&row, &column)) = rows.get(player).zip(roster.columns.rounds.get(*round)) {
            sheet.rows[row].set(column, text);
        }
    }
    sheet
}

/// The edited sheet, and the options by which it has the same rounds as the problem.
pub fn edited(problem: &Problem, edits: &[Edit], options: Options) -> (Sheet, Options) {
    let (sheet, columns) = (with_edits(problem, edits), &problem.roster().columns);
    if options.start != Start::Next {
        return (sheet, options);
    }
    // A cell that is fixed in the next round must not make it history, or bring in those after it.
    let is_later = |&(column, heading): &(usize, &str)| {
        looks_like_a_round(heading) && !columns.is_in_use(column)
    };
    let later = sheet.headings.texts().filter(is_later).map(|(_, heading)| heading);
    let options = later.fold(options.history(problem.history()), Options::keep);
    (sheet, options)
}

/// The edited sheet as text for a box, the same way round as it came.
pub fn as_edited_text(problem: &Problem, edits: &[Edit]) -> String {
    box_text(with_edits(problem, edits).into_original_layout(&problem.roster().columns.rounds))
}

/// Player by player, what the sheet has in each round.
pub fn given_cells(problem: &Problem) -> impl Iterator<Item = impl Iterator<Item = &str>> {
    let (rows, rounds) = (&problem.roster().sheet.rows, &problem.roster().columns.rounds);
    rows.iter().map(|row| rounds.iter().map(|&column| row.cell(column).trim()))
}

/// The heading of each round in which the sheet gives anybody anything.
pub fn filled_rounds(problem: &Problem) -> impl Iterator<Item = &str> {
    let is_filled = |round: usize| {
        let mut entries = (0..problem.players().len()).map(|it| problem.roster().before(it, round));
        entries.any(|entry| !matches!(entry, Entry::Blank | Entry::Away))
    };
    problem.headings().enumerate().filter(move |&(round, _)| is_filled(round)).map(|it| it.1)
}

/// How many of the first rounds are history.
pub fn history(problem: &Problem) -> usize {
    problem.history()
}
