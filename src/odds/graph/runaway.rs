//! Spots a variable that grows without end, long before the positions fill the memory.
//!
//! Each time the positions have doubled, a sample shows which variables are still growing. For
//! each of them, hill climbing then follows play from one new high to the next. If that goes on
//! for very long, and no number in the rules lies close ahead to stop it, the game is refused.

use super::Graph;
use super::positions::PositionId;
use crate::collections::{Id, Interner};
use crate::error::{Cause, Error, Mark, Result};
use crate::limits::{Limit, RECORD_STEPS, RECORDS, RECORDS_AHEAD};
use crate::odds::turn::expand::{Expander, TurnStart};
use crate::text::{counted, grouped};

/// The first sample is taken at this many positions.
const FIRST_LOOK: usize = 1 << 14;
const SAMPLE: usize = 1024;
/// Turns that a climb tries without a new high before it gives up.
const PATIENCE: usize = 2_000;
/// However long its turns are, a climb finds this many new highs before it blames a variable.
const FEWEST_RECORDS: u64 = 1_000;

#[derive(Debug, Default)]
pub(crate) struct RunawayDetector {
    positions_at_last_look: usize,
    /// For each variable, the size at which its last climb stopped.
    summits: Vec<u64>,
}

/// Some packed positions that were found early, and some that were found late.
#[derive(Debug)]
pub(crate) struct Sample {
    pub(crate) older: Vec<Vec<u64>>,
    pub(crate) newer: Vec<Vec<u64>>,
    /// How many have been found in all.
    pub(crate) positions: u64,
}

impl Sample {
    /// From each half of the positions.
    pub(crate) fn of(graph: &Graph) -> Self {
        let (first, middle) = (graph.roots, graph.roots + graph.count() / 2);
        let [older, newer] = [first..middle, middle..graph.positions.len()].map(|half| {
            // An odd stride does not fall in step with positions that come in pairs.
            let stride = (half.len() / SAMPLE) | 1;
            half.step_by(stride)
                .map(|at| graph.positions.get(PositionId::new(at)).to_vec())
                .collect()
        });
        Self { older, newer, positions: graph.count() as u64 }
    }
}

/// A variable's value furthest from zero, and a position that has it.
#[derive(Clone, Copy, Debug, Default)]
struct High<'a> {
    value: i64,
    position: &'a [u64],
}

impl RunawayDetector {
    /// Fails if a variable is found to run away.
    pub(crate) fn look(&mut self, graph: &Graph, expander: &mut Expander<'_>) -> Result<()> {
        if graph.positions.len() < FIRST_LOOK.max(2 * self.positions_at_last_look) {
            return Ok(());
        }
        self.positions_at_last_look = graph.positions.len();
        self.look_at(&Sample::of(graph), expander)
    }

    /// The same, whenever it is asked.
    pub(crate) fn look_at(&mut self, sample: &Sample, expander: &mut Expander<'_>) -> Result<()> {
        for (variable, high) in growing(sample, expander) {
            self.summits.resize(self.summits.len().max(variable + 1), 0);
            if high.value.unsigned_abs() > self.summits[variable] {
                self.summits[variable] =
                    climb(variable, high.value, high.position, expander)?.unsigned_abs();
            }
        }
        Ok(())
    }

    /// Adds to the memory limit's error what was filling the memory.
    pub(crate) fn explain(
        &mut self,
        error: Error,
        sample: &Sample,
        expander: &mut Expander<'_>,
    ) -> Error {
        if !error.is(Mark::OutOfMemory) {
            return error;
        }
        if let Err(runaway) = self.look_at(sample, expander) {
            return runaway;
        }
        let mut note =
            format!("it had found {} by then", counted(sample.positions as usize, "position"));
        let growing = growing(sample, expander);
        if let Some((variable, high)) = growing.iter().max_by_key(|(_, h)| h.value.unsigned_abs()) {
            let (name, _) = expander.machine.declaration(*variable);
            note += &format!(", and `{name}` had grown to {}", grouped(high.value));
        }
        error.with_note(note)
    }
}

/// The variables that go higher in the newer positions than in the older.
fn growing<'a>(sample: &'a Sample, expander: &mut Expander<'_>) -> Vec<(usize, High<'a>)> {
    let [older, newer] = [&sample.older, &sample.newer].map(|half| highs(half, expander));
    let pairs = older.into_iter().zip(newer).enumerate();
    pairs
        .filter(|(_, (older, newer))| newer.value.unsigned_abs() > older.value.unsigned_abs())
        .map(|(variable, (_, newer))| (variable, newer))
        .collect()
}

fn highs<'a>(positions: &'a [Vec<u64>], expander: &mut Expander<'_>) -> Vec<High<'a>> {
    let mut highs = vec![High::default(); expander.machine.declarations()];
    for position in positions {
        expander.machine.unpack(position);
        for (variable, high) in highs.iter_mut().enumerate() {
            let value = expander.machine.extreme(variable);
            if value.unsigned_abs() > high.value.unsigned_abs() {
                *high = High { value, position };
            }
        }
    }
    highs
}

/// Pushes the variable from `first` as far as it will readily go, and gives how far that was.
fn climb(variable: usize, first: i64, start: &[u64], expander: &mut Expander<'_>) -> Result<i64> {
    let (game, steps_before) = (expander.query.game, expander.steps);
    let (mut high, mut start) = (first, start.to_vec());
    let mut seen = Interner::default();
    for records in 1.. {
        expander.query.control.check_cancelled()?;
        let Some(higher) = find_higher(variable, high, &mut start, &mut seen, expander) else {
            break;
        };
        high = higher;
        if records < RECORDS
            && (records < FEWEST_RECORDS || expander.steps - steps_before < RECORD_STEPS)
        {
            continue;
        }
        // A counter that is not far short of a number in the rules may yet stop there.
        let size = high.unsigned_abs();
        let pace = (size - first.unsigned_abs()).div_ceil(records);
        let goal = game.constant_from(size / 2);
        if goal.is_none_or(|goal| goal.saturating_sub(size) / pace > RECORDS_AHEAD) {
            let (name, span) = expander.machine.declaration(variable);
            return Err(game.locate(Limit::Runaway { name: name.to_owned(), value: high }.at(span)));
        }
    }
    Ok(high)
}

/// Searches depth first for a value beyond `high`, and moves `position` to where it is.
fn find_higher(
    variable: usize,
    high: i64,
    position: &mut Vec<u64>,
    seen: &mut Interner<u64>,
    expander: &mut Expander<'_>,
) -> Option<i64> {
    seen.clear();
    let mut held = expander.memory.reservation();
    let mut pending = vec![seen.intern(position).0];
    for _ in 0..PATIENCE {
        held.record(seen.bytes());
        // An error in play is left for the exploration, which knows a short way to it.
        expander.expand(TurnStart::Position(seen.get(pending.pop()?))).ok()?;
        let first_new = pending.len();
        let interned = expander.moves().map(|(_, target)| seen.intern(target));
        pending.extend(interned.filter_map(|(number, is_new)| is_new.then_some(number)));
        let measure = |&number: &u32| {
            expander.machine.unpack(seen.get(number));
            (expander.machine.extreme(variable), number)
        };
        let best = pending[first_new..].iter().map(measure).max_by_key(|(v, _)| v.unsigned_abs());
        if let Some((value, number)) = best
            && value.unsigned_abs() > high.unsigned_abs()
        {
            seen.get(number).clone_into(position);
            return Some(value);
        }
    }
    None
}
