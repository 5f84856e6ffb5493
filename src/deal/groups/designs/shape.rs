//! What a design is.

/// For each round and player, their group. No two players share a group twice.
pub(crate) type Design = Vec<Vec<u32>>;

/// So many groups, each of this size, which is at least 2.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub(super) groups: usize,
    pub(super) size: usize,
}

impl Shape {
    pub(super) fn players(self) -> usize {
        self.groups * self.size
    }

    /// With more, a player would run out of strangers.
    pub(super) fn most_rounds(self) -> usize {
        if self.size > self.groups { 1 } else { (self.players() - 1) / (self.size - 1) }
    }
}
