//! The distinct shapes that exploring has met.

use hashbrown::HashTable;

use crate::collections::{IdVec, Set, hash_of};
use crate::odds::turn::exit::{ExitId, ExitTable};
use crate::odds::turn::shape::{Shape, ShapeId};

/// The workers share it under a lock. Its numbers depend on timing, so no figure may.
#[derive(Debug, Default)]
pub(super) struct ShapeTable {
    pub(super) shapes: IdVec<ShapeId, Shape>,
    /// Each shape's number, and its [`short_hash`].
    ids: HashTable<(ShapeId, u32)>,
    /// The shapes and exits that [`Self::new_bytes`] has counted.
    is_counted: IdVec<ShapeId, bool>,
    counted_exits: Set<ExitId>,
}

/// Worked out before the lock is taken.
pub(super) fn short_hash(shape: &Shape) -> u32 {
    (hash_of(shape) >> 32) as u32
}

impl ShapeTable {
    pub(super) fn intern(&mut self, shape: Shape, hash: u32) -> ShapeId {
        let Self { shapes, ids, is_counted, .. } = self;
        let is_same = |&(id, its_hash): &(ShapeId, u32)| its_hash == hash && shapes[id] == shape;
        let entry = ids.entry(hash_of(hash), is_same, |&(_, hash)| hash_of(hash));
        let add = || {
            is_counted.push(false);
            (shapes.push(shape), hash)
        };
        entry.or_insert_with(add).get().0
    }

    /// The memory of the shape and its exits, as far as no earlier call has given it. Counting a
    /// shape at the first position that has it, and not when a thread finds it, makes the sum the
    /// same in every run.
    #[inline]
    pub(super) fn new_bytes(&mut self, id: ShapeId, exits: &ExitTable) -> usize {
        if std::mem::replace(&mut self.is_counted[id], true) {
            return 0;
        }
        let shape = &self.shapes[id];
        let new_exits = shape.exits.iter().filter(|&&exit| self.counted_exits.insert(exit));
        let exit_bytes: usize = new_exits.map(|&exit| exits.bytes_of(exit)).sum();
        shape.bytes() + 4 * size_of::<(ShapeId, u32)>() + exit_bytes
    }
}
