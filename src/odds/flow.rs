//! Carries the chance of being at each position forward through the game, a leg at a time.

use std::mem;

use super::amount::Amount;
use super::chain::{Chain, Move};
use super::exact::Budget;
use super::model::Model;
use crate::collections::heap_bytes;
use crate::error::Result;
use crate::limits::LENGTH_AGAINS;

/// A loop within one leg is followed until less than this is left in it.
const NEGLIGIBLE: f64 = 1e-24;
/// The work of a move in doubles, and what a fraction adds to that for each pair of its words.
const WORK_A_MOVE: usize = 4;
const WORK_A_WORD: usize = 60;
const NOWHERE: u32 = u32::MAX;

/// Where play may be as a leg starts.
pub(super) struct Front<A> {
    chances: Vec<(u32, A)>,
    /// A bound on the chance that was left in loops.
    pub(super) left_out: f64,
}

impl<A: Amount> Front<A> {
    pub(super) fn at(position: u32) -> Self {
        Self { chances: vec![(position, A::whole(1))], left_out: 0.0 }
    }

    /// The chance that play is still going on.
    pub(super) fn total(&self) -> A {
        sum(self.chances.iter().map(|(_, chance)| chance))
    }
}

pub(super) fn sum<'a, A: Amount + 'a>(amounts: impl IntoIterator<Item = &'a A>) -> A {
    amounts.into_iter().fold(A::default(), |mut sum, amount| {
        sum.add(amount);
        sum
    })
}

/// A [`Roll`](super::chain::Roll) in the flow's numbers.
struct Spread<A> {
    /// The place among the targets, whether the move ends the leg, and its chance.
    moves: Vec<(usize, bool, A)>,
    gains: Vec<(usize, A)>,
}

/// Chances that are being gathered by position.
struct Gathering<A> {
    chances: Vec<(u32, A)>,
    /// Each position's place in the list.
    places: Vec<u32>,
}

impl<A: Amount> Gathering<A> {
    #[inline(always)]
    fn add(&mut self, position: u32, chance: A) {
        match self.places[position as usize] {
            NOWHERE => {
                self.places[position as usize] = self.chances.len() as u32;
                self.chances.push((position, chance));
            }
            place => self.chances[place as usize].1.add(&chance),
        }
    }

    /// Hands over what was gathered, and keeps the old list's memory.
    fn swap_into(&mut self, list: &mut Vec<(u32, A)>) {
        self.chances.iter().for_each(|&(position, _)| self.places[position as usize] = NOWHERE);
        mem::swap(&mut self.chances, list);
        self.chances.clear();
    }
}

pub(super) struct Flow<'m, A> {
    model: &'m Model<'m>,
    spread_of: Vec<u32>,
    spreads: Vec<Spread<A>>,
    /// What stays within the leg, and what starts the next.
    gatherings: [Gathering<A>; 2],
    bytes: usize,
    pub(super) budget: Budget,
}

impl<'m, A: Amount> Flow<'m, A> {
    /// Under the picks as they are. Of the gains, it keeps those to the columns that are `wanted`.
    pub(super) fn new(
        model: &'m Model<'m>,
        budget: Budget,
        ends_leg: impl Fn(&Move) -> bool,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<Self> {
        let count = model.graph.len();
        let (mut chain, mut spreads) = (Chain::new(model), Vec::new());
        model.check(3 * count * size_of::<u32>())?;
        let mut spread_of = Vec::with_capacity(count);
        for position in 0..count as u32 {
            let number = chain.number(position);
            spread_of.push(number);
            if number as usize == spreads.len() {
                let roll = chain.roll(number);
                let gains = roll.gains.iter().filter(|&&(column, _)| wanted(column));
                spreads.push(Spread {
                    moves: roll
                        .moves
                        .iter()
                        .map(|way| (way.place, ends_leg(way), A::weight(&way.chance)))
                        .collect(),
                    gains: gains.map(|(column, gain)| (*column, A::weight(gain))).collect(),
                });
                model.check(2 * chain.bytes() + 3 * count * size_of::<u32>())?;
            }
        }
        let gatherings =
            [(); 2].map(|()| Gathering { chances: Vec::new(), places: vec![NOWHERE; count] });
        let bytes = chain.bytes() + 3 * heap_bytes(&spread_of);
        Ok(Self { model, spread_of, spreads, gatherings, bytes, budget })
    }

    /// Moves the front on by a leg, and gives what each column gained, in the frames of the
    /// positions passed. `None` if the budget runs out, or the leg does not come to an end.
    pub(super) fn advance(&mut self, front: &mut Front<A>) -> Result<Option<Vec<A>>> {
        let mut gains = vec![A::default(); self.model.columns.len()];
        for _ in 0..LENGTH_AGAINS {
            let mut words = 0;
            for (position, here) in &front.chances {
                let spread = &self.spreads[self.spread_of[*position as usize] as usize];
                let (targets, size) = (self.model.graph.targets(*position), here.words());
                if !self
                    .budget
                    .spend((spread.moves.len() + 1) * (WORK_A_MOVE + WORK_A_WORD * size * size))
                {
                    return Ok(None);
                }
                words = words.max(size);
                for (place, ends_leg, chance) in &spread.moves {
                    self.gatherings[usize::from(*ends_leg)]
                        .add(targets[*place], here.times(chance));
                }
                spread
                    .gains
                    .iter()
                    .for_each(|(column, gain)| gains[*column].add(&here.times(gain)));
            }
            let [within, onward] = &mut self.gatherings;
            let entries = 2 * (front.chances.len() + within.chances.len() + onward.chances.len());
            self.model.check(self.bytes + entries * (size_of::<(u32, A)>() + 8 * words))?;
            within.swap_into(&mut front.chances);
            let left = front.total().most();
            if left < NEGLIGIBLE {
                front.left_out += left;
                onward.swap_into(&mut front.chances);
                return Ok(Some(gains));
            }
        }
        Ok(None)
    }
}

impl<A> Drop for Flow<'_, A> {
    fn drop(&mut self) {
        self.model.setting.note_waste(&self.budget);
    }
}
