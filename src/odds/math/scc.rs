//! Orders in which to work through a directed graph, which is given as a function from a node to
//! its successors: Kahn's topological order, and Tarjan's strongly connected components.

use crate::collections::{Id, IdVec, heap_bytes};

/// Kahn's algorithm: the nodes, each after all that lead to it. `ways_in` counts the edges into
/// each node. Nodes on or after a cycle are left out.
///
/// The order goes level by level, so few nodes are ever waiting on one another.
pub(crate) fn topological_order<N: Id, I: Iterator<Item = N>>(
    mut ways_in: IdVec<N, u32>,
    successors: impl Fn(N) -> I,
) -> Vec<N> {
    let mut order = Vec::with_capacity(ways_in.len());
    order.extend(N::range(0..ways_in.len()).filter(|&node| ways_in[node] == 0));
    let mut done = 0;
    while let Some(&node) = order.get(done) {
        done += 1;
        for next in successors(node) {
            ways_in[next] -= 1;
            if ways_in[next] == 0 {
                order.push(next);
            }
        }
    }
    order
}

/// The strongly connected components, each after all that it leads to.
///
/// Within one, nodes stand in the order in which a depth-first search left them, so most edges lead
/// to an earlier node.
#[derive(Debug)]
pub(crate) struct Components<N> {
    pub(crate) nodes: Vec<N>,
    ends: Vec<u32>,
}

impl<N: Id> Components<N> {
    /// The most memory that the search takes for each node.
    pub(crate) const BYTES_EACH: usize = 28;

    /// Pearce's form of Tarjan's algorithm, which keeps one number for each node.
    pub(crate) fn new<'a>(count: usize, successors: impl Fn(N) -> &'a [N]) -> Self
    where
        N: 'a,
    {
        const UNSEEN: u32 = 0;
        const PLACED: u32 = u32::MAX;
        let mut found = Self { nodes: Vec::with_capacity(count), ends: Vec::new() };
        // The earliest visit that each open node is known to lead back to.
        let mut earliest = IdVec::<N, u32>::filled(UNSEEN, count);
        // The path so far: each node, the number of its visit, and how many successors are done.
        let mut path: Vec<(N, u32, u32)> = Vec::new();
        let mut left: Vec<N> = Vec::new();
        let mut visits = 0;
        for start in N::range(0..count) {
            let mut entering = (earliest[start] == UNSEEN).then_some(start);
            loop {
                if let Some(node) = entering.take() {
                    visits += 1;
                    earliest[node] = visits;
                    path.push((node, visits, 0));
                }
                let Some((node, visit, done)) = path.last_mut() else { break };
                let mut low = earliest[*node];
                for &next in &successors(*node)[*done as usize..] {
                    if earliest[next] == UNSEEN {
                        entering = Some(next);
                        break;
                    }
                    low = low.min(earliest[next]);
                    *done += 1;
                }
                earliest[*node] = low;
                if entering.is_some() {
                    continue;
                }
                left.push(*node);
                if low == *visit {
                    let others = left.iter().rposition(|&open| earliest[open] < low);
                    for member in left.drain(others.map_or(0, |last| last + 1)..) {
                        earliest[member] = PLACED;
                        found.nodes.push(member);
                    }
                    found.ends.push(found.nodes.len() as u32);
                }
                path.pop();
            }
        }
        found
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn get(&self, number: u32) -> &[N] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.nodes[start as usize..self.ends[number as usize] as usize]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[N]> {
        (0..self.len() as u32).map(|number| self.get(number))
    }

    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.nodes) + heap_bytes(&self.ends)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn components_match_mutual_reach() {
        const NODES: usize = 12;
        let mut random = Random::new(6);
        for _ in 0..500 {
            let mut edges_of =
                |_| (0..random.below(3)).map(|_| random.index(NODES) as u32).collect();
            let edges: Vec<Vec<u32>> = (0..NODES).map(&mut edges_of).collect();
            let mut reach: Vec<u32> = (0..NODES).map(|node| 1 << node).collect();
            for node in (0..NODES).cycle().take(NODES * NODES) {
                reach[node] =
                    edges[node].iter().fold(reach[node], |all, &next| all | reach[next as usize]);
            }
            let mut placed = 0;
            for members in Components::new(NODES, |node: u32| &edges[node as usize]).iter() {
                let first = members[0] as usize;
                let mutual = (0..NODES).filter(|&other| reach[other] == reach[first]);
                let set: u32 = members.iter().map(|member| 1 << member).sum();
                assert_eq!(set, mutual.map(|node| 1 << node).sum::<u32>());
                placed |= set;
                assert_eq!(reach[first] & !placed, 0);
            }
            assert_eq!(placed, (1 << NODES) - 1);
        }
    }
}
