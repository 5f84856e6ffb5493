//! Random small games in which positions recur, solved by methods that share no arithmetic.

use std::collections::BTreeMap;

use evenhand::odds::{Figure, Method, Odds, Options, Play};

use crate::support::{Dice, assert_agree, figures, overlap, solve_with};

/// A statement that touches only the player's own variables.
fn own_statement(dice: &mut Dice) -> String {
    let (n, m) = (1 + dice.below(3), 2 + dice.below(3));
    dice.pick(&[
        format!("me.x = (me.x + d{m}) % 4"),
        format!("me.x = min(me.x + d{m} - 1, 3)"),
        format!("if chance({n}, 4) {{ me.x = max(me.x - 1, 0) }}"),
        format!("if me.x == {n} and d{m} == 1 {{ win }}"),
        format!("if me.x >= {n} and d{m} == 1 {{ win }}"),
        format!("if me.x == {n} and d6 == 1 {{ end \"bust\" }}"),
        format!("if d{m} == 1 {{ tally \"t\", me.x - {n} }}"),
        format!("if me.x == {n} and d{m} == 1 {{ again }}"),
        format!("if me.x == {n} and d3 == 1 {{ pass to me }}"),
    ])
}

pub(super) fn statement(dice: &mut Dice, depth: usize) -> String {
    let n = dice.below(3);
    match dice.below(if depth == 0 { 10 } else { 14 }) {
        0..5 => own_statement(dice),
        5 => "pot = (pot + me.x) % 2".to_owned(),
        6 => format!("if d3 == 1 {{ next.x = (next.x + {n}) % 4 }}"),
        7 => format!("if pot == 1 and me.x == {n} {{ reverse; tally \"t\" to next }}"),
        8 => format!("if seated > 1 and me.x == {n} and d4 == 1 {{ remove me; pass }}"),
        9 => "if d8 == 1 { win highest p.x for p in everyone }".to_owned(),
        _ => {
            let [a, b] = [(); 2].map(|()| statement(dice, depth - 1));
            format!("choose {{ A => {{ {a} }}, B => {{ {b} }}, C if me.x == {n} => {{}} }}")
        }
    }
}

fn rules(players: usize, statements: &[String]) -> String {
    format!(
        "players {players}\ntable pot = 0\neach x = seat % 2\nturn {{\n{}\n}}",
        statements.join("\n")
    )
}

/// Both find the same chances to be 0 and 1. Only a share under best play may then have an error.
#[track_caller]
fn assert_sure_alike(a: &Odds, b: &Odds, context: &str) {
    let sure = |odds: &Odds| -> Vec<Option<f64>> {
        let shares = odds.seats().iter().map(|share| (share, odds.regret().is_some()));
        let chances = shares.chain(odds.endings().map(|(_, chance)| (chance, false)));
        let truth = |(chance, may_err): (&Figure, bool)| {
            let is_whole = [0.0, 1.0].contains(&chance.value());
            (is_whole && (may_err || chance.error() == 0.0)).then_some(chance.value())
        };
        chances.map(truth).collect()
    };
    assert_eq!(sure(a), sure(b), "{context}");
}

