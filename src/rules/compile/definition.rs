//! Works out the declarations, lays out the position, and compiles `setup` and `turn`.
//!
//! Declarations run on the same machine as play does, so there is one evaluator.

use std::mem;

use super::Compiler;
use super::liveness::mark_live_registers;
use crate::error::{Cause, Mark, Result};
use crate::limits::{Limit, PLAYERS, VALUES};
use crate::rules::code::{Array, Bag, Cells, Code, Items, Layout, Op, Slot};
use crate::rules::machine::Machine;
use crate::rules::tree::{self, Definition, List, Node, Program};
use crate::rules::types::Sort;
use crate::source::Span;
use crate::wording::Message;
use crate::work::Room;

#[derive(Debug)]
pub(in crate::rules) struct Compiled {
    pub(in crate::rules) code: Code,
    /// Memory as a game starts.
    pub(in crate::rules) memory: Vec<i64>,
    /// `players` first, then the parameters as declared.
    pub(in crate::rules) params: Vec<(String, i64)>,
    /// The sizes of the numbers that the rules name or fold, in rising order.
    pub(in crate::rules) constants: Vec<u64>,
    /// About the memory that all of this takes.
    pub(in crate::rules) bytes: usize,
}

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

/// `setting` gives the user's value for a parameter, if there is one.
pub(in crate::rules) fn compile(
    program: &Program,
    setting: impl Fn(&str) -> Option<i64>,
    room: Room,
) -> Result<Compiled> {
    let mut compiler = Compiler::new(program, room);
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
    compiler.play()?;
    let mut bytes = compiler.bytes();
    bytes += mark_live_registers(&mut compiler.code, room.holding(bytes))?;
    // The two extremes are only the starting points of `min` and `max`.
    let sizes = compiler.constant_slots.keys().map(|value| value.unsigned_abs());
    let mut constants: Vec<u64> = sizes.filter(|&size| size < i64::MAX as u64).collect();
    constants.sort_unstable();
    Ok(Compiled { code: compiler.code, memory: compiler.memory, params, constants, bytes })
}

impl Compiler<'_> {
    fn define(
        &mut self,
        definition: &Definition,
        setting: impl Fn(&str) -> Option<i64>,
        params: &mut Vec<(String, i64)>,
    ) -> Result<()> {
        let value = match definition {
            Definition::Players(count) => {
                let players = setting("players").map_or_else(|| self.work_out(count), Ok)?;
                match players {
                    ..1 => return Err(SettingError::NoPlayers(players).at(count.span)),
                    1..=PLAYERS => self.code.layout.players = players as usize,
                    _ => return Err(Limit::Players.at(count.span)),
                }
                params.insert(0, ("players".to_owned(), players));
                players
            }
            Definition::Param(name, default) => {
                let value = setting(name).map_or_else(|| self.work_out(default), Ok)?;
                params.push((name.clone(), value));
                value
            }
            Definition::Constant(value) => self.work_out(value)?,
            Definition::Require(condition, message) => {
                return match self.work_out(condition)? {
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

    fn bag(&mut self, bag: &tree::Bag) -> Result<Bag> {
        let mut weights = Vec::new();
        for (_, node) in &bag.entries {
            match self.work_out(node)? {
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

    /// Compiles a part that neither rolls nor changes anything, and gives where it starts.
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
            compiler.marks.clear();
            Ok(result)
        })?;
        self.link();
        Ok((start, result))
    }

    /// Runs a snippet as `seat`, and lets `read` look at the memory that it leaves.
    fn run_snippet<T>(&mut self, start: usize, seat: u32, read: impl Fn(&[i64]) -> T) -> Result<T> {
        let length = self.memory.len();
        let machine = Machine::new(&self.code, mem::take(&mut self.memory));
        self.memory = machine.work_out(start, seat, &mut self.fuel)?;
        let result = read(&self.memory);
        self.memory.truncate(length);
        Ok(result)
    }

    fn work_out(&mut self, node: &Node) -> Result<i64> {
        let (start, slot) = self.snippet(node.span, |compiler| compiler.glance(node))?;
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

    fn lay_out(&mut self) -> Result<()> {
        let players = self.code.layout.players;
        let mut variables = Vec::new();
        let mut decks = Vec::new();
        // Each `base` counts from the start of the table's cells or a player's, until both are known.
        let (mut table, mut stride) = (0, 0);
        for definition in &self.program.definitions {
            if let Definition::Deck(tree::Bag { name, span, sort, entries }) = definition {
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
        for tree::Variable { name, span, per_player, indices, initial } in &self.program.variables {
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
        self.room.hold(self.bytes() + cells.len() * size_of::<i64>())?;
        self.memory.resize(cells.end, 0);
        Ok(())
    }

    /// The length of a fixed list, or one more than the limit if it is longer.
    fn length_within_limit(&self, Items { first, last, .. }: Items) -> usize {
        let [first, last] = [first, last].map(|slot| i128::from(self.memory[slot.index()]));
        (last - first + 1).clamp(0, VALUES as i128 + 1) as usize
    }

    fn set_first_values(&mut self) -> Result<()> {
        for (number, deck) in (0..).zip(&self.code.decks) {
            self.memory[self.code.layout.deck(number)].copy_from_slice(&deck.weights);
        }
        for (number, variable) in self.program.variables.iter().enumerate() {
            let initial = &variable.initial;
            let (start, slot): (usize, Slot) =
                self.snippet(initial.span, |compiler| compiler.glance(initial))?;
            let Layout { stride, players, .. } = self.code.layout;
            let Cells { base, len, .. } = self.code.layout.variables[number];
            for seat in 0..if variable.per_player { players } else { 1 } {
                let value = self.run_snippet(start, seat as u32, |memory| memory[slot.index()])?;
                self.memory[base + seat * stride..][..len].fill(value);
            }
        }
        Ok(())
    }

    fn play(&mut self) -> Result<()> {
        self.code.setup = self.code.ops.len();
        self.in_setup = true;
        if let Some(setup) = &self.program.setup {
            self.span = setup.span.last_byte();
            self.run(setup)?;
        }
        self.emit(Op::Begin);
        self.code.turn = self.code.ops.len();
        self.in_setup = false;
        if let Some(turn) = &self.program.turn {
            self.span = turn.span.last_byte();
            self.run(turn)?;
        }
        self.pass()?;
        self.link();
        Ok(())
    }
}
