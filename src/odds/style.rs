//! Styles of play.
//!
//! Whatever depends on a style matches on [`Play`] with no catch-all arm. So a new style does not
//! compile until each of those places has said what it does.

use crate::error::{Cause, Result};
use crate::rules::Machine;
use crate::text::counted;
use crate::wording::Message;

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
    /// Whether the game has to be solved before this style's choices are known.
    fn needs_solving(self) -> bool {
        match self {
            Self::Best => true,
            Self::Random => false,
        }
    }

    /// The mark that a machine keeps with each player. It is a part of the position, since a
    /// position does not know which seat is which.
    fn mark(self) -> bool {
        match self {
            Self::Best => false,
            Self::Random => true,
        }
    }

    /// The style of the player who is to choose, read back from their [mark](Self::mark).
    #[inline]
    pub(crate) fn of_chooser(machine: &Machine<'_>) -> Self {
        if machine.chooses_at_random() { Self::Random } else { Self::Best }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{} given for {}", counted(.styles, "style"), counted(.players, "player"))]
struct StylesMismatch {
    styles: usize,
    players: usize,
}

impl Cause for StylesMismatch {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some("give `best` or `random` once for everyone, or once for each seat".to_owned())
    }
}

/// Each seat's style.
#[derive(Clone, Debug)]
pub(crate) struct Styles(Vec<Play>);

impl Styles {
    /// From one style for everyone, or one for each seat.
    pub(crate) fn new(given: &[Play], players: usize) -> Result<Self> {
        if given.len() != 1 && given.len() != players {
            return Err(StylesMismatch { styles: given.len(), players }.into_error());
        }
        Ok(Self(given.iter().copied().cycle().take(players).collect()))
    }

    pub(crate) fn seats(&self) -> &[Play] {
        &self.0
    }

    pub(crate) fn need_solving(&self) -> bool {
        self.0.iter().any(|style| style.needs_solving())
    }

    /// The seats' marks, as [`Game::start`](crate::Game::start) takes them.
    pub(crate) fn marks(&self) -> Vec<bool> {
        self.0.iter().map(|style| style.mark()).collect()
    }
}
