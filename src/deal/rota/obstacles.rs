//! Reasons that can be seen by counting why the rules have no solution.

use std::sync::Arc;

use super::rules::Rules;
use crate::deal::input::roster::Roster;
use crate::deal::model::{AWAY, Cell, Instance};
use crate::deal::solve::{self, Infeasibility};
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::limits::Limit;
use crate::text::{counted, printable};
use crate::work::Control;

/// Fails if the gap or the balance is ruled out by the sizes.
pub(super) fn require_right_sizes(roster: &Roster, instance: &Instance) -> Result<()> {
    let (all, ways) = instance.successions();
    let reason = match instance.constraints.balanced && !all.is_multiple_of(ways) {
        true => Some(format!(
            "the players go from one item to the next {}, which cannot be shared equally among the {} in which one of {} can follow another",
            counted(all, "time"),
            counted(ways, "way"),
            counted(instance.items(), "item"),
        )),
        false => too_few_for_the_gap(roster, instance),
    };
    reason.map_or(Ok(()), |reason| Err(Error::new(ErrorKind::Impossible, reason)))
}

/// Within one more round than the gap, every duty needs a player of its own.
fn too_few_for_the_gap(roster: &Roster, instance: &Instance) -> Option<String> {
    let span = Some(instance.constraints.gap.saturating_add(1).min(instance.rounds))
        .filter(|&it| it > 1)?;
    let duties_in = |round: u32| u64::from(instance.on_duty(round));
    // The round after each player's latest, and how many are present in the rounds in hand.
    let (mut until, mut duties) = (vec![0; instance.players as usize], 0);
    (0..instance.rounds).find_map(|last| {
        for (player, until) in (0..).zip(&mut until) {
            *until = if instance.given(Cell { round: last, player }) == AWAY { *until } else { last + 1 };
        }
        duties += duties_in(last);
        let first = (last + 1).checked_sub(span)?;
        let (players, wanted) = (until.iter().filter(|&&until| until > first).count() as u64, duties);
        duties -= duties_in(first);
        let [from, to] = [first, last].map(|it| printable(&roster.headings[roster.history + it as usize]));
        (wanted > players).then(|| {
            let (gap, players) = (counted(instance.constraints.gap, "round"), counted(players, "player"));
            format!("with {gap} off between duties, {from} to {to} need {wanted} different players, but have {players}")
        })
    })
}

/// The error for a round whose bans and loads do not go together.
pub(super) fn in_round(roster: &Roster, rules: &Rules, round: u32, control: &Control) -> Error {
    let instance = &*rules.instance;
    let places = Vec::from_iter((0..instance.items()).map(|item| instance.load(round, item)[1]));
    let cells =
        (0..instance.players).map(|player| instance.given(Cell { round, player })).collect();
    let alone = Instance::new(
        instance.players,
        &places,
        cells,
        Arc::clone(&instance.bans),
        instance.constraints,
    );
    let certificate = match solve::in_first_round(&Arc::new(alone), control) {
        Ok(Some(Infeasibility::Crowded { .. })) => Infeasibility::Crowded { round },
        Ok(Some(Infeasibility::Round { players, items, .. })) => {
            Infeasibility::Round { round, players, items }
        }
        Ok(_) => {
            let heading = printable(&roster.headings[roster.history + round as usize]);
            return Error::new(
                ErrorKind::Impossible,
                format!(
                    "in {heading}, too few may have some of the items for the loads to be even"
                ),
            );
        }
        Err(error) => return error,
    };
    solve::explain(&certificate, roster, instance, control)
}

/// The error for a search that has found neither a solution nor a proof.
pub(super) fn gave_up(instance: &Instance) -> Error {
    let (error, items) = (Limit::DealSearch.into_error(), instance.items());
    let rows = items * (1 + items % 2);
    match instance.constraints.balanced
        && instance.rounds == items
        && !instance.players.is_multiple_of(rows)
    {
        true => error.with_note(format!(
            "a Williams design for {items} items takes a multiple of {rows} players"
        )),
        false => error,
    }
}
