//! Refuses a game with far too many histories, before they are listed.
//!
//! The estimate is by stochastic enumeration (Rubinstein, 2013): a fixed number of histories go down
//! the tree side by side, each standing for an equal part of all those of that length.

use crate::error::{Cause, Result};
use crate::limits::{HISTORIES, HISTORY_EVENTS, HISTORY_STEPS, Limit};
use crate::random::Random;
use crate::rules::{Branch, Fork, Machine, Stop};
use crate::work::Control;

/// About what a walk spends on a fork or a turn, besides the machine's steps.
pub(super) const STEPS_A_STOP: u64 = 100;
const POPULATION: usize = 256;
const MOST_WORDS: usize = 1 << 21;
/// After this many steps of its own, it leaves the matter to the walk.
const MOST_STEPS: u64 = 300_000_000;
/// An estimate must pass a limit by this factor to be believed.
const MARGIN: f64 = 2.0;

/// A machine that is saved at a fork or at the top of a turn.
struct Node {
    record: Vec<i64>,
    is_fork: bool,
    children: u64,
}

/// Fails if the histories from this machine on are clearly past a limit.
pub(super) fn check(start: &Machine<'_>, control: &Control) -> Result<()> {
    let (mut machine, mut random) = (start.clone(), Random::new(0));
    let mut level = Vec::from_iter(run_on(&mut machine).0);
    // Each node of the level stands for `weight` of the tree's.
    let (mut weight, mut ended, mut steps, mut own_steps) = (1.0, 0.0, 0.0, 0);
    for _ in 0..HISTORY_EVENTS {
        control.check_cancelled()?;
        let children = level.iter().fold(0u64, |sum, node| sum.saturating_add(node.children));
        if ended + weight * children as f64 > MARGIN * HISTORIES as f64
            || steps > MARGIN * HISTORY_STEPS as f64
        {
            return Err(Limit::Histories.into_error());
        } else if level.is_empty() || own_steps > MOST_STEPS {
            return Ok(());
        }
        let kept = children.min((MOST_WORDS / level[0].record.len()).clamp(1, POPULATION) as u64);
        weight *= children as f64 / kept as f64;
        let (mut next, mut parents, mut passed) = (Vec::new(), level.iter().peekable(), 0);
        // One child from each of `kept` equal stretches.
        for stretch in 0..kept {
            let child = (stretch * children + random.below(children)) / kept;
            while let Some(parent) = parents.next_if(|it| passed + it.children <= child) {
                passed += parent.children;
            }
            let Some(parent) = parents.peek() else { break };
            machine.restore(&parent.record);
            if parent.is_fork {
                machine.follow(&nth_branch(&machine, child - passed, &mut random));
            }
            let (node, more_steps) = run_on(&mut machine);
            (steps, own_steps) = (steps + weight * more_steps as f64, own_steps + more_steps);
            ended += if node.is_none() { weight } else { 0.0 };
            next.extend(node);
        }
        level = next;
    }
    Err(Limit::HistoryEvents.into_error())
}

/// The next node, unless the game ends, and the steps to it. A mistake in the rules counts as an
/// end, and is the walk's to tell.
fn run_on(machine: &mut Machine<'_>) -> (Option<Node>, u64) {
    machine.set_steps(0);
    let stop = machine.run(&mut ());
    let (steps, mut record) = (machine.steps() + STEPS_A_STOP, Vec::new());
    let (is_fork, children) = match stop {
        Ok(Stop::Fork) => (true, machine.possible_branches()),
        Ok(Stop::Passed { .. }) => {
            machine.begin_turn();
            (false, 1)
        }
        Ok(Stop::Won | Stop::Ended(_)) | Err(_) => return (None, steps),
    };
    machine.save(&mut record);
    let steps = steps + record.len() as u64 / 4;
    (Some(Node { record, is_fork, children }), steps)
}

fn nth_branch(machine: &Machine<'_>, place: u64, random: &mut Random) -> Branch {
    match machine.fork() {
        Fork::Even | Fork::Total(_) => Branch::Number(place),
        Fork::Weighted | Fork::Choice => {
            Branch::Number(machine.options_left().nth(place as usize).unwrap_or_default())
        }
        // Counting up to a result would take too long, and any will do for an estimate.
        Fork::Pool => machine.draw(random),
    }
}
