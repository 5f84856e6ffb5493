//! Finds one deal, or proves that there is none.

mod colour;
mod obstacle;
mod sat;
mod search;
mod words;

use std::sync::Arc;

pub(super) use self::obstacle::{Obstacle, fill_round};
pub(super) use self::words::{explain, too_few_items};
use super::board::Board;
use super::puzzle::{Cell, Puzzle};
use super::tree::Tree;
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::random::Random;
use crate::work::Budget;
use crate::work::Control;

/// Up to this many cells times items, a search from nothing is quick.
const SMALL: u64 = 4_000_000;
/// The items that a search may look at, besides a number for each cell.
const SEARCH_STEPS: u64 = 20_000_000;
const SEARCH_STEPS_A_CELL: u64 = 2_000;

/// The cells of a deal, or why there is none.
pub(super) type Verdict = std::result::Result<Vec<u32>, Obstacle>;

/// The given cells must break no rule. It uses no seed, so neither does the verdict.
pub(super) fn decide(puzzle: &Arc<Puzzle>, control: &Control) -> Result<Verdict> {
    let random = &mut Random::new(0);
    if let Some(obstacle) = obstacle::in_any_line(puzzle, control)? {
        return Ok(Err(obstacle));
    }
    let mut board = cyclic(puzzle, random);
    let totals = match obstacle::totals(&board, control)? {
        Ok(totals) => totals,
        Err(obstacle) => return Ok(Err(obstacle)),
    };
    if puzzle.is_easy() {
        colour::complete(&mut board, totals, random, control)?;
        return Ok(Ok(board.cells));
    }
    // A quick search settles most, and a proof that there is none is mostly quick too.
    let quick = |board, random: &mut Random| {
        search::complete(board, random, search_effort(puzzle, 1, control))
    };
    if let Some(cells) = quick(board, random).or_else(|| fresh(puzzle, random, control)) {
        return Ok(Ok(cells));
    }
    let long =
        |random| search::complete(Board::new(puzzle), random, search_effort(puzzle, 20, control));
    let verdict = sat::decide(puzzle, sat::Patience::Little, control)
        .or_else(|| by_counting(puzzle, control))
        .or_else(|| long(random).map(Ok))
        .or_else(|| sat::decide(puzzle, sat::Patience::Much, control));
    control.check(0)?;
    verdict.ok_or_else(|| Limit::DealSearch.into_error())
}

/// Rounds that are all alike hold a solver up, but leave a count few states.
fn by_counting(puzzle: &Arc<Puzzle>, control: &Control) -> Option<Verdict> {
    let tree = Tree::new(puzzle, &mut Budget::new(5 * SEARCH_STEPS, control))?;
    Some(if tree.total > 0 { Ok(tree.pick(0)) } else { Err(Obstacle::Search) })
}

/// A deal, unless counting rules one out or a quick search finds none.
pub(super) fn quickly(
    puzzle: &Arc<Puzzle>,
    random: &mut Random,
    control: &Control,
) -> Option<Vec<u32>> {
    obstacle::in_any_line(puzzle, control).ok()?.is_none().then_some(())?;
    let mut board = cyclic(puzzle, random);
    let totals = obstacle::totals(&board, control).ok()?.ok()?;
    if !puzzle.is_easy() {
        return search::complete(board, random, search_effort(puzzle, 1, control));
    }
    colour::complete(&mut board, totals, random, control).ok().map(|()| board.cells)
}

/// A deal that owes nothing to any other, if one is found quickly.
pub(super) fn fresh(
    puzzle: &Arc<Puzzle>,
    random: &mut Random,
    control: &Control,
) -> Option<Vec<u32>> {
    let is_small = puzzle.cells.len() as u64 * u64::from(puzzle.choices()) <= SMALL;
    // A search from nothing leaves no pattern, which a chain might never get rid of.
    let searched = is_small
        .then(|| search::complete(Board::new(puzzle), random, search_effort(puzzle, 1, control)));
    searched.flatten().or_else(|| quickly(puzzle, random, control))
}

fn search_effort<'c>(puzzle: &Puzzle, times: u64, control: &'c Control) -> Budget<'c> {
    let for_cells = (SEARCH_STEPS_A_CELL * puzzle.cells.len() as u64).min(50 * SEARCH_STEPS);
    Budget::new(times * SEARCH_STEPS.min(100 * for_cells) + for_cells, control)
}

