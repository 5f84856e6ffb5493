//! The machine's state. The other files add the methods that run, save, pack and describe it.

use std::ops::Range;

use super::memory::Memory;
use super::ring::Ring;
use crate::error::Result;
use crate::limits::STEPS;
use crate::rules::code::deck::Origin;
use crate::rules::code::{Code, Slot};
use crate::rules::program::Signature;
use crate::rules::style::{Manner, Style};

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
    /// For each option, 0 if it is ruled out and otherwise 1. Empty unless something has looked.
    pub(super) option_weights: Vec<i64>,
    /// The options that a line of a strategy has scored so far.
    pub(super) ratings: Vec<(u32, i64)>,
    /// Room for the result of several dice or cards.
    pub(super) sampled: Vec<i64>,
    pub(super) winners: Vec<u32>,
    /// Steps left in this turn.
    pub(super) fuel: i64,
    /// The styles of play at this table, once each. A player's last cell has an index into them,
    /// since a position does not know which seat is which.
    pub(super) styles: Vec<SeatStyle>,
}

#[derive(Clone, Debug)]
pub(super) struct SeatStyle {
    style: Style,
    /// The number of its strategy in the rules, or -1.
    pub(super) strategy: i64,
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
            option_weights: Vec::new(),
            ratings: Vec::new(),
            sampled: Vec::new(),
            winners: Vec::new(),
            fuel: STEPS,
            styles: vec![SeatStyle { style: Style::default(), strategy: -1 }],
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

    /// Gives each seat its style, unless there are none. They have been checked against the rules.
    pub(in crate::rules) fn with_styles(mut self, seats: &[Style]) -> Self {
        // In their own order, so that positions sort alike whichever seat has which.
        let mut styles = Vec::from_iter(seats);
        styles.sort();
        styles.dedup();
        for (seat, style) in (0..).zip(seats) {
            let index = styles.partition_point(|&other| other < style);
            self.memory.0[self.code.layout.player(seat).end - 1] = index as i64;
        }
        let seated = |style: &Style| {
            let is_followed = |it: &Signature| matches!(&style.0, Manner::Strategy { name, .. } if *name == it.name);
            let strategy = self.code.words.strategies.iter().position(is_followed);
            SeatStyle {
                style: style.clone(),
                strategy: strategy.map_or(-1, |number| number as i64),
            }
        };
        if !seats.is_empty() {
            self.styles = styles.into_iter().map(seated).collect();
        }
        self
    }

    /// Goes to the top of the `turn` block.
    pub(crate) fn begin_turn(&mut self) {
        self.at = self.code.turn;
        self.fuel = STEPS;
        self.clear_options();
        self.memory.0.truncate(self.stack_base);
    }

    #[inline(always)]
    pub(super) fn clear_options(&mut self) {
        self.offers.clear();
        self.option_weights.clear();
    }

    /// Becomes a copy of an earlier self, without copying the constants.
    pub(crate) fn rewind(&mut self, earlier: &Machine<'_>) {
        let (code, layout) = (self.code, &self.code.layout);
        // Unpacking a position moves the styles about, even where players have nothing else.
        let cells = if self.styles_differ() {
            layout.cells(layout.players)
        } else {
            earlier.changing_cells()
        };
        let decks = code.decks.iter().filter(|deck| deck.origin == Origin::Local);
        for part in [0..code.registers.max(1), cells].into_iter().chain(decks.map(|it| it.cells()))
        {
            self.memory.0[part.clone()].copy_from_slice(&earlier.memory.0[part]);
        }
        self.memory.0.truncate(self.stack_base);
        self.memory.0.extend_from_slice(&earlier.memory.0[self.stack_base..]);
        self.ring.clone_from(&earlier.ring);
        self.offers.clone_from(&earlier.offers);
        self.option_weights.clone_from(&earlier.option_weights);
        (self.at, self.fuel) = (earlier.at, earlier.fuel);
    }

    pub(crate) fn is_in_setup(&self) -> bool {
        self.at < self.code.turn
    }

    /// The steps taken since the turn began.
    pub(crate) fn steps(&self) -> u64 {
        (STEPS - self.fuel) as u64
    }

    /// For a walk that comes back to an earlier turn, in which so many steps had been taken.
    pub(crate) fn set_steps(&mut self, steps: u64) {
        self.fuel = STEPS - steps as i64;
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
    pub(super) fn seat_style(&self, player: u32) -> &SeatStyle {
        &self.styles[self.memory.0[self.code.layout.player(player).end - 1] as usize]
    }

    #[inline(always)]
    pub(crate) fn style_of(&self, player: u32) -> &Style {
        &self.seat_style(player).style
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
