//! The outer instruction loop, for what the [inner one](super::inner_loop) leaves to it.

use super::event::{Observer, Recorded, Shown, Stop};
use super::fault::PlayError;
use super::fork::Fork;
use super::state::Machine;
use crate::error::{Cause, Error, Result};
use crate::limits::{Limit, VALUES};
use crate::rules::code::{Failure, Items, Op};
use crate::rules::program::operator::Arithmetic;

/// An observer keeps each tally and record, so one costs more steps than its time alone would ask.
const TALLY_STEPS: i64 = 32;

const INNER_LOOP: &str = "the inner loop stops at these only when the steps run out";

impl Machine<'_> {
    /// Runs to the next fork, or to the end of the turn.
    #[inline(always)]
    pub(crate) fn run(&mut self, observer: &mut impl Observer) -> Result<Stop> {
        loop {
            self.run_inner_loop::<false>(observer);
            if let Some(stop) = self.run_outer(observer)? {
                return Ok(stop);
            }
        }
    }

    /// Runs one instruction.
    pub(super) fn step(&mut self) -> Result<Option<Stop>> {
        let fuel = self.fuel;
        self.run_inner_loop::<true>(&mut ());
        if self.fuel < fuel { Ok(None) } else { self.run_outer(&mut ()) }
    }

    /// Runs the instruction at which the inner loop has stopped.
    #[inline(always)]
    fn run_outer(&mut self, observer: &mut impl Observer) -> Result<Option<Stop>> {
        let code = self.code;
        self.spend(1)?;
        let memory = &mut self.memory;
        match code.ops[self.at] {
            Op::Copy { .. } | Op::Load { .. } | Op::Store { .. } | Op::Jump(_) => {
                unreachable!("{INNER_LOOP}")
            }
            Op::Test { .. } | Op::JumpIf { .. } | Op::Switch { .. } | Op::Loop { .. } => {
                unreachable!("{INNER_LOOP}")
            }
            Op::Compute { operator, b, .. } => {
                return Err(self.bad_arithmetic(operator, self.memory[b]));
            }
            Op::Find { to, item, list } => {
                self.memory[to] = self.search(self.memory[item], list)?.unwrap_or(-1);
            }
            Op::Index { to, item, list, array } => {
                let index = memory[item];
                let offset = self.search(index, list)?;
                self.memory[to] = offset.ok_or_else(|| self.no_cell(array, index, list))?;
            }

            Op::Top { to, below } => memory[to] = memory.0.len() as i64 - i64::from(below),
            Op::Push(value) => {
                self.reserve_stack(1)?;
                self.memory.0.push(self.memory[value]);
            }
            Op::PushPlayers { with_me } => self.push_players(with_me)?,
            Op::Fill { value, list } => {
                let count = self.reserve_stack(self.memory.len_of(list))?;
                self.memory.0.extend(std::iter::repeat_n(self.memory[value], count));
            }
            Op::PushList { list, cells, array } => {
                self.push_list(list, self.memory[cells], array)?;
            }
            Op::Cut { start, end } => {
                let (start, end) = (memory[start] as usize, memory[end] as usize);
                let moved = memory.0.len() - end;
                memory.0.drain(start..end);
                self.spend(moved / 4)?;
            }
            Op::Release(mark) => memory.0.truncate(memory[mark] as usize),

            Op::Neighbour { to, of, forward } => {
                self.memory[to] = self.neighbour(self.memory[of] as u32, forward)?.into();
            }
            Op::Seated { to } => memory[to] = self.ring.seated() as i64,
            Op::Deck(deck, op) => self.run_on_deck(deck, op)?,
            Op::Strategy(op) => self.run_for_strategy(op)?,
            Op::Offer(value) => {
                self.offers.push(memory[value]);
                if self.offers.len() > VALUES {
                    return Err(self.fail(Limit::Values));
                }
            }
            Op::Fork(_) => {
                self.check_fork()?;
                let random = if self.fork() == Fork::Choice {
                    observer.chooser(self)
                } else {
                    observer.dice()
                };
                let Some(random) = random else { return Ok(Some(Stop::Fork)) };
                self.take_at_random(random);
                return Ok(None);
            }

            Op::Tally { label, amount, player } => {
                observer.tally(label, memory[player] as u32, memory[amount]);
                self.fuel -= TALLY_STEPS;
            }
            Op::Record { label, value, sort, player } => {
                observer
                    .record(Recorded { label, sort, value: memory[value] }, memory[player] as u32);
                self.fuel -= TALLY_STEPS;
            }
            Op::Show { list, sort, player } => {
                let to = memory[player].try_into().ok();
                let (start, words) = (memory.0.len(), &code.words);
                self.push_items(list)?;
                observer.shown(Shown { to, values: &self.memory.0[start..], sort, words });
                self.memory.0.truncate(start);
                self.fuel -= TALLY_STEPS;
            }
            Op::Reverse => {
                self.ring.reversed ^= true;
                observer.reversed();
            }
            Op::Remove(player) => {
                if self.ring.remove(memory[player] as u32) {
                    observer.removed(memory[player] as u32);
                }
                self.spend(self.ring.out.len())?;
            }
            Op::Pass(player) => return self.pass(self.memory[player] as u32, true).map(Some),
            Op::Again => return self.pass(self.ring.me, false).map(Some),
            Op::Begin => {
                let first = self.ring.everyone().next();
                let first = first.ok_or_else(|| self.fail(PlayError::NobodyLeft))?;
                return self.pass(first, true).map(Some);
            }
            Op::Win(players) => return self.win(players).map(Some),
            Op::End(label) => return Ok(Some(Stop::Ended(label))),
            Op::Fail(failure) => return Err(self.compiled_failure(failure)),
        }
        self.at += 1;
        Ok(None)
    }

    /// Counts work against the limit on steps in a turn.
    #[inline(always)]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<()> {
        self.fuel -= steps as i64;
        if self.fuel < 0 { Err(self.fail(Limit::Steps)) } else { Ok(()) }
    }

    /// The error for a cause at the current instruction.
    #[cold]
    pub(crate) fn fail(&self, cause: impl Cause) -> Error {
        cause.at(self.code.spans[self.at])
    }

    #[cold]
    fn bad_arithmetic(&self, operator: Arithmetic, divisor: i64) -> Error {
        let divides = matches!(operator, Arithmetic::Divide | Arithmetic::Remainder);
        self.fail(if divides && divisor == 0 {
            PlayError::DivisionByZero
        } else {
            PlayError::Overflow
        })
    }

    #[cold]
    fn no_cell(&self, array: u32, index: i64, list: Items) -> Error {
        let array = &self.code.arrays[array as usize];
        let (mut index, mut cells) =
            (self.show(index, array.index), self.show_cells(list, array.index));
        if let (before, after) = array.others
            && before + after > 0
        {
            index = format!("[{}{index}{}]", "_, ".repeat(before), ", _".repeat(after));
            cells += " along that index";
        }
        self.fail(PlayError::NoCell { array: array.name.to_string(), index, cells })
    }

    #[cold]
    fn compiled_failure(&self, failure: Failure) -> Error {
        self.fail(match failure {
            Failure::NoArm(value, sort) => PlayError::NoArm(self.show(self.memory[value], sort)),
            Failure::NoReturn => PlayError::NoReturn,
            Failure::NothingToCompare => PlayError::NothingToCompare,
        })
    }

    #[inline(always)]
    fn search(&mut self, item: i64, list: Items) -> Result<Option<i64>> {
        if list.stored {
            self.spend(self.memory.len_of(list) as usize / 4)?;
        }
        Ok(self.memory.find(item, list))
    }

    pub(super) fn reserve_stack(&mut self, values: u128) -> Result<usize> {
        if (self.memory.0.len() - self.stack_base) as u128 + values > VALUES as u128 {
            return Err(self.fail(Limit::Values));
        }
        self.spend(values as usize).map(|()| values as usize)
    }

    fn push_list(&mut self, list: Items, cells: i64, array: u32) -> Result<()> {
        let items = self.memory.len_of(list);
        if items != cells as u128 {
            let array = self.code.arrays[array as usize].name.to_string();
            return Err(self.fail(PlayError::Length { array, cells, items }));
        }
        self.push_items(list)
    }

    fn push_items(&mut self, list: Items) -> Result<()> {
        for offset in 0..self.reserve_stack(self.memory.len_of(list))? as u64 {
            self.memory.0.push(self.memory.item(list, offset));
        }
        Ok(())
    }

    fn push_players(&mut self, with_me: bool) -> Result<()> {
        self.reserve_stack(self.ring.size.into())?;
        let players = self.ring.everyone().filter(|&player| with_me || player != self.ring.me);
        self.memory.0.extend(players.map(i64::from));
        Ok(())
    }

    #[inline(always)]
    fn neighbour(&mut self, of: u32, forward: bool) -> Result<u32> {
        self.spend(self.ring.out.len())?;
        self.ring.neighbour(of, forward).ok_or_else(|| self.fail(PlayError::NobodyLeft))
    }

    #[inline(always)]
    fn pass(&mut self, player: u32, new_turn: bool) -> Result<Stop> {
        if !self.ring.is_in(player) {
            return Err(self.fail(PlayError::PlayerRemoved(player)));
        }
        self.give_play_to(player);
        Ok(Stop::Passed { new_turn })
    }

    fn win(&mut self, players: Items) -> Result<Stop> {
        let offsets = 0..self.memory.len_of(players) as u64;
        self.winners.clear();
        self.winners.extend(offsets.map(|offset| self.memory.item(players, offset) as u32));
        self.winners.sort_unstable();
        self.winners.dedup();
        if self.winners.is_empty() { Err(self.fail(PlayError::NoWinner)) } else { Ok(Stop::Won) }
    }
}
