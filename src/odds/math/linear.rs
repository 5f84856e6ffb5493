//! Sparse Gaussian elimination (LU factorisation) with Markowitz's choice of pivots.
//!
//! It takes the rows of a matrix `P` over any [`Field`], and gives [`Factors`] that solve
//! `x = b + Px` for any `b`. The decimal solver uses it in doubles, and the exact one modulo a
//! prime.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use super::scc::Components;
use crate::collections::heap_bytes;
use crate::error::Result;

/// The numbers to work in, and their arithmetic.
pub(crate) trait Field {
    type Number: Copy + Default;

    /// `a * b + c`.
    fn multiply_add(&self, a: Self::Number, b: Self::Number, c: Self::Number) -> Self::Number;

    fn add(&self, a: Self::Number, b: Self::Number) -> Self::Number;

    /// `1 / (1 - stay)`, if there is such a number: the mean visits to a state that leads straight
    /// back to itself with that chance.
    fn visits(&self, stay: Self::Number) -> Option<Self::Number>;

    fn dot(&self, start: Self::Number, row: &[Entry<Self>], x: &[Self::Number]) -> Self::Number {
        row.iter().fold(start, |sum, &(at, factor)| self.multiply_add(factor, x[at as usize], sum))
    }
}

pub(crate) struct Doubles;

impl Field for Doubles {
    type Number = f64;

    fn multiply_add(&self, a: f64, b: f64, c: f64) -> f64 {
        a * b + c
    }

    fn add(&self, a: f64, b: f64) -> f64 {
        a + b
    }

    fn visits(&self, stay: f64) -> Option<f64> {
        (stay < 1.0).then(|| 1.0 / (1.0 - stay))
    }
}

/// An unknown, and its coefficient.
pub(crate) type Entry<F> = (u32, <F as Field>::Number);

struct Pivot<F: Field> {
    unknown: u32,
    visits: F::Number,
    /// Terms in unknowns of earlier blocks, and in those eliminated before it.
    before: Vec<Entry<F>>,
    /// Terms in those eliminated after it.
    after: Vec<Entry<F>>,
}

/// `P` with its unknowns eliminated, one strongly connected block at a time.
pub(crate) struct Factors<F: Field> {
    field: F,
    pivots: Vec<Pivot<F>>,
    block_sizes: Vec<usize>,
    /// How many terms one solve goes through.
    pub(crate) terms: usize,
}

impl<F: Field> Factors<F> {
    /// `None` if a pivot vanishes, or if `may_go_on` says no. That is told the multiplications
    /// since it was last asked, and the memory that the factors take so far.
    pub(crate) fn new(
        field: F,
        mut rows: Vec<Vec<Entry<F>>>,
        mut may_go_on: impl FnMut(usize, usize) -> Result<bool>,
    ) -> Result<Option<Self>> {
        for row in &mut rows {
            row.sort_by_key(|&(at, _)| at);
            row.dedup_by(|(at, factor), (kept_at, kept)| {
                *kept = if at == kept_at { field.add(*kept, *factor) } else { *kept };
                at == kept_at
            });
        }
        let pattern: Vec<Vec<u32>> =
            rows.iter().map(|row| row.iter().map(|&(at, _)| at).collect()).collect();
        let blocks = Components::new(rows.len(), |unknown: u32| &pattern[unknown as usize]);
        drop(pattern);
        let mut work = Elimination {
            terms: rows.iter().map(Vec::len).sum(),
            before: vec![Vec::new(); rows.len()],
            users: vec![Vec::new(); rows.len()],
            user_counts: vec![0; rows.len()],
            is_done: vec![false; rows.len()],
            queue: BinaryHeap::new(),
            spare: Vec::new(),
            rows,
            field,
        };
        let mut pivots = Vec::with_capacity(work.rows.len());
        for block in blocks.iter() {
            work.open(block);
            while let Some(unknown) = work.cheapest() {
                let mut multiplications = 0;
                let Some(pivot) = work.eliminate(unknown, &mut multiplications) else {
                    return Ok(None);
                };
                pivots.push(pivot);
                let bytes = 2 * work.terms * size_of::<Entry<F>>()
                    + 3 * heap_bytes(&work.rows)
                    + heap_bytes(&pivots);
                if !may_go_on(multiplications, bytes)? {
                    return Ok(None);
                }
            }
        }
        let block_sizes = blocks.iter().map(<[u32]>::len).collect();
        Ok(Some(Self { field: work.field, pivots, block_sizes, terms: work.terms }))
    }

