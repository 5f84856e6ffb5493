//! The syntax tree: the rules as written, with names still as text. Statements are expressions that
//! give no value.
//!
//! Long chains (`a + b + c`, `else if`) are flat, so that depth stays within the nesting limit.

use crate::collections::{box_bytes, list_bytes, spare_bytes};
use crate::rules::program::operator::{Arithmetic, Comparison};
use crate::rules::program::{Criterion, Preference};
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Name<'a> {
    pub(crate) text: &'a str,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) struct Declaration<'a> {
    /// The word that starts it, after any `secret`.
    pub(crate) word: Name<'a>,
    pub(crate) is_secret: bool,
    pub(crate) kind: DeclarationKind<'a>,
}

#[derive(Debug)]
pub(crate) enum DeclarationKind<'a> {
    Game(String),
    Players(Expr<'a>),
    Team(Expr<'a>),
    Param(Name<'a>, Expr<'a>),
    Const(VariableSyntax<'a>),
    Require(Expr<'a>, String),
    Die(Name<'a>, Vec<BagEntry<'a>>),
    Deck(Name<'a>, Vec<BagEntry<'a>>),
    /// `deck name of kinds`, perhaps after `each`.
    EmptyDeck {
        name: Name<'a>,
        kinds: Expr<'a>,
        per_player: bool,
    },
    /// `play for highest "label"`, with the place of the label.
    Goal(Criterion<String>, Span),
    Strategy(StrategySyntax<'a>),
    Table(VariableSyntax<'a>),
    Each(VariableSyntax<'a>),
    Function {
        name: Name<'a>,
        parameters: Vec<Name<'a>>,
        body: Expr<'a>,
    },
    Setup(Expr<'a>),
    Turn(Expr<'a>),
}

/// A face or a range of them with its weight, or the same for cards with their count.
#[derive(Debug)]
pub(crate) struct BagEntry<'a> {
    pub(crate) faces: Expr<'a>,
    pub(crate) weight: Option<Expr<'a>>,
}

/// `name = value` or `name[indices, ...] = value`.
#[derive(Debug)]
pub(crate) struct VariableSyntax<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) indices: Vec<Expr<'a>>,
    pub(crate) value: Expr<'a>,
}

#[derive(Debug)]
pub(crate) struct StrategySyntax<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) parameters: Vec<Name<'a>>,
    pub(crate) lines: Vec<Preference<Expr<'a>>>,
}

#[derive(Debug)]
pub(crate) struct Expr<'a> {
    pub(crate) kind: Box<ExprKind<'a>>,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum ExprKind<'a> {
    Number(i64),
    Truth(bool),
    Dice {
        count: i64,
        sides: i64,
    },
    Name(Name<'a>),
    List(Vec<Expr<'a>>),
    /// `[item for x in list if condition]`.
    Comprehension(Expr<'a>, Vec<ClauseSyntax<'a>>),
    Range(Expr<'a>, Expr<'a>),
    Field(Expr<'a>, Name<'a>),
    Index(Expr<'a>, Vec<Expr<'a>>),
    Call(Name<'a>, Vec<Expr<'a>>),
    /// A call with `for` clauses, such as `sum(p.score for p in everyone)`.
    Aggregate(Name<'a>, Expr<'a>, Vec<ClauseSyntax<'a>>),
    Negate(Expr<'a>),
    Not(Expr<'a>),
    Arithmetic(Expr<'a>, Vec<(Arithmetic, Expr<'a>)>),
    Compare(Comparison, Expr<'a>, Expr<'a>),
    In(Expr<'a>, Expr<'a>),
    And(Vec<Expr<'a>>),
    Or(Vec<Expr<'a>>),
    If(Vec<(Expr<'a>, Expr<'a>)>, Option<Expr<'a>>),
    Match(Expr<'a>, Vec<ArmSyntax<'a>>),
    Block(Vec<Expr<'a>>),
    Statement(StatementSyntax<'a>),
}

impl ExprKind<'_> {
    /// About the memory that it takes in a box, without the expressions within it.
    pub(crate) fn bytes(&self) -> usize {
        box_bytes::<Self>()
            + match self {
                Self::List(parts) | Self::Block(parts) | Self::Call(_, parts) => list_bytes(parts),
                Self::And(parts) | Self::Or(parts) | Self::Index(_, parts) => list_bytes(parts),
                // One chain can be most of a file, so the parser counts each link as it goes.
                Self::Arithmetic(_, rest) => spare_bytes(rest),
                Self::If(branches, _) => list_bytes(branches),
                Self::Match(_, arms) => list_bytes(arms),
                Self::Aggregate(.., clauses)
                | Self::Comprehension(_, clauses)
                | Self::Statement(
                    StatementSyntax::For(clauses, _)
                    | StatementSyntax::Choose { options: OptionsSyntax::Values(clauses), .. },
                ) => list_bytes(clauses),
                Self::Statement(StatementSyntax::Choose {
                    options: OptionsSyntax::Labelled(offers),
                    ..
                }) => list_bytes(offers),
                _ => 0,
            }
    }
}

#[derive(Debug)]
pub(crate) enum StatementSyntax<'a> {
    Let {
        variable: VariableSyntax<'a>,
        is_secret: bool,
    },
    Assign(Expr<'a>, Option<Arithmetic>, Expr<'a>),
    For(Vec<ClauseSyntax<'a>>, Expr<'a>),
    Repeat(Expr<'a>, Expr<'a>),
    Return(Option<Expr<'a>>),
    Choose {
        /// `None` is `me`.
        chooser: Option<Expr<'a>>,
        options: OptionsSyntax<'a>,
        is_secret: bool,
    },
    /// To one player, or else to everyone.
    Show(Expr<'a>, Option<Expr<'a>>),
    Tally {
        label: String,
        amount: Option<Expr<'a>>,
        player: Option<Expr<'a>>,
    },
    Record {
        label: String,
        value: Expr<'a>,
        player: Option<Expr<'a>>,
    },
    Reverse,
    Remove(Expr<'a>),
    Pass(Option<Expr<'a>>),
    Again,
    Win(Option<Expr<'a>>),
    WinRanked(Vec<Criterion<Expr<'a>>>, Vec<ClauseSyntax<'a>>),
    End(Option<String>),
}

/// What follows `choose`.
#[derive(Debug)]
pub(crate) enum OptionsSyntax<'a> {
    Labelled(Vec<OfferSyntax<'a>>),
    Values(Vec<ClauseSyntax<'a>>),
    /// `part from deck if condition`.
    Parts {
        part: Name<'a>,
        deck: Expr<'a>,
        condition: Option<Expr<'a>>,
    },
}

#[derive(Debug)]
pub(crate) enum ClauseSyntax<'a> {
    For(Name<'a>, Expr<'a>),
    If(Expr<'a>),
}

#[derive(Debug)]
pub(crate) struct ArmSyntax<'a> {
    /// `None` if one of the patterns is `_`.
    pub(crate) patterns: Option<Vec<Expr<'a>>>,
    pub(crate) body: Expr<'a>,
}

#[derive(Debug)]
pub(crate) struct OfferSyntax<'a> {
    pub(crate) label: Name<'a>,
    pub(crate) condition: Option<Expr<'a>>,
    pub(crate) body: Expr<'a>,
}
