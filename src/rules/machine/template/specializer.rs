//! Grows a template: runs the symbolic machine from a node, one way, to where it next halts.
//!
//! Halts in equal states are one node. This is polyvariant specialisation (Jones, Gomard and
//! Sestoft, *Partial Evaluation and Automatic Program Generation*, 1993), done on demand.

use dashu_int::UBig;
use dashu_ratio::Relaxed;
use hashbrown::HashTable;

use super::node::{CellLayout, Decider, Fork, Link, Node, NodeId, Outcome, Pass, Template};
use super::symbolic::{Halt, Snapshot, SymbolicMachine};
use super::term::{Terms, Value};
use crate::collections::{IdVec, Map, hash_of, heap_bytes};
use crate::error::Result;
use crate::random::Lot;
use crate::rules::machine::event::Stop;
use crate::rules::machine::fork;
use crate::rules::machine::state::Machine;
use crate::work::Ledger;

/// The most steps from one node to the next, and the most branches of a fork.
const LONGEST_LINK: u64 = 1 << 20;
const WIDEST_FORK: u64 = 1 << 13;
/// How many of the plain machine's steps it takes to run one here, and to save and restore a state.
const WORK_A_STEP: u64 = 8;
const WORK_A_LINK: u64 = 150;
const WORK_A_CELL: u64 = 2;

#[derive(Debug)]
pub(crate) struct Specializer<'g> {
    pub(crate) template: Template,
    /// The cost so far, in steps of the plain machine.
    pub(crate) work: u64,
    state: SymbolicMachine<'g>,
    /// For each node that has links, but for the start.
    snapshots: IdVec<NodeId, Option<Snapshot>>,
    by_snapshot: HashTable<NodeId>,
    exits: Map<Outcome, NodeId>,
    /// The memory of the nodes, and of what is kept for each.
    node_bytes: usize,
}

impl<'g> Specializer<'g> {
    /// For the game and the styles of that machine.
    pub(crate) fn new(machine: Machine<'g>, ledger: &Ledger) -> Result<Self> {
        let mut terms = Terms::default();
        let (work, absent) = (machine.code.ops.len() as u64, terms.cell(CellLayout::ABSENT as u32));
        let state = SymbolicMachine::new(machine, &mut terms, ledger)?;
        let start = Node::Switch { term: absent, values: Vec::new(), links: Vec::new() };
        let nodes = IdVec::from_iter([start, Node::Fault]);
        Ok(Self {
            template: Template { layout: state.layout(), terms, nodes, outcomes: IdVec::default() },
            work: work * WORK_A_LINK,
            node_bytes: state.bytes(),
            state,
            snapshots: IdVec::from_iter([None, None]),
            by_snapshot: HashTable::new(),
            exits: Map::default(),
        })
    }

    /// Frees all that only growing the template needs.
    pub(crate) fn into_template(self) -> Template {
        self.template
    }

    pub(crate) fn bytes(&self) -> usize {
        self.node_bytes + self.template.terms.bytes()
    }

    /// The node for the rest of that machine's turn, which reads nothing of a position.
    pub(crate) fn enter(&mut self, machine: &Machine<'_>) -> NodeId {
        self.state.begin_at(machine);
        self.run_to_node().unwrap_or(NodeId::FAULT)
    }

    /// The node's link for this way, which is worked out if it is new.
    pub(crate) fn follow(&mut self, node: NodeId, way: i64) -> Link {
        let known = self.template.nodes[node].link(way);
        if known.to != NodeId::UNKNOWN {
            return known;
        }
        let to = self.leave(node, way).and_then(|()| self.run_to_node());
        let steps = self.state.machine.steps();
        let cells = self.template.layout.cells() as u64;
        self.work += WORK_A_LINK + WORK_A_CELL * cells + WORK_A_STEP * steps;
        self.node_bytes += 2 * size_of::<(i64, Link)>();
        let link = Link { to: to.unwrap_or(NodeId::FAULT), steps: steps as u32 };
        self.template.nodes[node].set_link(way, link);
        link
    }

    /// Puts the machine just past the node.
    fn leave(&mut self, node: NodeId, way: i64) -> Result<()> {
        if node == NodeId::START {
            self.state.begin_turn(self.template.layout.players - way as usize);
            return Ok(());
        }
        let halt = self.return_to(node)?;
        let (state, terms) = (&mut self.state, &self.template.terms);
        match halt {
            Halt::Pin(term) => state.pin(term, way),
            Halt::Jump(_, when, target) => {
                state.jump((when == (way == 1)).then_some(target), terms);
            }
            Halt::Tally { .. } => _ = state.run_plainly(terms)?,
            Halt::Listing(fork) => state.begin_listing(node, fork),
            Halt::Offer(choice) => {
                state.run_plainly(terms)?;
                let option = std::mem::take(&mut state.machine.offers);
                if way == 0
                    && let Halt::Listing(fork) = self.return_to(choice)?
                {
                    self.state.take_option(fork, option, &self.template.terms);
                }
            }
            Halt::Fork => {
                state.run_plainly(terms)?;
                // A pool counts its way up to the branch.
                self.work += way as u64 * u64::from(state.machine.fork() == fork::Fork::Pool);
                state.take(way as u64, terms);
            }
            Halt::Listed | Halt::Stopped(_) => unreachable!("these have no links"),
        }
        Ok(())
    }

