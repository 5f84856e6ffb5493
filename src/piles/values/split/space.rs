//! The division of values into common and rare.

/// A value is common if its bits under the mask are odd in number. In some games that turns round
/// from one pile to the next. By default no value is common.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(super) struct Space {
    mask: u32,
    /// Whether it is turned round at even piles, and at odd ones.
    turned: [bool; 2],
}

impl Space {
    pub(super) fn new(mask: u32, turned: [bool; 2]) -> Self {
        Self { mask, turned }
    }

    #[inline(always)]
    pub(super) fn is_sparse(self) -> bool {
        self.mask != 0
    }

    #[inline(always)]
    pub(super) fn is_common(self, value: u32, pile: usize) -> bool {
        ((value & self.mask).count_ones() % 2 == 1) != self.turned[pile % 2]
    }

    /// The value's place among those of its class. The mask's lowest bit follows from the others, so
    /// it is left out. That keeps the order, and commutes with XOR.
    #[inline(always)]
    pub(super) fn index(self, value: u32) -> usize {
        let below = self.lowest_bit() - 1;
        (value & below | value >> 1 & !below) as usize
    }

    /// The highest place of any value up to this one.
    #[inline(always)]
    pub(super) fn highest_index(self, value: u32) -> usize {
        self.index(value | (self.lowest_bit() - 1))
    }

    /// The value at a place.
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
