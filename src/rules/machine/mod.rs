//! The machine that runs a turn.
//!
//! It runs until the turn ends or forks at a roll or a choice. What to do at a fork is the caller's
//! business: a narrator takes one way, and a solver saves the machine and takes them all.

mod describe;
mod fault;
mod fork;
mod pack;
mod plain;
mod ring;
mod run;

use std::ops::{Index, IndexMut, Range};

pub(crate) use self::describe::Change;
pub(crate) use self::fork::Fork;
pub(crate) use self::ring::Ring;
use super::code::{Code, Items, Slot};
use crate::error::Result;
use crate::limits::STEPS;
use crate::random::Random;

/// Why the machine stopped.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[repr(u8)] // Otherwise the fields overlap, and reading one back stalls the processor.
pub(crate) enum Stop {
    Fork,
    /// Play has gone to the player who is now `me`. With `again` it is still the same turn.
    Passed {
        new_turn: bool,
    },
    /// See [`Machine::winners`].
    Won,
    Ended(u32),
}

/// Hears of what leaves no trace in the variables.
pub(crate) trait Observer {
    fn tally(&mut self, _label: u32, _player: u32, _amount: i64) {}
    fn removed(&mut self, _player: u32) {}
    fn reversed(&mut self) {}

    /// With a generator the machine stops at no fork but one that [`Machine::awaits_best_play`],
    /// and takes what [`Machine::draw`] gives.
    fn random(&mut self) -> Option<&mut Random> {
        None
    }
}

impl Observer for () {}

#[derive(Clone, Debug)]
struct Memory(Vec<i64>);

impl Index<Slot> for Memory {
    type Output = i64;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &i64 {
        &self.0[slot.index()]
    }
}

impl IndexMut<Slot> for Memory {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut i64 {
        &mut self.0[slot.index()]
    }
}

impl Memory {
    /// Wider than the values, since a range can hold more than `i64::MAX` of them.
    fn len_of(&self, list: Items) -> u128 {
        (i128::from(self[list.last]) - i128::from(self[list.first]) + 1).max(0) as u128
    }

    fn item(&self, list: Items, offset: u64) -> i64 {
        let at = self[list.first].wrapping_add_unsigned(offset);
        if list.stored { self.0[at as usize] } else { at }
    }

    /// Where the item stands in the list. It saturates, which only a list too long to index does.
    #[inline(always)]
    fn find(&self, item: i64, list: Items) -> Option<i64> {
        let (first, last) = (self[list.first], self[list.last]);
        if list.stored {
            let stored = &self.0[first as usize..(last + 1) as usize];
            stored.iter().position(|&value| value == item).map(|offset| offset as i64)
        } else {
            (first <= item && item <= last).then(|| item.saturating_sub(first))
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Machine<'g> {
    code: &'g Code,
    memory: Memory,
    /// Where the stack starts.
    floor: usize,
    ring: Ring,
    /// The instruction to run next, which at a fork is the fork.
    at: usize,
    /// The options of a choice, end to end.
    offers: Vec<i64>,
    winners: Vec<u32>,
    /// Steps left in this turn.
    fuel: i64,
    /// Whether players differ in how they choose, which makes that a part of the position.
    styles_differ: bool,
}

impl<'g> Machine<'g> {
    /// A machine about to run `setup`, with the players numbered by seat.
    pub(super) fn new(code: &'g Code, mut memory: Vec<i64>) -> Self {
        memory[Slot::ME.index()] = 0;
        Self {
            code,
            floor: memory.len(),
            memory: Memory(memory),
            ring: Ring { size: code.layout.players as u32, ..Ring::default() },
            at: code.setup,
            offers: Vec::new(),
            winners: Vec::new(),
            fuel: STEPS,
            styles_differ: false,
        }
    }

    /// Runs a declaration's code as `seat`, and gives back the memory.
    pub(super) fn work_out(mut self, start: usize, seat: u32, fuel: &mut i64) -> Result<Vec<i64>> {
        (self.at, self.fuel) = (start, *fuel);
        self.give_play_to(seat);
        self.run(&mut ())?;
        *fuel = self.fuel;
        Ok(self.memory.0)
    }

    /// Says, seat by seat, who chooses at random.
    pub(super) fn with_random_seats(mut self, random: &[bool]) -> Self {
        for (seat, &is_random) in (0..).zip(random) {
            self.memory.0[self.code.layout.player(seat).end - 1] = is_random.into();
        }
        self.styles_differ = random.contains(&true) && random.contains(&false);
        self
    }

    /// Goes to the top of the `turn` block.
    pub(crate) fn begin_turn(&mut self) {
        self.at = self.code.turn;
        self.fuel = STEPS;
        self.offers.clear();
        self.memory.0.truncate(self.floor);
    }

    /// Becomes a copy of an earlier self, without copying the constants.
    pub(crate) fn rewind(&mut self, earlier: &Self) {
        for part in [0..self.code.registers.max(1), earlier.changing_cells()] {
            self.memory.0[part.clone()].copy_from_slice(&earlier.memory.0[part]);
        }
        self.memory.0.truncate(self.floor);
        self.memory.0.extend_from_slice(&earlier.memory.0[self.floor..]);
        self.ring.clone_from(&earlier.ring);
        self.offers.clone_from(&earlier.offers);
        (self.at, self.fuel) = (earlier.at, earlier.fuel);
    }

    pub(crate) fn is_in_setup(&self) -> bool {
        self.at < self.code.turn
    }

    /// The steps taken since the turn began.
    pub(crate) fn steps(&self) -> u64 {
        (STEPS - self.fuel) as u64
    }

    pub(super) fn offers(&self) -> &[i64] {
        &self.offers
    }

    pub(super) fn peek(&self, slot: Slot) -> i64 {
        self.memory[slot]
    }

    pub(crate) fn ring(&self) -> &Ring {
        &self.ring
    }

    /// Who shares the win, in rising order, after [`Stop::Won`].
    pub(crate) fn winners(&self) -> &[u32] {
        &self.winners
    }

    pub(crate) fn team(&self, player: u32) -> Option<i64> {
        let layout = &self.code.layout;
        Some(self.memory.0[layout.variables[layout.team?].base + player as usize * layout.stride])
    }

    pub(crate) fn chooses_at_random(&self) -> bool {
        self.memory.0[self.code.layout.player(self.ring.me).end - 1] != 0
    }

    fn give_play_to(&mut self, player: u32) {
        self.ring.me = player;
        self.memory[Slot::ME] = player.into();
    }

    /// The cells that a turn can change. With no variables of their own, players have none.
    fn changing_cells(&self) -> Range<usize> {
        let layout = &self.code.layout;
        layout.cells(if layout.stride > 1 { self.ring.size() } else { 0 })
    }
}
