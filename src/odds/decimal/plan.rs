//! Every shape in doubles, laid out flat for the inner loop. Shapes share their like parts, so that
//! the whole stays in the cache.

use dashu_int::{IBig, UBig};
use dashu_ratio::Relaxed;

use super::lanes::{LANES, Lanes, Row, Singles};
use crate::collections::{Extent, Interner, heap_bytes};
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::odds::columns::Columns;
use crate::odds::model::Model;
use crate::odds::outline::{Account, Exit, Link};
use crate::odds::shape::{Mixture, Shape, Step};

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(super) struct Term {
    weight_bits: u64,
    /// A later step of the turn, or a place among the position's targets.
    pub(super) from: u32,
}

impl Term {
    #[inline(always)]
    pub(super) fn weight(self) -> f64 {
        f64::from_bits(self.weight_bits)
    }
}

/// Where the terms of a group read from.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(super) enum Source {
    Steps,
    /// Targets whose columns lie as this row of `Plan::shifts` says. The terms are summed first,
    /// so the columns move once for the whole group.
    Targets(u32),
}

/// The shift that leaves every column where it is.
pub(super) const UNSHIFTED: u32 = 0;

/// For eight columns before a move, the columns that hold the same figures after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shift {
    pub(super) from: [u32; LANES],
    /// 0 where there is no such column, and otherwise 1.
    pub(super) kept: Singles,
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(super) struct Group {
    pub(super) source: Source,
    pub(super) terms: Extent,
}

/// A row of `Plan::constants`, plus some groups.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(super) struct Mix {
    pub(super) constant: u32,
    pub(super) groups: Extent,
}

/// Where an option's figures can be read without working out its mix.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(super) enum Preview {
    Step(u32),
    Target(u32),
    Constant,
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(super) struct Offer {
    pub(super) mix: Mix,
    pub(super) preview: Preview,
    /// The column of the preview with the chooser's share, unless they have left.
    pub(super) share: Option<u32>,
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(super) enum Stage {
    Mix(Mix),
    Choice { number: u32, offers: Extent },
}

#[derive(Debug, Default)]
pub(in crate::odds) struct Plan {
    /// [`Lanes`] in one row.
    pub(super) width: usize,
    pub(super) shapes: Vec<Extent>,
    pub(super) stages: Interner<Stage>,
    pub(super) offers: Interner<Offer>,
    pub(super) groups: Interner<Group>,
    pub(super) terms: Interner<Term>,
    pub(super) constants: Vec<Lanes>,
    pub(super) shifts: Vec<Shift>,
    pub(super) most_stages: usize,
    /// The most times that a number is rounded on its way through one turn.
    pub(super) roundings: usize,
    /// The most that one turn's constants can add to the size of a figure.
    largest_gain: f64,
}

impl Plan {
    pub(in crate::odds) fn new(model: &Model<'_>) -> Result<Self> {
        let mut plan = Self { width: model.columns.len().div_ceil(LANES), ..Self::default() };
        plan.add_shift(Some);
        let sources = vec![None; model.graph.exits.len()];
        let mut planner = Planner { model, plan, constants: Interner::default(), sources };
        for shape in &model.graph.shapes {
            planner.add_shape(shape).ok_or_else(|| Limit::Positions.into_error())?;
            model.check(planner.plan.bytes() + planner.constants.bytes())?;
        }
        Ok(planner.plan)
    }

    fn add_shift(&mut self, after: impl Fn(usize) -> Option<usize>) -> u32 {
        self.shifts.extend((0..self.width).map(|part| {
            let columns: [_; LANES] = std::array::from_fn(|lane| after(part * LANES + lane));
            Shift {
                from: columns.map(|column| column.unwrap_or(0) as u32),
                kept: Singles(columns.map(|column| column.is_some().into())),
            }
        }));
        (self.shifts.len() / self.width - 1) as u32
    }

    /// The column that holds the same figure after the shift.
    pub(super) fn shifted(&self, shift: u32, column: usize) -> Option<u32> {
        let Shift { from, kept } = &self.shifts[shift as usize * self.width + column / LANES];
        (kept.0[column % LANES] > 0.0).then(|| from[column % LANES])
    }

    /// For each tally's label, the most that one turn can add to the size of its mean.
    pub(in crate::odds) fn tally_gains(&self, columns: &Columns) -> Vec<f64> {
        let gain = |label| {
            let rows = self.constants.chunks(self.width);
            let sizes = rows
                .flat_map(|row| columns.tallies_of(label).map(|column| row.column(column).abs()));
            self.largest_gain.min(sizes.fold(0.0, f64::max) * self.most_stages as f64)
        };
        (0..columns.tally_labels()).map(gain).collect()
    }

    pub(super) fn bytes(&self) -> usize {
        let steps = heap_bytes(&self.shapes) + self.stages.bytes() + self.offers.bytes();
        let sums = self.groups.bytes() + self.terms.bytes();
        steps + sums + heap_bytes(&self.constants) + heap_bytes(&self.shifts)
    }
}

fn ratio(numerator: IBig, denominator: UBig) -> f64 {
    Relaxed::from_parts(numerator, denominator).to_f64().value()
}

struct Planner<'m> {
    model: &'m Model<'m>,
    plan: Plan,
    constants: Interner<u64>,
    /// For each exit that has been met and is a move, how its targets are read.
    sources: Vec<Option<Source>>,
}

/// An exit of the shape in hand: its number in the graph, and for a move its place.
type Way = (usize, Option<usize>);

