//! Parameters as people type them, such as `players=3` or `goal=10..20`.

use crate::error::{Cause, Result};
use crate::limits::SWEEP_RUNS;
use crate::number::Integer;
use crate::rules::{Game, Rules};
use crate::wording::Message;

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
        let hint = match self {
            Self::NoValue(_) => "write `name=value` with no spaces, such as `players=3`",
            Self::NotANumber(..) => {
                "a value is a whole number that fits in 64 bits, such as `12`, `1_000` or `1e6`; \
                 `odds` also takes `2..6` and `10,20`"
            }
            Self::Thousands(..) => {
                "a comma parts the values of a sweep: write a thousand as `1000` or `1_000`"
            }
            Self::Backwards(..) => "put the lower end first",
        };
        Some(hint.to_owned())
    }
}

/// Each parameter with the values that it takes.
pub type Settings = Vec<(String, Vec<i64>)>;

/// The names that can be set, in the order of the rules.
pub fn names(rules: &Rules) -> impl Iterator<Item = &str> {
    rules.param_names()
}

/// The game with each parameter set to one value.
///
/// # Errors
///
/// If one is mistyped, and those of [`Rules::game`].
pub fn game(rules: &Rules, typed: &[String]) -> Result<Game> {
    let param =
        |text| name_and_value(text).and_then(|(name, value)| Ok((name, number(name, value)?)));
    rules.game(&typed.iter().map(String::as_str).map(param).collect::<Result<Vec<_>>>()?)
}

/// The settings, if any value is a range or a list.
///
/// # Errors
///
/// If one is mistyped.
pub fn sweep(typed: &[String]) -> Result<Option<Settings>> {
    let param = |text| {
        name_and_value(text).and_then(|(name, list)| Ok((name.to_owned(), numbers(name, list)?)))
    };
    let is_sweep = typed.iter().any(|text| text.contains(',') || text.contains(".."));
    is_sweep.then(|| typed.iter().map(String::as_str).map(param).collect()).transpose()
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
