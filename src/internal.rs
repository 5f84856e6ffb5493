//! What only this project's own page and tools need. Nothing here is promised to last.

pub use crate::file::decode::decode;
pub use crate::limits::SHEET_BYTES;
pub use crate::rules::language_words;

/// Lists of names, and sheets.
pub mod deal {
    pub use crate::deal::internal::*;
}

/// Ranges of piles as people type them.
pub mod ranges {
    pub use crate::piles::internal::*;
}

/// `seed`, and then as many unrelated seeds as are wanted.
pub fn seeds_from(seed: u64) -> impl Iterator<Item = u64> {
    // Another stream than the one that `seed` itself deals from.
    let mut random = crate::random::Random::new(!seed);
    std::iter::successors(Some(seed), move |_| Some(random.next_u64()))
}
