//! An explored game as a Markov decision process, ready for any solver.

pub(crate) mod chain;
pub(crate) mod columns;
pub(crate) mod cursor;
pub(crate) mod policy;
mod rivals;
pub(crate) mod ties;

use self::columns::Columns;
use self::policy::{Actions, Policy};
use super::budget::{Attempt, Effort, Waste};
use super::graph::explore::Exploration;
use super::graph::positions::PositionId;
use super::graph::{Graph, end_components};
use super::math::scc::Components;
use super::query::Query;
use super::sides::Sides;
use super::turn::shape::Node;
use crate::collections::{IdVec, heap_bytes};
use crate::error::Result;
use crate::work::{Control, Ledger, Reservation};

/// A Markov decision process, or with several sides a turn-based stochastic game.
///
/// Its states are the graph's positions, and its actions are the options at the choices in their
/// shapes. A solver finds a [`Policy`], and under it each position's *value*: a row with the
/// expected total of each of the [`Columns`] from there on. Values satisfy the Bellman equation
/// `v = b + Pv`, where `b` is what one turn gains and `P` holds the chances of its moves.
///
/// With two players and `turn { if d6 == 6 { win } }` there is one position besides the root, since
/// the game looks the same to whoever is to move. Its move swaps the two shares:
///
/// ```text
/// mine   = 1/6 + 5/6 theirs        so mine = 6/11
/// theirs =       5/6 mine          and theirs = 5/11
/// ```
#[derive(Debug)]
pub(crate) struct Model {
    pub(crate) graph: Graph,
    pub(crate) components: Components<PositionId>,
    pub(crate) columns: Columns,
    pub(crate) sides: Sides,
    /// Whether there is one side, or two rivals.
    pub(crate) has_one_value: bool,
    pub(crate) policy: Policy,
    /// For each position, whether play can never end from it. Empty if it always can.
    endless: IdVec<PositionId, bool>,
    pub(crate) control: Control,
    /// It holds the game and the model, and each solver adds its own tables.
    pub(crate) memory: Ledger,
    waste: Waste,
    /// The memory of the components and of `endless`.
    _held: Reservation,
}

impl Model {
    /// Explores the game. `on_large` is called if that proves to be long.
    pub(crate) fn new(query: &Query<'_>, on_large: impl FnOnce()) -> Result<Self> {
        let mut on_large = Some(on_large);
        Self::resume(Exploration::new(query), query, &mut || on_large.take().map_or((), |it| it()))
    }

    /// The same, for an exploration that may have begun. `on_large` may be called many times.
    pub(crate) fn resume(
        mut exploration: Exploration<'_>,
        query: &Query<'_>,
        on_large: &mut dyn FnMut(),
    ) -> Result<Self> {
        exploration.run_within(u64::MAX, on_large)?;
        let (memory, graph) = (exploration.memory.clone(), exploration.finish());
        let mut held = memory.reserve(graph.len() * Components::<PositionId>::BYTES_EACH)?;
        let components = Components::new(graph.len(), |position| graph.targets(position));
        let mut endless = IdVec::default();
        if graph.has_best_play() {
            end_components::refuse_stalling(&graph, &components, query)?;
        } else {
            endless = end_components::closed_positions(&graph, &components);
        }
        held.record(components.bytes() + heap_bytes(&endless));
        let seated = graph.shapes.iter().map(|shape| shape.seated).max().unwrap_or(0);
        Ok(Self {
            policy: Policy::new(&graph, &memory)?,
            columns: Columns::new(query, seated, !endless.is_empty()),
            sides: query.sides.clone(),
            has_one_value: rivals::has_one_value(&graph, &query.sides),
            control: query.control.clone(),
            waste: query.waste.clone(),
            graph,
            components,
            endless,
            memory,
            _held: held,
        })
    }

    #[inline(always)]
    pub(crate) fn actions(&self, position: PositionId) -> Actions<'_> {
        self.policy.at(position)
    }

    /// Each of the position's choices: its fork in the turn's DAG, and the place of the edge taken.
    pub(crate) fn chosen(&self, position: PositionId) -> impl Iterator<Item = (u32, usize)> {
        self.graph.shape(position).nodes.iter().filter_map(move |node| match *node {
            Node::Choice { fork, number, .. } => {
                Some((fork, self.actions(position).of(number as usize).get()))
            }
            Node::Chance(_) => None,
        })
    }

    pub(crate) fn has_best_play(&self) -> bool {
        !self.policy.is_empty()
    }

    #[inline(always)]
    pub(crate) fn is_endless(&self, position: PositionId) -> bool {
        self.endless.get(position) == Some(&true)
    }

    pub(crate) fn has_loops(&self) -> bool {
        self.components.iter().any(|members| self.graph.is_loop(members))
    }

    pub(crate) fn attempt(&self, effort: Effort) -> Attempt<'_> {
        Attempt::new(effort, &self.control, &self.waste)
    }

    pub(crate) fn attempt_within(&self, steps: u64) -> Attempt<'_> {
        Attempt::within(steps, &self.control, &self.waste)
    }

    pub(crate) fn backward_attempt(&self, effort: Effort) -> Attempt<'_> {
        let size = [self.graph.len(), self.graph.moves(), self.columns.len()];
        Attempt::backward(effort, size, &self.control, &self.waste)
    }
}
