//! Merges the nodes of a finished template that do the same, though they came from different states.
//!
//! Six dice fall in 462 ways, and in Farkle most of those leave the same options as some other. Going
//! from the exits back, nodes that ask the same and lead to the same nodes become one.

use super::node::{Decider, Node, NodeId, Template};
use super::term::{GuardId, TermId, Value};
use crate::collections::{Id, IdVec, Map};

/// What a node does, apart from where it leads.
#[derive(Eq, Hash, PartialEq)]
enum Action {
    Test(GuardId),
    Switch(TermId, Vec<i64>),
    Tally(u32, u32, Value),
    /// With the bits of the chances.
    Fork(Decider, Vec<u64>),
    Options(Decider),
    Offer,
    Offered,
}

impl Template {
    /// `order` has each node after all that lead to it, and stays such an order. Afterwards the template
    /// has its chances but no longer its draws or its steps, so it cannot be played or grown.
    pub(crate) fn merge_equal_nodes(&mut self, order: &[NodeId]) {
        let mut equal: IdVec<NodeId, NodeId> = NodeId::range(0..self.nodes.len()).collect();
        let mut is_listing = IdVec::filled(false, self.nodes.len());
        let mut known = Map::default();
        for &id in order.iter().rev() {
            let node = &mut self.nodes[id];
            let mut targets = Vec::new();
            for link in node.links_mut() {
                targets.push(equal.get(link.to).copied());
                match is_listing.get(link.to) {
                    // Offers name their choice, so only whole choices merge.
                    Some(true) => is_listing[id] = true,
                    Some(false) => link.to = equal[link.to],
                    None => {}
                }
            }
            let action = match node {
                Node::Test { id, .. } => Action::Test(*id),
                Node::Switch { term, values, .. } => Action::Switch(*term, values.clone()),
                Node::Tally { label, player, amount, .. } => {
                    Action::Tally(*label, *player, *amount)
                }
                Node::Fork(fork) => {
                    let chances = fork.chances.iter().map(|chance| chance.to_bits()).collect();
                    if !matches!(fork.decider, Decider::Player(_)) {
                        pool_chances(&mut fork.chances, &targets);
                    }
                    Action::Fork(fork.decider, chances)
                }
                Node::Options { decider, .. } => {
                    is_listing[id] = false;
                    Action::Options(*decider)
                }
                Node::Offer { .. } => Action::Offer,
                Node::Offered => {
                    is_listing[id] = true;
                    Action::Offered
                }
                Node::Exit(_) | Node::Fault => continue,
            };
            equal[id] = *known.entry((action, targets)).or_insert(id);
        }
    }
}

/// Gives the first branch to each target the chances of all.
fn pool_chances(chances: &mut [f64], targets: &[Option<NodeId>]) {
    let mut firsts = Map::default();
    for (branch, target) in targets.iter().enumerate() {
        let (first, chance) =
            (*firsts.entry(target).or_insert(branch), std::mem::take(&mut chances[branch]));
        chances[first] += chance;
    }
}
