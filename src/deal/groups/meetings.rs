//! How often each two players have met.

use super::instance::{Instance, each_pair};
use crate::deal::model::PairMap;

/// Up to this many pairs, each has a count of its own, which is quicker than hashing.
const ALWAYS_WHOLE: u64 = 1 << 19;

#[derive(Clone, Debug)]
pub(super) struct Meetings {
    /// Each count less one, in wrapping arithmetic, so that an entry that is not set means 0.
    counts: PairMap,
    /// The meetings beyond each pair's first.
    pub(super) repeats: u64,
}

impl Meetings {
    /// With room for all of the instance's, and none yet.
    pub(super) fn none(instance: &Instance) -> Self {
        let (players, most) = (instance.players as usize, instance.meetings().max(ALWAYS_WHOLE));
        Self { counts: PairMap::new(players, players, most as usize), repeats: 0 }
    }

    pub(super) fn of_history(instance: &Instance) -> Self {
        let mut meetings = Self::none(instance);
        let pairs = instance.history.iter().flatten().flat_map(|group| each_pair(group));
        pairs.for_each(|(a, b)| _ = meetings.add(a, b));
        meetings
    }

    #[inline(always)]
    pub(super) fn count(&self, a: u32, b: u32) -> u32 {
        self.counts.get(a.min(b), a.max(b)).wrapping_add(1)
    }

    /// Gives how often they had met before.
    #[inline(always)]
    pub(super) fn add(&mut self, a: u32, b: u32) -> u32 {
        let before = self.count(a, b);
        self.counts.set(a.min(b), a.max(b), before);
        self.repeats += u64::from(before > 0);
        before
    }

    /// Gives how often they have met otherwise.
    #[inline(always)]
    pub(super) fn remove(&mut self, a: u32, b: u32) -> u32 {
        let others = self.count(a, b) - 1;
        self.counts.set(a.min(b), a.max(b), others.wrapping_sub(1));
        self.repeats -= u64::from(others > 0);
        others
    }
}
