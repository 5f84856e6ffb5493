//! One game after another, and their sums.

use super::estimate::Sums;
use super::playout::{FIRST_CHECK, Playout, Terminal};
use super::table::TransitionTable;
use crate::collections::{Interner, Map};
use crate::error::{Cause, Error, ErrorKind, Mark, Result};
use crate::limits::{GAME_STEPS, Limit};
use crate::odds::model::columns::Columns;
use crate::odds::query::Query;
use crate::odds::turn::expand::{Expander, TurnStart};
use crate::random::Random;
use crate::rules::Play;
use crate::rules::{Machine, Stop};
use crate::story::Branches;
use crate::wording::{Message, Term, message};
use crate::work::Ledger;

/// A check looks at one position for this many passes, so it costs less than they did.
const PASSES_A_POSITION: u64 = 32;
const LARGEST_CHECK: u64 = 1 << 16;
const STEPS_BETWEEN_LOOKS: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("a simulation cannot know best play, and this game has choices")]
struct NeedsBestPlay;

impl Cause for NeedsBestPlay {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(message!["add ", Term::Play.with(["random"])])
    }
}

/// What some games add up to.
#[derive(Debug)]
pub(crate) struct Totals {
    pub(crate) sums: Vec<Sums>,
    /// How many games ended after each number of turns.
    pub(crate) lengths: Map<u64, u64>,
    pub(crate) met_endless: bool,
}

impl Totals {
    pub(crate) fn new(columns: &Columns) -> Self {
        Self {
            sums: vec![Sums::default(); columns.len()],
            lengths: Map::default(),
            met_endless: false,
        }
    }

    pub(crate) fn bytes(columns: &Columns) -> usize {
        columns.len() * size_of::<Sums>()
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.sums.iter_mut().zip(&other.sums).for_each(|(sums, more)| sums.merge(more));
        other
            .lengths
            .iter()
            .for_each(|(&turns, count)| *self.lengths.entry(turns).or_default() += count);
        self.met_endless |= other.met_endless;
    }
}

/// Plays games one after another from one stream of random numbers.
pub(crate) struct Simulator<'a> {
    query: &'a Query<'a>,
    /// The option that every game starts with, if any.
    first: Option<u64>,
    machine: Machine<'a>,
    playout: Playout<'a>,
    table: Option<&'a TransitionTable>,
    wants_length: bool,
    /// In a trial, the most steps in one game. A trial makes every choice at random.
    pub(crate) trial_steps: Option<u64>,
    /// The machine's steps in all games so far.
    pub(crate) steps: u64,
}

impl<'a> Simulator<'a> {
    pub(crate) fn new(
        query: &'a Query<'a>,
        columns: &'a Columns,
        first: Option<u64>,
        table: Option<&'a TransitionTable>,
        random: Random,
        wants_length: bool,
    ) -> Self {
        let playout = Playout::new(random, columns);
        let machine = query.origin.clone();
        Self { query, first, machine, playout, wants_length, table, trial_steps: None, steps: 0 }
    }

    pub(crate) fn play(&mut self, batch: &mut Totals) -> Result<()> {
        let at_start = self.playout.random.clone();
        if let Some(table) = self.table {
            if let Some((ending, turns)) = table.play(&mut self.playout) {
                self.note(ending, turns, batch);
                return Ok(());
            }
            self.playout.random = at_start.clone();
            self.playout.amounts.fill(0);
        }
        let played = self.play_out().map_err(|error| self.explain(error, at_start))?;
        let (ending, turns) = played.ok_or_else(|| NeedsBestPlay.into_error())?;
        self.note(&ending, turns, batch);
        Ok(())
    }

    fn note(&mut self, ending: &Terminal, turns: u64, batch: &mut Totals) {
        let columns = self.playout.columns;
        match ending {
            Terminal::End(label) => batch.sums[columns.ending(*label as usize)].note(1.0),
            Terminal::Win(sides) => {
                let share = 1.0 / sides.len() as f64;
                sides.iter().for_each(|&side| batch.sums[columns.side(side)].note(share));
            }
            Terminal::Never => {
                batch.met_endless = true;
                columns.never.inspect(|&never| batch.sums[columns.ending(never)].note(1.0));
            }
        }
        batch.sums[Columns::TURNS].note(turns as f64);
        for (sums, amount) in
            batch.sums[columns.chances().end..].iter_mut().zip(&mut self.playout.amounts)
        {
            sums.note(std::mem::take(amount) as f64);
        }
        if self.wants_length && !matches!(ending, Terminal::Never) {
            *batch.lengths.entry(turns).or_default() += 1;
        }
    }

    /// How a game ends on the machine, and the turns begun. `None` if it comes to a choice for
    /// best play.
    fn play_out(&mut self) -> Result<Option<(Terminal, u64)>> {
        self.machine.rewind(&self.query.origin);
        self.first.inspect(|&branch| self.machine.take(branch));
        let (mut turns, mut passes, mut steps) = (0, 0, 0);
        let (mut next_check, mut next_look) = (FIRST_CHECK, 0);
        let ending = loop {
            match self.machine.run(&mut self.playout)? {
                Stop::Passed { new_turn } => {
                    (turns, passes, steps) =
                        (turns + u64::from(new_turn), passes + 1, steps + self.machine.steps());
                    self.machine.begin_turn();
                    if steps >= next_look {
                        next_look = steps + STEPS_BETWEEN_LOOKS;
                        self.query.control.check_cancelled()?;
                        if steps > self.trial_steps.unwrap_or(GAME_STEPS) {
                            return Err(Limit::GameSteps.into_error());
                        }
                    }
                    if passes == next_check {
                        next_check *= 4;
                        if self.is_endless((passes / PASSES_A_POSITION).min(LARGEST_CHECK)) {
                            break Terminal::Never;
                        }
                    }
                }
                Stop::Fork => match self.machine.chooser_style() {
                    Play::Best if self.trial_steps.is_none() => return Ok(None),
                    Play::Best | Play::Random => {
                        self.machine.take(self.machine.draw(&mut self.playout.random));
                    }
                },
                stop => break Terminal::new(stop, &self.machine, self.query),
            }
        };
        self.steps += steps + self.machine.steps();
        Ok(Some((ending, turns)))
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
        let mut guide = Branches::new([prefix, self.first.as_slice()].concat(), Some(at_start));
        let story = (error.kind() == ErrorKind::BadInput).then(|| self.query.narrate(&mut guide));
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
                let mut player =
                    Simulator::new(&query, &columns, None, table, Random::new(1), true);
                let mut batch = Totals::new(&columns);
                (0..300).for_each(|_| player.play(&mut batch).unwrap());
                (format!("{:?}", batch.sums), batch.lengths)
            });
            assert_eq!(looked_up, plain, "{name}");
        }
    }
}
