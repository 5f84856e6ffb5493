//! The ways in which a turn can end.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::collections::{IdVec, Map, heap_bytes, id_type};
use crate::rules::Ring;

id_type! {
    /// An exit's number in an [`ExitTable`].
    ExitId
}

/// How a turn ends, with players numbered as they were when it began.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Exit {
    /// To another position, whose players are `ring.everyone()`.
    Move { ring: Ring, new_turn: bool },
    /// These sides share the win.
    Win(Vec<u32>),
    /// The ending with this label, which has no winner.
    End(u32),
}

impl Exit {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Move { ring, .. } => ring.heap_bytes(),
                Self::Win(sides) => heap_bytes(sides),
                Self::End(_) => 0,
            }
    }
}

/// The distinct exits that any thread has met. Their numbers depend on timing, so no figure may.
#[derive(Debug, Default)]
pub(crate) struct ExitTable(Mutex<Numbered>);

#[derive(Debug, Default)]
struct Numbered {
    exits: IdVec<ExitId, Exit>,
    ids: Map<Exit, ExitId>,
}

impl ExitTable {
    pub(crate) fn intern(&self, exit: &Exit) -> ExitId {
        let Numbered { exits, ids } = &mut *self.lock();
        *ids.entry(exit.clone()).or_insert_with(|| exits.push(exit.clone()))
    }

    /// The memory of one exit: a copy in the list, and one in each of a few tables.
    pub(crate) fn bytes_of(&self, id: ExitId) -> usize {
        4 * self.lock().exits[id].bytes()
    }

    pub(crate) fn to_list(&self) -> IdVec<ExitId, Exit> {
        self.lock().exits.clone()
    }

    fn lock(&self) -> MutexGuard<'_, Numbered> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
