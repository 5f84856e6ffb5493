//! The report of the winning moves from a position.

use serde::Serialize;

use super::grounds::grounds;
use crate::error::Result;
use crate::number::Integer;
use crate::piles::{Player, Verdict};
use crate::report::json::is_false;
use crate::report::table::csv;
use crate::report::{Format, Options, Report};
use crate::text::counted;

/// Moves that text shows.
const SHOWN_MOVES: usize = 20;

/// Who wins from a position, and how.
///
/// ```
/// use evenhand::{piles, report};
///
/// let verdict = piles::moves(&"nim".parse()?, [3, 4, 5], &piles::Options::new())?;
/// let text = report::piles::verdict(&verdict, &report::Options::new())?.to_string();
/// assert!(text.starts_with("The first player wins, by leaving:\n  1 4 5\n"));
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn verdict<'a>(verdict: &'a Verdict, options: &Options) -> Result<Report<'a>> {
    Ok(match options.format {
        Format::Text => Report::of_text(text(verdict)),
        Format::Json => Report::of_json(VerdictJson::of(verdict)),
        Format::Csv => Report::of_text(table(verdict)),
    })
}

fn winner(verdict: &Verdict) -> &'static str {
    match verdict.winner() {
        Player::First => "first",
        Player::Second => "second",
    }
}

fn sizes(piles: &[Integer]) -> Vec<String> {
    piles.iter().map(Integer::to_string).collect()
}

/// The piles that a move leaves, or the word for none.
fn position(piles: &[Integer], empty: &str) -> String {
    if piles.is_empty() { empty.to_owned() } else { sizes(piles).join(" ") }
}

fn text(verdict: &Verdict) -> String {
    let how = match (verdict.winner(), verdict.moves().len()) {
        (Player::Second, _) => ": the first has no winning move.".to_owned(),
        (_, 0) => " at once, having no move.".to_owned(),
        (_, count) if !verdict.is_complete() => {
            format!(", by more than {}. Some of them leave:", counted(count, "move"))
        }
        (_, 1) => ", by leaving:".to_owned(),
        (_, count @ ..=SHOWN_MOVES) => format!(", by leaving any of these {count}:"),
        (_, count) => format!(", by {}. The first {SHOWN_MOVES} leave:", counted(count, "move")),
    };
    let shown = verdict.moves().iter().take(SHOWN_MOVES);
    let shown: String = shown.map(|piles| format!("  {}\n", position(piles, "nothing"))).collect();
    let grounds = grounds(verdict.basis(), verdict.misere);
    format!("The {} player wins{how}\n{shown}{grounds}\n", winner(verdict))
}

fn table(verdict: &Verdict) -> String {
    let mut positions: Vec<_> = verdict.moves().iter().map(|piles| position(piles, "0")).collect();
    // Without a move, one row still has to name the winner.
    if positions.is_empty() {
        positions.push(String::new());
    }
    let more_moves = (!verdict.is_complete()).to_string();
    let rows = positions.iter().map(|piles| [winner(verdict), piles, &more_moves]);
    csv([["winner", "leaves", "more_moves"]].into_iter().chain(rows))
}

#[derive(Serialize)]
struct VerdictJson {
    winner: &'static str,
    moves: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "is_false")]
    more_moves: bool,
}

impl VerdictJson {
    fn of(verdict: &Verdict) -> Self {
        Self {
            winner: winner(verdict),
            moves: verdict.moves().iter().map(|piles| sizes(piles)).collect(),
            more_moves: !verdict.is_complete(),
        }
    }
}

#[cfg(feature = "serde")]
impl Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        VerdictJson::of(self).serialize(serializer)
    }
}
