//! The library's reports and `Serialize` give what the command prints.

use evenhand::odds::{self, Grid};
use evenhand::report::{self, Format};
use evenhand::{Fraction, Integer, Rules, games, play};
use proptest::prelude::*;

use crate::support::{json, run, seeded};

fn in_each_format(args: &str, write: impl Fn(&report::Options) -> String) {
    for (format, name) in [(Format::Text, "text"), (Format::Json, "json"), (Format::Csv, "csv")] {
        let ran = run(&format!("{args} --format {name}"));
        assert_eq!(write(&report::Options::new().format(format)), ran.out, "{}", ran.err);
    }
}

#[track_caller]
fn assert_serialises_as(result: &impl serde::Serialize, args: &str) {
    let text = serde_json::to_string(result).unwrap();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap(), json(args));
}

#[test]
fn odds_are_reported_as_by_the_command() {
    let game = games::rules("pig").unwrap().game(&[("goal", 4)]).unwrap();
    let odds = odds::solve(&game, &odds::Options::new().length(true)).unwrap();
    let args = "odds pig goal=4 --length";
    in_each_format(args, |options| report::odds(&odds, options).unwrap().to_string());
    assert_serialises_as(&odds, args);
}

#[test]
fn a_sweep_is_its_settings_solved_one_by_one() {
    let (rules, options) = (games::rules("pig").unwrap(), odds::Options::new());
    let grid = Grid::new().vary("goal", [6, 8]).vary("head_start", 0..=2);
    let sweep = odds::sweep(&rules, &grid, &options).unwrap();
    assert_eq!(sweep.runs().len(), 6);
    for run in sweep.runs() {
        let alone = odds::solve(&rules.game(&run.setting()).unwrap(), &options).unwrap();
        assert_eq!(run.odds().unwrap().seats(), alone.seats());
        assert!(sweep.fairest().unwrap().odds().unwrap().gap().value() <= alone.gap().value());
    }
    let args = "odds pig goal=6,8 head_start=0..2";
    in_each_format(args, |options| report::sweep(&sweep, options).unwrap().to_string());
    assert_serialises_as(&sweep, args);
}

#[test]
fn a_story_is_told_as_by_the_command() {
    let game = games::rules("pig").unwrap().game(&[("goal", 15)]).unwrap();
    let story = play::seeded(&game, 3, &play::Options::new()).unwrap();
    let args = "play pig goal=15 --seed 3";
    assert_eq!(report::story(&story, &report::Options::new()).unwrap().to_string(), run(args).out);
    assert_serialises_as(&story, args);
}

#[test]
fn parameters_are_named_before_any_has_a_value() {
    let rules = Rules::parse("t.game", "players 2\nparam a = 1 / 0\nparam b = a\nturn { win }");
    let rules = rules.unwrap();
    assert!(rules.game(&[]).is_err());
    assert_eq!(rules.param_names().collect::<Vec<_>>(), ["players", "a", "b"]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn numbers_come_back_from_bytes_and_from_json(small: i64, digits in "-?[1-9][0-9]{0,60}") {
        prop_assert_eq!(Integer::from_signed_bytes_le(&small.to_le_bytes()), small.into());
        let large: Integer = digits.parse().unwrap();
        prop_assert_eq!(&Integer::from_signed_bytes_le(&large.to_signed_bytes_le()), &large);
        let numbers = (large.clone(), Fraction::new(small, large).unwrap());
        let text = serde_json::to_string(&numbers).unwrap();
        prop_assert_eq!(serde_json::from_str::<(Integer, Fraction)>(&text).unwrap(), numbers);
    }
}

#[test]
fn a_sweeps_page_has_the_gap_first_and_a_line_for_each_value_of_the_first_parameter() {
    let (rules, options) = (games::rules("ball-gift").unwrap(), odds::Options::new());
    let sweep = odds::sweep(&rules, &Grid::new().vary("green", 0..=2).vary("red", 1..=2), &options)
        .unwrap();
    let featured = sweep.solve_featured(&options).unwrap();
    let page = report::html::sweep(&sweep, &featured, &report::Options::new()).unwrap().fragment();
    assert!(page.contains("<th>green</th><th>red</th><th>Gap</th><th></th><th>Seat 0</th>"));
    assert!(page.contains("<td>2</td><td>2</td><td>15.56%</td><td>fairest</td><td>31.11%</td>"));
    assert_eq!(page.matches("<polyline").count(), 3 * featured.seats().len());
}

#[test]
fn a_page_has_long_fractions_only_if_they_are_asked_for() {
    let game = games::rules("left-center-right").unwrap().game(&[]).unwrap();
    let odds = odds::solve(&game, &odds::Options::new().exact()).unwrap();
    let fraction = odds.seats()[0].exact().unwrap().to_string();
    for is_shown in [true, false] {
        let page = report::html::odds(&odds, &report::Options::new().long_fractions(is_shown));
        assert_eq!(page.unwrap().fragment().contains(&fraction), is_shown);
    }
}

#[test]
fn a_repair_says_what_is_left_undone() {
    use evenhand::deal::{self, Options, Problem, Sheet};

    let sheet = Sheet::read("rota.csv", "name,Week 1\nAnn,Bins\nBo,Cook\n").unwrap();
    let problem = Problem::to_repair(sheet, &Options::new().leave(["Bo"])).unwrap();
    let summary =
        report::deal::repair_summary(&deal::repair(&problem, 1).unwrap(), &report::Options::new());
    assert!(summary.contains("Left over in Week 1: 1 item."), "{summary}");
}