    /// Turns `b` into `x`.
    pub(crate) fn solve(&self, x: &mut [F::Number]) {
        let (field, mut pivots) = (&self.field, &self.pivots[..]);
        for &size in &self.block_sizes {
            let block;
            (block, pivots) = pivots.split_at(size);
            for Pivot { unknown, visits, before, .. } in block {
                let sum = field.dot(x[*unknown as usize], before, x);
                x[*unknown as usize] = field.multiply_add(sum, *visits, Default::default());
            }
            for Pivot { unknown, after, .. } in block.iter().rev() {
                x[*unknown as usize] = field.dot(x[*unknown as usize], after, x);
            }
        }
    }
}

struct Elimination<F: Field> {
    field: F,
    /// Each unknown's terms in those that are not yet eliminated, sorted.
    rows: Vec<Vec<Entry<F>>>,
    before: Vec<Vec<Entry<F>>>,
    /// The rows that have had a term in each unknown, and how many of them are left.
    users: Vec<Vec<u32>>,
    user_counts: Vec<usize>,
    is_done: Vec<bool>,
    queue: BinaryHeap<Reverse<(usize, u32)>>,
    spare: Vec<Entry<F>>,
    terms: usize,
}

impl<F: Field> Elimination<F> {
    fn open(&mut self, block: &[u32]) {
        for &unknown in block {
            let row = &mut self.rows[unknown as usize];
            self.before[unknown as usize]
                .extend(row.extract_if(.., |(at, _)| self.is_done[*at as usize]));
            for &(at, _) in &*row {
                self.users[at as usize].push(unknown);
                self.user_counts[at as usize] += 1;
            }
        }
        block.iter().for_each(|&unknown| self.queue.push(Reverse((self.cost(unknown), unknown))));
    }

    /// Markowitz's measure: the most new terms that eliminating it can make.
    fn cost(&self, unknown: u32) -> usize {
        self.user_counts[unknown as usize] * self.rows[unknown as usize].len()
    }

    /// Costs mostly rise, so a stale one is only put right when it comes to the top.
    fn cheapest(&mut self) -> Option<u32> {
        loop {
            let Reverse((queued_cost, unknown)) = self.queue.pop()?;
            if self.cost(unknown) <= queued_cost {
                return Some(unknown);
            }
            self.queue.push(Reverse((self.cost(unknown), unknown)));
        }
    }

    fn eliminate(&mut self, unknown: u32, multiplications: &mut usize) -> Option<Pivot<F>> {
        let mut after = mem::take(&mut self.rows[unknown as usize]);
        let visits = self.field.visits(take_term(&mut after, unknown))?;
        for (at, factor) in &mut after {
            *factor = self.field.multiply_add(*factor, visits, Default::default());
            self.user_counts[*at as usize] -= 1;
        }
        self.is_done[unknown as usize] = true;
        for user in mem::take(&mut self.users[unknown as usize]) {
            if !self.is_done[user as usize] {
                let factor = take_term(&mut self.rows[user as usize], unknown);
                self.before[user as usize].push((unknown, factor));
                self.add_row(user, factor, &after);
                *multiplications += self.rows[user as usize].len();
            }
        }
        Some(Pivot {
            unknown,
            visits,
            before: mem::take(&mut self.before[unknown as usize]),
            after,
        })
    }

    /// Merges `factor` times the terms into a row.
    fn add_row(&mut self, user: u32, factor: F::Number, terms: &[Entry<F>]) {
        let mut old = self.rows[user as usize].iter().copied().peekable();
        self.spare.clear();
        for &(at, coefficient) in terms {
            self.spare.extend(std::iter::from_fn(|| old.next_if(|&(old_at, _)| old_at < at)));
            let existing = old.next_if(|&(old_at, _)| old_at == at).map_or_else(
                || {
                    self.users[at as usize].push(user);
                    self.user_counts[at as usize] += 1;
                    self.terms += 1;
                    Default::default()
                },
                |(_, existing)| existing,
            );
            self.spare.push((at, self.field.multiply_add(factor, coefficient, existing)));
        }
        self.spare.extend(old);
        self.rows[user as usize].clone_from(&self.spare);
    }
}

/// Removes the row's term in an unknown, and gives its coefficient.
fn take_term<N: Default>(row: &mut Vec<(u32, N)>, unknown: u32) -> N {
    let found = row.binary_search_by_key(&unknown, |&(at, _)| at);
    found.map_or_else(|_| N::default(), |place| row.remove(place).1)
}
