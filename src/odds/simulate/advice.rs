//! The simulation to suggest for a game that is too large to solve.

use super::batch::{Batch, Player};
use crate::odds::columns::Columns;
use crate::odds::setting::{Root, Setting};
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

/// The options to type, and what they would give. `None` if a trial shows that a simulation would
/// not answer either.
pub(in crate::odds) fn advice(setting: &Setting<'_>) -> Option<Message> {
    let options = setting.roots.iter().filter(|root| matches!(root, Root::Origin(Some(_))));
    let steps_a_game = steps_a_game(setting)?.saturating_mul(1 + options.count() as u64);
    let fits = |&(games, ..): &(u64, _, _)| games <= STEPS / steps_a_game;
    let (_, games, margin) = SIZES.into_iter().find(fits).unwrap_or(SIZES[SIZES.len() - 1]);
    let answer = format!(" would answer to within {margin} in next to no memory");
    Some(if setting.game.has_choices() && setting.random.contains(&false) {
        message![Term::Simulate.with([games, "random"]), answer, ", though for random choices"]
    } else {
        message![Term::Simulate.with([games]), answer]
    })
}

fn steps_a_game(setting: &Setting<'_>) -> Option<u64> {
    let columns = Columns::new(setting, setting.game.players(), true);
    setting.control.check(setting.roots.len().saturating_mul(3 * Batch::bytes(&columns))).ok()?;
    // A race's setting follows one player, and a simulation all of them.
    let setting = setting.with_roots(vec![Root::Origin(None)], false);
    let mut player = Player::new(&setting, &columns, None, None, Random::new(0), false);
    player.trial_steps = Some(TRIAL_STEPS);
    let (mut batch, mut games) = (Batch::new(&columns), 0);
    while games < TRIAL_GAMES && player.steps < TRIAL_STEPS {
        player.play(&mut batch).ok()?;
        games += 1;
    }
    // Each game also starts from a copy of the cells, and adds to every column.
    Some(player.steps / games + (setting.origin.cells().len() + columns.len()) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::simulate::proportion;

    #[test]
    fn each_margin_covers_the_widest_interval() {
        for (games, _, margin) in SIZES {
            let margin: f64 = margin.trim_end_matches('%').parse().unwrap();
            let errors =
                (0..=50).map(|part| proportion((games / 100 * part) as f64, games).error());
            assert!(100.0 * errors.fold(0.0, f64::max) <= margin, "{games}");
        }
    }
}
