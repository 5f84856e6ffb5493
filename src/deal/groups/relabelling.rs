//! Gives the players their parts in a design.

use super::designs::Design;
use super::instance::{Instance, NONE};
use super::meetings::Meetings;
use crate::random::Random;
use crate::work::Budget;

/// With more players than this, their parts are only shuffled.
const MOST_SEARCHED: usize = 256;
/// Two who are kept apart weigh as much as this many who have met.
const APART: i32 = 4;
/// A swap that is one repeat worse is made once in this many times.
const ODDS_AGAINST: u64 = 12;

/// The design's rounds in a random order, with a group for each of the instance's players. Those who are
/// kept apart or have met in history get parts that never meet in `rounds` of it, as far as can be found.
pub(super) fn cast(
    instance: &Instance,
    design: &Design,
    rounds: usize,
    random: &mut Random,
    budget: Budget<'_>,
) -> Design {
    let (players, mut design) = (instance.active(), design.clone());
    random.shuffle(&mut design);
    design.truncate(rounds);
    let mut parts = Vec::from_iter(0..players.len());
    random.shuffle(&mut parts);
    if players.len() <= MOST_SEARCHED {
        let history = Meetings::of_history(instance);
        let weight = |a: u32, b: u32| match a == b {
            true => 0,
            false => {
                APART * i32::from(instance.are_apart(a, b)) + i32::from(history.count(a, b) > 0)
            }
        };
        let weights: Vec<Vec<i32>> =
            players.iter().map(|&a| players.iter().map(|&b| weight(a, b)).collect()).collect();
        let meet = |a: usize, b: usize| a != b && design.iter().any(|round| round[a] == round[b]);
        let meets: Vec<Vec<bool>> =
            (0..parts.len()).map(|a| (0..parts.len()).map(|b| meet(a, b)).collect()).collect();
        parts = quadratic_assignment(&weights, &meets, parts, random, budget);
    }
    let for_players = |round: &Vec<u32>| {
        let mut groups = vec![NONE; instance.players as usize];
        players
            .iter()
            .zip(&parts)
            .for_each(|(&player, &part)| groups[player as usize] = round[part]);
        groups
    };
    design.iter().map(for_players).collect()
}

/// Swaps parts by Metropolis's rule, for the least total weight of the pairs whose parts meet.
fn quadratic_assignment(
    weights: &[Vec<i32>],
    meets: &[Vec<bool>],
    mut parts: Vec<usize>,
    random: &mut Random,
    mut budget: Budget<'_>,
) -> Vec<usize> {
    let cost_of = |parts: &[usize], player: usize| -> i32 {
        let meets = &meets[parts[player]];
        weights[player]
            .iter()
            .zip(parts)
            .map(|(&weight, &part)| weight * i32::from(meets[part]))
            .sum()
    };
    let mut cost = (0..parts.len()).map(|player| cost_of(&parts, player)).sum::<i32>() / 2;
    let mut best = (cost, parts.clone());
    while cost > 0 && budget.spend(4 * parts.len()).is_some() {
        let [a, b] = [(); 2].map(|()| random.index(parts.len()));
        let before = cost_of(&parts, a) + cost_of(&parts, b);
        parts.swap(a, b);
        let change = cost_of(&parts, a) + cost_of(&parts, b) - before;
        if (0..change).any(|_| random.below(ODDS_AGAINST) > 0) {
            parts.swap(a, b);
            continue;
        }
        cost += change;
        if cost < best.0 {
            best = (cost, parts.clone());
        }
    }
    best.1
}
