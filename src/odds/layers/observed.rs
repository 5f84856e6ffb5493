//! What the walks through all positions have shown of a game. Threads keep their own, and the sum of
//! those does not depend on how the work was shared.

use super::encoding::Interval;
use super::lanes::{Mask, each};
use super::walk::{Course, Visit, Walk};
use crate::collections::{Id, Map};
use crate::rules::template::{Decider, LARGEST_CELL, Node, NodeId, Outcome, OutcomeId, Pass, Term};
use crate::vector::vectorized;

/// What the plain exploration spends on a branch besides the machine's steps, and on a move.
const STEPS_A_BRANCH: u64 = 16;
pub(super) const STEPS_A_MOVE: u64 = 40;
/// What a walk spends on a node, a link or a term, in the same steps.
const STEPS_A_VISIT: u64 = 4;

/// The moves that were made by one outcome. Those of the roots are left out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moves {
    pub(crate) count: u64,
    /// For each cell that the pass changes, by how much it did.
    pub(crate) changes: Vec<Interval>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub(crate) moves: u64,
    /// Choices between two options or more: all, and those of players who think.
    pub(crate) choices: u64,
    pub(crate) decisions: u64,
    /// Forks at which chance has two ways or more to go.
    pub(crate) rolls: u64,
    /// About what exploring these positions one by one would take, and what walking them took.
    pub(crate) plain_steps: u64,
    pub(crate) walk_steps: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Observed {
    /// The values of each variable.
    pub(crate) values: Vec<Interval>,
    /// By the number of the outcome.
    pub(crate) moves: Vec<Moves>,
    /// The size of the largest amount that is tallied under each label, if any is.
    pub(crate) amounts: Map<u32, u64>,
    pub(crate) counts: Counts,
    /// The most nodes and terms that one walk has needed.
    pub(crate) most_visits: usize,
    /// For each choice in the walk in hand, the lanes that have one option, and two.
    offered: Map<NodeId, [Mask; 2]>,
    /// The changes of that walk, end to end, until it is known to count.
    changes: Vec<Interval>,
}

/// What is to become of a walk.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Verdict {
    Counts,
    /// It has to be made again, once the encoding holds the values that it has met.
    Overflows,
    /// It has met what only the plain machine can deal with.
    Fault,
}

impl Observed {
    pub(super) fn new(values: Vec<Interval>) -> Self {
        Self { values, ..Self::default() }
    }

    pub(super) fn merge(&mut self, other: &mut Self) {
        self.values.iter_mut().zip(&other.values).for_each(|(all, &more)| *all = all.hull(more));
        self.moves.resize_with(self.moves.len().max(other.moves.len()), Moves::default);
        for (all, more) in self.moves.iter_mut().zip(&mut other.moves) {
            all.add(std::mem::take(&mut more.count), &more.changes);
        }
        other.amounts.iter().for_each(|(&label, &size)| self.note_amount(label, size));
        self.most_visits = self.most_visits.max(other.most_visits);
        let (all, more) = (&mut self.counts, std::mem::take(&mut other.counts));
        all.moves += more.moves;
        all.choices += more.choices;
        all.decisions += more.decisions;
        all.rolls += more.rolls;
        all.plain_steps += more.plain_steps;
        all.walk_steps += more.walk_steps;
    }

    /// Takes note of a walk that missed no link.
    pub(super) fn note(&mut self, course: Course<'_>, walk: &mut Walk, is_root: bool) -> Verdict {
        let counts = vectorized(
            #[inline(always)]
            || self.count(course, walk),
        );
        let Some(counts) = counts else { return Verdict::Fault };
        self.changes.clear();
        let mut fits = true;
        for at in 0..walk.visits.len() {
            let (node, lanes) = (walk.visits[at].node, walk.visits[at].lanes);
            match course.template.nodes[node] {
                Node::Tally { label, amount, .. } => {
                    let [values] = walk.values.of(course, [amount.term]);
                    let lanes = if amount.term.is_some() { lanes } else { 1 };
                    let amounts = hull(lanes, |lane| values[lane] + amount.offset);
                    self.note_amount(label, amounts.magnitude());
                }
                Node::Exit(outcome) => {
                    if let Outcome::Pass(pass) = &course.template.outcomes[outcome] {
                        fits &= self.note_changes(course, walk, pass, lanes);
                    }
                }
                _ => {}
            }
        }
        if self.values.iter().any(|values| values.magnitude() > LARGEST_CELL as u64) {
            return Verdict::Fault;
        } else if !fits {
            return Verdict::Overflows;
        }
        self.moves.resize_with(course.template.outcomes.len(), Moves::default);
        let mut changes = &self.changes[..];
        for (outcome, pass, lanes) in passes(course, &walk.visits).filter(|_| !is_root) {
            let own = changes.split_off(..pass.changes.len()).unwrap_or_default();
            self.moves[outcome.index()].add(lanes.count_ones().into(), own);
        }
        let most_visits = walk.visits.len() + walk.values.count();
        self.merge(&mut Self { counts, most_visits, ..Self::default() });
        Verdict::Counts
    }

