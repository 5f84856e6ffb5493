//! The checked program and its parameters, to code.
//!
//! Every call is written out in place and every constant is folded, so a turn is one flat run of
//! instructions. This file holds the compiler's bookkeeping.

mod call;
mod condition;
mod definition;
mod expression;
mod list;
mod liveness;
mod place;
mod sift;
mod statement;

use std::mem;

pub(super) use self::definition::{Compiled, compile};
pub(super) use self::sift::{Sift, compile_sift};
use super::code::{Code, Items, Label, Op, Slot};
use super::tree::Program;
use super::types::{Sort, Type};
use crate::collections::{Map, heap_bytes};
use crate::error::{Cause, Result};
use crate::limits::{CALL_NESTING, Limit, PROGRAM_SIZE, REGISTERS, STEPS};
use crate::source::Span;
use crate::work::Room;

/// Where a local lives.
#[derive(Clone, Copy)]
enum Binding {
    Value(Slot),
    /// `start` holds the address of the first cell.
    Array {
        start: Slot,
        indices: Items,
        array: u32,
    },
}

/// A place to jump to from inside scopes, and how many stack marks are open there.
#[derive(Clone, Copy)]
struct Way {
    label: Label,
    marks: usize,
}

/// A call being written out.
struct Frame {
    result: Slot,
    done: Way,
    /// What the function's open types are in this call.
    sorts: Map<usize, Sort>,
}

struct Compiler<'p> {
    program: &'p Program,
    code: Code,
    memory: Vec<i64>,
    constant_slots: Map<i64, Slot>,
    constants: Vec<Slot>,
    lists: Vec<Items>,
    locals: Vec<Binding>,
    /// For each register in use, whether the author can assign to it.
    registers: Vec<bool>,
    /// Registers that hold the top of the stack as it was before each open list.
    marks: Vec<Slot>,
    frames: Vec<Frame>,
    /// The instruction that each label stands before.
    labels: Vec<u32>,
    /// The first instruction and switch whose labels are still numbers.
    unlinked: (usize, usize),
    total_numbers: Map<(i64, i64), u32>,
    span: Span,
    depth: usize,
    size: usize,
    /// Steps left for working out the declarations.
    fuel: i64,
    in_setup: bool,
    room: Room,
    /// The memory of the lists within the forks and the switches.
    listed_bytes: usize,
}

impl<'p> Compiler<'p> {
    fn new(program: &'p Program, room: Room) -> Self {
        Self {
            program,
            code: Code { words: program.words.clone(), ..Code::default() },
            memory: vec![0; REGISTERS],
            constant_slots: Map::default(),
            constants: Vec::new(),
            lists: Vec::new(),
            locals: vec![Binding::Value(Slot::ME); program.locals.len()],
            registers: vec![false],
            marks: Vec::new(),
            frames: Vec::new(),
            labels: Vec::new(),
            unlinked: (0, 0),
            total_numbers: Map::default(),
            span: Span::default(),
            depth: 0,
            size: 0,
            fuel: STEPS,
            in_setup: false,
            room,
            listed_bytes: 0,
        }
    }

