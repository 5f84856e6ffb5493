//! One expression of the language by itself: which amounts may be taken from a pile.

use std::sync::Arc;

use super::check;
use super::compile::{FilterLoop, compile_filter};
use super::machine::Machine;
use super::syntax::parse;
use crate::error::Result;
use crate::file::decode::normalised;
use crate::source::Source;

/// A condition on `take` and `pile`.
#[derive(Debug)]
pub(crate) struct Condition {
    source: Arc<Source>,
    filter: FilterLoop,
}

impl Condition {
    /// `name` is what errors call the text.
    pub(crate) fn parse(name: &str, text: &str) -> Result<Self> {
        let source = Arc::new(Source::new(name, normalised(name, text)?));
        let filter = parse::parse_expression(source.text())
            .and_then(|expr| check::check_condition(&expr, ["take", "pile"]))
            .and_then(|(program, node)| compile_filter(&program, &node))
            .map_err(|error| error.in_source(&source))?;
        Ok(Self { source, filter })
    }

    /// The amounts from 1 to `pile` for which it holds, and the steps that it took to find them.
    pub(crate) fn takes(&self, pile: usize) -> Result<(Vec<i64>, u64)> {
        let FilterLoop { code, memory, counter, last } = &self.filter;
        let mut memory = memory.clone();
        memory[last.index()] = pile as i64;
        let mut machine = Machine::new(code, memory);
        match machine.run(&mut ()) {
            Ok(_) => Ok((machine.offers().to_vec(), machine.steps())),
            Err(error) => {
                let note = format!("with take={} pile={pile}", machine.peek(*counter));
                Err(error.in_source(&self.source).with_note(note))
            }
        }
    }
}
