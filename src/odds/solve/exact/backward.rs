//! Backward induction (expectimax) in fractions.
//!
//! It takes a model without loops, applies one Bellman backup to each position from the last to the
//! first, and gives the roots' values and the best policy. With loops, the same backup verifies
//! values that were found another way.

use dashu_int::UBig;

use super::cost;
use super::value::{Successor, Value, ValueOps};
use crate::collections::{Id, IdVec};
use crate::error::Result;
use crate::odds::budget::Attempt;
use crate::odds::graph::positions::PositionId;
use crate::odds::math::scc;
use crate::odds::model::Model;
use crate::odds::model::policy::Action;
use crate::odds::turn::dag::Link;
use crate::odds::turn::exit::Exit;
use crate::odds::turn::shape::{Mixture, Node};
use crate::work::Stage;

/// The value of each root, with best play left in the model's policy.
pub(crate) fn solve(model: &Model, attempt: &mut Attempt<'_>) -> Result<Option<Vec<Value>>> {
    let (graph, count) = (&model.graph, model.graph.len());
    let mut bytes = count * (2 * size_of::<u32>() + size_of::<Option<Box<Value>>>());
    let mut held = model.memory.reserve(bytes)?;
    let successors = |position| graph.targets(position).iter().copied();
    let order = scc::topological_order(graph.ways_in(), successors);
    let mut readers_left = graph.ways_in();
    let mut values: IdVec<PositionId, Option<Box<Value>>> =
        std::iter::repeat_with(|| None).take(count).collect();
    for (done, &position) in (0..).zip(order.iter().rev()) {
        let kept = |target: PositionId| {
            values[target].as_deref().expect("a value is kept until all that lead to it are solved")
        };
        let (value, work) = bellman_backup(model, position, kept, Action::set)?;
        if !attempt.spend(work.saturating_add(cost::POSITION))? {
            return Ok(None);
        }
        bytes += value.bytes();
        values[position] = Some(Box::new(value));
        // A value is dropped once all that read it are solved.
        for target in successors(position) {
            readers_left[target] -= 1;
            if let Some(spent) = values[target].take_if(|_| readers_left[target] == 0) {
                bytes -= spent.bytes();
            }
        }
        held.record(bytes);
        model.control.report(Stage::Solving, done, count as u64);
    }
    let roots: Vec<Value> =
        graph.root_ids().filter_map(|root| Some(*values[root].take()?)).collect();
    let reducing = roots.iter().map(Value::work_to_reduce).fold(0, usize::saturating_add);
    Ok(attempt.spend(reducing)?.then_some(roots))
}

/// A position's value from those of its targets, and the steps that it took. At each choice,
/// `advise` is shown the action and the first of the best options, and then the action is followed.
pub(crate) fn bellman_backup<'m: 'w, 'w>(
    model: &'m Model,
    position: PositionId,
    value_at: impl Fn(PositionId) -> &'w Value,
    mut advise: impl FnMut(Action<'m>, usize),
) -> Result<(Value, usize)> {
    let (graph, mut ops) = (&model.graph, ValueOps::new(model));
    let (shape, targets) = (graph.shape(position), graph.targets(position));
    let exit = |(exit, place): (&'w Exit, Option<usize>)| match exit {
        Exit::Move { ring, new_turn } => Successor::Move {
            value: value_at(targets[place.unwrap_or_default()]),
            ring,
            new_turn: *new_turn,
        },
        Exit::Win(sides) => Successor::Win(sides),
        Exit::End(label) => Successor::End(*label),
    };
    let exits: Vec<Successor<'_>> = graph.exits_of(shape).map(exit).collect();

    let mut from_last: Vec<Value> = Vec::with_capacity(shape.nodes.len());
    let mut turn_bytes = 0;
    for node in shape.nodes.iter().rev() {
        let successor = |link: &Link| match *link {
            Link::Inner(node) => Successor::Node(&from_last[shape.nodes.len() - 1 - node as usize]),
            Link::Exit(exit) => exits[exit.index()],
        };
        let value = match node {
            Node::Chance(Mixture { total, ways, credits }) => {
                let ways: Vec<_> =
                    ways.iter().map(|(to, weight)| (successor(to), weight)).collect();
                ops.mix(shape.seated, total, &ways, credits)?
            }
            Node::Choice { side, number, options, .. } => {
                let action = model.actions(position).of(*number as usize);
                let (best, is_tied) = ops.best(*side, options.iter().map(successor));
                advise(action, best);
                let picked = [(successor(&options[action.get()]), &UBig::ONE)];
                let mut value = ops.mix(shape.seated, &UBig::ONE, &picked, &[])?;
                value.has_ties |= is_tied;
                value
            }
        };
        turn_bytes += value.bytes();
        model.control.check_cancelled()?;
        model.memory.foresee(turn_bytes)?;
        from_last.push(value);
    }
    Ok((from_last.pop().expect("every shape has a first node"), ops.work))
}
