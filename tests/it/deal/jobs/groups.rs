//! Groups, against brute force and against the most rounds that are known.

use std::collections::{BTreeMap, HashMap};

use evenhand::ErrorKind;
use evenhand::deal::{self, Options, Problem, Sheet};
use serde_json::Value;

use super::{json_on, output, players, product};
use crate::support::Dice;

type Round = Vec<Option<String>>;

fn rounds(answer: &Value) -> Vec<Round> {
    serde_json::from_value(answer["rounds"].clone()).unwrap()
}

fn groups(round: &Round) -> Vec<Vec<usize>> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    round
        .iter()
        .enumerate()
        .filter(|it| it.1.is_some())
        .for_each(|(player, label)| groups.entry(label).or_default().push(player));
    groups.into_values().collect()
}

fn repeats(rounds: &[Round]) -> u64 {
    let mut met = HashMap::<_, u64>::new();
    for group in rounds.iter().flat_map(groups) {
        (0..group.len())
            .flat_map(|b| (0..b).map(move |a| (a, b)))
            .for_each(|(a, b)| *met.entry((group[a], group[b])).or_default() += 1);
    }
    met.values().map(|times| times - 1).sum()
}

fn is_even(round: &Round, size: usize) -> bool {
    let sizes = Vec::from_iter(groups(round).iter().map(Vec::len));
    let count = sizes.iter().sum::<usize>().div_ceil(size);
    sizes.len() == count && sizes.iter().all(|a| sizes.iter().all(|b| a.abs_diff(*b) <= 1))
}

#[track_caller]
fn assert_no_repeats(sheet: &str, size: usize, more: &str) -> Vec<Round> {
    let answer = json_on(sheet, &format!("groups --size {size} --seed 1 {more}"));
    let rounds = rounds(&answer);
    assert!(rounds.iter().all(|round| is_even(round, size)), "{size} {more}");
    assert_eq!(
        (repeats(&rounds), &answer["repeats"], &answer["at_least"]),
        (0, &0.into(), &0.into()),
        "{size} {more}"
    );
    rounds
}

#[test]
fn the_tightest_shapes_have_no_repeats() {
    let shapes = [
        (4, 4, 5),
        (5, 3, 7),
        (6, 3, 8),
        (7, 3, 10),
        (8, 3, 11),
        (9, 3, 13),
        (5, 5, 6),
        (6, 4, 7),
        (7, 4, 9),
        (7, 7, 8),
        (8, 8, 9),
        (8, 4, 9),
        (8, 4, 10),
        (10, 2, 19),
    ];
    for (groups, size, rounds) in shapes {
        assert_no_repeats(&players(groups * size), size, &format!("--rounds {rounds}"));
    }
    assert_eq!(assert_no_repeats(&players(15), 3, "--rounds most").len(), 7);
}

#[test]
fn a_tight_shape_takes_a_missing_player_and_two_who_are_kept_apart() {
    assert_no_repeats(&players(23), 4, "--rounds 7");
    let sheet = players(24).replacen("name", "name,apart", 1).replace("\nP0\n", "\nP0,P1;P2\n");
    let rounds = assert_no_repeats(&sheet, 4, "--rounds 6");
    assert!(rounds.iter().all(|round| round[0] != round[1] && round[0] != round[2]));
}

#[test]
fn a_large_sheet_with_history_and_rules_has_no_repeats() {
    let mut dice = Dice(1);
    let row = |player: usize| {
        let away = (0..7)
            .map(|_| dice.pick(&[",", ",", ",", ",", ",", ",", ",", ",-"]))
            .collect::<String>();
        format!("\nP{player},{},P{},G{}{away}", player % 10, (player + 1) % 200, player / 5)
    };
    let sheet =
        format!("name,group,apart,1,2,3,4,5,6,7,8{}", (0..200).map(row).collect::<String>());
    for group in assert_no_repeats(&sheet, 5, "--from 2")[1..].iter().flat_map(groups) {
        assert!(
            group
                .iter()
                .all(|a| group.iter().all(|b| a == b || (a % 10 != b % 10 && (a + 1) % 200 != *b)))
        );
    }
}

