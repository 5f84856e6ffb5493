//! Sheets as forms, rosters and families really have them: what is read, asked and warned of.

use crate::sheets::{assert_says, case, count, deal, dealt, players};
use crate::support::{folder, run, run_with};

#[test]
fn a_filled_column_that_does_not_look_like_a_round_is_asked_about() {
    for heading in ["Married to", "Lives with", "Ehepartner", "Roommate 1", "+1 of"] {
        let sheet = format!("Name,{heading}\nAnn,Bo\nBo,Ann\nCy,Di\nDi,Cy\n");
        for verb in ["draw", "count", "list", "draw --repeat"] {
            let ran = deal(&sheet, &format!("{verb} --each-other"));
            assert_says(&ran, 2, &[heading, "--never", "--round", "--keep", "--next"]);
        }
        assert_says(&deal(&sheet, "draw --each-other --rounds 2"), 0, &["warning", "--never"]);
        assert_says(&deal(&sheet, "draw --each-other --next"), 0, &["warning", "--never"]);
        assert_says(&deal(&sheet, "check --each-other"), 0, &["warning", "No rule is broken"]);
    }
    let answers = [("never", 116), ("round", 1), ("keep", 265)];
    for (answer, deals) in answers {
        assert_eq!(
            count(case("married-to.csv"), &format!("--each-other --{answer} married_to")),
            deals
        );
    }
    for heading in ["Gives to", "Woche 1", "R1", "Santa 2025", "4 Jan"] {
        let ran = deal(format!("Name,{heading}\nAnn,Bo\nBo,\nCy,\nDi,\n"), "draw --each-other");
        assert_eq!((ran.code, &*ran.err), (0, ""));
    }
}

#[test]
fn columns_can_be_pointed_to() {
    let sheet = "Kid,Home,never,Ex,group\nAnn,1,Cy,Di,x\nBo,1,,,x\nCy,2,,,x\nDi,2,,,x\nEd,,,,x\n";
    let plain = "name,group,never\nAnn,1,Cy;Di\nBo,1,\nCy,2,\nDi,2,\nEd,,\n";
    assert_eq!(
        count(sheet, "--each-other --name kid --group home --never ex"),
        count(plain, "--each-other")
    );
    assert_says(&deal(sheet, "draw --each-other"), 2, &["--name"]);
    assert_says(&deal(sheet, "draw --name Kidd"), 2, &["did you mean `Kid`"]);
    assert_says(
        &deal(sheet, "draw --name Kid --never Hom"),
        2,
        &["--never", "did you mean `Home`"],
    );
    assert_says(
        &deal(sheet, "draw --name Kid --never Ex --round Ex"),
        2,
        &["both --never and --round"],
    );
    assert_eq!(players("a;b\nAnn;Lee\nBo;\n", "--each-other --name b+a"), ["Lee Ann", "Bo"]);
}

#[test]
fn an_earlier_draw_is_not_dealt_again_without_a_word() {
    assert_says(&deal(case("last-year.csv"), "draw --each-other"), 0, &["warning", "--next"]);
    let rows = "Ann,Bo\nBo,Cy\nCy,Ann\nDi,\nEd,\nFay,\nGus,\n";
    for heading in ["2025", "Round 1", "Xmas", "Drew", "Whom"] {
        assert!(
            deal(format!("name,{heading}\n{rows}"), "draw --each-other").err.contains("--next")
        );
    }
    assert_says(
        &deal(case("santa-late.csv"), "draw --each-other"),
        1,
        &["--next", "`deal repair`"],
    );
    assert_says(&deal("name,2025\nAnn,Gone\nBo,Ann\n", "draw --each-other"), 2, &["--next"]);
}

#[test]
fn next_and_from_say_where_history_ends() {
    let sheet = "name,May,June,July\nAnn,a,,\nBo,b,-,\n";
    assert_eq!(dealt(sheet, "--next"), "name,May,June,July\nAnn,a,b,\nBo,b,-,\n");
    assert_eq!(dealt(sheet, "--items a,b,c --from june"), dealt(sheet, "--items a,b,c --from 2"));
    assert_says(&deal(sheet, "draw --from Jule"), 2, &["May, June and July"]);
    assert_says(&deal(sheet, "draw --from 2 --next"), 2, &["--next"]);
    assert_says(&deal(sheet, "check --next"), 0, &["none is checked", "--from \"May\""]);
    let years = "name,2024,2025\nAnn,a,b\nBo,b,c\n";
    for start in ["--next", "--from 3", "--from 2026"] {
        assert_eq!(dealt(years, start), "name,2024,2025,2026\nAnn,a,b,c\nBo,b,c,a\n");
    }
    let days = "name,2027-01-04,2027-01-11\nAnn,a,\nBo,b,\n";
    assert_eq!(dealt(days, "--from 11_Jan_2027"), dealt(days, "--next"));
    assert_says(
        &deal("name,2,3,4\nAnn,a,,\n", "draw --items a,b,c --from 3"),
        0,
        &["say --from 2"],
    );
}

