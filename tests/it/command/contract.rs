//! The command line's contract.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::support::{command, json, run, run_with};

#[test]
fn odds_json_has_the_documented_shape() {
    let figure = |value: f64, exact| json!({ "value": value, "error": 0, "exact": exact });
    let sixth = figure(1.0 / 6.0, "1/6");
    let expected = json!({
        "game": "Ball gift",
        "params": { "players": 4, "green": 1, "red": 1, "black": 1 },
        "method": "exact",
        "positions": 8,
        "seats": [sixth, figure(0.5, "1/2"), sixth, sixth],
        "endings": {},
        "tallies": {},
        "best_seat": 1,
        "mean_turns": figure(4.0, "4"),
    });
    assert_eq!(json("odds ball-gift players=4 green=1 red=1 black=1"), expected);
}

#[test]
fn every_command_takes_every_format_and_threads() {
    let sizes = "--players 2 --items 2";
    let deals = ["draw", "count", "list --limit 1"].map(|verb| format!("deal {verb} {sizes}"));
    let others = ["games", "games pig", "odds flowers", "play flowers", "piles count flowers 1..2"];
    for args in deals.iter().map(String::as_str).chain(others) {
        assert!(json(&format!("{args} --threads 2")).is_object());
        let table = run(&format!("--format csv {args}")).out;
        let rows: Vec<_> = csv::Reader::from_reader(table.as_bytes()).into_records().collect();
        assert!(!rows.is_empty() && rows.iter().all(Result::is_ok), "{args}");
    }
}

#[test]
fn text_reports() {
    let teams = "game \"=Teams\"\nplayers 4\nteam seat % 2\nparam odd = 10_000_000_000_000_000
        turn {
          tally \"-debt\", -d2 to next
          if chance(1, 1_000_000) { end \"+rare\" }
          choose { Stay => win, Share => win roll(everyone) }
        }";
    let of_teams = |args: &[&str]| run_with(&[&["odds", "-"], args].concat(), teams.as_bytes()).out;
    assert!(of_teams(&["--format=json"]).contains("\"odd\": \"10000000000000000\""));
    let reports = [
        of_teams(&[]),
        of_teams(&["--play=random,best,best,best", "--exact"]),
        of_teams(&["--format=csv"]),
        run("odds tic-tac-toe").out,
        run("odds risk-battle").out,
        run("odds ball-gift green=1 red=1 black=0").out,
        run("odds ball-gift players=3 green=1 red=0 black=2").out,
    ];
    insta::assert_snapshot!(reports.join("\n----\n"));
}

#[test]
fn bad_arguments_exit_2_with_the_cause() {
    let cases = [
        ("odds bal-gift", "did you mean `ball-gift`?"),
        ("odds missing.game", "no such file"),
        ("odds games", "it is a folder"),
        ("odds ball-gift gren=1", "did you mean `green`?"),
        ("odds ball-gift green", "name=value"),
        ("odds ball-gift green=1.5", "`green` cannot be `1.5`"),
        ("odds ball-gift green=1 green=2", "set twice"),
        ("odds ball-gift green=-1", "is given -1, which is below zero"),
        ("odds ball-gift players=0", "at least one player"),
        ("odds ball-gift black=4", "black must be less than players"),
        ("odds flowers --max-memory lots", "500MB"),
        ("odds flowers --threads 0", "at least 1"),
        ("deal draw --players 2 --items 2 --rounds 0", "at least one round"),
    ];
    for (args, words) in cases {
        let ran = run(args);
        assert!(
            ran.code == 2 && ran.out.is_empty() && ran.err.contains(words),
            "{args}: {}",
            ran.err
        );
    }
}

#[test]
fn a_stream_stops_quietly_when_its_pipe_closes() {
    let mut child = (command().args("deal list --players 9 --items 9 --rounds 9".split(' ')))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn help_has_examples_and_shells_have_completions() {
    for args in ["", "odds", "play", "games", "piles count", "deal draw", "completions"] {
        assert!(run(&format!("{args} --help")).out.contains("Examples:\n"), "{args}");
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}")).out.contains("max-memory"), "{shell}");
    }
}
