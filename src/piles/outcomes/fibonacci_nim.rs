//! Fibonacci nim, by Zeckendorf's theorem. It takes a pile and gives the winning moves, or a range
//! and gives the number of lost starts.
//!
//! There is one pile, from which a move takes at most twice what the last one took. The first move
//! may take anything but the whole pile.
//!
//! Every number is in just one way a sum of Fibonacci numbers of which no two are neighbours, its
//! Zeckendorf representation: 12 = 8 + 3 + 1. The player to move wins just if they may take its
//! smallest term. By induction: the next term is more than twice as large, so the opponent cannot
//! take that. And taking less than the smallest term leaves a number whose own smallest term is at
//! most twice what was taken.
//!
//! So a move wins just if it takes less than half of the smallest term of what it leaves. The terms
//! of such an amount all lie at least two places below that term, so what is left is a prefix of the
//! pile's own representation. From 12 the candidates are 8 and 11, and only 11 wins.
//!
//! In misère play nobody takes the last counter by choice, so it is normal play on the others. The
//! first player may take all of those, and so always wins.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use crate::error::Result;
use crate::limits::Limit;
use crate::piles::limits::step_budget;
use crate::piles::question::sizes::Sizes;
use crate::work::Control;

/// The Fibonacci number with some index, and the one after it. Index 0 has 0 and 1.
struct Fibonacci {
    index: u64,
    number: UBig,
    next: UBig,
}

impl Fibonacci {
    /// By fast doubling: F(2k) = F(k) (2 F(k+1) - F(k)), and F(2k+1) = F(k)² + F(k+1)².
    fn at(index: u64) -> Self {
        if index == 0 {
            return Self { index, number: UBig::ZERO, next: UBig::ONE };
        }
        let Self { number, next, .. } = Self::at(index / 2);
        let mut doubled = Self {
            index: index / 2 * 2,
            number: &number * (&next * 2u8 - &number),
            next: number.sqr() + next.sqr(),
        };
        if index % 2 == 1 {
            doubled.step_up();
        }
        doubled
    }

    /// The last that is at most `bound`.
    fn at_most(bound: &UBig) -> Self {
        // F(k) is below φ^k, and a bit is worth a little more than 1.44042 powers of φ.
        let mut found = Self::at(bound.bit_len().saturating_sub(1) as u64 * 144_042 / 100_000);
        while found.next <= *bound {
            found.step_up();
        }
        found
    }

    fn step_up(&mut self) {
        self.number += &self.next;
        std::mem::swap(&mut self.number, &mut self.next);
        self.index += 1;
    }

    fn step_down(&mut self) {
        self.next -= &self.number;
        std::mem::swap(&mut self.number, &mut self.next);
        self.index -= 1;
    }
}

/// Gives `add` what each winning first move leaves, in rising order, for as long as it wants more.
pub(crate) fn winning_moves(
    pile: &UBig,
    misere: bool,
    control: &Control,
    mut add: impl FnMut(UBig) -> bool,
) -> Result<()> {
    if *pile <= UBig::ONE {
        return Ok(());
    }
    // Leaving the opponent only the last counter wins in misère play.
    if misere && !add(UBig::ONE) {
        return Ok(());
    }
    let mut budget =
        step_budget("writing the pile as a sum of Fibonacci numbers", u64::MAX, control);
    // What lies past the prefix so far, which is what a move to that prefix takes.
    let mut take = pile - u8::from(misere);
    let mut term = Fibonacci::at_most(&take);
    loop {
        while term.number > take {
            term.step_down();
            budget.advance(20 + 3 * term.next.as_words().len() as u64, || Limit::StartSteps)?;
        }
        take -= &term.number;
        if take.is_zero() {
            return Ok(());
        }
        let wins = &take * 2u8 < term.number;
        if wins && !add(pile - &take) {
            return Ok(());
        }
    }
}

/// The starts that the second player wins: in normal play the Fibonacci numbers, 0 among them.
pub(crate) fn lost_starts(sizes: &Sizes, misere: bool) -> IBig {
    // The indices 1 and 2 have the same number, which makes up for index 0.
    let below =
        |end: &UBig| if end.is_zero() { 0 } else { Fibonacci::at_most(&(end - 1u8)).index.max(1) };
    if misere { IBig::ZERO } else { (below(&sizes.end) - below(&sizes.low)).into() }
}
