//! Rejection sampling of Latin rectangles.
//!
//! It takes the sizes, and gives an exactly uniform rectangle. An attempt draws each row by itself,
//! and is thrown away whole at the first repeat in a column.

use super::rectangle::Rectangle;
use crate::deal::model::Instance;
use crate::random::Random;

/// About how many cells it fills before it succeeds, were the columns independent. This only
/// multiplies and divides, which every platform rounds alike, since it decides a seed's deal.
pub(crate) fn rejection_cost(instance: &Instance) -> f64 {
    let rows = instance.players.min(instance.rounds);
    let columns = instance.players.max(instance.rounds);
    let items = f64::from(instance.items());
    let per_column: f64 = (0..rows).map(|row| items / (items - f64::from(row))).product();
    (0..columns).fold(instance.cells.len() as f64, |cells, _| cells * per_column)
}

pub(crate) fn rejection_sample(instance: &Instance, random: &mut Random) -> Vec<u32> {
    let mut rectangle = Rectangle::blank(instance);
    let Rectangle { columns, items, ref mut cells, .. } = rectangle;
    let mut pool: Vec<u32> = (0..items as u32).collect();
    // One step of a Fisher-Yates shuffle. It gives whether the item is new in its column.
    let mut fill = |cell: usize| {
        let column = cell % columns;
        pool.swap(column, column + random.index(items - column));
        cells[cell] = pool[column];
        cells[column..cell].iter().step_by(columns).all(|&above| above != pool[column])
    };
    while !(0..instance.cells.len()).all(&mut fill) {}
    rectangle.into_cells()
}
