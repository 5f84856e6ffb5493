//! A solved game's figures in rows and columns, for text and for pages.

use super::{digits, histogram, summary};
use crate::odds::{Choice, Distribution, Figure, Length, Measure, Method, Odds, Record, Spread};
use crate::report::options::Fractions;
use crate::text::{grouped, how_often};

const LONGEST_READABLE_FRACTION: usize = 25;
const BAR_CELLS: f64 = 20.0;
const LENGTH_BARS: u64 = 20;
const TOTAL_BARS: u64 = 30;
/// With more seats, a table has no column for each, and only the first has a histogram.
pub(super) const MOST_SEATS: usize = 10;
/// The percentiles of a spread that are given, with their names in JSON and CSV.
pub(super) const PERCENTILES: [(u8, &str); 5] =
    [(1, "p1"), (10, "p10"), (50, "median"), (90, "p90"), (99, "p99")];

/// Rows of cells under a row of headings.
pub(super) type Cells = Vec<Vec<String>>;

pub(super) fn mark(word: &str, is_due: bool) -> String {
    if is_due { word.to_owned() } else { String::new() }
}

fn headings<const N: usize>(headings: [&str; N]) -> Cells {
    vec![headings.map(String::from).to_vec()]
}

/// A bar of text for each value, or none if any is below 0.
fn bars(values: impl Iterator<Item = f64> + Clone) -> impl Iterator<Item = String> {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let longest = values.clone().fold(0.0, f64::max);
    let are_shown = longest > 0.0 && values.clone().all(|value| value >= 0.0);
    values.map(move |value| {
        let eighths =
            if are_shown { (value / longest * 8.0 * BAR_CELLS).round() as usize } else { 0 };
        "█".repeat(eighths / 8) + PARTS[eighths % 8]
    })
}

/// Whether a report gives the seats' wins, or their points in place of those.
pub(super) fn ranks_seats(odds: &Odds) -> bool {
    odds.has_wins || odds.measure() != Measure::Wins
}

/// What each of a spread's histograms is of.
pub(super) fn spread_seats(spread: &Spread) -> impl Iterator<Item = (String, &Distribution)> {
    let (label, seats) = (spread.label(), spread.seats());
    let name = move |seat| {
        if seats.len() == 1 { label.to_owned() } else { format!("Seat {seat}'s {label}") }
    };
    (0..).map(name).zip(seats).take(if seats.len() > MOST_SEATS { 1 } else { MOST_SEATS })
}

