//! Bipartite edge colouring by alternating paths, as in the proof of König's theorem.
//!
//! It takes the items that each player is to have, and gives each of those a round. Players and
//! items are the nodes, "is to have" is an edge, and rounds are the colours. A player has one edge
//! of each colour, and an item as many as it has places. The theorem says that this is possible
//! whenever no node has too many edges in all, so it never fails.

use crate::deal::model::{Board, Cell, OPEN};
use crate::error::Result;
use crate::random::Random;
use crate::work::{Control, Stage};

/// Completes the board so that each player has their `totals`. The instance has no given cells, so
/// whatever is on the board may be moved.
pub(super) fn colour_edges(
    board: &mut Board,
    mut totals: Vec<Vec<u32>>,
    random: &mut Random,
    control: &Control,
) -> Result<()> {
    keep_what_is_wanted(board, &mut totals);
    let rounds = 0..board.instance.rounds;
    for (player, items) in (0..).zip(totals) {
        let mut open: Vec<u32> =
            rounds.clone().filter(|&round| board.get(Cell { round, player }) == OPEN).collect();
        control.check_cancelled()?;
        control.report(Stage::Searching, player.into(), board.instance.players.into());
        for item in items {
            let has_a_place = |&round: &u32| board.free_places(round, item) > 0;
            let other =
                rounds.clone().find(has_a_place).expect("the totals leave the item a place");
            let round = open.swap_remove(open.iter().position(has_a_place).unwrap_or(0));
            free_a_place(board, item, round, other, random);
            board.place(Cell { round, player }, item);
        }
    }
    Ok(())
}

/// Takes off the board what is not in the `totals`, and out of the `totals` what is on the board.
fn keep_what_is_wanted(board: &mut Board, totals: &mut [Vec<u32>]) {
    // For each item, how often the player in hand still lacks it. It is all zeros between players.
    let mut lacking = vec![0u32; board.instance.choices() as usize];
    for (player, items) in (0..).zip(totals) {
        items.iter().for_each(|&item| lacking[item as usize] += 1);
        for cell in (0..board.instance.rounds).map(|round| Cell { round, player }) {
            match lacking.get_mut(board.get(cell) as usize) {
                Some(0) => _ = board.take(cell),
                Some(count) => *count -= 1,
                None => {}
            }
        }
        items.retain(|&item| {
            let is_lacking = lacking[item as usize] > 0;
            lacking[item as usize] -= u32::from(is_lacking);
            is_lacking
        });
    }
}

/// Frees a place of the item in `round`, given that it has a free one in `other`.
///
/// A holder swaps their items of the two rounds. If the item that this brings into `round` is full
/// there, one of its holders swaps too, and so on along an alternating path.
fn free_a_place(board: &mut Board, item: u32, round: u32, other: u32, random: &mut Random) {
    let any_holder = |board: &Board, item, random: &mut Random| {
        board.holder(round, item, random.below(board.taken(round, item).into()) as u32)
    };
    while board.free_places(round, item) == 0 {
        let mut cell = any_holder(board, item, random);
        let mut outgoing = board.take(cell);
        loop {
            let in_other = Cell { round: other, ..cell };
            let incoming = (board.get(in_other) != OPEN).then(|| board.take(in_other));
            board.place(in_other, outgoing);
            let Some(incoming) = incoming else { break };
            if board.free_places(round, incoming) > 0 {
                board.place(cell, incoming);
                break;
            }
            let next = any_holder(board, incoming, random);
            outgoing = board.take(next);
            board.place(cell, incoming);
            cell = next;
        }
    }
}
