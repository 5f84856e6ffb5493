//! Blocks and statements.

use super::Parser;
use super::error::SyntaxError;
use crate::error::{Cause, Result};
use crate::rules::program::Criterion;
use crate::rules::program::operator::Arithmetic;
use crate::rules::syntax::ast::{
    ClauseSyntax, Expr, ExprKind, OfferSyntax, OptionsSyntax, StatementSyntax,
};
use crate::rules::syntax::token::{DECLARATION_WORDS, Token, TokenKind};

/// Whether a comma outside brackets belongs to the statement, or starts the next arm.
#[derive(Clone, Copy, PartialEq)]
enum Commas {
    Mine,
    PartArms,
}

impl<'a> Parser<'a> {
    pub(super) fn block(&mut self) -> Result<Expr<'a>> {
        let start = self.peek().span;
        let statements = self.braced(";", |parser| parser.statement(Commas::Mine))?;
        Ok(self.finish(start, ExprKind::Block(statements)))
    }

    /// `=> statement`.
    pub(super) fn arm_body(&mut self) -> Result<Expr<'a>> {
        self.expect("=>")?;
        self.skip_line_ends();
        self.lone_statement(Commas::PartArms)
    }

    pub(super) fn statement_or_block(&mut self) -> Result<Expr<'a>> {
        self.lone_statement(Commas::Mine)
    }

    /// A statement in a block of its own, so that a local it declares ends with it.
    fn lone_statement(&mut self, commas: Commas) -> Result<Expr<'a>> {
        let statement = self.statement(commas)?;
        Ok(self.finish(statement.span, ExprKind::Block(vec![statement])))
    }

    fn statement(&mut self, commas: Commas) -> Result<Expr<'a>> {
        let first = self.peek();
        if first.is("{") {
            return self.nested(Self::block);
        }
        self.refuse_misplaced(first)?;
        let statement = match self.keyword_statement(commas)? {
            Some(statement) => statement,
            None => {
                let target = self.expression()?;
                let is_secret = self.peek_past(1).is("chooses") && self.eat("secretly");
                if self.eat("chooses") {
                    self.choose(Some(target), is_secret, commas)?
                } else if let Some(operator) = self.assignment_sign() {
                    StatementSyntax::Assign(target, operator, self.expression()?)
                } else {
                    return Ok(target);
                }
            }
        };
        Ok(self.finish(first.span, ExprKind::Statement(statement)))
    }

    /// Words that are names anywhere else, but here show a habit from another place.
    fn refuse_misplaced(&self, first: Token<'a>) -> Result<()> {
        let second = self.peek_past(1);
        let starts_more = second.is_name() || matches!(second.text, "{" | "true" | "not" | "for");
        if !starts_more || matches!(second.text, "chooses" | "secretly") {
            return Ok(());
        }
        let word = first.text.to_owned();
        match first.text {
            "while" | "loop" | "until" => Err(SyntaxError::NoSuchStatement(word).at(first.span)),
            _ if DECLARATION_WORDS.contains(&first.text) => {
                Err(SyntaxError::DeclarationInBlock(word).at(first.span))
            }
            _ => Ok(()),
        }
    }

    /// Reads `=`, or a sign such as `+=` with its operator.
    fn assignment_sign(&mut self) -> Option<Option<Arithmetic>> {
        let operator = match self.peek().text.strip_suffix('=')? {
            "" => None,
            sign => Some(Arithmetic::from_sign(sign)?),
        };
        self.advance();
        Some(operator)
    }

    fn keyword_statement(&mut self, commas: Commas) -> Result<Option<StatementSyntax<'a>>> {
        let start = self.at;
        Ok(Some(match self.advance().text {
            "let" if self.is_at_late_secret() => {
                return Err(SyntaxError::LateSecret("let".to_owned()).at(self.peek().span));
            }
            "let" => StatementSyntax::Let { variable: self.variable()?, is_secret: false },
            "secret" if self.eat("let") => {
                StatementSyntax::Let { variable: self.variable()?, is_secret: true }
            }
            "for" => StatementSyntax::For(vec![self.binding()?], self.nested(Self::block)?),
            "repeat" => StatementSyntax::Repeat(self.expression()?, self.nested(Self::block)?),
            "return" => StatementSyntax::Return(self.optional_expression()?),
            "choose" => self.choose(None, false, commas)?,
            "secretly" if self.eat("choose") => self.choose(None, true, commas)?,
            "show" if self.starts_what_is_shown() => {
                StatementSyntax::Show(self.expression()?, self.expression_after("to")?)
            }
            "tally" => self.tally(commas)?,
            "record" if self.peek().kind == TokenKind::Quoted => self.record()?,
            "reverse" => StatementSyntax::Reverse,
            "remove" => StatementSyntax::Remove(self.expression()?),
            "pass" => StatementSyntax::Pass(self.expression_after("to")?),
            "again" => StatementSyntax::Again,
            "win" => self.win()?,
            "end" if ends_statement(self.peek()) => StatementSyntax::End(None),
            "end" => StatementSyntax::End(Some(self.quoted("a label")?)),
            _ => {
                self.at = start;
                return Ok(None);
            }
        }))
    }

    /// After `show`, which could also be a name of the author's, as in `show(x)` or `show[1] = 2`.
    fn starts_what_is_shown(&self) -> bool {
        let (next, after) = (self.peek(), self.peek_past(1));
        match next.kind {
            TokenKind::Number(_) | TokenKind::Dice { .. } | TokenKind::Quoted => true,
            TokenKind::Sign => matches!(next.text, "(" | "[" | "-") && !self.names_show,
            TokenKind::Word if next.is("secretly") && after.is("chooses") => false,
            TokenKind::Word => !matches!(next.text, "and" | "or" | "in" | "chooses"),
            TokenKind::LineEnd | TokenKind::FileEnd => false,
        }
    }

    fn optional_expression(&mut self) -> Result<Option<Expr<'a>>> {
        (!ends_statement(self.peek())).then(|| self.expression()).transpose()
    }

    pub(super) fn expression_after(&mut self, word: &str) -> Result<Option<Expr<'a>>> {
        self.eat(word).then(|| self.expression()).transpose()
    }

    fn eat_comma(&mut self, commas: Commas) -> bool {
        commas == Commas::Mine && self.eat(",")
    }

    fn choose(
        &mut self,
        chooser: Option<Expr<'a>>,
        is_secret: bool,
        commas: Commas,
    ) -> Result<StatementSyntax<'a>> {
        let options = self.nested(|parser| parser.options(commas))?;
        Ok(StatementSyntax::Choose { chooser, options, is_secret })
    }

    fn options(&mut self, commas: Commas) -> Result<OptionsSyntax<'a>> {
        if matches!(self.peek().text, "{" | "\n") {
            return Ok(OptionsSyntax::Labelled(self.braced(",", Self::offer)?));
        } else if self.peek_past(1).is("from") {
            let (part, _) = (self.new_name()?, self.advance());
            let (deck, condition) = (self.expression()?, self.expression_after("if")?);
            return Ok(OptionsSyntax::Parts { part, deck, condition });
        }
        let mut clauses = Vec::new();
        loop {
            clauses.push(self.binding()?);
            clauses.extend(self.expression_after("if")?.map(ClauseSyntax::If));
            if !self.eat_comma(commas) {
                return Ok(OptionsSyntax::Values(clauses));
            }
            self.skip_line_ends();
        }
    }

    fn offer(&mut self) -> Result<OfferSyntax<'a>> {
        if self.peek().kind != TokenKind::Word {
            return Err(self.expected("a name for the option"));
        }
        let label = self.word();
        Ok(OfferSyntax { label, condition: self.expression_after("if")?, body: self.arm_body()? })
    }

    fn tally(&mut self, commas: Commas) -> Result<StatementSyntax<'a>> {
        let label = self.quoted("a label")?;
        let amount = self.eat_comma(commas).then(|| self.expression()).transpose()?;
        Ok(StatementSyntax::Tally { label, amount, player: self.expression_after("to")? })
    }

    fn record(&mut self) -> Result<StatementSyntax<'a>> {
        let label = self.quoted("a label")?;
        // A record always has a value, so even in an arm this comma starts no other.
        if !self.eat(",") {
            return Err(self.expected("`,` and a value"));
        }
        let (value, player) = (self.expression()?, self.expression_after("to")?);
        Ok(StatementSyntax::Record { label, value, player })
    }

    fn win(&mut self) -> Result<StatementSyntax<'a>> {
        // A player in a local named `highest` is followed by nothing, or by `.next`.
        let after = self.peek_past(1);
        if !matches!(self.peek().text, "highest" | "lowest")
            || ends_statement(after)
            || after.is(".")
        {
            return Ok(StatementSyntax::Win(self.optional_expression()?));
        }
        let mut rankings = Vec::new();
        loop {
            let highest = self.eat("highest");
            if !highest && !self.eat("lowest") {
                return Err(self.expected("`highest` or `lowest`"));
            }
            rankings.push(Criterion { highest, figure: self.expression()? });
            // No arm can start here, since the `for` is still to come.
            if !self.eat(",") {
                break;
            }
            self.skip_line_ends();
        }
        self.expect("for")?;
        let mut clauses = vec![self.binding()?];
        clauses.extend(self.expression_after("if")?.map(ClauseSyntax::If));
        Ok(StatementSyntax::WinRanked(rankings, clauses))
    }
}

fn ends_statement(token: Token<'_>) -> bool {
    matches!(token.text, "\n" | ";" | "," | "}" | "")
}
