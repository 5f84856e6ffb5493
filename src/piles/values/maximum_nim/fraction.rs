//! The recurrence for f(n) = ⌊n/K⌋, which rises at the multiples of K.
//!
//! A step shrinks a pile by a Kth, so a small K needs few steps. With a large K many steps in a row
//! have the same length, and one *jump* makes them all. No K needs more than about 1.2 √n jumps.

use dashu_base::DivRem;
use dashu_int::UBig;

use super::fenwick::FenwickSet;
use crate::error::Result;

/// The values of `len` piles from `low` on. `charge` is called for each jump and each value.
///
/// The piles step down together. Those that stand on a multiple of K get their value and drop out,
/// and the rest land side by side again, so a range takes hardly more jumps than one pile.
pub(super) fn values(
    divisor: &UBig,
    low: &UBig,
    len: usize,
    mut charge: impl FnMut() -> Result<()>,
) -> Result<Vec<UBig>> {
    let narrow = |number: &UBig| usize::try_from(number).unwrap_or(usize::MAX);
    let (mut values, mut unresolved) = (vec![UBig::ZERO; len], FenwickSet::all(len));
    let mut low = low.clone();
    while unresolved.len() > 0 {
        charge()?;
        let (most, past) = (&low).div_rem(divisor);
        let (mut value, first) = match past.is_zero() {
            true => (most, 0),
            false => (most + 1u8, narrow(&(divisor - &past))),
        };
        // The lowest pile that does not drop out steps down to `low - value`.
        if first >= unresolved.len() {
            low -= steps_over(past, &value);
            continue;
        }
        low -= &value;
        for (gone, place) in (first..unresolved.len()).step_by(narrow(divisor)).enumerate() {
            charge()?;
            values[unresolved.remove(place - gone)] = value.clone();
            value += 1u8;
        }
    }
    Ok(values)
}

/// The first pile from `low` on that has the value. `charge` is called for each jump.
///
/// A value first occurs at K times itself. Turned round, the recurrence says that after a pile n it
/// next occurs at n + 1 + ⌊n / (K - 1)⌋.
pub(super) fn first_from(
    divisor: &UBig,
    value: &UBig,
    low: &UBig,
    mut charge: impl FnMut() -> Result<()>,
) -> Result<UBig> {
    let (mut pile, width) = (value * divisor, divisor - 1u8);
    while pile < *low {
        charge()?;
        let (quotient, past) = (&pile).div_rem(&width);
        let distance = (&width - past).min(low - &pile);
        pile += steps_over(distance, &(quotient + 1u8));
    }
    Ok(pile)
}

/// How far the fewest steps of one length go that cover a distance above 0.
fn steps_over(distance: UBig, step: &UBig) -> UBig {
    if distance <= *step { step.clone() } else { ((distance - 1u8) / step + 1u8) * step }
}
