//! The axes and marks of a chart.

use crate::odds::Measure;
use crate::text::grouped;

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 280.0;
/// The plot's edges, inside the labels.
const LEFT: f64 = 56.0;
pub(super) const RIGHT: f64 = WIDTH - 12.0;
pub(super) const TOP: f64 = 24.0;
const BOTTOM: f64 = HEIGHT - 46.0;
const MOST_LABELS: usize = 20;

/// Text that stays text in HTML and SVG, in an attribute too.
pub(in crate::report::odds) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// What is written up the side.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Percent,
    Plain,
}

impl From<Measure> for Unit {
    fn from(measure: Measure) -> Self {
        if measure == Measure::Wins { Self::Percent } else { Self::Plain }
    }
}

/// A range that holds 0 and all the values, for bars to stand in.
pub(super) fn from_zero(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let (low, high) =
        values.into_iter().fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
    (low, if low < high { high } else { 1.0 })
}

/// Figures up the side, and evenly spaced places along the bottom.
pub(super) struct Plot {
    pub(super) svg: String,
    places: usize,
    low: f64,
    high: f64,
}

impl Plot {
    pub(super) fn new(
        name: &str,
        along: &str,
        labels: &[String],
        unit: Unit,
        (low, high): (f64, f64),
    ) -> Self {
        let mut steps = (-4..=40)
            .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| (digit * 10f64.powi(power), power)));
        // A double cannot count finer steps than its own last digits.
        let range = (high - low).max(1e-9 * high.abs());
        let (step, power) = steps.find(|(step, _)| range / step <= 6.0).unwrap_or((high - low, 0));
        let (first, last) = ((low / step).floor(), (high / step).ceil());
        let last = last.max(first + 1.0);
        let svg = format!(
            r#"<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{}">"#,
            escaped(name)
        );
        let mut plot = Self { svg, places: labels.len(), low: first * step, high: last * step };
        for value in (first as i64..=last as i64).map(|tick| tick as f64 * step) {
            plot.rule(value, "grid");
            let label = match unit {
                Unit::Percent => format!("{:.*}%", (-2 - power).max(0) as usize, 100.0 * value),
                Unit::Plain if power < 0 => format!("{:.*}", -power as usize, value),
                Unit::Plain if power < 5 => grouped(format!("{value:.0}")),
                Unit::Plain => format!("{}e{power}", (value / 10f64.powi(power)).round()),
            };
            plot.text(LEFT - 8.0, plot.y(value) + 4.0, "end", &label);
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

    pub(super) fn x(&self, place: usize) -> f64 {
        LEFT + (place as f64 + 0.5) * self.pitch()
    }

    pub(super) fn y(&self, value: f64) -> f64 {
        BOTTOM - (value - self.low) / (self.high - self.low) * (BOTTOM - TOP)
    }

    pub(super) fn text(&mut self, x: f64, y: f64, anchor: &str, text: &str) {
        self.svg += &format!(
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#,
            escaped(text)
        );
    }

    pub(super) fn rule(&mut self, value: f64, class: &str) {
        self.svg += &format!(r#"<path class="{class}" d="M{LEFT} {:.1}H{RIGHT}"/>"#, self.y(value));
    }

    pub(super) fn bar(&mut self, place: usize, value: f64, class: &str, tip: &str) {
        self.bar_of_group(place, (0, 1), value, class, tip);
    }

    /// One of several bars that stand side by side at a place.
    pub(super) fn bar_of_group(
        &mut self,
        place: usize,
        (number, count): (usize, usize),
        value: f64,
        class: &str,
        tip: &str,
    ) {
        let group = (0.8 * self.pitch()).min(90.0 * count as f64);
        let (width, y, base) =
            (group / count as f64, self.y(value), self.y(0f64.clamp(self.low, self.high)));
        self.rectangle(
            self.x(place) - group / 2.0 + number as f64 * width,
            width,
            (y, base),
            class,
            tip,
        );
    }

    /// A band from top to bottom.
    pub(super) fn highlight(&mut self, place: usize, class: &str, tip: &str) {
        let width = (0.8 * self.pitch()).min(90.0);
        self.rectangle(self.x(place) - width / 2.0, width, (TOP, BOTTOM), class, tip);
    }

    /// A line through the figure's margin of error, on such a bar.
    pub(super) fn whisker(
        &mut self,
        place: usize,
        (number, count): (usize, usize),
        low: f64,
        high: f64,
    ) {
        let group = (0.8 * self.pitch()).min(90.0 * count as f64);
        let x = self.x(place) + group * ((number as f64 + 0.5) / count as f64 - 0.5);
        let [low, high] = [low, high].map(|end| self.y(end.clamp(self.low, self.high)));
        self.svg += &format!(r#"<path class="whisker" d="M{x:.1} {low:.1}V{high:.1}"/>"#);
    }

    fn rectangle(&mut self, x: f64, width: f64, (y, base): (f64, f64), class: &str, tip: &str) {
        self.svg += &format!(
            r#"<rect class="{class}" x="{x:.2}" y="{:.2}" width="{width:.2}" height="{:.2}"><title>{}</title></rect>"#,
            y.min(base),
            (base - y).abs(),
            escaped(tip)
        );
    }

    pub(super) fn finish(self) -> String {
        self.svg + "</svg>"
    }
}
