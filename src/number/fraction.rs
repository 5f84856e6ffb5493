//! Exact fractions.

use std::fmt;
use std::str::FromStr;

use dashu_ratio::RBig;

use super::Integer;
use crate::error::{Error, ErrorKind, Result};
use crate::wire::Wire;

/// An exact fraction in lowest terms. It prints as `1/6`, or as `4` when it is whole, and parses so.
///
/// ```
/// use evenhand::Fraction;
///
/// let half = Fraction::new(3, 6).unwrap();
/// assert_eq!(half.to_string(), "1/2");
/// assert_eq!((half.numerator(), half.denominator()), (1.into(), 2.into()));
/// assert_eq!(half.to_f64(), 0.5);
/// assert_eq!("2/4".parse::<Fraction>().unwrap(), half);
/// assert!("1/0".parse::<Fraction>().is_err());
/// ```
#[derive(Clone, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Fraction(pub(crate) RBig);

impl Fraction {
    /// The fraction, or `None` if the denominator is zero.
    pub fn new(numerator: impl Into<Integer>, denominator: impl Into<Integer>) -> Option<Self> {
        let (numerator, denominator) = (numerator.into().0, denominator.into().0);
        (!denominator.is_zero()).then(|| Self(RBig::from_parts_signed(numerator, denominator)))
    }

    /// The numerator, which carries the sign.
    pub fn numerator(&self) -> Integer {
        Integer(self.0.numerator().clone())
    }

    /// The denominator, which is positive.
    pub fn denominator(&self) -> Integer {
        Integer(self.0.denominator().clone().into())
    }

    /// The nearest double.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }
}

impl FromStr for Fraction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        Self::new(above.parse::<Integer>()?, below.parse::<Integer>()?)
            .ok_or_else(|| Error::new(ErrorKind::BadInput, "a fraction's denominator cannot be 0"))
    }
}

impl Wire for Fraction {
    fn put(&self, out: &mut Vec<u8>) {
        (self.numerator().to_signed_bytes_le(), self.denominator().to_signed_bytes_le()).put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        let mut part = || Vec::take(input).map(|bytes| Integer::from_signed_bytes_le(&bytes));
        Self::new(part()?, part()?)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.to_string();
        let unsigned = text.trim_start_matches('-');
        f.pad_integral(unsigned.len() == text.len(), "", unsigned)
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_double_is_the_nearest_one() {
        // Division of two exact doubles is correctly rounded.
        for numerator in (1..1_u64 << 53).step_by(31_415_926_535_897) {
            for denominator in [3, 7, 6_530_347_008, (1_u64 << 53) - 1] {
                let fraction = Fraction::new(numerator, denominator).unwrap();
                assert_eq!(fraction.to_f64(), numerator as f64 / denominator as f64);
            }
        }
    }
}
