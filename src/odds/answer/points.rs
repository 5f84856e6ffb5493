//! What a game for points comes to.

use crate::odds::figure::{Figure, Measure};
use crate::wire::wire;

/// The tally that the rules say to `play for`, and what each seat's side makes of it.
///
/// ```
/// use evenhand::{games, odds};
///
/// let odds = odds::solve(&games::rules("blackjack")?.game(&[])?, &odds::Options::new())?;
/// let points = odds.points().unwrap();
/// assert_eq!((points.tally(), points.is_lowest_best()), ("winnings", false));
/// assert!((points.seats().unwrap()[0].value() + 1.0867).abs() < 1e-4);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Points {
    pub(super) tally: String,
    pub(crate) measure: Measure,
    pub(super) seats: Option<Vec<Figure>>,
}

wire!(struct Points { tally, measure, seats });

impl Points {
    /// The tally's label.
    pub fn tally(&self) -> &str {
        &self.tally
    }

    /// Whether the rules say to play for the lowest.
    pub fn is_lowest_best(&self) -> bool {
        self.measure == Measure::LowestPoints
    }

    /// Each seat's mean, or with teams the sum of its team's. A mean is undefined if play can go on
    /// for ever.
    pub fn seats(&self) -> Option<&[Figure]> {
        self.seats.as_deref()
    }
}
