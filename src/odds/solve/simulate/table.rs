//! A transition table: every fork of a small game, listed once so that a roll is a look-up.
//!
//! A game on the table takes the same numbers from the generator as on the machine, and ends the
//! same way, so no figure shows which was used.

use super::playout::{FIRST_CHECK, Playout, Terminal};
use crate::collections::{Extent, Interner, Map, heap_bytes};
use crate::limits::GAME_STEPS;
use crate::odds::query::{Account, Query};
use crate::random::Lot;
use crate::rules::{Machine, Observer, Stop};
use crate::work::Ledger;

/// A larger table would not stay in the cache, and then the machine is as fast.
const MOST_EDGES: u64 = 1 << 19;
const MOST_BYTES: usize = 32 << 20;
const MOST_STEPS: u64 = 1 << 26;
/// A game that passes this often, or has a turn this long, is left to the machine and its checks.
const MOST_PASSES: u64 = FIRST_CHECK - 1;
const MOST_TURN_STEPS: u64 = GAME_STEPS / FIRST_CHECK;

/// From one branch of a fork to the next fork, or to the end.
#[derive(Clone, Copy, Debug)]
struct Edge {
    /// The first edge of that fork, or the ending.
    to: u32,
    kind: u32,
}

/// What many edges have in common. Keeping it apart lets the edges stay in the cache.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
struct EdgeKind {
    turns: u64,
    passes: u64,
    credits: Extent,
    /// The draw at the next fork, unless the game ends.
    lot: Option<Lot<'static>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TransitionTable {
    /// The first is the start.
    edges: Vec<Edge>,
    kinds: Vec<EdgeKind>,
    endings: Vec<Terminal>,
    credits: Interner<(Account, i64)>,
}

impl TransitionTable {
    /// `None` if the game is too large to repay it in this many games, can go wrong, records, needs
    /// histories, or can come to a pool or a decision.
    pub(crate) fn new(
        query: &Query<'_>,
        start: Machine<'_>,
        games: u64,
        memory: &Ledger,
    ) -> Option<Self> {
        (!query.has_records && !query.needs_histories()).then_some(())?;
        let mut builder = TableBuilder {
            query,
            memory,
            machine: start,
            most_edges: games.min(MOST_EDGES),
            draft: Draft::default(),
        };
        builder.add_edge()?;
        let mut fork = 0;
        while fork < builder.draft.saved.len() {
            builder.add_fork(fork as u32)?;
            fork += 1;
        }
        Some(builder.draft.table)
    }

    /// One each for so many threads, or none if they would take much memory. Threads that share the
    /// edges wait up to three times as long for them.
    pub(crate) fn copies(&self, threads: usize, memory: &Ledger) -> Vec<Self> {
        let Self { edges, kinds, endings, credits } = self;
        let bytes = threads
            * (heap_bytes(edges)
                + credits.bytes()
                + 4 * heap_bytes(kinds)
                + 2 * heap_bytes(endings));
        let is_worth_it = bytes <= MOST_BYTES && memory.foresee(4 * bytes).is_ok();
        if is_worth_it { vec![self.clone(); threads] } else { Vec::new() }
    }

    /// How a game ends, and the turns begun. `None` if it goes on too long.
    #[inline]
    pub(crate) fn play(&self, playout: &mut Playout<'_>) -> Option<(&Terminal, u64)> {
        let (mut edge, mut turns, mut passes) = (self.edges[0], 0, 0);
        loop {
            let kind = &self.kinds[edge.kind as usize];
            (turns, passes) = (turns + kind.turns, passes + kind.passes);
            if passes > MOST_PASSES {
                return None;
            }
            for &(Account { player, label }, amount) in &self.credits[kind.credits] {
                playout.tally(label, player, amount);
            }
            let Some(lot) = &kind.lot else {
                return Some((&self.endings[edge.to as usize], turns));
            };
            edge = self.edges[edge.to as usize + lot.draw(&mut playout.random) as usize];
        }
    }
}

#[derive(Default)]
struct Credits(Vec<(Account, i64)>);

impl Observer for Credits {
    fn tally(&mut self, label: u32, player: u32, amount: i64) {
        self.0.push((Account { player, label }, amount));
    }
}

