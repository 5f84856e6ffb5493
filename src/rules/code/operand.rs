//! What instructions work on.

/// An address in memory.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(in crate::rules) struct Slot(pub(in crate::rules) u32);

impl Slot {
    /// The register that always holds the current player.
    pub(in crate::rules) const ME: Self = Self(0);

    pub(in crate::rules) fn index(self) -> usize {
        self.0 as usize
    }

    pub(in crate::rules) fn plus(self, offset: usize) -> Self {
        Self(self.0 + offset as u32)
    }
}

/// A place in the code: a number while compiling, and an instruction's index afterwards.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(in crate::rules) struct Label(pub(in crate::rules) u32);

/// A list: the numbers from the value in `first` to that in `last`, or if `stored` the values at
/// those addresses.
#[derive(Clone, Copy, Debug)]
pub(in crate::rules) struct Items {
    pub(in crate::rules) first: Slot,
    pub(in crate::rules) last: Slot,
    pub(in crate::rules) stored: bool,
}

impl Items {
    /// Wider than the values, since a range can hold more than `i64::MAX` of them.
    #[inline]
    pub(in crate::rules) fn len_in(self, memory: &[i64]) -> u128 {
        let [first, last] = [self.first, self.last].map(|slot| i128::from(memory[slot.index()]));
        (last - first + 1).max(0) as u128
    }

    pub(in crate::rules) fn values_in(self, memory: &[i64]) -> impl Iterator<Item = i64> {
        let all = memory[self.first.index()]..=memory[self.last.index()];
        all.map(move |at| if self.stored { memory[at as usize] } else { at })
    }
}

/// The address `base + player * stride + offset`.
#[derive(Clone, Copy, Debug)]
pub(in crate::rules) struct Address {
    pub(in crate::rules) base: u32,
    pub(in crate::rules) player: Slot,
    pub(in crate::rules) offset: Slot,
}
