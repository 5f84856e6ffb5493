//! Misère play where no theorem gives it: a search that remembers every position.

use std::ops::Range;

use dashu_int::{IBig, UBig};

use super::leave::{Leave, Leaves};
use super::rule::Kind;
use super::sizes::Sizes;
use super::values::least_missing;
use super::work::hold;
use crate::collections::{Interner, Map};
use crate::error::{Cause, Result};
use crate::limits::{Limit, MISERE_PILE, MISERE_STEPS};
use crate::work::Budget;
use crate::work::{Control, Stage};

/// What finding a position among the others costs, in steps.
const LOOKUP_STEPS: u64 = 16;
/// The least that adding a pile to a start costs.
const ADDING_STEPS: u64 = 6 * LOOKUP_STEPS;
/// The steps from which a search counts as long. They are slow, since most wait for memory.
const LONG_SEARCH: u64 = 40_000_000;
const AIM: &str = "no theorem gives misère play of this rule, so every line of play is searched";

/// Piles in rising order, without those that make no difference.
type Position = Vec<u32>;

/// What a pile is worth to the search.
#[derive(Clone, Copy, Eq, PartialEq)]
enum Life {
    /// It has no move.
    Dead,
    /// Every move ends it. Two such piles cancel, in misère play too.
    LastMove,
    Long,
}

/// A position on the way down, with the pile and the move to try next.
struct Step {
    number: u32,
    /// The XOR of its nim-values.
    sum: u32,
    /// Moves that win in normal play are tried first, since they mostly win here too.
    is_hopeful: bool,
    at: usize,
    tried: usize,
}

