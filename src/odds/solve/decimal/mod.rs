//! Topological policy iteration in doubles, with a bound that is proven afterwards.
//!
//! It takes a model, and gives the best policy and the roots' values, each with its error.
//!
//! 1. [`flat`] lays the shapes out for the [`bellman`] operator, whose rows are [`lanes`].
//! 2. The [`schedule`] orders the strongly connected components, each after all that it leads to.
//!    Threads share a [`batch`] of small ones, or the members of a large one.
//! 3. A position outside any loop takes one backup. A loop takes [`policy_iteration`], which finds
//!    the [`residuals`] and corrects them by [`gauss_seidel`] sweeps or by [`elimination`].
//! 4. One more pass gives the [`proof`].

mod batch;
mod bellman;
mod component;
mod elimination;
mod flat;
mod gauss_seidel;
mod lanes;
mod policy_iteration;
mod proof;
mod residuals;
mod schedule;

use self::batch::{BatchSolver, Known};
use self::bellman::ChoiceRule;
pub(crate) use self::bellman::EQUAL;
use self::component::{Loop, Member};
pub(crate) use self::flat::FlatModel;
use self::lanes::{Lanes, Row, RowTable};
use self::policy_iteration::{LoopSolver, Objective};
use self::proof::Proof;
use self::schedule::{Batch, Schedule};
use crate::collections::IdVec;
use crate::error::Result;
use crate::odds::figure::Figure;
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::odds::model::columns::Columns;
use crate::odds::model::ties;
use crate::odds::turn::shape::Node;
use crate::work::{Ledger, Reservation, Stage};

/// The bound that is promised for a chance.
pub(crate) const MAX_ERROR: f64 = 1e-9;
/// The residual that a chance may keep. Choices need less, to tell which options are equal.
const TOLERANCE: f64 = 1e-12;
const TOLERANCE_WITH_CHOICES: f64 = 1e-14;

pub(crate) struct Decimals<'m> {
    model: &'m Model,
    flat: &'m FlatModel,
    table: RowTable,
    /// Each position's place in the order of the components.
    ranks: IdVec<PositionId, u32>,
    schedule: Schedule,
    loop_solver: LoopSolver<'m>,
    batch_solver: BatchSolver<'m>,
    memory: Ledger,
    _held: Reservation,
}

/// The figures of each root, column by column.
pub(crate) struct Bounded {
    pub(crate) roots: Vec<Vec<Figure>>,
    /// `None` if no bound on it could be proven.
    pub(crate) regret: Option<Regret>,
    pub(crate) has_ties: bool,
    /// No position has more steps to come than this, on average.
    pub(crate) most_steps: f64,
}

/// How far the actions can be from best play.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Regret {
    /// The most that a side could gain by other choices.
    pub(crate) gain: f64,
    /// With one side or two, how far a side's utility in these figures can be from its true value.
    pub(crate) value_error: f64,
}

impl<'m> Decimals<'m> {
    pub(crate) fn new(model: &'m Model, flat: &'m FlatModel, memory: &Ledger) -> Result<Self> {
        let width = flat.width;
        let mut held = memory.reserve(model.graph.len().saturating_mul(Schedule::BYTES_EACH))?;
        let schedule = Schedule::new(model, width);
        let bytes_with = |threads: usize| {
            let spare = 2 * threads * (flat.most_nodes + 2) + schedule.spare_rows(threads);
            (model.graph.len() + spare)
                .saturating_mul(width * size_of::<Lanes>() + size_of::<u32>())
                .saturating_add(schedule.bytes())
        };
        // What is left decides whether a loop fits and how it is solved, which must not depend on
        // the threads. So one thread's rows are reserved, and more are used only if theirs fit too.
        held.resize(bytes_with(1))?;
        let fits = |&threads: &usize| held.foresee(bytes_with(threads)).is_ok();
        let threads = (2..=model.control.pool().size()).rev().find(fits).unwrap_or(1);
        let mut table = RowTable::new(width, model.graph.len());
        if let Some(never) = model.columns.never.map(|never| model.columns.ending(never)) {
            let endless = model.graph.ids().filter(|&at| model.is_endless(at));
            endless.for_each(|position| *table.row_mut(position).column_mut(never) = 1.0);
        }
        let mut ranks = IdVec::filled(0, model.graph.len());
        (0..).zip(&model.components.nodes).for_each(|(rank, &node)| ranks[node] = rank);
        let (loop_solver, batch_solver) = (
            LoopSolver::new(model, flat, threads, memory),
            BatchSolver::new(model, flat, threads, memory),
        );
        Ok(Self {
            model,
            flat,
            table,
            ranks,
            schedule,
            loop_solver,
            batch_solver,
            memory: memory.clone(),
            _held: held,
        })
    }

