//! A template as it is laid out for walking.

use crate::collections::{Id, IdVec};
use crate::odds::layers::encoding::Encoding;
use crate::odds::math::scc;
use crate::rules::template::{NodeId, Template};

/// A template's nodes, each after all that lead to it.
#[derive(Debug, Default)]
pub(crate) struct NodeOrder {
    pub(crate) nodes: Vec<NodeId>,
    pub(super) places: IdVec<NodeId, u32>,
}

impl NodeOrder {
    pub(crate) fn new(template: &Template) -> Self {
        let next = |node: NodeId| {
            let links = template.nodes[node].links().iter();
            links.map(|link| link.to).filter(|&to| to != NodeId::UNKNOWN)
        };
        let mut places = IdVec::filled(0, template.nodes.len());
        NodeId::range(0..places.len()).flat_map(next).for_each(|to| places[to] += 1);
        let nodes = scc::topological_order(places.clone(), next);
        (0..).zip(&nodes).for_each(|(place, &node)| places[node] = place);
        Self { nodes, places }
    }
}

/// What every walk reads.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub(crate) template: &'a Template,
    pub(crate) order: &'a NodeOrder,
    pub(crate) encoding: &'a Encoding,
}
