//! Blocks, `if` and `match`, which serve both as statements and as values.

use crate::collections::list_bytes;
use crate::error::{Cause, Result};
use crate::rules::check::checker::{Checker, Wanted};
use crate::rules::check::effect::Context;
use crate::rules::check::error::CheckError;
use crate::rules::program::types::Type;
use crate::rules::program::{Arm, Clause, Node, NodeKind, Pattern};
use crate::rules::syntax::ast::{ArmSyntax, ClauseSyntax, Expr, ExprKind};
use crate::source::Span;

impl<'a> Checker<'a> {
    pub(in crate::rules::check) fn block(
        &mut self,
        statements: &[Expr<'a>],
        wanted: Wanted,
    ) -> Result<(NodeKind, Type)> {
        self.scoped(|checker| {
            let mut nodes = Vec::new();
            for (number, statement) in (1..).zip(statements) {
                let wanted = if number == statements.len() { wanted } else { Wanted::Effect };
                nodes.push(checker.expression(statement, wanted)?);
            }
            let never_finishes = nodes.iter().any(|node| node.ty == Type::Never);
            let last = nodes.last().map_or(Type::Nothing, |node| node.ty);
            Ok((NodeKind::Block(nodes), if never_finishes { Type::Never } else { last }))
        })
    }

    pub(in crate::rules::check) fn if_chain(
        &mut self,
        branches: &[(Expr<'a>, Expr<'a>)],
        otherwise: Option<&Expr<'a>>,
        wanted: Wanted,
        span: Span,
    ) -> Result<(NodeKind, Type)> {
        let (wanted, mut ty) = match otherwise {
            Some(_) => (wanted, Type::Never),
            None if wanted == Wanted::Value => return Err(CheckError::NoElse.at(span)),
            None => (Wanted::Effect, Type::Nothing),
        };
        let mut checked = Vec::new();
        for (condition, body) in branches {
            let condition = self.typed(condition, Type::TRUTH)?;
            checked.push((condition, self.branch(body, wanted, &mut ty)?));
        }
        let otherwise = otherwise.map(|body| self.branch(body, wanted, &mut ty)).transpose()?;
        Ok((NodeKind::If(checked, otherwise), ty))
    }

    /// One of several ways on, whose type is merged into `ty`.
    pub(in crate::rules::check) fn branch(
        &mut self,
        body: &Expr<'a>,
        wanted: Wanted,
        ty: &mut Type,
    ) -> Result<Node> {
        let node = match wanted {
            Wanted::Value => self.value_or_deck(body)?,
            _ => self.expression(body, wanted)?,
        };
        *ty = if *ty == Type::Nothing || node.ty == Type::Nothing {
            Type::Nothing
        } else if wanted == Wanted::Either && node.assigns {
            // A function may end by throwing away one kind of card or another.
            self.program.types.unify(*ty, node.ty).unwrap_or(Type::Nothing)
        } else {
            self.unify(*ty, node.ty, node.span)?
        };
        Ok(node)
    }

    pub(in crate::rules::check) fn match_arms(
        &mut self,
        subject: &Expr<'a>,
        arms: &[ArmSyntax<'a>],
        wanted: Wanted,
    ) -> Result<(NodeKind, Type)> {
        let subject = self.value(subject)?;
        let mut ty = Type::Never;
        let mut checked = Vec::new();
        for arm in arms {
            let patterns = self.restricted(Context::Pattern, |checker| {
                let all = |patterns: &[Expr<'a>]| {
                    patterns.iter().map(|pattern| checker.pattern(pattern, subject.ty)).collect()
                };
                arm.patterns.as_deref().map(all).transpose()
            })?;
            self.grow(patterns.as_ref().map_or(0, list_bytes))?;
            checked.push(Arm { patterns, body: self.branch(&arm.body, wanted, &mut ty)? });
        }
        Ok((NodeKind::Match(subject, checked), ty))
    }

    fn pattern(&mut self, pattern: &Expr<'a>, ty: Type) -> Result<Pattern> {
        let ExprKind::Range(low, high) = &*pattern.kind else {
            return Ok(Pattern { low: self.typed(pattern, ty)?, high: None });
        };
        self.unify(ty, Type::NUMBER, pattern.span)?;
        let low = self.typed(low, Type::NUMBER)?;
        Ok(Pattern { low, high: Some(self.typed(high, Type::NUMBER)?) })
    }

    /// Declares the locals of the `for` clauses in the current scope.
    pub(in crate::rules::check) fn clauses(
        &mut self,
        clauses: &[ClauseSyntax<'a>],
    ) -> Result<Vec<Clause>> {
        let check = |clause: &ClauseSyntax<'a>| match clause {
            ClauseSyntax::For(name, written) => {
                let list = self.list(written)?;
                let local = self.declare_local(*name, list.item, &[])?;
                if self.is_kinds_of_hand(written, &list) {
                    self.bare_kinds.insert(local, written.span);
                }
                Ok(Clause::For(local, list))
            }
            ClauseSyntax::If(condition) => self.typed(condition, Type::TRUTH).map(Clause::If),
        };
        clauses.iter().map(check).collect()
    }
}
