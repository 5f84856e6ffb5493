//! The distribution of the time to absorption: how long games last.
//!
//! It takes a solved model, follows its [`Flow`] a turn at a time, and gives a [`Length`].

use dashu_ratio::RBig;

use super::ball::{Ball, Scalar};
use super::flow::{Flow, Frontier, sum};
use crate::error::{Cause, Result};
use crate::limits::{LENGTH_TURNS, Limit};
use crate::odds::answer::length::{Length, PERCENTS, TAIL};
use crate::odds::budget::{Attempt, Effort};
use crate::odds::figure::{Figure, Method};
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::odds::model::columns::Columns;
use crate::work::{Ledger, Reservation, Stage};

/// The tail of a game whose mean is this large passes the limit.
const LONGEST_MEAN: f64 = LENGTH_TURNS as f64 / 10.0;

/// The chance of each length, as they are worked out in rising order.
pub(crate) struct Lengths<A> {
    chances: Vec<(u64, A)>,
    held: Reservation,
}

impl<A: Scalar> Lengths<A> {
    pub(crate) fn new(memory: &Ledger) -> Self {
        Self { chances: Vec::new(), held: memory.reservation() }
    }

    pub(crate) fn push(&mut self, turns: usize, chance: A) -> Result<()> {
        if !chance.is_nothing() {
            // With the figure that will be made of it.
            self.held.grow(size_of::<(u64, A)>() + size_of::<(u64, Figure)>())?;
            self.chances.push((turns as u64, chance));
        }
        Ok(())
    }

    /// Whether the list is long enough, with this chance still in play.
    pub(crate) fn may_stop(going_on: &A) -> bool {
        going_on.most() < TAIL
    }

    /// `has_ended` is whether no game that was followed lasts longer.
    pub(crate) fn finish(self, left_out: f64, has_ended: bool) -> Length {
        let (mut ended, mut percentiles) = (A::default(), [None; 3]);
        let marks = PERCENTS.map(|percent| RBig::from_parts(percent.into(), 100u8.into()));
        for (turns, chance) in &self.chances {
            ended.add(chance);
            if let Some(first_open) = percentiles.iter().position(Option::is_none) {
                let most = ended.figure(left_out).high();
                for (found, mark) in percentiles.iter_mut().zip(&marks).skip(first_open) {
                    *found = (most >= *mark).then_some(*turns);
                }
            }
        }
        let longer = sum([&A::whole(1), &ended.times(&A::whole(-1))]).figure(left_out);
        let method = if longer.exact().is_some() { Method::Exact } else { Method::Bounded };
        let figure =
            |(turns, chance): &(u64, A)| (*turns, chance.figure(left_out).within_0_and_1());
        let (mut chances, mut longer): (Vec<_>, _) =
            (self.chances.iter().map(figure).collect(), longer.within_0_and_1());
        if method == Method::Bounded && has_ended && left_out == 0.0 {
            longer = Figure::sure(0.0);
            if let [(_, only)] = &mut chances[..] {
                *only = Figure::sure(1.0);
            }
        }
        Length::new(method, chances, longer, percentiles)
    }
}

/// Follows play from the first root under the policy as it is, in fractions if `effort` allows.
pub(crate) fn measure(
    model: &Model,
    root: &[Figure],
    turns_so_far: usize,
    effort: Option<Effort>,
) -> Result<Length> {
    if root[Columns::TURNS].value() > LONGEST_MEAN {
        return Err(Limit::LengthTurns.into_error());
    }
    if let Some(effort) = effort.filter(|_| !model.has_loops())
        && let Some(length) = follow::<RBig>(model, turns_so_far, model.attempt(effort))?
    {
        return Ok(length);
    }
    follow::<Ball>(model, turns_so_far, model.attempt(Effort::Unlimited))?
        .ok_or_else(|| Limit::LengthTurns.into_error())
}

fn follow<A: Scalar>(
    model: &Model,
    turns_so_far: usize,
    attempt: Attempt<'_>,
) -> Result<Option<Length>> {
    let Model { columns, control, memory, .. } = model;
    let never = columns.never.map(|never| columns.ending(never));
    let is_an_end = |column| columns.chances().contains(&column) && Some(column) != never;
    let mut flow = Flow::<A>::new(model, attempt, |way| way.new_turn, is_an_end)?;
    let (mut frontier, mut lengths) = (Frontier::at(PositionId::ORIGIN), Lengths::new(memory));
    for turns in 0..LENGTH_TURNS {
        control.report(Stage::Measuring, turns as u64, 0);
        let Some(ends) = flow.advance(&mut frontier)? else { break };
        lengths.push(turns_so_far + turns, sum(&ends))?;
        let going_on = frontier.total();
        if Lengths::may_stop(&going_on) {
            let has_ended = going_on.is_nothing() && never.is_none();
            return Ok(Some(lengths.finish(frontier.left_out, has_ended)));
        }
    }
    Ok(None)
}
