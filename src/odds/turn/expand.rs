//! Runs one turn every way that it can go, by a breadth-first search over the machine's forks.
//!
//! It takes the point where a turn starts, and gives the turn's [`TurnDag`] and the positions that
//! it leads to. Ways that reach a fork with the machine in the same state go on as one, so a loop
//! over twenty dice costs its totals and not its 6^20 orders.

use std::sync::Arc;

use super::dag::{Decider, ExitSlot, Link, TurnDag};
use super::exit::{Exit, ExitId, ExitTable};
use crate::collections::{Id, Interner, Map};
use crate::error::{Cause, Error, Result};
use crate::limits::{Limit, STEPS};
use crate::odds::query::{Query, Root};
use crate::rules::{Fork, Machine, Pool, Ring, Stop};
use crate::work::Ledger;

/// A branch is kept in memory, so it costs more steps than its time alone would ask.
const BRANCH_STEPS: u64 = 16;
/// Memory and cancellation are checked each time that a turn has this many more edges.
const EDGES_A_CHECK: usize = 256;

/// Where a turn starts.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TurnStart<'a> {
    Root(&'a Root),
    Position(&'a [u64]),
}

/// An error, and the branches that lead to it from the start of the turn.
#[derive(Debug)]
pub(crate) struct TurnError {
    pub(crate) error: Error,
    pub(crate) way: Vec<u64>,
}

/// Expands one turn after another, reusing its buffers.
#[derive(Debug)]
pub(crate) struct Expander<'s> {
    pub(crate) query: &'s Query<'s>,
    pub(crate) machine: Machine<'s>,
    /// Whether any turn so far has offered a choice between options.
    pub(crate) met_choice: bool,
    /// The work of all turns so far.
    pub(crate) steps: u64,
    pub(crate) dag: TurnDag,
    /// What a turn has to fit into.
    pub(crate) memory: Ledger,
    /// The most memory that the last turn was seen to take. It is 0 for one too small to check.
    pub(crate) peak_bytes: usize,
    exits: Arc<ExitTable>,
    /// Of the steps of the turn in hand, those for the branches of draws and pools.
    deal_steps: u64,
    /// Whose turn it is.
    mover: u32,
    /// The saved machine at each fork. Ways that reach the same one go on as one.
    saved: Interner<i64>,
    /// For each exit of the DAG, the position that it leads to and then the exit's number.
    endings: Interner<u64>,
    /// Which of them are moves.
    moves: Vec<u32>,
    /// The numbers of the exits met so far, which saves asking the list that all threads share.
    plain_moves: Map<(u32, bool), ExitId>,
    other_exits: Map<Exit, ExitId>,
    record: Vec<i64>,
    key: Vec<u64>,
}

impl<'s> Expander<'s> {
    pub(crate) fn new(query: &'s Query<'s>) -> Self {
        Self::sharing(query, Arc::default())
    }

