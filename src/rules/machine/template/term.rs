//! Expressions in the cells of a position, as it is when the turn begins. Each is stored once.

use std::ops::RangeInclusive;

use crate::collections::{IdVec, Map, heap_bytes, id_type};
use crate::rules::program::operator::{Arithmetic, Comparison};

/// A template holds only for positions whose cells are no further from zero than this. That proves
/// beforehand that no term overflows.
pub(crate) const LARGEST_CELL: i64 = 1 << 31;
const LARGEST_VALUE: i128 = 1 << 61;
/// The most operations in one term, were it written out. It bounds recursion over terms.
const MOST_OPERATIONS: u32 = 256;

id_type! {
    /// A term's number in its [`Terms`].
    TermId
}

id_type! {
    /// A guard's number there.
    GuardId
}

/// A term plus a constant, or the constant alone. `total + 2` and `total + 3` share their term.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Value {
    pub(crate) term: Option<TermId>,
    pub(crate) offset: i64,
}

impl Value {
    pub(super) fn constant(offset: i64) -> Self {
        Self { term: None, offset }
    }

    pub(super) fn of(term: TermId) -> Self {
        Self { term: Some(term), offset: 0 }
    }

    fn known(self) -> Option<i64> {
        self.term.is_none().then_some(self.offset)
    }
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Term {
    Cell(u32),
    Compute(Arithmetic, Value, Value),
    /// 1 if the guard's truth is this, and otherwise 0.
    Truth(GuardId, bool),
}

/// Holds if the term is from `low` to `low + span`. Every comparison is one, or the opposite of one.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Guard {
    pub(crate) term: TermId,
    /// The cell that the term is, if it is one, which saves looking that up.
    cell: Option<u32>,
    low: i64,
    span: u64,
}

impl Guard {
    #[inline(always)]
    pub(crate) fn admits(self, value: i64) -> bool {
        value.wrapping_sub(self.low) as u64 <= self.span
    }
}

/// Whether a comparison holds.
pub(super) enum Verdict {
    Known(bool),
    /// It does if the guard's truth is this.
    Depends(GuardId, bool),
}

#[derive(Debug)]
struct Entry {
    term: Term,
    bounds: RangeInclusive<i128>,
    operations: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Terms {
    entries: IdVec<TermId, Entry>,
    term_ids: Map<Term, TermId>,
    guards: IdVec<GuardId, Guard>,
    guard_ids: Map<Guard, GuardId>,
}

impl Terms {
    #[inline(always)]
    pub(crate) fn term(&self, id: TermId) -> Term {
        self.entries[id].term
    }

    #[inline(always)]
    pub(crate) fn guard(&self, id: GuardId) -> Guard {
        self.guards[id]
    }

    pub(crate) fn find(&self, term: Term) -> Option<TermId> {
        self.term_ids.get(&term).copied()
    }

    /// How many terms there are, and how many guards.
    pub(crate) fn counts(&self) -> (usize, usize) {
        (self.entries.len(), self.guards.len())
    }

    pub(super) fn bytes(&self) -> usize {
        // Each is in a list, and in a table that may be half empty.
        3 * (heap_bytes(&self.entries) + heap_bytes(&self.guards))
    }

    /// The term's value in one position.
    #[inline(always)]
    pub(crate) fn evaluate(&self, id: TermId, cells: &[i64]) -> i64 {
        match self.term(id) {
            Term::Cell(cell) => cells[cell as usize],
            _ => self.evaluate_compound(id, cells),
        }
    }

    fn evaluate_compound(&self, id: TermId, cells: &[i64]) -> i64 {
        match self.term(id) {
            Term::Cell(cell) => cells[cell as usize],
            Term::Compute(operator, a, b) => {
                let result = operator.apply(self.value(a, cells), self.value(b, cells));
                result.expect("its bounds rule out an error")
            }
            Term::Truth(guard, wanted) => (self.holds(guard, cells) == wanted).into(),
        }
    }

