//! What a simulation would take, from a trial of a few games.

use super::simulator::{Setup, Simulator};
use super::totals::Totals;
use crate::odds::model::columns::Columns;
use crate::odds::query::Query;
use crate::odds::solve::search::STEPS_A_PLAYOUT;
use crate::random::Random;

/// A trial stops after this many games or steps.
const TRIAL_GAMES: u64 = 64;
const TRIAL_STEPS: u64 = 30_000_000;

/// How many times as much a playout costs with secrets, for its world and its views.
const COST_OF_SECRETS: u64 = 4;

/// The sizes of search that are suggested, from the usual one down.
pub(crate) const PLAYOUT_COUNTS: [u64; 7] = [1_000, 500, 200, 100, 50, 20, 10];

/// The steps of one game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    plain: u64,
    /// What each playout adds, if every player whose style is not fixed searches.
    a_playout: u64,
}

impl Cost {
    /// `None` if the trial shows that a simulation would not answer.
    pub(crate) fn of(query: &Query<'_>) -> Option<Self> {
        let (columns, roots) =
            (&Columns::new(query, query.game.players(), true), query.roots.len());
        query.control.check_cancelled().ok()?;
        query.control.ledger().foresee(roots.saturating_mul(3 * Totals::bytes(columns))).ok()?;
        let setup =
            Setup { query, columns, root: 0, solved: None, table: None, wants_length: false };
        let mut simulator = Simulator::new(setup, Random::new(0)).ok()?;
        simulator.begin_trial(TRIAL_STEPS);
        let (mut batch, mut games) = (Totals::new(columns), 0);
        while games < TRIAL_GAMES && simulator.steps() < TRIAL_STEPS {
            simulator.play(&mut batch).ok()?;
            games += 1;
        }
        // A game and a playout also start from a copy of the cells, and a game adds to every column.
        let (cells, trial) = (query.origin.cells().len() as u64, simulator.trial?);
        let plain = simulator.steps() / games + cells + columns.len() as u64;
        let playouts = trial.steps_after_decisions + trial.decisions * (STEPS_A_PLAYOUT + cells);
        let playouts = playouts * if query.needs_histories() { COST_OF_SECRETS } else { 1 };
        let [plain, a_playout] =
            [plain, playouts / games].map(|it| it.saturating_mul(roots as u64));
        Some(Self { plain, a_playout })
    }

    /// With searches of this many playouts.
    pub(crate) fn steps(self, playouts: u64) -> u64 {
        self.a_playout.saturating_mul(playouts).saturating_add(self.plain)
    }

    /// Whether any player met a choice that their style does not fix.
    pub(crate) fn has_decisions(self) -> bool {
        self.a_playout > 0
    }
}
