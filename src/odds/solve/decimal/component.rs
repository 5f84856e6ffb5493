//! A strongly connected component that play can go round in, and where its rows are.

use super::lanes::RowTable;
use crate::collections::{Id, IdVec};
use crate::odds::graph::Graph;
use crate::odds::graph::positions::PositionId;

/// A position, with its own row and its targets' rows in some table. Those are the positions
/// themselves, or in an [`Extract`] the numbers that they have there.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    pub(crate) position: PositionId,
    pub(crate) row: PositionId,
    pub(crate) targets: &'a [PositionId],
}

impl<'a> Member<'a> {
    /// In the table of all positions.
    #[inline(always)]
    pub(crate) fn in_place(position: PositionId, graph: &'a Graph) -> Self {
        Self { position, row: position, targets: graph.targets(position) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Loop<'a> {
    pub(crate) positions: &'a [PositionId],
    rows: Storage<'a>,
}

#[derive(Clone, Copy)]
enum Storage<'a> {
    /// `ranks` is each position's place in the order of the components.
    InPlace {
        graph: &'a Graph,
        ranks: &'a IdVec<PositionId, u32>,
        first_rank: u32,
    },
    Extracted {
        targets: &'a [PositionId],
        starts: &'a [u32],
    },
}

impl<'a> Loop<'a> {
    pub(crate) fn in_place(
        positions: &'a [PositionId],
        graph: &'a Graph,
        ranks: &'a IdVec<PositionId, u32>,
    ) -> Self {
        let first_rank = ranks[positions[0]];
        Self { positions, rows: Storage::InPlace { graph, ranks, first_rank } }
    }

    #[inline(always)]
    pub(crate) fn member(&self, at: usize) -> Member<'a> {
        let position = self.positions[at];
        match self.rows {
            Storage::InPlace { graph, .. } => Member::in_place(position, graph),
            Storage::Extracted { targets, starts } => {
                let targets = &targets[starts[at] as usize..starts[at + 1] as usize];
                Member { position, row: PositionId::new(at), targets }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn members(self) -> impl Iterator<Item = Member<'a>> {
        (0..self.positions.len()).map(move |at| self.member(at))
    }

    /// Which member a target's row belongs to, unless it was solved earlier.
    #[inline(always)]
    pub(crate) fn owner(&self, row: PositionId) -> Option<u32> {
        match self.rows {
            Storage::InPlace { ranks, first_rank, .. } => ranks[row].checked_sub(first_rank),
            Storage::Extracted { .. } => {
                (row.index() < self.positions.len()).then_some(row.index() as u32)
            }
        }
    }
}

/// A small loop's own copy of all that it reads, with the positions numbered afresh. That stays in
/// the cache, and a thread can write to it while others read the table.
#[derive(Debug)]
pub(crate) struct Extract {
    /// The members' rows, and then a row for each move that leaves the loop.
    table: RowTable,
    targets: Vec<PositionId>,
    starts: Vec<u32>,
}

impl Extract {
    pub(crate) fn new(width: usize) -> Self {
        Self { table: RowTable::new(width, 0), targets: Vec::new(), starts: Vec::new() }
    }

    /// Copies a loop that is in place. With a `guess`, every member starts from the row of a
    /// position that the loop leads to, or if there is none from the row of the guess.
    pub(crate) fn fill<'a>(
        &'a mut self,
        source: &RowTable,
        component: Loop<'a>,
        guess: Option<PositionId>,
    ) -> (&'a mut RowTable, Loop<'a>) {
        let Self { table, targets, starts } = self;
        let mut all_targets = component.members().flat_map(|member| member.targets.iter().copied());
        let guess = guess
            .map(|guess| all_targets.find(|&to| component.owner(to).is_none()).unwrap_or(guess));
        table.values.clear();
        for &position in component.positions {
            table.push(source.row(guess.unwrap_or(position)));
        }
        targets.clear();
        starts.clear();
        starts.push(0);
        for member in component.members() {
            for &target in member.targets {
                let row = component.owner(target).map(|member| PositionId::new(member as usize));
                targets.push(row.unwrap_or_else(|| table.push(source.row(target))));
            }
            starts.push(targets.len() as u32);
        }
        (table, Loop { rows: Storage::Extracted { targets, starts }, ..component })
    }
}
