//! The answer.

use crate::number::Fraction;

/// How far the figures can be trusted.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// Every figure has its exact fraction.
    Exact,
}

/// A chance or a mean.
///
/// ```
/// use evenhand::odds::{self, Options};
///
/// let game = evenhand::games::rules("shut-the-box")?.game(&[])?;
/// let odds = odds::solve(&game, &Options::new())?;
/// let wins = &odds.seats()[0];
/// assert_eq!(wins.exact().unwrap().to_string(), "466473281/6530347008");
/// assert_eq!((wins.value(), wins.error()), (466473281.0 / 6530347008.0, 0.0));
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Figure(pub(crate) Fraction);

impl Figure {
    /// The figure as a double: for an exact one, the nearest.
    pub fn value(&self) -> f64 {
        self.0.to_f64()
    }

    /// How far the truth may be from the figure: for an exact one, 0.
    pub fn error(&self) -> f64 {
        0.0
    }

    /// The truth, if the method is exact.
    pub fn exact(&self) -> Option<&Fraction> {
        Some(&self.0)
    }
}

/// A solved game. See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct Odds {
    pub(crate) positions: u64,
    pub(crate) seats: Vec<Figure>,
    pub(crate) endings: Vec<(String, Figure)>,
    pub(crate) tallies: Vec<(String, Vec<Figure>)>,
    pub(crate) mean_turns: Figure,
    pub(crate) regret: Option<Figure>,
    /// The number of turns, if every game takes the same.
    pub(crate) fixed_turns: Option<u64>,
    /// Each seat's team, if there are teams.
    pub(crate) teams: Option<Vec<String>>,
    pub(crate) sides: usize,
    /// For each seat, whether it chooses at random.
    pub(crate) random: Vec<bool>,
}

impl Odds {
    /// How the figures were found.
    pub fn method(&self) -> Method {
        Method::Exact
    }

    /// How many different positions a turn can start from, as the current player sees them.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Each seat's share of the wins, or with teams its team's share.
    pub fn seats(&self) -> &[Figure] {
        &self.seats
    }

    /// The lowest seat that is not provably worse than another.
    pub fn best_seat(&self) -> usize {
        let seats = self.seats.iter().enumerate();
        seats.rev().max_by_key(|(_, share)| &share.0).map_or(0, |(seat, _)| seat)
    }

    /// The chance of each ending without a winner that play could reach.
    pub fn endings(&self) -> impl Iterator<Item = (&str, &Figure)> {
        self.endings.iter().map(|(label, chance)| (label.as_str(), chance))
    }

    /// For each tally, each seat's mean. A mean is undefined if play can go on for ever.
    pub fn tallies(&self) -> impl Iterator<Item = (&str, Option<&[Figure]>)> {
        self.tallies.iter().map(|(label, means)| (label.as_str(), Some(means.as_slice())))
    }

    /// The mean number of turns begun, which is undefined if play can go on for ever.
    pub fn mean_turns(&self) -> Option<&Figure> {
        Some(&self.mean_turns)
    }

    /// In a game with choices, the most that a side could gain if its best-playing seats chose
    /// otherwise.
    pub fn regret(&self) -> Option<&Figure> {
        self.regret.as_ref()
    }
}
