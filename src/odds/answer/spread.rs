//! How a tally's total varies from game to game.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dashu_ratio::RBig;

use super::length::TAIL;
use crate::odds::figure::{Figure, Method};
use crate::wire::wire;

/// With more chance than this outside the list, that says too little of the deviation.
const MOST_OTHER: f64 = 1e-6;

/// The distribution of one tally's total, for each seat.
///
/// ```
/// use evenhand::odds::{self, Options};
///
/// let text = r#"players 1
///               turn { tally "pips", 2d6; end }"#;
/// let game = evenhand::Rules::parse("two-dice", text)?.game(&[])?;
/// let odds = odds::solve(&game, &Options::new().spread("pips"))?;
/// let spread = odds.spread().unwrap();
/// assert_eq!((spread.label(), spread.method()), ("pips", odds::Method::Exact));
///
/// let pips = &spread.seats()[0];
/// let (total, chance) = pips.chances().next().unwrap();
/// assert_eq!((total, chance.exact().unwrap().to_string()), (2, "1/36".into()));
/// assert_eq!(pips.at_least(10).exact().unwrap().to_string(), "1/6");
/// assert_eq!((pips.percentile(50), pips.other().value()), (Some(7), 0.0));
/// assert!((pips.deviation().unwrap() - 2.415).abs() < 1e-3);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Spread {
    label: String,
    method: Method,
    seats: Vec<Distribution>,
}

wire!(struct Spread { label, method, seats });

impl Spread {
    pub(crate) fn new(label: String, method: Method, seats: Vec<Distribution>) -> Self {
        Self { label, method, seats }
    }

    /// The tally's label.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// How these figures were found. In a game with loops they are never exact.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Each seat's own total.
    pub fn seats(&self) -> &[Distribution] {
        &self.seats
    }
}

/// A total, its chance, and the chance of at least that.
pub(crate) type Row = (i64, Figure, Figure);

/// One seat's part of a [`Spread`], which has an example.
#[derive(Clone, Debug)]
pub struct Distribution {
    pub(crate) rows: Vec<Row>,
    /// The chance that the game ends at all, and with a higher total than any listed.
    ends: Figure,
    higher: Figure,
    other: Figure,
    /// How many games were played, if it is a sample.
    games: Option<u64>,
}

wire!(struct Distribution { rows, ends, higher, other, games });

impl Distribution {
    /// Each total that a game can end with, in rising order, and its chance.
    pub fn chances(&self) -> impl Iterator<Item = (i64, &Figure)> {
        self.rows.iter().map(|(total, chance, _)| (*total, chance))
    }

    /// The chance of a total that is too rare to be listed, or of a game that never ends.
    pub fn other(&self) -> &Figure {
        &self.other
    }

    /// The chance that a game ends with this total or more.
    pub fn at_least(&self, total: i64) -> Figure {
        let place = self.rows.partition_point(|row| row.0 < total);
        let listed = self.rows.get(place).map_or(&self.higher, |row| &row.2);
        // Beyond either end of the list, it is not known where the rare totals lie.
        match self.rows.first() {
            _ if self.other.is(0) || self.games.is_some() => listed.clone(),
            Some(first) if total < first.0 => listed.covering(&self.ends),
            _ if place == self.rows.len() => listed.covering(&Figure::sure(0.0)),
            _ => listed.clone(),
        }
    }

    /// The lowest total that this many games in 100 end with or below, unless too many never end. A
    /// chance that is within its error of the mark counts as reaching it, except in a sample.
    pub fn percentile(&self, percent: u8) -> Option<i64> {
        let mark = RBig::from_parts(percent.into(), 100u8.into());
        let reaches = |above: &Figure| match self.games {
            Some(games) => {
                let count = |chance: &Figure| (chance.value() * games as f64).round() as u64;
                100 * (count(&self.ends) - count(above)) >= u64::from(percent) * games
            }
            None => self.ends.high() - above.low() >= mark,
        };
        let above = self.rows.iter().skip(1).map(|row| &row.2).chain([&self.higher]);
        self.rows.iter().zip(above).find(|(_, above)| reaches(above)).map(|(row, _)| row.0)
    }

