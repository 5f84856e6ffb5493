//! Every shape in doubles, laid out flat for the Bellman operator.
//!
//! A chance node becomes a [`Mix`]: a constant row for what it gains, plus weighted sums of other
//! rows. A choice becomes a list of [`Offer`]s. Equal parts are stored once, so that the whole
//! stays in the cache.

use dashu_int::{IBig, UBig};
use dashu_ratio::Relaxed;

use super::lanes::{LANES, Lanes, Row, Singles};
use crate::collections::{Extent, Id, IdVec, Interner, heap_bytes};
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::odds::model::Model;
use crate::odds::model::columns::Columns;
use crate::odds::query::Account;
use crate::odds::turn::dag::Link;
use crate::odds::turn::exit::{Exit, ExitId};
use crate::odds::turn::shape::{Mixture, Node, Shape, ShapeId};
use crate::work::{Ledger, Reservation};

/// A weight, and the row that it multiplies.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Addend {
    weight_bits: u64,
    /// A later node of the turn, or a place among the position's targets.
    pub(crate) from: u32,
}

impl Addend {
    #[inline(always)]
    pub(crate) fn weight(self) -> f64 {
        f64::from_bits(self.weight_bits)
    }
}

/// Where the terms of a group read from.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Operand {
    Nodes,
    /// Targets whose columns lie as this row of `FlatModel::shifts` says. The terms are summed
    /// first, so the columns move once for the whole group.
    Targets(u32),
}

/// The shift that leaves every column where it is.
pub(crate) const UNSHIFTED: u32 = 0;

/// For eight columns before a move, the columns that hold the same figures after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift {
    pub(crate) from: [u32; LANES],
    /// 0 where there is no such column, and otherwise 1.
    pub(crate) kept: Singles,
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Group {
    pub(crate) source: Operand,
    pub(crate) terms: Extent,
}

/// A row of `FlatModel::constants`, plus some groups.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Mix {
    pub(crate) constant: u32,
    pub(crate) groups: Extent,
}

/// Where an option's figures can be read without working out its mix.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Preview {
    Node(u32),
    Target(u32),
    Constant,
}

/// One option of a choice.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Offer {
    pub(crate) mix: Mix,
    pub(crate) preview: Preview,
    /// The column of the preview with what the chooser plays for, unless they have left.
    pub(crate) stake: Option<u32>,
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum FlatNode {
    Mix(Mix),
    Choice { number: u32, offers: Extent },
}

#[derive(Debug, Default)]
pub(crate) struct FlatModel {
    /// [`Lanes`] in one row.
    pub(crate) width: usize,
    pub(crate) shapes: IdVec<ShapeId, Extent>,
    pub(crate) nodes: Interner<FlatNode>,
    pub(crate) offers: Interner<Offer>,
    pub(crate) groups: Interner<Group>,
    pub(crate) terms: Interner<Addend>,
    pub(crate) constants: Vec<Lanes>,
    pub(crate) shifts: Vec<Shift>,
    pub(crate) most_nodes: usize,
    /// The most times that a number is rounded on its way through one turn.
    pub(crate) roundings: usize,
    /// The most that one turn's constants can add to the size of a figure.
    largest_gain: f64,
    held: Reservation,
}

impl FlatModel {
    pub(crate) fn new(model: &Model, memory: &Ledger) -> Result<Self> {
        let mut flat = Self { width: model.columns.len().div_ceil(LANES), ..Self::default() };
        flat.add_shift(Some);
        let sources = IdVec::filled(None, model.graph.exits.len());
        let mut held = memory.reservation();
        let mut flattener = Flattener { model, flat, constants: Interner::default(), sources };
        for shape in model.graph.shapes.iter() {
            flattener.add_shape(shape).ok_or_else(|| Limit::Positions.into_error())?;
            model.control.check_cancelled()?;
            held.resize(flattener.flat.bytes() + flattener.constants.bytes())?;
        }
        held.record(flattener.flat.bytes());
        flattener.flat.held = held;
        Ok(flattener.flat)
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
    pub(crate) fn shifted(&self, shift: u32, column: usize) -> Option<u32> {
        let Shift { from, kept } = &self.shifts[shift as usize * self.width + column / LANES];
        (kept.0[column % LANES] > 0.0).then(|| from[column % LANES])
    }

    /// For each of the columns' groups of tallies, the most that one turn can add to a mean's size.
    pub(crate) fn tally_gains(&self, columns: &Columns) -> Vec<f64> {
        let gain = |group: Vec<usize>| {
            let rows = self.constants.chunks(self.width);
            let sizes = rows.flat_map(|row| group.iter().map(|&column| row.column(column).abs()));
            self.largest_gain.min(sizes.fold(0.0, f64::max) * self.most_nodes as f64)
        };
        columns.tally_groups().map(gain).collect()
    }

    fn bytes(&self) -> usize {
        let turns = heap_bytes(&self.shapes) + self.nodes.bytes() + self.offers.bytes();
        let sums = self.groups.bytes() + self.terms.bytes();
        turns + sums + heap_bytes(&self.constants) + heap_bytes(&self.shifts)
    }
}

fn ratio(numerator: IBig, denominator: UBig) -> f64 {
    Relaxed::from_parts(numerator, denominator).to_f64().value()
}

struct Flattener<'m> {
    model: &'m Model,
    flat: FlatModel,
    constants: Interner<u64>,
    /// For each exit that has been met and is a move, how its targets are read.
    sources: IdVec<ExitId, Option<Operand>>,
}

