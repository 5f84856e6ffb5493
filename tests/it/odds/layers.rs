//! Solving by layers and playing out on a template, against exploring and playing in the plain way.

use std::num::NonZeroUsize;

use evenhand::internal::odds::with_templates;
use evenhand::odds::{Method, Odds, Options, Play, Style, solve};
use evenhand::{Control, ErrorKind, games, play};

use super::conformance::small;
use super::random_loops::statement;
use crate::support::{Dice, assert_agree, overlap, solve_with};

/// The answer by layers, if they give one. It must be that of the general solver.
#[track_caller]
pub(crate) fn by_layers(
    solve: impl Fn(&Options) -> Result<Odds, evenhand::Error>,
    options: &Options,
    context: &str,
) -> Option<Odds> {
    let layered = solve(&with_templates(options.clone(), true)).ok()?;
    let plain = solve(&with_templates(options.clone(), false)).expect(context);
    assert_agree(&layered, &plain, context);
    let facts = |odds: &Odds| (odds.positions(), odds.has_ties(), odds.regret().is_some());
    assert_eq!(facts(&layered), facts(&plain), "{context}");
    assert!(layered.regret().is_none_or(|regret| regret.value() < 1e-7), "{context}");
    assert_eq!(layered.choice().is_some(), plain.choice().is_some(), "{context}");
    if let Some((ours, theirs)) = layered.choice().zip(plain.choice()) {
        let are_alike = |(a, b): ((&str, _), (&str, _))| a.0 == b.0 && overlap(a.1, b.1);
        assert!(ours.options().zip(theirs.options()).all(are_alike), "{context}");
    }
    Some(layered)
}

#[test]
fn random_games_with_loops_agree() {
    let (mut solved, mut with_best_play, mut with_ties, mut refused) = (0, 0, 0, 0);
    for seed in 0..300 {
        let mut dice = Dice(seed);
        let players = dice.pick(&[1, 2, 2, 2, 3, 4]);
        let mut lines: Vec<String> = (0..3).map(|_| statement(&mut dice, 2)).collect();
        // These make layers, and layers within them.
        let progress = [
            "if me.x == 3 and d2 == 1 { me.laps += 1; me.x = 0 }",
            "choose { Bank if me.x > 1 => { me.laps += me.x - 1; me.x = 0 }, Stay => {} }",
            "if fuel > -2 and d4 == 1 { fuel -= 1; pot = 0 }",
            "choose n in 0..me.x if n != pot + 1; if d6 <= n { me.laps += 1 }",
            "if d6 == 1 { me.laps += 1; fuel = 1 }",
        ];
        (0..2).for_each(|_| lines.insert(dice.below(3), dice.pick(&progress).to_owned()));
        let aim = if players == 1 { dice.pick(&["", "play for lowest \"t\""]) } else { "" };
        let text = format!(
            "players {players}\n{aim}\ntable pot = 0\ntable fuel = 1\neach x = seat % 2\neach laps = 0\n\
             turn {{\nif me.laps >= {} {{ tally \"t\"; win }}\nif true {{ {} }}\n}}",
            if players > 2 { 1 } else { 3 },
            lines.join(" }\nif true { "),
        );
        let styles = match players {
            1 => vec![Play::Best],
            2 => dice.pick(&[vec![Play::Best], vec![Play::Best], vec![Play::Random, Play::Best]]),
            _ => vec![Play::Random],
        };
        let (options, context) =
            (Options::new().play(styles).decimal(), format!("seed {seed}:\n{text}"));
        match by_layers(|options| solve_with(&text, options), &options, &context) {
            Some(odds) => {
                solved += 1;
                with_best_play += usize::from(odds.regret().is_some_and(|it| it.value() > 0.0));
                with_ties += usize::from(odds.has_ties());
            }
            None => {
                // Layers give up only where play can go on for ever.
                let plain = solve_with(&text, &with_templates(options, false));
                let is_endless = plain.map_or_else(
                    |error| error.message().contains("never ends"),
                    |odds| odds.mean_turns().is_none(),
                );
                assert!(is_endless, "{context}");
                refused += 1;
            }
        }
    }
    let counts = [solved, with_best_play, with_ties, refused];
    assert!(solved > 150 && counts.iter().all(|&count| count > 10), "{counts:?}");
}

#[test]
fn bundled_games_agree_from_the_start_and_from_later_on() {
    let mut solved = 0;
    for name in games::names().filter(|&name| name != "yahtzee") {
        let game = games::rules(name).unwrap().game(small(name)).unwrap();
        if game.has_secrets() {
            continue;
        }
        let random = play::Options::new().styles([Style::from(Play::Random)]);
        let script = play::seeded(&game, 1, &random).unwrap().script().to_string();
        let words: Vec<&str> = script.split(',').collect();
        for (style, played) in
            [(Play::Best, 0), (Play::Random, 0), (Play::Best, 3), (Play::Best, 4)]
        {
            let options = Options::new().play([style]).decimal();
            let options = options.after(words[..played.min(words.len())].join(","));
            solved += usize::from(by_layers(|it| solve(&game, it), &options, name).is_some());
        }
    }
    assert!(solved > 50, "{solved}");
}

#[test]
fn the_last_turns_of_yahtzee_agree() {
    let game = games::rules("yahtzee").unwrap().game(&[]).unwrap();
    let lower = ["ThreeAlike", "FourAlike", "FullHouse", "SmallStraight", "Chance"];
    let boxes = lower.map(|it| format!("Lower,{it}")).into_iter();
    let boxes = boxes.chain((2..=6).map(|face| format!("Upper,{face}")));
    let script = boxes.map(|it| format!("2+3+4+6+6,none,none,none,none,{it}")).collect::<Vec<_>>();
    let options = Options::new().decimal().after(script.join(",") + ",1+1+2+3+4");
    let odds = by_layers(|it| solve(&game, it), &options, "yahtzee").unwrap();
    assert_eq!(odds.choice().unwrap().options().count(), 24);
}

