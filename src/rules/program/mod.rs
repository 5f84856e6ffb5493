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
use crate::error::Error;
use crate::source::Span;

#[derive(Debug, Default)]
pub(super) struct Program {
    pub(super) title: Option<String>,
    /// What is worked out before play, in order.
    pub(super) definitions: Vec<Definition>,
    pub(super) variables: Vec<Variable>,
    pub(super) functions: Vec<Function>,
    pub(super) locals: Vec<Local>,
    pub(super) choices: Vec<ChoiceSite>,
    pub(super) setup: Option<Node>,
    pub(super) turn: Option<Node>,
    /// The variable that holds each player's team.
    pub(super) team: Option<usize>,
    pub(super) words: Vocabulary,
    pub(super) types: Inference,
    /// What is allowed, but is unlikely to mean what the author had in mind.
    pub(super) warnings: Vec<Error>,
}

impl Program {
    /// The declared decks, in the order of their numbers.
    pub(super) fn decks(&self) -> impl Iterator<Item = &BagDefinition> {
        self.definitions.iter().filter_map(|definition| match definition {
            Definition::Deck(deck) => Some(deck),
            _ => None,
        })
    }
}

/// The author's words for what the machine knows by number.
#[derive(Clone, Debug, Default)]
pub(super) struct Vocabulary {
    pub(super) faces: Vec<String>,
    pub(super) endings: Vec<String>,
    /// Which of the endings is `end` with no label. Its text is empty.
    pub(super) plain_end: Option<u32>,
    pub(super) tallies: Vec<String>,
    pub(super) records: Vec<String>,
    pub(super) strategies: Vec<Signature>,
    pub(super) goal: Option<Goal>,
    /// Whether the rules have a `win`, reachable or not.
    pub(super) has_wins: bool,
    /// Whether anything is marked `secret` or `secretly`.
    pub(super) has_secrets: bool,
}

/// A strategy's name, and the names of its numbers.
#[derive(Clone, Debug)]
pub(super) struct Signature {
    pub(super) name: String,
    pub(super) parameters: Vec<String>,
}

/// The tally that a game is played for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub(crate) label: u32,
    pub(crate) highest: bool,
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

/// Constants, lists, tables, dice and decks are each numbered in the order of their definitions.
/// A die or a deck also defines the list of its faces.
#[derive(Debug)]
pub(super) enum Definition {
    Players(Node),
    Param(String, Node),
    Constant(Node),
    List(List),
    /// An array that never changes.
    Table(Variable),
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
    pub(super) contents: Contents,
    pub(super) per_player: bool,
    pub(super) is_secret: bool,
}

#[derive(Debug)]
pub(super) enum Contents {
    /// Faces, and the weight or count of each.
    Listed(Vec<(List, Node)>),
    /// The kinds of a deck that starts empty.
    Empty(List),
}

/// A variable of the table or of each player, or a table of constants.
#[derive(Debug)]
pub(super) struct Variable {
    pub(super) name: String,
    pub(super) span: Span,
    pub(super) per_player: bool,
    pub(super) is_secret: bool,
    /// A list for each index, so none unless it is an array.
    pub(super) indices: Vec<List>,
    pub(super) initial: Initial,
}

/// What a variable starts with.
#[derive(Debug)]
pub(super) enum Initial {
    /// One value, for every cell.
    Value(Node),
    /// An item for each cell, with the last index changing fastest.
    List(List),
}

impl Initial {
    /// The type of a cell.
    pub(super) fn ty(&self) -> Type {
        match self {
            Self::Value(node) => node.ty,
            Self::List(list) => list.item,
        }
    }
}

#[derive(Debug)]
pub(super) struct Local {
    /// Shared, since each call of its function gets a copy in the code.
    pub(super) name: Arc<str>,
    pub(super) ty: Type,
    /// Whether it is ever assigned after its declaration. If not, it is only a name for its first
    /// value, and needs no register. A deck counts as assigned if its cards ever change.
    pub(super) is_assigned: bool,
    pub(super) is_secret: bool,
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
    /// A deck of so many results.
    Several(Supply, Node),
    /// `chance(hits, tries)`.
    Chance(Node, Node),
    Draw(Node),
    /// The cards in a deck, or its cards of one kind.
    Size(Node, Option<Node>),
    /// Takes a card or a deck's worth out of a deck, or else everything.
    Take(Node, Option<Node>),

    If(Vec<(Node, Node)>, Option<Node>),
    Match(Node, Vec<Arm>),
    Block(Vec<Node>),
    Call(usize, Vec<Node>),
    Statement(Statement),
}

/// Where several results come from.
#[derive(Debug)]
pub(super) enum Supply {
    Die(usize),
    List(List),
    Deck(Node),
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
                | Self::Statement(
                    Statement::For(clauses, _)
                    | Statement::Choose(Choice { options: Options::Values(clauses), .. }),
                ) => list_bytes(clauses),
                Self::Statement(Statement::Choose(Choice {
                    options: Options::Labelled(_, offers),
                    ..
                })) => list_bytes(offers),
                Self::Read(place) | Self::Statement(Statement::Assign(place, ..)) => {
                    list_bytes(&place.indices)
                }
                _ => 0,
            }
    }
}

