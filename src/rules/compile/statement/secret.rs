//! Which rolls and draws go unseen, and `show`. Calls are inlined, so each fork is seen or not
//! once and for all.

use std::mem;

use crate::error::{Cause, Result};
use crate::rules::code::deck::{DeckOp, DeckRef};
use crate::rules::code::{Items, Op};
use crate::rules::compile::compiler::Compiler;
use crate::rules::compile::error::CompileError;
use crate::rules::program::{Exhibit, Node, Place, Storage};

impl Compiler<'_> {
    /// Compiles a value that goes straight into a place, which may be secret.
    pub(in crate::rules::compile) fn for_place<T>(
        &mut self,
        is_secret: bool,
        value: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let inner = self.in_secret || is_secret;
        let outer = mem::replace(&mut self.in_secret, inner);
        value(self).inspect(|_| self.in_secret = outer)
    }

    pub(in crate::rules::compile) fn is_secret_deck(&self, deck: DeckRef) -> bool {
        self.code.decks[deck.number as usize].is_secret
    }

    pub(super) fn is_secret_variable(&self, place: &Place) -> bool {
        match place.storage {
            Storage::Local(local) => self.program.locals[local].is_secret,
            Storage::Table(it) | Storage::Player(_, it) => self.program.variables[it].is_secret,
            Storage::Constant(_) | Storage::Deck(..) => false,
        }
    }

    /// Whether a draw from the deck goes unseen here.
    pub(in crate::rules::compile) fn hides_draws(&self, deck: DeckRef) -> Result<bool> {
        let deck = &self.code.decks[deck.number as usize];
        // A deck with no name is itself a part of the secret value.
        if self.in_secret && !deck.is_secret && !deck.name.is_empty() {
            return Err(CompileError::OpenDraw(deck.name.to_string()).at(self.span));
        }
        Ok(deck.is_secret || self.in_secret)
    }

    pub(super) fn show(&mut self, exhibit: &Exhibit, player: Option<&Node>) -> Result<Op> {
        let (list, ty) = match exhibit {
            Exhibit::List(list) => (self.list(list)?, list.item),
            Exhibit::Value(deck) if self.is_deck(deck.ty) => {
                let cards = Op::Deck(self.deck(deck)?, DeckOp::PushCards);
                (self.pushed_by(cards, deck.span)?, deck.ty)
            }
            Exhibit::Value(value) => {
                let slot = self.lasting_value(value)?;
                (Items { first: slot, last: slot, stored: false }, value.ty)
            }
        };
        let player = player.map(|player| self.value_for_now(player)).transpose()?;
        Ok(Op::Show {
            list,
            sort: self.sort(ty),
            player: player.unwrap_or_else(|| self.constant(-1)),
        })
    }
}
