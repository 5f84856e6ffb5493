//! Two things about each position that play reaches under a policy: how often it comes there with
//! each seating, and who wins from there.

use dashu_ratio::RBig;

use super::equations::{BYTES_A_TERM, Equations, ONE, Solvable, Term};
use crate::collections::{IdVec, Interner, Map};
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::odds::budget::Attempt;
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::odds::model::chain::{Distribution, MarkovChain};
use crate::odds::turn::exit::{Exit, ExitId};
use crate::work::Reservation;

const UNREACHED: u32 = u32::MAX;
/// The memory of a position with a seating, in the list and the table, and of its mean visits.
const BYTES_A_STATE: usize = 48 + size_of::<RBig>();

/// The part of the Markov chain that play reaches from the first root.
pub(super) struct Reach<'m> {
    model: &'m Model,
    chain: MarkovChain<'m>,
    /// Each position, and the number of its distribution.
    reached: Vec<(PositionId, u32)>,
    /// Each position's place in that list.
    places: IdVec<PositionId, u32>,
    _held: Reservation,
}

/// A position does not know the seats, so one can be reached with several *seatings*: lists of
/// the seat of each of its players.
pub(super) struct Visits<A> {
    pub(super) seatings: Interner<u32>,
    /// Each position with the number of a seating and the mean visits, in order of position.
    pub(super) states: Vec<(PositionId, u32, A)>,
    _held: Reservation,
}

/// Each side's final share of the wins, from the start of each position's turn.
pub(super) struct Shares<'r, A> {
    reach: &'r Reach<'r>,
    values: Vec<A>,
    _held: Reservation,
}

impl<A> Shares<'_, A> {
    pub(super) fn of(&self, position: PositionId, side: u32) -> &A {
        &self.values[self.reach.share_unknown(position, side as usize) as usize]
    }
}

impl<'m> Reach<'m> {
    pub(super) fn new(model: &'m Model) -> Result<Self> {
        let graph = &model.graph;
        let list_bytes = 4 * graph.len() * size_of::<u32>();
        let mut held = model.memory.reserve(list_bytes)?;
        let (mut chain, mut places) =
            (MarkovChain::new(model), IdVec::filled(UNREACHED, graph.len()));
        let (mut reached, mut done) = (vec![(PositionId::ORIGIN, 0)], 0);
        while let Some(&(position, _)) = reached.get(done) {
            model.control.check_cancelled()?;
            reached[done].1 = chain.number(position);
            held.resize(list_bytes + chain.bytes())?;
            for way in &chain.distribution(reached[done].1).moves {
                let target = graph.targets(position)[way.place];
                if places[target] == UNREACHED {
                    places[target] = reached.len() as u32;
                    reached.push((target, 0));
                }
            }
            done += 1;
        }
        places[PositionId::ORIGIN] = 0;
        Ok(Self { model, chain, reached, places, _held: held })
    }

    fn distribution(&self, position: PositionId) -> &Distribution {
        self.chain.distribution(self.reached[self.places[position] as usize].1)
    }

    fn share_unknown(&self, position: PositionId, side: usize) -> u32 {
        (1 + self.places[position] as usize * self.model.columns.shares().len() + side) as u32
    }

    /// The visits to a state are those to each state before it, times the chance of the move. No
    /// move leads to the root, which is visited once.
    pub(super) fn visits<A: Solvable>(
        &self,
        attempt: &mut Attempt<'_>,
    ) -> Result<Option<Visits<A>>> {
        let Model { graph, memory, .. } = self.model;
        let (mut seatings, mut after) = (Interner::default(), Map::<(u32, ExitId), u32>::default());
        seatings.intern(&Vec::from_iter(0..graph.shape(PositionId::ORIGIN).seated as u32));
        let (mut states, mut numbers) = (vec![(PositionId::ORIGIN, 0)], Map::default());
        let (mut terms, mut held) = (Vec::<Term<'_>>::new(), memory.reservation());
        for from in ONE.. {
            let Some(&(position, seating)) = states.get(from as usize) else { break };
            let moves = &self.distribution(position).moves;
            for way in moves {
                let Exit::Move { ring, .. } = &graph.exits[way.exit] else { continue };
                let seating = *after.entry((seating, way.exit)).or_insert_with(|| {
                    let seats =
                        ring.everyone().map(|player| seatings.get(seating)[player as usize]);
                    seatings.intern(&Vec::from_iter(seats)).0
                });
                let state = (graph.targets(position)[way.place], seating);
                let to = *numbers.entry(state).or_insert_with(|| {
                    states.push(state);
                    states.len() as u32 - 1
                });
                terms.push((to, from, &way.chance));
            }
            check_count(states.len())?;
            held.resize(
                terms.len() * BYTES_A_TERM / 2 + states.len() * BYTES_A_STATE + seatings.bytes(),
            )?;
            if !attempt.spend(40 * moves.len())? {
                return Ok(None);
            }
        }
        drop(numbers);
        let Some(means) = A::solve(&Equations::new(states.len(), terms, memory)?, attempt)? else {
            return Ok(None);
        };
        let words: usize = means.iter().map(A::words).sum();
        held.record(states.len() * BYTES_A_STATE + 8 * words + seatings.bytes());
        let mut states: Vec<_> =
            states.into_iter().zip(means).map(|((at, seats), it)| (at, seats, it)).collect();
        states.sort_unstable_by_key(|&(position, seating, _)| (position, seating));
        Ok(Some(Visits { seatings, states, _held: held }))
    }

    pub(super) fn shares<A: Solvable>(
        &self,
        attempt: &mut Attempt<'_>,
    ) -> Result<Option<Shares<'_, A>>> {
        let Model { graph, columns, memory, .. } = self.model;
        let shares = columns.shares();
        let count = self.reached.len().saturating_mul(shares.len()).saturating_add(1);
        check_count(count)?;
        let (mut terms, mut held) = (Vec::<Term<'_>>::new(), memory.reservation());
        let mut shifts = Map::default();
        for &(position, _) in &self.reached {
            let Distribution { moves, gains } = self.distribution(position);
            let unknown =
                |position, column: usize| self.share_unknown(position, column - shares.start);
            let wins = gains.iter().filter(|(column, _)| shares.contains(column));
            terms.extend(wins.map(|(column, gain)| (unknown(position, *column), ONE, gain)));
            for way in moves {
                let Exit::Move { ring, .. } = &graph.exits[way.exit] else { continue };
                let after = shifts.entry(way.exit).or_insert_with(|| columns.after(ring));
                let target = graph.targets(position)[way.place];
                terms.extend(shares.clone().filter_map(|column| {
                    Some((unknown(position, column), unknown(target, after[column]?), &way.chance))
                }));
            }
            held.resize(terms.len() * BYTES_A_TERM / 2)?;
            if !attempt.spend(10 * moves.len() * shares.len())? {
                return Ok(None);
            }
        }
        let Some(values) = A::solve(&Equations::new(count, terms, memory)?, attempt)? else {
            return Ok(None);
        };
        held.record(values.iter().map(|value| size_of::<A>() + 8 * value.words()).sum());
        Ok(Some(Shares { reach: self, values, _held: held }))
    }
}

/// Unknowns are numbered in 32 bits, with room for the moves of one more position.
fn check_count(unknowns: usize) -> Result<()> {
    if unknowns > u32::MAX as usize / 2 { Err(Limit::Positions.into_error()) } else { Ok(()) }
}
