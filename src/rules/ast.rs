//! The rules as written. Statements are expressions that give no value.
//!
//! Long chains (`a + b + c`, `else if`) are flat, so that depth stays within the nesting limit.

use super::operator::{Arithmetic, Comparison};
use crate::collections::{box_bytes, list_bytes, spare_bytes};
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub(super) struct Name<'a> {
    pub(super) text: &'a str,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) struct Declaration<'a> {
    /// The word that starts it.
    pub(super) word: Name<'a>,
    pub(super) kind: DeclarationKind<'a>,
}

#[derive(Debug)]
pub(super) enum DeclarationKind<'a> {
    Game(String),
    Players(Expr<'a>),
    Team(Expr<'a>),
    Param(Name<'a>, Expr<'a>),
    Const(Name<'a>, Expr<'a>),
    Require(Expr<'a>, String),
    Die(Name<'a>, Vec<Entry<'a>>),
    Deck(Name<'a>, Vec<Entry<'a>>),
    Table(Variable<'a>),
    Each(Variable<'a>),
    Function { name: Name<'a>, parameters: Vec<Name<'a>>, body: Expr<'a> },
    Setup(Expr<'a>),
    Turn(Expr<'a>),
}

/// A face with its weight, or a card with its count.
#[derive(Debug)]
pub(super) struct Entry<'a> {
    pub(super) face: Expr<'a>,
    pub(super) weight: Expr<'a>,
}

/// `name = value` or `name[indices] = value`.
#[derive(Debug)]
pub(super) struct Variable<'a> {
    pub(super) name: Name<'a>,
    pub(super) indices: Option<Expr<'a>>,
    pub(super) value: Expr<'a>,
}

#[derive(Debug)]
pub(super) struct Expr<'a> {
    pub(super) kind: Box<ExprKind<'a>>,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) enum ExprKind<'a> {
    Number(i64),
    Truth(bool),
    Dice {
        count: i64,
        sides: i64,
    },
    Name(Name<'a>),
    List(Vec<Expr<'a>>),
    Range(Expr<'a>, Expr<'a>),
    Field(Expr<'a>, Name<'a>),
    Index(Expr<'a>, Expr<'a>),
    Call(Name<'a>, Vec<Expr<'a>>),
    /// `sum(item for ...)` and its kin.
    Gather(Name<'a>, Expr<'a>, Vec<Clause<'a>>),
    Negate(Expr<'a>),
    Not(Expr<'a>),
    Arithmetic(Expr<'a>, Vec<(Arithmetic, Expr<'a>)>),
    Compare(Comparison, Expr<'a>, Expr<'a>),
    In(Expr<'a>, Expr<'a>),
    And(Vec<Expr<'a>>),
    Or(Vec<Expr<'a>>),
    If(Vec<(Expr<'a>, Expr<'a>)>, Option<Expr<'a>>),
    Match(Expr<'a>, Vec<Arm<'a>>),
    Block(Vec<Expr<'a>>),
    Statement(Statement<'a>),
}

impl ExprKind<'_> {
    /// About the memory that it takes in a box, without the expressions within it.
    pub(super) fn bytes(&self) -> usize {
        box_bytes::<Self>()
            + match self {
                Self::List(parts) | Self::Block(parts) | Self::Call(_, parts) => list_bytes(parts),
                Self::And(parts) | Self::Or(parts) => list_bytes(parts),
                // A chain can be most of a file, so its links are counted as they are made.
                Self::Arithmetic(_, rest) => spare_bytes(rest),
                Self::If(branches, _) => list_bytes(branches),
                Self::Match(_, arms) => list_bytes(arms),
                Self::Gather(.., clauses)
                | Self::Statement(Statement::For(clauses, _) | Statement::ChooseValues(clauses)) => {
                    list_bytes(clauses)
                }
                Self::Statement(Statement::ChooseOption(offers)) => list_bytes(offers),
                _ => 0,
            }
    }
}

#[derive(Debug)]
pub(super) enum Statement<'a> {
    Let(Variable<'a>),
    Assign(Expr<'a>, Option<Arithmetic>, Expr<'a>),
    For(Vec<Clause<'a>>, Expr<'a>),
    Repeat(Expr<'a>, Expr<'a>),
    Return(Option<Expr<'a>>),
    ChooseOption(Vec<Offer<'a>>),
    ChooseValues(Vec<Clause<'a>>),
    Tally { label: String, amount: Option<Expr<'a>>, player: Option<Expr<'a>> },
    Reverse,
    Remove(Expr<'a>),
    Pass(Option<Expr<'a>>),
    Again,
    Win(Option<Expr<'a>>),
    WinRanked(Vec<Ranking<Expr<'a>>>, Vec<Clause<'a>>),
    End(String),
}

#[derive(Debug)]
pub(super) enum Clause<'a> {
    For(Name<'a>, Expr<'a>),
    If(Expr<'a>),
}

#[derive(Debug)]
pub(super) struct Arm<'a> {
    /// `None` if one of the patterns is `_`.
    pub(super) patterns: Option<Vec<Expr<'a>>>,
    pub(super) body: Expr<'a>,
}

#[derive(Debug)]
pub(super) struct Offer<'a> {
    pub(super) label: Name<'a>,
    pub(super) condition: Option<Expr<'a>>,
    pub(super) body: Expr<'a>,
}

/// `highest figure` or `lowest figure`.
#[derive(Debug)]
pub(super) struct Ranking<E> {
    pub(super) highest: bool,
    pub(super) figure: E,
}
