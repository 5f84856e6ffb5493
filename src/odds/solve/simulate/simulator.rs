//! One game after another, and their sums.

use super::opening::Opening;
use super::players::{Players, Seeded, Solved};
use super::playout::{FIRST_CHECK, Playout, Terminal};
use super::table::TransitionTable;
use super::totals::Totals;
use crate::collections::{Id, Interner};
use crate::error::{Cause, Error, ErrorKind, Mark, Result};
use crate::limits::{GAME_STEPS, Limit, RECORDED_VALUES};
use crate::odds::graph::positions::PositionId;
use crate::odds::model::columns::Columns;
use crate::odds::query::{Query, Root};
use crate::odds::turn::expand::{Expander, TurnStart};
use crate::random::Random;
use crate::rules::{Branch, Machine, Stop};
use crate::work::Ledger;

/// A check looks at one position for this many passes, so it costs less than they did.
const PASSES_A_POSITION: u64 = 32;
const LARGEST_CHECK: u64 = 1 << 16;
const STEPS_BETWEEN_LOOKS: u64 = 1 << 20;

/// What all the games from one root have in common.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub(crate) query: &'a Query<'a>,
    pub(crate) columns: &'a Columns,
    pub(crate) root: usize,
    pub(crate) solved: Option<Solved<'a>>,
    pub(crate) table: Option<&'a TransitionTable>,
    pub(crate) wants_length: bool,
}

impl Setup<'_> {
    /// The option that every game starts with, if any.
    pub(crate) fn first(&self) -> Option<u64> {
        if let Root::Origin(branch) = self.query.roots[self.root] { branch } else { None }
    }
}

/// A few games that only measure the work. They make every decision at random.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trial {
    /// The most steps in one game.
    pub(crate) most_steps: u64,
    pub(crate) decisions: u64,
    /// The steps from each decision to the end of its game, which a playout takes too.
    pub(crate) steps_after_decisions: u64,
}

/// Plays games one after another from one stream of random numbers.
pub(crate) struct Simulator<'a> {
    setup: Setup<'a>,
    query: &'a Query<'a>,
    machine: Machine<'a>,
    playout: Playout<'a>,
    players: Players<'a>,
    /// Only where secrets matter.
    opening: Option<Opening<'a>>,
    pub(crate) trial: Option<Trial>,
    /// The machine's steps in all games so far.
    steps: u64,
}

impl<'a> Simulator<'a> {
    pub(crate) fn new(setup: Setup<'a>, mut random: Random) -> Result<Self> {
        let Setup { query, columns, solved, root, .. } = setup;
        let (machine, players) = (query.origin.clone(), Players::new(query, solved)?);
        let opening =
            query.needs_histories().then(|| Opening::new(query, &query.roots[root], &mut random));
        let playout = Playout {
            keeps_records: query.has_records && root == 0,
            stops_always: players.follow_every_fork(),
            ..Playout::new(random, columns)
        };
        Ok(Self {
            setup,
            query,
            machine,
            playout,
            players,
            opening: opening.transpose()?,
            trial: None,
            steps: 0,
        })
    }

    /// Turns it into a trial, which needs nobody's view.
    pub(crate) fn begin_trial(&mut self, most_steps: u64) {
        self.trial = Some(Trial { most_steps, ..Trial::default() });
        (self.opening, self.playout.stops_always) = (None, false);
    }

    /// The steps so far, those of searches included.
    pub(crate) fn steps(&self) -> u64 {
        self.steps + self.players.steps()
    }

    pub(crate) fn playouts(&self) -> u64 {
        self.players.playouts()
    }

    pub(crate) fn true_starts(&self) -> u64 {
        self.players.true_starts()
            + u64::from(self.opening.as_ref().is_some_and(|it| it.is_from_truth))
    }

    pub(crate) fn play(&mut self, batch: &mut Totals) -> Result<()> {
        self.opening.as_mut().map_or(Ok(()), |it| it.next_game(&mut self.playout.random))?;
        let at_start = self.playout.random.clone();
        if let Some(table) = self.setup.table {
            if let Some((ending, turns)) = table.play(&mut self.playout) {
                return self.note(ending, turns, batch);
            }
            self.playout.random = at_start.clone();
            self.playout.amounts.fill(0);
        }
        let (ending, turns) = self.play_out().map_err(|error| self.explain(error, at_start))?;
        self.note(&ending, turns, batch)
    }

    #[inline]
    fn note(&mut self, ending: &Terminal, turns: u64, batch: &mut Totals) -> Result<()> {
        if self.setup.root == 0 && self.query.needs_turns() {
            batch.note_distributions(ending, &mut self.playout, self.query)?;
        }
        batch.note(ending, turns, &mut self.playout, self.query);
        if self.setup.wants_length && !matches!(ending, Terminal::Never) {
            *batch.lengths.entry(turns).or_default() += 1;
        }
        Ok(())
    }

