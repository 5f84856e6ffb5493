//! Transient analysis of a Markov chain: multiplies a sparse distribution by `P`, over and over.
//!
//! It takes a model with its policy, and goes an *epoch* at a time. The caller says which moves end
//! one, such as those that begin a new turn. For each epoch it gives what every column gained.

use std::mem;

use super::ball::Scalar;
use crate::collections::IdVec;
use crate::error::Result;
use crate::limits::LENGTH_AGAINS;
use crate::odds::budget::Attempt;
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::odds::model::chain::{MarkovChain, Move};
use crate::work::Reservation;

/// A loop within one epoch is followed until less than this is left in it.
const NEGLIGIBLE: f64 = 1e-24;
/// The work of a move in doubles, and what a fraction adds to that for each pair of its words.
const WORK_A_MOVE: usize = 4;
const WORK_A_WORD: usize = 60;
const NOWHERE: u32 = u32::MAX;

/// Where play may be as an epoch starts.
pub(crate) struct Frontier<A> {
    chances: Vec<(PositionId, A)>,
    /// A bound on the chance that was left in loops.
    pub(crate) left_out: f64,
}

impl<A: Scalar> Frontier<A> {
    pub(crate) fn at(position: PositionId) -> Self {
        Self { chances: vec![(position, A::whole(1))], left_out: 0.0 }
    }

    /// The chance that play is still going on.
    pub(crate) fn total(&self) -> A {
        sum(self.chances.iter().map(|(_, chance)| chance))
    }
}

pub(crate) fn sum<'a, A: Scalar + 'a>(amounts: impl IntoIterator<Item = &'a A>) -> A {
    amounts.into_iter().fold(A::default(), |mut sum, amount| {
        sum.add(amount);
        sum
    })
}

/// A [`Distribution`](crate::odds::model::chain::Distribution) in the flow's numbers.
struct ScalarRow<A> {
    /// The place among the targets, whether the move ends the epoch, and its chance.
    moves: Vec<(usize, bool, A)>,
    gains: Vec<(usize, A)>,
}

/// Chances that are being gathered by position.
struct Accumulator<A> {
    chances: Vec<(PositionId, A)>,
    /// Each position's place in the list.
    places: IdVec<PositionId, u32>,
}

impl<A: Scalar> Accumulator<A> {
    #[inline(always)]
    fn add(&mut self, position: PositionId, chance: A) {
        match self.places[position] {
            NOWHERE => {
                self.places[position] = self.chances.len() as u32;
                self.chances.push((position, chance));
            }
            place => self.chances[place as usize].1.add(&chance),
        }
    }

    /// Hands over what was gathered, and keeps the old list's memory.
    fn swap_into(&mut self, list: &mut Vec<(PositionId, A)>) {
        self.chances.iter().for_each(|&(position, _)| self.places[position] = NOWHERE);
        mem::swap(&mut self.chances, list);
        self.chances.clear();
    }
}

pub(crate) struct Flow<'m, A> {
    model: &'m Model,
    row_of: IdVec<PositionId, u32>,
    rows: Vec<ScalarRow<A>>,
    /// What stays within the epoch, and what starts the next.
    accumulators: [Accumulator<A>; 2],
    /// The memory of the tables above, and of the frontiers.
    _tables_held: Reservation,
    frontiers_held: Reservation,
    pub(crate) attempt: Attempt<'m>,
}

impl<'m, A: Scalar> Flow<'m, A> {
    /// Under the policy as it is. Of the gains, it keeps those to the columns that are `wanted`.
    pub(crate) fn new(
        model: &'m Model,
        attempt: Attempt<'m>,
        ends_epoch: impl Fn(&Move) -> bool,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<Self> {
        let count = model.graph.len();
        let (mut chain, mut rows) = (MarkovChain::new(model), Vec::new());
        let index_bytes = 3 * count * size_of::<u32>();
        let mut held = model.memory.reserve(index_bytes)?;
        let mut row_of = IdVec::filled(0, count);
        for position in model.graph.ids() {
            let number = chain.number(position);
            row_of[position] = number;
            if number as usize == rows.len() {
                let distribution = chain.distribution(number);
                let gains = distribution.gains.iter().filter(|&&(column, _)| wanted(column));
                rows.push(ScalarRow {
                    moves: distribution
                        .moves
                        .iter()
                        .map(|way| (way.place, ends_epoch(way), A::weight(&way.chance)))
                        .collect(),
                    gains: gains.map(|(column, gain)| (*column, A::weight(gain))).collect(),
                });
                model.control.check_cancelled()?;
                // The rows are about as large as the chain, which is dropped once they are made.
                held.resize(index_bytes + 2 * chain.bytes())?;
            }
        }
        let accumulators = [(); 2]
            .map(|()| Accumulator { chances: Vec::new(), places: IdVec::filled(NOWHERE, count) });
        held.record(index_bytes + chain.bytes());
        let frontiers_held = model.memory.reservation();
        Ok(Self { model, row_of, rows, accumulators, _tables_held: held, frontiers_held, attempt })
    }

    /// Moves the frontier on by an epoch, and gives what each column gained, with players numbered
    /// as in the position where they gained it. `None` if the budget runs out, or the epoch does
    /// not come to an end.
    pub(crate) fn advance(&mut self, frontier: &mut Frontier<A>) -> Result<Option<Vec<A>>> {
        let mut gains = vec![A::default(); self.model.columns.len()];
        for _ in 0..LENGTH_AGAINS {
            let mut words = 0;
            for (position, here) in &frontier.chances {
                let row = &self.rows[self.row_of[*position] as usize];
                let (targets, size) = (self.model.graph.targets(*position), here.words());
                if !self
                    .attempt
                    .spend((row.moves.len() + 1) * (WORK_A_MOVE + WORK_A_WORD * size * size))?
                {
                    return Ok(None);
                }
                words = words.max(size);
                for (place, ends_epoch, chance) in &row.moves {
                    self.accumulators[usize::from(*ends_epoch)]
                        .add(targets[*place], here.times(chance));
                }
                row.gains.iter().for_each(|(column, gain)| gains[*column].add(&here.times(gain)));
            }
            let [within, onward] = &mut self.accumulators;
            let entries =
                2 * (frontier.chances.len() + within.chances.len() + onward.chances.len());
            self.frontiers_held.resize(entries * (size_of::<(PositionId, A)>() + 8 * words))?;
            within.swap_into(&mut frontier.chances);
            let left = frontier.total().most();
            if left < NEGLIGIBLE {
                frontier.left_out += left;
                onward.swap_into(&mut frontier.chances);
                return Ok(Some(gains));
            }
        }
        Ok(None)
    }
}
