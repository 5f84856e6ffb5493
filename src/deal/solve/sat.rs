//! The complete search, for what counting does not rule out and local search does not find.

use std::sync::Arc;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::{Obstacle, Verdict};
use crate::collections::Map;
use crate::deal::board::Board;
use crate::deal::puzzle::{Cell, Puzzle};
use crate::limits::{DEAL_CONFLICTS, DEAL_VARIABLES};
use crate::work::{Control, Stage};

/// Each conflict of a larger formula takes longer, so it is allowed fewer.
const SMALL_FORMULA: u64 = 5_000;
/// Up to this many, a clause for each pair says "at most one".
const FEW: usize = 6;

#[derive(Clone, Copy)]
pub(super) enum Patience {
    Little,
    Much,
}

struct Watch<'c> {
    conflicts: u64,
    conflicts_left: u64,
    control: &'c Control,
}

impl Callbacks for Watch<'_> {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        self.conflicts += 1;
        self.control.report(Stage::Stepping, self.conflicts, self.conflicts + self.conflicts_left);
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.control.is_cancelled()
    }
}

struct Formula<'c> {
    solver: Solver<Watch<'c>>,
    /// For each open cell, by its index, the items that fit and the literal for each.
    options: Vec<Vec<(u32, Lit)>>,
}

/// `None` if it gives up.
pub(super) fn decide(
    puzzle: &Arc<Puzzle>,
    patience: Patience,
    control: &Control,
) -> Option<Verdict> {
    let (given, cells) = (Board::new(puzzle), puzzle.open_cells());
    let solver =
        Solver::new(SolverOpts::default(), Watch { conflicts: 0, conflicts_left: 0, control });
    let mut formula = Formula { solver, options: vec![Vec::new(); puzzle.cells.len()] };
    cells.iter().try_for_each(|&cell| formula.add_cell(&given, cell))?;
    (0..puzzle.rounds).try_for_each(|round| formula.add_round(&given, round))?;
    (0..puzzle.players).try_for_each(|player| formula.add_player(&given, player))?;
    let size = u64::from(formula.solver.num_vars()).max(SMALL_FORMULA);
    let conflicts = DEAL_CONFLICTS / (size / SMALL_FORMULA).isqrt();
    formula.solver.cb_mut().conflicts_left = match patience {
        Patience::Little => conflicts / 20,
        Patience::Much => conflicts,
    };
    loop {
        match formula.solver.solve_limited(&[]) {
            found if found == lbool::FALSE => return Some(Err(Obstacle::Search)),
            found if found != lbool::TRUE => return None,
            _ => {}
        }
        let mut board = given.clone();
        for &cell in &cells {
            let is_true = |option: &&(u32, Lit)| formula.solver.value_lit(option.1) == lbool::TRUE;
            board.place(cell, formula.options[puzzle.index(cell)].iter().find(is_true)?.0);
        }
        if !puzzle.switches.one_loop || !formula.forbid_short_circles(&board) {
            return Some(Ok(board.cells));
        }
    }
}

