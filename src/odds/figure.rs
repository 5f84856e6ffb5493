//! One number of an answer, and how far it can be trusted.

use dashu_base::UnsignedAbs;
use dashu_ratio::RBig;

use crate::number::{Fraction, big_bytes};
use crate::rules::Goal;
use crate::wire::wire;

/// How far the figures can be trusted.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// The figures have their exact fractions. If those describe a strategy that is not proven
    /// best, the shares of a lone side or of two rivals have an error too.
    Exact,
    /// The truth is proven to lie within each figure's error, rounding included. For a chance that
    /// is 1e-9 or less, unless a share needs more to cover the true value of the game.
    Bounded,
    /// Each figure's value and error cover a 99% interval, which for a chance ends at 0 and 1.
    Simulated,
    /// The game has secrets, and the figures are those of the strategies found. With one player who
    /// decides, they have their fractions. With two rivals, the true value of the game is proven to
    /// lie within the error. Otherwise the [regret](super::Odds::regret) says how stable they are.
    Equilibrium,
}

wire!(
    enum Method {
        Exact,
        Bounded,
        Simulated,
        Equilibrium,
    }
);

/// What the sides' results are measured in.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Measure {
    Wins,
    HighestPoints,
    LowestPoints,
}

wire!(
    enum Measure {
        Wins,
        HighestPoints,
        LowestPoints,
    }
);

impl Measure {
    pub(crate) fn of(goal: Option<Goal>) -> Self {
        goal.map_or(
            Self::Wins,
            |it| if it.highest { Self::HighestPoints } else { Self::LowestPoints },
        )
    }

    /// The figure, turned so that more is better.
    pub(crate) fn merit(self, figure: &Figure) -> Figure {
        if self == Self::LowestPoints { figure.negated() } else { figure.clone() }
    }

    /// The places of the figures that are not provably worse than another.
    pub(crate) fn best(self, figures: &[Figure]) -> Vec<usize> {
        match self {
            Self::LowestPoints => {
                Figure::highest(&Vec::from_iter(figures.iter().map(Figure::negated)))
            }
            Self::Wins | Self::HighestPoints => Figure::highest(figures),
        }
    }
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
pub struct Figure {
    value: f64,
    error: f64,
    exact: Option<Fraction>,
    /// Whether the value is just what the strategy found gives, although it is a double.
    is_sure: bool,
}

wire!(struct Figure { value, error, exact, is_sure });

/// The normal deviate that leaves 0.5% in each tail, for intervals of 99%.
pub(crate) const Z: f64 = 2.575_829_303_548_901;
/// Covers the rounding of the sums that make up an error.
const SAFETY: f64 = 1.0 + 4.0 * f64::EPSILON;

impl Figure {
    /// The figure as a double: for an exact one, the nearest.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// How far the truth may be from the value, as the [`Method`] says. For an exact
    /// figure it is 0, unless the figure describes a strategy that is not proven best.
    ///
    /// With one side or two rivals, the error of a share or an option's worth also covers the true
    /// value of the game, in which an ending counts half to each rival. In a game for points, that
    /// holds of the [points](super::Points) instead.
    pub fn error(&self) -> f64 {
        self.error
    }

    /// The truth, if it is known exactly.
    pub fn exact(&self) -> Option<&Fraction> {
        self.exact.as_ref()
    }

    pub(crate) fn exactly(truth: impl Into<RBig>) -> Self {
        let truth = truth.into();
        Self {
            value: truth.to_f64().value(),
            error: 0.0,
            exact: Some(Fraction(truth)),
            is_sure: true,
        }
    }

    /// A double within `error` of the truth. Both are finite.
    pub(crate) fn near(value: f64, error: f64) -> Self {
        // Adding zero turns -0 into 0.
        Self { value: value + 0.0, error, exact: None, is_sure: false }
    }

    /// A figure of an answer in decimals that needs no rounding, such as an impossible event's 0.
    pub(crate) fn sure(value: f64) -> Self {
        Self { is_sure: true, ..Self::near(value, 0.0) }
    }

    /// A chance seen `hits` times in a sample. The error reaches the further end of Wilson's score
    /// interval, and half a game more, so it is wide enough for rare events and small samples too.
    pub(crate) fn proportion(hits: f64, games: u64) -> Self {
        let (games, share) = (games as f64, (hits / games as f64).min(1.0));
        let prior = Z * Z / games;
        let centre = (share + prior / 2.0) / (1.0 + prior);
        let spread = (prior * share * (1.0 - share) + prior * prior / 4.0).sqrt() / (1.0 + prior);
        Self::near(share, (centre - share).abs() + spread + 0.5 / games).within_0_and_1()
    }

