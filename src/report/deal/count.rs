//! The report of how many deals there are.

use serde::Serialize;

use super::summary::reading;
use crate::deal::{Count, Problem};
use crate::error::Result;
use crate::report::options::{Format, Options};
use crate::report::stream::Report;
use crate::report::table::csv;
use crate::text::{counted, grouped};

/// An estimate with more digits than these is written with an exponent, for people and for programs.
const MOST_DIGITS_TO_READ: i64 = 12;
const MOST_DIGITS_IN_FULL: i64 = 4_000;

/// How many deals the problem has. Text first says how the sheet was read.
///
/// ```
/// use evenhand::deal::{self, Problem};
/// use evenhand::report::{self, Options};
///
/// let problem = Problem::numbered(4, 4, 4)?;
/// let count = deal::count(&problem)?;
/// let report = report::deal::count(&problem, &count, &Options::new())?;
/// assert_eq!(report.to_string(), "Exactly 576 deals.\n");
/// assert_eq!(report::deal::no_deals(&Options::new())?.to_string(), "Exactly 0 deals.\n");
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn count<'a>(problem: &'a Problem, count: &'a Count, options: &Options) -> Result<Report<'a>> {
    Ok(Figures::of(count, options.format)
        .report(&reading(problem, options.words()), options.format))
}

/// The same for a problem that [`deal::count`](crate::deal::count) has found to be
/// [`Impossible`](crate::ErrorKind::Impossible). [`count`] has an example.
pub fn no_deals(options: &Options) -> Result<Report<'static>> {
    Ok(Figures::Exact { count: "0".to_owned() }.report("", options.format))
}

/// A count with its numbers written out, in the shape of its JSON.
#[derive(Serialize)]
#[serde(tag = "method", rename_all = "lowercase")]
enum Figures {
    Exact { count: String },
    Estimated { count: String, low: String, high: String },
}

impl Figures {
    fn of(count: &Count, format: Format) -> Self {
        if let Some(exact) = count.exact() {
            return Self::Exact { count: exact.to_string() };
        }
        let (low, high) = count.log10_interval();
        Self::Estimated {
            count: rounded(count.log10(), f64::round, format),
            low: rounded(low, f64::floor, format),
            high: rounded(high, f64::ceil, format),
        }
    }

    /// Only text has the `preface`.
    fn report(self, preface: &str, format: Format) -> Report<'static> {
        Report::of_text(match (format, &self) {
            (Format::Json, _) => return Report::of_json(self),
            (Format::Text, Self::Exact { count }) => {
                format!("{preface}Exactly {}.\n", counted(count, "deal"))
            }
            (Format::Text, Self::Estimated { count, low, high }) => format!(
                "{preface}An estimated {count} deals, with a 99% interval from {low} to {high}.\n"
            ),
            (Format::Csv, Self::Exact { count }) => csv([["method", "count"], ["exact", count]]),
            (Format::Csv, Self::Estimated { count, low, high }) => {
                csv([["method", "count", "low", "high"], ["estimated", count, low, high]])
            }
        })
    }
}

/// Ten to the power of `log`, to three digits.
fn rounded(log: f64, round: fn(f64) -> f64, format: Format) -> String {
    let zeros = (log.floor() - 2.0).max(0.0);
    let digits = round(10f64.powf(log - zeros)).to_string();
    let exponent = zeros as i64 + digits.len() as i64 - 1;
    let in_full = || digits.clone() + &"0".repeat(zeros as usize);
    match format {
        Format::Text if exponent < MOST_DIGITS_TO_READ => grouped(in_full()),
        Format::Json | Format::Csv if exponent < MOST_DIGITS_IN_FULL => in_full(),
        _ => format!("{}.{}e{exponent}", &digits[..1], &digits[1..3]),
    }
}

#[cfg(feature = "serde")]
impl Serialize for Count {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Figures::of(self, Format::Json).serialize(serializer)
    }
}
