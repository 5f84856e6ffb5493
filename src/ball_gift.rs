//! The ball gift: players in a circle pass a gift wrapped in coloured sheets, in unknown order.
//!
//! The holder takes off one sheet. Green passes the gift on, red reverses its direction, and black
//! puts the holder out. Whoever receives it bare wins.

use crate::error::{Cause, Result};
use crate::wording::Message;
use crate::{games, odds};

#[derive(Debug, thiserror::Error)]
#[error("`{0}` does not fit in a signed 64-bit integer")]
struct TooLarge(&'static str);

impl Cause for TooLarge {
    fn hint(&self) -> Option<impl Into<Message>> {
        None::<Message>
    }
}

/// The seat most likely to win, the lowest on a tie. Seat 0 holds the gift first.
///
/// ```
/// use evenhand::ball_gift::best_position;
///
/// assert_eq!(best_position(4, 1, 1, 1)?, 1);
/// assert_eq!(best_position(30, 15, 15, 15)?, 18);
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// If there are no more players than black sheets, or the game is past a limit.
pub fn best_position(players: usize, green: usize, red: usize, black: usize) -> Result<usize> {
    let counts = [("players", players), ("green", green), ("red", red), ("black", black)];
    let signed = |(name, count)| match i64::try_from(count) {
        Ok(count) => Ok((name, count)),
        Err(_) => Err(TooLarge(name).into_error()),
    };
    let params = counts.into_iter().map(signed).collect::<Result<Vec<_>>>()?;
    let game = games::rules("ball-gift")?.game(&params)?;
    Ok(odds::solve(&game, &odds::Options::new().exact())?.best_seat())
}
