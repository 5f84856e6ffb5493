//! Charts as SVG. The page's style sheet gives them their colours.

mod plot;

pub(super) use self::plot::escaped;
use self::plot::{Plot, RIGHT, TOP, Unit, from_zero};
use super::histogram::{self, Bar};
use super::{digits, summary};
use crate::odds::{
    Comparison, Distribution, Figure, Length, Measure, Method, Odds, Record, Run, Sweep,
};
use crate::text::grouped;

const HISTOGRAM_BARS: u64 = 60;
/// Past this many recorded values, neighbours share a bar.
const MOST_RECORD_BARS: usize = 250;
/// As many as the style sheet has.
const COLOURS: usize = 8;

/// What the seats are ranked by, as in "each seat's *wins*".
fn stakes(odds: &Odds) -> String {
    odds.points()
        .filter(|_| odds.has_standings())
        .map_or("wins".to_owned(), |it| format!("mean {}", it.tally()))
}

/// Names each colour, if there are enough for all.
fn key(names: impl ExactSizeIterator<Item = String>) -> String {
    let fits = names.len() <= COLOURS;
    let key = |(number, name): (usize, String)| {
        format!(r#"<span class="c{number}">{}</span>"#, escaped(&name))
    };
    format!(
        r#"<p class="key">{}</p>"#,
        names.enumerate().filter(|_| fits).map(key).collect::<String>()
    )
}

/// A bar for each seat, and a line at the fair share.
pub(super) fn seats(odds: &Odds) -> String {
    let (standings, measure, best) = (odds.standings(), odds.measure(), summary::best_seats(odds));
    let labels: Vec<String> = (0..standings.len()).map(|seat| seat.to_string()).collect();
    let (name, range) =
        (format!("Each seat's {}", stakes(odds)), from_zero(standings.iter().map(Figure::value)));
    let mut plot = Plot::new(&name, "Seat", &labels, measure.into(), range);
    for (seat, figure) in standings.iter().enumerate() {
        let tip = format!("Seat {seat}: {}", digits::standing(figure, odds.method(), measure));
        let class = if best.binary_search(&seat).is_ok() { "bar best" } else { "bar" };
        plot.bar(seat, figure.value(), class, &tip);
    }
    if odds.sides > 1 {
        plot.rule(summary::fair_share(odds).value(), "fair");
        plot.svg += &format!(r#"<path class="fair" d="M{} 9h28"/>"#, RIGHT - 124.0);
        plot.text(
            RIGHT,
            13.0,
            "end",
            if measure == Measure::Wins { "fair share" } else { "mean of all" },
        );
    }
    plot.finish()
}

/// `None` if there are no bars.
fn of_bars(
    name: &str,
    along: &str,
    bars: &[Bar],
    method: Method,
    tip: impl Fn(&str) -> String,
) -> Option<String> {
    let label = |bar: &Bar| {
        if bar.label.starts_with("..") { bar.label.clone() } else { grouped(bar.first) }
    };
    let labels: Vec<String> = bars.iter().map(label).collect();
    let range = from_zero(bars.iter().map(|bar| bar.chance.value()));
    let mut plot =
        (!bars.is_empty()).then(|| Plot::new(name, along, &labels, Unit::Percent, range))?;
    for (place, bar) in bars.iter().enumerate() {
        let tip = format!("{}: {}", tip(&bar.label), digits::percent(&bar.chance, method));
        plot.bar(place, bar.chance.value(), if bar.is_open() { "bar rest" } else { "bar" }, &tip);
    }
    Some(plot.finish())
}

/// `None` if no game ends.
pub(super) fn length(length: &Length) -> Option<String> {
    let bars = histogram::of_lengths(length, HISTOGRAM_BARS);
    of_bars("The chance of each length", "Turns", &bars, length.method(), |it| {
        format!("{it} turns")
    })
}

/// `None` if no game ends.
pub(super) fn spread(along: &str, totals: &Distribution, method: Method) -> Option<String> {
    let bars = histogram::of_totals(totals, HISTOGRAM_BARS);
    of_bars(&format!("The chance of each total: {along}"), along, &bars, method, str::to_owned)
}

/// The times in 100 games that each value is recorded, for all seats together.
pub(super) fn records(label: &str, records: &[Record], method: Method) -> Option<String> {
    let groups = || records.chunks(records.len().div_ceil(MOST_RECORD_BARS).max(1));
    let times: Vec<Figure> =
        groups().map(|it| Figure::sum(it.iter().flat_map(Record::seats))).collect();
    let labels: Vec<String> = groups().map(|group| group[0].value().to_owned()).collect();
    let range = from_zero(times.iter().map(|mean| 100.0 * mean.value()));
    let name = format!("Times in 100 games: {label}");
    let mut plot =
        (!records.is_empty()).then(|| Plot::new(&name, label, &labels, Unit::Plain, range))?;
    for (place, (group, mean)) in groups().zip(&times).enumerate() {
        let values = match group {
            [first, .., last] => format!("{} to {}", first.value(), last.value()),
            _ => labels[place].clone(),
        };
        let tip = format!("{values}: {} in 100 games", digits::per_hundred(mean, method));
        plot.bar(place, 100.0 * mean.value(), "bar", &tip);
    }
    Some(plot.finish())
}

/// For each table, a bar for each style that one player at it can have.
pub(super) fn comparison(comparison: &Comparison) -> String {
    let (styles, measure) = (comparison.styles(), comparison.measure);
    let names: Vec<String> = styles.iter().map(ToString::to_string).collect();
    let is_alone = comparison.players == 1;
    let results = comparison.pairings.iter().flatten().map(|pairing| &pairing.result);
    let (low, high) =
        from_zero(results.flat_map(|it| [it.value() - it.error(), it.value() + it.error()]));
    let range = if measure == Measure::Wins { (0.0, high.min(1.0)) } else { (low, high) };
    let along = if is_alone { "Style" } else { "The style of the other players" };
    let mut plot = Plot::new("Each style's results", along, &names, measure.into(), range);
    for (one, row) in comparison.pairings.iter().enumerate() {
        for (among, pairing) in
            row.iter().enumerate().filter(|&(among, _)| !is_alone || among == one)
        {
            let (result, group) =
                (&pairing.result, if is_alone { (0, 1) } else { (one, styles.len()) });
            let table = if is_alone { String::new() } else { format!(" among {}", names[among]) };
            let tip = format!(
                "{}{table}: {}",
                names[one],
                digits::standing(result, pairing.method, measure)
            );
            plot.bar_of_group(
                among,
                group,
                result.value(),
                &format!("tint c{}", one % COLOURS),
                &tip,
            );
            if pairing.method == Method::Simulated {
                plot.whisker(
                    among,
                    group,
                    result.value() - result.error(),
                    result.value() + result.error(),
                );
            }
        }
    }
    plot.finish() + &key(names.into_iter())
}

/// A line for each seat across the settings. If several parameters vary, a line follows only the last
/// of them, and breaks where another changes.
pub(super) fn sweep(sweep: &Sweep) -> String {
    let values = |run: Run<'_>| Vec::from_iter(run.swept().iter().map(|it| it.1.to_string()));
    let labels: Vec<String> = sweep.runs().map(|run| values(run).join(", ")).collect();
    let ranked = || sweep.solved().filter(|(_, odds)| odds.has_standings());
    let values = || ranked().flat_map(|(_, odds)| odds.standings().iter().map(Figure::value));
    let Some(((_, first), range)) =
        ranked().next().zip(values().reduce(f64::min).zip(values().reduce(f64::max)))
    else {
        return String::new();
    };
    let name = format!("Each seat's {} at each setting", stakes(first));
    let mut plot =
        Plot::new(&name, &sweep.swept.join(", "), &labels, first.measure().into(), range);
    if let Some(place) = sweep.marked() {
        plot.highlight(place, "fairest", "The fairest setting");
        plot.text(plot.x(place), TOP - 8.0, "middle", "fairest");
    }
    let seats = sweep.solved().map(|(_, odds)| odds.seats().len()).max().unwrap_or(0);
    for seat in 0..seats {
        let (mut points, mut dots) = (Vec::new(), String::new());
        for (run, odds) in sweep.runs().filter_map(|run| Some((run, run.odds()?))) {
            let Some(share) = odds.standings().get(seat).filter(|_| odds.has_standings()) else {
                continue;
            };
            let (label, x, y) = (run.label(), plot.x(run.place()), plot.y(share.value()));
            let tip = escaped(&format!(
                "{label}, seat {seat}: {}",
                digits::standing(share, odds.method(), odds.measure())
            ));
            let mut others = run.swept();
            others.pop();
            points.push((others, format!("{x:.1},{y:.1}")));
            dots +=
                &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3"><title>{tip}</title></circle>"#);
        }
        let line = |points: &[(_, String)]| {
            let points = Vec::from_iter(points.iter().map(|(_, point)| point.as_str()));
            format!(r#"<polyline points="{}"/>"#, points.join(" "))
        };
        let lines: String = points.chunk_by(|a, b| a.0 == b.0).map(line).collect();
        plot.svg += &format!(r#"<g class="c{}">{lines}{dots}</g>"#, seat % COLOURS);
    }
    plot.finish() + &key((0..seats).map(|seat| format!("Seat {seat}")))
}
