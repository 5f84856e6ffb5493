//! The decisions that a search has met, and what their options have given.
//!
//! Chance has no nodes: a playout rolls, and looks up the decision that it comes to by what its
//! [`Vantage`] sees. Without secrets, all ways to one decision share its node.

use std::ops::Range;

use super::vantage::Vantage;
use crate::collections::{Id, IdVec, Interner, id_type};
use crate::random::Random;
use crate::rules::Machine;

/// A tree stops growing at this many words. It is fixed, so that no result depends on the memory.
const MOST_WORDS: usize = 8 << 20;
const WORDS_A_NODE: usize = 10;
const WORDS_AN_EDGE: usize = 5;
/// The weight of exploration, in standard deviations of a node's results.
const EXPLORATION: f64 = 2.0;
/// After `n` playouts through a node of `k` options, each has had `n / k` times this, square-rooted.
/// No deviation can tell of a prize that has not come up yet.
const FORCED_AT_ROOT: u64 = 4;
const FORCED_BELOW: u64 = 1;

id_type! {
    /// A decision.
    NodeId
}

id_type! {
    /// An option of a decision.
    EdgeId
}

struct Node {
    side: usize,
    edges: Range<usize>,
    results: Results,
    /// The option that is proven best.
    solution: Option<EdgeId>,
    /// The last playout that came through.
    playout: Option<u64>,
}

struct Edge {
    option: u32,
    results: Results,
    /// Where every side's utility from here on is in the list of proofs, if that is known.
    proof: Option<u32>,
    /// The decision that it is known to lead to, with nothing drawn or scored on the way.
    next: Option<NodeId>,
}

/// The utility to the side that decides, over some playouts.
#[derive(Clone, Copy, Default)]
struct Results {
    count: u64,
    total: f64,
    squares: f64,
}

impl Results {
    fn mean(self) -> f64 {
        self.total / self.count as f64
    }

    fn variance(self) -> f64 {
        (self.squares / self.count as f64 - self.mean() * self.mean()).max(0.0)
    }
}

pub(super) struct Tree {
    sides: usize,
    /// Whether utilities are shares of the wins, and so lie from 0 to 1.
    is_for_wins: bool,
    /// What tells each node from the others.
    states: Interner<i64>,
    nodes: IdVec<NodeId, Node>,
    edges: IdVec<EdgeId, Edge>,
    proofs: Vec<f64>,
    words: usize,
    record: Vec<i64>,
    options: Vec<u64>,
}

impl Tree {
    pub(super) const ROOT: NodeId = NodeId(0);

    pub(super) fn new(sides: usize, is_for_wins: bool) -> Self {
        let (states, nodes, edges, proofs, record, options) = Default::default();
        Self { sides, is_for_wins, states, nodes, edges, proofs, words: 0, record, options }
    }

    pub(super) fn bytes(&self) -> usize {
        self.words * size_of::<u64>()
    }

    /// Forgets all else, and makes the machine's decision the root.
    pub(super) fn start(
        &mut self,
        vantage: &impl Vantage,
        machine: &Machine<'_>,
        side: u32,
        shuffler: &mut Random,
    ) {
        self.states.clear();
        (self.nodes, self.edges, self.words) = Default::default();
        self.proofs.clear();
        self.enter(vantage, machine, side, 0, shuffler);
    }

    /// The node of the machine's decision, if the playout is to go on in the tree. It leaves at a
    /// new one, which is added, and at one that it has come round to again.
    pub(super) fn enter(
        &mut self,
        vantage: &impl Vantage,
        machine: &Machine<'_>,
        side: u32,
        playout: u64,
        shuffler: &mut Random,
    ) -> Option<NodeId> {
        vantage.describe(machine, &mut self.record);
        let (number, is_new) = match self.words < MOST_WORDS {
            true => self.states.intern(&self.record),
            false => (self.states.find(&self.record)?, false),
        };
        if !is_new {
            return Some(NodeId(number)).filter(|&node| self.nodes[node].playout != Some(playout));
        }
        // Options are first tried in order, which must not favour those that the rules list first.
        self.options.clear();
        vantage.list_options(machine, &mut self.options);
        shuffler.shuffle(&mut self.options);
        let (first, results) = (self.edges.len(), Results::default());
        for &option in &self.options {
            self.edges.push(Edge { option: option as u32, results, proof: None, next: None });
        }
        let (side, edges) = (side as usize, first..self.edges.len());
        self.words += self.record.len() + WORDS_A_NODE + WORDS_AN_EDGE * edges.len();
        self.nodes.push(Node { side, edges, results, solution: None, playout: None });
        None
    }

    pub(super) fn mark(&mut self, node: NodeId, playout: u64) {
        self.nodes[node].playout = Some(playout);
    }

    pub(super) fn join(&mut self, edge: EdgeId, next: NodeId) {
        self.edges[edge].next = Some(next);
    }

    /// What [`Self::enter`] would give after the option, if that is known and is a node.
    pub(super) fn next(&self, edge: EdgeId, playout: u64) -> Option<NodeId> {
        self.edges[edge].next.filter(|&node| self.nodes[node].playout != Some(playout))
    }

    /// What the vantage saw there.
    pub(super) fn state(&self, node: NodeId) -> &[i64] {
        self.states.get(node.0)
    }

    pub(super) fn option(&self, edge: EdgeId) -> u64 {
        self.edges[edge].option.into()
    }

