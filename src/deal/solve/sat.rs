//! A complete search, by the clause-learning SAT solver `batsat`.
//!
//! It takes an instance with any rules. It gives a solution or a proof that there is none, unless
//! it runs out of conflicts or variables first.
//!
//! There is a variable for each open cell and each item that fits there, and the rules are
//! cardinality constraints on those. `one_loop` would take exponentially many clauses, so they are
//! added lazily: each short cycle in a model is forbidden, and the solver is run again.
//!
//! The model that is found depends on the order of the variables and clauses, and seeded deals can
//! depend on the model.

use std::sync::Arc;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::certificate::{Feasibility, Infeasibility};
use crate::collections::Map;
use crate::deal::model::{Board, Cell, Instance};
use crate::limits::{DEAL_CONFLICTS, DEAL_VARIABLES};
use crate::work::{Control, Stage};

/// Each conflict of a formula with more variables than this takes longer, so it is allowed fewer.
const SMALL_FORMULA: u64 = 5_000;
/// Up to this many literals, a clause for each pair says "at most one".
const FEW: usize = 6;

/// How many conflicts the solver may have.
#[derive(Clone, Copy)]
pub(super) enum Allowance {
    Small,
    Full,
}

/// Counts conflicts, by the clause that each one teaches, and stops the solver.
struct ConflictLimit<'c> {
    conflicts: u64,
    conflicts_left: u64,
    control: &'c Control,
}

impl Callbacks for ConflictLimit<'_> {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        self.conflicts += 1;
        self.control.report(Stage::Stepping, self.conflicts, self.conflicts + self.conflicts_left);
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.control.is_cancelled()
    }
}

/// The formula, as it is built. Its methods give `None` once it has too many variables.
struct Encoding<'c> {
    solver: Solver<ConflictLimit<'c>>,
    /// For each open cell, by its index, the items that fit and the literal for each.
    options: Vec<Vec<(u32, Lit)>>,
}

/// `None` if it gives up.
pub(super) fn solve(
    instance: &Arc<Instance>,
    allowance: Allowance,
    control: &Control,
) -> Option<Feasibility> {
    let (given, cells) = (Board::new(instance), instance.open_cells());
    let solver = Solver::new(
        SolverOpts::default(),
        ConflictLimit { conflicts: 0, conflicts_left: 0, control },
    );
    let mut encoding = Encoding { solver, options: vec![Vec::new(); instance.cells.len()] };
    cells.iter().try_for_each(|&cell| encoding.add_cell(&given, cell))?;
    (0..instance.rounds).try_for_each(|round| encoding.add_round(&given, round))?;
    (0..instance.players).try_for_each(|player| encoding.add_player(&given, player))?;
    let size = u64::from(encoding.solver.num_vars()).max(SMALL_FORMULA);
    let conflicts = DEAL_CONFLICTS / (size / SMALL_FORMULA).isqrt();
    encoding.solver.cb_mut().conflicts_left = match allowance {
        Allowance::Small => conflicts / 20,
        Allowance::Full => conflicts,
    };
    loop {
        match encoding.solver.solve_limited(&[]) {
            found if found == lbool::FALSE => return Some(Err(Infeasibility::Search)),
            found if found != lbool::TRUE => return None,
            _ => {}
        }
        let mut board = given.clone();
        for &cell in &cells {
            let is_true = |option: &&(u32, Lit)| encoding.solver.value_lit(option.1) == lbool::TRUE;
            board.place(cell, encoding.options[instance.index(cell)].iter().find(is_true)?.0);
        }
        if !instance.constraints.one_loop || !encoding.forbid_subtours(&board) {
            return Some(Ok(board.cells));
        }
    }
}

