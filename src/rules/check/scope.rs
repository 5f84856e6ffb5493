//! What each name means.

use super::{CheckError, Checker};
use crate::collections::{Map, Set};
use crate::error::{Cause, Error, Result};
use crate::rules::ast::Name;
use crate::rules::token::KEYWORDS;
use crate::rules::tree::Local;
use crate::rules::types::Type;
use crate::text::{closest, did_you_mean};

pub(in crate::rules) const BUILT_IN_VALUES: [&str; 8] =
    ["me", "next", "previous", "everyone", "others", "players", "seated", "seat"];

pub(in crate::rules) const BUILT_IN_FUNCTIONS: [&str; 13] = [
    "roll", "chance", "draw", "size", "put", "refill", "min", "max", "abs", "sum", "count", "any",
    "all",
];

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

#[derive(Clone, Copy, Debug)]
pub(super) enum Symbol {
    Constant(usize, Type),
    List(usize, Type),
    Face(i64),
    Die { number: usize, list: usize, face: Type },
    Deck { number: usize, list: usize, card: Type },
    Table(Stored),
    Each(Stored),
    Local(Stored),
    Function(usize),
}

/// A variable or array.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stored {
    pub(super) number: usize,
    pub(super) ty: Type,
    pub(super) index: Option<Type>,
}

impl Symbol {
    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::Constant(..) => "a parameter or constant",
            Self::List(..) => "a list",
            Self::Face(_) => "a face or card",
            Self::Die { .. } => "a die",
            Self::Deck { .. } => "a deck",
            Self::Table(Stored { index: Some(_), .. })
            | Self::Local(Stored { index: Some(_), .. }) => "an array",
            Self::Table(_) => "a variable of the table",
            Self::Each(_) => "a variable of each player",
            Self::Local(_) => "a local",
            Self::Function(_) => "a function",
        }
    }

    /// How to get a value from it.
    fn usage(self, name: &str) -> Option<String> {
        Some(match self {
            Self::List(..) => format!("go through it with `for x in {name}`"),
            Self::Die { .. } => format!("roll it with `roll({name})`"),
            Self::Deck { .. } => format!("write `draw({name})` or `size({name})`"),
            Self::Table(Stored { index: Some(_), .. })
            | Self::Local(Stored { index: Some(_), .. }) => {
                format!("pick one cell, as in `{name}[i]`")
            }
            Self::Each(_) => format!("say whose it is, as in `me.{name}`"),
            Self::Function(_) => format!("call it with brackets: `{name}()`"),
            _ => return None,
        })
    }

    pub(super) fn misused(self, name: Name<'_>, wanted: &'static str) -> Error {
        let (what, hint) = (self.describe(), self.usage(name.text));
        let wanted = if matches!(self, Self::Each(_)) { "one player's" } else { wanted };
        CheckError::Misused { name: name.text.to_owned(), what, wanted, hint }.at(name.span)
    }
}

#[derive(Debug, Default)]
pub(super) struct Scope<'a> {
    globals: Map<&'a str, Symbol>,
    locals: Map<&'a str, Symbol>,
    /// The names in `locals`, oldest first.
    local_order: Vec<&'a str>,
    /// Every name that the file declares at its top level, however far down.
    pub(super) anywhere: Set<&'a str>,
}

impl<'a> Scope<'a> {
    pub(super) fn get(&self, name: &str) -> Option<Symbol> {
        self.locals.get(name).or_else(|| self.globals.get(name)).copied()
    }

    pub(super) fn field(&self, name: &str) -> Option<Stored> {
        match self.globals.get(name) {
            Some(&Symbol::Each(stored)) => Some(stored),
            _ => None,
        }
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = &'a str> {
        self.globals.keys().copied().filter(|name| self.field(name).is_some())
    }

    pub(super) fn declare(&mut self, name: Name<'a>, symbol: Symbol) -> Result<()> {
        let is_local = matches!(symbol, Symbol::Local(_));
        let taken_by = match self.get(name.text) {
            _ if BUILT_IN_VALUES.contains(&name.text) => Some("a word of the language"),
            // A player's variable always follows a dot, so a local cannot hide it.
            Some(Symbol::Each(_)) if is_local => None,
            other => other.map(Symbol::describe),
        };
        if let Some(what) = taken_by {
            return Err(CheckError::Redeclared { name: name.text.to_owned(), what }.at(name.span));
        }
        if is_local {
            self.locals.insert(name.text, symbol);
            self.local_order.push(name.text);
        } else {
            self.globals.insert(name.text, symbol);
        }
        Ok(())
    }
}

impl<'a> Checker<'a> {
    /// Forgets the locals that `check` declares.
    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.scope.local_order.len();
        let checked = check(self)?;
        for name in self.scope.local_order.drain(outer..) {
            self.scope.locals.remove(name);
        }
        Ok(checked)
    }

    pub(super) fn declare_local(
        &mut self,
        name: Name<'a>,
        ty: Type,
        index: Option<Type>,
    ) -> Result<usize> {
        self.grow(super::BYTES_A_NAME)?;
        let number = self.program.locals.len();
        self.scope.declare(name, Symbol::Local(Stored { number, ty, index }))?;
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
        if self.scope.anywhere.contains(text) {
            return CheckError::UsedEarly(name);
        }
        if let Some([first, second]) = self.given {
            return CheckError::Unknown { name, hint: format!("use `{first}` and `{second}`") };
        }
        let known = (self.scope.locals.keys().chain(self.scope.globals.keys()).copied())
            .chain(BUILT_IN_VALUES)
            .chain(BUILT_IN_FUNCTIONS)
            .chain(KEYWORDS);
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
