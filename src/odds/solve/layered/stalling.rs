//! Checks that the players cannot make sure of staying in a block for ever.
//!
//! A position *escapes* if, whatever is chosen, its turn may end the game, leave the block, or move
//! to a position that escapes. That is a least fixed point, and those outside it form an end
//! component. Threads see one another's findings as they come, which cannot change the result.

use std::sync::atomic::{AtomicU64, Ordering};

use super::problem::Known;
use crate::odds::layers::lanes::{LANES, Mask, each, first_lanes, has, place_of};
use crate::odds::layers::turns::{Kind, Turns};
use crate::vector::vectorized;

/// For each batch, the lanes that are not yet known to escape.
pub(super) struct Suspects(Vec<AtomicU64>);

impl Suspects {
    pub(super) fn all(positions: usize) -> Self {
        let batch = |first: usize| first_lanes(LANES.min(positions - first)).into();
        Self((0..positions).step_by(LANES).map(batch).collect())
    }

    pub(super) fn of(&self, batch: usize) -> Mask {
        self.0[batch].load(Ordering::Relaxed)
    }

    pub(super) fn count(&self) -> u64 {
        (0..self.0.len()).map(|batch| u64::from(self.of(batch).count_ones())).sum()
    }

    /// Strikes out all of the batch that can be shown to escape. `escapes` is a buffer.
    pub(super) fn clear(
        &self,
        batch: usize,
        turns: &Turns,
        known: Known<'_>,
        escapes: &mut Vec<Mask>,
    ) {
        vectorized(
            #[inline(always)]
            || {
                // Most moves lead to an earlier position. If each lane escapes given that those
                // before it do, then all do.
                escapes.clear();
                if self.still_suspect(batch, true, turns, known, escapes) == 0 {
                    return self.0[batch].store(0, Ordering::Relaxed);
                }
                escapes.clear();
                loop {
                    let left = self.still_suspect(batch, false, turns, known, escapes);
                    if self.0[batch].swap(left, Ordering::Relaxed) == left || left == 0 {
                        return;
                    }
                }
            },
        );
    }

    /// Adds to `escapes` the lanes that escape from each step, and gives those that do not.
    #[inline(always)]
    fn still_suspect(
        &self,
        batch: usize,
        trusts_earlier: bool,
        turns: &Turns,
        known: Known<'_>,
        escapes: &mut Vec<Mask>,
    ) -> Mask {
        let suspects = self.of(batch);
        let is_suspect = |position: usize, lane: usize| {
            let is_earlier = position.wrapping_sub(batch * LANES) < lane;
            has(self.of(position / LANES), position % LANES) & !(trusts_earlier & is_earlier)
        };
        escapes.resize(turns.steps.len(), 0);
        for (at, step) in turns.steps.iter().enumerate() {
            let open = step.lanes & suspects & !escapes[at];
            let branches = turns.branches[step.branches()].iter();
            escapes[at] |= match step.kind {
                Kind::Move { first_target, .. } => {
                    let (targets, mut lanes) = (&turns.targets[first_target as usize..], open);
                    for lane in each(open) {
                        if let Some(own) = known.own_number(targets[place_of(lane, step.lanes)]) {
                            lanes ^= Mask::from(is_suspect(own as usize, lane)) << lane;
                        }
                    }
                    lanes
                }
                Kind::Finish(_) => open,
                Kind::Choice(_) => {
                    branches.fold(open, |all, it| all & (escapes[it.to as usize] | !it.lanes))
                }
                _ => branches.fold(0, |any, it| any | escapes[it.to as usize] & it.lanes),
            };
        }
        suspects & !escapes[turns.steps.len() - 1]
    }
}
