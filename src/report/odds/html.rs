//! Reports with charts, as HTML that needs no script and no other file.
//!
//! ```
//! use evenhand::report::{self, html};
//! use evenhand::{games, odds};
//!
//! let game = games::rules("craps")?.game(&[])?;
//! let odds = odds::solve(&game, &odds::Options::new().length(true))?;
//! let html = html::odds(&odds, &report::Options::new())?;
//! assert!(html.page().starts_with("<!doctype html>"));
//! assert!(html.fragment().starts_with("<h2>Craps"));
//! # Ok::<(), evenhand::Error>(())
//! ```

use super::chart::{self, escaped};
use super::tables::{self, Cells, Tables};
use super::{choices, comparison as compared, summary, sweep_table, text};
use crate::error::Result;
use crate::odds::{Comparison, Odds, Sweep};
use crate::report::caption::heading;
use crate::report::options::{Fractions, Options};
use crate::report::table::BYTES_A_CELL;

pub(crate) const STYLE: &str = include_str!("page.css");
/// A dot of a sweep's chart, with its tip, in the copies that a page is put together from.
const BYTES_A_DOT: usize = 400;

/// A report in HTML, with all text from the rules escaped. See the [module](self) for an example.
#[derive(Clone, Debug)]
pub struct Html {
    title: String,
    body: String,
}

impl Html {
    /// As a whole file.
    pub fn page(&self) -> String {
        page(&self.title, &self.body)
    }

    /// As a part of another page, under a heading of the second level. Its charts need the styles
    /// that [`page`](Self::page) has in its head.
    pub fn fragment(&self) -> String {
        format!("<h2>{}</h2>\n{}", escaped(&self.title), self.body)
    }
}

/// One solved game. It has a chart of lengths if the odds have their [length](Odds::length).
///
/// # Errors
///
/// If it would not fit in the memory allowed.
pub fn odds(odds: &Odds, options: &Options) -> Result<Html> {
    let _page_held =
        options.control.ledger().reserve_estimate(tables::cells(odds) * BYTES_A_CELL)?;
    Ok(Html { title: text::title(odds), body: sections(odds, options.fractions) })
}

/// A comparison of styles. [`report::comparison`](crate::report::comparison()) has an example.
pub fn comparison(comparison: &Comparison, _options: &Options) -> Result<Html> {
    let parts = [
        compared::verdict(comparison).iter().map(|line| paragraph("verdict", line)).collect(),
        chart::comparison(comparison),
        paragraph("caption", &compared::caption(comparison)),
        table(&compared::rows(comparison)),
        paragraph("method", &compared::method(comparison)),
    ];
    Ok(Html { title: heading(&comparison.caption), body: parts.concat() })
}

/// A sweep, and below it one setting in full, usually from [`Sweep::solve_featured`].
///
/// ```
/// use evenhand::odds::{self, Grid};
/// use evenhand::{games, report};
///
/// let grid = Grid::new().vary("goal", 8..=10);
/// let sweep = odds::sweep(&games::rules("pig")?, &grid, &odds::Options::new())?;
/// let featured = sweep.solve_featured(&odds::Options::new().length(true))?;
/// let page = report::html::sweep(&sweep, &featured, &report::Options::new())?.page();
/// assert!(page.contains("The chance of each length"));
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// If it would not fit in the memory allowed.
pub fn sweep(sweep: &Sweep, featured: &Odds, options: &Options) -> Result<Html> {
    let dots: usize = sweep.solved().map(|(_, odds)| odds.seats().len()).sum();
    let table = sweep_table::Table::new(sweep).cells().saturating_mul(BYTES_A_CELL);
    let memory = options.control.ledger();
    let _sweep_held = sweep.enter_in(&memory);
    let _page_held =
        memory.reserve_estimate(table.saturating_add(dots.saturating_mul(BYTES_A_DOT)))?;
    Ok(Html { title: sweep_table::title(sweep), body: sweep_sections(sweep, featured) })
}

