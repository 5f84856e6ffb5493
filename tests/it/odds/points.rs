//! Games for points, records and spreads.

use evenhand::odds::{Figure, Options};
use serde_json::json;

use crate::support::{all_exact, exact, folder, json, run, run_with, solve, solve_with};

const PIG_TURN: &str = r#"players 1
    play for highest "points"
    table total = 0
    turn {
      choose {
        Roll if total < 40 => { let pips = d6; if pips == 1 { end }; total += pips; again }
        Hold => { tally "points", total; end }
      }
    }"#;

#[test]
fn one_turn_of_pig_is_worth_what_holding_at_twenty_gives() {
    // The mean of holding at 20, from the last total back.
    let mut worth: Vec<f64> = (0..26).map(f64::from).collect();
    for total in (0..20).rev() {
        worth[total] = worth[total + 2..=total + 6].iter().sum::<f64>() / 6.0;
    }
    for options in [Options::new(), Options::new().decimal()] {
        let odds = solve_with(PIG_TURN, &options).unwrap();
        assert!((odds.points().unwrap().seats().unwrap()[0].value() - worth[0]).abs() < 1e-9);
    }
    let ran = run_with(&["odds", "-"], PIG_TURN.as_bytes());
    assert!(ran.out.contains("8.14") && !ran.out.contains("Wins"), "{}", ran.out);
}

#[test]
fn points_come_before_wins_and_a_team_adds_its_players() {
    let text = r#"players 4
        team seat % 2
        play for lowest "cost"
        turn { choose { Win => { tally "cost", 3; win }, Share => { tally "cost", 2 to next.next; end } } }"#;
    let odds = solve(text).unwrap();
    assert_eq!(all_exact(odds.points().unwrap().seats().unwrap()), ["2", "0", "2", "0"]);
    assert_eq!((odds.best_seat(), exact(&odds.gap())), (1, "2".to_owned()));
    assert_eq!(all_exact(odds.seats()), ["0"; 4]);
}

#[test]
fn an_option_s_worth_is_in_points() {
    let found = json("odds blackjack --after 10,6,10,false");
    assert_eq!(found["goal"]["tally"], "winnings");
    let options = found["choice"]["options"].as_array().unwrap();
    let worths: Vec<i64> =
        options.iter().map(|it| it["worth"]["value"].as_f64().unwrap().round() as i64).collect();
    // Sixteen against a ten loses about 54 in 100 whether it stands or hits.
    assert_eq!((worths, &found["choice"]["best"]), (vec![-54, -54, -108], &json!(1)));
}

#[test]
fn a_record_has_the_share_of_whoever_recorded_it() {
    let text = r#"players 2
        turn { let pips = d3; record "pips", pips; record "high", pips > 1 to next
               if d3 <= pips { win }; win next }"#;
    let odds = solve(text).unwrap();
    let shares: Vec<String> = (odds.records())
        .flat_map(|(_, values)| values.unwrap())
        .map(|record| format!("{} {}", record.value(), exact(record.wins())))
        .collect();
    assert_eq!(shares, ["1 1/3", "2 2/3", "3 1", "false 2/3", "true 1/6"]);
}

#[test]
fn a_spread_in_a_loop_is_geometric() {
    let text = r#"players 1
        turn { tally "rolls"; if d4 == 1 { end } }"#;
    let odds = solve_with(text, &Options::new().spread("rolls")).unwrap();
    let rolls = &odds.spread().unwrap().seats()[0];
    let covers =
        |figure: &Figure, truth: f64| (figure.value() - truth).abs() <= figure.error() + 1e-15;
    for (total, chance) in rolls.chances() {
        let reached = 0.75_f64.powi(total as i32 - 1);
        assert!(covers(chance, reached / 4.0) && covers(&rolls.at_least(total), reached));
    }
    assert!(rolls.chances().count() > 60 && rolls.other().value() < 1e-9);
    assert!((rolls.deviation().unwrap() - 12_f64.sqrt()).abs() < 1e-5);
    assert_eq!([50, 90].map(|percent| rolls.percentile(percent)), [Some(3), Some(9)]);
}

#[test]
fn a_spread_of_no_tally_names_those_that_there_are() {
    let ran = run("odds blackjack --spread winning");
    assert!(ran.code == 2 && ran.err.contains("winnings"), "{}", ran.err);
}

#[test]
fn reports_in_every_format() {
    let rules = br#"players 2
        play for highest "<pips>"
        turn { let pips = d2; record "=pips", pips; tally "<pips>", pips; if pips == 2 { win }; win next }"#;
    let page = folder("points").join("report.html");
    let told = ["text", "csv", "json"].map(|format| {
        let page = page.to_str().unwrap();
        run_with(&["odds", "-", "--spread", "<pips>", "--format", format, "--report", page], rules)
            .out
    });
    insta::assert_snapshot!(told.join("\n"));
    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.matches("<svg").count() >= 3 && !page.contains("<pips>"), "{page}");
}

#[test]
fn rivals_stay_rivals_after_a_script_that_stops_at_a_strategy_s_choice() {
    let text = r#"players 2
        play for highest "p"
        table n = 0
        strategy low { prefer lowest x }
        turn { choose x in 1..2; tally "p", x; tally "p", -x to next; n += x; if n >= 5 { end } }"#;
    let ran = run_with(&["odds", "-", "--play", "low,best", "--after", "1,1"], text.as_bytes());
    assert!(ran.code == 0 && !ran.out.contains("no fixed sum"), "{}", ran.out);
}

#[test]
fn a_strategy_table_names_the_chooser_and_keeps_a_loss_a_number() {
    let text = r#"players 2
        play for highest "p"
        turn { tally "p", 10 to next; next chooses x in 2..3; tally "p", -x to next; end }"#;
    let game = evenhand::Rules::parse("loss", text).unwrap().game(&[]).unwrap();
    let (strategy, mut csv) = (evenhand::odds::strategy(&game, &Options::new()).unwrap(), vec![]);
    evenhand::report::strategy_csv(&strategy, |line| {
        csv.push(line.trim().to_owned());
        Ok::<(), evenhand::Error>(())
    })
    .unwrap();
    assert_eq!(csv, ["so far this turn,chooser,option,worth", ",1,2,-2.0000"]);
}

#[test]
fn a_sweep_has_the_mean_of_many_recorded_values() {
    let out = run("odds ability-score dice=3..4").out;
    assert!(out.contains("10.50") && out.contains("12.24"), "{out}");
}

#[test]
fn a_spread_of_a_very_long_game_is_refused() {
    let text = "players 1\nturn { tally \"p\", d6; if d1000000 == 1 { end } }";
    let error = solve_with(text, &Options::new().spread("p")).unwrap_err();
    assert!(error.message().contains("spread"), "{error}");
}

#[test]
fn likely_slips_in_a_game_for_points_get_a_warning() {
    for (rules, words) in [
        ("turn { choose n in 1..2; tally \"score\", n; end }", "play for highest \"score\""),
        ("deck bag { Red: 9, Blue }\nturn { record \"r\", roll(bag); end }", "cards("),
    ] {
        let rules = evenhand::Rules::parse("slip", format!("players 1\n{rules}")).unwrap();
        assert!(rules.warnings().next().unwrap().hint().unwrap().contains(words));
    }
}