pub(super) struct Search<'a> {
    values: Vec<u32>,
    lives: Vec<Life>,
    leaves: Vec<Vec<[u32; 2]>>,
    /// The smallest pile with one move left, which stands for them all.
    last_move: u32,
    positions: Interner<u32>,
    /// For each position, whether the player to move wins. Those still being searched say no.
    wins: Vec<bool>,
    work: Budget<'a>,
    held: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(kind: &Kind, largest: &UBig, control: &'a Control) -> Result<Self> {
        let largest = usize::try_from(largest).ok().filter(|&size| size <= MISERE_PILE);
        let largest = largest.ok_or_else(|| Limit::Misere.into_error())?;
        let mut search = Self {
            values: Vec::new(),
            lives: Vec::new(),
            leaves: Vec::new(),
            last_move: 0,
            positions: Interner::default(),
            wins: Vec::new(),
            work: Budget::new(MISERE_STEPS, control).with_notice(AIM, LONG_SEARCH),
            held: 0,
        };
        let moves = Leaves::new(kind, largest);
        (0..=largest).try_fold(0, |steps, pile| {
            let (leaves, finding) = moves.at_least(pile);
            let steps = steps + finding + (1 + LOOKUP_STEPS) * leaves;
            search.work.foresee(steps, Limit::Misere).map(|()| steps)
        })?;
        for pile in 0..=largest {
            control.report(Stage::Valuing, pile as u64, largest as u64 + 1);
            let mut leaves = Vec::new();
            let steps =
                moves.each(pile, |leave| leaves.push(leave.map(|part| search.twin(part))))?;
            search.held += size_of_val(&leaves[..]);
            search.spend(steps + LOOKUP_STEPS * leaves.len() as u64)?;
            // Small positions are decided soonest, and one that loses is all that is needed.
            leaves.sort_unstable_by_key(|&[smaller, larger]| (larger, smaller));
            leaves.dedup();
            let life = match leaves[..] {
                [] => Life::Dead,
                [[0, 0]] => Life::LastMove,
                _ => Life::Long,
            };
            if life == Life::LastMove && search.last_move == 0 {
                search.last_move = pile as u32;
            }
            let options =
                leaves.iter().map(|&[a, b]| search.values[a as usize] ^ search.values[b as usize]);
            search.values.push(least_missing(options));
            search.lives.push(life);
            search.leaves.push(leaves);
        }
        Ok(search)
    }

    /// The pile that stands for this one, or 0.
    fn twin(&self, pile: usize) -> u32 {
        match self.lives[pile] {
            Life::Dead => 0,
            Life::LastMove => self.last_move,
            Life::Long => pile as u32,
        }
    }

    fn spend(&mut self, steps: u64) -> Result<()> {
        hold(self.work.control(), self.held + self.positions.bytes())?;
        self.work.charge(steps, || Limit::Misere)
    }

    /// Adds a pile that stands for itself.
    fn add(&self, position: &mut Position, pile: u32) {
        match position.binary_search(&pile) {
            _ if pile == 0 => {}
            Ok(at) if pile == self.last_move => drop(position.remove(at)),
            Ok(at) | Err(at) => position.insert(at, pile),
        }
    }

    /// Whether the player to move wins, with these piles and those that a move has left.
    pub(super) fn is_won(
        &mut self,
        piles: impl Iterator<Item = usize>,
        left: Leave,
    ) -> Result<bool> {
        let mut piles: Vec<u32> = piles.chain(left).map(|pile| self.twin(pile)).collect();
        self.spend(LOOKUP_STEPS * piles.len() as u64)?;
        piles.sort_unstable();
        let mut position = Position::new();
        piles.into_iter().for_each(|pile| self.add(&mut position, pile));
        self.solve(&position)
    }

    /// The position's number, and whether it is new. With no move left, the player to move has won.
    fn look_up(&mut self, position: &[u32]) -> Result<(u32, bool)> {
        self.spend(LOOKUP_STEPS + position.len() as u64)?;
        let (number, is_new) = self.positions.intern(position);
        if is_new {
            self.wins.push(position.is_empty());
            self.work.control().report(Stage::Exploring, number.into(), 0);
        }
        Ok((number, is_new))
    }

    fn step_into(&self, number: u32) -> Step {
        let piles = self.positions.get(number).iter();
        let sum = piles.fold(0, |sum, &pile| sum ^ self.values[pile as usize]);
        Step { number, sum, is_hopeful: sum != 0, at: 0, tried: 0 }
    }

    fn solve(&mut self, start: &[u32]) -> Result<bool> {
        let (first, is_new) = self.look_up(start)?;
        let mut path = if is_new { vec![self.step_into(first)] } else { Vec::new() };
        let mut next = Position::new();
        while let Some(step) = path.last_mut() {
            let position = self.positions.get(step.number);
            let Some(&pile) = position.get(step.at) else {
                step.at = 0;
                if !std::mem::take(&mut step.is_hopeful) {
                    path.pop();
                }
                continue;
            };
            let value = |pile: u32| self.values[pile as usize];
            let is_due = |&[a, b]: &[u32; 2]| {
                (step.sum == value(pile) ^ value(a) ^ value(b)) == step.is_hopeful
            };
            let untried = &self.leaves[pile as usize][step.tried..];
            let Some(skipped) = untried.iter().position(is_due) else {
                (step.at, step.tried) = (position.partition_point(|&other| other <= pile), 0);
                self.spend(untried.len() as u64 / 8)?;
                continue;
            };
            step.tried += skipped;
            next.clear();
            next.extend_from_slice(position);
            next.remove(step.at);
            untried[skipped].into_iter().for_each(|part| self.add(&mut next, part));
            match self.look_up(&next)? {
                // This move is tried again once the position that it leads to is decided.
                (new, true) => path.push(self.step_into(new)),
                (known, false) if self.wins[known as usize] => step.tried += 1,
                _ => {
                    self.wins[step.number as usize] = true;
                    path.pop();
                }
            }
        }
        Ok(self.wins[first as usize])
    }

    /// The starts that the second player wins. Starts that play alike are counted together.
    pub(super) fn lost_starts(&mut self, ranges: &[Sizes], unordered: bool) -> Result<IBig> {
        let small = |size: &UBig| usize::try_from(size).unwrap_or(usize::MAX);
        let mut starts = Starts::from_iter([(Position::new(), UBig::ONE)]);
        for range in ranges {
            let sizes = small(&range.low)..small(&range.end);
            self.work.foresee(self.least_steps(sizes.clone(), range.piles), Limit::Misere)?;
            self.spend(range.piles.saturating_mul(LOOKUP_STEPS))?;
            if unordered {
                // By number of piles, the starts that use only the sizes so far.
                let mut layers = vec![starts];
                for size in sizes {
                    for piles in 1..=range.piles as usize {
                        layers.resize_with(layers.len().max(piles + 1), Starts::default);
                        let (fewer, more) = layers.split_at_mut(piles);
                        self.add_to_each(&fewer[piles - 1], size, &mut more[0])?;
                    }
                }
                starts = layers.pop().unwrap_or_default();
            } else {
                for _ in 0..range.piles {
                    let fewer = std::mem::take(&mut starts);
                    let sums = fewer.len() as u64 * sizes.len() as u64;
                    self.work.foresee(sums * ADDING_STEPS, Limit::Misere)?;
                    sizes
                        .clone()
                        .try_for_each(|size| self.add_to_each(&fewer, size, &mut starts))?;
                }
            }
        }
        // In a fixed order, since the steps taken depend on it.
        let mut starts: Vec<_> = starts.into_iter().collect();
        starts.sort_unstable();
        starts.into_iter().try_fold(IBig::ZERO, |lost, (position, count)| {
            Ok(if self.solve(&position)? { lost } else { lost + count })
        })
    }

    /// A lower bound on the steps in adding so many piles of a range to the starts.
    ///
    /// Every size is added at least once for each pile. And long piles stand for themselves, so each
    /// multiset of them, of up to that many, is a position that has to be made.
    fn least_steps(&self, sizes: Range<usize>, piles: u64) -> u64 {
        let long = self.lives[sizes.clone()].iter().filter(|&&life| life == Life::Long).count();
        // The multisets of 1 to K among L kinds number C(K + L, L) - 1.
        let multisets = (1..=long as u64)
            .try_fold(1u64, |count, kinds| {
                Some(count.checked_mul(piles.checked_add(kinds)?)? / kinds)
            })
            .map_or(u64::MAX, |count| count - 1);
        multisets.max(piles.saturating_mul(sizes.len() as u64)).saturating_mul(ADDING_STEPS)
    }

    fn add_to_each(&mut self, starts: &Starts, size: usize, sums: &mut Starts) -> Result<()> {
        self.work.control().report(Stage::Exploring, sums.len() as u64, 0);
        for (position, count) in starts {
            self.spend(ADDING_STEPS + (position.len() + count.as_words().len()) as u64)?;
            // Growing a clone would double its room, and with it the memory that the steps allow.
            let mut larger = Position::with_capacity(position.len() + 1);
            larger.extend_from_slice(position);
            self.add(&mut larger, self.twin(size));
            *sums.entry(larger).or_default() += count;
        }
        Ok(())
    }
}

/// How many starts come to each position.
type Starts = Map<Position, UBig>;
