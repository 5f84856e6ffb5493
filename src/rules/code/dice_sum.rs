//! The totals of several like dice.

use std::fmt;
use std::sync::OnceLock;

use dashu_int::UBig;

use crate::random::Lot;

/// A roll such as `3d6`. The limit on dice keeps both numbers small.
#[derive(Debug)]
pub(crate) struct DiceSum {
    count: usize,
    sides: usize,
    ways: OnceLock<Vec<UBig>>,
}

impl DiceSum {
    pub(crate) fn new(count: i64, sides: i64) -> Self {
        Self { count: count as usize, sides: sides as usize, ways: OnceLock::new() }
    }

    pub(crate) fn lowest(&self) -> i64 {
        self.count as i64
    }

    pub(crate) fn totals(&self) -> usize {
        self.count * (self.sides - 1) + 1
    }

    pub(crate) fn lot(&self) -> Lot<'static> {
        Lot::Dice { count: self.count as u64, sides: self.sides as u64 }
    }

    /// In how many ways each total comes up, from the lowest on.
    pub(crate) fn ways(&self) -> &[UBig] {
        self.ways
            .get_or_init(|| (0..self.count).fold(vec![UBig::ONE], |ways, _| self.add_die(&ways)))
    }

    /// Each new total sums a sliding window of the old ones.
    fn add_die(&self, ways: &[UBig]) -> Vec<UBig> {
        let mut window = UBig::ZERO;
        let slide = |total: usize| {
            if let Some(entering) = ways.get(total) {
                window += entering;
            }
            if let Some(leaving) = total.checked_sub(self.sides) {
                window -= &ways[leaving];
            }
            window.clone()
        };
        (0..ways.len() + self.sides - 1).map(slide).collect()
    }
}

impl fmt::Display for DiceSum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ways_match_rolling_every_combination() {
        for (count, sides) in [(2, 1), (2, 6), (3, 4), (5, 3)] {
            let dice = DiceSum::new(count.into(), sides as i64);
            let mut ways = vec![UBig::ZERO; dice.totals()];
            for roll in 0..usize::pow(sides, count) {
                ways[(0..count).map(|die| roll / sides.pow(die) % sides).sum::<usize>()] += 1u8;
            }
            assert_eq!(dice.ways(), ways);
        }
    }
}
