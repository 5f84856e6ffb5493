//! Whole numbers of any size, and the ways people type them.

use std::fmt;
use std::str::FromStr;

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use super::bits_for_digits;
use crate::error::{Cause, Error, Result};
use crate::limits::{Limit, NUMBER_DIGITS};
use crate::wording::Message;

/// A whole number of any size.
///
/// It parses from `1_000`, `1e6`, `2.5e6` or `10^18`, with an optional sign.
///
/// ```
/// use evenhand::Integer;
///
/// assert_eq!("1e6".parse::<Integer>()?, Integer::from(1_000_000));
/// assert_eq!("2^64".parse::<Integer>()?.to_string(), "18446744073709551616");
/// assert_eq!("2^64".parse::<Integer>()?.to_u64(), None);
/// assert_eq!("-1_000".parse::<Integer>()?.to_i64(), Some(-1000));
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Integer(pub(crate) IBig);

impl Integer {
    /// The number as a `u64`, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The number as an `i64`, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        i64::try_from(&self.0).ok()
    }

    /// The number in two's complement, with the least significant byte first, in the fewest bytes
    /// that keep its sign and at least one. Other libraries of large numbers read this far faster
    /// than decimal digits.
    ///
    /// ```
    /// use evenhand::Integer;
    ///
    /// assert_eq!(Integer::from(255).to_signed_bytes_le(), [0xff, 0]);
    /// assert_eq!(Integer::from_signed_bytes_le(&[0xff]), Integer::from(-1));
    /// ```
    pub fn to_signed_bytes_le(&self) -> Vec<u8> {
        // A negative number's bits are those of its complement, which is not negative, inverted.
        let (bits, fill) = if self.0 < IBig::ZERO { (!&self.0, 0xff) } else { (self.0.clone(), 0) };
        let magnitude = bits.into_parts().1;
        let mut bytes = magnitude.to_le_bytes().into_vec();
        bytes.resize(magnitude.bit_len() / 8 + 1, 0);
        bytes.iter_mut().for_each(|byte| *byte ^= fill);
        bytes
    }

    /// The inverse of [`to_signed_bytes_le`](Self::to_signed_bytes_le), which also takes more bytes
    /// than are needed. No bytes are 0.
    pub fn from_signed_bytes_le(bytes: &[u8]) -> Self {
        Self(IBig::from_le_bytes(bytes))
    }
}

macro_rules! from_primitives {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Integer {
            fn from(value: $primitive) -> Self {
                Self(value.into())
            }
        }
    )*};
}

from_primitives!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

impl From<&Integer> for Integer {
    fn from(value: &Integer) -> Self {
        value.clone()
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a whole number")]
struct NotWhole(String);

impl Cause for NotWhole {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some("numbers look like `12`, `1_000`, `1e6` or `10^18`".to_owned())
    }
}

impl FromStr for Integer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let power = Power::read(unsigned).ok_or_else(|| NotWhole(text.to_owned()).into_error())?;
        let magnitude = power.value().ok_or_else(|| {
            let shown = if text.len() > 40 { "a number".to_owned() } else { format!("`{text}`") };
            Limit::NumberDigits(shown).into_error()
        })?;
        Ok(Self(if text.starts_with('-') { -magnitude } else { magnitude.into() }))
    }
}

/// `factor * base ^ exponent`, which covers every way to type a number.
struct Power {
    factor: UBig,
    base: UBig,
    exponent: UBig,
}

impl Power {
    fn read(text: &str) -> Option<Self> {
        if let Some((base, exponent)) = text.split_once('^') {
            return Some(Self {
                factor: UBig::ONE,
                base: digits(base)?,
                exponent: digits(exponent)?,
            });
        }
        let (factor, exponent) = match text.split_once(['e', 'E']) {
            None => (digits(text)?, UBig::ZERO),
            Some((mantissa, exponent)) => {
                let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
                let decimals = decimals.trim_end_matches('0');
                let places = decimals.bytes().filter(u8::is_ascii_digit).count();
                let exponent = IBig::from(digits(exponent)?) - places;
                (digits(&[whole, decimals].concat())?, exponent.try_into().ok()?)
            }
        };
        Some(Self { factor, base: 10u8.into(), exponent })
    }

    /// `None` past the limit, which is judged before any long multiplication.
    fn value(self) -> Option<UBig> {
        let most_bits = bits_for_digits(NUMBER_DIGITS);
        let power = if self.base <= UBig::ONE {
            if self.exponent.is_zero() { UBig::ONE } else { self.base }
        } else {
            let exponent = usize::try_from(self.exponent).ok()?;
            let least_bits = exponent.checked_mul(self.base.bit_len() - 1)?;
            (least_bits <= most_bits).then(|| self.base.pow(exponent))?
        };
        Some(self.factor * power).filter(|value| value.bit_len() <= most_bits)
    }
}

fn digits(text: &str) -> Option<UBig> {
    let well_formed = text.starts_with(|c: char| c.is_ascii_digit())
        && text.bytes().all(|b| b.is_ascii_digit() || b == b'_');
    well_formed.then(|| text.replace('_', "").parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn every_spelling_is_read() {
        let spellings =
            [("+7", 7), ("1_000", 1000), ("2.50E3", 2500), ("-2^3", -8), ("0^0", 1), ("1^99", 1)];
        for (text, value) in spellings {
            assert_eq!(text.parse::<Integer>().unwrap(), value.into(), "{text}");
        }
    }

    #[test]
    fn bytes_are_the_shortest_twos_complement() {
        let near_powers = (0..127).flat_map(|bits| [-1, 0, 1].map(|step| (1i128 << bits) + step));
        for number in near_powers.flat_map(|number| [number, -number]) {
            let bytes = Integer::from(number).to_signed_bytes_le();
            let sign_bits = number.leading_zeros().max(number.leading_ones()) as usize;
            assert_eq!(bytes, number.to_le_bytes()[..(128 - sign_bits) / 8 + 1], "{number}");
            assert_eq!(Integer::from_signed_bytes_le(&number.to_le_bytes()), number.into());
        }
        for text in ["2^128", "-2^128", "-2^191", "2^191", "-2^192", "-3^500", "0"] {
            let number: Integer = text.parse().unwrap();
            assert_eq!(Integer::from_signed_bytes_le(&number.to_signed_bytes_le()), number);
        }
        assert_eq!(Integer::from_signed_bytes_le(&[]), 0.into());
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "-", "1.5", "1.25e1", "1e-3", "e5", "_1", "1,000", "0x10", "2^", "--1"] {
            assert_eq!(text.parse::<Integer>().unwrap_err().kind(), ErrorKind::BadInput, "{text}");
        }
        for text in ["1e99999999999999999999999", "10^1000000000"] {
            assert_eq!(text.parse::<Integer>().unwrap_err().kind(), ErrorKind::Limit, "{text}");
        }
    }
}
