//! The distribution of a tally's total, for each seat.
//!
//! It takes a solved model, and carries a histogram of the total so far from each position to the
//! next, in topological order. A loop is swept until what is left in it is negligible, and that is
//! added to the error.

use std::collections::BTreeMap;
use std::mem;

use dashu_ratio::RBig;

use super::ball::Scalar;
use super::histogram::Histogram;
use super::played::{self, Step};
use crate::collections::{Id, Map};
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::limits::{FORWARD_STEPS, Limit, SPREAD_TOTALS};
use crate::odds::answer::spread::{Distribution, Spread};
use crate::odds::budget::{Attempt, Effort};
use crate::odds::figure::{Figure, Method};
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::odds::query::{Account, Query};
use crate::odds::turn::dag::Link;
use crate::odds::turn::exit::Exit;
use crate::odds::turn::expand::Expander;
use crate::work::{Reservation, Stage};

/// In decimals, a run of totals with less chance than this is not followed further.
const NEGLIGIBLE: f64 = 1e-20;
/// A loop has to be followed for at least this many mean lengths before what is left is negligible.
const FEWEST_LENGTHS: f64 = 10.0;
/// The number of a player who has left. It still matters to them whether the game ends.
const GONE: u32 = u32::MAX;

/// In fractions if the game has no loops and `effort` allows.
pub(crate) fn measure(
    model: &Model,
    query: &Query<'_>,
    label: u32,
    mean_turns: f64,
    effort: Option<Effort>,
) -> Result<Spread> {
    if let Some(effort) = effort.filter(|_| !model.has_loops()) {
        match Pass::<RBig>::new(model, query, label, mean_turns).run(model.attempt(effort)) {
            Ok(Some(spread)) => return Ok(spread),
            Err(error) if effort == Effort::Unlimited || error.kind() != ErrorKind::Limit => {
                return Err(error);
            }
            Ok(None) | Err(_) => {}
        }
    }
    Pass::<f64>::new(model, query, label, mean_turns)
        .run(model.attempt_within(FORWARD_STEPS))?
        .ok_or_else(|| Limit::ForwardSteps("spread").into_error())
}

fn too_wide() -> Error {
    Limit::SpreadTotals.into_error()
}

/// One way for a turn to go, as one player's total sees it.
struct Outcome<A> {
    /// The next position and the player's number there, unless their total is final.
    next: Option<(PositionId, u32)>,
    gain: i64,
    chance: A,
    roundings: u64,
}

/// What has come to a position and not yet gone on: by seat and by that seat's number there.
type Waiting<A> = BTreeMap<(u32, u32), Histogram<A>>;

struct Pass<'a, A> {
    model: &'a Model,
    label: u32,
    /// About the fewest sweeps that the game's loops need.
    sweeps: f64,
    expander: Expander<'a>,
    /// The position whose turn is in the expander, and its steps.
    expanded: Option<(PositionId, Vec<Step<A>>)>,
    /// For each player of each position of the component in hand.
    outcomes: Map<(PositionId, u32), Vec<Outcome<A>>>,
    waiting: Map<PositionId, Waiting<A>>,
    /// For each seat, its final totals, and the chance that was not followed.
    finals: Vec<(Histogram<A>, f64)>,
    /// The steps since they were last charged.
    work: usize,
    /// The memory of the histograms, and of the outcomes.
    bytes: usize,
    outcomes_held: Reservation,
}

impl<'a, A: Scalar> Pass<'a, A> {
    fn new(model: &'a Model, query: &'a Query<'a>, label: u32, mean_turns: f64) -> Self {
        Self {
            model,
            label,
            sweeps: FEWEST_LENGTHS * mean_turns / model.graph.len() as f64,
            expander: Expander::new(query),
            expanded: None,
            outcomes: Map::default(),
            waiting: Map::default(),
            finals: vec![Default::default(); query.game.players()],
            work: 0,
            bytes: 0,
            outcomes_held: model.memory.reservation(),
        }
    }

    /// `None` if the budget runs out.
    fn run(mut self, mut attempt: Attempt<'_>) -> Result<Option<Spread>> {
        let (Model { graph, components, control, memory, .. }, query) =
            (self.model, self.expander.query);
        for seat in 0..query.game.players() as u32 {
            let so_far = query.tallies_so_far.get(&Account { player: seat, label: self.label });
            let start = Histogram::certain(so_far.copied().unwrap_or(0)).ok_or_else(too_wide)?;
            self.bytes += start.bytes();
            self.waiting.entry(PositionId::ORIGIN).or_default().insert((seat, seat), start);
        }
        let (mut held, mut done) = (memory.reservation(), 0);
        for members in (0..components.len() as u32).rev().map(|number| components.get(number)) {
            let mut is_busy = true;
            while mem::take(&mut is_busy) {
                self.work += 10 * members.len();
                for &position in members.iter().rev() {
                    let Some(waiting) = self.waiting.remove(&position) else { continue };
                    self.move_on(position, waiting)?;
                    is_busy = graph.is_loop(members);
                    held.resize(self.bytes)?;
                    let is_hopeless =
                        is_busy && self.work as f64 * self.sweeps > FORWARD_STEPS as f64;
                    if is_hopeless || !attempt.spend(mem::take(&mut self.work))? {
                        return Ok(None);
                    }
                }
            }
            if !self.outcomes.is_empty() {
                self.outcomes = Map::default();
                self.outcomes_held.record(0);
            }
            done += members.len() as u64;
            control.report(Stage::Following, done, graph.len() as u64);
        }
        self.finish().map(Some)
    }

