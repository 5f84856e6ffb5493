//! Runs one game on the machine a turn at a time, and tells what happens.

use super::event::{Change, Event, Outcome};
use super::guide::Guide;
use super::path::Path;
use super::script;
use crate::collections::Map;
use crate::error::{Cause, Result};
use crate::limits::{GAME_STEPS, Limit, STORY_EVENTS};
use crate::rules::{self, Branch, Fork, Game, Machine, Observer, Recorded, Shown, Stop, Style};
use crate::work::{Control, Reservation, Stage};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct TurnId {
    /// From 1. Turn 0 is `setup`.
    pub(crate) number: usize,
    pub(crate) seat: usize,
}

/// What is counted while a game is told.
#[derive(Debug, Default)]
pub(super) struct Counts {
    /// Events and changes.
    pub(super) told: usize,
    /// The total of each tally, by seat and label.
    pub(super) tallies: Map<(u32, u32), i128>,
    /// How often each value was recorded for each seat.
    pub(super) records: Map<(Recorded, u32), u64>,
    machine_steps: u64,
}

/// Turns what the machine reports into events, for `listen`.
struct EventSink<'a, L> {
    game: &'a Game,
    counts: &'a mut Counts,
    viewer: Option<u32>,
    listen: L,
}

impl<L: FnMut(Event)> EventSink<'_, L> {
    fn tell(&mut self, event: Event) {
        self.counts.told += 1;
        match self.viewer {
            Some(seat) => seen_by(event, seat as usize).into_iter().for_each(&mut self.listen),
            None => (self.listen)(event),
        }
    }
}

impl<L: FnMut(Event)> Observer for EventSink<'_, L> {
    fn tally(&mut self, label: u32, seat: u32, amount: i64) {
        *self.counts.tallies.entry((seat, label)).or_default() += i128::from(amount);
        let label = self.game.tallies()[label as usize].clone();
        self.tell(Event::Tally { label, seat: seat as usize, amount });
    }

    fn record(&mut self, recorded: Recorded, seat: u32) {
        *self.counts.records.entry((recorded, seat)).or_default() += 1;
        let label = self.game.records()[recorded.label as usize].clone();
        self.tell(Event::Record { label, seat: seat as usize, value: self.game.show(recorded) });
    }

    fn shown(&mut self, shown: Shown<'_>) {
        let values = shown.spelled();
        self.counts.told += values.len();
        self.tell(Event::Show { values, seat: shown.to.map(|seat| seat as usize) });
    }

    fn removed(&mut self, seat: u32) {
        self.tell(Event::Remove { seat: seat as usize });
    }

    fn reversed(&mut self) {
        self.tell(Event::Reverse);
    }
}

/// Its user calls [`play_turn`](Self::play_turn) and [`close_turn`](Self::close_turn) by turns.
pub(super) struct Narrator<'g> {
    game: &'g Game,
    control: Control,
    /// Once the game has stopped, running this again stops in the same way.
    pub(super) machine: Machine<'g>,
    pub(super) turn: TurnId,
    pub(super) path: Path,
    path_held: Reservation,
    pub(super) counts: Counts,
    /// Whether any fork would take an entry of a script.
    pub(super) has_script: bool,
    /// The position's cells as the turn began.
    before: Vec<i64>,
    /// The seat that sees the game, unless all of it is told, and the cells when it last looked.
    pub(super) viewer: Option<u32>,
    looked: Vec<i64>,
}

impl<'g> Narrator<'g> {
    pub(super) fn new(game: &'g Game, styles: &[Style], control: Control) -> Self {
        let machine = game.start(styles);
        Self {
            game,
            path_held: control.ledger().reservation(),
            control,
            before: machine.cells().to_vec(),
            viewer: None,
            looked: machine.cells().to_vec(),
            machine,
            turn: TurnId { number: 0, seat: 0 },
            path: Path::default(),
            counts: Counts::default(),
            has_script: false,
        }
    }

