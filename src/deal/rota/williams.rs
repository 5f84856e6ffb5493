//! Williams designs (1949), in which every item directly follows every other equally often.
//!
//! The first row is `0, 1, n-1, 2, n-2` and so on, whose steps are all different if `n` is even, and each
//! other row adds one to the last. If `n` is odd, the same rows backwards make up the balance.

use crate::deal::model::Instance;
use crate::random::Random;

/// Cells for an instance with a round for each item, and the right multiple of players. They may still
/// break its other rules.
pub(super) fn design(instance: &Instance, random: &mut Random) -> Option<Vec<u32>> {
    let count = instance.items();
    let rows = if count.is_multiple_of(2) { count } else { 2 * count };
    (instance.rounds == count && instance.players.is_multiple_of(rows)).then_some(())?;
    let (mut all, mut items) = (Vec::new(), Vec::from_iter(0..count));
    for _ in 0..instance.players / rows {
        random.shuffle(&mut items);
        all.extend((0..rows).map(|row| {
            let step = |round: u32| if row < count { round } else { count - 1 - round };
            let offset =
                |step: u32| if step % 2 == 1 { step.div_ceil(2) } else { count - step / 2 };
            Vec::from_iter(
                (0..count).map(|round| items[((row + offset(step(round))) % count) as usize]),
            )
        }));
    }
    random.shuffle(&mut all);
    Some(all.concat())
}