/// An exit of the shape in hand: its number in the graph, and for a move its place.
type Way = (ExitId, Option<usize>);

impl Flattener<'_> {
    /// `None` if a list outgrows 32 bits.
    fn add_shape(&mut self, shape: &Shape) -> Option<()> {
        let places = self.model.graph.exits_of(shape).map(|(_, place)| place);
        let exits: Vec<Way> = shape.exits.iter().copied().zip(places).collect();
        let flatten = |node: &Node| match node {
            Node::Chance(Mixture { total, ways, credits }) => {
                self.mix(total, ways, credits, &exits).map(FlatNode::Mix)
            }
            Node::Choice { side, number, options, .. } => {
                let offers: Option<Vec<Offer>> =
                    options.iter().map(|&link| self.offer(link, *side, &exits)).collect();
                Some(FlatNode::Choice {
                    number: *number,
                    offers: self.flat.offers.share(&offers?)?,
                })
            }
        };
        let nodes: Option<Vec<FlatNode>> = shape.nodes.iter().map(flatten).collect();
        self.flat.shapes.push(self.flat.nodes.share(&nodes?)?);
        self.flat.most_nodes = self.flat.most_nodes.max(shape.nodes.len());
        self.note_rounding(shape);
        Some(())
    }

    /// Follows the worst way through the shape, for the count of roundings and for the gain.
    fn note_rounding(&mut self, shape: &Shape) {
        let mut worst = vec![(0, 0.0); shape.nodes.len()];
        for (at, node) in shape.nodes.iter().enumerate().rev() {
            let (links, terms, gain): (Vec<Link>, usize, f64) = match node {
                Node::Choice { options, .. } => (options.to_vec(), 1, 0.0),
                Node::Chance(mixture) => {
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
                Link::Inner(node) => worst[node as usize],
                Link::Exit(_) => (0, 1.0),
            });
            let (roundings, later_gain) =
                later.fold((0, 0.0), |(a, b), (c, d)| (a.max(c), f64::max(b, d)));
            worst[at] = (roundings + terms + 4, later_gain + gain);
        }
        self.flat.roundings = self.flat.roundings.max(worst[0].0);
        self.flat.largest_gain = self.flat.largest_gain.max(worst[0].1);
    }

    fn offer(&mut self, link: Link, side: u32, exits: &[Way]) -> Option<Offer> {
        let mix = self.mix(&UBig::ONE, &[(link, UBig::ONE)], &[], exits)?;
        let column = self.model.columns.stake(side);
        let (preview, column) = match link {
            Link::Inner(node) => (Preview::Node(node), Some(column)),
            Link::Exit(exit) => {
                match (&self.model.graph.exits[exits[exit.index()].0], exits[exit.index()].1) {
                    (Exit::Move { ring, .. }, Some(place)) => {
                        (Preview::Target(place as u32), self.model.columns.after(ring)[column])
                    }
                    _ => (Preview::Constant, Some(column)),
                }
            }
        };
        Some(Offer { mix, preview, stake: column.map(|column| column as u32) })
    }

    fn mix(
        &mut self,
        total: &UBig,
        ways: &[(Link, UBig)],
        credits: &[(Account, IBig)],
        exits: &[Way],
    ) -> Option<Mix> {
        let Model { graph, columns, .. } = self.model;
        let mut constant = vec![Lanes::default(); self.flat.width];
        for (account, amount) in credits {
            *constant.column_mut(columns.tally(*account)) = ratio(amount.clone(), total.clone());
        }
        // In order of first use, which does not depend on how the exits are numbered.
        let mut groups: Vec<(Operand, Vec<Addend>)> = Vec::new();
        for (link, weight) in ways {
            let weight = ratio(weight.clone().into(), total.clone());
            let (source, from) = match *link {
                Link::Inner(node) => (Operand::Nodes, node),
                Link::Exit(exit) => {
                    let (exit, place) = exits[exit.index()];
                    for (column, parts) in columns.gains(&graph.exits[exit]) {
                        *constant.column_mut(column) += weight / parts as f64;
                    }
                    let Some(place) = place else { continue };
                    (self.source(exit), place as u32)
                }
            };
            let term = Addend { weight_bits: weight.to_bits(), from };
            match groups.iter_mut().find(|(known, _)| *known == source) {
                Some((_, terms)) => terms.push(term),
                None => groups.push((source, vec![term])),
            }
        }
        let group = |(source, terms): (Operand, Vec<Addend>)| {
            Some(Group { source, terms: self.flat.terms.share(&terms)? })
        };
        let groups: Vec<Group> = groups.into_iter().map(group).collect::<Option<_>>()?;
        let bits: Vec<u64> = constant.iter().flat_map(|lanes| lanes.0.map(f64::to_bits)).collect();
        let (number, is_new) = self.constants.intern(&bits);
        if is_new {
            self.flat.constants.extend(constant);
        }
        Some(Mix { constant: number, groups: self.flat.groups.share(&groups)? })
    }

    fn source(&mut self, exit: ExitId) -> Operand {
        let (columns, flat): (&Columns, _) = (&self.model.columns, &mut self.flat);
        *self.sources[exit].get_or_insert_with(|| {
            Operand::Targets(match &self.model.graph.exits[exit] {
                // Otherwise only the columns of those who left earlier differ, and they are zero.
                Exit::Move { ring, .. } if !ring.everyone().eq(0..ring.size() as u32) => {
                    let after = columns.after(ring);
                    flat.add_shift(|column| after.get(column).copied().flatten())
                }
                _ => UNSHIFTED,
            })
        })
    }
}