    /// An exact figure without its fraction.
    pub(crate) fn rounded(&self) -> Self {
        if fraction(self.value) == self.middle() {
            return Self::sure(self.value);
        }
        Self::near(self.value, (self.value.abs() * f64::EPSILON).max(f64::MIN_POSITIVE))
    }

    /// The same figure, with at least this error.
    pub(crate) fn widened_to(&self, error: f64) -> Self {
        Self { error: self.error.max(error), ..self.clone() }
    }

    /// The same figure, with enough error to cover the other too.
    pub(crate) fn covering(&self, other: &Self) -> Self {
        let error = ((self.value - other.value).abs() + other.error + f64::EPSILON) * SAFETY;
        Self::near(self.value, self.error.max(error))
    }

    /// Makes a 0 or a 1 that has an error count as no more than near it.
    pub(crate) fn doubt(&mut self) {
        self.is_sure = false;
    }

    /// A chance put back into its range, with no more error than it takes to cover all of that.
    pub(crate) fn within_0_and_1(self) -> Self {
        let value = self.value.clamp(0.0, 1.0);
        let furthest = if value < 0.5 { (1.0 - value).next_up().min(1.0) } else { value };
        Self { value, error: self.error.min(furthest), ..self }
    }

    /// Whether it is known to be just this number under the strategy found.
    pub(crate) fn is(&self, number: u8) -> bool {
        (self.is_sure || self.error == 0.0) && self.middle() == RBig::from(number)
    }

    /// The memory that it takes, with its fraction.
    pub(crate) fn bytes(&self) -> usize {
        let parts = |Fraction(exact): &Fraction| {
            big_bytes(&exact.numerator().unsigned_abs()) + big_bytes(exact.denominator())
        };
        size_of::<Self>() + self.exact.as_ref().map_or(0, parts)
    }

    /// The fraction, or else the value as one.
    pub(crate) fn middle(&self) -> RBig {
        self.exact.as_ref().map_or_else(|| fraction(self.value), |exact| exact.0.clone())
    }

    pub(crate) fn low(&self) -> RBig {
        self.middle() - fraction(self.error)
    }

    pub(crate) fn high(&self) -> RBig {
        self.middle() + fraction(self.error)
    }

    /// This figure plus `factor` times the other.
    pub(crate) fn plus(&self, factor: &RBig, other: &Self) -> Self {
        let sum = Self::exactly(self.middle() + factor * other.middle());
        let carried = self.error + factor.to_f64().value().abs() * other.error;
        if self.exact.is_some() && other.exact.is_some() {
            return Self { error: carried * SAFETY, ..sum };
        }
        let is_sure = self.is_sure && other.is_sure && fraction(sum.value) == sum.middle();
        let rounding = if is_sure { 0.0 } else { sum.value.abs() * f64::EPSILON };
        Self { is_sure, ..Self::near(sum.value, (carried + rounding) * SAFETY) }
    }

    pub(crate) fn sum<'a>(figures: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut figures = figures.into_iter();
        let first = figures.next().map_or_else(|| Self::exactly(0), Self::clone);
        figures.fold(first, |sum, figure| sum.plus(&RBig::ONE, figure))
    }

    pub(crate) fn mean<'a>(figures: impl ExactSizeIterator<Item = &'a Self>) -> Self {
        let part = RBig::from_parts(1u8.into(), figures.len().into());
        Self::exactly(0).plus(&part, &Self::sum(figures))
    }

    /// This figure over another that is above 0, and of which it is a part.
    pub(crate) fn part_of(&self, whole: &Self) -> Self {
        if self.exact.is_some() && whole.exact.is_some() {
            return Self::exactly(self.middle() / whole.middle());
        } else if self.is(0) {
            return Self::sure(0.0);
        } else if whole.low() <= RBig::ZERO {
            return Self::near(0.5, 0.5);
        }
        let value = self.value / whole.value;
        let error = (self.high() / whole.low() - fraction(value))
            .max(fraction(value) - self.low() / whole.high());
        Self::near(value, error.to_f64().value() * SAFETY).within_0_and_1()
    }

    pub(crate) fn negated(&self) -> Self {
        let exact = self.exact.as_ref().map(|exact| Fraction(-&exact.0));
        Self { value: 0.0 - self.value, exact, ..*self }
    }

    /// The places of the figures that are not provably below another.
    fn highest(figures: &[Self]) -> Vec<usize> {
        let floor = figures.iter().map(Self::low).max().unwrap_or_default();
        (0..figures.len()).filter(|&place| figures[place].high() >= floor).collect()
    }
}

fn fraction(double: f64) -> RBig {
    RBig::try_from(double).unwrap_or_default()
}
