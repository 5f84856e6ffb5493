//! The flower game's count, against solving each start.

use evenhand::flowers::count_first_player_wins;
use evenhand::{Integer, games, odds};
use proptest::prelude::*;

use crate::support::{exact, json, run, seeded};

#[test]
fn the_count_agrees_with_odds_start_by_start() {
    let rules = games::rules("flowers").unwrap();
    let first_wins = |x, y| {
        let game = rules.game(&[("x", x), ("y", y)]).unwrap();
        exact(&odds::solve(&game, &odds::Options::new()).unwrap().seats()[0]) == "1"
    };
    let won: Vec<(i64, i64)> = (1..=9)
        .flat_map(|x| (1..=9).map(move |y| (x, y)))
        .filter(|&(x, y)| first_wins(x, y))
        .collect();
    for n in -1..=9 {
        for m in -1..=9 {
            let expected = won.iter().filter(|&&(x, y)| x <= n && y <= m).count();
            assert_eq!(count_first_player_wins(n, m), expected.into(), "{n} by {m}");
        }
    }
}

#[test]
fn sizes_may_be_of_any_length() {
    // An odd number of starts, with one more even sum than odd: (n * n - 1) / 2.
    let n: Integer = "9".repeat(500).parse().unwrap();
    let expected = format!("4{}{}", "9".repeat(499), "0".repeat(500));
    assert_eq!(count_first_player_wins(&n, &n).to_string(), expected);
    assert_eq!(json("piles count flowers 1..100_000 1..1e5")["first"], "5000000000");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_ranges_count_their_odd_sums(ranges in prop::collection::vec((0..6u64, 0..5u64), 1..5)) {
        let sums = ranges.iter().fold(vec![0], |sums, &(low, more)| {
            sums.iter().flat_map(|sum| (low..=low + more).map(move |size| sum + size)).collect()
        });
        let odd = sums.iter().filter(|&sum| sum % 2 == 1).count();
        let typed: Vec<_> = ranges.iter().map(|(low, more)| format!("{low}..{}", low + more)).collect();
        let found = json(&format!("piles count flowers {}", typed.join(" ")));
        let expected = [odd, sums.len() - odd, sums.len()].map(|count| count.to_string());
        prop_assert_eq!(["first", "second", "total"].map(|field| found[field].as_str().unwrap()), expected);
    }
}

#[test]
fn bad_ranges_are_refused() {
    let cases = [
        ("3..1", 2, "backwards"),
        ("1..", 2, "lacks an end"),
        ("1..x", 2, "`x`"),
        ("1-3", 2, "did you mean `1..3`?"),
        ("1e6-1", 2, "did you mean `1..1e6`?"),
        ("1..3,1..2", 2, "put a space between two piles"),
        ("1..10^10^10", 2, "10^10^10"),
        ("1..10^9999999", 3, "digits"),
    ];
    for (range, code, words) in cases {
        let ran = run(&format!("piles count flowers {range}"));
        assert!(ran.code == code && ran.err.contains(words), "{range}: {}", ran.err);
    }
}
