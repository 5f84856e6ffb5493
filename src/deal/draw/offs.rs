//! Turns off in a deal that has repeats.

use crate::deal::flow::Flow;
use crate::deal::problem::Problem;
use crate::deal::puzzle::{Cell, Puzzle};
use crate::deal::solve::{self, Obstacle};
use crate::error::Result;
use crate::work::Control;

/// The given cells, and turns off in enough of the open ones. It starts from those of the `draft`,
/// which may have no cells at all.
pub(super) fn shared_out(problem: &Problem, puzzle: &Puzzle, draft: &[u32]) -> Result<Vec<u32>> {
    let (mut cells, off) = (puzzle.cells.clone(), puzzle.off());
    let Some(offs) = &puzzle.offs else { return Ok(cells) };
    let in_round = |round| {
        (0..puzzle.players).filter(|&player| puzzle.given(Cell { round, player }) == off).count()
            as u32
    };
    let of_player = |player| puzzle.row(player).iter().filter(|&&item| item == off).count() as u32;
    let by_round: Vec<u32> =
        (0..).zip(&offs.by_round).map(|(round, all)| all - in_round(round)).collect();
    let short_of = |with_extra: bool| {
        let totals = offs.least.iter().zip(&offs.may_have_extra);
        let totals = totals.map(|(least, &may)| least + u32::from(with_extra && may));
        (0..).zip(totals).map(|(player, total)| total.saturating_sub(of_player(player))).collect()
    };
    let drafted = || {
        let offs = (0..).zip(draft).filter(|&(_, &item)| item == off);
        offs.map(|(at, _): (u32, _)| Cell { round: at % puzzle.rounds, player: at / puzzle.rounds })
    };
    let mut least = Flow::new(short_of(false), by_round.clone(), |player, round| {
        puzzle.is_open(Cell { round, player })
    });
    let mut all =
        Flow::new(by_round, short_of(true), |round, player| puzzle.is_open(Cell { round, player }));
    drafted().for_each(|cell| least.suggest(cell.player, cell.round));
    let is_stuck = least.fill(problem.control())?.is_some();
    for (player, rounds) in (0..).zip(&least.chosen) {
        rounds.iter().for_each(|&round| all.suggest(round, player));
    }
    let is_left_over = |cell: &Cell| !least.chosen[cell.player as usize].contains(&cell.round);
    drafted().filter(is_left_over).for_each(|cell| all.suggest(cell.round, cell.player));
    if is_stuck || all.fill(problem.control())?.is_some() {
        return Err(solve::explain(problem, puzzle, &Obstacle::Offs));
    }
    for (round, players) in (0..).zip(&all.chosen) {
        players.iter().for_each(|&player| cells[puzzle.index(Cell { round, player })] = off);
    }
    Ok(cells)
}

/// Why even turns off do not go with the bans, if the totals show that.
///
/// Each player must fill a least number of places, and may fill at most one more. It is not asked
/// that those lie in different rounds, so only a failure proves anything.
pub(super) fn obstacle(puzzle: &Puzzle, control: &Control) -> Result<Option<Obstacle>> {
    let Some(offs) = &puzzle.offs else { return Ok(None) };
    let items = puzzle.items();
    let mut free: Vec<u32> = puzzle.places.repeat(puzzle.rounds as usize);
    let (mut least, mut most) = (Vec::new(), Vec::new());
    for (player, &least_offs) in (0..).zip(&offs.least) {
        for (round, &item) in (0..).zip(puzzle.row(player)).filter(|&(_, &item)| item < items) {
            let places = &mut free[round * items as usize + item as usize];
            *places = places.saturating_sub(1);
        }
        let given_offs =
            puzzle.row(player).iter().filter(|&&item| item == puzzle.off()).count() as u32;
        let work = |offs: u32| {
            (puzzle.open_of(player).count() as u32).saturating_sub(offs.saturating_sub(given_offs))
        };
        least.push(work(least_offs + u32::from(offs.extras > 0)));
        most.push(work(least_offs));
    }
    let fits = |player: u32, place: u32| {
        puzzle.is_open(Cell { round: place / items, player })
            && puzzle.allows(player, place % items)
    };
    if let Some(stuck) = Flow::new(least, free.clone(), fits).fill(control)? {
        return Ok(Some(Obstacle::Idle { players: stuck.takers }));
    }
    // Places may stay empty only in a round in which nobody is off.
    for (places, _) in
        free.chunks_mut(items as usize).zip(&offs.by_round).filter(|&(_, &off)| off == 0)
    {
        places.fill(0);
    }
    let stuck = Flow::new(free, most, |place, player| fits(player, place)).fill(control)?;
    Ok(stuck.map(|stuck| {
        let mut items: Vec<u32> = stuck.takers.iter().map(|place| place % items).collect();
        items.sort_unstable();
        items.dedup();
        Obstacle::Busy { items }
    }))
}
