//! The game with every choice made as the strategy says, which leaves a Markov chain.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::model::Model;
use super::outline::{Exit, Link};
use super::picks::Picks;
use super::shape::{Shape, Step};
use crate::collections::{Interner, heap_bytes};
use crate::number::big_bytes;

/// A whole turn as one roll. Positions with the same shape and the same picks share one.
#[derive(Debug, Default)]
pub(super) struct Roll {
    pub(super) moves: Vec<Move>,
    /// What the turn itself adds to each column, on average. A column may stand more than once.
    pub(super) gains: Vec<(usize, Weight)>,
}

#[derive(Debug)]
pub(super) struct Move {
    /// Its place among the position's targets.
    pub(super) place: usize,
    /// Its number among the graph's exits.
    pub(super) exit: usize,
    pub(super) new_turn: bool,
    pub(super) chance: Weight,
}

/// An exact number, and the nearest double.
#[derive(Debug)]
pub(super) struct Weight {
    pub(super) exact: RBig,
    pub(super) near: f64,
}

impl From<RBig> for Weight {
    fn from(exact: RBig) -> Self {
        Self { near: exact.to_f64().value(), exact }
    }
}

#[derive(Debug)]
pub(super) struct Chain<'m> {
    model: &'m Model<'m>,
    /// Each roll's shape and picks.
    keys: Interner<u32>,
    rolls: Vec<Roll>,
    roll_bytes: usize,
}

impl<'m> Chain<'m> {
    pub(super) fn new(model: &'m Model<'m>) -> Self {
        Self { model, keys: Interner::default(), rolls: Vec::new(), roll_bytes: 0 }
    }

    /// The number of the position's roll, under the picks as they are now.
    pub(super) fn number(&mut self, position: u32) -> u32 {
        let Model { graph, columns, .. } = self.model;
        let never = columns.never.filter(|_| self.model.is_endless(position));
        let picks = self.model.picks(position);
        let shape = never.is_none().then(|| graph.shape_number(position) as u32);
        let key: Vec<u32> =
            shape.into_iter().chain(picks.iter().map(|pick| pick.get() as u32)).collect();
        let (number, is_new) = self.keys.intern(&key);
        if is_new {
            let roll = match never {
                Some(never) => Roll {
                    moves: Vec::new(),
                    gains: vec![(columns.ending(never), RBig::ONE.into())],
                },
                None => self.make_roll(graph.shape(position), picks),
            };
            let weights = roll
                .moves
                .iter()
                .map(|way| &way.chance)
                .chain(roll.gains.iter().map(|(_, gain)| gain));
            self.roll_bytes +=
                weights.map(|weight| 2 * big_bytes(weight.exact.denominator())).sum::<usize>();
            self.roll_bytes += heap_bytes(&roll.moves) + heap_bytes(&roll.gains);
            self.rolls.push(roll);
        }
        number
    }

    pub(super) fn roll(&self, number: u32) -> &Roll {
        &self.rolls[number as usize]
    }

    pub(super) fn bytes(&self) -> usize {
        self.keys.bytes() + heap_bytes(&self.rolls) + self.roll_bytes
    }

    fn make_roll(&self, shape: &Shape, picks: Picks<'_>) -> Roll {
        let Model { graph, columns, .. } = self.model;
        let mut gains = Vec::new();
        // The chance of coming to each step, and then to each exit.
        let mut chances = vec![RBig::ZERO; shape.steps.len() + shape.exits.len()];
        let index = |link: &Link| match *link {
            Link::Inner(step) => step as usize,
            Link::Exit(exit) => shape.steps.len() + exit as usize,
        };
        chances[0] = RBig::ONE;
        for (at, step) in shape.steps.iter().enumerate() {
            let chance = chances[at].clone();
            match step {
                _ if chance.is_zero() => {}
                Step::Choice { number, options, .. } => {
                    chances[index(&options[picks.of(*number as usize).get()])] += chance;
                }
                Step::Chance(mixture) => {
                    let unit = chance / &mixture.total;
                    for (link, weight) in &mixture.ways {
                        chances[index(link)] += &unit * weight;
                    }
                    gains.extend(
                        mixture
                            .credits
                            .iter()
                            .map(|(account, amount)| (columns.tally(*account), &unit * amount)),
                    );
                }
            }
        }
        let mut moves = Vec::new();
        let exits =
            graph.exits_of(shape).zip(&shape.exits).zip(chances.split_off(shape.steps.len()));
        for (((exit, place), &number), chance) in exits.filter(|(_, chance)| !chance.is_zero()) {
            gains.extend(
                columns.gains(exit).map(|(column, parts)| (column, &chance / UBig::from(parts))),
            );
            if let (&Exit::Move { new_turn, .. }, Some(place)) = (exit, place) {
                moves.push(Move { place, exit: number as usize, new_turn, chance: chance.into() });
            }
        }
        Roll {
            moves,
            gains: gains.into_iter().map(|(column, gain)| (column, gain.into())).collect(),
        }
    }
}
