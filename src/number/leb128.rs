//! Whole numbers in LEB128, which takes one byte for most.

/// Marks a byte that is not the last of its number.
const MORE: u8 = 0x80;

#[inline(always)]
pub(crate) fn write(mut number: u128, bytes: &mut Vec<u8>) {
    while number >= MORE.into() {
        bytes.push(number as u8 | MORE);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub(crate) fn read(bytes: &[u8]) -> impl Iterator<Item = u128> {
    let number = |bytes: &[u8]| {
        bytes.iter().rev().fold(0, |high, byte| high << 7 | u128::from(byte & !MORE))
    };
    bytes.split_inclusive(|byte| byte & MORE == 0).map(number)
}