impl Encoding<'_> {
    fn new_literal(&mut self) -> Option<Lit> {
        (self.solver.num_vars() < DEAL_VARIABLES)
            .then(|| Lit::new(self.solver.new_var_default(), true))
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut literals.into_iter().collect());
    }

    /// The cell has exactly one item.
    fn add_cell(&mut self, given: &Board, cell: Cell) -> Option<()> {
        let items = (0..given.instance.choices()).filter(|&item| given.fits(cell, item));
        let options: Vec<(u32, Lit)> =
            items.map(|item| Some((item, self.new_literal()?))).collect::<Option<_>>()?;
        let literals: Vec<Lit> = options.iter().map(|option| option.1).collect();
        self.options[given.instance.index(cell)] = options;
        self.between(&literals, 1, 1)
    }

    /// Each item that some of the cells can take, in order, with the literals for that.
    fn by_item(&self, instance: &Instance, cells: &[Cell]) -> Vec<(u32, Vec<Lit>)> {
        let mut by_item: Map<u32, Vec<Lit>> = Map::default();
        for &(item, literal) in cells.iter().flat_map(|&cell| &self.options[instance.index(cell)]) {
            by_item.entry(item).or_default().push(literal);
        }
        let mut by_item = Vec::from_iter(by_item);
        by_item.sort_unstable_by_key(|&(item, _)| item);
        by_item
    }

    /// No item has too many holders, and where that is banned no two draw each other.
    fn add_round(&mut self, given: &Board, round: u32) -> Option<()> {
        let instance = &given.instance;
        let cells: Vec<Cell> = instance.open_in(round).collect();
        let by_item = self.by_item(instance, &cells);
        let free = |item: u32| given.free_places(round, item) as usize;
        let spare =
            by_item.iter().map(|&(item, _)| free(item)).sum::<usize>().saturating_sub(cells.len());
        for (item, literals) in &by_item {
            // The lower bound follows from the rest, but a solver would take for ever to see it.
            self.between(literals, free(*item).saturating_sub(spare), free(*item))?;
        }
        for &cell in cells.iter().filter(|_| instance.bans_mutual(round)) {
            for (other, literal) in self.options[instance.index(cell)].clone() {
                let theirs = &self.options[instance.index(Cell { round, player: other })];
                if let Ok(at) = theirs.binary_search_by_key(&cell.player, |option| option.0) {
                    self.clause([!literal, !theirs[at].1]);
                }
            }
        }
        Some(())
    }

    /// The player has no item twice, and keeps to their quota of turns off.
    fn add_player(&mut self, given: &Board, player: u32) -> Option<()> {
        let instance = &given.instance;
        let cells: Vec<Cell> = instance.open_of(player).collect();
        let mut by_item = self.by_item(instance, &cells);
        let needs_all = instance.quotas.is_none() && by_item.len() == cells.len();
        if let Some(quotas) = &instance.quotas {
            let literals =
                by_item.pop_if(|(item, _)| *item == instance.off()).unwrap_or_default().1;
            let least = quotas.least[player as usize];
            let most = least + u32::from(quotas.may_have_extra[player as usize]);
            let [least, most] =
                [least, most].map(|total| total.saturating_sub(given.offs(player)) as usize);
            self.between(&literals, least, most)?;
        }
        by_item.iter().try_for_each(|(_, literals)| self.between(literals, needs_all.into(), 1))
    }

    /// From `least` to `most` of the literals are true.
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

    /// At most `most` of the literals are true, by Sinz's sequential counter.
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
                if let Some(&full) = counted.get(most - 1) {
                    self.clause([!literal, !full]);
                }
                let next: Vec<Lit> =
                    (0..most.min(at + 1)).map(|_| self.new_literal()).collect::<Option<_>>()?;
                self.clause([!literal, next[0]]);
                for (k, &before) in counted.iter().enumerate() {
                    self.clause([!before, next[k]]);
                    if let Some(&more) = next.get(k + 1) {
                        self.clause([!literal, !before, more]);
                    }
                }
                counted = next;
            }
        }
        Some(())
    }

    /// Subtour elimination: somebody in each short cycle of the model must draw outside it. Gives
    /// whether there was such a cycle.
    fn forbid_subtours(&mut self, board: &Board) -> bool {
        let (instance, mut found) = (&board.instance, false);
        for round in 0..instance.rounds {
            let cycles = board.cycles(round);
            for cycle in cycles.iter().filter(|_| cycles.len() > 1) {
                let mut is_inside = vec![false; instance.players as usize];
                cycle.iter().for_each(|&member| is_inside[member as usize] = true);
                let options = cycle
                    .iter()
                    .flat_map(|&player| &self.options[instance.index(Cell { round, player })]);
                let ways_out: Vec<Lit> = options
                    .filter(|option| !is_inside[option.0 as usize])
                    .map(|option| option.1)
                    .collect();
                self.clause(ways_out);
                found = true;
                // Models can follow one another with no conflict, so they are charged too.
                let limit = self.solver.cb_mut();
                limit.conflicts_left = limit.conflicts_left.saturating_sub(10);
            }
        }
        found
    }
}
