//! Sheets with the rounds or the items down the side.

use std::collections::BTreeSet;

use evenhand::deal::{self, Options, Problem, Sheet};

use crate::sheets::{assert_says, case, count, deal, dealt, players};
use crate::support::Dice;

#[test]
fn a_sheet_is_written_back_the_way_round_that_it_was_read() {
    for (file, start) in [
        ("weeks-down-chores.csv", "Week,Dishes,Bins,Hoover\n1,Ann,Bo,Cy\n2,"),
        ("weeks-down-people.csv", "Date,Ann,Bo,Cy\n2027-01-04,Dishes,Bins,Hoover\n2027-01-11,"),
        ("chores-down.csv", "Chore,Week 1,Week 2,Week 3\nDishes,Ann,"),
    ] {
        for args in ["", "--items Dishes,Bins,Hoover", "--players Ann,Bo,Cy"] {
            assert_eq!(players(case(file), args), ["Ann", "Bo", "Cy"], "{file}");
            let sheet = dealt(case(file), args);
            assert!(sheet.starts_with(start) && sheet.lines().count() == 4, "{sheet}");
            assert!(deal(&sheet, "check").out.ends_with("No rule is broken.\n"), "{sheet}");
        }
    }
}

#[test]
fn a_blank_first_heading_goes_by_what_is_under_it() {
    for (sheet, args, expected) in [
        (",May,June\nAnn,a,\nBo,b,\n", "", ",May,June\nAnn,a,b\nBo,b,a\n"),
        (",Ann,Bo\nMay,a,b\nJune,,\n", "", ",Ann,Bo\nMay,a,b\nJune,b,a\n"),
        (",May,June\nBins,Ann,\nDog,Bo,\n", "", ",May,June\nBins,Ann,Bo\nDog,Bo,Ann\n"),
        (
            ",May,June\na,Ann,\nb,Bo,\n",
            "--items a,b --players Ann,Bo",
            ",May,June\na,Ann,Bo\nb,Bo,Ann\n",
        ),
    ] {
        assert_eq!(dealt(sheet, args), expected);
    }
}

#[test]
fn rounds_players_and_items_are_added_where_the_sheet_has_them() {
    let sheet = "Week,Bins,Dog,Notes\n1,Ann,Bo,wet\n";
    assert_eq!(dealt(sheet, "--next"), "Week,Bins,Dog,Notes\n1,Ann,Bo,wet\n2,Bo,Ann,\n");
    let joined = dealt("Week,Ann,Bo\n1,Bo,Ann\n", "--each-other --next --players Ann,Cy");
    assert_eq!(joined, "Week,Ann,Bo,Cy\n1,Bo,Ann,\n2,Cy,-,Ann\n");
    assert_eq!(
        dealt("Chore,May\nBins,Ann\n", "--items Bins,Dog --next"),
        "Chore,May,Round 2\nBins,Ann,\nDog,,Ann\n"
    );
    let duty = dealt("Week,Who\n1,Ann\n2,Bo\n3,\n", "--players Ann,Bo,Cy --sit-out");
    assert_eq!(duty, "Week,Who\n1,Ann\n2,Bo\n3,Cy\n");
}

#[test]
fn cells_may_name_several_players_and_a_line_those_who_are_away() {
    let sheet = "Chore,places,1,2\nDishes,2,Ann & Bo,\nBins,,Cy,\nAway,,,Ann\n";
    assert_eq!(
        dealt(sheet, ""),
        "Chore,places,1,2\nDishes,2,Ann & Bo,Cy\nBins,,Cy,Bo\nAway,,,Ann\n"
    );
    let with_commas = "Chore,1,2\nBins,\"Lee, Ann;\",\nDog,Bo,\n";
    assert_eq!(players(dealt(with_commas, ""), ""), ["Lee, Ann", "Bo"]);
    assert_eq!(count("Week,Desk,Desk,Door\n1,,,\n", "--players A,B,C"), 3);
    assert_eq!(count("Chore,never,1\nBins,Ann,\nDog,,\n", "--players Ann,Bo"), 1);
}

#[test]
fn faults_and_doubts_name_the_cells_of_the_file() {
    let ran = deal("Week,Bins,Dog\n1,Ann,Bo\n2,Ann,\n", "check");
    assert_says(&ran, 1, &["row 3, column B (Week 2): Ann has Bins again"]);
    assert_says(&deal("Week,Ann,Bo\n1,a,\n2,,zzz\n", "draw --items a,b"), 2, &["row 3, column C"]);
    assert_says(&deal("Chore,1\nBins,Ann\nDog,ann\n", "draw"), 2, &["both B2 and B3"]);
    assert_says(&deal("Week,X,Y\n1,p,q\n2,r,\n", "draw"), 2, &["players or the items", "--items"]);
    assert_says(&deal("Chore,Room,1\nBins,Hall,Ann\n", "draw"), 2, &["--keep \"Room\""]);
    assert_says(&deal("Chore,1\nBins,\n", "draw"), 2, &["--players"]);
}

