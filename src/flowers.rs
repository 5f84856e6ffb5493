//! The flower game: two players take one flower a turn from either of two piles, and whoever takes
//! the last flower wins. It is the rule `flowers` in [`piles`](crate::piles).

use dashu_int::IBig;

use crate::number::Integer;

/// How many starts with piles of `1..=n` and `1..=m` flowers the first player wins.
///
/// It takes a fixed number of big-integer operations. A bound below 1 leaves no starts.
///
/// ```
/// use evenhand::Integer;
/// use evenhand::flowers::count_first_player_wins;
///
/// assert_eq!(count_first_player_wins(3, 2), Integer::from(3));
///
/// let n: Integer = "10^30".parse()?;
/// assert_eq!(count_first_player_wins(&n, &n), "5e59".parse()?);
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn count_first_player_wins(n: impl Into<Integer>, m: impl Into<Integer>) -> Integer {
    // The first player wins just if the sum of the piles is odd. Odd and even sums alternate like
    // the squares of a chessboard whose corner, 1 + 1, is even. So the odd ones are half, rounded down.
    let [n, m] = [n.into(), m.into()].map(|Integer(bound)| bound.max(IBig::ZERO));
    Integer(n * m / 2)
}
