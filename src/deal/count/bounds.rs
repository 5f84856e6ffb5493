//! Proven bounds on the number of deals, as natural logarithms.

use crate::deal::puzzle::Puzzle;

/// Covers the rounding of the sums below.
const SAFETY: f64 = 1e-9;

/// There must be at least one deal.
pub(in crate::deal) fn logs(puzzle: &Puzzle) -> (f64, f64) {
    let largest = puzzle.choices().max(puzzle.players).max(puzzle.rounds);
    let factorials: Vec<f64> = (0..=largest)
        .scan(0.0, |log, n| {
            *log += f64::from(n.max(1)).ln();
            Some(*log)
        })
        .collect();
    let falling =
        |from: usize, count: usize| factorials[from] - factorials[from.saturating_sub(count)];
    let of_player = |player: u32| {
        let (open, allowed) = (
            puzzle.open_of(player).count(),
            puzzle.choices() as usize - puzzle.bans.listed(player).len(),
        );
        if puzzle.offs.is_some() {
            open as f64 * (allowed as f64).ln()
        } else {
            falling(allowed, open)
        }
    };
    let (mut low, mut high) = (0.0, (0..puzzle.players).map(of_player).sum::<f64>());
    if puzzle.offs.is_none() && puzzle.places.iter().all(|&places| places == 1) {
        let items = puzzle.items() as usize;
        high = high.min(
            (0..puzzle.rounds).map(|round| falling(items, puzzle.open_in(round).count())).sum(),
        );
    }
    if puzzle.is_plain() {
        let [rows, columns] =
            [puzzle.players.min(puzzle.rounds), puzzle.players.max(puzzle.rounds)]
                .map(|n| n as usize);
        let (items, n) = (puzzle.items() as usize, f64::from(puzzle.items()));
        // A next row of full width is a permanent, between van der Waerden's bound and Bregman's.
        let options = || (0..rows).map(|row| items - row);
        let full_width: f64 =
            options().map(|left| n * (left as f64 / n).ln() + factorials[items]).sum();
        let most_extensions = ((items - columns) as f64 * falling(items, rows))
            .min(rows as f64 * factorials[items - columns]);
        low = (full_width - most_extensions).max(0.0);
        high = high.min(options().map(|left| factorials[left] * n / left as f64).sum());
    }
    (low * (1.0 - SAFETY), high * (1.0 + SAFETY))
}
