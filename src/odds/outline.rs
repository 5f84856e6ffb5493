//! The record of every way that one turn can go.

use std::ops::Range;

use crate::collections::{Map, heap_bytes};
use crate::rules::{Observer, Ring};

/// How a turn ends, with players numbered as they were when it began.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(super) enum Exit {
    /// To another position, whose players are `ring.everyone()`.
    Move {
        ring: Ring,
        new_turn: bool,
    },
    /// These sides share the win.
    Win(Vec<u32>),
    End(u32),
}

impl Exit {
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Move { ring, .. } => ring.heap_bytes(),
                Self::Win(sides) => heap_bytes(sides),
                Self::End(_) => 0,
            }
    }
}

#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(super) enum Link {
    Inner(u32),
    Exit(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Decider {
    Chance,
    /// Chance, with the weights of this roll of several dice.
    Total(u32),
    /// This side's best play.
    Side(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) weight: u64,
    /// The machine's number for it. The limit on steps keeps that within 32 bits.
    pub(super) branch: u32,
    pub(super) to: Link,
    credits_end: u32,
}

#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(super) struct Account {
    pub(super) player: u32,
    pub(super) label: u32,
}

/// A turn without the positions that it leads to, which many positions have in common.
///
/// Its forks form a graph without cycles. Fork 0 is the start, and has one edge.
#[derive(Debug, Default)]
pub(super) struct Outline {
    pub(super) seated: usize,
    /// Each fork's decider, and the end of its edges.
    forks: Vec<(Decider, u32)>,
    edges: Vec<Edge>,
    credits: Vec<(Account, i64)>,
    /// Numbers into the game's list of exits.
    pub(super) exits: Vec<u32>,
}

impl Outline {
    pub(super) fn forks(&self) -> u32 {
        self.forks.len() as u32
    }

    pub(super) fn decider(&self, fork: u32) -> Decider {
        self.forks[fork as usize].0
    }

    fn edge_numbers(&self, fork: u32) -> Range<usize> {
        let start = fork.checked_sub(1).map_or(0, |before| self.forks[before as usize].1);
        start as usize..self.forks[fork as usize].1 as usize
    }

    pub(super) fn edges(&self, fork: u32) -> &[Edge] {
        &self.edges[self.edge_numbers(fork)]
    }

    /// What is tallied along each of the fork's edges.
    pub(super) fn credits(&self, fork: u32) -> impl Iterator<Item = &[(Account, i64)]> {
        self.edge_numbers(fork).map(|edge| {
            let start = edge.checked_sub(1).map_or(0, |before| self.edges[before].credits_end);
            &self.credits[start as usize..self.edges[edge].credits_end as usize]
        })
    }

    pub(super) fn ways(&self) -> Ways {
        // Forks are numbered breadth first, so the first edge into one is on a shortest way.
        let mut first_edges = Map::default();
        for fork in 0..self.forks() {
            for edge in self.edges(fork) {
                first_edges.entry(edge.to).or_insert((fork, edge.branch));
            }
        }
        Ways(first_edges)
    }

    /// Replaces `words` with a record that only an equal outline has.
    pub(super) fn write(&self, words: &mut Vec<u64>) {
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
                Link::Exit(exit) => pair(1, exit),
            };
            [weight, to, pair(branch, credits_end)]
        }));
        words.extend(credits.iter().flat_map(|(to, n)| [pair(to.player, to.label), *n as u64]));
        words.extend(exits.iter().copied().map(u64::from));
    }

    pub(super) fn bytes(&self) -> usize {
        let Self { forks, edges, credits, exits, .. } = self;
        heap_bytes(forks) + heap_bytes(edges) + heap_bytes(credits) + heap_bytes(exits)
    }

    /// Empties it for another turn.
    pub(super) fn reset(&mut self, seated: usize) {
        self.seated = seated;
        self.forks.clear();
        self.edges.clear();
        self.credits.clear();
        self.exits.clear();
    }

    /// Adds an edge, with all that was tallied since the last, and gives how many there are.
    pub(super) fn add_edge(&mut self, branch: u32, weight: u64, to: Link) -> usize {
        self.edges.push(Edge { weight, branch, to, credits_end: self.credits.len() as u32 });
        self.edges.len()
    }

    /// Makes a fork of the edges added since the last one.
    pub(super) fn close_fork(&mut self, decider: Decider) {
        self.forks.push((decider, self.edges.len() as u32));
    }
}

impl Observer for Outline {
    fn tally(&mut self, label: u32, player: u32, amount: i64) {
        self.credits.push((Account { player, label }, amount));
    }
}

/// For each fork and exit, the fork and the branch that first lead to it.
pub(super) struct Ways(Map<Link, (u32, u32)>);

impl Ways {
    /// The branches of a shortest way from the start to `goal`.
    pub(super) fn to(&self, mut goal: Link) -> Vec<u64> {
        let mut way = Vec::new();
        while let Some(&(fork @ 1.., branch)) = self.0.get(&goal) {
            way.push(branch.into());
            goal = Link::Inner(fork);
        }
        way.reverse();
        way
    }
}