#[test]
fn a_game_without_chance_is_exact() {
    let game = games::rules("connect-four").unwrap().game(&[("height", 3)]).unwrap();
    let [layered, plain] =
        [true, false].map(|it| solve(&game, &with_templates(Options::new(), it)).unwrap());
    assert_eq!(layered.method(), Method::Exact);
    assert_eq!(serde_json::to_value(layered).unwrap(), serde_json::to_value(plain).unwrap());
}

#[test]
fn positions_of_more_than_64_bits_agree() {
    let text = "players 2\neach far[1..3] = 0\neach x = 0\nturn {\n\
                choose i in 1..3\nif d3 > 1 { me.far[i] += 5_000 * i } else { me.x = 1 - me.x }\n\
                if d2 == 1 and sum(me.far[j] for j in 1..3) > 20_000 + me.x { win }\n\
                if me.far[i] > 30_000 { end \"far\" }\nif d20 == 1 { win next }\n}";
    let odds = by_layers(|it| solve_with(text, it), &Options::new().decimal(), text).unwrap();
    assert!(odds.positions() > 10_000);
}

#[test]
fn a_large_game_is_refused_for_the_same_reasons_as_a_small_one() {
    let pig = |hold: &str, roll: &str| {
        let text = format!(
            "players 2\neach score = 0\ntable total = 0\nturn {{\nchoose {{\n\
             Roll => {{ let pips = d6; if pips == 1 {{ total = 0; pass }}; total += pips; {roll}; again }}\n\
             Hold {hold} => {{ me.score += total; total = 0 }}\n}}\n}}"
        );
        let [ours, plain] = [Options::new(), with_templates(Options::new(), false)];
        let [ours, plain] = [ours, plain].map(|options| solve_with(&text, &options).unwrap_err());
        assert_eq!(ours.kind(), plain.kind());
        assert!(ours.kind() == ErrorKind::Limit || ours.report() == plain.report());
        ours.message().to_string()
    };
    let wins = "if me.score + total >= 40 { win }";
    assert!(pig("", wins).contains("never ends"));
    let divides = format!("{wins}; tally \"t\", 1 / (me.score + next.score - 71)");
    assert!(pig("if total > 0", &divides).contains("zero"));
    assert!(pig("if total > 0", "if d100 == 1 { win }").contains("keeps growing"));
}

#[test]
fn the_threads_change_no_bit_where_they_share_a_block() {
    for (name, setting) in
        [("royal-game-of-ur", ("pieces", 3)), ("left-center-right", ("players", 6))]
    {
        let game = games::rules(name).unwrap().game(&[setting]).unwrap();
        let [one, three] = [1, 3].map(|threads| {
            let control = Control::new().threads(NonZeroUsize::new(threads).unwrap());
            serde_json::to_string(&solve(&game, &Options::new().control(control)).unwrap()).unwrap()
        });
        assert_eq!(one, three);
    }
}

#[test]
fn a_search_plays_alike_on_the_template_and_on_the_machine() {
    for name in games::names().filter(|&name| name != "chutes-and-ladders") {
        let game = games::rules(name).unwrap().game(small(name)).unwrap();
        let options = Options::new().styles([Style::search(8)]).simulate(2, 5);
        let [ours, plain] =
            [true, false].map(|it| solve(&game, &with_templates(options.clone(), it)));
        let [ours, plain] = [ours, plain].map(|it| serde_json::to_value(it.unwrap()).unwrap());
        assert_eq!(ours, plain, "{name}");
    }
}

#[test]
fn wide_variables_that_count_down_agree() {
    let text = "players 1\ntable a = 1_000_000_000\ntable b = 1_000_000_000\ntable x = 0\nturn {\n\
                a -= 1; b -= 1\nif a <= 999_999_800 { if x > 20 { win }; end }\nx = (x * 3 + d4) % 61\n}";
    by_layers(|it| solve_with(text, it), &Options::new().decimal(), text).unwrap();
}

#[test]
fn a_figure_that_may_be_zero_is_given_even_if_the_graph_does_not_fit() {
    let text = "players 2\neach score = 0\ntable total = 0\nturn {\nchoose {\n\
                Roll => { let r = d6; if r == 1 { total = 0; pass }; total += r\n\
                if me.score + total < 100 { again }\n\
                if me.score + next.score == 0 and chance(1, 1_000_000_000_000) { end \"freak\" }; win }\n\
                Hold if total > 0 => { me.score += total; total = 0 }\n}\n}";
    let options = Options::new().decimal().control(Control::new().max_memory(50 << 20));
    let first = solve_with(text, &options).unwrap().seats()[0].value();
    assert!((first - 0.530_592_725).abs() < 1e-8, "{first}");
}

#[test]
fn playouts_are_cut_short_alike_once_a_player_has_left() {
    let text = "players 3\ntable t = 0\nsetup { remove previous }\nturn {\n\
                if t == 0 { choose a in 1..6; if a == 1 { if chance(99, 100) { win }; win next } }\n\
                if t > 0 and t < 3 { choose b in 1..9 }\nt += 1\nif t >= 350_000 { win next }\n\
                let c = 0\nfor p in everyone { if p.next == me { c += 1 } }\n}";
    let options = Options::new().styles([Style::search(6)]).simulate(1, 1);
    let [ours, plain] = [true, false].map(|it| {
        let odds = solve_with(text, &with_templates(options.clone(), it));
        odds.map(|it| serde_json::to_value(it).unwrap()).map_err(|error| error.report())
    });
    assert_eq!(ours, plain);
}
