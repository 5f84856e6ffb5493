//! Wythoff's game, by Wythoff's formula in exact integers. It takes two piles and gives the winning
//! moves, or two ranges and gives the number of lost starts.
//!
//! The player to move loses just at the *cold* pairs (⌊kφ⌋, ⌊kφ⌋ + k), where φ is the golden ratio.
//! In misère play, (0, 1) and (2, 2) take the place of (0, 0) and (1, 2).

use dashu_base::SquareRoot;
use dashu_int::{IBig, UBig};

use crate::piles::question::sizes::Sizes;

/// The first two cold pairs, in normal and in misère play.
const FIRST_PAIRS: [[[u8; 2]; 2]; 2] = [[[0, 0], [1, 2]], [[2, 2], [0, 1]]];

/// ⌊nφ⌋, which is ⌊(n + √(5n²)) / 2⌋.
fn times_phi(n: &UBig) -> UBig {
    (n + (n.sqr() * 5u8).sqrt()) / 2u8
}

/// How many cold pairs have their smaller pile below `size`, and how many their larger.
fn pairs_below(size: &UBig) -> [UBig; 2] {
    let over_phi = times_phi(size) - size;
    [&over_phi + u8::from(!size.is_zero()), size - over_phi]
}

/// The cold pair whose piles differ by `k`.
fn pair(k: &UBig, misere: bool) -> [UBig; 2] {
    match usize::try_from(k) {
        Ok(k @ 0..2) => FIRST_PAIRS[usize::from(misere)][k].map(UBig::from),
        _ => {
            let smaller = times_phi(k);
            [smaller.clone(), smaller + k]
        }
    }
}

/// The one size that makes a cold pair with this one.
fn partner(size: &UBig, misere: bool) -> UBig {
    let mut candidates = [UBig::ZERO, UBig::ONE].into_iter().chain(pairs_below(size));
    let other = candidates.find_map(|k| {
        let [a, b] = pair(&k, misere);
        if a == *size { Some(b) } else { (b == *size).then_some(a) }
    });
    other.expect("by Beatty's theorem, every size is in a pair")
}

/// Where each winning move leads. A move keeps one pile or the difference, and just one cold pair
/// has each of those.
pub(crate) fn winning_moves(x: &UBig, y: &UBig, misere: bool) -> Vec<Vec<UBig>> {
    let mut diagonal = pair(&(x.max(y) - x.min(y)), misere);
    if x > y {
        diagonal.reverse();
    }
    let ends = [[x.clone(), partner(x, misere)], [partner(y, misere), y.clone()], diagonal];
    let is_reachable = |[a, b]: &[UBig; 2]| a <= x && b <= y && (a, b) != (x, y);
    ends.into_iter().filter(is_reachable).map(Vec::from).collect()
}

/// The cold starts with one pile from each range.
pub(crate) fn cold_starts(x: &Sizes, y: &Sizes, misere: bool, unordered: bool) -> IBig {
    // The pairs from the third on rise in both piles, so those within the ranges are an interval.
    let with_smaller_from = |smaller: &Sizes, larger: &Sizes| {
        let ([first_a, _], [end_a, _]) = (pairs_below(&smaller.low), pairs_below(&smaller.end));
        let ([_, first_b], [_, end_b]) = (pairs_below(&larger.low), pairs_below(&larger.end));
        let later = IBig::from(end_a.min(end_b)) - first_a.max(first_b).max(2u8.into());
        later.max(IBig::ZERO)
    };
    let holds = |sizes: &Sizes, size: u8| (&sizes.low..&sizes.end).contains(&&size.into());
    let first_pairs = FIRST_PAIRS[usize::from(misere)].into_iter().flat_map(|[a, b]| {
        [Some([a, b]), (a != b && !unordered).then_some([b, a])].into_iter().flatten()
    });
    let early = first_pairs.filter(|&[a, b]| holds(x, a) && holds(y, b)).count();
    let mirrored = if unordered { IBig::ZERO } else { with_smaller_from(y, x) };
    with_smaller_from(x, y) + mirrored + early
}
