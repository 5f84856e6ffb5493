//! The parser, by recursive descent. It takes text and gives the declarations of the syntax tree.
//!
//! This file has the cursor over the tokens, and its children have the grammar.

mod declaration;
mod error;
mod expression;
mod statement;

use self::error::SyntaxError;
use super::ast::{Declaration, Expr, ExprKind, Name};
use super::lex::{lex, unquote};
use super::token::{Token, TokenKind};
use crate::error::{Cause, Error, Result};
use crate::limits::{Limit, NESTING};
use crate::source::Span;
use crate::work::{Ledger, Reservation};

/// The declarations, and the memory that they hold.
pub(crate) fn parse<'a>(
    text: &'a str,
    memory: &Ledger,
) -> Result<(Vec<Declaration<'a>>, Reservation)> {
    let mut parser = Parser::new(text, memory)?;
    let declarations = parser.declarations()?;
    parser.tree_held.record(parser.bytes);
    Ok((declarations, parser.tree_held))
}

/// A text that is one expression.
pub(crate) fn parse_expression(text: &str) -> Result<Expr<'_>> {
    let mut parser = Parser::new(text, &Ledger::default())?;
    let expr = parser.expression()?;
    parser.skip_line_ends();
    let is_whole = parser.peek().kind == TokenKind::FileEnd;
    if is_whole { Ok(expr) } else { Err(parser.expected("the end of the line")) }
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    at: usize,
    depth: usize,
    /// Whether the author may have something called `show`.
    names_show: bool,
    _tokens_held: Reservation,
    /// What the tree takes so far, and what the ledger has last been told of that.
    bytes: usize,
    tree_held: Reservation,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, memory: &Ledger) -> Result<Self> {
        let (mut tokens_held, tree_held) = (memory.estimate(), memory.estimate());
        let tokens = lex(text, &mut tokens_held)?;
        let names_show = tokens.windows(3).any(|three| {
            let declares =
                ["fn", "let", "table", "each", "const", "param"].contains(&three[0].text);
            let is_a_parameter = matches!((three[0].text, three[2].text), ("(" | ",", ")" | ","));
            three[1].is("show") && (declares || is_a_parameter || three[2].is("in"))
        });
        Ok(Self {
            tokens,
            at: 0,
            depth: 0,
            names_show,
            _tokens_held: tokens_held,
            bytes: 0,
            tree_held,
        })
    }

    fn peek(&self) -> Token<'a> {
        self.peek_past(0)
    }

    fn peek_past(&self, skipped: usize) -> Token<'a> {
        self.tokens[(self.at + skipped).min(self.tokens.len() - 1)]
    }

    fn previous(&self) -> Token<'a> {
        self.tokens[self.at.saturating_sub(1)]
    }

    fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.at += usize::from(token.kind != TokenKind::FileEnd);
        token
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().is(text);
        self.at += usize::from(found);
        found
    }

    /// Like `eat`, but the word or sign may stand on a later line.
    fn eat_after_line_ends(&mut self, text: &str) -> bool {
        let start = self.at;
        self.skip_line_ends();
        let found = self.eat(text);
        if !found {
            self.at = start;
        }
        found
    }

    fn skip_line_ends(&mut self) {
        while self.eat("\n") {}
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(format!("`{text}`"))) }
    }

    /// The error for finding the next token where `wanted` should stand.
    fn expected(&self, wanted: impl Into<String>) -> Error {
        let found = self.peek();
        let wanted = wanted.into();
        let hint = error::slip(&wanted, self.previous(), found, self.peek_past(1));
        SyntaxError::Expected { wanted, found: found.describe(), hint }.at(found.span)
    }

    /// A name that is being declared.
    fn new_name(&mut self) -> Result<Name<'a>> {
        let token = self.peek();
        match token.kind {
            TokenKind::Word if token.is_name() => Ok(self.word()),
            TokenKind::Word => {
                Err(SyntaxError::KeywordAsName(token.text.to_owned()).at(token.span))
            }
            TokenKind::Dice { .. } => {
                Err(SyntaxError::DieAsName(token.text.to_owned()).at(token.span))
            }
            _ => Err(self.expected("a name")),
        }
    }

    fn word(&mut self) -> Name<'a> {
        let Token { text, span, .. } = self.advance();
        Name { text, span }
    }

    fn quoted(&mut self, what: &str) -> Result<String> {
        match self.peek().kind {
            TokenKind::Quoted => Ok(unquote(self.advance().text)),
            _ => Err(self.expected(format!("{what} in double quotes"))),
        }
    }

    /// An expression that runs from `start` to the last token read.
    fn finish(&mut self, start: Span, kind: ExprKind<'a>) -> Expr<'a> {
        self.bytes += kind.bytes();
        Expr { kind: Box::new(kind), span: start.to(self.previous().span) }
    }

    fn check_memory(&mut self) -> Result<()> {
        self.tree_held.resize(self.bytes)
    }

    fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > NESTING { Err(Limit::Nesting.at(self.peek().span)) } else { Ok(()) }
    }

    /// Runs `parse` one level down, and comes back up from however deep it went.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.deepen()?;
        let parsed = parse(self)?;
        self.depth = depth;
        Ok(parsed)
    }

    /// Items in braces, parted by line ends or by `separator`.
    fn braced<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        if !self.eat_after_line_ends("{") {
            return Err(self.expected("`{`"));
        }
        let mut items = Vec::new();
        loop {
            while self.eat("\n") || self.eat(separator) {}
            if self.eat("}") {
                return Ok(items);
            }
            items.push(item(self)?);
            self.check_memory()?;
            if !["\n", "}", separator].contains(&self.peek().text) {
                return Err(self.expected(format!("`{separator}` or a new line")));
            }
        }
    }

    /// Items parted by commas, up to and including `closer`.
    fn comma_list<T>(
        &mut self,
        closer: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(item(self)?);
            if !self.eat(",") && !self.peek().is(closer) {
                return Err(self.expected(format!("`,` or `{closer}`")));
            }
        }
        Ok(items)
    }
}
