//! Liveness analysis: which registers and local decks may still be read at each instruction.
//!
//! Forgetting the others is what lets different ways through a turn merge, so that twenty dice
//! added up one by one cost their totals and not their 6^20 orders.

use super::access::{Overwritten, decks_read, overwritten, slots_read, successors};
use super::deck::{DeckRef, Origin};
use super::{Code, Live, Op, Slot};
use crate::error::{Cause, Result};
use crate::limits::{Limit, REGISTERS, STEPS};
use crate::work::Ledger;

/// What the analysis holds for each instruction: its predecessors, and its entries in `reads` and
/// `last_live`.
const BYTES_AN_OP: usize = size_of::<Vec<u32>>() + 32 + 8;

/// Gives `count` lists, with what is live at an instruction in the one that `list_for` names.
///
/// It walks back from each read of a variable to its writes. The variables are the registers, and
/// after them the decks.
pub(in crate::rules) fn analyse(
    code: &Code,
    count: usize,
    list_for: impl Fn(usize) -> Option<usize>,
    ledger: &Ledger,
) -> Result<Vec<Live>> {
    let bytes = code.ops.len() * BYTES_AN_OP + count * size_of::<Live>();
    let mut held = ledger.reserve_estimate(bytes)?;
    let mut predecessors: Vec<Vec<u32>> = vec![Vec::new(); code.ops.len()];
    let mut reads: Vec<Vec<u32>> = vec![Vec::new(); REGISTERS + code.decks.len()];
    for (at, &op) in (0..).zip(&code.ops) {
        for next in successors(code, op, at) {
            predecessors[next as usize].push(at);
        }
        let (mut slots, decks) = (slots_read(code, op), decks_read(code, op));
        slots.extend(decks.iter().map(|deck| deck.player));
        let registers = slots.into_iter().map(Slot::index).filter(|&slot| slot < REGISTERS);
        let is_local = |deck: &&DeckRef| code.decks[deck.number as usize].origin == Origin::Local;
        let decks = decks.iter().filter(is_local).map(|deck| REGISTERS + deck.number as usize);
        registers.chain(decks).for_each(|variable| reads[variable].push(at));
    }
    // For each instruction, the latest variable that was found to be live there.
    let mut last_live = vec![0; code.ops.len()];
    let (mut lists, mut steps) = (vec![Live::default(); count], 0);
    for (variable, mut pending) in (0u32..).zip(reads).skip(Slot::ME.index() + 1) {
        while let Some(at) = pending.pop().map(|at| at as usize) {
            if std::mem::replace(&mut last_live[at], variable) == variable {
                continue;
            }
            steps += 1;
            if steps > STEPS {
                return Err(Limit::ProgramSize.at(code.spans[at]));
            }
            if let Some(live) = list_for(at).map(|number| &mut lists[number]) {
                let before = live.heap_bytes();
                match variable.checked_sub(REGISTERS as u32) {
                    Some(deck) => live.decks.push(deck),
                    None => live.registers.push(variable as u16),
                }
                held.grow(live.heap_bytes().saturating_sub(before))?;
            }
            let keeps_it = |&&before: &&u32| !kills(code, code.ops[before as usize], variable);
            pending.extend(predecessors[at].iter().filter(keeps_it));
        }
    }
    Ok(lists)
}

fn kills(code: &Code, op: Op, variable: u32) -> bool {
    // A slot past the registers is a variable of the game, and not a deck.
    match (overwritten(code, op), variable.checked_sub(REGISTERS as u32)) {
        (Overwritten::Slots(slots), None) => slots.contains(&(variable as usize)),
        (Overwritten::Deck(deck), Some(wanted)) => deck == wanted,
        _ => false,
    }
}

/// Gives each roll and choice its list, and the memory that they take.
pub(in crate::rules) fn mark_forks(code: &mut Code, ledger: &Ledger) -> Result<usize> {
    let fork_at = |at: usize| match code.ops[at] {
        Op::Fork(site) => Some(site as usize),
        _ => None,
    };
    let lists = analyse(code, code.forks.len(), fork_at, ledger)?;
    code.forks.iter_mut().zip(lists).for_each(|(site, live)| site.live = live);
    Ok(code.forks.iter().map(|site| site.live.heap_bytes()).sum())
}
