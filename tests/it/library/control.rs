//! What a [`Control`] promises: reports of progress, and a memory limit that means the same for any
//! number of threads.

use std::sync::{Arc, Mutex};

use evenhand::odds::{self, Grid, Options, Play};
use evenhand::{Control, Game, Rules, games, play};

fn bundled(name: &str, params: &[(&str, i64)]) -> Game {
    games::rules(name).unwrap().game(params).unwrap()
}

/// All that the work reports, a line at a time.
fn reports_of<T>(work: impl FnOnce(Control) -> T) -> String {
    let reports = Arc::new(Mutex::new(String::new()));
    let sink = Arc::clone(&reports);
    work(Control::new().on_progress(move |it| *sink.lock().unwrap() += &format!("{it}\n")));
    reports.lock().unwrap().clone()
}

#[test]
fn every_kind_of_odds_and_play_reports_its_progress() {
    let [race, craps, board] =
        ["chutes-and-ladders", "craps", "tic-tac-toe"].map(|name| bundled(name, &[]));
    let pig = bundled("pig", &[("goal", 10)]);
    let solving = |game, options: Options| {
        reports_of(|control| odds::solve(game, &options.control(control)).unwrap())
    };
    let strategy = reports_of(|control| {
        let strategy = odds::strategy(&pig, &Options::new().control(control)).unwrap();
        strategy.for_each_row(|_| Ok::<(), evenhand::Error>(())).unwrap();
    });
    let sweep = reports_of(|control| {
        let (rules, grid) = (games::rules("pig").unwrap(), Grid::new().vary("goal", [4, 5]));
        odds::sweep(&rules, &grid, &Options::new().control(control)).unwrap()
    });
    let scripted = reports_of(|control| {
        play::scripted(&craps, "4,5,6", &play::Options::new().control(control))
    });
    let seeded = reports_of(|control| {
        play::seeded(&board, 1, &play::Options::new().play([Play::Best]).control(control)).unwrap()
    });
    let cases: [(String, &[&str]); 10] = [
        (solving(&board, Options::new().exact()), &["positions explored", "positions solved"]),
        (solving(&craps, Options::new().exact()), &["exact digits found"]),
        (solving(&pig, Options::new().decimal()), &["positions explored", "positions solved"]),
        (solving(&race, Options::new()), &["100 turns followed"]),
        (solving(&craps, Options::new().simulate(9, 1)), &["9 of 9 games played"]),
        (solving(&craps, Options::new().length(true)), &["20 turns followed"]),
        (strategy, &["positions solved", "positions of the strategy written"]),
        (sweep, &["settings checked", "setting 2 of 2, "]),
        (scripted, &["3 turns followed"]),
        (seeded, &["positions solved", "8 turns followed"]),
    ];
    for (case, (reports, expected)) in cases.iter().enumerate() {
        for words in *expected {
            assert!(reports.contains(words), "case {case} lacks `{words}`");
        }
    }
}

#[test]
fn whether_a_game_fits_does_not_depend_on_the_threads() {
    // Exploring its wide turns takes more memory than solving it does.
    let wide = "players 2\ntable x = 0
        turn { if x > 0 { let a = d30; let b = d30; if a + b + d2 > x { win }; win next }; x = d100 }";
    let wide = Rules::parse("wide", wide).unwrap().game(&[]).unwrap();
    for game in [wide, bundled("pig", &[("goal", 20)]), bundled("shut-the-box", &[])] {
        let solve = |threads: usize, limit: u64| {
            let control = Control::new().threads(threads.try_into().unwrap()).max_memory(limit);
            let odds = odds::solve(&game, &Options::new().decimal().control(control));
            odds.map(|odds| odds.seats().to_vec()).map_err(|error| error.is_out_of_memory())
        };
        let (mut too_small, mut enough) = (0, 4 << 20);
        while enough - too_small > 1 {
            let middle = (too_small + enough) / 2;
            *if solve(1, middle).is_ok() { &mut enough } else { &mut too_small } = middle;
        }
        let figures = solve(1, enough).unwrap();
        for threads in [2, 3, 16] {
            assert_eq!(solve(threads, enough).as_ref(), Ok(&figures), "{game:?}, {threads}");
            assert_eq!(solve(threads, too_small), Err(true), "{game:?}, {threads}");
        }
    }
}

#[test]
fn work_that_is_kept_takes_no_memory_from_another_call() {
    let options = Options::new().decimal().control(Control::new().max_memory(2 << 20));
    let game = bundled("pig", &[("goal", 15)]);
    let kept: Result<Vec<_>, _> = (0..40).map(|_| odds::strategy(&game, &options)).collect();
    assert!(kept.is_ok());
}
