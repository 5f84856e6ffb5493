//! Statements.

mod choice;
mod flow;
mod strategy;

use super::checker::{Checker, Wanted, number_of};
use super::effect::{Context, Effect};
use super::error::CheckError;
use crate::error::{Cause, Result};
use crate::rules::program::types::Type;
use crate::rules::program::{Clause, Criterion, Exhibit, List, Node, NodeKind, Statement};
use crate::rules::syntax::ast::{ClauseSyntax, Expr, StatementSyntax, VariableSyntax};
use crate::source::Span;

impl<'a> Checker<'a> {
    pub(super) fn statement(
        &mut self,
        written: &StatementSyntax<'a>,
        span: Span,
    ) -> Result<(NodeKind, Type)> {
        let effect = match written {
            StatementSyntax::Choose { .. } => Some(Effect::Chooses),
            StatementSyntax::Tally { .. }
            | StatementSyntax::Record { .. }
            | StatementSyntax::Show(..)
            | StatementSyntax::Reverse
            | StatementSyntax::Remove(_) => Some(Effect::Changes),
            StatementSyntax::Pass(_) | StatementSyntax::Again | StatementSyntax::End(_) => {
                Some(Effect::Leaves)
            }
            StatementSyntax::Win(_) | StatementSyntax::WinRanked(..) => Some(Effect::Leaves),
            _ => None,
        };
        if let Some(effect) = effect {
            self.record_effect(effect, span)?;
        }
        let leaves =
            effect == Some(Effect::Leaves) || matches!(written, StatementSyntax::Return(_));
        let mut ty = if leaves { Type::Never } else { Type::Nothing };
        let statement = match written {
            StatementSyntax::Let { variable, is_secret } => self.let_local(variable, *is_secret)?,
            StatementSyntax::Assign(target, operator, value) => {
                let (place, ty) = self.target(target)?;
                if operator.is_some() {
                    self.unify(Type::NUMBER, ty, target.span)?;
                }
                let value = self.typed(value, ty)?;
                // A call has to know beforehand whether it changes a deck.
                if !matches!(self.program.types.resolve(ty), Type::Deck(_)) {
                    self.require_single(ty, target.span)?;
                }
                Statement::Assign(place, *operator, value)
            }
            StatementSyntax::For(clauses, body) => self.scoped(|checker| {
                let clauses = checker.clauses(clauses)?;
                Ok(Statement::For(clauses, checker.expression(body, Wanted::Effect)?))
            })?,
            StatementSyntax::Repeat(times, body) => {
                let times = self.typed(times, Type::NUMBER)?;
                Statement::Repeat(times, self.expression(body, Wanted::Effect)?)
            }
            StatementSyntax::Return(value) => self.leave_function(value.as_ref(), span)?,
            StatementSyntax::Choose { chooser: Some(chooser), .. } if self.is_list(chooser) => {
                const WANTED: &str =
                    "one player: for several, write `for p in everyone { p chooses ... }`";
                return Err(CheckError::Expected(WANTED).at(chooser.span));
            }
            StatementSyntax::Choose { chooser, options, is_secret } => {
                let chooser = self.player_or_me(chooser.as_ref(), span)?;
                let choice;
                (choice, ty) = self.choice(chooser, options, *is_secret, span)?;
                Statement::Choose(choice)
            }
            StatementSyntax::Show(shown, player) => {
                Statement::Show(self.exhibit(shown)?, self.optional(player.as_ref(), Type::PLAYER)?)
            }
            StatementSyntax::Record { label, value, player } => {
                self.record(label, value, player.as_ref(), span)?
            }
            StatementSyntax::Tally { label, amount, player } => {
                self.check_label(label, span);
                self.first_tally.get_or_insert(span);
                let amount = self.optional(amount.as_ref(), Type::NUMBER)?;
                Statement::Tally {
                    label: number_of(label, &mut self.tallies, &mut self.program.words.tallies),
                    amount: amount
                        .unwrap_or_else(|| Node::leaf(NodeKind::Literal(1), Type::NUMBER, span)),
                    player: self.player_or_me(player.as_ref(), span)?,
                }
            }
            StatementSyntax::Reverse => Statement::Reverse,
            StatementSyntax::Remove(player) => Statement::Remove(self.typed(player, Type::PLAYER)?),
            StatementSyntax::Pass(player) => {
                Statement::Pass(self.optional(player.as_ref(), Type::PLAYER)?)
            }
            StatementSyntax::Again => Statement::Again,
            StatementSyntax::Win(player) => {
                Statement::Win(self.player_or_me(player.as_ref(), span)?)
            }
            StatementSyntax::WinRanked(rankings, clauses) => {
                self.scoped(|checker| checker.ranked_win(rankings, clauses))?
            }
            StatementSyntax::End(label) => Statement::End(self.ending(label.as_deref(), span)),
        };
        self.program.words.has_wins |=
            matches!(statement, Statement::Win(_) | Statement::WinRanked(..));
        Ok((NodeKind::Statement(statement), ty))
    }

