//! A batch's linear equations `x = b + Px` under some picks.
//!
//! Chances are carried forward from the start of the turn, all lanes at once. A move to one of the
//! positions in hand becomes a term of `P`. All else goes into `b`: what the turn itself gains, and
//! the moves to layers that are solved.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::bellman::count_options;
use super::problem::{GONE, Known, Quantity};
use crate::collections::{Map, heap_bytes};
use crate::odds::layers::lanes::{LANES, Mask, Vector, each, has, place_of};
use crate::odds::layers::turns::{Amounts, Branch, Kind, Target, Turns};
use crate::rules::template::Outcome;
use crate::vector::vectorized;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Term {
    /// The target's number among the positions in hand.
    pub(super) from: u32,
    pub(super) coefficient: u32,
}

/// The rows of `P`, which all quantities share.
#[derive(Debug, Default)]
pub(super) struct Matrix {
    /// The length of every row, or else where each starts and the last ends.
    pub(super) length: usize,
    starts: Vec<u32>,
    terms: Vec<Term>,
    /// For each coefficient, the chance of the move, which is negated if it hands play to another
    /// player, and its entry in the seatings. A batch has few different ones.
    pub(super) chances: Vec<f64>,
    pub(super) seatings: Vec<u32>,
}

impl Matrix {
    /// The signed chance of a term.
    #[inline(always)]
    pub(super) fn chance(&self, term: &Term) -> f64 {
        self.chances[term.coefficient as usize]
    }

    /// The positions that the lane's can move to.
    pub(super) fn targets(&self, lane: usize) -> impl Iterator<Item = usize> {
        // The last coefficient is that of the padding.
        let is_real = |term: &&Term| term.coefficient as usize + 1 < self.chances.len();
        self.rows(lane..lane + 1).flatten().filter(is_real).map(|term| term.from as usize)
    }

    #[inline(always)]
    pub(super) fn rows(&self, lanes: Range<usize>) -> impl Iterator<Item = &[Term]> {
        let start =
            |lane: usize| self.starts.get(lane).map_or(lane * self.length, |&it| it as usize);
        lanes.map(move |lane| &self.terms[start(lane)..start(lane + 1)])
    }

    /// The same, where all are this long.
    #[inline(always)]
    pub(super) fn rows_of<const LENGTH: usize>(
        &self,
        lanes: Range<usize>,
    ) -> impl Iterator<Item = &[Term]> {
        self.terms.as_chunks::<LENGTH>().0[lanes].iter().map(|row| &row[..])
    }

    /// The positions of a block, cut where a batch ends: each batch's number, and its lanes.
    #[inline(always)]
    pub(super) fn pieces(block: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
        (block.start / LANES..block.end.div_ceil(LANES)).map(move |batch| {
            (batch, block.start.saturating_sub(batch * LANES)..LANES.min(block.end - batch * LANES))
        })
    }

    pub(super) fn bytes(&self) -> usize {
        let coefficients = heap_bytes(&self.chances) + heap_bytes(&self.seatings);
        heap_bytes(&self.starts) + heap_bytes(&self.terms) + coefficients
    }

    /// The `b` for which the equations make `fresh` of `x`.
    pub(super) fn constants_for(
        &self,
        fresh: &[f64],
        x: &[f64],
        weight: impl Fn(f64) -> f64,
    ) -> Vec<f64> {
        let mut constants = fresh.to_vec();
        for (constant, terms) in constants.iter_mut().zip(self.rows(0..fresh.len())) {
            for term in terms {
                *constant -= weight(self.chance(term)) * x[term.from as usize];
            }
        }
        constants
    }
}

/// One batch's part of a system.
#[derive(Clone, Copy)]
pub(super) struct Equations<'a> {
    pub(super) matrix: &'a Matrix,
    pub(super) constants: &'a [f64],
}

/// A move to a layer that is solved.
#[derive(Clone, Copy, Debug)]
struct Departure {
    lane: usize,
    seating: u32,
    chance: f64,
    target: Target,
}

