//! Pile games.

use serde_json::json;

use super::table::csv;
use super::{Format, pretty};
use crate::piles::Starts;
use crate::text::{counted, grouped};

/// How many starts each player wins.
pub fn starts(Starts { first, second, total }: &Starts, format: Format) -> String {
    let [first, second, total] = [first, second, total].map(ToString::to_string);
    match format {
        Format::Text => format!(
            "The first player wins {} of {}, and the second player {}.\n",
            grouped(first),
            counted(total, "start"),
            grouped(second)
        ),
        Format::Json => pretty(&json!({ "first": first, "second": second, "total": total })),
        Format::Csv => csv([["first", "second", "total"], [&first, &second, &total]]),
    }
}