    /// Gives whether the new values fit their fields.
    fn note_changes(
        &mut self,
        course: Course<'_>,
        walk: &mut Walk,
        pass: &Pass,
        lanes: Mask,
    ) -> bool {
        let Course { template, encoding, .. } = course;
        let mut fits = true;
        for &(cell, value) in &pass.changes {
            let old_term = template.terms.find(Term::Cell(cell));
            let [old, new] = walk.values.of(course, [old_term, value.term]);
            let values = match value.term {
                Some(_) => hull(lanes, |lane| new[lane] + value.offset),
                None => Interval::of(value.offset),
            };
            self.changes.push(match value.term == old_term {
                true => Interval::of(value.offset),
                false => hull(lanes, |lane| (new[lane] + value.offset).saturating_sub(old[lane])),
            });
            let variable = template.layout.variable_of(cell as usize);
            self.values[variable] = self.values[variable].hull(values);
            fits &= encoding.holds(variable, values);
        }
        fits
    }

    fn note_amount(&mut self, label: u32, size: u64) {
        if size > 0 {
            let largest = self.amounts.entry(label).or_default();
            *largest = size.max(*largest);
        }
    }

    /// `None` if a lane meets a fault, or a choice with no option.
    #[inline(always)]
    fn count(&mut self, course: Course<'_>, walk: &Walk) -> Option<Counts> {
        let (nodes, mut counts) = (&course.template.nodes, Counts::default());
        let state_steps = STEPS_A_BRANCH + course.template.layout.cells() as u64;
        self.offered.clear();
        // Backwards, so that each choice comes after its offers.
        for visit in walk.visits.iter().rev() {
            let (edges, lanes) = (walk.edges_of(visit), u64::from(visit.lanes.count_ones()));
            let steps =
                edges.iter().map(|it| u64::from(it.link.steps) * u64::from(it.lanes.count_ones()));
            counts.plain_steps += steps.sum::<u64>();
            match &nodes[visit.node] {
                Node::Fault => return None,
                Node::Offer { choice, .. } => {
                    let [one, two] = self.offered.entry(*choice).or_default();
                    (*one, *two) = (*one | visit.lanes, *two | (*one & visit.lanes));
                    counts.plain_steps += lanes * state_steps;
                }
                Node::Options { decider, .. } => {
                    let [one, two] = self.offered.get(&visit.node)?;
                    (*one == visit.lanes).then_some(())?;
                    counts.add_forks(*decider, two.count_ones().into());
                }
                Node::Fork(fork) => {
                    counts.plain_steps += lanes * edges.len() as u64 * state_steps;
                    if edges.len() > 1 {
                        counts.add_forks(fork.decider, lanes);
                    } else if fork.decider != Decider::Dice && fork.links.len() > 1 {
                        counts.choices += lanes;
                    }
                }
                _ => {}
            }
        }
        counts.moves =
            passes(course, &walk.visits).map(|(.., lanes)| u64::from(lanes.count_ones())).sum();
        counts.plain_steps += counts.moves * (state_steps + STEPS_A_MOVE);
        let visits = walk.visits.len() + walk.edges.len() + walk.values.count();
        counts.walk_steps = visits as u64 * STEPS_A_VISIT;
        Some(counts)
    }
}

impl Counts {
    pub(super) fn forks(&self) -> u64 {
        self.rolls + self.decisions
    }

    fn add_forks(&mut self, decider: Decider, count: u64) {
        self.choices += if decider == Decider::Dice { 0 } else { count };
        match decider {
            Decider::Dice | Decider::Style => self.rolls += count,
            Decider::Player(_) => self.decisions += count,
        }
    }
}

impl Moves {
    fn add(&mut self, count: u64, changes: &[Interval]) {
        self.count += count;
        self.changes.resize(self.changes.len().max(changes.len()), Interval::EMPTY);
        self.changes.iter_mut().zip(changes).for_each(|(all, &more)| *all = all.hull(more));
    }
}

/// Each pass that the walk came to, and the lanes that did.
pub(super) fn passes<'a>(
    course: Course<'a>,
    visits: &[Visit],
) -> impl Iterator<Item = (OutcomeId, &'a Pass, Mask)> {
    visits.iter().filter_map(move |visit| {
        let Node::Exit(outcome) = course.template.nodes[visit.node] else { return None };
        let Outcome::Pass(pass) = &course.template.outcomes[outcome] else { return None };
        Some((outcome, pass, visit.lanes))
    })
}

#[inline(always)]
fn hull(lanes: Mask, value: impl Fn(usize) -> i64) -> Interval {
    each(lanes).fold(Interval::EMPTY, |all, lane| all.hull(Interval::of(value(lane))))
}
