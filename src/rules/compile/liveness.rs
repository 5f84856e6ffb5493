//! Liveness analysis. It takes the finished code, and gives each roll and choice the registers and
//! local decks that may still be read after it.
//!
//! Forgetting the others is what lets different ways through a turn merge, so that twenty dice
//! added up one by one cost their totals and not their 6^20 orders.

use std::ops::Range;

use crate::error::{Cause, Result};
use crate::limits::{Limit, REGISTERS, STEPS};
use crate::rules::code::deck::{DeckOp, DeckRef, Origin, Source};
use crate::rules::code::{Address, Code, Failure, ForkKind, ForkSite, Items, Op, Slot, StrategyOp};
use crate::work::Ledger;

/// What the analysis holds for each instruction: its predecessors, and its entries in `reads` and
/// `last_live`.
const BYTES_AN_OP: usize = size_of::<Vec<u32>>() + 32 + 8;

/// Fills in `live` and `live_decks` for every fork, by walking back from each read of a variable to
/// its writes. The variables are the registers, and after them the decks.
/// Gives the memory that those lists take.
pub(super) fn mark_live_registers(code: &mut Code, ledger: &Ledger) -> Result<usize> {
    let _tables_held = ledger.reserve_estimate(code.ops.len() * BYTES_AN_OP)?;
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
    let (mut steps, mut lists_held) = (0, ledger.estimate());
    for (variable, mut pending) in (0u32..).zip(reads).skip(Slot::ME.index() + 1) {
        while let Some(at) = pending.pop().map(|at| at as usize) {
            if std::mem::replace(&mut last_live[at], variable) == variable {
                continue;
            }
            steps += 1;
            if steps > STEPS {
                return Err(Limit::ProgramSize.at(code.spans[at]));
            }
            if let Op::Fork(fork) = code.ops[at] {
                let site = &mut code.forks[fork as usize];
                lists_held.grow(match variable.checked_sub(REGISTERS as u32) {
                    Some(deck) => push(&mut site.live_decks, deck),
                    None => push(&mut site.live, variable as u16),
                })?;
            }
            let keeps_it = |&&before: &&u32| {
                !written(code, code.ops[before as usize]).contains(&(variable as usize))
            };
            pending.extend(predecessors[at].iter().filter(keeps_it));
        }
    }
    Ok(lists_held.bytes())
}

/// Gives how much more memory the list then takes.
fn push<T>(list: &mut Vec<T>, item: T) -> usize {
    let capacity = list.capacity();
    list.push(item);
    (list.capacity() - capacity) * size_of::<T>()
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
        Fail(Failure::NoArm(a, _)) => vec![a],
        Compute { a, b, .. } | JumpIf { a, b, .. } | Loop { counter: a, last: b, .. } => vec![a, b],
        Test { a, b, .. } | Cut { start: a, end: b } => vec![a, b],
        Tally { amount: a, player, .. } | Record { value: a, player, .. } => vec![a, player],
        PushList { list, cells: a, .. } | Show { list, player: a, .. } => {
            vec![list.first, list.last, a]
        }
        Deck(deck, op) => match op {
            DeckOp::Count { card, .. } | DeckOp::Put(card) | DeckOp::Take(card) => vec![card],
            DeckOp::PushExtremes { count, .. } => vec![count],
            DeckOp::PartOf(_, number) => vec![number],
            DeckOp::CopyOf(_) | DeckOp::Empty | DeckOp::Refill => vec![deck.player],
            DeckOp::Size { .. } | DeckOp::LastPart { .. } | DeckOp::PushCards => Vec::new(),
            DeckOp::PutAll(_) | DeckOp::TakeAll(_) => Vec::new(),
        },
        Strategy(op) => match op {
            StrategyOp::Find { player: a, .. } | StrategyOp::ActAs(a) => vec![a],
            StrategyOp::Consider { option, .. } => vec![option],
            StrategyOp::Rate { option, score } => vec![option, score],
            StrategyOp::Argument { .. }
            | StrategyOp::PushCandidates { .. }
            | StrategyOp::Narrow { .. } => Vec::new(),
        },
        Load { from: Address { player, offset, .. }, .. } => vec![player, offset],
        Store { to: Address { player, offset, .. }, from } => vec![player, offset, from],
        Find { item, list, .. } | Index { item, list, .. } | Fill { value: item, list } => {
            vec![item, list.first, list.last]
        }
        Win(Items { first, last, .. }) => vec![first, last],
        Fork(fork) => match code.forks[fork as usize].kind {
            ForkKind::Even(Items { first, last, .. }) => vec![first, last],
            ForkKind::Chance { hits, tries } => vec![hits, tries],
            ForkKind::Pool { count: a, .. } | ForkKind::Choice { chooser: a, .. } => vec![a],
            ForkKind::Total(_) | ForkKind::Die(_) | ForkKind::Deck(_) => Vec::new(),
        },
        Jump(_) | Top { .. } | PushPlayers { .. } | Seated { .. } => Vec::new(),
        Reverse | Again | Begin | End(_) | Fail(_) => Vec::new(),
    }
}

/// The decks whose cards an instruction reads.
fn decks_read(code: &Code, op: Op) -> Vec<DeckRef> {
    match op {
        Op::Deck(_, DeckOp::Empty | DeckOp::Refill) => Vec::new(),
        Op::Deck(_, DeckOp::CopyOf(other) | DeckOp::PartOf(other, _)) => vec![other],
        Op::Deck(deck, DeckOp::PutAll(other) | DeckOp::TakeAll(other)) => vec![deck, other],
        Op::Deck(deck, _) => vec![deck],
        Op::Fork(fork) => match code.forks[fork as usize].kind {
            ForkKind::Deck(deck) | ForkKind::Pool { source: Source::Deck(deck), .. } => vec![deck],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// The variables whose old value an instruction wipes out.
fn written(code: &Code, op: Op) -> Range<usize> {
    use Op::*;
    let deck = |number: u32| (REGISTERS + number as usize, 1);
    // A slot past the registers is a variable of the game, and none of these.
    let slot =
        |to: Slot, count: usize| (to.index(), if to.index() < REGISTERS { count } else { 0 });
    let (first, count) = match op {
        Copy { to, .. } | Load { to, .. } | Compute { to, .. } | Find { to, .. } => slot(to, 1),
        Index { to, .. } | Top { to, .. } | Neighbour { to, .. } => slot(to, 1),
        Seated { to } | Test { to, .. } => slot(to, 1),
        Deck(_, DeckOp::Size { to } | DeckOp::Count { to, .. } | DeckOp::LastPart { to }) => {
            slot(to, 1)
        }
        Deck(it, DeckOp::CopyOf(_) | DeckOp::PartOf(..) | DeckOp::Empty) => deck(it.number),
        Strategy(StrategyOp::Find { to, .. } | StrategyOp::Argument { to, .. }) => slot(to, 1),
        Fork(site) | Strategy(StrategyOp::Consider { site, .. }) => {
            match &code.forks[site as usize] {
                ForkSite { kind: ForkKind::Pool { into, .. }, .. } => deck(*into),
                ForkSite { to, sorts, .. } => slot(*to, sorts.len()),
            }
        }
        _ => (0, 0),
    };
    first..first + count
}