impl Formula<'_> {
    fn literal(&mut self) -> Option<Lit> {
        (self.solver.num_vars() < DEAL_VARIABLES)
            .then(|| Lit::new(self.solver.new_var_default(), true))
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut literals.into_iter().collect());
    }

    fn add_cell(&mut self, given: &Board, cell: Cell) -> Option<()> {
        let items = (0..given.puzzle.choices()).filter(|&item| given.fits(cell, item));
        let options: Vec<(u32, Lit)> =
            items.map(|item| Some((item, self.literal()?))).collect::<Option<_>>()?;
        let literals: Vec<Lit> = options.iter().map(|option| option.1).collect();
        self.options[given.puzzle.index(cell)] = options;
        self.between(&literals, 1, 1)
    }

    /// Each item that some of the cells can take, in order, with the literals for that.
    fn by_item(&self, puzzle: &Puzzle, cells: &[Cell]) -> Vec<(u32, Vec<Lit>)> {
        let mut by_item: Map<u32, Vec<Lit>> = Map::default();
        for &(item, literal) in cells.iter().flat_map(|&cell| &self.options[puzzle.index(cell)]) {
            by_item.entry(item).or_default().push(literal);
        }
        let mut by_item = Vec::from_iter(by_item);
        by_item.sort_unstable_by_key(|&(item, _)| item);
        by_item
    }

    fn add_round(&mut self, given: &Board, round: u32) -> Option<()> {
        let puzzle = &given.puzzle;
        let cells: Vec<Cell> = puzzle.open_in(round).collect();
        let by_item = self.by_item(puzzle, &cells);
        let room = |item: u32| given.room(round, item) as usize;
        let spare =
            by_item.iter().map(|&(item, _)| room(item)).sum::<usize>().saturating_sub(cells.len());
        for (item, literals) in &by_item {
            // The lower bound follows from the rest, but a solver would take for ever to see it.
            self.between(literals, room(*item).saturating_sub(spare), room(*item))?;
        }
        for &cell in cells.iter().filter(|_| puzzle.bans_pairs(round)) {
            for (other, literal) in self.options[puzzle.index(cell)].clone() {
                let theirs = &self.options[puzzle.index(Cell { round, player: other })];
                if let Ok(at) = theirs.binary_search_by_key(&cell.player, |option| option.0) {
                    self.clause([!literal, !theirs[at].1]);
                }
            }
        }
        Some(())
    }

    fn add_player(&mut self, given: &Board, player: u32) -> Option<()> {
        let puzzle = &given.puzzle;
        let cells: Vec<Cell> = puzzle.open_of(player).collect();
        let mut by_item = self.by_item(puzzle, &cells);
        let needs_all = puzzle.offs.is_none() && by_item.len() == cells.len();
        if let Some(offs) = &puzzle.offs {
            let literals = by_item.pop_if(|(item, _)| *item == puzzle.off()).unwrap_or_default().1;
            let least = offs.least[player as usize];
            let most = least + u32::from(offs.may_have_extra[player as usize]);
            let [least, most] =
                [least, most].map(|total| total.saturating_sub(given.offs(player)) as usize);
            self.between(&literals, least, most)?;
        }
        by_item.iter().try_for_each(|(_, literals)| self.between(literals, needs_all.into(), 1))
    }

    fn between(&mut self, literals: &[Lit], least: usize, most: usize) -> Option<()> {
        match least {
            0 => {}
            1 => self.clause(literals.iter().copied()),
            _ if least > literals.len() => self.clause([]),
            _ => self.at_most(
                &Vec::from_iter(literals.iter().map(|&literal| !literal)),
                literals.len() - least,
            )?,
        }
        self.at_most(literals, most)
    }

    /// Sinz's sequential counter.
    fn at_most(&mut self, literals: &[Lit], most: usize) -> Option<()> {
        if most >= literals.len() {
            return Some(());
        }
        // `counted[k]` holds if more than `k` of the literals so far do.
        let mut counted: Vec<Lit> = Vec::new();
        for (at, &literal) in literals.iter().enumerate() {
            if most == 0 {
                self.clause([!literal]);
            } else if most == 1 && literals.len() <= FEW {
                literals[..at].iter().for_each(|&earlier| self.clause([!literal, !earlier]));
            } else {
                counted.get(most - 1).inspect(|&&full| self.clause([!literal, !full]));
                let next: Vec<Lit> =
                    (0..most.min(at + 1)).map(|_| self.literal()).collect::<Option<_>>()?;
                self.clause([!literal, next[0]]);
                for (k, &before) in counted.iter().enumerate() {
                    self.clause([!before, next[k]]);
                    next.get(k + 1).inspect(|&&more| self.clause([!literal, !before, more]));
                }
                counted = next;
            }
        }
        Some(())
    }

    /// Somebody in each short circle must draw outside it. Gives whether there was one.
    fn forbid_short_circles(&mut self, board: &Board) -> bool {
        let (puzzle, mut found) = (&board.puzzle, false);
        for round in 0..puzzle.rounds {
            let circles = board.circles(round);
            for circle in circles.iter().filter(|_| circles.len() > 1) {
                let mut is_inside = vec![false; puzzle.players as usize];
                circle.iter().for_each(|&member| is_inside[member as usize] = true);
                let options = circle
                    .iter()
                    .flat_map(|&player| &self.options[puzzle.index(Cell { round, player })]);
                let ways_out: Vec<Lit> = options
                    .filter(|option| !is_inside[option.0 as usize])
                    .map(|option| option.1)
                    .collect();
                self.clause(ways_out);
                // A model costs as much as many conflicts.
                let watch = self.solver.cb_mut();
                (watch.conflicts_left, found) = (watch.conflicts_left.saturating_sub(10), true);
            }
        }
        found
    }
}
