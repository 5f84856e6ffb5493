//! Random small games, solved by the engine and by a plain evaluator that keeps real seat numbers.

mod choice;
mod deck;
mod expression;
mod generate;
mod plain;
mod statement;

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use evenhand::internal::odds::with_templates;
use evenhand::odds::{Odds, Options, Play, Style};
use evenhand::{Control, ErrorKind, Rules, play};

use self::generate::{Game, Manner};
use self::plain::{Unsolved, Value};
use crate::odds::layers::by_layers;
use crate::support::{all_exact, assert_agree, exact, figures, script_in, solve_with};

/// Each seat's style, with `best` for those that play their best.
fn styles(game: &Game, best: Style) -> Vec<Style> {
    let style = |manner: &Manner| match *manner {
        Manner::Best => best.clone(),
        Manner::Random => Play::Random.into(),
        Manner::Strategy(number) => Style::strategy("s", [number]),
    };
    game.manners.iter().map(style).collect()
}

fn context(seed: u64, game: &Game) -> String {
    format!("seed {seed}, {:?}:\n{}", game.manners, game.text)
}

fn assert_same(odds: &Odds, expected: &Value, context: &str) {
    let strings = |row: &[RBig]| row.iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(all_exact(odds.seats()), strings(&expected.wins), "{context}");
    assert_eq!(exact(odds.mean_turns().unwrap()), expected.turns.to_string(), "{context}");
    let (_, tallies) = odds.tallies().next().unwrap();
    assert_eq!(all_exact(tallies.unwrap()), strings(&expected.tallies), "{context}");
    for (label, chance) in generate::ENDINGS.iter().zip(&expected.endings) {
        let found = odds.endings().find(|(name, _)| name == label);
        let found = found.map_or("0".to_owned(), |(_, chance)| exact(chance));
        assert_eq!(found, chance.to_string(), "{context}");
    }

    let mut totals = BTreeMap::new();
    for (seat, spread) in odds.spread().unwrap().seats().iter().enumerate() {
        let chances =
            spread.chances().map(|(total, it)| ((seat, total), exact(it).parse().unwrap()));
        totals.extend(chances);
    }
    assert_eq!(totals, expected.totals, "{context}");

    let records = odds.records().next().map_or(&[][..], |(_, records)| records.unwrap());
    let mut values: Vec<String> = expected.records.keys().map(|key| key.0.to_string()).collect();
    values.dedup();
    assert_eq!(records.iter().map(|it| it.value()).collect::<Vec<_>>(), values, "{context}");
    for record in records {
        let value = record.value().parse().unwrap();
        let of = |seat| expected.records.get(&(value, seat)).cloned().unwrap_or_default();
        let [times, shares] = [0, 1]
            .map(|part| Vec::from_iter((0..expected.wins.len()).map(|it| of(it)[part].clone())));
        let sum = |row: &[RBig]| row.iter().fold(RBig::ZERO, |sum, it| sum + it);
        assert_eq!(all_exact(record.seats()), strings(&times), "{context}");
        assert_eq!(exact(record.wins()), (sum(&shares) / sum(&times)).to_string(), "{context}");
    }
}

#[test]
fn the_engine_agrees_with_a_plain_evaluator() {
    let (mut solved, mut faulty) = (0, 0);
    for seed in 0..2_000 {
        let game = generate::game(seed);
        let (styles, context) = (styles(&game, Play::Best.into()), context(seed, &game));
        let options = Options::new().styles(styles.clone()).spread("t");
        match plain::solve(&game) {
            Ok(expected) => {
                let odds = solve_with(&game.text, &options);
                let odds = odds.unwrap_or_else(|error| panic!("{context}\n{}", error.report()));
                assert_same(&odds, &expected, &context);
                // Decimals cannot tell equal options from nearly equal ones.
                if !odds.has_ties() {
                    let decimal = solve_with(&game.text, &options.decimal()).unwrap();
                    assert_agree(&odds, &decimal, &context);
                }
                solved += 1;
            }
            Err(Unsolved::Fault) => {
                let error = solve_with(&game.text, &options).expect_err(&context);
                assert_eq!(error.kind(), ErrorKind::BadInput, "{context}\n{error:?}");
                let script = script_in(&error).unwrap_or_else(|| panic!("{context}\n{error:?}"));
                let rules = Rules::parse("test.game", &game.text).unwrap();
                let replay =
                    play::scripted(&rules.game(&[]).unwrap(), &script, &play::Options::new());
                // A script makes the choices itself, so it stops short of a mistake in a strategy.
                let lines = || game.text.lines().enumerate();
                let line = lines().nth(error.line_and_column().unwrap().0 - 1).unwrap().0;
                let opens = |word| lines().position(|(_, it)| it.starts_with(word));
                if !opens("strategy")
                    .zip(opens("fn f"))
                    .is_some_and(|(a, z)| (a..z).contains(&line))
                {
                    let replayed = replay.outcome().err().map(|it| it.report());
                    assert_eq!(replayed, Some(error.report()), "{context}");
                }
                faulty += 1;
            }
            Err(Unsolved::TooLarge) => {}
        }
    }
    assert!(solved > 1_000 && faulty > 100, "{solved} solved and {faulty} faulty");
}

