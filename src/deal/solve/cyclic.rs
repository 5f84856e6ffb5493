//! A first partial solution, from a cyclic Latin rectangle or from Walecki's construction.
//!
//! It takes an instance, and gives a board that is filled wherever the pattern breaks no rule. With
//! few bans that is nearly everywhere, which leaves the flows and the searches little to do.

use std::sync::Arc;

use crate::deal::model::{Board, Cell, Instance};
use crate::random::Random;

/// Stands the players and the places in two shuffled rings, and turns one against the other by a
/// different shift in each round.
pub(super) fn cyclic_start(instance: &Arc<Instance>, random: &mut Random) -> Board {
    let mut board = Board::new(instance);
    let mut players: Vec<u32> = (0..instance.players).collect();
    random.shuffle(&mut players);
    // So many rounds leave a search too few unused pairs to join short cycles with.
    if instance.constraints.one_loop && 2 * instance.rounds > instance.players {
        walecki(&mut board, &players);
        return board;
    }
    let each_other = instance.constraints.each_other;
    let ring = if each_other { players.clone() } else { shuffled_places(instance, random) };
    // With a shift of 0, the players would draw themselves.
    let mut shifts: Vec<usize> = (usize::from(each_other)..ring.len()).collect();
    random.shuffle(&mut shifts);
    for (round, shift) in (0..instance.rounds).zip(shifts) {
        for (&player, &item) in players.iter().zip(ring[shift..].iter().chain(&ring[..shift])) {
            place_if_it_fits(&mut board, Cell { round, player }, item);
        }
    }
    board
}

/// Each item once for each of its places, turns off included.
fn shuffled_places(instance: &Instance, random: &mut Random) -> Vec<u32> {
    let most_off = instance.quotas.iter().flat_map(|quotas| quotas.by_round.iter().max());
    let mut places: Vec<u32> = (0..)
        .zip(instance.places.iter().chain(most_off))
        .flat_map(|(item, &places)| std::iter::repeat_n(item, places as usize))
        .collect();
    random.shuffle(&mut places);
    places
}

/// Walecki's decomposition of a complete graph into Hamiltonian cycles, each used in both
/// directions. They use up all the pairs of an odd number of players, or all but one round's worth
/// of an even number.
///
/// All but one or two *hubs* stand on a rim. A cycle zigzags across the rim, as 0, 1, -1, 2, -2 and
/// so on, and takes in the hubs. The next starts one player further on.
fn walecki(board: &mut Board, players: &[u32]) {
    let (rim, hubs) = players.split_at(players.len().saturating_sub(1) / 2 * 2);
    let zigzag = |step: usize| if step % 2 == 1 { step.div_ceil(2) } else { rim.len() - step / 2 };
    for round in 0..board.instance.rounds.min(rim.len() as u32) {
        let start = round as usize / 2;
        let mut cycle: Vec<u32> =
            (0..rim.len()).map(|step| rim[(start + zigzag(step)) % rim.len()]).collect();
        for (&hub, at) in hubs.iter().zip([rim.len(), rim.len() / 2]) {
            cycle.insert(at, hub);
        }
        if round % 2 == 1 {
            cycle.reverse();
        }
        for (&player, &item) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
            place_if_it_fits(board, Cell { round, player }, item);
        }
    }
}

#[inline(always)]
fn place_if_it_fits(board: &mut Board, cell: Cell, item: u32) {
    if board.instance.is_open(cell) && board.fits(cell, item) {
        board.place(cell, item);
    }
}