    fn player_or_me(&mut self, player: Option<&Expr<'a>>, span: Span) -> Result<Node> {
        let player = self.optional(player, Type::PLAYER)?;
        Ok(player.unwrap_or_else(|| Node::leaf(NodeKind::Me, Type::PLAYER, span)))
    }

    /// Braces in the label of a tally or an ending are no error, since stored rules may have them.
    fn check_label(&mut self, label: &str, span: Span) {
        self.interpolation(label, span).into_iter().for_each(|warning| self.warn(warning));
    }

    fn ending(&mut self, label: Option<&str>, span: Span) -> usize {
        label.inspect(|label| self.check_label(label, span));
        let words = &mut self.program.words;
        let Some(label) = label else {
            return *words.plain_end.get_or_insert_with(|| {
                words.endings.push(String::new());
                words.endings.len() as u32 - 1
            }) as usize;
        };
        number_of(label, &mut self.endings, &mut words.endings)
    }

    fn record(
        &mut self,
        label: &str,
        value: &Expr<'a>,
        player: Option<&Expr<'a>>,
        span: Span,
    ) -> Result<Statement> {
        self.interpolation(label, span).map_or(Ok(()), Err)?;
        let value = self.value(value)?;
        let label = number_of(label, &mut self.records, &mut self.program.words.records);
        Ok(Statement::Record { label, value, player: self.player_or_me(player, span)? })
    }

    /// A deck's name stands for its cards here, since everyone knows its kinds.
    fn exhibit(&mut self, shown: &Expr<'a>) -> Result<Exhibit> {
        if self.is_list(shown) && !self.names_a_deck(shown) {
            self.list(shown).map(Exhibit::List)
        } else {
            self.value_or_deck(shown).map(Exhibit::Value)
        }
    }

    fn let_local(&mut self, variable: &VariableSyntax<'a>, is_secret: bool) -> Result<Statement> {
        let VariableSyntax { name, indices, value } = variable;
        self.program.words.has_secrets |= is_secret;
        let declare = |checker: &mut Self, ty: Type, indices: &[List]| {
            let local = checker.declare_local(*name, ty, indices);
            local.inspect(|&local| checker.program.locals[local].is_secret = is_secret)
        };
        if indices.is_empty() {
            let value = self.value_or_deck(value)?;
            return Ok(Statement::Let(declare(self, value.ty, &[])?, value));
        }
        let indices: Vec<_> = indices.iter().map(|list| self.list(list)).collect::<Result<_>>()?;
        let initial = self.initial(value, true, Context::ArrayValue)?;
        Ok(Statement::LetArray(declare(self, initial.ty(), &indices)?, indices, initial))
    }

    fn leave_function(&mut self, value: Option<&Expr<'a>>, span: Span) -> Result<Statement> {
        let value = value.map(|value| self.value_or_deck(value)).transpose()?;
        let Some(mut function) = self.enclosing.take() else {
            return Err(CheckError::StrayReturn.at(span));
        };
        self.record_local_effect(Effect::Leaves, None, span)?;
        let given = value.as_ref().map_or(Type::Nothing, |value| value.ty);
        function.result = Some(self.unify(function.result.unwrap_or(given), given, span)?);
        self.enclosing = Some(function);
        Ok(Statement::Return(value))
    }

    fn ranked_win(
        &mut self,
        rankings: &[Criterion<Expr<'a>>],
        clauses: &[ClauseSyntax<'a>],
    ) -> Result<Statement> {
        let clauses = self.clauses(clauses)?;
        if let Some(Clause::For(_, list)) = clauses.first() {
            self.unify(Type::PLAYER, list.item, list.span)?;
        }
        let check = |Criterion { highest, figure }: &Criterion<Expr<'a>>| {
            Ok(Criterion { highest: *highest, figure: self.typed(figure, Type::NUMBER)? })
        };
        Ok(Statement::WinRanked(rankings.iter().map(check).collect::<Result<_>>()?, clauses))
    }
}
