//! Misère play where no theorem gives it: a depth-first search with a transposition table. It takes
//! a position and gives who wins, or ranges of piles and gives the number of lost starts.
//!
//! Positions that play alike share one entry in the table: the order of the piles is dropped, and
//! so are piles that make no difference.

use std::ops::Range;

use dashu_int::{IBig, UBig};

use crate::collections::{Interner, Map};
use crate::error::{Cause, Result};
use crate::limits::{Limit, MISERE_PILE, MISERE_STEPS};
use crate::piles::limits::with_piles_advice;
use crate::piles::question::followers::{Follower, Followers};
use crate::piles::question::kind::RuleKind;
use crate::piles::question::sizes::Sizes;
use crate::piles::values::generator::mex;
use crate::work::{Budget, Control, Reservation, Stage};

/// What finding a position among the others costs, in steps.
const LOOKUP_STEPS: u64 = 16;
/// The least that adding a pile to a start costs.
const ADDING_STEPS: u64 = 6 * LOOKUP_STEPS;
/// The steps from which a search counts as long. They are slow, since most wait for memory.
const LONG_SEARCH: u64 = 40_000_000;
const AIM: &str = "no theorem gives misère play of this rule, so every line of play is searched";

/// A position as the table holds it: the [representatives](MisereSearch::representative) of its
/// piles in rising order, without terminal piles or pairs of one-move piles.
type CanonicalPiles = Vec<u32>;

/// How far a pile can be simplified.
#[derive(Clone, Copy, Eq, PartialEq)]
enum PileClass {
    /// It has no move.
    Terminal,
    /// Every move leaves nothing that has a move. Two such piles cancel, in misère play too.
    OneMove,
    Other,
}

/// A position on the search's stack, with the move to try next.
struct SearchFrame {
    /// The position's number in the table.
    number: u32,
    /// The XOR of its piles' nim-values.
    nim_sum: u32,
    /// The moves are tried in two passes. The first has those that win in normal play, since they
    /// mostly win here too.
    tries_normal_wins: bool,
    /// The index of the pile to move in, and how many of its followers have been tried.
    at: usize,
    tried: usize,
}

pub(crate) struct MisereSearch<'a> {
    /// By size of pile: its nim-value in normal play, its class, and its followers.
    values: Vec<u32>,
    classes: Vec<PileClass>,
    followers: Vec<Vec<[u32; 2]>>,
    /// The smallest one-move pile, which stands for them all.
    one_move_pile: u32,
    positions: Interner<u32>,
    /// For each position, whether the player to move wins. Those still being searched say no.
    wins: Vec<bool>,
    budget: Budget<'a>,
    follower_bytes: usize,
    held: Reservation,
}

impl<'a> MisereSearch<'a> {
    /// Lists the followers of every pile up to `largest`, unless that alone would pass the limit.
    pub(crate) fn new(kind: &RuleKind, largest: &UBig, control: &'a Control) -> Result<Self> {
        let largest = usize::try_from(largest).ok().filter(|&size| size <= MISERE_PILE);
        let largest = largest.ok_or_else(|| Limit::Misere.into_error())?;
        let mut search = Self {
            values: Vec::new(),
            classes: Vec::new(),
            followers: Vec::new(),
            one_move_pile: 0,
            positions: Interner::default(),
            wins: Vec::new(),
            budget: Budget::new(MISERE_STEPS, control).with_notice(AIM, LONG_SEARCH),
            follower_bytes: 0,
            held: control.ledger().reservation(),
        };
        let moves = Followers::new(kind, largest);
        (0..=largest).try_fold(0, |steps, pile| {
            let (followers, finding) = moves.lower_bounds(pile);
            let steps = steps + finding + (1 + LOOKUP_STEPS) * followers;
            search.budget.foresee(steps, Limit::Misere).map(|()| steps)
        })?;
        for pile in 0..=largest {
            control.report(Stage::Valuing, pile as u64, largest as u64 + 1);
            let mut followers = Vec::new();
            let steps = moves.each(pile, |follower| {
                followers.push(follower.map(|part| search.representative(part)));
            })?;
            search.follower_bytes += size_of_val(&followers[..]);
            search.charge(steps + LOOKUP_STEPS * followers.len() as u64)?;
            // Small positions are decided soonest, and one that loses is all that is needed.
            followers.sort_unstable_by_key(|&[smaller, larger]| (larger, smaller));
            followers.dedup();
            let class = match followers[..] {
                [] => PileClass::Terminal,
                [[0, 0]] => PileClass::OneMove,
                _ => PileClass::Other,
            };
            if class == PileClass::OneMove && search.one_move_pile == 0 {
                search.one_move_pile = pile as u32;
            }
            let options = followers
                .iter()
                .map(|&[a, b]| search.values[a as usize] ^ search.values[b as usize]);
            search.values.push(mex(options));
            search.classes.push(class);
            search.followers.push(followers);
        }
        Ok(search)
    }

