//! A set of positions as linear equations, with one unknown for each column of each position.

use super::chain::{Chain, Roll, Weight};
use super::model::Model;
use super::outline::Exit;
use crate::collections::Map;
use crate::error::Result;

pub(super) struct System<'m> {
    model: &'m Model<'m>,
    members: &'m [u32],
    chain: Chain<'m>,
    rolls: Vec<u32>,
    /// Each member's place among the members.
    places: Map<u32, usize>,
    /// For each exit that is a move, the column that each column becomes.
    shifts: Map<usize, Vec<Option<usize>>>,
}

impl<'m> System<'m> {
    /// The equations under the picks as they are now.
    pub(super) fn new(model: &'m Model<'m>, members: &'m [u32]) -> Result<Self> {
        let (mut chain, mut shifts) = (Chain::new(model), Map::default());
        let mut rolls = Vec::with_capacity(members.len());
        for &position in members {
            let roll = chain.number(position);
            rolls.push(roll);
            for way in &chain.roll(roll).moves {
                if let Exit::Move { ring, .. } = &model.graph.exits[way.exit] {
                    shifts.entry(way.exit).or_insert_with(|| model.columns.after(ring));
                }
            }
            model.check(chain.bytes())?;
        }
        let places = members.iter().copied().zip(0..).collect();
        Ok(Self { model, members, chain, rolls, places, shifts })
    }

    /// The number of terms that the equations of these members can have.
    pub(super) fn size(model: &Model<'_>, members: &[u32]) -> usize {
        let moves: usize =
            members.iter().map(|&position| model.graph.targets(position).len() + 1).sum();
        moves.saturating_mul(model.columns.len())
    }

    /// Each unknown's member and column, in order.
    pub(super) fn unknowns(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let columns = self.model.columns.len();
        (0..self.members.len())
            .flat_map(move |member| (0..columns).map(move |column| (member, column)))
    }

    pub(super) fn roll(&self, member: usize) -> &Roll {
        self.chain.roll(self.rolls[member])
    }

    /// The unknowns that one depends on, and their chances. Moves out of the set are left out.
    pub(super) fn terms(
        &self,
        member: usize,
        column: usize,
    ) -> impl Iterator<Item = (u32, &Weight)> {
        let targets = self.model.graph.targets(self.members[member]);
        self.roll(member).moves.iter().filter_map(move |way| {
            let first = self.places.get(&targets[way.place])? * self.model.columns.len();
            Some(((first + self.shifts[&way.exit][column]?) as u32, &way.chance))
        })
    }
}
