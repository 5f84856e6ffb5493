//! What the rest of the game holds from some point on, and how such worths are mixed and compared.

use std::borrow::Cow;
use std::cmp::Ordering;

use dashu_base::{BitTest, Gcd};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::column::Column;
use super::cost;
use crate::collections::heap_bytes;
use crate::error::{Cause, Result};
use crate::limits::{FRACTION_DIGITS, Limit};
use crate::number::{big_bytes, bits_for_digits, lcm};
use crate::odds::columns::Columns;
use crate::odds::figure::Figure;
use crate::odds::model::Model;
use crate::odds::outline::Account;
use crate::odds::sides::Sides;
use crate::rules::Ring;

/// Integers over one denominator. They are reduced only at the very end, since one greatest
/// common divisor costs as much as hundreds of additions.
#[derive(Debug)]
pub(super) struct Worth {
    denominator: UBig,
    /// The chance of each ending, then each side's share of the wins.
    shares: Column,
    turns: IBig,
    /// Player by player, the mean of each tally.
    tallies: Box<[IBig]>,
    /// The number of turns, if it is the same however the game goes.
    pub(super) fixed_turns: Option<u64>,
    /// Whether play can come to a choice between equally good options.
    pub(super) has_ties: bool,
}

impl Worth {
    pub(super) fn bytes(&self) -> usize {
        let numbers = (2 + self.tallies.len()) * big_bytes(&self.denominator);
        size_of::<Self>() + 16 + self.shares.bytes() + heap_bytes(&self.tallies) + numbers
    }

    /// The turns, the chances and the tallies, over the denominator.
    fn numerators(&self) -> impl Iterator<Item = IBig> {
        let shares = (0..self.shares.len()).map(|row| self.shares.get(row).into());
        [self.turns.clone()].into_iter().chain(shares).chain(self.tallies.iter().cloned())
    }

    /// A root's figures, column by column. The steps are not worked out, and are given as 0.
    pub(super) fn figures(&self, columns: &Columns) -> Vec<Figure> {
        let numerators = [IBig::ZERO].into_iter().chain(self.numerators());
        let figure =
            |numerator| Figure::exactly(RBig::from_parts(numerator, self.denominator.clone()));
        let figures: Vec<Figure> = numerators.map(figure).collect();
        debug_assert_eq!(figures.len(), columns.len());
        figures
    }

    /// What [`Self::figures`] will cost.
    pub(super) fn work_to_reduce(&self) -> usize {
        let size = words(&self.denominator);
        let fractions = self.numerators().filter(|numerator| !numerator.is_zero()).count();
        fractions.saturating_mul(cost::gcd(size, size))
    }

    pub(super) fn equals(&self, other: &Self) -> bool {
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
pub(super) enum Sequel<'a> {
    /// A later step of the same turn.
    Step(&'a Worth),
    /// Another position, whose players are `ring.everyone()` of this one.
    Move {
        worth: &'a Worth,
        ring: &'a Ring,
        new_turn: bool,
    },
    Win(&'a [u32]),
    End(u32),
}

impl Sequel<'_> {
    fn denominator(&self) -> Cow<'_, UBig> {
        match self {
            Self::Step(worth) | Self::Move { worth, .. } => Cow::Borrowed(&worth.denominator),
            Self::Win(sides) => Cow::Owned(sides.len().into()),
            Self::End(_) => Cow::Owned(UBig::ONE),
        }
    }

    fn has_ties(&self) -> bool {
        matches!(self, Self::Step(worth) | Self::Move { worth, .. } if worth.has_ties)
    }

    fn fixed_turns(&self) -> Option<u64> {
        match *self {
            Self::Step(worth) => worth.fixed_turns,
            Self::Move { worth, new_turn, .. } => Some(worth.fixed_turns? + u64::from(new_turn)),
            Self::Win(_) | Self::End(_) => Some(0),
        }
    }
}

/// What the rows of every worth in one game mean.
#[derive(Debug)]
pub(super) struct Rows<'a> {
    sides: &'a Sides,
    columns: &'a Columns,
    endings: usize,
    tallies: usize,
    /// What mixing and comparing have cost so far.
    pub(super) work: usize,
}

