//! The checker's state, and its two tests that every construct uses: that a type fits, and that an
//! effect is allowed. The other files add a method for each construct.

use super::effect::{Context, Effect, Effects, Restriction};
use super::error::CheckError;
use super::scope::Scope;
use crate::collections::{Map, Set};
use crate::error::{Cause, Result};
use crate::rules::program::types::Type;
use crate::rules::program::{Node, NodeKind, Program};
use crate::rules::syntax::ast::Expr;
use crate::source::Span;
use crate::work::Reservation;

/// What a declaration or a local adds: a copy of its name, and entries in a list and some tables.
pub(super) const BYTES_A_NAME: usize = 240;

/// What the surroundings do with an expression's value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Value,
    Effect,
    /// The end of a function, which gives a value if it has one.
    Either,
}

/// The function being checked.
pub(super) struct Enclosing<'a> {
    pub(super) name: &'a str,
    /// What its `return`s have given so far.
    pub(super) result: Option<Type>,
}

#[derive(Default)]
pub(super) struct Checker<'a> {
    pub(super) program: Program,
    pub(super) scope: Scope<'a>,
    /// For a lone condition, the only two names that it can read.
    pub(super) given: Option<[&'a str; 2]>,
    /// Declarations that may stand only once.
    pub(super) seen_words: Set<&'a str>,
    /// The number of the constant `players`, once it is declared.
    pub(super) players: Option<usize>,
    /// How many of each have been declared, which is the index of the next.
    pub(super) constants: usize,
    pub(super) lists: usize,
    pub(super) dice: usize,
    pub(super) decks: usize,
    pub(super) endings: Map<String, usize>,
    pub(super) tallies: Map<String, usize>,
    pub(super) enclosing: Option<Enclosing<'a>>,
    pub(super) restrictions: Vec<Restriction>,
    /// What the function being checked does so far, and what each earlier one does.
    pub(super) effects: Effects,
    pub(super) function_effects: Vec<Effects>,
    /// Counts what can change a variable, so that a node can tell whether it holds any.
    pub(super) assignments: usize,
    /// The memory of the program so far.
    pub(super) held: Reservation,
}

impl<'a> Checker<'a> {
    /// An expression that gives a value of any type.
    pub(super) fn value(&mut self, expr: &Expr<'a>) -> Result<Node> {
        let node = self.expression(expr, Wanted::Value)?;
        if node.ty == Type::Nothing { Err(CheckError::NoValue.at(expr.span)) } else { Ok(node) }
    }

    pub(super) fn typed(&mut self, expr: &Expr<'a>, wanted: Type) -> Result<Node> {
        let node = self.value(expr)?;
        self.unify(wanted, node.ty, expr.span)?;
        Ok(node)
    }

    /// Counts this much more of the program against the memory limit.
    pub(super) fn grow(&mut self, bytes: usize) -> Result<()> {
        self.held.grow(bytes)
    }

    pub(super) fn optional(
        &mut self,
        expr: Option<&Expr<'a>>,
        wanted: Type,
    ) -> Result<Option<Node>> {
        expr.map(|expr| self.typed(expr, wanted)).transpose()
    }

    pub(super) fn unify(&mut self, wanted: Type, found: Type, span: Span) -> Result<Type> {
        let types = &mut self.program.types;
        types.unify(wanted, found).ok_or_else(|| {
            CheckError::Mismatch { wanted: types.resolve(wanted), found: types.resolve(found) }
                .at(span)
        })
    }

    /// Runs `check` in a context that forbids some effects.
    pub(super) fn restricted<T>(
        &mut self,
        context: Context,
        check: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.restrictions.push(Restriction { context, first_local: self.program.locals.len() });
        let checked = check(self)?;
        self.restrictions.pop();
        Ok(checked)
    }

    pub(super) fn may_read_seat(&self) -> bool {
        self.restrictions.first().is_some_and(|outermost| outermost.context == Context::SeatValue)
    }

    /// Records an effect on the game, which a function passes on to its callers.
    pub(super) fn record_effect(&mut self, effect: Effect, span: Span) -> Result<()> {
        if effect == Effect::Reads && self.given.is_some() {
            return Err(CheckError::Forbidden { context: Context::Condition, effect }.at(span));
        }
        self.effects.insert(effect);
        self.record_local_effect(effect, None, span)
    }

    /// Records an effect that does not outlast the function: on `local`, if one is given.
    pub(super) fn record_local_effect(
        &mut self,
        effect: Effect,
        local: Option<usize>,
        span: Span,
    ) -> Result<()> {
        self.assignments += usize::from(effect == Effect::Changes);
        let forbidding = self.restrictions.iter().rfind(|restriction| {
            restriction.context.forbids(effect)
                && local.is_none_or(|local| local < restriction.first_local)
        });
        match forbidding {
            Some(&Restriction { context, .. }) => {
                Err(CheckError::Forbidden { context, effect }.at(span))
            }
            None => Ok(()),
        }
    }
}

/// A node that the author did not write, or that holds no others.
pub(super) fn leaf_node(kind: NodeKind, ty: Type, span: Span) -> Node {
    Node { kind: Box::new(kind), ty, span, assigns: false }
}

/// The next number from a counter.
pub(super) fn take_number(counter: &mut usize) -> usize {
    *counter += 1;
    *counter - 1
}
