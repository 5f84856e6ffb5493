//! A game explored and sorted out, ready for any solver.

use std::sync::atomic::{AtomicU32, Ordering};

use super::columns::Columns;
use super::endless;
use super::explore::explore;
use super::graph::Graph;
use super::order::Components;
use super::setting::Setting;
use crate::collections::heap_bytes;
use crate::error::Result;

#[derive(Debug)]
pub(super) struct Model<'s> {
    pub(super) setting: &'s Setting<'s>,
    pub(super) graph: Graph,
    pub(super) components: Components,
    pub(super) columns: Columns,
    /// The strategy: for each of each position's choices, the option taken.
    picks: Vec<Pick>,
    /// Where each position's picks start. Empty if there are none at all.
    pick_starts: Vec<usize>,
    /// For each position, whether play can never end from it. Empty if it always can.
    endless: Vec<bool>,
}

/// Only one thread works on a position at a time, so no order between threads is needed.
#[derive(Debug, Default)]
pub(super) struct Pick(AtomicU32);

impl Pick {
    #[inline(always)]
    pub(super) fn get(&self) -> usize {
        self.0.load(Ordering::Relaxed) as usize
    }

    #[inline(always)]
    pub(super) fn set(&self, option: usize) {
        self.0.store(option as u32, Ordering::Relaxed);
    }
}

impl<'s> Model<'s> {
    pub(super) fn new(setting: &'s Setting<'s>) -> Result<Self> {
        let graph = explore(setting)?;
        setting.control.check(graph.bytes() + graph.len() * Components::BYTES_EACH)?;
        let components = Components::new(graph.len(), |position| graph.targets(position));
        let (mut pick_starts, mut endless) = (Vec::new(), Vec::new());
        if graph.has_best_play() {
            endless::refuse_stalling(&graph, &components, setting)?;
            pick_starts.reserve_exact(graph.len() + 1);
            pick_starts.push(0);
            for position in 0..graph.len() {
                pick_starts.push(pick_starts[position] + graph.shape(position as u32).choices);
            }
        } else {
            endless = endless::closed_positions(&graph, &components);
        }
        let choices = pick_starts.last().copied().unwrap_or(0);
        setting
            .control
            .check(graph.bytes() + heap_bytes(&pick_starts) + choices * size_of::<Pick>())?;
        let picks = std::iter::repeat_with(Pick::default).take(choices).collect();
        let seated = graph.shapes.iter().map(|shape| shape.seated).max().unwrap_or(0);
        let columns = Columns::new(setting, seated, !endless.is_empty());
        Ok(Self { setting, graph, components, columns, picks, pick_starts, endless })
    }

    #[inline(always)]
    pub(super) fn picks(&self, position: u32) -> &[Pick] {
        match self.pick_starts.get(position as usize..) {
            Some(&[start, end, ..]) => &self.picks[start..end],
            _ => &[],
        }
    }

    pub(super) fn has_best_play(&self) -> bool {
        !self.picks.is_empty()
    }

    #[inline(always)]
    pub(super) fn is_endless(&self, position: u32) -> bool {
        self.endless.get(position as usize) == Some(&true)
    }

    pub(super) fn has_loops(&self) -> bool {
        self.components.iter().any(|members| self.graph.is_loop(members))
    }

    /// Fails if the work may not go on while it holds this much besides the model.
    pub(super) fn check(&self, more_bytes: usize) -> Result<()> {
        let strategy = heap_bytes(&self.picks) + heap_bytes(&self.pick_starts);
        let held =
            self.graph.bytes() + self.components.bytes() + strategy + heap_bytes(&self.endless);
        self.setting.control.check(held.saturating_add(more_bytes))
    }
}
