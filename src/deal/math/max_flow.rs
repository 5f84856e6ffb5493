//! Maximum flow in a bipartite graph, by breadth-first augmenting paths (Edmonds and Karp).
//!
//! It takes a demand for each *left* node, a capacity for each *right* node, and a function that
//! tells which edges exist. An edge carries one unit at most. It gives each left node as many
//! distinct right nodes as it demands, or else a [`HallViolator`], which proves that this cannot be.
//!
//! The edges are never listed, since nearly all may exist: 100,000 players would have 10^10. A
//! search looks only at the right nodes that it has not reached yet, so each test of an edge
//! either reaches a new node or hits a ban.
//!
//! Which flow is found depends on the order of every list in this file, and seeded deals depend on
//! which flow is found. So `remove` may not become `swap_remove`, nor the other way round.

use std::collections::VecDeque;

use crate::error::Result;
use crate::work::Control;

/// Left nodes that demand more than they can get, and the right nodes that they have filled, both
/// in order. By Hall's theorem there is such a set whenever the demands cannot be met.
#[derive(Debug)]
pub(crate) struct HallViolator {
    pub(crate) left: Vec<u32>,
    pub(crate) right: Vec<u32>,
}

impl HallViolator {
    fn new(mut left: Vec<u32>, mut right: Vec<u32>) -> Self {
        left.sort_unstable();
        right.sort_unstable();
        Self { left, right }
    }
}

/// A flow in the making.
pub(crate) struct MaxFlow<F> {
    has_edge: F,
    /// For each left node, the demand that is still unmet.
    demands: Vec<u32>,
    /// For each right node, the capacity that is still spare.
    capacities: Vec<u32>,
    /// For each left node, the right nodes that it holds.
    pub(crate) matched: Vec<Vec<u32>>,
    /// For each right node, the left nodes that hold it. Searches go through these from the front,
    /// so removals are mostly near the front too.
    holders: Vec<VecDeque<u32>>,
}

/// What the searches for augmenting paths keep from one to the next.
struct PathSearch {
    /// The right nodes with spare capacity.
    unsaturated: Vec<u32>,
    /// Where to look first in `unsaturated`, so that banned nodes do not pile up at its front.
    cursor: usize,
    /// The right nodes. The current search has not reached the first `unreached` of them.
    right_nodes: Vec<u32>,
    unreached: usize,
    /// Marks are times on this clock, so that none ever has to be cleared.
    clock: u64,
    /// For each left node, when the search began that last queued it.
    queued_at: Vec<u64>,
    /// For each right node, when it was last marked as held by the left node in hand.
    held_at: Vec<u64>,
    /// For each right node, how many of its first holders have no edge to an unsaturated node.
    failed_holders: Vec<usize>,
    /// The current search's queue, which is also its tree. The first entry is the root.
    queue: Vec<Reached>,
}

/// A left node that a search has reached.
#[derive(Clone, Copy)]
struct Reached {
    left: u32,
    /// The right node that it would hand to its parent.
    gives_up: u32,
    /// An index into the queue.
    parent: usize,
}

impl<F: Fn(u32, u32) -> bool> MaxFlow<F> {
    /// An empty flow. `has_edge` takes a left node and a right node.
    pub(crate) fn new(demands: Vec<u32>, capacities: Vec<u32>, has_edge: F) -> Self {
        let matched = vec![Vec::new(); demands.len()];
        let holders = vec![VecDeque::new(); capacities.len()];
        Self { has_edge, demands, capacities, matched, holders }
    }

    /// Starts from this edge if it can be used. No edge may be suggested twice.
    pub(crate) fn suggest(&mut self, left: u32, right: u32) {
        if self.demands[left as usize] > 0
            && self.capacities[right as usize] > 0
            && (self.has_edge)(left, right)
        {
            self.demands[left as usize] -= 1;
            self.capacities[right as usize] -= 1;
            self.link(left, right);
        }
    }

    /// Meets every demand, or stops at the first that cannot be met. No right node ends with fewer
    /// holders than it began with.
    pub(crate) fn saturate(&mut self, control: &Control) -> Result<Option<HallViolator>> {
        let mut search = self.new_search();
        for left in 0..self.demands.len() as u32 {
            if !self.meet_demand(left, &mut search, control)? {
                let left = search.queue.iter().map(|reached| reached.left).collect();
                let right = search.right_nodes.split_off(search.unreached);
                return Ok(Some(HallViolator::new(left, right)));
            }
        }
        Ok(None)
    }

    /// Meets all the demands that can be met, so that the violator is one side of a minimum cut.
    pub(crate) fn minimum_cut(&mut self, control: &Control) -> Result<Option<HallViolator>> {
        let (mut search, mut right) = (self.new_search(), Vec::new());
        let mut is_cut_off = vec![false; self.demands.len()];
        for left in 0..self.demands.len() as u32 {
            // No later path can lead out of what a failed search has reached.
            if !is_cut_off[left as usize] && !self.meet_demand(left, &mut search, control)? {
                search.queue.iter().for_each(|reached| is_cut_off[reached.left as usize] = true);
                right.append(&mut search.right_nodes.split_off(search.unreached));
            }
        }
        let left: Vec<u32> =
            (0..is_cut_off.len() as u32).filter(|&left| is_cut_off[left as usize]).collect();
        Ok((!left.is_empty()).then(|| HallViolator::new(left, right)))
    }

