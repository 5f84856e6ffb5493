//! One player's information sets, and the tree that they form.
//!
//! A *sequence* is one option of one set. Nobody forgets anything, so each set follows just one of
//! the player's own earlier sequences. Sequence 0 stands for having chosen nothing yet.
//!
//! ```text
//! 0 -+- holding 1 -+- 1 Check --- the other bets -+- 3 Fold
//!    |             +- 2 Bet                       +- 4 Call
//!    +- holding 2 -+- 5 Check ...
//! ```

use std::ops::Range;

use crate::collections::{Interner, heap_bytes};
use crate::number::leb128;
use crate::odds::forward::ball::{Ordered, Scalar};
use crate::rules::View;

/// A player's latest decision, and how long their view was then.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Recall {
    pub(super) sequence: u32,
    pub(super) seen: usize,
}

impl Recall {
    /// A set is known by the sequence before it, and what the player has seen since.
    pub(super) fn write_key(self, view: &View, key: &mut Vec<u8>) {
        key.clear();
        leb128::write(self.sequence.into(), key);
        for &word in &view.words[self.seen..] {
            // The sign goes last, so that small numbers of either sign are short.
            leb128::write(u128::from((word << 1 ^ word >> 63) as u64), key);
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Set {
    parent: u32,
    first: u32,
    end: u32,
}

impl Set {
    #[inline(always)]
    pub(crate) fn parent(self) -> usize {
        self.parent as usize
    }

    /// Its sequences, in the order of the ranked options.
    #[inline(always)]
    pub(crate) fn options(self) -> Range<usize> {
        self.first as usize..self.end as usize
    }
}

#[derive(Debug)]
pub(crate) struct Treeplex {
    pub(crate) seat: u32,
    /// Each comes after the set of its parent.
    pub(crate) sets: Vec<Set>,
    keys: Interner<u8>,
}

impl Treeplex {
    pub(super) fn new(seat: u32) -> Self {
        Self { seat, sets: Vec::new(), keys: Interner::default() }
    }

    pub(super) fn sequences(&self) -> usize {
        self.sets.last().map_or(1, |set| set.end as usize)
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.sets) + self.keys.bytes()
    }

    /// The set with this key, which is added if it is new. The limit on histories keeps the
    /// sequences within 32 bits.
    pub(super) fn enter(&mut self, key: &[u8], parent: u32, options: usize) -> Set {
        let (number, is_new) = self.keys.intern(key);
        if is_new {
            let first = self.sequences() as u32;
            self.sets.push(Set { parent, first, end: first + options as u32 });
        }
        self.sets[number as usize]
    }

    pub(super) fn find(&self, key: &[u8]) -> Option<Set> {
        self.keys.find(key).map(|number| self.sets[number as usize])
    }

    /// No fewer than the words of its [`news`](Self::news).
    pub(crate) fn news_length(&self, set: usize) -> usize {
        self.keys.get(set as u32).len()
    }

    /// What the player sees between the set's parent and the set.
    pub(crate) fn news(&self, set: usize) -> Vec<i64> {
        let numbers = leb128::read(self.keys.get(set as u32)).skip(1);
        numbers.map(|number| (number >> 1) as i64 ^ -(number as i64 & 1)).collect()
    }

    /// The *realisation plan*: for each sequence, the product of the player's own chances up to it.
    #[inline]
    pub(super) fn write_plan<A: Scalar>(&self, chance: impl Fn(usize) -> A, plan: &mut Vec<A>) {
        plan.resize(self.sequences(), A::whole(1));
        for set in &self.sets {
            let reach = plan[set.parent()].clone();
            set.options().for_each(|option| plan[option] = reach.times(&chance(option)));
        }
    }

    /// Adds to each sequence's own gain the most that can be gained after it. That of sequence 0 is
    /// then the value of a best response.
    pub(super) fn maximise<A: Ordered>(&self, gains: &mut [A]) {
        for set in self.sets.iter().rev() {
            let options = &gains[set.options()];
            let most = options[1..].iter().fold(options[0].clone(), A::greater);
            gains[set.parent()].add(&most);
        }
    }
}
