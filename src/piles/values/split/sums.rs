//! Tries every split, but only once for each sum. With many amounts to take, that is the cheapest.

use std::collections::VecDeque;

use crate::piles::rule::Cuts;

/// For each of the latest sums, a bit for each value that it splits to.
#[derive(Default)]
pub(super) struct Sums {
    sets: VecDeque<Vec<u64>>,
    /// The sum after the last of them.
    next: usize,
}

impl Sums {
    /// About the steps that one pile takes.
    pub(super) fn steps(pile: usize, span: usize, cuts: &Cuts) -> u64 {
        (2 * pile + span + cuts.leaving_two.len() * (span / 64 + 10)) as u64
    }

    /// The value of the next pile. `span` is a power of two above all the others.
    pub(super) fn next_value(&mut self, values: &[u32], span: usize, cuts: &Cuts) -> u32 {
        let (pile, reach) = (values.len(), cuts.most_taken());
        for sum in self.next.max(pile.saturating_sub(reach))..=pile {
            let mut seen = vec![false; span];
            for part in 1..=cuts.half(sum) {
                seen[(values[part] ^ values[sum - part]) as usize] = true;
            }
            let word =
                |flags: &[bool]| flags.iter().rfold(0, |word, &flag| word << 1 | u64::from(flag));
            self.sets.push_front(seen.chunks(64).map(word).collect());
        }
        self.next = pile + 1;
        self.sets.truncate(reach + 1);

        let mut options = vec![0u64; span / 64 + 1];
        options[0] = cuts.leaving_none.contains(&pile).into();
        for amount in cuts.leaving_one.iter().filter(|&&amount| amount < pile) {
            let value = values[pile - amount] as usize;
            options[value / 64] |= 1 << (value % 64);
        }
        for set in cuts.leaving_two.iter().filter_map(|&amount| self.sets.get(amount)) {
            options.iter_mut().zip(set).for_each(|(options, set)| *options |= set);
        }
        let full = options.iter().take_while(|&&word| word == u64::MAX).count();
        64 * full as u32 + options[full].trailing_ones()
    }
}