    pub(super) fn visits(&self, edge: EdgeId) -> u64 {
        self.edges[edge].results.count
    }

    /// Every side's utility from the option on, if that is known.
    pub(super) fn proof(&self, edge: EdgeId) -> Option<&[f64]> {
        Some(&self.proofs[self.edges[edge].proof? as usize..][..self.sides])
    }

    /// Whether more playouts can change nothing.
    pub(super) fn is_decided(&self) -> bool {
        let root = &self.nodes[Self::ROOT];
        root.solution.is_some() || root.edges.len() == 1
    }

    /// Whether the root is solved, and its side could have hoped for more.
    pub(super) fn is_disappointing(&self) -> bool {
        let root = &self.nodes[Self::ROOT];
        let proof = root.solution.and_then(|edge| self.proof(edge));
        proof.is_some_and(|future| !self.is_for_wins || future[root.side] < 1.0)
    }

    /// The variance of the node's results, kept above 0.
    fn variance(node: &Node) -> f64 {
        node.results.variance() + 1.0 / node.results.count as f64
    }

    /// The option with the highest score, and of equal ones the most tried. A proven one scores
    /// its value, and another what `estimate` makes of its results.
    #[inline]
    fn highest(&self, node: &Node, estimate: impl Fn(Results) -> f64) -> EdgeId {
        let mut best = (EdgeId::new(node.edges.start), (f64::NEG_INFINITY, 0));
        for edge in EdgeId::range(node.edges.clone()) {
            let results = self.edges[edge].results;
            let score = self.proof(edge).map_or_else(|| estimate(results), |it| it[node.side]);
            if (score, results.count) > best.1 {
                best = (edge, (score, results.count));
            }
        }
        best.0
    }

    /// The option to try next: each one once, then any that is overdue, and otherwise the one with
    /// the highest upper confidence bound.
    pub(super) fn select(&self, id: NodeId) -> EdgeId {
        let node = &self.nodes[id];
        let (visits, options) = (node.results.count, node.edges.len() as u64);
        if let Some(solution) = node.solution {
            return solution;
        } else if visits < options {
            return EdgeId::new(node.edges.start + visits as usize);
        }
        let unproven = EdgeId::range(node.edges.clone()).filter(|&it| self.proof(it).is_none());
        let rarest = unproven.min_by_key(|&edge| self.visits(edge));
        let forced = if id == Self::ROOT { FORCED_AT_ROOT } else { FORCED_BELOW };
        let is_overdue =
            |&edge: &EdgeId| (self.visits(edge) + 1).pow(2) * options <= forced * visits;
        if let Some(edge) = rarest.filter(is_overdue) {
            return edge;
        }
        let (variance, reach) = (Self::variance(node), EXPLORATION * ln(visits).sqrt());
        let highest = self.highest(node, |results| {
            results.mean()
                + reach * (variance.max(results.variance()) / results.count as f64).sqrt()
        });
        // Nothing above the root needs its mean, so a playout of a proven option would be wasted.
        rarest.filter(|_| id == Self::ROOT && self.proof(highest).is_some()).unwrap_or(highest)
    }

    /// The root's option with the best lower confidence bound.
    pub(super) fn best_option(&self) -> u64 {
        let root = &self.nodes[Self::ROOT];
        // Whatever is not proven lost beats what is.
        let floor = if self.is_for_wins { f64::MIN_POSITIVE } else { f64::MIN };
        let estimate = |results: Results| match results.count {
            0 => floor,
            count => (results.mean() - (Self::variance(root) / count as f64).sqrt()).max(floor),
        };
        self.option(root.solution.unwrap_or_else(|| self.highest(root, estimate)))
    }

    /// Adds a playout, in which every side went on to gain so much.
    pub(super) fn note(
        &mut self,
        node: NodeId,
        edge: EdgeId,
        mut future: impl Iterator<Item = f64>,
    ) {
        let node = &mut self.nodes[node];
        let utility = future.nth(node.side).unwrap_or_default();
        for results in [&mut node.results, &mut self.edges[edge].results] {
            results.count += 1;
            results.total += utility;
            results.squares += utility * utility;
        }
    }

    /// Notes that the option is certain to give this. Gives the node's own future, if that is now
    /// known: every option is proven, or one wins outright.
    pub(super) fn prove(
        &mut self,
        node: NodeId,
        edge: EdgeId,
        future: impl Iterator<Item = f64>,
    ) -> Option<&[f64]> {
        if self.edges[edge].proof.is_none() && self.words < MOST_WORDS {
            self.edges[edge].proof = Some(self.proofs.len() as u32);
            self.proofs.extend(future);
            self.words += self.sides;
            let own = &self.nodes[node];
            // From the last, since those are the options that have not been tried yet.
            let mut proofs = EdgeId::range(own.edges.clone()).rev().map(|it| self.proof(it));
            self.nodes[node].solution = match self.is_for_wins && self.proof(edge)?[own.side] == 1.0
            {
                true => Some(edge),
                false => proofs.all(|it| it.is_some()).then(|| self.highest(own, Results::mean)),
            };
        }
        self.proof(self.nodes[node].solution?)
    }
}

/// The natural logarithm to within 0.06, by straight lines between powers of two. The standard
/// library's may differ from one machine to another.
fn ln(count: u64) -> f64 {
    let power = count.ilog2();
    (f64::from(power) + count as f64 / (1u64 << power) as f64 - 1.0) * std::f64::consts::LN_2
}
