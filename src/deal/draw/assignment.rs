//! The cheapest way to give each row a column of its own, by shortest augmenting paths.

use crate::effort::Effort;

/// The cost of a pair that is not allowed. No sum of real costs comes near it.
pub(super) const BARRED: i64 = 1 << 60;

/// Each row's column. `None` if there is no way, or the effort runs out.
pub(super) fn cheapest(
    rows: usize,
    columns: usize,
    cost: impl Fn(usize, usize) -> i64,
    effort: &mut Effort<'_>,
) -> Option<Vec<usize>> {
    let (mut row_prices, mut column_prices) = (vec![0; rows], vec![0; columns]);
    let (mut column_of, mut row_of) = (vec![usize::MAX; rows], vec![None; columns]);
    for needy in 0..rows {
        let (mut distances, mut came_from) = (vec![BARRED; columns], vec![needy; columns]);
        let (mut waiting, mut settled): (Vec<usize>, Vec<usize>) =
            ((0..columns).collect(), Vec::new());
        let (mut row, mut so_far) = (needy, 0);
        let mut free = loop {
            effort.spend(waiting.len())?;
            for &column in &waiting {
                let cost = cost(row, column);
                let distance = so_far + cost - row_prices[row] - column_prices[column];
                if cost < BARRED && distance < distances[column] {
                    (distances[column], came_from[column]) = (distance, row);
                }
            }
            let nearest = (0..waiting.len())
                .min_by_key(|&at| (distances[waiting[at]], row_of[waiting[at]].is_some()))?;
            let column = waiting.swap_remove(nearest);
            so_far = Some(distances[column]).filter(|&distance| distance < BARRED)?;
            let Some(holder) = row_of[column] else { break column };
            settled.push(column);
            row = holder;
        };
        row_prices[needy] += so_far;
        for (column, holder) in
            settled.into_iter().filter_map(|column| Some((column, row_of[column]?)))
        {
            row_prices[holder] += so_far - distances[column];
            column_prices[column] -= so_far - distances[column];
        }
        while free != usize::MAX {
            let row = came_from[free];
            row_of[free] = Some(row);
            free = std::mem::replace(&mut column_of[row], free);
        }
    }
    Some(column_of)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::control::Control;
    use crate::random::Random;

    fn least(costs: &[Vec<i64>], used: u32) -> Option<i64> {
        let Some((row, rest)) = costs.split_first() else { return Some(0) };
        let free = (0..row.len()).filter(|&column| used >> column & 1 == 0 && row[column] < BARRED);
        free.filter_map(|column| Some(row[column] + least(rest, used | 1 << column)?)).min()
    }

    #[test]
    fn it_costs_what_trying_every_way_does() {
        let (mut random, control) = (Random::new(4), Control::new());
        for _ in 0..500 {
            let (rows, columns) = (1 + random.index(5), 3 + random.index(4));
            let mut cost = || if random.below(4) == 0 { BARRED } else { random.below(9) as i64 };
            let costs: Vec<Vec<i64>> =
                (0..rows).map(|_| (0..columns).map(|_| cost()).collect()).collect();
            let found = cheapest(
                rows,
                columns,
                |row, column| costs[row][column],
                &mut Effort::new(1 << 20, &control),
            );
            let total =
                found.map(|found| costs.iter().zip(found).map(|(row, column)| row[column]).sum());
            assert_eq!(total, least(&costs, 0));
        }
    }
}
