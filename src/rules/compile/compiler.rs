//! The compiler's state and its bookkeeping: labels, constants, registers and the stack. The other
//! files add a method for each construct.
//!
//! Registers are handed out like a stack, and each [scope](Compiler::scope) frees its own.

use std::mem;
use std::sync::Arc;

use crate::collections::{Map, heap_bytes};
use crate::error::{Cause, Result};
use crate::limits::{CALL_NESTING, Limit, PROGRAM_SIZE, REGISTERS, STEPS, VALUES};
use crate::rules::code::deck::{DeckRef, Kinds};
use crate::rules::code::{Axis, Code, Items, Label, Op, Slot};
use crate::rules::program::Program;
use crate::rules::program::types::{Sort, Type};
use crate::source::Span;
use crate::work::{Ledger, Reservation};

/// Where a local lives.
#[derive(Clone)]
pub(super) enum Binding {
    Value(Slot),
    /// `start` holds the address of the first cell.
    Array {
        start: Slot,
        axes: Arc<[Axis]>,
    },
    Deck(DeckRef),
}

/// A type with nothing left open.
#[derive(Clone, Copy)]
pub(super) enum Concrete {
    Single(Sort),
    /// With the sort of its cards.
    Deck(Sort),
}

/// A deck that one of several branches will give. It is too large for the register that they put
/// their value in, so that register stands for a local deck.
pub(super) struct Receiver {
    pub(super) register: Slot,
    pub(super) deck: DeckRef,
    /// The kinds of each deck that may be given.
    pub(super) kinds: Vec<Arc<Kinds>>,
}

/// A label that is jumped to from inner scopes. The jump must first release the stack down to the
/// marks that are open at the label.
#[derive(Clone, Copy)]
pub(super) struct JumpTarget {
    pub(super) label: Label,
    pub(super) stack_marks: usize,
}

/// A call whose body is being compiled in its place.
pub(super) struct InlinedCall {
    pub(super) result: Slot,
    /// Where `return` jumps to.
    pub(super) done: JumpTarget,
    /// What the function's open types are in this call.
    pub(super) types: Map<usize, Concrete>,
}

pub(super) struct Compiler<'p> {
    pub(super) program: &'p Program,
    pub(super) code: Code,
    pub(super) memory: Vec<i64>,
    /// Where each number lies in memory, so that it is stored once.
    pub(super) constant_slots: Map<i64, Slot>,
    /// The program's constants, lists, declared decks and locals, each by its index.
    pub(super) constants: Vec<Slot>,
    pub(super) lists: Vec<Items>,
    pub(super) decks: Vec<u32>,
    pub(super) locals: Vec<Binding>,
    pub(super) kinds: Map<(Sort, Vec<i64>), Arc<Kinds>>,
    pub(super) receivers: Vec<Receiver>,
    /// The cells of the dice, the local decks and the tables of constants, which have a limit.
    pub(super) loose_cells: usize,
    /// For each register in use, whether the author can assign to it.
    pub(super) registers: Vec<bool>,
    /// Registers that hold the top of the stack as it was before each open list.
    pub(super) stack_marks: Vec<Slot>,
    pub(super) calls: Vec<InlinedCall>,
    /// The instruction that each label stands before.
    pub(super) labels: Vec<u32>,
    /// The first instruction and switch whose labels are still numbers.
    pub(super) unlinked: (usize, usize),
    /// For a count of dice and their sides, the entry in `Code::totals`.
    pub(super) total_numbers: Map<(i64, i64), u32>,
    /// The text that is being compiled.
    pub(super) span: Span,
    /// How deep the scopes are nested, and how many parts have been compiled. Both have limits.
    pub(super) depth: usize,
    pub(super) size: usize,
    /// Steps left for working out the declarations.
    pub(super) fuel: i64,
    pub(super) in_setup: bool,
    /// Whether the value in hand goes straight into a secret, so that its rolls are not seen.
    pub(super) in_secret: bool,
    pub(super) option_labels: Map<Arc<str>, u32>,
    pub(super) held: Reservation,
    /// The memory of the lists within the forks, the switches and the decks.
    pub(super) nested_list_bytes: usize,
}

impl<'p> Compiler<'p> {
    pub(super) fn new(program: &'p Program, ledger: &Ledger) -> Self {
        Self {
            program,
            code: Code { words: program.words.clone(), ..Code::default() },
            memory: vec![0; REGISTERS],
            constant_slots: Map::default(),
            constants: Vec::new(),
            lists: Vec::new(),
            locals: vec![Binding::Value(Slot::ME); program.locals.len()],
            decks: Vec::new(),
            kinds: Map::default(),
            receivers: Vec::new(),
            loose_cells: 0,
            registers: vec![false],
            stack_marks: Vec::new(),
            calls: Vec::new(),
            labels: Vec::new(),
            unlinked: (0, 0),
            total_numbers: Map::default(),
            span: Span::default(),
            depth: 0,
            size: 0,
            fuel: STEPS,
            in_setup: false,
            in_secret: false,
            option_labels: Map::default(),
            held: ledger.estimate(),
            nested_list_bytes: 0,
        }
    }

    pub(super) fn emit(&mut self, op: Op) {
        self.code.ops.push(op);
        self.code.spans.push(self.span);
    }

    pub(super) fn next_instruction(&self) -> u32 {
        self.code.ops.len() as u32
    }

