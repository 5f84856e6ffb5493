//! Follows a game through a solved model, to read off the choices of best play.

use crate::error::Result;
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::odds::query::Query;
use crate::odds::turn::dag::{Decider, Link};
use crate::odds::turn::expand::Expander;
use crate::odds::turn::shape::Node;
use crate::random::Random;
use crate::rules::Machine;
use crate::story::Guide;

/// Each of the position's choices: its fork in the DAG, and the option that is chosen.
pub(crate) fn chosen<'m>(
    model: &'m Model,
    position: PositionId,
) -> impl Iterator<Item = (u32, u64)> + 'm {
    model.graph.shape(position).nodes.iter().filter_map(move |node| match *node {
        Node::Choice { fork, number, .. } => {
            Some((fork, model.actions(position).of(number as usize).get() as u64))
        }
        Node::Chance(_) => None,
    })
}

/// Where a machine is in the model. It is told each branch that the machine takes.
#[derive(Debug)]
pub(crate) struct Cursor<'m> {
    model: &'m Model,
    /// The turn being played, expanded again so that each of its forks can be recognised.
    expander: Expander<'m>,
    position: PositionId,
    at: Link,
}

impl<'m> Cursor<'m> {
    pub(crate) fn new(
        model: &'m Model,
        query: &'m Query<'m>,
        position: PositionId,
    ) -> Result<Self> {
        let mut cursor =
            Self { model, expander: Expander::new(query), position, at: Link::Inner(0) };
        cursor.enter(position)?;
        Ok(cursor)
    }

    pub(crate) fn model(&self) -> &'m Model {
        self.model
    }

    fn enter(&mut self, position: PositionId) -> Result<()> {
        let turn_start = self.model.graph.turn_start(position, self.expander.query);
        self.expander.expand(turn_start).map_err(|failure| failure.error)?;
        (self.position, self.at) = (position, self.expander.dag.edges(0)[0].to);
        Ok(())
    }

    /// Moves to the position at which the machine begins its next turn.
    pub(crate) fn begin_turn(&mut self, machine: &Machine<'_>) -> Result<()> {
        let (graph, mut key) = (&self.model.graph, Vec::new());
        machine.pack(&mut key);
        let mut targets = graph.targets(self.position).iter().copied();
        let position = targets.find(|&target| graph.positions.get(target) == key);
        self.enter(position.expect("play makes only explored moves"))
    }

    fn fork(&self) -> u32 {
        let Link::Inner(fork) = self.at else { unreachable!("the DAG has every fork") };
        fork
    }

    /// The branch that best play takes at this fork, unless chance decides it.
    pub(crate) fn best_branch(&self) -> Option<u64> {
        let fork = self.fork();
        match self.expander.dag.decider(fork) {
            // A choice whose options all come to the same is not kept as one.
            Decider::Side(_) => Some(
                chosen(self.model, self.position).find(|&(at, _)| at == fork).map_or(0, |it| it.1),
            ),
            Decider::Chance | Decider::Total(_) => None,
        }
    }

    pub(crate) fn take(&mut self, branch: u64) {
        let edges = self.expander.dag.edges(self.fork());
        let taken = edges.iter().find(|edge| u64::from(edge.branch) == branch);
        self.at = taken.expect("the DAG has every branch that can be taken").to;
    }
}

/// Plays a solved model's choices, and leaves all else to a seed.
#[derive(Debug)]
pub(crate) struct BestPlay<'m> {
    pub(crate) cursor: Cursor<'m>,
    pub(crate) random: Random,
}

impl Guide for BestPlay<'_> {
    fn begin_turn(&mut self, machine: &Machine<'_>) -> Result<()> {
        self.cursor.begin_turn(machine)
    }

    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<u64>> {
        let branch = self.cursor.best_branch().unwrap_or_else(|| machine.draw(&mut self.random));
        self.cursor.take(branch);
        Ok(Some(branch))
    }
}
