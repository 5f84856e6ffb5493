//! A game explored and sorted out, ready for any solver.

use super::columns::Columns;
use super::endless;
use super::explore::explore;
use super::graph::Graph;
use super::order::Components;
use super::picks::{Picks, Strategy};
use super::setting::Setting;
use crate::collections::heap_bytes;
use crate::error::Result;

#[derive(Debug)]
pub(super) struct Model<'s> {
    pub(super) setting: &'s Setting<'s>,
    pub(super) graph: Graph,
    pub(super) components: Components,
    pub(super) columns: Columns,
    pub(super) strategy: Strategy,
    /// For each position, whether play can never end from it. Empty if it always can.
    endless: Vec<bool>,
}

impl<'s> Model<'s> {
    pub(super) fn new(setting: &'s Setting<'s>) -> Result<Self> {
        let graph = explore(setting)?;
        setting.control.check(graph.bytes() + graph.len() * Components::BYTES_EACH)?;
        let components = Components::new(graph.len(), |position| graph.targets(position));
        let mut endless = Vec::new();
        if graph.has_best_play() {
            endless::refuse_stalling(&graph, &components, setting)?;
        } else {
            endless = endless::closed_positions(&graph, &components);
        }
        let held = graph.bytes() + components.bytes();
        let strategy =
            Strategy::new(&graph, |bytes| setting.control.check(held.saturating_add(bytes)))?;
        let seated = graph.shapes.iter().map(|shape| shape.seated).max().unwrap_or(0);
        let columns = Columns::new(setting, seated, !endless.is_empty());
        Ok(Self { setting, graph, components, columns, strategy, endless })
    }

    #[inline(always)]
    pub(super) fn picks(&self, position: u32) -> Picks<'_> {
        self.strategy.at(position)
    }

    pub(super) fn has_best_play(&self) -> bool {
        !self.strategy.is_empty()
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
        let strategy = self.strategy.bytes();
        let held =
            self.graph.bytes() + self.components.bytes() + strategy + heap_bytes(&self.endless);
        self.setting.control.check(held.saturating_add(more_bytes))
    }
}