/// A `usize` is the index of the local or the label that the statement names.
#[derive(Debug)]
pub(super) enum Statement {
    Let(usize, Node),
    LetArray(usize, Vec<List>, Initial),
    Assign(Place, Option<Arithmetic>, Node),
    For(Vec<Clause>, Node),
    Repeat(Node, Node),
    Return(Option<Node>),
    /// Into a deck, a card or a copy of another deck's.
    Put(Node, Node),
    Refill(Node),
    Choose(Choice),
    /// To one player, or else to everyone.
    Show(Exhibit, Option<Node>),
    Record {
        label: usize,
        value: Node,
        player: Node,
    },
    Tally {
        label: usize,
        amount: Node,
        player: Node,
    },
    Reverse,
    Remove(Node),
    Pass(Option<Node>),
    Again,
    Win(Node),
    WinRanked(Vec<Criterion<Node>>, Vec<Clause>),
    End(usize),
}

/// What `show` shows.
#[derive(Debug)]
pub(super) enum Exhibit {
    /// A single value, or a deck's cards.
    Value(Node),
    List(List),
}

#[derive(Debug)]
pub(super) struct Choice {
    pub(super) chooser: Node,
    pub(super) is_secret: bool,
    pub(super) options: Options,
    /// Its entry in `Program::choices`.
    pub(super) site: usize,
}

#[derive(Debug)]
pub(super) enum Options {
    /// With a local that holds the option's number, by which a strategy reads the labels.
    Labelled(usize, Vec<Offer>),
    Values(Vec<Clause>),
    /// Any cards of a deck, which go into the local `part`.
    Parts {
        part: usize,
        deck: Node,
        condition: Option<Node>,
    },
}

/// What the strategies say at one `choose`. They are checked last, so it lies outside the tree.
#[derive(Debug, Default)]
pub(super) struct ChoiceSite {
    pub(super) strategies: Vec<AppliedStrategy>,
}

/// Those lines of a strategy that apply at one choice. There is at least one.
#[derive(Debug)]
pub(super) struct AppliedStrategy {
    pub(super) number: usize,
    /// The locals that hold its numbers.
    pub(super) parameters: Vec<usize>,
    pub(super) lines: Vec<Preference<Node>>,
}

/// A line of a strategy. The syntax tree has it too, with its own expressions.
#[derive(Debug)]
pub(crate) struct Preference<E> {
    /// Whether `test` is to be highest or lowest. Without either it is a condition.
    pub(crate) highest: Option<bool>,
    pub(crate) test: E,
    pub(crate) guard: Option<E>,
}

/// Somewhere that holds one value, or a deck.
#[derive(Debug)]
pub(super) struct Place {
    pub(super) storage: Storage,
    pub(super) indices: Vec<Node>,
}

/// The index of a local, a variable, a table of constants or a declared deck. One that each player
/// has comes with whose it is.
#[derive(Debug)]
pub(super) enum Storage {
    Local(usize),
    Table(usize),
    Player(Node, usize),
    Constant(usize),
    Deck(Option<Node>, usize),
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
    Players {
        with_me: bool,
    },
    Constant(usize),
    Comprehension(Node, Vec<Clause>),
    /// The kinds that a deck can hold.
    Kinds(Node),
    /// What a deck holds now.
    Cards(Node),
    /// So many of a deck's highest or lowest cards.
    Extremes(Node, Criterion<Node>),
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
    /// A node that the author did not write, or that holds no others.
    pub(super) fn leaf(kind: NodeKind, ty: Type, span: Span) -> Self {
        Self { kind: Box::new(kind), ty, span, assigns: false }
    }

    pub(super) fn read_of(local: usize, ty: Type, span: Span) -> Self {
        let place = Place { storage: Storage::Local(local), indices: Vec::new() };
        Self::leaf(NodeKind::Read(place), ty, span)
    }

    /// The local that this reads, if that is all that it does.
    pub(super) fn as_local(&self) -> Option<usize> {
        match &*self.kind {
            NodeKind::Read(Place { storage: Storage::Local(local), indices }) => {
                indices.is_empty().then_some(*local)
            }
            _ => None,
        }
    }

    /// Whether it declares locals that last to the end of the block around it.
    pub(super) fn declares(&self) -> bool {
        match &*self.kind {
            NodeKind::Statement(Statement::Choose(choice)) => {
                !matches!(choice.options, Options::Labelled(..))
            }
            kind => {
                matches!(kind, NodeKind::Statement(Statement::Let(..) | Statement::LetArray(..)))
            }
        }
    }
}

/// `highest figure` or `lowest figure`. The syntax tree has it too, with its own expressions.
#[derive(Debug)]
pub(crate) struct Criterion<E> {
    pub(crate) highest: bool,
    pub(crate) figure: E,
}
