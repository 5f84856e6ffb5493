//! Several dice rolled, or cards drawn, at once. A result is a multiset: a count for each kind.
//!
//! Two dice of three faces have six results. In order, with their ways to come up:
//!
//! ```text
//! counts   2 0 0   1 1 0   1 0 1   0 2 0   0 1 1   0 0 2
//! dice      1+1     1+2     1+3     2+2     2+3     3+3
//! ways       1       2       2       1       2       1
//! ```

use std::borrow::Cow;

use dashu_int::UBig;

use crate::random::Random;

#[derive(Clone, Debug)]
pub(crate) struct Pool<'a> {
    /// The weight of each face, or the number of cards of each kind.
    pub(super) supply: Cow<'a, [i64]>,
    /// How many are rolled or drawn. The supply allows that many.
    pub(super) count: usize,
    /// Whether a face can come up again, as on dice.
    pub(super) replaces: bool,
}

impl Pool<'_> {
    pub(crate) fn into_owned(self) -> Pool<'static> {
        Pool { supply: self.supply.into_owned().into(), ..self }
    }

    pub(crate) fn kinds(&self) -> usize {
        self.supply.len()
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn supply(&self) -> &[i64] {
        &self.supply
    }

    pub(crate) fn replaces(&self) -> bool {
        self.replaces
    }

    /// The most of one kind that a result can have.
    pub(crate) fn most(&self, kind: usize) -> usize {
        match self.supply[kind] {
            1.. if self.replaces => self.count,
            supply => supply.min(self.count as i64) as usize,
        }
    }

    /// Whether these counts are one of its results.
    pub(crate) fn can_give(&self, counts: &[i64]) -> bool {
        counts.iter().enumerate().all(|(kind, &count)| count <= self.most(kind) as i64)
            && counts.iter().sum::<i64>() == self.count as i64
    }

    /// From the results of each size that the later kinds give, those that one more kind gives.
    /// They saturate.
    fn with_kind(&self, kind: usize, later: &[u64]) -> Vec<u64> {
        let mut window = 0u128;
        let slide = |size: usize| {
            window += u128::from(later[size]);
            window -= size.checked_sub(self.most(kind) + 1).map_or(0, |left| later[left].into());
            u64::try_from(window).unwrap_or(u64::MAX)
        };
        (0..later.len()).map(slide).collect()
    }

    fn with_no_kind(&self) -> Vec<u64> {
        (0..=self.count).map(|size| u64::from(size == 0)).collect()
    }

    /// How many different results there are. It saturates.
    pub(crate) fn results(&self) -> u64 {
        let kinds = 0..self.kinds();
        kinds.fold(self.with_no_kind(), |later, kind| self.with_kind(kind, &later))[self.count]
    }

    /// About the steps that [`Self::ways`] takes, and finding the next result.
    pub(crate) fn steps_a_result(&self) -> u64 {
        (self.kinds() + self.count * (1 + self.count / 64)) as u64
    }

    pub(crate) fn first(&self) -> Vec<i64> {
        let mut counts = vec![0; self.kinds()];
        self.fill(&mut counts, 0, self.count);
        counts
    }

    /// Shares out `left` cards among the kinds from `start` on, as early as they fit.
    fn fill(&self, counts: &mut [i64], start: usize, mut left: usize) {
        for (kind, count) in counts.iter_mut().enumerate().skip(start) {
            let taken = left.min(self.most(kind));
            (*count, left) = (taken as i64, left - taken);
        }
    }

    /// Turns a result into the next. Gives whether there was one.
    pub(crate) fn advance(&self, counts: &mut [i64]) -> bool {
        // The last kind that can hand a card on to those after it does so.
        let (mut later, mut room) = (0, 0);
        for kind in (0..counts.len()).rev() {
            if counts[kind] > 0 && later < room {
                counts[kind] -= 1;
                self.fill(counts, kind + 1, later + 1);
                return true;
            }
            (later, room) = (later + counts[kind] as usize, room + self.most(kind));
        }
        false
    }

    pub(super) fn nth(&self, number: u64) -> Vec<i64> {
        let mut counts = self.first();
        (0..number).for_each(|_| _ = self.advance(&mut counts));
        counts
    }

    /// How many results come before this one.
    pub(super) fn rank(&self, counts: &[i64]) -> u64 {
        let (mut later, mut size, mut rank) = (self.with_no_kind(), 0, 0u64);
        for (kind, &count) in counts.iter().enumerate().rev() {
            size += count as usize;
            // Those that agree up to this kind, and have more of it.
            let more = count as usize + 1..=self.most(kind).min(size);
            rank = more.fold(rank, |rank, more| rank.saturating_add(later[size - more]));
            later = self.with_kind(kind, &later);
        }
        rank
    }

    /// The result's weight: its multinomial for dice, and its hypergeometric numerator for cards.
    pub(crate) fn ways(&self, counts: &[i64]) -> UBig {
        let (mut ways, mut placed) = (UBig::ONE, 0);
        for (&count, &supply) in counts.iter().zip(&*self.supply) {
            // Each product so far is itself a number of ways, so every division is exact.
            for taken in 1..=count as u64 {
                placed += 1;
                ways *= match self.replaces {
                    true => u128::from(supply as u64) * placed,
                    false => u128::from(supply as u64 - (taken - 1)),
                };
                ways /= taken;
            }
        }
        ways
    }

    /// The sum of all the results' ways.
    pub(super) fn all_ways(&self) -> UBig {
        let total: u128 = self.supply.iter().map(|&it| it as u128).sum();
        match self.replaces {
            true => UBig::from(total).pow(self.count),
            false => {
                (0..self.count as u128).fold(UBig::ONE, |ways, n| ways * (total - n) / (n + 1))
            }
        }
    }

    /// Replaces `counts` with a result by its chance, one die or card at a time.
    pub(super) fn sample(&self, random: &mut Random, counts: &mut Vec<i64>) {
        counts.clear();
        counts.resize(self.kinds(), 0);
        let (mut total, used): (u128, _) =
            (self.supply.iter().map(|&it| it as u128).sum(), i64::from(!self.replaces));
        for _ in 0..self.count {
            let mut ticket = random.below_wide(total);
            for (count, &supply) in counts.iter_mut().zip(&*self.supply) {
                let Some(rest) = ticket.checked_sub((supply - used * *count) as u128) else {
                    *count += 1;
                    break;
                };
                ticket = rest;
            }
            total -= used as u128;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    /// Each result with its weight, from every order in which the dice or cards can come.
    fn by_every_order(pool: &Pool<'_>) -> BTreeMap<Vec<i64>, u64> {
        let mut found = BTreeMap::from([(vec![0; pool.kinds()], 1)]);
        for _ in 0..pool.count {
            for (counts, weight) in std::mem::take(&mut found) {
                for kind in 0..pool.kinds() {
                    let left = pool.supply[kind] - if pool.replaces { 0 } else { counts[kind] };
                    let mut more = counts.clone();
                    more[kind] += 1;
                    *found.entry(more).or_default() += weight * left as u64;
                }
            }
            found.retain(|_, weight| *weight > 0);
        }
        found
    }

    #[test]
    fn results_match_taking_one_at_a_time() {
        let mut random = Random::new(9);
        for _ in 0..400 {
            let supply = Vec::from_iter((0..=random.below(5)).map(|_| random.below(4) as i64));
            let (size, replaces) = (supply.iter().sum::<i64>() as usize, random.coin());
            let pool =
                Pool { count: random.index(size.min(6) + 1), supply: supply.into(), replaces };
            let orders: u64 = if replaces { 1 } else { (1..=pool.count as u64).product() };
            let (plain, mut counts) = (by_every_order(&pool), pool.first());
            assert_eq!(pool.results(), plain.len() as u64);
            for (number, (expected, &weight)) in (0..).zip(plain.iter().rev()) {
                assert_eq!((&counts, pool.rank(&counts)), (expected, number));
                assert_eq!(pool.ways(&counts) * orders, weight.into());
                assert_eq!(pool.advance(&mut counts), number + 1 < pool.results());
            }
            assert_eq!(pool.all_ways() * orders, plain.values().sum::<u64>().into());
            pool.sample(&mut random, &mut counts);
            assert!(plain.contains_key(&counts));
        }
    }
}
