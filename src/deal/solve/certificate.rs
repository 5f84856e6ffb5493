//! Infeasibility certificates from Hall's theorem.
//!
//! Each test here drops some of the rules, so that what is left is a maximum flow: one round alone,
//! one player alone, or all rounds together with no regard to which is which. It takes an instance.
//! If a flow cannot be saturated, it gives the players and items that show why, and the instance
//! has no solution. If all can, that proves nothing, unless it
//! [is an edge colouring](Instance::is_edge_colouring).

use std::sync::Arc;

use super::cyclic::cyclic_start;
use crate::deal::math::max_flow::{HallViolator, MaxFlow};
use crate::deal::model::{AWAY, Board, Cell, Instance};
use crate::error::Result;
use crate::random::Random;
use crate::work::Control;

/// Past this many players times items, lines are not checked one by one. That may cost a reason or
/// a proof, but never gives a wrong one.
const MOST_PAIRS_IN_LINES: u64 = 200_000_000;

/// A certificate that an instance has no solution, small enough to be put to the user.
///
/// If Ann and Bo must never have Dishes or Cook, and Bins has one place, it is
/// `Round { round: 0, players: [Ann, Bo], items: [Bins] }`.
#[derive(Clone, Debug)]
pub(crate) enum Infeasibility {
    /// More are present in the round than there are places.
    Crowded { round: u32 },
    /// In the round, these players can have only these items.
    Round { round: u32, players: Vec<u32>, items: Vec<u32> },
    /// In these rounds, the player can have only these items.
    Player { player: u32, rounds: Vec<u32>, items: Vec<u32> },
    /// Over all rounds, these players need more of these items than there is.
    Totals { players: Vec<u32>, items: Vec<u32> },
    /// The quotas of turns off cannot be kept.
    Offs,
    /// With repeats allowed, these players have too few places that they could fill.
    Idle { players: Vec<u32> },
    /// With repeats allowed, these items have more places than those who may have them can fill.
    Busy { items: Vec<u32> },
    /// A complete search found nothing. This one has no short proof.
    Search,
}

/// The cells of a solution, or why there is none.
pub(crate) type Feasibility = Result<Vec<u32>, Infeasibility>;

/// Items for these open cells of one round, each of which fits by itself. `hints` are tried first.
pub(crate) fn match_round(
    board: &Board,
    cells: &[Cell],
    hints: &[u32],
    control: &Control,
) -> Result<Result<Vec<u32>, HallViolator>> {
    let Some(&Cell { round, .. }) = cells.first() else { return Ok(Ok(Vec::new())) };
    let capacities = (0..board.instance.choices()).map(|item| board.free_places(round, item));
    let fits = |at: u32, item| board.fits(cells[at as usize], item);
    let mut flow = MaxFlow::new(vec![1; cells.len()], capacities.collect(), fits);
    (0..).zip(hints).for_each(|(at, &item)| flow.suggest(at, item));
    Ok(flow.saturate(control)?.map_or_else(|| Ok(flow.matched.concat()), Err))
}

/// Looks at each round alone, and then at each player alone.
pub(super) fn in_any_line(
    instance: &Arc<Instance>,
    control: &Control,
) -> Result<Option<Infeasibility>> {
    let (board, are_rounds_alike) = (Board::new(instance), instance.is_edge_colouring());
    let affordable = MOST_PAIRS_IN_LINES / u64::from(instance.choices().max(instance.players));
    let rounds = if are_rounds_alike { 1 } else { affordable as u32 };
    for round in 0..instance.rounds.min(rounds) {
        if let Some(certificate) = in_one_round(&board, round, control)? {
            return Ok(Some(certificate));
        }
    }
    let may_run_short = |&player: &u32| {
        let banned =
            instance.bans.listed(player).len() as u32 + u32::from(instance.constraints.each_other);
        !are_rounds_alike || banned + instance.rounds > instance.items()
    };
    for player in (0..instance.players).filter(may_run_short).take(affordable as usize / 8) {
        if let Some(certificate) = for_one_player(&board, player, control)? {
            return Ok(Some(certificate));
        }
    }
    Ok(None)
}

/// Matches the round's open cells to its free places.
pub(super) fn in_one_round(
    board: &Board,
    round: u32,
    control: &Control,
) -> Result<Option<Infeasibility>> {
    let instance = &board.instance;
    let present = u64::from(instance.present[round as usize]);
    if instance.quotas.is_none() && present > instance.all_places() {
        return Ok(Some(Infeasibility::Crowded { round }));
    }
    if let Some(players) = majority_group(instance, round) {
        let is_other = |item: &u32| {
            players.binary_search(item).is_err() && instance.places_for(round, *item) > 0
        };
        let items = (0..instance.items()).filter(is_other).collect();
        return Ok(Some(Infeasibility::Round { round, players, items }));
    }
    let cells: Vec<Cell> = instance.open_in(round).collect();
    Ok(match_round(board, &cells, &[], control)?.err().map(|HallViolator { left, right }| {
        let players = left.iter().map(|&at| cells[at as usize].player).collect();
        Infeasibility::Round { round, players, items: right }
    }))
}

