//! A value in fractions, and the two operations of a Bellman backup: the mean at a chance node, and
//! the maximum at a choice.

use std::borrow::Cow;
use std::cmp::Ordering;

use dashu_base::{BitTest, Gcd};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::cost;
use super::naturals::Naturals;
use crate::collections::heap_bytes;
use crate::error::{Cause, Result};
use crate::limits::{FRACTION_DIGITS, Limit};
use crate::number::{big_bytes, bits_for_digits, lcm};
use crate::odds::figure::Figure;
use crate::odds::model::Model;
use crate::odds::model::columns::Columns;
use crate::odds::query::Account;
use crate::odds::sides::Sides;
use crate::rules::Ring;

/// What the rest of the game holds from some point on.
///
/// Integers over one denominator. They are reduced only at the very end, since one greatest
/// common divisor costs as much as hundreds of additions.
#[derive(Debug)]
pub(crate) struct Value {
    denominator: UBig,
    /// The chance of each ending, then each side's share of the wins.
    shares: Naturals,
    turns: IBig,
    /// Each team's points if teams have any, and then player by player the mean of each tally.
    tallies: Box<[IBig]>,
    /// The number of turns, if it is the same however the game goes.
    pub(crate) fixed_turns: Option<u64>,
    /// Whether play can come to a choice between equally good options.
    pub(crate) has_ties: bool,
}

impl Value {
    pub(crate) fn bytes(&self) -> usize {
        let numbers = (2 + self.tallies.len()) * big_bytes(&self.denominator);
        size_of::<Self>() + 16 + self.shares.bytes() + heap_bytes(&self.tallies) + numbers
    }

    /// The turns, the chances and the tallies, over the denominator.
    fn numerators(&self) -> impl Iterator<Item = IBig> {
        let shares = (0..self.shares.len()).map(|row| self.shares.get(row).into());
        [self.turns.clone()].into_iter().chain(shares).chain(self.tallies.iter().cloned())
    }

    /// A root's figures, column by column. The steps are not worked out, and are given as 0.
    pub(crate) fn figures(&self, columns: &Columns) -> Vec<Figure> {
        let numerators = [IBig::ZERO].into_iter().chain(self.numerators());
        let figure =
            |numerator| Figure::exactly(RBig::from_parts(numerator, self.denominator.clone()));
        let figures: Vec<Figure> = numerators.map(figure).collect();
        debug_assert_eq!(figures.len(), columns.len());
        figures
    }

    /// What [`Self::figures`] will cost.
    pub(crate) fn work_to_reduce(&self) -> usize {
        let size = words(&self.denominator);
        let fractions = self.numerators().filter(|numerator| !numerator.is_zero()).count();
        fractions.saturating_mul(cost::gcd(size, size))
    }

    pub(crate) fn equals(&self, other: &Self) -> bool {
        let common = (&self.denominator).gcd(&other.denominator);
        let (mine, theirs) = (&other.denominator / &common, &self.denominator / &common);
        self.numerators().map(|n| n * &mine).eq(other.numerators().map(|n| n * &theirs))
    }
}

fn words(number: &UBig) -> usize {
    number.as_words().len()
}

/// Where a way through the turn leads.
#[derive(Clone, Copy)]
pub(crate) enum Successor<'a> {
    /// A later node of the same turn.
    Node(&'a Value),
    /// Another position, whose players are `ring.everyone()` of this one.
    Move {
        value: &'a Value,
        ring: &'a Ring,
        new_turn: bool,
    },
    Win(&'a [u32]),
    End(u32),
}

impl Successor<'_> {
    fn denominator(&self) -> Cow<'_, UBig> {
        match self {
            Self::Node(value) | Self::Move { value, .. } => Cow::Borrowed(&value.denominator),
            Self::Win(sides) => Cow::Owned(sides.len().into()),
            Self::End(_) => Cow::Owned(UBig::ONE),
        }
    }

    fn has_ties(&self) -> bool {
        matches!(self, Self::Node(value) | Self::Move { value, .. } if value.has_ties)
    }

    fn fixed_turns(&self) -> Option<u64> {
        match *self {
            Self::Node(value) => value.fixed_turns,
            Self::Move { value, new_turn, .. } => Some(value.fixed_turns? + u64::from(new_turn)),
            Self::Win(_) | Self::End(_) => Some(0),
        }
    }
}

