//! Best play, followed through a narrated game.

use super::exact::{self, Picks};
use super::graph::Graph;
use super::outline::{Decider, Link};
use super::turn::{SETUP, Turn};
use crate::error::Result;
use crate::play::{Guide, Seeded};
use crate::rules::Machine;

/// Plays the solver's choices, and leaves all else to a seed.
#[derive(Debug)]
pub(super) struct BestPlay<'g> {
    graph: Graph,
    picks: Picks,
    /// The turn being played, expanded again so that each of its forks can be recognised.
    turn: Turn<'g>,
    position: u32,
    at: Link,
    otherwise: Seeded,
}

impl<'g> BestPlay<'g> {
    pub(super) fn new(mut turn: Turn<'g>, otherwise: Seeded) -> Result<Self> {
        let graph = Graph::explore(&mut turn)?;
        let mut picks = Picks::default();
        if turn.met_choice {
            exact::solve(&graph, &turn, Some(&mut picks))?;
        }
        let mut play = Self { graph, picks, turn, position: 0, at: Link::Inner(0), otherwise };
        play.enter(SETUP)?;
        Ok(play)
    }

    fn enter(&mut self, key: &[u64]) -> Result<()> {
        self.position =
            self.graph.positions.find(key).expect("play reaches only explored positions");
        self.turn.expand(key, 0).map_err(|mishap| mishap.error)?;
        self.at = self.turn.outline.edges(0)[0].to;
        Ok(())
    }
}

impl Guide for BestPlay<'_> {
    fn begin_turn(&mut self, machine: &Machine<'_>) -> Result<()> {
        let mut key = Vec::new();
        machine.pack(&mut key);
        self.enter(&key)
    }

    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<u64>> {
        let Link::Inner(fork) = self.at else { unreachable!("the outline has every fork") };
        let branch = match self.turn.outline.decider(fork) {
            Decider::Side(_) => {
                self.picks.get(&(self.position, fork)).map_or(0, |&best| best.into())
            }
            Decider::Chance | Decider::Total(_) => self.otherwise.draw(machine),
        };
        let taken = self.turn.outline.edges(fork).iter().find(|e| u64::from(e.branch) == branch);
        self.at = taken.expect("the outline has every branch that can be taken").to;
        Ok(Some(branch))
    }
}
