//! The report of a count.

use serde::Serialize;

use super::grounds::grounds;
use crate::error::Result;
use crate::piles::Starts;
use crate::report::table::csv;
use crate::report::{Format, Options, Report};
use crate::text::{counted, grouped};

/// How many starts each player wins.
///
/// ```
/// use evenhand::{piles, report};
///
/// let ranges = ["1..3".parse()?, "1..2".parse()?];
/// let starts = piles::count(&"flowers".parse()?, &ranges, &piles::Options::new())?;
/// let text = report::piles::starts(&starts, &report::Options::new())?.to_string();
/// assert!(text.starts_with("The first player wins 3 of 6 starts"));
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn starts<'a>(starts: &'a Starts, options: &Options) -> Result<Report<'a>> {
    Ok(match options.format {
        Format::Text => Report::of_text(text(starts)),
        Format::Json => Report::of_json(StartsJson::of(starts)),
        Format::Csv => {
            let StartsJson { first, second, total } = StartsJson::of(starts);
            Report::of_text(csv([["first", "second", "total"], [&first, &second, &total]]))
        }
    })
}

fn text(starts: &Starts) -> String {
    let opening = match &starts.modulus {
        Some(modulus) => format!("Modulo {}, the", grouped(modulus)),
        None => "The".to_owned(),
    };
    let noun = if starts.unordered { "unordered start" } else { "start" };
    format!(
        "{opening} first player wins {} of {}, and the second player {}.\n{}\n",
        grouped(starts.first()),
        counted(starts.total().to_string(), noun),
        grouped(starts.second()),
        grounds(starts.basis(), starts.misere)
    )
}

/// The counts are strings, since they can have any length.
#[derive(Serialize)]
struct StartsJson {
    first: String,
    second: String,
    total: String,
}

impl StartsJson {
    fn of(starts: &Starts) -> Self {
        Self {
            first: starts.first().to_string(),
            second: starts.second().to_string(),
            total: starts.total().to_string(),
        }
    }
}

#[cfg(feature = "serde")]
impl Serialize for Starts {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StartsJson::of(self).serialize(serializer)
    }
}
