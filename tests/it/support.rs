//! Helpers that several tests share.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use dashu_ratio::RBig;
use evenhand::odds::{self, Figure, Odds, Options};
use evenhand::{Error, Rules};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

pub(crate) fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_evenhand"));
    command.env_remove("CLICOLOR_FORCE");
    command
}

pub(crate) fn run_with(args: &[&str], input: &[u8]) -> Ran {
    let mut child = (command().args(args))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The command may refuse its arguments without reading.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code().unwrap(), out, err }
}

/// Runs the command with arguments that hold no spaces.
pub(crate) fn run(args: &str) -> Ran {
    run_with(&args.split_whitespace().collect::<Vec<_>>(), b"")
}

#[track_caller]
pub(crate) fn json(args: &str) -> Value {
    let ran = run(&format!("{args} --format json"));
    assert_eq!(ran.code, 0, "{args}: {}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

pub(crate) fn solve_with(text: impl AsRef<[u8]>, options: &Options) -> Result<Odds, Error> {
    odds::solve(&Rules::parse("test.game", text)?.game(&[])?, options)
}

pub(crate) fn solve(text: impl AsRef<[u8]>) -> Result<Odds, Error> {
    solve_with(text, &Options::new())
}

pub(crate) fn exact(figure: &Figure) -> String {
    figure.exact().unwrap().to_string()
}

pub(crate) fn all_exact(figures: &[Figure]) -> Vec<String> {
    figures.iter().map(exact).collect()
}

/// Every figure but the regret, by name.
pub(crate) fn figures(odds: &Odds) -> Vec<(String, &Figure)> {
    let seats =
        odds.seats().iter().enumerate().map(|(seat, figure)| (format!("seat {seat}"), figure));
    let endings = odds.endings().map(|(label, figure)| (format!("ending {label}"), figure));
    let tallies = odds.tallies().flat_map(|(label, seats)| {
        let seats = seats.unwrap_or_default().iter().enumerate();
        seats.map(move |(seat, figure)| (format!("tally {label} of {seat}"), figure))
    });
    let turns = odds.mean_turns().map(|figure| ("turns".to_owned(), figure));
    let mut all: Vec<_> = seats.chain(endings).chain(tallies).chain(turns).collect();
    let points = odds.points().and_then(|points| points.seats()).unwrap_or_default();
    all.extend((0..).zip(points).map(|(seat, figure)| (format!("points of {seat}"), figure)));
    for (label, records) in odds.records() {
        for record in records.unwrap_or_default() {
            let name = format!("record {label} {}", record.value());
            all.extend(
                (0..).zip(record.seats()).map(|(seat, it)| (format!("{name} of {seat}"), it)),
            );
            all.push((format!("{name} wins"), record.wins()));
        }
    }
    for (seat, spread) in odds.spread().iter().flat_map(|it| it.seats()).enumerate() {
        all.extend(spread.chances().map(|(total, it)| (format!("total {total} of {seat}"), it)));
    }
    all
}

/// Whether one truth can lie within both errors. It is worked out in fractions.
pub(crate) fn overlap(a: &Figure, b: &Figure) -> bool {
    let of_double = |double: f64| RBig::try_from(double).unwrap();
    let [a_value, b_value] = [a, b].map(|figure| {
        figure
            .exact()
            .map_or_else(|| of_double(figure.value()), |exact| exact.to_string().parse().unwrap())
    });
    let slack = of_double(a.error()) + of_double(b.error());
    &a_value - &b_value <= slack && b_value - a_value <= slack
}

#[track_caller]
pub(crate) fn assert_agree(a: &Odds, b: &Odds, context: &str) {
    let (ours, theirs) = (figures(a), figures(b));
    assert_eq!(ours.len(), theirs.len(), "{context}\n{ours:?}\n{theirs:?}");
    for ((name, ours), (other_name, theirs)) in ours.into_iter().zip(theirs) {
        assert!(
            name == other_name && overlap(ours, theirs),
            "{context}\n{name}: {ours:?} {theirs:?}"
        );
    }
}

/// A fresh, empty folder.
pub(crate) fn folder(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = std::fs::remove_dir_all(&path);
    std::fs::create_dir_all(&path).unwrap();
    path
}

/// The script that an error in play gives for reaching it.
pub(crate) fn script_in(error: &Error) -> Option<String> {
    let script = error.notes().find_map(|note| note.split_once("the script "))?.1;
    Some(script.trim_matches('"').to_owned())
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A small generator for tests (SplitMix64).
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub(crate) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}
