//! Values.

use super::Compiler;
use crate::collections::heap_bytes;
use crate::error::Result;
use crate::rules::code::{Address, ForkKind, ForkSite, Items, Op, Slot};
use crate::rules::dice::Dice;
use crate::rules::operator::{Arithmetic, Comparison};
use crate::rules::tree::{Kind, Node};
use crate::rules::types::Sort;

impl Compiler<'_> {
    /// The slot that holds the node's value until the next assignment.
    pub(super) fn glance(&mut self, node: &Node) -> Result<Slot> {
        let spare = self.register()?;
        self.evaluate(node, spare)
    }

    /// The slot that holds the node's value to the end of the scope.
    pub(super) fn value(&mut self, node: &Node) -> Result<Slot> {
        self.value_before(node, true)
    }

    /// The slot that holds the node's value while code runs that `assigns`, or does not.
    pub(super) fn value_before(&mut self, node: &Node, assigns: bool) -> Result<Slot> {
        let spare = self.register()?;
        let slot = self.evaluate(node, spare)?;
        Ok(if assigns && self.can_change(slot) { self.copy(spare, slot) } else { slot })
    }

    pub(super) fn pair(&mut self, left: &Node, right: &Node) -> Result<(Slot, Slot)> {
        Ok((self.value_before(left, right.assigns)?, self.glance(right)?))
    }

    pub(super) fn evaluate_into(&mut self, node: &Node, to: Slot) -> Result<Slot> {
        let from = self.evaluate(node, to)?;
        Ok(self.copy(to, from))
    }

    pub(super) fn copy(&mut self, to: Slot, from: Slot) -> Slot {
        if to != from {
            self.emit(Op::Copy { to, from });
        }
        to
    }

    pub(super) fn set(&mut self, to: Slot, value: i64) -> Slot {
        let from = self.constant(value);
        self.copy(to, from)
    }

    /// Gives the slot that holds the value: a constant, a variable, or else `to`.
    ///
    /// `to` is written last, so it may be a variable that the node reads.
    pub(super) fn evaluate(&mut self, node: &Node, to: Slot) -> Result<Slot> {
        let outer_registers = self.registers.len();
        self.scope(node.span, |compiler| {
            let slot = compiler.evaluate_kind(node, to)?;
            let is_inner = (outer_registers..compiler.registers.len()).contains(&slot.index());
            Ok(if is_inner { compiler.copy(to, slot) } else { slot })
        })
    }

    fn evaluate_kind(&mut self, node: &Node, to: Slot) -> Result<Slot> {
        match &*node.kind {
            Kind::Literal(value) => return Ok(self.constant(*value)),
            Kind::Constant(number) => return Ok(self.constants[*number]),
            Kind::Me => return Ok(Slot::ME),
            Kind::Read(place) => return self.locate(place, false).map(|at| self.load(at, to)),
            Kind::Arithmetic(first, rest) => return self.arithmetic(first, rest, to),
            Kind::Gather(gather, item, clauses) => return self.gather(*gather, item, clauses),
            Kind::Block(nodes) => return self.block(nodes, to),
            Kind::Call(function, arguments) => return self.call(*function, arguments, to),
            Kind::Abs(inner) => return self.abs(inner, to),
            Kind::Size(deck, Some(card)) => return self.cards_like(*deck, card),
            Kind::Size(deck, None) => self.emit(Op::Size { to, deck: *deck as u32 }),
            Kind::Seated => self.emit(Op::Seated { to }),
            Kind::Neighbour { of, forward } => {
                let of = self.glance(of)?;
                self.emit(Op::Neighbour { to, of, forward: *forward });
            }
            Kind::Compare(..) | Kind::In(..) | Kind::Not(_) | Kind::Logic { .. } => {
                self.truth(node, to)?;
            }
            &Kind::Dice { count, sides } => {
                let kind = self.dice(count, sides);
                self.roll(kind, node, to);
            }
            Kind::RollDie(die) => self.roll(ForkKind::Die(*die as u32), node, to),
            // The node has no type if the card is thrown away.
            &Kind::Draw(deck) => {
                self.fork(ForkKind::Deck(deck as u32), to, vec![self.code.decks[deck].sort]);
            }
            Kind::RollList(list) => {
                let items = self.list(list)?;
                self.roll(ForkKind::Even(items), node, to);
            }
            Kind::Chance(hits, tries) => {
                let (hits, tries) = self.pair(hits, tries)?;
                self.roll(ForkKind::Chance { hits, tries }, node, to);
            }
            Kind::If(branches, otherwise) => self.if_chain(branches, otherwise.as_ref(), to)?,
            Kind::Match(subject, arms) => self.match_arms(subject, arms, to)?,
            Kind::Statement(statement) => self.statement(statement)?,
        }
        Ok(to)
    }

    pub(super) fn compute(&mut self, to: Slot, operator: Arithmetic, a: Slot, b: Slot) -> Slot {
        // What would overflow is left for play to find, since play may never get here.
        match self.known(a).zip(self.known(b)).and_then(|(a, b)| operator.apply(a, b)) {
            Some(folded) => self.constant(folded),
            None => {
                self.emit(Op::Compute { to, operator, a, b });
                to
            }
        }
    }

    fn arithmetic(&mut self, first: &Node, rest: &[(Arithmetic, Node)], to: Slot) -> Result<Slot> {
        let running = self.register()?;
        let mut left = self.value_before(first, rest.iter().any(|(_, node)| node.assigns))?;
        let mut span = first.span;
        for (number, (operator, operand)) in (1..).zip(rest) {
            let to = if number == rest.len() { to } else { running };
            span = if number == rest.len() { self.span } else { span.to(operand.span) };
            left = self.scope(span, |compiler| {
                let right = compiler.glance(operand)?;
                Ok(compiler.compute(to, *operator, left, right))
            })?;
        }
        Ok(left)
    }

    fn abs(&mut self, inner: &Node, to: Slot) -> Result<Slot> {
        let (value, zero, spare) = (self.glance(inner)?, self.constant(0), self.register()?);
        let negated = self.compute(spare, Arithmetic::Subtract, zero, value);
        Ok(self.compute(to, Arithmetic::Max, value, negated))
    }

    /// `size(deck, card)`, which is 0 for a card that the deck never holds.
    fn cards_like(&mut self, deck: usize, card: &Node) -> Result<Slot> {
        let (item, list) = (self.glance(card)?, self.code.decks[deck].list);
        let (offset, count) = (self.register()?, self.register()?);
        let (zero, done) = (self.constant(0), self.label());
        self.emit(Op::Find { to: offset, item, list });
        self.copy(count, zero);
        self.jump_when(Comparison::LESS, offset, zero, done);
        let base = self.code.layout.decks[deck].base as u32;
        self.emit(Op::Load { to: count, from: Address { base, player: zero, offset } });
        self.place(done);
        Ok(count)
    }

    fn dice(&mut self, count: i64, sides: i64) -> ForkKind {
        if count == 1 {
            let (first, last) = (self.constant(1), self.constant(sides));
            return ForkKind::Even(Items { first, last, stored: false });
        }
        ForkKind::Total(*self.total_numbers.entry((count, sides)).or_insert_with(|| {
            self.code.totals.push(Dice::new(count, sides));
            self.code.totals.len() as u32 - 1
        }))
    }

    fn roll(&mut self, kind: ForkKind, node: &Node, to: Slot) {
        self.fork(kind, to, vec![self.sort(node.ty)]);
    }

    pub(super) fn fork(&mut self, kind: ForkKind, to: Slot, sorts: Vec<Sort>) {
        self.emit(Op::Fork(self.code.forks.len() as u32));
        if let ForkKind::Choice { labels } = &kind {
            self.listed_bytes += heap_bytes(labels);
        }
        self.listed_bytes += heap_bytes(&sorts);
        self.code.forks.push(ForkSite { kind, to, sorts, live: Vec::new() });
    }
}
