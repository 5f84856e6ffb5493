//! The ball gift, against playing out every order of the sheets.

use evenhand::ball_gift::best_position;
use evenhand::{ErrorKind, Fraction, games, odds};
use proptest::prelude::*;

use crate::support::seeded;

/// Adds one to the winner's count for each distinct order of the sheets that are left.
fn play_out(seats: &[usize], holder: usize, forward: bool, sheets: [usize; 3], wins: &mut [u64]) {
    let [green, red, black] = sheets;
    let beside = |forward| (holder + if forward { 1 } else { seats.len() - 1 }) % seats.len();
    if sheets == [0; 3] {
        wins[seats[holder]] += 1;
    }
    if green > 0 {
        play_out(seats, beside(forward), forward, [green - 1, red, black], wins);
    }
    if red > 0 {
        play_out(seats, beside(!forward), !forward, [green, red - 1, black], wins);
    }
    if black > 0 {
        let left: Vec<usize> =
            seats.iter().copied().filter(|&seat| seat != seats[holder]).collect();
        let next = left.iter().position(|&seat| seat == seats[beside(forward)]).unwrap();
        play_out(&left, next, forward, [green, red, black - 1], wins);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn odds_match_every_order(spare in 1..7usize, green in 0..5usize, red in 0..5usize, black in 0..5usize) {
        let players = black + spare;
        let mut wins = vec![0; players];
        play_out(&Vec::from_iter(0..players), 0, true, [green, red, black], &mut wins);
        let orders: u64 = wins.iter().sum();

        let params = [("players", players), ("green", green), ("red", red), ("black", black)];
        let game = games::rules("ball-gift")?.game(&params.map(|(name, n)| (name, n as i64)))?;
        let odds = odds::solve(&game, &odds::Options::new())?;
        for (share, &wins) in odds.seats().iter().zip(&wins) {
            prop_assert_eq!(share.exact().cloned(), Fraction::new(wins, orders));
        }
        let best = wins.iter().position(|count| Some(count) == wins.iter().max());
        prop_assert_eq!(Some(best_position(players, green, red, black)?), best);
    }
}

#[test]
fn the_founding_cases() {
    let cases = [
        ((4, 3, 0, 0), 3),
        ((4, 0, 1, 0), 3),
        ((4, 1, 1, 0), 0),
        ((4, 1, 1, 1), 1),
        ((4, 2, 2, 2), 0),
        ((30, 15, 15, 15), 18),
        ((60, 30, 30, 30), 19),
    ];
    for ((players, green, red, black), seat) in cases {
        assert_eq!(best_position(players, green, red, black).unwrap(), seat);
    }
}

#[test]
fn settings_that_leave_nobody_are_refused() {
    for (players, green, black) in [(0, 1, 0), (3, 1, 3), (3, usize::MAX, 0)] {
        assert_eq!(
            best_position(players, green, 0, black).unwrap_err().kind(),
            ErrorKind::BadInput
        );
    }
}
