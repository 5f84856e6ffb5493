//! A deal in which repeats cannot be avoided: each player's items come evenly, and far apart.
//!
//! It draws as many rounds as it can without a repeat, and a [`Rota`] deals the rest.

use std::sync::Arc;

use super::rota::{Method, Rota, STEPS_A_COST};
use super::{chain, offs, transport};
use crate::deal::bans::Bans;
use crate::deal::problem::Problem;
use crate::deal::puzzle::Puzzle;
use crate::deal::solve;
use crate::error::{Cause, Result};
use crate::limits::{Limit, REPEAT_PAIRS, REPEAT_STEPS};
use crate::random::Random;

/// Whether the sheet's own cells have a repeat.
pub(super) fn has_given_repeats(puzzle: &Puzzle) -> bool {
    (0..puzzle.players).any(|player| {
        let mut items: Vec<u32> =
            puzzle.row(player).iter().copied().filter(|&item| item < puzzle.off()).collect();
        items.sort_unstable();
        items.windows(2).any(|pair| pair[0] == pair[1])
            || items.iter().any(|&item| !puzzle.allows(player, item))
    })
}

/// Fails if the sizes alone show that repeats are needed, and that there are too many to spread.
pub(super) fn require_within_limits(puzzle: &Puzzle, is_needed: bool) -> Result<()> {
    let (players, choices) = (u64::from(puzzle.players), u64::from(puzzle.choices()));
    let later = (longest_opening(puzzle)..puzzle.rounds).map(|round| puzzle.open_in(round).count());
    let is_needed = is_needed
        || (puzzle.offs.is_none()
            && (0..puzzle.players).any(|it| puzzle.open_of(it).count() > choices as usize));
    let steps = later.sum::<usize>() as u64 * choices * STEPS_A_COST as u64;
    let has_a_method =
        Method::for_size(puzzle) == Method::Hungarian || choices <= transport::MOST_ITEMS.into();
    if is_needed && (!has_a_method || players * choices > REPEAT_PAIRS || steps > REPEAT_STEPS) {
        return Err(Limit::Repeats.into_error());
    }
    Ok(())
}

pub(super) fn draw(problem: &Problem, random: &mut Random) -> Result<Vec<u32>> {
    let (strict, roster) = (&problem.0.puzzle, &problem.0.roster);
    require_within_limits(strict, true)?;
    let bans =
        Arc::new(Bans::new(roster.nevers.clone(), roster.groups.clone(), roster.items.len()));
    let puzzle = Puzzle { bans, ..Puzzle::clone(strict) };
    let mut rota = Rota::new(problem, &puzzle, opening(problem, random)?);
    rota.deal(random)?;
    if rota.has_even_offs() {
        return Ok(rota.cells);
    }
    // Absences or bans have put the turns off out of step, so they are settled first.
    let draft = if puzzle.switches.pro_rata { &rota.cells[..] } else { &[] };
    let pinned = Puzzle { cells: offs::shared_out(problem, &puzzle, draft)?, ..puzzle.clone() };
    let mut rota = Rota::new(problem, &pinned, pinned.cells.clone());
    let dealt = rota.deal(random);
    problem.control().check(0)?;
    if dealt.is_ok() {
        return Ok(rota.cells);
    }
    Err(match offs::obstacle(&puzzle, problem.control())? {
        Some(obstacle) => solve::explain(problem, &puzzle, &obstacle),
        None => Limit::DealSearch.into_error(),
    })
}

/// One round more than there are items can still go without a repeat, if it is a turn off. Shares
/// of the duties are for the whole deal, and say nothing of its first rounds alone.
fn longest_opening(puzzle: &Puzzle) -> u32 {
    match puzzle.offs {
        Some(_) if puzzle.switches.pro_rata => 0,
        Some(_) => puzzle.rounds.min(puzzle.items().max(puzzle.players)),
        None => puzzle.rounds.min(puzzle.items()),
    }
}

/// The cells, with as many of the first rounds filled as can be without a repeat.
fn opening(problem: &Problem, random: &mut Random) -> Result<Vec<u32>> {
    let (puzzle, control) = (&problem.0.puzzle, problem.control());
    let mut cells = puzzle.cells.clone();
    let longest = longest_opening(puzzle);
    let (mut possible, mut impossible, mut rounds) = (0, longest + 1, longest);
    while possible + 1 < impossible {
        let shorter = Arc::new(puzzle.shortened(rounds));
        let is_sound = !has_given_repeats(&shorter) && shorter.keeps_its_offs();
        match is_sound.then(|| solve::quickly(&shorter, random, control)).flatten() {
            Some(start) => {
                let mixed = chain::mix(&shorter, &start, random, control)?;
                for (row, first) in
                    cells.chunks_mut(puzzle.rounds as usize).zip(mixed.chunks(rounds as usize))
                {
                    row[..first.len()].copy_from_slice(first);
                }
                possible = rounds;
            }
            None => impossible = rounds,
        }
        rounds = possible.midpoint(impossible);
    }
    Ok(cells)
}
