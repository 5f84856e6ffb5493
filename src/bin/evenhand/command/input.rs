//! Numbers as they are typed.

use std::num::NonZeroU64;

use evenhand::{Error, Integer};

pub(crate) fn unsigned(text: &str) -> Result<u64, String> {
    let number: Integer = text.parse().map_err(|error: Error| error.to_string())?;
    number.to_u64().ok_or_else(|| format!("it must be from 0 to {}", u64::MAX))
}

pub(crate) fn positive(text: &str) -> Result<NonZeroU64, String> {
    NonZeroU64::new(unsigned(text)?).ok_or_else(|| "it must be at least 1".to_owned())
}
