//! A report as one HTML file that needs nothing else.

use super::chart::{self, escaped};
use super::text::{self, Rows, Tables};
use super::{BYTES_A_CELL, Fractions, digits, summary, sweep};
use crate::error::Result;
use crate::odds::Odds;
use crate::odds::sweep::Sweep;
use crate::rules::Game;
use crate::work::Control;

/// A dot of a sweep's chart, with its tip, in the copies that a page is put together from.
const BYTES_A_DOT: usize = 400;

/// The page for one game.
pub fn odds_page(game: &Game, odds: &Odds) -> String {
    page(&text::title(game, odds), &sections(odds))
}

/// The page for a sweep. `featured` is [`Sweep::featured`] solved, with its length.
///
/// # Errors
///
/// If it would not fit in the memory allowed.
pub fn sweep_page(sweep: &Sweep, featured: &Odds, control: &Control) -> Result<String> {
    let dots: usize = sweep.solved().map(|(_, odds)| odds.seats().len()).sum();
    let table = sweep::Table::new(sweep).cells().saturating_mul(BYTES_A_CELL);
    sweep.beside(control).room.holding(table).hold(dots.saturating_mul(BYTES_A_DOT))?;
    Ok(page(&sweep::title(sweep), &sweep_sections(sweep, featured)))
}

/// What [`odds_page`] shows, to stand in another page that has its styles.
pub fn odds_section(game: &Game, odds: &Odds) -> String {
    format!("<h2>{}</h2>\n{}", escaped(&text::title(game, odds)), sections(odds))
}

/// The same for [`sweep_page`].
pub fn sweep_section(sweep: &Sweep, featured: &Odds) -> String {
    format!("<h2>{}</h2>\n{}", escaped(&sweep::title(sweep)), sweep_sections(sweep, featured))
}

fn sweep_sections(sweep: &Sweep, featured: &Odds) -> String {
    let parts = [
        paragraph("verdict", &sweep::verdict(sweep)),
        chart::sweep(sweep),
        table(&sweep::Table::new(sweep).rows()),
        sweep::choices(sweep).map(|text| paragraph("method", &text)).unwrap_or_default(),
        paragraph("method", &sweep::method(sweep)),
        format!("<h2>{}</h2>\n", escaped(&text::title(sweep.featured(), featured))),
        sections(featured),
    ];
    parts.concat()
}

fn sections(odds: &Odds) -> String {
    let tables = Tables { odds, fractions: Fractions::Readable };
    let mut parts = vec![
        paragraph("verdict", &summary::verdict(odds)),
        chart::seats(odds),
        table(&seats(odds)),
    ];
    let others = tables
        .endings()
        .into_iter()
        .chain(tables.tallies())
        .chain(odds.choice().map(|choice| tables.options(choice)));
    parts.extend(others.map(|rows| table(&rows)));
    let length = [
        Some(summary::mean_length(odds, Fractions::Readable)),
        odds.length().filter(|_| odds.fixed_turns.is_none()).map(summary::percentiles),
    ];
    parts.push("<h3>Length</h3>\n".to_owned());
    parts.push(paragraph("length", &length.into_iter().flatten().collect::<Vec<_>>().join(" ")));
    parts.extend(odds.length().and_then(chart::length));
    parts.extend(
        summary::choices([odds])
            .into_iter()
            .chain([summary::method(odds)])
            .map(|line| paragraph("method", &line)),
    );
    parts.concat()
}

fn seats(odds: &Odds) -> Rows {
    let row = |seat: String, team: Option<String>, wins: String| {
        [Some(seat), team, Some(wins)].into_iter().flatten().collect()
    };
    let team = |seat: usize| odds.teams.as_ref().map(|teams| teams[seat].clone());
    let headings = row("Seat".to_owned(), team(0).map(|_| "Team".to_owned()), "Wins".to_owned());
    let shares = odds.seats().iter().enumerate();
    [headings]
        .into_iter()
        .chain(shares.map(|(seat, share)| {
            row(seat.to_string(), team(seat), digits::percent(share, odds.method()))
        }))
        .collect()
}

fn paragraph(class: &str, text: &str) -> String {
    format!("<p class=\"{class}\">{}</p>\n", escaped(text))
}

fn table(rows: &Rows) -> String {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let row = |(number, cells): (usize, &Vec<String>)| {
        let tag = if number == 0 { "th" } else { "td" };
        let cell = |column: usize| {
            format!("<{tag}>{}</{tag}>", escaped(cells.get(column).map_or("", String::as_str)))
        };
        format!("<tr>{}</tr>\n", (0..width).map(cell).collect::<String>())
    };
    format!(
        "<div class=\"table\"><table>\n{}</table></div>\n",
        rows.iter().enumerate().map(row).collect::<String>()
    )
}

fn page(title: &str, body: &str) -> String {
    let (title, style) = (escaped(title), include_str!("page.css"));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{title}</title>\n<style>\n{style}</style>\n</head>\n\
         <body>\n<main>\n<h1>{title}</h1>\n{body}</main>\n</body>\n</html>\n"
    )
}
