//! The solver in doubles: iterate each component until it settles, then prove a bound.

mod component;
mod direct;
mod kernel;
mod lanes;
mod plan;
mod proof;
mod relax;
mod schedule;
mod settle;
mod survey;
mod team;

use self::component::{Loop, Member};
use self::kernel::{Choosing, EQUAL};
use self::lanes::{Lanes, Row, Table};
pub(super) use self::plan::Plan;
use self::proof::Proof;
use self::schedule::{Batch, Schedule};
use self::settle::{Aim, Settler};
use self::team::{Known, Team};
use super::columns::Columns;
use super::figure::Figure;
use super::model::Model;
use super::shape::Step;
use super::ties;
use crate::error::Result;
use crate::work::Stage;

/// The bound that is promised for a chance.
pub(super) const PROMISE: f64 = 1e-9;
/// The residual that a chance may keep. Choices need less, to tell which options are equal.
const SETTLED: f64 = 1e-12;
const SETTLED_WITH_CHOICES: f64 = 1e-14;

pub(super) struct Decimals<'m> {
    model: &'m Model<'m>,
    plan: &'m Plan,
    table: Table,
    /// Each position's place in the order of the components.
    ranks: Vec<u32>,
    schedule: Schedule,
    settler: Settler<'m>,
    team: Team<'m>,
}

/// The figures of each root, column by column.
pub(super) struct Bounded {
    pub(super) roots: Vec<Vec<Figure>>,
    /// `None` if no bound on it could be proven.
    pub(super) regret: Option<Regret>,
    pub(super) has_ties: bool,
    /// No position has more steps to come than this, on average.
    pub(super) most_steps: f64,
}

/// How far the picks can be from best play.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Regret {
    /// The most that a side could gain by other choices.
    pub(super) gain: f64,
    /// With one side or two, how far a side's worth in these figures can be from its true value.
    pub(super) value_error: f64,
}

impl<'m> Decimals<'m> {
    pub(super) fn new(model: &'m Model<'m>, plan: &'m Plan) -> Result<Self> {
        let (width, threads) = (plan.width, model.setting.control.pool().size());
        model.check(model.graph.len().saturating_mul(Schedule::BYTES_EACH) + plan.bytes())?;
        let schedule = Schedule::new(model, width);
        let bytes_with = |threads: usize| {
            let spare = 2 * threads * (plan.most_stages + 2) + schedule.spare_rows(threads);
            (model.graph.len() + spare)
                .saturating_mul(width * size_of::<Lanes>() + size_of::<u32>())
                .saturating_add(plan.bytes() + schedule.bytes())
        };
        model.check(bytes_with(threads))?;
        // What is left decides how a loop is solved, which must not depend on the threads.
        let bytes = bytes_with(1);
        let mut table = Table::new(width, model.graph.len());
        if let Some(never) = model.columns.never.map(|never| model.columns.ending(never)) {
            let endless = (0..model.graph.len() as u32).filter(|&at| model.is_endless(at));
            endless.for_each(|position| *table.row_mut(position).column_mut(never) = 1.0);
        }
        let mut ranks = vec![0; model.graph.len()];
        (0..).zip(&model.components.nodes).for_each(|(rank, &node)| ranks[node as usize] = rank);
        let (settler, team) =
            (Settler::new(model, plan, threads, bytes), Team::new(model, plan, bytes));
        Ok(Self { model, plan, table, ranks, schedule, settler, team })
    }

    /// Works out every position, and the strategy too. `None` if no bound within the promise can
    /// be proven.
    pub(super) fn solve(&mut self) -> Result<Option<Bounded>> {
        let Some(first) = self.solve_with(EQUAL)? else { return Ok(None) };
        let value_error = |bounded: &Bounded| bounded.regret.map(|regret| regret.value_error);
        let Some(too_wide) = value_error(&first)
            .filter(|&error| error > PROMISE && self.model.setting.sides.have_one_value())
        else {
            return Ok(Some(first));
        };
        // In a long game, taking a slightly worse option as equal adds up. So try again, and tell
        // apart all options that rounding can.
        let picks = self.model.strategy.save();
        let second = self.solve_with(self.plan.roundings as f64 * f64::EPSILON);
        self.model.check(0)?;
        match second {
            Ok(Some(second)) if value_error(&second).is_some_and(|error| error < too_wide) => {
                Ok(Some(second))
            }
            _ => {
                self.model.strategy.restore(&picks);
                Ok(Some(first))
            }
        }
    }

    /// The same, where options within `equal` of each other count as equal.
    fn solve_with(&mut self, equal: f64) -> Result<Option<Bounded>> {
        let keeps_promise =
            |this: &Self, proof: &Proof| proof.chances * this.root_steps() <= PROMISE;
        let choosing = Choosing { improves: self.model.has_best_play(), equal, toll: None };
        let Some(proof) = self.prove(choosing, keeps_promise)? else { return Ok(None) };
        let roots = self.model.graph.roots;
        self.model.check(roots.saturating_mul(proof.errors.len() * size_of::<Figure>()))?;
        let roots = (0..roots as u32).map(|root| self.figures(root, &proof)).collect();
        let has_ties = self.has_ties(&proof)?;
        let regret = self.regret(&proof)?;
        Ok(Some(Bounded { roots, regret, has_ties, most_steps: proof.most_steps }))
    }