/// A group that is more than half of those present, and so has too few others to draw. A flow would
/// find it too, but slowly.
fn majority_group(instance: &Instance, round: u32) -> Option<Vec<u32>> {
    let groups = instance.bans.groups();
    let present =
        (0..).zip(groups).filter(|&(player, _)| instance.given(Cell { round, player }) != AWAY);
    let mut sizes = vec![0; groups.len()];
    present.clone().for_each(|(_, &group)| sizes[group as usize] += 1);
    let largest = sizes.iter().position(|&size| 2 * size > instance.present[round as usize])?;
    let members = present.filter(|&(_, &group)| group as usize == largest);
    Some(members.map(|(player, _)| player).collect())
}

/// Matches the player's open cells to distinct items, or to turns off.
fn for_one_player(board: &Board, player: u32, control: &Control) -> Result<Option<Infeasibility>> {
    let instance = &board.instance;
    let cells: Vec<Cell> = instance.open_of(player).collect();
    let mut capacities = vec![1; instance.items() as usize];
    if let Some(quotas) = &instance.quotas {
        let most = quotas.least[player as usize] + u32::from(quotas.extras > 0);
        capacities.push(most.saturating_sub(board.offs(player)));
    }
    let fits = |at: u32, item| board.fits(cells[at as usize], item);
    let violator = MaxFlow::new(vec![1; cells.len()], capacities, fits).saturate(control)?;
    Ok(violator.map(|HallViolator { left, right }| {
        let rounds = left.iter().map(|&at| cells[at as usize].round).collect();
        Infeasibility::Player { player, rounds, items: right }
    }))
}

/// For each player, distinct items for all of their open cells, in no order. No item is used more
/// often than all the rounds together have places for. It starts from what the board holds.
pub(super) fn totals(
    board: &Board,
    control: &Control,
) -> Result<Result<Vec<Vec<u32>>, Infeasibility>> {
    let (instance, given) = (&board.instance, Board::new(&board.instance));
    let (players, off) = (0..instance.players, instance.off());
    // The turns off that a player must get are set aside, so the flow deals only the extras.
    let offs_owed = |player: u32| {
        let least = instance.quotas.as_ref().map_or(0, |quotas| quotas.least[player as usize]);
        least.saturating_sub(given.offs(player))
    };
    let demand = |player| (instance.open_of(player).count() as u32).checked_sub(offs_owed(player));
    let Some(demands) = players.clone().map(demand).collect() else {
        return Ok(Err(Infeasibility::Offs));
    };
    let has_edge = |player: u32, item: u32| match &instance.quotas {
        Some(quotas) if item == off => {
            quotas.may_have_extra[player as usize] && !given.has_extra(player)
        }
        _ => instance.allows(player, item) && given.cell_with(player, item).is_none(),
    };
    let mut flow = MaxFlow::new(demands, places_in_all_rounds(&given), has_edge);
    for player in players.clone() {
        for &item in board.row(player).iter().filter(|&&item| item < off) {
            flow.suggest(player, item);
        }
    }
    if let Some(HallViolator { left, right }) = flow.saturate(control)? {
        return Ok(Err(Infeasibility::Totals { players: left, items: right }));
    }
    let mut totals = flow.matched;
    for (player, items) in players.zip(&mut totals) {
        items.extend(std::iter::repeat_n(off, offs_owed(player) as usize));
    }
    Ok(Ok(totals))
}

/// For each item, the places that the given cells leave free. Last come the extra turns off.
fn places_in_all_rounds(given: &Board) -> Vec<u32> {
    let instance = &given.instance;
    let in_all = |(item, places): (u32, &u32)| match instance.constraints.each_other {
        true => instance.rounds_present(item),
        false => places * instance.rounds,
    };
    let mut free: Vec<u32> = (0..).zip(&instance.places).map(in_all).collect();
    for &item in instance.cells.iter().filter(|&&item| item < instance.off()) {
        free[item as usize] -= 1;
    }
    free.extend(instance.quotas.as_ref().map(|it| it.extras.saturating_sub(given.extras())));
    free
}

/// For an instance with no solution, the most of its first rounds that no flow rules out, by
/// bisection. They are all possible if it is an edge colouring.
pub(super) fn most_rounds(instance: &Instance, control: &Control) -> Result<u32> {
    let (mut possible, mut impossible) = (0, instance.rounds);
    while possible + 1 < impossible {
        let middle = possible.midpoint(impossible);
        let shorter = Arc::new(instance.shortened(middle));
        let board = cyclic_start(&shorter, &mut Random::new(0));
        if in_any_line(&shorter, control)?.is_none() && totals(&board, control)?.is_ok() {
            possible = middle;
        } else {
            impossible = middle;
        }
    }
    Ok(possible)
}
