//! A map from two numbers to a third: a matrix if it is small or well filled, and hashed otherwise.

use crate::collections::Map;

/// What an entry holds until it is set.
pub(crate) const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) enum PairMap {
    Whole { columns: usize, entries: Vec<u32> },
    Hashed(Map<(u32, u32), u32>),
}

impl PairMap {
    /// At most `filled` entries will be set at once.
    pub(crate) fn new(rows: usize, columns: usize, filled: usize) -> Self {
        if rows as u64 * columns as u64 <= (8 * filled as u64).max(1 << 16) {
            Self::Whole { columns, entries: vec![NONE; rows * columns] }
        } else {
            Self::Hashed(Map::default())
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, row: u32, column: u32) -> u32 {
        match self {
            Self::Whole { columns, entries } => entries[row as usize * columns + column as usize],
            Self::Hashed(entries) => entries.get(&(row, column)).copied().unwrap_or(NONE),
        }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, row: u32, column: u32, value: u32) {
        match self {
            Self::Whole { columns, entries } => {
                entries[row as usize * *columns + column as usize] = value;
            }
            Self::Hashed(entries) if value == NONE => _ = entries.remove(&(row, column)),
            Self::Hashed(entries) => _ = entries.insert((row, column), value),
        }
    }
}

/// How often each two players have met, whichever is named first.
#[derive(Clone, Debug)]
pub(crate) struct PairCounts(
    /// Each count less one, in wrapping arithmetic, so that an entry that is not set means 0.
    PairMap,
);

impl PairCounts {
    /// With room for about that many pairs. Among up to 2,048 players every pair has an entry of its
    /// own anyway, which is quicker than hashing.
    pub(crate) fn new(players: usize, pairs: usize) -> Self {
        Self(PairMap::new(players, players, pairs.max(1 << 19)))
    }

    #[inline(always)]
    pub(crate) fn get(&self, a: u32, b: u32) -> u32 {
        self.0.get(a.min(b), a.max(b)).wrapping_add(1)
    }

    /// Gives the count from before.
    #[inline(always)]
    pub(crate) fn add(&mut self, a: u32, b: u32, by: i32) -> u32 {
        let before = self.get(a, b);
        self.0.set(a.min(b), a.max(b), before.wrapping_add_signed(by - 1));
        before
    }
}
