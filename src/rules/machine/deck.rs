//! The instructions on decks.

use std::ops::Range;
use std::sync::Arc;

use super::fault::{DeckName, PlayError};
use super::state::Machine;
use crate::error::{Error, Result};
use crate::limits::{Limit, VALUES};
use crate::rules::code::deck::{Deck, DeckOp, DeckRef, Origin};

impl<'g> Machine<'g> {
    #[inline(always)]
    pub(super) fn deck(&self, deck: DeckRef) -> &'g Deck {
        &self.code.decks[deck.number as usize]
    }

    #[inline(always)]
    pub(super) fn cells_of(&self, deck: DeckRef) -> Range<usize> {
        let (cells, stride) = (self.deck(deck).cells(), self.code.layout.stride);
        let shift = self.memory[deck.player] as usize * stride;
        cells.start + shift..cells.end + shift
    }

    #[inline(always)]
    pub(super) fn counts(&self, deck: DeckRef) -> &[i64] {
        &self.memory.0[self.cells_of(deck)]
    }

    pub(super) fn run_on_deck(&mut self, deck: DeckRef, op: DeckOp) -> Result<()> {
        let cells = self.cells_of(deck);
        if !matches!(op, DeckOp::Count { .. } | DeckOp::Put(_) | DeckOp::Take(_)) {
            self.spend(cells.len())?;
        }
        match op {
            DeckOp::Size { to } => self.memory[to] = self.size(deck)?,
            DeckOp::Count { to, card } => {
                let place = self.deck(deck).kinds.place_of(self.memory[card]);
                self.memory[to] = place.map_or(0, |place| self.counts(deck)[place]);
            }
            DeckOp::Put(card) => self.add(deck, self.memory[card], 1)?,
            DeckOp::Take(card) => self.add(deck, self.memory[card], -1)?,
            DeckOp::PutAll(cards) => self.add_all(deck, cards, 1)?,
            DeckOp::TakeAll(cards) => self.add_all(deck, cards, -1)?,
            DeckOp::CopyOf(other)
                if Arc::ptr_eq(&self.deck(deck).kinds, &self.deck(other).kinds) =>
            {
                let source = self.cells_of(other);
                self.memory.0.copy_within(source, cells.start);
            }
            DeckOp::CopyOf(other) => {
                self.memory.0[cells].fill(0);
                self.add_all(deck, other, 1)?;
            }
            DeckOp::PartOf(whole, number) => {
                let (mut number, whole) = (self.memory[number] as u32, self.cells_of(whole));
                for (cell, of_whole) in cells.zip(whole).rev() {
                    self.memory.0[cell] = next_digit(&mut number, self.memory.0[of_whole]);
                }
            }
            DeckOp::LastPart { to } => {
                let times =
                    |parts: i64, &count: &i64| parts.saturating_mul(count.saturating_add(1));
                match self.counts(deck).iter().fold(1, times) {
                    parts if parts > VALUES as i64 => return Err(self.fail(Limit::Parts)),
                    parts => self.memory[to] = parts - 1,
                }
            }
            DeckOp::Empty => self.memory.0[cells].fill(0),
            DeckOp::Refill => {
                if let Origin::Filled(counts) = &self.deck(deck).origin {
                    self.memory.0[cells].copy_from_slice(counts);
                }
            }
            DeckOp::PushCards => self.push_cards(deck, 0..cells.len(), i64::MAX)?,
            DeckOp::PushExtremes { count, highest } => {
                let rising = self.deck(deck).kinds.rising.iter().map(|&place| place as usize);
                match self.memory[count] {
                    most @ ..0 => return Err(self.fail(PlayError::NegativeCount(most))),
                    most if highest => self.push_cards(deck, rising.rev(), most)?,
                    most => self.push_cards(deck, rising, most)?,
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn size(&self, deck: DeckRef) -> Result<i64> {
        let size = self.counts(deck).iter().try_fold(0i64, |size, &cards| size.checked_add(cards));
        size.ok_or_else(|| self.fail(PlayError::Overflow))
    }

    /// Adds so many of one card, or takes them out if that is negative.
    #[inline]
    fn add(&mut self, deck: DeckRef, card: i64, more: i64) -> Result<()> {
        let cell = self.deck(deck).kinds.place_of(card).map(|at| self.cells_of(deck).start + at);
        let count = cell.map_or(0, |cell| self.memory.0[cell]);
        match (cell, count.checked_add(more)) {
            (_, None) => Err(self.fail(PlayError::Overflow)),
            (Some(cell), Some(sum @ 0..)) => {
                self.memory.0[cell] = sum;
                Ok(())
            }
            _ => Err(self.misfit(deck, card, more, count)),
        }
    }

    #[cold]
    fn misfit(&self, deck: DeckRef, card: i64, more: i64, count: i64) -> Error {
        let (card, deck) = (self.show(card, self.deck(deck).kinds.sort), self.deck_name(deck));
        self.fail(match more {
            ..0 => PlayError::MissingCard { deck, card, has_some: count > 0 },
            _ => PlayError::ForeignCard { deck, card },
        })
    }

    fn add_all(&mut self, deck: DeckRef, cards: DeckRef, sign: i64) -> Result<()> {
        let faces = &self.deck(cards).kinds.faces;
        self.spend(faces.len())?;
        for (cell, &card) in self.cells_of(cards).zip(faces) {
            if let count @ 1.. = self.memory.0[cell] {
                self.add(deck, card, sign * count)?;
            }
        }
        Ok(())
    }

    /// Pushes at most so many cards, going through the kinds in this order.
    fn push_cards(
        &mut self,
        deck: DeckRef,
        places: impl Iterator<Item = usize>,
        mut most: i64,
    ) -> Result<()> {
        let (faces, first) = (&self.deck(deck).kinds.faces, self.cells_of(deck).start);
        for place in places {
            let count = self.memory.0[first + place].min(most);
            if count > 0 {
                let count = self.reserve_stack(count as u128)?;
                self.memory.0.extend(std::iter::repeat_n(faces[place], count));
                most -= count as i64;
            }
        }
        Ok(())
    }

    /// The count of each kind in the part of the deck that has this number.
    pub(super) fn part(&self, deck: DeckRef, number: i64) -> Vec<i64> {
        let (mut number, mut part) = (number as u32, self.counts(deck).to_vec());
        part.iter_mut().rev().for_each(|count| *count = next_digit(&mut number, *count));
        part
    }

    pub(super) fn deck_name(&self, deck: DeckRef) -> DeckName {
        let Deck { name, origin, .. } = self.deck(deck);
        DeckName { name: name.clone(), is_filled: matches!(origin, Origin::Filled(_)) }
    }
}

/// A part's number has a digit for each kind, from 0 to the `count` that the deck has of it. This
/// takes off the last. The limit on parts keeps both within 32 bits.
#[inline(always)]
fn next_digit(number: &mut u32, count: i64) -> i64 {
    if count == 0 {
        return 0;
    }
    let (base, whole) = (count as u32 + 1, *number);
    *number /= base;
    (whole % base).into()
}
