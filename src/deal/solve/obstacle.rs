//! Proofs by counting that no deal exists. Each is a flow that cannot be filled.

use std::sync::Arc;

use crate::deal::board::Board;
use crate::deal::flow::{Bottleneck, Flow};
use crate::deal::puzzle::{AWAY, Cell, Puzzle};
use crate::error::Result;
use crate::work::Control;

/// Past this many players times items, lines are not checked one by one. That may cost a reason or
/// a proof, but never gives a wrong one.
const MOST_PAIRS_IN_LINES: u64 = 200_000_000;

#[derive(Clone, Debug)]
pub(in crate::deal) enum Obstacle {
    /// More are present in the round than there are places.
    Crowded { round: u32 },
    /// In the round, these players can have only these items.
    Round { round: u32, players: Vec<u32>, items: Vec<u32> },
    /// In these rounds, the player can have only these items.
    Player { player: u32, rounds: Vec<u32>, items: Vec<u32> },
    /// Over all rounds, these players need more of these items than there is.
    Totals { players: Vec<u32>, items: Vec<u32> },
    /// The turns off cannot be shared out evenly.
    Offs,
    /// With repeats allowed, these players have too few places that they could fill.
    Idle { players: Vec<u32> },
    /// With repeats allowed, these items have more places than those who may have them can fill.
    Busy { items: Vec<u32> },
    /// A complete search found nothing.
    Search,
}

/// Items for these open cells of one round, each of which fits by itself. `hints` are tried first.
pub(in crate::deal) fn fill_round(
    board: &Board,
    cells: &[Cell],
    hints: &[u32],
    control: &Control,
) -> Result<std::result::Result<Vec<u32>, Bottleneck>> {
    let Some(&Cell { round, .. }) = cells.first() else { return Ok(Ok(Vec::new())) };
    let choices = board.puzzle.choices();
    let room = (0..choices).map(|item| board.room(round, item)).collect();
    let mut flow =
        Flow::new(vec![1; cells.len()], room, |at, item| board.fits(cells[at as usize], item));
    (0..).zip(hints).for_each(|(at, &item)| flow.suggest(at, item));
    Ok(flow.fill(control)?.map_or_else(|| Ok(flow.chosen.concat()), Err))
}

fn in_one_round(board: &Board, round: u32, control: &Control) -> Result<Option<Obstacle>> {
    let puzzle = &board.puzzle;
    if puzzle.offs.is_none() && u64::from(puzzle.present[round as usize]) > puzzle.all_places() {
        return Ok(Some(Obstacle::Crowded { round }));
    }
    let cells: Vec<Cell> = puzzle.open_in(round).collect();
    if let Some(players) = crowded_group(puzzle, round) {
        let is_other = |item: &u32| {
            players.binary_search(item).is_err() && puzzle.places_for(round, *item) > 0
        };
        let items = (0..puzzle.items()).filter(is_other).collect();
        return Ok(Some(Obstacle::Round { round, players, items }));
    }
    let stuck = fill_round(board, &cells, &[], control)?.err();
    Ok(stuck.map(|Bottleneck { takers, things }| {
        let players = takers.iter().map(|&at| cells[at as usize].player).collect();
        Obstacle::Round { round, players, items: things }
    }))
}

/// A group that is more than half of those present. A flow would find it too, but slowly.
fn crowded_group(puzzle: &Puzzle, round: u32) -> Option<Vec<u32>> {
    let groups = puzzle.bans.groups();
    let present =
        (0..).zip(groups).filter(|&(player, _)| puzzle.given(Cell { round, player }) != AWAY);
    let mut sizes = vec![0; groups.len()];
    present.clone().for_each(|(_, &group)| sizes[group as usize] += 1);
    let largest = sizes.iter().position(|&size| 2 * size > puzzle.present[round as usize])?;
    Some(
        present
            .filter(|&(_, &group)| group as usize == largest)
            .map(|(player, _)| player)
            .collect(),
    )
}

fn for_one_player(board: &Board, player: u32, control: &Control) -> Result<Option<Obstacle>> {
    let puzzle = &board.puzzle;
    let cells: Vec<Cell> = puzzle.open_of(player).collect();
    let mut room = vec![1; puzzle.items() as usize];
    room.extend(puzzle.offs.as_ref().map(|offs| {
        let most = offs.least[player as usize] + u32::from(offs.extras > 0);
        most.saturating_sub(board.offs(player))
    }));
    let mut flow =
        Flow::new(vec![1; cells.len()], room, |at, item| board.fits(cells[at as usize], item));
    Ok(flow.fill(control)?.map(|Bottleneck { takers, things }| {
        let rounds = takers.iter().map(|&at| cells[at as usize].round).collect();
        Obstacle::Player { player, rounds, items: things }
    }))
}

