//! The checked program: a tree in which every name has become an index, and every type fits. It
//! does not depend on the parameters, so one program serves every setting of them.
//!
//! If `score` is the first variable and `goal` the second constant, `me.score >= goal` is:
//!
//! ```text
//! Compare(>=, Read(Player(Me, variable 0)), Constant(1))
//! ```

pub(super) mod operator;
pub(super) mod types;

use std::sync::Arc;

use self::operator::{Arithmetic, Comparison};
use self::types::{Inference, Sort, Type};
use crate::collections::{box_bytes, list_bytes, spare_bytes};
use crate::source::Span;

#[derive(Debug, Default)]
pub(super) struct Program {
    pub(super) title: Option<String>,
    /// What is worked out before play, in order.
    pub(super) definitions: Vec<Definition>,
    pub(super) variables: Vec<Variable>,
    pub(super) functions: Vec<Function>,
    pub(super) locals: Vec<Local>,
    pub(super) setup: Option<Node>,
    pub(super) turn: Option<Node>,
    /// The variable that holds each player's team.
    pub(super) team: Option<usize>,
    pub(super) words: Vocabulary,
    pub(super) types: Inference,
}

/// The author's words for what the machine knows by number.
#[derive(Clone, Debug, Default)]
pub(super) struct Vocabulary {
    pub(super) faces: Vec<String>,
    pub(super) endings: Vec<String>,
    pub(super) tallies: Vec<String>,
}

impl Vocabulary {
    /// The value as a script spells it.
    pub(super) fn show(&self, value: i64, sort: Sort) -> String {
        match sort {
            Sort::Number | Sort::Player => value.to_string(),
            Sort::Truth => (value != 0).to_string(),
            Sort::Face => self.faces[value as usize].clone(),
        }
    }
}

/// Constants, lists, dice and decks are each numbered in the order of their definitions.
/// A die or a deck also defines the list of its faces.
#[derive(Debug)]
pub(super) enum Definition {
    Players(Node),
    Param(String, Node),
    Constant(Node),
    List(List),
    Require(Node, String),
    Die(BagDefinition),
    Deck(BagDefinition),
}

/// A die or a deck.
#[derive(Debug)]
pub(super) struct BagDefinition {
    pub(super) name: String,
    pub(super) span: Span,
    pub(super) sort: Sort,
    pub(super) entries: Vec<(i64, Node)>,
}

/// A variable of the table, or of each player.
#[derive(Debug)]
pub(super) struct Variable {
    pub(super) name: String,
    pub(super) span: Span,
    pub(super) per_player: bool,
    pub(super) indices: Option<List>,
    pub(super) initial: Node,
}

#[derive(Debug)]
pub(super) struct Local {
    /// Shared, since each call of its function gets a copy in the code.
    pub(super) name: Arc<str>,
    pub(super) ty: Type,
    /// Whether it is ever assigned after its declaration. If not, it is only a name for its first
    /// value, and needs no register.
    pub(super) is_assigned: bool,
}

#[derive(Debug)]
pub(super) struct Function {
    pub(super) span: Span,
    pub(super) parameters: Vec<usize>,
    pub(super) body: Node,
    pub(super) result: Type,
    pub(super) has_return: bool,
}

/// An expression, or a statement.
#[derive(Debug)]
pub(super) struct Node {
    pub(super) kind: Box<NodeKind>,
    pub(super) ty: Type,
    pub(super) span: Span,
    /// Whether evaluating it can change a variable that was read before.
    pub(super) assigns: bool,
}

#[derive(Debug)]
pub(super) enum NodeKind {
    Literal(i64),
    Constant(usize),
    Read(Place),
    Me,
    Seated,
    Neighbour {
        of: Node,
        forward: bool,
    },

    Arithmetic(Node, Vec<(Arithmetic, Node)>),
    Abs(Node),
    Compare(Comparison, Node, Node),
    In(Node, List),
    Not(Node),
    /// `and` stops at the first false part, and `or` at the first true one.
    Logic {
        stops_at: bool,
        parts: Vec<Node>,
    },
    Aggregate(Aggregate, Node, Vec<Clause>),

