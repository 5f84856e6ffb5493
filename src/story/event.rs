//! What a game is told in.

use crate::rules;

/// Something that happens in a turn. See the [module](crate::play) for an example.
///
/// Rolls, cards and options are spelled as in a script, with spaces between several values.
/// Dice or cards that come at once are joined by `+`.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A die, or several such as `2d6`, came up with this result.
    #[non_exhaustive]
    Roll {
        /// The face, the total, or the faces of a pool.
        result: String,
        /// Whether nobody saw it.
        is_secret: bool,
    },
    /// A card was drawn from a deck.
    #[non_exhaustive]
    Draw {
        /// Its kind, or the kinds of several.
        card: String,
        /// Whether nobody saw it.
        is_secret: bool,
    },
    /// A `chance` was decided.
    #[non_exhaustive]
    Chance {
        /// `true` or `false`.
        result: String,
        /// Whether nobody saw it.
        is_secret: bool,
    },
    /// A choice was made, if only from one option.
    #[non_exhaustive]
    Choose {
        /// The option taken.
        option: String,
        /// Who chose, which need not be whose turn it is.
        seat: usize,
        /// Whether only they saw it.
        is_secret: bool,
    },
    /// Another player made a secret choice. Only a story as [one seat saw it](super::Story::seen_by)
    /// has these.
    #[non_exhaustive]
    UnseenChoice {
        /// Who chose.
        seat: usize,
    },
    /// As a choice came up, the seat that tells the story saw that something had changed.
    #[non_exhaustive]
    Look {
        /// A variable, a hand, or the size of a hidden deck.
        change: Change,
    },
    /// Something was shown.
    #[non_exhaustive]
    Show {
        /// One value, or the items of a list.
        values: Vec<String>,
        /// To whom, unless to everyone.
        seat: Option<usize>,
    },
    /// A tally grew.
    #[non_exhaustive]
    Tally {
        /// Its label in the rules.
        label: String,
        /// Whose it is.
        seat: usize,
        /// By how much.
        amount: i64,
    },
    /// A value was recorded.
    #[non_exhaustive]
    Record {
        /// Its label in the rules.
        label: String,
        /// For whom.
        seat: usize,
        /// A number, a face, `true` or `false`.
        value: String,
    },
    /// The direction of play changed.
    Reverse,
    /// A player left the game.
    #[non_exhaustive]
    Remove {
        /// Who.
        seat: usize,
    },
    /// The player goes again, within the same turn.
    Again,
    /// The turn is over.
    #[non_exhaustive]
    Pass {
        /// Who has the next.
        seat: usize,
    },
    /// The game was won.
    #[non_exhaustive]
    Win {
        /// Those whom the rules named, without their team-mates.
        seats: Vec<usize>,
    },
    /// The game ended with no winner.
    #[non_exhaustive]
    End {
        /// The ending's label in the rules, which is empty if it has none.
        label: String,
    },
}

/// A variable, or a cell of an array, that a turn left with a new value.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Change {
    pub(super) seat: Option<usize>,
    pub(super) name: String,
    pub(super) value: String,
    pub(super) is_secret: bool,
}

impl Change {
    pub(crate) fn of(rules::Change { seat, name, value, is_secret }: rules::Change) -> Self {
        Self { seat: seat.map(|seat| seat as usize), name, value, is_secret }
    }

    /// Whose it is, unless it is the table's.
    pub fn seat(&self) -> Option<usize> {
        self.seat
    }

    /// Its name in the rules, such as `score` or `board[3]`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its new value: a number, a face, `true` or `false`.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// Whether only its owner sees it, or nobody if it is the table's.
    pub fn is_secret(&self) -> bool {
        self.is_secret
    }
}

/// One turn of a [`Story`](super::Story). See the [module](crate::play) for an example.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Turn {
    pub(super) number: usize,
    pub(super) seat: usize,
    pub(super) events: Vec<Event>,
    pub(super) changes: Vec<Change>,
}

impl Turn {
    /// Its number from 1, or 0 for `setup`.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whose turn it is.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// What happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What is different after it.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }
}

/// Where a game stopped. See the [module](crate::play) for an example.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// It was won.
    #[non_exhaustive]
    Won {
        /// Every seat of the winning sides.
        seats: Vec<usize>,
    },
    /// It ended with no winner.
    #[non_exhaustive]
    Ended {
        /// The ending's label in the rules, which is empty if it has none.
        label: String,
    },
    /// The script ran out first.
    #[non_exhaustive]
    Waiting {
        /// What it would have had to say next, as in `seat 2 is to draw Green or Red`.
        prompt: String,
    },
}
