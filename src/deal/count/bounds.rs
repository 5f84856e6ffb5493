//! Proven bounds on the number of solutions.
//!
//! It takes an instance that has a solution, and gives a lower and an upper bound. Most upper bounds
//! come from counting with some rules dropped. Latin rectangles have closer ones, from Bregman's and
//! van der Waerden's bounds on the permanent. Every number here is a natural logarithm.

use crate::deal::model::Instance;

/// Covers the rounding of the sums below.
const SAFETY: f64 = 1e-9;

/// The logarithms of the lower and the upper bound.
pub(crate) fn log_bounds(instance: &Instance) -> (f64, f64) {
    let logs = LogFactorials::up_to(instance.choices().max(instance.players).max(instance.rounds));
    // Each player by themselves.
    let of_player = |player: u32| {
        let open = instance.open_of(player).count();
        let allowed = instance.choices() as usize - instance.bans.listed(player).len();
        match instance.quotas {
            Some(_) => open as f64 * (allowed as f64).ln(),
            None => logs.falling(allowed, open),
        }
    };
    let (mut low, mut high) = (0.0, (0..instance.players).map(of_player).sum::<f64>());
    // Each round by itself.
    if instance.quotas.is_none() && instance.places.iter().all(|&places| places == 1) {
        let items = instance.items() as usize;
        let of_round = |round| logs.falling(items, instance.open_in(round).count());
        high = high.min((0..instance.rounds).map(of_round).sum());
    }
    if instance.is_latin_rectangle() {
        let (least, most) = of_latin_rectangle(instance, &logs);
        (low, high) = (least, high.min(most));
    }
    (low * (1.0 - SAFETY), high * (1.0 + SAFETY))
}

/// The ways to add a row of full width are the permanent of a 0-1 matrix, whose every line has a 1
/// for each item that a column still lacks. A narrower rectangle extends to full width in at least
/// one way, and in at most `most_extensions`.
fn of_latin_rectangle(instance: &Instance, logs: &LogFactorials) -> (f64, f64) {
    let rows = instance.players.min(instance.rounds) as usize;
    let columns = instance.players.max(instance.rounds) as usize;
    let (items, n) = (instance.items() as usize, f64::from(instance.items()));
    let lacking = || (0..rows).map(|row| items - row);
    let van_der_waerden: f64 = lacking().map(|k| n * (k as f64 / n).ln() + logs.0[items]).sum();
    let bregman = lacking().map(|k| logs.0[k] * n / k as f64).sum();
    let most_extensions = ((items - columns) as f64 * logs.falling(items, rows))
        .min(rows as f64 * logs.0[items - columns]);
    ((van_der_waerden - most_extensions).max(0.0), bregman)
}

/// The logarithms of 0!, 1!, 2! and so on.
struct LogFactorials(Vec<f64>);

impl LogFactorials {
    fn up_to(largest: u32) -> Self {
        let logs = (0..=largest).scan(0.0, |log, n| {
            *log += f64::from(n.max(1)).ln();
            Some(*log)
        });
        Self(logs.collect())
    }

    /// The ways to pick `count` of `from` things in order.
    fn falling(&self, from: usize, count: usize) -> f64 {
        self.0[from] - self.0[from.saturating_sub(count)]
    }
}