/// Random pins, written in all four ways.
#[test]
fn every_layout_has_the_same_deals() {
    let (names, items, mut dice) = (["Ann", "Bo", "Cy"], ["p", "q", "r", "s"], Dice(3));
    let options = Options::new().players(names).items(items);
    let turned = |rows: &Vec<Vec<String>>| -> Vec<Vec<String>> {
        (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at].clone()).collect()).collect()
    };
    for _ in 0..30 {
        let blank = |corner: &str, labels: &[&str]| -> Vec<Vec<String>> {
            let row = |label: &&str| vec![label.to_string(), String::new(), String::new()];
            [vec![corner.into(), "May".into(), "June".into()]]
                .into_iter()
                .chain(labels.iter().map(row))
                .collect()
        };
        let (mut by_player, mut by_item) = (blank("name", &names), blank("item", &items));
        for round in 1..=2 {
            let (player, item) = (dice.below(3), 2 * dice.below(2) + round - 1);
            by_player[player + 1][round] = items[item].into();
            by_item[item + 1][round] = names[player].into();
        }
        let mut layouts = [turned(&by_player), turned(&by_item), by_player, by_item];
        layouts[..2].iter_mut().for_each(|rows| rows[0][0] = "Month".into());
        let problem = |sheet| Problem::from_sheet(sheet, &options).unwrap();
        let deals = layouts.map(|rows| {
            // Each deal is written back and read again.
            let written = deal::list(&problem(Sheet::from_rows(rows).unwrap())).unwrap();
            let read =
                written.map(|it| problem(Sheet::read("sheet", it.to_sheet().to_csv()).unwrap()));
            BTreeSet::from_iter(read.map(|problem| {
                let [deal] = &Vec::from_iter(deal::list(&problem).unwrap())[..] else {
                    panic!("not full")
                };
                BTreeSet::from_iter(deal.by_player().map(|row| format!("{row:?}")))
            }))
        });
        assert!(!deals[0].is_empty() && deals.iter().all(|it| *it == deals[0]));
    }
}

#[test]
fn what_is_added_to_a_rota_is_not_dealt_and_duties_with_such_names_are() {
    for (sheet, args, items) in [
        ("Date,Day,Night\n2027-01-04,Ann,Bo\n2027-01-05,,\n", "--players Ann,Bo", "Day and Night"),
        ("Week,Day,Phone,Email,Desk\n1,Mon,Ann,Bo,Cy\n2,Tue,,,\n", "", "Phone, Email and Desk"),
        (
            "Week,Start,End,Primary,Phone\n1,4 Jan,10 Jan,Ann,555\n2,11 Jan,17 Jan,,\n",
            "--repeat",
            "Primary",
        ),
        ("Week,Bins,Dog,On leave,Done?\n1,Ann,Bo,,yes\n2,,,Ann,\n", "", "Bins and Dog"),
        ("Chore,1,2\nBins,Ann,\nDog,Bo,\nNotes,wet,\n", "", "Bins and Dog"),
    ] {
        assert_says(&deal(sheet, &format!("draw {args}")), 0, &[&format!("Items: {items}.")]);
    }
    let footnote = "Week,Bins,Dog\n1,Ann,Bo\n2,,\n\nBins go out on Tuesday,,\n";
    assert_says(&deal(footnote, "draw --repeat"), 0, &["row 5", "is dealt as a round"]);
    assert_says(&deal("Chore,1\nBins,Ann & Bo\n", "draw"), 1, &["`Dishes*2`"]);
}

#[test]
fn a_full_list_of_turns_reads_back_and_goes_on() {
    let full = dealt("Week,Who\n1,Ann\n2,Bo\n3,\n4,\n", "--repeat --sit-out");
    assert_eq!(deal(&full, "check --repeat --sit-out").code, 0);
    assert!(
        dealt("Week,Name\n1,Ann\n2,Bo\n3,Cy\n", "--repeat --sit-out --next")
            .ends_with("3,Cy\n4,Ann\n")
    );
    assert_eq!(
        dealt("Chore,Who\nBins,Ann\nDog,Bo\n", "--next"),
        "Chore,Who,Round 2\nBins,Ann,Bo\nDog,Bo,Ann\n"
    );
    let (mut sheet, rules) =
        ("Week,Desk\n1,A\n".to_owned(), "--players A,B,C,D --repeat --sit-out --next");
    assert_says(&deal(&sheet, &format!("draw {rules}")), 0, &["give --players next time"]);
    for _ in 0..7 {
        sheet = dealt(&sheet, rules);
    }
    assert_eq!(
        [",A", ",B", ",C", ",D\n"].map(|name| sheet.matches(name).count()),
        [2; 4],
        "{sheet}"
    );
}

#[test]
fn a_newcomer_is_not_made_to_catch_up_on_the_rounds_before_they_joined() {
    let weeks = (1..=30).zip(["Ann", "Bo", "Cy"].iter().cycle());
    let weeks: String = weeks.map(|(week, name)| format!("{week},{name}\n")).collect();
    let (sheet, rules) =
        (format!("Week,On call\n{weeks}31,Ed\n"), "--sit-out --repeat --from 32 --rounds 43");
    assert_eq!(dealt(&sheet, &format!("{rules} --pro-rata")).matches("Ed").count(), 4);
    assert_says(
        &deal(&sheet, &format!("draw {rules}")),
        0,
        &["Ed seems to have joined late", "--pro-rata"],
    );
}
