//! Solved games for a terminal.

use super::{Fractions, digits, histogram, summary};
use crate::odds::sweep::Sweep;
use crate::odds::{Choice, Figure, Length, Odds};
use crate::report::heading;
use crate::report::table::{Align, lined_up};
use crate::rules::Game;
use crate::text::counted;

const LONGEST_READABLE_FRACTION: usize = 25;
const BAR_CELLS: f64 = 20.0;
const HISTOGRAM_BARS: u64 = 20;
/// With more seats, a sweep shows only the best and the worst.
const MOST_SEAT_COLUMNS: usize = 10;

/// Rows of cells under a row of headings.
pub(super) type Rows = Vec<Vec<String>>;

pub(super) fn odds(game: &Game, odds: &Odds, fractions: Fractions) -> String {
    let tables = Tables { odds, fractions };
    let mut parts = vec![title(game, odds) + "\n", lined_up(&tables.seats(), &[Align::Right; 3])];
    parts.extend(tables.endings().map(|rows| lined_up(&rows, &[Align::Left, Align::Right])));
    parts.extend(tables.tallies().map(|rows| lined_up(&rows, &[Align::Right; 2])));
    parts.extend(
        odds.choice().map(|choice| lined_up(&tables.options(choice), &[Align::Left, Align::Right])),
    );
    parts.extend(odds.length().and_then(histogram).map(|rows| lined_up(&rows, &[Align::Right; 2])));
    let last = format!("{} {}", summary::mean_length(odds, fractions), summary::method(odds));
    let summary = [
        Some(summary::verdict(odds)),
        summary::choices(odds),
        odds.length().map(summary::percentiles),
        Some(last),
    ];
    parts.push(summary.into_iter().flatten().map(|line| line + "\n").collect());
    parts.join("\n")
}

pub(super) fn title(game: &Game, odds: &Odds) -> String {
    heading(game) + &after(odds)
}

fn after(odds: &Odds) -> String {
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

fn mark(word: &str, is_due: bool) -> String {
    if is_due { word.to_owned() } else { String::new() }
}

fn histogram(length: &Length) -> Option<Rows> {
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

    fn seats(&self) -> Rows {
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

    pub(super) fn endings(&self) -> Option<Rows> {
        let in_full = self.in_full(self.odds.endings().map(|(_, chance)| chance));
        let mut rows = vec![vec!["No winner".to_owned(), "Chance".to_owned()]];
        for ((label, chance), in_full) in self.odds.endings().zip(in_full) {
            rows.push(vec![label.to_owned(), self.percent(chance), in_full]);
        }
        (rows.len() > 1).then_some(rows)
    }

    pub(super) fn tallies(&self) -> impl Iterator<Item = Rows> {
        self.odds.tallies().filter_map(|(label, means)| {
            let mut rows = vec![vec!["Seat".to_owned(), format!("Mean {label}")]];
            for (seat, (mean, in_full)) in means?.iter().zip(self.in_full(means?)).enumerate() {
                rows.push(vec![seat.to_string(), digits::mean(mean, self.odds.method()), in_full]);
            }
            Some(rows)
        })
    }

    pub(super) fn options(&self, choice: &Choice) -> Rows {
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

/// The game's title and the parameters that all runs share.
pub(super) fn sweep_title(sweep: &Sweep) -> String {
    let runs: Vec<Vec<(&str, i64)>> =
        sweep.solved().map(|(_, game, _)| game.params().collect()).collect();
    let is_shared = |param: &(&str, i64)| {
        !sweep.swept.iter().any(|name| name == param.0)
            && runs.iter().all(|run| run.contains(param))
    };
    let shared = sweep.featured().params().filter(is_shared).map(|param| match param {
        ("players", count) => counted(count, "player"),
        (name, value) => format!("{name}={value}"),
    });
    let shared = Some(shared.collect::<Vec<_>>().join(", ")).filter(|shared| !shared.is_empty());
    let title = [Some(sweep.featured().title().to_owned()), shared]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(": ");
    title + &sweep.solved().next().map(|(.., odds)| after(odds)).unwrap_or_default()
}

/// A row for each run. The last column has no heading, and holds a remark.
pub(super) fn sweep_rows(sweep: &Sweep) -> Rows {
    let seats = sweep.solved().map(|(_, game, _)| game.players()).max().unwrap_or(0);
    let has_length = sweep.solved().any(|(.., odds)| odds.length().is_some());
    let mut headings = sweep.swept.clone();
    if seats <= MOST_SEAT_COLUMNS {
        headings.extend((0..seats).map(|seat| format!("Seat {seat}")));
    } else {
        headings.extend(["Best seat", "Its wins", "Worst wins"].map(String::from));
    }
    headings.extend(["Gap", "Mean turns"].map(String::from));
    headings.extend(["Median", "90%", "99%"].map(String::from).into_iter().filter(|_| has_length));
    let (width, fairest) = (
        headings.len(),
        sweep.fairest().filter(|(.., odds)| odds.sides > 1).map(|(place, ..)| place),
    );

    let mut rows = vec![headings];
    for (place, run) in sweep.runs.iter().enumerate() {
        let mut row = sweep.values(place);
        let remark = match &run.result {
            Ok((_, odds)) => {
                row.extend(sweep_cells(odds, seats));
                mark("fairest", fairest == Some(place))
            }
            Err(refusal) => format!("refused: {}", refusal.message()),
        };
        row.resize(width, String::new());
        row.push(remark);
        rows.push(row);
    }
    rows
}

fn sweep_cells(odds: &Odds, seats: usize) -> Vec<String> {
    let percent = |chance: &Figure| digits::percent(chance, odds.method());
    let mut cells: Vec<String> = if seats <= MOST_SEAT_COLUMNS {
        (0..seats).map(|seat| odds.seats().get(seat).map(percent).unwrap_or_default()).collect()
    } else {
        let (best, worst) =
            (odds.best_seat(), odds.seats().iter().min_by_key(|share| share.middle()));
        vec![best.to_string(), percent(&odds.seats()[best]), worst.map(percent).unwrap_or_default()]
    };
    cells.push(percent(&odds.gap()));
    cells.push(
        odds.mean_turns().map_or("none".to_owned(), |mean| digits::mean(mean, odds.method())),
    );
    let percentiles =
        odds.length().into_iter().flat_map(|length| [length.median(), length.p90(), length.p99()]);
    cells.extend(
        percentiles.map(|turns| turns.map_or("none".to_owned(), |turns| turns.to_string())),
    );
    cells
}

/// How choices were made in the run where that is least sure.
pub(super) fn sweep_choices(sweep: &Sweep) -> Option<String> {
    let regret = |odds: &Odds| odds.regret().map_or(-1.0, Figure::value);
    sweep
        .solved()
        .map(|(.., odds)| odds)
        .max_by(|a, b| regret(a).total_cmp(&regret(b)))
        .and_then(summary::choices)
}

pub(super) fn sweep(sweep: &Sweep) -> String {
    let rows = sweep_rows(sweep);
    let table = lined_up(&rows, &vec![Align::Right; rows[0].len()]);
    let summary = [
        Some(summary::sweep_verdict(sweep)),
        sweep_choices(sweep),
        Some(summary::sweep_method(sweep)),
    ];
    let summary: String = summary.into_iter().flatten().map(|line| line + "\n").collect();
    format!("{}\n\n{table}\n{summary}", sweep_title(sweep))
}
