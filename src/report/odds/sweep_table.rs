//! A sweep as a table with a row for each setting, and what it comes to.

use super::tables::{self, Cells, MOST_SEATS, mark};
use super::text::after;
use super::{choices, digits, summary};
use crate::collections::{Map, Set};
use crate::odds::{Figure, Measure, Method, Odds, Record, Run, Sweep};
use crate::report::table::{Align, lined_up};
use crate::text::{counted, listed};

/// A label with more values than this has a column for their mean, and not one for each.
const MOST_VALUES: usize = 8;
/// In place of a column for each of many seats: the best seat, its standing, and the worst standing.
const RANKED_COLUMNS: usize = 3;

/// With more than [`MOST_SEATS`], it shows only the best and the worst, and each tally's total.
pub(super) struct Table<'a> {
    sweep: &'a Sweep,
    /// The most in any run.
    seats: usize,
    /// The endings, tallies and records that vary.
    extras: Vec<Extra<'a>>,
    has_length: bool,
    /// Whether the seats have wins or points to show.
    is_ranked: bool,
    /// The heading of each histogram that a run's own report would have.
    spreads: Vec<String>,
}

#[derive(Clone, Copy)]
enum Extra<'a> {
    Ending(&'a str),
    /// A label with its number, and a seat or all of them.
    Tally(&'a str, usize, Option<usize>),
    /// A label with its number, and one of its values or their mean.
    Record(&'a str, usize, Option<&'a str>),
}

impl<'a> Table<'a> {
    pub(super) fn new(sweep: &'a Sweep) -> Self {
        let runs = || sweep.solved().map(|(_, odds)| odds);
        let seats = runs().map(|odds| odds.seats().len()).max().unwrap_or(0);
        let mut seen = Set::default();
        let labels = runs().flat_map(Odds::endings).map(|(label, _)| label);
        let mut extras: Vec<_> =
            labels.filter(|&label| seen.insert(label)).map(Extra::Ending).collect();
        let game = sweep.featured();
        // Without teams, the points have columns of their own.
        let points = game.goal().filter(|_| runs().all(|odds| odds.teams.is_none()));
        for (number, label) in game.tallies().iter().enumerate() {
            match seats {
                _ if points.is_some_and(|goal| goal.label as usize == number) => {}
                2..=MOST_SEATS => {
                    extras.extend((0..seats).map(|seat| Extra::Tally(label, number, Some(seat))));
                }
                _ => extras.push(Extra::Tally(label, number, None)),
            }
        }
        for (number, label) in game.records().iter().enumerate() {
            let (records, mut seen) =
                (runs().flat_map(|it| records_of(it, number)), Set::default());
            let values = records.flatten().map(Record::value).filter(|&it| seen.insert(it));
            let mut values = Vec::from_iter(values.take(MOST_VALUES + 1).map(Some));
            values.sort_by_key(|value| value.and_then(|it| it.parse::<i64>().ok()));
            let values = if values.len() > MOST_VALUES { vec![None] } else { values };
            extras.extend(values.into_iter().map(|value| Extra::Record(label, number, value)));
        }
        let mut variations = vec![Variation::default(); extras.len()];
        for odds in runs() {
            variations
                .iter_mut()
                .zip(figures(odds, &extras))
                .for_each(|(variation, it)| variation.note(it));
        }
        let varying = extras.into_iter().zip(variations).filter(|(_, variation)| variation.varies);
        let has_length = runs().any(|odds| odds.length().is_some());
        let spreads = runs()
            .filter_map(Odds::spread)
            .map(|it| Vec::from_iter(tables::spread_seats(it).map(|it| it.0)));
        Self {
            sweep,
            seats,
            extras: varying.map(|(extra, _)| extra).collect(),
            has_length,
            is_ranked: runs().any(tables::ranks_seats),
            spreads: spreads.max_by_key(Vec::len).unwrap_or_default(),
        }
    }

    pub(super) fn cells(&self) -> usize {
        (self.headings().len() + 1).saturating_mul(self.sweep.runs().len())
    }

    fn headings(&self) -> Vec<String> {
        let mut headings = self.sweep.swept.clone();
        let game = self.sweep.featured();
        let points = game.goal().map(|goal| game.tallies()[goal.label as usize].as_str());
        match (self.seats, points) {
            _ if !self.is_ranked => {}
            (..=MOST_SEATS, None) => {
                headings.extend((0..self.seats).map(|seat| format!("Seat {seat}")));
            }
            (..=MOST_SEATS, Some(label)) => {
                headings.extend((0..self.seats).map(|seat| format!("Seat {seat}'s {label}")));
            }
            _ => {
                let stakes = points.unwrap_or("wins");
                headings.extend([
                    "Best seat".to_owned(),
                    format!("Its {stakes}"),
                    format!("Worst {stakes}"),
                ]);
            }
        }
        headings.extend(self.is_ranked.then(|| "Gap".to_owned()));
        headings.extend(self.extras.iter().map(|extra| match *extra {
            Extra::Ending(label) => label.to_owned(),
            Extra::Tally(label, _, Some(seat)) => format!("Seat {seat}'s {label}"),
            Extra::Tally(label, ..) if self.seats == 1 => format!("Mean {label}"),
            Extra::Tally(label, ..) => format!("All seats' {label}"),
            Extra::Record(label, _, Some(value)) => format!("{label}={value} in 100 games"),
            Extra::Record(label, ..) => format!("Mean {label}"),
        }));
        headings.push("Mean turns".to_owned());
        if self.has_length {
            headings.extend(["Median", "90%", "99%"].map(String::from));
        }
        headings.extend(
            self.spreads.iter().flat_map(|it| [format!("{it}: median"), "deviation".to_owned()]),
        );
        headings
    }

    /// A row for each run. The last column has no heading, and holds a remark.
    pub(super) fn rows(&self) -> Cells {
        let headings = self.headings();
        let (width, fairest) = (headings.len(), self.sweep.marked());
        let row = |run: Run<'_>| {
            let mut row = Vec::with_capacity(width + 1);
            row.extend(run.swept().iter().map(|(_, value)| value.to_string()));
            row.extend(run.odds().into_iter().flat_map(|odds| self.cells_of(odds)));
            let remark = match run.refusal() {
                Some(message) => format!("refused: {message}"),
                None => mark("fairest", fairest == Some(run.place())),
            };
            row.resize(width, String::new());
            row.push(remark);
            row
        };
        [headings].into_iter().chain(self.sweep.runs().map(row)).collect()
    }

    /// The same with the gap and the mark of the fairest beside the setting, where a narrow screen shows them.
    pub(super) fn rows_with_gap_first(&self) -> Cells {
        let (mut rows, first) = (self.rows(), self.sweep.swept.len());
        let standings = if self.seats <= MOST_SEATS { self.seats } else { RANKED_COLUMNS };
        for (number, row) in rows.iter_mut().enumerate().filter(|_| self.is_ranked) {
            let is_fairest = self.sweep.marked().is_some_and(|place| place + 1 == number);
            let mark = row.pop_if(|_| is_fairest).unwrap_or_default();
            let gap = row.remove(first + standings);
            row.splice(first..first, [gap, mark]);
        }
        rows
    }

    fn standings(&self, odds: &Odds) -> Vec<String> {
        let (standings, measure) = (odds.standings(), odds.measure());
        let shown = |figure: &Figure| match odds.has_standings() {
            true => digits::standing(figure, odds.method(), measure),
            false => "none".to_owned(),
        };
        let mut cells: Vec<String> = if self.seats <= MOST_SEATS {
            (0..self.seats).map(|seat| standings.get(seat).map(shown).unwrap_or_default()).collect()
        } else {
            let (best, worst) =
                (odds.best_seat(), standings.iter().min_by_key(|it| measure.merit(it).middle()));
            vec![best.to_string(), shown(&standings[best]), worst.map(shown).unwrap_or_default()]
        };
        cells.push(shown(&odds.gap()));
        cells
    }

    fn cells_of(&self, odds: &Odds) -> Vec<String> {
        let mut cells = if self.is_ranked { self.standings(odds) } else { Vec::new() };
        cells.extend(
            figures(odds, &self.extras)
                .map(|shown| shown.map(|(_, text)| text).unwrap_or_default()),
        );
        let none = || "none".to_owned();
        cells.push(odds.mean_turns().map_or_else(none, |mean| digits::mean(mean, odds.method())));
        let percentiles =
            odds.length().into_iter().flat_map(|it| [it.median(), it.p90(), it.p99()]);
        cells.extend(percentiles.map(|turns| turns.map_or_else(none, |turns| turns.to_string())));
        for (_, totals) in odds.spread().into_iter().flat_map(tables::spread_seats) {
            cells.extend([
                totals.percentile(50).map_or_else(none, |it| it.to_string()),
                tables::deviation(totals),
            ]);
        }
        cells
    }

    pub(super) fn text(&self) -> String {
        let rows = self.rows();
        let table = lined_up(&rows, &vec![Align::Right; rows[0].len()]);
        drop(rows);
        let summary = [Some(verdict(self.sweep)), choices(self.sweep), Some(method(self.sweep))];
        let summary: String = summary.into_iter().flatten().map(|line| line + "\n").collect();
        format!("{}\n\n{table}\n{summary}", title(self.sweep))
    }
}