impl<'a> Rows<'a> {
    pub(super) fn new(Model { setting, columns, .. }: &'a Model<'_>) -> Self {
        let (endings, tallies) = (columns.labels.len(), setting.game.tallies().len());
        Self { sides: &setting.sides, columns, endings, tallies, work: 0 }
    }

    /// The worth with these numerators for its columns, if every chance is from 0 to 1.
    pub(super) fn worth(
        &self,
        seated: usize,
        numerators: Vec<IBig>,
        denominator: UBig,
    ) -> Option<Worth> {
        let (chances, rows) = (self.columns.chances(), self.endings + self.sides.among(seated));
        let mut shares = Column::zeros(rows, &denominator);
        for (row, numerator) in numerators[chances.start..][..rows].iter().enumerate() {
            let share = numerator.as_ubig().filter(|&share| *share <= denominator)?;
            shares.add_product(row, share.as_words(), &[1]);
        }
        let tallies = numerators[chances.end..][..seated * self.tallies].into();
        Some(Worth {
            denominator,
            shares,
            turns: numerators[Columns::TURNS].clone(),
            tallies,
            fixed_turns: None,
            has_ties: false,
        })
    }

    /// The worth of being certain of an ending.
    pub(super) fn ending(&mut self, seated: usize, label: usize) -> Result<Worth> {
        self.mix(seated, &UBig::ONE, &[(Sequel::End(label as u32), &UBig::ONE)], &[])
    }

    fn side_row(&self, side: u32) -> usize {
        self.endings + side as usize
    }

    fn tally_row(&self, Account { player, label }: Account) -> usize {
        player as usize * self.tallies + label as usize
    }

