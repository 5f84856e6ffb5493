//! Values and operators.

use super::checker::{Checker, Wanted};
use super::effect::Effect;
use super::error::CheckError;
use super::scope::Symbol;
use super::warning::OnlyKinds;
use crate::error::{Cause, Result};
use crate::rules::program::operator::{Arithmetic, Comparison};
use crate::rules::program::types::{Bound, Type};
use crate::rules::program::{Node, NodeKind, Supply};
use crate::rules::syntax::ast::{Expr, ExprKind, Name};

impl<'a> Checker<'a> {
    pub(super) fn expression(&mut self, expr: &Expr<'a>, wanted: Wanted) -> Result<Node> {
        let assignments = self.assignments;
        let (kind, ty) = match &*expr.kind {
            ExprKind::If(branches, otherwise) => {
                self.if_chain(branches, otherwise.as_ref(), wanted, expr.span)?
            }
            ExprKind::Match(subject, arms) => self.match_arms(subject, arms, wanted)?,
            ExprKind::Block(statements) => self.block(statements, wanted)?,
            ExprKind::Statement(statement) => self.statement(statement, expr.span)?,
            _ if wanted == Wanted::Effect => self.expression_statement(expr)?,
            _ => self.operation(expr)?,
        };
        self.grow(kind.bytes())?;
        let assigns = self.assignments > assignments;
        Ok(Node { kind: Box::new(kind), ty, span: expr.span, assigns })
    }

    /// An expression standing as a statement, which is a slip unless it is there for its effect.
    fn expression_statement(&mut self, expr: &Expr<'a>) -> Result<(NodeKind, Type)> {
        let assignments = self.assignments;
        let (kind, ty) = self.operation(expr)?;
        let has_effect = match kind {
            NodeKind::Draw(_) | NodeKind::Take(..) | NodeKind::Statement(_) => true,
            NodeKind::Several(Supply::Deck(_), _) => true,
            NodeKind::Call(function, _) => {
                ty == Type::Nothing
                    || !self.function_effects[function].at_most_reads()
                    || self.assignments > assignments
            }
            _ => false,
        };
        if has_effect {
            return Ok((kind, if ty == Type::Never { ty } else { Type::Nothing }));
        }
        let is_comparison = matches!(kind, NodeKind::Compare(Comparison::EQUAL, ..));
        Err(CheckError::Unused { is_comparison }.at(expr.span))
    }

    fn operation(&mut self, expr: &Expr<'a>) -> Result<(NodeKind, Type)> {
        Ok(match &*expr.kind {
            &ExprKind::Number(number) => (NodeKind::Literal(number), Type::NUMBER),
            &ExprKind::Truth(truth) => (NodeKind::Literal(truth.into()), Type::TRUTH),
            &ExprKind::Dice { count, sides } => {
                self.record_effect(Effect::Rolls, expr.span)?;
                (NodeKind::Dice { count, sides }, Type::NUMBER)
            }
            &ExprKind::Name(name) => self.name(name, expr)?,
            ExprKind::Field(owner, Name { text: side @ ("next" | "previous"), .. }) => {
                let of = self.typed(owner, Type::PLAYER)?;
                self.record_effect(Effect::Reads, expr.span)?;
                (NodeKind::Neighbour { of, forward: *side == "next" }, Type::PLAYER)
            }
            ExprKind::Field(..) | ExprKind::Index(..) => self.read(expr)?,
            ExprKind::Call(name, arguments) => self.call(*name, arguments, expr.span)?,
            ExprKind::Aggregate(name, item, clauses) => self.aggregate(*name, item, clauses)?,
            ExprKind::Negate(inner) => {
                let zero = Node::leaf(NodeKind::Literal(0), Type::NUMBER, expr.span);
                let rest = vec![(Arithmetic::Subtract, self.typed(inner, Type::NUMBER)?)];
                (NodeKind::Arithmetic(zero, rest), Type::NUMBER)
            }
            ExprKind::Arithmetic(first, rest) => {
                self.grow(rest.len() * size_of::<(Arithmetic, Node)>())?;
                self.arithmetic(first, rest.iter().map(|(operator, operand)| (*operator, operand)))?
            }
            ExprKind::Not(inner) => (NodeKind::Not(self.typed(inner, Type::TRUTH)?), Type::TRUTH),
            ExprKind::Compare(comparison, left, right) => {
                let types = &mut self.program.types;
                let ty = if comparison.orders() { Type::NUMBER } else { types.open(Bound::Single) };
                let kind =
                    NodeKind::Compare(*comparison, self.typed(left, ty)?, self.typed(right, ty)?);
                (kind, Type::TRUTH)
            }
            ExprKind::In(item, written) => {
                let (item, list) = (self.value(item)?, self.list(written)?);
                if self.is_kinds_of_hand(written, &list) {
                    self.warn(OnlyKinds.at(written.span));
                }
                self.unify(list.item, item.ty, item.span)?;
                (NodeKind::In(item, list), Type::TRUTH)
            }
            ExprKind::And(parts) | ExprKind::Or(parts) => {
                let stops_at = matches!(*expr.kind, ExprKind::Or(_));
                (
                    NodeKind::Logic { stops_at, parts: self.all_typed(parts, Type::TRUTH)? },
                    Type::TRUTH,
                )
            }
            _ => return Err(CheckError::ListAsValue.at(expr.span)),
        })
    }

