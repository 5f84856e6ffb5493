//! What an answer rests on, in words.

use crate::piles::{Basis, Period};
use crate::text::grouped;

/// The end of a sentence about the nim-values.
pub(super) fn repeating(period: &Period) -> String {
    let start = grouped(period.start());
    format!("proven to repeat with period {} from pile {start} on", grouped(period.length()))
}

/// What an answer rests on, as a sentence.
pub(super) fn grounds(basis: &Basis, misere: bool) -> String {
    let theorem = if misere { " and on a theorem for misère play" } else { "" };
    match basis {
        Basis::Formula => format!("This rests on a formula for piles of any size{theorem}."),
        Basis::Period(period) => {
            let comma = if misere { "," } else { "" };
            format!("This rests on nim-values that are {}{comma}{theorem}.", repeating(period))
        }
        Basis::Computed => format!("This rests on computing every pile's nim-value{theorem}."),
        Basis::Recurrence => {
            format!("This rests on a proven recurrence for the nim-values{theorem}.")
        }
        Basis::Search => "This rests on a complete search of misère play.".to_owned(),
    }
}
