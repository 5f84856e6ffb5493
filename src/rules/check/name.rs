//! Declares locals and looks names up, with a hint for each name that is unknown.

use super::checker::{BYTES_A_NAME, Checker};
use super::error::CheckError;
use super::scope::{BUILT_IN_FUNCTIONS, BUILT_IN_VALUES, Symbol, VariableSymbol};
use crate::error::{Cause, Result};
use crate::rules::program::types::Type;
use crate::rules::program::{List, Local};
use crate::rules::syntax::ast::Name;
use crate::rules::syntax::dice_notation;
use crate::rules::syntax::token::KEYWORDS;
use crate::text::{closest, did_you_mean};

/// Words from other languages, with what to write here.
const FOREIGN: [(&str, &str); 10] = [
    ("reveal", "write `show x`, or `show x to p`"),
    ("break", "loops run to their end: leave one early with `return` from a function"),
    ("continue", "put the rest of the loop in an `if`"),
    ("lose", "use `remove me`, `win next` or `end \"lost\"`"),
    ("len", "use `size(deck)`, or `count(true for x in list)`"),
    ("random", "use `roll(1..n)` or `chance(a, b)`"),
    ("shuffle", "a deck is always shuffled; `refill(deck)` puts its cards back"),
    ("tie", "for a game that is drawn, write `end \"draw\"`"),
    ("record", "write `record \"label\", value`"),
    ("team", "read a player's team as `me.team`"),
];

impl<'a> Checker<'a> {
    /// Forgets the locals that `check` declares.
    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.scope.local_count();
        let checked = check(self)?;
        self.scope.truncate_locals(outer);
        Ok(checked)
    }

    pub(super) fn declare_local(
        &mut self,
        name: Name<'a>,
        ty: Type,
        indices: &[List],
    ) -> Result<usize> {
        let (number, index) = (self.add_local(name.text, ty)?, self.index_entry(indices));
        self.scope.declare(name, Symbol::Local(VariableSymbol { number, ty, index }))?;
        Ok(number)
    }

    /// A local that no name stands for yet.
    pub(super) fn add_local(&mut self, name: &str, ty: Type) -> Result<usize> {
        self.grow(BYTES_A_NAME)?;
        self.program.locals.push(Local {
            name: name.into(),
            ty,
            is_assigned: false,
            is_secret: false,
        });
        Ok(self.program.locals.len() - 1)
    }

    /// Notes the types of an array's indices.
    pub(super) fn index_entry(&mut self, indices: &[List]) -> Option<usize> {
        (!indices.is_empty()).then(|| {
            self.index_types.push(indices.iter().map(|list| list.item).collect());
            self.index_types.len() - 1
        })
    }

    pub(super) fn lookup(&self, name: Name<'a>) -> Result<Symbol> {
        self.scope.get(name.text).ok_or_else(|| self.unknown(name).at(name.span))
    }

    pub(super) fn unknown(&self, name: Name<'a>) -> CheckError {
        let text = name.text;
        let name = text.to_owned();
        if self.is_probing {
            return CheckError::UsedEarly(name);
        }
        if self.enclosing.as_ref().is_some_and(|function| function.name == text) {
            return CheckError::Recursion(name);
        }
        if self.scope.declared_anywhere.contains(text) {
            return CheckError::UsedEarly(name);
        }
        if let Some([first, second]) = self.given {
            return CheckError::Unknown { name, hint: format!("use `{first}` and `{second}`") };
        }
        let known =
            (self.scope.names()).chain(BUILT_IN_VALUES).chain(BUILT_IN_FUNCTIONS).chain(KEYWORDS);
        let hint = if let Some((_, hint)) = FOREIGN.iter().find(|(word, _)| *word == text) {
            (*hint).to_owned()
        } else if text == "draw" {
            "to take a card, write `draw(deck)`; for a game that is drawn, `end \"draw\"`"
                .to_owned()
        } else if BUILT_IN_FUNCTIONS.contains(&text) {
            format!("`{text}` is a function: follow it with brackets")
        } else if let Some(hint) = self.as_dice(text) {
            hint
        } else if let Some(meant) = closest(text, known) {
            let whose = if self.scope.field(&meant).is_some() { "me." } else { "" };
            did_you_mean(format_args!("{whose}{meant}"))
        } else if self.program.locals.iter().any(|local| *local.name == *text) {
            "a local lasts only to the end of its block: declare it further out".to_owned()
        } else if text.starts_with(char::is_uppercase) {
            format!(
                "for a value with a name, declare it as a face: `die outcome {{ {text}, Other }}`"
            )
        } else {
            "declare it first, with `let`, `table`, `each`, `param` or `fn`".to_owned()
        };
        CheckError::Unknown { name, hint }
    }

    /// The hint for an unknown name that reads as a roll, such as `nd6` or `d20kh1`.
    fn as_dice(&self, text: &str) -> Option<String> {
        // `card1` is no count of `car` dice, unless that is a name too.
        let (count, sides) = text.rsplit_once('d').unwrap_or_default();
        let is_a_count = count.chars().count() <= 1 || self.scope.get(count).is_some();
        if count.is_empty() && self.scope.get(sides).is_some() {
            return Some(format!("for a die of {sides} sides, write `roll(1..{sides})`"));
        }
        dice_notation::hint(text).filter(|_| is_a_count || text.starts_with('d'))
    }
}
