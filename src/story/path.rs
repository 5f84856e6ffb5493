//! The branches that a game took, in about a byte each.

/// Branch numbers in LEB128, which takes one byte for most.
#[derive(Clone, Debug, Default)]
pub(super) struct Path(Vec<u8>);

impl Path {
    /// Marks a byte that is not the last of its number.
    const MORE: u8 = 0x80;

    pub(super) fn push(&mut self, mut branch: u64) {
        while branch >= Self::MORE.into() {
            self.0.push(branch as u8 | Self::MORE);
            branch >>= 7;
        }
        self.0.push(branch as u8);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = u64> {
        let number = |bytes: &[u8]| {
            bytes.iter().rev().fold(0, |high, byte| high << 7 | u64::from(byte & !Self::MORE))
        };
        self.0.split_inclusive(|byte| byte & Self::MORE == 0).map(number)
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
        let branches = (0..64).flat_map(|bits| [1 << bits, (1 << bits) - 1, u64::MAX >> bits]);
        let mut path = Path::default();
        branches.clone().for_each(|branch| path.push(branch));
        assert!(path.iter().eq(branches));
    }
}
