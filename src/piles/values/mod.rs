//! Nim-values (Sprague-Grundy values): from a rule to the value of every pile that is asked about.
//!
//! A pile's *followers* are the positions one move away. Its value is the *mex* of their values,
//! the least number that is not among them, and the value of several piles is the XOR of theirs.
//!
//! [`nim_values`] chooses between a formula and a [`table`]. [`tabulate`] fills a table from the
//! [`generator`] for the kind of rule, until [`periodicity`] proves that it repeats.
//! [`maximum_nim`] needs no table.

mod conditional;
pub(super) mod generator;
pub(super) mod maximum_nim;
pub(super) mod nim_values;
mod periodicity;
mod sparse_space;
mod subtraction;
pub(super) mod table;
mod tabulate;
