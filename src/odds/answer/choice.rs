//! What each option is worth, where a script stops at a choice.

use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::collections::Map;
use crate::odds::figure::{Figure, Measure};
use crate::odds::model::columns::Columns;
use crate::odds::query::Query;
use crate::wire::wire;

/// The choice at which a script given to [`Options::after`](crate::odds::Options::after) stops.
///
/// ```
/// use evenhand::odds::{self, Options};
///
/// let game = evenhand::games::rules("pig")?.game(&[("goal", 20)])?;
/// let odds = odds::solve(&game, &Options::new().after("6"))?;
/// let choice = odds.choice().unwrap();
/// let names: Vec<&str> = choice.options().map(|(name, _worth)| name).collect();
/// assert_eq!((choice.seat(), names, choice.best()), (0, vec!["Roll", "Hold"], 0));
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Choice {
    seat: usize,
    pub(crate) measure: Measure,
    pub(crate) names: Vec<String>,
    pub(crate) worths: Vec<Figure>,
    chances: Option<Vec<f64>>,
}

wire!(struct Choice { seat, measure, names, worths, chances });

impl Choice {
    /// Who is to choose.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// Each option as a script spells it, and its worth: the share of the chooser's side, and
    /// between rivals an equal part of each ending without a winner. In a game for points it is
    /// that side's mean points, those of the script included.
    pub fn options(&self) -> impl Iterator<Item = (&str, &Figure)> {
        self.names.iter().map(String::as_str).zip(&self.worths)
    }

    /// In a game with secrets, the chance that best play takes each option, if the choice is its to make.
    ///
    /// ```
    /// use evenhand::odds::{self, Options};
    ///
    /// // Seat 1 holds the 1, and seat 0 has checked.
    /// let game = evenhand::games::rules("kuhn-poker")?.game(&[])?;
    /// let odds = odds::solve(&game, &Options::new().after("2, 1, Check"))?;
    /// let &[_check, bluff] = odds.choice().unwrap().chances().unwrap() else { panic!() };
    /// assert!((bluff - 1.0 / 3.0).abs() < 1e-4);
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn chances(&self) -> Option<&[f64]> {
        self.chances.as_deref()
    }

    /// The place of the first option that is not provably worse than another.
    pub fn best(&self) -> usize {
        self.measure.best(&self.worths)[0]
    }

    /// `rows` holds the figures after each option.
    pub(crate) fn new(
        query: &Query<'_>,
        columns: &Columns,
        rows: &[Vec<Figure>],
        mix: &[(String, f64)],
    ) -> Self {
        let Query { origin, sides, .. } = query;
        let seat = origin.actor();
        let payoff = sides.payoff();
        let shared = payoff.counted(columns.endings());
        let part = RBig::from(payoff.ending) / UBig::from(payoff.win);
        let measure = Measure::of(sides.goal);
        let worth = |row: &Vec<Figure>| {
            let stake = row[columns.stake(sides.of(seat, origin))].clone();
            let add = |worth: Figure, ending| worth.plus(&part, ending);
            match measure {
                Measure::Wins => row[shared.clone()].iter().fold(stake, add).within_0_and_1(),
                Measure::HighestPoints | Measure::LowestPoints => stake,
            }
        };
        let names: Vec<String> = query.options().map(|it| origin.entries(it).join(",")).collect();
        let mix: Map<_, _> = mix.iter().map(|(name, chance)| (name, *chance)).collect();
        let chances = names.iter().map(|name| mix.get(name).copied()).collect();
        Self {
            seat: seat as usize,
            measure,
            names,
            worths: rows.iter().map(worth).collect(),
            chances,
        }
    }
}
