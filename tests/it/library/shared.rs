//! A simulation that is shared among workers gives what a lone run does.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use evenhand::internal::share::{Share, with_share};
use evenhand::odds::{self, CompareOptions, Grid, Options, Style};
use evenhand::{Control, Error, Rules, games};

type Job<'a> = &'a dyn Fn(Control) -> Result<String, Error>;

fn styles(typed: &str) -> Vec<Style> {
    typed.split(',').map(|style| style.parse().unwrap()).collect()
}

fn results(job: Job<'_>, part: u32, parts: u32) -> Vec<u8> {
    let share = Arc::new(Share::worker(part, parts));
    _ = job(with_share(Control::new(), &share));
    share.take_results()
}

fn gathered(job: Job<'_>, results: &[u8]) -> Result<String, String> {
    job(with_share(Control::new(), &Arc::new(Share::last(results)))).map_err(|it| it.report())
}

/// Also with a worker lost, and with results that are cut short.
fn assert_the_same_when_shared(job: Job<'_>) {
    let alone = job(Control::new()).map_err(|it| it.report());
    let parts = [2, 0, 1].map(|part| results(job, part, 3));
    assert_eq!(gathered(job, &parts.concat()), alone);
    assert_eq!(gathered(job, &parts[1..].concat()), alone);
    assert_eq!(gathered(job, &parts[0][..parts[0].len() / 2]), alone);
}

#[test]
fn each_kind_of_simulation_is_the_same_to_the_bit() {
    type More = fn(Options) -> Options;
    let cases: [(&str, &[&str], &str, u64, More); 7] = [
        ("left-center-right", &["players=5"], "best", 700, |it| it.length(true)),
        ("ability-score", &[], "best", 500, |it| it),
        ("pig", &["goal=12"], "best,hold_at:5", 300, |it| it.spread("points lost")),
        ("pig", &["goal=12"], "random", 200, |it| it.after("4")),
        ("tic-tac-toe", &[], "search:20,random", 2, |it| it),
        ("kuhn-poker", &[], "search:20,best", 70, |it| it),
        ("ball-gift", &[], "random", 1, |it| it.length(true)),
    ];
    for (name, params, play, count, more) in cases {
        let game = games::rules(name).unwrap().game_from(params).unwrap();
        assert_the_same_when_shared(&|control| {
            let options = Options::new().styles(styles(play)).simulate(count, 5).control(control);
            Ok(serde_json::to_string(&odds::solve(&game, &more(options))?).unwrap())
        });
    }
}

#[test]
fn sweeps_and_comparisons_are_the_same() {
    let rules = games::rules("pig").unwrap();
    assert_the_same_when_shared(&|control| {
        let options = Options::new().styles(styles("random")).simulate(200, 1).control(control);
        let sweep = odds::sweep(&rules, &Grid::new().vary("goal", 8..=11), &options)?;
        Ok(serde_json::to_string(&sweep).unwrap())
    });
    let game = rules.game(&[("goal", 8)]).unwrap();
    assert_the_same_when_shared(&|control| {
        let options = CompareOptions::new().styles(styles("random,search:5,search:9")).games(9);
        Ok(serde_json::to_string(&odds::compare(&game, &options.control(control))?).unwrap())
    });
}

#[test]
fn the_error_is_that_of_the_first_game_that_fails() {
    let text = "players 2\nturn { tally \"x\", 1 / (roll(1..400) - 1); if d2 == 1 { win } }";
    let game = Rules::parse("rare", text).unwrap().game(&[]).unwrap();
    let job = |control| {
        odds::solve(&game, &Options::new().simulate(3_000, 3).control(control))
            .map(|_| String::new())
    };
    assert!(job(Control::new()).is_err());
    assert_the_same_when_shared(&job);
}

#[test]
fn the_workers_play_each_game_once_between_them() {
    let game = games::rules("craps").unwrap().game(&[]).unwrap();
    let job =
        |seed, control| odds::solve(&game, &Options::new().simulate(6_400, seed).control(control));
    let of_seed =
        |seed| move |control| job(seed, control).map(|it| serde_json::to_string(&it).unwrap());
    let whole = results(&of_seed(1), 0, 1).len();
    let sizes = [0, 1, 2, 3].map(|part| results(&of_seed(1), part, 4).len());
    assert_eq!(sizes.iter().sum::<usize>(), whole);
    assert!(sizes.iter().all(|&size| size.abs_diff(whole / 4) < whole / 50), "{sizes:?}");

    // The last run takes what it is handed: these rules give other figures, but have the same parameters.
    let other =
        Rules::parse("other", games::source("craps").unwrap().replace("2d6", "2d4")).unwrap();
    let other = other.game(&[]).unwrap();
    let seats = |control| {
        let odds = odds::solve(&other, &Options::new().simulate(6_400, 1).control(control));
        odds.unwrap().seats()[0].value()
    };
    let last = Arc::new(Share::last(&results(&of_seed(1), 0, 1)));
    let handed = job(1, Control::new()).unwrap().seats()[0].value();
    assert_eq!(seats(with_share(Control::new(), &last)), handed);
    assert_ne!(seats(Control::new()), handed);
}

#[test]
fn a_workers_progress_is_that_of_the_whole() {
    let (game, done) =
        (games::rules("craps").unwrap().game(&[]).unwrap(), Arc::new(AtomicU64::new(0)));
    let seen = Arc::clone(&done);
    let control =
        Control::new().on_progress(move |it| _ = seen.fetch_max(it.done(), Ordering::Relaxed));
    let share = Arc::new(Share::worker(1, 4));
    odds::solve(&game, &Options::new().simulate(999, 1).control(with_share(control, &share)))
        .unwrap();
    assert_eq!((done.load(Ordering::Relaxed), share.has_gaps()), (999, true));
}
