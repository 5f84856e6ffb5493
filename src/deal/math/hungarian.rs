//! The assignment problem, by Kuhn's Hungarian method in its form with shortest augmenting paths.
//!
//! It takes what each item costs each player, and a list of places, each of some item. It gives
//! each player a place so that the total cost is least.
//!
//! The players are added one by one. For each, Dijkstra's search finds the cheapest way to a free
//! place, moving other players as needed. *Prices* on players and items, the dual variables, keep
//! every step of that search from being negative. All the places of an item cost a player the same,
//! so they share one price and one distance, and a step looks at each item and not at each place.
//!
//! Seeded deals depend on two things here, which both copy the textbook method that the test has:
//!
//! - Ties. Of equally near places it takes a free one, and then the first in the [`Frontier`].
//! - The steps that are charged: one for each unsettled place, though it does less work than that.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::work::Budget;

/// The cost of a pair that is not allowed. No sum of real costs comes near it.
pub(crate) const BARRED: i64 = 1 << 60;
const NONE: u32 = u32::MAX;

/// Each player's item. `costs` has a row for each player and a column for each of the `items`, and
/// `places` has each place's item. `None` if there is no assignment, or the budget runs out.
pub(crate) fn hungarian(
    costs: &[i64],
    items: usize,
    places: &[u32],
    budget: &mut Budget<'_>,
) -> Option<Vec<u32>> {
    let players = costs.len() / items;
    let (mut player_prices, mut item_prices) = (vec![0; players], vec![0; items]);
    let (mut place_of, mut frontier) = (vec![NONE; players], Frontier::new(places, items));
    let (mut distances, mut came_from) = (vec![BARRED; items], vec![0; items]);
    let mut settled = Vec::new();
    for root in 0..players {
        // Settle the nearest place, and go on from its holder, until one is free.
        distances.fill(BARRED);
        let (mut player, mut so_far) = (root, 0);
        let mut free = loop {
            budget.spend(frontier.len)?;
            for (item, &cost) in costs[player * items..][..items].iter().enumerate() {
                let distance = so_far + cost - player_prices[player] - item_prices[item];
                if cost < BARRED && distance < distances[item] {
                    (distances[item], came_from[item]) = (distance, player);
                }
            }
            let place = frontier.take_nearest(&distances)?;
            so_far = distances[places[place as usize] as usize];
            match frontier.holders[place as usize] {
                NONE => break place,
                holder => player = holder as usize,
            }
            settled.push((player, so_far));
        };
        // Change the prices so that the path that was found costs nothing.
        player_prices[root] += so_far;
        settled.drain(..).for_each(|(holder, distance)| player_prices[holder] += so_far - distance);
        for (price, &distance) in item_prices.iter_mut().zip(&distances) {
            *price -= (so_far - distance).max(0);
        }
        // Move each player on the path one place along.
        frontier.items[places[free as usize] as usize].free -= 1;
        while free != NONE {
            let player = came_from[places[free as usize] as usize];
            frontier.holders[free as usize] = player as u32;
            free = std::mem::replace(&mut place_of[player], free);
        }
        frontier.reset();
    }
    Some(place_of.into_iter().map(|place| places[place as usize]).collect())
}

/// The places that a search has not settled.
///
/// It acts as a list `0..places` from which each settled place is taken with `swap_remove`, since
/// that order breaks the ties. But it finds an item's first place without a scan, and a reset
/// undoes only what has changed.
struct Frontier<'p> {
    item_of: &'p [u32],
    /// For each place, its player or `NONE`.
    holders: Vec<u32>,
    items: Vec<ItemPlaces>,
    /// The list is the first `len` entries of `queue`.
    len: usize,
    queue: Vec<u32>,
    /// Each place's index in the queue, or `NONE` once it is settled.
    indices: Vec<u32>,
    /// The places that this search has settled or moved.
    changed: Vec<u32>,
}

/// One item's part of the frontier. Its *candidates* are the places that a search could settle.
#[derive(Clone, Default)]
struct ItemPlaces {
    /// In rising order. None before `first_free` is free, and none before `next` is a candidate
    /// that is still at its own index.
    all: Vec<u32>,
    first_free: usize,
    next: usize,
    /// How many have no holder, and how many this search has settled.
    free: usize,
    settled: usize,
    /// The candidates that have moved, after their index in the queue. Some entries are out of date.
    moved: BinaryHeap<Reverse<(u32, u32)>>,
}

impl<'p> Frontier<'p> {
    fn new(item_of: &'p [u32], items: usize) -> Self {
        let mut items = vec![ItemPlaces::default(); items];
        for (place, &item) in (0..).zip(item_of) {
            items[item as usize].all.push(place);
            items[item as usize].free += 1;
        }
        let (len, queue) = (item_of.len(), Vec::from_iter(0..item_of.len() as u32));
        let (holders, indices) = (vec![NONE; len], queue.clone());
        Self { item_of, holders, items, len, queue, indices, changed: Vec::new() }
    }

    /// While an item has a free place, a search never settles one that is held.
    fn is_candidate(&self, place: u32) -> bool {
        self.holders[place as usize] == NONE
            || self.items[self.item_of[place as usize] as usize].free == 0
    }

    /// Settles the nearest place. `None` if none can be reached.
    fn take_nearest(&mut self, distances: &[i64]) -> Option<u32> {
        let rank = |places: &ItemPlaces, distance: i64| {
            (places.settled < places.all.len() && distance < BARRED)
                .then_some((distance, places.free == 0))
        };
        let best = self.items.iter().zip(distances).filter_map(|(it, &far)| rank(it, far)).min()?;
        let mut first = NONE;
        for (item, &distance) in distances.iter().enumerate() {
            if rank(&self.items[item], distance) == Some(best) {
                first = first.min(self.first_index(item));
            }
        }
        Some(self.take(first))
    }

