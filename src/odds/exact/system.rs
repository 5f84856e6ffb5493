//! A game as linear equations, with one unknown for each column of each position.

use crate::collections::Map;
use crate::error::Result;
use crate::odds::chain::{Chain, Roll, Weight};
use crate::odds::model::Model;
use crate::odds::outline::Exit;

pub(super) struct System<'m> {
    model: &'m Model<'m>,
    chain: Chain<'m>,
    rolls: Vec<u32>,
    /// For each exit that is a move, the column that each column becomes.
    shifts: Map<usize, Vec<Option<usize>>>,
}

impl<'m> System<'m> {
    /// The equations under the picks as they are now.
    pub(super) fn new(model: &'m Model<'m>) -> Result<Self> {
        let (mut chain, mut shifts) = (Chain::new(model), Map::default());
        let mut rolls = Vec::with_capacity(model.graph.len());
        for position in 0..model.graph.len() as u32 {
            let roll = chain.number(position);
            rolls.push(roll);
            for way in &chain.roll(roll).moves {
                if let Exit::Move { ring, .. } = &model.graph.exits[way.exit] {
                    shifts.entry(way.exit).or_insert_with(|| model.columns.after(ring));
                }
            }
            model.check(chain.bytes())?;
        }
        Ok(Self { model, chain, rolls, shifts })
    }

    /// The number of terms that the equations can have.
    pub(super) fn size(model: &Model<'_>) -> usize {
        (model.graph.moves() + model.graph.len()).saturating_mul(model.columns.len())
    }

    /// Each unknown's position and column, in order.
    pub(super) fn unknowns(&self) -> impl Iterator<Item = (u32, usize)> + use<> {
        let columns = self.model.columns.len();
        (0..self.rolls.len() as u32)
            .flat_map(move |at| (0..columns).map(move |column| (at, column)))
    }

    pub(super) fn roll(&self, position: u32) -> &Roll {
        self.chain.roll(self.rolls[position as usize])
    }

    /// The unknowns that one depends on, and their chances.
    pub(super) fn terms(
        &self,
        position: u32,
        column: usize,
    ) -> impl Iterator<Item = (u32, &Weight)> {
        let targets = self.model.graph.targets(position);
        self.roll(position).moves.iter().filter_map(move |way| {
            let first = targets[way.place] as usize * self.model.columns.len();
            Some(((first + self.shifts[&way.exit][column]?) as u32, &way.chance))
        })
    }
}