/// Each extra's figure in one run, and its text. A seat that is not in the run has none.
fn figures<'a>(
    odds: &'a Odds,
    extras: &'a [Extra<'_>],
) -> impl Iterator<Item = Option<(Figure, String)>> {
    let endings: Map<&str, &Figure> = odds.endings().collect();
    let tallies: Vec<_> = odds.tallies().map(|(_, means)| means).collect();
    extras.iter().map(move |extra| match *extra {
        Extra::Ending(label) => {
            let chance =
                endings.get(label).map_or_else(|| odds.unlisted_ending(), |&it| it.clone());
            let text = digits::percent(&chance, odds.method());
            Some((chance, text))
        }
        Extra::Tally(_, number, seat) => {
            let mean = match seat {
                Some(seat) => tallies[number]?.get(seat)?.clone(),
                None => Figure::sum(tallies[number]?),
            };
            let text = digits::mean(&mean, odds.method());
            Some((mean, text))
        }
        Extra::Record(_, number, None) => {
            let mean = Record::mean(records_of(odds, number)?)?;
            let text = digits::mean(&mean, odds.method());
            Some((mean, text))
        }
        Extra::Record(_, number, Some(value)) => {
            let record = records_of(odds, number)?.iter().find(|it| it.value() == value);
            let times = record.map_or_else(|| odds.unlisted_ending(), |it| Figure::sum(it.seats()));
            let text = digits::per_hundred(&times, odds.method());
            Some((times, text))
        }
    })
}

