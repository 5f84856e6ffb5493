//! One position's figures from those of its targets: the inner loop of every decimal solve.

use std::ops::Range;

use super::lanes::{LANES, Lanes, Row};
use super::plan::{Mix, Offer, Plan, Preview, Source, Stage};
use crate::odds::columns::Columns;
use crate::odds::model::{Model, Pick};

/// Options this close in worth are equal, and the first listed is taken.
const EQUAL: f64 = 1e-12;

/// How choices are treated.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choosing {
    /// Whether to pick the best option anew, or keep the strategy as it is.
    pub(super) improves: bool,
    /// The steps column follows the longest of the options that are this close to the best.
    pub(super) near: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Kernel<'m> {
    model: &'m Model<'m>,
    plan: &'m Plan,
    /// The columns of the endings that a chooser has a part in, and how large that part is.
    shared_endings: Range<usize>,
    ending_worth: f64,
    /// A row for each stage of the turn in hand.
    stages: Vec<Lanes>,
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
            unshifted: vec![0.0; plan.width * LANES + 1],
            worths: Vec::new(),
        }
    }

    /// Gives the position's row, and how far its picks fall short of the best, all added up.
    /// `NARROW` promises rows of one [`Lanes`], which removes a level of loops.
    #[inline(always)]
    pub(super) fn evaluate<const NARROW: bool>(
        &mut self,
        position: u32,
        values: &[Lanes],
        choosing: Choosing,
    ) -> (&[Lanes], f64) {
        let (plan, graph) = (self.plan, &self.model.graph);
        let width = if NARROW { 1 } else { plan.width };
        let stages = &plan.stages[plan.shapes[graph.shape_number(position)].clone()];
        let reads = Reads { values, targets: graph.targets(position), width };
        let mut shortfall = 0.0;
        for (at, stage) in stages.iter().enumerate().rev() {
            match stage {
                Stage::Mix(mix) => self.mix(mix, at, reads),
                Stage::Choice { number, offers } => {
                    let (offers, pick) =
                        (&plan.offers[offers.clone()], &self.model.picks(position)[*number]);
                    let (gap, steps) = self.choose(offers, pick, reads, choosing);
                    shortfall += gap;
                    self.mix(&offers[pick.get()].mix, at, reads);
                    self.set_steps(at * width, |_| steps);
                }
            }
        }
        self.set_steps(0, |steps| steps + 1.0);
        (&self.stages[..width], shortfall)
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

    /// Gives how far the pick is below the best option, and the most steps of any near option.
    #[inline(always)]
    fn choose(
        &mut self,
        offers: &[Offer],
        pick: &Pick,
        reads: Reads<'_>,
        choosing: Choosing,
    ) -> (f64, f64) {
        self.worths.clear();
        let mut best = f64::NEG_INFINITY;
        for offer in offers {
            let (rows, at) = match offer.preview {
                Preview::Step(step) => (&self.stages[..], step as usize),
                Preview::Target(place) => (reads.values, reads.targets[place as usize] as usize),
                Preview::Constant => (&self.plan.constants[..], offer.mix.constant),
            };
            let row = &rows[at * reads.width..][..reads.width];
            let (worth, steps) = (self.worth(row, offer.share), row.column(Columns::STEPS));
            best = if worth > best { worth } else { best };
            self.worths.push((worth, steps));
        }
        if choosing.improves {
            pick.set(self.worths.iter().position(|&(worth, _)| worth >= best - EQUAL).unwrap_or(0));
        }
        let (picked, mut most_steps) = self.worths[pick.get()];
        for &(worth, steps) in &self.worths {
            most_steps = if worth >= best - choosing.near && steps > most_steps {
                steps
            } else {
                most_steps
            };
        }
        (best - picked, most_steps)
    }

    #[inline(always)]
    fn mix(&mut self, mix: &Mix, at: usize, reads: Reads<'_>) {
        let (plan, Reads { values, targets, width }) = (self.plan, reads);
        for part in 0..width {
            self.stages[at * width + part] = plan.constants[mix.constant * width + part];
        }
        for group in &plan.groups[mix.groups.clone()] {
            let terms = &plan.terms[group.terms.clone()];
            for part in 0..width {
                let mut sum = Lanes::default();
                if group.source == Source::Steps {
                    for term in terms {
                        let row = self.stages[term.from as usize * width + part];
                        sum = sum.plus(row.times(Lanes([term.weight; LANES])));
                    }
                } else {
                    for term in terms {
                        let row = values[targets[term.from as usize] as usize * width + part];
                        sum = sum.plus(row.times(Lanes([term.weight; LANES])));
                    }
                }
                match group.source {
                    Source::Shifted(_) => {
                        self.unshifted[part * LANES..][..LANES].copy_from_slice(&sum.0)
                    }
                    _ => self.stages[at * width + part] = self.stages[at * width + part].plus(sum),
                }
            }
            if let Source::Shifted(shift) = group.source {
                for part in 0..width {
                    let (mut shifted, read_from) =
                        (Lanes::default(), &plan.shifts[shift as usize * width + part]);
                    for (lane, &column) in shifted.0.iter_mut().zip(read_from) {
                        *lane = self.unshifted[column as usize];
                    }
                    self.stages[at * width + part] = self.stages[at * width + part].plus(shifted);
                }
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
