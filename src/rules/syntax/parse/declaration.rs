//! The top level of a rules file.

use super::Parser;
use super::error::SyntaxError;
use crate::error::{Cause, Result};
use crate::rules::syntax::ast::{
    BagEntry, Declaration, DeclarationKind, Expr, ExprKind, Name, VariableSyntax,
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
        let word = self.word();
        let kind = match word.text {
            "game" => DeclarationKind::Game(self.quoted("a title")?),
            "players" => DeclarationKind::Players(self.expression()?),
            "team" => DeclarationKind::Team(self.expression()?),
            "param" => DeclarationKind::Param(self.new_name()?, self.initial_value()?),
            "const" => DeclarationKind::Const(self.new_name()?, self.initial_value()?),
            "require" => self.require()?,
            "die" => DeclarationKind::Die(self.new_name()?, self.braced(",", Self::entry)?),
            "deck" => DeclarationKind::Deck(self.new_name()?, self.braced(",", Self::entry)?),
            "table" => DeclarationKind::Table(self.variable()?),
            "each" => DeclarationKind::Each(self.variable()?),
            "fn" => self.function()?,
            "setup" => DeclarationKind::Setup(self.block()?),
            "turn" => DeclarationKind::Turn(self.block()?),
            other => return Err(SyntaxError::NotADeclaration(other.to_owned()).at(word.span)),
        };
        Ok(Declaration { word, kind })
    }

    fn initial_value(&mut self) -> Result<Expr<'a>> {
        self.expect("=")?;
        self.expression()
    }

    pub(super) fn variable(&mut self) -> Result<VariableSyntax<'a>> {
        let name = self.new_name()?;
        let indices = self.eat("[").then(|| self.closed_by("]")).transpose()?;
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

    fn entry(&mut self) -> Result<BagEntry<'a>> {
        let start = self.peek().span;
        let negative = self.eat("-");
        let face = match self.peek().kind {
            TokenKind::Number(magnitude) => self.number(magnitude, negative)?,
            TokenKind::Word | TokenKind::Dice { .. } if !negative => {
                ExprKind::Name(self.new_name()?)
            }
            _ => return Err(self.expected("a name or a number")),
        };
        let face = self.finish(start, face);
        self.expect(":")?;
        Ok(BagEntry { face, weight: self.expression()? })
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
