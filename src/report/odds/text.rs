//! Solved games for a terminal.

use super::{digits, histogram, summary};
use crate::odds::{Choice, Figure, Length, Odds};
use crate::report::caption::heading;
use crate::report::options::Fractions;
use crate::report::table::{Align, lined_up};

const LONGEST_READABLE_FRACTION: usize = 25;
const BAR_CELLS: f64 = 20.0;
const HISTOGRAM_BARS: u64 = 20;

/// Rows of cells under a row of headings.
pub(super) type Cells = Vec<Vec<String>>;

pub(super) fn odds(odds: &Odds, fractions: Fractions) -> String {
    let tables = Tables { odds, fractions };
    let mut parts = vec![title(odds) + "\n", lined_up(&tables.seats(), &[Align::Right; 3])];
    parts.extend(tables.endings().map(|rows| lined_up(&rows, &[Align::Left, Align::Right])));
    parts.extend(tables.tallies().map(|rows| lined_up(&rows, &[Align::Right; 2])));
    parts.extend(
        odds.choice().map(|choice| lined_up(&tables.options(choice), &[Align::Left, Align::Right])),
    );
    parts.extend(odds.length().and_then(histogram).map(|rows| lined_up(&rows, &[Align::Right; 2])));
    let last = format!("{} {}", summary::mean_length(odds, fractions), summary::method(odds));
    let summary = [
        Some(summary::verdict(odds)),
        summary::choices([odds]),
        odds.length().map(summary::percentiles),
        Some(last),
    ];
    parts.push(summary.into_iter().flatten().map(|line| line + "\n").collect());
    parts.join("\n")
}

/// About how many cells the tables of [`odds`] have at one time.
pub(super) fn cells(odds: &Odds) -> usize {
    let options = odds.choice().map_or(0, |choice| choice.worths.len());
    odds.seats().len() * (3 + odds.tallies().count()) + 2 * (odds.endings().count() + options)
}

pub(super) fn title(odds: &Odds) -> String {
    heading(&odds.caption) + &after(odds)
}

pub(super) fn after(odds: &Odds) -> String {
    odds.after
        .iter()
        .filter(|script| !script.is_empty())
        .map(|script| format!(", after {script}"))
        .collect()
}

fn bar(share: f64, longest: f64) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths =
        if longest > 0.0 { (share / longest * 8.0 * BAR_CELLS).round() as usize } else { 0 };
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}

pub(super) fn mark(word: &str, is_due: bool) -> String {
    if is_due { word.to_owned() } else { String::new() }
}

fn histogram(length: &Length) -> Option<Cells> {
    let bars = histogram::bars(length, HISTOGRAM_BARS);
    let longest = bars.iter().map(|bar| bar.chance.value()).reduce(f64::max)?;
    let row = |histogram::Bar { label, chance, .. }| {
        vec![label, digits::percent(&chance, length.method()), bar(chance.value(), longest)]
    };
    Some(
        [vec!["Turns".to_owned(), "Chance".to_owned()]]
            .into_iter()
            .chain(bars.into_iter().map(row))
            .collect(),
    )
}

pub(super) struct Tables<'a> {
    pub(super) odds: &'a Odds,
    pub(super) fractions: Fractions,
}

impl Tables<'_> {
    /// A column of figures in full, which is blank if any is too long to read.
    fn in_full<'f>(&self, figures: impl IntoIterator<Item = &'f Figure>) -> Vec<String> {
        let mut column: Vec<String> =
            figures.into_iter().map(|figure| digits::in_full(figure, self.odds.method())).collect();
        if self.fractions == Fractions::Readable
            && column.iter().any(|text| text.len() > LONGEST_READABLE_FRACTION)
        {
            column.fill(String::new());
        }
        column
    }

    fn percent(&self, chance: &Figure) -> String {
        digits::percent(chance, self.odds.method())
    }

    fn seats(&self) -> Cells {
        let Odds { seats, teams, sides, .. } = self.odds;
        let (best, longest) =
            (summary::best_seats(self.odds), seats.iter().map(Figure::value).fold(0.0, f64::max));
        let mut rows =
            vec![vec!["Seat".to_owned(), mark("Team", teams.is_some()), "Wins".to_owned()]];
        for (seat, in_full) in self.in_full(seats).into_iter().enumerate() {
            rows.push(vec![
                seat.to_string(),
                teams.as_ref().map(|teams| teams[seat].clone()).unwrap_or_default(),
                self.percent(&seats[seat]),
                in_full,
                mark(&bar(seats[seat].value(), longest), *sides > 1),
                mark("best", best.binary_search(&seat).is_ok()),
            ]);
        }
        rows
    }

    pub(super) fn endings(&self) -> Option<Cells> {
        let in_full = self.in_full(self.odds.endings().map(|(_, chance)| chance));
        let mut rows = vec![vec!["No winner".to_owned(), "Chance".to_owned()]];
        for ((label, chance), in_full) in self.odds.endings().zip(in_full) {
            rows.push(vec![label.to_owned(), self.percent(chance), in_full]);
        }
        (rows.len() > 1).then_some(rows)
    }

    pub(super) fn tallies(&self) -> impl Iterator<Item = Cells> {
        self.odds.tallies().filter_map(|(label, means)| {
            let mut rows = vec![vec!["Seat".to_owned(), format!("Mean {label}")]];
            for (seat, (mean, in_full)) in means?.iter().zip(self.in_full(means?)).enumerate() {
                rows.push(vec![seat.to_string(), digits::mean(mean, self.odds.method()), in_full]);
            }
            Some(rows)
        })
    }

    pub(super) fn options(&self, choice: &Choice) -> Cells {
        let best = Figure::highest(&choice.worths);
        let mut rows = vec![vec![format!("Seat {}'s options", choice.seat()), "Worth".to_owned()]];
        for (place, ((name, worth), in_full)) in
            choice.options().zip(self.in_full(&choice.worths)).enumerate()
        {
            let is_best = best.len() < choice.worths.len() && best.binary_search(&place).is_ok();
            rows.push(vec![name.to_owned(), self.percent(worth), in_full, mark("best", is_best)]);
        }
        rows
    }
}
