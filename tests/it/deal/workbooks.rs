//! Workbooks: which tab is read, how cells read, and what is written back.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use evenhand::deal::Sheet;
use rust_xlsxwriter::{Formula, Workbook};

use crate::sheets::{assert_says, case, deal, dealt, players};
use crate::support::{folder, run};

#[test]
fn the_active_or_first_visible_tab_is_read_and_named() {
    assert_eq!(players(case("hidden.xlsx"), "--each-other"), ["Ann", "Bo", "Cy"]);
    assert_says(&deal(case("hidden.xlsx"), "draw --each-other"), 0, &["tab `2025`"]);
    assert_eq!(players(case("hidden.xlsx"), "--each-other --tab 2024"), ["OldAnn", "OldBo"]);
    assert_says(&deal(case("hidden.xlsx"), "draw --tab 2026"), 2, &["`2024` and `2025`"]);
    assert_says(&deal("name\nA\n", "draw --tab 2026"), 2, &["no workbook"]);
    for (active, first) in [(0, "A"), (1, "A"), (2, "C")] {
        let mut workbook = Workbook::new();
        for cells in [["Cover", "", ""], ["name", "A", "B"], ["name", "C", "D"]] {
            workbook.add_worksheet().write_column(0, 0, cells).unwrap();
        }
        workbook.worksheet_from_index(active).unwrap().set_active(true);
        assert_eq!(players(workbook.save_to_buffer().unwrap(), "--each-other")[0], first);
    }
}

#[test]
fn a_formula_counts_by_its_stored_value_and_is_an_error_without_one() {
    assert_says(&deal(case("formula.xlsx"), "draw --each-other"), 2, &["cell B2", "formula"]);
    assert_eq!(deal(case("formula.xlsx"), "draw --each-other --keep never").code, 0);
    let mut workbook = Workbook::new();
    let tab = workbook.add_worksheet();
    tab.write_column(0, 0, ["name", "Ann", "Bo", "Cy"]).unwrap().write(0, 1, "never").unwrap();
    tab.write(1, 1, Formula::new("A3").set_result("Bo")).unwrap().set_row_hidden(3).unwrap();
    let ran = deal(workbook.save_to_buffer().unwrap(), "count --each-other");
    assert_says(&ran, 0, &["Exactly 1 deal", "`Cy` is in a hidden row"]);
}

#[test]
fn cells_read_as_they_show() {
    assert_eq!(players(case("ids.xlsx"), "--each-other"), ["0007", "0012", "0031"]);
    let sheet = Sheet::read("formats", case("formats.xlsx")).unwrap();
    let rows: Vec<String> = sheet.rows().map(|cells| cells.join("|")).collect();
    let shown = [
        "name|phone|notes|Week 1",
        "Ann|02134|25%",
        "Bo|36:00|10:00",
        "Cy|9:30|9:30:05",
        "Di|0.3|9:00",
    ];
    assert_eq!(rows, shown);
    assert!(dealt(case("dates.xlsx"), "--items 3").starts_with("Name,2027-01-04,2027-01-11,"));
}

#[test]
fn numbers_and_dates_stay_what_they_were_and_losses_are_said() {
    let out = folder("workbooks").join("out.xlsx");
    let written = |name: &str| {
        let ran = run(&format!("deal draw tests/cases/{name} --items 4 --out {}", out.display()));
        let bytes = std::fs::read(&out).unwrap();
        let [was, now] = [case(name), bytes.clone()].map(|it| Sheet::read(name, it).unwrap());
        let starts_alike = |(was, now): (&[String], &[String])| now.starts_with(was);
        assert!(was.rows().zip(now.rows()).all(starts_alike), "{name}");
        (ran, Xlsx::new(Cursor::new(bytes)).unwrap().worksheet_range_at(0).unwrap().unwrap())
    };
    assert!(
        matches!(written("dates.xlsx").1[(0, 1)], Data::DateTime(day) if day.as_f64() == 46_391.0)
    );
    assert_eq!(written("ids.xlsx").1[(1, 0)], Data::Float(7.0));
    assert_eq!(written("formats.xlsx").1[(1, 2)], Data::Float(0.25));
    assert_says(&written("hidden.xlsx").0, 0, &["without the tab `2024`", "formatting"]);
}