    /// The pile that stands for all that play like this one. It is 0, no pile, for a terminal one.
    fn representative(&self, pile: usize) -> u32 {
        match self.classes[pile] {
            PileClass::Terminal => 0,
            PileClass::OneMove => self.one_move_pile,
            PileClass::Other => pile as u32,
        }
    }

    fn charge(&mut self, steps: u64) -> Result<()> {
        self.held
            .resize(self.follower_bytes + self.positions.bytes())
            .map_err(with_piles_advice)?;
        self.budget.charge(steps, || Limit::Misere)
    }

    /// Adds a representative to a position, and keeps that canonical.
    fn add(&self, position: &mut CanonicalPiles, pile: u32) {
        match position.binary_search(&pile) {
            _ if pile == 0 => {}
            Ok(at) if pile == self.one_move_pile => drop(position.remove(at)),
            Ok(at) | Err(at) => position.insert(at, pile),
        }
    }

    /// Whether the player to move wins, with these piles and those that a move has left.
    pub(crate) fn is_won(
        &mut self,
        piles: impl Iterator<Item = usize>,
        left: Follower,
    ) -> Result<bool> {
        let mut piles: Vec<u32> = piles.chain(left).map(|pile| self.representative(pile)).collect();
        self.charge(LOOKUP_STEPS * piles.len() as u64)?;
        piles.sort_unstable();
        let mut position = CanonicalPiles::new();
        piles.into_iter().for_each(|pile| self.add(&mut position, pile));
        self.solve(&position)
    }

    /// The position's number, and whether it is new. With no move left, the player to move has won.
    fn look_up(&mut self, position: &[u32]) -> Result<(u32, bool)> {
        self.charge(LOOKUP_STEPS + position.len() as u64)?;
        let (number, is_new) = self.positions.intern(position);
        if is_new {
            self.wins.push(position.is_empty());
            self.budget.control().report(Stage::Exploring, number.into(), 0);
        }
        Ok((number, is_new))
    }

    fn frame_for(&self, number: u32) -> SearchFrame {
        let piles = self.positions.get(number).iter();
        let nim_sum = piles.fold(0, |nim_sum, &pile| nim_sum ^ self.values[pile as usize]);
        SearchFrame { number, nim_sum, tries_normal_wins: nim_sum != 0, at: 0, tried: 0 }
    }

