//! The Markov chain that a policy induces: the game with every choice made as the policy says.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::Model;
use super::policy::Actions;
use crate::collections::{Id, Interner, heap_bytes};
use crate::number::big_bytes;
use crate::odds::graph::positions::PositionId;
use crate::odds::turn::dag::Link;
use crate::odds::turn::exit::{Exit, ExitId};
use crate::odds::turn::shape::{Node, Shape};

/// A whole turn as one distribution: a row of `P` and of `b`. Positions with the same shape and
/// the same actions share one.
#[derive(Debug, Default)]
pub(crate) struct Distribution {
    pub(crate) moves: Vec<Move>,
    /// What the turn itself adds to each column, on average. A column may stand more than once.
    pub(crate) gains: Vec<(usize, Weight)>,
}

#[derive(Debug)]
pub(crate) struct Move {
    /// Its place among the position's targets.
    pub(crate) place: usize,
    pub(crate) exit: ExitId,
    pub(crate) new_turn: bool,
    pub(crate) chance: Weight,
}

/// An exact number, and the nearest double.
#[derive(Debug)]
pub(crate) struct Weight {
    pub(crate) exact: RBig,
    pub(crate) near: f64,
}

impl From<RBig> for Weight {
    fn from(exact: RBig) -> Self {
        Self { near: exact.to_f64().value(), exact }
    }
}

#[derive(Debug)]
pub(crate) struct MarkovChain<'m> {
    model: &'m Model,
    /// Each distribution's shape and actions.
    keys: Interner<u32>,
    distributions: Vec<Distribution>,
    distribution_bytes: usize,
}

impl<'m> MarkovChain<'m> {
    pub(crate) fn new(model: &'m Model) -> Self {
        Self { model, keys: Interner::default(), distributions: Vec::new(), distribution_bytes: 0 }
    }

    /// The number of the position's distribution, under the policy as it is now.
    pub(crate) fn number(&mut self, position: PositionId) -> u32 {
        let Model { graph, columns, .. } = self.model;
        let never = columns.never.filter(|_| self.model.is_endless(position));
        let actions = self.model.actions(position);
        let shape = never.is_none().then(|| graph.shape_id(position).index() as u32);
        let key: Vec<u32> =
            shape.into_iter().chain(actions.iter().map(|action| action.get() as u32)).collect();
        let (number, is_new) = self.keys.intern(&key);
        if is_new {
            let distribution = match never {
                Some(never) => Distribution {
                    moves: Vec::new(),
                    gains: vec![(columns.ending(never), RBig::ONE.into())],
                },
                None => self.distribution_of(graph.shape(position), actions),
            };
            let weights = distribution
                .moves
                .iter()
                .map(|way| &way.chance)
                .chain(distribution.gains.iter().map(|(_, gain)| gain));
            self.distribution_bytes +=
                weights.map(|weight| 2 * big_bytes(weight.exact.denominator())).sum::<usize>();
            self.distribution_bytes +=
                heap_bytes(&distribution.moves) + heap_bytes(&distribution.gains);
            self.distributions.push(distribution);
        }
        number
    }

    pub(crate) fn distribution(&self, number: u32) -> &Distribution {
        &self.distributions[number as usize]
    }

    pub(crate) fn bytes(&self) -> usize {
        self.keys.bytes() + heap_bytes(&self.distributions) + self.distribution_bytes
    }

    fn distribution_of(&self, shape: &Shape, actions: Actions<'_>) -> Distribution {
        let Model { graph, columns, .. } = self.model;
        let mut gains = Vec::new();
        // The chance of coming to each node, and then to each exit.
        let mut chances = vec![RBig::ZERO; shape.nodes.len() + shape.exits.len()];
        let index = |link: &Link| match *link {
            Link::Inner(node) => node as usize,
            Link::Exit(exit) => shape.nodes.len() + exit.index(),
        };
        chances[0] = RBig::ONE;
        for (at, node) in shape.nodes.iter().enumerate() {
            let chance = chances[at].clone();
            match node {
                _ if chance.is_zero() => {}
                Node::Choice { number, options, .. } => {
                    chances[index(&options[actions.of(*number as usize).get()])] += chance;
                }
                Node::Chance(mixture) => {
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
            graph.exits_of(shape).zip(&shape.exits).zip(chances.split_off(shape.nodes.len()));
        for (((exit, place), &number), chance) in exits.filter(|(_, chance)| !chance.is_zero()) {
            gains.extend(
                columns.gains(exit).map(|(column, parts)| (column, &chance / UBig::from(parts))),
            );
            if let (&Exit::Move { new_turn, .. }, Some(place)) = (exit, place) {
                moves.push(Move { place, exit: number, new_turn, chance: chance.into() });
            }
        }
        Distribution {
            moves,
            gains: gains.into_iter().map(|(column, gain)| (column, gain.into())).collect(),
        }
    }
}
