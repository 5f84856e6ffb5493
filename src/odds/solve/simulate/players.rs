//! Makes the decisions of one game after another: by a solved model, or by search.

use crate::collections::{Map, hash_of};
use crate::error::{Cause, ErrorKind, Mark, Result};
use crate::limits::{Limit, SEARCHES};
use crate::odds::graph::positions::PositionId;
use crate::odds::model::cursor::{BestPlay, Cursor};
use crate::odds::query::Query;
use crate::odds::solve::search::{Search, Witness};
use crate::random::Random;
use crate::rules::{Branch, Machine};
use crate::story::Guide;
use crate::wording::Message;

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

pub(crate) struct Players<'q> {
    query: &'q Query<'q>,
    /// If there is one, it has to be shown every fork.
    cursor: Option<Cursor<'q>>,
    /// Made when it is first needed.
    search: Option<Box<Search<'q>>>,
    /// The searches in this game so far.
    searches: u64,
    /// Their answers, by the number of options and the hash of the decision.
    answers: Map<(u64, u64), Vec<u64>>,
}

impl<'q> Players<'q> {
    pub(crate) fn new(query: &'q Query<'q>, best_play: Option<&'q BestPlay<'q>>) -> Result<Self> {
        let cursor = best_play.map(|it| Cursor::new(it, PositionId::ORIGIN)).transpose()?;
        Ok(Self { query, cursor, search: None, searches: 0, answers: Map::default() })
    }

    pub(super) fn begin_game(&mut self, root: PositionId) -> Result<()> {
        self.searches = 0;
        self.answers.clear();
        self.cursor.as_mut().map_or(Ok(()), |cursor| cursor.enter(root))
    }

    #[inline]
    pub(super) fn begin_turn(&mut self) -> Result<()> {
        self.cursor.as_mut().map_or(Ok(()), Cursor::begin_turn)
    }

    /// The machine's steps in all searches so far.
    pub(super) fn steps(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.steps)
    }

    pub(super) fn playouts(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.playouts)
    }

    /// The branch to take at any fork. A search takes one number from the game's generator, for a
    /// seed of its own.
    pub(super) fn pick(&mut self, machine: &Machine<'_>, random: &mut Random) -> Result<Branch> {
        let branch = match machine.chooser_style().playouts() {
            _ if !machine.awaits_decision() => machine.draw(random),
            Some(playouts) => Branch::Number(self.search(machine, playouts, random)?),
            None => {
                let best = self.cursor.as_ref().and_then(Cursor::best_branch);
                Branch::Number(best.ok_or_else(|| NeedsSolving.into_error())?)
            }
        };
        self.cursor.as_mut().map_or(Ok(()), |cursor| cursor.take(&branch, machine))?;
        Ok(branch)
    }

    fn search(&mut self, machine: &Machine<'_>, playouts: u64, random: &mut Random) -> Result<u64> {
        if self.searches == SEARCHES {
            return Err(Limit::Searches.into_error());
        }
        self.searches += 1;
        let mut decision = Vec::new();
        machine.save(&mut decision);
        let answers = self.answers.entry((machine.branches(), hash_of(decision))).or_default();
        if answers.len() == MOST_REPEATS {
            return Ok(answers[random.index(MOST_REPEATS)]);
        }
        let search = self.search.get_or_insert_with(|| Box::new(Search::new(self.query)));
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
            return Ok(Some(branch));
        } else if let Some(witness) = &mut self.witness {
            return Ok(Some(witness.pick(machine)));
        }
        let searches = machine.chooser_style().playouts().is_some();
        match (self.players.pick(machine, &mut self.random), &self.players.search) {
            (Err(error), Some(search)) if searches && error.kind() == ErrorKind::BadInput => {
                Ok(Some(self.witness.insert(search.witness()).pick(machine)))
            }
            (picked, _) => picked.map(Some).map_err(|error| self.players.query.game.locate(error)),
        }
    }
}
