//! Expressions, from the loosest operator to the tightest.

use super::Parser;
use super::error::SyntaxError;
use crate::collections::list_bytes;
use crate::error::{Cause, Result};
use crate::limits::{DICE, DICE_TOTAL, Limit};
use crate::rules::program::operator::{Arithmetic, Comparison};
use crate::rules::syntax::ast::{ArmSyntax, ClauseSyntax, Expr, ExprKind};
use crate::rules::syntax::token::TokenKind;

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Result<Expr<'a>> {
        self.nested(Self::logic)
    }

    /// An expression, and the bracket after it.
    fn closed_by(&mut self, closer: &str) -> Result<Expr<'a>> {
        let inner = self.expression()?;
        self.expect(closer)?;
        Ok(inner)
    }

    /// What stands in `[ ]` after an array's name, and the closing bracket.
    pub(super) fn indices(&mut self) -> Result<Vec<Expr<'a>>> {
        let mut indices = vec![self.expression()?];
        while self.eat(",") {
            indices.push(self.expression()?);
        }
        self.expect("]")?;
        if self.peek().is("[") {
            return Err(SyntaxError::SeparateIndices.at(self.peek().span));
        }
        Ok(indices)
    }

    fn logic(&mut self) -> Result<Expr<'a>> {
        let first = self.negation()?;
        let (start, word) = (first.span, self.peek().text);
        if !matches!(word, "and" | "or") {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.eat(word) {
            parts.push(self.negation()?);
        }
        if matches!(self.peek().text, "and" | "or") {
            return Err(SyntaxError::MixedLogic.at(self.peek().span));
        }
        let kind = if word == "and" { ExprKind::And(parts) } else { ExprKind::Or(parts) };
        Ok(self.finish(start, kind))
    }

    fn negation(&mut self) -> Result<Expr<'a>> {
        let start = self.peek().span;
        if !self.eat("not") {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?;
        Ok(self.finish(start, ExprKind::Not(inner)))
    }

    fn comparison(&mut self) -> Result<Expr<'a>> {
        let left = self.range()?;
        let start = left.span;
        let kind = if let Some(comparison) = Comparison::from_sign(self.peek().text) {
            self.advance();
            ExprKind::Compare(comparison, left, self.range()?)
        } else if self.eat("in") {
            ExprKind::In(left, self.range()?)
        } else {
            return Ok(left);
        };
        if Comparison::from_sign(self.peek().text).is_some() || self.peek().is("in") {
            return Err(SyntaxError::ChainedComparison.at(self.peek().span));
        }
        Ok(self.finish(start, kind))
    }

    pub(super) fn range(&mut self) -> Result<Expr<'a>> {
        let low = self.sum()?;
        if !self.eat("..") {
            return Ok(low);
        }
        let (start, high) = (low.span, self.sum()?);
        Ok(self.finish(start, ExprKind::Range(low, high)))
    }

    fn sum(&mut self) -> Result<Expr<'a>> {
        self.chain(&["+", "-"], |parser| parser.chain(&["*", "/", "%"], Self::signed))
    }

    fn chain(
        &mut self,
        signs: &[&str],
        operand: fn(&mut Self) -> Result<Expr<'a>>,
    ) -> Result<Expr<'a>> {
        let first = operand(self)?;
        let mut rest = Vec::new();
        while signs.contains(&self.peek().text)
            && let Some(operator) = Arithmetic::from_sign(self.advance().text)
        {
            rest.push((operator, operand(self)?));
            self.bytes += size_of::<(Arithmetic, Expr<'_>)>();
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.finish(first.span, ExprKind::Arithmetic(first, rest)))
    }

    fn signed(&mut self) -> Result<Expr<'a>> {
        let start = self.peek().span;
        if !self.eat("-") {
            return self.postfix();
        }
        let kind = match self.peek().kind {
            TokenKind::Number(magnitude) => self.number(magnitude, true)?,
            _ => ExprKind::Negate(self.nested(Self::signed)?),
        };
        Ok(self.finish(start, kind))
    }

    fn postfix(&mut self) -> Result<Expr<'a>> {
        let depth = self.depth;
        let mut expr = self.primary()?;
        let start = expr.span;
        loop {
            let kind = if self.eat(".") {
                if self.peek().kind != TokenKind::Word {
                    return Err(self.expected("the name of a player's variable"));
                }
                ExprKind::Field(expr, self.word())
            } else if self.eat("[") {
                ExprKind::Index(expr, self.indices()?)
            } else {
                self.depth = depth;
                return Ok(expr);
            };
            self.deepen()?;
            expr = self.finish(start, kind);
        }
    }

    fn primary(&mut self) -> Result<Expr<'a>> {
        self.check_memory()?;
        let token = self.peek();
        let kind = match token.kind {
            TokenKind::Number(magnitude) => self.number(magnitude, false)?,
            TokenKind::Dice { count, sides } => self.dice(count, sides)?,
            _ if token.is_name() => self.name_or_call()?,
            _ if self.eat("true") || self.eat("false") => ExprKind::Truth(token.is("true")),
            _ if self.eat("if") => self.if_chain()?,
            _ if self.eat("match") => {
                ExprKind::Match(self.expression()?, self.braced(",", Self::arm)?)
            }
            _ if self.eat("(") => *self.closed_by(")")?.kind,
            _ if self.eat("[") => self.list()?,
            _ => return Err(self.expected("a value")),
        };
        Ok(self.finish(token.span, kind))
    }

    fn number(&mut self, magnitude: u64, negative: bool) -> Result<ExprKind<'a>> {
        let span = self.advance().span;
        let value = if negative { -i128::from(magnitude) } else { i128::from(magnitude) };
        value.try_into().map(ExprKind::Number).map_err(|_| SyntaxError::HugeNumber.at(span))
    }

    fn dice(&mut self, count: i64, sides: i64) -> Result<ExprKind<'a>> {
        let token = self.advance();
        if count == 0 || sides == 0 {
            return Err(SyntaxError::EmptyRoll(token.text.to_owned()).at(token.span));
        }
        if count > DICE || (count > 1 && count.saturating_mul(sides) > DICE_TOTAL) {
            return Err(Limit::Dice.at(token.span));
        }
        Ok(ExprKind::Dice { count, sides })
    }

    fn name_or_call(&mut self) -> Result<ExprKind<'a>> {
        let name = self.word();
        if !self.eat("(") {
            return Ok(ExprKind::Name(name));
        }
        self.items(
            ")",
            |arguments| ExprKind::Call(name, arguments),
            |item, clauses| ExprKind::Aggregate(name, item, clauses),
        )
    }

    fn list(&mut self) -> Result<ExprKind<'a>> {
        self.items("]", ExprKind::List, ExprKind::Comprehension)
    }

    /// Up to and including `closer`: items that are `listed`, or one that is `generated` by clauses.
    fn items(
        &mut self,
        closer: &str,
        listed: impl FnOnce(Vec<Expr<'a>>) -> ExprKind<'a>,
        generated: impl FnOnce(Expr<'a>, Vec<ClauseSyntax<'a>>) -> ExprKind<'a>,
    ) -> Result<ExprKind<'a>> {
        if self.eat(closer) {
            return Ok(listed(Vec::new()));
        }
        let first = self.expression()?;
        if self.peek().is("for") {
            return Ok(generated(first, self.clauses(closer)?));
        }
        if !self.eat(",") && !self.peek().is(closer) {
            return Err(self.expected(format!("`,` or `{closer}`")));
        }
        let mut items = self.comma_list(closer, Self::expression)?;
        items.insert(0, first);
        Ok(listed(items))
    }

    fn clauses(&mut self, closer: &str) -> Result<Vec<ClauseSyntax<'a>>> {
        let mut clauses = Vec::new();
        loop {
            if self.eat("for") {
                clauses.push(self.binding()?);
            } else if self.eat("if") {
                clauses.push(ClauseSyntax::If(self.expression()?));
            } else {
                return self.expect(closer).map(|()| clauses);
            }
        }
    }

    /// `x in list`.
    pub(super) fn binding(&mut self) -> Result<ClauseSyntax<'a>> {
        let name = self.new_name()?;
        self.expect("in")?;
        Ok(ClauseSyntax::For(name, self.expression()?))
    }

    fn if_chain(&mut self) -> Result<ExprKind<'a>> {
        let mut branches = Vec::new();
        loop {
            branches.push((self.expression()?, self.block()?));
            if !self.eat_after_line_ends("else") {
                return Ok(ExprKind::If(branches, None));
            }
            if !self.eat("if") {
                return Ok(ExprKind::If(branches, Some(self.block()?)));
            }
        }
    }

    fn arm(&mut self) -> Result<ArmSyntax<'a>> {
        let mut patterns = Vec::new();
        let mut fits_all = false;
        loop {
            if self.eat("_") {
                fits_all = true;
            } else {
                patterns.push(self.nested(Self::range)?);
            }
            if !self.eat("|") {
                self.bytes += list_bytes(&patterns);
                let patterns = (!fits_all).then_some(patterns);
                return Ok(ArmSyntax { patterns, body: self.arm_body()? });
            }
        }
    }
}
