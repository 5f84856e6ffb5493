//! Take-away games: who wins from how many starts.

use std::str::FromStr;

use dashu_base::BitTest;
use dashu_int::IBig;

use crate::error::{Cause, Error, Result};
use crate::limits::{Limit, NUMBER_DIGITS};
use crate::number::{Integer, bits_for_digits};

#[derive(Debug, thiserror::Error)]
enum PilesError {
    #[error("there is no pile rule `{0}`")]
    UnknownRule(String),
    #[error("`{0}` has a pile of less than nothing")]
    Negative(String),
    #[error("the range `{0}` runs backwards")]
    Backwards(String),
    #[error("the range `{0}` lacks an end")]
    OpenEnded(String),
}

impl Cause for PilesError {
    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::UnknownRule(_) => "the rule is `flowers`: take one from any pile",
            Self::Negative(_) => "sizes start at 0",
            Self::Backwards(_) | Self::OpenEnded(_) => "write it as `low..high`, such as `1..9`",
        };
        Some(hint.to_owned())
    }
}

/// What a move may take.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Rule {
    /// One from any pile.
    Flowers,
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "flowers" => Ok(Self::Flowers),
            _ => Err(PilesError::UnknownRule(text.to_owned()).into_error()),
        }
    }
}

/// The sizes that one pile may start with, written `1..9` or `5`.
#[derive(Clone, Debug)]
pub struct Sizes {
    low: IBig,
    count: IBig,
}

impl Sizes {
    /// From 1 to `high`, which is none at all if `high` is less.
    pub(crate) fn up_to(high: Integer) -> Self {
        Self { low: IBig::ONE, count: high.0.max(IBig::ZERO) }
    }

    /// How many more of the sizes are even than odd.
    fn even_surplus(&self) -> i8 {
        match (self.count.bit(0), self.low.bit(0)) {
            (false, _) => 0,
            (true, false) => 1,
            (true, true) => -1,
        }
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        let refuse = |cause: fn(String) -> PilesError| Err(cause(text.to_owned()).into_error());
        if low.is_empty() || high.is_empty() {
            return refuse(PilesError::OpenEnded);
        }
        let (Integer(low), Integer(high)) = (low.parse()?, high.parse()?);
        if low < IBig::ZERO {
            refuse(PilesError::Negative)
        } else if high < low {
            refuse(PilesError::Backwards)
        } else {
            Ok(Self { count: high - &low + 1, low })
        }
    }
}

/// How many starts each player wins.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Starts {
    pub(crate) first: Integer,
    pub(crate) second: Integer,
    pub(crate) total: Integer,
}

/// Counts the starts with one pile from each range.
///
/// # Errors
///
/// If the total has too many digits.
pub fn count(rule: Rule, piles: &[Sizes]) -> Result<Starts> {
    let least_bits: usize = piles.iter().map(|pile| pile.count.bit_len().saturating_sub(1)).sum();
    if least_bits > bits_for_digits(NUMBER_DIGITS) {
        return Err(Limit::NumberDigits("the number of starts".to_owned()).into_error());
    }
    match rule {
        Rule::Flowers => Ok(flower_starts(piles)),
    }
}

/// In the flower game the first player wins just when the flowers are odd in number. Even sums
/// outnumber odd ones by the product of the piles' own surpluses of even sizes.
pub(crate) fn flower_starts(piles: &[Sizes]) -> Starts {
    let total: IBig = piles.iter().map(|pile| &pile.count).product();
    let even_surplus: i8 = piles.iter().map(Sizes::even_surplus).product();
    let first: IBig = (&total - even_surplus) / 2;
    Starts { second: Integer(&total - &first), first: Integer(first), total: Integer(total) }
}
