//! The figures for spreadsheets.

use std::io::{self, Write};

use super::tables::PERCENTILES;
use crate::file::delimited::is_a_number;
use crate::odds::{Choice, Distribution, Figure, Length, Odds, Points, Record, Sweep, Workload};
use crate::report::stream::write_csv;
use crate::report::table::{csv, inert};

const HEADINGS: [&str; 6] = ["figure", "label", "seat", "value", "error", "exact"];

/// A row that has no figure, or whose figure is a plain count.
fn plain_row(name: &str, label: &str, value: Option<u64>) -> Vec<String> {
    let value = value.map(|value| value.to_string()).unwrap_or_default();
    vec![name.to_owned(), inert(label), String::new(), value, String::new(), String::new()]
}

/// Its value, error and fraction.
pub(super) fn figure_cells(figure: &Figure) -> [String; 3] {
    let error =
        if figure.error() == 0.0 { "0".to_owned() } else { format!("{:e}", figure.error()) };
    [figure.value().to_string(), error, figure.exact().map(ToString::to_string).unwrap_or_default()]
}

/// A negative number is no formula, and should stay a number.
fn cell(text: &str) -> String {
    if text.starts_with('-') && is_a_number(text) { text.to_owned() } else { inert(text) }
}

fn row(name: &str, label: &str, seat: Option<usize>, figure: &Figure) -> Vec<String> {
    let seat = seat.map(|seat| seat.to_string()).unwrap_or_default();
    [name.to_owned(), inert(label), seat].into_iter().chain(figure_cells(figure)).collect()
}

fn record_rows(label: &str, record: &Record) -> Vec<Vec<String>> {
    let label = format!("{label}={}", record.value());
    seat_rows("record", &label, record.seats())
        .chain([row("record_wins", &label, None, record.wins())])
        .collect()
}

fn spread_rows(seat: usize, totals: &Distribution) -> impl Iterator<Item = Vec<String>> {
    let of_total = move |name, total: i64, figure: &Figure| {
        let mut row = row(name, "", Some(seat), figure);
        row[1] = total.to_string();
        row
    };
    let plain = move |(name, value): (&str, Option<String>)| {
        let name = format!("spread_{name}");
        vec![
            name,
            String::new(),
            seat.to_string(),
            value.unwrap_or_default(),
            String::new(),
            String::new(),
        ]
    };
    let percentiles =
        PERCENTILES.map(|(it, name)| (name, totals.percentile(it).map(|it| it.to_string())));
    let summary =
        [("deviation", totals.deviation().map(|it| it.to_string()))].into_iter().chain(percentiles);
    (totals.rows.iter())
        .flat_map(move |(total, chance, at_least)| {
            [of_total("spread", *total, chance), of_total("at_least", *total, at_least)]
        })
        .chain([row("spread", "other", Some(seat), totals.other())])
        .chain(summary.map(plain))
}

fn seat_rows(name: &str, label: &str, figures: &[Figure]) -> impl Iterator<Item = Vec<String>> {
    figures.iter().enumerate().map(move |(seat, figure)| row(name, label, Some(seat), figure))
}

fn option_rows(choice: &Choice) -> impl Iterator<Item = Vec<String>> {
    choice.options().map(|(name, worth)| row("option", name, Some(choice.seat()), worth))
}

fn length_rows(length: &Length) -> impl Iterator<Item = Vec<String>> {
    let percentiles = [("median", length.median()), ("p90", length.p90()), ("p99", length.p99())];
    (percentiles.into_iter().map(|(name, turns)| plain_row(name, "", turns)))
        .chain(
            length.chances().map(|(turns, chance)| row("length", &turns.to_string(), None, chance)),
        )
        .chain([row("length", "longer", None, length.longer())])
}

fn rows(odds: &Odds) -> impl Iterator<Item = Vec<String>> {
    let tally_rows =
        |(label, means): (_, Option<_>)| seat_rows("tally", label, means.unwrap_or_default());
    let games = match odds.workload {
        // As a label, since a spreadsheet would round a long seed in a column of numbers.
        Workload::Games { count, seed, .. } => {
            Some(plain_row("games", &format!("seed {seed}"), Some(count)))
        }
        Workload::Positions(_) | Workload::Race(_) | Workload::Histories { .. } => None,
    };
    let points = odds
        .points()
        .into_iter()
        .flat_map(|it: &Points| seat_rows("points", it.tally(), it.seats().unwrap_or_default()));
    let records = odds.records().flat_map(|(label, records)| {
        records.unwrap_or_default().iter().flat_map(move |record| record_rows(label, record))
    });
    let spreads = odds.spread().into_iter().flat_map(|spread| spread.seats().iter().enumerate());
    seat_rows("wins", "", odds.seats())
        .chain(points)
        .chain(odds.endings().map(|(label, chance)| row("ending", label, None, chance)))
        .chain(odds.tallies().flat_map(tally_rows))
        .chain(odds.mean_turns().map(|mean| row("mean_turns", "", None, mean)))
        .chain(odds.regret().map(|regret| row("regret", "", None, regret)))
        .chain(odds.choice().into_iter().flat_map(option_rows))
        .chain(odds.length().into_iter().flat_map(length_rows))
        .chain(records)
        .chain(spreads.flat_map(|(seat, totals)| spread_rows(seat, totals)))
        .chain(games)
}

pub(super) fn write_odds(out: &mut dyn Write, odds: &Odds) -> io::Result<()> {
    write_csv(out, [HEADINGS.map(String::from).to_vec()].into_iter().chain(rows(odds)))
}

pub(super) fn write_sweep(out: &mut dyn Write, sweep: &Sweep) -> io::Result<()> {
    write_csv(out, [[&sweep.swept[..], &HEADINGS.map(String::from)].concat()])?;
    let fairest = sweep.marked();
    sweep.runs().try_for_each(|run| {
        let values: Vec<String> = run.swept().iter().map(|(_, value)| value.to_string()).collect();
        let solved = run.odds().into_iter().flat_map(rows);
        let refused = run.refusal().map(|message| plain_row("refused", message, None));
        let mark = (fairest == Some(run.place())).then(|| plain_row("fairest", "", None));
        let with_values = |row: Vec<String>| values.iter().cloned().chain(row).collect();
        write_csv(out, solved.chain(refused).chain(mark).map(with_values))
    })
}

pub(super) fn strategy_line(cells: &[String]) -> String {
    csv([cells.iter().map(|text| cell(text))])
}
