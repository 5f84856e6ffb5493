//! What an expression does besides giving a value, and the places that forbid it.

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Effect {
    Rolls,
    Chooses,
    Changes,
    /// Ends the turn or the game, or returns from a function.
    Leaves,
    /// Depends on the position.
    Reads,
}

impl Effect {
    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::Rolls => "roll or draw",
            Self::Chooses => "offer a choice",
            Self::Changes => "change anything",
            Self::Leaves => "end the turn or the game, or `return`",
            Self::Reads => "depend on what changes in play",
        }
    }
}

/// A set of effects, as one bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effects(u8);

impl Effects {
    pub(super) fn insert(&mut self, effect: Effect) {
        self.0 |= 1 << effect as u8;
    }

    pub(super) fn has(self, effect: Effect) -> bool {
        self.0 >> effect as u8 & 1 == 1
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Effect> {
        use Effect::*;
        [Rolls, Chooses, Changes, Leaves, Reads].into_iter().filter(move |&effect| self.has(effect))
    }

    pub(super) fn at_most_reads(self) -> bool {
        self.iter().all(|effect| effect == Effect::Reads)
    }
}

/// A place where not everything is allowed.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Context {
    Constant,
    Pattern,
    /// The first value of a variable in `table`.
    TableValue,
    /// The same in `each` or `team`, which may read `seat`.
    SeatValue,
    /// What decides the options of a choice.
    Offer,
    /// A line of a strategy.
    Preference,
    /// The value that fills a local array.
    ArrayValue,
    /// The condition of a `take-if` rule for piles.
    Condition,
}

impl Context {
    pub(super) fn forbids(self, effect: Effect) -> bool {
        match self {
            Self::Constant | Self::Pattern => true,
            Self::TableValue
            | Self::SeatValue
            | Self::Offer
            | Self::Preference
            | Self::Condition => effect != Effect::Reads,
            // It would be unclear whether each cell gets a roll of its own.
            Self::ArrayValue => matches!(effect, Effect::Rolls | Effect::Chooses),
        }
    }

    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::Constant | Self::TableValue | Self::SeatValue => "a declaration",
            Self::Pattern => "a pattern",
            Self::Condition => "a condition",
            Self::Preference => "a strategy",
            Self::Offer => "working out the options of a choice",
            Self::ArrayValue => "the value that fills an array",
        }
    }

    pub(super) fn hint(self, effect: Effect) -> &'static str {
        match self {
            Self::Constant if effect == Effect::Reads => {
                "use only numbers, parameters and constants, or write a function: `fn name() = ...`"
            }
            Self::Constant | Self::TableValue | Self::SeatValue => "do that in `setup { }`",
            Self::Pattern => "patterns are constants: compare other values with `if`",
            Self::Condition => "it only says whether a move is allowed",
            Self::Preference => {
                "it only looks; of the options that its lines leave, one is picked evenly"
            }
            Self::Offer => "do that before the `choose`, and keep the result with `let`",
            Self::ArrayValue => {
                "for a roll in each cell, start it from a list, as in `[d6 for i in 1..3]`"
            }
        }
    }
}

/// A context that the checker is now inside.
#[derive(Debug)]
pub(super) struct Restriction {
    pub(super) context: Context,
    /// Locals from this number on are the context's own, and it may do with them as it likes.
    pub(super) first_local: usize,
}
