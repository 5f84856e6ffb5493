//! Solved games for a terminal.

use super::tables::{self, Cells, Tables};
use super::{choices, summary};
use crate::odds::Odds;
use crate::report::caption::heading;
use crate::report::options::Fractions;
use crate::report::table::{Align, lined_up};

pub(super) fn odds(odds: &Odds, fractions: Fractions) -> String {
    let tables = Tables { odds, fractions, has_bars: true };
    let labelled = |rows: Cells| lined_up(&rows, &[Align::Left, Align::Right]);
    let under_headings = |rows: Cells| lined_up(&rows, &vec![Align::Right; rows[0].len()]);
    let mut parts = vec![title(odds) + "\n"];
    parts.extend(tables.seats().map(under_headings));
    parts.extend(tables.endings().map(labelled));
    parts.extend(tables.tallies().map(under_headings));
    parts.extend(odds.choice().map(|choice| labelled(tables.options(choice))));
    for (label, records) in odds.records().filter_map(|(label, it)| Some((label, it?))) {
        let table = (!records.is_empty()).then(|| under_headings(tables.records(label, records)));
        parts.push(format!(
            "{}\n{}{}",
            tables.records_caption(label, records),
            table.unwrap_or_default(),
            tables.records_mean(label, records).map(|line| line + "\n").unwrap_or_default()
        ));
    }
    if let Some(spread) = odds.spread() {
        let histograms = tables::spread_seats(spread)
            .map(|(name, it)| tables.histogram(&name, it, spread.method()));
        parts.extend(histograms.chain([Tables::spread_summary(spread)]).map(under_headings));
    }
    parts.extend(odds.length().and_then(Tables::lengths).map(under_headings));
    let last = format!("{} {}", summary::mean_length(odds, fractions), summary::method(odds));
    let summary = [
        summary::verdict(odds),
        choices::manner([odds]),
        odds.length().map(summary::percentiles),
        Some(last),
    ];
    parts.push(summary.into_iter().flatten().map(|line| line + "\n").collect());
    parts.join("\n")
}

pub(super) fn title(odds: &Odds) -> String {
    heading(&odds.caption) + &after(odds)
}

pub(super) fn after(odds: &Odds) -> String {
    odds.after
        .iter()
        .filter(|script| !script.is_empty())
        .map(|script| format!(", after {script}"))
        .chain(odds.viewer.map(|seat| format!(", as seat {seat} sees it")))
        .collect()
}
