//! The branches that a game took, in about a byte each.

use crate::number::leb128;
use crate::rules::Branch;

/// A list of numbers. An even one is twice a branch's number. An odd
/// one is followed by half that many counts of cards.
#[derive(Clone, Debug, Default)]
pub(super) struct Path(Vec<u8>);

impl Path {
    pub(super) fn push(&mut self, branch: &Branch) {
        match branch {
            Branch::Number(number) => self.push_number(u128::from(*number) << 1),
            Branch::Cards(counts) => {
                self.push_number((counts.len() as u128) << 1 | 1);
                counts.iter().for_each(|&count| self.push_number(count as u128));
            }
        }
    }

    fn push_number(&mut self, number: u128) {
        leb128::write(number, &mut self.0);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Branch> {
        let mut numbers = leb128::read(&self.0);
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