/// Looks at each round and each player alone.
pub(super) fn in_any_line(puzzle: &Arc<Puzzle>, control: &Control) -> Result<Option<Obstacle>> {
    let (board, is_easy) = (Board::new(puzzle), puzzle.is_easy());
    let affordable = MOST_PAIRS_IN_LINES / u64::from(puzzle.choices().max(puzzle.players));
    let alike = if is_easy { 1 } else { affordable as u32 };
    for round in 0..puzzle.rounds.min(alike) {
        if let Some(obstacle) = in_one_round(&board, round, control)? {
            return Ok(Some(obstacle));
        }
    }
    let may_run_short = |&player: &u32| {
        let barred =
            puzzle.bans.listed(player).len() as u32 + u32::from(puzzle.switches.each_other);
        !is_easy || barred + puzzle.rounds > puzzle.items()
    };
    for player in (0..puzzle.players).filter(may_run_short).take(affordable as usize / 8) {
        if let Some(obstacle) = for_one_player(&board, player, control)? {
            return Ok(Some(obstacle));
        }
    }
    Ok(None)
}

/// For each player, items for all of their open cells, so that no item is used more often than all
/// the rounds together have room for. It starts from what the board holds.
pub(super) fn totals(
    board: &Board,
    control: &Control,
) -> Result<std::result::Result<Vec<Vec<u32>>, Obstacle>> {
    let (puzzle, given) = (&board.puzzle, Board::new(&board.puzzle));
    let (players, off) = (0..puzzle.players, puzzle.off());
    let owed = |player: u32| {
        let least = puzzle.offs.as_ref().map_or(0, |offs| offs.least[player as usize]);
        least.saturating_sub(given.offs(player))
    };
    let wants: Option<Vec<u32>> = players
        .clone()
        .map(|player| (puzzle.open_of(player).count() as u32).checked_sub(owed(player)))
        .collect();
    let mut room: Vec<u32> = (0..)
        .zip(&puzzle.places)
        .map(|(item, places)| match puzzle.switches.each_other {
            true => puzzle.row(item).iter().filter(|&&cell| cell != AWAY).count() as u32,
            false => places * puzzle.rounds,
        })
        .collect();
    puzzle.cells.iter().filter(|&&item| item < off).for_each(|&item| room[item as usize] -= 1);
    room.extend(puzzle.offs.as_ref().map(|offs| offs.extras.saturating_sub(given.extras())));
    let Some(wants) = wants else { return Ok(Err(Obstacle::Offs)) };

    let allows = |player: u32, item: u32| match &puzzle.offs {
        Some(offs) if item == off => {
            offs.may_have_extra[player as usize] && !given.has_extra(player)
        }
        _ => puzzle.allows(player, item) && given.cell_with(player, item).is_none(),
    };
    let mut flow = Flow::new(wants, room, allows);
    for player in players.clone() {
        board
            .row(player)
            .iter()
            .filter(|&&item| item < off)
            .for_each(|&item| flow.suggest(player, item));
    }
    if let Some(Bottleneck { takers, things }) = flow.fill(control)? {
        return Ok(Err(Obstacle::Totals { players: takers, items: things }));
    }
    let mut totals = flow.chosen;
    for (player, items) in players.zip(&mut totals) {
        items.extend(std::iter::repeat_n(off, owed(player) as usize));
    }
    Ok(Ok(totals))
}

/// The most rounds that no count rules out, which are all possible if the puzzle is easy.
pub(super) fn most_rounds(puzzle: &Puzzle, control: &Control) -> Result<u32> {
    let passes = |rounds: u32| {
        let shorter = Arc::new(puzzle.shortened(rounds));
        let board = super::cyclic(&shorter, &mut crate::random::Random::new(0));
        Ok(in_any_line(&shorter, control)?.is_none() && totals(&board, control)?.is_ok())
    };
    let (mut possible, mut impossible) = (0, puzzle.rounds);
    while possible + 1 < impossible {
        let middle = possible.midpoint(impossible);
        let fits: Result<bool> = passes(middle);
        *(if fits? { &mut possible } else { &mut impossible }) = middle;
    }
    Ok(possible)
}
