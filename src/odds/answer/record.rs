//! The values that the rules record.

use dashu_ratio::RBig;

use crate::odds::figure::Figure;
use crate::rules::{Game, Recorded};
use crate::wire::wire;

/// One value under one label of `record`.
///
/// ```
/// use evenhand::{games, odds};
///
/// let odds = odds::solve(&games::rules("ability-score")?.game(&[])?, &odds::Options::new())?;
/// let (label, records) = odds.records().next().unwrap();
/// let top = records.unwrap().last().unwrap();
/// assert_eq!((label, top.value()), ("score", "18"));
/// assert_eq!(top.seats()[0].exact().unwrap().to_string(), "7/432");
/// assert_eq!(top.wins().value(), 0.0);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) label: u32,
    value: String,
    seats: Vec<Figure>,
    wins: Figure,
}

wire!(struct Record { label, value, seats, wins });

impl Record {
    pub(crate) fn new(recorded: Recorded, game: &Game, seats: Vec<Figure>, wins: Figure) -> Self {
        Self { label: recorded.label, value: game.show(recorded), seats, wins }
    }

    /// A number, a face, `true` or `false`.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// The mean number of times a game that it is recorded for each seat.
    pub fn seats(&self) -> &[Figure] {
        &self.seats
    }

    /// The mean final share of whoever it is recorded for, over all the times that it is.
    pub fn wins(&self) -> &Figure {
        &self.wins
    }

    /// The mean of one label's values over all the times that any is recorded, if they are numbers.
    pub(crate) fn mean(records: &[Self]) -> Option<Figure> {
        let numbers = records.iter().map(|record| record.value.parse::<i64>().ok().map(RBig::from));
        let numbers: Vec<RBig> = numbers.collect::<Option<_>>()?;
        let (low, high) = (numbers.first()?, numbers.last()?);
        if low == high {
            return Some(Figure::exactly(low.clone()));
        }
        // As a part of the way from the lowest value to the highest.
        let (mut part, mut whole) = (Figure::exactly(0), Figure::exactly(0));
        for (record, number) in records.iter().zip(&numbers) {
            let times = Figure::sum(&record.seats);
            part = part.plus(&((number - low) / (high - low)), &times);
            whole = whole.plus(&RBig::ONE, &times);
        }
        Some(Figure::exactly(low.clone()).plus(&(high - low), &part.part_of(&whole)))
    }

    pub(crate) fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.seats.iter().chain([&self.wins])
    }
}