#[test]
#[ignore = "it takes half a minute; .ci/run runs it"]
fn templates_mean_what_the_machine_does() {
    let (mut solved, mut searched) = (0, 0);
    for seed in 0..3_000 {
        let game = generate::game(seed);
        let (solve, context) = (|it: &Options| solve_with(&game.text, it), context(seed, &game));
        if matches!(plain::solve(&game), Err(Unsolved::TooLarge)) {
            continue;
        }
        let options = Options::new().styles(styles(&game, Play::Best.into()));
        solved += usize::from(by_layers(solve, &options, &context).is_some());
        if seed < 300 {
            let options = Options::new().styles(styles(&game, Style::search(12))).simulate(4, seed);
            let [ours, plain] = [true, false].map(|always| {
                let sample = solve(&with_templates(options.clone(), always));
                sample.map(|it| serde_json::to_value(it).unwrap()).map_err(|error| error.report())
            });
            assert_eq!(ours, plain, "{context}");
            searched += usize::from(ours.is_ok_and(|it| it["playouts"].as_u64() > Some(0)));
        }
    }
    assert!(solved > 400 && searched > 25, "{solved} solved and {searched} searched");
}

#[test]
fn simulations_cover_the_solved_figures() {
    let (mut intervals, mut missed) = (0, 0);
    for seed in 0..500 {
        let game = generate::game(seed);
        let options = Options::new().styles(styles(&game, Play::Best.into())).spread("t");
        let Ok(solved) = plain::solve(&game).map(|_| solve_with(&game.text, &options).unwrap())
        else {
            continue;
        };
        let sample = solve_with(&game.text, &options.simulate(400, seed)).unwrap();
        let truths = BTreeMap::from_iter(figures(&solved));
        for (name, figure) in figures(&sample) {
            let truth =
                truths.get(&name).unwrap_or_else(|| panic!("{name}, {}", context(seed, &game)));
            let is_missed = (truth.value() - figure.value()).abs() > figure.error() + 1e-12;
            (intervals, missed) = (intervals + 1, missed + usize::from(is_missed));
        }
    }
    assert!(intervals > 3_000 && missed * 50 < intervals, "{missed} of {intervals} intervals miss");
}

#[test]
fn a_game_between_players_who_search_replays_from_its_script() {
    let mut played = 0;
    for seed in 0..500 {
        let made = generate::game(seed);
        if plain::solve(&made).is_err() {
            continue;
        }
        let game = Rules::parse("test.game", &made.text).unwrap().game(&[]).unwrap();
        let options = play::Options::new().styles(styles(&made, Style::search(20)));
        let story = play::seeded(&game, seed, &options).expect(&made.text);
        let replay = play::scripted(&game, &story.script().to_string(), &play::Options::new());
        let [first, second] = [story, replay].map(|it| serde_json::to_value(it).expect(&made.text));
        assert!(first["finished"] == true && first["turns"] == second["turns"], "{}", made.text);
        played += 1;
    }
    assert!(played > 250, "{played}");
}

#[test]
fn with_nothing_hidden_an_equilibrium_has_the_value_of_best_play() {
    let mut compared = 0;
    for seed in 0..700 {
        let game = generate::game(seed);
        let (options, context) =
            (Options::new().styles(styles(&game, Play::Best.into())), context(seed, &game));
        let (seats, deciders) = (
            game.manners.len(),
            game.manners.iter().filter(|it| matches!(it, Manner::Best)).count(),
        );
        let has_one_value =
            deciders == 1 || (seats == 2 && game.teams.is_none() && game.goal.is_none());
        let Some(seat) = game.manners.iter().position(|it| matches!(it, Manner::Best)) else {
            continue;
        };
        if !has_one_value || plain::solve(&game).is_err() {
            continue;
        }
        let quick = Control::new().max_memory(8 << 20);
        let marked = match solve_with(
            format!("secret table unused = 0\n{}", game.text),
            &options.clone().control(quick),
        ) {
            Err(error) if error.kind() == ErrorKind::Limit => continue,
            marked => marked.expect(&context),
        };
        let sides = game.teams.map_or(seats, |teams| seats.min(teams));
        let utility = |odds: &Odds| match odds.points() {
            Some(points) => points.seats().unwrap()[seat].value(),
            None if sides == 1 => odds.seats()[seat].value(),
            None => {
                odds.seats()[seat].value()
                    - odds.seats()[..sides].iter().map(|it| it.value()).sum::<f64>() / sides as f64
            }
        };
        let gap = utility(&marked) - utility(&solve_with(&game.text, &options).unwrap());
        assert!(
            gap.abs() <= marked.regret().map_or(0.0, |it| it.value()) + 1e-9,
            "{gap}, {context}"
        );
        compared += usize::from(marked.information_sets().is_some_and(|sets| sets > 0));
    }
    assert!(compared > 40, "{compared}");
}

#[test]
fn with_everything_hidden_a_search_still_finds_worlds_that_fit() {
    let mut played = 0;
    for seed in 0..1_000 {
        let made = generate::game(seed);
        let marks = ["deck", "each", "table"];
        let text = marks.iter().fold(made.text.clone(), |text, it| {
            text.replace(&format!("\n{it} "), &format!("\nsecret {it} "))
        });
        // A strategy may now read a secret.
        if plain::solve(&made).is_err()
            || Rules::parse("test.game", &text).and_then(|it| it.game(&[])).is_err()
        {
            continue;
        }
        let options = Options::new().styles(styles(&made, Style::search(10))).simulate(8, seed);
        let answer = serde_json::to_value(solve_with(&text, &options).expect(&text)).unwrap();
        assert!(answer["true_starts"].is_null(), "{}", context(seed, &made));
        played += usize::from(answer["playouts"].is_number());
    }
    assert!(played > 40, "{played}");
}
