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

    let ran = draw(&first, "--split", &folder.join("private"), &["--each-other"]);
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
