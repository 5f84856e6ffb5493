//! The first phase. It takes the text of the rules and gives their syntax tree: [`lex`] makes
//! [`token`]s, and [`parse`] builds the [`ast`] from them.
//!
//! Both are written by hand, so that a message can name the likely slip.

pub(super) mod ast;
pub(super) mod dice_notation;
mod lex;
pub(super) mod parse;
pub(super) mod token;
