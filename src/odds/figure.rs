//! One number of an answer, and how far it can be trusted.

use dashu_ratio::RBig;

use crate::number::Fraction;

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
}

/// Covers the rounding of the sums that make up an error.
const SAFETY: f64 = 1.0 + 4.0 * f64::EPSILON;

impl Figure {
    /// The figure as a double: for an exact one, the nearest.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// How far the truth may be from the value, as the [`Method`](super::Method) says. For an exact
    /// figure it is 0.
    pub fn error(&self) -> f64 {
        self.error
    }

    /// The truth, if it is known exactly.
    pub fn exact(&self) -> Option<&Fraction> {
        self.exact.as_ref()
    }

    pub(crate) fn exactly(truth: impl Into<RBig>) -> Self {
        let truth = truth.into();
        Self { value: truth.to_f64().value(), error: 0.0, exact: Some(Fraction(truth)) }
    }

    /// Both numbers are finite.
    pub(crate) fn near(value: f64, error: f64) -> Self {
        // Adding zero turns -0 into 0.
        Self { value: value + 0.0, error, exact: None }
    }

    /// A chance that rounding took past its range, put back. It can only come nearer the truth.
    pub(crate) fn within_0_and_1(self) -> Self {
        Self { value: self.value.clamp(0.0, 1.0), ..self }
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
        if self.exact.is_some() && other.exact.is_some() {
            return sum;
        }
        let rounding = sum.value.abs() * f64::EPSILON;
        Self::near(
            sum.value,
            (self.error + factor.to_f64().value().abs() * other.error + rounding) * SAFETY,
        )
    }

    /// The places of the figures that are not provably below another.
    pub(crate) fn highest(figures: &[Self]) -> Vec<usize> {
        let floor = figures.iter().map(Self::low).max().unwrap_or_default();
        (0..figures.len()).filter(|&place| figures[place].high() >= floor).collect()
    }
}

fn fraction(double: f64) -> RBig {
    RBig::try_from(double).unwrap_or_default()
}
