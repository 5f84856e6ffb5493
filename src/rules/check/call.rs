//! Calls to the author's functions and the built-in ones.

use super::checker::{CallTypes, Checker};
use super::effect::Effect;
use super::error::{CheckError, bad_call};
use super::scope::{BUILT_IN_FUNCTIONS, BUILT_IN_VALUES, Symbol};
use crate::collections::Map;
use crate::error::{Cause, Result};
use crate::rules::program::operator::Arithmetic;
use crate::rules::program::types::Type;
use crate::rules::program::{Aggregate, Clause, Node, NodeKind};
use crate::rules::syntax::ast::{ClauseSyntax, Expr, ExprKind, Name};
use crate::source::Span;

impl<'a> Checker<'a> {
    pub(super) fn call(
        &mut self,
        name: Name<'a>,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<(NodeKind, Type)> {
        match self.callee(name)? {
            Some(function) => self.call_function(function, name, arguments, span),
            None => self.call_built_in(name, arguments, span),
        }
    }

    /// The author's function of this name, or `None` for a built-in one.
    pub(super) fn callee(&self, name: Name<'a>) -> Result<Option<usize>> {
        if BUILT_IN_VALUES.contains(&name.text) {
            return Err(bad_call(name));
        }
        match self.lookup(name) {
            Ok(Symbol::Function(function)) => Ok(Some(function)),
            _ if BUILT_IN_FUNCTIONS.contains(&name.text) => Ok(None),
            other => Err(other?.misused(name, "a function")),
        }
    }

    fn call_function(
        &mut self,
        function: usize,
        name: Name<'a>,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<(NodeKind, Type)> {
        let parameters = self.program.functions[function].parameters.clone();
        let (wanted, given) = (parameters.len(), arguments.len());
        if wanted != given {
            return Err(CheckError::Arity { name: name.text.to_owned(), wanted, given }.at(span));
        }
        // A type that the function leaves open is settled anew by each call.
        let mut fresh = Map::default();
        let mut checked = Vec::new();
        for (parameter, argument) in parameters.into_iter().zip(arguments) {
            let local = &self.program.locals[parameter];
            let is_assigned = local.is_assigned;
            let ty = self.program.types.instantiate(local.ty, &mut fresh);
            let argument = self.typed(argument, ty)?;
            // The function gets the deck itself, so what it changes is the caller's.
            if is_assigned && matches!(self.program.types.resolve(ty), Type::Deck(_)) {
                self.record_change(&argument, span)?;
            }
            self.note_looked_up(&argument);
            checked.push(argument);
        }
        for effect in self.function_effects[function].iter() {
            self.record_effect(effect, span)?;
        }
        if self.has_strategies {
            let arguments = Vec::from_iter(checked.iter().map(|node| (node.ty, node.span)));
            self.grow(size_of::<CallTypes>() + size_of_val(&arguments[..]))?;
            self.calls.push(CallTypes { function, arguments });
        }
        let result = self.program.functions[function].result;
        Ok((NodeKind::Call(function, checked), self.program.types.instantiate(result, &mut fresh)))
    }

    fn call_built_in(
        &mut self,
        name: Name<'a>,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<(NodeKind, Type)> {
        Ok(match (name.text, arguments) {
            ("roll" | "draw" | "size" | "put" | "take" | "refill", _) => {
                self.call_on_bag(name, arguments, span)?
            }
            ("cards", _) => return Err(CheckError::ListAsValue.at(span)),
            ("top" | "bottom", _) => {
                let usage =
                    format!("`sum({}(deck, n))` for a number, since it gives a list", name.text);
                return Err(CheckError::BadCall { name: name.text.to_owned(), usage }.at(span));
            }
            ("chance", [hits, tries]) => {
                self.record_effect(Effect::Rolls, span)?;
                let hits = self.typed(hits, Type::NUMBER)?;
                (NodeKind::Chance(hits, self.typed(tries, Type::NUMBER)?), Type::TRUTH)
            }
            ("abs", [number]) => (NodeKind::Abs(self.typed(number, Type::NUMBER)?), Type::NUMBER),
            ("sum" | "min" | "max", [list]) => self.aggregate_of_list(name, list)?,
            ("min" | "max", [first, rest @ ..]) => {
                let operator = if name.text == "min" { Arithmetic::Min } else { Arithmetic::Max };
                self.arithmetic(first, rest.iter().map(|operand| (operator, operand)))?
            }
            _ => return Err(bad_call(name)),
        })
    }

    /// `sum(list)`, which is `sum(x for x in list)`, and the same for `min` and `max`.
    fn aggregate_of_list(&mut self, name: Name<'a>, expr: &Expr<'a>) -> Result<(NodeKind, Type)> {
        if let ExprKind::Dice { count, sides } = *expr.kind {
            let usage = format!(
                "`{}(cards(roll(1..{sides}, {count})))`, since `{count}d{sides}` is one total",
                name.text
            );
            return Err(CheckError::BadCall { name: name.text.to_owned(), usage }.at(expr.span));
        }
        let list = self.list_of_items(expr)?;
        self.unify(Type::NUMBER, list.item, expr.span)?;
        let local = self.add_local("item", Type::NUMBER)?;
        let aggregate = match name.text {
            "min" => Aggregate::Min,
            "max" => Aggregate::Max,
            _ => Aggregate::Sum,
        };
        let item = Node::read_of(local, Type::NUMBER, expr.span);
        Ok((NodeKind::Aggregate(aggregate, item, vec![Clause::For(local, list)]), Type::NUMBER))
    }

    pub(super) fn aggregate(
        &mut self,
        name: Name<'a>,
        item: &Expr<'a>,
        clauses: &[ClauseSyntax<'a>],
    ) -> Result<(NodeKind, Type)> {
        let (aggregate, takes, gives) = match (self.callee(name)?, name.text) {
            (None, "sum") => (Aggregate::Sum, Type::NUMBER, Type::NUMBER),
            (None, "min") => (Aggregate::Min, Type::NUMBER, Type::NUMBER),
            (None, "max") => (Aggregate::Max, Type::NUMBER, Type::NUMBER),
            (None, "count") => (Aggregate::Count, Type::TRUTH, Type::NUMBER),
            (None, "any") => (Aggregate::Any, Type::TRUTH, Type::TRUTH),
            (None, "all") => (Aggregate::All, Type::TRUTH, Type::TRUTH),
            _ => {
                const WANTED: &str = "the built-in `sum`, `min`, `max`, `count`, `any` or `all`";
                return Err(CheckError::Expected(WANTED).at(name.span));
            }
        };
        self.scoped(|checker| {
            let clauses = checker.clauses(clauses)?;
            Ok((NodeKind::Aggregate(aggregate, checker.typed(item, takes)?, clauses), gives))
        })
    }
}