    /// Whether the player to move wins. The stack is a list, since play can last very long.
    fn solve(&mut self, start: &[u32]) -> Result<bool> {
        let (first, is_new) = self.look_up(start)?;
        let mut path = if is_new { vec![self.frame_for(first)] } else { Vec::new() };
        let mut next = CanonicalPiles::new();
        while let Some(frame) = path.last_mut() {
            let position = self.positions.get(frame.number);
            let Some(&pile) = position.get(frame.at) else {
                frame.at = 0;
                if !std::mem::take(&mut frame.tries_normal_wins) {
                    path.pop();
                }
                continue;
            };
            let value = |pile: u32| self.values[pile as usize];
            let is_in_this_pass = |&[a, b]: &[u32; 2]| {
                (frame.nim_sum == value(pile) ^ value(a) ^ value(b)) == frame.tries_normal_wins
            };
            let untried = &self.followers[pile as usize][frame.tried..];
            let Some(skipped) = untried.iter().position(is_in_this_pass) else {
                (frame.at, frame.tried) = (position.partition_point(|&other| other <= pile), 0);
                self.charge(untried.len() as u64 / 8)?;
                continue;
            };
            frame.tried += skipped;
            next.clear();
            next.extend_from_slice(position);
            next.remove(frame.at);
            untried[skipped].into_iter().for_each(|part| self.add(&mut next, part));
            match self.look_up(&next)? {
                // This move is tried again once the position that it leads to is decided.
                (new, true) => path.push(self.frame_for(new)),
                (known, false) if self.wins[known as usize] => frame.tried += 1,
                _ => {
                    self.wins[frame.number as usize] = true;
                    path.pop();
                }
            }
        }
        Ok(self.wins[first as usize])
    }

    /// The starts that the second player wins. Starts that play alike are counted together.
    pub(crate) fn lost_starts(&mut self, ranges: &[Sizes], unordered: bool) -> Result<IBig> {
        let small = |size: &UBig| usize::try_from(size).unwrap_or(usize::MAX);
        let mut starts = StartsByPosition::from_iter([(CanonicalPiles::new(), UBig::ONE)]);
        for range in ranges {
            let sizes = small(&range.low)..small(&range.end);
            self.budget.foresee(self.least_steps(sizes.clone(), range.piles), Limit::Misere)?;
            self.charge(range.piles.saturating_mul(LOOKUP_STEPS))?;
            if unordered {
                // By number of piles, the starts that use only the sizes so far.
                let mut layers = vec![starts];
                for size in sizes {
                    for piles in 1..=range.piles as usize {
                        layers.resize_with(layers.len().max(piles + 1), StartsByPosition::default);
                        let (fewer, more) = layers.split_at_mut(piles);
                        self.add_to_each(&fewer[piles - 1], size, &mut more[0])?;
                    }
                }
                starts = layers.pop().unwrap_or_default();
            } else {
                for _ in 0..range.piles {
                    let fewer = std::mem::take(&mut starts);
                    let sums = fewer.len() as u64 * sizes.len() as u64;
                    self.budget.foresee(sums * ADDING_STEPS, Limit::Misere)?;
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
    /// Every size is added at least once for each pile. And piles that cannot be simplified stand for
    /// themselves, so each multiset of up to that many of them is a position that has to be made.
    fn least_steps(&self, sizes: Range<usize>, piles: u64) -> u64 {
        let others =
            self.classes[sizes.clone()].iter().filter(|&&class| class == PileClass::Other).count();
        // The multisets of 1 to K among L kinds number C(K + L, L) - 1.
        let multisets = (1..=others as u64)
            .try_fold(1u64, |count, kinds| {
                Some(count.checked_mul(piles.checked_add(kinds)?)? / kinds)
            })
            .map_or(u64::MAX, |count| count - 1);
        multisets.max(piles.saturating_mul(sizes.len() as u64)).saturating_mul(ADDING_STEPS)
    }

    /// Adds each of the `starts`, with one more pile of this size, to `sums`.
    fn add_to_each(
        &mut self,
        starts: &StartsByPosition,
        size: usize,
        sums: &mut StartsByPosition,
    ) -> Result<()> {
        self.budget.control().report(Stage::Exploring, sums.len() as u64, 0);
        for (position, count) in starts {
            self.charge(ADDING_STEPS + (position.len() + count.as_words().len()) as u64)?;
            // Growing a clone would double its room, and with it the memory that the steps allow.
            let mut larger = CanonicalPiles::with_capacity(position.len() + 1);
            larger.extend_from_slice(position);
            self.add(&mut larger, self.representative(size));
            *sums.entry(larger).or_default() += count;
        }
        Ok(())
    }
}

/// How many starts come to each position.
type StartsByPosition = Map<CanonicalPiles, UBig>;