    pub(super) fn all_typed(&mut self, exprs: &[Expr<'a>], ty: Type) -> Result<Vec<Node>> {
        exprs.iter().map(|expr| self.typed(expr, ty)).collect()
    }

    pub(super) fn arithmetic<'e>(
        &mut self,
        first: &Expr<'a>,
        rest: impl Iterator<Item = (Arithmetic, &'e Expr<'a>)>,
    ) -> Result<(NodeKind, Type)>
    where
        'a: 'e,
    {
        let first = self.typed(first, Type::NUMBER)?;
        let rest =
            rest.map(|(operator, operand)| Ok((operator, self.typed(operand, Type::NUMBER)?)));
        Ok((NodeKind::Arithmetic(first, rest.collect::<Result<_>>()?), Type::NUMBER))
    }

    fn name(&mut self, name: Name<'a>, expr: &Expr<'a>) -> Result<(NodeKind, Type)> {
        let about_play = match name.text {
            "me" => (NodeKind::Me, Type::PLAYER),
            "next" | "previous" => {
                let of = Node::leaf(NodeKind::Me, Type::PLAYER, name.span);
                (NodeKind::Neighbour { of, forward: name.text == "next" }, Type::PLAYER)
            }
            "seated" => (NodeKind::Seated, Type::NUMBER),
            // First values are worked out before anyone has moved, so `me` is the seat.
            "seat" if self.may_read_seat() => (NodeKind::Me, Type::NUMBER),
            "players" | "seat" if self.given.is_some() => {
                return Err(self.unknown(name).at(name.span));
            }
            "seat" => return Err(CheckError::Seat.at(name.span)),
            "everyone" | "others" => return Err(CheckError::ListAsValue.at(name.span)),
            "players" => {
                return match self.players {
                    Some(number) => Ok((NodeKind::Constant(number), Type::NUMBER)),
                    None => Err(CheckError::UsedEarly(name.text.to_owned()).at(name.span)),
                };
            }
            text if self.scope.get(text).is_none()
                && let Some(test) = self.scope.label_test(name) =>
            {
                return Ok((test, Type::TRUTH));
            }
            _ => {
                return match self.lookup(name)? {
                    Symbol::Constant(number, ty) => Ok((NodeKind::Constant(number), ty)),
                    Symbol::Face(face) => Ok((NodeKind::Literal(face), Type::FACE)),
                    Symbol::Table(_) | Symbol::Local(_) | Symbol::Deck(_) => self.read(expr),
                    other => Err(other.misused(name, "a value")),
                };
            }
        };
        self.record_effect(Effect::Reads, name.span)?;
        Ok(about_play)
    }
}
