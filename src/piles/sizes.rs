//! The sizes that piles may start with.

use std::str::FromStr;

use dashu_int::UBig;

use super::error::PilesError;
use crate::error::{Cause, Error, Result};
use crate::number::Integer;

/// The sizes that a pile may start with, both ends included. It parses from `1..9` or `5`.
///
/// ```
/// use evenhand::piles::Sizes;
///
/// assert_eq!("1..1e3".parse::<Sizes>()?, Sizes::new(1, 1000)?);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Sizes {
    pub(super) low: UBig,
    /// One more than the largest size.
    pub(super) end: UBig,
    pub(super) piles: u64,
}

impl Sizes {
    /// One pile of any size from `low` to `high`.
    ///
    /// # Errors
    ///
    /// If `low` is below 0, or above `high`.
    pub fn new(low: impl Into<Integer>, high: impl Into<Integer>) -> Result<Self> {
        let (low, high) = (low.into(), high.into());
        Self::between(&low, &high, || format!("{low}..{high}"))
    }

    /// For [`count`](super::count): this many piles, each with any of the sizes.
    #[must_use]
    pub fn piles(mut self, count: u64) -> Self {
        self.piles = count;
        self
    }

    fn between(low: &Integer, high: &Integer, typed: impl Fn() -> String) -> Result<Self> {
        match [low, high].map(|bound| UBig::try_from(bound.0.clone())) {
            [Ok(low), Ok(high)] if low <= high => Ok(Self { low, end: high + 1u8, piles: 1 }),
            [Ok(_), Ok(_)] => Err(PilesError::Backwards(typed()).into_error()),
            _ => Err(PilesError::Negative(typed()).into_error()),
        }
    }

    pub(crate) fn len(&self) -> UBig {
        &self.end - &self.low
    }

    pub(super) fn high(&self) -> UBig {
        &self.end - 1u8
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        if low.trim().is_empty() || high.trim().is_empty() {
            return Err(PilesError::OpenEnded(text.to_owned()).into_error());
        }
        Self::between(&low.parse()?, &high.parse()?, || text.to_owned())
    }
}

/// One range for each text, or with `piles`, one range that many times.
///
/// # Errors
///
/// If a range is mistyped, or `piles` comes with several.
pub fn read(typed: &[String], piles: Option<u64>) -> Result<Vec<Sizes>> {
    if piles.is_some() && typed.len() > 1 {
        return Err(PilesError::RepeatsSeveral(typed.len()).into_error());
    }
    typed.iter().map(|range| Ok(range.parse::<Sizes>()?.piles(piles.unwrap_or(1)))).collect()
}

/// The sizes from the smallest in the ranges to the largest, but only the first `most`.
pub fn first_sizes(ranges: &[Sizes], most: u64) -> Option<Sizes> {
    let low = ranges.iter().map(|range| &range.low).min()?.clone();
    let end = ranges.iter().map(|range| &range.end).max()?.clone().min(&low + most);
    Some(Sizes { low, end, piles: 1 })
}