impl Planner<'_> {
    /// `None` if the plan outgrows 32 bits.
    fn add_shape(&mut self, shape: &Shape) -> Option<()> {
        let places = self.model.graph.exits_of(shape).map(|(_, place)| place);
        let exits: Vec<Way> = shape.exits.iter().map(|&exit| exit as usize).zip(places).collect();
        let stage = |step: &Step| match step {
            Step::Chance(Mixture { total, ways, credits }) => {
                self.mix(total, ways, credits, &exits).map(Stage::Mix)
            }
            Step::Choice { side, number, options, .. } => {
                let offers: Option<Vec<Offer>> =
                    options.iter().map(|&link| self.offer(link, *side, &exits)).collect();
                Some(Stage::Choice { number: *number, offers: self.plan.offers.share(&offers?)? })
            }
        };
        let stages: Option<Vec<Stage>> = shape.steps.iter().map(stage).collect();
        self.plan.shapes.push(self.plan.stages.share(&stages?)?);
        self.plan.most_stages = self.plan.most_stages.max(shape.steps.len());
        self.note_rounding(shape);
        Some(())
    }

    /// Follows the worst way through the shape, for the count of roundings and for the gain.
    fn note_rounding(&mut self, shape: &Shape) {
        let mut worst = vec![(0, 0.0); shape.steps.len()];
        for (at, step) in shape.steps.iter().enumerate().rev() {
            let (links, terms, gain): (Vec<Link>, usize, f64) = match step {
                Step::Choice { options, .. } => (options.to_vec(), 1, 0.0),
                Step::Chance(mixture) => {
                    let sizes = mixture
                        .credits
                        .iter()
                        .map(|(_, n)| ratio(n.clone(), mixture.total.clone()).abs());
                    (
                        mixture.ways.iter().map(|way| way.0).collect(),
                        mixture.ways.len(),
                        sizes.sum(),
                    )
                }
            };
            let later = links.iter().map(|link| match *link {
                Link::Inner(step) => worst[step as usize],
                Link::Exit(_) => (0, 1.0),
            });
            let (roundings, later_gain) =
                later.fold((0, 0.0), |(a, b), (c, d)| (a.max(c), f64::max(b, d)));
            worst[at] = (roundings + terms + 4, later_gain + gain);
        }
        self.plan.roundings = self.plan.roundings.max(worst[0].0);
        self.plan.largest_gain = self.plan.largest_gain.max(worst[0].1);
    }

    fn offer(&mut self, link: Link, side: u32, exits: &[Way]) -> Option<Offer> {
        let mix = self.mix(&UBig::ONE, &[(link, UBig::ONE)], &[], exits)?;
        let column = self.model.columns.side(side);
        let (preview, column) = match link {
            Link::Inner(step) => (Preview::Step(step), Some(column)),
            Link::Exit(exit) => {
                match (&self.model.graph.exits[exits[exit as usize].0], exits[exit as usize].1) {
                    (Exit::Move { ring, .. }, Some(place)) => {
                        (Preview::Target(place as u32), self.model.columns.after(ring)[column])
                    }
                    _ => (Preview::Constant, Some(column)),
                }
            }
        };
        Some(Offer { mix, preview, share: column.map(|column| column as u32) })
    }

    fn mix(
        &mut self,
        total: &UBig,
        ways: &[(Link, UBig)],
        credits: &[(Account, IBig)],
        exits: &[Way],
    ) -> Option<Mix> {
        let Model { graph, columns, .. } = self.model;
        let mut constant = vec![Lanes::default(); self.plan.width];
        for (account, amount) in credits {
            *constant.column_mut(columns.tally(*account)) = ratio(amount.clone(), total.clone());
        }
        // In order of first use, which does not depend on how the exits are numbered.
        let mut groups: Vec<(Source, Vec<Term>)> = Vec::new();
        for (link, weight) in ways {
            let weight = ratio(weight.clone().into(), total.clone());
            let (source, from) = match *link {
                Link::Inner(step) => (Source::Steps, step),
                Link::Exit(exit) => {
                    let (exit, place) = exits[exit as usize];
                    for (column, parts) in columns.gains(&graph.exits[exit]) {
                        *constant.column_mut(column) += weight / parts as f64;
                    }
                    let Some(place) = place else { continue };
                    (self.source(exit), place as u32)
                }
            };
            let term = Term { weight_bits: weight.to_bits(), from };
            match groups.iter_mut().find(|(known, _)| *known == source) {
                Some((_, terms)) => terms.push(term),
                None => groups.push((source, vec![term])),
            }
        }
        let group = |(source, terms): (Source, Vec<Term>)| {
            Some(Group { source, terms: self.plan.terms.share(&terms)? })
        };
        let groups: Vec<Group> = groups.into_iter().map(group).collect::<Option<_>>()?;
        let bits: Vec<u64> = constant.iter().flat_map(|lanes| lanes.0.map(f64::to_bits)).collect();
        let (number, is_new) = self.constants.intern(&bits);
        if is_new {
            self.plan.constants.extend(constant);
        }
        Some(Mix { constant: number, groups: self.plan.groups.share(&groups)? })
    }

    fn source(&mut self, exit: usize) -> Source {
        let (columns, plan): (&Columns, _) = (&self.model.columns, &mut self.plan);
        *self.sources[exit].get_or_insert_with(|| {
            Source::Targets(match &self.model.graph.exits[exit] {
                // Otherwise only the columns of those who left earlier differ, and they are zero.
                Exit::Move { ring, .. } if !ring.everyone().eq(0..ring.size() as u32) => {
                    let after = columns.after(ring);
                    plan.add_shift(|column| after.get(column).copied().flatten())
                }
                _ => UNSHIFTED,
            })
        })
    }
}
