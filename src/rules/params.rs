//! Parameters as people type them, such as `players=3` or `goal=10..20`.

use crate::error::{Cause, Result};
use crate::limits::SWEEP_RUNS;
use crate::number::Integer;
use crate::wording::{Message, Term, message};

#[derive(Debug, thiserror::Error)]
enum TypingError {
    #[error("`{0}` does not set a parameter")]
    NoValue(String),
    #[error("`{0}` cannot be `{1}`")]
    NotANumber(String, String),
    #[error("`{0}` cannot be `{1}`")]
    Thousands(String, String),
    #[error("the range `{1}` for `{0}` is empty")]
    Backwards(String, String),
}

impl Cause for TypingError {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(match self {
            Self::NoValue(_) => message!["write `name=value` with no spaces, such as `players=3`"],
            Self::NotANumber(..) => message![
                "a value is a whole number that fits in 64 bits, such as `12`, `1_000` or `1e6`; ",
                Term::Grid,
                " also takes `2..6` and `10,20`",
            ],
            Self::Thousands(..) => message![
                "a comma parts the values of a sweep: write a thousand as `1000` or `1_000`"
            ],
            Self::Backwards(..) => message!["put the lower end first"],
        })
    }
}

/// Each as people type it.
pub(crate) fn typed(setting: &[(&str, i64)]) -> Vec<String> {
    setting.iter().map(|(name, value)| format!("{name}={value}")).collect()
}

/// Reads `players=3`.
pub(super) fn value(text: &str) -> Result<(&str, i64)> {
    let (name, value) = name_and_value(text)?;
    Ok((name, number(name, value)?))
}

/// Reads `goal=1..3,10`.
pub(crate) fn values(text: &str) -> Result<(&str, Vec<i64>)> {
    let (name, list) = name_and_value(text)?;
    Ok((name, numbers(name, list)?))
}

fn name_and_value(text: &str) -> Result<(&str, &str)> {
    text.split_once('=').ok_or_else(|| TypingError::NoValue(text.to_owned()).into_error())
}

fn number(name: &str, text: &str) -> Result<i64> {
    let number = text.parse::<Integer>().ok().and_then(|number| number.to_i64());
    number.ok_or_else(|| TypingError::NotANumber(name.to_owned(), text.to_owned()).into_error())
}

/// The values of `1..3,10`. Past the limit on a sweep it stops, and leaves the refusal to that.
fn numbers(name: &str, list: &str) -> Result<Vec<i64>> {
    let mut values = Vec::new();
    for part in list.split(',') {
        let (low, high) = part.split_once("..").unwrap_or((part, part));
        let (low, high) = (number(name, low)?, number(name, high)?);
        if low > high {
            return Err(TypingError::Backwards(name.to_owned(), part.to_owned()).into_error());
        } else if part.len() == 3 && part.starts_with('0') && !values.is_empty() {
            return Err(TypingError::Thousands(name.to_owned(), list.to_owned()).into_error());
        }
        values.extend((low..=high).take((SWEEP_RUNS + 1).saturating_sub(values.len())));
    }
    Ok(values)
}