/// Mixes and compares the values of one model, and counts what that costs.
#[derive(Debug)]
pub(crate) struct ValueOps<'a> {
    sides: &'a Sides,
    columns: &'a Columns,
    endings: usize,
    tallies: usize,
    /// What mixing and comparing have cost so far.
    pub(crate) work: usize,
}

impl<'a> ValueOps<'a> {
    pub(crate) fn new(Model { sides, columns, .. }: &'a Model) -> Self {
        let (endings, tallies) = (columns.labels.len(), columns.tally_labels());
        Self { sides, columns, endings, tallies, work: 0 }
    }

    /// The value with these numerators for its columns, if every chance is from 0 to 1.
    pub(crate) fn value(
        &self,
        seated: usize,
        numerators: Vec<IBig>,
        denominator: UBig,
    ) -> Option<Value> {
        let (chances, rows) = (self.columns.chances(), self.endings + self.sides.among(seated));
        let mut shares = Naturals::zeros(rows, &denominator);
        for (row, numerator) in numerators[chances.start..][..rows].iter().enumerate() {
            let share = numerator.as_ubig().filter(|&share| *share <= denominator)?;
            shares.add_product(row, share.as_words(), &[1]);
        }
        let tallies = numerators[chances.end..][..self.tally_rows(seated)].into();
        Some(Value {
            denominator,
            shares,
            turns: numerators[Columns::TURNS].clone(),
            tallies,
            fixed_turns: None,
            has_ties: false,
        })
    }

    /// The value of being certain of an ending.
    pub(crate) fn ending(&mut self, seated: usize, label: usize) -> Result<Value> {
        self.mix(seated, &UBig::ONE, &[(Successor::End(label as u32), &UBig::ONE)], &[])
    }

    fn side_row(&self, side: u32) -> usize {
        self.endings + side as usize
    }

    fn tally_rows(&self, seated: usize) -> usize {
        self.sides.scoring_teams() + seated * self.tallies
    }

    fn tally_row(&self, account: Account) -> usize {
        self.columns.tally(account) - self.columns.chances().end
    }

