//! The values of a template's terms and guards for a batch of positions.

use super::course::Course;
use crate::collections::Id;
use crate::odds::layers::encoding::{Field, Key, Transition};
use crate::odds::layers::lanes::{LANES, Mask, Vector, each, lanes_where};
use crate::rules::Arithmetic;
use crate::rules::template::{GuardId, Template, Term, TermId, Value};
use crate::vector::vectorized;

/// The terms and guards that the batch has needed so far, each worked out for all lanes.
#[derive(Debug, Default)]
pub(crate) struct TermValues {
    /// The low and the high half of each key.
    words: [Vector<u64>; 2],
    /// The first is all zeros, for a value that has no term.
    vectors: Vec<Vector<i64>>,
    used: usize,
    /// What is known counts only if it has the number of this batch.
    batch: u64,
    slots: Vec<(u64, usize)>,
    guards: Vec<(u64, Mask)>,
}

impl TermValues {
    pub(super) fn load<K: Key>(&mut self, template: &Template, keys: &[K]) {
        for lane in 0..LANES {
            // A spare lane holds a real position too, so that no term fails in it.
            let key = keys.get(lane).unwrap_or(&keys[0]).widen();
            (self.words[0].0[lane], self.words[1].0[lane]) = (key as u64, (key >> 64) as u64);
        }
        let (terms, guards) = template.terms.counts();
        self.slots.resize(terms, (0, 0));
        self.guards.resize(guards, (0, 0));
        self.vectors.resize(self.vectors.len().max(1), Vector::default());
        (self.batch, self.used) = (self.batch + 1, 1);
    }

    /// How many vectors this batch has taken.
    pub(crate) fn count(&self) -> usize {
        self.used
    }

    /// The values of these terms in each lane. With no term, they are 0.
    #[inline(always)]
    pub(crate) fn of<const N: usize>(
        &mut self,
        course: Course<'_>,
        terms: [Option<TermId>; N],
    ) -> [&[i64; LANES]; N] {
        let slots = terms.map(|term| term.map_or(0, |term| self.slot(course, term)));
        slots.map(|slot| &self.vectors[slot].0)
    }

    /// Adds to `targets` where the pass leads from each of these lanes.
    #[inline(always)]
    pub(crate) fn push_targets<K: Key>(
        &mut self,
        course: Course<'_>,
        transition: &Transition<K>,
        lanes: Mask,
        targets: &mut Vec<K>,
    ) {
        let (first, [low, high]) = (targets.len(), &self.words);
        targets.resize(first + lanes.count_ones() as usize, K::default());
        let targets = &mut targets[first..];
        for (target, lane) in targets.iter_mut().zip(each(lanes)) {
            let key = u128::from(high.0[lane]) << 64 | u128::from(low.0[lane]);
            *target = transition.change(K::truncate(key));
        }
        for &(term, shift) in &transition.computed {
            let [values] = self.of(course, [Some(term)]);
            for (target, lane) in targets.iter_mut().zip(each(lanes)) {
                *target =
                    target.wrapping_add(K::truncate(i128::from(values[lane]) as u128) << shift);
            }
        }
        transition.renumber(targets);
    }

    #[inline(always)]
    pub(super) fn guard(&mut self, course: Course<'_>, id: GuardId) -> Mask {
        match self.guards[id.index()] {
            (batch, lanes) if batch == self.batch => lanes,
            _ => self.test(course, id),
        }
    }

    fn test(&mut self, course: Course<'_>, id: GuardId) -> Mask {
        let guard = course.template.terms.guard(id);
        let [values] = self.of(course, [Some(guard.term)]);
        let lanes = vectorized(
            #[inline(always)]
            || lanes_where(|lane| guard.admits(values[lane])),
        );
        self.guards[id.index()] = (self.batch, lanes);
        lanes
    }

    #[inline(always)]
    fn slot(&mut self, course: Course<'_>, id: TermId) -> usize {
        match self.slots[id.index()] {
            (batch, slot) if batch == self.batch => slot,
            _ => self.evaluate(course, id),
        }
    }

    fn evaluate(&mut self, course: Course<'_>, id: TermId) -> usize {
        match course.template.terms.term(id) {
            Term::Cell(cell) => {
                let field = course.encoding.fields[cell as usize];
                self.fill(|to, _, words| decode(to, words, field));
            }
            Term::Truth(guard, wanted) => {
                let holds = self.guard(course, guard);
                let lanes = if wanted { holds } else { !holds };
                self.fill(|to, _, _| to.update(|lane, _| (lanes >> lane & 1) as i64));
            }
            Term::Compute(operator, a, b) => {
                let [a, b] = [a, b].map(|Value { term, offset }| {
                    (term.map_or(0, |term| self.slot(course, term)), offset)
                });
                self.fill(|to, earlier, _| {
                    compute(to, operator, (&earlier[a.0], a.1), (&earlier[b.0], b.1));
                });
            }
        }
        self.slots[id.index()] = (self.batch, self.used - 1);
        self.used - 1
    }

    /// Writes the next vector, from the earlier ones and the keys.
    #[inline(always)]
    fn fill(&mut self, write: impl Fn(&mut Vector<i64>, &[Vector<i64>], &[Vector<u64>; 2])) {
        if self.used == self.vectors.len() {
            self.vectors.push(Vector::default());
        }
        let (earlier, later) = self.vectors.split_at_mut(self.used);
        vectorized(
            #[inline(always)]
            || write(&mut later[0], earlier, &self.words),
        );
        self.used += 1;
    }
}

#[inline(always)]
fn decode(to: &mut Vector<i64>, [low, high]: &[Vector<u64>; 2], field: Field) {
    let value = |bits: u64| field.low + (bits & field.largest()) as i64;
    match field.shift {
        shift @ 64.. => to.update(|lane, _| value(high.0[lane] >> (shift - 64))),
        // Shifted in two steps, since a shift by 64 is none.
        shift => {
            to.update(|lane, _| value(low.0[lane] >> shift | high.0[lane] << (63 - shift) << 1));
        }
    }
}

/// Each operand is a vector plus a constant. Terms are built so that nothing overflows.
#[inline(always)]
fn compute(
    to: &mut Vector<i64>,
    operator: Arithmetic,
    a: (&Vector<i64>, i64),
    b: (&Vector<i64>, i64),
) {
    let pair = |lane: usize| (a.0.0[lane].wrapping_add(a.1), b.0.0[lane].wrapping_add(b.1));
    match operator {
        Arithmetic::Add => to.update(|lane, _| pair(lane).0.wrapping_add(pair(lane).1)),
        Arithmetic::Subtract => to.update(|lane, _| pair(lane).0.wrapping_sub(pair(lane).1)),
        Arithmetic::Min => to.update(|lane, _| pair(lane).0.min(pair(lane).1)),
        Arithmetic::Max => to.update(|lane, _| pair(lane).0.max(pair(lane).1)),
        _ => to.update(|lane, _| operator.apply(pair(lane).0, pair(lane).1).unwrap_or_default()),
    }
}
