//! The simulation to suggest for a game that is too large to solve.

use super::simulator::{Simulator, Totals};
use crate::odds::model::columns::Columns;
use crate::odds::query::{Query, Root};
use crate::random::Random;
use crate::wording::{Message, Term, message};

/// A trial stops after this many games or steps.
const TRIAL_GAMES: u64 = 64;
const TRIAL_STEPS: u64 = 30_000_000;
/// The steps of a suggested simulation, which take some seconds.
const STEPS: u64 = 2_000_000_000;
/// Numbers of games, how each is typed, and a margin that covers its widest interval.
const SIZES: [(u64, &str, &str); 5] = [
    (1_000_000, "1e6", "0.2%"),
    (100_000, "1e5", "0.5%"),
    (10_000, "1e4", "2%"),
    (1_000, "1000", "5%"),
    (100, "100", "14%"),
];

/// Tells the user that exploring will take long, and what would be quicker.
pub(crate) fn note_large_game(query: &Query<'_>) {
    let advice = advice(query).unwrap_or_else(|| "try smaller parameters".into());
    query.control.note(message!["this game is large, and may take long; ", advice]);
}

/// The simulation to ask for, and what it would give. `None` if a trial shows that a simulation
/// would not answer either.
pub(crate) fn advice(query: &Query<'_>) -> Option<Message> {
    let options = query.roots.iter().filter(|root| matches!(root, Root::Origin(Some(_))));
    let steps_a_game = steps_a_game(query)?.saturating_mul(1 + options.count() as u64);
    let fits = |&(games, ..): &(u64, _, _)| games <= STEPS / steps_a_game;
    let (_, games, margin) = SIZES.into_iter().find(fits).unwrap_or(SIZES[SIZES.len() - 1]);
    let answer = format!(" would answer to within {margin} in next to no memory");
    Some(if query.game.has_choices() && query.styles.need_solving() {
        message![Term::Simulate.with([games, "random"]), answer, ", though for random choices"]
    } else {
        message![Term::Simulate.with([games]), answer]
    })
}

fn steps_a_game(query: &Query<'_>) -> Option<u64> {
    let columns = Columns::new(query, query.game.players(), true);
    query.control.check_cancelled().ok()?;
    query
        .control
        .ledger()
        .foresee(query.roots.len().saturating_mul(3 * Totals::bytes(&columns)))
        .ok()?;
    let mut simulator = Simulator::new(query, &columns, None, None, Random::new(0), false);
    simulator.trial_steps = Some(TRIAL_STEPS);
    let (mut batch, mut games) = (Totals::new(&columns), 0);
    while games < TRIAL_GAMES && simulator.steps < TRIAL_STEPS {
        simulator.play(&mut batch).ok()?;
        games += 1;
    }
    // Each game also starts from a copy of the cells, and adds to every column.
    Some(simulator.steps / games + (query.origin.cells().len() + columns.len()) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::figure::Figure;

    #[test]
    fn each_margin_covers_the_widest_interval() {
        for (games, _, margin) in SIZES {
            let margin: f64 = margin.trim_end_matches('%').parse().unwrap();
            let errors =
                (0..=50).map(|part| Figure::proportion((games / 100 * part) as f64, games).error());
            assert!(100.0 * errors.fold(0.0, f64::max) <= margin, "{games}");
        }
    }
}
