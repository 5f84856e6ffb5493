//! A report claims no more than is proven.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use evenhand::odds::{Figure, Method, Options, Play};
use serde_json::Value;

use crate::support::{Ran, command, folder, json, run, run_with, solve, solve_with};

const SEVERAL: &str = "several stable strategies";
const TIES: &str = "Some options tie";

fn case(name: &str) -> String {
    fs::read_to_string(format!("tests/cases/{name}.game")).unwrap()
}

fn odds_of(rules: &str, args: &str) -> Ran {
    let args: Vec<&str> = ["odds", "-"].into_iter().chain(args.split_whitespace()).collect();
    run_with(&args, rules.as_bytes())
}

#[track_caller]
fn text_of(rules: &str, args: &str) -> String {
    let ran = odds_of(rules, args);
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.out
}

#[track_caller]
fn json_of(rules: &str, args: &str) -> Value {
    serde_json::from_str(&text_of(rules, &format!("{args} --format json"))).unwrap()
}

fn page_of(name: &str, rules: &str, args: &[&str]) -> String {
    let path = folder(name).join("page.html");
    let args = [&["odds", "-", "--report", path.to_str().unwrap()], args].concat();
    assert_eq!(run_with(&args, rules.as_bytes()).code, 0);
    fs::read_to_string(path).unwrap()
}

fn covers(figure: &Figure, truth: f64) -> bool {
    (figure.value() - truth).abs() <= figure.error()
}

#[test]
fn the_error_covers_the_true_value_however_near_the_tie() {
    for odds_against in ["10_000_000_000_000", "1_000_000_000_000_000", "100_000_000_000_000_000"] {
        let rules = case("near-tie").replace("10_000_000_000_000", odds_against);
        let odds = solve_with(&rules, &Options::new().decimal().after("")).unwrap();
        assert_eq!((odds.method(), odds.best_seat()), (Method::Bounded, 0));
        assert!(odds.seats().iter().all(|share| covers(share, 0.5) && share.error() <= 1e-9));
        assert!(covers(odds.choice().unwrap().options().nth(1).unwrap().1, 0.5));
        assert!(text_of(&rules, "--decimal").contains("fair to within the bound"));
    }
}

