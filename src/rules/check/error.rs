//! What the checker can find wrong.

use super::effect::{Context, Effect};
use crate::error::{Cause, Error};
use crate::rules::program::types::Type;
use crate::rules::syntax::ast::Name;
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
    BadCall { name: String, usage: String },
    #[error("variables of the table and of players cannot hold players")]
    StoredPlayer,
    #[error("a player's team cannot change")]
    TeamAssigned,
    #[error("`seat` can be read only in `each` and `team`")]
    Seat,
    #[error("`return` is only for functions")]
    StrayReturn,
    #[error("`{name}` has {}, but is given {given}", if *.wanted == 1 { "1 index".to_owned() } else { format!("{wanted} indices") })]
    Indices { name: String, wanted: usize, given: usize },
    #[error("this is only a copy of a deck, so changing it would change nothing")]
    ChangedCopy,
    #[error("a deck can stand for its kinds or for its cards, so say which")]
    DeckAsList,
    #[error("a label is plain text, so `{{{0}}}` is not filled in")]
    Interpolated(String),
    #[error("the rules have no tally \"{label}\"")]
    NoSuchTally { label: String, hint: String },
    #[error("`{0}` is a style of play already")]
    StyleName(String),
    #[error("this line applies at no choice, since the rules have no `choose`")]
    NoChoice,
    #[error("{} cannot {}", .context.describe(), .effect.describe())]
    Forbidden { context: Context, effect: Effect },
}

impl Cause for CheckError {
    fn hint(&self) -> Option<impl Into<Message>> {
        let hint = match self {
            Self::Unknown { hint, .. }
            | Self::UnknownField { hint, .. }
            | Self::NoSuchTally { hint, .. } => hint,
            Self::Misused { hint, .. } => return hint.clone(),
            Self::UsedEarly(_) => "move its declaration further up",
            Self::Recursion(_) => "use `repeat`, `for` or `again`",
            Self::Redeclared { .. } | Self::StyleName(_) => "pick another name",
            Self::Repeated(_) | Self::ListedTwice(_) => "merge the two, or remove one",
            Self::Missing("players") => "say how many start, as in `players 2`",
            Self::Missing(_) => "say what a player does, as in `turn { if d6 == 6 { win } }`",
            Self::EmptyBag(_) => "entries look like `Heads: 1`",
            Self::Mismatch { wanted, found } => mismatch_hint(*wanted, *found)?,
            Self::Expected(_) | Self::Arity { .. } | Self::Indices { .. } => return None,
            Self::ListAsValue => {
                "lists go after `in`, or in `sum`, `min`, `max`, `roll` or `const`; \
                 to keep one, start an array from it, as in `let best[1..2] = [6, 5]`"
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
            Self::ChangedCopy => "name the deck itself, or keep the copy with `let` first",
            Self::DeckAsList => "for what it holds, with duplicates, write `cards(...)` round it",
            Self::Interpolated(value) => {
                return Some(format!(
                    "to see how often each value comes up, write `record \"label\", {value}`"
                ));
            }
            Self::NoChoice => "remove the strategy, or give the players something to choose",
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
        (Type::NUMBER, Type::PLAYER) => {
            "read one of the player's variables, as in `me.score`; \
             to mark what a player owns, declare `each mine[1..9] = false`"
        }
        (Type::PLAYER, Type::NUMBER) => "rules never name a seat: use `me`, `next` or `previous`",
        (Type::FACE, Type::NUMBER) => "the faces of a die or deck are all names or all numbers",
        (Type::Deck(_), _) => "several cards are `draw(deck, n)`, and several dice `roll(1..6, n)`",
        (_, Type::Deck(_)) => {
            "write `draw(...)`, `size(...)` or `sum(cards(...))` round it; \
             to pick one card, write `choose card in cards(deck)`; \
             to keep a deck, use `let` or declare one with `deck name of kinds`"
        }
        (Type::Nothing, _) | (_, Type::Nothing) => "every `return` gives a value, or none does",
        _ => return None,
    })
}

/// The error for a built-in name with the wrong things in its brackets.
pub(super) fn bad_call(name: Name<'_>) -> Error {
    let usage = match name.text {
        "roll" => "`d6`, `roll(1..n)` or `roll(die)` for one die, or `roll(1..6, 5)` for five",
        "chance" => "`chance(a, b)`, which is true `a` times in `b`",
        "draw" => "`draw(deck)` or `draw(deck, 5)`",
        "size" => "`size(deck)` or `size(deck, Card)`; for a list, `count(true for x in list)`",
        "put" => "`put(deck, Card)` or `put(deck, cards)`",
        "take" => {
            "`take(deck, Card)`, `take(deck, cards)` or `take(deck)`; for some at random, `draw(deck, 2)`"
        }
        "cards" => "`cards(deck)`",
        "top" => "`top(deck, n)`, as in `top(roll(1..6, 4), 3)`",
        "bottom" => "`bottom(deck, n)`, as in `bottom(roll(1..6, 4), 3)`",
        "refill" => "`refill(deck)`",
        "abs" => "`abs(a)`",
        "min" => "`min(a, b)` or `min(p.score for p in everyone)`",
        "max" => "`max(a, b)` or `max(p.score for p in everyone)`",
        "sum" => "`sum(list)` or `sum(p.score for p in everyone)`",
        "count" => "`count(p.score > 0 for p in everyone)`",
        "any" => "`any(p.score > 0 for p in everyone)`",
        "all" => "`all(p.score > 0 for p in everyone)`",
        _ => "it without brackets",
    };
    CheckError::BadCall { name: name.text.to_owned(), usage: usage.to_owned() }.at(name.span)
}
