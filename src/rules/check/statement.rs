//! Statements.

use super::checker::{Checker, Wanted, leaf_node};
use super::effect::{Context, Effect};
use super::error::CheckError;
use crate::collections::{Map, Set};
use crate::error::{Cause, Result};
use crate::rules::program::types::Type;
use crate::rules::program::{Clause, Criterion, Node, NodeKind, Offer, Statement};
use crate::rules::syntax::ast::{ClauseSyntax, Expr, OfferSyntax, StatementSyntax, VariableSyntax};
use crate::source::Span;

impl<'a> Checker<'a> {
    pub(super) fn statement(
        &mut self,
        written: &StatementSyntax<'a>,
        span: Span,
    ) -> Result<(NodeKind, Type)> {
        let effect = match written {
            StatementSyntax::ChooseOption(_) | StatementSyntax::ChooseValues(_) => {
                Some(Effect::Chooses)
            }
            StatementSyntax::Tally { .. }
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
            StatementSyntax::Let(variable) => self.let_local(variable)?,
            StatementSyntax::Assign(target, operator, value) => {
                let (place, ty) = self.target(target)?;
                if operator.is_some() {
                    self.unify(Type::NUMBER, ty, target.span)?;
                }
                Statement::Assign(place, *operator, self.typed(value, ty)?)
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
            StatementSyntax::ChooseOption(offers) => {
                ty = Type::Never;
                Statement::ChooseOption(self.offers(offers, &mut ty)?)
            }
            StatementSyntax::ChooseValues(clauses) => {
                Statement::ChooseValues(self.candidates(clauses)?)
            }
            StatementSyntax::Tally { label, amount, player } => {
                let amount = self.optional(amount.as_ref(), Type::NUMBER)?;
                Statement::Tally {
                    label: number_of(label, &mut self.tallies, &mut self.program.words.tallies),
                    amount: amount
                        .unwrap_or_else(|| leaf_node(NodeKind::Literal(1), Type::NUMBER, span)),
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
            StatementSyntax::End(label) => {
                Statement::End(number_of(label, &mut self.endings, &mut self.program.words.endings))
            }
        };
        Ok((NodeKind::Statement(statement), ty))
    }

    fn player_or_me(&mut self, player: Option<&Expr<'a>>, span: Span) -> Result<Node> {
        let player = self.optional(player, Type::PLAYER)?;
        Ok(player.unwrap_or_else(|| leaf_node(NodeKind::Me, Type::PLAYER, span)))
    }

    fn let_local(&mut self, variable: &VariableSyntax<'a>) -> Result<Statement> {
        let indices = variable.indices.as_ref().map(|list| self.list(list)).transpose()?;
        let value = match indices {
            Some(_) => {
                self.restricted(Context::ArrayValue, |checker| checker.value(&variable.value))?
            }
            None => self.value(&variable.value)?,
        };
        let index = indices.as_ref().map(|list| list.item);
        Ok(Statement::Let(self.declare_local(variable.name, value.ty, index)?, indices, value))
    }

    fn leave_function(&mut self, value: Option<&Expr<'a>>, span: Span) -> Result<Statement> {
        let value = value.map(|value| self.value(value)).transpose()?;
        let Some(mut function) = self.enclosing.take() else {
            return Err(CheckError::StrayReturn.at(span));
        };
        self.record_local_effect(Effect::Leaves, None, span)?;
        let given = value.as_ref().map_or(Type::Nothing, |value| value.ty);
        function.result = Some(self.unify(function.result.unwrap_or(given), given, span)?);
        self.enclosing = Some(function);
        Ok(Statement::Return(value))
    }

    fn offers(&mut self, offers: &[OfferSyntax<'a>], ty: &mut Type) -> Result<Vec<Offer>> {
        let mut labels = Set::default();
        let mut checked = Vec::new();
        for OfferSyntax { label, condition, body } in offers {
            if !labels.insert(label.text) {
                return Err(CheckError::ListedTwice(label.text.to_owned()).at(label.span));
            }
            let condition = self.restricted(Context::Offer, |checker| {
                checker.optional(condition.as_ref(), Type::TRUTH)
            })?;
            let body = self.branch(body, Wanted::Effect, ty)?;
            checked.push(Offer { label: label.text.into(), condition, body });
        }
        Ok(checked)
    }

    /// The first list is worked out once, before any option is, so only it may roll.
    fn candidates(&mut self, clauses: &[ClauseSyntax<'a>]) -> Result<Vec<Clause>> {
        let mut checked = self.clauses(&clauses[..1])?;
        for clause in clauses[1..].chunks(1) {
            checked.extend(self.restricted(Context::Offer, |checker| checker.clauses(clause))?);
        }
        Ok(checked)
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

/// Labels are numbered in the order in which the file first has them.
fn number_of(label: &str, numbers: &mut Map<String, usize>, labels: &mut Vec<String>) -> usize {
    *numbers.entry_ref(label).or_insert_with(|| {
        labels.push(label.to_owned());
        labels.len() - 1
    })
}
