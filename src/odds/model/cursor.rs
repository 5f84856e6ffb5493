//! Follows a game through a solved model, to read off the choices of best play.

use std::sync::{Arc, PoisonError, RwLock};

use super::Model;
use crate::collections::{Id, Map, heap_bytes};
use crate::error::Result;
use crate::odds::graph::positions::PositionId;
use crate::odds::query::{Query, never_taken};
use crate::odds::turn::dag::{Decider, Link, TurnDag};
use crate::odds::turn::expand::Expander;
use crate::rules::{Branch, Machine};

/// Turns are kept until they take this much memory, or this part of what is free.
const CACHE_BYTES: u64 = 256 << 20;
const CACHE_PART_OF_FREE: u64 = 4;

/// A position's turn, expanded again so that each of its forks can be recognised.
#[derive(Debug)]
struct Turn {
    dag: TurnDag,
    /// For each fork that is a choice, the place of the edge that best play takes.
    actions: Vec<u32>,
    /// For each exit that is a move, where it leads.
    targets: Vec<Option<PositionId>>,
}

/// A solved model, with the turns that games have come to. Cursors on any thread share it.
#[derive(Debug)]
pub(crate) struct BestPlay<'m> {
    pub(crate) model: &'m Model,
    query: &'m Query<'m>,
    /// The turns, and the memory that they take.
    cache: RwLock<(Map<PositionId, Arc<Turn>>, u64)>,
}

impl<'m> BestPlay<'m> {
    pub(crate) fn new(model: &'m Model, query: &'m Query<'m>) -> Self {
        Self { model, query, cache: RwLock::default() }
    }

    fn turn(&self, position: PositionId, expander: &mut Expander<'_>) -> Result<Arc<Turn>> {
        if let Some(turn) =
            self.cache.read().unwrap_or_else(PoisonError::into_inner).0.get(&position)
        {
            return Ok(Arc::clone(turn));
        }
        let graph = &self.model.graph;
        expander.expand(graph.turn_start(position, self.query)).map_err(|failure| failure.error)?;
        let mut actions = vec![0; expander.dag.forks() as usize];
        self.model
            .chosen(position)
            .for_each(|(fork, action)| actions[fork as usize] = action as u32);
        let places = graph.exits_of(graph.shape(position));
        let targets = places.map(|(_, place)| Some(graph.targets(position)[place?])).collect();
        let turn = Arc::new(Turn { dag: expander.dag.clone(), actions, targets });

        let (turns, bytes) = &mut *self.cache.write().unwrap_or_else(PoisonError::into_inner);
        let lists = turn.dag.bytes() + heap_bytes(&turn.actions) + heap_bytes(&turn.targets);
        let with_it = *bytes + (2 * size_of::<Turn>() + lists) as u64;
        if with_it <= CACHE_BYTES.min(self.model.memory.free() / CACHE_PART_OF_FREE) {
            turns.insert(position, Arc::clone(&turn));
            *bytes = with_it;
        }
        Ok(turn)
    }
}

/// Where a machine is in the model. It is told each branch that the machine takes.
#[derive(Debug)]
pub(crate) struct Cursor<'m> {
    best_play: &'m BestPlay<'m>,
    expander: Expander<'m>,
    turn: Arc<Turn>,
    at: Link,
}

impl<'m> Cursor<'m> {
    pub(crate) fn new(best_play: &'m BestPlay<'m>, position: PositionId) -> Result<Self> {
        let mut expander = Expander::new(best_play.query);
        let turn = best_play.turn(position, &mut expander)?;
        Ok(Self { best_play, expander, at: turn.dag.edges(0)[0].to, turn })
    }

    /// Goes to the start of the position's turn.
    pub(crate) fn enter(&mut self, position: PositionId) -> Result<()> {
        self.turn = self.best_play.turn(position, &mut self.expander)?;
        self.at = self.turn.dag.edges(0)[0].to;
        Ok(())
    }

    /// Goes on to the turn that the last has led to.
    pub(crate) fn begin_turn(&mut self) -> Result<()> {
        let Link::Exit(exit) = self.at else { unreachable!("the turn is over") };
        self.enter(self.turn.targets[exit.index()].expect("the game is not"))
    }

    fn fork(&self) -> u32 {
        let Link::Inner(fork) = self.at else { unreachable!("the DAG has every fork") };
        fork
    }

    /// The branch that best play takes at this fork, unless chance decides it.
    pub(crate) fn best_branch(&self) -> Option<u64> {
        let (Turn { dag, actions, .. }, fork) = (&*self.turn, self.fork());
        match dag.decider(fork) {
            Decider::Side(_) => {
                Some(dag.edges(fork)[actions[fork as usize] as usize].branch.into())
            }
            Decider::Chance | Decider::Total(_) => None,
        }
    }

    /// Fails for an option that the chooser's strategy rules out, since no play goes on from there.
    pub(crate) fn take(&mut self, branch: &Branch, machine: &Machine<'_>) -> Result<()> {
        let (edges, number) = (self.turn.dag.edges(self.fork()), machine.number_of(branch));
        let Ok(place) = edges.binary_search_by_key(&number, |edge| edge.branch.into()) else {
            return Err(never_taken(machine, branch));
        };
        self.at = edges[place].to;
        Ok(())
    }
}
