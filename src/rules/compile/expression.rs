//! Expressions.
//!
//! Each gives the slot that holds its value. A constant or a variable is used where it lies,
//! without a copy, so the caller has to say how long it needs the value.

use super::compiler::Compiler;
use crate::collections::heap_bytes;
use crate::error::Result;
use crate::rules::code::deck::DeckOp;
use crate::rules::code::dice_sum::DiceSum;
use crate::rules::code::{ForkKind, ForkSite, Items, Live, Offers, Op, Slot};
use crate::rules::program::operator::Arithmetic;
use crate::rules::program::types::Sort;
use crate::rules::program::{Node, NodeKind};

impl Compiler<'_> {
    /// The slot that holds the node's value until the next assignment.
    pub(super) fn value_for_now(&mut self, node: &Node) -> Result<Slot> {
        let spare = self.register()?;
        self.evaluate(node, spare)
    }

    /// The slot that holds the node's value to the end of the scope.
    pub(super) fn lasting_value(&mut self, node: &Node) -> Result<Slot> {
        self.value_before(node, true)
    }

    /// The slot that holds the node's value until after the code that comes next. If that code
    /// `assigns`, a variable is copied first.
    pub(super) fn value_before(&mut self, node: &Node, assigns: bool) -> Result<Slot> {
        let spare = self.register()?;
        let slot = self.evaluate(node, spare)?;
        Ok(if assigns && self.can_change(slot) { self.copy(spare, slot) } else { slot })
    }

    /// The operands of an operator, from left to right.
    pub(super) fn pair(&mut self, left: &Node, right: &Node) -> Result<(Slot, Slot)> {
        Ok((self.value_before(left, right.assigns)?, self.value_for_now(right)?))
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
            NodeKind::Literal(value) => return Ok(self.constant(*value)),
            NodeKind::Constant(number) => return Ok(self.constants[*number]),
            NodeKind::Me => return Ok(Slot::ME),
            NodeKind::Read(place) => match self.deck_at(place)? {
                Some(deck) => self.deliver(deck, to),
                None => return self.locate(place, false).map(|at| self.load(at, to)),
            },
            NodeKind::Arithmetic(first, rest) => return self.arithmetic(first, rest, to),
            NodeKind::Aggregate(aggregate, item, clauses) => {
                return self.aggregate(*aggregate, item, clauses);
            }
            NodeKind::Block(nodes) => return self.block(nodes, to),
            NodeKind::Call(function, arguments) => return self.call(*function, arguments, to),
            NodeKind::Abs(inner) => return self.abs(inner, to),
            NodeKind::Take(deck, cards) => return self.take(deck, cards.as_ref(), to),
            NodeKind::Size(deck, card) => {
                let deck = self.deck(deck)?;
                let card = card.as_ref().map(|card| self.value_for_now(card)).transpose()?;
                let op = card.map_or(DeckOp::Size { to }, |card| DeckOp::Count { to, card });
                self.emit(Op::Deck(deck, op));
            }
            NodeKind::Seated => self.emit(Op::Seated { to }),
            NodeKind::Neighbour { of, forward } => {
                let of = self.value_for_now(of)?;
                self.emit(Op::Neighbour { to, of, forward: *forward });
            }
            NodeKind::Compare(..)
            | NodeKind::In(..)
            | NodeKind::Not(_)
            | NodeKind::Logic { .. } => {
                self.truth(node, to)?;
            }
            &NodeKind::Dice { count, sides } => {
                let kind = self.dice(count, sides);
                self.roll(kind, node, to);
            }
            NodeKind::RollDie(die) => self.roll(ForkKind::Die(*die as u32), node, to),
            // The node has no type if the card is thrown away.
            NodeKind::Draw(deck) => {
                let deck = self.deck(deck)?;
                let is_secret = self.hides_draws(deck)?;
                self.fork(ForkKind::Deck(deck), is_secret, to, vec![self.kinds_in(deck).sort]);
            }
            NodeKind::Several(supply, count) => {
                let cards = self.several(supply, count)?;
                self.deliver(cards, to);
            }
            NodeKind::RollList(list) => {
                let items = self.list(list)?;
                self.roll(ForkKind::Even(items), node, to);
            }
            NodeKind::Chance(hits, tries) => {
                let (hits, tries) = self.pair(hits, tries)?;
                self.roll(ForkKind::Chance { hits, tries }, node, to);
            }
            NodeKind::If(branches, otherwise) => self.if_chain(branches, otherwise.as_ref(), to)?,
            NodeKind::Match(subject, arms) => self.match_arms(subject, arms, to)?,
            NodeKind::Statement(statement) => self.statement(statement)?,
        }
        Ok(to)
    }

    /// Gives a constant if both operands are, and otherwise `to`.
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
                let right = compiler.value_for_now(operand)?;
                Ok(compiler.compute(to, *operator, left, right))
            })?;
        }
        Ok(left)
    }

    fn abs(&mut self, inner: &Node, to: Slot) -> Result<Slot> {
        let (value, zero, spare) = (self.value_for_now(inner)?, self.constant(0), self.register()?);
        let negated = self.compute(spare, Arithmetic::Subtract, zero, value);
        Ok(self.compute(to, Arithmetic::Max, value, negated))
    }

    fn dice(&mut self, count: i64, sides: i64) -> ForkKind {
        if count == 1 {
            let (first, last) = (self.constant(1), self.constant(sides));
            return ForkKind::Even(Items { first, last, stored: false });
        }
        ForkKind::Total(*self.total_numbers.entry((count, sides)).or_insert_with(|| {
            self.code.totals.push(DiceSum::new(count, sides));
            self.code.totals.len() as u32 - 1
        }))
    }

    fn roll(&mut self, kind: ForkKind, node: &Node, to: Slot) {
        self.fork(kind, self.in_secret, to, vec![self.sort(node.ty)]);
    }

    pub(super) fn fork(&mut self, kind: ForkKind, is_secret: bool, to: Slot, sorts: Vec<Sort>) {
        self.emit(Op::Fork(self.code.forks.len() as u32));
        if let ForkKind::Choice { offers: Offers::Labels(labels), .. } = &kind {
            self.nested_list_bytes += heap_bytes(labels);
        }
        self.nested_list_bytes += heap_bytes(&sorts);
        self.code.forks.push(ForkSite { kind, is_secret, to, sorts, live: Live::default() });
    }
}