    /// Gives the outcome if the game stops in this turn.
    pub(super) fn play_turn(
        &mut self,
        guide: &mut dyn Guide,
        listen: impl FnMut(Event),
    ) -> Result<Option<Outcome>> {
        let Self {
            game,
            control,
            machine,
            turn,
            path,
            path_held,
            counts,
            has_script,
            viewer,
            looked,
            ..
        } = self;
        let mut sink = EventSink { game, counts, viewer: *viewer, listen };
        let mut is_at_top = turn.number > 0;
        loop {
            if std::mem::take(&mut is_at_top) {
                sink.counts.machine_steps += machine.steps() + machine.cells().len() as u64;
                machine.begin_turn();
                guide.begin_turn()?;
            }
            let stop = machine.run(&mut sink);
            sink.counts.check_limits()?;
            control.check_cancelled()?;
            path_held.resize(path.bytes())?;
            let outcome = match stop.map_err(|error| game.locate(error))? {
                Stop::Fork => {
                    if let Some(seat) = viewer.filter(|_| machine.fork() == Fork::Choice) {
                        for change in machine.changes_seen_by(seat, looked) {
                            sink.tell(Event::Look { change: Change::of(change) });
                        }
                        machine.cells().clone_into(looked);
                    }
                    let Some(branch) = guide.pick(machine)? else {
                        return Ok(Some(Outcome::Waiting { prompt: script::prompt(machine) }));
                    };
                    *has_script |= script::takes_entry(machine);
                    sink.tell(fork_event(machine, &branch));
                    path.push(&branch);
                    machine.follow(&branch);
                    continue;
                }
                Stop::Passed { new_turn } => {
                    control.report(Stage::Measuring, turn.number as u64, 0);
                    let seat = machine.ring().me() as usize;
                    if !new_turn {
                        sink.tell(Event::Again);
                        is_at_top = true;
                        continue;
                    }
                    // That seat 0 starts goes without saying.
                    if turn.number > 0 || seat != 0 {
                        sink.tell(Event::Pass { seat });
                    }
                    return Ok(None);
                }
                Stop::Won => {
                    let seats = machine.winners().iter().map(|&seat| seat as usize).collect();
                    sink.tell(Event::Win { seats });
                    Outcome::Won { seats: winning_seats(machine, game.players()) }
                }
                Stop::Ended(label) => {
                    let label = &game.endings()[label as usize];
                    sink.tell(Event::End { label: label.clone() });
                    Outcome::Ended { label: label.clone() }
                }
            };
            return guide.finish().map(|()| Some(outcome));
        }
    }

    /// Tells what the turn has changed, and moves on to the next.
    pub(super) fn close_turn(&mut self, mut listen: impl FnMut(Change)) {
        let mut tell = |change: rules::Change| {
            self.counts.told += 1;
            listen(Change::of(change));
        };
        match self.viewer {
            Some(seat) => {
                self.machine.changes_seen_by(seat, &self.before).into_iter().for_each(&mut tell);
            }
            None => self.machine.changes_since(&self.before).for_each(&mut tell),
        }
        self.machine.cells().clone_into(&mut self.before);
        if self.viewer.is_some() {
            self.looked.clone_from(&self.before);
        }
        let seat = self.machine.ring().me() as usize;
        self.turn = TurnId { number: self.turn.number + 1, seat };
    }
}

impl Counts {
    fn check_limits(&self) -> Result<()> {
        if self.told > STORY_EVENTS {
            Err(Limit::StoryEvents.into_error())
        } else if self.machine_steps > GAME_STEPS {
            Err(Limit::GameSteps.into_error())
        } else {
            Ok(())
        }
    }
}

fn fork_event(machine: &Machine<'_>, branch: &Branch) -> Event {
    let (spelled, is_secret) = (machine.spell(branch).join(" "), machine.is_secret());
    match machine.verb() {
        "roll" => Event::Roll { result: spelled, is_secret },
        "draw" => Event::Draw { card: spelled, is_secret },
        "choose" => Event::Choose { option: spelled, seat: machine.actor() as usize, is_secret },
        _ => Event::Chance { result: spelled, is_secret },
    }
}

/// As much of the event as the viewer sees.
fn seen_by(event: Event, viewer: usize) -> Option<Event> {
    match event {
        Event::Roll { is_secret: true, .. }
        | Event::Draw { is_secret: true, .. }
        | Event::Chance { is_secret: true, .. }
        | Event::Tally { .. }
        | Event::Record { .. }
        | Event::Again => None,
        Event::Show { seat: Some(seat), .. } if seat != viewer => None,
        Event::Choose { seat, is_secret: true, .. } if seat != viewer => {
            Some(Event::UnseenChoice { seat })
        }
        event => Some(event),
    }
}

/// The winners and their team-mates.
fn winning_seats(machine: &Machine<'_>, players: usize) -> Vec<usize> {
    let side = |seat: u32| machine.team(seat).unwrap_or(seat.into());
    let mut sides: Vec<i64> = machine.winners().iter().map(|&seat| side(seat)).collect();
    sides.sort_unstable();
    (0..players).filter(|&seat| sides.binary_search(&side(seat as u32)).is_ok()).collect()
}
