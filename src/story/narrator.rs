//! Runs one game on the machine, and tells each step as it happens.

use super::story::{Outcome, Path, Story};
use super::{Guide, script};
use crate::error::{Cause, Result};
use crate::limits::{GAME_STEPS, Limit, STORY_EVENTS};
use crate::rules::{Change, Game, Machine, Observer, Stop};
use crate::work::{Control, Stage};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Turn {
    /// From 1. Turn 0 is `setup`.
    pub(crate) number: usize,
    pub(crate) seat: u32,
}

/// A turn is told as its events, and then the variables that it left changed.
#[derive(Debug)]
pub(crate) enum Step {
    Event(Event),
    Change(Change),
}

#[derive(Debug)]
pub(crate) enum Event {
    /// A roll, draw, chance or choice. A script leaves out a choice with one option.
    Fork {
        verb: &'static str,
        entries: Vec<String>,
        is_scripted: bool,
    },
    Tally {
        label: u32,
        seat: u32,
        amount: i64,
    },
    Reverse,
    Remove(u32),
    Again,
    Pass(u32),
    Win(Vec<u32>),
    End(u32),
}

/// Counts the steps, and passes them on.
struct Audience<L> {
    listen: L,
    turn: Turn,
    steps_told: usize,
}

impl<L: FnMut(Turn, Step)> Audience<L> {
    fn tell(&mut self, step: Step) {
        self.steps_told += 1;
        (self.listen)(self.turn, step);
    }

    fn tell_event(&mut self, event: Event) {
        self.tell(Step::Event(event));
    }
}

impl<L: FnMut(Turn, Step)> Observer for Audience<L> {
    fn tally(&mut self, label: u32, seat: u32, amount: i64) {
        self.tell_event(Event::Tally { label, seat, amount });
    }

    fn removed(&mut self, seat: u32) {
        self.tell_event(Event::Remove(seat));
    }

    fn reversed(&mut self) {
        self.tell_event(Event::Reverse);
    }
}

pub(super) struct Narrator<'g, 'c, L> {
    game: &'g Game,
    control: &'c Control,
    machine: Machine<'g>,
    /// The position's cells as the turn began.
    before: Vec<i64>,
    audience: Audience<L>,
    path: Path,
    has_script: bool,
    machine_steps: u64,
}

impl<'g, 'c, L: FnMut(Turn, Step)> Narrator<'g, 'c, L> {
    pub(super) fn new(game: &'g Game, random: &[bool], control: &'c Control, listen: L) -> Self {
        let machine = game.start(random);
        Self {
            game,
            control,
            before: machine.cells().to_vec(),
            machine,
            audience: Audience { listen, turn: Turn { number: 0, seat: 0 }, steps_told: 0 },
            path: Path::default(),
            has_script: false,
            machine_steps: 0,
        }
    }

    /// Gives the machine as it stopped, too. If that runs again, it stops in the same way.
    pub(super) fn play(mut self, guide: &mut dyn Guide) -> (Story, Machine<'g>) {
        let outcome = self.outcome(guide).unwrap_or_else(Outcome::Failed);
        let turns_begun = self.audience.turn.number;
        self.close_turn();
        let Self { path, has_script, machine, .. } = self;
        (Story { path, has_script, turns_begun, outcome }, machine)
    }

    fn outcome(&mut self, guide: &mut dyn Guide) -> Result<Outcome> {
        loop {
            let stop = self.machine.run(&mut self.audience);
            self.check_limits()?;
            let outcome = match stop.map_err(|error| self.game.locate(error))? {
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
                    self.audience.tell_event(Event::Win(self.machine.winners().to_vec()));
                    Outcome::Won(self.winning_seats())
                }
                Stop::Ended(label) => {
                    self.audience.tell_event(Event::End(label));
                    Outcome::Ended(self.game.endings()[label as usize].clone())
                }
            };
            return guide.finish().map(|()| outcome);
        }
    }

    fn check_limits(&self) -> Result<()> {
        if self.audience.steps_told > STORY_EVENTS {
            Err(Limit::StoryEvents.into_error())
        } else if self.machine_steps > GAME_STEPS {
            Err(Limit::GameSteps.into_error())
        } else {
            self.control.check(self.path.bytes())
        }
    }

    fn take(&mut self, branch: u64) {
        let is_scripted = script::takes_entry(&self.machine);
        self.has_script |= is_scripted;
        self.audience.tell_event(Event::Fork {
            verb: self.machine.verb(),
            entries: self.machine.entries(branch),
            is_scripted,
        });
        self.path.push(branch);
        self.machine.take(branch);
    }

    fn pass(&mut self, new_turn: bool) {
        let (seat, number) = (self.machine.ring().me(), self.audience.turn.number);
        if !new_turn {
            self.audience.tell_event(Event::Again);
        } else {
            if number > 0 || seat != 0 {
                self.audience.tell_event(Event::Pass(seat));
            }
            self.close_turn();
        }
        self.control.report(Stage::Measuring, number as u64, 0);
        self.machine_steps += self.machine.steps() + self.before.len() as u64;
        self.machine.begin_turn();
    }

    fn close_turn(&mut self) {
        let Self { machine, audience, before, .. } = self;
        machine.changes_since(before).for_each(|change| audience.tell(Step::Change(change)));
        machine.cells().clone_into(before);
        audience.turn = Turn { number: audience.turn.number + 1, seat: machine.ring().me() };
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
