//! Solving games with secrets, on points that random games do not reach.

use evenhand::odds::{self, Method, Odds, Options, Play};
use evenhand::{ErrorKind, Rules, games};

use crate::support::{all_exact, exact, json, run, script_in, solve, solve_with};

const MATCHING: &str = "turn { secretly choose a in 1..3; next secretly chooses b in 1..3\n";

fn rows(text: &str) -> Vec<String> {
    let (game, mut rows) =
        (Rules::parse("test.game", text).unwrap().game(&[]).unwrap(), Vec::new());
    let take = |row: &[String]| {
        rows.push(row.join("|"));
        Ok::<(), evenhand::Error>(())
    };
    odds::strategy(&game, &Options::new()).unwrap().for_each_row(take).unwrap();
    rows
}

fn report(odds: &Odds) -> String {
    evenhand::report::odds(odds, &evenhand::report::Options::new()).unwrap().to_string()
}

#[test]
fn moves_made_at_once_are_mixed() {
    let text = format!(
        "players 2\n{MATCHING}if a == b {{ end }}; if (a + 1) % 3 == b % 3 {{ win }}; win next }}"
    );
    let odds = solve(&text).unwrap();
    assert!(
        odds.seats()
            .iter()
            .all(|it| (it.value() - 1.0 / 3.0).abs() <= it.error() && it.error() < 1e-6)
    );
    let row = &rows(&text)[1];
    assert!(
        row.starts_with("0|nothing yet|1|0.3333") && row.ends_with("|one time in three|1.000000"),
        "{row}"
    );
    assert_eq!(solve_with(&text, &Options::new().exact()).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn partners_find_a_way_to_agree_and_nothing_more_is_claimed() {
    let odds = solve(format!("players 2\nteam 0\n{MATCHING}if a == b {{ win }}; end }}")).unwrap();
    assert_eq!(exact(&odds.seats()[0]), "1");
    assert!(report(&odds).contains("several stable strategies"), "{}", report(&odds));
}

#[test]
fn a_team_finds_a_code_for_every_card() {
    let text = "players 2
        team 0
        secret each card = 0
        turn { me.card = d5; choose hint in 1..5; next chooses guess in 1..5; if guess == me.card { win }; end }";
    let odds = solve(text).unwrap();
    assert_eq!(exact(&odds.seats()[0]), "1");
    assert!(
        report(&odds).contains("With the strategies found, the players win"),
        "{}",
        report(&odds)
    );
}

#[test]
fn a_slip_is_punished_as_hard_as_it_can_be() {
    let text = r#"players 2
        play for highest "p"
        fn pay(n) { tally "p", n; tally "p", -n to next; end }
        turn {
          secret let x = d2
          choose { Blunder => {}, Safe => pay(0) }
          next chooses { Resign => pay(5), Mild => pay(-9), Punish => {} }
          secretly choose a in 1..2; next secretly chooses b in 1..2
          pay(if a != b { -12 } else if a == 1 { -6 } else { -10 })
        }"#;
    let odds = solve_with(text, &Options::new().after("1,Blunder")).unwrap();
    assert_eq!(odds.choice().unwrap().chances().unwrap(), [0.0, 0.0, 1.0]);
    assert!(
        (odds.points().unwrap().seats().unwrap()[1].value() - 10.5).abs() < 0.01,
        "{}",
        report(&odds)
    );
    assert_eq!(serde_json::to_value(odds).unwrap()["off_path"], true);
}

#[test]
fn a_comparison_takes_the_seat_s_edge_from_best_play() {
    assert!(
        (json("compare kuhn-poker")["seat_edge"]["value"].as_f64().unwrap() - 1.0 / 18.0).abs()
            < 1e-5
    );
}

#[test]
fn an_option_may_be_called_show() {
    let text = "players 1\nturn { secret let x = d2; show (x + 1) % 2; choose { fold => end, show => win } }";
    assert_eq!(exact(&solve(text).unwrap().seats()[0]), "1");
}

#[test]
fn three_players_get_a_regret() {
    let found = json("odds liars-dice players=3 sides=2");
    assert!(found["regret"]["value"].as_f64().unwrap() < 1e-3, "{found}");
    assert!(run("odds liars-dice players=3 sides=2").out.contains("several stable strategies"));
}

#[test]
fn the_error_is_what_was_asked_for_on_any_number_of_threads() {
    for within in [1e-2, 1e-5] {
        let args = format!("odds leduc-poker --within {within}");
        let chips = &json(&args)["tallies"]["chips"][0];
        let error = chips["error"].as_f64().unwrap();
        assert!(
            error <= within
                && (chips["value"].as_f64().unwrap() + 0.085_606_424_078).abs() <= error
        );
        assert_eq!(run(&format!("{args} --threads 1")).out, run(&args).out);
    }
    for within in ["0", "-1", "nan", "inf", "1e-13", "x"] {
        assert_eq!(run(&format!("odds kuhn-poker --within {within}")).code, 2, "{within}");
    }
}

#[test]
fn what_cannot_be_solved_is_refused_with_advice() {
    for game in ["love-letter", "liars-dice dice=3", "goofspiel ranks=7"] {
        let ran = run(&format!("odds {game}"));
        assert!(
            ran.code == 3 && ran.err.contains("--simulate") && ran.err.contains("search"),
            "{}",
            ran.err
        );
    }
    for turn in
        ["if d6 == x { win }", "if x == 1 { win }", "if roll(1..1000000000000) == x { win }; end"]
    {
        let error =
            solve(format!("players 2\nturn {{ secretly choose x in 1..2; {turn} }}")).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Limit && error.hint().unwrap().contains("search"),
            "{error}"
        );
    }
}

#[test]
fn fixed_styles_keep_the_other_solvers() {
    let text =
        "players 2\nturn { secretly choose x in 1..2; secret let y = d3; if x == y { win } }";
    let odds = solve_with(text, &Options::new().play([Play::Random])).unwrap();
    assert_eq!(
        (odds.method(), all_exact(odds.seats())),
        (Method::Exact, vec!["3/5".into(), "2/5".into()])
    );
}

#[test]
fn a_mistake_in_play_has_its_script() {
    let error =
        solve("players 1\nturn { secret let x = d3; choose y in 1..2; show 1 / (x - 2 * y); win }");
    assert_eq!(script_in(&error.unwrap_err()).unwrap(), "2,1");
}

#[test]
fn lengths_records_and_spreads_are_those_of_the_strategy() {
    let text = r#"players 1
        table looked = false
        secret table coin = 0
        setup { coin = d3 }
        turn {
          if not looked { looked = true; show coin == 1; if coin > 1 { pass } }
          choose guess in 1..3
          record "guess", guess; tally "pips", coin
          if guess == coin { win }
          end
        }"#;
    let odds = solve_with(text, &Options::new().length(true).spread("pips")).unwrap();
    let lengths =
        odds.length().unwrap().chances().map(|(turns, it)| format!("{turns}:{}", exact(it)));
    assert_eq!(Vec::from_iter(lengths), ["1:1/3", "2:2/3"]);
    let records = odds.records().next().unwrap().1.unwrap().iter();
    let records =
        records.map(|it| format!("{}:{}:{}", it.value(), exact(&it.seats()[0]), exact(it.wins())));
    assert_eq!(Vec::from_iter(records), ["1:1/3:1", "2:2/3:1/2"]);
    assert_eq!(exact(&odds.spread().unwrap().seats()[0].at_least(2)), "2/3");
}

#[test]
fn a_script_counts_only_for_what_the_chooser_saw() {
    // The car is behind the door picked, and behind the other.
    let [stay, switch] =
        ["1,1,3", "2,1,3"].map(|it| json(&format!("odds monty-hall --after {it}")));
    assert_eq!((&stay, &stay["choice"]["options"][1]["worth"]["exact"]), (&switch, &"2/3".into()));
    assert_eq!(json("odds monty-hall --after 1,1,3 --play stay")["seats"][0]["exact"], "1/3");
    // With no choice due, there is nobody's view to take.
    assert_eq!(json("odds monty-hall --after 1,1")["seats"][0]["exact"], "0");

    let slip = run("odds leduc-poker --after 3,1,Raise,Raise,Call,3,Call,Raise,Raise");
    assert!(slip.code == 0 && slip.out.contains("as seat 1 sees it"), "{}{}", slip.out, slip.err);
    let against_style = run("odds goofspiel --play matching,best --after 1,2");
    assert!(against_style.err.contains("`matching` never takes `2` here"), "{}", against_style.err);
}

#[test]
fn a_simulation_and_a_story_follow_the_mixed_strategy() {
    let chips = &json("odds kuhn-poker --simulate 200000 --seed 1")["tallies"]["chips"][0];
    assert!(
        (chips["value"].as_f64().unwrap() + 1.0 / 18.0).abs() <= chips["error"].as_f64().unwrap()
    );
    assert_eq!(json("play kuhn-poker --play best,search:50 --seed 1")["finished"], true);
}

#[test]
fn no_two_information_sets_read_alike() {
    for (name, params) in
        [("leduc-poker", &[][..]), ("goofspiel", &[("ranks", 3)]), ("liars-dice", &[("sides", 3)])]
    {
        let strategy =
            odds::strategy(&games::rules(name).unwrap().game(params).unwrap(), &Options::new())
                .unwrap();
        let mut sets = std::collections::BTreeSet::new();
        strategy
            .for_each_row(|row| Ok::<_, evenhand::Error>(_ = sets.insert(row[..2].to_vec())))
            .unwrap();
        assert_eq!(Some(sets.len() as u64 - 1), strategy.odds().information_sets(), "{name}");
    }
}

#[test]
fn a_story_as_one_seat_saw_it_is_the_same_whatever_was_hidden() {
    for format in ["text", "json", "csv"] {
        let told = |script, seat| {
            run(&format!(
                "play kuhn-poker --script {script},Bet,Fold --as {seat} --format {format}"
            ))
            .out
        };
        assert_eq!(told("3,1", 1), told("2,1", 1));
        assert_ne!(told("3,1", 0), told("2,1", 0));
    }
    assert_eq!(run("play kuhn-poker --as 2").code, 2);
    let told =
        |script| run(&format!("play docs/secrets.in/size.game --script {script},true --as 1")).out;
    assert!(
        told("King").contains("seat 0's size(hand) = 1") && !told("Ace").contains("size(hand)")
    );
}