    fn new_search(&self) -> PathSearch {
        let right_nodes = 0..self.capacities.len() as u32;
        let is_unsaturated = |&right: &u32| self.capacities[right as usize] > 0;
        PathSearch {
            unsaturated: right_nodes.clone().filter(is_unsaturated).collect(),
            cursor: 0,
            right_nodes: right_nodes.collect(),
            unreached: 0,
            clock: 0,
            queued_at: vec![0; self.demands.len()],
            held_at: vec![0; self.capacities.len()],
            failed_holders: vec![0; self.capacities.len()],
            queue: Vec::new(),
        }
    }

    fn meet_demand(
        &mut self,
        left: u32,
        search: &mut PathSearch,
        control: &Control,
    ) -> Result<bool> {
        for _ in 0..std::mem::take(&mut self.demands[left as usize]) {
            control.check_cancelled()?;
            if !self.augment(left, search) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Gives `root` one more right node, if any augmenting path starts there.
    fn augment(&mut self, root: u32, search: &mut PathSearch) -> bool {
        search.clock += 1;
        let start = search.clock;
        search.unreached = search.right_nodes.len();
        search.queued_at[root as usize] = start;
        search.queue.clear();
        search.queue.push(Reached { left: root, gives_up: 0, parent: 0 });
        if self.finish_at_last(search) {
            return true;
        }
        let mut parent = 0;
        while let Some(&Reached { left, .. }) = search.queue.get(parent) {
            let (mut held, mut at) = (self.mark_held(left, search), 0);
            while at < search.unreached {
                let right = search.right_nodes[at];
                if search.held_at[right as usize] == held || !(self.has_edge)(left, right) {
                    at += 1;
                    continue;
                }
                search.unreached -= 1;
                search.right_nodes.swap(at, search.unreached);
                if self.finish_at_a_holder(right, parent, search) {
                    return true;
                }
                for &holder in &self.holders[right as usize] {
                    if std::mem::replace(&mut search.queued_at[holder as usize], start) != start {
                        search.queue.push(Reached { left: holder, gives_up: right, parent });
                    }
                }
                // Trying the holders may have written over this node's marks.
                if search.clock != held {
                    held = self.mark_held(left, search);
                }
            }
            parent += 1;
        }
        false
    }

    /// Tries to end the path at each holder of `right` in turn, but at none that has failed before:
    /// right nodes only fill up, so a holder with no edge to an unsaturated one never gets one.
    fn finish_at_a_holder(&mut self, right: u32, parent: usize, search: &mut PathSearch) -> bool {
        while let Some(&holder) =
            self.holders[right as usize].get(search.failed_holders[right as usize])
        {
            search.queue.push(Reached { left: holder, gives_up: right, parent });
            if self.finish_at_last(search) {
                return true;
            }
            search.queue.pop();
            search.failed_holders[right as usize] += 1;
        }
        false
    }

    /// If the last node in the queue has an unused edge to an unsaturated node, it takes that, and
    /// each node on the way back to the root hands one to its parent.
    fn finish_at_last(&mut self, search: &mut PathSearch) -> bool {
        let mut entry = search.queue.len() - 1;
        let (left, count) = (search.queue[entry].left, search.unsaturated.len());
        let held = self.mark_held(left, search);
        let is_free = |&at: &usize| {
            let right = search.unsaturated[at];
            search.held_at[right as usize] != held && (self.has_edge)(left, right)
        };
        let from = search.cursor.min(count);
        let Some(at) = (from..count).chain(0..from).find(is_free) else { return false };
        let mut right = search.unsaturated[at];
        search.cursor = at + 1;
        self.capacities[right as usize] -= 1;
        if self.capacities[right as usize] == 0 {
            search.unsaturated.swap_remove(at);
        }
        loop {
            let Reached { left, gives_up, parent } = search.queue[entry];
            self.link(left, right);
            if entry == 0 {
                return true;
            }
            self.unlink(left, gives_up, &mut search.failed_holders[gives_up as usize]);
            (right, entry) = (gives_up, parent);
        }
    }

    /// Marks the right nodes that `left` holds, and gives the mark.
    fn mark_held(&self, left: u32, search: &mut PathSearch) -> u64 {
        search.clock += 1;
        for &right in &self.matched[left as usize] {
            search.held_at[right as usize] = search.clock;
        }
        search.clock
    }

    fn link(&mut self, left: u32, right: u32) {
        self.matched[left as usize].push(right);
        self.holders[right as usize].push_back(left);
    }

    /// `failed` is how many of the first holders of `right` have failed. `left` is mostly the next.
    fn unlink(&mut self, left: u32, right: u32, failed: &mut usize) {
        self.matched[left as usize].retain(|&other| other != right);
        let holders = &mut self.holders[right as usize];
        let found = (*failed..holders.len()).chain(0..*failed).find(|&at| holders[at] == left);
        if let Some(at) = found {
            holders.remove(at);
            *failed -= usize::from(at < *failed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_holder_makes_way_or_the_shortage_is_named() {
        // Left nodes 1 and 2 have only right node 0.
        let has_edge = |left, right| left == 0 || right == 0;
        let mut flow = MaxFlow::new(vec![1, 1], vec![1, 1], has_edge);
        assert!(flow.saturate(&Control::new()).unwrap().is_none());
        assert_eq!(flow.matched, [[1], [0]]);

        let mut flow = MaxFlow::new(vec![1, 1, 1], vec![1, 2], has_edge);
        let violator = flow.saturate(&Control::new()).unwrap().unwrap();
        assert_eq!((violator.left, violator.right), (vec![1, 2], vec![0]));
    }
}
