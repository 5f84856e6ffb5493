//! Slips that a program can make and the command cannot, which must not pass for answers.

use evenhand::deal::{self, Problem, Sheet};
use evenhand::odds::{self, Grid};
use evenhand::report::{self, Format};
use evenhand::{ErrorKind, Rules, play};

fn coin() -> Rules {
    Rules::parse("coin", "players 2; turn { if d2 == 1 { win } }").unwrap()
}

#[test]
fn a_grid_past_the_limit_lists_no_part_of_itself() {
    let count = |last| Grid::new().vary("n", 1..=last).settings().map(Iterator::count);
    assert_eq!(count(10_000).unwrap(), 10_000);
    assert_eq!(count(i64::MAX).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_grid_of_no_parameters_names_its_one_setting() {
    let sweep = odds::sweep(&coin(), &Grid::new(), &odds::Options::new()).unwrap();
    let text = report::sweep(&sweep, &report::Options::new()).unwrap().to_string();
    assert!(text.contains("The fairest is the default setting, with"), "{text}");
}

#[test]
fn a_story_that_was_cut_short_is_not_given_to_a_program_as_whole() {
    let story = |script| play::scripted(&coin().game(&[]).unwrap(), script, &play::Options::new());
    let (waiting, failed) = (story("2"), story("2,9"));
    for format in [Format::Json, Format::Csv] {
        let options = report::Options::new().format(format);
        assert!(report::story(&waiting, &options).is_ok());
        assert!(report::story(&failed, &options).unwrap_err().message().contains("`9`"));
    }
    assert!(serde_json::to_value(&waiting).unwrap().get("error").is_none());
    assert!(serde_json::to_value(&failed).unwrap()["error"].as_str().unwrap().contains("`9`"));
}

#[test]
fn a_sheet_from_another_tab_than_the_options_name_is_refused() {
    let workbook = Sheet::from_rows([["name"], ["Ann"], ["Bo"]]).unwrap().to_xlsx().unwrap();
    let options = deal::Options::new().each_other(true).tab("Next year");
    let error =
        Problem::from_sheet(Sheet::read("a.xlsx", workbook).unwrap(), &options).unwrap_err();
    assert!(error.message().ends_with("not `Next year`"), "{error}");
}

#[test]
fn a_chosen_player_is_a_seat_after_a_script_and_a_distance_in_a_position() {
    let text = "players 4
        each hp = 1
        table go = false
        turn {
            if not go { go = true; me.hp = 2; reverse; pass }
            choose p in others
            if p.hp == 2 { win } else { win next }
        }";
    let game = Rules::parse("test", text).unwrap().game(&[]).unwrap();
    let strategy = odds::strategy(&game, &odds::Options::new()).unwrap();
    assert_eq!(strategy.choice_after("").unwrap().unwrap().option(), "0");
    let position =
        [("go", "true"), ("me.hp", "1"), ("next.hp", "1"), ("next2.hp", "1"), ("next3.hp", "2")];
    assert_eq!(strategy.choice_in(position, "").unwrap().unwrap().option(), "3");
}
