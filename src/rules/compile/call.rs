//! Calls, which are all inlined. There is no recursion, so that comes to an end.

use super::compiler::{Binding, Compiler, Concrete, InlinedCall};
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
        let (mut values, mut types) = (Vec::new(), Map::default());
        for (&local, argument) in function.parameters.iter().zip(arguments) {
            let (inference, wanted) = (&self.program.types, self.program.locals[local].ty);
            let (open, given) = match inference.resolve(wanted) {
                Type::Deck(card) => (Type::Open(card), Concrete::Single(self.sort(argument.ty))),
                other => (other, self.concrete(argument.ty)),
            };
            if let Type::Open(open) = inference.resolve(open) {
                types.insert(open, given);
            }
            let is_deck = matches!(inference.resolve(wanted), Type::Deck(_));
            values.push(match is_deck || self.is_deck(argument.ty) {
                true => Binding::Deck(self.deck(argument)?),
                false => Binding::Value(self.lasting_value(argument)?),
            });
        }
        for (&local, value) in function.parameters.iter().zip(values) {
            match value {
                Binding::Value(value) => self.bind(local, value)?,
                deck => self.locals[local] = deck,
            }
        }
        let done = self.jump_target();
        self.calls.push(InlinedCall { result, done, types });
        let compiled = body(self, done.label)?;
        self.calls.pop();
        Ok(compiled)
    }
}
