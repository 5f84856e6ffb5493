//! Calls, which are all inlined. There is no recursion, so that comes to an end.

use super::compiler::{Compiler, InlinedCall};
use crate::collections::Map;
use crate::error::Result;
use crate::rules::code::{Failure, Label, Op, Slot};
use crate::rules::program::types::Type;
use crate::rules::program::{Function, Node};

impl Compiler<'_> {
    pub(super) fn call(&mut self, function: usize, arguments: &[Node], to: Slot) -> Result<Slot> {
        let function = &self.program.functions[function];
        self.inside_call(function, arguments, to, |compiler, done| {
            if !function.has_return {
                return compiler.evaluate(&function.body, to);
            }
            compiler.evaluate_into(&function.body, to)?;
            if function.body.ty == Type::Nothing && function.result != Type::Nothing {
                compiler.scope(function.span, |compiler| {
                    compiler.emit(Op::Fail(Failure::NoReturn));
                    Ok(())
                })?;
            }
            compiler.place_label(done);
            Ok(to)
        })
    }

    /// Binds the arguments and compiles `body`, which is given the label that `return` jumps to.
    pub(super) fn inside_call<T>(
        &mut self,
        function: &Function,
        arguments: &[Node],
        result: Slot,
        body: impl FnOnce(&mut Self, Label) -> Result<T>,
    ) -> Result<T> {
        // All are worked out before any is bound, since one may call this same function.
        let values: Vec<Slot> =
            arguments.iter().map(|node| self.lasting_value(node)).collect::<Result<_>>()?;
        let mut sorts = Map::default();
        for ((&local, value), argument) in function.parameters.iter().zip(values).zip(arguments) {
            self.bind(local, value)?;
            if let Type::Open(open) = self.program.types.resolve(self.program.locals[local].ty) {
                sorts.insert(open, self.sort(argument.ty));
            }
        }
        let done = self.jump_target();
        self.calls.push(InlinedCall { result, done, sorts });
        let compiled = body(self, done.label)?;
        self.calls.pop();
        Ok(compiled)
    }
}
