//! Gives each match a round, whatever the sheet has already. That is an edge colouring, and this is
//! the hill climbing of Dinitz and Stinson: a match takes a round, and puts out those in its way.

use std::ops::Range;

use super::instance::{Instance, Match};
use crate::random::Random;
use crate::work::Budget;

const FREE: u32 = u32::MAX;
const TAKEN: u32 = u32::MAX - 1;
/// An attempt has so many moves, and so many more for each match.
const MOVES: usize = 20_000;
const MOVES_A_MATCH: usize = 60;
/// One move in this many takes any round, to get out of a local minimum.
const NOISE: u64 = 40;

/// The matches that the sheet lacks, in as few rounds as can be found, with their venues open. `None`
/// once the budget is spent.
pub(super) fn place(
    instance: &Instance,
    random: &mut Random,
    budget: &mut Budget<'_>,
) -> Option<Vec<Match>> {
    let matches = instance.unplaced();
    (least_rounds(instance, &matches)..).find_map(|rounds| {
        let half = rounds / 2;
        let by_leg = (instance.legs == 2).then_some([0..half, half..rounds]);
        // Return matches come in the second half if they can.
        let mut windows = by_leg.into_iter().chain([[0..rounds, 0..rounds]]);
        let found =
            windows.find_map(|windows| attempt(instance, &matches, &windows, random, budget));
        (found.is_some() || budget.spend(1).is_none()).then_some(found)
    })?
}

fn is_free(instance: &Instance, team: u32, round: usize) -> bool {
    instance.is_taken[team as usize].get(round) != Some(&true)
}

/// Each team needs a round for each of its matches, and a round has two teams for each of its own.
fn least_rounds(instance: &Instance, matches: &[([u32; 2], usize)]) -> usize {
    let mut due = vec![0usize; instance.teams];
    matches.iter().flat_map(|it| it.0).for_each(|team| due[team as usize] += 1);
    let playing =
        Vec::from_iter(instance.active.iter().copied().filter(|&team| due[team as usize] > 0));
    let (mut rounds, mut left) = (0, matches.len());
    while left > 0 || due.iter().any(|&due| due > 0) {
        let free = Vec::from_iter(playing.iter().filter(|&&team| is_free(instance, team, rounds)));
        free.iter().for_each(|&&team| due[team as usize] = due[team as usize].saturating_sub(1));
        (rounds, left) = (rounds + 1, left.saturating_sub(free.len() / 2));
    }
    rounds
}

/// `windows` has the rounds for each leg.
fn attempt(
    instance: &Instance,
    matches: &[([u32; 2], usize)],
    windows: &[Range<usize>; 2],
    random: &mut Random,
    budget: &mut Budget<'_>,
) -> Option<Vec<Match>> {
    // For each team and round, the number of its match there.
    let row = |team: u32| {
        Vec::from_iter(
            (0..windows[1].end).map(|it| if is_free(instance, team, it) { FREE } else { TAKEN }),
        )
    };
    let mut slots: Vec<Vec<u32>> = (0..instance.teams as u32).map(row).collect();
    let (mut rounds, mut unplaced) =
        (vec![usize::MAX; matches.len()], Vec::from_iter(0..matches.len() as u32));
    let mut candidates = Vec::new();
    for _ in 0..MOVES + MOVES_A_MATCH * matches.len() {
        if unplaced.is_empty() {
            let placed = |(&(teams, _), round): (&([u32; 2], usize), usize)| Match {
                round,
                teams,
                is_settled: false,
            };
            return Some(matches.iter().zip(rounds).map(placed).collect());
        }
        let number = unplaced.swap_remove(random.index(unplaced.len()));
        let ((teams, leg), is_noise, mut least) =
            (matches[number as usize], random.below(NOISE) == 0, usize::MAX);
        budget.spend(windows[leg].len())?;
        candidates.clear();
        for round in windows[leg].clone() {
            let held = teams.map(|team| slots[team as usize][round]);
            // Going back to the round that it was put out of would undo the last move.
            let cost = 2 * held.iter().filter(|&&it| it != FREE).count()
                + usize::from(round == rounds[number as usize]);
            let cost = if is_noise && cost > 1 { 2 } else { cost };
            if !held.contains(&TAKEN) && cost <= least {
                candidates.truncate(if cost < least { 0 } else { candidates.len() });
                candidates.push(round);
                least = cost;
            }
        }
        let round = *candidates.get(random.index(candidates.len().max(1)))?;
        for team in teams {
            if let other @ ..TAKEN = slots[team as usize][round] {
                matches[other as usize]
                    .0
                    .iter()
                    .for_each(|&team| slots[team as usize][round] = FREE);
                unplaced.push(other);
            }
        }
        teams.iter().for_each(|&team| slots[team as usize][round] = number);
        rounds[number as usize] = round;
    }
    None
}
