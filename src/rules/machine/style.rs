//! Styles of play.
//!
//! A machine keeps each player's style, and whatever depends on one matches on [`Play`] with no
//! catch-all arm. So a new style does not compile until each of those places has said what it does.

/// How a player makes choices.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Play {
    /// The option that gives their side the largest share; of equal ones, the first listed.
    #[default]
    Best,
    /// Evenly among the options offered. The other players know it.
    Random,
}

impl Play {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Random => "random",
        }
    }

    /// Whether the game has to be solved before this style's choices are known.
    pub(crate) fn needs_solving(self) -> bool {
        match self {
            Self::Best => true,
            Self::Random => false,
        }
    }

    /// Whether its choices are like rolls of a fair die, which the machine can make by itself.
    #[inline(always)]
    pub(crate) fn is_uniform(self) -> bool {
        match self {
            Self::Best => false,
            Self::Random => true,
        }
    }
}
