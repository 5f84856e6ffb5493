//! The machine's state. The other files add the methods that run, save, pack and describe it.

use std::ops::Range;

use super::memory::Memory;
use super::ring::Ring;
use super::style::Play;
use crate::error::Result;
use crate::limits::STEPS;
use crate::rules::code::{Code, Slot};

/// A game in progress.
///
/// In `turn { if d6 == 6 { win } }`, [`run`](Self::run) first stops at a fork with six
/// [`branches`](Self::branches). After [`take(5)`](Self::take) it runs on to
/// [`Won`](super::Stop::Won), and after any other branch to [`Passed`](super::Stop::Passed).
#[derive(Clone, Debug)]
pub(crate) struct Machine<'g> {
    pub(super) code: &'g Code,
    pub(super) memory: Memory,
    /// Where the stack starts.
    pub(super) stack_base: usize,
    pub(super) ring: Ring,
    /// The instruction to run next, which at a fork is the fork.
    pub(super) at: usize,
    /// The options of a choice, end to end.
    pub(super) offers: Vec<i64>,
    pub(super) winners: Vec<u32>,
    /// Steps left in this turn.
    pub(super) fuel: i64,
    /// The styles of play at this table, once each. A player's last cell has an index into them,
    /// since a position does not know which seat is which.
    pub(super) styles: Vec<Play>,
}

impl<'g> Machine<'g> {
    /// A machine about to run `setup`, with the players numbered by seat.
    pub(in crate::rules) fn new(code: &'g Code, mut memory: Vec<i64>) -> Self {
        memory[Slot::ME.index()] = 0;
        Self {
            code,
            stack_base: memory.len(),
            memory: Memory(memory),
            ring: Ring { size: code.layout.players as u32, ..Ring::default() },
            at: code.setup,
            offers: Vec::new(),
            winners: Vec::new(),
            fuel: STEPS,
            styles: vec![Play::default()],
        }
    }

    /// Runs a declaration's code as `seat`, and gives back the memory.
    pub(in crate::rules) fn evaluate_declaration(
        mut self,
        start: usize,
        seat: u32,
        fuel: &mut i64,
    ) -> Result<Vec<i64>> {
        (self.at, self.fuel) = (start, *fuel);
        self.give_play_to(seat);
        self.run(&mut ())?;
        *fuel = self.fuel;
        Ok(self.memory.0)
    }

    /// Gives each seat its style, unless there are none.
    pub(in crate::rules) fn with_styles(mut self, seats: &[Play]) -> Self {
        if !seats.is_empty() {
            // In order of name, so that positions sort alike whichever seat has which.
            self.styles = seats.to_vec();
            self.styles.sort_by_key(|style| style.name());
            self.styles.dedup();
        }
        for (seat, style) in (0..).zip(seats) {
            let index = self.styles.iter().take_while(|&other| other != style).count();
            self.memory.0[self.code.layout.player(seat).end - 1] = index as i64;
        }
        self
    }

    /// Goes to the top of the `turn` block.
    pub(crate) fn begin_turn(&mut self) {
        self.at = self.code.turn;
        self.fuel = STEPS;
        self.offers.clear();
        self.memory.0.truncate(self.stack_base);
    }

    /// Becomes a copy of an earlier self, without copying the constants.
    pub(crate) fn rewind(&mut self, earlier: &Self) {
        for part in [0..self.code.registers.max(1), earlier.changing_cells()] {
            self.memory.0[part.clone()].copy_from_slice(&earlier.memory.0[part]);
        }
        self.memory.0.truncate(self.stack_base);
        self.memory.0.extend_from_slice(&earlier.memory.0[self.stack_base..]);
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

    pub(in crate::rules) fn offers(&self) -> &[i64] {
        &self.offers
    }

    pub(in crate::rules) fn peek(&self, slot: Slot) -> i64 {
        self.memory[slot]
    }

    pub(crate) fn ring(&self) -> &Ring {
        &self.ring
    }

    /// Who shares the win, in rising order, after [`Won`](super::Stop::Won).
    pub(crate) fn winners(&self) -> &[u32] {
        &self.winners
    }

    pub(crate) fn team(&self, player: u32) -> Option<i64> {
        let layout = &self.code.layout;
        Some(self.memory.0[layout.variables[layout.team?].base + player as usize * layout.stride])
    }

    #[inline(always)]
    pub(crate) fn chooser_style(&self) -> Play {
        self.style_of(self.ring.me)
    }

    #[inline(always)]
    pub(super) fn style_of(&self, player: u32) -> Play {
        self.styles[self.memory.0[self.code.layout.player(player).end - 1] as usize]
    }

    /// Only then are the styles a part of the position.
    pub(super) fn styles_differ(&self) -> bool {
        self.styles.len() > 1
    }

    pub(super) fn give_play_to(&mut self, player: u32) {
        self.ring.me = player;
        self.memory[Slot::ME] = player.into();
    }

    /// The cells that a turn can change. With no variables of their own, players have none.
    pub(super) fn changing_cells(&self) -> Range<usize> {
        let layout = &self.code.layout;
        layout.cells(if layout.stride > 1 { self.ring.size() } else { 0 })
    }
}
