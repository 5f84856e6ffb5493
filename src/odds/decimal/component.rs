//! A strongly connected component that play can go round in, and where its rows are.

use super::lanes::Table;
use crate::odds::graph::Graph;

/// A position, with the numbers of its own row and of its targets' rows in some table.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub(super) position: u32,
    pub(super) row: u32,
    pub(super) targets: &'a [u32],
}

impl<'a> Member<'a> {
    /// In the table of all positions.
    #[inline(always)]
    pub(super) fn in_place(position: u32, graph: &'a Graph) -> Self {
        Self { position, row: position, targets: graph.targets(position) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Loop<'a> {
    pub(super) positions: &'a [u32],
    rows: Rows<'a>,
}

#[derive(Clone, Copy)]
enum Rows<'a> {
    /// `ranks` is each position's place in the order of the components.
    InPlace {
        graph: &'a Graph,
        ranks: &'a [u32],
        first_rank: u32,
    },
    Extracted {
        targets: &'a [u32],
        starts: &'a [u32],
    },
}

impl<'a> Loop<'a> {
    pub(super) fn in_place(positions: &'a [u32], graph: &'a Graph, ranks: &'a [u32]) -> Self {
        let first_rank = ranks[positions[0] as usize];
        Self { positions, rows: Rows::InPlace { graph, ranks, first_rank } }
    }

    #[inline(always)]
    pub(super) fn member(&self, at: usize) -> Member<'a> {
        let position = self.positions[at];
        match self.rows {
            Rows::InPlace { graph, .. } => Member::in_place(position, graph),
            Rows::Extracted { targets, starts } => {
                let targets = &targets[starts[at] as usize..starts[at + 1] as usize];
                Member { position, row: at as u32, targets }
            }
        }
    }

    #[inline(always)]
    pub(super) fn members(self) -> impl Iterator<Item = Member<'a>> {
        (0..self.positions.len()).map(move |at| self.member(at))
    }

    /// Which member a target's row belongs to, unless it was solved earlier.
    #[inline(always)]
    pub(super) fn owner(&self, row: u32) -> Option<u32> {
        match self.rows {
            Rows::InPlace { ranks, first_rank, .. } => ranks[row as usize].checked_sub(first_rank),
            Rows::Extracted { .. } => {
                Some(row).filter(|&row| (row as usize) < self.positions.len())
            }
        }
    }
}

/// A small loop's own copy of all that it reads. That stays in the cache, and a thread can write to
/// it while others read the table.
#[derive(Debug)]
pub(super) struct Extract {
    /// The members' rows, and then a row for each move that leaves the loop.
    table: Table,
    targets: Vec<u32>,
    starts: Vec<u32>,
}

impl Extract {
    pub(super) fn new(width: usize) -> Self {
        Self { table: Table::new(width, 0), targets: Vec::new(), starts: Vec::new() }
    }

    /// Copies a loop that is in place. With a `guess`, every member starts from the row of a position
    /// that the loop leads to, or if there is none from the row of the guess.
    pub(super) fn fill<'a>(
        &'a mut self,
        source: &Table,
        component: Loop<'a>,
        guess: Option<u32>,
    ) -> (&'a mut Table, Loop<'a>) {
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
                let row = component.owner(target);
                targets.push(row.unwrap_or_else(|| table.push(source.row(target))));
            }
            starts.push(targets.len() as u32);
        }
        (table, Loop { rows: Rows::Extracted { targets, starts }, ..component })
    }
}