    Dice {
        count: i64,
        sides: i64,
    },
    RollDie(usize),
    RollList(List),
    /// `chance(hits, tries)`.
    Chance(Node, Node),
    Draw(usize),
    /// The cards in a deck, or its cards of one kind.
    Size(usize, Option<Node>),

    If(Vec<(Node, Node)>, Option<Node>),
    Match(Node, Vec<Arm>),
    Block(Vec<Node>),
    Call(usize, Vec<Node>),
    Statement(Statement),
}

impl NodeKind {
    /// About the memory that it takes in a box, without the nodes within it.
    pub(super) fn bytes(&self) -> usize {
        box_bytes::<Self>()
            + match self {
                Self::Logic { parts, .. } | Self::Block(parts) | Self::Call(_, parts) => {
                    list_bytes(parts)
                }
                // One chain can be most of a file, so the checker counts its links beforehand.
                Self::Arithmetic(_, rest) => spare_bytes(rest),
                Self::If(branches, _) => list_bytes(branches),
                Self::Match(_, arms) => list_bytes(arms),
                Self::Aggregate(.., clauses)
                | Self::Statement(Statement::For(clauses, _) | Statement::ChooseValues(clauses)) => {
                    list_bytes(clauses)
                }
                Self::Statement(Statement::ChooseOption(offers)) => list_bytes(offers),
                _ => 0,
            }
    }
}

/// A `usize` is the index of the local, the deck or the label that the statement names.
#[derive(Debug)]
pub(super) enum Statement {
    Let(usize, Option<List>, Node),
    Assign(Place, Option<Arithmetic>, Node),
    For(Vec<Clause>, Node),
    Repeat(Node, Node),
    Return(Option<Node>),
    Put(usize, Node),
    Refill(usize),
    ChooseOption(Vec<Offer>),
    ChooseValues(Vec<Clause>),
    Tally { label: usize, amount: Node, player: Node },
    Reverse,
    Remove(Node),
    Pass(Option<Node>),
    Again,
    Win(Node),
    WinRanked(Vec<Criterion<Node>>, Vec<Clause>),
    End(usize),
}

/// Somewhere that holds one value.
#[derive(Debug)]
pub(super) struct Place {
    pub(super) storage: Storage,
    pub(super) index: Option<Node>,
}

/// The index of a local or a variable. A variable of each player comes with whose it is.
#[derive(Debug)]
pub(super) enum Storage {
    Local(usize),
    Table(usize),
    Player(Node, usize),
}

#[derive(Debug)]
pub(super) struct List {
    pub(super) kind: ListKind,
    pub(super) item: Type,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) enum ListKind {
    Items(Vec<Node>),
    Range(Node, Node),
    Players { with_me: bool },
    Constant(usize),
}

/// How the items of a call with `for` clauses are combined.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Aggregate {
    Sum,
    Min,
    Max,
    Count,
    Any,
    All,
}

#[derive(Debug)]
pub(super) enum Clause {
    For(usize, List),
    If(Node),
}

#[derive(Debug)]
pub(super) struct Arm {
    /// `None` fits everything.
    pub(super) patterns: Option<Vec<Pattern>>,
    pub(super) body: Node,
}

/// One value, or with `high` a range of them.
#[derive(Debug)]
pub(super) struct Pattern {
    pub(super) low: Node,
    pub(super) high: Option<Node>,
}

/// A named option of `choose { ... }`.
#[derive(Debug)]
pub(super) struct Offer {
    pub(super) label: Arc<str>,
    pub(super) condition: Option<Node>,
    pub(super) body: Node,
}

impl Node {
    /// Whether it declares locals that last to the end of the block around it.
    pub(super) fn declares(&self) -> bool {
        matches!(*self.kind, NodeKind::Statement(Statement::Let(..) | Statement::ChooseValues(_)))
    }
}

/// `highest figure` or `lowest figure`. The syntax tree has it too, with its own expressions.
#[derive(Debug)]
pub(crate) struct Criterion<E> {
    pub(crate) highest: bool,
    pub(crate) figure: E,
}
