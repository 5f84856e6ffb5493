//! A turn's DAG reduced for solving: each run of rolls becomes one node with integer weights.

use std::ops::AddAssign;

use dashu_int::{IBig, UBig};

use super::dag::{Decider, Link, TurnDag};
use super::exit::ExitId;
use crate::collections::{heap_bytes, id_type};
use crate::error::Result;
use crate::number::{big_bytes, lcm};
use crate::odds::query::Account;
use crate::rules::Machine;

id_type! {
    /// A shape's number in a graph.
    ShapeId
}

/// A turn's chances, choices and tallies, without the positions that it leads to. Positions whose
/// turns are alike share one, so a game has far fewer shapes than positions.
///
/// The turn `choose { Stop => {}, Roll => if d6 >= 5 { win } }` has this shape:
///
/// ```text
/// node 0   chance, out of 1:   1 to node 1
/// node 1   side 0 chooses:     exit 0, or node 2
/// node 2   chance, out of 6:   4 to exit 0, 2 to exit 1
/// exits    0: a move to the next player   1: side 0 wins
/// ```
#[derive(Debug, Eq, Hash, PartialEq)]
pub(crate) struct Shape {
    /// How many players are still in as the turn begins.
    pub(crate) seated: usize,
    /// The first is the start, and each leads only to later ones or to exits.
    pub(crate) nodes: Box<[Node]>,
    pub(crate) exits: Box<[ExitId]>,
    /// How many of the nodes are choices.
    pub(crate) choices: usize,
    /// Between two sides in a game for points, what both score on the way to each exit, if that is
    /// fixed.
    pub(crate) point_sums: Option<Box<[i128]>>,
}

#[derive(Debug, Eq, Hash, PartialEq)]
pub(crate) enum Node {
    Chance(Mixture),
    /// `fork` is its number in the DAG, and `number` counts the shape's choices.
    Choice {
        side: u32,
        fork: u32,
        number: u32,
        options: Box<[Link]>,
    },
}

/// A chance node: the weight of each way on, and the mean tallies, all over `total`.
#[derive(Debug, Default, Eq, Hash, PartialEq)]
pub(crate) struct Mixture {
    pub(crate) total: UBig,
    pub(crate) ways: Vec<(Link, UBig)>,
    pub(crate) credits: Vec<(Account, IBig)>,
}

impl Shape {
    /// `machine` knows the weights of the game's dice. A long run of rolls makes long weights,
    /// which can take far more memory than the DAG. So `check` is told what they take as they grow.
    /// `contested` is the label of the points to be summed.
    pub(crate) fn new(
        dag: &TurnDag,
        machine: &Machine<'_>,
        contested: Option<u32>,
        mut check: impl FnMut(usize) -> Result<()>,
    ) -> Result<Self> {
        let mut builder = Builder::new(dag, machine);
        let order = dag.topological_order();
        for pass in [Builder::assign, Builder::fill] {
            for &fork in &order {
                pass(&mut builder, fork);
                check(builder.number_bytes)?;
            }
        }
        let Builder { mut nodes, choices, .. } = builder;
        for node in &mut nodes {
            if let Node::Chance(Mixture { ways, credits, .. }) = node {
                merge_alike(ways);
                merge_alike(credits);
            }
        }
        let (exits, point_sums) =
            (dag.exits[..].into(), contested.and_then(|it| dag.sums_by_exit(it)));
        Ok(Self { seated: dag.seated, nodes: nodes.into(), exits, choices, point_sums })
    }

    pub(crate) fn bytes(&self) -> usize {
        let node_bytes = |node: &Node| match node {
            Node::Choice { options, .. } => heap_bytes(options),
            Node::Chance(Mixture { total, ways, credits }) => {
                let numbers = 1 + ways.len() + credits.len();
                heap_bytes(ways) + heap_bytes(credits) + numbers * big_bytes(total)
            }
        };
        let nodes: usize = self.nodes.iter().map(node_bytes).sum();
        let sums = self.point_sums.as_deref().map_or(0, heap_bytes);
        size_of::<Self>() + heap_bytes(&self.nodes) + heap_bytes(&self.exits) + nodes + sums
    }
}

/// Adds up the entries with equal keys.
fn merge_alike<K: Copy + Ord, V: for<'v> AddAssign<&'v V>>(entries: &mut Vec<(K, V)>) {
    entries.sort_unstable_by_key(|&(key, _)| key);
    entries.dedup_by(|(key, value), (kept_key, kept)| {
        let alike = key == kept_key;
        if alike {
            *kept += value;
        }
        alike
    });
    // A fresh block, since shrinking in place would leave the heap full of small holes.
    *entries = entries.drain(..).collect::<Box<[_]>>().into();
}

/// A roll joins the node that all the ways to it come from. If they come from several, or from a
/// choice, it starts a node of its own, so that no part of the DAG is worked through twice.
#[derive(Clone, Copy, PartialEq)]
enum Membership {
    Unreached,
    Joins(u32),
    Starts,
}

/// Where one fork of the DAG goes in the shape.
#[derive(Clone)]
struct Placement {
    membership: Membership,
    node: u32,
    /// The sum of the weights of its edges.
    total: UBig,
    /// A multiple of the denominator of the chance of getting here from the start of its node.
    denominator: UBig,
    /// That chance, over the node's total.
    weight: UBig,
}

