//! Keeps what each thinking player has seen of a game with secrets, on a machine of its own that
//! takes the same branches as the game's.

use crate::error::Result;
use crate::odds::query::Query;
use crate::odds::solve::equilibrium::Follower;
use crate::odds::solve::search::{Belief, Search};
use crate::random::Random;
use crate::rules::{Branch, Machine, Views};

pub(super) struct Shadow<'q> {
    query: &'q Query<'q>,
    start: Machine<'q>,
    machine: Machine<'q>,
    views: Views,
    /// For each view, if its player searches.
    beliefs: Vec<Option<Belief<'q>>>,
    follower: Option<Follower<'q>>,
}

impl<'q> Shadow<'q> {
    pub(super) fn new(query: &'q Query<'q>, follower: Option<Follower<'q>>) -> Result<Self> {
        let (start, seats) = (query.start(), query.styles.thinking_seats());
        let views = Views::new(seats.iter().copied(), &start)?;
        query.control.ledger().foresee(2 * (seats.len() + 1) * query.game.machine_bytes())?;
        let belief = |&seat: &u32| {
            start.style_of(seat).playouts().map(|_| Belief::new(query, seat)).transpose()
        };
        let beliefs = seats.iter().map(belief).collect::<Result<_>>()?;
        Ok(Self { query, machine: start.clone(), start, views, beliefs, follower })
    }

    pub(super) fn begin_game(&mut self) {
        self.machine.rewind(&self.start);
        self.views.clear();
        self.beliefs.iter_mut().flatten().for_each(Belief::begin_game);
        self.follower.iter_mut().for_each(Follower::begin_game);
    }

    /// Runs to the fork that the game has come to.
    pub(super) fn catch_up(&mut self) -> Result<()> {
        self.views.run_to_fork(&mut self.machine)
    }

    pub(super) fn take(&mut self, branch: &Branch) {
        let Self { machine, views, beliefs, follower, .. } = self;
        for (belief, view) in beliefs.iter_mut().zip(&views.all) {
            belief.iter_mut().for_each(|it| it.note(machine, view, branch));
        }
        follower.iter_mut().for_each(|it| it.take(machine, views, branch));
        views.follow(machine, branch);
    }

    /// At a choice of a player who thinks, the one branch, if all the options are alike.
    pub(super) fn forced_branch(&self) -> Option<u64> {
        if let &[only] = &self.views.options[..] { Some(only) } else { None }
    }

    /// A branch by the chances of best play, if the game has been solved.
    pub(super) fn best_branch(&mut self, random: &mut Random) -> Option<u64> {
        let weights = self.follower.as_mut()?.weights(&self.machine, &self.views)?;
        Some(self.views.options[random.weighted(weights) as usize])
    }

    pub(super) fn searched_branch(
        &mut self,
        search: &mut Search<'q>,
        playouts: u64,
        seed: u64,
    ) -> Result<u64> {
        let held =
            self.beliefs.iter().flatten().map(Belief::bytes).sum::<usize>() + self.views.bytes();
        self.query.control.ledger().foresee(held)?;
        let mut beliefs = self.beliefs.iter_mut().zip(&self.views.all);
        let Some((Some(belief), view)) =
            beliefs.find(|(_, view)| view.seat == self.machine.actor())
        else {
            unreachable!("each player who searches has a belief")
        };
        Ok(self.views.options[search.choose_in_secret(belief, view, playouts, seed)?])
    }
}
