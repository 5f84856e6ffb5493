//! The circle method for a round robin (Kirkman, 1847), with de Werra's venues.
//!
//! The last team stands in the middle, and the others in a circle. In round `r` team `r` plays the one
//! in the middle, and the others play their mirror images in the line through those two.

/// The number of `teams` is even, and there is one round fewer.
pub(crate) fn opponent(teams: usize, round: usize, team: usize) -> usize {
    let circle = teams - 1;
    match team {
        _ if team == circle => round,
        _ if team == round => circle,
        _ => (2 * round + circle - team) % circle,
    }
}

/// A team is at home and away by turns, but for its match with the one in the middle. That makes
/// `teams - 2` breaks in all, which is the fewest: only two teams can have none.
pub(crate) fn is_at_home(teams: usize, round: usize, team: usize) -> bool {
    let circle = teams - 1;
    match team {
        _ if team == circle => round % 2 == 1,
        _ if team == round => round.is_multiple_of(2),
        _ => (team + circle - round) % circle % 2 == 1,
    }
}
