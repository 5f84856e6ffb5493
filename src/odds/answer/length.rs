//! How long games last.

use std::ops::RangeInclusive;

use dashu_ratio::RBig;

use crate::odds::figure::{Figure, Method};
use crate::wire::wire;

/// In decimals, lengths are listed until less than this chance is left.
pub(crate) const TAIL: f64 = 1e-9;
/// The percentiles that are given.
pub(crate) const PERCENTS: [u8; 3] = [50, 90, 99];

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

wire!(struct Length { method, chances, longer, percentiles, games });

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
        let sum = Figure::sum(chances.map(|(_, chance)| chance));
        let reaches_the_tail = self.chances.last().is_none_or(|(last, _)| last < turns.end());
        let sum_is_of_all =
            from == 0 && self.chances.last().is_some_and(|(last, _)| turns.contains(last));
        match self.games {
            Some(games) => Figure::proportion((sum.value() * games as f64).round(), games),
            None if self.longer.is(0) && sum_is_of_all && self.method == Method::Bounded => {
                Figure::sure(1.0)
            }
            None if self.method == Method::Bounded && reaches_the_tail && !self.longer.is(0) => {
                sum.plus(&RBig::ONE, &Figure::near(0.0, TAIL))
            }
            None => sum,
        }
    }

    pub(crate) fn new(
        method: Method,
        chances: Vec<(u64, Figure)>,
        longer: Figure,
        percentiles: [Option<u64>; 3],
    ) -> Self {
        Self { method, chances, longer, percentiles, games: None }
    }

    /// `counts` are those of the simulated games that ended, in rising order of length.
    pub(crate) fn of_sample(counts: &[(u64, u64)], games: u64) -> Self {
        let estimate = |count: u64| Figure::proportion(count as f64, games);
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
