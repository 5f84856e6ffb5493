//! How a game is to be solved.

use crate::control::Control;
use crate::error::{Cause, Result};
use crate::text::counted;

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

/// Settings for [`solve`](super::solve). By default everyone plays their best.
///
/// ```
/// use evenhand::odds::{self, Options, Play};
///
/// let game = evenhand::games::rules("tic-tac-toe")?.game(&[])?;
/// let odds = odds::solve(&game, &Options::new().play([Play::Best, Play::Random]))?;
/// assert_eq!(odds.seats()[0].exact().unwrap().to_string(), "191/192");
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    play: Vec<Play>,
    pub(super) control: Control,
}

#[derive(Debug, thiserror::Error)]
#[error("{} given for {}", counted(.styles, "style"), counted(.players, "player"))]
struct StylesMismatch {
    styles: usize,
    players: usize,
}

impl Cause for StylesMismatch {
    fn hint(&self) -> Option<String> {
        Some("give `best` or `random` once for everyone, or once for each seat".to_owned())
    }
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self { play: vec![Play::Best], control: Control::new() }
    }

    /// Sets how choices are made: one style for everyone, or one for each seat in order.
    #[must_use]
    pub fn play(mut self, styles: impl IntoIterator<Item = Play>) -> Self {
        self.play = styles.into_iter().collect();
        self
    }

    /// Sets the memory limit and the means to cancel.
    #[must_use]
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }

    /// For each seat, whether it chooses at random.
    pub(super) fn random_seats(&self, players: usize) -> Result<Vec<bool>> {
        let styles = self.play.len();
        if styles != 1 && styles != players {
            return Err(StylesMismatch { styles, players }.into_error());
        }
        Ok(self.play.iter().cycle().take(players).map(|&style| style == Play::Random).collect())
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
