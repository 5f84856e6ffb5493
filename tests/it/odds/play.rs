//! Narrated games.

use evenhand::games;
use serde_json::{Value, json};

use crate::support::{json, run, run_with};

#[test]
fn the_founding_script_names_real_seats() {
    let story = json("play ball-gift players=4 green=2 red=1 black=1 --script G,B,R,G");
    let turns = story["turns"].as_array().unwrap();
    assert_eq!(
        turns.iter().map(|turn| turn["seat"].clone()).collect::<Value>(),
        json!([0, 1, 2, 0, 3])
    );
    assert_eq!(turns[1]["events"][1], json!({ "event": "remove", "seat": 1 }));
    assert_eq!(turns[2]["events"][1], json!({ "event": "reverse" }));
    assert_eq!(story["winners"], json!([3]));
}

#[test]
fn every_bundled_game_plays_to_its_end_and_replays_from_its_script() {
    for name in games::names() {
        for seed in 0..4 {
            let mut story = json(&format!("play {name} --seed {seed}"));
            assert_eq!(story["finished"], true, "{name}");
            story["seed"] = Value::Null;
            let script = story["script"].as_str().unwrap();
            assert_eq!(json(&format!("play {name} --script={script}")), story, "{name}");
        }
    }
}

#[test]
fn every_file_in_the_games_folder_is_bundled() {
    let files = std::fs::read_dir("games").unwrap().map(|file| file.unwrap().path());
    let mut names: Vec<_> = files.map(|path| path.file_stem().unwrap().to_owned()).collect();
    names.sort();
    assert_eq!(names, games::names().collect::<Vec<_>>());
}

#[test]
fn best_play_never_loses_at_tic_tac_toe() {
    for seed in 0..12 {
        let winners = |play| {
            json(&format!("play tic-tac-toe --seed {seed} --play {play}"))["winners"].clone()
        };
        assert_ne!(winners("random,best"), json!([0]));
        assert_eq!(winners("best"), json!([]));
    }
}

#[test]
fn best_play_follows_choices_after_a_roll() {
    let rules = b"players 2\nturn { let n = d6; choose x in 1..6; if d1 == 1 and x == n { win }; win next }";
    for seed in ["1", "2", "3", "4"] {
        let ran = run_with(&["play", "-", "--play", "best", "--seed", seed], rules);
        assert!(ran.out.contains("The winner is seat 0."), "{}{}", ran.out, ran.err);
    }
}

#[test]
fn a_script_that_does_not_fit_says_where() {
    let cases = [
        ("ball-gift --script G,G,G", "entry 3 of the script, `G`, cannot come up here"),
        ("craps --script 13", "seat 0 is to roll 2..12"),
        ("craps --script 7,7", "over before entry 2"),
        ("hi-ho-cherry-o --script T", "could mean Three or Two"),
    ];
    for (args, words) in cases {
        let ran = run(&format!("play {args}"));
        assert!(ran.code == 2 && ran.err.contains(words), "{args}: {}", ran.err);
    }
}

#[test]
fn a_short_script_stops_and_says_what_comes_next() {
    let ran = run("play pig --script 4");
    assert_eq!(ran.code, 0);
    assert!(ran.out.contains("seat 0 is to choose Roll or Hold"), "{}", ran.out);
}

#[test]
fn a_seed_keeps_its_game() {
    insta::assert_snapshot!(
        run("play pig goal=15 --seed 3").out + &run("play dreidel stake=2 --seed 1").out
    );
}