    /// The worth of taking each way with its weight out of `total`, and earning `credits` over it.
    pub(super) fn mix(
        &mut self,
        seated: usize,
        total: &UBig,
        ways: &[(Sequel<'_>, &UBig)],
        credits: &[(Account, IBig)],
    ) -> Result<Worth> {
        // Cancelling each weight first keeps the denominator of a deck game at the number of its
        // distinct orders, far below the factorial of its size.
        let cancelled = |&(sequel, weight): &(Sequel<'_>, &UBig)| {
            let whole = total * &*sequel.denominator();
            let common = weight.gcd(&whole);
            (weight / &common, whole / common)
        };
        let scales: Vec<(UBig, UBig)> = ways.iter().map(cancelled).collect();
        let for_credits = if credits.is_empty() { UBig::ONE } else { total.clone() };
        let denominator = scales.iter().fold(for_credits, |all, (_, below)| self.lcm(all, below));
        if denominator.bit_len() > bits_for_digits(FRACTION_DIGITS) {
            return Err(Limit::FractionDigits.into_error());
        }
        let lengths = ways.iter().map(|(sequel, _)| sequel.fixed_turns());
        let mut sum = Worth {
            shares: Column::zeros(self.endings + self.sides.among(seated), &denominator),
            turns: IBig::ZERO,
            tallies: vec![IBig::ZERO; seated * self.tallies].into(),
            fixed_turns: lengths.reduce(|a, b| a.filter(|_| a == b)).flatten(),
            has_ties: ways.iter().any(|(sequel, _)| sequel.has_ties()),
            denominator,
        };
        for ((sequel, _), (above, below)) in ways.iter().zip(scales) {
            let factor =
                if below == sum.denominator { above } else { &sum.denominator / below * above };
            let (numbers, boxed) = match sequel {
                Sequel::Step(worth) | Sequel::Move { worth, .. } => {
                    (worth.shares.len() + 1 + worth.tallies.len(), 1 + worth.tallies.len())
                }
                Sequel::Win(sides) => (sides.len(), 0),
                Sequel::End(_) => (1, 0),
            };
            self.charge(cost::way(words(&sequel.denominator()), words(&factor), numbers, boxed));
            self.add(&mut sum, *sequel, &factor, seated);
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

    fn add(&self, sum: &mut Worth, sequel: Sequel<'_>, factor: &UBig, seated: usize) {
        match sequel {
            Sequel::Step(worth) => self.add_shifted(sum, worth, factor, || 0..seated as u32),
            Sequel::Move { worth, ring, new_turn } => {
                self.add_shifted(sum, worth, factor, || ring.everyone());
                if new_turn {
                    sum.turns += factor * &worth.denominator;
                }
            }
            Sequel::Win(sides) => {
                for &side in sides {
                    sum.shares.add_product(self.side_row(side), &[1], factor.as_words());
                }
            }
            Sequel::End(label) => sum.shares.add_product(label as usize, &[1], factor.as_words()),
        }
    }

    /// `players` gives, for each of the players of `worth` in order, who that is in `sum`.
    fn add_shifted<I: Iterator<Item = u32>>(
        &self,
        sum: &mut Worth,
        worth: &Worth,
        factor: &UBig,
        players: impl Fn() -> I,
    ) {
        let (shares, digits) = (&mut sum.shares, factor.as_words());
        shares.add_rows(0..self.endings + self.sides.teams(), &worth.shares, 0, digits);
        if self.sides.teams() == 0 {
            let rows = players().map(|player| self.side_row(player));
            shares.add_rows(rows, &worth.shares, self.endings, digits);
        }
        sum.turns += &worth.turns * factor;
        if self.tallies > 0 {
            for (means, player) in worth.tallies.chunks(self.tallies).zip(players()) {
                let first = self.tally_row(Account { player, label: 0 });
                for (sum, mean) in sum.tallies[first..].iter_mut().zip(means) {
                    *sum += mean * factor;
                }
            }
        }
    }

    /// The number of the first of the options that are best for `side`, and whether there are more.
    pub(super) fn best<'s>(
        &mut self,
        side: u32,
        options: impl Iterator<Item = Sequel<'s>>,
    ) -> (usize, bool) {
        let (mut best, mut is_tied): (Option<(usize, UBig, UBig)>, _) = (None, false);
        for (number, option) in options.enumerate() {
            let (appeal, over) = (self.appeal(option, side), option.denominator());
            self.charge(2 * cost::product(words(&over), words(&over)));
            match best.as_ref().map(|(_, most, under)| (&appeal * under).cmp(&(most * &*over))) {
                Some(Ordering::Less) => {}
                Some(Ordering::Equal) => is_tied = true,
                Some(Ordering::Greater) | None => {
                    (best, is_tied) = (Some((number, appeal, over.into_owned())), false);
                }
            }
        }
        (best.map_or(0, |(number, ..)| number), is_tied)
    }

    /// What the sequel is worth to `side`, over its denominator and times the number of sides.
    fn appeal(&self, sequel: Sequel<'_>, side: u32) -> UBig {
        let sides = self.sides.at_start();
        let (worth, side) = match sequel {
            Sequel::Win(winners) => return if winners.contains(&side) { sides } else { 0 }.into(),
            Sequel::End(_) => return (sides > 1).into(),
            Sequel::Move { worth, ring, .. } if self.sides.teams() == 0 => {
                (worth, ring.everyone().position(|player| player == side).map(|at| at as u32))
            }
            Sequel::Step(worth) | Sequel::Move { worth, .. } => (worth, Some(side)),
        };
        let wins = side.map_or(UBig::ZERO, |side| worth.shares.get(self.side_row(side)) * sides);
        // An ending with no winner is shared between rivals, but is a plain loss to a lone side.
        let shared = if sides > 1 { 0..self.endings } else { 0..0 };
        shared.fold(wins, |appeal, ending| appeal + worth.shares.get(ending))
    }
}
