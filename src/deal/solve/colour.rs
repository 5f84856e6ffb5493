//! Spreads each player's items over the rounds, which is colouring the edges of a bipartite graph.

use crate::deal::board::Board;
use crate::deal::puzzle::{Cell, OPEN};
use crate::error::Result;
use crate::random::Random;
use crate::work::{Control, Stage};

/// Completes the board of an easy puzzle so that each player has their `totals`. By König's
/// theorem that never fails.
pub(super) fn complete(
    board: &mut Board,
    mut totals: Vec<Vec<u32>>,
    random: &mut Random,
    control: &Control,
) -> Result<()> {
    let rounds = 0..board.puzzle.rounds;
    let mut wanted = vec![0u32; board.puzzle.choices() as usize];
    // What is on the board stays if it is wanted, and only the rest is left in `totals`.
    for (player, items) in (0..).zip(&mut totals) {
        items.iter().for_each(|&item| wanted[item as usize] += 1);
        for cell in rounds.clone().map(|round| Cell { round, player }) {
            match wanted.get_mut(board.get(cell) as usize) {
                Some(0) => _ = board.take(cell),
                Some(count) => *count -= 1,
                None => {}
            }
        }
        items.retain(|&item| {
            let count = &mut wanted[item as usize];
            count.checked_sub(1).map(|fewer| *count = fewer).is_some()
        });
    }
    for (player, items) in (0..).zip(totals) {
        let mut open: Vec<u32> =
            rounds.clone().filter(|&round| board.get(Cell { round, player }) == OPEN).collect();
        control.check(0)?;
        control.report(Stage::Searching, player.into(), board.puzzle.players.into());
        for item in items {
            let has_room = |&round: &u32| board.room(round, item) > 0;
            let roomy = rounds.clone().find(has_room).expect("the totals leave the item room");
            let round = open.swap_remove(open.iter().position(has_room).unwrap_or(0));
            make_room(board, round, roomy, item, random);
            board.place(Cell { round, player }, item);
        }
    }
    Ok(())
}

/// Frees a place of the item in the round, by having a chain of players swap their items of that
/// round and of another, in which it has room.
fn make_room(board: &mut Board, round: u32, other: u32, item: u32, random: &mut Random) {
    let any_holder = |board: &Board, item, random: &mut Random| {
        board.holder(round, item, random.below(board.taken(round, item).into()) as u32)
    };
    while board.room(round, item) == 0 {
        let mut cell = any_holder(board, item, random);
        let mut moving = board.take(cell);
        loop {
            let twin = Cell { round: other, ..cell };
            let back = (board.get(twin) != OPEN).then(|| board.take(twin));
            board.place(twin, moving);
            let Some(back) = back else { break };
            if board.room(round, back) > 0 {
                board.place(cell, back);
                break;
            }
            let next = any_holder(board, back, random);
            moving = board.take(next);
            board.place(std::mem::replace(&mut cell, next), back);
        }
    }
}
