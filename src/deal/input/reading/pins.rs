//! Players who have one item in every round, such as a table by the door.

use crate::deal::input::roster::{Entry, Roster};
use crate::deal::model::Constraints;
use crate::text::printable;

/// With fewer rounds than this, the same item in each is as likely a slip.
const FEWEST_ROUNDS: usize = 3;

/// `roster.pins` has those that a column gives. This fills their empty cells, and adds those whose
/// cells say the same.
pub(super) fn settle(roster: &mut Roster, constraints: Constraints) {
    let (rounds, history) = (roster.rounds(), roster.history);
    // Under these rules such a row is valid as it is, or is what a check is there to find.
    let may_infer = !(constraints.repeat || constraints.sit_out || constraints.each_other);
    for player in 0..roster.pins.len() {
        if let Some(item) = roster.pins[player] {
            let row = &mut roster.entries[player * rounds..][history..rounds];
            row.iter_mut().filter(|it| **it == Entry::Blank).for_each(|it| *it = Entry::Item(item));
        } else if let Some(item) = only_item(roster.row(player), history).filter(|_| may_infer) {
            roster.pins[player] = Some(item);
            let [name, item] = [&roster.player_names()[player], &roster.items[item as usize]]
                .map(|it| printable(it));
            roster.notes.push(
                format!("{name} has {item} in every round, which counts as no repeat.").into(),
            );
        }
    }
}

/// The item that fills all of the row after its history, and enough rounds running.
fn only_item(row: &[Entry], history: usize) -> Option<u32> {
    let present = || row.iter().rev().filter(|&&entry| entry != Entry::Away);
    let last = *present().next()?;
    let to_fill = row[history..].iter().filter(|&&entry| entry != Entry::Away).count();
    last.item().filter(|_| {
        to_fill > 0 && present().take_while(|&&it| it == last).count() >= to_fill.max(FEWEST_ROUNDS)
    })
}
