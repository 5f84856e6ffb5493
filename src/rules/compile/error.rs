//! What can be wrong with rules once their parameters are set.

use crate::error::{Cause, Mark};
use crate::text::counted;
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
pub(super) enum CompileError {
    #[error("{0}")]
    Refused(String),
    #[error("a game needs at least one player, not {0}")]
    NoPlayers(i64),
    #[error("an entry of `{name}` is given {weight}, which is below zero")]
    Negative { name: String, weight: i64 },
    #[error("`{0}` is listed twice")]
    ListedTwice(String),
    #[error("`{name}` has {}, but this list has {}", counted(.cells, "cell"), counted(.items, "item"))]
    Length { name: String, cells: usize, items: u128 },
    #[error("the faces of several dice have to be known before play")]
    UnknownFaces,
    #[error("only a declared deck has contents to go back to")]
    LocalRefill,
    #[error("a player cannot be recorded")]
    RecordedPlayer,
    #[error("everyone sees what is drawn from `{0}`, so this would be no secret")]
    OpenDraw(String),
}

impl Cause for CompileError {
    fn mark(&self) -> Option<Mark> {
        matches!(self, Self::Refused(_)).then_some(Mark::Refusal)
    }

    fn hint(&self) -> Option<impl Into<Message>> {
        Some(match self {
            Self::Refused(_) | Self::NoPlayers(_) => return None,
            Self::Negative { .. } => "weights and counts start at 0",
            Self::ListedTwice(_) => "merge the two, or remove one",
            Self::Length { .. } => "give one item for each cell, or one value for them all",
            Self::UnknownFaces => {
                "use numbers, parameters or a `const` list; or declare `deck pool of 1..20`, \
                 and write `repeat n { put(pool, roll(1..sides)) }`"
            }
            Self::LocalRefill => "`take(deck)` empties it, and `put(deck, cards)` fills it",
            Self::OpenDraw(_) => {
                "put `secret` before the deck's declaration; \
                 or if the card is meant to be seen, keep it with `let` and `show` it first"
            }
            Self::RecordedPlayer => "record something for them, as in `record \"led\", true to p`",
        })
    }
}
