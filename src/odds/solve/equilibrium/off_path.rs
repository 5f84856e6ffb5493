//! Sound play at the sets that an equilibrium never leads to.
//!
//! Almost anything there leaves it an equilibrium, even resigning a won game. But that is where a
//! person who has slipped, or wants to punish a slip, looks for advice.

use super::cfr::{Minimiser, Variant, steps_an_iteration};
use super::profile::Profile;
use super::search::Found;
use super::sequence_form::Payoffs;
use crate::error::Result;
use crate::work::Control;

/// A set that is reached less often than this is off the path.
const LEAST_REACH: f64 = 1e-9;
/// The iterations are a part of those that the equilibrium took, but in a small game this many.
const ITERATIONS: u64 = 4_000;
const STEPS: u64 = 8_000_000;
const RAREST_OPTION: f64 = 1e-3;
const MOST_REVISIONS: usize = 16;

/// Solves those sets again, for players who make any slip as rarely as any other. The gap stays
/// within `most_gap`. `chances` has the game with a utility of 1 everywhere.
pub(super) fn refine(
    found: Found,
    most_gap: f64,
    [payoffs, chances]: [&Payoffs<'_, f64>; 2],
    control: &Control,
) -> Result<Profile> {
    let (form, old) = (payoffs.form, found.profile);
    let on_path = |reaches: Vec<f64>| reaches.into_iter().map(|it| it >= LEAST_REACH).collect();
    let is_on_path: Vec<Vec<bool>> = old.reaches(chances).into_iter().map(on_path).collect();
    if is_on_path.iter().flatten().all(|&it| it) {
        return Ok(old);
    }
    let mut start = Profile::in_proportion(form, 0.0, |_, _| 1.0);
    start.copy_from(&old, form, |player, set| is_on_path[player][set]);
    let mut minimiser = Minimiser::new(Variant::Discounted, payoffs, &start);
    minimiser.is_fixed = &is_on_path;
    let iterations =
        ITERATIONS.min(STEPS / steps_an_iteration(form)).max(found.iterations / 4).max(32);
    minimiser.advance_to(iterations, control);
    let mut new = minimiser.average().without_rare_options(form, RAREST_OPTION);
    new.copy_from(&old, form, |player, set| is_on_path[player][set]);

    // What is best against a random slip can invite a chosen one. Wherever that leads, the old play deterred it.
    for _ in 0..MOST_REVISIONS {
        control.check_cancelled()?;
        let mut regrets = form.deciders().into_iter().zip(new.regrets(payoffs));
        let Some((tempted, _)) = regrets.find(|&(_, regret)| regret > most_gap) else {
            return Ok(new);
        };
        let mut straying = new.clone();
        straying.respond(tempted, payoffs);
        let reaches = straying.reaches(chances);
        new.copy_from(&old, form, |player, set| player != tempted && reaches[player][set] > 0.0);
    }
    Ok(old)
}
