//! What the checker can find wrong.

use super::effect::{Context, Effect};
use crate::error::Cause;
use crate::rules::program::types::Type;
use crate::text::counted;
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
pub(super) enum CheckError {
    #[error("nothing is called `{name}` here")]
    Unknown { name: String, hint: String },
    #[error("players have no `{name}`")]
    UnknownField { name: String, hint: String },
    #[error("`{0}` is used before it is declared")]
    UsedEarly(String),
    #[error("`{0}` calls itself, and there is no recursion")]
    Recursion(String),
    #[error("`{name}` is already {what}")]
    Redeclared { name: String, what: &'static str },
    #[error("the rules have more than one `{0}`")]
    Repeated(String),
    #[error("`{0}` is listed twice")]
    ListedTwice(String),
    #[error("the rules have no `{0}`")]
    Missing(&'static str),
    #[error("`{0}` has no entries")]
    EmptyBag(String),
    #[error("expected {}, but this is {}", .wanted.describe(), .found.describe())]
    Mismatch { wanted: Type, found: Type },
    #[error("`{name}` is {what}, but {wanted} is needed here")]
    Misused { name: String, what: &'static str, wanted: &'static str, hint: Option<String> },
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("a list cannot stand here")]
    ListAsValue,
    #[error("a value is needed here, but this gives none")]
    NoValue,
    #[error("this `if` must give a value, but it has no `else`")]
    NoElse,
    #[error("this works out a value, and does nothing with it")]
    Unused { is_comparison: bool },
    #[error("`{name}` takes {}, but is given {given}", counted(.wanted, "value"))]
    Arity { name: String, wanted: usize, given: usize },
    #[error("`{name}` is not used this way")]
    BadCall { name: String, usage: &'static str },
    #[error("variables of the table and of players cannot hold players")]
    StoredPlayer,
    #[error("a player's team cannot change")]
    TeamAssigned,
    #[error("`seat` can be read only in `each` and `team`")]
    Seat,
    #[error("`return` is only for functions")]
    StrayReturn,
    #[error("{} cannot {}", .context.describe(), .effect.describe())]
    Forbidden { context: Context, effect: Effect },
}

impl Cause for CheckError {
    fn hint(&self) -> Option<impl Into<Message>> {
        let hint = match self {
            Self::Unknown { hint, .. } | Self::UnknownField { hint, .. } => hint,
            Self::Misused { hint, .. } => return hint.clone(),
            Self::UsedEarly(_) => "move its declaration further up",
            Self::Recursion(_) => "use `repeat`, `for` or `again`",
            Self::Redeclared { .. } => "pick another name",
            Self::Repeated(_) | Self::ListedTwice(_) => "merge the two, or remove one",
            Self::Missing("players") => "say how many start, as in `players 2`",
            Self::Missing(_) => "say what a player does, as in `turn { if d6 == 6 { win } }`",
            Self::EmptyBag(_) => "entries look like `Heads: 1`",
            Self::Mismatch { wanted, found } => mismatch_hint(*wanted, *found)?,
            Self::Expected(_) | Self::Arity { .. } => return None,
            Self::ListAsValue => {
                "lists go after `in`, in `const`, in `roll`, or in an array such as `open[1..9]`"
            }
            Self::NoValue => "end it with a value, or `return` one from the function",
            Self::NoElse => "add `else { }` with the other value",
            Self::Unused { is_comparison: true } => "use `=` to assign",
            Self::Unused { .. } => "assign it to something, or `return` it from a function",
            Self::BadCall { usage, .. } => return Some(format!("write {usage}")),
            Self::StoredPlayer => {
                "give the players a variable of their own, as in `each is_leader = seat == 0`"
            }
            Self::TeamAssigned => "keep what changes in a variable declared with `each`",
            Self::Seat => "rules speak of `me`, `next` and `previous`; or keep `each place = seat`",
            Self::StrayReturn => "use `pass` to end the turn",
            Self::Forbidden { context, effect } => context.hint(*effect),
        };
        Some(hint.to_owned())
    }
}

fn mismatch_hint(wanted: Type, found: Type) -> Option<&'static str> {
    Some(match (wanted, found) {
        (Type::TRUTH, Type::NUMBER) => "compare it, as in `x > 0`",
        (Type::TRUTH, Type::FACE | Type::PLAYER) => "compare it with `==`",
        (Type::NUMBER, Type::TRUTH) => "write `if condition { 1 } else { 0 }`",
        (Type::NUMBER, Type::FACE) => "give each face its number with `match`",
        (Type::NUMBER, Type::PLAYER) => "read one of the player's variables, as in `me.score`",
        (Type::PLAYER, Type::NUMBER) => "rules never name a seat: use `me`, `next` or `previous`",
        (Type::FACE, Type::NUMBER) => "the faces of a die or deck are all names or all numbers",
        (Type::Nothing, _) | (_, Type::Nothing) => "every `return` gives a value, or none does",
        _ => return None,
    })
}
