//! Topological order.

/// The nodes from 0 on, each after all that lead to it. `ways_in` counts the edges into each node,
/// and is used up. Nodes on or after a cycle are left out, and keep a count above zero.
///
/// The order goes level by level, so few nodes are ever waiting on one another.
pub(super) fn from_start<I: Iterator<Item = u32>>(
    ways_in: &mut [u32],
    successors: impl Fn(u32) -> I,
) -> Vec<u32> {
    let mut order = Vec::with_capacity(ways_in.len());
    order.push(0);
    let mut done = 0;
    while let Some(&node) = order.get(done) {
        done += 1;
        for next in successors(node) {
            ways_in[next as usize] -= 1;
            if ways_in[next as usize] == 0 {
                order.push(next);
            }
        }
    }
    order
}
