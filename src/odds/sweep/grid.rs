//! The settings of a sweep.

use crate::error::{Cause, Result};
use crate::limits::{Limit, SWEEP_RUNS};
use crate::rules::params;

/// Values for some parameters. Each combination of them is one setting of a
/// [`sweep`](crate::odds::sweep()).
///
/// ```
/// use evenhand::odds::Grid;
///
/// let grid = Grid::new().vary("goal", [10, 20]).vary("players", 2..=3);
/// assert_eq!(Grid::parse(["goal=10,20", "players=2..3"])?, Some(grid.clone()));
/// assert_eq!(grid.settings()?.nth(1).unwrap(), [("goal", 10), ("players", 3)]);
/// assert_eq!(Grid::parse(["goal=10"])?, None);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Grid(Vec<(String, Vec<i64>)>);

impl Grid {
    /// A grid of one setting, in which every parameter has its default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a parameter with its values. One value fixes it for the whole sweep.
    #[must_use]
    pub fn vary(mut self, name: impl Into<String>, values: impl IntoIterator<Item = i64>) -> Self {
        // One past the limit is enough for the sweep to be refused, however long the range.
        self.0.push((name.into(), values.into_iter().take(SWEEP_RUNS + 1).collect()));
        self
    }

    /// Reads parameters as people type them, such as `goal=10..20` or `players=2,4`.
    ///
    /// `None` if no value is a range or a list: [`Rules::game_from`](crate::Rules::game_from) then
    /// reads them.
    ///
    /// # Errors
    ///
    /// If one is mistyped.
    pub fn parse(params: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Option<Self>> {
        let params: Vec<_> = params.into_iter().collect();
        let mut texts = params.iter().map(AsRef::as_ref);
        if !texts.clone().any(|text| text.contains(',') || text.contains("..")) {
            return Ok(None);
        }
        let add = |grid: Self, text| params::values(text).map(|(name, all)| grid.vary(name, all));
        texts.try_fold(Self::new(), add).map(Some)
    }

    /// Each setting, in the order in which the last parameter changes fastest.
    ///
    /// # Errors
    ///
    /// If there are more than a sweep may have.
    pub fn settings(&self) -> Result<impl Iterator<Item = Vec<(&str, i64)>>> {
        if self.len() > SWEEP_RUNS {
            return Err(Limit::SweepRuns.into_error());
        }
        Ok((0..self.len()).map(|place| self.setting(place)))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().fold(1, |count, (_, values)| values.len().saturating_mul(count))
    }

    pub(crate) fn setting(&self, mut place: usize) -> Vec<(&str, i64)> {
        let mut setting = Vec::new();
        for (name, values) in self.0.iter().rev() {
            setting.push((name.as_str(), values[place % values.len()]));
            place /= values.len();
        }
        setting.reverse();
        setting
    }

    /// A parameter that has been given no values, which leaves no settings.
    pub(crate) fn without_values(&self) -> Option<&str> {
        self.0.iter().find(|(_, values)| values.is_empty()).map(|(name, _)| name.as_str())
    }

    /// The names of the parameters that vary, or all if none does.
    pub(crate) fn swept(&self) -> Vec<String> {
        let is_swept = |values: &[i64]| values.len() > 1 || self.len() == 1;
        self.0.iter().filter(|(_, values)| is_swept(values)).map(|(name, _)| name.clone()).collect()
    }
}
