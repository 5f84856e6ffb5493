//! `--max-memory` is kept to.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::{command, folder};

const MEGABYTE: u64 = 1 << 20;

/// The exit code, and the highest resident size that was seen. That is never above the true peak.
fn watch(command: &mut Command) -> (i32, u64) {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let (path, mut peak) = (format!("/proc/{}/status", child.id()), 0);
    loop {
        let status = fs::read_to_string(&path).unwrap_or_default();
        // Until it has begun, the child is still a copy of the tests.
        let has_begun = status.starts_with("Name:\tevenhand");
        if let Some((_, rest)) = status.split_once("VmHWM:").filter(|_| has_begun) {
            peak = rest.split_whitespace().next().unwrap().parse::<u64>().unwrap() << 10;
        }
        match child.try_wait().unwrap() {
            Some(status) => return (status.code().expect("no signal ends it"), peak),
            None => std::thread::sleep(Duration::from_millis(1)),
        }
    }
}

/// Runs a command on the rules, which stand for `GAME`, and gives its exit code.
#[track_caller]
fn code_within(megabytes: u64, name: &str, rules: &str, args: &str) -> i32 {
    /// What a test build takes more than a release build, whatever it does.
    const DEBUG_BYTES: u64 = 8 * MEGABYTE;
    let path = folder(&format!("memory-{name}")).join("test.game");
    fs::write(&path, rules).unwrap();
    let args = args.split_whitespace().map(|arg| arg.replace("GAME", path.to_str().unwrap()));
    let (code, peak) = watch(command().args(args).arg(format!("--max-memory={megabytes}MB")));
    let most = megabytes * MEGABYTE * 11 / 10 + DEBUG_BYTES;
    assert!(peak <= most, "{name}: {} MB within {megabytes}", peak / MEGABYTE);
    code
}

#[test]
fn a_sweep_keeps_to_the_limit() {
    let rules = "players 2\nparam n = 1\nturn { if chance(n, 10_001) { win }; win next }";
    for format in ["text", "json", "csv"] {
        assert_eq!(
            code_within(30, "sweep", rules, &format!("odds GAME n=1..10000 --format {format}")),
            0
        );
    }
    assert_eq!(code_within(16, "sweep", rules, "odds GAME n=1..10000 players=50"), 3);
}

#[test]
fn endless_play_keeps_to_the_limit() {
    let games = [
        "players 2\ntable x = 0\nturn { x = d6 }",
        "players 1\nturn { let x = d6; again }",
        "players 2\nturn { repeat 2_000_000 { tally \"t\" } }",
    ];
    for rules in games {
        assert_eq!(code_within(10, "endless", rules, "play GAME --seed 1"), 3);
    }
    let flips = "players 2\ntable a[1..5000] = 0\nturn { for i in 1..5000 { a[i] = 1 - a[i] } }";
    for args in ["play GAME --script=", "odds GAME --after="] {
        assert_eq!(code_within(10, "endless", flips, args), 3);
    }
}

#[test]
fn exploring_keeps_to_the_limit() {
    let rules = fs::read_to_string("tests/cases/too-large.game").unwrap();
    assert_eq!(code_within(30, "exploring", &rules, "odds GAME"), 3);
}

#[test]
fn long_reports_are_streamed() {
    let long = "players 2\ntable n = 0\nturn { n += d2; if n > 60_000 { win } }";
    let slow = "players 2\nturn { if chance(1, 4000) { win } }";
    for format in ["text", "json", "csv"] {
        assert_eq!(
            code_within(10, "story", long, &format!("play GAME --seed 1 --format {format}")),
            0
        );
        assert_eq!(
            code_within(20, "length", slow, &format!("odds GAME --length --format {format}")),
            0
        );
    }
}

#[test]
fn compiling_keeps_to_the_limit() {
    let calls: String =
        (1..=16).map(|n| format!("fn f{n}() {{ f{0}(); f{0}() }}\n", n - 1)).collect();
    let parts = [
        (String::new(), ";".repeat(2_000_000)),
        (String::new(), format!("x = 1{}", " + x".repeat(150_000))),
        (String::new(), "if x == 3 { x = 2 }\n".repeat(20_000)),
        (format!("fn f0() {{ x = d2 + x * x + x * x }}\n{calls}"), "f16()".to_owned()),
    ];
    for (declarations, turn) in parts {
        let rules = format!("players 2\ntable x = 0\n{declarations}turn {{ win\n{turn} }}");
        assert_eq!(code_within(25, "compiling", &rules, "odds GAME"), 3);
    }
}

#[test]
fn an_answer_too_large_for_the_address_space_is_refused() {
    let tallies: String = (0..20_000).map(|n| format!("tally \"t{n}\"\n")).collect();
    let path = folder("memory-capped").join("test.game");
    fs::write(&path, format!("players 10_000\nturn {{\n{tallies}win\n}}")).unwrap();
    for method in ["--exact", "--decimal", "--simulate=1"] {
        let mut shell = Command::new("sh");
        shell.args(["-c", "ulimit -v 4000000; exec \"$0\" odds \"$@\""]);
        assert_eq!(watch(shell.arg(command().get_program()).arg(&path).arg(method)).0, 3);
    }
}
