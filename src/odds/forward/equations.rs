//! Linear equations `x = b + Px` in which no number is negative, solved in fractions or with a
//! proven error for each unknown.
//!
//! Mean visits and chances of winning are both of this kind. Unknown 0 is always 1, so `b` is
//! written as terms in it.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::ball::{Ball, Scalar, TINY};
use crate::collections::{IdVec, heap_bytes};
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::number::lcm;
use crate::odds::budget::Attempt;
use crate::odds::math::lifting::{self, Equation, Fractions};
use crate::odds::math::linear::{Doubles, Factors};
use crate::odds::math::offsets::Offsets;
use crate::odds::math::scc::Components;
use crate::odds::model::chain::Weight;
use crate::work::{Ledger, Reservation};

/// The unknown that is 1.
pub(super) const ONE: u32 = 0;
/// The steps of a term in doubles, and what a fraction adds to that for each pair of its words.
const STEPS_A_TERM: usize = 4;
const STEPS_A_WORD: usize = 60;
/// A loop that has not settled after this many sweeps, and at each double of it, is eliminated if
/// that costs no more than they did.
const SWEEPS_BEFORE_ELIMINATION: usize = 256;

/// The unknown whose equation it is in, the unknown that it multiplies, and by how much.
pub(super) type Term<'w> = (u32, u32, &'w Weight);

/// The memory of a term, in the list and in the equations made of it.
pub(super) const BYTES_A_TERM: usize = 2 * size_of::<Term<'_>>();

/// A kind of number that equations can be solved in.
pub(super) trait Solvable: Scalar {
    /// `None` if the budget runs out.
    fn solve(equations: &Equations<'_>, attempt: &mut Attempt<'_>) -> Result<Option<Vec<Self>>>;
}

pub(super) struct Equations<'w> {
    starts: Offsets,
    unknowns: Vec<u32>,
    weights: Vec<&'w Weight>,
    components: Components<u32>,
    memory: Ledger,
    _held: Reservation,
}

impl<'w> Equations<'w> {
    pub(super) fn new(count: usize, mut terms: Vec<Term<'w>>, memory: &Ledger) -> Result<Self> {
        let bytes_each = Components::<u32>::BYTES_EACH + 4 * size_of::<f64>();
        let held =
            memory.reserve(heap_bytes(&terms).saturating_add(count.saturating_mul(bytes_each)))?;
        let mut lengths = IdVec::<u32, u32>::filled(0, count);
        terms.iter().for_each(|&(row, ..)| lengths[row] += 1);
        let mut starts = Offsets::new();
        lengths.iter().for_each(|&length| starts.push(length));
        terms.sort_by_key(|&(row, ..)| row);
        let (unknowns, weights): (Vec<u32>, _) = terms.iter().map(|&(_, at, it)| (at, it)).unzip();
        let components = Components::new(count, |row: u32| &unknowns[starts.range(row as usize)]);
        Ok(Self { starts, unknowns, weights, components, memory: memory.clone(), _held: held })
    }

    fn len(&self) -> usize {
        self.components.nodes.len()
    }

    fn terms(&self, row: u32) -> impl ExactSizeIterator<Item = (usize, &'w Weight)> {
        self.starts.range(row as usize).map(|at| (self.unknowns[at] as usize, self.weights[at]))
    }

    fn is_loop(&self, members: &[u32]) -> bool {
        members.len() > 1 || self.terms(members[0]).any(|(at, _)| at == members[0] as usize)
    }

    fn exact_side(&self, row: u32, x: &[RBig]) -> RBig {
        let first = RBig::from(u8::from(row == ONE));
        self.terms(row).fold(first, |sum, (at, weight)| sum + &weight.exact * &x[at])
    }

    /// The right side in doubles. It is 0 only if the truth is, so that none is lost to underflow.
    #[inline]
    fn side(&self, row: u32, b: &[f64], x: &[f64]) -> f64 {
        let (mut sum, mut is_positive) = (b[row as usize], false);
        for (at, weight) in self.terms(row) {
            sum += weight.near * x[at];
            is_positive |= x[at] > 0.0;
        }
        if is_positive { sum.max(TINY) } else { sum }
    }

    /// The most that [`Self::side`] can be off by, if it gives this.
    fn rounding(&self, row: u32, side: f64) -> f64 {
        let terms = (self.terms(row).len() + 2) as f64;
        if side > 0.0 { terms * (f64::EPSILON * side + TINY) } else { 0.0 }
    }

