//! What each name means.

use super::error::CheckError;
use crate::collections::{Map, Set};
use crate::error::{Cause, Error, Result};
use crate::rules::program::types::Type;
use crate::rules::syntax::ast::Name;

pub(crate) const BUILT_IN_VALUES: [&str; 8] =
    ["me", "next", "previous", "everyone", "others", "players", "seated", "seat"];

pub(crate) const BUILT_IN_FUNCTIONS: [&str; 13] = [
    "roll", "chance", "draw", "size", "put", "refill", "min", "max", "abs", "sum", "count", "any",
    "all",
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Symbol {
    Constant(usize, Type),
    List(usize, Type),
    Face(i64),
    Die { number: usize, list: usize, face: Type },
    Deck { number: usize, list: usize, card: Type },
    Table(VariableSymbol),
    Each(VariableSymbol),
    Local(VariableSymbol),
    Function(usize),
}

/// A variable or array.
#[derive(Clone, Copy, Debug)]
pub(super) struct VariableSymbol {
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
            Self::Table(VariableSymbol { index: Some(_), .. })
            | Self::Local(VariableSymbol { index: Some(_), .. }) => "an array",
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
            Self::Table(VariableSymbol { index: Some(_), .. })
            | Self::Local(VariableSymbol { index: Some(_), .. }) => {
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
    pub(super) declared_anywhere: Set<&'a str>,
}

impl<'a> Scope<'a> {
    pub(super) fn get(&self, name: &str) -> Option<Symbol> {
        self.locals.get(name).or_else(|| self.globals.get(name)).copied()
    }

    pub(super) fn field(&self, name: &str) -> Option<VariableSymbol> {
        match self.globals.get(name) {
            Some(&Symbol::Each(variable)) => Some(variable),
            _ => None,
        }
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = &'a str> {
        self.globals.keys().copied().filter(|name| self.field(name).is_some())
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> {
        self.locals.keys().chain(self.globals.keys()).copied()
    }

    pub(super) fn local_count(&self) -> usize {
        self.local_order.len()
    }

    /// Forgets all but the oldest `count` locals.
    pub(super) fn truncate_locals(&mut self, count: usize) {
        for name in self.local_order.drain(count..) {
            self.locals.remove(name);
        }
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
