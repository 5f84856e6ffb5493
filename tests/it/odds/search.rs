//! Players who search. The benchmark measures their strength in larger samples.

use evenhand::odds::{Odds, Options, Play, Style};

use crate::support::{json, run, solve_with};

fn share(args: &str, seat: usize) -> f64 {
    json(&format!("odds {args} --seed 1"))["seats"][seat]["value"].as_f64().unwrap()
}

fn searched(text: &str, games: u64) -> Odds {
    solve_with(text, &Options::new().styles([Style::search(200)]).simulate(games, 1)).unwrap()
}

#[test]
fn it_beats_random_players() {
    assert!(
        share("connect-four width=7 height=6 --simulate 20 --play random,search:200", 1) >= 0.95
    );
    assert!(share("pig goal=50 --simulate 200 --play random,search:100", 1) > 0.65);
}

#[test]
fn it_draws_against_best_play_at_tic_tac_toe() {
    for styles in ["best,search:2000", "search:2000,best"] {
        let found = json(&format!("odds tic-tac-toe --simulate 50 --seed 1 --play {styles}"));
        assert!(found["endings"]["tie"]["value"].as_f64().unwrap() >= 0.98, "{styles}");
    }
}

#[test]
fn it_cannot_see_the_dice_to_come() {
    let odds =
        searched("players 1\nturn { choose guess in 1..4; if d4 == guess { win }; end }", 2_000);
    assert!((odds.seats()[0].value() - 0.25).abs() <= odds.seats()[0].error());
}

#[test]
fn it_plays_for_points_and_for_its_team() {
    let text = r#"players 4
        team seat % 2
        play for lowest "cost"
        turn { choose p in everyone, n in 1..2; tally "cost", n * d6 to p; tally "cost", 9 * n to next.next; end }"#;
    let means = searched(text, 50).points().unwrap().seats().unwrap().to_vec();
    assert_eq!(means[0].value(), 9.0);
}

#[test]
fn it_replies_to_a_known_strategy() {
    let text = "players 2
        strategy meek { prefer Yield }
        turn { choose { Bluff => next chooses { Yield => win, Call => win next }, Toss => {} }
               if d4 > 1 { win }; win next }";
    let against = |style: Style| {
        let options = Options::new().styles([Style::search(200), style]).simulate(200, 1);
        solve_with(text, &options).unwrap().seats()[0].value()
    };
    assert_eq!(against(Style::strategy("meek", [])), 1.0);
    assert!((0.65..0.85).contains(&against(Style::search(200))));
    assert!(against(Play::Random.into()) > 0.65);
}

#[test]
fn it_counts_on_a_random_rival_to_slip_only_if_caution_cannot_win() {
    let risks = |safe: &str| {
        let text = format!(
            "players 2
             turn {{ choose {{ Risk => {{ tally \"risk\"; next chooses n in 1..9; if n == 1 {{ win next }}; win }}, Safe => {safe} }} }}"
        );
        let options = Options::new().styles([Style::search(200), Play::Random.into()]);
        let odds = solve_with(text, &options.simulate(50, 1)).unwrap();
        odds.tallies().next().unwrap().1.unwrap()[0].value()
    };
    assert_eq!(risks("end"), 1.0);
    assert_eq!(risks("if d5 > 1 { win } else { end }"), 0.0);
}

#[test]
fn it_takes_a_good_gamble_that_seldom_pays() {
    for safe in ["3", "d6"] {
        let text = format!(
            r#"players 1
            play for highest "gold"
            turn {{ choose {{ Safe => {{ tally "gold", {safe} }}, Gamble => if d10 == 1 {{ tally "gold", 200 }} }}; end }}"#
        );
        assert!(searched(&text, 2_000).points().unwrap().seats().unwrap()[0].value() > 15.0);
    }
}

#[test]
fn players_who_stall_are_stopped_at_the_limit() {
    let text = "players 2\nturn { choose { Wait => {}, Go => win next } }";
    let options = Options::new().styles([Style::search(200)]).simulate(1, 1);
    assert!(solve_with(text, &options).unwrap_err().message().contains("10,000 choices"));
}

#[test]
fn its_results_follow_from_the_seed_on_any_number_of_threads() {
    let args = "odds no-thanks --simulate 60 --seed 5 --play search:30 --spread score";
    let [one, three] = [1, 3].map(|threads| json(&format!("{args} --threads {threads}")));
    assert_eq!(one, three);
}

#[test]
fn it_is_not_solved_for_and_a_wrong_style_is_named() {
    for (styles, words) in [
        ("search", "--simulate"),
        ("hold_at", "hold_at:"),
        ("hold_at:1:2", "hold_at:"),
        ("holdat:20", "hold_at"),
        ("search:0", "search"),
    ] {
        let ran = run(&format!("odds pig --play {styles}"));
        assert!(ran.code == 2 && ran.err.contains(words), "{styles}: {}", ran.err);
    }
}

#[test]
fn its_playouts_are_counted_and_stop_once_it_is_sure() {
    let playouts = |options: &str| {
        let odds = searched(&format!("players 1\nturn {{ choose {{ {options} }}; end }}"), 70);
        serde_json::to_value(odds).unwrap()["playouts"].as_u64()
    };
    assert_eq!(playouts("A => if d2 == 1 { win }, B => if d3 == 1 { win }"), Some(70 * 200));
    assert_eq!(playouts("A => end, B => end"), Some(70 * 2));
    assert_eq!(playouts("A => end"), None);
}
