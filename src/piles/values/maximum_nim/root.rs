//! The recurrence for f(n) = ⌊√n⌋, solved.
//!
//! Write a pile as r² + j, with j from 0 to 2r. A step takes r + 1, so j matters only modulo r + 1.
//! Give the pile the *label* 2r + 1 - j, with j reduced, which lies from r + 1 to 2r + 1. Stepping on
//! to the next smaller r lowers j by 2, which keeps the label. So an odd label 2v + 1 ends at the
//! pile v², whose value is v. An even label 2s ends at s² - s, whose label is s.
//!
//! Hence **the value is v if the odd part of the label is 2v + 1**. The pile 27 = 5² + 2 has the
//! label 9 and the value 4, and 26 has the label 10 and the value 2.

use dashu_base::{BitTest, SquareRootRem};
use dashu_int::UBig;

pub(crate) fn value(pile: &UBig) -> UBig {
    let (root, past) = pile.sqrt_rem();
    let label = &root * 2u8 + 1u8 - past % (&root + 1u8);
    let twos = label.trailing_zeros().unwrap_or(0);
    label >> (twos + 1)
}

/// For a value up to `root`: how often 2 divides its label there, and the least j with that label.
fn place(value: &UBig, root: &UBig) -> (usize, UBig) {
    let odd = value * 2u8 + 1u8;
    let mut twos = root.bit_len().saturating_sub(odd.bit_len());
    twos += usize::from(&odd << twos <= *root);
    (twos, root * 2u8 + 1u8 - (odd << twos))
}

/// The pile in the window of `pile` that has the value, which is at most the root.
pub(crate) fn in_window(value: &UBig, pile: &UBig) -> UBig {
    let (root, past) = pile.sqrt_rem();
    let len = &root + 1u8;
    pile - (past + &len - place(value, &root).1) % len
}

/// How many piles below `end` have the value.
pub(crate) fn occurrences(value: &UBig, end: &UBig) -> UBig {
    let (root, past) = end.sqrt_rem();
    if *value > root {
        return UBig::ZERO;
    }
    // Each smaller root s from the value on has it twice, or once if its label there is s + 1.
    let (once, first) = place(value, &root);
    let with_this_root = (past + &root - first) / (&root + 1u8);
    (root - value) * 2u8 - once + with_this_root
}
