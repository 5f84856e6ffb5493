//! The top level of a rules file.

use super::Parser;
use super::error::SyntaxError;
use crate::error::{Cause, Result};
use crate::rules::program::{Criterion, Preference};
use crate::rules::syntax::ast::{
    BagEntry, Declaration, DeclarationKind, Expr, ExprKind, Name, StrategySyntax, VariableSyntax,
};
use crate::rules::syntax::token::TokenKind;

impl<'a> Parser<'a> {
    pub(super) fn declarations(&mut self) -> Result<Vec<Declaration<'a>>> {
        let mut declarations = Vec::new();
        loop {
            while self.eat("\n") || self.eat(";") {}
            if self.peek().kind == TokenKind::FileEnd {
                return Ok(declarations);
            }
            declarations.push(self.declaration()?);
            self.bytes += size_of::<Declaration<'_>>();
            if !["\n", ";", ""].contains(&self.peek().text) {
                return Err(self.expected("the end of the line"));
            }
        }
    }

    fn declaration(&mut self) -> Result<Declaration<'a>> {
        let is_secret = self.eat("secret");
        if is_secret && !matches!(self.peek().text, "table" | "each" | "deck") {
            return Err(self.expected("`table`, `each` or `deck`"));
        }
        let word = self.word();
        let kind = match word.text {
            "game" => DeclarationKind::Game(self.quoted("a title")?),
            "players" => DeclarationKind::Players(self.expression()?),
            "team" => DeclarationKind::Team(self.expression()?),
            "param" => DeclarationKind::Param(self.new_name()?, self.initial_value()?),
            "const" => DeclarationKind::Const(self.variable()?),
            "require" => self.require()?,
            "die" => DeclarationKind::Die(self.new_name()?, self.braced(",", Self::entry)?),
            "table" | "each" | "deck" if self.is_at_late_secret() => {
                return Err(SyntaxError::LateSecret(word.text.to_owned()).at(self.peek().span));
            }
            "deck" => self.deck(false)?,
            // Without a name after it, `deck` is the name of a variable.
            "each" if self.peek_past(1).is_name() && self.eat("deck") => self.deck(true)?,
            "table" if self.peek_past(1).is_name() && self.peek().is("deck") => {
                return Err(SyntaxError::TableDeck.at(word.span));
            }
            "table" => DeclarationKind::Table(self.variable()?),
            "each" => DeclarationKind::Each(self.variable()?),
            "fn" => self.function()?,
            "play" => self.goal()?,
            "strategy" => self.strategy()?,
            "setup" => DeclarationKind::Setup(self.block()?),
            "turn" => DeclarationKind::Turn(self.block()?),
            other => return Err(SyntaxError::NotADeclaration(other.to_owned()).at(word.span)),
        };
        Ok(Declaration { word, is_secret, kind })
    }

    /// As in `each secret card`, but not `deck secret of pack`, where it is the name.
    pub(super) fn is_at_late_secret(&self) -> bool {
        self.peek().is("secret") && self.peek_past(1).is_name() && !self.peek_past(1).is("of")
    }

    fn initial_value(&mut self) -> Result<Expr<'a>> {
        self.expect("=")?;
        self.expression()
    }

    pub(super) fn variable(&mut self) -> Result<VariableSyntax<'a>> {
        let name = self.new_name()?;
        let indices = if self.eat("[") { self.indices()? } else { Vec::new() };
        Ok(VariableSyntax { name, indices, value: self.initial_value()? })
    }

    fn require(&mut self) -> Result<DeclarationKind<'a>> {
        let condition = self.expression()?;
        if !self.eat(",") {
            return Err(self.expected("`,` and a message"));
        }
        self.skip_line_ends();
        Ok(DeclarationKind::Require(condition, self.quoted("a message")?))
    }

    fn deck(&mut self, per_player: bool) -> Result<DeclarationKind<'a>> {
        let name = self.new_name()?;
        if self.eat("of") {
            Ok(DeclarationKind::EmptyDeck { name, kinds: self.expression()?, per_player })
        } else if per_player {
            Err(SyntaxError::FilledHand(name.text.to_owned()).at(self.peek().span))
        } else if self.peek().is("=") {
            Err(self.expected("`{` or `of`"))
        } else {
            Ok(DeclarationKind::Deck(name, self.braced(",", Self::entry)?))
        }
    }

    fn entry(&mut self) -> Result<BagEntry<'a>> {
        let start = self.peek().span;
        let stands_alone = |text: &str| matches!(text, ":" | "," | "\n" | "}");
        let faces = match self.peek().kind {
            TokenKind::Word | TokenKind::Dice { .. } if stands_alone(self.peek_past(1).text) => {
                let name = self.new_name()?;
                self.finish(start, ExprKind::Name(name))
            }
            TokenKind::Quoted => return Err(self.expected("a name or a number")),
            _ => self.nested(Self::range)?,
        };
        if !stands_alone(self.peek().text) {
            return Err(self.expected("`:`"));
        }
        Ok(BagEntry { faces, weight: self.expression_after(":")? })
    }

    fn goal(&mut self) -> Result<DeclarationKind<'a>> {
        let highest = self.peek_past(1).is("highest");
        if !(self.eat("for") && (self.eat("highest") || self.eat("lowest"))) {
            return Err(self.expected("`for highest` or `for lowest`"));
        }
        let span = self.peek().span;
        let figure = self.quoted("the label of a tally")?;
        Ok(DeclarationKind::Goal(Criterion { highest, figure }, span))
    }

    fn strategy(&mut self) -> Result<DeclarationKind<'a>> {
        let name = self.new_name()?;
        let parameters =
            if self.eat("(") { self.comma_list(")", Self::new_name)? } else { Vec::new() };
        let lines = self.braced(";", Self::preference)?;
        Ok(DeclarationKind::Strategy(StrategySyntax { name, parameters, lines }))
    }

    fn preference(&mut self) -> Result<Preference<Expr<'a>>> {
        self.expect("prefer")?;
        // A variable named `highest` is followed by a sign that starts no value, or by nothing.
        let (word, after) = (self.peek(), self.peek_past(1));
        let starts_a_value = match after.kind {
            TokenKind::Sign => matches!(after.text, "(" | "-"),
            TokenKind::LineEnd | TokenKind::FileEnd => false,
            _ => !matches!(after.text, "and" | "or" | "in"),
        };
        let is_ranked = starts_a_value && (self.eat("highest") || self.eat("lowest"));
        Ok(Preference {
            highest: is_ranked.then(|| word.is("highest")),
            test: self.expression()?,
            guard: self.expression_after("if")?,
        })
    }

    fn function(&mut self) -> Result<DeclarationKind<'a>> {
        let name = self.new_name()?;
        self.expect("(")?;
        let parameters: Vec<Name<'a>> = self.comma_list(")", Self::new_name)?;
        let body = if self.eat("=") {
            self.skip_line_ends();
            self.statement_or_block()?
        } else {
            self.block()?
        };
        Ok(DeclarationKind::Function { name, parameters, body })
    }
}