#[test]
fn the_exact_answer_lies_within_the_bound() {
    let (mut compared, mut with_best_play, mut endless, mut stalling) = (0, 0, 0, 0);
    let mut with_ties = 0;
    for seed in 0..400 {
        let mut dice = Dice(seed);
        let players = dice.pick(&[1, 2, 2, 2, 3]);
        let mut statements: Vec<String> = (0..3).map(|_| statement(&mut dice, 2)).collect();
        if dice.below(2) == 0 {
            statements.insert(0, "if d10 <= me.x + 1 { win }".to_owned());
        }
        let text = rules(players, &statements)
            .replace("table", dice.pick(&["table", "table", "team seat % 2\ntable"]));
        let styles = dice.pick(&[vec![Play::Best], vec![Play::Best], vec![Play::Random]]);
        let (options, context) = (Options::new().play(styles), format!("seed {seed}:\n{text}"));
        let bounded = match solve_with(&text, &options.clone().decimal()) {
            Err(error) if error.message().contains("never ends") => {
                stalling += 1;
                continue;
            }
            other => other.expect(&context),
        };
        let exact = solve_with(&text, &options.exact()).expect(&context);
        assert_eq!((exact.method(), bounded.method()), (Method::Exact, Method::Bounded));
        let regret = |odds: &Odds| odds.regret().map_or(0.0, |regret| regret.value());
        assert!(players > 2 || (regret(&exact) == 0.0 && regret(&bounded) < 1e-8), "{context}");
        assert_agree(&exact, &bounded, &context);
        assert_sure_alike(&exact, &bounded, &context);
        assert_eq!(exact.has_ties(), bounded.has_ties(), "{context}");
        compared += 1;
        with_ties += usize::from(exact.has_ties());
        with_best_play += usize::from(regret(&bounded) > 0.0);
        endless += usize::from(exact.mean_turns().is_none());
    }
    let counts = [compared, with_best_play, with_ties, endless, stalling];
    assert!(compared > 250 && counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn points_records_and_spreads_agree_in_loops() {
    let (mut compared, mut intervals, mut missed) = (0, 0, 0);
    for seed in 0..150 {
        let mut dice = Dice(seed);
        let players = dice.pick(&[1, 1, 2, 2, 3]);
        let mut statements: Vec<String> = (0..3).map(|_| statement(&mut dice, 2)).collect();
        // The second kind of points has a fixed sum, which makes two players rivals.
        let points =
            dice.pick(&["tally \"p\", me.x", "tally \"p\", me.x; tally \"p\", -me.x to next"]);
        let start = format!("{points}; record \"x\", me.x + pot; if d3 == 1 {{ win }}");
        statements.insert(0, start);
        let goal = dice.pick(&["", "play for highest \"p\"", "play for lowest \"p\""]);
        let text = format!("{goal}\n{}", rules(players, &statements));
        let options = Options::new().spread("p");
        let exact = solve_with(&text, &options.clone().exact()).expect(&text);
        let bounded = solve_with(&text, &options.clone().decimal()).expect(&text);
        let (_, means) = exact.tallies().find(|(label, _)| *label == "p").unwrap();
        for (spread, mean) in bounded.spread().unwrap().seats().iter().zip(means.unwrap()) {
            let sum: f64 = spread.chances().map(|(total, it)| total as f64 * it.value()).sum();
            assert!((sum - mean.value()).abs() < 1e-6, "{sum} {mean:?}\n{text}");
        }
        assert_agree(&exact, &bounded, &text);
        let sample = solve_with(&text, &options.simulate(2_000, seed)).expect(&text);
        let truths = BTreeMap::from_iter(figures(&exact));
        for (name, figure) in figures(&sample) {
            let is_covered = truths.get(&name).is_some_and(|truth| overlap(truth, figure));
            (intervals, missed) = (intervals + 1, missed + usize::from(!is_covered));
        }
        compared += usize::from(exact.points().is_some());
    }
    assert!(compared > 70 && missed * 50 < intervals, "{compared}; {missed} of {intervals} miss");
}

#[test]
fn the_race_shortcut_equals_the_general_solver() {
    let mut shortcuts = 0;
    for seed in 0..250 {
        let mut dice = Dice(seed);
        let players = 2 + dice.below(3);
        let mut statements: Vec<String> = (0..3).map(|_| own_statement(&mut dice)).collect();
        statements.push("if d12 <= me.x + 1 { win }".to_owned());
        let options = Options::new().decimal().length(seed % 2 == 0);
        let text = rules(players, &statements);
        let race = solve_with(&text, &options).expect(&text);
        // A look at the others makes it no race, and changes nothing.
        statements.insert(0, "let everybody = seated".to_owned());
        let general = solve_with(rules(players, &statements), &options).expect(&text);
        assert_agree(&race, &general, &text);
        assert_sure_alike(&race, &general, &text);
        if let Some((ours, theirs)) = race.length().zip(general.length()) {
            assert_eq!((ours.median(), ours.p99()), (theirs.median(), theirs.p99()), "{text}");
            let mut pairs = ours.chances().zip(theirs.chances());
            assert!(pairs.all(|(a, b)| a.0 == b.0 && overlap(a.1, b.1)), "{text}");
        }
        shortcuts += usize::from(race.positions() < general.positions());
    }
    assert!(shortcuts > 150, "{shortcuts}");
}
