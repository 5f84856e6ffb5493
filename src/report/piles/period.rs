//! The report of a proven period.

use serde::{Serialize, Serializer};

use super::grounds::repeating;
use crate::error::Result;
use crate::number::Integer;
use crate::piles::Period;
use crate::report::json::WholeNumber;
use crate::report::table::csv;
use crate::report::{Format, Options, Report};

/// From which pile on the nim-values repeat, and how often.
///
/// ```
/// use evenhand::piles;
/// use evenhand::report::{self, Format};
///
/// let period = piles::period(&"kayles".parse()?, &piles::Options::new())?;
/// let csv = report::piles::period(&period, &report::Options::new().format(Format::Csv))?;
/// assert!(csv.to_string().lines().eq(["start,length", "71,12"]));
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn period<'a>(period: &'a Period, options: &Options) -> Result<Report<'a>> {
    Ok(match options.format {
        Format::Text => Report::of_text(format!("The nim-values are {}.\n", repeating(period))),
        Format::Json => Report::of_json(PeriodJson::of(period)),
        Format::Csv => {
            let [start, length] = [period.start(), period.length()].map(Integer::to_string);
            Report::of_text(csv([["start", "length"], [&start, &length]]))
        }
    })
}

#[derive(Serialize)]
struct PeriodJson<'a> {
    #[serde(serialize_with = "number_or_string")]
    start: &'a Integer,
    #[serde(serialize_with = "number_or_string")]
    length: &'a Integer,
}

impl<'a> PeriodJson<'a> {
    fn of(period: &'a Period) -> Self {
        Self { start: period.start(), length: period.length() }
    }
}

/// [`WholeNumber`], for a number of any size.
fn number_or_string<S: Serializer>(number: &Integer, serializer: S) -> Result<S::Ok, S::Error> {
    match number.to_i64() {
        Some(small) => WholeNumber(small).serialize(serializer),
        None => serializer.collect_str(number),
    }
}

#[cfg(feature = "serde")]
impl Serialize for Period {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        PeriodJson::of(self).serialize(serializer)
    }
}
