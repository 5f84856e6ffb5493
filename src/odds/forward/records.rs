//! How often each value is recorded, and the final share of whoever records it.
//!
//! It takes a solved model in which play always ends, and needs two linear solves however many
//! values there are. One gives the mean visits to each position, and the other each side's share
//! from it. An edge of a turn that records then counts `visits * chance` times, and its recorder
//! goes on to the share that lies beyond it.

use std::collections::BTreeMap;

use dashu_ratio::RBig;

use super::ball::{Ball, Scalar};
use super::equations::Solvable;
use super::flow::sum;
use super::played::{self, Step};
use super::visits::{Reach, Shares};
use crate::collections::Id;
use crate::error::{Cause, ErrorKind, Result};
use crate::limits::{FORWARD_STEPS, Limit, RECORDED_VALUES};
use crate::odds::answer::record::Record;
use crate::odds::budget::{Attempt, Effort};
use crate::odds::figure::Figure;
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::odds::query::Query;
use crate::odds::turn::dag::Link;
use crate::odds::turn::exit::Exit;
use crate::odds::turn::expand::Expander;
use crate::rules::{Game, Recorded};
use crate::work::{Ledger, Reservation, Stage};

/// In fractions if `effort` allows.
pub(crate) fn measure(
    model: &Model,
    query: &Query<'_>,
    effort: Option<Effort>,
) -> Result<Vec<Record>> {
    let reach = Reach::new(model)?;
    if let Some(effort) = effort {
        match follow::<RBig>(model, query, &reach, model.attempt(effort)) {
            Ok(Some(records)) => return Ok(records),
            Err(error) if effort == Effort::Unlimited || error.kind() != ErrorKind::Limit => {
                return Err(error);
            }
            Ok(None) | Err(_) => {}
        }
    }
    follow::<Ball>(model, query, &reach, model.attempt_within(FORWARD_STEPS))?
        .ok_or_else(|| Limit::ForwardSteps("records").into_error())
}

/// The mean times that a value is recorded, and the sum of the recorder's share over those times.
#[derive(Clone, Default)]
struct Occurrences<A> {
    times: A,
    wins: A,
}

/// For each value, the times of each seat and the wins of all.
pub(crate) struct Totals<A> {
    values: BTreeMap<Recorded, (Vec<A>, A)>,
    seats: usize,
    held: Reservation,
}

impl<A: Scalar> Totals<A> {
    pub(crate) fn new(seats: usize, memory: &Ledger) -> Self {
        Self { values: BTreeMap::new(), seats, held: memory.reservation() }
    }

    /// Adds to the mean times that the seat records the value, and to its share over those times.
    pub(crate) fn add(&mut self, recorded: Recorded, seat: u32, times: &A, wins: &A) -> Result<()> {
        if !self.values.contains_key(&recorded) {
            if self.values.len() == RECORDED_VALUES {
                return Err(Limit::RecordedValues.into_error());
            }
            self.held.grow((self.seats + 2) * (size_of::<A>() + size_of::<Figure>()))?;
        }
        let blank = || (vec![A::default(); self.seats], A::default());
        let (all_times, all_wins) = self.values.entry(recorded).or_insert_with(blank);
        all_times[seat as usize].add(times);
        all_wins.add(wins);
        Ok(())
    }

    pub(crate) fn into_records(self, game: &Game) -> Vec<Record> {
        let record = |(recorded, (times, wins)): (Recorded, (Vec<A>, A))| {
            let seats = times.iter().map(|mean| mean.figure(0.0)).collect();
            Record::new(recorded, game, seats, wins.figure(0.0).part_of(&sum(&times).figure(0.0)))
        };
        self.values.into_iter().map(record).collect()
    }
}