    /// Gauss-Seidel sweeps over each loop, until no unknown changes by more than `slack` allows.
    fn relax(
        &self,
        b: &[f64],
        slack: impl Fn(u32, f64) -> f64,
        attempt: &mut Attempt<'_>,
    ) -> Result<Option<Vec<f64>>> {
        let mut x = vec![0.0; self.len()];
        for members in self.components.iter() {
            let terms: usize = members.iter().map(|&row| 1 + self.terms(row).len()).sum();
            let is_loop = self.is_loop(members);
            for sweeps in 1usize.. {
                if !attempt.spend(STEPS_A_TERM * terms)? {
                    return Ok(None);
                }
                let mut has_settled = true;
                for &row in members {
                    let fresh = self.side(row, b, &x);
                    has_settled &= (fresh - x[row as usize]).abs() <= slack(row, fresh);
                    x[row as usize] = fresh;
                }
                if has_settled || !is_loop {
                    break;
                } else if sweeps >= SWEEPS_BEFORE_ELIMINATION && sweeps.is_power_of_two() {
                    self.eliminate(members, b, &mut x, sweeps.saturating_mul(terms), attempt)?;
                }
            }
        }
        Ok(Some(x))
    }

    /// Solves a loop outright, unless that takes more multiplications or memory than it has.
    fn eliminate(
        &self,
        members: &[u32],
        b: &[f64],
        x: &mut [f64],
        mut multiplications: usize,
        attempt: &mut Attempt<'_>,
    ) -> Result<()> {
        let mut members = members.to_vec();
        members.sort_unstable();
        let within = |&row: &u32| {
            let place = |at: usize| members.binary_search(&(at as u32)).ok();
            self.terms(row).filter_map(|(at, it)| Some((place(at)? as u32, it.near))).collect()
        };
        let factors =
            Factors::new(Doubles, members.iter().map(within).collect(), |done, bytes| {
                multiplications = multiplications.saturating_sub(done);
                Ok(attempt.spend(done)?
                    && multiplications > 0
                    && self.memory.foresee(bytes).is_ok())
            })?;
        let Some(factors) = factors else { return Ok(()) };
        let residual = |&row: &u32| self.side(row, b, x) - x[row as usize];
        let mut corrections: Vec<f64> = members.iter().map(residual).collect();
        factors.solve(&mut corrections);
        for (&row, correction) in members.iter().zip(corrections).filter(|it| it.1.is_finite()) {
            x[row as usize] = (x[row as usize] + correction).max(0.0);
        }
        Ok(())
    }

    fn in_integers(&self, row: u32) -> Equation {
        let total =
            self.terms(row).fold(UBig::ONE, |all, (_, it)| lcm(all, it.exact.denominator()));
        let whole = |exact: &RBig| exact.numerator() * (&total / exact.denominator());
        let terms = self.terms(row).map(|(at, weight)| (at as u32, whole(&weight.exact))).collect();
        Equation { terms, constant: IBig::from(u8::from(row == ONE)), total: total.into() }
    }
}

impl Solvable for Ball {
    /// The errors `e` satisfy the same equations, with the residuals `r` for `b`. So any `y` with
    /// `y >= r + Py` is at least `e`. Solving roughly with twice `r` gives one, which is checked.
    fn solve(equations: &Equations<'_>, attempt: &mut Attempt<'_>) -> Result<Option<Vec<Self>>> {
        let rows = || 0..equations.len() as u32;
        let b: Vec<f64> = rows().map(|row| f64::from(row == ONE)).collect();
        let Some(x) = equations.relax(&b, |row, it| equations.rounding(row, it), attempt)? else {
            return Ok(None);
        };
        let twice_residual = |row: u32| {
            let side = equations.side(row, &b, &x);
            2.0 * ((side - x[row as usize]).abs() + equations.rounding(row, side))
        };
        let doubled: Vec<f64> = rows().map(twice_residual).collect();
        // A change in one unknown shows in the others, so each must settle well within its slack.
        let slack =
            |row: u32, it: f64| (doubled[row as usize] / 1024.0).max(equations.rounding(row, it));
        let Some(y) = equations.relax(&doubled, slack, attempt)? else { return Ok(None) };
        let holds = |row: u32| {
            let side = equations.side(row, &doubled, &y);
            let spare = 0.49 * doubled[row as usize];
            side * (1.0 + (equations.terms(row).len() + 4) as f64 * f64::EPSILON) - spare
                <= y[row as usize]
        };
        if !rows().all(holds) {
            return Err(Limit::Unproven.into_error());
        }
        Ok(Some(x.into_iter().zip(y).map(|(value, error)| Self { value, error }).collect()))
    }
}

