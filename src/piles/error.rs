//! What can be wrong with a question about piles.

use crate::error::{Cause, ErrorKind};
use crate::text::did_you_mean;

#[derive(Debug, thiserror::Error)]
pub(super) enum PilesError {
    #[error("there is no pile rule `{typed}`")]
    UnknownRule { typed: String, closest: Option<String> },
    #[error("`{0}` has nothing where an amount should stand")]
    NoAmount(String),
    #[error("a move takes at least 1, so it cannot take `{0}`")]
    TakesNothing(String),
    #[error("`{code}` is no octal code, because of its `{digit}`")]
    OctalDigit { code: String, digit: char },
    #[error("`{0}` is no octal code, which starts with `0.` or `4.`")]
    OctalStart(String),
    #[error("`{0}` has a pile of less than nothing")]
    Negative(String),
    #[error("the range `{0}` runs backwards")]
    Backwards(String),
    #[error("the range `{0}` lacks an end")]
    OpenEnded(String),
    #[error("--piles repeats one range, but there are {0}")]
    RepeatsSeveral(usize),
    #[error("there are no piles to count")]
    NoPiles,
    #[error("piles can be unordered only if they all have the same range")]
    UnequalRanges,
    #[error("a modulus is at least 1")]
    Modulus,
    #[error("`wythoff` is played on exactly two piles")]
    NotTwoPiles,
    #[error("a move of `wythoff` can take from both piles, so one pile has no nim-value")]
    WythoffValues,
    #[error("`nim` has no period: each pile's value is its size")]
    NimPeriod,
    #[error("no theorem can prove a period of `{0}` from its values")]
    Unprovable(String),
}

impl Cause for PilesError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::NimPeriod | Self::Unprovable(_) => ErrorKind::Limit,
            _ => ErrorKind::BadInput,
        }
    }

    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::UnknownRule { closest: Some(name), .. } => return Some(did_you_mean(name)),
            Self::UnknownRule { .. } => {
                "rules look like `nim`, `take:1,3,4` or `0.77`; `evenhand piles --help` lists them"
            }
            Self::NoAmount(_) | Self::TakesNothing(_) => {
                "write amounts such as `take:1,3,4` or `take:1..3`"
            }
            Self::OctalDigit { .. } | Self::OctalStart(_) => {
                "digit k is for taking k: add 1 if that may leave nothing, 2 one pile, and 4 two"
            }
            Self::Negative(_) => "sizes start at 0",
            Self::Backwards(_) | Self::OpenEnded(_) => "write it as `low..high`, such as `1..9`",
            Self::RepeatsSeveral(_) => "leave out --piles, and give a range for each pile",
            Self::UnequalRanges => "give one range, and the number of piles with --piles",
            Self::WythoffValues => "`piles move` and `piles count` know who wins",
            Self::Unprovable(_) => {
                "`piles values` shows the values, but a pattern in them may break"
            }
            Self::NoPiles | Self::Modulus | Self::NotTwoPiles | Self::NimPeriod => return None,
        };
        Some(hint.to_owned())
    }
}
