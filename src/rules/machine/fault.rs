//! What can go wrong in play.

use crate::error::Cause;
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
pub(super) enum PlayError {
    #[error("this number does not fit in 64 bits")]
    Overflow,
    #[error("this divides by zero")]
    DivisionByZero,
    #[error("`{array}` has no cell {index}")]
    NoCell { array: String, index: String, cells: String },
    #[error("no arm of this `match` fits {0}")]
    NoArm(String),
    #[error("this function ends without returning a value")]
    NoReturn,
    #[error("there is nothing to take the lowest or highest of")]
    NothingToCompare,
    #[error("the deck `{0}` is empty")]
    EmptyDeck(String),
    #[error("the deck `{deck}` has no place for {card}")]
    ForeignCard { deck: String, card: String },
    #[error("every face of `{0}` has weight 0")]
    BlankDie(String),
    #[error("this rolls from an empty list")]
    EmptyRoll,
    #[error("a chance cannot be {hits} in {tries}")]
    BadChance { hits: i64, tries: i64 },
    #[error("there is no option to choose")]
    NoOption,
    #[error("nobody is left in the game")]
    NobodyLeft,
    #[error("play goes to seat {0}, who has been removed")]
    PlayerRemoved(u32),
    #[error("nobody qualifies to win")]
    NoWinner,
}

impl Cause for PlayError {
    fn hint(&self) -> Option<impl Into<Message>> {
        let hint = match self {
            Self::Overflow => "cap the value with `min`, or end the game sooner",
            Self::DivisionByZero => "check for zero with `if` first",
            Self::NoCell { cells, .. } => return Some(format!("it has {cells}")),
            Self::NoArm(_) => "add an arm for it, or `_ => { }` for everything else",
            Self::NoReturn => "add a `return` at its end",
            Self::NothingToCompare | Self::NoWinner => "check with `any(...)` first",
            Self::EmptyDeck(deck) => {
                return Some(format!("check `size({deck})` first, or `refill({deck})`"));
            }
            Self::ForeignCard { card, .. } => {
                return Some(format!("declare it in the deck as `{card}: 0`"));
            }
            Self::BlankDie(_) => "give at least one face a weight",
            Self::EmptyRoll => "`low..high` is empty when `high` is below `low`",
            Self::BadChance { .. } => "`chance(a, b)` needs `0 <= a <= b` and `b > 0`",
            Self::NoOption => "check with `if` that there is a move, or add one that always holds",
            Self::NobodyLeft => "finish with `win` or `end` before the last player is removed",
            Self::PlayerRemoved(_) => "`pass` goes to the next player who is still in",
        };
        Some(hint.to_owned())
    }
}
