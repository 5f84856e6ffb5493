//! A table of nim-values, which with a proven period answers for piles of any size.

use dashu_int::UBig;

/// From pile `start` on, the values repeat every `length` piles.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct TablePeriod {
    pub(crate) start: usize,
    pub(crate) length: usize,
}

/// The nim-values from pile 0 on.
///
/// With a period, the table ends where the values begin to repeat. For `take:1,3,4` it is
/// `[0, 1, 0, 1, 2, 3, 2]` with start 0 and length 7, so pile 100 has the value of pile 2.
#[derive(Clone, Debug)]
pub(crate) struct ValueTable {
    pub(crate) values: Vec<u32>,
    pub(crate) period: Option<TablePeriod>,
}

impl ValueTable {
    /// Takes whole periods off a pile until it lies in the table. Gives how many, and the pile that
    /// is left.
    pub(crate) fn reduce(&self, pile: &UBig) -> (UBig, usize) {
        match (usize::try_from(pile), self.period) {
            (Ok(pile), period) if period.is_none() || pile < self.values.len() => {
                (UBig::ZERO, pile)
            }
            (_, Some(TablePeriod { start, length })) => {
                let past = pile - start;
                (&past / length, start + past % length)
            }
            _ => unreachable!("a table without a cycle reaches every pile that is asked about"),
        }
    }

    #[inline]
    pub(crate) fn at(&self, pile: usize) -> u32 {
        match self.period {
            Some(TablePeriod { start, length }) if pile >= self.values.len() => {
                self.values[start + (pile - start) % length]
            }
            _ => self.values[pile],
        }
    }
}