    /// The index in the queue of the item's first candidate.
    fn first_index(&mut self, item: usize) -> u32 {
        let places = &self.items[item];
        let is_in_place =
            |&place: &u32| self.indices[place as usize] == place && self.is_candidate(place);
        let skipped = places.all[places.next..].iter().position(is_in_place);
        let places = &mut self.items[item];
        places.next = skipped.map_or(places.all.len(), |skipped| places.next + skipped);
        while places
            .moved
            .peek()
            .is_some_and(|&Reverse((index, it))| self.indices[it as usize] != index)
        {
            places.moved.pop();
        }
        let moved = places.moved.peek().map_or(NONE, |&Reverse((index, _))| index);
        moved.min(places.all.get(places.next).copied().unwrap_or(NONE))
    }

    /// `swap_remove`.
    fn take(&mut self, index: u32) -> u32 {
        self.len -= 1;
        let (place, last) = (self.queue[index as usize], self.queue[self.len]);
        (self.queue[index as usize], self.indices[last as usize]) = (last, index);
        self.indices[place as usize] = NONE;
        self.changed.extend([place, last]);
        self.items[self.item_of[place as usize] as usize].settled += 1;
        if last != place && self.is_candidate(last) {
            self.items[self.item_of[last as usize] as usize].moved.push(Reverse((index, last)));
        }
        place
    }

    fn reset(&mut self) {
        for place in self.changed.drain(..) {
            (self.queue[place as usize], self.indices[place as usize]) = (place, place);
        }
        self.len = self.queue.len();
        for places in &mut self.items {
            let is_held = |&place: &u32| self.holders[place as usize] != NONE;
            while places.all.get(places.first_free).is_some_and(is_held) {
                places.first_free += 1;
            }
            (places.next, places.settled) =
                (if places.free > 0 { places.first_free } else { 0 }, 0);
            places.moved.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::work::Control;

    /// The textbook method, with a price and a distance for each place.
    fn place_by_place(costs: &[Vec<i64>]) -> (Option<Vec<u32>>, u64) {
        let (rows, columns) = (costs.len(), costs[0].len());
        let (mut row_prices, mut column_prices) = (vec![0; rows], vec![0; columns]);
        let (mut column_of, mut row_of, mut steps) = (vec![NONE; rows], vec![None; columns], 0);
        for needy in 0..rows {
            let (mut distances, mut came_from) = (vec![BARRED; columns], vec![needy; columns]);
            let (mut waiting, mut settled) = (Vec::from_iter(0..columns), Vec::new());
            let (mut row, mut so_far) = (needy, 0);
            let mut free = loop {
                steps += waiting.len() as u64;
                for &column in waiting.iter().filter(|&&column| costs[row][column] < BARRED) {
                    let distance =
                        so_far + costs[row][column] - row_prices[row] - column_prices[column];
                    if distance < distances[column] {
                        (distances[column], came_from[column]) = (distance, row);
                    }
                }
                let rank = |&at: &usize| (distances[waiting[at]], row_of[waiting[at]].is_some());
                let nearest = (0..waiting.len()).min_by_key(rank).filter(|at| rank(at).0 < BARRED);
                let Some(nearest) = nearest else { return (None, steps) };
                let column = waiting.swap_remove(nearest);
                so_far = distances[column];
                let Some(holder) = row_of[column] else { break column as u32 };
                settled.push((column, holder));
                row = holder;
            };
            row_prices[needy] += so_far;
            for (column, holder) in settled {
                row_prices[holder] += so_far - distances[column];
                column_prices[column] -= so_far - distances[column];
            }
            while free != NONE {
                let row = came_from[free as usize];
                row_of[free as usize] = Some(row);
                free = std::mem::replace(&mut column_of[row], free);
            }
        }
        (Some(column_of), steps)
    }

    fn least(costs: &[Vec<i64>], used: u64) -> Option<i64> {
        let Some((row, rest)) = costs.split_first() else { return Some(0) };
        let free = (0..row.len()).filter(|&column| used >> column & 1 == 0 && row[column] < BARRED);
        free.filter_map(|column| Some(row[column] + least(rest, used | 1 << column)?)).min()
    }

    #[test]
    fn it_agrees_with_the_textbook_method_and_with_trying_every_way() {
        let (mut random, control) = (Random::new(4), Control::new());
        for case in 0..2_000 {
            let (players, items) = (1 + random.index([5, 40][case % 2]), 1 + random.index(6));
            let places: Vec<u32> =
                (1..players + random.index(5)).map(|_| random.index(items) as u32).collect();
            let mut cost =
                |_| if random.below(9) == 0 { BARRED } else { random.below(6) as i64 - 1 };
            let costs: Vec<i64> = (0..players * items).map(&mut cost).collect();
            let by_place = |row: &[i64]| places.iter().map(|&item| row[item as usize]).collect();
            let matrix: Vec<Vec<i64>> = costs.chunks(items).map(by_place).collect();
            let (plain, steps) = place_by_place(&matrix);
            let within =
                |steps| hungarian(&costs, items, &places, &mut Budget::new(steps, &control));
            let their_items = plain.iter().flatten().map(|&place| places[place as usize]).collect();
            assert_eq!(
                (within(steps), within(steps + 1)),
                (None, plain.as_ref().map(|_| their_items))
            );
            if players <= 5 {
                let total =
                    |it: Vec<u32>| matrix.iter().zip(it).map(|(row, at)| row[at as usize]).sum();
                assert_eq!(plain.map(total), least(&matrix, 0));
            }
        }
    }
}
