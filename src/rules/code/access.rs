//! What each instruction reads and overwrites, and where it can lead.

use std::ops::Range;

use super::deck::{DeckOp, DeckRef, Source};
use super::{Address, Code, Failure, ForkKind, ForkSite, Items, Op, Slot, StrategyOp};

/// The instructions that can run next after this one, which is number `at`.
pub(in crate::rules) fn successors(code: &Code, op: Op, at: u32) -> impl Iterator<Item = u32> {
    use Op::*;
    let goes_on = !matches!(op, Jump(_) | Pass(_) | Again | Begin | Win(_) | End(_) | Fail(_));
    code.jumps_of(op).map(|label| label.0).chain(goes_on.then_some(at + 1))
}

pub(in crate::rules) fn slots_read(code: &Code, op: Op) -> Vec<Slot> {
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
pub(in crate::rules) fn decks_read(code: &Code, op: Op) -> Vec<DeckRef> {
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

/// What an instruction wipes out, unless that lies at a computed address.
pub(in crate::rules) enum Overwritten {
    Slots(Range<usize>),
    /// An entry of `Code::decks`.
    Deck(u32),
}

pub(in crate::rules) fn overwritten(code: &Code, op: Op) -> Overwritten {
    use Op::*;
    let slots = |to: Slot, count: usize| Overwritten::Slots(to.index()..to.index() + count);
    match op {
        Copy { to, .. } | Load { to, .. } | Compute { to, .. } | Find { to, .. } => slots(to, 1),
        Index { to, .. } | Top { to, .. } | Neighbour { to, .. } => slots(to, 1),
        Seated { to } | Test { to, .. } => slots(to, 1),
        Deck(_, DeckOp::Size { to } | DeckOp::Count { to, .. } | DeckOp::LastPart { to }) => {
            slots(to, 1)
        }
        Deck(deck, DeckOp::CopyOf(_) | DeckOp::PartOf(..) | DeckOp::Empty | DeckOp::Refill) => {
            Overwritten::Deck(deck.number)
        }
        Strategy(StrategyOp::Find { to, .. } | StrategyOp::Argument { to, .. }) => slots(to, 1),
        Fork(site) | Strategy(StrategyOp::Consider { site, .. }) => {
            match &code.forks[site as usize] {
                ForkSite { kind: ForkKind::Pool { into, .. }, .. } => Overwritten::Deck(*into),
                ForkSite { to, sorts, .. } => slots(*to, sorts.len()),
            }
        }
        _ => Overwritten::Slots(0..0),
    }
}