/// The chances of the latest batch.
#[derive(Debug, Default)]
pub(super) struct Flow {
    /// For each step, the lanes that come to it under the picks, and each lane's chance of that.
    reached: Vec<Mask>,
    chances: Vec<Vector<f64>>,
    departures: Vec<Departure>,
    /// Each lane's first term, then each one's second, and so on.
    terms: Vec<[Term; LANES]>,
    coefficients: Vec<(f64, u32)>,
    numbers: Map<(u64, u32), u32>,
}

impl Flow {
    /// `picks` has the lanes that take each branch of a choice.
    pub(super) fn follow(&mut self, turns: &Turns, picks: &[Mask], known: Known<'_>) -> Matrix {
        let count = turns.steps.len();
        self.chances.resize(self.chances.len().max(count), Vector::default());
        self.reached.clear();
        self.reached.resize(count, 0);
        self.reached[count - 1] = turns.steps[count - 1].lanes;
        self.chances[count - 1].update(|lane, _| f64::from(lane < turns.positions));
        vectorized(
            #[inline(always)]
            || {
                for at in (0..count).rev() {
                    if self.reached[at] != 0 && !turns.steps[at].branches().is_empty() {
                        self.hand_on(turns, at, picks);
                    }
                }
                self.matrix(turns, known)
            },
        )
    }

    #[inline(always)]
    fn hand_on(&mut self, turns: &Turns, at: usize, picks: &[Mask]) {
        let (step, lanes, mut chances) = (&turns.steps[at], self.reached[at], self.chances[at]);
        let branches = &turns.branches[step.branches()];
        if let Kind::Pick = step.kind {
            let counts = count_options(branches);
            chances.update(|lane, chance| chance / counts.0[lane]);
        }
        for (number, &Branch { to, lanes: its_lanes, chance }) in step.branches().zip(branches) {
            let taking =
                lanes & if let Kind::Choice(_) = step.kind { picks[number] } else { its_lanes };
            let (reached, sum) = (&mut self.reached[to as usize], &mut self.chances[to as usize]);
            match (step.kind, *reached) {
                _ if taking == 0 => continue,
                // A lane that has not come here has a chance of 0, and so needs no mask.
                (Kind::Roll, 0) => sum.update(|lane, _| chance * chances.0[lane]),
                (Kind::Roll, _) => sum.update(|lane, sum| sum + chance * chances.0[lane]),
                (_, 0) => {
                    sum.update(|lane, _| if has(taking, lane) { chances.0[lane] } else { 0.0 });
                }
                _ => sum.update_where(taking, |lane, sum| sum + chances.0[lane]),
            }
            *reached |= taking;
        }
    }

    #[inline(always)]
    fn matrix(&mut self, turns: &Turns, known: Known<'_>) -> Matrix {
        let mut lengths = [0; LANES];
        self.departures.clear();
        self.numbers.clear();
        self.coefficients.clear();
        for (at, step) in turns.steps.iter().enumerate() {
            let (Kind::Move { outcome, first_target }, reached @ 1..) =
                (step.kind, self.reached[at])
            else {
                continue;
            };
            let (exit, targets) =
                (&known.problem.exits[outcome], &turns.targets[first_target as usize..]);
            let (seating, chances, mut latest) = (exit.seating, &self.chances[at].0, (f64::NAN, 0));
            for lane in each(reached) {
                let target = targets[place_of(lane, step.lanes)];
                let Some(from) = known.own_number(target) else {
                    self.departures.push(Departure {
                        lane,
                        seating,
                        chance: chances[lane],
                        target,
                    });
                    continue;
                };
                let chance = chances[lane];
                if chance != latest.0 {
                    let number =
                        self.numbers.entry((chance.to_bits(), seating)).or_insert_with(|| {
                            self.coefficients
                                .push((if exit.flips { -chance } else { chance }, seating));
                            self.coefficients.len() as u32 - 1
                        });
                    latest = (chance, *number);
                }
                if lengths[lane] == self.terms.len() {
                    self.terms.push([Term::default(); LANES]);
                }
                self.terms[lengths[lane]][lane] = Term { from, coefficient: latest.1 };
                lengths[lane] += 1;
            }
        }
        self.gather(&lengths[..turns.positions])
    }

