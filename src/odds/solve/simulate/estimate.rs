//! 99% intervals from a sample.

use serde::{Deserialize, Serialize};

use crate::odds::figure::{Figure, Z};

/// One column, over many games.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Sums {
    pub(crate) total: f64,
    squares: f64,
    largest: f64,
}

impl Sums {
    #[inline]
    pub(crate) fn note(&mut self, amount: f64) {
        self.merge(&Self { total: amount, squares: amount * amount, largest: amount.abs() });
    }

    #[inline]
    pub(crate) fn merge(&mut self, other: &Self) {
        self.total += other.total;
        self.squares += other.squares;
        self.largest = self.largest.max(other.largest);
    }
}

/// A shared win varies less than a whole one, so the same interval covers it.
pub(crate) fn chance(sums: &Sums, games: u64) -> Figure {
    Figure::proportion(sums.total, games)
}

/// The normal interval, widened by a few games' worth of the largest amount seen. That allows for
/// skew and small samples, and keeps the width above zero.
pub(crate) fn mean(sums: &Sums, games: u64) -> Figure {
    let (games, mean) = (games as f64, sums.total / games as f64);
    let variance = (sums.squares / games - mean * mean).max(0.0);
    Figure::near(mean, Z * (variance / games).sqrt() + Z * Z * sums.largest.max(1.0) / games)
}

/// The mean times that something happens in a game, which may be rare.
pub(crate) fn times(sums: &Sums, games: u64) -> Figure {
    let (mean, chance) = (mean(sums, games), chance(sums, games));
    // That it has not been seen twice in a game does not show that it cannot be.
    if sums.largest <= 1.0 { mean.widened_to(chance.error()) } else { mean }
}

/// The share of the wins that goes with something, over many games.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Shares {
    /// The times that it happens in a game, and the sum of the share over those times.
    times: Sums,
    wins: Sums,
    products: f64,
}

impl Shares {
    pub(crate) fn note(&mut self, times: f64, wins: f64) {
        self.times.note(times);
        self.wins.note(wins);
        self.products += times * wins;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.times.merge(&other.times);
        self.wins.merge(&other.wins);
        self.products += other.products;
    }

    /// The times in one game share its outcome, so they count as fewer trials: Kish's effective
    /// sample size. Where winners meet it more often than losers, the ratio estimator's interval is wider.
    pub(crate) fn mean(&self) -> Figure {
        let Self { times, wins, products } = self;
        let share = wins.total / times.total;
        let trials = (times.total * times.total / times.squares).floor().max(1.0);
        let residuals = wins.squares - 2.0 * share * products + share * share * times.squares;
        let error = (Z * residuals.max(0.0).sqrt() + Z * Z * times.largest / 2.0) / times.total;
        Figure::proportion(share * trials, trials as u64).widened_to(error).within_0_and_1()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_covers_the_truth_where_winners_meet_the_value_more_often() {
        let mut random = crate::random::Random::new(1);
        let mut misses = || {
            let mut shares = Shares::default();
            for _ in 0..5_000 {
                let (times, wins) = if random.below(100) == 0 { (10.0, 10.0) } else { (1.0, 0.0) };
                shares.note(times, wins);
            }
            (shares.mean().value() - 10.0 / 109.0).abs() > shares.mean().error()
        };
        assert!((0..300).filter(|_| misses()).count() <= 3);
    }

    #[test]
    fn a_proportion_covers_the_truth_99_times_in_100() {
        for games in [1, 5, 30, 200] {
            for truth in (1..=100).map(|step| f64::from(step) / 200.0) {
                let (mut binomial, mut covered) = ((1.0 - truth).powi(games), 0.0);
                for hits in 0..=games {
                    let figure = Figure::proportion(hits.into(), games as u64);
                    covered += if (figure.value() - truth).abs() <= figure.error() {
                        binomial
                    } else {
                        0.0
                    };
                    binomial *=
                        f64::from(games - hits) / f64::from(hits + 1) * truth / (1.0 - truth);
                }
                assert!(covered >= 0.99, "{covered} at {truth} in {games}");
            }
        }
    }
}
