//! A machine that runs without knowing the position.
//!
//! It is the plain machine, with a term beside each register and each cell of the position. What
//! such a slot holds is that term plus the number in the machine's memory. A few instructions work
//! on terms. For any other, each term that it reads is first *pinned* to one value, and then the
//! machine itself runs it. So an instruction means here just what it means there.

use std::ops::Range;

use super::node::{CellLayout, NodeId};
use super::term::{GuardId, TermId, Terms, Value, Verdict};
use crate::collections::{Map, heap_bytes};
use crate::error::Result;
use crate::limits::{REGISTERS, STEPS};
use crate::rules::code::access::{Overwritten, decks_read, overwritten, slots_read};
use crate::rules::code::deck::{DeckOp, DeckRef};
use crate::rules::code::{Address, ForkKind, Label, Live, Op, Slot, StrategyOp, liveness};
use crate::rules::machine::event::Stop;
use crate::rules::machine::ring::Ring;
use crate::rules::machine::state::Machine;
use crate::rules::program::operator::Arithmetic;
use crate::work::Ledger;

/// Why the machine cannot go on by itself. The instruction in hand has not been run.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    /// It needs this term's value.
    Pin(TermId),
    /// It jumps if the guard's truth is this.
    Jump(GuardId, bool, Label),
    Tally {
        label: u32,
        player: u32,
        amount: Value,
    },
    /// The listing of the options of the choice at this instruction begins.
    Listing(usize),
    /// It completes an option.
    Offer(NodeId),
    /// The listing is over.
    Listed,
    Fork,
    /// It has been run, and has ended the turn.
    Stopped(Stop),
}

/// All that the rest of a turn depends on, so equal snapshots have equal futures.
#[derive(Debug, Eq, Hash, PartialEq)]
pub(super) struct Snapshot {
    at: usize,
    ring: Ring,
    /// The live registers, and the cells that have changed, each after its address.
    values: Box<[(u32, Value)]>,
    /// The live local decks, and then the stack.
    locals: Box<[i64]>,
    offers: Box<[i64]>,
    option_weights: Box<[i64]>,
    ratings: Box<[(u32, i64)]>,
    pinned: Box<[Pinned]>,
    listing: Option<Listing>,
}

impl Snapshot {
    pub(super) fn bytes(&self) -> usize {
        let Self { values, locals, offers, option_weights, ratings, pinned, .. } = self;
        let options = heap_bytes(offers) + heap_bytes(option_weights) + heap_bytes(ratings);
        size_of::<Self>() + heap_bytes(values) + heap_bytes(locals) + heap_bytes(pinned) + options
    }
}

/// A cell of the position that holds a plain number for one instruction, and gets its term back.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
struct Pinned {
    address: usize,
    term: TermId,
    value: i64,
}

/// The choice whose options are being listed, and how many values make one.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
struct Listing {
    choice: NodeId,
    parts: usize,
}

#[derive(Debug)]
pub(super) struct SymbolicMachine<'g> {
    pub(super) machine: Machine<'g>,
    /// By address, as far as the end of the position.
    terms: Vec<Option<TermId>>,
    pinned: Vec<Pinned>,
    listing: Option<Listing>,
    /// The addresses of the position, and what each holds as a turn begins.
    position: Range<usize>,
    unchanged: Vec<Value>,
    /// For each instruction.
    live: Vec<Live>,
    /// From the first instruction of each listing to its choice.
    choices: Map<usize, usize>,
}

impl<'g> SymbolicMachine<'g> {
    pub(super) fn new(machine: Machine<'g>, terms: &mut Terms, ledger: &Ledger) -> Result<Self> {
        let (code, layout) = (machine.code, &machine.code.layout);
        let position = layout.cells(layout.players);
        let first_value = |address: usize| {
            let own = address.checked_sub(layout.table.end);
            match own.is_some_and(|own| own % layout.stride == layout.stride - 1) {
                // Where all play in one style, that is no part of the position.
                true if !machine.styles_differ() => Value::constant(0),
                _ => Value::of(terms.cell((address - position.start + 1) as u32)),
            }
        };
        let listing = |(at, op): (usize, &Op)| match *op {
            Op::Fork(site) => match code.forks[site as usize].kind {
                ForkKind::Choice { listed_from, .. } => Some((listed_from? as usize, at)),
                _ => None,
            },
            _ => None,
        };
        Ok(Self {
            unchanged: position.clone().map(first_value).collect(),
            terms: vec![None; position.end],
            pinned: Vec::new(),
            listing: None,
            live: liveness::analyse(code, code.ops.len(), Some, ledger)?,
            choices: code.ops.iter().enumerate().filter_map(listing).collect(),
            position,
            machine,
        })
    }

