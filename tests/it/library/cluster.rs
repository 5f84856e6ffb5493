//! Work that is spread over an executor gives what one machine does, in every field.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use evenhand::internal::cluster::{Cluster, Executor, perform};
use evenhand::odds::{self, CompareOptions, Grid, Options, Style};
use evenhand::wording::Mention;
use evenhand::{Control, Error, Rules, games};

/// Performs a task when its result is asked for.
struct Lazy {
    rules: Rules,
    waiting: BTreeMap<u64, Vec<u8>>,
    submitted: u64,
    cancelled: u64,
    most_waiting: usize,
    loses_odd_tasks: bool,
}

impl Lazy {
    fn new(rules: &Rules) -> Self {
        let (rules, waiting) = (rules.clone(), BTreeMap::new());
        Self { rules, waiting, submitted: 0, cancelled: 0, most_waiting: 0, loses_odd_tasks: false }
    }

    fn cluster(&mut self, tasks: u32) -> Cluster<&mut Self> {
        Cluster::new(self, NonZeroU32::new(tasks).unwrap())
    }
}

impl Executor for &mut Lazy {
    fn submit(&mut self, task: Vec<u8>) -> u64 {
        self.submitted += 1;
        self.waiting.insert(self.submitted, task);
        self.most_waiting = self.most_waiting.max(self.waiting.len());
        self.submitted
    }

    fn result(&mut self, number: u64) -> Result<Vec<u8>, Error> {
        let task = self.waiting.remove(&number).unwrap();
        if self.loses_odd_tasks && number % 2 == 1 {
            return Ok(Vec::new());
        }
        perform(&self.rules, &task, &Control::new(), Mention::to_string)
    }

    fn cancel(&mut self, number: u64) {
        self.cancelled += 1;
        self.waiting.remove(&number).unwrap();
    }
}

fn play(typed: &str) -> Options {
    Options::new().styles(styles(typed))
}

fn styles(typed: &str) -> Vec<Style> {
    typed.split(',').map(|style| style.parse().unwrap()).collect()
}

/// `Debug` has the fields that no report shows.
fn whole(result: Result<impl std::fmt::Debug, Error>) -> String {
    format!("{result:?}")
}

#[test]
fn each_kind_of_answer_comes_back_whole() {
    let cases: [(&str, &[&str], Options); 8] = [
        ("ball-gift", &[], Options::new().length(true)),
        ("ability-score", &[], Options::new()),
        ("pig", &["goal=12"], play("best,hold_at:5").decimal().spread("points lost")),
        ("pig", &["goal=12"], Options::new().exact().after("4")),
        ("kuhn-poker", &[], Options::new().within(1e-9)),
        ("left-center-right", &[], Options::new().simulate(700, 5).length(true)),
        ("tic-tac-toe", &[], play("search:20,random").simulate(9, 5)),
        ("kuhn-poker", &[], play("search:2000,best").simulate(50, 5)),
    ];
    for (name, params, options) in cases {
        let rules = games::rules(name).unwrap();
        let game = rules.game_from(params).unwrap();
        let alone = whole(Ok(odds::solve(&game, &options).unwrap()));
        for loses_odd_tasks in [false, true] {
            let mut executor = Lazy { loses_odd_tasks, ..Lazy::new(&rules) };
            assert_eq!(whole(executor.cluster(5).solve(&game, &options)), alone, "{name}");
            assert_eq!(executor.submitted > 1, alone.contains("Simulated"), "{name}");
        }
    }
}

#[test]
fn a_sweep_that_tries_less_and_less_for_fractions_is_the_same() {
    let text = "players 2\nparam n = 1\ntable t = 0
        turn { t += 1; if t == n or chance(1, 999_999_999_989) { win } }";
    let rules = Rules::parse("long.game", text).unwrap();
    let (grid, options) = (Grid::new().vary("n", [8200, 8200, 2000, 20]), Options::new());
    let mut executor = Lazy::new(&rules);
    let spread = executor.cluster(8).sweep(&rules, &grid, &options);
    assert_eq!(whole(spread), whole(odds::sweep(&rules, &grid, &options)));
    assert_eq!(executor.cancelled, 3, "only the first forecast is wrong");
    assert!(executor.waiting.is_empty());
}

