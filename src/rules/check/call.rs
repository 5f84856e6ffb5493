//! Calls to the author's functions and the built-in ones.

use super::checker::Checker;
use super::effect::Effect;
use super::error::CheckError;
use super::scope::{BUILT_IN_FUNCTIONS, BUILT_IN_VALUES, Symbol};
use crate::collections::Map;
use crate::error::{Cause, Error, Result};
use crate::rules::program::operator::Arithmetic;
use crate::rules::program::types::Type;
use crate::rules::program::{Aggregate, NodeKind, Statement};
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
    fn callee(&self, name: Name<'a>) -> Result<Option<usize>> {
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
        let mut settled: Map<usize, Type> = Map::default();
        let mut checked = Vec::new();
        for (parameter, argument) in parameters.into_iter().zip(arguments) {
            let types = &mut self.program.types;
            let ty = match types.resolve(self.program.locals[parameter].ty) {
                Type::Open(open) => *settled.entry(open).or_insert_with(|| types.open()),
                known => known,
            };
            checked.push(self.typed(argument, ty)?);
        }
        for effect in self.function_effects[function].iter() {
            self.record_effect(effect, span)?;
        }
        let result = match self.program.types.resolve(self.program.functions[function].result) {
            Type::Open(open) if settled.contains_key(&open) => settled[&open],
            other => other,
        };
        Ok((NodeKind::Call(function, checked), result))
    }

    fn call_built_in(
        &mut self,
        name: Name<'a>,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<(NodeKind, Type)> {
        let effects: &[Effect] = match name.text {
            "roll" | "chance" => &[Effect::Rolls],
            "draw" => &[Effect::Rolls, Effect::Changes],
            "put" | "refill" => &[Effect::Changes],
            "size" => &[Effect::Reads],
            _ => &[],
        };
        for &effect in effects {
            self.record_effect(effect, span)?;
        }
        Ok(match (name.text, arguments) {
            ("roll", [source]) => self.roll(source)?,
            ("chance", [hits, tries]) => {
                let hits = self.typed(hits, Type::NUMBER)?;
                (NodeKind::Chance(hits, self.typed(tries, Type::NUMBER)?), Type::TRUTH)
            }
            ("draw", [deck]) => self.deck(deck).map(|(deck, card)| (NodeKind::Draw(deck), card))?,
            ("size", [deck, card @ ..]) if card.len() <= 1 => {
                let (deck, ty) = self.deck(deck)?;
                (NodeKind::Size(deck, self.optional(card.first(), ty)?), Type::NUMBER)
            }
            ("put", [deck, card]) => {
                let (deck, ty) = self.deck(deck)?;
                (NodeKind::Statement(Statement::Put(deck, self.typed(card, ty)?)), Type::Nothing)
            }
            ("refill", [deck]) => {
                (NodeKind::Statement(Statement::Refill(self.deck(deck)?.0)), Type::Nothing)
            }
            ("abs", [number]) => (NodeKind::Abs(self.typed(number, Type::NUMBER)?), Type::NUMBER),
            ("min" | "max", [first, rest @ ..]) if !rest.is_empty() => {
                let operator = if name.text == "min" { Arithmetic::Min } else { Arithmetic::Max };
                self.arithmetic(first, rest.iter().map(|operand| (operator, operand)))?
            }
            _ => return Err(bad_call(name)),
        })
    }

    fn roll(&mut self, source: &Expr<'a>) -> Result<(NodeKind, Type)> {
        match *source.kind {
            ExprKind::Name(name)
                if let Some(Symbol::Die { number, face, .. }) = self.scope.get(name.text) =>
            {
                Ok((NodeKind::RollDie(number), face))
            }
            ExprKind::Dice { .. } | ExprKind::Number(_) => {
                Err(bad_call(Name { text: "roll", span: source.span }))
            }
            _ => {
                let list = self.list(source)?;
                let item = list.item;
                Ok((NodeKind::RollList(list), item))
            }
        }
    }

    fn deck(&mut self, expr: &Expr<'a>) -> Result<(usize, Type)> {
        match *expr.kind {
            ExprKind::Name(name) if !BUILT_IN_VALUES.contains(&name.text) => {
                match self.lookup(name)? {
                    Symbol::Deck { number, card, .. } => Ok((number, card)),
                    other => Err(other.misused(name, "a deck")),
                }
            }
            _ => Err(CheckError::Expected("the name of a deck").at(expr.span)),
        }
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

fn bad_call(name: Name<'_>) -> Error {
    let usage = match name.text {
        "roll" => "`roll(die)` for a die that you declared, `roll(1..n)`, or just `d6`",
        "chance" => "`chance(a, b)`, which is true `a` times in `b`",
        "draw" => "`draw(deck)`",
        "size" => "`size(deck)` or `size(deck, Card)`",
        "put" => "`put(deck, Card)`",
        "refill" => "`refill(deck)`",
        "abs" => "`abs(a)`",
        "min" => "`min(a, b)` or `min(p.score for p in everyone)`",
        "max" => "`max(a, b)` or `max(p.score for p in everyone)`",
        "sum" => "`sum(p.score for p in everyone)`",
        "count" => "`count(p.score > 0 for p in everyone)`",
        "any" => "`any(p.score > 0 for p in everyone)`",
        "all" => "`all(p.score > 0 for p in everyone)`",
        _ => "it without brackets",
    };
    CheckError::BadCall { name: name.text.to_owned(), usage }.at(name.span)
}