#[test]
fn small_sheets_have_the_fewest_repeats_and_repairs_the_fewest_changes() {
    let mut counts = [0; 3];
    for seed in 0..150 {
        let mut dice = Dice(seed);
        let (count, size, total) = (4 + dice.below(2), 2 + dice.below(2), 2 + dice.below(2));
        let mut column =
            |values: &[&'static str]| Vec::from_iter((0..count).map(|_| dice.pick(values)));
        let (household, together) = (column(&["", "", "", "h"]), column(&["", "", "", "", "t"]));
        let apart = column(&["", "", "", "", "", "P0"]);
        let cells =
            Vec::from_iter((0..total).map(|_| column(&["", "", "", "", "", "", "", "-", "1"])));
        let history = dice.below(2);
        let row = |p: usize| {
            let rules = [format!("P{p}"), household[p].into(), together[p].into(), apart[p].into()];
            Vec::from_iter(rules.into_iter().chain(cells.iter().map(|round| round[p].to_owned())))
        };
        let headings = ["name", "group", "together", "apart", "1", "2", "3"][..4 + total]
            .iter()
            .map(|&it| it.to_owned());
        let rows = Vec::from_iter([headings.collect()].into_iter().chain((0..count).map(row)));

        let keeps_rules = |round: &Round| {
            let pairs = (0..count).flat_map(|a| (0..count).map(move |b| (a, b)));
            let mut pairs =
                pairs.filter(|&(a, b)| a != b && round[a].is_some() && round[b].is_some());
            is_even(round, size)
                && pairs.all(|(a, b)| {
                    let are_apart =
                        (household[a], household[b]) == ("h", "h") || (apart[a] == "P0" && b == 0);
                    if round[a] == round[b] {
                        !are_apart
                    } else {
                        (together[a], together[b]) != ("t", "t")
                    }
                })
        };
        let ways = |given: &[&str]| {
            let groups = given.iter().filter(|&&it| it != "-").count().div_ceil(size);
            let labels = |&cell: &&str| {
                if cell == "-" {
                    vec![None]
                } else {
                    (1..=groups).map(|it| Some(it.to_string())).collect()
                }
            };
            product(&Vec::from_iter(given.iter().map(labels))).into_iter().filter(keeps_rules)
        };
        let changes = |round: &Round, given: &[&str]| {
            (0..count).filter(|&p| given[p] == "1" && round[p].as_deref() != Some("1")).count()
        };
        let choices = |(at, given): (usize, &Vec<&str>)| match at < history {
            true => vec![given.iter().map(|&it| (it == "1").then(|| it.to_owned())).collect()],
            false => Vec::from_iter(ways(given).filter(|round| changes(round, given) == 0)),
        };
        let choices = Vec::from_iter(cells.iter().enumerate().map(choices));
        let fewest = product(&choices).iter().map(|it| repeats(it)).min();

        let (sheet, context) = (
            Sheet::from_rows(rows.clone()).unwrap(),
            format!("seed {seed}, size {size}, history {history}: {rows:?}"),
        );
        let options = Options::new().group_size(size).history(history).items(["1", "2", "3"]);
        match deal::groups(&Problem::from_sheet(sheet.clone(), &options).unwrap(), seed) {
            Ok(found) => {
                let rounds = rounds(&serde_json::to_value(&found).unwrap());
                assert!(
                    rounds.iter().zip(&choices).all(|(round, all)| all.contains(round)),
                    "{context}"
                );
                assert_eq!(
                    [repeats(&rounds), found.repeats(), found.at_least()].map(Some),
                    [fewest; 3],
                    "{context}"
                );
                let dealt =
                    Problem::from_sheet(found.deal().to_sheet(), &options.clone().repeat(true))
                        .unwrap();
                assert_eq!(deal::check(&dealt), [], "{context}");
                counts[usize::from(fewest > Some(0))] += 1;
            }
            Err(error) => {
                assert_eq!((error.kind(), fewest), (ErrorKind::Impossible, None), "{context}");
                let least = cells[history..]
                    .iter()
                    .map(|given| ways(given).map(|it| changes(&it, given)).min())
                    .sum::<Option<usize>>();
                let repair = deal::repair(&Problem::to_repair(sheet, &options).unwrap(), seed);
                assert_eq!(repair.ok().map(|it| it.changes().len()), least, "{context}");
                counts[2] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 15), "{counts:?}");
}

#[test]
fn a_sheet_with_a_line_for_each_group_is_written_back_so() {
    let sheet = "Week,Red,Blue\n1,Ann;Bo,Cy;Di\n2,,";
    let written = output(sheet, "groups --size 2 --seed 1 --format csv");
    assert!(
        written.starts_with("Week,Red,Blue\n1,Ann;Bo,Cy;Di\n2,") && !written.contains("Ann; Bo"),
        "{written}"
    );
    output(&written, "check --size 2");
}

#[test]
fn a_repair_says_so_if_moving_nobody_leaves_a_repeat() {
    let summary = |join: &[&str]| {
        let sheet = Sheet::read("pairs.csv", "name,Week 1,Week 2\nA,1,1\nB,1,2\nC,2,1\nD,2,2\n");
        let problem = Problem::to_repair(sheet.unwrap(), &Options::new().group_size(2).join(join));
        let repair = deal::repair(&problem.unwrap(), 1).unwrap();
        evenhand::report::deal::repair_summary(&repair, &Default::default())
    };
    assert!(summary(&["E", "F"]).contains("has changed.\nThe groups then have 1 repeat,"));
    assert!(!summary(&["E"]).contains("repeat"));
}
