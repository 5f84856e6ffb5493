//! Sheets as people save them, and the files that `deal draw` writes.

use std::fs;
use std::path::Path;

use evenhand::deal::Sheet;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use crate::support::{Ran, folder, run_with};

const CLEAN: &str = "name,never,2026-01-05,2026-01-12\nZoë,Café,Bins,\n7,,,-\nCy,,,\n";
const ITEMS: [&str; 4] = ["--items", "Bins,Café,12", "--seed", "1"];

fn drawn(bytes: &[u8]) -> String {
    let ran = run_with(&[&["deal", "draw", "-", "--format=json"], &ITEMS[..]].concat(), bytes);
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.out
}

fn draw(sheet: &Path, flag: &str, target: &Path, rest: &[&str]) -> Ran {
    run_with(
        &[&["deal", "draw", sheet.to_str().unwrap(), flag, target.to_str().unwrap()], rest]
            .concat(),
        b"",
    )
}

#[test]
fn every_saved_form_gives_the_same_deal() {
    let texts = [
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        format!("Our rota; spring, 2026\n\n{}", CLEAN.replace('\n', "\n,,,\n\n")),
        format!("Players\n{CLEAN}"),
        CLEAN.replace(',', " , ").replace('\n', ",,\n"),
        CLEAN
            .replace("name,never", "NAME,Never")
            .replace("Bins", "bINS")
            .replace("Café", "CAFE\u{301}"),
        CLEAN.replace(",-", ",–").replace('ë', "e\u{308}"),
    ];
    let mut forms = texts.map(String::into_bytes).to_vec();
    forms.push(encoding_rs::WINDOWS_1252.encode(CLEAN).0.into_owned());
    forms.push(format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect());

    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "A cover page").unwrap();
    let (sheet, date) = (workbook.add_worksheet(), Format::new().set_num_format("d mmm"));
    for (row, line) in (2..).zip(CLEAN.lines()) {
        for (column, cell) in (1..).zip(line.split(',')) {
            match (cell.parse::<f64>(), ExcelDateTime::parse_from_str(cell)) {
                (Ok(number), _) => sheet.write(row, column, number),
                (_, Ok(day)) if cell.len() == 10 => {
                    sheet.write_with_format(row, column, &day, &date)
                }
                _ => sheet.write(row, column, cell),
            }
            .unwrap();
        }
    }
    forms.push(workbook.save_to_buffer().unwrap());
    assert_eq!(
        Sheet::read("x", &forms[forms.len() - 1]).unwrap().rows().next().unwrap()[3],
        "2026-01-05"
    );
    for form in forms {
        assert_eq!(drawn(&form), drawn(CLEAN.as_bytes()), "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn a_sheet_written_back_keeps_its_title_columns_and_order() {
    let path = folder("written-back").join("rota.csv");
    fs::write(&path, "Rota\nWeek 9;phone;Name;Colour\nbins;+44 20;Bo;\"a;b\"\n;;Ann\n").unwrap();
    assert_eq!(
        draw(&path, "--out", &path, &["--items=Bins,Dishes", "--keep=colour", "--rounds=2"]).code,
        0
    );
    let expected = "Rota\nWeek 9;phone;Name;Colour;Week 10\nbins;+44 20;Bo;\"a;b\";Dishes\nDishes;;Ann;;Bins\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
    assert_eq!(draw(&path, "--out", &path, &["--keep=colour", "--rounds=3"]).code, 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn odd_names_stay_text_read_back_unchanged_and_are_safe_as_files() {
    let names = ["=1+1", "../x", "'=2", "@a", "-b", "CON", "a/b", "a\\b", "007", "Lee, \"Bo\""];
    let folder = folder("odd-names");
    let first = folder.join("first.csv");
    fs::write(
        &first,
        Sheet::from_rows(["name"].iter().chain(&names).map(|&name| [name])).unwrap().to_csv(),
    )
    .unwrap();
    for file in ["out.csv", "out.tsv", "out.xlsx"] {
        assert_eq!(draw(&first, "--out", &folder.join(file), &["--each-other"]).code, 0);
        let bytes = fs::read(folder.join(file)).unwrap();
        let sheet = Sheet::read(file, &bytes).unwrap();
        assert!(sheet.rows().skip(1).map(|row| &row[0]).eq(names), "{file}");
        assert_eq!(run_with(&["deal", "check", "-", "--each-other"], &bytes).code, 0);
    }
    let text = fs::read_to_string(folder.join("out.csv")).unwrap();
    assert!(!text.split([',', '\n']).any(|cell| cell.starts_with(['=', '@', '-'])), "{text}");

    let workbook = folder.join("out.xlsx");
    let ran = draw(&workbook, "--out", &workbook, &["--each-other"]);
    assert!(ran.code == 2 && ran.err.contains("formatting"), "{}", ran.err);

    let ran = draw(&first, "--split", &folder.join("private"), &["--each-other", "--seed=1"]);
    assert!(ran.code == 0 && !ran.out.contains("007"), "{}", ran.out);
    assert_eq!(fs::read_dir(folder.join("private")).unwrap().count(), names.len());
    assert!(
        fs::read_to_string(folder.join("private/___x.txt"))
            .unwrap()
            .starts_with("../x\n\nRound 1: ")
    );
}

#[test]
fn items_come_from_a_file_with_their_places() {
    let args = ["deal", "count", "--players=3", "--items=-"];
    assert_eq!(run_with(&args, b"Item;Places\r\nDishes;2\r\nBins;\r\n").out, "Exactly 3 deals.\n");
    assert!(run_with(&args, b"item,places\nDishes,two\n").err.contains("row 2"));
}

fn run_on(sheet: &str, args: &str) -> Ran {
    let args = ["deal"].into_iter().chain(args.split(' ')).chain(["-"]);
    run_with(&args.collect::<Vec<_>>(), sheet.as_bytes())
}

#[test]
fn a_column_that_looks_like_a_rule_is_never_read_as_a_round() {
    for heading in ["exclude", "Spouse", "can't draw", "Never (people)", "Household", "Group name"]
    {
        let sheet = format!("name,{heading}\nAnn,Bo\nBo,Ann\nCy,\nDi,\n");
        let ran = run_on(&sheet, "draw --each-other");
        assert!(ran.code == 2 && ran.err.contains("looks like a rule"), "{heading}: {}", ran.err);
    }
    assert_eq!(run_on("name,Partner 2025\nAnn,Bo\nBo,Cy\nCy,Ann\n", "check --each-other").code, 0);
}

#[test]
fn what_may_be_a_slip_gets_a_warning() {
    for (sheet, args, words) in [
        ("name,never,1,2\nAnn,Bnis,Cook,\nBo,,Bins,\n", "draw", "`Bins` and `Bnis`"),
        ("name,1,2\nAnn,Cook,\nBo,away,\n", "draw", "for away, write `-`"),
        ("name,2025,colour\nAnn,,\nBo,,\n", "draw --items 2", "--keep \"colour\""),
        (
            "name,2026\nAnn,Bo\nBo,Cy\nCy,Ann\n",
            "draw --each-other --players Ann,Bo",
            "Cy is leaving",
        ),
    ] {
        let ran = run_on(sheet, args);
        assert!(ran.code == 0 && ran.err.contains(words), "{sheet}: {}", ran.err);
    }
    assert_eq!(run_on("name,1,2\nAnn,Room A,\nBo,Room B,\n", "draw").err, "");
}

#[test]
fn fences_wide_letters_and_labels_make_no_difference() {
    let forms = [
        format!("```csv\n{CLEAN}```\n"),
        CLEAN.replace("Bins", "Ｂｉｎｓ"),
        format!("Student:,Term 1\n{CLEAN}"),
    ];
    forms.iter().for_each(|form| assert_eq!(drawn(form.as_bytes()), drawn(CLEAN.as_bytes())));
}

#[test]
fn a_merged_cell_counts_in_each_of_its_rows() {
    let mut workbook = Workbook::new();
    let worksheet = workbook.add_worksheet();
    worksheet
        .write_column(0, 0, ["name", "Ann", "Bo", "Cy", "Di"])
        .unwrap()
        .write(0, 1, "group")
        .unwrap();
    for (row, group) in [(1, "Lee"), (3, "Ito")] {
        worksheet.merge_range(row, 1, row + 1, 1, group, &Format::new()).unwrap();
    }
    let ran =
        run_with(&["deal", "count", "-", "--each-other"], &workbook.save_to_buffer().unwrap());
    assert_eq!(ran.out, "Exactly 4 deals.\n");
}

#[test]
fn a_list_keeps_names_that_could_be_headings() {
    for (list, count) in
        [("Teacher\nStudent\nJudge\n", 3), ("Player\nDealer\n", 2), ("Chore\nBins\nCook\n", 2)]
    {
        let ran = run_with(&["deal", "count", "--players=1", "--items", "-"], list.as_bytes());
        assert_eq!(ran.out, format!("Exactly {count} deals.\n"), "{list}");
    }
}

#[test]
fn split_spares_its_inputs_and_warns_of_old_files() {
    let folder = folder("old-envelopes");
    let (list, target) = (folder.join("Ann.txt"), folder.to_str().unwrap());
    fs::write(&list, "Ann\nBo\n").unwrap();
    let split = |players: &str| {
        run_with(&["deal", "draw", "--each-other", "--players", players, "--split", target], b"")
    };
    assert_eq!(split(list.to_str().unwrap()).code, 2);
    assert_eq!(fs::read_to_string(&list).unwrap(), "Ann\nBo\n");
    assert!(split("Bo,Cy").err.contains("Ann.txt` is not part of this draw"));
}

#[test]
fn new_headings_count_on_and_never_repeat_one() {
    for (headings, next) in [
        ("Christmas 2025", "Christmas 2026"),
        ("2025,2024", "2026"),
        ("Week 2,Week 1,Day 1", "Day 2"),
        ("Day 4,Day 1,Day 3", "Round 4"),
    ] {
        let args =
            format!("draw --items 4 --format csv --rounds {}", headings.split(',').count() + 1);
        let ran = run_on(&format!("name,{headings}\nAnn\n"), &args);
        assert!(ran.out.starts_with(&format!("name,{headings},{next}\n")), "{}", ran.out);
    }
}

#[test]
fn a_total_under_the_places_is_not_dealt() {
    let list = b"name,places\nDishes,2\nBins,1\nTotal,3\n";
    let ran = run_with(&["deal", "draw", "--players=3", "--items", "-"], list);
    assert!(ran.code == 2 && ran.err.contains("row 4"), "{}", ran.err);
}

#[test]
fn long_never_lists_mean_the_same_however_they_are_parted() {
    // Each player may have only every tenth item. Every third list is short.
    let sheet = |between: &str| {
        let row = |player: usize| {
            let last = if player.is_multiple_of(3) { 9 } else { 300 };
            let never = (1..=last).rev().filter(|item| item % 10 != player);
            let never = Vec::from_iter(never.map(|item| format!("item {item}")));
            format!("P{player},\"{}\"\n", never.join(between))
        };
        format!("name,never\n{}", String::from_iter((0..10).map(row)))
    };
    let args = "draw --items 300 --rounds 4 --seed 1 --format json";
    let [semicolons, commas] = ["; ", ", "].map(|between| run_on(&sheet(between), args));
    assert!(semicolons.code == 0 && semicolons.out == commas.out, "{}", semicolons.err);
    let slip = run_on(&sheet("; ").replacen("item 250", "itme 250", 1), args);
    assert!(slip.code == 2 && slip.err.contains("row 3"), "{}", slip.err);
}
