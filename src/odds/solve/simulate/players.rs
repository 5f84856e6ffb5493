//! Makes the decisions of one game after another: by a solved game, or by search.

use super::shadow::Shadow;
use crate::collections::{Map, hash_of};
use crate::error::{Cause, ErrorKind, Mark, Result};
use crate::limits::{Limit, SEARCHES};
use crate::odds::graph::positions::PositionId;
use crate::odds::model::cursor::{BestPlay, Cursor};
use crate::odds::query::Query;
use crate::odds::solve::equilibrium::Equilibrium;
use crate::odds::solve::search::{Search, Witness};
use crate::random::Random;
use crate::rules::{Branch, Machine};
use crate::story::Guide;
use crate::wording::Message;
use crate::work::Ledger;

/// A decision that comes up more often than this in one game is not searched again: one of its
/// earlier answers is drawn. So players who stall come to the limit on searches quickly.
const MOST_REPEATS: usize = 32;

/// Whoever gets this solves the game, and begins again.
#[derive(Debug, thiserror::Error)]
#[error("best play has met a choice, and the game has not been solved")]
struct NeedsSolving;

impl Cause for NeedsSolving {
    fn mark(&self) -> Option<Mark> {
        Some(Mark::NeedsSolving)
    }

    fn hint(&self) -> Option<impl Into<Message>> {
        None::<Message>
    }
}

/// Where the choices of best play come from.
#[derive(Clone, Copy)]
pub(crate) enum Solved<'q> {
    InTheOpen(&'q BestPlay<'q>),
    WithSecrets(&'q Equilibrium),
}

impl Solved<'_> {
    pub(super) fn memory(self) -> Ledger {
        match self {
            Self::InTheOpen(best_play) => best_play.model.memory.snapshot(),
            Self::WithSecrets(equilibrium) => equilibrium.memory.snapshot(),
        }
    }
}

pub(crate) struct Players<'q> {
    query: &'q Query<'q>,
    /// If there is either, it has to be shown every fork.
    cursor: Option<Cursor<'q>>,
    shadow: Option<Box<Shadow<'q>>>,
    /// Made when it is first needed.
    search: Option<Box<Search<'q>>>,
    /// The searches in this game so far.
    searches: u64,
    /// Their answers, by the number of options and the hash of the decision.
    answers: Map<(u64, u64), Vec<u64>>,
}

impl<'q> Players<'q> {
    pub(crate) fn new(query: &'q Query<'q>, solved: Option<Solved<'q>>) -> Result<Self> {
        let (cursor, follower) = match solved {
            Some(Solved::InTheOpen(it)) => (Some(Cursor::new(it, PositionId::ORIGIN)?), None),
            Some(Solved::WithSecrets(it)) => (None, Some(it.follower())),
            None => (None, None),
        };
        let shadow = query
            .needs_histories()
            .then(|| Shadow::new(query, follower).map(Box::new))
            .transpose()?;
        Ok(Self { query, cursor, shadow, search: None, searches: 0, answers: Map::default() })
    }

    /// Whether the machine must stop at every fork, and not only for decisions.
    pub(super) fn follow_every_fork(&self) -> bool {
        self.cursor.is_some() || self.shadow.is_some()
    }

    pub(super) fn begin_game(&mut self, root: PositionId) -> Result<()> {
        self.searches = 0;
        self.answers.clear();
        self.shadow.iter_mut().for_each(|shadow| shadow.begin_game());
        self.cursor.as_mut().map_or(Ok(()), |cursor| cursor.enter(root))
    }

    #[inline]
    pub(crate) fn begin_turn(&mut self) -> Result<()> {
        self.cursor.as_mut().map_or(Ok(()), Cursor::begin_turn)
    }

