//! Charts as SVG. The page's style sheet gives them their colours.

use super::{digits, histogram, summary};
use crate::odds::{Length, Odds};
use crate::odds::{Run, Sweep};
use crate::text::grouped;

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 280.0;
/// The plot's edges, inside the labels.
const LEFT: f64 = 56.0;
const RIGHT: f64 = WIDTH - 12.0;
const TOP: f64 = 24.0;
const BOTTOM: f64 = HEIGHT - 46.0;
const MOST_LABELS: usize = 20;
const HISTOGRAM_BARS: u64 = 60;
/// As many as the style sheet has.
const COLOURS: usize = 8;

/// Text that stays text in HTML and SVG, in an attribute too.
pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Chances up the side, and evenly spaced places along the bottom.
struct Plot {
    svg: String,
    places: usize,
    low: f64,
    high: f64,
}

impl Plot {
    fn new(name: &str, along: &str, labels: &[String], low: f64, high: f64) -> Self {
        let mut steps = (-4..=0)
            .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| (digit * 10f64.powi(power), power)));
        let (step, power) = steps.find(|(step, _)| (high - low) / step <= 6.0).unwrap_or((1.0, 0));
        let (first, last) = ((low / step).floor(), (high / step).ceil());
        let last = last.max(first + 1.0);
        let svg = format!(
            r#"<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{}">"#,
            escaped(name)
        );
        let mut plot = Self { svg, places: labels.len(), low: first * step, high: last * step };
        for chance in (first as i64..=last as i64).map(|tick| tick as f64 * step) {
            plot.rule(chance, "grid");
            let label = format!("{:.*}%", (-2 - power).max(0) as usize, 100.0 * chance);
            plot.text(LEFT - 8.0, plot.y(chance) + 4.0, "end", &label);
        }
        let longest = labels.iter().map(String::len).max().unwrap_or(0);
        let room = ((RIGHT - LEFT) as usize / (8 * longest + 12)).clamp(1, MOST_LABELS);
        for (place, label) in labels.iter().enumerate().step_by(labels.len().div_ceil(room).max(1))
        {
            plot.text(plot.x(place), BOTTOM + 18.0, "middle", label);
        }
        plot.text((LEFT + RIGHT) / 2.0, HEIGHT - 6.0, "middle", along);
        plot
    }

    fn pitch(&self) -> f64 {
        (RIGHT - LEFT) / self.places as f64
    }

    fn x(&self, place: usize) -> f64 {
        LEFT + (place as f64 + 0.5) * self.pitch()
    }

    fn y(&self, chance: f64) -> f64 {
        BOTTOM - (chance - self.low) / (self.high - self.low) * (BOTTOM - TOP)
    }

    fn text(&mut self, x: f64, y: f64, anchor: &str, text: &str) {
        self.svg += &format!(
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#,
            escaped(text)
        );
    }

    fn rule(&mut self, chance: f64, class: &str) {
        self.svg +=
            &format!(r#"<path class="{class}" d="M{LEFT} {:.1}H{RIGHT}"/>"#, self.y(chance));
    }

    fn bar(&mut self, place: usize, chance: f64, class: &str, tip: &str) {
        let (width, y) = ((0.8 * self.pitch()).min(90.0), self.y(chance));
        self.svg += &format!(
            r#"<rect class="{class}" x="{:.2}" y="{y:.2}" width="{width:.2}" height="{:.2}"><title>{}</title></rect>"#,
            self.x(place) - width / 2.0,
            BOTTOM - y,
            escaped(tip)
        );
    }

    fn finish(self) -> String {
        self.svg + "</svg>"
    }
}

/// A bar for each seat, and a line at the fair share.
pub(super) fn seats(odds: &Odds) -> String {
    let labels: Vec<String> = (0..odds.seats().len()).map(|seat| seat.to_string()).collect();
    let highest = odds.seats().iter().map(|share| share.value()).fold(0.0, f64::max);
    let highest = if highest > 0.0 { highest } else { 1.0 };
    let (mut plot, best) =
        (Plot::new("Each seat's wins", "Seat", &labels, 0.0, highest), summary::best_seats(odds));
    for (seat, share) in odds.seats().iter().enumerate() {
        let tip = format!("Seat {seat}: {}", digits::percent(share, odds.method()));
        plot.bar(
            seat,
            share.value(),
            if best.binary_search(&seat).is_ok() { "bar best" } else { "bar" },
            &tip,
        );
    }
    if odds.sides > 1 {
        plot.rule(summary::fair_share(odds).value(), "fair");
        plot.svg += &format!(r#"<path class="fair" d="M{} 9h28"/>"#, RIGHT - 124.0);
        plot.text(RIGHT, 13.0, "end", "fair share");
    }
    plot.finish()
}

/// `None` if no game ends.
pub(super) fn length(length: &Length) -> Option<String> {
    let bars = histogram::bars(length, HISTOGRAM_BARS);
    let highest = bars.iter().map(|bar| bar.chance.value()).reduce(f64::max)?;
    let labels: Vec<String> = bars.iter().map(|bar| grouped(bar.first)).collect();
    let mut plot = Plot::new("The chance of each length", "Turns", &labels, 0.0, highest);
    for (place, bar) in bars.iter().enumerate() {
        let tip = format!("{} turns: {}", bar.label, digits::percent(&bar.chance, length.method()));
        plot.bar(
            place,
            bar.chance.value(),
            if bar.label.ends_with("..") { "bar rest" } else { "bar" },
            &tip,
        );
    }
    Some(plot.finish())
}

/// A line for each seat across the settings.
pub(super) fn sweep(sweep: &Sweep) -> String {
    let values = |run: Run<'_>| Vec::from_iter(run.swept().iter().map(|it| it.1.to_string()));
    let labels: Vec<String> = sweep.runs().map(|run| values(run).join(", ")).collect();
    let shares =
        || sweep.solved().flat_map(|(_, odds)| odds.seats().iter().map(|share| share.value()));
    let (low, high) = (shares().fold(1.0, f64::min), shares().fold(0.0, f64::max));
    let mut plot =
        Plot::new("Each seat's wins at each setting", &sweep.swept.join(", "), &labels, low, high);
    if let Some(place) = sweep.marked() {
        plot.bar(place, plot.high, "fairest", "The fairest setting");
        plot.text(plot.x(place), TOP - 8.0, "middle", "fairest");
    }
    let seats = sweep.solved().map(|(_, odds)| odds.seats().len()).max().unwrap_or(0);
    for seat in 0..seats {
        let (mut line, mut dots) = (Vec::new(), String::new());
        for (run, odds) in sweep.runs().filter_map(|run| Some((run, run.odds()?))) {
            let Some(share) = odds.seats().get(seat) else { continue };
            let (label, x, y) = (run.label(), plot.x(run.place()), plot.y(share.value()));
            let tip = escaped(&format!(
                "{label}, seat {seat}: {}",
                digits::percent(share, odds.method())
            ));
            line.push(format!("{x:.1},{y:.1}"));
            dots +=
                &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3"><title>{tip}</title></circle>"#);
        }
        plot.svg += &format!(
            r#"<g class="c{}"><polyline points="{}"/>{dots}</g>"#,
            seat % COLOURS,
            line.join(" ")
        );
    }
    let key = |seat| format!(r#"<span class="c{seat}">Seat {seat}</span>"#);
    let keys: String = (0..seats).filter(|_| seats <= COLOURS).map(key).collect();
    format!(r#"{}<p class="key">{keys}</p>"#, plot.finish())
}
