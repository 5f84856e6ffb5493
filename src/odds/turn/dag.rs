//! The record of every way that one turn can go, as a directed acyclic graph (DAG).

use std::ops::Range;

use super::exit::ExitId;
use crate::collections::{Id, Map, heap_bytes, id_type};
use crate::odds::query::Account;
use crate::rules::Observer;

id_type! {
    /// A place in one turn's own list of exits, which has an [`ExitId`] there.
    ExitSlot
}

/// Where an edge leads: to a later fork of a DAG or node of a shape, or out of the turn.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) enum Link {
    Inner(u32),
    Exit(ExitSlot),
}

/// What picks the branch at a fork.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Decider {
    Chance,
    /// Chance, with the weights of this roll of several dice.
    Total(u32),
    /// This side's best play.
    Side(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) weight: u64,
    /// The machine's number for it. The limit on steps keeps that within 32 bits.
    pub(crate) branch: u32,
    pub(crate) to: Link,
    credits_end: u32,
}

/// A turn without the positions that it leads to, which many positions have in common.
///
/// Its forks form a graph without cycles. Fork 0 is the start, and has one edge.
#[derive(Debug, Default)]
pub(crate) struct TurnDag {
    pub(crate) seated: usize,
    /// Each fork's decider, and the end of its edges.
    forks: Vec<(Decider, u32)>,
    edges: Vec<Edge>,
    /// What is tallied along the edges, end to end.
    credits: Vec<(Account, i64)>,
    /// One for each way out. Moves to different positions may have the same exit.
    pub(crate) exits: Vec<ExitId>,
}

impl TurnDag {
    pub(crate) fn forks(&self) -> u32 {
        self.forks.len() as u32
    }

    pub(crate) fn decider(&self, fork: u32) -> Decider {
        self.forks[fork as usize].0
    }

    fn edge_numbers(&self, fork: u32) -> Range<usize> {
        let start = fork.checked_sub(1).map_or(0, |before| self.forks[before as usize].1);
        start as usize..self.forks[fork as usize].1 as usize
    }

    pub(crate) fn edges(&self, fork: u32) -> &[Edge] {
        &self.edges[self.edge_numbers(fork)]
    }

    /// What is tallied along each of the fork's edges.
    pub(crate) fn credits(&self, fork: u32) -> impl Iterator<Item = &[(Account, i64)]> {
        self.edge_numbers(fork).map(|edge| {
            let start = edge.checked_sub(1).map_or(0, |before| self.edges[before].credits_end);
            &self.credits[start as usize..self.edges[edge].credits_end as usize]
        })
    }

    pub(crate) fn ways(&self) -> ShortestPaths {
        // Forks are numbered breadth first, so the first edge into one is on a shortest way.
        let mut first_edges = Map::default();
        for fork in 0..self.forks() {
            for edge in self.edges(fork) {
                first_edges.entry(edge.to).or_insert((fork, edge.branch));
            }
        }
        ShortestPaths(first_edges)
    }

    /// Replaces `words` with a record that only an equal DAG has.
    pub(crate) fn write(&self, words: &mut Vec<u64>) {
        let Self { seated, forks, edges, credits, exits } = self;
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        words.clear();
        // The last fork tells how many edges follow, and the last edge how many credits.
        words.push(pair(*seated as u32, self.forks()));
        words.extend(forks.iter().flat_map(|&(decider, edges_end)| match decider {
            Decider::Chance => [0, edges_end.into()],
            Decider::Total(dice) => [pair(1, dice), edges_end.into()],
            Decider::Side(side) => [pair(2, side), edges_end.into()],
        }));
        words.extend(edges.iter().flat_map(|&Edge { weight, branch, to, credits_end }| {
            let to = match to {
                Link::Inner(fork) => pair(0, fork),
                Link::Exit(exit) => pair(1, exit.index() as u32),
            };
            [weight, to, pair(branch, credits_end)]
        }));
        words.extend(credits.iter().flat_map(|(to, n)| [pair(to.player, to.label), *n as u64]));
        words.extend(exits.iter().map(|exit| exit.index() as u64));
    }

    pub(crate) fn bytes(&self) -> usize {
        let Self { forks, edges, credits, exits, .. } = self;
        heap_bytes(forks) + heap_bytes(edges) + heap_bytes(credits) + heap_bytes(exits)
    }

    /// Empties it for another turn.
    pub(crate) fn reset(&mut self, seated: usize) {
        self.seated = seated;
        self.forks.clear();
        self.edges.clear();
        self.credits.clear();
        self.exits.clear();
    }

    /// Adds an edge, with all that was tallied since the last, and gives how many there are.
    pub(crate) fn add_edge(&mut self, branch: u32, weight: u64, to: Link) -> usize {
        self.edges.push(Edge { weight, branch, to, credits_end: self.credits.len() as u32 });
        self.edges.len()
    }

    /// Makes a fork of the edges added since the last one.
    pub(crate) fn close_fork(&mut self, decider: Decider) {
        self.forks.push((decider, self.edges.len() as u32));
    }
}

impl Observer for TurnDag {
    fn tally(&mut self, label: u32, player: u32, amount: i64) {
        self.credits.push((Account { player, label }, amount));
    }
}

/// For each fork and exit, the fork and the branch that first lead to it.
pub(crate) struct ShortestPaths(Map<Link, (u32, u32)>);

impl ShortestPaths {
    /// The branches of a shortest way from the start to `goal`.
    pub(crate) fn to(&self, mut goal: Link) -> Vec<u64> {
        let mut way = Vec::new();
        while let Some(&(fork @ 1.., branch)) = self.0.get(&goal) {
            way.push(branch.into());
            goal = Link::Inner(fork);
        }
        way.reverse();
        way
    }
}
