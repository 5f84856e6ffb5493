//! Each seat's style of play.

use crate::error::{Cause, Result};
use crate::rules::{Game, Style};
use crate::text::counted;
use crate::wording::{Message, Term, message};

#[derive(Debug, thiserror::Error)]
enum StylesError {
    #[error("{} given for {}", counted(.styles, "style"), counted(.players, "player"))]
    Mismatch { styles: usize, players: usize },
    #[error("a player who searches can be simulated, but not solved for")]
    Unsolvable,
}

impl Cause for StylesError {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(match self {
            Self::Mismatch { .. } => message!["give one style for everyone, or one for each seat"],
            Self::Unsolvable => message!["add ", Term::Simulate.with(["100"])],
        })
    }
}

/// Each seat's style.
#[derive(Clone, Debug)]
pub(crate) struct Styles(Vec<Style>);

impl Styles {
    /// From one style for everyone, or one for each seat.
    pub(crate) fn new(given: &[Style], game: &Game) -> Result<Self> {
        given.iter().try_for_each(|style| game.check_style(style))?;
        let players = game.players();
        if given.len() != 1 && given.len() != players {
            return Err(StylesError::Mismatch { styles: given.len(), players }.into_error());
        }
        Ok(Self(given.iter().cycle().take(players).cloned().collect()))
    }

    pub(crate) fn seats(&self) -> &[Style] {
        &self.0
    }

    pub(crate) fn need_solving(&self) -> bool {
        self.0.iter().any(Style::needs_solving)
    }

    /// The seats whose style is not fixed, in rising order.
    pub(crate) fn thinking_seats(&self) -> Vec<u32> {
        (0..).zip(&self.0).filter_map(|(seat, it)| (!it.is_fixed()).then_some(seat)).collect()
    }

    /// The most playouts of any player who searches.
    pub(crate) fn playouts(&self) -> Option<u64> {
        self.0.iter().filter_map(Style::playouts).max()
    }

    /// Fails if the odds in this game can only be sampled.
    pub(crate) fn check_solvable(&self, game: &Game) -> Result<()> {
        match self.playouts() {
            Some(_) if game.has_choices() => Err(StylesError::Unsolvable.into_error()),
            _ => Ok(()),
        }
    }
}
