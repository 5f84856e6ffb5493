//! Sweeps, lengths, `--after`, and the files that `odds` writes.

use std::fs;

use serde_json::{Value, json};

use crate::support::{folder, json, run, run_with};

fn of_rules(rules: &str, args: &[&str]) -> Value {
    let ran = run_with(&[&["odds", "-", "--format=json"], args].concat(), rules.as_bytes());
    serde_json::from_str(&ran.out).expect(&ran.err)
}

#[test]
fn a_sweep_names_the_fairest_run_and_lists_those_refused() {
    let sweep = json("odds pig goal=20 head_start=0..8");
    let runs = sweep["runs"].as_array().unwrap();
    let gap = |at: &usize| (runs[*at]["seats"][0]["value"].as_f64().unwrap() - 0.5).abs();
    let fairest = (0..9).min_by(|a, b| gap(a).total_cmp(&gap(b)));
    assert_eq!(sweep["fairest"], json!(fairest));
    assert_eq!(runs[3], json("odds pig goal=20 head_start=3"));

    let sweep = json("odds ball-gift players=2,4 black=2");
    assert_eq!(
        sweep["runs"][0]["refused"],
        "black must be less than players, or nobody is left to win"
    );
    assert_eq!(json("odds ball-gift players=3..4")["fairest"], Value::Null);
}

#[test]
fn lengths_of_a_coin_game_are_geometric() {
    let rules = "players 2\nturn { if d3 == 1 { again }; if d2 == 1 { win } }";
    for method in ["--decimal", "--simulate=100000"] {
        let length = &of_rules(rules, &["--length", "--seed=1", method])["length"];
        assert_eq!((&length["p90"], &length["p99"]), (&json!(4), &json!(7)));
        for (turns, entry) in (1..8).zip(length["distribution"].as_array().unwrap()) {
            let [value, error] =
                ["value", "error"].map(|key| entry["chance"][key].as_f64().unwrap());
            assert!(
                entry["turns"] == turns && (value - 0.5f64.powi(turns)).abs() <= error,
                "{entry}"
            );
        }
    }
}

#[test]
fn lengths_add_up_to_the_mean() {
    for args in ["shut-the-box", "pig goal=20", "chutes-and-ladders players=4", "ball-gift"] {
        let odds = json(&format!("odds {args} --length"));
        let weighed = |entry: &Value| {
            entry["turns"].as_f64().unwrap() * entry["chance"]["value"].as_f64().unwrap()
        };
        let mean: f64 =
            odds["length"]["distribution"].as_array().unwrap().iter().map(weighed).sum();
        assert!((mean - odds["mean_turns"]["value"].as_f64().unwrap()).abs() < 1e-5, "{args}");
    }
}

#[test]
fn after_a_script_each_option_has_its_worth() {
    // With a point of 4, craps is won 3 times for every 6 that it is lost.
    assert_eq!(json("odds craps --after 4")["seats"][0]["exact"], "1/3");
    let rules = "players 2\nturn { if d2 == 1 { pass }
        choose { Safe => if d2 == 1 { win } else { win next }, Bold => if d4 > 1 { win } else { win next } } }";
    let odds = of_rules(rules, &["--after=1,2"]);
    let worths: Vec<_> = odds["choice"]["options"]
        .as_array()
        .unwrap()
        .iter()
        .map(|o| &o["worth"]["exact"])
        .collect();
    assert_eq!(worths, ["1/2", "3/4"]);
    assert_eq!((&odds["choice"]["seat"], &odds["seats"][1]["exact"]), (&json!(1), &json!("3/4")));
    assert_eq!(odds["mean_turns"]["exact"], "2");
    assert_eq!(run("odds craps --after 13").code, 2);
}

