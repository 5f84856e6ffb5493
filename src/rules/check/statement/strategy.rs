//! Strategies. A line applies at each choice where it checks: where its names are known, and its
//! types fit. So each line is tried once in the scope of each choice.

use std::mem;

use crate::collections::{Map, Set};
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::limits::{Limit, STRATEGY_TEXT};
use crate::rules::check::checker::{CallTypes, Checker};
use crate::rules::check::effect::Context;
use crate::rules::check::error::CheckError;
use crate::rules::check::scope::{ChoiceScope, Symbol};
use crate::rules::program::types::Type;
use crate::rules::program::{AppliedStrategy, Node, Preference, Signature};
use crate::rules::style::BUILT_IN_STYLES;
use crate::rules::syntax::ast::{Expr, StrategySyntax};

type Line<'a> = Preference<Expr<'a>>;

impl<'a> Checker<'a> {
    pub(in crate::rules::check) fn strategies(
        &mut self,
        strategies: &[&StrategySyntax<'a>],
    ) -> Result<()> {
        let (mut names, mut text) = (Set::default(), 0usize);
        for StrategySyntax { name, lines, .. } in strategies {
            if BUILT_IN_STYLES.contains(&name.text) {
                return Err(CheckError::StyleName(name.text.to_owned()).at(name.span));
            } else if !names.insert(name.text) {
                return Err(CheckError::ListedTwice(name.text.to_owned()).at(name.span));
            }
            let parts = lines.iter().flat_map(|line| line.guard.iter().chain([&line.test]));
            text += parts.map(|part| part.span.range().len()).sum::<usize>();
            if text.saturating_mul(self.choice_scopes.len()) > STRATEGY_TEXT {
                return Err(Limit::Strategies.at(name.span));
            }
        }
        let mut scopes = mem::take(&mut self.choice_scopes);
        strategies.iter().try_for_each(|strategy| self.strategy(strategy, &mut scopes))?;
        self.check_calls_again()
    }

    fn strategy(
        &mut self,
        StrategySyntax { name, parameters, lines }: &StrategySyntax<'a>,
        scopes: &mut [ChoiceScope<'a>],
    ) -> Result<()> {
        let number = self.program.words.strategies.len();
        let spelled = parameters.iter().map(|name| name.text.to_owned()).collect();
        self.program
            .words
            .strategies
            .push(Signature { name: name.text.to_owned(), parameters: spelled });
        let (mut numbers, mut locals) = (Map::default(), Vec::new());
        for name in parameters {
            let local = self.add_local(name.text, Type::NUMBER)?;
            let symbol = Symbol::local(local, Type::NUMBER);
            if numbers.insert(name.text, symbol).is_some() {
                return Err(CheckError::ListedTwice(name.text.to_owned()).at(name.span));
            }
            locals.push(local);
        }
        self.scope.strategy = numbers;
        for line in lines {
            for (site, line) in self.apply(line, scopes)? {
                let applied = &mut self.program.choices[site].strategies;
                match applied.last_mut().filter(|last| last.number == number) {
                    Some(strategy) => strategy.lines.push(line),
                    None => applied.push(AppliedStrategy {
                        number,
                        parameters: locals.clone(),
                        lines: vec![line],
                    }),
                }
            }
        }
        Ok(())
    }

    /// Each choice at which the line applies, and the line as it is checked there.
    fn apply(
        &mut self,
        line: &Line<'a>,
        scopes: &mut [ChoiceScope<'a>],
    ) -> Result<Vec<(usize, Preference<Node>)>> {
        let (mut applied, mut nearest) = (Vec::new(), None);
        self.is_probing = true;
        for (site, scope) in scopes.iter_mut().enumerate() {
            match self.line_in(line, scope) {
                Ok(line) => applied.push((site, line)),
                Err(error) if error.kind() != ErrorKind::BadInput => return Err(error),
                Err(error) => {
                    nearest =
                        nearest.max(Some((error.span().map(|span| span.range().start), site)));
                }
            }
        }
        self.is_probing = false;
        match nearest {
            _ if !applied.is_empty() => Ok(applied),
            // The choice at which the check got furthest is the likeliest to have been meant.
            Some((_, site)) => {
                self.line_in(line, &mut scopes[site]).map(|_| applied).map_err(applies_nowhere)
            }
            None => Err(CheckError::NoChoice.at(line.test.span)),
        }
    }

    fn line_in(
        &mut self,
        line: &Line<'a>,
        scope: &mut ChoiceScope<'a>,
    ) -> Result<Preference<Node>> {
        let calls = self.calls.len();
        mem::swap(&mut self.scope.choice, scope);
        let checked = self.restricted(Context::Preference, |checker| {
            let ty = if line.highest.is_some() { Type::NUMBER } else { Type::TRUTH };
            Ok(Preference {
                highest: line.highest,
                test: checker.typed(&line.test, ty)?,
                guard: checker.optional(line.guard.as_ref(), Type::TRUTH)?,
            })
        });
        mem::swap(&mut self.scope.choice, scope);
        // A check that fails stops wherever it is.
        self.scope.truncate_locals(0);
        self.restrictions.clear();
        self.calls.truncate(calls);
        checked
    }

    /// A line can settle a type that a function had left open, after its calls were checked. Calls
    /// stand in the order of the file, so what one settles is known to those that depend on it.
    fn check_calls_again(&mut self) -> Result<()> {
        for CallTypes { function, arguments } in mem::take(&mut self.calls) {
            let (parameters, mut fresh) =
                (self.program.functions[function].parameters.clone(), Map::default());
            for (parameter, (given, span)) in parameters.into_iter().zip(arguments) {
                let wanted =
                    self.program.types.instantiate(self.program.locals[parameter].ty, &mut fresh);
                self.unify(wanted, given, span).map_err(|error| {
                    error.with_note("a strategy reads this value at a choice in the function")
                })?;
            }
        }
        Ok(())
    }
}

fn applies_nowhere(error: Error) -> Error {
    error.with_note(
        "a line of a strategy has to apply at some choice, where all its names are known",
    )
}
