//! Spreads repeats by a greedy pass and then coordinate descent, a round at a time.
//!
//! It takes cells that are partly dealt, and gives them all dealt. Each open round in turn gets its
//! cheapest assignment under the [`CostTable`]. Then each round is dealt again in the light of all
//! the others, for as long as that lowers the cost.

use std::sync::Arc;

use super::costs::CostTable;
use crate::deal::input::roster::Roster;
use crate::deal::math::hungarian::{BARRED, hungarian};
use crate::deal::math::transport::{self, successive_shortest_paths};
use crate::deal::model::{Bans, Board, Cell, Instance, OPEN};
use crate::deal::solve::{self, Infeasibility};
use crate::error::{Cause, Error, Result};
use crate::limits::{Limit, REPEAT_PAIRS, REPEAT_STEPS};
use crate::random::Random;
use crate::work::{Budget, Control, Stage};

const MOST_PASSES: usize = 8;
/// The steps that it takes to work out one cost.
pub(super) const STEPS_A_COST: usize = 8;

/// How a round's cheapest assignment is found. They break ties differently, so a seed keeps its deal
/// only because the first is used for exactly as long as its budget lasts.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum AssignmentSolver {
    Hungarian,
    Transport,
}

impl AssignmentSolver {
    pub(super) fn for_size(instance: &Instance) -> Self {
        let players = u64::from(instance.players);
        if players * (instance.all_places() + players) <= REPEAT_PAIRS {
            Self::Hungarian
        } else {
            Self::Transport
        }
    }
}

pub(super) struct Spreader<'a> {
    roster: &'a Roster,
    /// Its bans leave out history.
    instance: &'a Instance,
    table: CostTable<'a>,
    solver: AssignmentSolver,
    budget: Budget<'a>,
}

impl<'a> Spreader<'a> {
    pub(super) fn new(
        roster: &'a Roster,
        instance: &'a Instance,
        cells: Vec<u32>,
        control: &'a Control,
    ) -> Self {
        Self {
            roster,
            instance,
            table: CostTable::new(roster, instance, cells),
            solver: AssignmentSolver::for_size(instance),
            budget: Budget::new(REPEAT_STEPS, control),
        }
    }

    /// The turns off that it deals are even where they can be, but may break the quotas.
    pub(super) fn deal(mut self, random: &mut Random) -> Result<Vec<u32>> {
        for round in 0..self.instance.rounds {
            if self.instance.open_in(round).any(|cell| self.table.get(cell) == OPEN) {
                self.fill_round(round, random)?;
            }
        }
        for _ in 0..MOST_PASSES {
            let mut has_improved = false;
            for round in 0..self.instance.rounds {
                has_improved |= self.improve_round(round, random);
            }
            if !has_improved {
                break;
            }
        }
        self.budget.control().check_cancelled()?;
        Ok(self.table.cells)
    }

    fn fill_round(&mut self, round: u32, random: &mut Random) -> Result<()> {
        let single = self.single_round(round);
        let mut items = self.cheapest_round(&single, round, random);
        let can_change_solver = self.solver == AssignmentSolver::Hungarian
            && self.instance.choices() <= transport::MOST_ITEMS;
        if self.budget.is_spent() && can_change_solver {
            self.solver = AssignmentSolver::Transport;
            self.budget = Budget::new(REPEAT_STEPS, self.budget.control());
            items = self.cheapest_round(&single, round, random);
        }
        let items = items.map_or_else(|| self.search_round(&single, round, random), Ok)?;
        self.table.set_round(round, &items);
        Ok(())
    }

    /// Deals the round again, and keeps that if it is cheaper.
    fn improve_round(&mut self, round: u32, random: &mut Random) -> bool {
        let cells: Vec<Cell> = self.instance.open_in(round).collect();
        let old: Vec<u32> = cells.iter().map(|&cell| self.table.get(cell)).collect();
        self.table.set_round(round, &vec![OPEN; cells.len()]);
        let new = self.cheapest_round(&self.single_round(round), round, random);
        let cost = |items: &[u32]| -> i128 {
            let costs = cells.iter().zip(items).map(|(&cell, &item)| self.table.cost(cell, item));
            costs.map(i128::from).sum()
        };
        let better = new.filter(|new| cost(new) < cost(&old));
        self.table.set_round(round, better.as_ref().unwrap_or(&old));
        better.is_some()
    }

    /// The round as an instance by itself, in which anyone may be off.
    fn single_round(&self, round: u32) -> Arc<Instance> {
        let Instance { players, ref places, ref bans, constraints, .. } = *self.instance;
        let cells =
            (0..players).map(|player| self.instance.given(Cell { round, player })).collect();
        Arc::new(Instance::new(players, places, cells, Arc::clone(bans), constraints))
    }

