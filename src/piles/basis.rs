//! What an answer rests on.

use crate::number::Integer;

/// Why an answer holds.
///
/// ```
/// use evenhand::piles::{self, Basis, Options};
///
/// let verdict = piles::moves(&"grundy".parse()?, [100], &Options::new())?;
/// assert_eq!(verdict.basis(), &Basis::Computed);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Basis {
    /// A formula that holds for piles of any size.
    Formula,
    /// The nim-values are proven to repeat for ever.
    Period(Period),
    /// Every nim-value up to the largest pile was computed.
    Computed,
    /// Every line of play that matters was followed to its end.
    Search,
    /// A proven recurrence gives the nim-value of a pile from that of a smaller one.
    Recurrence,
}

/// A proven repetition of the nim-values, with the least start and the least length.
///
/// ```
/// use evenhand::piles::{self, Options};
///
/// let period = piles::period(&"take:2,4,7".parse()?, &Options::new())?;
/// assert_eq!((period.start(), period.length()), (&8.into(), &3.into()));
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Period {
    pub(super) start: Integer,
    pub(super) length: Integer,
}

impl Period {
    /// The size from which every pile has the value of the pile one length larger.
    pub fn start(&self) -> &Integer {
        &self.start
    }

    /// How many values repeat.
    pub fn length(&self) -> &Integer {
        &self.length
    }
}
