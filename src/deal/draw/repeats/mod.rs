//! Draws a deal in which repeats cannot be avoided, so that each player's items come evenly and far
//! apart.
//!
//! It takes an instance that has no solution, and the roster for its history. It gives cells that
//! keep every rule but the one against repeats. This is a heuristic: the spread is not proven best.
//!
//! 1. As many of the first rounds as possible are drawn with no repeat.
//! 2. A [`Spreader`] deals the rest.
//! 3. If that breaks the quotas of turns off, [`offs`] fixes those first, and it is dealt again.

mod costs;
mod offs;
mod spread;

use std::sync::Arc;

use self::spread::{AssignmentSolver, STEPS_A_COST, Spreader};
use super::chain;
use crate::deal::input::roster::Roster;
use crate::deal::math::transport;
use crate::deal::model::Instance;
use crate::deal::solve::{self, Infeasibility};
use crate::error::{Cause, Result};
use crate::limits::{Limit, REPEAT_PAIRS, REPEAT_STEPS};
use crate::random::Random;
use crate::work::Control;

/// Whether the given cells repeat one another, or history.
pub(super) fn has_given_repeats(instance: &Instance) -> bool {
    (0..instance.players).any(|player| {
        let mut items: Vec<u32> =
            instance.row(player).iter().copied().filter(|&item| item < instance.off()).collect();
        items.sort_unstable();
        items.windows(2).any(|pair| pair[0] == pair[1])
            || items.iter().any(|&item| !instance.allows(player, item))
    })
}

/// Whether the sizes alone show that repeats are needed.
pub(super) fn are_certain(instance: &Instance) -> bool {
    let has_too_many = |player| instance.open_of(player).count() > instance.items() as usize;
    instance.quotas.is_none() && (0..instance.players).any(has_too_many)
}

/// Fails if the instance is too large to spread repeats over.
pub(super) fn require_within_limits(instance: &Instance) -> Result<()> {
    let (players, choices) = (u64::from(instance.players), u64::from(instance.choices()));
    let later_rounds = longest_prefix(instance)..instance.rounds;
    let later_cells: usize = later_rounds.map(|round| instance.open_in(round).count()).sum();
    let steps = later_cells as u64 * choices * STEPS_A_COST as u64;
    let has_a_solver = AssignmentSolver::for_size(instance) == AssignmentSolver::Hungarian
        || choices <= transport::MOST_ITEMS.into();
    if !has_a_solver || players * choices > REPEAT_PAIRS || steps > REPEAT_STEPS {
        return Err(Limit::Repeats.into_error());
    }
    Ok(())
}

pub(super) fn draw(
    roster: &Roster,
    strict: &Instance,
    random: &mut Random,
    control: &Control,
) -> Result<Vec<u32>> {
    require_within_limits(strict)?;
    // From here on, history has a cost and is no ban.
    let bans = roster.bans_without_history();
    let relaxed = Instance { bans: Arc::new(bans), ..strict.clone() };
    let prefix = prefix_without_repeats(strict, random, control)?;
    let cells = Spreader::new(roster, &relaxed, prefix, control).deal(random)?;
    let dealt = Instance { cells, ..relaxed.clone() };
    if dealt.keeps_quotas() {
        return Ok(dealt.cells);
    }

    // Absences or bans have put the turns off out of step.
    let explain = |certificate| solve::explain(&certificate, roster, &relaxed, control);
    let draft = if relaxed.constraints.pro_rata { &dealt.cells[..] } else { &[] };
    let cells = offs::place_offs(&relaxed, draft, control)?;
    let pinned = Instance { cells: cells.ok_or_else(|| explain(Infeasibility::Offs))?, ..dealt };
    let dealt = Spreader::new(roster, &pinned, pinned.cells.clone(), control).deal(random);
    control.check_cancelled()?;
    // A failure now may be due to where the turns off were put, and so proves nothing.
    dealt.or_else(|_| match offs::certificate(&relaxed, control)? {
        Some(certificate) => Err(explain(certificate)),
        None => Err(Limit::DealSearch.into_error()),
    })
}

/// The most rounds that could go without a repeat. With turns off, that can be more than there are
/// items. Shares of the duties are for the whole deal, and say nothing of its first rounds alone.
fn longest_prefix(instance: &Instance) -> u32 {
    match instance.quotas {
        Some(_) if instance.constraints.pro_rata => 0,
        Some(_) => instance.rounds.min(instance.items().max(instance.players)),
        None => instance.rounds.min(instance.items()),
    }
}

/// The cells, with as many of the first rounds filled as a quick search can without a repeat. It
/// tries the longest, and then bisects.
fn prefix_without_repeats(
    instance: &Instance,
    random: &mut Random,
    control: &Control,
) -> Result<Vec<u32>> {
    let mut cells = instance.cells.clone();
    let longest = longest_prefix(instance);
    let (mut possible, mut impossible, mut rounds) = (0, longest + 1, longest);
    while possible + 1 < impossible {
        let shorter = Arc::new(instance.shortened(rounds));
        let is_sound = !has_given_repeats(&shorter) && shorter.keeps_quotas();
        if is_sound && let Some(start) = solve::find_quickly(&shorter, random, control) {
            let mixed = chain::metropolis(&shorter, &start, random, control)?;
            let rows = cells.chunks_mut(instance.rounds as usize);
            for (row, prefix) in rows.zip(mixed.chunks(rounds as usize)) {
                row[..prefix.len()].copy_from_slice(prefix);
            }
            possible = rounds;
        } else {
            impossible = rounds;
        }
        rounds = possible.midpoint(impossible);
    }
    Ok(cells)
}
