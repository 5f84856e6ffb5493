//! The checker's state, and its two tests that every construct uses: that a type fits, and that an
//! effect is allowed. The other files add a method for each construct.

use super::effect::{Context, Effect, Effects, Restriction};
use super::error::CheckError;
use super::scope::{ChoiceScope, Scope};
use crate::collections::{Map, Set};
use crate::error::{Cause, Result};
use crate::rules::program::types::{Bound, Type};
use crate::rules::program::{Node, Program};
use crate::rules::syntax::ast::{Expr, ExprKind};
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

/// A call's function, and the type and place of each argument.
pub(super) struct CallTypes {
    pub(super) function: usize,
    pub(super) arguments: Vec<(Type, Span)>,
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
    pub(super) tables: usize,
    pub(super) dice: usize,
    pub(super) decks: usize,
    pub(super) endings: Map<String, usize>,
    pub(super) tallies: Map<String, usize>,
    pub(super) records: Map<String, usize>,
    pub(super) first_tally: Option<Span>,
    /// The types of each array's indices.
    pub(super) index_types: Vec<Vec<Type>>,
    /// Only in rules with strategies: what each choice can see, and the calls so far.
    pub(super) has_strategies: bool,
    pub(super) choice_scopes: Vec<ChoiceScope<'a>>,
    pub(super) calls: Vec<CallTypes>,
    /// Whether a mistake only means that a line of a strategy does not apply, and needs no hint.
    pub(super) is_probing: bool,
    /// Locals that run through the kinds of a deck and have not yet been looked up in any, each
    /// with the place of that deck.
    pub(super) bare_kinds: Map<usize, Span>,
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
    /// An expression that gives a value of any type, or a deck.
    pub(super) fn value_or_deck(&mut self, expr: &Expr<'a>) -> Result<Node> {
        let node = self.expression(expr, Wanted::Value)?;
        if node.ty == Type::Nothing { Err(CheckError::NoValue.at(expr.span)) } else { Ok(node) }
    }

    /// An expression that gives a single value of any sort.
    pub(super) fn value(&mut self, expr: &Expr<'a>) -> Result<Node> {
        let node = self.value_or_deck(expr)?;
        self.require_single(node.ty, expr.span).map(|()| node)
    }

    pub(super) fn require_single(&mut self, ty: Type, span: Span) -> Result<()> {
        if !matches!(ty, Type::Known(_)) {
            let single = self.program.types.open(Bound::Single);
            self.unify(single, ty, span)?;
        }
        Ok(())
    }

    pub(super) fn typed(&mut self, expr: &Expr<'a>, wanted: Type) -> Result<Node> {
        // A label may be spelled like a face. Where a truth is wanted, it is the label.
        if let (ExprKind::Name(name), Type::TRUTH) = (&*expr.kind, wanted)
            && let Some(kind) = self.scope.label_test(*name)
        {
            return Ok(Node::leaf(kind, wanted, expr.span));
        }
        let node = self.value_or_deck(expr)?;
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
            let [wanted, found] = [wanted, found].map(|ty| types.resolve(ty));
            let (wanted, found) = match (wanted, types.card_of(wanted), types.card_of(found)) {
                (_, Some(wanted), Some(found)) => (wanted, found),
                (Type::Open(_), Some(wanted), None) => (wanted, found),
                _ => (wanted, found),
            };
            CheckError::Mismatch { wanted, found }.at(span)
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

/// The next number from a counter.
pub(super) fn take_number(counter: &mut usize) -> usize {
    *counter += 1;
    *counter - 1
}

/// Labels are numbered in the order in which the file first has them.
pub(super) fn number_of(
    label: &str,
    numbers: &mut Map<String, usize>,
    labels: &mut Vec<String>,
) -> usize {
    *numbers.entry_ref(label).or_insert_with(|| {
        labels.push(label.to_owned());
        labels.len() - 1
    })
}
