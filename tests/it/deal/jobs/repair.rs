//! Repairs at the sizes that people have, and the files that go with them.

use std::fs;

use super::{json_on, on, output, players};
use crate::support::folder;

#[test]
fn a_latecomer_changes_one_draw() {
    for (count, rules) in [(4, ""), (12, "--no-mutual"), (30, "--one-loop"), (300, "--one-loop")] {
        let sheet =
            output(&players(count), &format!("draw --each-other {rules} --seed 1 --format csv"));
        let repair = format!("repair --each-other {rules} --join Gus --seed 2");
        let answer = json_on(&sheet, &repair);
        assert_eq!(
            (answer["changes"].as_array().unwrap().len(), &answer["proven"]),
            (1, &true.into())
        );
        assert_eq!(answer["changes"][0]["now"], "Gus");
        output(
            &output(&sheet, &format!("{repair} --format csv")),
            &format!("check --each-other {rules}"),
        );
    }
}

#[test]
fn a_leaver_has_their_duties_shared_out_and_no_others_move() {
    for seed in 0..4 {
        let rules = format!(
            "--items {} --sit-out --repeat",
            ["Call", "Call", "Day*2,Night --mix"][seed % 3]
        );
        let sheet =
            output(&players(8), &format!("draw {rules} --rounds 52 --seed {seed} --format csv"));
        let theirs =
            sheet.lines().find(|line| line.starts_with("P3,")).unwrap().split(',').skip(10);
        let repair = format!("repair {rules} --from 10 --leave P3 --seed 1");
        let answer = json_on(&sheet, &repair);
        let changes = answer["changes"].as_array().unwrap();
        assert_eq!(
            (changes.len(), &answer["proven"]),
            (theirs.filter(|&it| it != "off").count(), &true.into())
        );
        assert!(changes.iter().all(|change| change["was"].is_null()));
        output(
            &output(&sheet, &format!("{repair} --format csv")),
            &format!("check {rules} --from 10"),
        );
    }
}

#[test]
fn the_fewest_changes_are_proven_for_a_class() {
    let sheet =
        output(&players(30), "draw --each-other --no-mutual --rounds 4 --seed 1 --format csv");
    assert_eq!(
        json_on(&sheet, "repair --each-other --no-mutual --join X,Y --leave P3,P7 --seed 1")["proven"],
        true
    );
    let sheet = output(&players(24), "draw --items 6 --even --rounds 6 --seed 1 --format csv");
    assert_eq!(
        json_on(&sheet, "repair --even --join X --leave P3,P7 --from 3 --seed 1")["proven"],
        true
    );
}

#[test]
fn a_sheet_with_a_line_for_each_item_is_repaired_in_place() {
    let sheet = "Week,Bins\n1,Ann\n2,Bo\n3,Cy\n4,Ann\n5,Bo";
    let repaired =
        output(sheet, "repair --sit-out --repeat --from 3 --leave Ann --seed 1 --format csv");
    assert!(repaired.starts_with("Week,Bins,Away\n1,Ann,\n2,Bo,\n3,Cy,Ann\n4,"), "{repaired}");
    assert!(!repaired.contains("4,Ann"));
}

#[test]
fn a_secret_deal_is_repaired_unseen_and_only_two_envelopes_change() {
    let envelopes = folder("repair-envelopes");
    let split = format!("--each-other --seed 1 --split {}", envelopes.display());
    let sheet = "name,Wish list,2026\nAnn,\"tea\nsocks\",Bo\nBo,ink,Cy\nCy,,Di\nDi,,Ann";
    output(sheet, &format!("draw {split}"));
    let read = |name: &str| fs::read_to_string(envelopes.join(format!("{name}.txt"))).unwrap();
    assert_eq!(read("Di"), "Di\n\n2026: You give to Ann\n  Wish list: tea\n  Wish list: socks\n");
    let names = ["Ann", "Bo", "Cy", "Di"];
    names.iter().for_each(|name| fs::write(envelopes.join(format!("{name}.txt")), "").unwrap());

    let ran = on(sheet, &format!("repair {split} --join Gus"));
    let told = Vec::from_iter(names.into_iter().filter(|name| !read(name).is_empty()));
    assert_eq!(read(told[0]), format!("{}\n\n2026: You give to Gus\n", told[0]));
    assert!(told.len() == 1 && read("Gus").contains("You give to"));
    assert!(ran.out.contains(&format!("Tell {} and Gus.", told[0])));
    assert_eq!(names.iter().filter(|&name| ran.out.contains(name)).count(), 1, "{}", ran.out);
}

