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

use batsat::Lit;

use super::certificate::{Feasibility, Infeasibility};
use super::formula::{Allowance, Formula};
use crate::collections::Map;
use crate::deal::model::{Board, Cell, Instance};
use crate::work::Control;

/// A formula about an instance's cells. Its methods give `None` where the formula's do.
pub(crate) struct Encoding<'c> {
    pub(crate) formula: Formula<'c>,
    /// For each cell that has been added, by its index, its items in order and the literal for each.
    pub(crate) options: Vec<Vec<(u32, Lit)>>,
}

/// `None` if it gives up.
pub(super) fn solve(
    instance: &Arc<Instance>,
    allowance: Allowance,
    control: &Control,
) -> Option<Feasibility> {
    let (given, mut encoding) = (Board::new(instance), Encoding::new(instance, control));
    for cell in instance.open_cells() {
        let items = (0..instance.choices()).filter(|&item| given.fits(cell, item));
        encoding.add_cell(instance.index(cell), items)?;
    }
    (0..instance.rounds).try_for_each(|round| encoding.add_round(&given, round))?;
    (0..instance.players).try_for_each(|player| encoding.add_player(&given, player))?;
    encoding.formula.allow(allowance);
    Some(encoding.model(instance, &[])?.ok_or(Infeasibility::Search))
}

impl<'c> Encoding<'c> {
    pub(crate) fn new(instance: &Instance, control: &'c Control) -> Self {
        Self { formula: Formula::new(control), options: vec![Vec::new(); instance.cells.len()] }
    }

    /// The cells of a solution in which the `assumptions` hold, if there is one.
    pub(crate) fn model(
        &mut self,
        instance: &Arc<Instance>,
        assumptions: &[Lit],
    ) -> Option<Option<Vec<u32>>> {
        while self.formula.solve(assumptions)? {
            let item = |(options, &given): (&Vec<(u32, Lit)>, &u32)| {
                options.iter().find(|it| self.formula.is_true(it.1)).map_or(given, |it| it.0)
            };
            let cells: Vec<u32> = self.options.iter().zip(&instance.cells).map(item).collect();
            if !instance.constraints.one_loop || !self.forbid_subtours(instance, &cells) {
                return Some(Some(cells));
            }
        }
        Some(None)
    }

    /// The cell with this index has exactly one of the items.
    pub(crate) fn add_cell(
        &mut self,
        index: usize,
        items: impl Iterator<Item = u32>,
    ) -> Option<()> {
        let options: Vec<(u32, Lit)> =
            items.map(|item| Some((item, self.formula.new_literal()?))).collect::<Option<_>>()?;
        let literals: Vec<Lit> = options.iter().map(|option| option.1).collect();
        self.options[index] = options;
        self.formula.between(&literals, 1, 1)
    }

    /// The literal for the cell's having the item, if it can.
    pub(crate) fn literal(&self, index: usize, item: u32) -> Option<Lit> {
        let options = &self.options[index];
        options.binary_search_by_key(&item, |option| option.0).ok().map(|at| options[at].1)
    }

    /// Each item that some of the cells can take, in order, with the literals for that.
    pub(crate) fn by_item(&self, instance: &Instance, cells: &[Cell]) -> Vec<(u32, Vec<Lit>)> {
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
            self.formula.between(literals, free(*item).saturating_sub(spare), free(*item))?;
        }
        self.forbid_mutual(instance, &cells);
        Some(())
    }

    /// For these cells of one round, if it is banned there.
    pub(crate) fn forbid_mutual(&mut self, instance: &Instance, cells: &[Cell]) {
        for &cell in cells.iter().filter(|cell| instance.bans_mutual(cell.round)) {
            for (other, literal) in self.options[instance.index(cell)].clone() {
                let index = instance.index(Cell { player: other, ..cell });
                if let Some(theirs) = self.literal(index, cell.player) {
                    self.formula.clause([!literal, !theirs]);
                }
            }
        }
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
            self.formula.between(&literals, least, most)?;
        }
        by_item
            .iter()
            .try_for_each(|(_, literals)| self.formula.between(literals, needs_all.into(), 1))
    }

    /// Subtour elimination: somebody in each short cycle of the model must draw outside it. Gives
    /// whether there was such a cycle.
    fn forbid_subtours(&mut self, instance: &Arc<Instance>, cells: &[u32]) -> bool {
        let (mut board, mut found) = (Board::new(instance), false);
        board.fill(cells);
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
                self.formula.clause(ways_out);
                found = true;
                self.formula.charge();
            }
        }
        found
    }
}
