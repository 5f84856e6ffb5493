//! How many starts each player wins.

use crate::number::Integer;
use crate::piles::basis::Basis;

/// How many starts each player wins with best play. [`count`](crate::piles::count) has an example.
#[derive(Clone, Debug, Eq)]
pub struct Starts {
    pub(super) first: Integer,
    pub(super) second: Integer,
    pub(super) total: Integer,
    pub(super) basis: Basis,
    // The options that a report of the counts has to mention.
    pub(crate) misere: bool,
    pub(crate) unordered: bool,
    pub(crate) modulus: Option<Integer>,
}

/// Two results are equal if their counts and their bases are, whatever the options were.
impl PartialEq for Starts {
    fn eq(&self, other: &Starts) -> bool {
        (&self.first, &self.second, &self.total, &self.basis)
            == (&other.first, &other.second, &other.total, &other.basis)
    }
}

impl Starts {
    /// The starts that the first player wins.
    pub fn first(&self) -> &Integer {
        &self.first
    }

    /// The starts that the second player wins.
    pub fn second(&self) -> &Integer {
        &self.second
    }

    /// All the starts.
    pub fn total(&self) -> &Integer {
        &self.total
    }

    /// What the counts rest on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }
}
