//! Who stays together in groups.

use super::cells::group_of;
use super::remarks::Remarks;
use crate::collections::Map;
use crate::deal::input::names::{Names, means_nothing};
use crate::deal::input::sheet::Sheet;
use crate::text::printable;

/// For each player, the first of those whom they stay with. A cell of the `column` has a label that they
/// share, or else the names of others.
pub(super) fn read(
    sheet: &Sheet,
    column: Option<usize>,
    players: &Names,
    remarks: &mut Remarks,
) -> Vec<u32> {
    let mut firsts = Vec::from_iter(0..sheet.rows.len() as u32);
    let Some(column) = column else { return firsts };
    let (mut by_label, mut labelled) = (Map::default(), Vec::new());
    for (player, row) in (0..).zip(&sheet.rows).filter(|(_, row)| !means_nothing(row.cell(column)))
    {
        let Some(label) = group_of(row, column) else { continue };
        let cell = row.cell(column);
        let named = || cell.split([';', ',', '&']).map(|name| players.find(name)).collect();
        // A number is a label, even where the players are numbers too.
        let named = players
            .find(cell)
            .map(|it| vec![it])
            .or_else(named)
            .filter(|_| label.parse::<f64>().is_err());
        let others = named.unwrap_or_else(|| vec![*by_label.entry(label).or_insert(player)]);
        others.into_iter().for_each(|other| unite(&mut firsts, player, other));
        labelled.push(player);
    }
    let mut sizes = vec![0u32; firsts.len()];
    for player in 0..firsts.len() {
        firsts[player] = firsts[firsts[player] as usize];
        sizes[firsts[player] as usize] += 1;
    }
    let alone = labelled.into_iter().filter(|&player| sizes[firsts[player as usize] as usize] == 1);
    remarks.warn(alone.map(|player| &sheet.rows[player as usize]).map(|row| {
        let (place, label) = (sheet.place_of_row(row), printable(row.cell(column).trim()));
        format!(
            "{place}: nobody else has `{label}` under `{}`, so it keeps nobody together",
            sheet.heading(column)
        )
    }));
    firsts
}

/// Union-find, in which each player points to an earlier one.
fn unite(firsts: &mut [u32], a: u32, b: u32) {
    let mut root = |mut at: u32| {
        while firsts[at as usize] != at {
            firsts[at as usize] = firsts[firsts[at as usize] as usize];
            at = firsts[at as usize];
        }
        at
    };
    let (a, b) = (root(a), root(b));
    firsts[a.max(b) as usize] = a.min(b);
}
