//! Runs one turn every way that it can go.

use super::outline::{Decider, Exit, Link, Outline};
use super::setting::{Root, Setting};
use crate::collections::{Interner, Map};
use crate::error::{Error, Result};
use crate::rules::{Fork, Machine, Ring, Stop};

/// A branch is kept in memory, so it costs more steps than its time alone would ask.
const BRANCH_STEPS: u64 = 16;

/// Where a turn starts.
#[derive(Clone, Copy, Debug)]
pub(super) enum Spot<'a> {
    Root(&'a Root),
    Position(&'a [u64]),
}

/// An error, and the branches that lead to it from the start of the turn.
#[derive(Debug)]
pub(super) struct Mishap {
    pub(super) error: Error,
    pub(super) way: Vec<u64>,
}

/// Expands one turn after another, reusing its buffers.
#[derive(Debug)]
pub(super) struct Turn<'s> {
    pub(super) setting: &'s Setting<'s>,
    pub(super) machine: Machine<'s>,
    /// Whether any turn so far has offered a choice between options.
    pub(super) met_choice: bool,
    /// The work of all turns so far.
    pub(super) steps: u64,
    pub(super) outline: Outline,
    /// Whose turn it is.
    mover: u32,
    /// The saved machine at each fork. Ways that reach the same one go on as one.
    saved: Interner<i64>,
    /// For each exit of the outline, the position that it leads to and then the exit's number.
    endings: Interner<u64>,
    /// Which of them are moves.
    moves: Vec<u32>,
    /// The numbers of the exits met so far, which saves asking the list that all threads share.
    plain_moves: Map<(u32, bool), u32>,
    other_exits: Map<Exit, u32>,
    record: Vec<i64>,
    key: Vec<u64>,
}

impl<'s> Turn<'s> {
    pub(super) fn new(setting: &'s Setting<'s>) -> Self {
        Self {
            setting,
            machine: setting.origin.clone(),
            met_choice: false,
            steps: 0,
            mover: 0,
            outline: Outline::default(),
            saved: Interner::default(),
            endings: Interner::default(),
            moves: Vec::new(),
            plain_moves: Map::default(),
            other_exits: Map::default(),
            record: Vec::new(),
            key: Vec::new(),
        }
    }

    /// The positions that the turn can lead to, each with its exit.
    pub(super) fn moves(&self) -> impl Iterator<Item = (Link, &[u64])> {
        self.moves.iter().map(|&exit| {
            let ending = self.endings.get(exit);
            (Link::Exit(exit), &ending[..ending.len() - 1])
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.outline.bytes() + self.saved.bytes() + self.endings.bytes()
    }

    /// Fills in the outline and the moves of a turn. `bytes_held` is the memory in use elsewhere.
    pub(super) fn expand(&mut self, spot: Spot<'_>, bytes_held: usize) -> Result<(), Mishap> {
        self.begin(spot);
        self.add_edge(0, 1).map_err(|error| Mishap { error, way: Vec::new() })?;
        self.outline.close_fork(Decider::Chance);
        while self.outline.forks() <= self.saved.len() as u32 {
            let mut branch = 0;
            self.add_fork(&mut branch, bytes_held).map_err(|error| {
                let mut way = self.outline.ways().to(Link::Inner(self.outline.forks()));
                way.push(branch);
                Mishap { error, way }
            })?;
        }
        self.steps +=
            self.machine.steps() + (self.machine.cells().len() * (1 + self.moves.len())) as u64;
        Ok(())
    }

    /// Puts the machine at the spot.
    pub(super) fn begin(&mut self, spot: Spot<'_>) {
        match spot {
            Spot::Position(key) => self.machine.unpack(key),
            Spot::Root(Root::Position(key)) => self.machine.unpack(key),
            Spot::Root(Root::Origin(branch)) => {
                self.machine.rewind(&self.setting.origin);
                branch.inspect(|&branch| self.machine.take(branch));
            }
        }
        self.mover = self.machine.ring().me();
        self.outline.reset(self.machine.ring().size());
        self.saved.clear();
        self.endings.clear();
        self.moves.clear();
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
                    // Every thread may be in as wide a turn.
                    let control = &self.setting.control;
                    control.check(bytes_held + self.bytes() * control.pool().size())?;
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
                Decider::Side(self.setting.sides.of(machine.ring().me(), machine))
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
            Stop::Passed { new_turn } => self.pass(new_turn),
            Stop::Won => {
                let mut sides = Vec::new();
                self.setting.sides.list_winners(&self.machine, &mut sides);
                self.finish(Exit::Win(sides))
            }
            Stop::Ended(label) => self.finish(Exit::End(label)),
        };
        Ok(self.outline.add_edge(branch, weight, to))
    }

    fn pass(&mut self, new_turn: bool) -> Link {
        let pair;
        let ring = if self.setting.is_solo {
            self.machine.pack_alone(self.mover, &mut self.key);
            pair = Ring::pair(self.machine.ring().me() != self.mover);
            &pair
        } else {
            self.machine.pack(&mut self.key);
            self.machine.ring()
        };
        let exit = || Exit::Move { ring: ring.clone(), new_turn };
        let number = match ring.code() {
            Some(code) => *self
                .plain_moves
                .entry((code, new_turn))
                .or_insert_with(|| self.setting.exit_number(&exit())),
            None => *self
                .other_exits
                .entry(exit())
                .or_insert_with_key(|exit| self.setting.exit_number(exit)),
        };
        let (exit, is_new) = self.leave_by(number);
        if is_new {
            self.moves.push(exit);
        }
        Link::Exit(exit)
    }

    fn finish(&mut self, exit: Exit) -> Link {
        let number =
            *self.other_exits.entry(exit).or_insert_with_key(|exit| self.setting.exit_number(exit));
        self.key.clear();
        Link::Exit(self.leave_by(number).0)
    }

    /// The outline's number for the exit to `key`, and whether it is new.
    fn leave_by(&mut self, number: u32) -> (u32, bool) {
        self.key.push(number.into());
        let (exit, is_new) = self.endings.intern(&self.key);
        if is_new {
            self.outline.exits.push(number);
        }
        (exit, is_new)
    }
}
