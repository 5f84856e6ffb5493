//! Games in which positions recur, with answers known from theory.

use std::time::Duration;

use evenhand::odds::{self, Method, Options};
use evenhand::{Control, ErrorKind, games};

use crate::support::{all_exact, exact, run, solve, solve_with};

#[test]
fn never_ending_is_an_ending_and_leaves_the_means_undefined() {
    let rules = "players 2\ntable stuck = false
        turn { tally \"t\"; if not stuck { match d3 { 1 => win, 2 => stuck = true, _ => {} } } }";
    let odds = solve(rules).unwrap();
    assert_eq!(all_exact(odds.seats()), ["3/8", "1/8"]);
    let endings: Vec<_> = odds.endings().map(|(label, chance)| (label, exact(chance))).collect();
    assert_eq!(endings, [("never ends", "1/2".to_owned())]);
    assert!(odds.mean_turns().is_none() && odds.tallies().all(|(_, seats)| seats.is_none()));

    let sampled = solve_with(rules, &Options::new().simulate(2_000, 1)).unwrap();
    let (_, never) = sampled.endings().next().unwrap();
    assert!((never.value() - 0.5).abs() <= never.error() && sampled.mean_turns().is_none());
}

#[test]
fn best_play_that_can_stall_is_refused_with_the_loop() {
    let error = solve("players 2\nturn { choose { Try => if d2 == 1 { win }, Wait => pass } }");
    let report = error.unwrap_err().report();
    assert!(report.contains("never ends") && report.contains("`Wait` comes back"), "{report}");
}

#[test]
fn a_long_fair_walk_is_solved_though_sweeps_would_crawl() {
    let rules = "players 1\ntable at = 100
        turn { at += 2 * d2 - 3; if at == 400 { win }; if at == 0 { end \"ruin\" } }";
    let odds = solve_with(rules, &Options::new().decimal()).unwrap();
    for (figure, truth) in [(&odds.seats()[0], 0.25), (odds.mean_turns().unwrap(), 30_000.0)] {
        assert!((figure.value() - truth).abs() <= figure.error(), "{figure:?}");
    }
}

#[test]
fn a_bound_that_cannot_be_proven_is_not_claimed() {
    let rules = "players 2\nturn { if chance(1, 10_000_000_000) { win } }";
    let error = solve_with(rules, &Options::new().decimal()).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("no bound"), "{error}");
    assert_eq!(exact(&solve(rules).unwrap().seats()[0]), "10000000000/19999999999");
}

#[test]
fn a_choice_may_have_more_options_than_a_byte_counts() {
    let rules = "players 2\nturn { choose n in 1..700; if chance(1, 2 + abs(n - 600)) { win } }";
    for options in [Options::new(), Options::new().decimal()] {
        assert!(
            (solve_with(rules, &options).unwrap().seats()[0].value() - 2.0 / 3.0).abs() < 1e-12
        );
    }
}

#[test]
fn three_rivals_get_figures_and_a_regret() {
    let game = games::rules("pig").unwrap().game(&[("players", 3), ("goal", 20)]).unwrap();
    let odds = odds::solve(&game, &Options::new()).unwrap();
    let total: f64 = odds.seats().iter().map(|seat| seat.value()).sum();
    assert_eq!((odds.method(), odds.best_seat()), (Method::Bounded, 0));
    assert!((total - 1.0).abs() < 1e-9 && odds.regret().unwrap().value() < 0.05);
}

#[test]
fn no_figure_depends_on_the_threads() {
    // The first has a loop large enough for threads to share its sweeps.
    let torus = "players 2\ntable a = 0\ntable b = 0
        turn { a = (7 * a + d3) % 367; b = (5 * b + d2) % 367; if (a + b) % 5 == 0 { if d2 == 1 { win } } }";
    let on = |threads: usize| {
        Options::new().control(Control::new().threads(threads.try_into().unwrap()))
    };
    let [one, three] = [1, 3].map(|threads| solve_with(torus, &on(threads)).unwrap());
    assert!(one.positions() > 131_072 && one.seats() == three.seats());
    // Choices and small loops of pure chance fall to the same threads, in any order.
    let lanes = "players 2\ntable lane = 0\ntable x = 0\nsetup { lane = roll(1..600) }
        turn {
          if lane % 2 == 0 { choose { Quit => end \"quit\"\nTake => win } }
          x = (3 * x + d3) % 11
          if x == 0 and chance(1, 2 + lane % 17) { win }
        }";
    let [one, three] = [1, 3].map(|threads| solve_with(lanes, &on(threads).decimal()).unwrap());
    assert!(one.seats() == three.seats());
    // Pig has many small loops, which the threads take in turn.
    let simulation = "left-center-right players=9 --simulate 5000 --seed 1 --length";
    for args in ["royal-game-of-ur", "pig goal=60", simulation] {
        let [one, three] = [1, 3].map(|n| run(&format!("odds {args} --format json --threads {n}")));
        assert!(one.code == 0 && one.out == three.out, "{args}");
    }
}

#[test]
fn no_figure_depends_on_the_threads_when_memory_is_short() {
    // Elimination fits here only if it may take all the memory that is left.
    let tug = "players 2\ntable x = 0
        turn { x += roll([-1, 1]); if x == 60 { win }; if x == -60 { end \"left\" } }";
    let [one, many] = [1, 16].map(|threads: usize| {
        let control = Control::new().threads(threads.try_into().unwrap()).max_memory(1_000_000);
        solve_with(tug, &Options::new().decimal().control(control)).unwrap()
    });
    assert!(one.seats() == many.seats());
}

#[test]
fn every_method_stops_when_cancelled() {
    let cases = [
        (12, Options::new()),
        (4, Options::new().exact()),
        (12, Options::new().simulate(1 << 39, 1)),
    ];
    for (players, options) in cases {
        let game =
            games::rules("left-center-right").unwrap().game(&[("players", players)]).unwrap();
        let control = Control::new();
        let options = options.control(control.clone());
        let solving = std::thread::spawn(move || odds::solve(&game, &options));
        std::thread::sleep(Duration::from_millis(100));
        control.cancel();
        assert_eq!(solving.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
    }
}

#[test]
fn a_tied_option_that_dawdles_does_not_spoil_the_bound() {
    let text = "players 2\nturn { choose { Go => win roll(everyone), Dawdle => if chance(1, 1_000_000_000) { win roll(everyone) } } }";
    let odds = solve_with(text, &Options::new().decimal()).unwrap();
    assert!(odds.seats()[0].error() < 1e-12 && odds.mean_turns().unwrap().value() == 1.0);
}

#[test]
fn regret_is_proven_where_a_decided_game_could_drag_on() {
    let rules = "players 2\neach score = 0\ntable total = 0\nturn { choose {
        Roll => { if d2 == 1 { total = 0; pass }; total += 1; if me.score + total >= 80 { win }; again }
        Hold if total > 0 => { me.score += total; total = 0 } } }";
    assert!(solve(rules).unwrap().regret().unwrap().value() < 1e-6);
}

#[test]
fn exact_figures_are_those_of_best_play_even_where_decimals_fail() {
    let rules = "players 2\ntable x = 0\nturn {
        choose { A => x += roll([-1, 1]), B => x += roll([-2, 0, 0, 2]) }
        if x >= 700 { win }; if x <= -700 { win next } }";
    assert_eq!(solve(rules).unwrap().regret().unwrap().value(), 0.0);
}

#[test]
fn a_huge_tally_leaves_other_bounds_tight_and_a_rare_ending_is_listed() {
    for line in ["", "let everybody = seated"] {
        let rules = format!(
            "players 2\neach x = 0\nturn {{ {line}
            tally \"big\", 9_000_000_000_000_000_000; tally \"small\"; if d2 == 1 {{ win }}
            if d9 > 1 {{ me.x += 1 }}; if me.x == 60 {{ end \"late\" }} }}"
        );
        let odds = solve_with(rules, &Options::new().decimal()).unwrap();
        let (_, small) = odds.tallies().last().unwrap();
        assert!(small.unwrap()[0].error() < 1e-9 && odds.mean_turns().unwrap().error() < 1e-9);
        assert_eq!(odds.endings().count(), 1);
    }
}