#[test]
fn a_lone_player_has_a_true_value_too() {
    let rules = "players 1\nturn {
        choose { Risky => if chance(9, 10_000_000_000_000) { end \"slip\" }, Safe => {} }
        if chance(1, 20_000) { if d2 == 1 { win } else { end \"lost\" } } }";
    assert!(covers(&solve_with(rules, &Options::new().decimal()).unwrap().seats()[0], 0.5));
}

#[test]
fn a_sweep_tells_no_gaps_apart_that_only_the_strategy_made() {
    let rules = case("near-tie").replace("chance(18", "chance(risk");
    let rules = format!("param risk = 0\n{rules}");
    assert_eq!(json_of(&rules, "risk=18,0 --decimal")["fairest"], 0);
    assert!(text_of(&rules, "risk=18,0 --decimal").contains("as fair as the next"));
    assert!(!text_of(&rules, "risk=18,0 --decimal --format csv").contains("fairest"));
}

#[test]
fn fractions_of_a_strategy_not_proven_best_have_an_error() {
    // Doubles cannot see the risk, and fractions are cheap enough for only the first strategy.
    let rules = "players 2\ntable at = 0\nturn {
        if at == 0 { choose { Risky => if chance(1, 1_000_000_000_000_000_000) { win next }, Safe => {} } }
        at = (at + d6) % 330
        if chance(at + 1, 1_000_003) { win } }";
    let (found, best) =
        (solve(rules).unwrap(), solve_with(rules, &Options::new().exact()).unwrap());
    let (share, truth) = (&found.seats()[0], &best.seats()[0]);
    assert!(share.exact().is_some() && share.exact() != truth.exact());
    assert!(share.error() > 0.0 && covers(share, truth.value()) && truth.error() == 0.0);
    assert!(json_of(rules, "")["seats"][0]["error"].as_f64() > Some(0.0));
    assert!(text_of(rules, "").contains("Exact for the choices found"));
}

#[test]
fn three_sides_can_have_several_stable_strategies() {
    let rules = format!("param unused = 0\n{}", case("two-stable"));
    for args in ["", "--decimal", "unused=0,1", "players=2,3"] {
        assert!(text_of(&rules, args).contains(SEVERAL), "{args}");
    }
    for args in ["players=2", "--play random"] {
        assert!(!text_of(&rules, args).contains(SEVERAL), "{args}");
    }
    // The setting that the page dwells on has two sides.
    assert!(page_of("several", &rules, &["players=2,3"]).contains(SEVERAL));
}

#[test]
fn a_lone_chooser_is_said_to_see_everything() {
    let rules = "players 1\nturn { let car = d3; choose door in 1..3; if door == car { win }; end \"goat\" }";
    let text = text_of(rules, "");
    assert!(text.contains("wins 100.00%") && text.contains("nothing hidden"), "{text}");
}

#[test]
fn ties_count_only_where_best_play_comes() {
    let tie = "choose { A => tally \"a\", B => tally \"b\" }";
    let games = [
        (format!("{tie}; win"), true),
        (format!("if n == 1 {{ {tie}; win }}; n = 1; again"), true),
        (format!("choose {{ Good => win, Bad => {{ {tie}; win next }} }}"), false),
        (format!("if n == 1 {{ {tie}; win }}; choose {{ Good => win, Bad => n = 1 }}"), false),
        ("choose { Bad => win next, Worse => win next, Good => win }".to_owned(), false),
    ];
    for (turn, has_ties) in games {
        for recurs in ["", "if n == 0 and d2 == 1 { again }; "] {
            let rules = format!("players 2\ntable n = 0\nturn {{ {recurs}{turn} }}");
            for method in ["--exact", "--decimal"] {
                let expected = has_ties.then_some(&Value::Bool(true));
                assert_eq!(json_of(&rules, method).get("ties"), expected, "{rules} {method}");
                assert_eq!(text_of(&rules, method).contains(TIES), has_ties);
            }
            assert!(!solve_with(&rules, &Options::new().play([Play::Random])).unwrap().has_ties());
        }
    }
}

#[test]
fn what_cannot_happen_is_0_and_what_must_is_1() {
    let games = [
        "players 1\nturn { end \"over\" }",
        "players 2\nturn { if d3 == 1 { end \"over\" } }",
        "players 5\neach x = 0\nturn { me.x = (me.x + d6) % 9; if me.x == 0 { end \"over\" } }",
        "players 2\nturn { choose { Slip => win next, Wait => if d3 == 1 { end \"over\" } } }",
    ];
    for rules in games {
        let odds = solve_with(rules, &Options::new().decimal()).unwrap();
        assert!(odds.seats().iter().all(|share| (share.value(), share.error()) == (0.0, 0.0)));
        let (_, over) = odds.endings().next().unwrap();
        assert_eq!((over.value(), over.error()), (1.0, 0.0), "{rules}");
    }
    // Here only the figures show that gambling is worse, so the shares keep an error.
    let gamble = "players 2\nturn { choose { Draw => end \"over\", Bet => if d3 == 1 { win } else { win next } } }";
    assert!(solve_with(gamble, &Options::new().decimal()).unwrap().seats()[0].error() > 0.0);
    for rules in games.into_iter().chain([gamble]) {
        let text = text_of(rules, "--decimal");
        assert_eq!(text.contains("Nobody wins."), rules.contains("win"), "{text}");
        assert!(!text.contains(['<', '>']), "{text}");
    }
    assert!(!run("odds tic-tac-toe --decimal --length --after 5,1").out.contains(['<', '>']));
}

#[test]
fn what_is_only_unlikely_is_not_0() {
    let rules = "players 1\ntable n = 0\nturn { n += 1; if d1000 > 1 { end \"over\" }; if n == 200 { win } }";
    let text = text_of(rules, "--decimal");
    assert!(text.contains("wins <0.01%") && text.contains(">99.99%"), "{text}");
}

#[test]
fn a_sweep_shows_the_endings_and_tallies_that_vary() {
    let rules = "players 1\nparam n = 1\nturn { tally \"fixed\"; tally \"coins\", n
        if d2 == 1 { end \"early\" }; if d4 <= n { end \"bust\" }; win }";
    let text = text_of(rules, "n=0,2");
    let cells =
        |line: usize| text.lines().nth(line).unwrap().split_whitespace().collect::<Vec<_>>();
    assert_eq!(cells(2).join(" "), "n Seat 0 Gap bust Mean coins Mean turns");
    assert_eq!(cells(3), ["0", "50.00%", "0.00%", "0.00%", "0.00", "1.00"]);
    assert_eq!(cells(4), ["2", "25.00%", "0.00%", "25.00%", "2.00", "1.00"]);
    assert!(page_of("varying", rules, &["n=0,2"]).contains("<th>bust</th><th>Mean coins</th>"));
    assert!(text.contains("as fair as the next"));
    assert!(!text_of(rules, "n=0,2 --format csv").contains("fairest"));
}

#[test]
fn long_fractions_are_left_out_by_default() {
    let method = |args: &str| json(&format!("odds {args}"))["method"].clone();
    assert_eq!(method("tests/cases/slow-fractions.game rolls=60"), "exact");
    assert_eq!(method("ball-gift players=100 green=50 red=50 black=50"), "exact");
    // Each setting that wastes its spare work leaves the later ones less.
    let rules = "players 2\nparam n = 1\ntable t = 0\nturn { t += 1; if t == n or chance(1, 999_999_999_989) { win } }";
    let methods = |args: &str| {
        let sweep = json_of(rules, args);
        Vec::from_iter(sweep["runs"].as_array().unwrap().iter().map(|run| run["method"].clone()))
    };
    let expected = ["bounded", "exact", "bounded", "bounded", "bounded", "exact"];
    assert_eq!(methods("n=8200,2000,8200,8200,2000,20"), expected);
}

#[test]
#[ignore = "it takes twenty seconds; .ci/run runs it"]
fn a_large_game_is_told_of_simulation_while_it_runs() {
    let mut child = (command().args(["odds", "tests/cases/too-large.game", "--max-memory=1GB"]))
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let note = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(note.starts_with("note:") && note.contains("--simulate 1e6 would answer"), "{note}");
}

#[test]
fn the_suggested_games_suit_the_game() {
    let advice = |ending: &str| {
        let rules = format!("players 2\ntable a[1..30] = 0\nturn {{ a[d30] = d2; {ending} }}");
        let ran = odds_of(&rules, "--max-memory 2MB");
        assert_eq!(ran.code, 3);
        ran.err
            .split_once("--simulate ")
            .map(|(_, rest)| rest.split(" would").next().unwrap().to_owned())
    };
    assert_eq!(advice("if d6 == 1 { win }").as_deref(), Some("1e6"));
    assert_eq!(
        advice("choose x in 1..2; if d6 == x { win }").as_deref(),
        Some("1e4 --play search")
    );
    assert_eq!(advice("if chance(1, 50_000) { win }").as_deref(), Some("1000"));
    assert_eq!(advice(""), None);
}

#[test]
fn a_simulation_solves_the_game_only_for_a_real_choice() {
    let forced = "players 2\neach x = 0\nturn {
        choose { Step if me.x < 3 => me.x += d2, Finish if me.x >= 3 => win } }";
    let one_chooser = "players 2\neach picks = seat == 1\nturn {
        if me.picks { choose n in 1..2; if d4 == n { win } } else if d3 == 1 { win } }";
    // Few games are played on the machine, and many on the transition table.
    for games in ["--simulate 3 --seed 1", "--simulate 5000 --seed 1"] {
        let at_random = |rules| json_of(rules, &format!("{games} --play random"));
        assert_eq!(json_of(forced, games), at_random(forced));
        assert_eq!(
            json_of(one_chooser, &format!("{games} --play best,random")),
            at_random(one_chooser)
        );
    }
    let large = |chooser: &str| {
        let rules = format!(
            "players 2\ntable a[1..30] = 0\nturn {{ a[d30] = d2; {chooser}; if d6 == n {{ win }} }}"
        );
        odds_of(&rules, "--simulate 100 --max-memory 2MB")
    };
    assert_eq!(large("choose n in 1..1").code, 0);
    let ran = large("choose n in 1..2");
    assert!(ran.code == 3 && ran.err.contains("--play search"), "{}", ran.err);
}

#[test]
fn simulated_intervals_stay_within_0_and_100_percent() {
    let rules = "players 2\nturn { win }";
    let one = json_of(rules, "--simulate 1");
    assert_eq!((&one["seats"][0]["value"], &one["seats"][0]["error"]), (&1.0.into(), &1.0.into()));
    assert!(text_of(rules, "--simulate 1").contains("100% (0% to 100%)"));
    let text = text_of(rules, "--simulate 1000");
    assert!(text.contains("100.0% (99.2% to 100.0%)") && text.contains("0.0% (0.0% to 0.8%)"));
}

#[test]
fn an_option_that_only_seems_to_tie_does_not_make_a_win_impossible() {
    let fight = "players 2\nturn { choose { Quit => end \"draw\", Fight => \
                 if chance(5_000_000_000_001, 10_000_000_000_000) { win } else { win next } } }";
    assert!(text_of(fight, "--decimal").contains("Seat 0 is best"));
    let lottery = "players 1\nturn { choose { Skip => end \"lost\", Buy => \
                   if chance(1, 10_000_000_000_000) { win } else { end \"lost\" } } }";
    assert!(text_of(lottery, "--decimal").contains("wins <0.01%"));
    let even = text_of(&fight.replace("001,", "000,"), "--decimal");
    assert!(even.contains("Nobody wins") && even.contains("other wins, tallies"), "{even}");
}

#[test]
fn fractions_find_a_slow_forced_win_that_decimals_miss() {
    let rules = "players 2\nturn {\nchoose { Quit => end \"draw\", Grind => \
                 if chance(1, 1_000_000_000_000) { win } }\npass to me }";
    for method in ["", "--exact"] {
        assert_eq!(json_of(rules, method)["seats"][0]["exact"], "1");
    }
}

#[test]
fn a_sweep_whose_results_fill_the_memory_is_not_told_to_simulate() {
    let rules = "players 50\nparam n = 1\nturn { if chance(n, 10_001) { win }; win next }";
    let ran = odds_of(rules, "n=1..10000 --max-memory 12MB");
    assert!(
        ran.code == 3 && ran.err.contains("fewer settings") && !ran.err.contains("--simulate"),
        "{}",
        ran.err
    );
}
