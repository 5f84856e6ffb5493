//! Turns off in a deal that has repeats, by maximum flows between players and rounds.
//!
//! It takes an instance and a draft, and gives the cells with every turn off placed.

use crate::deal::math::max_flow::MaxFlow;
use crate::deal::model::{Cell, Instance};
use crate::deal::solve::Infeasibility;
use crate::error::Result;
use crate::work::Control;

/// The instance's cells, with turns off in enough of the open ones to meet the quotas. `None` if
/// there is no way. It starts from the turns off of the `draft`, which may have no cells at all.
///
/// This is a flow with lower bounds, done as two. The first gives each player their least. The
/// second starts from that and fills each round, which takes none away from any player.
pub(super) fn place_offs(
    instance: &Instance,
    draft: &[u32],
    control: &Control,
) -> Result<Option<Vec<u32>>> {
    let (mut cells, off) = (instance.cells.clone(), instance.off());
    let Some(quotas) = &instance.quotas else { return Ok(Some(cells)) };
    let given_in = |round| {
        let is_off = |&player: &u32| instance.given(Cell { round, player }) == off;
        (0..instance.players).filter(is_off).count() as u32
    };
    let due_in_rounds: Vec<u32> =
        (0..).zip(&quotas.by_round).map(|(round, all)| all - given_in(round)).collect();
    let due_to_players = |with_extra: bool| {
        let due = |player: u32| {
            let extra = u32::from(with_extra && quotas.may_have_extra[player as usize]);
            (quotas.least[player as usize] + extra).saturating_sub(instance.given_offs(player))
        };
        (0..instance.players).map(due).collect()
    };
    let drafted =
        || (0..).zip(draft).filter(|&(_, &item)| item == off).map(|(at, _)| instance.cell_at(at));
    let is_open = |player, round| instance.is_open(Cell { round, player });

    let mut least = MaxFlow::new(due_to_players(false), due_in_rounds.clone(), is_open);
    drafted().for_each(|cell| least.suggest(cell.player, cell.round));
    if least.saturate(control)?.is_some() {
        return Ok(None);
    }

    let mut all =
        MaxFlow::new(due_in_rounds, due_to_players(true), |round, player| is_open(player, round));
    for (player, rounds) in (0..).zip(&least.matched) {
        rounds.iter().for_each(|&round| all.suggest(round, player));
    }
    let is_left_over = |cell: &Cell| !least.matched[cell.player as usize].contains(&cell.round);
    drafted().filter(is_left_over).for_each(|cell| all.suggest(cell.round, cell.player));
    if all.saturate(control)?.is_some() {
        return Ok(None);
    }
    for (round, players) in (0..).zip(&all.matched) {
        players.iter().for_each(|&player| cells[instance.index(Cell { round, player })] = off);
    }
    Ok(Some(cells))
}

/// Why the quotas do not go with the bans, if the totals show that.
///
/// Each player must have a least number of duties, and may have at most one more. A *duty* here is
/// one item in one round. It is not asked that a player's duties lie in different rounds, so only a
/// failure proves anything.
pub(super) fn certificate(instance: &Instance, control: &Control) -> Result<Option<Infeasibility>> {
    let Some(quotas) = &instance.quotas else { return Ok(None) };
    let items = instance.items();
    // For each duty, its free places.
    let mut free: Vec<u32> = instance.places.repeat(instance.rounds as usize);
    let (mut least, mut most) = (Vec::new(), Vec::new());
    for (player, &least_offs) in (0..).zip(&quotas.least) {
        for (round, &item) in (0..).zip(instance.row(player)).filter(|&(_, &item)| item < items) {
            let places = &mut free[round * items as usize + item as usize];
            *places = places.saturating_sub(1);
        }
        let (open, given_offs) =
            (instance.open_of(player).count() as u32, instance.given_offs(player));
        let duties_with = |offs: u32| open.saturating_sub(offs.saturating_sub(given_offs));
        least.push(duties_with(least_offs + u32::from(quotas.extras > 0)));
        most.push(duties_with(least_offs));
    }
    let fits = |player: u32, duty: u32| {
        instance.is_open(Cell { round: duty / items, player })
            && instance.allows(player, duty % items)
    };
    if let Some(violator) = MaxFlow::new(least, free.clone(), fits).saturate(control)? {
        return Ok(Some(Infeasibility::Idle { players: violator.left }));
    }
    // Places may stay empty only in a round in which nobody is off.
    for (places, &off) in free.chunks_mut(items as usize).zip(&quotas.by_round) {
        if off == 0 {
            places.fill(0);
        }
    }
    let violator = MaxFlow::new(free, most, |duty, player| fits(player, duty)).saturate(control)?;
    Ok(violator.map(|violator| {
        let mut items: Vec<u32> = violator.left.iter().map(|duty| duty % items).collect();
        items.sort_unstable();
        items.dedup();
        Infeasibility::Busy { items }
    }))
}
