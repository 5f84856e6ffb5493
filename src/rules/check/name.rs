//! Declares locals and looks names up, with a hint for each name that is unknown.

use super::checker::{BYTES_A_NAME, Checker};
use super::error::CheckError;
use super::scope::{BUILT_IN_FUNCTIONS, BUILT_IN_VALUES, Symbol, VariableSymbol};
use crate::error::{Cause, Result};
use crate::rules::program::Local;
use crate::rules::program::types::Type;
use crate::rules::syntax::ast::Name;
use crate::rules::syntax::token::KEYWORDS;
use crate::text::{closest, did_you_mean};

/// Words from other languages, with what to write here.
const FOREIGN: [(&str, &str); 7] = [
    ("break", "loops run to their end: leave one early with `return` from a function"),
    ("continue", "put the rest of the loop in an `if`"),
    ("lose", "use `remove me`, `win next` or `end \"lost\"`"),
    ("len", "use `size(deck)`, or `count(true for x in list)`"),
    ("random", "use `roll(1..n)` or `chance(a, b)`"),
    ("shuffle", "a deck is always shuffled; `refill(deck)` puts its cards back"),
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
        index: Option<Type>,
    ) -> Result<usize> {
        self.grow(BYTES_A_NAME)?;
        let number = self.program.locals.len();
        self.scope.declare(name, Symbol::Local(VariableSymbol { number, ty, index }))?;
        self.program.locals.push(Local { name: name.text.into(), ty, is_assigned: false });
        Ok(number)
    }

    pub(super) fn lookup(&self, name: Name<'a>) -> Result<Symbol> {
        self.scope.get(name.text).ok_or_else(|| self.unknown(name).at(name.span))
    }

    pub(super) fn unknown(&self, name: Name<'a>) -> CheckError {
        let text = name.text;
        let name = text.to_owned();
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
        } else if BUILT_IN_FUNCTIONS.contains(&text) {
            format!("`{text}` is a function: follow it with brackets")
        } else if text.strip_prefix('D').is_some_and(|sides| sides.parse::<u64>().is_ok()) {
            did_you_mean(text.to_lowercase())
        } else if let Some(meant) = closest(text, known) {
            let whose = if self.scope.field(&meant).is_some() { "me." } else { "" };
            did_you_mean(format_args!("{whose}{meant}"))
        } else if self.program.locals.iter().any(|local| *local.name == *text) {
            "a local lasts only to the end of its block: declare it further out".to_owned()
        } else {
            "declare it first, with `let`, `table`, `each`, `param` or `fn`".to_owned()
        };
        CheckError::Unknown { name, hint }
    }
}
