//! Decks as values.
//!
//! Every local deck has cells of its own, so one that an expression gives stays as it is until that
//! expression is evaluated again.

use std::sync::Arc;

use super::compiler::{Binding, Compiler, Receiver};
use super::error::CompileError;
use crate::collections::{Map, Set};
use crate::error::{Cause, Result};
use crate::limits::{Limit, VALUES};
use crate::rules::code::deck::{Deck, DeckOp, DeckRef, Die, Kinds, Origin, Source};
use crate::rules::code::{ForkKind, Op, Slot};
use crate::rules::program::types::Sort;
use crate::rules::program::{List, ListKind, Node, NodeKind, Place, Storage, Supply};

impl Compiler<'_> {
    pub(super) fn kinds_of(&mut self, sort: Sort, faces: Vec<i64>) -> Result<Arc<Kinds>> {
        let key = (sort, faces);
        if let Some(known) = self.kinds.get(&key) {
            return Ok(known.clone());
        }
        self.nested_list_bytes += 3 * size_of_val(&key.1[..]) + size_of::<Kinds>();
        let kinds = Arc::new(Kinds::new(sort, key.1.clone(), self.constant_list(&key.1)?));
        self.kinds.insert(key, kinds.clone());
        Ok(kinds)
    }

    pub(super) fn kinds_in(&self, deck: DeckRef) -> Arc<Kinds> {
        self.code.decks[deck.number as usize].kinds.clone()
    }

    pub(super) fn local_deck(&mut self, kinds: Arc<Kinds>) -> Result<DeckRef> {
        let deck = self.deck_with_cells(kinds)?;
        self.code.decks.push(deck);
        Ok(DeckRef { number: self.code.decks.len() as u32 - 1, player: self.constant(0) })
    }

    fn deck_with_cells(&mut self, kinds: Arc<Kinds>) -> Result<Deck> {
        self.count_cells(kinds.faces.len())?;
        let base = self.memory.len();
        self.memory.resize(base + kinds.faces.len(), 0);
        Ok(Deck { name: "".into(), kinds, origin: Origin::Local, is_secret: false, base })
    }

    /// Makes a local deck the local's own.
    pub(super) fn bind_deck(&mut self, local: usize, deck: DeckRef) {
        let (own, named) =
            (&mut self.code.decks[deck.number as usize], &self.program.locals[local]);
        (own.name, own.is_secret) = (named.name.clone(), named.is_secret);
        self.locals[local] = Binding::Deck(deck);
    }

    /// The deck in a place, if it holds one. Whose it is stays put to the end of the scope.
    pub(super) fn deck_at(&mut self, place: &Place) -> Result<Option<DeckRef>> {
        Ok(match &place.storage {
            Storage::Deck(owner, deck) => {
                let owner = owner.as_ref().map(|owner| self.lasting_value(owner)).transpose()?;
                let player = owner.unwrap_or_else(|| self.constant(0));
                Some(DeckRef { number: self.decks[*deck], player })
            }
            &Storage::Local(local) if let Binding::Deck(deck) = self.locals[local] => Some(deck),
            _ => None,
        })
    }

    /// The deck that the node gives: the one that it names, or else a new local one.
    pub(super) fn deck(&mut self, node: &Node) -> Result<DeckRef> {
        if let NodeKind::Read(place) = &*node.kind
            && let Some(deck) = self.deck_at(place)?
        {
            return Ok(deck);
        }
        self.scope(node.span, |compiler| match &*node.kind {
            NodeKind::Several(supply, count) => compiler.several(supply, count),
            NodeKind::Take(deck, cards) => compiler.take_cards(deck, cards.as_ref()),
            _ => compiler.receive(node),
        })
    }

    /// The same, but never a deck that anything else can see.
    pub(super) fn own_deck(&mut self, node: &Node) -> Result<DeckRef> {
        self.scope(node.span, |compiler| {
            let deck = compiler.deck(node)?;
            if !matches!(*node.kind, NodeKind::Read(_)) {
                return Ok(deck);
            }
            let copy = compiler.local_deck(compiler.kinds_in(deck))?;
            compiler.emit(Op::Deck(copy, DeckOp::CopyOf(deck)));
            Ok(copy)
        })
    }

    /// The deck that an `if`, a `match` or a call gives. It has the kinds of all that it may be.
    fn receive(&mut self, node: &Node) -> Result<DeckRef> {
        let (sort, register) = (self.sort(node.ty), self.register()?);
        let none = self.kinds_of(sort, Vec::new())?;
        let deck = self.local_deck(none)?;
        self.receivers.push(Receiver { register, deck, kinds: Vec::new() });
        self.evaluate(node, register)?;
        let (given, mut seen) = (self.receivers.pop().map(|it| it.kinds), Set::default());
        let faces = given.iter().flatten().flat_map(|kinds| &kinds.faces).copied();
        let kinds = self.kinds_of(sort, faces.filter(|&face| seen.insert(face)).collect())?;
        self.code.decks[deck.number as usize] = self.deck_with_cells(kinds)?;
        Ok(deck)
    }

    /// Gives a deck as the value that goes `to` a register. If that stands for none, it is dropped.
    pub(super) fn deliver(&mut self, deck: DeckRef, to: Slot) {
        let kinds = self.kinds_in(deck);
        if let Some(receiver) = self.receivers.iter_mut().rfind(|it| it.register == to) {
            if !receiver.kinds.iter().any(|known| Arc::ptr_eq(known, &kinds)) {
                receiver.kinds.push(kinds);
            }
            let copy = Op::Deck(receiver.deck, DeckOp::CopyOf(deck));
            self.emit(copy);
        }
    }

    pub(super) fn several(&mut self, supply: &Supply, count: &Node) -> Result<DeckRef> {
        let source = match supply {
            &Supply::Die(die) => Source::Die(die as u32),
            Supply::List(list) => Source::Die(self.die_of(list)?),
            Supply::Deck(deck) => Source::Deck(self.deck(deck)?),
        };
        let kinds = match source {
            Source::Die(die) => self.code.dice[die as usize].kinds.clone(),
            Source::Deck(deck) => self.kinds_in(deck),
        };
        let (count, into) = (self.value_for_now(count)?, self.local_deck(kinds)?);
        let is_secret = match source {
            Source::Die(_) => self.in_secret,
            Source::Deck(deck) => self.hides_draws(deck)?,
        };
        self.fork(
            ForkKind::Pool { source, count, into: into.number },
            is_secret,
            Slot::ME,
            Vec::new(),
        );
        Ok(into)
    }

    /// A die with each item of the list as a face, weighted by how often it stands there.
    fn die_of(&mut self, list: &List) -> Result<u32> {
        let items = self.scope(list.span, |compiler| compiler.known_items(list))?;
        let (mut faces, mut weights, mut places) = (Vec::new(), Vec::new(), Map::default());
        for item in items {
            let place = *places.entry(item).or_insert_with(|| {
                faces.push(item);
                weights.push(0);
                faces.len() - 1
            });
            weights[place] += 1;
        }
        self.nested_list_bytes += size_of_val(&weights[..]);
        let kinds = self.kinds_of(self.sort(list.item), faces)?;
        self.code.dice.push(Die { name: String::new(), kinds, weights });
        Ok(self.code.dice.len() as u32 - 1)
    }

    fn known_items(&mut self, list: &List) -> Result<Vec<i64>> {
        let unknown = || CompileError::UnknownFaces.at(list.span);
        if let ListKind::Items(nodes) = &list.kind {
            let item = |node: &Node| {
                let slot = self.scope(node.span, |compiler| compiler.value_for_now(node))?;
                self.known(slot).ok_or_else(unknown)
            };
            return nodes.iter().map(item).collect();
        }
        let items = self.list(list)?;
        self.known(items.first).and(self.known(items.last)).ok_or_else(unknown)?;
        if items.len_in(&self.memory) > VALUES as u128 {
            return Err(Limit::Values.at(list.span));
        }
        Ok(items.values_in(&self.memory).collect())
    }

    /// `take(deck, cards)` or `take(deck)`.
    pub(super) fn take_cards(&mut self, deck: &Node, cards: Option<&Node>) -> Result<DeckRef> {
        let deck = self.deck(deck)?;
        let Some(cards) = cards else {
            let taken = self.local_deck(self.kinds_in(deck))?;
            self.emit(Op::Deck(taken, DeckOp::CopyOf(deck)));
            self.emit(Op::Deck(deck, DeckOp::Empty));
            return Ok(taken);
        };
        let taken = self.own_deck(cards)?;
        self.emit(Op::Deck(deck, DeckOp::TakeAll(taken)));
        Ok(taken)
    }

    /// `take(deck, cards)` in any of its forms. Gives the slot of the value.
    pub(super) fn take(&mut self, deck: &Node, cards: Option<&Node>, to: Slot) -> Result<Slot> {
        let Some(card) = cards.filter(|cards| !self.is_deck(cards.ty)) else {
            let taken = self.take_cards(deck, cards)?;
            self.deliver(taken, to);
            return Ok(to);
        };
        let (deck, card) = (self.deck(deck)?, self.value_for_now(card)?);
        self.emit(Op::Deck(deck, DeckOp::Take(card)));
        Ok(card)
    }

    pub(super) fn put(&mut self, deck: &Node, cards: &Node) -> Result<Op> {
        let deck = self.deck(deck)?;
        let op = self.for_place(self.is_secret_deck(deck), |it| match it.is_deck(cards.ty) {
            true => it.deck(cards).map(DeckOp::PutAll),
            false => it.value_for_now(cards).map(DeckOp::Put),
        });
        Ok(Op::Deck(deck, op?))
    }

    pub(super) fn refill(&mut self, node: &Node) -> Result<Op> {
        let deck = self.deck(node)?;
        match self.code.decks[deck.number as usize].origin {
            Origin::Filled(_) => Ok(Op::Deck(deck, DeckOp::Refill)),
            Origin::Empty { .. } => Ok(Op::Deck(deck, DeckOp::Empty)),
            Origin::Local => Err(CompileError::LocalRefill.at(node.span)),
        }
    }
}
