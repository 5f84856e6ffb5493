//! Level scheduling: the components in batches, so that none needs another of its own batch.

use super::gauss_seidel::PIECE;
use crate::collections::{IdVec, heap_bytes};
use crate::odds::model::Model;

/// The most lanes in the rows of a batch, and in those that one small loop reads.
const LANES_A_BATCH: usize = 8 * PIECE;

/// It leaves out the components in which play never ends, which need no solving.
#[derive(Debug)]
pub(crate) struct Schedule {
    /// The numbers of the components, by the longest chain of others that they need.
    order: Vec<u32>,
    cuts: Vec<Cut>,
    /// The most rows that one small loop reads.
    most_reads: usize,
}

/// How many components and positions a batch has.
#[derive(Debug, Default)]
struct Cut {
    components: u32,
    positions: u32,
    is_large_loop: bool,
}

/// One large loop, whose members the threads share, or many small components, which they share.
pub(crate) struct Batch<'a> {
    pub(crate) numbers: &'a [u32],
    pub(crate) positions: usize,
    pub(crate) is_large_loop: bool,
}

impl Schedule {
    /// The most memory that it takes for each position, while it is made.
    pub(crate) const BYTES_EACH: usize = 24;

    pub(crate) fn new(model: &Model, width: usize) -> Self {
        let (Model { graph, components, .. }, most_rows) = (model, LANES_A_BATCH / width);
        let levels = levels(model);
        let mut schedule = Self { order: Vec::new(), cuts: Vec::new(), most_reads: 0 };
        let mut open_level = None;
        for (level, number) in levels {
            let members = components.get(number);
            let moves = || members.iter().map(|&member| graph.targets(member).len()).sum::<usize>();
            let reads = match members.len() {
                _ if !graph.is_loop(members) => 0,
                ..=PIECE => members.len() + moves(),
                _ => usize::MAX,
            };
            let is_large_loop = reads > most_rows;
            let has_room = |cut: &Cut| cut.positions as usize + members.len() <= most_rows;
            let joins = !is_large_loop && open_level == Some(level);
            let mut cut = schedule.cuts.pop_if(|cut| joins && has_room(cut)).unwrap_or_default();
            cut.components += 1;
            cut.positions += members.len() as u32;
            schedule.cuts.push(Cut { is_large_loop, ..cut });
            schedule.order.push(number);
            open_level = (!is_large_loop).then_some(level);
            if !is_large_loop {
                schedule.most_reads = schedule.most_reads.max(reads);
            }
        }
        schedule
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Batch<'_>> {
        self.cuts.iter().scan(&self.order[..], |rest, cut| {
            let numbers = rest.split_off(..cut.components as usize)?;
            Some(Batch {
                numbers,
                positions: cut.positions as usize,
                is_large_loop: cut.is_large_loop,
            })
        })
    }

    /// The most rows that the threads hold outside the table, while they solve small components.
    pub(crate) fn spare_rows(&self, threads: usize) -> usize {
        let small = self.iter().filter(|batch| !batch.is_large_loop);
        let rows =
            |batch: Batch<'_>| batch.positions + threads.min(batch.numbers.len()) * self.most_reads;
        small.map(rows).max().unwrap_or(0)
    }

    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.order) + heap_bytes(&self.cuts)
    }
}

/// The level and the number of each component to solve, in order. One leads only to lower levels.
fn levels(model: &Model) -> Vec<(u32, u32)> {
    let Model { graph, components, .. } = model;
    let (mut level_of, mut highest) = (IdVec::filled(0u32, graph.len()), 0);
    let mut levels = Vec::with_capacity(components.len());
    for (number, members) in (0..).zip(components.iter()) {
        if model.is_endless(members[0]) {
            continue;
        }
        let targets = members.iter().flat_map(|&member| graph.targets(member));
        let level = 1 + match members.len() {
            ..=PIECE => targets.map(|&target| level_of[target]).max().unwrap_or(0),
            // A large loop can simply follow all before it, which saves reading its moves.
            _ => highest,
        };
        members.iter().for_each(|&member| level_of[member] = level);
        highest = highest.max(level);
        levels.push((level, number));
    }
    levels.sort_unstable();
    levels
}
