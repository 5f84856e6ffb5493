//! How a pile game is played and counted, and how far the work may go.

use crate::number::Integer;
use crate::work::Control;

/// Settings for questions about piles. Each says which questions it bears on.
///
/// ```
/// use evenhand::piles::{self, Options, Sizes};
///
/// let hands = [Sizes::new(0, 29)?.piles(3)];
/// let options = Options::new().unordered(true).modulus(1000);
/// let starts = piles::count(&"take:squares".parse()?, &hands, &options)?;
/// assert_eq!(starts.second(), &160.into());
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) misere: bool,
    pub(crate) unordered: bool,
    pub(crate) modulus: Option<Integer>,
    pub(crate) no_period: bool,
    pub(crate) up_to: Option<u64>,
    pub(crate) control: Control,
}

impl Options {
    /// Whoever cannot move loses, and counts are exact, of piles in order.
    pub fn new() -> Self {
        Self::default()
    }

    /// For [`count`](crate::piles::count) and [`moves`](crate::piles::moves): whoever cannot move wins.
    #[must_use]
    pub fn misere(mut self, misere: bool) -> Self {
        self.misere = misere;
        self
    }

    /// For [`count`](crate::piles::count): starts that differ only in the order of their piles are one.
    #[must_use]
    pub fn unordered(mut self, unordered: bool) -> Self {
        self.unordered = unordered;
        self
    }

    /// For [`count`](crate::piles::count): gives the counts' remainders after division by this.
    #[must_use]
    pub fn modulus(mut self, modulus: impl Into<Integer>) -> Self {
        self.modulus = Some(modulus.into());
        self
    }

    /// For [`values`](crate::piles::values): computes every value, even once a period could be proven.
    #[must_use]
    pub fn no_period(mut self, no_period: bool) -> Self {
        self.no_period = no_period;
        self
    }

    /// For [`period`](crate::piles::period): the largest pile to compute in looking for a proof.
    #[must_use]
    pub fn up_to(mut self, size: u64) -> Self {
        self.up_to = Some(size);
        self
    }

    /// Limits the work, and lets another thread stop it.
    #[must_use]
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }
}
