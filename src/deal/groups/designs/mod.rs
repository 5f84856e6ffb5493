//! Resolvable designs: schedules with no repeat for players who are all alike and always there.
//!
//! Near the most rounds that there can be, local search all but never finds one. [`algebraic`]
//! constructions give some at once, and a search for [`starters`] many of the others.

mod abelian;
mod algebraic;
mod field;
mod shape;
mod starters;

pub(super) use self::shape::Design;
use self::shape::Shape;
use crate::random::Random;
use crate::work::{Budget, Control};

/// The steps of a first try at all the rounds that are wanted, and of all later tries together.
const FIRST_STEPS: u64 = 2_000_000;
const STEPS: u64 = 60_000_000;

/// As many rounds as can be found, up to about `wanted`. No seed has a part in it.
pub(super) fn find(players: usize, groups: usize, wanted: usize, control: &Control) -> Design {
    let shape = Shape { groups, size: players.div_ceil(groups) };
    if shape.size < 2 {
        return Design::new();
    }
    let (wanted, random) = (wanted.min(shape.most_rounds()), &mut Random::new(0));
    let first = algebraic::construct(shape, wanted);
    let (mut asked, mut best) = (first.len(), without_extras(first, players));
    if asked >= wanted || shape.players() > starters::MOST_PLAYERS {
        return best;
    }
    let at_once = starters::search(shape, wanted, random, &mut Budget::new(FIRST_STEPS, control));
    let (mut found, mut budget) = (at_once, Budget::new(STEPS, control));
    // One round more at a time, so that a hopeless number does not take the steps of the others.
    while asked < wanted
        && let Some(design) =
            found.take().or_else(|| starters::search(shape, asked + 1, random, &mut budget))
    {
        asked = design.len();
        best = std::cmp::max_by_key(best, without_extras(design, players), Vec::len);
    }
    best
}

/// Leaves out players until that many are left. Rounds in which two of those meet are dropped, since
/// their sizes would differ by two.
fn without_extras(mut design: Design, players: usize) -> Design {
    let all = design[0].len();
    // For each round, the groups that have lost a player.
    let mut short: Vec<Vec<bool>> = vec![vec![false; all]; design.len()];
    let mut kept = Vec::from_iter(0..all);
    while kept.len() > players {
        let losses = |player: usize| {
            design.iter().zip(&short).filter(|(round, short)| short[round[player] as usize]).count()
        };
        let harmless = kept.iter().position(|&player| losses(player) == 0);
        let least = || (0..kept.len()).min_by_key(|&at| losses(kept[at])).unwrap_or(0);
        let extra = kept.remove(harmless.unwrap_or_else(least));
        let stays_even = |(round, short): &mut (Vec<u32>, Vec<bool>)| {
            !std::mem::replace(&mut short[round[extra] as usize], true)
        };
        let rounds =
            design.into_iter().zip(short).filter_map(|mut it| stays_even(&mut it).then_some(it));
        (design, short) = rounds.unzip();
    }
    design.iter().map(|round| kept.iter().map(|&player| round[player]).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_a_design(design: &Design, players: usize, groups: usize) -> bool {
        let is_even = |round: &Vec<u32>| {
            let size = |group| round.iter().filter(|&&it| it as usize == group).count();
            round.len() == players
                && (0..groups).all(|it| {
                    size(it).abs_diff(players / groups)
                        <= usize::from(!players.is_multiple_of(groups))
                })
        };
        let meetings =
            |a: usize, b: usize| design.iter().filter(|round| round[a] == round[b]).count();
        design.iter().all(is_even) && (0..players).all(|a| (0..a).all(|b| meetings(a, b) <= 1))
    }

    #[test]
    fn constructions_have_no_repeat_with_any_number_of_players() {
        for (groups, size) in (1..=27).flat_map(|groups| (2..=5).map(move |size| (groups, size))) {
            let (shape, players) = (Shape { groups, size }, groups * size);
            let design = algebraic::construct(shape, 99);
            assert!(is_a_design(&design, players, groups), "{shape:?}");
            let fewer = players - 2.min(groups - 1);
            assert!(is_a_design(&without_extras(design, fewer), fewer, groups), "{shape:?}");
        }
        let rounds = |groups, size| algebraic::construct(Shape { groups, size }, 99).len();
        assert_eq!([rounds(9, 9), rounds(27, 3), rounds(20, 4), rounds(6, 2)], [10, 40, 25, 11]);
    }

    #[test]
    fn starters_give_designs() {
        let (control, mut found) = (Control::new(), 0);
        for (groups, size) in (3..=9).flat_map(|groups| (3..=5).map(move |size| (groups, size))) {
            let shape = Shape { groups, size };
            for rounds in 2..=shape.most_rounds() {
                let budget = &mut Budget::new(20_000, &control);
                if let Some(design) = starters::search(shape, rounds, &mut Random::new(1), budget) {
                    assert!(
                        design.len() >= rounds && is_a_design(&design, shape.players(), groups)
                    );
                    found += 1;
                }
            }
        }
        assert!(found > 40, "{found}");
    }
}
