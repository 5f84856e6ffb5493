//! Runs one turn every way that it can go.

use super::outline::{Decider, Exit, Link, Outline};
use super::sides::Sides;
use crate::collections::{Interner, Map, heap_bytes};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::rules::{Fork, Game, Machine, Stop};

/// Stands for the table before `setup`. No real position ends in a zero word.
pub(super) const SETUP: &[u64] = &[0];

/// A branch is kept in memory, so it costs more steps than its time alone would ask.
const BRANCH_STEPS: u64 = 16;

/// An error, and the branches that lead to it from the start of the turn.
#[derive(Debug)]
pub(super) struct Mishap {
    pub(super) error: Error,
    pub(super) way: Vec<u64>,
}

/// Expands one turn after another, reusing its buffers.
#[derive(Debug)]
pub(super) struct Turn<'g> {
    pub(super) game: &'g Game,
    pub(super) random: Vec<bool>,
    pub(super) control: Control,
    pub(super) machine: Machine<'g>,
    pub(super) sides: Sides,
    /// Whether any turn so far has offered a choice between options.
    pub(super) met_choice: bool,
    pub(super) known_exits: Vec<Exit>,
    exit_numbers: Map<Exit, u32>,
    exit_bytes: usize,

    pub(super) outline: Outline,
    /// The saved machine at each fork. Ways that reach the same one go on as one.
    saved: Interner<i64>,
    /// For each exit of the outline, the position that it leads to and then its known number.
    endings: Interner<u64>,
    record: Vec<i64>,
    key: Vec<u64>,
}

impl<'g> Turn<'g> {
    pub(super) fn new(game: &'g Game, random: Vec<bool>, control: Control) -> Self {
        let machine = game.start(&random);
        Self {
            game,
            random,
            control,
            sides: Sides::new(&machine),
            machine,
            met_choice: false,
            known_exits: Vec::new(),
            exit_numbers: Map::default(),
            exit_bytes: 0,
            outline: Outline::default(),
            saved: Interner::default(),
            endings: Interner::default(),
            record: Vec::new(),
            key: Vec::new(),
        }
    }

    /// The positions that the turn can lead to, each with its exit.
    pub(super) fn moves(&self) -> impl Iterator<Item = (Link, &[u64])> {
        (0..).zip(&self.outline.exits).filter_map(|(exit, &known)| {
            let is_move = matches!(self.known_exits[known as usize], Exit::Move { .. });
            let (_, position) = self.endings.get(exit).split_last()?;
            is_move.then_some((Link::Exit(exit), position))
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.outline.bytes() + self.saved.bytes() + self.endings.bytes() + self.exit_bytes
    }

    /// Fills in the outline and the moves of the turn at `position`.
    /// `bytes_held` is the memory that the caller is using.
    pub(super) fn expand(&mut self, position: &[u64], bytes_held: usize) -> Result<(), Mishap> {
        self.begin(position);
        self.add_edge(0, 1).map_err(|error| Mishap { error, way: Vec::new() })?;
        self.outline.close_fork(Decider::Chance);
        while self.outline.forks() <= self.saved.len() as u32 {
            let mut branch = 0;
            self.add_fork(&mut branch, bytes_held).map_err(|error| {
                let mut way = self.outline.way_to(Link::Inner(self.outline.forks()));
                way.push(branch);
                Mishap { error, way }
            })?;
        }
        Ok(())
    }

    fn begin(&mut self, position: &[u64]) {
        if position == SETUP {
            self.machine = self.game.start(&self.random);
        } else {
            self.machine.unpack(position);
        }
        self.outline.reset(self.machine.ring().size());
        self.saved.clear();
        self.endings.clear();
    }

    /// Follows each branch of the next fork, keeping `branch` at the one in hand.
    fn add_fork(&mut self, branch: &mut u64, bytes_held: usize) -> Result<()> {
        let number = self.outline.forks() - 1;
        self.machine.restore(self.saved.get(number));
        let branches = self.machine.branches();
        let steps_each = BRANCH_STEPS + self.saved.get(number).len() as u64;
        self.machine.spend(branches.saturating_mul(steps_each).min(u32::MAX.into()) as usize)?;
        let decider = self.decider(branches);
        while *branch < branches {
            let weight = self.machine.weight(*branch);
            if weight > 0 {
                self.machine.take(*branch);
                let edges = self.add_edge(*branch as u32, weight)?;
                if *branch + 1 < branches {
                    self.machine.restore(self.saved.get(number));
                }
                if edges.is_multiple_of(256) {
                    self.control.check(bytes_held + self.bytes())?;
                }
            }
            *branch += 1;
        }
        self.outline.close_fork(decider);
        Ok(())
    }

    fn decider(&mut self, branches: u64) -> Decider {
        let machine = &self.machine;
        match machine.fork() {
            Fork::Total(dice) => Decider::Total(dice),
            Fork::Choice if branches > 1 => {
                self.met_choice = true;
                if machine.chooses_at_random() {
                    return Decider::Chance;
                }
                Decider::Side(self.sides.of(machine.ring().me(), machine))
            }
            Fork::Choice | Fork::Even | Fork::Weighted => Decider::Chance,
        }
    }

    /// Runs the machine to its next stop, and records that as an edge. Gives how many there are.
    fn add_edge(&mut self, branch: u32, weight: u64) -> Result<usize> {
        let to = match self.machine.run(&mut self.outline)? {
            Stop::Fork => {
                self.machine.save(&mut self.record);
                Link::Inner(self.saved.intern(&self.record).0 + 1)
            }
            Stop::Passed { new_turn } => {
                self.leave_by(Exit::Move { ring: self.machine.ring().clone(), new_turn })
            }
            Stop::Won => {
                let winners = self.machine.winners().iter();
                let mut sides: Vec<u32> =
                    winners.map(|&p| self.sides.of(p, &self.machine)).collect();
                sides.sort_unstable();
                sides.dedup();
                self.leave_by(Exit::Win(sides))
            }
            Stop::Ended(label) => self.leave_by(Exit::End(label)),
        };
        Ok(self.outline.add_edge(branch, weight, to))
    }

    fn leave_by(&mut self, exit: Exit) -> Link {
        match exit {
            Exit::Move { .. } => self.machine.pack(&mut self.key),
            Exit::Win(_) | Exit::End(_) => self.key.clear(),
        }
        let known = *self.exit_numbers.entry(exit).or_insert_with_key(|exit| {
            let owned = match exit {
                Exit::Move { ring, .. } => ring.heap_bytes(),
                Exit::Win(sides) => heap_bytes(sides),
                Exit::End(_) => 0,
            };
            self.exit_bytes += 3 * size_of::<Exit>() + 2 * owned;
            self.known_exits.push(exit.clone());
            self.known_exits.len() as u32 - 1
        });
        self.key.push(known.into());
        let (exit, is_new) = self.endings.intern(&self.key);
        if is_new {
            self.outline.exits.push(known);
        }
        Link::Exit(exit)
    }
}
