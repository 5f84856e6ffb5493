//! One Gauss-Seidel sweep over a component, and the leap that skips many more.

use pulp::Arch;

use super::kernel::{Choosing, Kernel};
use super::lanes::{LANES, Lanes};
use crate::control::Control;
use crate::error::Result;

/// From this size on a component is swept in batches that the threads share. A batch reads only
/// figures from before it began, so the result is the same for any number of threads.
pub(super) const LARGE: usize = 8_192;
const BATCHES: usize = 8;
const LARGEST_BATCH: usize = 16_384;

/// What a sweep did to eight columns.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trend {
    pub(super) largest_change: Lanes,
    pub(super) largest_value: Lanes,
    /// Dot products of this sweep's changes and the last one's.
    now_now: Lanes,
    now_last: Lanes,
    last_last: Lanes,
}

/// The figures, and how they last changed in the component in hand.
#[derive(Debug)]
pub(super) struct Table {
    pub(super) width: usize,
    pub(super) values: Vec<Lanes>,
    pub(super) changes: Vec<Lanes>,
    pub(super) trends: Vec<Trend>,
}

impl Table {
    pub(super) fn row(&self, position: u32) -> &[Lanes] {
        &self.values[position as usize * self.width..][..self.width]
    }

    pub(super) fn row_mut(&mut self, position: u32) -> &mut [Lanes] {
        &mut self.values[position as usize * self.width..][..self.width]
    }

    #[inline(always)]
    fn store(&mut self, member: usize, position: u32, row: &[Lanes]) {
        for (part, &new) in row.iter().enumerate() {
            let old =
                std::mem::replace(&mut self.values[position as usize * row.len() + part], new);
            let now = new.zip(old, |new, old| new - old);
            let last = std::mem::replace(&mut self.changes[member * row.len() + part], now);
            let trend = &mut self.trends[part];
            trend.largest_change = trend.largest_change.at_least(now);
            trend.largest_value = trend.largest_value.at_least(new);
            trend.now_now = trend.now_now.plus(now.times(now));
            trend.now_last = trend.now_last.plus(now.times(last));
            trend.last_last = trend.last_last.plus(last.times(last));
        }
    }

    /// Where a column's changes are the last ones times a fixed ratio, adds the rest of that
    /// geometric series at once (Aitken's method). Gives whether any column was moved.
    pub(super) fn leap(&mut self, members: &[u32]) -> bool {
        const ALIKE: f64 = 0.9999;
        let mut leapt = false;
        for (part, trend) in self.trends.iter().enumerate() {
            let factors = Lanes(std::array::from_fn::<_, LANES, _>(|lane| {
                let [now, both, last] =
                    [trend.now_now, trend.now_last, trend.last_last].map(|dot| dot.0[lane]);
                let ratio = both / last;
                if both * both > ALIKE * now * last && ratio.abs() < ALIKE {
                    ratio / (1.0 - ratio)
                } else {
                    0.0
                }
            }));
            if factors.0 == [0.0; LANES] {
                continue;
            }
            leapt = true;
            for (member, &position) in members.iter().enumerate() {
                let (value, change) = (
                    &mut self.values[position as usize * self.width + part],
                    &mut self.changes[member * self.width + part],
                );
                *value = value.plus(change.times(factors));
                *change =
                    change.zip(factors, |change, factor| if factor == 0.0 { change } else { 0.0 });
            }
        }
        leapt
    }
}

/// A thread's part of a batch.
#[derive(Debug)]
pub(super) struct Hand<'m> {
    pub(super) kernel: Kernel<'m>,
    positions: Vec<u32>,
    rows: Vec<Lanes>,
}

impl<'m> Hand<'m> {
    pub(super) fn new(kernel: Kernel<'m>) -> Self {
        Self { kernel, positions: Vec::new(), rows: Vec::new() }
    }

    #[inline(always)]
    fn evaluate<const NARROW: bool>(&mut self, values: &[Lanes], choosing: Choosing) {
        self.rows.clear();
        for &position in &self.positions {
            self.rows
                .extend_from_slice(self.kernel.evaluate::<NARROW>(position, values, choosing).0);
        }
    }
}

pub(super) fn sweep(
    table: &mut Table,
    hands: &mut [Hand<'_>],
    members: &[u32],
    choosing: Choosing,
    control: &Control,
) -> Result<()> {
    table.trends.fill(Trend::default());
    let (vectors, narrow) = (Arch::new(), table.width == 1);
    if members.len() < LARGE {
        let kernel = &mut hands[0].kernel;
        vectors.dispatch(
            #[inline(always)]
            || {
                if narrow {
                    in_place::<true>(table, kernel, members, choosing)
                } else {
                    in_place::<false>(table, kernel, members, choosing)
                }
            },
        );
        return control.check(0);
    }
    let mut member = 0;
    for batch in members.chunks(members.len().div_ceil(BATCHES).min(LARGEST_BATCH)) {
        let mut shares = batch.chunks(batch.len().div_ceil(hands.len()));
        hands
            .iter_mut()
            .for_each(|hand| shares.next().unwrap_or_default().clone_into(&mut hand.positions));
        let values = &table.values;
        control.crew().share(hands, |hand| {
            vectors.dispatch(
                #[inline(always)]
                || {
                    if narrow {
                        hand.evaluate::<true>(values, choosing)
                    } else {
                        hand.evaluate::<false>(values, choosing)
                    }
                },
            );
        });
        vectors.dispatch(
            #[inline(always)]
            || {
                for hand in &*hands {
                    for (&position, row) in
                        hand.positions.iter().zip(hand.rows.chunks_exact(table.width))
                    {
                        table.store(member, position, row);
                        member += 1;
                    }
                }
            },
        );
        control.check(0)?;
    }
    Ok(())
}

#[inline(always)]
fn in_place<const NARROW: bool>(
    table: &mut Table,
    kernel: &mut Kernel<'_>,
    members: &[u32],
    choosing: Choosing,
) {
    for (member, &position) in members.iter().enumerate() {
        let (row, _) = kernel.evaluate::<NARROW>(position, &table.values, choosing);
        table.store(member, position, row);
    }
}
