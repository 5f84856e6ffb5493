//! The sizes that piles may start with.

use std::str::FromStr;

use dashu_int::UBig;

use crate::error::{Cause, Error, Result};
use crate::number::Integer;
use crate::piles::error::PilesError;

/// The sizes that a pile may start with, both ends included. It parses from `1..9` or `5`.
///
/// ```
/// use evenhand::piles::Sizes;
///
/// assert_eq!("1..1e3".parse::<Sizes>()?, Sizes::new(1, 1000)?);
///
/// let sizes = Sizes::new(4, 6)?;
/// assert_eq!((sizes.low(), sizes.high()), (4.into(), 6.into()));
/// assert!(sizes.iter().eq([4, 5, 6].map(Into::into)));
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Sizes {
    pub(crate) low: UBig,
    /// One more than the largest size.
    pub(crate) end: UBig,
    pub(crate) piles: u64,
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

    /// For [`count`](crate::piles::count): this many piles, each with any of the sizes.
    #[must_use]
    pub fn piles(mut self, count: u64) -> Self {
        self.piles = count;
        self
    }

    /// The smallest size.
    pub fn low(&self) -> Integer {
        Integer(self.low.clone().into())
    }

    /// The largest size.
    pub fn high(&self) -> Integer {
        Integer(self.largest().into())
    }

    /// The sizes, from the smallest on.
    pub fn iter(&self) -> impl Iterator<Item = Integer> + '_ {
        self.each().map(|size| Integer(size.into()))
    }

    pub(crate) fn each(&self) -> impl Iterator<Item = UBig> + '_ {
        let next = |size: &UBig| Some(size + 1u8).filter(|next| *next < self.end);
        std::iter::successors(Some(self.low.clone()), next)
    }

    /// `typed` gives the range as a message is to show it.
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

    pub(crate) fn largest(&self) -> UBig {
        &self.end - 1u8
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(range) = undashed(text) {
            return Err(PilesError::Dashed { typed: text.to_owned(), range }.into_error());
        }
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        if low.trim().is_empty() || high.trim().is_empty() {
            return Err(PilesError::OpenEnded(text.to_owned()).into_error());
        }
        Self::between(&low.parse()?, &high.parse()?, || text.to_owned())
    }
}

/// `1..3` for `1-3` or `3-1`.
fn undashed(text: &str) -> Option<String> {
    let (first, second) = text.split_once(['-', '–'])?;
    let end = |text: &str| text.parse::<Integer>().ok().filter(|end| *end >= 0.into());
    let (low, high) = if end(first)? <= end(second)? { (first, second) } else { (second, first) };
    Some(format!("{}..{}", low.trim(), high.trim()))
}
