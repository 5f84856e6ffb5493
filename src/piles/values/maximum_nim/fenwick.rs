//! A set of indices as a Fenwick tree, from which the nth smallest is removed in logarithmic time.

pub(super) struct FenwickSet {
    /// Entry `i` counts the members from `i - b` up to `i - 1`, where `b` is the lowest bit of `i`.
    counts: Vec<u32>,
    len: usize,
}

impl FenwickSet {
    /// Every index below `len`, which fits in 32 bits.
    pub(super) fn all(len: usize) -> Self {
        Self { counts: (0..=len as u32).map(|end| end & end.wrapping_neg()).collect(), len }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Removes the member that has `rank` smaller ones, and gives it.
    pub(super) fn remove(&mut self, rank: usize) -> usize {
        let (mut index, mut rank) = (0, rank as u32);
        for bit in (0..=self.counts.len().ilog2()).rev() {
            match self.counts.get_mut(index + (1 << bit)) {
                Some(count) if *count <= rank => {
                    (index, rank) = (index + (1 << bit), rank - *count);
                }
                // The entries that the search does not skip are just those that count the member.
                Some(count) => *count -= 1,
                None => {}
            }
        }
        self.len -= 1;
        index
    }
}