    /// Works out every position, and the policy too. `None` if no bound within the promise can
    /// be proven.
    pub(crate) fn solve(&mut self) -> Result<Option<Bounded>> {
        let Some(first) = self.solve_with(EQUAL)? else { return Ok(None) };
        let value_error = |bounded: &Bounded| bounded.regret.map(|regret| regret.value_error);
        let Some(too_wide) = value_error(&first)
            .filter(|&error| error > MAX_ERROR * self.largest_stake() && self.model.has_one_value)
        else {
            return Ok(Some(first));
        };
        // In a long game, taking a slightly worse option as equal adds up. So try again, and tell
        // apart all options that rounding can.
        let actions = self.model.policy.save();
        let second = self.solve_with(self.flat.roundings as f64 * f64::EPSILON);
        self.model.control.check_cancelled()?;
        match second {
            Ok(Some(second)) if value_error(&second).is_some_and(|error| error < too_wide) => {
                Ok(Some(second))
            }
            _ => {
                self.model.policy.restore(&actions);
                Ok(Some(first))
            }
        }
    }

    /// The same, where options within `equal` of each other count as equal.
    fn solve_with(&mut self, equal: f64) -> Result<Option<Bounded>> {
        let keeps_promise =
            |this: &Self, proof: &Proof| proof.chances * this.root_steps() <= MAX_ERROR;
        let rule = ChoiceRule { improves: self.model.has_best_play(), equal, penalty: None };
        let Some(proof) = self.prove(rule, keeps_promise)? else { return Ok(None) };
        let roots = self.model.graph.roots;
        self.memory.foresee(roots.saturating_mul(proof.errors.len() * size_of::<Figure>()))?;
        let roots = self.model.graph.root_ids().map(|root| self.figures(root, &proof)).collect();
        let has_ties = self.has_ties(&proof)?;
        let regret = self.regret(&proof)?;
        Ok(Some(Bounded { roots, regret, has_ties, most_steps: proof.most_steps }))
    }

    /// Works out every position under the policy. Gives whether all stakes are within `error`.
    pub(crate) fn solve_to_within(&mut self, error: f64) -> Result<bool> {
        let is_enough = |_: &Self, proof: &Proof| proof.stakes * proof.most_steps <= error;
        Ok(self.prove(ChoiceRule::FOLLOW_POLICY, is_enough)?.is_some())
    }

