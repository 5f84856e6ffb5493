//! A batch of positions is worked on at once, with a *lane* for each.
//!
//! The loops here become vector instructions in a [`vectorized`](crate::vector::vectorized) caller.
//! No lane's result depends on another's, so every processor gives the same bits.

pub(crate) const LANES: usize = Mask::BITS as usize;

/// A set of lanes, as a bit for each.
pub(crate) type Mask = u64;

/// A number for each lane.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Vector<T>(pub(crate) [T; LANES]);

impl<T: Copy + Default> Default for Vector<T> {
    #[inline(always)]
    fn default() -> Self {
        Self([T::default(); LANES])
    }
}

impl<T: Copy> Vector<T> {
    /// Replaces each number with what `change` makes of its lane and of it.
    #[inline(always)]
    pub(crate) fn update(&mut self, change: impl Fn(usize, T) -> T) {
        for lane in 0..LANES {
            self.0[lane] = change(lane, self.0[lane]);
        }
    }

    /// The same, in some lanes only.
    #[inline(always)]
    pub(crate) fn update_where(&mut self, lanes: Mask, change: impl Fn(usize, T) -> T) {
        for lane in 0..LANES {
            let (old, new) = (self.0[lane], change(lane, self.0[lane]));
            self.0[lane] = std::hint::select_unpredictable(has(lanes, lane), new, old);
        }
    }
}

#[inline(always)]
pub(crate) fn has(lanes: Mask, lane: usize) -> bool {
    lanes & (1 << lane) != 0
}

/// How many of the lanes come before this one.
#[inline(always)]
pub(crate) fn place_of(lane: usize, lanes: Mask) -> usize {
    (lanes & !(Mask::MAX << lane)).count_ones() as usize
}

/// The first so many lanes, of which there is at least one.
pub(crate) fn first_lanes(count: usize) -> Mask {
    Mask::MAX >> (LANES - count)
}

#[inline(always)]
pub(crate) fn lanes_where(holds: impl Fn(usize) -> bool) -> Mask {
    let mut lanes = 0;
    for lane in 0..LANES {
        lanes |= Mask::from(holds(lane)) << lane;
    }
    lanes
}

/// The lanes of a set, in rising order.
#[inline(always)]
pub(crate) fn each(lanes: Mask) -> EachLane {
    EachLane(lanes)
}

#[derive(Clone)]
pub(crate) struct EachLane(Mask);

impl Iterator for EachLane {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        // The remainder changes nothing, and spares the caller a check of its index.
        let lane = (self.0 != 0).then(|| self.0.trailing_zeros() as usize % LANES)?;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}