    fn return_to(&mut self, node: NodeId) -> Result<Halt> {
        self.state.restore(self.snapshots[node].as_ref().expect("the node has links"));
        Ok(self.state.advance(&mut self.template.terms)?.expect("it halted there before"))
    }

    fn run_to_node(&mut self) -> Result<NodeId> {
        while self.state.machine.steps() < LONGEST_LINK {
            match self.state.advance(&mut self.template.terms)? {
                Some(Halt::Stopped(stop)) => return Ok(self.exit(stop)),
                Some(halt) => return self.node_for(halt),
                None => {}
            }
        }
        Ok(NodeId::FAULT)
    }

    fn node_for(&mut self, halt: Halt) -> Result<NodeId> {
        let snapshot = Some(self.state.snapshot());
        let hash = hash_of(&snapshot);
        if let Some(&known) = self.by_snapshot.find(hash, |&it| self.snapshots[it] == snapshot) {
            return Ok(known);
        }
        let (link, links) = (Link::UNKNOWN, [Link::UNKNOWN; 2]);
        let node = match halt {
            Halt::Pin(term) => Node::Switch { term, values: Vec::new(), links: Vec::new() },
            Halt::Jump(id, ..) => Node::Test { id, guard: self.template.terms.guard(id), links },
            Halt::Tally { label, player, amount } => {
                Node::Tally { label, player, amount, next: link }
            }
            Halt::Listing(fork) => {
                Node::Options { decider: self.chooser(self.state.chooser_at(fork)), first: link }
            }
            Halt::Offer(choice) => Node::Offer { choice, links },
            Halt::Listed => Node::Offered,
            Halt::Fork => self.fork()?.map_or(Node::Fault, |fork| Node::Fork(Box::new(fork))),
            Halt::Stopped(_) => unreachable!("an exit is known by its outcome"),
        };
        let id = self.add(node, snapshot);
        self.by_snapshot.insert_unique(hash, id, |&it| hash_of(&self.snapshots[it]));
        Ok(id)
    }

    fn add(&mut self, node: Node, snapshot: Option<Snapshot>) -> NodeId {
        let saved = snapshot.as_ref().map_or(size_of::<Snapshot>(), Snapshot::bytes);
        self.node_bytes += 2 * size_of::<Node>() + 3 * heap_bytes(node.links()) + saved;
        self.snapshots.push(snapshot);
        self.template.nodes.push(node)
    }

    fn chooser(&self, player: u32) -> Decider {
        let is_fixed = self.state.machine.style_of(player).is_fixed();
        if is_fixed { Decider::Style } else { Decider::Player(player) }
    }

    /// The fork in hand, unless it is too wide. Its steps count on the links that leave it.
    fn fork(&mut self) -> Result<Option<Fork>> {
        let fuel = self.state.machine.fuel;
        self.state.run_plainly(&self.template.terms)?;
        self.state.machine.fuel = fuel;
        let machine = &self.state.machine;
        let branches = machine.branches();
        if branches > WIDEST_FORK {
            return Ok(None);
        }
        let weights: Vec<UBig> = match machine.fork() {
            fork::Fork::Total(dice) => machine.ways(dice).to_vec(),
            fork::Fork::Pool => {
                let pool = machine.pool();
                let (mut counts, mut weights) = (pool.first(), Vec::new());
                for _ in 0..branches {
                    weights.push(pool.ways(&counts));
                    pool.advance(&mut counts);
                }
                self.work += branches * pool.steps_a_result();
                weights
            }
            _ => (0..branches).map(|branch| machine.weight(branch).into()).collect(),
        };
        let total: UBig = weights.iter().sum();
        // Doubles would take a chance below their range for one that cannot be.
        let chance = |weight: UBig| match weight.is_zero() {
            true => 0.0,
            false => {
                let chance = Relaxed::from_parts(weight.into(), total.clone());
                chance.to_f64().value().max(f64::MIN_POSITIVE)
            }
        };
        self.work += branches * WORK_A_LINK;
        let is_choice = machine.fork() == fork::Fork::Choice;
        Ok(Some(Fork {
            decider: if is_choice { self.chooser(machine.actor()) } else { Decider::Dice },
            chances: weights.into_iter().map(chance).collect(),
            lot: machine.lot().map(Lot::into_owned),
            links: vec![Link::UNKNOWN; branches as usize],
        }))
    }

    fn exit(&mut self, stop: Stop) -> NodeId {
        let machine = &self.state.machine;
        let outcome = match stop {
            Stop::Passed { new_turn } => {
                let (ring, mut changes) = (machine.ring.clone(), self.state.changes());
                if !ring.out.is_empty() {
                    let absent = (self.template.layout.players - ring.seated()) as i64;
                    changes.insert(0, (CellLayout::ABSENT as u32, Value::constant(absent)));
                }
                Outcome::Pass(Pass { ring, new_turn, changes })
            }
            Stop::Won => Outcome::Win(machine.winners.clone()),
            Stop::Ended(label) => Outcome::End(label),
            Stop::Fork => unreachable!("the symbolic machine halts before a fork"),
        };
        if let Some(&known) = self.exits.get(&outcome) {
            return known;
        }
        if let Outcome::Pass(pass) = &outcome {
            self.node_bytes += 2 * (heap_bytes(&pass.changes) + pass.ring.heap_bytes());
        }
        let exit = Node::Exit(self.template.outcomes.push(outcome.clone()));
        let id = self.add(exit, None);
        self.exits.insert(outcome, id);
        id
    }
}
