//! Styles of play against one another.

use serde_json::{Value, json};

use crate::support::{folder, json, run, run_with};

fn value(figure: &Value) -> f64 {
    figure["value"].as_f64().unwrap()
}

#[test]
fn a_result_is_the_mean_over_the_seats() {
    let styles = ["random", "hold_at:6", "best"];
    let game = "pig players=3 goal=6";
    let found = json(&format!("compare {game} --play {}", styles.join(",")));
    assert_eq!(found["styles"], json!(styles));
    for (row, one) in styles.iter().enumerate() {
        for (column, &rest) in styles.iter().enumerate() {
            let in_seat = |seat: usize| {
                let mut seating = [rest; 3];
                seating[seat] = one;
                value(&json(&format!("odds {game} --play {}", seating.join(",")))["seats"][seat])
            };
            let mean = (0..3).map(in_seat).sum::<f64>() / 3.0;
            assert!((value(&found["results"][row][column]) - mean).abs() < 1e-9, "{one} {rest}");
            assert_ne!(found["methods"][row][column], "simulated");
        }
    }
}

#[test]
fn by_default_it_has_random_the_plain_strategies_and_best() {
    let found = json("compare blackjack");
    assert_eq!(found["styles"], json!(["random", "like_dealer", "best"]));
    assert!((value(&found["results"][2][0]) + 1.086_742_274_5).abs() < 1e-9);
}

#[test]
fn styles_that_beat_one_another_in_a_circle_have_no_champion() {
    let rules = b"players 2
        table first = 0
        strategy always(n) { prefer sign == n }
        turn { choose sign in 1..3
               if first == 0 { first = sign; pass }
               if sign == first { end \"tie\" }; if sign == first % 3 + 1 { win }; win next }";
    let args = ["compare", "-", "--play", "always:1,always:2,always:3", "--format", "json"];
    let found: Value = serde_json::from_str(&run_with(&args, rules).out).unwrap();
    assert!(found["unbeaten"].is_null() && found["results"][1][0]["exact"] == "1", "{found}");
}

#[test]
fn a_search_is_simulated_from_the_seed() {
    let args = "compare tic-tac-toe --play random,search:50 --simulate 40 --seed 3";
    let found = json(args);
    assert_eq!(found["methods"], json!([["exact", "simulated"], ["simulated", "simulated"]]));
    assert!(value(&found["results"][1][0]) > 0.75);
    assert_eq!(found, json(&format!("{args} --threads 1")));
}

#[test]
fn reports_in_every_format() {
    let page = folder("compare").join("report.html");
    let args = format!("compare pig goal=4 --play random,best --report {}", page.display());
    let told = ["text", "csv"].map(|format| run(&format!("{args} --format {format}")).out);
    insta::assert_snapshot!(told.join("\n"));
    assert!(std::fs::read_to_string(page).unwrap().contains("<svg"));
}