    /// The value of taking each way with its weight out of `total`, and earning `credits` over it.
    pub(crate) fn mix(
        &mut self,
        seated: usize,
        total: &UBig,
        ways: &[(Successor<'_>, &UBig)],
        credits: &[(Account, IBig)],
    ) -> Result<Value> {
        // Cancelling each weight first keeps the denominator of a deck game at the number of its
        // distinct orders, far below the factorial of its size.
        let cancelled = |&(successor, weight): &(Successor<'_>, &UBig)| {
            let whole = total * &*successor.denominator();
            let common = weight.gcd(&whole);
            (weight / &common, whole / common)
        };
        let scales: Vec<(UBig, UBig)> = ways.iter().map(cancelled).collect();
        let for_credits = if credits.is_empty() { UBig::ONE } else { total.clone() };
        let denominator = scales.iter().fold(for_credits, |all, (_, below)| self.lcm(all, below));
        if denominator.bit_len() > bits_for_digits(FRACTION_DIGITS) {
            return Err(Limit::FractionDigits.into_error());
        }
        let lengths = ways.iter().map(|(successor, _)| successor.fixed_turns());
        let mut sum = Value {
            shares: Naturals::zeros(self.endings + self.sides.among(seated), &denominator),
            turns: IBig::ZERO,
            tallies: vec![IBig::ZERO; self.tally_rows(seated)].into(),
            fixed_turns: lengths.reduce(|a, b| a.filter(|_| a == b)).flatten(),
            has_ties: ways.iter().any(|(successor, _)| successor.has_ties()),
            denominator,
        };
        for ((successor, _), (above, below)) in ways.iter().zip(scales) {
            let factor =
                if below == sum.denominator { above } else { &sum.denominator / below * above };
            let (numbers, boxed) = match successor {
                Successor::Node(value) | Successor::Move { value, .. } => {
                    (value.shares.len() + 1 + value.tallies.len(), 1 + value.tallies.len())
                }
                Successor::Win(sides) => (sides.len(), 0),
                Successor::End(_) => (1, 0),
            };
            self.charge(cost::way(words(&successor.denominator()), words(&factor), numbers, boxed));
            self.add(&mut sum, *successor, &factor, seated);
        }
        for (account, amount) in credits {
            sum.tallies[self.tally_row(*account)] += amount * (&sum.denominator / total);
        }
        Ok(sum)
    }

    fn lcm(&mut self, a: UBig, b: &UBig) -> UBig {
        let (shorter, longer) = (words(&a).min(words(b)), words(&a).max(words(b)));
        let is_quick = shorter <= 2 || a == *b;
        let multiple = lcm(a, b);
        if !is_quick {
            self.charge(cost::gcd(shorter, words(&multiple) - longer));
        }
        multiple
    }

    fn charge(&mut self, work: usize) {
        self.work = self.work.saturating_add(work);
    }

    fn add(&self, sum: &mut Value, successor: Successor<'_>, factor: &UBig, seated: usize) {
        match successor {
            Successor::Node(value) => self.add_shifted(sum, value, factor, || 0..seated as u32),
            Successor::Move { value, ring, new_turn } => {
                self.add_shifted(sum, value, factor, || ring.everyone());
                if new_turn {
                    sum.turns += factor * &value.denominator;
                }
            }
            Successor::Win(sides) => {
                for &side in sides {
                    sum.shares.add_product(self.side_row(side), &[1], factor.as_words());
                }
            }
            Successor::End(label) => {
                sum.shares.add_product(label as usize, &[1], factor.as_words());
            }
        }
    }

    /// `players` gives, for each of the players of `value` in order, who that is in `sum`.
    fn add_shifted<I: Iterator<Item = u32>>(
        &self,
        sum: &mut Value,
        value: &Value,
        factor: &UBig,
        players: impl Fn() -> I,
    ) {
        let (shares, digits) = (&mut sum.shares, factor.as_words());
        shares.add_rows(0..self.endings + self.sides.teams(), &value.shares, 0, digits);
        if self.sides.teams() == 0 {
            let rows = players().map(|player| self.side_row(player));
            shares.add_rows(rows, &value.shares, self.endings, digits);
        }
        sum.turns += &value.turns * factor;
        if self.tallies > 0 {
            let (of_teams, of_players) = value.tallies.split_at(self.sides.scoring_teams());
            sum.tallies.iter_mut().zip(of_teams).for_each(|(sum, mean)| *sum += mean * factor);
            for (means, player) in of_players.chunks(self.tallies).zip(players()) {
                let first = self.tally_row(Account { player, label: 0 });
                for (sum, mean) in sum.tallies[first..].iter_mut().zip(means) {
                    *sum += mean * factor;
                }
            }
        }
    }

    /// The number of the first of the options that are best for `side`, and whether there are more.
    pub(crate) fn best<'s>(
        &mut self,
        side: u32,
        options: impl Iterator<Item = Successor<'s>>,
    ) -> (usize, bool) {
        let (mut best, mut is_tied): (Option<(usize, IBig, UBig)>, _) = (None, false);
        for (number, option) in options.enumerate() {
            let (utility, over) = (self.utility(option, side), option.denominator());
            self.charge(2 * cost::product(words(&over), words(&over)));
            match best.as_ref().map(|(_, most, under)| (&utility * under).cmp(&(most * &*over))) {
                Some(Ordering::Less) => {}
                Some(Ordering::Equal) => is_tied = true,
                Some(Ordering::Greater) | None => {
                    (best, is_tied) = (Some((number, utility, over.into_owned())), false);
                }
            }
        }
        (best.map_or(0, |(number, ..)| number), is_tied)
    }

    /// The successor's utility to `side`, times its denominator and any payoff of a win.
    fn utility(&self, successor: Successor<'_>, side: u32) -> IBig {
        let payoff = self.sides.payoff();
        let (value, side) = match successor {
            Successor::Win(_) if self.sides.goal.is_some() => return IBig::ZERO,
            Successor::Win(winners) => {
                return if winners.contains(&side) { payoff.win } else { 0 }.into();
            }
            Successor::End(_) => return payoff.ending.into(),
            Successor::Move { value, ring, .. } if self.sides.teams() == 0 => {
                (value, ring.everyone().position(|player| player == side).map(|at| at as u32))
            }
            Successor::Node(value) | Successor::Move { value, .. } => (value, Some(side)),
        };
        if self.sides.goal.is_some() {
            let row = side.map(|side| self.columns.stake(side) - self.columns.chances().end);
            return row.map_or(IBig::ZERO, |row| &value.tallies[row] * payoff.sign);
        }
        let wins =
            side.map_or(UBig::ZERO, |side| value.shares.get(self.side_row(side)) * payoff.win);
        let endings: UBig = payoff.counted(0..self.endings).map(|row| value.shares.get(row)).sum();
        (wins + endings * payoff.ending).into()
    }
}
