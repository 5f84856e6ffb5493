//! One game played through, with real seat numbers.

mod script;
mod story;

use dashu_int::UBig;

pub(crate) use self::script::Script;
pub use self::story::Story;
pub(crate) use self::story::{Event, Outcome, Turn};
use crate::error::{Cause, Result};
use crate::limits::{Limit, STORY_EVENTS};
use crate::random::Random;
use crate::rules::{Fork, Game, Machine, Stop};

/// Decides which way a game goes.
pub(crate) trait Guide {
    /// Called each time the `turn` block starts.
    fn begin_turn(&mut self, _machine: &Machine<'_>) -> Result<()> {
        Ok(())
    }

    /// The branch to take at the machine's fork, or `None` to stop there.
    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<u64>>;

    /// Called when the game is over.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Rolls and chooses at random.
#[derive(Debug)]
pub(crate) struct Seeded(Random);

impl Seeded {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Random::new(seed))
    }

    pub(crate) fn draw(&mut self, machine: &Machine<'_>) -> u64 {
        match machine.fork() {
            Fork::Even | Fork::Choice => self.0.below(machine.branches()),
            Fork::Total(dice) => self.0.weighted(machine.ways(dice)) as u64,
            Fork::Weighted => {
                let weights = (0..machine.branches()).map(|branch| machine.weight(branch).into());
                self.0.weighted(&weights.collect::<Vec<UBig>>()) as u64
            }
        }
    }
}

impl Guide for Seeded {
    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<u64>> {
        Ok(Some(self.draw(machine)))
    }
}

/// Takes branches by number.
#[derive(Debug)]
pub(crate) struct Branches(std::vec::IntoIter<u64>);

impl Branches {
    pub(crate) fn new(branches: Vec<u64>) -> Self {
        Self(branches.into_iter())
    }
}

impl Guide for Branches {
    fn pick(&mut self, _: &Machine<'_>) -> Result<Option<u64>> {
        Ok(self.0.next())
    }
}

/// Plays until the game ends, fails, or the guide stops. `random` says who chooses at random.
pub(crate) fn narrate(game: &Game, random: &[bool], guide: &mut impl Guide) -> Story {
    let machine = game.start(random);
    let mut narrator = Narrator {
        game,
        before: machine.cells().to_vec(),
        machine,
        turn: Turn::new(0, 0),
        turns: Vec::new(),
        script: Vec::new(),
        events: 0,
    };
    let outcome = narrator.play(guide).unwrap_or_else(Outcome::Failed);
    narrator.close_turn();
    Story::new(game, narrator.turns, narrator.script, outcome)
}

struct Narrator<'g> {
    game: &'g Game,
    machine: Machine<'g>,
    /// The position's cells as the turn began.
    before: Vec<i64>,
    turn: Turn,
    turns: Vec<Turn>,
    script: Vec<String>,
    /// How much of the story is told, in the turns that are closed.
    events: usize,
}

impl Narrator<'_> {
    fn play(&mut self, guide: &mut impl Guide) -> Result<Outcome> {
        loop {
            if self.events + self.turn.events.len() > STORY_EVENTS {
                return Err(Limit::StoryEvents.into_error());
            }
            let stop = self.machine.run(&mut self.turn).map_err(|error| self.game.locate(error))?;
            let outcome = match stop {
                Stop::Fork => match guide.pick(&self.machine)? {
                    Some(branch) => {
                        self.take(branch);
                        continue;
                    }
                    None => return Ok(Outcome::Waiting(script::prompt(&self.machine))),
                },
                Stop::Passed { new_turn } => {
                    self.pass(new_turn);
                    guide.begin_turn(&self.machine)?;
                    continue;
                }
                Stop::Won => {
                    self.turn.events.push(Event::Win(self.machine.winners().to_vec()));
                    Outcome::Won(self.winning_seats())
                }
                Stop::Ended(label) => {
                    let label = &self.game.endings()[label as usize];
                    self.turn.events.push(Event::End(label.clone()));
                    Outcome::Ended(label.clone())
                }
            };
            return guide.finish().map(|()| outcome);
        }
    }

    fn take(&mut self, branch: u64) {
        let entries = self.machine.entries(branch);
        self.turn.events.push(Event::Fork { verb: self.machine.verb(), value: entries.join(" ") });
        if script::takes_entry(&self.machine) {
            self.script.extend(entries);
        }
        self.machine.take(branch);
    }

    fn pass(&mut self, new_turn: bool) {
        let seat = self.machine.ring().me();
        if !new_turn {
            self.turn.events.push(Event::Again);
        } else {
            if self.turn.number > 0 || seat != 0 {
                self.turn.events.push(Event::Pass(seat));
            }
            self.close_turn();
        }
        self.machine.begin_turn();
    }

    fn close_turn(&mut self) {
        let next = Turn::new(self.turn.number + 1, self.machine.ring().me());
        let mut turn = std::mem::replace(&mut self.turn, next);
        turn.changes = self.machine.changes_since(&self.before);
        self.machine.cells().clone_into(&mut self.before);
        self.events += turn.events.len() + turn.changes.len();
        if !(turn.events.is_empty() && turn.changes.is_empty()) {
            self.turns.push(turn);
        }
    }

    /// The winners and their team-mates.
    fn winning_seats(&self) -> Vec<u32> {
        let machine = &self.machine;
        let side = |seat: u32| machine.team(seat).unwrap_or(seat.into());
        let mut sides: Vec<i64> = machine.winners().iter().map(|&seat| side(seat)).collect();
        sides.sort_unstable();
        let seats = 0..self.game.players() as u32;
        seats.filter(|&seat| sides.binary_search(&side(seat)).is_ok()).collect()
    }
}