    #[inline(always)]
    pub(crate) fn value(&self, value: Value, cells: &[i64]) -> i64 {
        value.term.map_or(0, |term| self.evaluate(term, cells)) + value.offset
    }

    #[inline(always)]
    pub(crate) fn holds(&self, guard: GuardId, cells: &[i64]) -> bool {
        let guard = self.guard(guard);
        guard.admits(self.guarded(&guard, cells))
    }

    /// The value of the guard's term.
    #[inline(always)]
    pub(super) fn guarded(&self, guard: &Guard, cells: &[i64]) -> i64 {
        guard
            .cell
            .map_or_else(|| self.evaluate_compound(guard.term, cells), |it| cells[it as usize])
    }

    pub(super) fn cell(&mut self, cell: u32) -> TermId {
        let largest = i128::from(LARGEST_CELL);
        self.intern(Entry { term: Term::Cell(cell), bounds: -largest..=largest, operations: 0 })
    }

    /// `None` if it could fail in some position, or is too long. Play then needs the operands' values.
    pub(super) fn compute(&mut self, operator: Arithmetic, a: Value, b: Value) -> Option<Value> {
        use Arithmetic::*;
        if let Some((a, b)) = a.known().zip(b.known()) {
            return operator.apply(a, b).map(Value::constant);
        }
        let ([a_low, a_high], [b_low, b_high]) = (self.ends(a), self.ends(b));
        let bounds = match operator {
            Add | Subtract => return self.sum(operator, a, b),
            Min | Max if a_high <= b_low || b_high <= a_low => {
                return Some(if (a_high <= b_low) == (operator == Min) { a } else { b });
            }
            Min => a_low.min(b_low)..=a_high.min(b_high),
            Max => a_low.max(b_low)..=a_high.max(b_high),
            Multiply => {
                let largest = a_high.max(-a_low) * b_high.max(-b_low);
                -largest..=largest
            }
            Divide | Remainder if b_low <= 0 => return None,
            Divide => a_low.min(0)..=a_high.max(0),
            Remainder => 0..=b_high - 1,
        };
        self.compound(operator, a, b, bounds).map(Value::of)
    }

    /// Keeps the constants out of the term.
    fn sum(&mut self, operator: Arithmetic, a: Value, b: Value) -> Option<Value> {
        let subtracts = operator == Arithmetic::Subtract;
        let term = match (a.term, b.term) {
            (term, None) => term,
            (None, term) if !subtracts => term,
            _ if subtracts && a.term == b.term => None,
            _ => {
                let [a, b] = [a, b].map(|value| Value { offset: 0, ..value });
                let ([a_low, a_high], [b_low, b_high]) = (self.ends(a), self.ends(b));
                let bounds = match subtracts {
                    true => a_low - b_high..=a_high - b_low,
                    false => a_low + b_low..=a_high + b_high,
                };
                Some(self.compound(operator, a, b, bounds)?)
            }
        };
        let sum = Value { term, offset: operator.apply(a.offset, b.offset)? };
        self.is_safe(sum).then_some(sum)
    }

    pub(super) fn is_safe(&self, value: Value) -> bool {
        value.term.is_none() || self.ends(value).iter().all(|end| end.abs() <= LARGEST_VALUE)
    }

    /// `None` if the difference of the two could overflow.
    pub(super) fn compare(&mut self, test: Comparison, a: Value, b: Value) -> Option<Verdict> {
        let [less, equal, greater] = [-1, 0, 1].map(|side| test.holds(side, 0));
        let gap = i128::from(b.offset) - i128::from(a.offset);
        // The comparison becomes one of a single term with a constant.
        let (term, pivot, less, greater) = match (a.term, b.term) {
            _ if a.term == b.term => return Some(Verdict::Known(test.holds(a.offset, b.offset))),
            (Some(term), None) => (term, gap, less, greater),
            (None, Some(term)) => (term, -gap, greater, less),
            _ => {
                let [a, b] = [a, b].map(|value| Value { offset: 0, ..value });
                (self.sum(Arithmetic::Subtract, a, b)?.term?, gap, less, greater)
            }
        };
        // A comparison and its opposite share the guard that fails for the lowest values.
        let (wanted, [least, most]) = (!less, self.ends(Value::of(term)));
        let low = least.max(pivot + i128::from(equal != wanted));
        let high = if greater == wanted { most } else { most.min(pivot) };
        if low > high || (low, high) == (least, most) {
            return Some(Verdict::Known((low <= high) == wanted));
        }
        let cell = if let Term::Cell(cell) = self.term(term) { Some(cell) } else { None };
        let guard = Guard { term, cell, low: low as i64, span: (high - low) as u64 };
        let id = *self.guard_ids.entry(guard).or_insert_with(|| self.guards.push(guard));
        Some(Verdict::Depends(id, wanted))
    }