pub(super) struct Tables<'a> {
    pub(super) odds: &'a Odds,
    pub(super) fractions: Fractions,
    /// Text has bars and marks in its tables, where a page has charts.
    pub(super) has_bars: bool,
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

    /// The points if the game has them, and the wins if it has those.
    pub(super) fn seats(&self) -> impl Iterator<Item = Cells> {
        let odds = self.odds;
        let points = odds.points().and_then(|points| {
            let whose = if odds.teams.is_some() { "Team's mean" } else { "Mean" };
            Some(self.by_seat(
                &format!("{whose} {}", points.tally()),
                points.seats()?,
                odds.measure(),
            ))
        });
        points
            .into_iter()
            .chain(odds.has_wins.then(|| self.by_seat("Wins", odds.seats(), Measure::Wins)))
    }

    fn by_seat(&self, heading: &str, figures: &[Figure], measure: Measure) -> Cells {
        let Odds { teams, sides, .. } = self.odds;
        let is_ranked = measure == self.odds.measure() && self.odds.has_standings();
        let best = if is_ranked { summary::best_seats(self.odds) } else { Vec::new() };
        let mut rows = headings(["Seat", &mark("Team", teams.is_some()), heading]);
        let extras = self.in_full(figures).into_iter().zip(bars(figures.iter().map(Figure::value)));
        for (seat, (in_full, bar)) in extras.enumerate() {
            let team = teams.as_ref().map(|teams| teams[seat].clone()).unwrap_or_default();
            let mut row = vec![
                seat.to_string(),
                team,
                digits::standing(&figures[seat], self.odds.method(), measure),
            ];
            if self.has_bars {
                row.extend([
                    in_full,
                    mark(&bar, *sides > 1),
                    mark("best", best.binary_search(&seat).is_ok()),
                ]);
            } else if self.fractions == Fractions::All {
                row.push(in_full);
            }
            rows.push(row);
        }
        rows
    }

    pub(super) fn endings(&self) -> Option<Cells> {
        // Beside wins, a plain `end` is needed to make the chances add up.
        let plain = self.odds.plain_end.iter().filter(|_| self.odds.has_wins);
        let endings = Vec::from_iter(self.odds.endings().chain(plain.map(|it| ("end", it))));
        let in_full = self.in_full(endings.iter().map(|&(_, chance)| chance));
        let mut rows =
            headings([if self.odds.has_wins { "No winner" } else { "Ending" }, "Chance"]);
        for ((label, chance), in_full) in endings.into_iter().zip(in_full) {
            rows.push(vec![label.to_owned(), self.percent(chance), in_full]);
        }
        (rows.len() > 1).then_some(rows)
    }

    /// Without teams, the points have been given already.
    pub(super) fn tallies(&self) -> impl Iterator<Item = Cells> {
        let given = self.odds.points().filter(|_| self.odds.teams.is_none()).map(|it| it.tally());
        self.odds.tallies().filter(move |&(label, _)| Some(label) != given).filter_map(
            |(label, means)| {
                let mut rows = headings(["Seat", &format!("Mean {label}")]);
                for (seat, (mean, in_full)) in means?.iter().zip(self.in_full(means?)).enumerate() {
                    rows.push(vec![
                        seat.to_string(),
                        digits::mean(mean, self.odds.method()),
                        in_full,
                    ]);
                }
                Some(rows)
            },
        )
    }

    pub(super) fn options(&self, choice: &Choice) -> Cells {
        let best = choice.measure.best(&choice.worths);
        let mut rows = headings([&format!("Seat {}'s options", choice.seat()), "Worth"]);
        for (place, ((name, worth), in_full)) in
            choice.options().zip(self.in_full(&choice.worths)).enumerate()
        {
            let is_best = best.len() < choice.worths.len() && best.binary_search(&place).is_ok();
            let worth = digits::standing(worth, self.odds.method(), choice.measure);
            let remark =
                choice.chances().map_or_else(|| mark("best", is_best), |it| how_often(it[place]));
            rows.push(vec![name.to_owned(), worth, in_full, remark]);
        }
        rows
    }

    /// A sentence that says what the table of a label's records holds.
    pub(super) fn records_caption(&self, label: &str, records: &[Record]) -> String {
        match records {
            [] if self.odds.method() == Method::Simulated => {
                format!("No \"{label}\" was recorded in these games.")
            }
            [] => format!("No \"{label}\" is ever recorded."),
            _ if self.odds.has_wins => {
                format!(
                    "Times in 100 games that each \"{label}\" is recorded, and the wins that go with it:"
                )
            }
            _ => format!("Times in 100 games that each \"{label}\" is recorded:"),
        }
    }

    pub(super) fn records(&self, label: &str, records: &[Record]) -> Cells {
        let (seats, method, has_wins) =
            (self.odds.seats().len(), self.odds.method(), self.odds.has_wins);
        let shown_seats = if (2..=MOST_SEATS).contains(&seats) { seats } else { 0 };
        let mut headings = vec![label.to_owned()];
        headings.extend((0..shown_seats).map(|seat| format!("Seat {seat}")));
        headings
            .extend([if seats == 1 { "Times" } else { "All" }.to_owned(), mark("Wins", has_wins)]);
        let times: Vec<Figure> = records.iter().map(|record| Figure::sum(record.seats())).collect();
        let extras = self.in_full(&times).into_iter().zip(bars(times.iter().map(Figure::value)));
        let rows = records.iter().zip(&times).zip(extras).map(|((record, all), (in_full, bar))| {
            let mut row = vec![record.value().to_owned()];
            row.extend(
                record.seats()[..shown_seats]
                    .iter()
                    .chain([all])
                    .map(|it| digits::per_hundred(it, method)),
            );
            row.push(mark(&self.percent(record.wins()), has_wins));
            let per_game = (self.fractions == Fractions::All && all.exact().is_some())
                .then(|| in_full + " a game");
            row.extend(per_game.into_iter().chain(self.has_bars.then_some(bar)));
            row
        });
        [headings].into_iter().chain(rows).collect()
    }

    pub(super) fn records_mean(&self, label: &str, records: &[Record]) -> Option<String> {
        let mean = digits::mean(&Record::mean(records)?, self.odds.method());
        Some(format!("The mean \"{label}\" is {mean}."))
    }

    pub(super) fn histogram(&self, name: &str, totals: &Distribution, method: Method) -> Cells {
        let groups = histogram::of_totals(totals, TOTAL_BARS);
        let mut rows = headings([name, "Chance", "At least"]);
        for (group, bar) in groups.iter().zip(bars(groups.iter().map(|it| it.chance.value()))) {
            let at_least = digits::percent(&totals.at_least(group.first), method);
            let at_least = mark(&at_least, !group.label.starts_with(".."));
            let chance = digits::percent(&group.chance, method);
            rows.push(vec![group.label.clone(), chance, at_least, mark(&bar, self.has_bars)]);
        }
        rows
    }

    /// Each seat's standard deviation and percentiles.
    pub(super) fn spread_summary(spread: &Spread) -> Cells {
        let mut rows = headings(["Seat", &format!("Deviation of {}", spread.label())]);
        rows[0].extend(
            PERCENTILES
                .map(|(it, _)| if it == 50 { "Median".to_owned() } else { format!("{it}%") }),
        );
        for (seat, totals) in spread.seats().iter().enumerate() {
            let percentiles =
                PERCENTILES.map(|(it, _)| totals.percentile(it).map_or("none".to_owned(), grouped));
            rows.push(
                [seat.to_string(), deviation(totals)].into_iter().chain(percentiles).collect(),
            );
        }
        rows
    }

    pub(super) fn lengths(length: &Length) -> Option<Cells> {
        let groups = histogram::of_lengths(length, LENGTH_BARS);
        let mut rows = headings(["Turns", "Chance"]);
        for (group, bar) in groups.iter().zip(bars(groups.iter().map(|it| it.chance.value()))) {
            rows.push(vec![
                group.label.clone(),
                digits::percent(&group.chance, length.method()),
                bar,
            ]);
        }
        (rows.len() > 1).then_some(rows)
    }
}

pub(super) fn deviation(totals: &Distribution) -> String {
    totals.deviation().map_or("none".to_owned(), |deviation| format!("{deviation:.2}"))
}

/// About how many cells all the tables have.
pub(super) fn cells(odds: &Odds) -> usize {
    let (seats, options) =
        (odds.seats().len(), odds.choice().map_or(0, |choice| choice.worths.len()));
    let records: usize =
        odds.records().map(|(_, records)| records.map_or(0, <[Record]>::len)).sum();
    let by_seat = 3 + odds.tallies().count() + odds.spread().map_or(0, |_| 2 + PERCENTILES.len());
    seats * by_seat + 2 * (odds.endings().count() + options) + records * (4 + seats.min(MOST_SEATS))
}
