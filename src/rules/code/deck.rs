//! Dice and decks as the machine knows them.
//!
//! A deck is a count for each kind of card. The kinds are fixed when the rules are compiled, so a
//! deck has fixed cells: in the position if it is declared, and among the constants if it is local.

use std::ops::Range;
use std::sync::Arc;

use super::operand::{Items, Slot};
use crate::rules::program::types::Sort;

/// The faces of a die, or the kinds of card in a deck, in declared order. Equal ones are shared.
#[derive(Debug)]
pub(in crate::rules) struct Kinds {
    pub(in crate::rules) sort: Sort,
    pub(in crate::rules) faces: Vec<i64>,
    /// The faces again, in memory.
    pub(in crate::rules) list: Items,
    /// The places of the faces, from the lowest face to the highest.
    pub(in crate::rules) rising: Vec<u32>,
}

impl Kinds {
    pub(in crate::rules) fn new(sort: Sort, faces: Vec<i64>, list: Items) -> Self {
        let mut rising = Vec::from_iter(0..faces.len() as u32);
        rising.sort_unstable_by_key(|&place| faces[place as usize]);
        Self { sort, faces, list, rising }
    }

    /// Where the card stands, if that is its distance from the first, as it is where faces count up.
    #[inline(always)]
    pub(in crate::rules) fn place_in_range(&self, card: i64) -> Option<usize> {
        let guess = card.wrapping_sub(*self.faces.first()?) as usize;
        (self.faces.get(guess) == Some(&card)).then_some(guess)
    }

    /// Where the card stands among the faces.
    #[inline]
    pub(in crate::rules) fn place_of(&self, card: i64) -> Option<usize> {
        if let Some(place) = self.place_in_range(card) {
            return Some(place);
        }
        let rank = self.rising.binary_search_by_key(&card, |&place| self.faces[place as usize]);
        rank.ok().map(|rank| self.rising[rank] as usize)
    }
}

#[derive(Debug)]
pub(in crate::rules) struct Die {
    pub(in crate::rules) name: String,
    pub(in crate::rules) kinds: Arc<Kinds>,
    pub(in crate::rules) weights: Vec<i64>,
}

#[derive(Debug)]
pub(in crate::rules) struct Deck {
    /// Empty for one that only holds a result on its way.
    pub(in crate::rules) name: Arc<str>,
    pub(in crate::rules) kinds: Arc<Kinds>,
    pub(in crate::rules) origin: Origin,
    pub(in crate::rules) is_secret: bool,
    /// The address of its first cell, which for a player's deck is seat 0's.
    pub(in crate::rules) base: usize,
}

#[derive(Debug, Eq, PartialEq)]
pub(in crate::rules) enum Origin {
    /// Declared with these counts.
    Filled(Vec<i64>),
    /// Declared with `of`.
    Empty { per_player: bool },
    /// Made in the course of a turn.
    Local,
}

impl Deck {
    /// Its cells, or for a player's deck seat 0's.
    #[inline(always)]
    pub(in crate::rules) fn cells(&self) -> Range<usize> {
        self.base..self.base + self.kinds.faces.len()
    }

    pub(in crate::rules) fn is_per_player(&self) -> bool {
        self.origin == Origin::Empty { per_player: true }
    }
}

/// An entry of `Code::decks`, and whose it is. For any but a player's deck, `player` holds 0.
#[derive(Clone, Copy, Debug)]
pub(in crate::rules) struct DeckRef {
    pub(in crate::rules) number: u32,
    pub(in crate::rules) player: Slot,
}

/// What an instruction does with its deck.
#[derive(Clone, Copy, Debug)]
pub(in crate::rules) enum DeckOp {
    Size {
        to: Slot,
    },
    /// How many it holds of one kind, which is 0 for a card that it never holds.
    Count {
        to: Slot,
        card: Slot,
    },
    Put(Slot),
    Take(Slot),
    PutAll(DeckRef),
    TakeAll(DeckRef),
    /// Replaces its cards with another's.
    CopyOf(DeckRef),
    /// Replaces them with a *part* of another's: some of its cards, known by a number.
    PartOf(DeckRef, Slot),
    /// The number of its last part, which is all of it. Part 0 is none of it.
    LastPart {
        to: Slot,
    },
    Empty,
    Refill,
    PushCards,
    PushExtremes {
        count: Slot,
        highest: bool,
    },
}

/// Where the cards of one fork come from.
#[derive(Clone, Copy, Debug)]
pub(in crate::rules) enum Source {
    Die(u32),
    Deck(DeckRef),
}
