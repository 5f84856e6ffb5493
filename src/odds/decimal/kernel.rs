//! One position's figures from those of its targets: the inner loop of every decimal solve.

use std::ops::Range;

use super::component::Member;
use super::lanes::{LANES, Lanes, Row, Table, each_lane};
use super::plan::{Mix, Offer, Plan, Preview, Shift, Source, Stage, UNSHIFTED};
use crate::odds::columns::Columns;
use crate::odds::model::Model;

/// Options this close in worth are equal, and the first listed is taken.
pub(super) const EQUAL: f64 = 1e-12;

/// How choices are treated.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choosing {
    /// Whether to pick the best option anew, or keep the strategy as it is.
    pub(super) improves: bool,
    /// Options this close in worth count as equal.
    pub(super) equal: f64,
    /// Without a toll the steps column follows the picks. With one it follows whichever option has
    /// the most steps, less this many for each unit of worth that it falls short of the pick.
    pub(super) toll: Option<f64>,
}

impl Choosing {
    pub(super) const AS_PICKED: Self = Self { improves: false, equal: EQUAL, toll: None };
}

#[derive(Clone, Debug)]
pub(super) struct Kernel<'m> {
    pub(super) model: &'m Model<'m>,
    pub(super) plan: &'m Plan,
    /// The columns of the endings that a chooser has a part in, and how large that part is.
    shared_endings: Range<usize>,
    ending_worth: f64,
    /// A row for each stage of the turn in hand.
    stages: Vec<Lanes>,
    /// For each stage that is a choice, the option that the steps column follows.
    followed: Vec<usize>,
    /// For each stage, the chance of coming to it.
    reaches: Vec<f64>,
    changed_picks: bool,
    unshifted: Vec<f64>,
    worths: Vec<(f64, f64)>,
}

impl<'m> Kernel<'m> {
    pub(super) fn new(model: &'m Model<'m>, plan: &'m Plan) -> Self {
        let sides = model.setting.sides.at_start();
        Self {
            model,
            plan,
            shared_endings: if sides > 1 { model.columns.endings() } else { 0..0 },
            ending_worth: 1.0 / sides as f64,
            stages: vec![Lanes::default(); plan.most_stages * plan.width],
            followed: vec![0; plan.most_stages],
            reaches: vec![0.0; plan.most_stages],
            changed_picks: false,
            unshifted: vec![0.0; plan.width * LANES],
            worths: Vec::new(),
        }
    }

    /// Gives the position's row. `NARROW` promises rows of one [`Lanes`], which removes a level of loops.
    #[inline(always)]
    pub(super) fn evaluate<const NARROW: bool>(
        &mut self,
        Member { position, targets, .. }: Member<'_>,
        values: &[Lanes],
        choosing: Choosing,
    ) -> &[Lanes] {
        let (plan, graph) = (self.plan, &self.model.graph);
        let width = if NARROW { 1 } else { plan.width };
        let stages = &plan.stages[plan.shapes[graph.shape_number(position)]];
        let reads = Reads { values, targets, width };
        let picks = self.model.picks(position);
        for (at, stage) in stages.iter().enumerate().rev() {
            match stage {
                Stage::Mix(mix) => self.mix(mix, at, reads),
                Stage::Choice { number, offers } => {
                    let (offers, mut pick) =
                        (&plan.offers[*offers], picks.of(*number as usize).get());
                    let best = self.weigh(offers, reads);
                    if choosing.improves {
                        let enough = best - choosing.equal;
                        let first = self.worths.iter().position(|&(worth, _)| worth >= enough);
                        if let Some(first) = first.filter(|&first| first != pick) {
                            picks.of(*number as usize).set(first);
                            (pick, self.changed_picks) = (first, true);
                        }
                    }
                    self.mix(&offers[pick].mix, at, reads);
                    self.followed[at] = pick;
                    if let Some(toll) = choosing.toll {
                        let (longest, steps) = self.longest(pick, toll);
                        self.followed[at] = longest;
                        self.set_steps(at * width, |_| steps);
                    }
                }
            }
        }
        self.set_steps(0, |steps| steps + 1.0);
        &self.stages[..width]
    }

    /// The same, for rows of any width.
    #[inline(always)]
    pub(super) fn row_of(
        &mut self,
        member: Member<'_>,
        table: &Table,
        choosing: Choosing,
    ) -> &[Lanes] {
        match table.width {
            1 => self.evaluate::<true>(member, &table.values, choosing),
            _ => self.evaluate::<false>(member, &table.values, choosing),
        }
    }

    /// Gives each shift, target's row and chance of the position last evaluated, along the options that
    /// the steps column follows.
    #[inline(always)]
    pub(super) fn each_term(
        &mut self,
        Member { position, targets, .. }: Member<'_>,
        mut take: impl FnMut(u32, u32, f64),
    ) {
        let (plan, graph) = (self.plan, &self.model.graph);
        let stages = &plan.stages[plan.shapes[graph.shape_number(position)]];
        self.reaches[0] = 1.0;
        for (at, stage) in stages.iter().enumerate() {
            let reach = std::mem::take(&mut self.reaches[at]);
            let mix = match stage {
                _ if reach == 0.0 => continue,
                Stage::Mix(mix) => mix,
                Stage::Choice { offers, .. } => &plan.offers[*offers][self.followed[at]].mix,
            };
            for group in &plan.groups[mix.groups] {
                for term in &plan.terms[group.terms] {
                    let (from, chance) = (term.from as usize, reach * term.weight());
                    match group.source {
                        Source::Steps => self.reaches[from] += chance,
                        Source::Targets(shift) => take(shift, targets[from], chance),
                    }
                }
            }
        }
    }

