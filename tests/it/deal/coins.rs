//! The coin deal.

use std::collections::{HashMap, HashSet};

use evenhand::ErrorKind;
use evenhand::deal::{self, Deal, Fairness, Options, Problem, Sheet};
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
fn small_draws_are_uniform() {
    for (players, items, rounds, deals) in
        [(4, 4, 4, 576), (5, 5, 2, 5_280), (2, 5, 2, 260), (2, 3, 3, 12)]
    {
        assert_uniform(&problem(players, items, rounds), deals);
    }
    let sheet = Sheet::read("s", "name,never\nAnn,a;b\nBo,c\nCy,\nDi,e").unwrap();
    let excluding =
        Problem::from_sheet(sheet, &Options::new().items(["a", "b", "c", "d", "e"]).rounds(2))
            .unwrap();
    // Empty places would be favoured or shunned if places were shuffled as they are.
    let sharing = Problem::new(["Ann", "Bo", "Cy"], ["a*3", "b*2", "c"], 1).unwrap();
    for problem in [excluding, sharing] {
        assert_uniform(&problem, deal::list(&problem).unwrap().count());
    }
}

#[track_caller]
fn assert_uniform(problem: &Problem, deals: usize) {
    let each = (30_000 / deals).max(10);
    let mut seen: HashMap<Deal, usize> = HashMap::new();
    for seed in 0..(each * deals) as u64 {
        let draw = deal::draw(problem, seed).unwrap();
        assert_eq!(draw.fairness(), Fairness::Uniform);
        *seen.entry(draw.deal().clone()).or_default() += 1;
    }
    let squares: usize = seen.values().map(|count| count.abs_diff(each).pow(2)).sum();
    let chi_square = (squares + (deals - seen.len()) * each * each) as f64 / each as f64;
    let freedom = deals as f64 - 1.0;
    assert!(chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_square} of {freedom}");
}

#[test]
fn every_plain_deal_of_up_to_five_is_uniform_and_a_large_square_is_not_called_so() {
    let fairness = |players, items, rounds| {
        deal::draw(&problem(players, items, rounds), 1).unwrap().fairness()
    };
    for items in 1..=5 {
        assert!(
            (1..=items).all(|p| (1..=items).all(|r| fairness(p, items, r) == Fairness::Uniform))
        );
    }
    assert_eq!(fairness(9, 9, 9), Fairness::Mixed);
}

#[test]
fn squares_of_prime_order_have_their_share_of_subsquares() {
    let (problem, mut total) = (problem(31, 31, 31), 0);
    for seed in 0..200 {
        let draw = deal::draw(&problem, seed).unwrap();
        let rows: Vec<_> = draw.deal().by_round().collect();
        for (a, b) in (0..31).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let below: HashMap<_, _> = rows[a].iter().zip(&rows[b]).collect();
            total += below
                .iter()
                .filter(|&(upper, lower)| upper < lower && below[lower] == *upper)
                .count();
        }
    }
    assert!((total as f64 / 200.0 - 232.5).abs() < 5.0, "{total}");
}

#[test]
#[ignore = "it takes half a minute; .ci/run runs it"]
fn an_estimate_covers_the_known_count() {
    // The Latin squares of order 11, and the circles of 700.
    let family =
        Options::new().players((0..700).map(|n| format!("P{n}"))).each_other(true).one_loop(true);
    let circles: f64 = (1..700).map(|n| f64::from(n).log10()).sum();
    let cases = [
        (problem(11, 11, 11), 7.769_668_361_717_7e47f64.log10()),
        (Problem::from_options(&family).unwrap(), circles),
    ];
    for (problem, truth) in cases {
        let count = deal::count(&problem).unwrap();
        let (low, high) = count.log10_interval();
        assert!(
            count.exact().is_none() && low < truth && truth < high && high - low < 0.1,
            "{count:?}"
        );
    }
}

#[test]
fn a_seed_keeps_its_deal() {
    let rounds = |side| {
        json(&format!("deal draw --players {side} --items {side} --rounds {side} --seed 7"))["rounds"].to_string()
    };
    let drawn = |args| {
        json(&format!("deal draw {args} --seed 7"))["rounds"].to_string().replace("Player ", "")
    };
    let others = [
        "--players 7 --each-other --no-mutual",
        "--players 12 --each-other --one-loop --rounds 5",
        "--players 5 --items a*2,b,c --sit-out --repeat --rounds 9",
    ]
    .map(drawn);
    insta::assert_snapshot!(
        [rounds(4), rounds(7), others.join("\n")].join("\n").replace("Item ", "").replace('"', "")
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
    assert!(
        ran.out == "name,Round 1\n'=1+1,'@a\n" && ran.err.starts_with("Seed: 1."),
        "{}",
        ran.err
    );
}

#[test]
fn names_come_from_a_file() {
    let args = ["deal", "list", "--players", "-", "--items", "2", "--limit", "1"];
    let ran = run_with(&args, b"\xef\xbb\xbfName;\r\n Ann \r\n\r\n\"Lee, Bo\"\r\n");
    assert!(ran.out.starts_with(r#"{"players":["Ann","Lee, Bo"],"#), "{}{}", ran.out, ran.err);
    for unclear in ["Ann\nBo,red\n", "Ann\n\"Bo\nLee\n"] {
        assert!(run_with(&args, unclear.as_bytes()).err.contains("row 2"), "{unclear}");
    }
    assert!(run("deal draw --players no-such.txt --items 2").err.contains("no such file"));
}
