//! A lone condition, as a loop that offers each number for which it holds. `take-if` finds its
//! moves this way.

use super::compiler::{Binding, Compiler};
use crate::error::Result;
use crate::rules::code::{Code, Op, Slot};
use crate::rules::program::operator::Comparison;
use crate::rules::program::{Node, Program};
use crate::work::Ledger;

/// Code that runs `counter` from 1 to `last`. They are the condition's first two locals.
#[derive(Debug)]
pub(in crate::rules) struct FilterLoop {
    pub(in crate::rules) code: Code,
    pub(in crate::rules) memory: Vec<i64>,
    pub(in crate::rules) counter: Slot,
    pub(in crate::rules) last: Slot,
}

pub(in crate::rules) fn compile_filter(program: &Program, condition: &Node) -> Result<FilterLoop> {
    let mut compiler = Compiler::new(program, &Ledger::default());
    compiler.span = condition.span;
    let (counter, last, one) = (compiler.register()?, compiler.register()?, compiler.constant(1));
    compiler.locals[..2].clone_from_slice(&[Binding::Value(counter), Binding::Value(last)]);
    let [top, next, done] = [(); 3].map(|()| compiler.label());

    compiler.copy(counter, one);
    compiler.jump_when(Comparison::GREATER, counter, last, done);
    compiler.place_label(top);
    compiler.jump_if(condition, false, next)?;
    compiler.emit(Op::Offer(counter));
    compiler.place_label(next);
    compiler.emit(Op::Loop { counter, last, target: top });
    compiler.place_label(done);
    compiler.emit(Op::End(0));
    compiler.link();
    Ok(FilterLoop { code: compiler.code, memory: compiler.memory, counter, last })
}
