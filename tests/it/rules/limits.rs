//! No input panics or hangs: past a limit it is refused, and below one it works.

use evenhand::odds::Options;
use evenhand::{Control, ErrorKind, Rules, games, play};

use crate::support::{Dice, all_exact, run, run_with, solve, solve_with};

fn turn(body: &str) -> String {
    format!("players 2\nturn {{\n{body}\nwin\n}}")
}

#[track_caller]
fn assert_past_limit(text: &str, words: &str) {
    let error = solve(text).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains(words), "{error}");
    assert!(error.report().len() < 2_000);
}

#[test]
fn deep_nesting_of_every_kind_is_refused() {
    const DEEP: usize = 50_000;
    let forms = [
        ("let x = ", "(", "1", ")"),
        ("let x = ", "- ", "x", ""),
        ("let x = ", "not ", "true", ""),
        ("let x = ", "[", "1", "]"),
        ("let x = me", "", "", ".next"),
        ("let x = ", "abs(", "1", ")"),
        ("", "{", "", "}"),
        ("", "if true {", "", "}"),
        ("", "repeat 1 {", "", "}"),
        ("", "choose { A => ", "pass", "}"),
        ("", "match 1 { _ => ", "pass", "}"),
    ];
    for (start, open, middle, close) in forms {
        let body = [start, &open.repeat(DEEP), middle, &close.repeat(DEEP)].concat();
        assert_past_limit(&turn(&body), "nested");
    }
    let clauses: String = (0..DEEP).map(|n| format!(" if {n} >= 0")).collect();
    assert_past_limit(&turn(&format!("let x = sum(1 for n in 1..1{clauses})")), "deep");
}

#[test]
fn long_flat_code_is_no_nesting() {
    let sum = format!("let x = d2{}", " + 1".repeat(50_000));
    let chain = format!("if x == 0 {{}}{}", " else if x == 1 {}".repeat(20_000));
    let deep = format!("{}let y = 1{}", "if x > 0 {".repeat(90), "}".repeat(90));
    assert_eq!(all_exact(solve(turn(&[sum, chain, deep].join("\n"))).unwrap().seats()), ["1", "0"]);
}

#[test]
fn chains_of_calls_are_limited() {
    let functions = |count: usize, body: &str| -> String {
        let all = (1..=count)
            .map(|n| format!("fn f{n}() = {}\n", body.replace('#', &(n - 1).to_string())));
        format!("fn f0() = 1\n{}{}", all.collect::<String>(), turn(&format!("let x = f{count}()")))
    };
    assert_past_limit(&functions(5_000, "f#()"), "deep");
    assert_past_limit(&functions(5_000, "if f#() == 1 { 1 } else { 2 }"), "deep");
    assert_past_limit(&functions(60, "f#() + f#()"), "parts");
    assert!(solve(functions(100, "f#() + 1")).is_ok());
}

#[test]
fn sizes_are_limited() {
    assert_past_limit(&"#".repeat(5 << 20), "larger than the limit");
    assert_past_limit("players 1_000_000_000\nturn { win }", "players");
    assert_past_limit(
        &format!("table a[1..9_000_000_000_000_000_000] = 0\n{}", turn("")),
        "values",
    );
    assert_past_limit("players 5000\neach a[1..5000] = 0\nturn { win }", "values");
    assert_past_limit(
        &turn("let a[-9_000_000_000_000_000_000..9_000_000_000_000_000_000] = 0"),
        "values",
    );
    assert_past_limit(&turn("choose x in 1..1_000_000_000"), "values");
    assert_past_limit(&turn("let x = 1000000d6"), "dice");
    assert_past_limit(
        &turn(&(0..2_000).map(|n| format!("let v{n} = d1\n")).collect::<String>()),
        "locals",
    );
}

