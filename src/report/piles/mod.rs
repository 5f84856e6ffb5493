//! Pile games: counts, moves and periods.

mod values;

use serde_json::{Value, json};

pub use self::values::values;
use super::table::csv;
use super::{Format, pretty, whole_number};
use crate::number::Integer;
use crate::piles::{Basis, Options, Period, Player, Starts, Verdict};
use crate::text::{counted, grouped};

/// Moves that text shows.
const SHOWN_MOVES: usize = 20;

/// How many starts each player wins.
pub fn starts(starts: &Starts, options: &Options, format: Format) -> String {
    let [first, second, total] =
        [starts.first(), starts.second(), starts.total()].map(ToString::to_string);
    match format {
        Format::Text => {
            let opening = match &options.modulus {
                Some(modulus) => format!("Modulo {}, the", grouped(modulus)),
                None => "The".to_owned(),
            };
            let noun = if options.unordered { "unordered start" } else { "start" };
            format!(
                "{opening} first player wins {} of {}, and the second player {}.\n{}\n",
                grouped(first),
                counted(total, noun),
                grouped(second),
                grounds(starts.basis(), options.misere)
            )
        }
        Format::Json => pretty(&json!({ "first": first, "second": second, "total": total })),
        Format::Csv => csv([["first", "second", "total"], [&first, &second, &total]]),
    }
}

/// Who wins from a position, and how.
pub fn verdict(verdict: &Verdict, options: &Options, format: Format) -> String {
    let winner = if verdict.winner() == Player::First { "first" } else { "second" };
    let moves = verdict
        .moves()
        .iter()
        .map(|piles| piles.iter().map(Integer::to_string).collect::<Vec<_>>());
    match format {
        Format::Text => {
            let shown = moves.take(SHOWN_MOVES).map(|piles| match piles.len() {
                0 => "  nothing\n".to_owned(),
                _ => format!("  {}\n", piles.join(" ")),
            });
            let how = match (verdict.winner(), verdict.moves().len()) {
                (Player::Second, _) => ": the first has no winning move.".to_owned(),
                (_, 0) => " at once, having no move.".to_owned(),
                (_, count) if !verdict.is_complete() => {
                    format!(", by more than {}. Some of them leave:", counted(count, "move"))
                }
                (_, 1) => ", by leaving:".to_owned(),
                (_, count @ ..=SHOWN_MOVES) => format!(", by leaving any of these {count}:"),
                (_, count) => {
                    format!(", by {}. The first {SHOWN_MOVES} leave:", counted(count, "move"))
                }
            };
            let grounds = grounds(verdict.basis(), options.misere);
            format!("The {winner} player wins{how}\n{}{grounds}\n", shown.collect::<String>())
        }
        Format::Json => {
            let mut object = json!({ "winner": winner, "moves": moves.collect::<Vec<_>>() });
            if !verdict.is_complete() {
                object["more_moves"] = true.into();
            }
            pretty(&object)
        }
        Format::Csv => {
            let more = (!verdict.is_complete()).to_string();
            let mut leaves: Vec<String> = moves.map(|piles| piles.join(" ")).collect();
            leaves.iter_mut().filter(|piles| piles.is_empty()).for_each(|piles| piles.push('0'));
            leaves.resize(leaves.len().max(1), String::new());
            let rows = leaves.iter().map(|piles| [winner, piles, &more]);
            csv([["winner", "leaves", "more_moves"]].into_iter().chain(rows))
        }
    }
}

/// A proven period.
pub fn period(period: &Period, format: Format) -> String {
    let (start, length) = (period.start(), period.length());
    let number = |n: &Integer| n.to_i64().map_or_else(|| Value::from(n.to_string()), whole_number);
    match format {
        Format::Text => format!("The nim-values are {}.\n", repeating(period)),
        Format::Json => pretty(&json!({ "start": number(start), "length": number(length) })),
        Format::Csv => csv([["start", "length"], [&start.to_string(), &length.to_string()]]),
    }
}

fn repeating(period: &Period) -> String {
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