    /// The cheapest items for the round's open cells. `None` if there are none, if the budget runs
    /// out, or if they break a rule that an assignment cannot see, such as `no_mutual`.
    fn cheapest_round(
        &mut self,
        single: &Arc<Instance>,
        round: u32,
        random: &mut Random,
    ) -> Option<Vec<u32>> {
        let (mut board, choices) = (Board::new(single), single.choices() as usize);
        let capacities: Vec<u32> =
            (0..single.choices()).map(|item| board.free_places(0, item)).collect();
        // The rows of the cost matrix: each open cell, after its index among the open cells.
        let mut rows: Vec<(usize, Cell)> = single.open_in(0).enumerate().collect();
        let mut places: Vec<u32> = (0..)
            .zip(&capacities)
            .flat_map(|(item, &free)| std::iter::repeat_n(item, rows.len().min(free as usize)))
            .collect();
        // Of equally cheap rounds, the order decides. Only one solver uses the places, but seeded
        // deals depend on their being shuffled for both.
        random.shuffle(&mut rows);
        random.shuffle(&mut places);
        self.budget.spend(STEPS_A_COST * rows.len() * choices)?;
        self.budget.control().report(Stage::Spreading, round.into(), self.instance.rounds.into());
        let costs = self.cost_matrix(&board, round, &rows);
        let found = match self.solver {
            AssignmentSolver::Hungarian => hungarian(&costs, choices, &places, &mut self.budget),
            AssignmentSolver::Transport => {
                successive_shortest_paths(&costs, capacities, &mut self.budget)
            }
        }?;
        let mut items = vec![OPEN; rows.len()];
        for (&(at, cell), item) in rows.iter().zip(found) {
            if !board.admits(cell, item) {
                return None;
            }
            board.place(cell, item);
            items[at] = item;
        }
        Some(items)
    }

    fn cost_matrix(&self, board: &Board, round: u32, rows: &[(usize, Cell)]) -> Vec<i64> {
        let choices = board.instance.choices() as usize;
        // The rows are filled in the order in which the players lie in memory, which is quicker.
        let mut row_of = vec![0; rows.len()];
        rows.iter().enumerate().for_each(|(row, &(at, _))| row_of[at] = row);
        let mut costs = vec![BARRED; rows.len() * choices];
        for (cell, row) in board.instance.open_in(0).zip(row_of) {
            for (item, cost) in (0..).zip(&mut costs[row * choices..][..choices]) {
                if board.fits(cell, item) {
                    *cost = self.table.cost(Cell { round, ..cell }, item);
                }
            }
        }
        costs
    }

    /// A valid round where an assignment gives none. Each player is allowed only their cheapest few
    /// items, and then more and more, until a quick search succeeds.
    fn search_round(
        &mut self,
        single: &Arc<Instance>,
        round: u32,
        random: &mut Random,
    ) -> Result<Vec<u32>> {
        let (control, items) = (self.budget.control(), single.items() as usize);
        let mut cells = solve::decide(single, control)?.map_err(|it| self.explain(it, round))?;
        let by_cost = |player: u32| {
            let mut items: Vec<u32> = (0..single.items()).collect();
            random.shuffle(&mut items);
            items.sort_by_cached_key(|&item| {
                (!single.allows(player, item), self.table.cost(Cell { round, player }, item))
            });
            items
        };
        let ranked: Vec<Vec<u32>> = (0..single.players).map(by_cost).collect();
        let mut few = 1;
        while few < items {
            let steps = 200 * ranked.len() * items;
            self.budget.spend(steps).ok_or_else(|| Limit::Repeats.into_error())?;
            let banned = |(player, ranked): (u32, &Vec<u32>)| {
                [&ranked[few..], single.bans.listed(player)].concat()
            };
            let lists = (0..).zip(&ranked).map(banned).collect();
            let bans = Arc::new(Bans::new(lists, single.bans.groups().to_vec(), items));
            let narrowed = Arc::new(Instance { bans, ..Instance::clone(single) });
            if let Some(found) = solve::find_quickly(&narrowed, random, control) {
                cells = found;
                break;
            }
            few += few.div_ceil(4);
        }
        Ok(single.open_in(0).map(|cell| cells[cell.player as usize]).collect())
    }

    /// The certificate is for a single round, which it calls round 0.
    fn explain(&self, mut certificate: Infeasibility, true_round: u32) -> Error {
        match &mut certificate {
            Infeasibility::Crowded { round } | Infeasibility::Round { round, .. } => {
                *round = true_round;
            }
            Infeasibility::Player { rounds, .. } => *rounds = vec![true_round],
            _ => {}
        }
        solve::explain(&certificate, self.roster, self.instance, self.budget.control())
    }
}
