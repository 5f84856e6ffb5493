//! What can go wrong in play.

use std::fmt;
use std::sync::Arc;

use crate::error::Cause;
use crate::text::counted;
use crate::wording::Message;

/// A deck, as a message speaks of it.
#[derive(Debug)]
pub(super) struct DeckName {
    pub(super) name: Arc<str>,
    /// Whether it is declared with its cards.
    pub(super) is_filled: bool,
}

impl fmt::Display for DeckName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.name {
            "" => f.write_str("this deck"),
            name => write!(f, "the deck `{name}`"),
        }
    }
}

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
    #[error("`{array}` has {}, but this list has {}", counted(.cells, "cell"), counted(.items, "item"))]
    Length { array: String, cells: i64, items: u128 },
    #[error("{0} is empty")]
    EmptyDeck(DeckName),
    #[error("{deck} has {}, so {wanted} cannot be drawn", counted(.size, "card"))]
    ShortDeck { deck: DeckName, size: i64, wanted: i64 },
    #[error("{deck} has no place for {card}")]
    ForeignCard { deck: DeckName, card: String },
    #[error("{deck} has {} {card} to take", if *.has_some { "too few of" } else { "no" })]
    MissingCard { deck: DeckName, card: String, has_some: bool },
    #[error("there cannot be {0} dice or cards")]
    NegativeCount(i64),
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
            Self::Length { .. } => "give one item for each cell, or one value for them all",
            Self::EmptyDeck(deck) | Self::ShortDeck { deck, .. } => match deck {
                DeckName { name, is_filled: true } => {
                    return Some(format!("check `size({name})` first, or `refill({name})`"));
                }
                _ => "check its `size` first",
            },
            Self::ForeignCard { deck: DeckName { is_filled: true, .. }, card } => {
                return Some(format!("declare it in the deck as `{card}: 0`"));
            }
            Self::ForeignCard { .. } => {
                "a deck holds only the kinds that it started with; `deck name of kinds` declares them"
            }
            Self::MissingCard { .. } => {
                "check with `size(deck, Card)` first; `x in cards(deck)` is what it holds, \
                 and `x in deck` every kind that it could"
            }
            Self::NegativeCount(_) => "write `max(n, 0)`",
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
