//! What each name means.

use super::error::CheckError;
use crate::collections::{Map, Set};
use crate::error::{Cause, Error, Result};
use crate::rules::program::operator::Comparison;
use crate::rules::program::types::Type;
use crate::rules::program::{Node, NodeKind};
use crate::rules::syntax::ast::Name;

pub(crate) const BUILT_IN_VALUES: [&str; 8] =
    ["me", "next", "previous", "everyone", "others", "players", "seated", "seat"];

pub(crate) const BUILT_IN_FUNCTIONS: [&str; 17] = [
    "roll", "chance", "draw", "size", "put", "refill", "min", "max", "abs", "sum", "count", "any",
    "all", "take", "cards", "top", "bottom",
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Symbol {
    Constant(usize, Type),
    List(usize, Type),
    Face(i64),
    Die {
        number: usize,
        list: usize,
        face: Type,
    },
    Deck(DeckSymbol),
    /// An array that never changes.
    Fixed(VariableSymbol),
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
    /// For an array, its entry in `Checker::index_types`.
    pub(super) index: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct DeckSymbol {
    pub(super) number: usize,
    /// The list of its kinds.
    pub(super) list: usize,
    pub(super) ty: Type,
    pub(super) card: Type,
    pub(super) per_player: bool,
    pub(super) starts_empty: bool,
}

/// What a line of a strategy can name at one choice, besides the declarations.
#[derive(Clone, Debug, Default)]
pub(super) struct ChoiceScope<'a> {
    pub(super) locals: Map<&'a str, Symbol>,
    /// Each label's number, and the local that holds the number of the option in question.
    pub(super) labels: Map<&'a str, (usize, usize)>,
}

impl Symbol {
    pub(super) fn local(number: usize, ty: Type) -> Self {
        Self::Local(VariableSymbol { number, ty, index: None })
    }

    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::Constant(..) => "a parameter or constant",
            Self::List(..) => "a list",
            Self::Face(_) => "a face or card",
            Self::Die { .. } => "a die",
            Self::Deck(DeckSymbol { per_player: true, .. }) => "a deck of each player",
            Self::Deck(_) => "a deck",
            Self::Fixed(_) => "a table of constants",
            Self::Table(VariableSymbol { index: Some(_), .. })
            | Self::Local(VariableSymbol { index: Some(_), .. }) => "an array",
            Self::Table(_) => "a variable of the table",
            Self::Each(_) => "a variable of each player",
            Self::Local(_) => "a local",
            Self::Function(_) => "a function",
        }
    }

    pub(super) fn is_per_player(self) -> bool {
        matches!(self, Self::Each(_) | Self::Deck(DeckSymbol { per_player: true, .. }))
    }

    /// How to get a value from it.
    fn usage(self, name: &str) -> Option<String> {
        Some(match self {
            Self::List(..) => format!("go through it with `for x in {name}`"),
            Self::Die { .. } => format!("roll it with `roll({name})`"),
            _ if self.is_per_player() => format!("say whose it is, as in `me.{name}`"),
            Self::Deck(_) => format!("write `draw({name})` or `size({name})`"),
            Self::Fixed(_)
            | Self::Table(VariableSymbol { index: Some(_), .. })
            | Self::Local(VariableSymbol { index: Some(_), .. }) => {
                format!("pick one cell, as in `{name}[i]`")
            }
            Self::Function(_) => format!("call it with brackets: `{name}()`"),
            _ => return None,
        })
    }

    pub(super) fn misused(self, name: Name<'_>, wanted: &'static str) -> Error {
        let (what, hint) = (self.describe(), self.usage(name.text));
        let wanted = if self.is_per_player() { "one player's" } else { wanted };
        CheckError::Misused { name: name.text.to_owned(), what, wanted, hint }.at(name.span)
    }
}

#[derive(Debug, Default)]
pub(super) struct Scope<'a> {
    globals: Map<&'a str, Symbol>,
    locals: Map<&'a str, Symbol>,
    /// The names in `locals`, oldest first.
    local_order: Vec<&'a str>,
    /// In a strategy, its numbers, and the names of the choice in hand. They hide the declarations.
    pub(super) strategy: Map<&'a str, Symbol>,
    pub(super) choice: ChoiceScope<'a>,
    /// Every name that the file declares at its top level, however far down.
    pub(super) declared_anywhere: Set<&'a str>,
}

impl<'a> Scope<'a> {
    pub(super) fn get(&self, name: &str) -> Option<Symbol> {
        let innermost_first = [&self.locals, &self.strategy, &self.choice.locals, &self.globals];
        innermost_first.into_iter().find_map(|names| names.get(name)).copied()
    }

    /// A variable or a deck of each player.
    pub(super) fn field(&self, name: &str) -> Option<Symbol> {
        self.globals.get(name).copied().filter(|symbol| symbol.is_per_player())
    }

    /// In a strategy, the test of whether the option in question has this label.
    pub(super) fn label_test(&self, name: Name<'_>) -> Option<NodeKind> {
        let &(number, option) = self.choice.labels.get(name.text)?;
        let number = Node::leaf(NodeKind::Literal(number as i64), Type::NUMBER, name.span);
        let option = Node::read_of(option, Type::NUMBER, name.span);
        Some(NodeKind::Compare(Comparison::EQUAL, option, number))
    }

    pub(super) fn locals(&self) -> &Map<&'a str, Symbol> {
        &self.locals
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = &'a str> {
        self.globals.keys().copied().filter(|name| self.field(name).is_some())
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> {
        let of_choice =
            self.strategy.keys().chain(self.choice.locals.keys()).chain(self.choice.labels.keys());
        self.locals.keys().chain(of_choice).chain(self.globals.keys()).copied()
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
        let taken_by = match self.locals.get(name.text).or_else(|| self.globals.get(name.text)) {
            _ if BUILT_IN_VALUES.contains(&name.text) => Some("a word of the language"),
            // A player's variable always follows a dot, so a local cannot hide it.
            Some(symbol) if is_local && symbol.is_per_player() => None,
            other => other.map(|symbol| symbol.describe()),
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