#[test]
fn dated_rounds_count_in_the_order_of_their_dates() {
    let expected = "name,2025,2024,2023,2026\nAnn,Di,Cy,Bo,Bo\nBo,Ann,Di,Cy,Cy\nCy,Bo,Ann,Di,Di\nDi,Cy,Bo,Ann,Ann\n";
    for start in ["--from 4", "--next"] {
        assert_eq!(
            dealt(case("santa-newest-first.csv"), &format!("--each-other --repeat {start}")),
            expected
        );
    }
    assert!(
        dealt(expected, "--each-other --repeat --next").contains("2026,2027\nAnn,Di,Cy,Bo,Bo,Cy\n")
    );
    let ran = deal("name,2026,2025\nAnn,,a\nBo,,b\n", "draw --from 2 --format json");
    assert_says(&ran, 0, &[r#""headings": ["2025","2026"]"#]);
}

#[test]
fn what_would_have_no_effect_gets_a_warning() {
    let teams = "--items Red*2,Blue*2,Green*2,Gold*2";
    for (sheet, args, words) in [
        (case("group-own-project.csv"), teams, "`group`, has no effect"),
        ("name\nAnn\nBo\n".into(), "--items bo,ann", "--each-other"),
        (case("group-slip.csv"), "--each-other", "`Lee.` and `Lee`"),
        ("name,group\nA,The Díaz family\nB,Diaz\nC,\n".into(), "--each-other", "two groups"),
        ("name,group\nA,Smith\nB,Smiths\nC,\n".into(), "--each-other", "two groups"),
        ("name,group\nA,Red\nB,\"Red, Blue\"\nC,\n".into(), "--each-other", "a group of its own"),
        (case("empty-cols.csv"), "--each-other", "--keep \"Paid?\""),
        ("name,Cost ($)\nA,\nB,\n".into(), "--each-other", "--keep 'Cost ($)'"),
        ("name,Married to (name)\nA,B\nB,A\nC,\n".into(), "--each-other", "--never"),
        ("name,Please avoid\nA,my wife\nB,\n".into(), "--each-other", "--never"),
        ("name,Married to (name)\nA,B Lee\nB,A Lee\nC,\n".into(), "--each-other", "--never"),
        ("name,group\nA,NA\nB,NA\nC,EU\nD,EU\n".into(), "--each-other", "`NA` is read as a group"),
        (
            "name,surname,2025\nSam,Lee,Al\nSam,Ito,\nAl,Oz,Sam\n".into(),
            "--each-other --next",
            "`Sam Lee` or `Sam Ito`",
        ),
        (
            "name,Term 1 2026,Term 2 2027,Term 1 2027\nA,,,\n".into(),
            "--items 3 --repeat",
            "counted as they stand",
        ),
        (case("away-word.csv"), "--sit-out", "`x` is dealt as an item; for away, write `-`"),
    ] {
        assert_says(&deal(sheet, &format!("draw {args}")), 0, &["warning", words]);
    }
    assert_says(&deal(case("away-word.csv"), "draw --items 3"), 2, &["for away, write `-`"]);
    let teams = "name,group\nA,Team 1\nB,Team 2\nC,Table A\nD,Table B\n";
    assert_eq!(deal(teams, "draw --each-other").err, "");
}

#[test]
fn the_summary_lists_what_nobody_gets() {
    let args = "draw --items Dishes,Bins,Dog,Hoover --repeat --seed 1";
    let ran = deal(case("chores-away.csv"), args);
    let listed: Vec<&str> = ran.out.lines().filter(|line| line.starts_with("Left over")).collect();
    let expected =
        ["Week 1: Dishes and Bins.", "Week 3: Dog and Hoover.", "Week 5: Dishes and Bins."];
    assert_eq!(listed, expected.map(|line| format!("Left over in {line}")));
    let secret =
        run(&format!("deal draw --players 2 --items 3 --split {}", folder("left-over").display()));
    assert!(secret.out.starts_with("Left over in Round 1: 1 item.\n"), "{}", secret.out);
}

#[test]
fn a_gradebook_is_asked_about_once_and_its_odd_rows_are_named() {
    let ran = deal(case("canvas.csv"), "draw --each-other");
    let keep = r#"--keep "Section" --keep "Essay 1 (4411)" --keep "Current Score""#;
    assert_says(&ran, 2, &["3 columns", keep]);
    let ran = deal(
        case("canvas.csv"),
        "draw --each-other --keep Section --keep Essay_1_(4411) --keep Current_Score",
    );
    assert_says(&ran, 0, &["warning: row 2: `Points Possible`", "warning: row 7: `Student, Test`"]);
    for last in ["Total,3", "\nUpdated in May,", "* paid,", "name,notes"] {
        let ran = deal(format!("name,notes\nAnn,\nBo,\nCy,\n{last}\n"), "draw --each-other");
        assert_says(&ran, 0, &["if it is none, take it out"]);
    }
    assert_eq!(deal("name\nAnn\nBo\n\nCy\nDi\n\nEd\nFay\n", "draw --each-other").err, "");
}

#[test]
fn a_form_is_read_with_its_questions_as_headings() {
    let args = "--each-other --never Who_should_you_NOT_draw?";
    assert_eq!(players(case("forms.csv"), args), ["Ann Lee", "Bo Lee", "Cy Ito", "Di Ito"]);
    assert_eq!(count(case("forms.csv"), args), 4);
    assert!(dealt(case("forms.csv"), args).contains("\n11/3/2026 9:14:02,ann@example.org,"));
    let anonymous = "ID,Start time,Name,Your full name,Role,never,group\n1,9:00,,Ann,Student,None.,n/a\n\
                     2,9:05,,Bo,Teacher,Ann and Cy,N/A\n3,9:10,,Cy,Student,no one,\n4,9:15,,Di,Student,,\n";
    assert_eq!(count(anonymous, "--each-other --keep role"), 3);
    assert_eq!(
        players(
            "Time stamp,Your name,Role,Email\n1,Ann,Student,\n2,Bo,Student,\n",
            "--each-other --keep role --keep time_stamp"
        ),
        ["Ann", "Bo"]
    );
    assert_says(&deal("name,never\nAnn Lee,Bo\nBo Lee,\n", "draw --each-other"), 2, &["`Bo Lee`"]);
}

#[test]
fn surnames_are_joined_only_where_first_names_clash() {
    let joined = ["Ann Lee", "Sam Ito", "Sam Diaz", "Di Roy"];
    assert_eq!(players(case("moodle.csv"), "--each-other"), joined);
    assert_eq!(count(dealt(case("moodle.csv"), "--each-other"), "--each-other --next"), 1);
    let sheet = "First name,Last name,2025\nAnn,Lee,Sam Ito\nSam,Ito,Di\nDi,Roy,Ann Lee\n";
    assert_eq!(players(sheet, "--each-other"), ["Ann", "Sam", "Di"]);
    let list = b"Last name,First name\nIto,Sam\nDiaz,Sam\n";
    assert_says(
        &run_with(&["deal", "draw", "--each-other", "--players", "-"], list),
        0,
        &["Sam Diaz"],
    );
}

#[test]
fn a_guessed_encoding_is_named_and_can_be_overruled() {
    let path = folder("cyrillic").join("names.csv");
    std::fs::write(&path, case("cyrillic.csv")).unwrap();
    assert_says(
        &run(&format!("deal draw {0} --each-other --out {0}", path.display())),
        0,
        &["windows-1251"],
    );
    assert_eq!(players(std::fs::read(&path).unwrap(), "--each-other"), ["Аня", "Борис", "Вера"]);
    assert!(
        deal(case("cyrillic.csv"), "draw --each-other --format json").err.contains("windows-1251")
    );
    let ran = deal(b"name\nJi\xf8\xed\nEva\n", "draw --each-other --encoding windows-1250");
    assert!(ran.out.contains("Jiří") && !ran.out.contains("guess"), "{}", ran.out);
}

#[test]
fn one_guard_serves_all_csv_and_a_quote_that_was_there_stays() {
    let notes = |sheet: &str| -> Vec<String> {
        let rows = csv::Reader::from_reader(sheet.as_bytes()).into_records();
        rows.map(|row| row.unwrap()[1].to_owned()).collect()
    };
    let once = dealt(case("formulas.csv"), "--each-other");
    let guarded = ["'+1+1", "'-B2", "'+LOG10(100)", "'+SUM (1,2)", "'+1+1", "'+44 20 7946 0000"];
    assert_eq!(notes(&once), guarded);
    assert_eq!(dealt(&once, "--each-other"), once);
    assert_eq!(
        notes(&dealt(
            "name,notes\nA,-5\nB,'-\nC,'tis\nD,'-5\nE,+44 20\nF,+44-20\n",
            "--each-other"
        )),
        ["-5", "'-", "'tis", "'-5", "+44 20", "'+44-20"]
    );
    let listed = deal("name\n''=1\n=2\n", "list --each-other --format csv").out;
    assert_eq!(listed, "deal,name,Round 1\n1,''=1,'=2\n1,'=2,''=1\n");
}

#[test]
fn no_terminal_escape_gets_from_a_sheet_to_a_message() {
    assert_says(
        &deal("name,Week\x1b[2J 1\nA,\nB,\n", "draw --each-other"),
        2,
        &["control character"],
    );
    for sheet in [
        "name,notes\x1b[2J\nA,\nB,\n",
        "name,x\u{9b}\nA,y\x1b[2J\nB,\n",
        "name,1\nA,\x07\nB,\n",
        "name,group\nA,ab\x1bcd\nB,abcd\n",
    ] {
        let ran = deal(sheet, "draw --each-other");
        assert!(!(ran.out + &ran.err).contains(|c: char| c.is_control() && c != '\n'), "{sheet:?}");
    }
    assert_says(&deal("name,\"Week\n1\"\nA,\nB,\n", "draw --each-other"), 0, &["Player  Week 1\n"]);
}

#[test]
fn a_uniform_draw_says_when_seeds_cannot_reach_every_deal() {
    let says = |players: u32| run(&format!("deal draw --players {players} --items {players}")).out;
    assert!(says(20).ends_with("the method favours no valid deal.\n"), "20! is below 2^64");
    assert!(says(21).contains("at most 2^64"));
}