    pub(super) fn layout(&self) -> CellLayout {
        let layout = &self.machine.code.layout;
        CellLayout {
            shared: 1 + layout.table.len(),
            per_player: layout.stride,
            players: layout.players,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let live: usize = self.live.iter().map(Live::heap_bytes).sum();
        let memory = heap_bytes(&self.machine.memory.0) + heap_bytes(&self.terms);
        memory + heap_bytes(&self.unchanged) + heap_bytes(&self.live) + live
    }

    /// Goes to the top of a turn of which only the number of players is known.
    pub(super) fn begin_turn(&mut self, seated: usize) {
        self.forget();
        self.machine.ring.reset(seated as u32);
        self.machine.give_play_to(0);
        self.machine.begin_turn();
    }

    /// Goes to where that machine is, with all of the position known.
    pub(super) fn begin_at(&mut self, other: &Machine<'_>) {
        self.forget();
        self.machine.rewind(other);
        let position = self.position.clone();
        self.machine.memory.0[position.clone()].copy_from_slice(&other.memory.0[position.clone()]);
        self.terms[position].fill(None);
        self.machine.fuel = STEPS;
    }

    fn forget(&mut self) {
        self.terms[..self.machine.code.registers].fill(None);
        for address in self.position.clone() {
            self.set(address, self.unchanged[address - self.position.start]);
        }
        self.pinned.clear();
        self.machine.ratings.clear();
        self.listing = None;
    }

    /// Each cell of the table and of those still in that has changed, by its number in a template.
    pub(super) fn changes(&self) -> Vec<(u32, Value)> {
        let (layout, ring) = (&self.machine.code.layout, &self.machine.ring);
        let seated = (0..ring.size).filter(|&player| ring.is_in(player));
        let addresses = layout.table.clone().chain(seated.flat_map(|player| layout.player(player)));
        let changes = self.changed(addresses);
        changes.map(|(address, value)| (address + 1 - self.position.start as u32, value)).collect()
    }

    fn changed(&self, among: impl Iterator<Item = usize>) -> impl Iterator<Item = (u32, Value)> {
        let has_changed = |&at: &usize| self.get(at) != self.unchanged[at - self.position.start];
        among.filter(has_changed).map(|address| (address as u32, self.get(address)))
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let Self { machine, pinned, listing, .. } = self;
        let (live, memory) = (&self.live[machine.at], &machine.memory.0);
        let registers = live.registers.iter().map(|&it| (it.into(), self.get(it.into())));
        let decks =
            live.decks.iter().flat_map(|&deck| &memory[machine.code.decks[deck as usize].cells()]);
        Snapshot {
            at: machine.at,
            ring: machine.ring.clone(),
            values: registers.chain(self.changed(self.position.clone())).collect(),
            locals: decks.chain(&memory[machine.stack_base..]).copied().collect(),
            offers: machine.offers[..].into(),
            option_weights: machine.option_weights[..].into(),
            ratings: machine.ratings[..].into(),
            pinned: pinned[..].into(),
            listing: *listing,
        }
    }

    pub(super) fn restore(&mut self, snapshot: &Snapshot) {
        self.forget();
        snapshot.values.iter().for_each(|&(address, value)| self.set(address as usize, value));
        let (machine, mut locals) = (&mut self.machine, &snapshot.locals[..]);
        for &deck in &self.live[snapshot.at].decks {
            let cells = machine.code.decks[deck as usize].cells();
            let counts = locals.split_off(..cells.len()).unwrap_or_default();
            machine.memory.0[cells].copy_from_slice(counts);
        }
        machine.memory.0.truncate(machine.stack_base);
        machine.memory.0.extend_from_slice(locals);
        machine.ring.clone_from(&snapshot.ring);
        machine.give_play_to(snapshot.ring.me);
        snapshot.offers[..].clone_into(&mut machine.offers);
        snapshot.option_weights[..].clone_into(&mut machine.option_weights);
        snapshot.ratings[..].clone_into(&mut machine.ratings);
        snapshot.pinned[..].clone_into(&mut self.pinned);
        (machine.at, machine.fuel, self.listing) = (snapshot.at, STEPS, snapshot.listing);
    }

    /// Runs one instruction, unless it has to halt. A restored snapshot halts the same way again.
    pub(super) fn advance(&mut self, terms: &mut Terms) -> Result<Option<Halt>> {
        let op = self.machine.code.ops[self.machine.at];
        if let Some(halt) = self.halt_before(op) {
            return Ok(Some(halt));
        }
        let (to, value) = match op {
            Op::Copy { to, from } => (to.index(), Some(self.read(from))),
            Op::Load { to, from } => (to.index(), Some(self.get(self.address(from)))),
            Op::Store { to, from } => (self.address(to), Some(self.read(from))),
            Op::Compute { operator, to, a, b } => {
                (to.index(), terms.compute(operator, self.read(a), self.read(b)))
            }
            Op::Test { comparison, to, a, b } => {
                (to.index(), terms.truth(comparison, self.read(a), self.read(b)))
            }
            Op::JumpIf { comparison, a, b, target } => {
                return Ok(match terms.compare(comparison, self.read(a), self.read(b)) {
                    Some(Verdict::Known(holds)) => {
                        self.jump(holds.then_some(target), terms);
                        None
                    }
                    Some(Verdict::Depends(guard, when)) => Some(Halt::Jump(guard, when, target)),
                    None => self.first_term([a.index(), b.index()]),
                });
            }
            Op::Deck(deck, DeckOp::Count { to, card }) => {
                let cell = self.cell_of(deck, card);
                (to.index(), Some(cell.map_or(Value::constant(0), |cell| self.get(cell))))
            }
            Op::Deck(deck, DeckOp::Size { to }) => {
                let mut cells = self.machine.cells_of(deck);
                let steps = cells.len() as i64;
                let add = |size, cell| terms.compute(Arithmetic::Add, size, self.get(cell));
                let size = cells.try_fold(Value::constant(0), add);
                self.machine.fuel -= size.map_or(0, |_| steps);
                (to.index(), size)
            }
            _ => (0, None),
        };
        let Some(value) = value else {
            return match self.first_term(self.operands(op)) {
                None if matches!(op, Op::Fork(_)) => Ok(Some(Halt::Fork)),
                None => Ok(self.run_plainly(terms)?.map(Halt::Stopped)),
                pin => Ok(pin),
            };
        };
        self.jump(None, terms);
        self.set(to, value);
        Ok(None)
    }

    /// The halts that come before an instruction is tried on terms.
    fn halt_before(&self, op: Op) -> Option<Halt> {
        let machine = &self.machine;
        if let Some(&fork) = self.choices.get(&machine.at).filter(|_| self.listing.is_none()) {
            let chooser = self.chooser_at(fork);
            if let pin @ Some(_) = self.first_term([self.style_cell(chooser)]) {
                return pin;
            } else if machine.seat_style(chooser).strategy < 0 {
                // A strategy looks at all the options at once, so they cannot go one by one.
                return Some(Halt::Listing(fork));
            }
        }
        match (op, self.listing) {
            (Op::Load { from, .. }, _) => self.first_term([from.offset.index()]),
            // Only the position and the registers have terms.
            (Op::Store { to, from }, _) => self.first_term([to.offset.index()]).or_else(|| {
                self.first_term((!self.position.contains(&self.address(to))).then(|| from.index()))
            }),
            (
                Op::Deck(_, DeckOp::Count { card, .. } | DeckOp::Put(card) | DeckOp::Take(card)),
                _,
            ) => self.first_term([card.index()]),
            (Op::Tally { label, amount, player }, _) => {
                let player = machine.memory[player] as u32;
                Some(Halt::Tally { label, player, amount: self.read(amount) })
            }
            (Op::Offer(value), Some(Listing { choice, parts })) => {
                let is_last = machine.offers.len() + 1 == parts;
                self.first_term([value.index()]).or(is_last.then_some(Halt::Offer(choice)))
            }
            (Op::Fork(_), Some(_)) => Some(Halt::Listed),
            _ => None,
        }
    }

    /// The addresses that the machine reads to run the instruction.
    fn operands(&self, op: Op) -> Vec<usize> {
        let (machine, code) = (&self.machine, self.machine.code);
        let player = match op {
            Op::Record { .. } => return Vec::new(),
            Op::Deck(deck, DeckOp::Put(card) | DeckOp::Take(card)) => {
                return Vec::from_iter(self.cell_of(deck, card));
            }
            Op::Strategy(StrategyOp::Find { player, .. }) => Some(machine.memory[player] as u32),
            Op::Strategy(StrategyOp::Argument { .. }) => Some(machine.ring.me),
            Op::Fork(_) if !machine.offers.is_empty() => Some(machine.actor()),
            _ => None,
        };
        let decks = decks_read(code, op).into_iter().flat_map(|deck| machine.cells_of(deck));
        let slots = slots_read(code, op).into_iter().map(Slot::index);
        slots.chain(decks).chain(player.map(|player| self.style_cell(player))).collect()
    }

    /// Lets the machine run the instruction, whose operands are known or do not matter.
    pub(super) fn run_plainly(&mut self, terms: &Terms) -> Result<Option<Stop>> {
        let op = self.machine.code.ops[self.machine.at];
        let overwritten = self.overwritten(op);
        let stop = self.machine.step()?;
        if let Op::Strategy(StrategyOp::Narrow { .. }) = op {
            // Nothing reads them again, and they would keep equal states apart.
            self.machine.ratings.clear();
        }
        if stop != Some(Stop::Fork) {
            self.finish(overwritten, terms);
        }
        Ok(stop)
    }

    /// Takes a branch of the fork that the machine has stopped at.
    pub(super) fn take(&mut self, branch: u64, terms: &Terms) {
        let overwritten = self.overwritten(self.machine.code.ops[self.machine.at]);
        self.machine.take(branch);
        self.finish(overwritten, terms);
    }

    /// Ends the instruction in hand, and goes on at the target or else at the next.
    pub(super) fn jump(&mut self, target: Option<Label>, terms: &Terms) {
        self.machine.at = target.map_or(self.machine.at + 1, |label| label.0 as usize);
        self.machine.fuel -= 1;
        self.finish(0..0, terms);
    }

    /// After [`Halt::Listing`], goes on to list the options of `choice`.
    pub(super) fn begin_listing(&mut self, choice: NodeId, fork: usize) {
        let Op::Fork(site) = self.machine.code.ops[fork] else { unreachable!("it is a choice") };
        let parts = self.machine.code.forks[site as usize].sorts.len();
        self.listing = Some(Listing { choice, parts });
    }

    /// After [`Halt::Listing`], goes straight to the choice, with this as its only option. Listing
    /// changes nothing, so the state there is the state here.
    pub(super) fn take_option(&mut self, fork: usize, option: Vec<i64>, terms: &Terms) {
        (self.machine.at, self.machine.offers) = (fork, option);
        self.machine.fuel -= 1;
        self.take(0, terms);
    }

    pub(super) fn chooser_at(&self, fork: usize) -> u32 {
        let code = self.machine.code;
        let Op::Fork(site) = code.ops[fork] else { unreachable!("it is a choice") };
        match code.forks[site as usize].kind {
            ForkKind::Choice { chooser, .. } => self.machine.memory[chooser] as u32,
            _ => self.machine.ring.me,
        }
    }

    /// Puts the value in place of the term, wherever that stands.
    pub(super) fn pin(&mut self, term: TermId, value: i64) {
        for address in (0..self.machine.code.registers).chain(self.position.clone()) {
            if self.terms[address].take_if(|it| *it == term).is_some() {
                self.machine.memory.0[address] += value;
                self.pinned.extend((address >= REGISTERS).then_some(Pinned {
                    address,
                    term,
                    value,
                }));
            }
        }
    }

    /// Gives pinned cells their terms again, so that ways which differ only in those can merge. One
    /// that has gone from 3 to 2 holds its term less 1, which is true wherever the term is 3.
    fn finish(&mut self, overwritten: Range<usize>, terms: &Terms) {
        self.terms.get_mut(overwritten).unwrap_or_default().fill(None);
        while let Some(Pinned { address, term, value }) = self.pinned.pop() {
            let offset = self.machine.memory.0[address].checked_sub(value);
            let relative = offset.map(|offset| Value { term: Some(term), offset });
            relative.filter(|&it| terms.is_safe(it)).inspect(|&it| self.set(address, it));
        }
    }

    fn overwritten(&self, op: Op) -> Range<usize> {
        match (overwritten(self.machine.code, op), op) {
            (Overwritten::Slots(slots), _) => slots,
            (Overwritten::Deck(_), Op::Deck(deck, _)) => self.machine.cells_of(deck),
            // A pool goes into a local deck.
            (Overwritten::Deck(_), _) => 0..0,
        }
    }

    fn first_term(&self, addresses: impl IntoIterator<Item = usize>) -> Option<Halt> {
        addresses.into_iter().find_map(|address| self.get(address).term).map(Halt::Pin)
    }

    fn address(&self, Address { base, player, offset }: Address) -> usize {
        let Machine { memory, code, .. } = &self.machine;
        base as usize + memory[player] as usize * code.layout.stride + memory[offset] as usize
    }

    fn cell_of(&self, deck: DeckRef, card: Slot) -> Option<usize> {
        let place = self.machine.deck(deck).kinds.place_of(self.machine.memory[card])?;
        Some(self.machine.cells_of(deck).start + place)
    }

    fn style_cell(&self, player: u32) -> usize {
        self.machine.code.layout.player(player).end - 1
    }

    fn read(&self, slot: Slot) -> Value {
        self.get(slot.index())
    }

    fn get(&self, address: usize) -> Value {
        let term = self.terms.get(address).copied().flatten();
        Value { term, offset: self.machine.memory.0[address] }
    }

    fn set(&mut self, address: usize, value: Value) {
        self.machine.memory.0[address] = value.offset;
        if let Some(term) = self.terms.get_mut(address) {
            *term = value.term;
        }
    }
}