#[test]
fn a_sweep_hands_out_its_simulations_together() {
    let rules = games::rules("pig").unwrap();
    let (grid, options) = (Grid::new().vary("goal", 8..12), play("search:5").simulate(20, 3));
    let mut executor = Lazy::new(&rules);
    let spread = executor.cluster(12).sweep(&rules, &grid, &options);
    assert_eq!(whole(spread), whole(odds::sweep(&rules, &grid, &options)));
    assert_eq!((executor.submitted, executor.most_waiting, executor.cancelled), (12, 12, 0));
}

#[test]
fn a_comparison_is_forecast_and_the_same() {
    let rules = games::rules("pig").unwrap();
    let game = rules.game(&[("goal", 9)]).unwrap();
    let named = CompareOptions::new().styles(styles("random,search:5,hold_at:4,best")).games(12);
    for options in [named.seed(3), CompareOptions::new()] {
        let mut executor = Lazy::new(&rules);
        let spread = executor.cluster(64).compare(&game, &options);
        assert_eq!(whole(spread), whole(odds::compare(&game, &options)));
        assert_eq!(executor.cancelled, 0);
        assert!(executor.most_waiting as u64 + 1 >= executor.submitted);
    }
}

#[test]
fn refusals_and_the_first_error_are_the_same() {
    let text =
        "players 2\nparam n = 2\nrequire n != 8, \"not 8\"\nturn { let x = 6 / (d6 - n)\nwin }";
    let rules = Rules::parse("split.game", text).unwrap();
    for options in [Options::new(), Options::new().simulate(300, 1)] {
        for (values, fails) in [([7, 8, 7, 9], false), ([7, 8, 3, 2], true)] {
            let grid = Grid::new().vary("n", values);
            let spread = Lazy::new(&rules).cluster(12).sweep(&rules, &grid, &options);
            assert_eq!(spread.is_err(), fails);
            assert_eq!(whole(spread), whole(odds::sweep(&rules, &grid, &options)));
        }
    }
}

#[test]
fn a_part_that_fails_spares_the_others() {
    let rules =
        Rules::parse("rare.game", "players 2\nturn { let x = 1 / (d100 - 1)\nwin }").unwrap();
    let (game, options) = (rules.game(&[]).unwrap(), Options::new().simulate(1_000_000, 1));
    let mut executor = Lazy::new(&rules);
    assert_eq!(
        whole(executor.cluster(8).solve(&game, &options)),
        whole(odds::solve(&game, &options))
    );
    assert_eq!(executor.cancelled, 7);
}

#[test]
fn results_that_crowd_the_memory_do_so_for_every_task() {
    let rules = games::rules("pig").unwrap();
    let grid = Grid::new().vary("goal", 2..14).vary("head_start", 0..2);
    let options = Options::new().length(true).control(Control::new().max_memory(2 << 20));
    let spread = Lazy::new(&rules).cluster(2).sweep(&rules, &grid, &options);
    assert_eq!(whole(spread), whole(odds::sweep(&rules, &grid, &options)));

    let styles =
        styles("random,hold_at:2,hold_at:3,hold_at:4,hold_at:5,hold_at:6,hold_at:7,hold_at:8");
    let options = CompareOptions::new().styles(styles).control(Control::new().max_memory(1 << 20));
    let game = rules.game(&[("goal", 12)]).unwrap();
    let spread = Lazy::new(&rules).cluster(2).compare(&game, &options);
    assert_eq!(whole(spread), whole(odds::compare(&game, &options)));
}

#[test]
fn a_long_sweep_keeps_a_few_settings_in_hand_and_submits_each_once() {
    let rules = Rules::parse("coin", "players 2\nparam n = 1\nturn { win }").unwrap();
    let (grid, mut executor) = (Grid::new().vary("n", (0..200).map(|n| n / 2)), Lazy::new(&rules));
    assert!(executor.cluster(10).sweep(&rules, &grid, &Options::new()).is_ok());
    assert_eq!((executor.submitted, executor.most_waiting, executor.cancelled), (200, 40, 0));
}
