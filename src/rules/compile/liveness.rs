//! Liveness analysis. It takes the finished code, and gives each roll and choice the registers that
//! may still be read after it.
//!
//! Forgetting the others is what lets different ways through a turn merge, so that twenty dice
//! added up one by one cost their totals and not their 6^20 orders.

use crate::error::{Cause, Result};
use crate::limits::{Limit, REGISTERS, STEPS};
use crate::rules::code::{Address, Code, Failure, ForkKind, Items, Op, Slot};
use crate::work::Ledger;

/// What the analysis holds for each instruction: its predecessors, and its entries in `reads` and
/// `last_live`.
const BYTES_AN_OP: usize = size_of::<Vec<u32>>() + 32 + 8;

/// Fills in `live` for every fork, by walking back from each read of a register to its writes.
/// Gives the memory that those lists take.
pub(super) fn mark_live_registers(code: &mut Code, ledger: &Ledger) -> Result<usize> {
    let _tables_held = ledger.reserve_estimate(code.ops.len() * BYTES_AN_OP)?;
    let mut predecessors: Vec<Vec<u32>> = vec![Vec::new(); code.ops.len()];
    let mut reads: Vec<Vec<u32>> = vec![Vec::new(); REGISTERS];
    for (at, &op) in (0..).zip(&code.ops) {
        for next in successors(code, op, at) {
            predecessors[next as usize].push(at);
        }
        for slot in slots_read(code, op) {
            if let Some(reads) = reads.get_mut(slot.index()) {
                reads.push(at);
            }
        }
    }
    // For each instruction, the latest register that was found to be live there.
    let mut last_live = vec![0; code.ops.len()];
    let (mut steps, mut lists_held) = (0, ledger.estimate());
    for (register, mut pending) in (0u16..).zip(reads).skip(Slot::ME.index() + 1) {
        while let Some(at) = pending.pop().map(|at| at as usize) {
            if std::mem::replace(&mut last_live[at], register) == register {
                continue;
            }
            steps += 1;
            if steps > STEPS {
                return Err(Limit::ProgramSize.at(code.spans[at]));
            }
            if let Op::Fork(fork) = code.ops[at] {
                let live = &mut code.forks[fork as usize].live;
                let capacity = live.capacity();
                live.push(register);
                lists_held.grow((live.capacity() - capacity) * size_of::<u16>())?;
            }
            let keeps_it = |&&before: &&u32| !writes(code, code.ops[before as usize], register);
            pending.extend(predecessors[at].iter().filter(keeps_it));
        }
    }
    Ok(lists_held.bytes())
}

fn successors(code: &Code, op: Op, at: u32) -> impl Iterator<Item = u32> {
    use Op::*;
    let goes_on = !matches!(op, Jump(_) | Pass(_) | Again | Begin | Win(_) | End(_) | Fail(_));
    code.jumps_of(op).map(|label| label.0).chain(goes_on.then_some(at + 1))
}

fn slots_read(code: &Code, op: Op) -> Vec<Slot> {
    use Op::*;
    match op {
        Copy { from: a, .. } | Switch { value: a, .. } | Neighbour { of: a, .. } => vec![a],
        Push(a) | Release(a) | Offer(a) | Remove(a) | Pass(a) => vec![a],
        Put { card: a, .. } | Fail(Failure::NoArm(a, _)) => vec![a],
        Compute { a, b, .. } | JumpIf { a, b, .. } | Loop { counter: a, last: b, .. } => vec![a, b],
        Test { a, b, .. } => vec![a, b],
        Tally { amount, player, .. } => vec![amount, player],
        Load { from: Address { player, offset, .. }, .. } => vec![player, offset],
        Store { to: Address { player, offset, .. }, from } => vec![player, offset, from],
        Find { item, list, .. } | Index { item, list, .. } | Fill { value: item, list } => {
            vec![item, list.first, list.last]
        }
        Win(Items { first, last, .. }) => vec![first, last],
        Fork(fork) => match code.forks[fork as usize].kind {
            ForkKind::Even(Items { first, last, .. }) => vec![first, last],
            ForkKind::Chance { hits, tries } => vec![hits, tries],
            ForkKind::Total(_) | ForkKind::Die(_) | ForkKind::Deck(_) | ForkKind::Choice { .. } => {
                Vec::new()
            }
        },
        Jump(_)
        | Top { .. }
        | PushPlayers { .. }
        | Seated { .. }
        | Size { .. }
        | Refill { .. }
        | Reverse
        | Again
        | Begin
        | End(_)
        | Fail(_) => Vec::new(),
    }
}

fn writes(code: &Code, op: Op, register: u16) -> bool {
    use Op::*;
    let (first, count) = match op {
        Copy { to, .. } | Load { to, .. } | Compute { to, .. } | Find { to, .. } => (to, 1),
        Index { to, .. } | Top { to, .. } | Neighbour { to, .. } => (to, 1),
        Seated { to } | Size { to, .. } | Test { to, .. } => (to, 1),
        Fork(fork) => (code.forks[fork as usize].to, code.forks[fork as usize].sorts.len()),
        _ => return false,
    };
    (first.index()..first.index() + count).contains(&register.into())
}