#[test]
fn pools_parts_grids_and_strategies_are_limited() {
    assert_past_limit(&turn("let dice = roll(1..6, 1001)"), "1,000 dice or cards");
    let with = |declaration: &str, body: &str| format!("{declaration}\n{}", turn(body));
    assert_past_limit(&with("deck pack { 1: 5000 }", "let hand = draw(pack, 1001)"), "or cards");
    assert_past_limit(&with("deck pack { 1..30 }", "choose part from pack"), "ways to pick");
    assert_past_limit(&with("deck pack { 1..9_000_000_000 }", ""), "values");
    assert_past_limit(&with("table board[1..2000, 1..2000] = 0", ""), "values");
    assert_past_limit(&turn("let x = sum([n for n in 1..2_000_000])"), "values");
    let strategy = format!("strategy long {{ prefer A if 0{} > 0 }}", " + 1".repeat(5_000));
    assert_past_limit(&with(&strategy, &"choose { A => {}, B => {} }\n".repeat(600)), "strategies");
}

#[test]
fn a_wide_deal_advises_a_simulation() {
    let rules = b"players 4\ndeck pack { 1..52 }\neach deck hand of pack
                  setup { for p in everyone { put(p.hand, draw(pack, 13)) } }
                  turn { if size(me.hand, 52) == 1 { win } }";
    let ran = run_with(&["odds", "-"], rules);
    assert!(ran.code == 3 && ran.err.contains("--simulate") && !ran.err.contains("again"));
    assert_eq!(run_with(&["odds", "-", "--simulate", "100"], rules).code, 0);
}

#[test]
fn records_and_spreads_are_limited() {
    assert_past_limit(&turn("record \"r\", d100001"), "100,000 different values");
    let sample = Options::new().simulate(300_000, 1);
    let error = solve_with(turn("record \"r\", d1000000000"), &sample).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("different values"));
    let wide = "players 1\ntable n = 0
                turn { n += 1; tally \"t\", d2000 * (if n == 1 { 2000 } else { 1 }); if n == 2 { end } }";
    let error = solve_with(wide, &Options::new().decimal().spread("t")).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("totals"), "{error}");
}

#[test]
fn searches_and_comparisons_are_limited() {
    let styles: Vec<String> = (0..31).map(|n| format!("hold_at:{n}")).collect();
    for (args, words) in [
        ("odds pig --simulate 1 --play search:1e8".to_owned(), "playouts a choice"),
        (format!("compare pig --play {}", styles.join(",")), "30 styles"),
        ("compare ludo players=5000".to_owned(), "ways to seat"),
    ] {
        let ran = run(&args);
        assert!(ran.code == 3 && ran.err.contains(words), "{args}: {}", ran.err);
    }
    // The first player never has to end the game, and in the second game nobody can.
    for (option, words) in [("Lose => win next", "choices by search"), ("Rest => {}", "games out")]
    {
        let rules = format!("players 2\nturn {{ choose {{ Wait => {{}}, {option} }} }}");
        let ran = run_with(&["play", "-", "--play", "search:10", "--seed", "1"], rules.as_bytes());
        assert!(ran.code == 3 && ran.err.contains(words), "{}", ran.err);
    }
}

#[test]
fn steps_are_limited() {
    assert_past_limit(&turn("repeat 9_000_000_000_000_000_000 {}"), "steps");
    assert_past_limit(&turn("let x = d1000000000000"), "steps");
    assert_past_limit(&turn("repeat 1_000_000_000 { tally \"t\" }"), "steps");
    assert_past_limit(
        &format!("const c = count(true for n in 1..1_000_000_000_000)\n{}", turn("")),
        "steps",
    );
}

#[test]
fn a_runaway_variable_is_named() {
    let games = [
        ("table calm = 0\ntable n = 0\nturn { calm = d2; n += 1; if d6 == 6 { win } }", "`n`"),
        ("each debt = 0\nturn { me.debt -= d2; if d6 == 6 { win } }", "`debt`"),
        ("deck bag { A: 1 }\nturn { put(bag, A) }", "`bag`"),
        ("table a[1..3] = 0\nturn { a[d3] += 1 }", "`a`"),
    ];
    for (rules, name) in games {
        assert_past_limit(&format!("players 2\n{rules}"), &format!("{name} keeps growing"));
    }
}

