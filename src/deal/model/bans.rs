//! The items that a player may not have in any round.

/// Up to this many pairs of a player and an item, each has a bit.
const MOST_BITS: u64 = 1 << 28;

/// Bans come from `never` lists, from history, and from groups where the players draw each other.
/// Groups are not spelled out as lists, since one large group would take quadratic memory.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub(crate) struct Bans {
    /// For each player, the banned items in order. Empty if nobody has any.
    lists: Vec<Vec<u32>>,
    /// If the items are the players, each one's group. A player with no group is a group of one,
    /// which is what keeps them from drawing themselves.
    groups: Vec<u32>,
    /// The lists again as a bit matrix, for speed. Empty if there are too many pairs, or no lists.
    bits: Vec<u64>,
    words_each: usize,
}

impl Bans {
    pub(crate) fn new(mut lists: Vec<Vec<u32>>, groups: Vec<u32>, items: usize) -> Self {
        for list in &mut lists {
            list.sort_unstable();
            list.dedup();
        }
        if lists.iter().all(Vec::is_empty) {
            lists = Vec::new();
        }
        let (mut bits, words_each) = (Vec::new(), items.div_ceil(64));
        if lists.len() as u64 * items as u64 <= MOST_BITS {
            bits.resize(lists.len() * words_each, 0);
            for (words, list) in bits.chunks_mut(words_each.max(1)).zip(&lists) {
                list.iter().for_each(|&item| words[item as usize / 64] |= 1 << (item % 64));
            }
        }
        Self { lists, groups, bits, words_each }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lists.is_empty() && self.groups.is_empty()
    }

    /// The player's banned items, apart from their group.
    pub(crate) fn listed(&self, player: u32) -> &[u32] {
        self.lists.get(player as usize).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn groups(&self) -> &[u32] {
        &self.groups
    }

    #[inline(always)]
    pub(crate) fn is_listed(&self, player: u32, item: u32) -> bool {
        if self.bits.is_empty() {
            return self.listed(player).binary_search(&item).is_ok();
        }
        self.bits[player as usize * self.words_each + item as usize / 64] >> (item % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn share_a_group(&self, player: u32, other: u32) -> bool {
        !self.groups.is_empty() && self.groups[player as usize] == self.groups[other as usize]
    }

    #[inline(always)]
    pub(crate) fn allow(&self, player: u32, item: u32) -> bool {
        !self.share_a_group(player, item) && !self.is_listed(player, item)
    }
}
