//! What an expression does besides giving a value, and the places that forbid it.

use super::{CheckError, Checker};
use crate::error::{Cause, Result};
use crate::source::Span;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Effect {
    Rolls,
    Chooses,
    Changes,
    Leaves,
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

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effects(u8);

impl Effects {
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
pub(super) enum Site {
    Constant,
    Pattern,
    /// A first value in `table`, and one in `each` or `team`, which may read `seat`.
    TableValue,
    SeatValue,
    Offer,
    ArrayValue,
    Condition,
}

impl Site {
    fn forbids(self, effect: Effect) -> bool {
        match self {
            Self::Constant | Self::Pattern => true,
            Self::TableValue | Self::SeatValue | Self::Offer | Self::Condition => {
                effect != Effect::Reads
            }
            // It would be unclear whether each cell gets a roll of its own.
            Self::ArrayValue => matches!(effect, Effect::Rolls | Effect::Chooses),
        }
    }

    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::Constant | Self::TableValue | Self::SeatValue => "a declaration",
            Self::Pattern => "a pattern",
            Self::Condition => "a condition",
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
            Self::Offer => "do that before the `choose`, and keep the result with `let`",
            Self::ArrayValue => "fill it with a plain value, then set each cell in a `for` loop",
        }
    }
}

#[derive(Debug)]
pub(super) struct Restriction {
    site: Site,
    /// Locals from this number on are the site's own, and it may do with them as it likes.
    first_local: usize,
}

impl Checker<'_> {
    pub(super) fn restricted<T>(
        &mut self,
        site: Site,
        check: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.restrictions.push(Restriction { site, first_local: self.program.locals.len() });
        let checked = check(self)?;
        self.restrictions.pop();
        Ok(checked)
    }

    pub(super) fn may_read_seat(&self) -> bool {
        self.restrictions.first().is_some_and(|outermost| outermost.site == Site::SeatValue)
    }

    /// Records an effect on the game, which a function passes on to its callers.
    pub(super) fn perform(&mut self, effect: Effect, span: Span) -> Result<()> {
        if effect == Effect::Reads && self.given.is_some() {
            return Err(CheckError::Forbidden { site: Site::Condition, effect }.at(span));
        }
        self.effects.0 |= 1 << effect as u8;
        self.perform_locally(effect, None, span)
    }

    /// Records an effect that does not outlast the function: on `local`, if one is given.
    pub(super) fn perform_locally(
        &mut self,
        effect: Effect,
        local: Option<usize>,
        span: Span,
    ) -> Result<()> {
        self.assignments += usize::from(effect == Effect::Changes);
        let forbidding = self.restrictions.iter().rfind(|restriction| {
            restriction.site.forbids(effect)
                && local.is_none_or(|local| local < restriction.first_local)
        });
        match forbidding {
            Some(&Restriction { site, .. }) => Err(CheckError::Forbidden { site, effect }.at(span)),
            None => Ok(()),
        }
    }
}
