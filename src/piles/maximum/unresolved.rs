//! The places in a list that have no value yet, as a Fenwick tree.

pub(super) struct Unresolved {
    /// Entry `i` counts those among the places below `i` that are within its lowest bit of it.
    counts: Vec<u32>,
    len: usize,
}

impl Unresolved {
    /// Every place below `len`, which fits in 32 bits.
    pub(super) fn all(len: usize) -> Self {
        Self { counts: (0..=len as u32).map(|end| end & end.wrapping_neg()).collect(), len }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Takes out the place that has `rank` others before it, and gives it.
    pub(super) fn remove(&mut self, rank: usize) -> usize {
        let (mut place, mut rank) = (0, rank as u32);
        for bit in (0..=self.counts.len().ilog2()).rev() {
            match self.counts.get_mut(place + (1 << bit)) {
                Some(count) if *count <= rank => {
                    (place, rank) = (place + (1 << bit), rank - *count);
                }
                // The entries that the search does not skip are just those that count the place.
                Some(count) => *count -= 1,
                None => {}
            }
        }
        self.len -= 1;
        place
    }
}
