//! The Bellman operator: one position's value from those of its targets.
//!
//! It works through the nodes of the turn from the last to the first, with a mean at a chance node
//! and the policy's action or the best one at a choice. This is the inner loop of every decimal
//! solve.

use std::ops::Range;

use super::component::Member;
use super::flat::{FlatModel, FlatNode, Mix, Offer, Operand, Preview, Shift, UNSHIFTED};
use super::lanes::{LANES, Lanes, Row, RowTable, each_lane};
use crate::collections::Id;
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::odds::model::columns::Columns;

/// Options this close in utility are equal, and the first listed is taken. For points above 1
/// it is relative to their size.
pub(crate) const EQUAL: f64 = 1e-12;

/// How choices are treated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChoiceRule {
    /// Whether to take the best option anew, or keep the policy as it is.
    pub(crate) improves: bool,
    /// Options this close in utility count as equal.
    pub(crate) equal: f64,
    /// The advantage penalty, for bounding regret. Without one, the steps column follows the
    /// policy. With one, it follows whichever option has the most steps, less this many for each
    /// unit of utility by which it falls short of the policy's action.
    pub(crate) penalty: Option<f64>,
}

impl ChoiceRule {
    pub(crate) const FOLLOW_POLICY: Self = Self { improves: false, equal: EQUAL, penalty: None };
}

#[derive(Clone, Debug)]
pub(crate) struct BellmanOperator<'m> {
    pub(crate) model: &'m Model,
    pub(crate) flat: &'m FlatModel,
    /// The columns of the endings that a chooser has a part in, and how large that part is.
    shared_endings: Range<usize>,
    ending_utility: f64,
    /// -1 where the lowest points are best, and otherwise 1.
    sign: f64,
    /// A row for each node of the turn in hand.
    nodes: Vec<Lanes>,
    /// For each node that is a choice, the option that the steps column follows.
    followed: Vec<usize>,
    /// For each node, the chance of coming to it.
    reaches: Vec<f64>,
    changed_policy: bool,
    /// A sum of targets' rows, before its columns are moved to this position's players.
    unshifted: Vec<f64>,
    /// The utility and the steps of each option of the choice in hand.
    utilities: Vec<(f64, f64)>,
}

impl<'m> BellmanOperator<'m> {
    pub(crate) fn new(model: &'m Model, flat: &'m FlatModel) -> Self {
        let payoff = model.sides.payoff();
        Self {
            model,
            flat,
            shared_endings: payoff.counted(model.columns.endings()),
            ending_utility: payoff.ending as f64 / payoff.win as f64,
            sign: payoff.sign.into(),
            nodes: vec![Lanes::default(); flat.most_nodes * flat.width],
            followed: vec![0; flat.most_nodes],
            reaches: vec![0.0; flat.most_nodes],
            changed_policy: false,
            unshifted: vec![0.0; flat.width * LANES],
            utilities: Vec::new(),
        }
    }

    /// Gives the position's row. `NARROW` promises rows of one [`Lanes`], which removes a level of
    /// loops.
    #[inline(always)]
    pub(crate) fn evaluate<const NARROW: bool>(
        &mut self,
        Member { position, targets, .. }: Member<'_>,
        values: &[Lanes],
        rule: ChoiceRule,
    ) -> &[Lanes] {
        let (flat, graph) = (self.flat, &self.model.graph);
        let width = if NARROW { 1 } else { flat.width };
        let nodes = &flat.nodes[flat.shapes[graph.shape_id(position)]];
        let reads = Reads { values, targets, width };
        let actions = self.model.actions(position);
        for (at, node) in nodes.iter().enumerate().rev() {
            match node {
                FlatNode::Mix(mix) => self.mix(mix, at, reads),
                FlatNode::Choice { number, offers } => {
                    let (offers, mut action) =
                        (&flat.offers[*offers], actions.of(*number as usize).get());
                    let best = self.weigh(offers, reads);
                    if rule.improves {
                        let enough = best - rule.equal * best.abs().max(1.0);
                        let first =
                            self.utilities.iter().position(|&(utility, _)| utility >= enough);
                        if let Some(first) = first.filter(|&first| first != action) {
                            actions.of(*number as usize).set(first);
                            (action, self.changed_policy) = (first, true);
                        }
                    }
                    self.mix(&offers[action].mix, at, reads);
                    self.followed[at] = action;
                    if let Some(penalty) = rule.penalty {
                        let (longest, steps) = self.longest(action, penalty);
                        self.followed[at] = longest;
                        self.set_steps(at * width, |_| steps);
                    }
                }
            }
        }
        self.set_steps(0, |steps| steps + 1.0);
        &self.nodes[..width]
    }

    /// The same, for rows of any width.
    #[inline(always)]
    pub(crate) fn row_of(
        &mut self,
        member: Member<'_>,
        table: &RowTable,
        rule: ChoiceRule,
    ) -> &[Lanes] {
        match table.width {
            1 => self.evaluate::<true>(member, &table.values, rule),
            _ => self.evaluate::<false>(member, &table.values, rule),
        }
    }

    /// Gives each shift, target's row and chance of the position last evaluated, along the options
    /// that the steps column follows.
    #[inline(always)]
    pub(crate) fn each_term(
        &mut self,
        Member { position, targets, .. }: Member<'_>,
        mut take: impl FnMut(u32, PositionId, f64),
    ) {
        let (flat, graph) = (self.flat, &self.model.graph);
        let nodes = &flat.nodes[flat.shapes[graph.shape_id(position)]];
        self.reaches[0] = 1.0;
        for (at, node) in nodes.iter().enumerate() {
            let reach = std::mem::take(&mut self.reaches[at]);
            let mix = match node {
                _ if reach == 0.0 => continue,
                FlatNode::Mix(mix) => mix,
                FlatNode::Choice { offers, .. } => &flat.offers[*offers][self.followed[at]].mix,
            };
            for group in &flat.groups[mix.groups] {
                for term in &flat.terms[group.terms] {
                    let (from, chance) = (term.from as usize, reach * term.weight());
                    match group.source {
                        Operand::Nodes => self.reaches[from] += chance,
                        Operand::Targets(shift) => take(shift, targets[from], chance),
                    }
                }
            }
        }
    }