fn sweep_sections(sweep: &Sweep, featured: &Odds) -> String {
    let parts = [
        paragraph("verdict", &sweep_table::verdict(sweep)),
        if tables::ranks_seats(featured) { chart::sweep(sweep) } else { String::new() },
        table(&sweep_table::Table::new(sweep).rows_with_gap_first()),
        sweep_table::choices(sweep).map(|text| paragraph("method", &text)).unwrap_or_default(),
        paragraph("method", &sweep_table::method(sweep)),
        format!("<h2>{}</h2>\n", escaped(&text::title(featured))),
        sections(featured, Fractions::Readable),
    ];
    parts.concat()
}

fn sections(odds: &Odds, fractions: Fractions) -> String {
    let tables = Tables { odds, fractions, has_bars: false };
    let mut parts = Vec::from_iter(summary::verdict(odds).map(|text| paragraph("verdict", &text)));
    parts.extend((tables::ranks_seats(odds) && odds.has_standings()).then(|| chart::seats(odds)));
    parts.extend(tables.seats().map(|rows| table(&rows)));
    let others = tables
        .endings()
        .into_iter()
        .chain(tables.tallies())
        .chain(odds.choice().map(|choice| tables.options(choice)));
    parts.extend(others.map(|rows| table(&rows)));
    for (label, records) in odds.records().filter_map(|(label, it)| Some((label, it?))) {
        parts.push(format!("<h3>{}</h3>\n", escaped(label)));
        parts.push(paragraph("caption", &tables.records_caption(label, records)));
        parts.extend(
            chart::records(label, records, odds.method())
                .map(|it| it + &table(&tables.records(label, records))),
        );
        parts.extend(tables.records_mean(label, records).map(|it| paragraph("caption", &it)));
    }
    if let Some(spread) = odds.spread() {
        parts.push(format!("<h3>Spread of {}</h3>\n", escaped(spread.label())));
        parts.push(table(&Tables::spread_summary(spread)));
        for (name, totals) in tables::spread_seats(spread) {
            parts.extend(chart::spread(&name, totals, spread.method()));
            parts.push(table(&tables.histogram(&name, totals, spread.method())));
        }
    }
    let length = [
        Some(summary::mean_length(odds, fractions)),
        odds.length().filter(|_| odds.fixed_turns.is_none()).map(summary::percentiles),
    ];
    parts.push("<h3>Length</h3>\n".to_owned());
    parts.push(paragraph("length", &length.into_iter().flatten().collect::<Vec<_>>().join(" ")));
    parts.extend(odds.length().and_then(chart::length));
    parts.extend(
        choices::manner([odds])
            .into_iter()
            .chain([summary::method(odds)])
            .map(|line| paragraph("method", &line)),
    );
    parts.concat()
}

fn paragraph(class: &str, text: &str) -> String {
    format!("<p class=\"{class}\">{}</p>\n", escaped(text))
}

/// It leaves out the columns that are empty.
fn table(rows: &Cells) -> String {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let is_used =
        |&column: &usize| rows.iter().any(|row| row.get(column).is_some_and(|it| !it.is_empty()));
    let columns: Vec<usize> = (0..width).filter(is_used).collect();
    let row = |(number, cells): (usize, &Vec<String>)| {
        let tag = if number == 0 { "th" } else { "td" };
        let cell = |column: usize| {
            format!("<{tag}>{}</{tag}>", escaped(cells.get(column).map_or("", String::as_str)))
        };
        format!("<tr>{}</tr>\n", columns.iter().copied().map(cell).collect::<String>())
    };
    format!(
        "<div class=\"table\"><table>\n{}</table></div>\n",
        rows.iter().enumerate().map(row).collect::<String>()
    )
}

fn page(title: &str, body: &str) -> String {
    let title = escaped(title);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n\
         <body>\n<main>\n<h1>{title}</h1>\n{body}</main>\n</body>\n</html>\n"
    )
}
