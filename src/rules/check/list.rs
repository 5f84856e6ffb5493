//! Lists, and what an array starts with.

use super::checker::Checker;
use super::effect::{Context, Effect};
use super::error::CheckError;
use super::scope::{BUILT_IN_VALUES, DeckSymbol, Symbol, VariableSymbol};
use crate::error::{Cause, Result};
use crate::rules::program::types::{Bound, Type};
use crate::rules::program::{Initial, List, ListKind, Node};
use crate::rules::syntax::ast::{Expr, ExprKind, Name};

const WANTED: &str = "a list such as `1..6`, `[a, b]` or `everyone`";

impl<'a> Checker<'a> {
    pub(super) fn is_list(&self, expr: &Expr<'a>) -> bool {
        match *expr.kind {
            ExprKind::List(_) | ExprKind::Range(..) | ExprKind::Comprehension(..) => true,
            ExprKind::Name(Name { text: "everyone" | "others", .. }) => true,
            ExprKind::Name(name) => matches!(
                self.scope.get(name.text),
                Some(Symbol::List(..) | Symbol::Die { .. } | Symbol::Deck(_))
            ),
            ExprKind::Call(name @ Name { text: "cards" | "top" | "bottom", .. }, _) => {
                matches!(self.callee(name), Ok(None))
            }
            _ => false,
        }
    }

    pub(super) fn list(&mut self, expr: &Expr<'a>) -> Result<List> {
        let (kind, item) = match &*expr.kind {
            ExprKind::List(items) => {
                self.grow(items.len() * size_of::<Node>())?;
                let item = self.program.types.open(Bound::Single);
                (ListKind::Items(self.all_typed(items, item)?), item)
            }
            ExprKind::Range(low, high) => {
                let (low, high) = (self.typed(low, Type::NUMBER)?, self.typed(high, Type::NUMBER)?);
                (ListKind::Range(low, high), Type::NUMBER)
            }
            ExprKind::Comprehension(item, clauses) => self.scoped(|checker| {
                let (clauses, item) = (checker.clauses(clauses)?, checker.value(item)?);
                let ty = item.ty;
                Ok((ListKind::Comprehension(item, clauses), ty))
            })?,
            ExprKind::Name(Name { text: who @ ("everyone" | "others"), .. }) => {
                self.record_effect(Effect::Reads, expr.span)?;
                (ListKind::Players { with_me: *who == "everyone" }, Type::PLAYER)
            }
            &ExprKind::Name(name) if !BUILT_IN_VALUES.contains(&name.text) => {
                self.named_list(name, expr)?
            }
            ExprKind::Call(name, arguments) if self.is_list(expr) => {
                self.list_of_cards(*name, arguments)?
            }
            ExprKind::Field(_, name) => match self.scope.field(name.text) {
                Some(Symbol::Deck(_)) => self.kinds(expr)?,
                Some(other) => return Err(not_a_list(other, *name).at(expr.span)),
                None => return Err(CheckError::Expected(WANTED).at(expr.span)),
            },
            ExprKind::Call(..) if matches!(self.value_or_deck(expr)?.ty, Type::Deck(_)) => {
                return Err(CheckError::DeckAsList.at(expr.span));
            }
            _ => return Err(CheckError::Expected(WANTED).at(expr.span)),
        };
        Ok(List { kind, item, span: expr.span })
    }

    fn named_list(&mut self, name: Name<'a>, expr: &Expr<'a>) -> Result<(ListKind, Type)> {
        let is_declaration =
            self.restrictions.first().is_some_and(|outer| outer.context == Context::Constant);
        Ok(match self.lookup(name)? {
            Symbol::List(list, item) | Symbol::Die { list, face: item, .. } => {
                (ListKind::Constant(list), item)
            }
            Symbol::Deck(deck) if is_declaration || !deck.per_player => {
                (ListKind::Constant(deck.list), deck.card)
            }
            Symbol::Local(VariableSymbol { ty, index: None, .. })
                if !matches!(self.program.types.resolve(ty), Type::Known(_)) =>
            {
                self.kinds(expr)?
            }
            hand @ Symbol::Deck(_) => return Err(hand.misused(name, WANTED)),
            other => return Err(not_a_list(other, name).at(expr.span)),
        })
    }

    fn kinds(&mut self, expr: &Expr<'a>) -> Result<(ListKind, Type)> {
        self.deck(expr).map(|(deck, card)| (ListKind::Kinds(deck), card))
    }

    /// Whether the list is the kinds of a deck that has no contents of its own, such as a hand.
    /// Whoever writes that most often means its cards.
    pub(super) fn is_kinds_of_hand(&self, written: &Expr<'a>, list: &List) -> bool {
        let starts_empty = |name: Name<'_>| {
            matches!(
                self.scope.get(name.text),
                Some(Symbol::Deck(DeckSymbol { starts_empty: true, .. }))
            )
        };
        matches!(list.kind, ListKind::Kinds(_))
            || matches!(*written.kind, ExprKind::Name(name) if starts_empty(name))
    }

    pub(super) fn names_a_deck(&self, expr: &Expr<'a>) -> bool {
        matches!(*expr.kind, ExprKind::Name(name)
            if matches!(self.scope.get(name.text), Some(Symbol::Deck(_))))
    }

    /// A list of things to add up or to pick the best of, for which a deck's kinds are never meant.
    pub(super) fn list_of_items(&mut self, expr: &Expr<'a>) -> Result<List> {
        let list = self.list(expr)?;
        let is_a_deck = matches!(list.kind, ListKind::Kinds(_)) || self.names_a_deck(expr);
        if is_a_deck { Err(CheckError::DeckAsList.at(expr.span)) } else { Ok(list) }
    }

    /// What a variable starts with. One value that fills an array is checked in the `filling` context.
    pub(super) fn initial(
        &mut self,
        expr: &Expr<'a>,
        is_array: bool,
        filling: Context,
    ) -> Result<Initial> {
        if !is_array || !self.is_list(expr) {
            return self.restricted(filling, |checker| checker.value(expr)).map(Initial::Value);
        }
        if let ExprKind::List(items) = &*expr.kind
            && let Some(row) = items.iter().find(|item| self.is_list(item))
        {
            const WANTED: &str = "a value: a grid starts from one flat list, row after row";
            return Err(CheckError::Expected(WANTED).at(row.span));
        }
        self.list_of_items(expr).map(Initial::List)
    }
}

fn not_a_list(symbol: Symbol, name: Name<'_>) -> CheckError {
    let hint = match symbol {
        Symbol::Fixed(it) | Symbol::Table(it) | Symbol::Each(it) | Symbol::Local(it) => {
            let owner = if symbol.is_per_player() { "me." } else { "" };
            let cell = format!("{owner}{}[i]", name.text);
            it.index.map(|_| {
                format!("go through its cells by index, as in `sum({cell} for i in 1..3)`")
            })
        }
        _ => None,
    };
    let (name, what) = (name.text.to_owned(), symbol.describe());
    CheckError::Misused { name, what, wanted: WANTED, hint }
}
