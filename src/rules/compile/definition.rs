//! Works out the declarations, lays out the position, and compiles `setup` and `turn`.
//!
//! Declarations run on the same machine as play does, so there is one evaluator.

use std::mem;

use super::compiler::Compiler;
use crate::error::{Cause, Mark, Result};
use crate::limits::{Limit, PLAYERS, VALUES};
use crate::rules::code::{Array, Bag, Cells, Items, Layout, Op, Slot};
use crate::rules::machine::Machine;
use crate::rules::program::types::Sort;
use crate::rules::program::{BagDefinition, Definition, List, Node, Variable};
use crate::source::Span;
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
enum SettingError {
    #[error("{0}")]
    Refused(String),
    #[error("a game needs at least one player, not {0}")]
    NoPlayers(i64),
    #[error("an entry of `{name}` is given {weight}, which is below zero")]
    Negative { name: String, weight: i64 },
}

impl Cause for SettingError {
    fn mark(&self) -> Option<Mark> {
        matches!(self, Self::Refused(_)).then_some(Mark::Refusal)
    }

    fn hint(&self) -> Option<impl Into<Message>> {
        matches!(self, Self::Negative { .. }).then(|| "weights and counts start at 0".to_owned())
    }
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
                    ..1 => return Err(SettingError::NoPlayers(players).at(count.span)),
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
                    0 => Err(SettingError::Refused(message.clone()).at(condition.span)),
                    _ => Ok(()),
                };
            }
            Definition::List(list) => {
                return self.fixed_list(list).map(|list| self.lists.push(list));
            }
            Definition::Die(die) => return self.bag(die).map(|die| self.code.dice.push(die)),
            Definition::Deck(deck) => return self.bag(deck).map(|deck| self.code.decks.push(deck)),
        };
        let slot = self.constant(value);
        self.constants.push(slot);
        Ok(())
    }

    fn bag(&mut self, bag: &BagDefinition) -> Result<Bag> {
        let mut weights = Vec::new();
        for (_, node) in &bag.entries {
            match self.evaluate_declaration(node)? {
                weight @ ..0 => {
                    return Err(
                        SettingError::Negative { name: bag.name.clone(), weight }.at(node.span)
                    );
                }
                weight => weights.push(weight),
            }
        }
        let faces: Vec<i64> = bag.entries.iter().map(|&(face, _)| face).collect();
        let list = self.constant_list(&faces)?;
        self.lists.push(list);
        Ok(Bag { name: bag.name.clone(), sort: bag.sort, faces, weights, list })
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

    /// Gives each deck and variable its cells in memory.
    pub(super) fn lay_out(&mut self) -> Result<()> {
        let players = self.code.layout.players;
        let mut variables = Vec::new();
        let mut decks = Vec::new();
        // Each `base` counts from the start of the table's cells or a player's, until both are known.
        let (mut table, mut stride) = (0, 0);
        for definition in &self.program.definitions {
            if let Definition::Deck(BagDefinition { name, span, sort, entries }) = definition {
                let indices = Some((self.code.decks[decks.len()].list, *sort));
                let (name, span, base, len) = (name.clone(), *span, table, entries.len());
                decks.push(Cells {
                    name,
                    span,
                    sort: Sort::Number,
                    base,
                    len,
                    per_player: false,
                    indices,
                });
                table += len;
            }
        }
        for Variable { name, span, per_player, indices, initial } in &self.program.variables {
            let indices = (indices.as_ref())
                .map(|list| Ok((self.fixed_list(list)?, self.sort(list.item))))
                .transpose()?;
            let len = indices.map_or(1, |(list, _)| self.length_within_limit(list));
            let used = if *per_player { &mut stride } else { &mut table };
            let base = mem::replace(used, *used + len);
            if table + stride.saturating_mul(players).min(VALUES + 1) > VALUES {
                return Err(Limit::Values.at(*span));
            }
            let index = indices.map_or(Sort::Number, |(_, sort)| sort);
            self.code.arrays.push(Array { name: name.as_str().into(), index });
            let (name, sort) = (name.clone(), self.sort(initial.ty));
            variables.push(Cells {
                name,
                span: *span,
                sort,
                base,
                len,
                per_player: *per_player,
                indices,
            });
        }
        let table = self.memory.len()..self.memory.len() + table;
        for cells in variables.iter_mut().chain(&mut decks) {
            cells.base += if cells.per_player { table.end } else { table.start };
        }
        let team = self.program.team;
        self.code.layout = Layout { table, stride: stride + 1, players, variables, decks, team };
        let cells = self.code.layout.cells(players);
        self.held.resize(self.bytes() + cells.len() * size_of::<i64>())?;
        self.memory.resize(cells.end, 0);
        Ok(())
    }

    /// The length of a fixed list, or one more than the limit if it is longer.
    fn length_within_limit(&self, Items { first, last, .. }: Items) -> usize {
        let [first, last] = [first, last].map(|slot| i128::from(self.memory[slot.index()]));
        (last - first + 1).clamp(0, VALUES as i128 + 1) as usize
    }

    /// Fills the decks, and gives each variable its first value for each seat.
    pub(super) fn set_first_values(&mut self) -> Result<()> {
        for (number, deck) in (0..).zip(&self.code.decks) {
            self.memory[self.code.layout.deck(number)].copy_from_slice(&deck.weights);
        }
        for (number, variable) in self.program.variables.iter().enumerate() {
            let initial = &variable.initial;
            let (start, slot): (usize, Slot) =
                self.snippet(initial.span, |compiler| compiler.value_for_now(initial))?;
            let Layout { stride, players, .. } = self.code.layout;
            let Cells { base, len, .. } = self.code.layout.variables[number];
            for seat in 0..if variable.per_player { players } else { 1 } {
                let value = self.run_snippet(start, seat as u32, |memory| memory[slot.index()])?;
                self.memory[base + seat * stride..][..len].fill(value);
            }
        }
        Ok(())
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