fn records_of(odds: &Odds, label: usize) -> Option<&[Record]> {
    odds.records().nth(label)?.1
}

/// Finds out whether a figure varies from run to run: provably, or as it is shown.
#[derive(Clone, Default)]
struct Variation {
    first: Option<(Figure, String)>,
    varies: bool,
}

impl Variation {
    fn note(&mut self, shown: Option<(Figure, String)>) {
        match (&self.first, shown) {
            (None, shown) => self.first = shown,
            (Some((first, first_text)), Some((figure, text))) if !self.varies => {
                self.varies = *first_text != text
                    || figure.low() > first.high()
                    || figure.high() < first.low();
            }
            (Some(_), _) => {}
        }
    }
}

/// The game's title and the parameters that all runs share.
pub(super) fn title(sweep: &Sweep) -> String {
    let mut shared: Vec<_> = sweep.featured().params().collect();
    shared.retain(|(name, _)| !sweep.swept.iter().any(|swept| swept == name));
    for (_, odds) in sweep.solved() {
        let params: Set<_> = odds.params().collect();
        shared.retain(|param| params.contains(param));
    }
    let spelled = |param| match param {
        ("players", count) => counted(count, "player"),
        (name, value) => format!("{name}={value}"),
    };
    let colon = if shared.is_empty() { "" } else { ": " };
    let shared = shared.into_iter().map(spelled).collect::<Vec<_>>().join(", ");
    let after = sweep.solved().next().map(|(_, odds)| after(odds)).unwrap_or_default();
    format!("{}{colon}{shared}{after}", sweep.featured().title())
}

pub(super) fn verdict(sweep: &Sweep) -> String {
    if !sweep.solved().any(|(_, odds)| odds.has_standings() && tables::ranks_seats(odds)) {
        return "There are no wins and no mean points, so no setting is named the fairest."
            .to_owned();
    }
    let Some((fairest, odds)) = sweep.fairest().and_then(|run| Some((run, run.odds()?))) else {
        return "The number of players varies, so no setting is named the fairest.".to_owned();
    };
    let unit = if odds.measure() == Measure::Wins { "" } else { " points" };
    let gap = digits::standing(&odds.gap(), odds.method(), odds.measure()) + unit;
    let gap = format!("with a gap of {gap} between the best and worst seats");
    if sweep.is_level() {
        return match odds.sides {
            1 => "There are no rivals, so every setting is as fair as the next.".to_owned(),
            _ => format!("Every setting is as fair as the next, {gap}."),
        };
    }
    let verdict = format!("The fairest is {}, {gap}.", fairest.label());
    let others = sweep.contenders().filter(|other| other.place() != fairest.place());
    let alike = if sweep.is_precise() { "As fair" } else { "Too close to tell from it" };
    match listed(others.map(|other| other.label()), "and") {
        others if others.is_empty() => verdict,
        others => format!("{verdict}\n{alike}: {others}."),
    }
}

pub(super) fn choices(sweep: &Sweep) -> Option<String> {
    choices::manner(sweep.solved().map(|(_, odds)| odds))
}

/// How far the loosest run can be trusted.
pub(super) fn method(sweep: &Sweep) -> String {
    let looseness = |odds: &&Odds| (odds.largest_error().to_bits(), odds.method() != Method::Exact);
    match sweep.solved().map(|(_, odds)| odds).max_by_key(looseness) {
        Some(odds) if odds.method() == Method::Simulated => summary::method(odds),
        loosest => loosest.map(summary::precision).unwrap_or_default() + ".",
    }
}