    /// The machine's steps in all searches so far.
    pub(super) fn steps(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.steps)
    }

    pub(super) fn playouts(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.playouts)
    }

    pub(super) fn true_starts(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.true_starts)
    }

    /// The branch to take at any fork. A search takes one number from the game's generator, for a
    /// seed of its own.
    pub(crate) fn pick(&mut self, machine: &Machine<'_>, random: &mut Random) -> Result<Branch> {
        self.shadow.as_mut().map_or(Ok(()), |shadow| shadow.catch_up())?;
        let branch = match machine.awaits_decision() {
            true => Branch::Number(self.decide(machine, random)?),
            false => machine.draw(random),
        };
        self.shadow.iter_mut().for_each(|shadow| shadow.take(&branch));
        self.cursor.as_mut().map_or(Ok(()), |cursor| cursor.take(&branch, machine))?;
        Ok(branch)
    }

    /// Shows the players a branch of a script. They follow no solved model then.
    pub(super) fn watch(&mut self, branch: &Branch) -> Result<()> {
        self.shadow
            .as_mut()
            .map_or(Ok(()), |shadow| shadow.catch_up().map(|()| shadow.take(branch)))
    }

    /// Shows the players a branch that they did not pick.
    pub(crate) fn follow(&mut self, branch: &Branch, machine: &Machine<'_>) -> Result<()> {
        self.watch(branch)?;
        self.cursor.as_mut().map_or(Ok(()), |cursor| cursor.take(branch, machine))
    }

    fn decide(&mut self, machine: &Machine<'_>, random: &mut Random) -> Result<u64> {
        if let Some(only) = self.shadow.as_ref().and_then(|shadow| shadow.forced_branch()) {
            return Ok(only);
        } else if let Some(playouts) = machine.chooser_style().playouts() {
            return self.search(machine, playouts, random);
        }
        let best = match &mut self.shadow {
            Some(shadow) => shadow.best_branch(random),
            None => self.cursor.as_ref().and_then(Cursor::best_branch),
        };
        best.ok_or_else(|| NeedsSolving.into_error())
    }

    fn search(&mut self, machine: &Machine<'_>, playouts: u64, random: &mut Random) -> Result<u64> {
        if self.searches == SEARCHES {
            return Err(Limit::Searches.into_error());
        }
        self.searches += 1;
        let search = self.search.get_or_insert_with(|| Box::new(Search::new(self.query)));
        if let Some(shadow) = &mut self.shadow {
            return shadow.searched_branch(search, playouts, random.next_u64());
        }
        let mut decision = Vec::new();
        machine.save(&mut decision);
        let answers = self.answers.entry((machine.branches(), hash_of(decision))).or_default();
        if answers.len() == MOST_REPEATS {
            return Ok(answers[random.index(MOST_REPEATS)]);
        }
        search.choose(machine, playouts, random.next_u64()).inspect(|&it| answers.push(it))
    }
}

/// Takes some branches, and leaves the rest of the game to the players and a generator.
pub(crate) struct Seeded<'q> {
    first: std::vec::IntoIter<Branch>,
    players: Players<'q>,
    random: Random,
    /// Once a playout has met a mistake in the rules, the game goes that way, to show it.
    witness: Option<Witness>,
}

impl<'q> Seeded<'q> {
    /// There can be `first` branches only if the players follow no solved model.
    pub(crate) fn new(first: Vec<Branch>, players: Players<'q>, random: Random) -> Self {
        Self { first: first.into_iter(), players, random, witness: None }
    }
}

impl Guide for Seeded<'_> {
    fn begin_turn(&mut self) -> Result<()> {
        self.players.begin_turn()
    }

    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<Branch>> {
        if let Some(branch) = self.first.next() {
            return self.players.watch(&branch).map(|()| Some(branch));
        } else if let Some(witness) = &mut self.witness {
            return Ok(Some(witness.pick(machine)));
        }
        // With secrets the playout was in another world, and its error has a script already.
        let searches =
            machine.chooser_style().playouts().is_some() && self.players.shadow.is_none();
        match (self.players.pick(machine, &mut self.random), &self.players.search) {
            (Err(error), Some(search)) if searches && error.kind() == ErrorKind::BadInput => {
                Ok(Some(self.witness.insert(search.witness()).pick(machine)))
            }
            (picked, _) => picked.map(Some).map_err(|error| self.players.query.game.locate(error)),
        }
    }
}
