//! Input whose size alone is past a limit, or that would blow up on the way to an answer.

use std::io::{Cursor, Read, Write};

use evenhand::ErrorKind;
use evenhand::deal::{Options, Problem, Sheet};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::sheets::{assert_says, deal};
use crate::support::{json, run};

#[test]
fn one_long_name_does_not_pad_every_row() {
    let rows: String = (0..2_000).map(|player| format!("P{player}\n")).collect();
    let ran = deal(format!("name\n{}\n{rows}", "x".repeat(65_000)), "draw --each-other");
    assert!(ran.code == 0 && ran.out.len() < 500_000, "{} {}", ran.out.len(), ran.err);
    assert_says(
        &deal(format!("name\n{}\nBo\n", "x".repeat(2 << 20)), "draw --each-other"),
        3,
        &["row 2"],
    );
    let options = Options::new().items([format!("{}*9000", "x".repeat(65_000))]);
    let problem = Problem::from_options(&options.players((0..9_000).map(|it| it.to_string())));
    assert_eq!(problem.unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn separators_are_counted_as_cells_before_they_are_kept() {
    let commas = ",".repeat(16_000_001);
    let read = |cell: String| Sheet::read("sheet", format!("name,notes\n5\" nail,{cell}\n"));
    assert_eq!(read(commas.clone()).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(read(format!("\"{commas}\"")).unwrap().rows().count(), 2);
}

#[test]
fn a_small_workbook_with_a_huge_text_is_refused_before_it_is_unpacked() {
    let plain = Sheet::from_rows([["name"], ["HUGE"]]).unwrap().to_xlsx().unwrap();
    let (mut plain, mut huge) =
        (ZipArchive::new(Cursor::new(plain)).unwrap(), ZipWriter::new(Cursor::new(Vec::new())));
    for index in 0..plain.len() {
        let (mut part, mut text) = (plain.by_index(index).unwrap(), String::new());
        part.read_to_string(&mut text).unwrap();
        huge.start_file(part.name().unwrap(), SimpleFileOptions::default()).unwrap();
        huge.write_all(text.replace("HUGE", &"x".repeat(17 << 20)).as_bytes()).unwrap();
    }
    assert_says(
        &deal(huge.finish().unwrap().into_inner(), "draw --items 1"),
        3,
        &["16 MiB in one cell"],
    );
}

#[test]
fn sizes_past_a_limit_are_refused() {
    for (args, words) in [
        ("draw --players 1e6 --items 1e6 --rounds 5", "4,000,000 cells"),
        ("count --players 1e6 --each-other --rounds 1e18", "4,000,000 cells"),
        ("draw --players 1000 --items 1000 --rounds 4000 --repeat", "repeats"),
    ] {
        assert_says(&run(&format!("deal {args}")), 3, &[words]);
    }
}

#[test]
fn repeats_are_spread_for_many_players() {
    let drawn = json("deal draw --players 6000 --items a*2000,b*2000,c*2000 --rounds 7 --repeat");
    let rounds = drawn["rounds"].as_array().unwrap();
    assert!(rounds.len() == 7 && (3..7).all(|round| rounds[round] == rounds[round - 3]));
}
