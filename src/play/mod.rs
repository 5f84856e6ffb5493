//! One game played through, with real seat numbers.

mod script;
mod story;

pub(crate) use self::script::Script;
pub use self::story::Story;
pub(crate) use self::story::{Event, Outcome, Turn};
use crate::error::{Cause, Result};
use crate::limits::{GAME_STEPS, Limit, STORY_EVENTS};
use crate::random::Random;
use crate::rules::{Game, Machine, Stop};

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

/// Takes branches by number. After those it stops, or goes on at random if it has a generator.
#[derive(Debug)]
pub(crate) struct Branches(std::vec::IntoIter<u64>, Option<Random>);

impl Branches {
    pub(crate) fn new(branches: Vec<u64>, afterwards: Option<Random>) -> Self {
        Self(branches.into_iter(), afterwards)
    }
}

impl Guide for Branches {
    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<u64>> {
        Ok(self.0.next().or_else(|| self.1.as_mut().map(|random| machine.draw(random))))
    }
}

/// Plays until the game ends, fails, or the guide stops. `random` says who chooses at random.
pub(crate) fn narrate(game: &Game, random: &[bool], guide: &mut impl Guide) -> Story {
    narrate_to_stop(game, random, guide).0
}

/// The same, with the machine as it stopped. If it runs again, it stops in the same way.
pub(crate) fn narrate_to_stop<'g>(
    game: &'g Game,
    random: &[bool],
    guide: &mut impl Guide,
) -> (Story, Machine<'g>) {
    let machine = game.start(random);
    let mut narrator = Narrator {
        game,
        before: machine.cells().to_vec(),
        machine,
        turn: Turn::new(0, 0),
        turns: Vec::new(),
        script: Vec::new(),
        branches: Vec::new(),
        events: 0,
        steps: 0,
    };
    let outcome = narrator.play(guide).unwrap_or_else(Outcome::Failed);
    let turns_begun = narrator.turn.number;
    narrator.close_turn();
    let Narrator { turns, script, branches, machine, .. } = narrator;
    (Story { turns, script, branches, turns_begun, outcome }.with_replay_note(game), machine)
}

struct Narrator<'g> {
    game: &'g Game,
    machine: Machine<'g>,
    /// The position's cells as the turn began.
    before: Vec<i64>,
    turn: Turn,
    turns: Vec<Turn>,
    script: Vec<String>,
    branches: Vec<u64>,
    /// How much of the story is told, in the turns that are closed.
    events: usize,
    steps: u64,
}

impl Narrator<'_> {
    fn play(&mut self, guide: &mut impl Guide) -> Result<Outcome> {
        loop {
            if self.events + self.turn.events.len() > STORY_EVENTS {
                return Err(Limit::StoryEvents.into_error());
            }
            if self.steps > GAME_STEPS {
                return Err(Limit::GameSteps.into_error());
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
        self.branches.push(branch);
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
        self.steps += self.machine.steps() + self.before.len() as u64;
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
