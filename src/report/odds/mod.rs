//! Solved games.

mod chart;
mod data;
mod digits;
mod histogram;
mod page;
mod summary;
mod sweep;
mod text;

pub use self::page::{odds_page, odds_section, sweep_page, sweep_section};
use super::table::{csv, inert};
use super::{Format, Report};
use crate::error::Result;
use crate::odds::Odds;
use crate::odds::sweep::Sweep;
use crate::rules::Game;
use crate::work::Control;

/// Which fractions a text report shows. JSON and CSV always have them all.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Fractions {
    /// However long they are.
    All,
    /// Only if they are short enough to read.
    Readable,
}

/// Text is lined up in memory, where a cell of a table takes about this much.
const BYTES_A_CELL: usize = 100;

/// The report on a solved game.
///
/// # Errors
///
/// If its text would not fit in the memory allowed.
pub fn odds<'a>(
    game: &'a Game,
    odds: &'a Odds,
    format: Format,
    fractions: Fractions,
    control: &Control,
) -> Result<Report<'a>> {
    Ok(match format {
        Format::Text => {
            control.room.hold(odds.bytes() + text::cells(odds) * BYTES_A_CELL)?;
            Report::of_text(text::odds(game, odds, fractions))
        }
        Format::Json => {
            Report::of_stream(|json| data::write_odds_json(json, game.title(), game.params(), odds))
        }
        Format::Csv => Report::new(|out| data::write_odds_csv(out, odds)),
    })
}

/// The report on a sweep.
///
/// # Errors
///
/// If its text would not fit in the memory allowed.
pub fn sweep<'a>(sweep: &'a Sweep, format: Format, control: &Control) -> Result<Report<'a>> {
    Ok(match format {
        Format::Text => {
            let table = sweep::Table::new(sweep);
            sweep.beside(control).room.hold(table.cells().saturating_mul(BYTES_A_CELL))?;
            Report::of_text(table.text())
        }
        Format::Json => Report::of_stream(|json| data::write_sweep_json(json, sweep)),
        Format::Csv => Report::new(|out| data::write_sweep_csv(out, sweep)),
    })
}

/// One row of a strategy, as a line of CSV.
pub fn strategy_line(cells: &[String]) -> String {
    csv([cells
        .iter()
        .map(|cell| if cell.parse::<i64>().is_ok() { cell.clone() } else { inert(cell) })])
}
