//! How many repeats every solution has.

use super::instance::{Instance, NONE, Round, each_pair, fewest_pairs};
use super::meetings::Meetings;

/// Each round is compared with this many of the first, for [`by_pigeonholes`].
const ROUNDS_COMPARED: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    /// The repeats that history, the filled cells and those who stay together make by themselves.
    pub(crate) given: u64,
    pub(crate) at_least: u64,
}

pub(super) fn bounds(instance: &Instance) -> Bounds {
    let active = instance.active();
    let mut is_active = vec![false; instance.players as usize];
    active.iter().for_each(|&player| is_active[player as usize] = true);

    // For each player, how many others they could still meet for the first time.
    let (mut strangers, sizes) = (vec![0; is_active.len()], instance.household_sizes(&active));
    for &player in &active {
        let household = instance.households[player as usize];
        let is_another =
            |&&it: &&u32| is_active[it as usize] && instance.households[it as usize] != household;
        let listed = instance.apart[player as usize].iter().filter(is_another).count();
        strangers[player as usize] =
            (active.len() - sizes[household as usize] as usize - listed) as u64;
    }
    let (mut meetings, mut distinct) = (Meetings::none(instance), 0);
    let mut meet = |group: &[u32]| {
        for (a, b) in each_pair(group).filter(|&(a, b)| meetings.add(a, b) == 0) {
            distinct += 1;
            if is_active[a as usize] && is_active[b as usize] && !instance.are_apart(a, b) {
                [a, b].into_iter().for_each(|player| strangers[player as usize] -= 1);
            }
        }
        meetings.repeats
    };
    let in_history = instance.history.iter().flatten().map(|group| meet(group)).last().unwrap_or(0);

    // For each player, the most meetings that are not yet settled.
    let mut room = vec![0; is_active.len()];
    for round in &instance.rounds {
        round
            .present
            .iter()
            .for_each(|&player| room[player as usize] += round.largest() as u64 - 1);
        for piece in round.settled() {
            meet(&piece);
            let settled = piece.len().min(round.largest()) as u64;
            piece.iter().for_each(|&player| room[player as usize] -= settled - 1);
        }
    }
    let new_pairs = strangers.iter().zip(room).map(|(&left, room)| left.min(room)).sum::<u64>() / 2;
    let by_counting = instance.meetings().saturating_sub(distinct + new_pairs);
    let given = meetings.repeats;
    Bounds { given, at_least: given.max(by_counting).max(in_history + by_pigeonholes(instance)) }
}

/// Two rounds with `g` and `h` groups have `g × h` ways to place a player, and any two who are placed
/// alike meet in both. So groups that are larger than their number bring repeats from the second round on.
fn by_pigeonholes(instance: &Instance) -> u64 {
    let past = instance.history.iter().map(|groups| (groups.concat(), groups.len() as u64));
    let open = instance.rounds.iter().map(|round| (round.present.clone(), round.groups().into()));
    let firsts: Vec<(Vec<u32>, u64)> = past.chain(open).take(ROUNDS_COMPARED).collect();
    let in_round = |(earlier, round): (usize, &Round)| {
        let with = |(present, groups): &(Vec<u32>, u64)| {
            let both = present.iter().filter(|&&player| round.unit_of[player as usize] != NONE);
            fewest_pairs(both.count() as u64, groups * u64::from(round.groups()))
        };
        firsts.iter().take(earlier).map(with).max().unwrap_or(0)
    };
    (instance.history.len()..).zip(&instance.rounds).map(in_round).sum()
}
