//! Works out the declarations, lays out the position, and compiles `setup` and `turn`.
//!
//! Declarations run on the same machine as play does, so there is one evaluator.

use std::mem;
use std::sync::Arc;

use super::compiler::Compiler;
use super::error::CompileError;
use crate::collections::Set;
use crate::error::{Cause, Result};
use crate::limits::{Limit, PLAYERS, VALUES};
use crate::rules::code::deck::{Deck, Die, Kinds, Origin};
use crate::rules::code::{Cells, Items, Layout, Op, Slot};
use crate::rules::machine::Machine;
use crate::rules::program::types::Sort;
use crate::rules::program::{BagDefinition, Contents, Definition, Initial, List, Node, Variable};
use crate::source::Span;

/// The start of the snippet that works out what a variable starts with, and where it leaves that.
#[derive(Clone, Copy)]
enum FirstValue {
    Value(usize, Slot),
    List(usize, Items, Span),
}

impl Compiler<'_> {
    /// Works out one definition. `players` and each parameter are added to `params`.
    pub(super) fn define(
        &mut self,
        definition: &Definition,
        setting: impl Fn(&str) -> Option<i64>,
        params: &mut Vec<(String, i64)>,
    ) -> Result<()> {
        let value = match definition {
            Definition::Players(count) => {
                let players =
                    setting("players").map_or_else(|| self.evaluate_declaration(count), Ok)?;
                match players {
                    ..1 => return Err(CompileError::NoPlayers(players).at(count.span)),
                    1..=PLAYERS => self.code.layout.players = players as usize,
                    _ => return Err(Limit::Players.at(count.span)),
                }
                params.insert(0, ("players".to_owned(), players));
                players
            }
            Definition::Param(name, default) => {
                let value = setting(name).map_or_else(|| self.evaluate_declaration(default), Ok)?;
                params.push((name.clone(), value));
                value
            }
            Definition::Constant(value) => self.evaluate_declaration(value)?,
            Definition::Require(condition, message) => {
                return match self.evaluate_declaration(condition)? {
                    0 => Err(CompileError::Refused(message.clone()).at(condition.span)),
                    _ => Ok(()),
                };
            }
            Definition::List(list) => {
                return self.fixed_list(list).map(|list| self.lists.push(list));
            }
            Definition::Table(table) => return self.define_table(table),
            Definition::Die(die) => {
                let (kinds, weights) = self.bag(die)?;
                self.code.dice.push(Die { name: die.name.clone(), kinds, weights });
                return Ok(());
            }
            Definition::Deck(deck) => return self.define_deck(deck),
        };
        let slot = self.constant(value);
        self.constants.push(slot);
        Ok(())
    }

    /// It gets its cells later, with the rest of the position.
    fn define_deck(&mut self, deck: &BagDefinition) -> Result<()> {
        let (kinds, counts) = self.bag(deck)?;
        let origin = match deck.contents {
            Contents::Listed(_) => Origin::Filled(counts),
            Contents::Empty(_) => Origin::Empty { per_player: deck.per_player },
        };
        self.decks.push(self.code.decks.len() as u32);
        self.code.decks.push(Deck {
            name: deck.name.as_str().into(),
            kinds,
            origin,
            is_secret: deck.is_secret,
            base: 0,
        });
        Ok(())
    }

    /// The faces, and the weight of each that is listed with one.
    fn bag(&mut self, bag: &BagDefinition) -> Result<(Arc<Kinds>, Vec<i64>)> {
        let (mut faces, mut weights, mut seen) = (Vec::new(), Vec::new(), Set::default());
        match &bag.contents {
            Contents::Empty(list) => {
                faces = self.fixed_items(list)?;
                faces.retain(|&face| seen.insert(face));
            }
            Contents::Listed(entries) => {
                for (list, node) in entries {
                    let (more, weight) =
                        (self.fixed_items(list)?, self.evaluate_declaration(node)?);
                    if weight < 0 {
                        let name = bag.name.clone();
                        return Err(CompileError::Negative { name, weight }.at(node.span));
                    } else if let Some(&twice) = more.iter().find(|&&face| !seen.insert(face)) {
                        let twice = self.code.words.show(twice, bag.sort);
                        return Err(CompileError::ListedTwice(twice).at(list.span));
                    } else if seen.len() > VALUES {
                        return Err(Limit::Values.at(list.span));
                    }
                    faces.extend(more);
                    weights.resize(faces.len(), weight);
                }
            }
        }
        self.span = bag.span;
        self.nested_list_bytes += size_of_val(&weights[..]);
        let kinds = self.kinds_of(bag.sort, faces)?;
        self.lists.push(kinds.list);
        Ok((kinds, weights))
    }

    fn define_table(&mut self, table: &Variable) -> Result<()> {
        let mut cells = self.cells_of(table)?;
        self.span = table.span;
        self.count_cells(cells.len)?;
        let first = self.first_value(&table.initial)?;
        let values = self.first_values(first, &cells.name, cells.len, 0)?;
        cells.base = self.memory.len();
        self.memory.extend(values);
        self.code.tables.push(cells);
        Ok(())
    }

    /// Compiles a part of a declaration as a *snippet*: code that is run once, while compiling.
    /// Gives where it starts.
    fn snippet<T>(
        &mut self,
        span: Span,
        part: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(usize, T)> {
        let start = self.code.ops.len();
        let result = self.scope(span, |compiler| {
            let result = part(compiler)?;
            // Any stop will do, as long as it comes before the stack is released.
            compiler.emit(Op::Again);
            compiler.stack_marks.clear();
            Ok(result)
        })?;
        self.link();
        Ok((start, result))
    }

    /// Runs a snippet as `seat`, and lets `read` look at the memory that it leaves.
    fn run_snippet<T>(&mut self, start: usize, seat: u32, read: impl Fn(&[i64]) -> T) -> Result<T> {
        let length = self.memory.len();
        let machine = Machine::new(&self.code, mem::take(&mut self.memory));
        self.memory = machine.evaluate_declaration(start, seat, &mut self.fuel)?;
        let result = read(&self.memory);
        self.memory.truncate(length);
        Ok(result)
    }

    fn evaluate_declaration(&mut self, node: &Node) -> Result<i64> {
        let (start, slot) = self.snippet(node.span, |compiler| compiler.value_for_now(node))?;
        self.run_snippet(start, 0, |memory| memory[slot.index()])
    }

    /// The list with every item worked out.
    fn fixed_list(&mut self, list: &List) -> Result<Items> {
        let (start, items) = self.snippet(list.span, |compiler| compiler.list(list))?;
        if self.known(items.first).and(self.known(items.last)).is_some() {
            return Ok(items);
        }
        let (first, last, values) = self.run_snippet(start, 0, |memory| {
            let (first, last) = (memory[items.first.index()], memory[items.last.index()]);
            (first, last, items.stored.then(|| memory[first as usize..=last as usize].to_vec()))
        })?;
        match values {
            Some(values) => self.constant_list(&values),
            None => {
                Ok(Items { first: self.constant(first), last: self.constant(last), stored: false })
            }
        }
    }

    /// The items of a list in a declaration.
    fn fixed_items(&mut self, list: &List) -> Result<Vec<i64>> {
        // A lone face needs no code, and a deck can list thousands.
        if let Some(values) = self.literal_items(list) {
            return Ok(values);
        }
        let items = self.fixed_list(list)?;
        match items.len_in(&self.memory) {
            length if length > VALUES as u128 => Err(Limit::Values.at(list.span)),
            _ => Ok(items.values_in(&self.memory).collect()),
        }
    }

    /// The cells of a variable, with no address yet. Their number is at most one more than the limit.
    fn cells_of(&mut self, variable: &Variable) -> Result<Cells> {
        let Variable { name, span, indices, initial, .. } = variable;
        let lists: Vec<Items> =
            indices.iter().map(|list| self.fixed_list(list)).collect::<Result<_>>()?;
        let lengths = lists.iter().map(|&list| list.len_in(&self.memory));
        let len = lengths.fold(1, u128::saturating_mul).min(VALUES as u128 + 1) as usize;
        let sorts = Vec::from_iter(indices.iter().map(|list| self.sort(list.item)));
        let axes = self.axes(name.as_str().into(), &lists, &sorts);
        let (name, sort) = (name.clone(), self.sort(initial.ty()));
        let &Variable { per_player, is_secret, .. } = variable;
        Ok(Cells {
            name,
            span: *span,
            sort,
            base: 0,
            len,
            per_player,
            is_secret,
            kinds: None,
            axes,
        })
    }

    /// Gives each deck and variable its cells in memory.
    pub(super) fn lay_out(&mut self) -> Result<()> {
        let (program, players) = (self.program, self.code.layout.players);
        let (mut variables, mut decks) = (Vec::new(), Vec::new());
        // Each `base` counts from the start of the table's cells or a player's, until both are known.
        let (mut table, mut stride) = (0, 0usize);
        let mut place = |mut cells: Cells| {
            let used = if cells.per_player { &mut stride } else { &mut table };
            cells.base = mem::replace(used, *used + cells.len);
            let total = table + stride.saturating_mul(players).min(VALUES + 1);
            if total > VALUES { Err(Limit::Values.at(cells.span)) } else { Ok(cells) }
        };
        for &BagDefinition { ref name, span, sort, per_player, is_secret, .. } in program.decks() {
            let kinds = self.code.decks[self.decks[decks.len()] as usize].kinds.clone();
            decks.push(place(Cells {
                axes: self.axes(name.as_str().into(), &[kinds.list], &[sort]),
                name: name.clone(),
                span,
                sort: Sort::Number,
                base: 0,
                len: kinds.faces.len(),
                per_player,
                is_secret,
                kinds: Some(kinds),
            })?);
        }
        for variable in &program.variables {
            variables.push(place(self.cells_of(variable)?)?);
        }
        let table = self.memory.len()..self.memory.len() + table;
        for cells in variables.iter_mut().chain(&mut decks) {
            cells.base += if cells.per_player { table.end } else { table.start };
        }
        for (cells, &deck) in decks.iter().zip(&self.decks) {
            self.code.decks[deck as usize].base = cells.base;
        }
        let team = program.team;
        self.code.layout = Layout { table, stride: stride + 1, players, variables, decks, team };
        let cells = self.code.layout.cells(players);
        self.held.resize(self.bytes() + cells.len() * size_of::<i64>())?;
        self.memory.resize(cells.end, 0);
        Ok(())
    }

    /// Fills the decks, and gives each variable its first value for each seat.
    pub(super) fn set_first_values(&mut self) -> Result<()> {
        for deck in &self.code.decks {
            if let Origin::Filled(counts) = &deck.origin {
                self.memory[deck.cells()].copy_from_slice(counts);
            }
        }
        for (number, variable) in self.program.variables.iter().enumerate() {
            let first = self.first_value(&variable.initial)?;
            let Layout { stride, players, .. } = self.code.layout;
            let Cells { base, len, .. } = self.code.layout.variables[number];
            for seat in 0..if variable.per_player { players } else { 1 } {
                let values = self.first_values(first, &variable.name, len, seat as u32)?;
                self.memory[base + seat * stride..][..len].copy_from_slice(&values);
            }
        }
        Ok(())
    }

    fn first_value(&mut self, initial: &Initial) -> Result<FirstValue> {
        Ok(match initial {
            Initial::Value(node) => {
                let (start, slot) = self.snippet(node.span, |it| it.value_for_now(node))?;
                FirstValue::Value(start, slot)
            }
            Initial::List(list) => {
                let (start, items) = self.snippet(list.span, |it| it.list(list))?;
                FirstValue::List(start, items, list.span)
            }
        })
    }

    /// What a variable of so many cells starts with at a seat.
    fn first_values(
        &mut self,
        first: FirstValue,
        name: &str,
        cells: usize,
        seat: u32,
    ) -> Result<Vec<i64>> {
        match first {
            FirstValue::Value(start, slot) => {
                self.run_snippet(start, seat, |memory| vec![memory[slot.index()]; cells])
            }
            FirstValue::List(start, list, span) => {
                self.run_snippet(start, seat, |memory| match list.len_in(memory) {
                    items if items == cells as u128 => Ok(list.values_in(memory).collect()),
                    items => {
                        Err(CompileError::Length { name: name.to_owned(), cells, items }.at(span))
                    }
                })?
            }
        }
    }

    pub(super) fn setup_and_turn(&mut self) -> Result<()> {
        self.code.setup = self.code.ops.len();
        self.in_setup = true;
        if let Some(setup) = &self.program.setup {
            self.span = setup.span.last_byte();
            self.for_effect(setup)?;
        }
        self.emit(Op::Begin);
        self.code.turn = self.code.ops.len();
        self.in_setup = false;
        if let Some(turn) = &self.program.turn {
            self.span = turn.span.last_byte();
            self.for_effect(turn)?;
        }
        self.pass()?;
        self.link();
        Ok(())
    }
}