    /// Rows are padded to one length if that adds little, since a sweep then mispredicts no branch.
    /// They are too short for wide vectors, which would make this several times slower.
    #[inline(never)]
    fn gather(&mut self, lengths: &[usize]) -> Matrix {
        let (count, longest) =
            lengths.iter().fold((0, 0), |(sum, most), &it| (sum + it, it.max(most)));
        let Some(&first) = self.coefficients.first() else { return Matrix::default() };
        let least = if longest * lengths.len() <= count + count / 2 { longest } else { 0 };
        let zero = self.coefficients.len() as u32;
        self.coefficients.push((0.0, first.1));
        let mut terms = vec![Term::default(); count.max(least * lengths.len())];
        let (mut starts, mut start) = ([0; LANES + 1], 0);
        for (lane, &length) in lengths.iter().enumerate() {
            let (row, padding) =
                (&mut terms[start..][..length.max(least)], self.terms[0][lane % LANES]);
            let padding =
                Term { from: if length > 0 { padding.from } else { 0 }, coefficient: zero };
            for (at, (term, column)) in row.iter_mut().zip(&self.terms).enumerate() {
                *term = select_unpredictable(at < length, column[lane % LANES], padding);
            }
            start += row.len();
            starts[lane + 1] = start as u32;
        }
        let (chances, seatings) = self.coefficients.iter().copied().unzip();
        let starts = if least > 0 { Vec::new() } else { starts[..=lengths.len()].to_vec() };
        Matrix { length: least, starts, terms, chances, seatings }
    }

    /// After [`Self::follow`], the quantity's `b`, position after position. Not for the utility.
    pub(super) fn constants(&self, turns: &Turns, quantity: usize, known: Known<'_>) -> Vec<f64> {
        let (problem, width) = (known.problem, known.problem.width(quantity));
        let wanted = problem.quantities[quantity];
        let mut constants = vec![f64::from(wanted == Quantity::Steps); turns.positions * width];
        for ((step, &reached), chances) in turns.steps.iter().zip(&self.reached).zip(&self.chances)
        {
            if reached == 0 {
                continue;
            }
            let mut gain = |player: u32, same: f64, amounts: Option<&Vector<f64>>| {
                for lane in each(reached) {
                    let amount = amounts.map_or(same, |amounts| amounts.0[lane]);
                    constants[lane * width + player as usize] += chances.0[lane] * amount;
                }
            };
            match step.kind {
                Kind::Tally { label, player, amounts } if wanted == Quantity::Tally(label) => {
                    match &turns.amounts[amounts as usize] {
                        Amounts::Same(amount) => gain(player, *amount, None),
                        Amounts::Each(amounts) => gain(player, 0.0, Some(amounts)),
                    }
                }
                Kind::Move { outcome, .. } | Kind::Finish(outcome) => {
                    match (&problem.exits[outcome].outcome, wanted) {
                        (Outcome::Pass(pass), Quantity::Turns) if pass.new_turn => {
                            gain(0, 1.0, None);
                        }
                        (Outcome::End(label), Quantity::Ending(own)) if *label == own => {
                            gain(0, 1.0, None);
                        }
                        (Outcome::Win(winners), Quantity::Shares) => {
                            let share = 1.0 / winners.len() as f64;
                            winners.iter().for_each(|&winner| gain(winner, share, None));
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        for &Departure { lane, seating, chance, target } in &self.departures {
            let figures = &known.solved[target.layer as usize].figures[quantity];
            let later = &figures[target.place as usize * width..][..width];
            if let [only] = later {
                constants[lane] += chance * only;
                continue;
            }
            for (sum, &player) in
                constants[lane * width..].iter_mut().zip(problem.seatings.get(seating))
            {
                *sum += if player == GONE { 0.0 } else { chance * later[player as usize] };
            }
        }
        constants
    }

    /// After [`Self::follow`], the lanes that can move to a solved position that has ties.
    pub(super) fn later_ties(&self, known: Known<'_>) -> Mask {
        let has_ties = |to: Target| known.solved[to.layer as usize].has_ties[to.place as usize];
        self.departures
            .iter()
            .fold(0, |lanes, it| lanes | Mask::from(has_ties(it.target)) << it.lane)
    }
}
