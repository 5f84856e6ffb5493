//! How often each two players have met.

use super::instance::{Instance, each_pair};
use crate::deal::model::PairCounts;

#[derive(Clone, Debug)]
pub(super) struct Meetings {
    counts: PairCounts,
    /// The meetings beyond each pair's first.
    pub(super) repeats: u64,
}

impl Meetings {
    /// With room for all of the instance's, and none yet.
    pub(super) fn none(instance: &Instance) -> Self {
        let counts = PairCounts::new(instance.players as usize, instance.meetings() as usize);
        Self { counts, repeats: 0 }
    }

    pub(super) fn of_history(instance: &Instance) -> Self {
        let mut meetings = Self::none(instance);
        let pairs = instance.history.iter().flatten().flat_map(|group| each_pair(group));
        pairs.for_each(|(a, b)| _ = meetings.add(a, b));
        meetings
    }

    #[inline(always)]
    pub(super) fn count(&self, a: u32, b: u32) -> u32 {
        self.counts.get(a, b)
    }

    /// Gives how often they had met before.
    #[inline(always)]
    pub(super) fn add(&mut self, a: u32, b: u32) -> u32 {
        let before = self.counts.add(a, b, 1);
        self.repeats += u64::from(before > 0);
        before
    }

    /// Gives how often they have met otherwise.
    #[inline(always)]
    pub(super) fn remove(&mut self, a: u32, b: u32) -> u32 {
        let others = self.counts.add(a, b, -1) - 1;
        self.repeats -= u64::from(others > 0);
        others
    }
}
