//! The record of every way that one turn can go, as a directed acyclic graph (DAG).

use std::ops::Range;

use dashu_int::UBig;

use super::exit::ExitId;
use crate::collections::{Id, IdVec, Map, heap_bytes, id_type};
use crate::number::big_bytes;
use crate::odds::math::scc;
use crate::odds::query::Account;
use crate::rules::{Machine, Observer, Recorded};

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

/// Marks the weight of an edge that does not fit in 63 bits, as that of a large pool may not.
const LONG: u64 = 1 << 63;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// The weight, or with [`LONG`] its place among the DAG's long weights.
    weight: u64,
    /// The machine's number for it. The limit on steps keeps that within 32 bits.
    pub(crate) branch: u32,
    pub(crate) to: Link,
    credits_end: u32,
}

/// A turn without the positions that it leads to, which many positions have in common.
///
/// Its forks form a graph without cycles. Fork 0 is the start, and has one edge.
#[derive(Clone, Debug, Default)]
pub(crate) struct TurnDag {
    pub(crate) seated: usize,
    /// Each fork's decider, and the end of its edges.
    forks: Vec<(Decider, u32)>,
    edges: Vec<Edge>,
    /// What is tallied along the edges, end to end.
    credits: Vec<(Account, i64)>,
    long_weights: Vec<UBig>,
    long_bytes: usize,
    /// Each value that is recorded, after the number of its edge and before its player. No solver
    /// reads these, so they are kept only on request.
    records: Vec<(usize, Recorded, u32)>,
    pub(crate) keeps_records: bool,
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

    pub(crate) fn edge_numbers(&self, fork: u32) -> Range<usize> {
        let start = fork.checked_sub(1).map_or(0, |before| self.forks[before as usize].1);
        start as usize..self.forks[fork as usize].1 as usize
    }

    pub(crate) fn edges(&self, fork: u32) -> &[Edge] {
        &self.edges[self.edge_numbers(fork)]
    }

    /// What is tallied along each of the fork's edges.
    pub(crate) fn credits(&self, fork: u32) -> impl Iterator<Item = &[(Account, i64)]> {
        self.edge_numbers(fork).map(|edge| self.credits_along(edge))
    }

    pub(crate) fn credits_along(&self, edge: usize) -> &[(Account, i64)] {
        let start = edge.checked_sub(1).map_or(0, |before| self.edges[before].credits_end);
        &self.credits[start as usize..self.edges[edge].credits_end as usize]
    }

    pub(crate) fn has_records(&self) -> bool {
        !self.records.is_empty()
    }

    /// Each value that is recorded along the edge, and for whom.
    pub(crate) fn records_along(&self, edge: usize) -> impl Iterator<Item = (Recorded, u32)> {
        let later = &self.records[self.records.partition_point(|&(at, ..)| at < edge)..];
        later
            .iter()
            .take_while(move |&&(at, ..)| at == edge)
            .map(|&(_, value, player)| (value, player))
    }

    /// The weight of each of the fork's edges. `machine` knows those of the game's dice.
    pub(crate) fn weights<'a>(
        &'a self,
        fork: u32,
        machine: &Machine<'a>,
    ) -> impl Iterator<Item = UBig> + use<'a> {
        let ways = match self.decider(fork) {
            Decider::Total(dice) => Some(machine.ways(dice)),
            Decider::Chance | Decider::Side(_) => None,
        };
        self.edges(fork).iter().map(move |edge| match ways {
            Some(ways) => ways[edge.branch as usize].clone(),
            None if edge.weight >= LONG => self.long_weights[(edge.weight - LONG) as usize].clone(),
            None => edge.weight.into(),
        })
    }

    /// The forks, each after all that lead to it.
    pub(crate) fn topological_order(&self) -> Vec<u32> {
        let inner = |fork| {
            self.edges(fork).iter().filter_map(|edge| match edge.to {
                Link::Inner(next) => Some(next),
                Link::Exit(_) => None,
            })
        };
        let mut ways_in = IdVec::<u32, u32>::filled(0, self.forks() as usize);
        (0..self.forks()).flat_map(inner).for_each(|next| ways_in[next] += 1);
        scc::topological_order(ways_in, inner)
    }

    /// For each exit, all that players tally under the label on the way to it. `None` if two ways
    /// to one exit differ in that.
    pub(crate) fn sums_by_exit(&self, label: u32) -> Option<Box<[i128]>> {
        let (mut at_forks, mut at_exits) =
            (vec![None; self.forks.len()], vec![None; self.exits.len()]);
        for fork in self.topological_order() {
            let before = at_forks[fork as usize].unwrap_or(0);
            for (edge, credits) in self.edges(fork).iter().zip(self.credits(fork)) {
                let amounts = credits.iter().filter(|(account, _)| account.label == label);
                let sum = amounts.fold(before, |sum, &(_, amount)| sum + i128::from(amount));
                let known = match edge.to {
                    Link::Inner(next) => &mut at_forks[next as usize],
                    Link::Exit(exit) => &mut at_exits[exit.index()],
                };
                (*known.get_or_insert(sum) == sum).then_some(())?;
            }
        }
        at_exits.into_iter().collect()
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
        let Self { seated, forks, edges, credits, long_weights, exits, .. } = self;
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
        for digits in long_weights.iter().map(UBig::as_words) {
            words.push(digits.len() as u64);
            words.extend(digits.iter().map(|&digit| u128::from(digit) as u64));
        }
        words.extend(exits.iter().map(|exit| exit.index() as u64));
    }

    pub(crate) fn bytes(&self) -> usize {
        let Self { forks, edges, credits, long_bytes, records, exits, .. } = self;
        let along_edges = heap_bytes(credits) + long_bytes + heap_bytes(records);
        heap_bytes(forks) + heap_bytes(edges) + along_edges + heap_bytes(exits)
    }

    /// Empties it for another turn.
    pub(crate) fn reset(&mut self, seated: usize) {
        self.seated = seated;
        self.forks.clear();
        self.edges.clear();
        self.credits.clear();
        self.long_weights.clear();
        self.long_bytes = 0;
        self.records.clear();
        self.exits.clear();
    }

    /// What stands for a weight of any size in [`Self::add_edge`].
    pub(crate) fn keep_weight(&mut self, weight: UBig) -> u64 {
        u64::try_from(&weight).ok().filter(|&short| short < LONG).unwrap_or_else(|| {
            self.long_bytes += size_of::<UBig>() + big_bytes(&weight);
            self.long_weights.push(weight);
            LONG + (self.long_weights.len() - 1) as u64
        })
    }

    /// For each credit since the last edge, makes the same to the account that `other` gives.
    pub(crate) fn copy_credits(&mut self, other: impl Fn(Account) -> Option<Account>) {
        for at in self.edges.last().map_or(0, |edge| edge.credits_end as usize)..self.credits.len()
        {
            let (account, amount) = self.credits[at];
            self.credits.extend(other(account).map(|account| (account, amount)));
        }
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

    fn record(&mut self, recorded: Recorded, player: u32) {
        if self.keeps_records {
            self.records.push((self.edges.len(), recorded, player));
        }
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
