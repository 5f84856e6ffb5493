//! The branches that a game took, in about a byte each.

use crate::rules::Branch;

/// Numbers in LEB128, which takes one byte for most. An even one is twice a branch's number. An odd
/// one is followed by half that many counts of cards.
#[derive(Clone, Debug, Default)]
pub(super) struct Path(Vec<u8>);

impl Path {
    /// Marks a byte that is not the last of its number.
    const MORE: u8 = 0x80;

    pub(super) fn push(&mut self, branch: &Branch) {
        match branch {
            Branch::Number(number) => self.push_number(u128::from(*number) << 1),
            Branch::Cards(counts) => {
                self.push_number((counts.len() as u128) << 1 | 1);
                counts.iter().for_each(|&count| self.push_number(count as u128));
            }
        }
    }

    fn push_number(&mut self, mut number: u128) {
        while number >= Self::MORE.into() {
            self.0.push(number as u8 | Self::MORE);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Branch> {
        let number = |bytes: &[u8]| {
            bytes.iter().rev().fold(0, |high, byte| high << 7 | u128::from(byte & !Self::MORE))
        };
        let mut numbers = self.0.split_inclusive(|byte| byte & Self::MORE == 0).map(number);
        std::iter::from_fn(move || {
            let first = numbers.next()?;
            let counts = numbers.by_ref().take((first >> 1) as usize).map(|count| count as i64);
            Some(match first & 1 {
                0 => Branch::Number((first >> 1) as u64),
                _ => Branch::Cards(counts.collect()),
            })
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_keeps_branches_of_every_size() {
        let branches = (0..64).flat_map(|bits| {
            let numbers = [1 << bits, (1 << bits) - 1, u64::MAX >> bits].map(Branch::Number);
            numbers.into_iter().chain([Branch::Cards((0..bits).map(|n| n * n).collect())])
        });
        let mut path = Path::default();
        branches.clone().for_each(|branch| path.push(&branch));
        assert!(path.iter().eq(branches));
    }
}
