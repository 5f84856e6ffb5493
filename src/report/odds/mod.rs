//! Solved games.

mod chart;
mod data;
mod digits;
mod histogram;
mod page;
mod summary;
mod text;

pub use self::page::{odds_page, odds_section, sweep_page, sweep_section};
use super::table::{csv, inert};
use super::{Format, pretty};
use crate::control::Control;
use crate::error::Result;
use crate::odds::Odds;
use crate::odds::sweep::Sweep;
use crate::rules::Game;

/// Which fractions a text report shows. JSON and CSV always have them all.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Fractions {
    /// However long they are.
    All,
    /// Only if they are short enough to read.
    Readable,
}

/// A report is put together in memory, where a figure takes far more room than in the result.
fn check_room(figures: usize, format: Format, control: &Control) -> Result<()> {
    let bytes_each = match format {
        Format::Text => 250,
        Format::Json => 1_800,
        Format::Csv => 700,
    };
    control.check(figures.saturating_mul(bytes_each))
}

/// The report on a solved game.
///
/// # Errors
///
/// If it would not fit in the memory allowed.
pub fn odds(
    game: &Game,
    odds: &Odds,
    format: Format,
    fractions: Fractions,
    control: &Control,
) -> Result<String> {
    check_room(odds.figure_count(), format, control)?;
    Ok(match format {
        Format::Text => text::odds(game, odds, fractions),
        Format::Json => pretty(&data::odds_json(game, odds)),
        Format::Csv => data::odds_csv(odds),
    })
}

/// The report on a sweep.
///
/// # Errors
///
/// If it would not fit in the memory allowed.
pub fn sweep(sweep: &Sweep, format: Format, control: &Control) -> Result<String> {
    check_room(sweep.figure_count(), format, control)?;
    Ok(match format {
        Format::Text => text::sweep(sweep),
        Format::Json => pretty(&data::sweep_json(sweep)),
        Format::Csv => data::sweep_csv(sweep),
    })
}

/// One row of a strategy, as a line of CSV.
pub fn strategy_line(cells: &[String]) -> String {
    csv([cells
        .iter()
        .map(|cell| if cell.parse::<i64>().is_ok() { cell.clone() } else { inert(cell) })])
}
