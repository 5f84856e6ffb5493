//! Every shape in doubles, laid out flat for the inner loop.

use std::ops::Range;

use dashu_int::{IBig, UBig};
use dashu_ratio::Relaxed;

use super::lanes::{LANES, Lanes, Row};
use crate::collections::{Interner, heap_bytes};
use crate::error::Result;
use crate::odds::columns::Columns;
use crate::odds::model::Model;
use crate::odds::outline::{Account, Exit, Link};
use crate::odds::shape::{Shape, Step};

#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub(super) weight: f64,
    /// A later step of the turn, or a place among the position's targets.
    pub(super) from: u32,
}

/// Where the terms of a group read from.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Source {
    Steps,
    Targets,
    /// Targets whose columns lie as this row of `Plan::shifts` says. The terms are summed first,
    /// so the columns move once for the whole group.
    Shifted(u32),
}

#[derive(Clone, Debug)]
pub(super) struct Group {
    pub(super) source: Source,
    pub(super) terms: Range<usize>,
}

/// A row of `Plan::constants`, plus some groups.
#[derive(Clone, Debug)]
pub(super) struct Mix {
    pub(super) constant: usize,
    pub(super) groups: Range<usize>,
}

/// Where an option's figures can be read without working out its mix.
#[derive(Clone, Copy, Debug)]
pub(super) enum Preview {
    Step(u32),
    Target(u32),
    Constant,
}

#[derive(Clone, Debug)]
pub(super) struct Offer {
    pub(super) mix: Mix,
    pub(super) preview: Preview,
    /// The column of the preview with the chooser's share, unless they have left.
    pub(super) share: Option<u32>,
}

#[derive(Clone, Debug)]
pub(super) enum Stage {
    Mix(Mix),
    Choice { number: usize, offers: Range<usize> },
}

#[derive(Debug, Default)]
pub(in crate::odds) struct Plan {
    /// [`Lanes`] in one row.
    pub(super) width: usize,
    pub(super) shapes: Vec<Range<usize>>,
    pub(super) stages: Vec<Stage>,
    pub(super) offers: Vec<Offer>,
    pub(super) groups: Vec<Group>,
    pub(super) terms: Vec<Term>,
    pub(super) constants: Vec<Lanes>,
    /// For each column, where it is read from. The column past the last holds zero.
    pub(super) shifts: Vec<[u32; LANES]>,
    pub(super) most_stages: usize,
    /// The most times that a number is rounded on its way through one turn.
    pub(super) roundings: usize,
    /// The most that one turn's constants can add to the size of a figure.
    pub(in crate::odds) largest_gain: f64,
}

impl Plan {
    pub(in crate::odds) fn new(model: &Model<'_>) -> Result<Self> {
        let plan = Self { width: model.columns.len().div_ceil(LANES), ..Self::default() };
        let sources = vec![None; model.graph.exits.len()];
        let mut planner = Planner { model, plan, constants: Interner::default(), sources };
        for shape in &model.graph.shapes {
            planner.add_shape(shape);
            model.check(planner.plan.bytes() + planner.constants.bytes())?;
        }
        Ok(planner.plan)
    }

    pub(super) fn bytes(&self) -> usize {
        let steps = heap_bytes(&self.shapes) + heap_bytes(&self.stages) + heap_bytes(&self.offers);
        let sums = heap_bytes(&self.groups) + heap_bytes(&self.terms);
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
    fn add_shape(&mut self, shape: &Shape) {
        let places = self.model.graph.exits_of(shape).map(|(_, place)| place);
        let exits: Vec<Way> = shape.exits.iter().map(|&exit| exit as usize).zip(places).collect();
        let first = self.plan.stages.len();
        for step in &shape.steps {
            let stage = match step {
                Step::Chance(mixture) => {
                    Stage::Mix(self.mix(&mixture.total, &mixture.ways, &mixture.credits, &exits))
                }
                Step::Choice { side, number, options, .. } => {
                    let offers: Vec<Offer> =
                        options.iter().map(|&link| self.offer(link, *side, &exits)).collect();
                    let start = self.plan.offers.len();
                    self.plan.offers.extend(offers);
                    Stage::Choice {
                        number: *number as usize,
                        offers: start..self.plan.offers.len(),
                    }
                }
            };
            self.plan.stages.push(stage);
        }
        self.plan.shapes.push(first..self.plan.stages.len());
        self.plan.most_stages = self.plan.most_stages.max(shape.steps.len());
        self.note_rounding(shape);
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

    fn offer(&mut self, link: Link, side: u32, exits: &[Way]) -> Offer {
        let mix = self.mix(&UBig::ONE, &[(link, UBig::ONE)], &[], exits);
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
        Offer { mix, preview, share: column.map(|column| column as u32) }
    }

    fn mix(
        &mut self,
        total: &UBig,
        ways: &[(Link, UBig)],
        credits: &[(Account, IBig)],
        exits: &[Way],
    ) -> Mix {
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
            match groups.iter_mut().find(|(known, _)| *known == source) {
                Some((_, terms)) => terms.push(Term { weight, from }),
                None => groups.push((source, vec![Term { weight, from }])),
            }
        }
        let first_group = self.plan.groups.len();
        for (source, terms) in groups {
            let start = self.plan.terms.len();
            self.plan.terms.extend(terms);
            self.plan.groups.push(Group { source, terms: start..self.plan.terms.len() });
        }
        let bits: Vec<u64> = constant.iter().flat_map(|lanes| lanes.0.map(f64::to_bits)).collect();
        let (number, is_new) = self.constants.intern(&bits);
        if is_new {
            self.plan.constants.extend(constant);
        }
        Mix { constant: number as usize, groups: first_group..self.plan.groups.len() }
    }

    fn source(&mut self, exit: usize) -> Source {
        let (columns, plan): (&Columns, _) = (&self.model.columns, &mut self.plan);
        *self.sources[exit].get_or_insert_with(|| {
            let Exit::Move { ring, .. } = &self.model.graph.exits[exit] else {
                return Source::Targets;
            };
            // The columns of those who left earlier are zero on both sides.
            if ring.everyone().eq(0..ring.size() as u32) {
                return Source::Targets;
            }
            let (after, zero) = (columns.after(ring), plan.width * LANES);
            let read_from =
                |column: usize| after.get(column).copied().flatten().unwrap_or(zero) as u32;
            let number = plan.shifts.len() / plan.width;
            plan.shifts.extend(
                (0..plan.width)
                    .map(|part| std::array::from_fn(|lane| read_from(part * LANES + lane))),
            );
            Source::Shifted(number as u32)
        })
    }
}
