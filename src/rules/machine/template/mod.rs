//! One template for all of a game's turns: the rules, partially evaluated for an unknown position.
//!
//! The machine is run with a *term* in place of each cell of the position. All that does not depend
//! on the position is worked out once: loops, dice, local decks, scoring. What is left is a graph of
//! [`Node`]s that test the position, fork, and say how it changes. A turn of Pig comes to this:
//!
//! ```text
//! options ─┬─ Roll ── fork ─┬─ 1 ── tally `total` ── pass with total = 0
//!          │                ├─ 2 ── me.score + total >= 98? ─┬─ win
//!          │                ┆                                └─ again with total = total + 2
//!          └─ total >= 1? ── Hold ── pass with me.score = me.score + total, total = 0
//! ```
//!
//! As in a lazy DFA for regular expressions, a link is only worked out once some position takes
//! it. So a template holds nothing that play cannot reach.
//!
//! - [`term`]: expressions in the position's cells.
//! - [`node`]: the graph.
//! - [`symbolic`]: a machine whose memory holds terms.
//! - [`specializer`]: runs that from one node to the next.
//! - [`merge`]: makes one of nodes that do the same.
//! - [`runner`]: plays one game on the graph.

mod merge;
mod node;
mod runner;
mod specializer;
mod symbolic;
mod term;

pub(crate) use self::node::{
    CellLayout, Decider, Link, Node, NodeId, Outcome, OutcomeId, Pass, Template,
};
pub(crate) use self::runner::{Finish, Runner, Umpire};
pub(crate) use self::specializer::Specializer;
pub(crate) use self::term::{GuardId, LARGEST_CELL, Term, TermId, Value};
