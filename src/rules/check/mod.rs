//! The syntax tree to the checked program: names, types, and what may happen where.

mod call;
mod declaration;
mod effect;
mod error;
mod expression;
mod flow;
mod place;
mod scope;
mod statement;

use self::effect::{Effects, Restriction, Site};
use self::error::CheckError;
use self::scope::Scope;
pub(super) use self::scope::{BUILT_IN_FUNCTIONS, BUILT_IN_VALUES};
use super::ast::{Declaration, Expr, Name};
use super::tree::{Kind, Node, Program};
use super::types::Type;
use crate::collections::{Map, Set};
use crate::error::{Cause, Result};
use crate::source::Span;
use crate::work::Room;

/// What a declaration or a local adds: a copy of its name, and entries in a list and some tables.
const BYTES_A_NAME: usize = 240;

/// The program, and about the memory that it takes.
pub(super) fn check(declarations: &[Declaration<'_>], room: Room) -> Result<(Program, usize)> {
    let mut checker = Checker { room, ..Checker::default() };
    checker.program(declarations)?;
    Ok((checker.program, checker.bytes))
}

/// A lone condition on some numbers, which become the program's first locals.
pub(super) fn check_condition<'a>(expr: &Expr<'a>, names: [&'a str; 2]) -> Result<(Program, Node)> {
    let mut checker = Checker { given: Some(names), ..Checker::default() };
    for text in names {
        checker.declare_local(Name { text, span: expr.span }, Type::NUMBER, None)?;
    }
    let node = checker.restricted(Site::Condition, |checker| checker.typed(expr, Type::TRUTH))?;
    Ok((checker.program, node))
}

/// What the surroundings do with an expression's value.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Value,
    Effect,
    /// The end of a function, which gives a value if it has one.
    Either,
}

/// The function being checked.
struct Enclosing<'a> {
    name: &'a str,
    /// What its `return`s have given so far.
    result: Option<Type>,
}

#[derive(Default)]
struct Checker<'a> {
    program: Program,
    scope: Scope<'a>,
    /// The only names that a lone condition can read.
    given: Option<[&'a str; 2]>,
    /// Declarations that may stand only once.
    seen_words: Set<&'a str>,
    /// The number of the constant `players`, once it is declared.
    players: Option<usize>,
    constants: usize,
    lists: usize,
    dice: usize,
    decks: usize,
    endings: Map<String, usize>,
    tallies: Map<String, usize>,
    enclosing: Option<Enclosing<'a>>,
    restrictions: Vec<Restriction>,
    /// What the function being checked does so far, and what each earlier one does.
    effects: Effects,
    function_effects: Vec<Effects>,
    /// Counts what can change a variable, so that a node can tell whether it holds any.
    assignments: usize,
    /// What the program may take, and what it takes so far.
    room: Room,
    bytes: usize,
}

impl<'a> Checker<'a> {
    /// An expression that gives a value of any type.
    fn value(&mut self, expr: &Expr<'a>) -> Result<Node> {
        let node = self.expression(expr, Wanted::Value)?;
        if node.ty == Type::Nothing { Err(CheckError::NoValue.at(expr.span)) } else { Ok(node) }
    }

    fn typed(&mut self, expr: &Expr<'a>, wanted: Type) -> Result<Node> {
        let node = self.value(expr)?;
        self.unify(wanted, node.ty, expr.span)?;
        Ok(node)
    }

    /// Counts this much more of the program against the memory limit.
    fn grow(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        self.room.hold(self.bytes)
    }

    fn optional(&mut self, expr: Option<&Expr<'a>>, wanted: Type) -> Result<Option<Node>> {
        expr.map(|expr| self.typed(expr, wanted)).transpose()
    }

    fn unify(&mut self, wanted: Type, found: Type, span: Span) -> Result<Type> {
        let types = &mut self.program.types;
        types.unify(wanted, found).ok_or_else(|| {
            CheckError::Mismatch { wanted: types.resolve(wanted), found: types.resolve(found) }
                .at(span)
        })
    }
}

/// A node that the author did not write, or that holds no others.
fn leaf(kind: Kind, ty: Type, span: Span) -> Node {
    Node { kind: Box::new(kind), ty, span, assigns: false }
}

/// The next number from a counter.
fn take_number(counter: &mut usize) -> usize {
    *counter += 1;
    *counter - 1
}