struct Builder<'a> {
    dag: &'a TurnDag,
    machine: &'a Machine<'a>,
    placements: Vec<Placement>,
    nodes: Vec<Node>,
    choices: usize,
    /// What the long numbers so far take on the heap.
    number_bytes: usize,
}

impl<'a> Builder<'a> {
    fn new(dag: &'a TurnDag, machine: &'a Machine<'a>) -> Self {
        let unreached = Placement {
            membership: Membership::Unreached,
            node: 0,
            total: UBig::ONE,
            denominator: UBig::ONE,
            weight: UBig::ZERO,
        };
        let placements = vec![unreached; dag.forks() as usize];
        Self { dag, machine, placements, nodes: Vec::with_capacity(1), choices: 0, number_bytes: 0 }
    }

    fn weights(&self, fork: u32) -> impl Iterator<Item = UBig> + use<'a> {
        self.dag.weights(fork, self.machine)
    }

    fn add_node(&mut self) -> u32 {
        self.nodes.push(Node::Chance(Mixture { total: UBig::ONE, ..Mixture::default() }));
        self.nodes.len() as u32 - 1
    }

    fn mixture(&mut self, node: u32) -> &mut Mixture {
        match &mut self.nodes[node as usize] {
            Node::Chance(mixture) => mixture,
            Node::Choice { .. } => unreachable!("no roll joins a choice"),
        }
    }

    /// Gives the fork its node, and widens the node's total until every weight in it is whole.
    fn assign(&mut self, fork: u32) {
        let is_choice = matches!(self.dag.decider(fork), Decider::Side(_));
        let mut placement = self.placements[fork as usize].clone();
        match placement.membership {
            Membership::Joins(node) if !is_choice => placement.node = node,
            _ => {
                placement.membership = Membership::Starts;
                placement.node = self.add_node();
                placement.denominator = UBig::ONE;
            }
        }
        if is_choice {
            // An option that tallies needs a node to hold the tally.
            for _ in self.dag.credits(fork).filter(|credits| !credits.is_empty()) {
                self.add_node();
            }
        } else {
            placement.total = self.weights(fork).sum();
            placement.denominator *= &placement.total;
            let total = &mut self.mixture(placement.node).total;
            *total = lcm(std::mem::take(total), &placement.denominator);
        }
        for edge in self.dag.edges(fork) {
            let Link::Inner(next) = edge.to else { continue };
            let next = &mut self.placements[next as usize];
            let joins = Membership::Joins(placement.node);
            if !is_choice && [Membership::Unreached, joins].contains(&next.membership) {
                next.membership = joins;
                next.denominator =
                    lcm(std::mem::take(&mut next.denominator), &placement.denominator);
            } else {
                next.membership = Membership::Starts;
            }
        }
        self.number_bytes += big_bytes(&placement.denominator);
        self.placements[fork as usize] = placement;
    }

    fn fill(&mut self, fork: u32) {
        match self.dag.decider(fork) {
            Decider::Side(side) => self.fill_choice(fork, side),
            Decider::Chance | Decider::Total(_) => self.fill_roll(fork),
        }
    }

    fn fill_roll(&mut self, fork: u32) {
        let Placement { membership, node, total, weight, .. } =
            self.placements[fork as usize].clone();
        self.number_bytes += big_bytes(&weight);
        let starts = membership == Membership::Starts;
        let unit = if starts { &self.mixture(node).total } else { &weight } / total;
        let edges = self.dag.edges(fork).iter().zip(self.dag.credits(fork));
        for ((edge, credits), weight) in edges.zip(self.weights(fork)) {
            self.add_weight(node, weight * &unit, edge.to, credits);
        }
    }

    fn fill_choice(&mut self, fork: u32, side: u32) {
        let node = self.placements[fork as usize].node;
        let mut holder = node;
        let edges = self.dag.edges(fork).iter().zip(self.dag.credits(fork));
        let options = edges.map(|(edge, credits)| {
            if credits.is_empty() {
                return self.renumbered(edge.to);
            }
            holder += 1;
            self.add_weight(holder, UBig::ONE, edge.to, credits);
            Link::Inner(holder)
        });
        let options = options.collect();
        self.nodes[node as usize] =
            Node::Choice { side, fork, number: self.choices as u32, options };
        self.choices += 1;
    }

    /// Sends `weight` of a node along one edge.
    fn add_weight(&mut self, node: u32, weight: UBig, to: Link, credits: &[(Account, i64)]) {
        let weighed = |&(account, amount): &(Account, i64)| (account, IBig::from(amount) * &weight);
        self.mixture(node).credits.extend(credits.iter().map(weighed));
        self.number_bytes += credits.len() * big_bytes(&weight);
        match to {
            Link::Inner(next)
                if self.placements[next as usize].membership != Membership::Starts =>
            {
                self.placements[next as usize].weight += weight;
            }
            _ => {
                self.number_bytes += big_bytes(&weight);
                let to = self.renumbered(to);
                self.mixture(node).ways.push((to, weight));
            }
        }
    }

    fn renumbered(&self, link: Link) -> Link {
        match link {
            Link::Inner(fork) => Link::Inner(self.placements[fork as usize].node),
            Link::Exit(_) => link,
        }
    }
}