#[test]
fn the_strategy_is_a_table_that_agrees_with_after() {
    let path = folder("strategy").join("pig.csv");
    assert_eq!(
        run_with(&["odds", "pig", "goal=30", "--strategy", path.to_str().unwrap()], b"").code,
        0
    );
    let table = fs::read_to_string(path).unwrap();
    assert_eq!(
        table.lines().next(),
        Some("total,me.score,next.score,so far this turn,option,worth")
    );
    let choice = &json("odds pig goal=30 --after 6,Roll,6,Roll,6,Roll,6")["choice"];
    let best = &choice["options"][choice["best"].as_u64().unwrap() as usize];
    let (option, worth) =
        (best["option"].as_str().unwrap(), best["worth"]["value"].as_f64().unwrap());
    assert!(table.lines().any(|row| row == format!("24,0,0,,{option},{worth:.6}")));
}

#[test]
fn a_report_is_self_contained_and_keeps_text_as_text() {
    let rules = "game \"<script>alert(1)</script>\"\nplayers 2\nparam n = 2
        turn { tally \"<b>&\"; if d6 == 1 { end \"</svg><img src=x>\" }; if chance(1, n) { win } }";
    let path = folder("report").join("page.html");
    for (setting, charts) in [("n=2", 2), ("n=2..5", 3)] {
        let ran =
            run_with(&["odds", "-", setting, "--report", path.to_str().unwrap()], rules.as_bytes());
        let page = fs::read_to_string(&path).expect(&ran.err);
        assert!(
            page.contains("&lt;script&gt;alert(1)") && page.matches("</svg>").count() == charts
        );
        assert!(
            !["<script", "<img", "<b>", "url(", "href=\"http"]
                .iter()
                .any(|part| page.contains(part))
        );
    }
}

#[test]
fn an_output_never_replaces_the_rules() {
    let path = folder("overwrite").join("my.game");
    fs::write(&path, "players 1\nturn { win }").unwrap();
    let path = path.to_str().unwrap();
    assert_eq!(run_with(&["odds", path, "--report", path], b"").code, 2);
    assert!(fs::read_to_string(path).unwrap().starts_with("players"));
}

#[test]
fn a_simulation_has_no_zero_margin() {
    let certain = of_rules("players 2\nturn { win }", &["--simulate=100", "--seed=7"]);
    assert_eq!((&certain["method"], &certain["seed"]), (&json!("simulated"), &json!("7")));
    for figure in [&certain["seats"][0], &certain["seats"][1], &certain["mean_turns"]] {
        assert!(figure["error"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn text_reports() {
    let cases = [
        "craps --length",
        "pig goal=20 head_start=0..2",
        "pig goal=20 --after 6,Roll,5",
        "ball-gift players=2..4",
        "hi-ho-cherry-o players=5",
        "dreidel --simulate 1000 --seed 1",
    ];
    insta::assert_snapshot!(cases.map(|args| run(&format!("odds {args}")).out).join("\n----\n"));
}

#[test]
fn a_script_may_lead_into_endless_play() {
    let rules = "players 2\ntable stuck = false\nturn { if not stuck { if d2 == 1 { win }; stuck = true } }";
    assert_eq!(of_rules(rules, &["--after=2"])["endings"]["never ends"]["exact"], "1");
}

#[test]
fn long_reports_keep_to_the_memory_limit() {
    let rules = b"players 2\nparam n = 2000\nturn { if chance(1, n) { win } }";
    for args in [["--length", "n=9000"], ["n=2..500", "players=200"]] {
        let ran = run_with(&[&["odds", "-", "--max-memory=10MB"], &args[..]].concat(), rules);
        assert!(ran.code == 3 && ran.err.contains("memory limit"), "{args:?}");
    }
}

#[test]
fn a_strategy_is_written_even_if_its_worths_cannot_be_proven() {
    let rules = "players 2\nturn { choose n in 1..2; if chance(n, 1_000_000_000_000) { win } }";
    let path = folder("unproven").join("strategy.csv");
    assert_eq!(
        run_with(&["odds", "-", "--strategy", path.to_str().unwrap()], rules.as_bytes()).code,
        0
    );
    assert_eq!(fs::read_to_string(path).unwrap(), "so far this turn,option,worth\n,2,\n");
}