    /// How a game ends on the machine, and the turns begun.
    fn play_out(&mut self) -> Result<(Terminal, u64)> {
        self.machine.rewind(self.opening.as_ref().map_or(&self.query.origin, |it| &it.start));
        self.setup.first().filter(|_| self.opening.is_none()).inspect(|&it| self.machine.take(it));
        let mut script = self.opening.iter().flat_map(|opening| &opening.branches);
        self.players.begin_game(PositionId::new(self.setup.root))?;
        let (mut turns, mut passes, mut steps) = (0, 0, 0);
        let (mut next_check, mut next_look) = (FIRST_CHECK, 0);
        let (mut decisions, mut steps_before_decisions) = (0, 0);
        let ending = loop {
            match self.machine.run(&mut self.playout)? {
                Stop::Passed { new_turn } => {
                    (turns, passes, steps) =
                        (turns + u64::from(new_turn), passes + 1, steps + self.machine.steps());
                    self.machine.begin_turn();
                    self.players.begin_turn()?;
                    if steps >= next_look {
                        next_look = steps + STEPS_BETWEEN_LOOKS;
                        self.query.control.check_cancelled()?;
                        if steps > self.trial.map_or(GAME_STEPS, |trial| trial.most_steps) {
                            return Err(Limit::GameSteps.into_error());
                        } else if self.playout.records.len() / self.query.game.players()
                            > RECORDED_VALUES
                        {
                            return Err(Limit::RecordedValues.into_error());
                        }
                    }
                    if passes == next_check {
                        next_check *= 4;
                        if self.is_endless((passes / PASSES_A_POSITION).min(LARGEST_CHECK)) {
                            break Terminal::Never;
                        }
                    }
                }
                Stop::Fork if self.trial.is_some() => {
                    decisions += 1;
                    steps_before_decisions += steps + self.machine.steps();
                    self.machine.take_at_random(&mut self.playout.random);
                }
                Stop::Fork if let Some(branch) = script.next() => {
                    self.players.watch(branch)?;
                    self.machine.follow(branch);
                }
                Stop::Fork => {
                    let branch = self.players.pick(&self.machine, &mut self.playout.random)?;
                    self.machine.follow(&branch);
                }
                stop => break Terminal::new(stop, &self.machine, self.query),
            }
        };
        steps += self.machine.steps();
        self.steps += steps;
        if let Some(trial) = &mut self.trial {
            trial.decisions += decisions;
            trial.steps_after_decisions += decisions * steps - steps_before_decisions;
        }
        Ok((ending, turns))
    }

    /// Whether play can reach at most this many positions from here, and no end.
    #[cold]
    fn is_endless(&self, most_positions: u64) -> bool {
        let (pool, memory) = (self.query.control.pool(), self.query.control.ledger());
        // Every thread may be searching. One that needs more than its share searches again alone,
        // so that the answer does not depend on how many there are.
        let in_share = {
            let _side_by_side = pool.side_by_side();
            self.search_for_no_end(most_positions, memory.portion(pool.size()))
        };
        in_share.unwrap_or_else(|error| {
            error.is(Mark::OutOfMemory) && {
                let _alone = pool.one_at_a_time();
                self.search_for_no_end(most_positions, memory).unwrap_or(false)
            }
        })
    }

    fn search_for_no_end(&self, most_positions: u64, memory: Ledger) -> Result<bool> {
        let (mut expander, mut held) = (Expander::new(self.query), memory.reservation());
        expander.memory = memory;
        let (mut seen, mut key) = (Interner::default(), Vec::new());
        self.machine.pack(&mut key);
        seen.intern(&key);
        for position in 0.. {
            if position as usize == seen.len() {
                break;
            }
            held.record(seen.bytes());
            expander
                .expand(TurnStart::Position(seen.get(position)))
                .map_err(|failure| failure.error)?;
            if expander.moves().count() < expander.dag.exits.len() {
                return Ok(false);
            }
            expander.moves().for_each(|(_, target)| _ = seen.intern(target));
            if seen.len() as u64 > most_positions || expander.steps > GAME_STEPS {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Plays the failed game again with a narrator, who gives the script.
    #[cold]
    fn explain(&self, error: Error, at_start: Random) -> Error {
        let Query { game, prefix, .. } = self.query;
        let first = match &self.opening {
            Some(opening) => opening.branches.clone(),
            None => prefix.iter().cloned().chain(self.setup.first().map(Branch::Number)).collect(),
        };
        let is_mistake = error.kind() == ErrorKind::BadInput && !error.is(Mark::NeedsSolving);
        let players = Players::new(self.query, None).ok().filter(|_| is_mistake);
        let story = players.map(|it| self.query.narrate(&mut Seeded::new(first, it, at_start)));
        let told =
            story.and_then(|story| story.outcome.err()).filter(|told| told.kind() == error.kind());
        told.unwrap_or_else(|| game.locate(error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games;
    use crate::odds::options::Options;
    use crate::rules::Play;

    #[test]
    fn the_table_plays_the_same_games_as_the_machine() {
        let names = ["ball-gift", "chutes-and-ladders", "craps", "dreidel", "hi-ho-cherry-o"];
        for name in names.into_iter().chain(["left-center-right", "tennis-game", "tic-tac-toe"]) {
            let game = games::rules(name).unwrap().game(&[]).unwrap();
            let query = Query::new(&game, &Options::new().play([Play::Random])).unwrap();
            let columns = Columns::new(&query, game.players(), true);
            let table =
                TransitionTable::new(&query, query.origin.clone(), u64::MAX, &Ledger::default())
                    .expect(name);
            let [looked_up, plain] = [Some(&table), None].map(|table| {
                let (query, columns) = (&query, &columns);
                let setup =
                    Setup { query, columns, root: 0, solved: None, table, wants_length: true };
                let mut player = Simulator::new(setup, Random::new(1)).unwrap();
                let mut batch = Totals::new(columns);
                (0..300).for_each(|_| player.play(&mut batch).unwrap());
                (format!("{:?}", batch.sums), batch.lengths)
            });
            assert_eq!(looked_up, plain, "{name}");
        }
    }
}