    fn emit(&mut self, op: Op) {
        self.code.ops.push(op);
        self.code.spans.push(self.span);
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() as u32 - 1)
    }

    fn place(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.code.ops.len() as u32;
    }

    /// Turns the labels of all new code into instruction indices.
    fn link(&mut self) {
        let Code { ops, switches, .. } = &mut self.code;
        let (first_op, first_switch) =
            mem::replace(&mut self.unlinked, (ops.len(), switches.len()));
        let switched =
            switches[first_switch..].iter_mut().flat_map(|s| s.targets.iter_mut().flatten());
        for label in ops[first_op..].iter_mut().filter_map(Op::target).chain(switched) {
            label.0 = self.labels[label.0 as usize];
        }
        // A jump to a jump goes straight to its end. Jumps lead forwards, so one pass does.
        for at in (first_op..ops.len()).rev() {
            let landing = ops[at].target().map(|label| label.0 as usize);
            if let Some(&Op::Jump(further)) = landing.and_then(|landing| ops.get(landing)) {
                ops[at].target().into_iter().for_each(|label| *label = further);
            }
        }
        self.labels.clear();
    }

    fn constant(&mut self, value: i64) -> Slot {
        *self.constant_slots.entry(value).or_insert_with(|| {
            self.memory.push(value);
            Slot(self.memory.len() as u32 - 1)
        })
    }

    /// The value in `slot`, if it is a constant.
    fn known(&self, slot: Slot) -> Option<i64> {
        (slot.index() >= REGISTERS && !self.can_change(slot)).then(|| self.memory[slot.index()])
    }

    /// Whether an assignment in the rules can change `slot`.
    fn can_change(&self, slot: Slot) -> bool {
        let layout = &self.code.layout;
        let in_position = || layout.cells(layout.players).contains(&slot.index());
        self.registers.get(slot.index()).copied().unwrap_or_else(in_position)
    }

    /// A register that is free again when the current scope ends.
    fn register(&mut self) -> Result<Slot> {
        if self.registers.len() == REGISTERS {
            return Err(Limit::Registers.at(self.span));
        }
        self.registers.push(false);
        self.code.registers = self.code.registers.max(self.registers.len());
        Ok(Slot(self.registers.len() as u32 - 1))
    }

    /// Compiles a part of the text, and then frees the registers and the stack that it took.
    fn scope<T>(&mut self, span: Span, part: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (registers, marks) = (self.registers.len(), self.marks.len());
        let outer_span = mem::replace(&mut self.span, span);
        self.grow(1)?;
        self.depth += 1;
        if self.depth > CALL_NESTING {
            return Err(Limit::CallNesting.at(span));
        }
        let result = part(self)?;
        self.release_to(marks);
        self.marks.truncate(marks);
        self.registers.truncate(registers);
        self.depth -= 1;
        self.span = outer_span;
        Ok(result)
    }

    fn grow(&mut self, parts: usize) -> Result<()> {
        self.size += parts;
        if self.size > PROGRAM_SIZE {
            return Err(Limit::ProgramSize.at(self.span));
        }
        // Instructions are aligned, so their list grows by being copied and is then held twice.
        self.room.hold(self.bytes() + heap_bytes(&self.code.ops))
    }

    /// About the memory that the code takes so far, with what is kept to compile it.
    fn bytes(&self) -> usize {
        let Code { ops, spans, forks, switches, arrays, layout, .. } = &self.code;
        let code = heap_bytes(ops) + heap_bytes(spans) + heap_bytes(forks) + heap_bytes(switches);
        let values = heap_bytes(&self.memory) + self.constant_slots.allocation_size();
        let names = heap_bytes(arrays) + heap_bytes(&layout.variables) + heap_bytes(&self.locals);
        code + self.listed_bytes + values + names + heap_bytes(&self.labels)
    }

    /// Opens a stretch of the stack that lasts to the end of the scope, and gives its address.
    fn mark(&mut self) -> Result<Slot> {
        let mark = self.register()?;
        self.emit(Op::Top { to: mark, below: 0 });
        self.marks.push(mark);
        Ok(mark)
    }

    fn release_to(&mut self, marks: usize) {
        if let Some(&mark) = self.marks.get(marks) {
            self.emit(Op::Release(mark));
        }
    }

    fn way_out(&mut self) -> Way {
        Way { label: self.label(), marks: self.marks.len() }
    }

    fn leave_by(&mut self, way: Way) {
        self.release_to(way.marks);
        self.emit(Op::Jump(way.label));
    }

    /// How a value of this type is shown. One that nothing ever settles holds no value to show.
    fn sort(&self, ty: Type) -> Sort {
        match self.program.types.resolve(ty) {
            Type::Known(sort) => Some(sort),
            Type::Open(open) => {
                self.frames.last().and_then(|frame| frame.sorts.get(&open).copied())
            }
            Type::Nothing | Type::Never => None,
        }
        .unwrap_or(Sort::Number)
    }
}
