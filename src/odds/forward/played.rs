//! One turn as the policy plays it. A shape keeps only means, so the turn is expanded again.

use dashu_int::UBig;

use super::ball::Scalar;
use crate::error::Result;
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::odds::turn::dag::{Decider, Link};
use crate::odds::turn::expand::Expander;

/// An edge of the turn's DAG that play can take.
pub(super) struct Step<A> {
    pub(super) from: usize,
    /// Its number in the DAG.
    pub(super) edge: usize,
    pub(super) to: Link,
    /// The chance of taking it, once at its fork.
    pub(super) chance: A,
}

/// Leaves the position's DAG in the expander, and gives the steps that that took.
pub(super) fn expand(
    model: &Model,
    position: PositionId,
    expander: &mut Expander<'_>,
) -> Result<usize> {
    let (start, before) = (model.graph.turn_start(position, expander.query), expander.steps);
    expander.memory = model.memory.snapshot();
    expander.expand(start).map_err(|failure| failure.error)?;
    Ok((expander.steps - before) as usize)
}

/// The steps of the turn in the expander, each after all that lead to its fork.
pub(super) fn steps<A: Scalar>(
    model: &Model,
    position: PositionId,
    expander: &Expander<'_>,
) -> Vec<Step<A>> {
    let Expander { dag, machine, .. } = expander;
    let (mut actions, mut is_reached) =
        (vec![0; dag.forks() as usize], vec![false; dag.forks() as usize]);
    model.chosen(position).for_each(|(fork, action)| actions[fork as usize] = action);
    is_reached[0] = true;
    let mut steps = Vec::new();
    for fork in dag.topological_order() {
        let (from, first_new) = (fork as usize, steps.len());
        let mut edges = dag.edge_numbers(fork).zip(dag.edges(fork));
        match dag.decider(fork) {
            _ if !is_reached[from] => continue,
            Decider::Side(_) => {
                let taken = edges.nth(actions[from]);
                steps.extend(taken.map(|(edge, it)| Step {
                    from,
                    edge,
                    to: it.to,
                    chance: A::whole(1),
                }));
            }
            Decider::Chance | Decider::Total(_) => {
                let total: UBig = dag.weights(fork, machine).sum();
                let chances = dag.weights(fork, machine).map(|weight| A::ratio(weight, &total));
                steps.extend(edges.zip(chances).map(|((edge, it), chance)| Step {
                    from,
                    edge,
                    to: it.to,
                    chance,
                }));
            }
        }
        for step in &steps[first_new..] {
            if let Link::Inner(next) = step.to {
                is_reached[next as usize] = true;
            }
        }
    }
    steps
}
