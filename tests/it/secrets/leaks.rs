//! What the checker says of secrets that are not kept.

use evenhand::{Rules, games};

const DECLARATIONS: &str = "players 2
    secret deck pack { 1..3: 2 }
    deck market { 1..3 }
    secret each deck hand of pack
    secret each card = 0
    secret table pot = 0
    secret table mine[1..3] = false
    table used[1..3] = false
    table bid = 0\n";

/// The first error or warning, if there is one.
fn complaint(rules: &str) -> Option<String> {
    match Rules::parse("test.game", format!("{DECLARATIONS}{rules}")) {
        Ok(rules) => rules.game(&[]).err().or(rules.warnings().next()).map(|it| it.to_string()),
        Err(error) => Some(error.to_string()),
    }
}

#[test]
fn a_leak_is_named() {
    for (rules, words) in [
        ("turn { me.card = draw(market); win }", "everyone sees what is drawn from `market`"),
        (
            "turn { put(me.hand, draw(market, 2)); win }",
            "everyone sees what is drawn from `market`",
        ),
        ("turn { let x = d6; me.card = x; win }", "everyone has seen this roll"),
        ("turn { choose x in 1..3; me.card = x; win }", "everyone has seen this choice"),
        (
            "turn { choose { A => me.card = 1, B => me.card = 2 }; win }",
            "everyone has seen this choice",
        ),
        (
            "turn { secretly choose x in 1..3; bid = x; next chooses y in 1..3; win }",
            "open variable",
        ),
        ("turn { mine[d3] = true; win }", "everyone has seen this roll"),
        ("turn { roll(others).card = 1; win }", "everyone has seen this roll"),
        ("turn { if d6 == 6 { me.card = 1 }; win }", "everyone has seen this roll"),
        (
            "turn { match d2 { 1 => me.card = 1, 2 => me.card = 2 }; win }",
            "everyone has seen this roll",
        ),
        ("turn { choose x in 1..3; mine[x] = true; win }", "everyone has seen this choice"),
        ("turn { secretly choose x in 1..3; used[x] = true; win }", "open variable"),
        ("turn { secretly choose { A => bid = 1, B => {} }; win }", "open variable"),
        (
            "strategy s { prefer x == y }\nturn { for y in 1..3 { if y == pot { choose x in 1..3 } }; win }",
            "may be hidden",
        ),
        (
            "strategy s { prefer x == size(p.hand) }\nturn { secret let p = roll(everyone); choose x in 1..3; win }",
            "may be hidden",
        ),
        ("turn { choose x in cards(next.hand); win }", "give away something of `hand`"),
        ("turn { choose { A if pot > 0 => win, B => win next } }", "give away something of `pot`"),
        (
            "strategy s { prefer x == next.card }\nturn { choose x in 1..3; win }",
            "`card` may be hidden",
        ),
        ("strategy s { prefer x == pot }\nturn { choose x in 1..3; win }", "`pot` may be hidden"),
        (
            "strategy s { prefer x == y }\nturn { let y = pot + 1; choose x in 1..3; win }",
            "may be hidden",
        ),
        (
            "strategy s { prefer x == y }\nturn { let y = draw(pack); choose x in 1..3; win }",
            "may be hidden",
        ),
        (
            "fn f() = size(pack, 1)\nstrategy s { prefer x == f() }\nturn { choose x in 1..3; win }",
            "may be hidden",
        ),
        (
            "strategy s { prefer x == y }\nturn { secretly choose y in 1..3; next chooses x in 1..3; win }",
            "may be hidden",
        ),
    ] {
        assert!(
            complaint(rules).is_some_and(|it| it.contains(words)),
            "{rules}: {:?}",
            complaint(rules)
        );
    }
}

#[test]
fn what_is_meant_gets_no_complaint() {
    for rules in [
        "turn { choose x in 1..3; mine[x] = false; choose p in others; p.card = 1; win }",
        "turn { secret let x = d3; mine[x] = true; if d6 == pot { me.card = 1 }; win }",
        "strategy s { prefer x == 2 }\nturn { if pot == 0 { choose x in 1..3 }; win }",
        "turn { let x = d6; show x; me.card = x; win }",
        "turn { show cards(next.hand) to me; choose x in cards(next.hand); win }",
        "strategy s { prefer x == me.card + size(next.hand) }\nturn { next chooses x in 1..3; win }",
        "strategy s { prefer x == y }\nturn { let y = draw(pack); show y to me; choose x in 1..3; win }",
    ] {
        assert_eq!(complaint(rules), None, "{rules}");
    }
    for name in games::names() {
        assert!(games::rules(name).unwrap().warnings().next().is_none(), "{name}");
    }
}
