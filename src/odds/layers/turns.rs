//! The turns of a batch of positions as one small graph, which is what a solver reads.
//!
//! It is the part of the template that the batch has walked. A test on which all lanes agree is left
//! out, each choice has its options at hand, and each move has its targets' places.

use std::ops::Range;

use super::lanes::{LANES, Mask, Vector};
use super::walk::{Course, Visit, Walk};
use crate::collections::{Id, heap_bytes};
use crate::rules::template::{Decider, Node, Outcome, OutcomeId};

/// Where a position is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Target {
    pub(crate) layer: u32,
    pub(crate) place: u32,
}

/// A way on from a step, for some of the lanes that come to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    pub(crate) to: u32,
    pub(crate) lanes: Mask,
    /// Only for a roll.
    pub(crate) chance: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    /// Each of its lanes has a target, and the first of those is this one of [`Turns::targets`].
    Move { outcome: OutcomeId, first_target: u32 },
    /// The game is over.
    Finish(OutcomeId),
    /// It has one branch. The amounts are this one of [`Turns::amounts`].
    Tally { label: u32, player: u32, amounts: u32 },
    /// Each lane has one of the branches.
    Select,
    /// Each lane has all of them.
    Roll,
    /// Each lane takes any of its branches with the same chance.
    Pick,
    /// This player takes the best of a lane's branches.
    Choice(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) kind: Kind,
    pub(crate) lanes: Mask,
    branches: Range<u32>,
}

impl Step {
    /// Its place in [`Turns::branches`].
    #[inline(always)]
    pub(crate) fn branches(&self) -> Range<usize> {
        self.branches.start as usize..self.branches.end as usize
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Turns {
    /// How many positions there are. They have the first lanes.
    pub(crate) positions: usize,
    /// Each leads only to earlier ones. Every turn begins at the last.
    pub(crate) steps: Vec<Step>,
    pub(crate) branches: Vec<Branch>,
    pub(crate) targets: Vec<Target>,
    pub(crate) amounts: Vec<Amounts>,
}

/// What is tallied in each lane.
#[derive(Clone, Debug)]
pub(crate) enum Amounts {
    Same(f64),
    Each(Box<Vector<f64>>),
}

impl Turns {
    pub(crate) fn bytes(&self) -> usize {
        let each = self.amounts.iter().filter(|it| matches!(it, Amounts::Each(_))).count();
        let amounts = heap_bytes(&self.amounts) + each * size_of::<Vector<f64>>();
        heap_bytes(&self.steps) + heap_bytes(&self.branches) + heap_bytes(&self.targets) + amounts
    }
}

/// For a node that has no step, because it only lists options.
const LISTING: u32 = u32::MAX;
const NO_OFFER: u32 = u32::MAX;

/// Buffers for making one [`Turns`] after another.
#[derive(Debug, Default)]
pub(crate) struct TurnsBuilder {
    pub(crate) walk: Walk,
    /// For each node of the walk in hand, its step.
    step_of: Vec<u32>,
    /// For a choice that has no step yet, the first of its offers so far.
    first_offer: Vec<u32>,
    /// Each with the next offer of its choice.
    offers: Vec<(Branch, u32)>,
}

impl TurnsBuilder {
    /// Fills in `turns` from the walk, but for the targets.
    pub(super) fn build(&mut self, course: Course<'_>, turns: &mut Turns) {
        let nodes = course.template.nodes.len();
        self.step_of.resize(nodes, LISTING);
        self.first_offer.resize(nodes, NO_OFFER);
        self.offers.clear();
        turns.positions = self.walk.visits[0].lanes.count_ones() as usize;
        turns.steps.clear();
        turns.branches.clear();
        turns.amounts.clear();
        let mut targets = 0;
        for at in (0..self.walk.visits.len()).rev() {
            let visit = self.walk.visits[at].clone();
            let first = turns.branches.len();
            let kind = self.add_branches(course, &visit, turns, &mut targets);
            let only_step = match (kind, &turns.branches[first..]) {
                (None, _) => Some(LISTING),
                (Some(Kind::Tally { .. }), _) => None,
                (_, [only]) => Some(only.to),
                (Some(Kind::Select), [one, other]) if one.to == other.to => Some(one.to),
                _ => None,
            };
            self.step_of[visit.node.index()] = only_step.unwrap_or(turns.steps.len() as u32);
            match kind.filter(|_| only_step.is_none()) {
                Some(kind) => {
                    let branches = first as u32..turns.branches.len() as u32;
                    turns.steps.push(Step { kind, lanes: visit.lanes, branches });
                }
                None => turns.branches.truncate(first),
            }
        }
    }

    /// Gives the kind of the node's step, unless it only lists options.
    #[inline(always)]
    fn add_branches(
        &mut self,
        course: Course<'_>,
        visit: &Visit,
        turns: &mut Turns,
        targets: &mut u32,
    ) -> Option<Kind> {
        let (template, edges) = (course.template, self.walk.edges_of(visit));
        let branch = |at: usize| Branch {
            to: self.step_of[edges[at].link.to.index()],
            lanes: edges[at].lanes,
            chance: 0.0,
        };
        let chosen_by = |decider, otherwise| match decider {
            Decider::Player(player) => Kind::Choice(player),
            Decider::Dice | Decider::Style => otherwise,
        };
        Some(match &template.nodes[visit.node] {
            Node::Test { .. } | Node::Switch { .. } => {
                (branch(0).to != LISTING).then_some(())?;
                turns.branches.extend((0..edges.len()).map(branch));
                Kind::Select
            }
            Node::Fork(fork) => {
                let chances = fork.chances.iter().filter(|&&chance| chance > 0.0).enumerate();
                turns.branches.extend(chances.map(|(at, &chance)| Branch { chance, ..branch(at) }));
                chosen_by(fork.decider, Kind::Roll)
            }
            Node::Offer { choice, .. } => {
                let first = &mut self.first_offer[choice.index()];
                self.offers.push((branch(0), std::mem::replace(first, self.offers.len() as u32)));
                return None;
            }
            Node::Options { decider, .. } => {
                let mut next =
                    std::mem::replace(&mut self.first_offer[visit.node.index()], NO_OFFER);
                let (mut has_one, mut has_two) = (0, 0);
                while let Some(&(option, later)) = self.offers.get(next as usize) {
                    (has_one, has_two) = (has_one | option.lanes, has_two | has_one & option.lanes);
                    turns.branches.push(option);
                    next = later;
                }
                if has_two == 0 { Kind::Select } else { chosen_by(*decider, Kind::Pick) }
            }
            &Node::Tally { label, player, amount, .. } => {
                turns.branches.push(branch(0));
                turns.amounts.push(match amount.term {
                    None => Amounts::Same(amount.offset as f64),
                    term => {
                        let [values] = self.walk.values.of(course, [term]);
                        let each = |lane: usize| (values[lane] + amount.offset) as f64;
                        Amounts::Each(Box::new(Vector(std::array::from_fn::<_, LANES, _>(each))))
                    }
                });
                Kind::Tally { label, player, amounts: turns.amounts.len() as u32 - 1 }
            }
            &Node::Exit(outcome) => match template.outcomes[outcome] {
                Outcome::Pass(_) => {
                    *targets += visit.lanes.count_ones();
                    Kind::Move { outcome, first_target: *targets - visit.lanes.count_ones() }
                }
                Outcome::Win(_) | Outcome::End(_) => Kind::Finish(outcome),
            },
            Node::Offered => return None,
            Node::Fault => unreachable!("a game with a fault is not solved from its template"),
        })
    }
}