impl Solvable for RBig {
    fn solve(equations: &Equations<'_>, attempt: &mut Attempt<'_>) -> Result<Option<Vec<Self>>> {
        let Equations { components, memory, unknowns, .. } = equations;
        let mut held = memory.reserve(equations.len() * size_of::<Self>())?;
        if components.iter().any(|members| equations.is_loop(members)) {
            let terms = unknowns.len() + equations.len();
            if !attempt.spend(terms.saturating_mul(4 * lifting::STEPS_A_TERM))? {
                return Ok(None);
            }
            held.grow(terms.saturating_mul(lifting::BYTES_A_TERM))?;
            return by_lifting(equations, attempt);
        }
        let mut x = vec![Self::ZERO; equations.len()];
        for &row in &components.nodes {
            let value = equations.exact_side(row, &x);
            let words = value.words();
            held.grow(8 * words)?;
            if !attempt.spend((1 + equations.terms(row).len()) * STEPS_A_WORD * words * words)? {
                return Ok(None);
            }
            x[row as usize] = value;
        }
        Ok(Some(x))
    }
}

fn by_lifting(equations: &Equations<'_>, attempt: &mut Attempt<'_>) -> Result<Option<Vec<RBig>>> {
    let rows = || 0..equations.len() as u32;
    let in_integers = || rows().map(|row| equations.in_integers(row));
    let verify = |Fractions { numerators, denominators }: &Fractions| {
        // Over one denominator, so that checking takes no greatest common divisor.
        let below = &denominators[denominators.len() - 1];
        let factors: Vec<UBig> = denominators.iter().map(|own| below / own).collect();
        let above: Vec<IBig> = numerators.iter().map(|(it, own)| it * &factors[*own]).collect();
        let holds = |(Equation { total, terms, constant }, own): (Equation, &IBig)| {
            let side: IBig = terms.iter().map(|(at, weight)| weight * &above[*at as usize]).sum();
            total * own == side + constant * below
        };
        Ok(in_integers().zip(&above).all(holds).then(|| (above, below.clone())))
    };
    let solved = lifting::solve(in_integers().collect(), &equations.memory, attempt, verify)?;
    let Some((above, below)) = solved else { return Ok(None) };
    let reducing = above.len().saturating_mul(STEPS_A_WORD * below.as_words().len().pow(2));
    let reduced = || above.into_iter().map(|it| RBig::from_parts(it, below.clone())).collect();
    Ok(attempt.spend(reducing)?.then(reduced))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::budget::Waste;
    use crate::random::Random;
    use crate::work::Control;

    fn assert_agree(count: usize, terms: Vec<Term<'_>>) {
        let (control, waste) = (Control::new(), Waste::default());
        let mut attempt = Attempt::within(u64::MAX, &control, &waste);
        let equations = Equations::new(count, terms, &Ledger::default()).unwrap();
        let exact = RBig::solve(&equations, &mut attempt).unwrap().unwrap();
        let balls = Ball::solve(&equations, &mut attempt).unwrap().unwrap();
        for (row, (truth, ball)) in (0..).zip(exact.iter().zip(balls)) {
            assert_eq!(equations.exact_side(row, &exact), *truth);
            assert!((ball.figure(0.0).low()..=ball.figure(0.0).high()).contains(truth));
            assert!(ball.error <= 1e-8 * ball.value, "{ball:?}");
        }
    }

    fn weight(part: u8, whole: u32) -> Weight {
        RBig::from_parts(part.into(), whole.into()).into()
    }

    #[test]
    fn decimals_cover_the_fractions_however_small() {
        let weights = [weight(1, 3), weight(2, 7), weight(1, 1 << 30), weight(3, 10)];
        let mut random = Random::new(11);
        for _ in 0..300 {
            let count = 2 + random.index(14);
            let rows = (1..count as u32).flat_map(|row| [row; 3]);
            let term = |row| (row, random.index(count) as u32, &weights[random.index(4)]);
            // A third three times over would never leave its loop.
            let mut terms: Vec<Term<'_>> = rows.map(term).collect();
            terms.iter_mut().step_by(3).for_each(|term| term.2 = &weights[1]);
            assert_agree(count, terms);
        }
    }

    #[test]
    fn a_long_walk_is_eliminated() {
        let half = weight(1, 2);
        let steps = (1..300).flat_map(|row| [(row, row - 1, &half), (row, row + 1, &half)]);
        assert_agree(301, steps.collect());
    }
}
