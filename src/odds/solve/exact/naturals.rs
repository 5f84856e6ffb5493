//! Many natural numbers of one width, side by side.
//!
//! Nearly all of an exact solve is adding a multiple of one seat's share to another's. One block of
//! words does that with no allocation and no check of sizes.

use dashu_int::{DoubleWord, UBig, Word};

use crate::collections::heap_bytes;

#[derive(Debug)]
pub(crate) struct Naturals {
    /// Words in each number, least significant first.
    width: usize,
    words: Box<[Word]>,
}

impl Naturals {
    /// Zeros, each with room for anything up to `most`, which is positive.
    pub(crate) fn zeros(len: usize, most: &UBig) -> Self {
        let width = most.as_words().len();
        Self { width, words: vec![0; len * width].into() }
    }

    fn words(&self, row: usize) -> &[Word] {
        &self.words[row * self.width..][..self.width]
    }

    pub(crate) fn len(&self) -> usize {
        self.words.len() / self.width
    }

    pub(crate) fn get(&self, row: usize) -> UBig {
        UBig::from_words(self.words(row))
    }

    /// Adds `factor * number` to a row, in which the sum must fit.
    #[inline(always)]
    pub(crate) fn add_product(&mut self, row: usize, number: &[Word], factor: &[Word]) {
        let sum = &mut self.words[row * self.width..][..self.width];
        for (shift, &digit) in factor.iter().enumerate().take(sum.len()) {
            add_word_product(&mut sum[shift..], number, digit);
        }
    }

    /// Adds `factor` times each row of `other` from `first` on, to the rows that `to` lists.
    pub(crate) fn add_rows(
        &mut self,
        to: impl Iterator<Item = usize>,
        other: &Self,
        first: usize,
        factor: &[Word],
    ) {
        let numbers = &other.words[first * other.width..];
        match (factor, self.width == other.width, self.width) {
            (&[digit], true, 1) => self.add_rows_of::<1>(to, numbers, digit),
            (&[digit], true, 2) => self.add_rows_of::<2>(to, numbers, digit),
            (&[digit], true, 3) => self.add_rows_of::<3>(to, numbers, digit),
            (&[digit], true, 4) => self.add_rows_of::<4>(to, numbers, digit),
            _ => {
                let pairs = to.zip(numbers.chunks_exact(other.width));
                pairs.for_each(|(row, number)| self.add_product(row, number, factor));
            }
        }
    }

    /// With the width known, the loop over a number's words unrolls.
    fn add_rows_of<const WIDTH: usize>(
        &mut self,
        to: impl Iterator<Item = usize>,
        numbers: &[Word],
        digit: Word,
    ) {
        let (sums, _) = self.words.as_chunks_mut::<WIDTH>();
        let (numbers, _) = numbers.as_chunks::<WIDTH>();
        to.enumerate()
            .for_each(|(from, row)| add_word_product(&mut sums[row], &numbers[from], digit));
    }

    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.words)
    }
}

#[inline(always)]
fn add_word_product(sum: &mut [Word], number: &[Word], digit: Word) {
    let (low, high) = sum.split_at_mut(number.len().min(sum.len()));
    let mut carry = 0;
    for (word, &part) in low.iter_mut().zip(number) {
        let wide = DoubleWord::from(part) * DoubleWord::from(digit)
            + DoubleWord::from(*word)
            + DoubleWord::from(carry);
        (*word, carry) = (wide as Word, (wide >> Word::BITS) as Word);
    }
    for word in high {
        let overflowed;
        (*word, overflowed) = word.overflowing_add(carry);
        if !overflowed {
            break;
        }
        carry = 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn sums_agree_with_plain_big_numbers() {
        let mut random = Random::new(4);
        // Words of all ones make the carries run.
        let mut number = || {
            let words = (0..random.below(5)).map(|_| match random.below(3) {
                0 => random.next_u64() as Word,
                1 => 0,
                _ => Word::MAX,
            });
            UBig::from_words(&words.collect::<Vec<_>>())
        };
        for _ in 0..2_000 {
            let terms = [(); 3].map(|()| (number(), number()));
            let expected: UBig = terms.iter().map(|(a, b)| a * b).sum();
            let mut column = Naturals::zeros(3, &(&expected).max(&UBig::ONE).clone());
            for (a, b) in &terms {
                column.add_product(1, a.as_words(), b.as_words());
            }
            let factor = number() >> 100 | UBig::ONE;
            let mut scaled = Naturals::zeros(2, &(&expected * &factor + 1u8));
            scaled.add_rows([0, 1].into_iter(), &column, 1, factor.as_words());
            assert_eq!([0, 1].map(|row| scaled.get(row)), [&expected * factor, UBig::ZERO]);
            assert_eq!([0, 1, 2].map(|row| column.get(row)), [UBig::ZERO, expected, UBig::ZERO]);
        }
    }
}