#[test]
fn a_long_count_to_a_goal_is_no_runaway() {
    let odds = solve("players 2\ntable n = 0\nturn { n += 1; if n == 400_001 { win } }").unwrap();
    assert_eq!(all_exact(odds.seats()), ["1", "0"]);
}

#[test]
fn memory_is_limited_while_exploring_in_a_turn_and_in_fractions() {
    let options = Options::new().control(Control::new().max_memory(4 << 20));
    let games = [
        "table a[1..8] = 0\nturn { let i = d8; a[i] += 1; if a[i] == 50 { win } }",
        "turn { let a[1..9] = 0; for i in 1..9 { a[i] = d4 }; win }",
        "table n = 0\ntable m = 0\nturn { if chance(1, 999_999_999_989) { m += 1 }; n += 1; tally \"t\"; if n == 40 { if d2 == 1 { win }; repeat 2000 { tally \"u\" to roll(everyone); if chance(1, 999_999_999_989) { win } }; win } }",
    ];
    for rules in games {
        let error = solve_with(format!("players 9\n{rules}"), &options).unwrap_err();
        assert!(error.message().contains("memory limit of 4 MiB"), "{error}");
    }
    let ran = run("odds ball-gift players=200 green=99 red=99 black=99 --max-memory 10MB");
    assert!(ran.code == 3 && ran.err.contains("positions by then"), "{}", ran.err);
    // The first does not fit while it is explored, and the second while it is solved.
    for limit in ["100kB", "1MB"] {
        let ran = run(&format!("odds pig goal=30 --max-memory {limit}"));
        assert!(ran.code == 3 && ran.err.contains(" --play search"), "{}", ran.err);
    }
}

#[test]
fn fractions_are_limited() {
    let rules = "players 2\ntable n = 0\nturn { n += 1; if n == 9000 or chance(1, 999_999_999_989) { win } }";
    let error = solve_with(rules, &Options::new().exact()).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains("digits"), "{error}");
    assert!(solve(rules).unwrap().seats()[0].exact().is_none());
}

#[test]
fn endless_play_ends_in_exit_3() {
    for rules in ["players 1\nturn { again }", "players 2\nturn {}"] {
        assert_eq!(run_with(&["play", "-"], rules.as_bytes()).code, 3);
    }
}

#[test]
#[ignore = "it takes twenty seconds; .ci/run runs it"]
fn damaged_rules_never_panic() {
    let mut dice = Dice(1);
    let texts: Vec<&str> = games::names().map(|name| games::source(name).unwrap()).collect();
    let words = |text: &'static str| text.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
    let odd =
        ["é", "“", "\"", "\n", "0", "-", "9223372036854775807 ", "[]", "return ", "everyone "];
    let mut ran = 0;
    for _ in 0..12_000 {
        let mut parts: Vec<&str> = words(dice.pick(&texts));
        for _ in 0..=dice.below(2) {
            let (at, other) = (dice.below(parts.len()), dice.pick(&parts));
            parts[at] = [dice.pick(&odd), "", other, other][dice.below(4)];
        }
        let game = Rules::parse("damaged", parts.concat()).and_then(|rules| rules.game(&[]));
        match game {
            Err(error) => assert!(error.report().contains("damaged"), "{error}"),
            Ok(game) if ran < 150 => {
                let control = Control::new().max_memory(1 << 18);
                let _ = evenhand::odds::solve(&game, &Options::new().control(control));
                ran += usize::from(play::seeded(&game, 1, &play::Options::new()).is_ok());
            }
            Ok(_) => {}
        }
    }
    assert_eq!(ran, 150);
}