    /// A new label, which can be jumped to before it is placed.
    pub(super) fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() as u32 - 1)
    }

    /// Puts the label before the next instruction.
    pub(super) fn place_label(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.next_instruction();
    }

    /// Turns the labels of all new code into instruction indices, and threads jumps.
    pub(super) fn link(&mut self) {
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

    pub(super) fn constant(&mut self, value: i64) -> Slot {
        *self.constant_slots.entry(value).or_insert_with(|| {
            self.memory.push(value);
            Slot(self.memory.len() as u32 - 1)
        })
    }

    /// The value in `slot`, if it is a constant.
    pub(super) fn known(&self, slot: Slot) -> Option<i64> {
        (slot.index() >= REGISTERS && !self.can_change(slot)).then(|| self.memory[slot.index()])
    }

    /// Whether an assignment in the rules can change `slot`.
    pub(super) fn can_change(&self, slot: Slot) -> bool {
        let layout = &self.code.layout;
        let in_position = || layout.cells(layout.players).contains(&slot.index());
        self.registers.get(slot.index()).copied().unwrap_or_else(in_position)
    }

    /// A register that is free again when the current scope ends.
    pub(super) fn register(&mut self) -> Result<Slot> {
        if self.registers.len() == REGISTERS {
            return Err(Limit::Registers.at(self.span));
        }
        self.registers.push(false);
        self.code.registers = self.code.registers.max(self.registers.len());
        Ok(Slot(self.registers.len() as u32 - 1))
    }

    /// Compiles a part of the text, and then frees the registers and the stack that it took.
    pub(super) fn scope<T>(
        &mut self,
        span: Span,
        part: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (registers, stack_marks) = (self.registers.len(), self.stack_marks.len());
        let outer_span = mem::replace(&mut self.span, span);
        self.grow(1)?;
        self.depth += 1;
        if self.depth > CALL_NESTING {
            return Err(Limit::CallNesting.at(span));
        }
        let result = part(self)?;
        self.release_to(stack_marks);
        self.stack_marks.truncate(stack_marks);
        self.registers.truncate(registers);
        self.depth -= 1;
        self.span = outer_span;
        Ok(result)
    }

    /// Counts more parts against the limit on size, and checks the memory.
    pub(super) fn grow(&mut self, parts: usize) -> Result<()> {
        self.size += parts;
        if self.size > PROGRAM_SIZE {
            return Err(Limit::ProgramSize.at(self.span));
        }
        // Instructions are aligned, so their list grows by being copied and is then held twice.
        self.held.resize(self.bytes() + heap_bytes(&self.code.ops))
    }

    /// Counts more cells against the limit on values, before they are made.
    pub(super) fn count_cells(&mut self, cells: usize) -> Result<()> {
        self.loose_cells = self.loose_cells.saturating_add(cells);
        if self.loose_cells > VALUES {
            return Err(Limit::Values.at(self.span));
        }
        self.held.resize(self.bytes() + cells * size_of::<i64>())
    }

    /// About the memory that the code takes so far, with what is kept to compile it.
    pub(super) fn bytes(&self) -> usize {
        let Code { ops, spans, forks, switches, arrays, decks, layout, .. } = &self.code;
        let code = heap_bytes(ops) + heap_bytes(spans) + heap_bytes(forks) + heap_bytes(switches);
        let values = heap_bytes(&self.memory) + self.constant_slots.allocation_size();
        let names = heap_bytes(arrays) + heap_bytes(&layout.variables) + heap_bytes(&self.locals);
        code + self.nested_list_bytes
            + values
            + names
            + heap_bytes(&self.labels)
            + heap_bytes(decks)
    }

    /// Opens a stretch of the stack that lasts to the end of the scope, and gives its address.
    pub(super) fn push_stack_mark(&mut self) -> Result<Slot> {
        let mark = self.register()?;
        self.emit(Op::Top { to: mark, below: 0 });
        self.stack_marks.push(mark);
        Ok(mark)
    }

    /// Emits what pops the stack until only so many marks are open.
    fn release_to(&mut self, stack_marks: usize) {
        if let Some(&mark) = self.stack_marks.get(stack_marks) {
            self.emit(Op::Release(mark));
        }
    }

    pub(super) fn jump_target(&mut self) -> JumpTarget {
        JumpTarget { label: self.label(), stack_marks: self.stack_marks.len() }
    }

    pub(super) fn jump_out_to(&mut self, target: JumpTarget) {
        self.release_to(target.stack_marks);
        self.emit(Op::Jump(target.label));
    }

    /// What a type is in the current call. One that nothing settles has no value, so any will do.
    pub(super) fn concrete(&self, ty: Type) -> Concrete {
        match self.program.types.resolve(ty) {
            Type::Known(sort) => Some(Concrete::Single(sort)),
            Type::Deck(card) => Some(Concrete::Deck(self.sort(Type::Open(card)))),
            Type::Open(open) => self.calls.last().and_then(|call| call.types.get(&open).copied()),
            Type::Nothing | Type::Never => None,
        }
        .unwrap_or(Concrete::Single(Sort::Number))
    }

    /// The sort by which the type's values, or for a deck its cards, are shown.
    pub(super) fn sort(&self, ty: Type) -> Sort {
        let (Concrete::Single(sort) | Concrete::Deck(sort)) = self.concrete(ty);
        sort
    }

    pub(super) fn is_deck(&self, ty: Type) -> bool {
        matches!(self.concrete(ty), Concrete::Deck(_))
    }
}
