//! The compiler. It takes the checked program and the values of its parameters, and gives [`Code`]
//! with the memory that it starts from.
//!
//! Every call is inlined and arithmetic on constants is folded, so a turn is one flat run of
//! instructions that needs no call stack. A branch that can never be taken is jumped over, but
//! still compiled.

mod array;
mod branch;
mod call;
mod compiler;
mod deck;
mod definition;
mod error;
mod expression;
mod filter;
mod list;
mod place;
mod statement;

use self::compiler::Compiler;
pub(super) use self::filter::{FilterLoop, compile_filter};
use super::code::{Code, liveness};
use super::program::Program;
use super::race;
use crate::error::Result;
use crate::work::Ledger;

/// A program with its parameters set.
#[derive(Debug)]
pub(super) struct Compiled {
    pub(super) code: Code,
    /// Memory as a game starts.
    pub(super) memory: Vec<i64>,
    /// `players` first, then the parameters as declared.
    pub(super) params: Vec<(String, i64)>,
    /// The absolute values of the numbers that the rules name or fold, in rising order.
    pub(super) magnitudes: Vec<u64>,
    /// Whether the game is a [`race`].
    pub(super) is_race: bool,
    /// About the memory that all of this takes.
    pub(super) bytes: usize,
}

/// `setting` gives the user's value for a parameter, if there is one.
pub(super) fn compile(
    program: &Program,
    setting: impl Fn(&str) -> Option<i64>,
    ledger: &Ledger,
) -> Result<Compiled> {
    let mut compiler = Compiler::new(program, ledger);
    let mut params = Vec::new();
    for definition in &program.definitions {
        compiler.define(definition, &setting, &mut params).map_err(|error| {
            let settings: Vec<_> = params.iter().map(|(name, n)| format!("{name}={n}")).collect();
            if settings.is_empty() {
                return error;
            }
            error.with_note(format!("with {}", settings.join(" ")))
        })?;
    }
    compiler.lay_out()?;
    compiler.set_first_values()?;
    compiler.setup_and_turn()?;
    compiler.held.record(compiler.bytes());
    let bytes = compiler.bytes() + liveness::mark_forks(&mut compiler.code, ledger)?;
    // The two extremes are only the starting points of `min` and `max`.
    let sizes = compiler.constant_slots.keys().map(|value| value.unsigned_abs());
    let mut magnitudes: Vec<u64> = sizes.filter(|&size| size < i64::MAX as u64).collect();
    magnitudes.sort_unstable();

    let Compiler { code, memory, constants, .. } = compiler;
    let constants: Vec<i64> = constants.iter().map(|slot| memory[slot.index()]).collect();
    let is_race = race::is_race(program, &constants, &code.layout);
    Ok(Compiled { code, memory, params, magnitudes, is_race, bytes })
}
