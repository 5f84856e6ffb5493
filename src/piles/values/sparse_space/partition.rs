//! The partition of nim-values into two classes, common and rare.

/// A value is common if it has an odd number of bits under the mask. With the mask 6, the values 2,
/// 3, 4 and 5 are common, and 0, 1, 6 and 7 are rare.
///
/// In some games the classes change places from one pile to the next. By default no value is
/// common.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(super) struct Partition {
    mask: u32,
    /// Whether the classes change places at even piles, and at odd ones.
    flipped: [bool; 2],
}

impl Partition {
    pub(super) fn new(mask: u32, flipped: [bool; 2]) -> Self {
        Self { mask, flipped }
    }

    #[inline(always)]
    pub(super) fn is_sparse(self) -> bool {
        self.mask != 0
    }

    #[inline(always)]
    pub(super) fn is_common(self, value: u32, pile: usize) -> bool {
        ((value & self.mask).count_ones() % 2 == 1) != self.flipped[pile % 2]
    }

    /// The value's *index*: its number within its class. Within a class, the bit at the mask's
    /// lowest place follows from the others, so the index is the value without that bit. The index
    /// of an XOR is the XOR of the indices.
    #[inline(always)]
    pub(super) fn index(self, value: u32) -> usize {
        let below = self.lowest_bit() - 1;
        (value & below | value >> 1 & !below) as usize
    }

    /// The highest index of any value up to this one.
    #[inline(always)]
    pub(super) fn highest_index(self, value: u32) -> usize {
        self.index(value | (self.lowest_bit() - 1))
    }

    /// The value of a class that has this index.
    #[inline(always)]
    pub(super) fn value(self, index: usize, is_common: bool, pile: usize) -> u32 {
        let (index, bit) = (index as u32, self.lowest_bit());
        let spread = index + (index & !(bit - 1));
        spread | if self.is_common(spread, pile) == is_common { 0 } else { bit }
    }

    #[inline(always)]
    fn lowest_bit(self) -> u32 {
        self.mask & self.mask.wrapping_neg()
    }
}