/// A table in the making.
#[derive(Default)]
struct Draft {
    table: TransitionTable,
    /// At each fork, the saved machine and then the steps that its turn has taken.
    saved: Interner<i64>,
    first_edges: Vec<u32>,
    /// The branches of all the forks that have been met.
    branches: u64,
    kind_numbers: Map<EdgeKind, u32>,
    steps: u64,
    record: Vec<i64>,
    credits: Credits,
}

impl Draft {
    /// A kind's weights are cells of a record, and an ending lists at most every player.
    fn bytes(&self, players: usize) -> usize {
        let TransitionTable { edges, kinds, endings, credits } = &self.table;
        let endings = endings.len() * (64 + 4 * players);
        3 * self.saved.bytes()
            + heap_bytes(edges)
            + 4 * heap_bytes(kinds)
            + credits.bytes()
            + endings
    }
}

struct TableBuilder<'a, 'g> {
    query: &'a Query<'a>,
    memory: &'a Ledger,
    machine: Machine<'g>,
    most_edges: u64,
    draft: Draft,
}

impl TableBuilder<'_, '_> {
    fn restore(&mut self, fork: u32) -> Option<()> {
        let (&steps, record) = self.draft.saved.get(fork).split_last()?;
        self.machine.begin_turn();
        self.machine.restore(record);
        self.machine.spend(steps as usize).ok()
    }

    fn add_fork(&mut self, fork: u32) -> Option<()> {
        self.restore(fork)?;
        for branch in 0..self.machine.branches() {
            self.restore(fork)?;
            if self.machine.weight(branch) > 0 {
                self.machine.take(branch);
                self.add_edge()?;
            } else {
                let edges = &mut self.draft.table.edges;
                edges.push(edges[0]);
            }
        }
        Some(())
    }

    fn add_edge(&mut self) -> Option<()> {
        let (stop, turns, passes) = self.run_on()?;
        let (to, lot) = if stop == Stop::Fork {
            (!self.machine.awaits_decision()).then_some(())?;
            let lot = self.machine.lot()?.into_owned();
            (self.first_edge()?, Some(lot))
        } else {
            let endings = &mut self.draft.table.endings;
            endings.push(Terminal::new(stop, &self.machine, self.query));
            (endings.len() as u32 - 1, None)
        };
        let Draft { table, kind_numbers, credits, .. } = &mut self.draft;
        let kind = EdgeKind { turns, passes, credits: table.credits.share(&credits.0)?, lot };
        let kind = *kind_numbers.entry(kind).or_insert_with_key(|kind| {
            table.kinds.push(kind.clone());
            table.kinds.len() as u32 - 1
        });
        table.edges.push(Edge { to, kind });
        let bytes = self.draft.bytes(self.query.game.players());
        self.query.control.check_cancelled().ok()?;
        (bytes <= MOST_BYTES && self.memory.foresee(bytes).is_ok()).then_some(())
    }

    /// Runs to a fork or the end, and counts the turns and the passes on the way.
    fn run_on(&mut self) -> Option<(Stop, u64, u64)> {
        let Self { machine, draft, .. } = self;
        let (mut turns, mut passes) = (0, 0);
        draft.credits.0.clear();
        loop {
            let stop = machine.run(&mut draft.credits).ok()?;
            draft.steps += machine.steps() + machine.cells().len() as u64;
            if machine.steps() > MOST_TURN_STEPS || passes > MOST_PASSES || draft.steps > MOST_STEPS
            {
                return None;
            }
            let Stop::Passed { new_turn } = stop else { return Some((stop, turns, passes)) };
            (turns, passes) = (turns + u64::from(new_turn), passes + 1);
            machine.begin_turn();
        }
    }

    /// Where the edges of the fork that the machine is at will start. Forks are listed in order.
    fn first_edge(&mut self) -> Option<u32> {
        let Draft { saved, first_edges, branches, record, .. } = &mut self.draft;
        self.machine.save(record);
        record.push(self.machine.steps() as i64);
        let (fork, is_new) = saved.intern(record);
        if is_new {
            first_edges.push(1 + *branches as u32);
            *branches = branches.saturating_add(self.machine.branches());
        }
        (*branches <= self.most_edges).then(|| first_edges[fork as usize])
    }
}