fn follow<A: Solvable>(
    model: &Model,
    query: &Query<'_>,
    reach: &Reach<'_>,
    mut attempt: Attempt<'_>,
) -> Result<Option<Vec<Record>>> {
    let Some(visits) = reach.visits::<A>(&mut attempt)? else { return Ok(None) };
    let Some(shares) = reach.shares::<A>(&mut attempt)? else { return Ok(None) };
    let mut totals = Totals::new(query.game.players(), &model.memory);
    for (&(recorded, seat), &times) in BTreeMap::from_iter(&query.records_so_far) {
        let share = shares.of(PositionId::ORIGIN, query.sides.of(seat, &query.origin));
        let times = A::whole(times as i64);
        totals.add(recorded, seat, &times, &share.times(&times))?;
    }

    let mut expander = Expander::new(query);
    expander.dag.keeps_records = true;
    for states in visits.states.chunk_by(|a, b| a.0 == b.0) {
        let position = states[0].0;
        model.control.report(Stage::Following, position.index() as u64, model.graph.len() as u64);
        let mut work = played::expand(model, position, &mut expander)?;
        if expander.dag.has_records() {
            let steps = played::steps(model, position, &expander);
            let turn = Turn { model, position, expander: &expander, steps, shares: &shares };
            for ((recorded, player), Occurrences { times, wins }) in turn.occurrences(&mut work) {
                for (_, seating, mean) in states {
                    let seat = visits.seatings.get(*seating)[player as usize];
                    totals.add(recorded, seat, &times.times(mean), &wins.times(mean))?;
                    work += 4 * cost(mean);
                }
            }
        }
        if !attempt.spend(work)? {
            return Ok(None);
        }
    }
    Ok(Some(totals.into_records(query.game)))
}

/// About the steps of one operation on a number of this size.
fn cost<A: Scalar>(number: &A) -> usize {
    10 + 60 * number.words().pow(2)
}

struct Turn<'a, A> {
    model: &'a Model,
    position: PositionId,
    expander: &'a Expander<'a>,
    steps: Vec<Step<A>>,
    shares: &'a Shares<'a, A>,
}

impl<A: Scalar> Turn<'_, A> {
    /// What one visit records, for players numbered as in the position.
    fn occurrences(&self, work: &mut usize) -> BTreeMap<(Recorded, u32), Occurrences<A>> {
        let Expander { dag, machine, query, .. } = self.expander;
        let mut chances = vec![A::default(); dag.forks() as usize];
        chances[0] = A::whole(1);
        let (mut found, mut by_side) = (BTreeMap::<_, Occurrences<A>>::new(), BTreeMap::new());
        for step in &self.steps {
            let chance = chances[step.from].times(&step.chance);
            *work += cost(&chance);
            if let Link::Inner(next) = step.to {
                chances[next as usize].add(&chance);
            }
            for (recorded, player) in dag.records_along(step.edge) {
                let side = query.sides.of(player, machine);
                let shares = by_side.entry(side).or_insert_with(|| self.shares_of(side, work));
                let share = &shares[self.place_of(step.to)];
                let Occurrences { times, wins } = found.entry((recorded, player)).or_default();
                times.add(&chance);
                wins.add(&chance.times(share));
                *work += cost(share);
            }
        }
        found
    }

    /// In a list of the forks and then the exits.
    fn place_of(&self, link: Link) -> usize {
        match link {
            Link::Inner(fork) => fork as usize,
            Link::Exit(exit) => self.expander.dag.forks() as usize + exit.index(),
        }
    }

    /// The side's final share, from each fork and each exit that play can come to.
    fn shares_of(&self, side: u32, work: &mut usize) -> Vec<A> {
        let (Model { graph, sides, .. }, forks) = (self.model, self.expander.dag.forks() as usize);
        let exits: Vec<_> = graph.exits_of(graph.shape(self.position)).collect();
        let at_exit = |exit: usize| match exits[exit] {
            (Exit::Win(winners), _) if winners.contains(&side) => {
                Some(A::ratio(1u8.into(), &winners.len().into()))
            }
            (Exit::Move { ring, .. }, Some(place)) => {
                let later = match sides.teams() {
                    0 => ring.everyone().position(|player| player == side)? as u32,
                    _ => side,
                };
                Some(self.shares.of(graph.targets(self.position)[place], later).clone())
            }
            _ => None,
        };
        let mut shares = vec![A::default(); forks + exits.len()];
        for step in self.steps.iter().rev() {
            let to = self.place_of(step.to);
            if let Link::Exit(exit) = step.to {
                shares[to] = at_exit(exit.index()).unwrap_or_default();
            }
            let part = step.chance.times(&shares[to]);
            *work += cost(&part);
            shares[step.from].add(&part);
        }
        shares
    }
}
