//! The transportation problem, by successive shortest paths over the items alone.
//!
//! It takes what each item costs each player, and each item's capacity. It gives each player an
//! item so that the total cost is least, as [`hungarian`](super::hungarian) does. But it suits very
//! many players with few items.
//!
//! The edge from one item to another is the holder of the first who would lose least by moving to
//! the second. A heap for each pair keeps that holder at hand, so no search visits the players, and
//! the time grows as `players × log(players)`. Seeded deals depend on how ties are broken.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::hungarian::BARRED;
use crate::work::Budget;

/// There is a heap for every two items.
pub(crate) const MOST_ITEMS: u32 = 1 << 10;

/// Each player's item. `costs` has a row for each player and a column for each item. `None` if
/// there is no assignment, or the budget runs out.
pub(crate) fn successive_shortest_paths(
    costs: &[i64],
    mut capacities: Vec<u32>,
    budget: &mut Budget<'_>,
) -> Option<Vec<u32>> {
    let items = capacities.len();
    let mut holders = Holders {
        costs,
        items,
        item_of: Vec::new(),
        moves: vec![BinaryHeap::new(); items * items],
    };
    let (mut prices, mut distances) = (vec![0; items], vec![0; items]);
    let (mut mover_to, mut unsettled) = (vec![0; items], Vec::new());
    for (root, row) in costs.chunks(items).enumerate() {
        for item in 0..items {
            distances[item] = if row[item] < BARRED { row[item] - prices[item] } else { BARRED };
        }
        mover_to.fill(root);
        unsettled.splice(.., 0..items);
        // Dijkstra's search, up to the nearest item with a free place.
        let mut item = loop {
            budget.spend(items)?;
            let rank = |&at: &usize| (distances[unsettled[at]], Reverse(capacities[unsettled[at]]));
            let nearest = (0..unsettled.len()).min_by_key(rank).filter(|at| rank(at).0 < BARRED)?;
            let from = unsettled.swap_remove(nearest);
            if capacities[from] > 0 {
                break from;
            }
            for &to in &unsettled {
                let Some((loss, mover)) = holders.cheapest_move(from, to) else { continue };
                let distance = distances[from] + loss + prices[from] - prices[to];
                if distance < distances[to] {
                    (distances[to], mover_to[to]) = (distance, mover);
                }
            }
        };
        capacities[item] -= 1;
        for (price, distance) in prices.iter_mut().zip(&distances) {
            *price -= (distances[item] - distance).max(0);
        }
        // Each player on the path moves up, and the new one takes the last place that is vacated.
        while let Some(vacated) = holders.give(mover_to[item], item) {
            item = vacated;
        }
    }
    Some(holders.item_of)
}

/// Who has which item, arranged to tell the cheapest move between any two.
struct Holders<'c> {
    costs: &'c [i64],
    items: usize,
    /// For the players so far.
    item_of: Vec<u32>,
    /// For each two items, what each holder of the first would lose by moving. Those who have left
    /// it are dropped when they come to the top.
    moves: Vec<BinaryHeap<Reverse<(i64, u32)>>>,
}

impl Holders<'_> {
    /// The least that a holder of `from` would lose by moving to `to`, and who that is.
    fn cheapest_move(&mut self, from: usize, to: usize) -> Option<(i64, usize)> {
        let heap = &mut self.moves[from * self.items + to];
        while self.item_of[heap.peek()?.0.1 as usize] as usize != from {
            heap.pop();
        }
        heap.peek().map(|&Reverse((loss, player))| (loss, player as usize))
    }

    /// Returns the item that the player had, unless they are the next new one.
    fn give(&mut self, player: usize, item: usize) -> Option<usize> {
        let row = &self.costs[player * self.items..][..self.items];
        for (to, &cost) in row.iter().enumerate().filter(|&(to, &cost)| to != item && cost < BARRED)
        {
            self.moves[item * self.items + to].push(Reverse((cost - row[item], player as u32)));
        }
        match self.item_of.get_mut(player) {
            Some(had) => Some(std::mem::replace(had, item as u32) as usize),
            None => {
                self.item_of.push(item as u32);
                None
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deal::math::hungarian;
    use crate::random::Random;
    use crate::work::Control;

    #[test]
    fn it_costs_what_the_hungarian_method_does() {
        let (mut random, control, mut solved) = (Random::new(6), Control::new(), 0);
        for _ in 0..1_000 {
            let (players, items) = (1 + random.index(40), 1 + random.index(6));
            let places: Vec<u32> =
                (1..players + random.index(5)).map(|_| random.index(items) as u32).collect();
            let capacity =
                (0..items as u32).map(|it| places.iter().filter(|&&at| at == it).count() as u32);
            let mut cost =
                |_| if random.below(9) == 0 { BARRED } else { random.below(50) as i64 - 9 };
            let costs: Vec<i64> = (0..players * items).map(&mut cost).collect();
            let total = |chosen: Vec<u32>| {
                let is_within = |(item, capacity)| {
                    chosen.iter().filter(|&&it| it == item).count() as u32 <= capacity
                };
                assert!((0..).zip(capacity.clone()).all(is_within));
                costs.chunks(items).zip(&chosen).map(|(row, &item)| row[item as usize]).sum::<i64>()
            };
            let budget = &mut Budget::new(1 << 30, &control);
            let plain = hungarian::hungarian(&costs, items, &places, budget).map(total);
            assert_eq!(
                successive_shortest_paths(&costs, capacity.clone().collect(), budget).map(total),
                plain
            );
            solved += u32::from(plain.is_some());
        }
        assert!(solved > 400, "{solved}");
    }
}