    /// Whether two options are equal or within `error` of the best, at one of the nodes that are `reached`.
    pub(crate) fn has_tie(
        &mut self,
        member: Member<'_>,
        table: &RowTable,
        reached: &[bool],
        error: f64,
    ) -> bool {
        self.row_of(member, table, ChoiceRule::FOLLOW_POLICY);
        let flat = self.flat;
        let nodes = &flat.nodes[flat.shapes[self.model.graph.shape_id(member.position)]];
        let reads = Reads { values: &table.values, targets: member.targets, width: flat.width };
        nodes.iter().zip(reached).any(|(node, &is_reached)| match node {
            FlatNode::Choice { offers, .. } if is_reached => {
                let best = self.weigh(&flat.offers[*offers], reads);
                let enough = best - error.max(EQUAL * best.abs().max(1.0));
                self.utilities.iter().filter(|&&(utility, _)| utility >= enough).count() > 1
            }
            _ => false,
        })
    }

    /// Whether any action has changed since this was last asked.
    pub(crate) fn take_changed_policy(&mut self) -> bool {
        std::mem::take(&mut self.changed_policy)
    }

    /// Writes whole lanes, since a load that spans two stores stalls.
    #[inline(always)]
    fn set_steps(&mut self, at: usize, change: impl Fn(f64) -> f64) {
        let mut lanes = self.nodes[at];
        lanes.0[Columns::STEPS] = change(lanes.0[Columns::STEPS]);
        self.nodes[at] = lanes;
    }

    /// The row of one node of the position last evaluated.
    pub(crate) fn node(&self, at: usize) -> &[Lanes] {
        &self.nodes[at * self.flat.width..][..self.flat.width]
    }

    /// A row's utility to the side that plays for this column.
    #[inline(always)]
    pub(crate) fn utility(&self, row: &[Lanes], stake: Option<u32>) -> f64 {
        let stake = stake.map_or(0.0, |column| self.sign * row.column(column as usize));
        self.shared_endings
            .clone()
            .fold(stake, |utility, column| utility + row.column(column) * self.ending_utility)
    }

    /// Notes each option's utility and steps, and gives the best utility.
    #[inline(always)]
    fn weigh(&mut self, offers: &[Offer], reads: Reads<'_>) -> f64 {
        self.utilities.clear();
        let mut best = f64::NEG_INFINITY;
        for offer in offers {
            let (rows, at) = match offer.preview {
                Preview::Node(node) => (&self.nodes[..], node as usize),
                Preview::Target(place) => (reads.values, reads.targets[place as usize].index()),
                Preview::Constant => (&self.flat.constants[..], offer.mix.constant as usize),
            };
            let row = &rows[at * reads.width..][..reads.width];
            let (utility, steps) = (self.utility(row, offer.stake), row.column(Columns::STEPS));
            best = if utility > best { utility } else { best };
            self.utilities.push((utility, steps));
        }
        best
    }

    /// The option with the most steps after its penalty, and those steps.
    #[inline(always)]
    fn longest(&self, action: usize, penalty: f64) -> (usize, f64) {
        let (taken, steps) = self.utilities[action];
        self.utilities.iter().enumerate().fold(
            (action, steps),
            |longest, (option, &(utility, steps))| {
                let steps = steps - (taken - utility) * penalty;
                if steps > longest.1 { (option, steps) } else { longest }
            },
        )
    }

    #[inline(always)]
    fn mix(&mut self, mix: &Mix, at: usize, reads: Reads<'_>) {
        let (flat, Reads { values, targets, width }) = (self.flat, reads);
        for part in 0..width {
            self.nodes[at * width + part] = flat.constants[mix.constant as usize * width + part];
        }
        for group in &flat.groups[mix.groups] {
            let terms = &flat.terms[group.terms];
            let shift = if let Operand::Targets(shift) = group.source { shift } else { UNSHIFTED };
            for part in 0..width {
                let mut sum = Lanes::default();
                if group.source == Operand::Nodes {
                    for term in terms {
                        let row = self.nodes[term.from as usize * width + part];
                        sum = sum.plus(row.scaled(term.weight()));
                    }
                } else {
                    for term in terms {
                        let row = values[targets[term.from as usize].index() * width + part];
                        sum = sum.plus(row.scaled(term.weight()));
                    }
                }
                if shift == UNSHIFTED {
                    self.nodes[at * width + part] = self.nodes[at * width + part].plus(sum);
                } else {
                    self.unshifted[part * LANES..][..LANES].copy_from_slice(&sum.0);
                }
            }
            for part in (0..width).filter(|_| shift != UNSHIFTED) {
                let Shift { from, kept } = &flat.shifts[shift as usize * width + part];
                let unshifted = &self.unshifted[..width * LANES];
                let shifted =
                    Lanes(each_lane(|lane| unshifted[from[lane] as usize % (width * LANES)]));
                let shifted = shifted.zip(kept.widened(), |figure, kept| figure * kept);
                self.nodes[at * width + part] = self.nodes[at * width + part].plus(shifted);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Reads<'a> {
    values: &'a [Lanes],
    targets: &'a [PositionId],
    width: usize,
}