    /// One of several that must give an exit the same number.
    pub(crate) fn sharing(query: &'s Query<'s>, exits: Arc<ExitTable>) -> Self {
        Self {
            memory: query.control.ledger(),
            peak_bytes: 0,
            exits,
            query,
            machine: query.origin.clone(),
            met_choice: false,
            steps: 0,
            deal_steps: 0,
            mover: 0,
            dag: TurnDag::default(),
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
    pub(crate) fn moves(&self) -> impl Iterator<Item = (Link, &[u64])> {
        self.moves.iter().map(|&exit| {
            let ending = self.endings.get(exit);
            (Link::Exit(ExitSlot::new(exit as usize)), &ending[..ending.len() - 1])
        })
    }

    /// Frees the buffers, which keep the size of the widest turn so far.
    pub(crate) fn shrink(&mut self) {
        (self.dag, self.saved, self.endings, self.moves) = Default::default();
    }

    fn check_limits(&mut self) -> Result<()> {
        let bytes = self.dag.bytes() + self.saved.bytes_needed() + self.endings.bytes_needed();
        self.peak_bytes = self.peak_bytes.max(bytes);
        self.query.control.check_cancelled()?;
        self.memory.foresee(bytes)
    }

    /// Fills in the DAG and the moves of a turn.
    pub(crate) fn expand(&mut self, turn_start: TurnStart<'_>) -> Result<(), TurnError> {
        self.begin(turn_start);
        self.add_edge(0, 1).map_err(|error| TurnError { error, way: Vec::new() })?;
        self.dag.close_fork(Decider::Chance);
        while self.dag.forks() <= self.saved.len() as u32 {
            let mut branch = 0;
            self.add_fork(&mut branch).map_err(|error| {
                let mut way = self.dag.ways().to(Link::Inner(self.dag.forks()));
                way.push(branch);
                TurnError { error: self.blame_deal(error), way }
            })?;
        }
        self.steps +=
            self.machine.steps() + (self.machine.cells().len() * (1 + self.moves.len())) as u64;
        Ok(())
    }

    /// A turn that runs out of steps among its cards or in `setup` cannot be split up, so it gets
    /// other advice.
    #[cold]
    fn blame_deal(&self, error: Error) -> Error {
        let is_dealing = self.machine.is_in_setup() || self.deal_steps > STEPS as u64 / 4;
        match error.span() {
            Some(span) if is_dealing && self.machine.steps() > STEPS as u64 => {
                Limit::WideDeal.at(span)
            }
            _ => error,
        }
    }

    /// Puts the machine where the turn starts.
    pub(crate) fn begin(&mut self, turn_start: TurnStart<'_>) {
        match turn_start {
            TurnStart::Position(key) => self.machine.unpack(key),
            TurnStart::Root(Root::Position(key)) => self.machine.unpack(key),
            TurnStart::Root(Root::Origin(branch)) => {
                self.machine.rewind(&self.query.origin);
                branch.inspect(|&branch| self.machine.take(branch));
            }
        }
        self.mover = self.machine.ring().me();
        self.dag.reset(self.machine.ring().size());
        (self.peak_bytes, self.deal_steps) = (0, 0);
        self.saved.clear();
        self.endings.clear();
        self.moves.clear();
    }

    /// Follows each branch of the next fork, keeping `branch` at the one in hand.
    fn add_fork(&mut self, branch: &mut u64) -> Result<()> {
        let number = self.dag.forks() - 1;
        self.machine.restore(self.saved.get(number));
        let (fork, branches) = (self.machine.fork(), self.machine.branches());
        let pool = (fork == Fork::Pool).then(|| self.machine.pool().into_owned());
        let steps_each = BRANCH_STEPS
            + self.saved.get(number).len() as u64
            + pool.as_ref().map_or(0, Pool::steps_a_result);
        let steps = branches.saturating_mul(steps_each).min(u32::MAX.into());
        self.deal_steps += if self.machine.is_dealing() { steps } else { 0 };
        self.machine.spend(steps as usize)?;
        let decider = self.decider(fork, branches);
        let mut cards = pool.as_ref().map_or_else(Vec::new, Pool::first);
        while *branch < branches {
            let weight = match &pool {
                Some(pool) => self.dag.keep_weight(pool.ways(&cards)),
                None => self.machine.weight(*branch),
            };
            if weight > 0 {
                match &pool {
                    Some(pool) => {
                        self.machine.take_cards(&cards);
                        pool.advance(&mut cards);
                    }
                    None => self.machine.take(*branch),
                }
                let edges = self.add_edge(*branch as u32, weight)?;
                if *branch + 1 < branches {
                    self.machine.restore(self.saved.get(number));
                }
                if edges.is_multiple_of(EDGES_A_CHECK) {
                    self.check_limits()?;
                }
            }
            *branch += 1;
        }
        self.dag.close_fork(decider);
        Ok(())
    }

    /// Best play takes a player who searches for one who plays their best.
    fn decider(&mut self, fork: Fork, branches: u64) -> Decider {
        let machine = &self.machine;
        self.met_choice |= fork == Fork::Choice && branches > 1;
        match fork {
            Fork::Total(dice) => Decider::Total(dice),
            Fork::Choice if machine.awaits_decision() => {
                Decider::Side(self.query.sides.of(machine.actor(), machine))
            }
            Fork::Choice | Fork::Even | Fork::Weighted | Fork::Pool => Decider::Chance,
        }
    }

    /// Runs the machine to its next stop, and records that as an edge. Gives how many there are.
    fn add_edge(&mut self, branch: u32, weight: u64) -> Result<usize> {
        let to = match self.machine.run(&mut self.dag)? {
            Stop::Fork => {
                self.machine.save(&mut self.record);
                Link::Inner(self.saved.intern(&self.record).0 + 1)
            }
            Stop::Passed { new_turn } => self.pass(new_turn),
            Stop::Won => {
                let mut sides = Vec::new();
                self.query.sides.list_winners(&self.machine, &mut sides);
                self.finish(Exit::Win(sides))
            }
            Stop::Ended(label) => self.finish(Exit::End(label)),
        };
        if self.query.sides.scoring_teams() > 0 {
            self.dag.copy_credits(|account| account.of_team(&self.query.sides, &self.machine));
        }
        Ok(self.dag.add_edge(branch, weight, to))
    }

    fn pass(&mut self, new_turn: bool) -> Link {
        let pair;
        let ring = if self.query.is_solo {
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
                .or_insert_with(|| self.exits.intern(&exit())),
            None => {
                *self.other_exits.entry(exit()).or_insert_with_key(|exit| self.exits.intern(exit))
            }
        };
        let (exit, is_new) = self.leave_by(number);
        if is_new {
            self.moves.push(exit);
        }
        Link::Exit(ExitSlot::new(exit as usize))
    }

    fn finish(&mut self, exit: Exit) -> Link {
        let number =
            *self.other_exits.entry(exit).or_insert_with_key(|exit| self.exits.intern(exit));
        self.key.clear();
        Link::Exit(ExitSlot::new(self.leave_by(number).0 as usize))
    }

    /// The DAG's number for the exit to `key`, and whether it is new.
    fn leave_by(&mut self, number: ExitId) -> (u32, bool) {
        self.key.push(number.index() as u64);
        let (exit, is_new) = self.endings.intern(&self.key);
        if is_new {
            self.dag.exits.push(number);
        }
        (exit, is_new)
    }
}
