//! Who is still in, whose turn it is, and which way play goes.

use crate::collections::heap_bytes;
use crate::limits::PLAYERS;

/// The players are numbered `0..size`: by seat in a narrated game, and from the current player on
/// in a stored position.
#[derive(Clone, Debug, Default, Eq, Hash, PartialEq)]
pub(crate) struct Ring {
    pub(super) size: u32,
    pub(super) me: u32,
    pub(super) reversed: bool,
    /// Those who have left, in rising order. It is nearly always empty in a stored position.
    pub(super) out: Vec<u32>,
}

impl Ring {
    pub(super) fn reset(&mut self, size: u32) {
        self.size = size;
        self.me = 0;
        self.reversed = false;
        self.out.clear();
    }

    /// Two players, of whom the second is to play if `handed_over`.
    pub(crate) fn pair(handed_over: bool) -> Self {
        Self { size: 2, me: handed_over.into(), ..Self::default() }
    }

    pub(crate) fn me(&self) -> u32 {
        self.me
    }

    pub(crate) fn size(&self) -> usize {
        self.size as usize
    }

    pub(crate) fn seated(&self) -> usize {
        self.size() - self.out.len()
    }

    pub(super) fn is_in(&self, player: u32) -> bool {
        self.out.binary_search(&player).is_err()
    }

    /// Whether the player was still in.
    pub(super) fn remove(&mut self, player: u32) -> bool {
        self.out.binary_search(&player).map_err(|at| self.out.insert(at, player)).is_err()
    }

    /// The nearest player who is still in, which for a lone player is themselves.
    #[inline]
    pub(super) fn neighbour(&self, of: u32, forward: bool) -> Option<u32> {
        if self.out.is_empty() {
            return Some(self.along(of, 1, forward));
        }
        self.walk(of, forward).skip(1).chain([of]).find(|&player| self.is_in(player))
    }

    /// Those still in, from `me` on in the direction of play.
    pub(crate) fn everyone(&self) -> impl Iterator<Item = u32> {
        self.walk(self.me, true).filter(|&player| self.is_in(player))
    }

    /// Once round all the places, starting at `from`.
    fn walk(&self, from: u32, forward: bool) -> impl Iterator<Item = u32> {
        (0..self.size).map(move |distance| self.along(from, distance, forward))
    }

    /// The player so many places on from another, counting those who have left.
    #[inline(always)]
    pub(super) fn along(&self, from: u32, distance: u32, forward: bool) -> u32 {
        let place =
            if forward != self.reversed { from + distance } else { from + self.size - distance };
        if place >= self.size { place - self.size } else { place }
    }

    /// A number that only an equal ring has, if nobody has left.
    pub(crate) fn code(&self) -> Option<u32> {
        const _: () = assert!(PLAYERS < 1 << 15);
        self.out.is_empty().then(|| self.size << 16 | self.me << 1 | u32::from(self.reversed))
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.out)
    }
}