    fn move_on(&mut self, position: PositionId, waiting: Waiting<A>) -> Result<()> {
        for ((seat, player), mut totals) in waiting {
            self.bytes -= totals.bytes();
            self.finals[seat as usize].1 += totals.prune(NEGLIGIBLE);
            if totals.is_empty() || self.model.is_endless(position) {
                continue;
            }
            if !self.outcomes.contains_key(&(position, player)) {
                let outcomes = self.outcomes_of(position, player)?;
                self.outcomes_held.grow(64 + size_of_val(&outcomes[..]))?;
                self.outcomes.insert((position, player), outcomes);
            }
            for Outcome { next, gain, chance, roundings } in &self.outcomes[&(position, player)] {
                let sum = match *next {
                    Some((to, player)) => {
                        self.waiting.entry(to).or_default().entry((seat, player)).or_default()
                    }
                    None => &mut self.finals[seat as usize].0,
                };
                self.bytes -= sum.bytes();
                sum.add(&totals, (*gain).into(), chance, *roundings).ok_or_else(too_wide)?;
                self.bytes += sum.bytes();
                self.work = self.work.saturating_add(totals.work());
                if sum.blocks() > SPREAD_TOTALS {
                    return Err(too_wide());
                }
                // One wide turn after another can take very long and very much.
                self.model.control.check_cancelled()?;
                if self.work as u64 > FORWARD_STEPS {
                    return Err(Limit::ForwardSteps("spread").into_error());
                }
            }
        }
        Ok(())
    }

    /// Carries the player's gain through the forks of the turn.
    fn outcomes_of(&mut self, position: PositionId, player: u32) -> Result<Vec<Outcome<A>>> {
        let Model { graph, columns, memory, .. } = self.model;
        let steps = match self.expanded.take().filter(|(known, _)| *known == position) {
            Some((_, steps)) => steps,
            None => {
                self.work += played::expand(self.model, position, &mut self.expander)?;
                played::steps(self.model, position, &self.expander)
            }
        };
        let (dag, own) = (&self.expander.dag, Account { player, label: self.label });
        let mut at_forks = vec![Histogram::default(); dag.forks() as usize];
        let mut at_exits = vec![Histogram::default(); dag.exits.len()];
        at_forks[0] = Histogram::certain(0).ok_or_else(too_wide)?;
        let mut bytes = at_forks[0].bytes();
        for from_one_fork in steps.chunk_by(|a, b| a.from == b.from) {
            let here = mem::take(&mut at_forks[from_one_fork[0].from]);
            for step in from_one_fork {
                let credits = dag.credits_along(step.edge).iter().filter(|(to, _)| *to == own);
                let gain = credits.map(|&(_, amount)| i128::from(amount)).sum();
                let there = match step.to {
                    Link::Inner(fork) => &mut at_forks[fork as usize],
                    Link::Exit(exit) => &mut at_exits[exit.index()],
                };
                bytes -= there.bytes();
                there.add(&here, gain, &step.chance, 1).ok_or_else(too_wide)?;
                bytes += there.bytes();
                self.work = self.work.saturating_add(here.work());
                if there.blocks() > SPREAD_TOTALS || self.work as u64 > FORWARD_STEPS {
                    return Err(too_wide());
                }
                self.model.control.check_cancelled()?;
                memory.foresee(bytes)?;
            }
            bytes -= here.bytes();
        }
        self.expanded = Some((position, steps));

        let mut outcomes = Vec::new();
        for ((exit, place), gains) in graph.exits_of(graph.shape(position)).zip(&at_exits) {
            let next = match (exit, place) {
                (Exit::Move { ring, .. }, Some(place)) => {
                    let later = ring.everyone().position(|it| it == player).map(|it| it as u32);
                    later
                        .or(columns.never.map(|_| GONE))
                        .map(|it| (graph.targets(position)[place], it))
                }
                _ => None,
            };
            let outcome = |(gain, chance): (i64, &A)| Outcome {
                next,
                gain,
                chance: chance.clone(),
                roundings: gains.roundings,
            };
            outcomes.extend(gains.iter().map(outcome));
        }
        Ok(outcomes)
    }

    fn finish(self) -> Result<Spread> {
        let (has_loops, mut held) = (self.model.has_loops(), self.model.memory.reservation());
        let mut seats = Vec::new();
        for (totals, left_out) in &self.finals {
            let count = totals.iter().count();
            if count > SPREAD_TOTALS {
                return Err(too_wide());
            }
            held.grow(4 * count * size_of::<Figure>())?;
            // The sums for "at least" round once more for each total.
            let rounding = (totals.roundings + count as u64) as f64 * f64::EPSILON;
            let figure =
                |chance: &A| chance.figure(left_out + rounding * chance.most()).within_0_and_1();
            let mut rows: Vec<_> =
                totals.iter().map(|(total, it)| (total, figure(it), it)).collect();
            let (mut above, mut at_least) = (A::default(), Vec::new());
            for (.., chance) in rows.iter().rev() {
                above.add(chance);
                at_least.push(figure(&above));
            }
            let rows = rows.drain(..).zip(at_least.into_iter().rev());
            let rows = rows.map(|((total, chance, _), at_least)| (total, chance, at_least));
            let is_whole = *left_out == 0.0 && self.model.columns.never.is_none();
            seats.push(Distribution::of_chances(rows.collect(), is_whole, has_loops));
        }
        let is_exact = A::whole(1).figure(0.0).exact().is_some();
        let label = self.expander.query.game.tallies()[self.label as usize].clone();
        Ok(Spread::new(label, if is_exact { Method::Exact } else { Method::Bounded }, seats))
    }
}
