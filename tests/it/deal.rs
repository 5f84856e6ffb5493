//! The coin deal.

use std::collections::{HashMap, HashSet};

use evenhand::ErrorKind;
use evenhand::deal::{self, Deal, Fairness, Problem};
use proptest::prelude::*;

use crate::support::{json, run, run_with, seeded};

fn problem(players: usize, items: usize, rounds: usize) -> Problem {
    Problem::numbered(players, items, rounds).unwrap()
}

#[track_caller]
fn assert_valid(deal: &Deal) {
    let distinct = |items: &[&str]| items.iter().collect::<HashSet<_>>().len();
    let rounds: Vec<_> = deal.by_round().collect();
    assert_eq!(rounds.len(), deal.problem().rounds());
    assert!(rounds.iter().all(|round| distinct(round) == deal.problem().players().len()));
    for (player, (_, items)) in deal.by_player().enumerate() {
        assert_eq!(distinct(&items), rounds.len());
        assert!(rounds.iter().zip(items).all(|(round, item)| round[player] == item));
    }
}

/// Tries every item in every cell.
fn count_plainly(cells: &mut Vec<usize>, players: usize, items: usize, rounds: usize) -> usize {
    let at = cells.len();
    if at == players * rounds {
        return 1;
    }
    let mut count = 0;
    for item in 0..items {
        let shares_a_line =
            |other: usize| other / players == at / players || other % players == at % players;
        if !(0..at).any(|other| shares_a_line(other) && cells[other] == item) {
            cells.push(item);
            count += count_plainly(cells, players, items, rounds);
            cells.pop();
        }
    }
    count
}

#[test]
fn count_and_list_agree_with_brute_force() {
    for items in 1..=5 {
        for (players, rounds) in (1..=items).flat_map(|p| (1..=items).map(move |r| (p, r))) {
            let problem = problem(players, items, rounds);
            let expected = count_plainly(&mut Vec::new(), players, items, rounds);
            assert_eq!(deal::count(&problem).unwrap().exact(), Some(&expected.into()));
            if expected < 80_000 {
                let deals: Vec<Deal> = deal::list(&problem).unwrap().collect();
                deals.iter().for_each(assert_valid);
                assert_eq!(
                    (deals.len(), HashSet::<&Deal>::from_iter(&deals).len()),
                    (expected, expected)
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_draw_or_list_dead_ends(players in 1..30usize, rounds in 1..30usize, spare in 0..4usize, seed: u64) {
        let problem = problem(players, players.max(rounds) + spare * spare, rounds);
        let draw = deal::draw(&problem, seed)?;
        assert_valid(draw.deal());
        prop_assert_eq!(draw, deal::draw(&problem, seed)?);
        deal::list(&problem)?.take(20).for_each(|deal| assert_valid(&deal));
    }
}

#[test]
fn uniform_draws_are_uniform() {
    const EACH: usize = 40;
    for (players, items, rounds, deals) in [(4, 4, 4, 576), (2, 5, 2, 260), (2, 3, 3, 12)] {
        let problem = problem(players, items, rounds);
        let mut seen: HashMap<Deal, usize> = HashMap::new();
        for seed in 0..(EACH * deals) as u64 {
            let draw = deal::draw(&problem, seed).unwrap();
            assert_eq!(draw.fairness(), Fairness::Uniform);
            *seen.entry(draw.deal().clone()).or_default() += 1;
        }
        assert_eq!(seen.len(), deals);
        let squares: usize = seen.values().map(|count| count.abs_diff(EACH).pow(2)).sum();
        let (chi_square, freedom) = (squares as f64 / EACH as f64, deals as f64 - 1.0);
        assert!(chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_square} of {freedom}");
    }
}

#[test]
fn only_redrawn_deals_are_called_uniform() {
    let fairness = |side| deal::draw(&problem(side, side, side), 1).unwrap().fairness();
    assert_eq!([fairness(5), fairness(6)], [Fairness::Uniform, Fairness::Mixed]);
}

#[test]
fn a_seed_keeps_its_deal() {
    let rounds = |side| {
        json(&format!("deal draw --players {side} --items {side} --rounds {side} --seed 7"))["rounds"].to_string()
    };
    insta::assert_snapshot!(
        [rounds(4), rounds(7)].join("\n").replace("Item ", "").replace('"', "")
    );
}

#[test]
fn too_few_items_has_two_messages() {
    let [players, rounds] =
        ["--players 4 --items 3 --rounds 2", "--players 2 --items 3 --rounds 4"].map(|sizes| {
            ["draw", "count", "list"].map(|verb| run(&format!("deal {verb} {sizes}")))
        });
    assert!(players.iter().all(|ran| ran.code == 1 && ran.err.contains("4 players cannot each")));
    assert!(rounds.iter().all(|ran| ran.code == 1 && ran.err.contains("twice in 4 rounds")));
}

#[test]
fn names_must_be_there_and_differ() {
    for players in [&["Ann", " ann"][..], &["Zoë", "Zoe\u{308}"], &["Ann", ""], &["A\x1b[2J"], &[]]
    {
        assert_eq!(Problem::new(players, ["a", "b"], 1).unwrap_err().kind(), ErrorKind::BadInput);
    }
}

#[test]
fn a_printed_seed_replays_even_from_a_stream() {
    let sizes = "--players Ann,Bo,Cy --items 6 --rounds 3";
    let stream = run(&format!("deal draw {sizes} --samples 3")).out;
    assert_eq!(stream.lines().collect::<HashSet<_>>().len(), 3);
    for line in stream.lines() {
        let drawn: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(
            json(&format!("deal draw {sizes} --seed {}", drawn["seed"].as_str().unwrap())),
            drawn
        );
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let ran = run("deal draw --players =1+1 --items @a --format csv --seed 1");
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("name,Round 1\n'=1+1,'@a\n", "Seed: 1\n"));
}

#[test]
fn names_come_from_a_file() {
    let args = ["deal", "list", "--players", "-", "--items", "2", "--limit", "1"];
    let ran = run_with(&args, b"\xef\xbb\xbfName;\r\n Ann \r\n\r\n\"Lee, Bo\"\r\n");
    assert!(ran.out.starts_with(r#"{"players":["Ann","Lee, Bo"],"#), "{}{}", ran.out, ran.err);
    for unclear in ["Ann\nBo,red\n", "Our rota\nname\nAnn\n", "Ann\n\"Bo\nLee\"\n"] {
        assert!(run_with(&args, unclear.as_bytes()).err.contains("line 2"), "{unclear}");
    }
    assert!(run("deal draw --players no-such.txt --items 2").err.contains("no such file"));
}