#[test]
fn one_who_has_left_is_not_dealt_in_again_in_silence() {
    use evenhand::deal::{Options, Problem, Sheet};

    let is_warned = |text: &str, options: Options| {
        let problem = Problem::from_sheet(Sheet::read("s.csv", text).unwrap(), &options).unwrap();
        problem.warnings().iter().any(|it| it.starts_with("Lu has been away"))
    };
    let santa = "name,2025,2026\nAnn,Bo,Cy\nBo,Cy,Ann\nCy,Lu,Bo\nLu,Ann,-\n";
    assert!(is_warned(santa, Options::new().each_other(true).next_round()));
    assert!(is_warned(santa, Options::new().each_other(true).rounds(3)));
    assert!(!is_warned(santa, Options::new().each_other(true)));
    let rota = Options::new().items(["a", "b", "c", "d"]).rounds(4);
    assert!(is_warned("name,Week 1,Week 2\nAnn,a,b\nLu,-,-\n", rota.clone()));
    assert!(!is_warned("name,Week 1,Week 2\nAnn,a,b\nLu,b,-\n", rota.clone()));
    assert!(!is_warned("name,Week 1,Week 2\nAnn,a,b\nLu,-,\n", rota));
}

#[test]
fn a_santa_is_not_repaired_as_if_its_players_were_items() {
    let santa = "name,Round 1\nAnn,Bo\nBo,Cy\nCy,Di\nDi,Ann";
    let without_a_row = santa.replace("Cy,Di\n", "");
    let by_full_name = "first name,last name,Round 1\nAnn,Lee,Bo Ito\nBo,Ito,Ann Lee";
    for (sheet, change) in [
        (santa, "--leave Cy"),
        (santa, "--join Ed"),
        (&without_a_row, ""),
        (by_full_name, "--join Ed"),
    ] {
        let ran = on(sheet, &format!("repair {change} --seed 1"));
        assert!(ran.code == 2 && ran.err.contains("say so with --each-other"), "{}", ran.err);
    }
    let repaired = |how: &str| output(santa, &format!("repair --leave Cy --format csv {how}"));
    assert!(repaired("--each-other").contains("Bo,Di"));
    assert!(repaired("--items Ann,Bo,Cy,Di").contains("Bo,Cy"));
}

#[test]
fn a_second_repair_warns_before_it_fills_the_rounds_before_somebody_joined() {
    let sheet = "name,Week 1,Week 2\nAnn,a,b\nBo,b,c";
    let items = "--items a,b,c --seed 1";
    let joined = output(sheet, &format!("repair {items} --join Cy --from 2 --format csv"));
    let is_warned = |sheet: &str, from: &str| {
        on(sheet, &format!("repair {items} {from}")).err.contains("every round is repaired")
    };
    assert!(is_warned(&joined, ""));
    assert!(!is_warned(&joined, "--from 2") && !is_warned(sheet, ""));
}

#[test]
fn the_size_of_groups_is_asked_for_before_their_rules_are_asked_about() {
    let sheet = "name,apart,together,Round 1\nAnn,Bo,,Red\nBo,,,Blue\nCy,,t,Red\nDi,,t,Red";
    for ran in [on(sheet, "repair --join Ed"), on(sheet, "check")] {
        assert!(ran.code == 2 && ran.err.contains("give --size or --groups"), "{}", ran.err);
    }
    output(sheet, "repair --join Ed --size 3 --items Red,Blue");
    output(sheet, "repair --join Ed --keep apart --keep together --items Red*4,Blue*4");
}

#[test]
fn a_repair_asks_before_it_rewrites_a_column_that_may_be_no_round() {
    let santa = "name,apart,Round 1\nAnn,Bo,Cy\nBo,Ann,Di\nCy,Di,Ann\nDi,Cy,Bo";
    let rota = "name,Usual,Week 1\nAnn,a,b\nBo,b,a";
    for (sheet, args) in [(santa, "--each-other"), (rota, "--items a,b,c")] {
        let ran = on(sheet, &format!("repair {args} --join Gus"));
        assert!(ran.code == 2 && ran.err.contains("not clear whether column B"), "{}", ran.err);
    }
    let repaired = output(santa, "repair --each-other --join Gus --never apart --format csv");
    assert!(
        ["Ann,Bo,", "Bo,Ann,", "Cy,Di,", "Di,Cy,", "Gus,,"].iter().all(|it| repaired.contains(it))
    );
    output(&rota.replace("Usual,Week 1", "Alpha,Beta"), "repair --items a,b,c --join Gus");
}