    /// A comparison's truth as 1 or 0.
    pub(super) fn truth(&mut self, test: Comparison, a: Value, b: Value) -> Option<Value> {
        match self.compare(test, a, b)? {
            Verdict::Known(holds) => Some(Value::constant(holds.into())),
            Verdict::Depends(guard, wanted) => {
                let operations = self.entries[self.guard(guard).term].operations + 1;
                let entry = Entry { term: Term::Truth(guard, wanted), bounds: 0..=1, operations };
                (operations <= MOST_OPERATIONS).then(|| Value::of(self.intern(entry)))
            }
        }
    }

    fn compound(
        &mut self,
        operator: Arithmetic,
        a: Value,
        b: Value,
        bounds: RangeInclusive<i128>,
    ) -> Option<TermId> {
        let operations = |value: Value| value.term.map_or(0, |it| self.entries[it].operations);
        let operations = 1 + operations(a) + operations(b);
        let is_safe = -LARGEST_VALUE <= *bounds.start() && *bounds.end() <= LARGEST_VALUE;
        let entry = Entry { term: Term::Compute(operator, a, b), bounds, operations };
        (is_safe && operations <= MOST_OPERATIONS).then(|| self.intern(entry))
    }

    fn intern(&mut self, entry: Entry) -> TermId {
        *self.term_ids.entry(entry.term).or_insert_with(|| self.entries.push(entry))
    }

    /// The least and the most that the value can be.
    fn ends(&self, value: Value) -> [i128; 2] {
        let bounds = value.term.map_or(&(0..=0), |term| &self.entries[term].bounds);
        [bounds.start(), bounds.end()].map(|end| end + i128::from(value.offset))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn terms_agree_with_the_plain_operators() {
        use Arithmetic::*;
        const NUMBERS: [i64; 9] = [0, 1, -1, 2, 7, -5, LARGEST_CELL, -LARGEST_CELL, 3];
        let tests = ["<", "==", "<=", ">", "!=", ">="].map(|it| Comparison::from_sign(it).unwrap());
        let (mut random, mut built) = (Random::new(4), 0);
        for _ in 0..300 {
            let (mut terms, cells) = (Terms::default(), [(); 3].map(|()| NUMBERS[random.index(9)]));
            let constants = NUMBERS.into_iter().chain([i64::MIN, i64::MAX]);
            let mut values = Vec::from_iter(constants.map(|it| (Value::constant(it), it)));
            values.extend((0..9).map(|n| (Value::of(terms.cell(n % 3)), cells[n as usize % 3])));
            for _ in 0..100 {
                let [(a, x), (b, y)] = [(); 2].map(|()| values[random.index(values.len())]);
                let operator =
                    [Add, Subtract, Multiply, Divide, Remainder, Min, Max][random.index(7)];
                let test = tests[random.index(6)];
                let (value, plain) = match random.below(4) {
                    0 => (terms.truth(test, a, b), Some(test.holds(x, y).into())),
                    _ => (terms.compute(operator, a, b), operator.apply(x, y)),
                };
                if let Some(value) = value {
                    assert_eq!(Some(terms.value(value, &cells)), plain);
                    values.push((value, plain.unwrap()));
                    built += usize::from(value.term.is_some());
                }
            }
        }
        assert!(built > 10_000, "{built}");
    }
}
