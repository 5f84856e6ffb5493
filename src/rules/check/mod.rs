//! The checker. It takes the syntax tree and gives the checked [`Program`], or the first mistake.
//!
//! In one pass from the top of the file it resolves names, infers types, and makes sure that each
//! [effect](effect::Effect), such as a roll, stands where it is allowed. A function is checked
//! once. The types that it leaves open are settled anew at each call. Strategies come last,
//! since they can read any declaration.

mod call;
mod checker;
mod deck;
mod declaration;
mod effect;
mod error;
mod expression;
mod list;
mod name;
mod place;
mod scope;
mod statement;
mod warning;

use self::checker::Checker;
use self::effect::Context;
use super::program::types::Type;
use super::program::{Node, Program};
use super::syntax::ast::{Declaration, Expr, Name};
use crate::error::Result;
use crate::work::Ledger;

pub(super) use self::scope::{BUILT_IN_FUNCTIONS, BUILT_IN_VALUES};

/// The program, and about the memory that it takes.
pub(super) fn check(declarations: &[Declaration<'_>], memory: &Ledger) -> Result<(Program, usize)> {
    let mut checker = Checker { held: memory.estimate(), ..Checker::default() };
    checker.program(declarations)?;
    Ok((checker.program, checker.held.bytes()))
}

/// A lone condition on some numbers, which become the program's first locals.
pub(super) fn check_condition<'a>(expr: &Expr<'a>, names: [&'a str; 2]) -> Result<(Program, Node)> {
    let mut checker = Checker { given: Some(names), ..Checker::default() };
    for text in names {
        checker.declare_local(Name { text, span: expr.span }, Type::NUMBER, &[])?;
    }
    let node =
        checker.restricted(Context::Condition, |checker| checker.typed(expr, Type::TRUTH))?;
    Ok((checker.program, node))
}
