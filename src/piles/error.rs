//! What can be wrong with a question about piles.

use crate::error::{Cause, ErrorKind, Mark};
use crate::limits::{COUNTED_VALUES, LISTED_WORDS, START_STEPS};
use crate::text::{did_you_mean, grouped};
use crate::wording::{Message, Term, message};

#[derive(Debug, thiserror::Error)]
pub(super) enum PilesError {
    #[error("there is no pile rule `{typed}`")]
    UnknownRule { typed: String, closest: Option<String> },
    #[error("`{0}` has nothing where an amount should stand")]
    NoAmount(String),
    #[error("a move takes at least 1, so it cannot take `{0}`")]
    TakesNothing(String),
    #[error("there is no pile rule `{0}`")]
    UnknownMaximum(String),
    #[error("a pile can be divided by 1 or more, but not by `{0}`")]
    Divisor(String),
    #[error("amounts that depend on the pile start at 1, and those of `{typed}` do not")]
    LeastTake { typed: String, condition: String },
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
    #[error("`{typed}` is neither a number nor a range")]
    Dashed { typed: String, range: String },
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
    #[error("`fibonacci-nim` is played on exactly one pile")]
    NotOnePile,
    #[error("a move of `fibonacci-nim` depends on the last one, so a size alone has no nim-value")]
    FibonacciValues,
    #[error("`{0}` has no period: each pile's value is its size")]
    NimPeriod(String),
    #[error("`{0}` has no period: its values grow without end")]
    Unbounded(String),
    #[error("no theorem can prove a period of `{0}` from its values")]
    Unprovable(String),
    #[error(
        "with so many amounts, the values up to a pile of {} pass the limit of {} steps",
        grouped(.pile),
        grouped(.steps)
    )]
    ManyAmounts { pile: usize, steps: u64 },
    #[error(
        "the recurrence for piles this large can pass the limit of {} steps",
        grouped(START_STEPS)
    )]
    RecurrenceSteps,
    #[error(
        "at most {} values of this rule are listed at once, and fewer if they pass 64 bits",
        grouped(LISTED_WORDS + 1)
    )]
    ListedValues,
    #[error("these piles have too many different nim-values for so many of them to be counted")]
    ManyValues,
    /// The message of the limit on memory. Its usual hint speaks of parameters, which piles lack.
    #[error("{0}")]
    Memory(String),
}

impl Cause for PilesError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::NimPeriod(_)
            | Self::Unbounded(_)
            | Self::Unprovable(_)
            | Self::ManyAmounts { .. }
            | Self::RecurrenceSteps
            | Self::ListedValues
            | Self::ManyValues
            | Self::Memory(_) => ErrorKind::Limit,
            _ => ErrorKind::BadInput,
        }
    }

    fn mark(&self) -> Option<Mark> {
        matches!(self, Self::Memory(_)).then_some(Mark::OutOfMemory)
    }

    fn hint(&self) -> Option<impl Into<Message>> {
        Some(match self {
            Self::UnknownRule { closest: Some(name), .. } => message![did_you_mean(name)],
            Self::UnknownRule { .. } => message![
                "rules look like `nim`, `take:1,3,4` or `0.77`; ",
                Term::PileRule,
                " lists them",
            ],
            Self::UnknownMaximum(_) => message![
                "write `take:1..pile/2` with any whole number for the 2, `take:1..sqrt(pile)`, \
                 `fibonacci-nim` for twice the last move, or a condition such as \
                 `take-if:3 * take <= 2 * pile`"
            ],
            Self::Divisor(_) => message!["`take:1..pile/2` takes at most half"],
            Self::LeastTake { condition, .. } => {
                message![format!("for smaller piles, write \"take-if:{condition}\"")]
            }
            Self::RecurrenceSteps | Self::Memory(_) => message!["try fewer or smaller piles"],
            Self::ManyAmounts { .. } => message!["try fewer amounts, or smaller piles"],
            Self::ListedValues => message!["use a shorter range"],
            Self::ManyValues => message![
                "try fewer piles, or piles from which a move takes less than ",
                grouped(COUNTED_VALUES),
            ],
            Self::NoAmount(_) | Self::TakesNothing(_) => {
                message!["write amounts such as `take:1,3,4` or `take:1..3`"]
            }
            Self::OctalDigit { .. } | Self::OctalStart(_) => message![
                "digit k is for taking k: add 1 if that may leave nothing, 2 one pile, and 4 two"
            ],
            Self::Negative(_) => message!["sizes start at 0"],
            Self::Backwards(_) | Self::OpenEnded(_) => {
                message!["write it as `low..high`, such as `1..9`"]
            }
            Self::Dashed { range, .. } => message![did_you_mean(range)],
            Self::UnequalRanges => {
                message!["give one range, and the number of piles with ", Term::Piles]
            }
            Self::WythoffValues | Self::FibonacciValues => {
                message![Term::PileMoves, " and ", Term::PileCount, " know who wins"]
            }
            Self::Unprovable(_) => {
                message![Term::PileValues, " shows the values, but a pattern in them may break"]
            }
            Self::NoPiles
            | Self::Modulus
            | Self::NotOnePile
            | Self::NotTwoPiles
            | Self::NimPeriod(_)
            | Self::Unbounded(_) => return None,
        })
    }
}