    /// The standard deviation of the totals that are listed, unless play can go on for ever. It
    /// has no error of its own, since nothing bounds the size of the others.
    pub fn deviation(&self) -> Option<f64> {
        // From a middle total, since the squares of large ones would lose their differences.
        let middle = self.percentile(50).filter(|_| self.other.value() <= MOST_OTHER)?;
        let moment = |power: fn(f64) -> f64| -> f64 {
            let offset = |total: i64| (i128::from(total) - i128::from(middle)) as f64;
            self.chances().map(|(total, chance)| chance.value() * power(offset(total))).sum()
        };
        let mean = moment(|offset| offset);
        Some((moment(|offset| offset * offset) - mean * mean).max(0.0).sqrt())
    }

    /// The chance of ending with one of these totals.
    pub(crate) fn chance_of(&self, totals: RangeInclusive<i64>) -> Figure {
        let from = self.rows.partition_point(|row| row.0 < *totals.start());
        let rows = self.rows[from..].iter().take_while(|row| totals.contains(&row.0));
        let sum = Figure::sum(rows.map(|row| &row.1));
        let is_inside = |total: &i64| {
            self.rows
                .first()
                .zip(self.rows.last())
                .is_some_and(|(low, high)| (low.0..=high.0).contains(total))
        };
        match self.games {
            Some(games) => Figure::proportion((sum.value() * games as f64).round(), games),
            None if self.other.is(0) || is_inside(totals.start()) && is_inside(totals.end()) => sum,
            None => sum.plus(&RBig::ONE, &Figure::near(0.0, TAIL)),
        }
    }

    pub(crate) fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.rows.iter().flat_map(|(_, chance, at_least)| [chance, at_least]).chain([&self.other])
    }

    /// `is_whole` is whether the rows cover every game. With `has_tails`, the rarest totals at each
    /// end are left off.
    pub(crate) fn of_chances(mut rows: Vec<Row>, is_whole: bool, has_tails: bool) -> Self {
        let is_exact = rows.first().is_some_and(|row| row.1.exact().is_some());
        let sure = |number: u8| {
            if is_exact { Figure::exactly(number) } else { Figure::sure(number.into()) }
        };
        match &mut rows[..] {
            [(_, chance, at_least)] if is_whole => (*chance, *at_least) = (sure(1), sure(1)),
            [(.., at_least), ..] if is_whole => *at_least = sure(1),
            _ => {}
        }
        let ends = rows.first().map_or_else(|| sure(0), |row| row.2.clone());
        let (mut higher, count) = (sure(0), rows.len());
        if has_tails {
            while let Some((.., at_least)) = rows.pop_if(|row| row.2.value() < TAIL / 2.0) {
                higher = at_least;
            }
            let rare =
                rows.iter().skip(1).take_while(|row| ends.value() - row.2.value() < TAIL / 2.0);
            rows.drain(..rare.count());
        }
        let listed =
            rows.first().map_or_else(|| sure(0), |row| row.2.plus(&RBig::NEG_ONE, &higher));
        let other = match is_whole && rows.len() == count {
            true => sure(0),
            false => sure(1).plus(&RBig::NEG_ONE, &listed).within_0_and_1(),
        };
        Self { rows, ends, higher, other, games: None }
    }

    /// `counts` are those of the simulated games that ended.
    pub(crate) fn of_sample(counts: &BTreeMap<i64, u64>, games: u64) -> Self {
        let estimate = |count: u64| Figure::proportion(count as f64, games);
        let ended: u64 = counts.values().sum();
        let rows = counts.iter().scan(ended, |left, (&total, &count)| {
            *left -= count;
            Some((total, estimate(count), estimate(*left + count)))
        });
        let (ends, higher, other) = (estimate(ended), estimate(0), estimate(games - ended));
        Self { rows: rows.collect(), ends, higher, other, games: Some(games) }
    }
}