    /// Whether two options are within `equal` of the best, at one of the stages that are `reached`.
    pub(super) fn has_tie(
        &mut self,
        member: Member<'_>,
        table: &Table,
        reached: &[bool],
        equal: f64,
    ) -> bool {
        self.row_of(member, table, Choosing::AS_PICKED);
        let plan = self.plan;
        let stages = &plan.stages[plan.shapes[self.model.graph.shape_number(member.position)]];
        let reads = Reads { values: &table.values, targets: member.targets, width: plan.width };
        stages.iter().zip(reached).any(|(stage, &is_reached)| match stage {
            Stage::Choice { offers, .. } if is_reached => {
                let enough = self.weigh(&plan.offers[*offers], reads) - equal;
                self.worths.iter().filter(|&&(worth, _)| worth >= enough).count() > 1
            }
            _ => false,
        })
    }

    /// Whether any pick has changed since this was last asked.
    pub(super) fn take_changed_picks(&mut self) -> bool {
        std::mem::take(&mut self.changed_picks)
    }

    /// Writes whole lanes, since a load that spans two stores stalls.
    #[inline(always)]
    fn set_steps(&mut self, at: usize, change: impl Fn(f64) -> f64) {
        let mut lanes = self.stages[at];
        lanes.0[Columns::STEPS] = change(lanes.0[Columns::STEPS]);
        self.stages[at] = lanes;
    }

    /// The row of one stage of the position last evaluated.
    pub(super) fn stage(&self, at: usize) -> &[Lanes] {
        &self.stages[at * self.plan.width..][..self.plan.width]
    }

    /// What a row is worth to the side whose share is in this column.
    #[inline(always)]
    pub(super) fn worth(&self, row: &[Lanes], share: Option<u32>) -> f64 {
        let share = share.map_or(0.0, |column| row.column(column as usize));
        self.shared_endings
            .clone()
            .fold(share, |worth, column| worth + row.column(column) * self.ending_worth)
    }

    /// Notes each option's worth and steps, and gives the best worth.
    #[inline(always)]
    fn weigh(&mut self, offers: &[Offer], reads: Reads<'_>) -> f64 {
        self.worths.clear();
        let mut best = f64::NEG_INFINITY;
        for offer in offers {
            let (rows, at) = match offer.preview {
                Preview::Step(step) => (&self.stages[..], step as usize),
                Preview::Target(place) => (reads.values, reads.targets[place as usize] as usize),
                Preview::Constant => (&self.plan.constants[..], offer.mix.constant as usize),
            };
            let row = &rows[at * reads.width..][..reads.width];
            let (worth, steps) = (self.worth(row, offer.share), row.column(Columns::STEPS));
            best = if worth > best { worth } else { best };
            self.worths.push((worth, steps));
        }
        best
    }

    /// The option with the most steps after its toll, and those steps.
    #[inline(always)]
    fn longest(&self, pick: usize, toll: f64) -> (usize, f64) {
        let (picked, steps) = self.worths[pick];
        self.worths.iter().enumerate().fold((pick, steps), |longest, (option, &(worth, steps))| {
            let steps = steps - (picked - worth) * toll;
            if steps > longest.1 { (option, steps) } else { longest }
        })
    }

    #[inline(always)]
    fn mix(&mut self, mix: &Mix, at: usize, reads: Reads<'_>) {
        let (plan, Reads { values, targets, width }) = (self.plan, reads);
        for part in 0..width {
            self.stages[at * width + part] = plan.constants[mix.constant as usize * width + part];
        }
        for group in &plan.groups[mix.groups] {
            let terms = &plan.terms[group.terms];
            let shift = if let Source::Targets(shift) = group.source { shift } else { UNSHIFTED };
            for part in 0..width {
                let mut sum = Lanes::default();
                if group.source == Source::Steps {
                    for term in terms {
                        let row = self.stages[term.from as usize * width + part];
                        sum = sum.plus(row.scaled(term.weight()));
                    }
                } else {
                    for term in terms {
                        let row = values[targets[term.from as usize] as usize * width + part];
                        sum = sum.plus(row.scaled(term.weight()));
                    }
                }
                if shift == UNSHIFTED {
                    self.stages[at * width + part] = self.stages[at * width + part].plus(sum);
                } else {
                    self.unshifted[part * LANES..][..LANES].copy_from_slice(&sum.0);
                }
            }
            for part in (0..width).filter(|_| shift != UNSHIFTED) {
                let Shift { from, kept } = &plan.shifts[shift as usize * width + part];
                let unshifted = &self.unshifted[..width * LANES];
                let shifted =
                    Lanes(each_lane(|lane| unshifted[from[lane] as usize % (width * LANES)]));
                let shifted = shifted.zip(kept.widened(), |figure, kept| figure * kept);
                self.stages[at * width + part] = self.stages[at * width + part].plus(shifted);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Reads<'a> {
    values: &'a [Lanes],
    targets: &'a [u32],
    width: usize,
}
