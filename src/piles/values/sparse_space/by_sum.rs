//! Nim-values by trying every split, which is the cheapest way for an octal code with many digits.
//!
//! Taking k from a pile n and splitting the rest gives the same options as taking k + 1 from n + 1.
//! So the options are found once for each *sum* of two parts, and kept while a pile can reach it.

use std::collections::VecDeque;

use crate::piles::question::kind::TakeAndBreak;

/// For each of the latest sums, a bit for each value that it splits to.
#[derive(Default)]
pub(super) struct SplitsBySum {
    /// The largest sum comes first, so the index is the amount that the latest pile gives up.
    sets: VecDeque<Vec<u64>>,
    /// The smallest sum that has no set yet.
    next: usize,
}

impl SplitsBySum {
    /// About the steps that one pile takes.
    pub(super) fn steps(pile: usize, value_bound: usize, rule: &TakeAndBreak) -> u64 {
        (2 * pile + value_bound + rule.leaving_two.len() * (value_bound / 64 + 10)) as u64
    }

    /// The value of the next pile. `value_bound` is a power of two above all the others.
    pub(super) fn next_value(
        &mut self,
        values: &[u32],
        value_bound: usize,
        rule: &TakeAndBreak,
    ) -> u32 {
        let (pile, reach) = (values.len(), rule.most_taken());
        for sum in self.next.max(pile.saturating_sub(reach))..=pile {
            let mut seen = vec![false; value_bound];
            for part in 1..=rule.max_smaller_part(sum) {
                seen[(values[part] ^ values[sum - part]) as usize] = true;
            }
            let word =
                |flags: &[bool]| flags.iter().rfold(0, |word, &flag| word << 1 | u64::from(flag));
            self.sets.push_front(seen.chunks(64).map(word).collect());
        }
        self.next = pile + 1;
        self.sets.truncate(reach + 1);

        let mut options = vec![0u64; value_bound / 64 + 1];
        options[0] = rule.leaving_none.contains(&pile).into();
        for amount in rule.leaving_one.iter().filter(|&&amount| amount < pile) {
            let value = values[pile - amount] as usize;
            options[value / 64] |= 1 << (value % 64);
        }
        for set in rule.leaving_two.iter().filter_map(|&amount| self.sets.get(amount)) {
            options.iter_mut().zip(set).for_each(|(options, set)| *options |= set);
        }
        let full = options.iter().take_while(|&&word| word == u64::MAX).count();
        64 * full as u32 + options[full].trailing_ones()
    }
}
