//! Solved games.

mod chart;
mod choices;
mod comparison;
mod csv;
mod digits;
mod histogram;
pub mod html;
mod json;
mod summary;
mod sweep_table;
mod tables;
mod text;

use super::options::{Format, Options};
use super::stream::Report;
use super::table::BYTES_A_CELL;
use crate::error::{Error, Result};
use crate::odds::{Comparison, Odds, Strategy, Sweep};

/// The report on a solved game. The [module](crate::report) has an example.
///
/// # Errors
///
/// If its text would not fit in the memory allowed.
pub fn odds<'a>(odds: &'a Odds, options: &Options) -> Result<Report<'a>> {
    Ok(match options.format {
        Format::Text => {
            let memory = options.control.ledger();
            let _odds_held = memory.reserve_estimate(odds.bytes())?;
            let _text_held = memory.reserve_estimate(tables::cells(odds) * BYTES_A_CELL)?;
            Report::of_text(text::odds(odds, options.fractions))
        }
        Format::Json => Report::of_json(json::odds(odds)),
        Format::Csv => Report::new(|out| csv::write_odds(out, odds)),
    })
}

/// The report on a sweep, with a row for each setting.
///
/// ```
/// use evenhand::odds::{self, Grid};
/// use evenhand::{games, report};
///
/// let grid = Grid::new().vary("goal", 8..=10);
/// let sweep = odds::sweep(&games::rules("pig")?, &grid, &odds::Options::new())?;
/// let text = report::sweep(&sweep, &report::Options::new())?.to_string();
/// assert!(text.contains("The fairest is goal=10"));
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// If its text would not fit in the memory allowed.
pub fn sweep<'a>(sweep: &'a Sweep, options: &Options) -> Result<Report<'a>> {
    Ok(match options.format {
        Format::Text => {
            let table = sweep_table::Table::new(sweep);
            let memory = options.control.ledger();
            let _sweep_held = sweep.enter_in(&memory);
            let _text_held = memory.reserve_estimate(table.cells().saturating_mul(BYTES_A_CELL))?;
            Report::of_text(table.text())
        }
        Format::Json => Report::of_json(json::sweep(sweep)),
        Format::Csv => Report::new(|out| csv::write_sweep(out, sweep)),
    })
}

/// The report on a comparison of styles.
///
/// ```
/// use evenhand::odds::{self, CompareOptions};
/// use evenhand::{games, report};
///
/// let game = games::rules("tic-tac-toe")?.game(&[])?;
/// let (comparison, options) = (odds::compare(&game, &CompareOptions::new())?, report::Options::new());
/// let text = report::comparison(&comparison, &options)?.to_string();
/// assert!(text.contains(r#"One style beats all the others: "best"."#));
/// assert!(report::html::comparison(&comparison, &options)?.page().contains("<svg"));
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn comparison<'a>(compared: &'a Comparison, options: &Options) -> Result<Report<'a>> {
    Ok(match options.format {
        Format::Text => Report::of_text(comparison::text(compared)),
        Format::Json => Report::of_json(json::comparison(compared)),
        Format::Csv => Report::new(|out| comparison::write(out, compared)),
    })
}

/// Gives `write` a strategy's [table](Strategy::for_each_row) as CSV, a line at a time.
///
/// ```
/// use evenhand::{games, odds, report};
///
/// let game = games::rules("pig")?.game(&[("goal", 3)])?;
/// let mut csv = String::new();
/// report::strategy_csv(&odds::strategy(&game, &odds::Options::new())?, |line| {
///     csv.push_str(line);
///     Ok::<(), evenhand::Error>(())
/// })?;
/// assert!(csv.starts_with("total,me.score,next.score,so far this turn,option,worth"));
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// Those of `write`, and of [`Strategy::for_each_row`].
pub fn strategy_csv<E: From<Error>>(
    strategy: &Strategy,
    mut write: impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    strategy.for_each_row(|cells| write(&csv::strategy_line(cells)))
}