    /// Works out every position under the picks. Gives whether all chances are within `error`.
    pub(super) fn solve_to_within(&mut self, error: f64) -> Result<bool> {
        let is_enough = |_: &Self, proof: &Proof| proof.chances * proof.most_steps <= error;
        Ok(self.prove(Choosing::AS_PICKED, is_enough)?.is_some())
    }

    fn prove(
        &mut self,
        first: Choosing,
        is_enough: impl Fn(&Self, &Proof) -> bool,
    ) -> Result<Option<Proof>> {
        let has_best_play = self.model.has_best_play();
        let settled = if has_best_play { SETTLED_WITH_CHOICES } else { SETTLED };
        // A long game multiplies each residual by its length, so it needs them as small as they go.
        for (choosing, settled, is_first_pass) in
            [(first, settled, true), (Choosing::AS_PICKED, 0.0, false)]
        {
            if !self.settle_all(Aim { choosing, settled }, is_first_pass)? {
                break;
            }
            let proof = proof::prove(self.model, self.plan, &self.table, None)?;
            if let Some(proof) = proof.filter(|proof| is_enough(self, proof)) {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    }

    fn root_steps(&self) -> f64 {
        let roots = 0..self.model.graph.roots as u32;
        roots.map(|root| self.table.row(root).column(Columns::STEPS)).fold(0.0, f64::max)
    }

    fn figures(&self, root: u32, proof: &Proof) -> Vec<Figure> {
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
        let Self { model, table, settler, .. } = self;
        ties::are_met(model, |position, reached| {
            let error = proof.chances * table.row(position).column(Columns::STEPS);
            let member = Member::in_place(position, &model.graph);
            settler.kernel().has_tie(member, table, reached, EQUAL.max(2.0 * error))
        })
    }

    /// Finds steps `t` for which a side's worth plus `allowance * t` is more than any option can
    /// give it. That spoils the steps column.
    fn regret(&mut self, proof: &Proof) -> Result<Option<Regret>> {
        const LEAST_MARGIN: f64 = 0.9;
        if !self.model.has_best_play() {
            return Ok(Some(Regret::default()));
        }
        // A chooser's worth is their share and a part of each ending. It is rounded once more at
        // each choice, and the bound on one turn's rounding covers that a second time.
        let worth_error = proof.chances * 2.0 * (1 + self.model.columns.labels.len()) as f64;
        let (allowance, own_error) = (worth_error / LEAST_MARGIN, worth_error * self.root_steps());
        let toll = Some(1.0 / allowance);
        let choosing = Choosing { toll, ..Choosing::AS_PICKED };
        if !self.settle_all(Aim { choosing, settled: 0.0 }, false)? {
            return Ok(None);
        }
        let holds = proof::prove(self.model, self.plan, &self.table, toll)?
            .is_some_and(|proof| proof.margin > LEAST_MARGIN);
        // No side's true value is further above its worth than this. Nor is it further below, as
        // rivals' values add up to 1, but for what the worths lack of doing so.
        let above = allowance * self.root_steps();
        let (gain, value_error) = ((above + own_error).min(1.0), above + self.largest_leak());
        Ok(holds.then_some(Regret { gain, value_error }))
    }

    /// How far the chances of a root can be from adding up to 1.
    fn largest_leak(&self) -> f64 {
        let chances = self.model.columns.chances();
        let leak = |root: u32| {
            let sum: f64 = chances.clone().map(|at| self.table.row(root).column(at)).sum();
            (sum - 1.0).abs() + chances.len() as f64 * f64::EPSILON
        };
        (0..self.model.graph.roots as u32).map(leak).fold(0.0, f64::max)
    }

    /// What each of the position's choices is worth to the chooser, in order.
    pub(super) fn choice_worths(&mut self, position: u32) -> Vec<f64> {
        let (kernel, member) =
            (self.settler.kernel(), Member::in_place(position, &self.model.graph));
        kernel.evaluate::<false>(member, &self.table.values, Choosing::AS_PICKED);
        let worth = |(at, step): (usize, &Step)| match step {
            Step::Choice { side, .. } => {
                Some(kernel.worth(kernel.stage(at), Some(self.model.columns.side(*side) as u32)))
            }
            Step::Chance(_) => None,
        };
        self.model.graph.shape(position).steps.iter().enumerate().filter_map(worth).collect()
    }

    /// Gives whether every component settled.
    fn settle_all(&mut self, aim: Aim, is_first_pass: bool) -> Result<bool> {
        let Model { graph, components, setting, .. } = self.model;
        let Self { table, ranks, schedule, settler, team, .. } = self;
        let (mut done, mut guess) = (0, None);
        for Batch { numbers, positions, is_large_loop } in schedule.iter() {
            let members = components.get(numbers[0]);
            let has_settled = if is_large_loop {
                if let Some(guess) = guess.map(|guess| table.row(guess).to_vec()) {
                    members
                        .iter()
                        .for_each(|&member| table.row_mut(member).copy_from_slice(&guess));
                }
                settler.settle(table, Loop::in_place(members, graph, ranks), aim)?
            } else {
                team.solve(table, numbers, positions, Known { ranks, guess, aim })?
            };
            if !has_settled {
                return Ok(false);
            }
            // Any solved row is a better guess than zeros, for its chances add up to 1.
            guess = members.last().copied().filter(|_| is_first_pass);
            done += positions as u64;
            setting.control.report(Stage::Solving, done, graph.len() as u64);
            setting.control.check(0)?;
        }
        Ok(true)
    }
}
