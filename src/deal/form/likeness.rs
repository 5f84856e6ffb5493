//! What a sheet's rounds hold, as far as that shows before any option is known.

use crate::collections::Set;
use crate::deal::input::names::{key, means_away};
use crate::deal::input::sheet::Sheet;
use crate::deal::input::sheet::headings::looks_like_a_round;

/// The kind of deal that a sheet seems to be from.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Likeness {
    /// The players have drawn each other.
    EachOther,
    /// Its cells are such as `Group 2`.
    Groups,
    /// Its cells are such as `Rovers (H)`.
    League,
    /// Its cells are anything else.
    Items,
}

fn filled_cells(sheet: &Sheet) -> impl Iterator<Item = &str> {
    let rounds = sheet.headings.texts().filter(|&(_, heading)| looks_like_a_round(heading));
    let rounds = rounds.filter(|&(column, _)| column != sheet.side_column);
    let cells = rounds.flat_map(|(column, _)| sheet.rows.iter().map(move |it| it.cell(column)));
    cells.map(str::trim).filter(|cell| !cell.is_empty() && !means_away(cell))
}

/// Whether its text may give a deal away.
pub fn has_filled_rounds(sheet: &Sheet) -> bool {
    !sheet.has_player_rows() || filled_cells(sheet).next().is_some()
}

/// By what most of its filled cells are. `None` if it has none.
pub fn likeness(sheet: &Sheet) -> Option<Likeness> {
    let names: Set<String> = sheet.rows.iter().map(|it| key(it.cell(sheet.side_column))).collect();
    // A cell may have a whole name where the column has only the first.
    let is_a_name = |cell: &str| {
        names.contains(&key(cell))
            || cell.split_once(' ').is_some_and(|it| names.contains(&key(it.0)))
    };
    let all = filled_cells(sheet).count();
    let are_most =
        |test: &dyn Fn(&str) -> bool| 2 * filled_cells(sheet).filter(|it| test(it)).count() >= all;
    Some(match all {
        0 => return None,
        _ if are_most(&|cell| cell.ends_with(" (H)") || cell.ends_with(" (A)")) => Likeness::League,
        _ if are_most(&|cell| cell.starts_with("Group ")) => Likeness::Groups,
        _ if are_most(&is_a_name) => Likeness::EachOther,
        _ => Likeness::Items,
    })
}