    fn prove(
        &mut self,
        first: ChoiceRule,
        is_enough: impl Fn(&Self, &Proof) -> bool,
    ) -> Result<Option<Proof>> {
        let has_best_play = self.model.has_best_play();
        let tolerance = if has_best_play { TOLERANCE_WITH_CHOICES } else { TOLERANCE };
        // A long game multiplies each residual by its length, so it needs them as small as they go.
        for (rule, tolerance, is_first_pass) in
            [(first, tolerance, true), (ChoiceRule::FOLLOW_POLICY, 0.0, false)]
        {
            if !self.solve_components(Objective { rule, tolerance }, is_first_pass)? {
                break;
            }
            let proof = proof::prove(self.model, self.flat, &self.table, None)?;
            if let Some(proof) = proof.filter(|proof| is_enough(self, proof)) {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    }

    /// The size of what the sides play for, which for wins is 1.
    fn largest_stake(&self) -> f64 {
        let row = self.table.row(PositionId::ORIGIN);
        self.model.columns.stakes().map(|column| row.column(column).abs()).fold(1.0, f64::max)
    }

    fn root_steps(&self) -> f64 {
        let roots = self.model.graph.root_ids();
        roots.map(|root| self.table.row(root).column(Columns::STEPS)).fold(0.0, f64::max)
    }

    fn figures(&self, root: PositionId, proof: &Proof) -> Vec<Figure> {
        let (row, columns) = (self.table.row(root), &self.model.columns);
        let steps = row.column(Columns::STEPS);
        let figure = |(column, error): (usize, &f64)| match row.column(column) {
            chance if columns.chances().contains(&column) => {
                Figure::near(chance.clamp(0.0, 1.0), error * steps)
            }
            mean => Figure::near(mean, error * steps),
        };
        proof.errors.iter().enumerate().map(figure).collect()
    }

    /// Options that the bound cannot tell apart may be equal, so they count as a tie.
    fn has_ties(&mut self, proof: &Proof) -> Result<bool> {
        let Self { model, table, loop_solver, .. } = self;
        ties::are_met(model, |position, reached| {
            let error = proof.stakes * table.row(position).column(Columns::STEPS);
            let member = Member::in_place(position, &model.graph);
            loop_solver.operator().has_tie(member, table, reached, 2.0 * error)
        })
    }

    /// Bounds what a side could gain by other choices. It finds steps `t` for which the side's
    /// utility plus `allowance * t` is more than any option can give it, and so an upper bound on
    /// its best reply. That overwrites the steps column.
    fn regret(&mut self, proof: &Proof) -> Result<Option<Regret>> {
        const LEAST_MARGIN: f64 = 0.9;
        if !self.model.has_best_play() {
            return Ok(Some(Regret::default()));
        }
        // A chooser's utility is their stake, and in a game for wins a part of each ending. It is rounded once more at
        // each choice, and the bound on one turn's rounding covers that a second time.
        let is_for_points = self.model.sides.goal.is_some();
        let endings = if is_for_points { 0 } else { self.model.columns.labels.len() };
        let utility_error = proof.stakes * 2.0 * (1 + endings) as f64;
        let (allowance, own_error) =
            (utility_error / LEAST_MARGIN, utility_error * self.root_steps());
        let penalty = Some(1.0 / allowance);
        let rule = ChoiceRule { penalty, ..ChoiceRule::FOLLOW_POLICY };
        if !self.solve_components(Objective { rule, tolerance: 0.0 }, false)? {
            return Ok(None);
        }
        let holds = proof::prove(self.model, self.flat, &self.table, penalty)?
            .is_some_and(|proof| proof.margin > LEAST_MARGIN);
        // No side's true value is further above its utility than this. Nor is it further below, as
        // rivals' values have a fixed sum, but for what the utilities lack of doing so.
        let above = allowance * self.root_steps();
        let (gain, value_error) = match is_for_points {
            true => (above + own_error, above + own_error),
            false => ((above + own_error).min(1.0), above + self.largest_leak()),
        };
        Ok(holds.then_some(Regret { gain, value_error }))
    }

    /// How far the chances of a root can be from adding up to 1.
    fn largest_leak(&self) -> f64 {
        let chances = self.model.columns.chances();
        let leak = |root: PositionId| {
            let sum: f64 = chances.clone().map(|at| self.table.row(root).column(at)).sum();
            (sum - 1.0).abs() + chances.len() as f64 * f64::EPSILON
        };
        self.model.graph.root_ids().map(leak).fold(0.0, f64::max)
    }

    /// The chooser's utility at each of the position's choices, in order.
    pub(crate) fn choice_utilities(&mut self, position: PositionId) -> Vec<f64> {
        let (operator, member) =
            (self.loop_solver.operator(), Member::in_place(position, &self.model.graph));
        operator.evaluate::<false>(member, &self.table.values, ChoiceRule::FOLLOW_POLICY);
        let utility = |(at, node): (usize, &Node)| match node {
            Node::Choice { side, .. } => Some(
                operator.utility(operator.node(at), Some(self.model.columns.stake(*side) as u32)),
            ),
            Node::Chance(_) => None,
        };
        self.model.graph.shape(position).nodes.iter().enumerate().filter_map(utility).collect()
    }

    /// Gives whether every component converged.
    fn solve_components(&mut self, objective: Objective, is_first_pass: bool) -> Result<bool> {
        let Model { graph, components, control, .. } = self.model;
        let Self { table, ranks, schedule, loop_solver, batch_solver, .. } = self;
        let (mut done, mut guess) = (0, None);
        for Batch { numbers, positions, is_large_loop } in schedule.iter() {
            let members = components.get(numbers[0]);
            let has_converged = if is_large_loop {
                if let Some(guess) = guess.map(|guess| table.row(guess).to_vec()) {
                    members
                        .iter()
                        .for_each(|&member| table.row_mut(member).copy_from_slice(&guess));
                }
                loop_solver.solve(table, Loop::in_place(members, graph, ranks), objective)?
            } else {
                batch_solver.solve(table, numbers, positions, Known { ranks, guess, objective })?
            };
            if !has_converged {
                return Ok(false);
            }
            // Any solved row is a better guess than zeros, for its chances add up to 1.
            guess = members.last().copied().filter(|_| is_first_pass);
            done += positions as u64;
            control.report(Stage::Solving, done, graph.len() as u64);
            control.check_cancelled()?;
        }
        Ok(true)
    }
}
