//! Each seat's style of play.

use crate::error::{Cause, Result};
use crate::rules::Play;
use crate::text::counted;
use crate::wording::Message;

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
}
