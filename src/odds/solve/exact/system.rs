//! A policy's Bellman equations as a linear system, with an unknown for each column of each
//! position.

use dashu_int::UBig;

use crate::collections::{Id, IdVec, Map};
use crate::error::Result;
use crate::number::lcm;
use crate::odds::graph::positions::PositionId;
use crate::odds::math::lifting::Equation;
use crate::odds::model::Model;
use crate::odds::model::chain::{Distribution, MarkovChain, Weight};
use crate::odds::model::columns::Columns;
use crate::odds::turn::exit::{Exit, ExitId};
use crate::work::Reservation;

pub(crate) struct System<'m> {
    model: &'m Model,
    chain: MarkovChain<'m>,
    distributions: IdVec<PositionId, u32>,
    /// For each exit that is a move, the column that each column becomes.
    shifts: Map<ExitId, Vec<Option<usize>>>,
    _held: Reservation,
}

impl<'m> System<'m> {
    /// The equations under the policy as it is now.
    pub(crate) fn new(model: &'m Model) -> Result<Self> {
        let (mut chain, mut shifts) = (MarkovChain::new(model), Map::default());
        let (mut distributions, mut held) = (IdVec::default(), model.memory.reservation());
        for position in model.graph.ids() {
            let distribution = chain.number(position);
            distributions.push(distribution);
            for way in &chain.distribution(distribution).moves {
                if let Exit::Move { ring, .. } = &model.graph.exits[way.exit] {
                    shifts.entry(way.exit).or_insert_with(|| model.columns.after(ring));
                }
            }
            model.control.check_cancelled()?;
            held.resize(chain.bytes())?;
        }
        Ok(Self { model, chain, distributions, shifts, _held: held })
    }

    /// The number of terms that the equations can have.
    pub(crate) fn size(model: &Model) -> usize {
        (model.graph.moves() + model.graph.len()).saturating_mul(model.columns.len())
    }

    /// One for each column of each position, in order.
    pub(crate) fn equations(&self) -> Vec<Equation> {
        let mut equations = Vec::new();
        for position in self.model.graph.ids() {
            let Distribution { moves, gains } = self.distribution(position);
            let weights =
                moves.iter().map(|way| &way.chance).chain(gains.iter().map(|(_, gain)| gain));
            let total = weights.fold(UBig::ONE, |total, it| lcm(total, it.exact.denominator()));
            let whole =
                |Weight { exact, .. }: &Weight| exact.numerator() * (&total / exact.denominator());
            equations.extend((0..self.model.columns.len()).map(|column| {
                let gains = gains.iter().filter(|(gaining, _)| *gaining == column);
                // Only a proof in decimals needs the steps.
                let terms = self.terms(position, column).filter(|_| column != Columns::STEPS);
                Equation {
                    total: total.clone().into(),
                    terms: terms.map(|(at, chance)| (at, whole(chance))).collect(),
                    constant: gains.map(|(_, gain)| whole(gain)).sum(),
                }
            }));
        }
        equations
    }

    fn distribution(&self, position: PositionId) -> &Distribution {
        self.chain.distribution(self.distributions[position])
    }

    /// The unknowns that one depends on, and their chances.
    fn terms(&self, position: PositionId, column: usize) -> impl Iterator<Item = (u32, &Weight)> {
        let targets = self.model.graph.targets(position);
        self.distribution(position).moves.iter().filter_map(move |way| {
            let first = targets[way.place].index() * self.model.columns.len();
            Some(((first + self.shifts[&way.exit][column]?) as u32, &way.chance))
        })
    }
}