/// Stands the players and the places in two shuffled rings, and turns one against the other from
/// round to round. What does not fit is left open.
fn cyclic(puzzle: &Arc<Puzzle>, random: &mut Random) -> Board {
    let mut board = Board::new(puzzle);
    let mut players: Vec<u32> = (0..puzzle.players).collect();
    random.shuffle(&mut players);
    if puzzle.switches.one_loop && 2 * puzzle.rounds > puzzle.players {
        zigzag(&mut board, &players);
        return board;
    }
    let mut ring = players.clone();
    if !puzzle.switches.each_other {
        let offs = puzzle.offs.iter().flat_map(|offs| offs.by_round.iter().max());
        let places = (0..).zip(puzzle.places.iter().chain(offs));
        ring =
            places.flat_map(|(item, &places)| std::iter::repeat_n(item, places as usize)).collect();
        random.shuffle(&mut ring);
    }
    let mut turns: Vec<usize> = (usize::from(puzzle.switches.each_other)..ring.len()).collect();
    random.shuffle(&mut turns);
    for (round, turn) in (0..puzzle.rounds).zip(turns) {
        for (&player, &item) in players.iter().zip(ring[turn..].iter().chain(&ring[..turn])) {
            let cell = Cell { round, player };
            if puzzle.is_open(cell) && board.fits(cell, item) {
                board.place(cell, item);
            }
        }
    }
    board
}

/// Walecki's circles, each in both directions. They share no pair, and use up all the pairs of an odd
/// number of players, or all but one round's worth of an even number.
fn zigzag(board: &mut Board, players: &[u32]) {
    let puzzle = Arc::clone(&board.puzzle);
    let (rim, hubs) = players.split_at(players.len().saturating_sub(1) / 2 * 2);
    for round in 0..puzzle.rounds.min(rim.len() as u32) {
        let offset =
            |step: usize| if step % 2 == 1 { step.div_ceil(2) } else { rim.len() - step / 2 };
        let mut circle: Vec<u32> = (0..rim.len())
            .map(|step| rim[(round as usize / 2 + offset(step)) % rim.len()])
            .collect();
        for (&hub, at) in hubs.iter().zip([rim.len(), rim.len() / 2]) {
            circle.insert(at, hub);
        }
        if round % 2 == 1 {
            circle.reverse();
        }
        for (&player, &item) in circle.iter().zip(circle.iter().cycle().skip(1)) {
            let cell = Cell { round, player };
            if puzzle.is_open(cell) && board.fits(cell, item) {
                board.place(cell, item);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deal::{Options, Problem, Sheet, check};

    /// Local search finds nearly every small deal first, so the solver is tried by itself here.
    #[test]
    fn the_complete_search_agrees_with_counting() {
        let (mut random, control, mut verdicts) = (Random::new(1), Control::new(), [0; 2]);
        for _ in 0..1_500 {
            let (players, rounds, each_other) =
                (3 + random.index(3), 1 + random.index(3), random.coin());
            let names = &["A", "B", "C", "D", "E"][..players];
            let items = if each_other { names } else { &["x", "y", "z"] };
            let mut rows = vec![["name", "never", "1", "2", "3"][..2 + rounds].to_vec()];
            for &name in names {
                let cell = |_| {
                    ["", "", "", "", "", "", "-", items[random.index(items.len())]][random.index(8)]
                };
                rows.push([name].into_iter().chain((0..=rounds).map(cell)).collect());
            }
            let options = match each_other {
                true => {
                    Options::new().each_other(true).no_mutual(random.coin()).one_loop(random.coin())
                }
                false => {
                    Options::new().items([["x", "x*2"][random.index(2)], "y", "z"]).sit_out(true)
                }
            };
            let problem =
                Problem::from_sheet(Sheet::from_rows(rows.clone()).unwrap(), &options).unwrap();
            if check(&problem).is_empty() {
                let exists = Tree::new(&problem.0.puzzle, &mut Budget::new(u64::MAX, &control))
                    .unwrap()
                    .total
                    > 0;
                let verdict =
                    sat::decide(&problem.0.puzzle, sat::Patience::Much, &control).unwrap();
                assert_eq!(verdict.is_ok(), exists, "{rows:?} {options:?}");
                verdicts[usize::from(exists)] += 1;
            }
        }
        assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
    }
}
