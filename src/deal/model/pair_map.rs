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
