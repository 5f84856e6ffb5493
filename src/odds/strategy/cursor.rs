//! Follows a game through a solved model, to read off the choices of best play.

use crate::error::Result;
use crate::odds::model::Model;
use crate::odds::outline::{Decider, Link};
use crate::odds::shape::Step;
use crate::odds::turn::Turn;
use crate::random::Random;
use crate::rules::Machine;
use crate::story::Guide;

/// Each of the position's choices: its fork in the outline, and the option that is picked.
pub(super) fn picked<'m>(
    model: &'m Model<'_>,
    position: u32,
) -> impl Iterator<Item = (u32, u64)> + 'm {
    model.graph.shape(position).steps.iter().filter_map(move |step| match *step {
        Step::Choice { fork, number, .. } => {
            Some((fork, model.picks(position).of(number as usize).get() as u64))
        }
        Step::Chance(_) => None,
    })
}

/// Where a machine is in the model. It is told each branch that the machine takes.
#[derive(Debug)]
pub(super) struct Cursor<'m> {
    model: &'m Model<'m>,
    /// The turn being played, expanded again so that each of its forks can be recognised.
    turn: Turn<'m>,
    position: u32,
    at: Link,
}

impl<'m> Cursor<'m> {
    pub(super) fn new(model: &'m Model<'m>, position: u32) -> Result<Self> {
        let mut cursor =
            Self { model, turn: Turn::new(model.setting), position, at: Link::Inner(0) };
        cursor.enter(position)?;
        Ok(cursor)
    }

    pub(super) fn model(&self) -> &'m Model<'m> {
        self.model
    }

    fn enter(&mut self, position: u32) -> Result<()> {
        let spot = self.model.graph.spot(position, self.model.setting);
        self.turn.expand(spot, 0).map_err(|mishap| mishap.error)?;
        (self.position, self.at) = (position, self.turn.outline.edges(0)[0].to);
        Ok(())
    }

    /// Moves to the position at which the machine begins its next turn.
    pub(super) fn begin_turn(&mut self, machine: &Machine<'_>) -> Result<()> {
        let (graph, mut key) = (&self.model.graph, Vec::new());
        machine.pack(&mut key);
        let mut targets = graph.targets(self.position).iter().copied();
        let position = targets.find(|&target| graph.positions.get(target) == key);
        self.enter(position.expect("play makes only explored moves"))
    }

    fn fork(&self) -> u32 {
        let Link::Inner(fork) = self.at else { unreachable!("the outline has every fork") };
        fork
    }

    /// The branch that best play takes at this fork, unless chance decides it.
    pub(super) fn best_branch(&self) -> Option<u64> {
        let fork = self.fork();
        match self.turn.outline.decider(fork) {
            // A choice whose options all come to the same is not kept as one.
            Decider::Side(_) => Some(
                picked(self.model, self.position).find(|&(at, _)| at == fork).map_or(0, |it| it.1),
            ),
            Decider::Chance | Decider::Total(_) => None,
        }
    }

    pub(super) fn take(&mut self, branch: u64) {
        let edges = self.turn.outline.edges(self.fork());
        let taken = edges.iter().find(|edge| u64::from(edge.branch) == branch);
        self.at = taken.expect("the outline has every branch that can be taken").to;
    }
}

/// Plays a solved model's choices, and leaves all else to a seed.
#[derive(Debug)]
pub(super) struct BestPlay<'m> {
    pub(super) cursor: Cursor<'m>,
    pub(super) random: Random,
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
