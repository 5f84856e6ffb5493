//! How long games last.

use std::ops::RangeInclusive;

use dashu_ratio::RBig;

use super::amount::{Amount, Near};
use super::answer::Method;
use super::columns::Columns;
use super::exact::{Budget, Effort};
use super::figure::Figure;
use super::flow::{Flow, Front, sum};
use super::model::Model;
use super::simulate::proportion;
use crate::error::{Cause, Result};
use crate::limits::{LENGTH_TURNS, Limit};
use crate::work::Stage;

/// In decimals, lengths are listed until less than this chance is left.
const TAIL: f64 = 1e-9;
/// The tail of a game whose mean is this large passes the limit.
const LONGEST_MEAN: f64 = LENGTH_TURNS as f64 / 10.0;
const PERCENTS: [u8; 3] = [50, 90, 99];

/// The distribution of the number of turns begun.
///
/// ```
/// use evenhand::odds::{self, Options};
///
/// let game = evenhand::games::rules("craps")?.game(&[])?;
/// let odds = odds::solve(&game, &Options::new().length(true))?;
/// let length = odds.length().unwrap();
/// let (turns, chance) = length.chances().next().unwrap();
/// assert!(turns == 1 && (chance.value() - 1.0 / 3.0).abs() <= chance.error());
/// assert_eq!((length.median(), length.p90(), length.p99()), (Some(2), Some(7), Some(14)));
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Length {
    method: Method,
    chances: Vec<(u64, Figure)>,
    longer: Figure,
    percentiles: [Option<u64>; 3],
    /// How many games were played, if it is a sample.
    games: Option<u64>,
}

impl Length {
    /// How these figures were found. In a game with loops they are never exact.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Each length that a game can have, in rising order, and its chance.
    pub fn chances(&self) -> impl Iterator<Item = (u64, &Figure)> {
        self.chances.iter().map(|(turns, chance)| (*turns, chance))
    }

    /// The chance of a longer game than any listed, or of one that never ends.
    pub fn longer(&self) -> &Figure {
        &self.longer
    }

    /// The fewest turns within which half of all games end, unless too many never do. A chance
    /// that is within its error of the mark counts as reaching it.
    pub fn median(&self) -> Option<u64> {
        self.percentiles[0]
    }

    /// The same for 90% of games.
    pub fn p90(&self) -> Option<u64> {
        self.percentiles[1]
    }

    /// The same for 99% of games.
    pub fn p99(&self) -> Option<u64> {
        self.percentiles[2]
    }

    /// The chance that a game ends after one of these numbers of turns.
    pub(crate) fn chance_of(&self, turns: RangeInclusive<u64>) -> Figure {
        let from = self.chances.partition_point(|(length, _)| length < turns.start());
        let chances = self.chances[from..].iter().take_while(|(length, _)| turns.contains(length));
        let sum = chances.fold(Figure::exactly(0), |sum, (_, chance)| sum.plus(&RBig::ONE, chance));
        let reaches_the_tail = self.chances.last().is_none_or(|(last, _)| last < turns.end());
        let sum_is_of_all =
            from == 0 && self.chances.last().is_some_and(|(last, _)| turns.contains(last));
        match self.games {
            Some(games) => proportion((sum.value() * games as f64).round(), games),
            None if self.longer.is(0) && sum_is_of_all && self.method == Method::Bounded => {
                Figure::sure(1.0)
            }
            None if self.method == Method::Bounded && reaches_the_tail && !self.longer.is(0) => {
                sum.plus(&RBig::ONE, &Figure::near(0.0, TAIL))
            }
            None => sum,
        }
    }

    /// `counts` are those of the simulated games that ended, in rising order of length.
    pub(super) fn of_sample(counts: &[(u64, u64)], games: u64) -> Self {
        let estimate = |count: u64| proportion(count as f64, games);
        let mut ended = 0;
        let mut percentiles = [None; 3];
        for &(turns, count) in counts {
            ended += count;
            for (found, percent) in percentiles.iter_mut().zip(PERCENTS) {
                *found = found.or((100 * ended >= u64::from(percent) * games).then_some(turns));
            }
        }
        let chances = counts.iter().map(|&(turns, count)| (turns, estimate(count))).collect();
        Self {
            method: Method::Simulated,
            chances,
            longer: estimate(games - ended),
            percentiles,
            games: Some(games),
        }
    }
}

/// The chance of each length, as they are worked out in rising order.
pub(super) struct Lengths<A>(Vec<(u64, A)>);

impl<A: Amount> Lengths<A> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn push(&mut self, turns: usize, chance: A) {
        if !chance.is_nothing() {
            self.0.push((turns as u64, chance));
        }
    }

    /// What it holds, and the figures that will be made of it.
    pub(super) fn bytes(&self) -> usize {
        self.0.len() * (size_of::<(u64, A)>() + size_of::<(u64, Figure)>())
    }

    /// Whether the list is long enough, with this chance still in play.
    pub(super) fn may_stop(going_on: &A) -> bool {
        going_on.most() < TAIL
    }

    /// `has_ended` is whether no game that was followed lasts longer.
    pub(super) fn finish(self, left_out: f64, has_ended: bool) -> Length {
        let (mut ended, mut percentiles) = (A::default(), [None; 3]);
        let marks = PERCENTS.map(|percent| RBig::from_parts(percent.into(), 100u8.into()));
        for (turns, chance) in &self.0 {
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
            (self.0.iter().map(figure).collect(), longer.within_0_and_1());
        if method == Method::Bounded && has_ended && left_out == 0.0 {
            longer = Figure::sure(0.0);
            if let [(_, only)] = &mut chances[..] {
                *only = Figure::sure(1.0);
            }
        }
        Length { method, chances, longer, percentiles, games: None }
    }
}

/// Follows play from the first root under the picks as they are, in fractions if `effort` allows.
pub(super) fn measure(
    model: &Model<'_>,
    root: &[Figure],
    effort: Option<Effort>,
) -> Result<Length> {
    if root[Columns::TURNS].value() > LONGEST_MEAN {
        return Err(Limit::LengthTurns.into_error());
    }
    if let Some(effort) = effort.filter(|_| !model.has_loops())
        && let Some(length) = follow::<RBig>(model, Budget::new(effort))?
    {
        return Ok(length);
    }
    follow::<Near>(model, Budget::new(Effort::Unlimited))?
        .ok_or_else(|| Limit::LengthTurns.into_error())
}

fn follow<A: Amount>(model: &Model<'_>, budget: Budget) -> Result<Option<Length>> {
    let Model { columns, setting, .. } = model;
    let never = columns.never.map(|never| columns.ending(never));
    let is_an_end = |column| columns.chances().contains(&column) && Some(column) != never;
    let mut flow = Flow::<A>::new(model, budget, |way| way.new_turn, is_an_end)?;
    let (mut front, mut lengths) = (Front::at(0), Lengths::new());
    for turns in 0..LENGTH_TURNS {
        setting.control.report(Stage::Measuring, turns as u64, 0);
        let Some(ends) = flow.advance(&mut front)? else { break };
        lengths.push(setting.turns_so_far + turns, sum(&ends));
        model.check(lengths.bytes())?;
        let going_on = front.total();
        if Lengths::may_stop(&going_on) {
            let has_ended = going_on.is_nothing() && never.is_none();
            return Ok(Some(lengths.finish(front.left_out, has_ended)));
        }
    }
    Ok(None)
}
