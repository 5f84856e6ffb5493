//! The cheapest way to give each of very many players one of a few items: the transportation
//! problem, by successive shortest paths over the items alone.
//!
//! The edge from one item to another is the holder of the first who would lose least by moving to
//! the second. A heap for each pair keeps that holder at hand, so no search visits the players, and
//! the time grows as `players × log(players)`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::assignment::BARRED;
use crate::work::Budget;

/// There is a heap for every two items.
pub(super) const MOST_ITEMS: u32 = 1 << 10;

/// Each player's item. `costs` has a row for each player and a column for each item, and `room` has
/// each item's places. `None` if there is no way, or the budget runs out.
pub(super) fn cheapest(
    costs: &[i64],
    mut room: Vec<u32>,
    budget: &mut Budget<'_>,
) -> Option<Vec<u32>> {
    let items = room.len();
    let mut holders = Holders {
        costs,
        items,
        item_of: Vec::new(),
        moves: vec![BinaryHeap::new(); items * items],
    };
    let (mut prices, mut distances) = (vec![0; items], vec![0; items]);
    let (mut mover_to, mut unsettled) = (vec![0; items], Vec::new());
    for (needy, row) in costs.chunks(items).enumerate() {
        for item in 0..items {
            distances[item] = if row[item] < BARRED { row[item] - prices[item] } else { BARRED };
        }
        mover_to.fill(needy);
        unsettled.splice(.., 0..items);
        let mut item = loop {
            budget.spend(items)?;
            let rank = |&at: &usize| (distances[unsettled[at]], Reverse(room[unsettled[at]]));
            let nearest = (0..unsettled.len()).min_by_key(rank).filter(|at| rank(at).0 < BARRED)?;
            let from = unsettled.swap_remove(nearest);
            if room[from] > 0 {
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
        room[item] -= 1;
        for (price, distance) in prices.iter_mut().zip(&distances) {
            *price -= (distances[item] - distance).max(0);
        }
        while let Some(vacated) = holders.give(mover_to[item], item) {
            item = vacated;
        }
    }
    Some(holders.item_of)
}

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
        let had =
            self.item_of.get_mut(player).map(|had| std::mem::replace(had, item as u32) as usize);
        self.item_of.extend(had.is_none().then_some(item as u32));
        had
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deal::draw::assignment;
    use crate::random::Random;
    use crate::work::Control;

    #[test]
    fn it_costs_what_the_hungarian_method_does() {
        let (mut random, control, mut solved) = (Random::new(6), Control::new(), 0);
        for _ in 0..1_000 {
            let (players, items) = (1 + random.index(40), 1 + random.index(6));
            let places: Vec<u32> =
                (1..players + random.index(5)).map(|_| random.index(items) as u32).collect();
            let room =
                (0..items as u32).map(|it| places.iter().filter(|&&at| at == it).count() as u32);
            let mut cost =
                |_| if random.below(9) == 0 { BARRED } else { random.below(50) as i64 - 9 };
            let costs: Vec<i64> = (0..players * items).map(&mut cost).collect();
            let total = |chosen: Vec<u32>| {
                let is_within =
                    |(item, room)| chosen.iter().filter(|&&it| it == item).count() as u32 <= room;
                assert!((0..).zip(room.clone()).all(is_within));
                costs.chunks(items).zip(&chosen).map(|(row, &item)| row[item as usize]).sum::<i64>()
            };
            let budget = &mut Budget::new(1 << 30, &control);
            let plain = assignment::cheapest(&costs, items, &places, budget).map(total);
            assert_eq!(cheapest(&costs, room.clone().collect(), budget).map(total), plain);
            solved += u32::from(plain.is_some());
        }
        assert!(solved > 400, "{solved}");
    }
}
